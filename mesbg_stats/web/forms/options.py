"""Which of a unit's options are taken in place of each other."""

from ...armies.armoury import armoury_for
from ...models.model import Model
from ...support.words import fold


def rivals_of(model: Model, option: str) -> list[str]:
    """The other options that a model gives up for one: those of which a list allows only one, and other mounts."""
    if not model.profile:
        return []
    armoury = armoury_for(model.edition.name)
    offers = [offer for listing in armoury.listings.get(model.profile, ()) for offer in listing.offers]
    groups = {fold(offer.name): offer.group for offer in reversed(offers)}
    mounts = [fold(each.name) for each in model.profile.options if any(map(armoury.catalogue.mount, each.adds))]

    def excludes(one: str, other: str) -> bool:
        is_grouped = bool(groups.get(one)) and groups.get(one) == groups.get(other)
        return one != other and (is_grouped or (one in mounts and other in mounts))

    return [each.name for each in model.profile.options if excludes(fold(option), fold(each.name))]
