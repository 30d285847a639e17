"""What the table needs to know of each kind of model."""

from collections.abc import Sequence

from ...combat.powers import Spell
from ...models.catalogue import catalogue_for
from ...models.model import VEHICLES, Model
from ...models.resolver import ask
from ...models.scene import Scene
from ...phases.archers import missile_of
from ..compiled.records.machines import Machine
from ..compiled.records.setup import Aim, Spear, Traits
from ..compiled.records.sizes import POWERS
from .forces import is_hero
from .machines import machine_of

MILLIMETRE = 1 / 25.4
AIMS = {"enemy": Aim.ENEMY, "enemies": Aim.ALL_ENEMIES, "friend": Aim.FRIEND, "self": Aim.SELF}


def dominance(model: Model) -> int:
    """The models that one counts as, by the best of its Dominant rules."""
    details = (detail for part in model.all_parts if part.name == "Dominant" for detail in part.details)
    return max((int(detail) for detail in details if detail.isdecimal()), default=1)


def spear_of(model: Model) -> Spear:
    if model.mount or not model.has("support"):
        return Spear.NONE
    return Spear.PIKE if model.has("pike") else Spear.SPEAR


def wards_off_shots(power: str, caster: Model) -> bool:
    """Whether a power is of use only against shooting."""
    situation = catalogue_for(caster.edition).rules.known(power)
    return situation is not None and {effect.hook for effect in situation.effects} <= {"shot at", "battle"}


def may_take_banner(model: Model) -> bool:
    options = model.profile.options if model.profile else ()
    return any("banner" in added.lower() for option in options for added in option.adds)


def fill_traits(traits: Traits, model: Model, spells: Sequence[Spell]) -> None:
    """All but its `profile`, `tier` and `grounded`, which depend on the rest of the battle."""
    can = ask("model", Scene(model)).all("can")
    traits.radius = model.base * MILLIMETRE / 2
    traits.move = (model.mount or model).move
    traits.height = model.height
    traits.machine = machine_of(model)
    traits.dominant = 0 if traits.machine >= Machine.ENGINE else dominance(model)
    traits.spear = spear_of(model)
    traits.hero = is_hero(model)
    traits.good = not (model.profile and model.profile.side == "evil")
    traits.mounted = bool(model.mount)
    traits.monster = model.has("Monster")
    traits.vehicle = (model.mount or model).has(*VEHICLES)
    traits.burly = model.has("Burly")
    traits.shields = model.has("any shield", "parries")
    traits.shieldwall = "form a shieldwall" in can
    traits.sees_in_dark = model.has("Cave Dweller")
    traits.may_take_banner = may_take_banner(model)
    if any(part.missile for part in model.all_parts):
        missile = missile_of(model)
        traits.range = missile.range
        traits.throws = missile.counts_as("thrown")
    traits.spell_count = min(len(spells), POWERS)
    for place, spell in enumerate(spells[:POWERS]):
        known = traits.spells[place]
        known.code = spell.code
        known.needs = spell.needs
        known.inches = spell.inches
        known.aim = AIMS[spell.target]
        known.against_shots = wards_off_shots(spell.name, model)
