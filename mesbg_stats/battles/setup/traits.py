"""What the table needs to know of each kind of model."""

from collections.abc import Sequence

from ...combat.powers import Spell
from ...models.model import VEHICLES, Model
from ...models.resolver import ask
from ...models.scene import Scene
from ...phases.archers import missile_of
from ..compiled.records.machines import Machine
from ..compiled.records.setup import Spear, Traits
from .comrades import named_for
from .forces import is_hero
from .machines import machine_of
from .spells import fill_spells

MILLIMETRE = 1 / 25.4


def spear_of(model: Model) -> Spear:
    if model.mount or not model.has("support"):
        return Spear.NONE
    return Spear.PIKE if model.has("pike") else Spear.SPEAR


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
    traits.dominant = 0 if traits.machine >= Machine.ENGINE else ask("table", Scene(model)).most("dominant", 1)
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
    traits.handless = model.has("Beast") and not model.mount
    traits.borne = bool(model.mount and named_for(model, "borne_by"))
    if any(part.missile for part in model.all_parts):
        missile = missile_of(model)
        traits.range = missile.range
        traits.throws = missile.counts_as("thrown")
    fill_spells(traits, spells)
