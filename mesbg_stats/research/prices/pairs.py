"""Two legal lists of the same points, of which one has a unit or an option and the other does not.

Each is made from the other as `improve` makes a change, so the points that are freed or needed go the same way.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

from ...armies.legality import carries
from ...rulebook.army_lists import Place
from ...rulebook.profile import Option, Profile
from ..drafts.draft import Draft, is_standard, pieces
from ..drafts.fitting import is_near
from ..drafts.shop import Kit, with_options
from ..improve.candidate import Candidate
from ..improve.changes import Idea, appoint, enlist, swap, tried
from ..names import player_name

SECOND_RANK = {"spear", "pike"}


class Pair(NamedTuple):
    having: Draft
    lacking: Draft


def is_a_further_banner(pair: Pair) -> bool:
    """The first scores Victory Points in itself, so any other is worth much less."""
    return Candidate(pair.having, "").banners > Candidate(pair.lacking, "").banners > 0


def kits_of(draft: Draft, unit: Profile) -> dict[Kit, int]:
    """The commonest first."""
    return {kit: count for kit, count in draft.models.most_common() if kit.unit is unit}


def number_of(draft: Draft, unit: Profile) -> int:
    return sum(kits_of(draft, unit).values())


def place_of(draft: Draft, kit: Kit) -> Place:
    return draft.place(next(band for band in draft.bands if kit == band.captain or kit in band.followers))


def is_limited(draft: Draft, kit: Kit) -> bool:
    """Whether it has a weapon of which an army can take only so many."""
    return any(carries(draft.shop.plan, kit, weapon) for weapon in draft.armoury.limited)


def made(draft: Draft, makes: Iterable[partial[bool]]) -> Iterator[Draft]:
    """The lists that these changes give, each alone, if they are legal and spend their points."""
    for make in makes:
        changed = tried(draft, Idea("price", (), make))
        if changed and (is_near(changed.limit - changed.spare, changed.limit) or changed.spare <= draft.spare):
            yield changed


def nearest_kit(draft: Draft, old: Kit, option: Option, *, having: bool) -> Kit | None:
    """The legal kit most like this one that has the option, or that lacks it and is no dearer."""
    assert old.unit
    shop = draft.shop
    place = place_of(draft, old)
    others = [each for each in old.options if each != option]
    direct = with_options(old, [*others, option] if having else others)
    if shop.is_legal(direct, place) and shop.is_analysed(direct):
        return direct
    kits = [kit for kit in shop.kits(old.unit, place) if (option in kit.options) == having]
    if not having:
        kits = [kit for kit in kits if shop.cost(kit, place) <= shop.cost(old, place)]
        kits = [kit for kit in kits if is_limited(draft, old) or not is_limited(draft, kit)]
    return min(kits, key=lambda kit: (len(pieces(kit) ^ pieces(old)), -draft.models[kit]), default=None)


def bearers(draft: Draft, old: Kit, new: Kit) -> int:
    """How many take a new option, as players field it: one banner, bows on a third, and spears on a half."""
    number = draft.models[old]
    if draft.shop.plan.is_hero(old):
        return number
    if is_standard(new):
        return 1
    if is_limited(draft, new) and not is_limited(draft, old):
        return ceil(number / 3)
    return ceil(number / 2) if SECOND_RANK & (pieces(new) - pieces(old)) else number


def rearm(draft: Draft, changes: Iterable[tuple[Kit, Kit, int]]) -> bool:
    for old, new, count in changes:
        for number, band in enumerate(draft.bands):
            if band.captain == old:
                appoint(draft, number, new)
        if draft.troops[old]:
            swap(draft, old, new, min(count, draft.troops[old]))
    return True


def option_pair(draft: Draft, unit: Profile, option: Option) -> Pair | None:
    """An option that the list has is taken away, and any other is given."""

    def carried(each: Draft) -> int:
        return sum(count for kit, count in kits_of(each, unit).items() if option in kit.options)

    kits = kits_of(draft, unit)
    changes = []
    if carried(draft):
        for old in (kit for kit in kits if option in kit.options):
            if new := nearest_kit(draft, old, option, having=False):
                changes.append((old, new, kits[old]))
        lists = made(draft, [partial(rearm, changes=changes)])
        return next((Pair(draft, each) for each in lists if changes and carried(each) < carried(draft)), None)
    for old in (kit for kit in kits if not is_standard(kit) or draft.shop.plan.is_hero(kit)):
        if new := nearest_kit(draft, old, option, having=True):
            changes.append((old, new, bearers(draft, old, new)))
    lists = made(draft, (partial(rearm, changes=[change]) for change in changes))
    return next((Pair(each, draft) for each in lists if carried(each)), None)


def dismiss(draft: Draft, unit: Profile, successor: Kit | None) -> bool:
    """A banner stays, or its worth would be taken for its bearer's. Of several like captains, the last goes."""
    for kit, count in kits_of(draft, unit).items():
        if not is_standard(kit) or draft.shop.plan.is_hero(kit):
            for _ in range(count):
                draft.remove(kit)
    numbers = [number for number, band in enumerate(draft.bands) if band.hero is unit]
    if numbers and (successor or len(draft.bands) > 1):
        appoint(draft, numbers[-1], successor)
    return True


def without(draft: Draft, unit: Profile) -> Draft | None:
    """Its points go on more of the rest. A warband that still needs a captain gets the one nearest in price."""
    successors: list[Kit | None] = [None]
    for band in [band for band in draft.bands if band.hero is unit][-1:]:
        heroes = [kit for kit in draft.shop.heroes(band.home) if player_name(kit.name) != player_name(unit.name)]
        cost = draft.shop.cost(band.captain, draft.place(band))
        successors += sorted(heroes, key=lambda kit: abs(draft.shop.cost(kit, Place(band.home)) - cost))
    number = number_of(draft, unit)
    most = number - 1 if draft.armoury.is_hero(unit) else number // 2
    lists = made(draft, (partial(dismiss, unit=unit, successor=each) for each in successors))
    return next((each for each in lists if number_of(each, unit) <= most), None)


def ways_in(draft: Draft, unit: Profile) -> Iterator[partial[bool]]:
    """A hero leads a new warband, or else takes over one. Warriors take the place of half of the commonest."""
    shop = draft.shop
    for home in dict.fromkeys(band.home for band in draft.bands):
        for kit in (kit for kit in shop.heroes(home) if kit.unit is unit):
            yield partial(enlist, new=kit, home=home)
            for number in reversed(range(len(draft.bands))):
                yield partial(appoint, number=number, new=kit)
    offered = [kit for band in draft.bands for kit in shop.troops(band.hero, draft.place(band))]
    kits = [kit for kit in (*offered, *draft.companions()) if kit.unit is unit and not is_standard(kit)]
    kits.sort(key=lambda kit: (is_limited(draft, kit), "shield" not in pieces(kit)))
    for new in kits[:1]:
        for old, count in draft.troops.most_common(1):
            yield partial(swap, old=old, new=new, count=1 if shop.plan.is_hero(new) else ceil(count / 2))
        yield partial(swap, old=None, new=new, count=1)


def with_unit(draft: Draft, unit: Profile) -> Draft | None:
    if number_of(draft, unit):
        return draft
    return next((each for each in made(draft, ways_in(draft, unit)) if number_of(each, unit)), None)


def unit_pair(draft: Draft, unit: Profile) -> Pair | None:
    """A unit that the list has is taken out, and any other is brought in."""
    having = with_unit(draft, unit)
    if having is None:
        return None
    is_there = any(player_name(kit.name) == player_name(unit.name) for kit in draft.models)  # in any of its versions
    lacking = without(having, unit) if is_there else draft
    return Pair(having, lacking) if lacking else None
