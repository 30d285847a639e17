"""What the table and the tactics need to know of each kind of model."""

from functools import lru_cache
from math import prod
from typing import Any

from ..models.catalogue import catalogue_for
from ..models.model import Model
from ..models.resolver import ask, characteristic
from ..models.scene import Scene
from ..phases.archers import missile_of
from ..phases.movement.leg_plans import flies, march_of, move_of
from ..phases.movement.route import INCH
from ..phases.wounds import wound_chart
from .compiled import records as r
from .forces import is_hero

MILLIMETRE = 1 / 25.4
STAND_FAST = 6
GROUNDED_MOVE = 4.0  # of a flier that walks
UNPRICED = 10  # what each Attack and Wound of a model without points is worth to the tactics
BOWSHOT = 12  # the least range of an archer


def shooting_of(model: Model) -> dict[str, Any]:
    if not any(part.missile for part in model.all_parts):
        return {"range": 0, "accuracy": 0, "shot": 0, "throws": False, "stands_to_shoot": False}
    missile = missile_of(model)
    shots = [
        each if isinstance(each, int) else 3.5 for each in ask("to hit", Scene(model, missile=missile)).all("shots")
    ]
    return {
        "range": missile.range,
        "accuracy": (7 - model.shoot) / 6 * max(shots, default=1),
        "shot": missile.missile,
        "throws": missile.counts_as("thrown"),
        "stands_to_shoot": ask("to hit", Scene(model.given("moved"), missile=missile)).has("forbid"),
    }


def role_of(model: Model, attacks: int, shooting: dict[str, Any]) -> int:
    if is_hero(model) and attacks == 1 and (model.powers or model.fight <= 3) and shooting["range"] < BOWSHOT:
        return r.HANGS_BACK
    marksman = attacks == 1 or shooting["accuracy"] >= attacks
    return r.ARCHER if marksman and shooting["range"] >= BOWSHOT and not model.mount else r.FIGHTER


def steadying_wounds(model: Model) -> int:
    """The fewest Wounds with which a model keeps its army from breaking, or 0 if it never does."""
    lost = range(model.wounds if "battle" in model.effects else 0)
    steady = (each for each in lost if ask("battle", Scene(model.given(wounds_lost=each))).has("never_broken"))
    return min((model.wounds - each for each in steady), default=0)


@lru_cache(maxsize=4096)
def traits_of(model: Model, points: int, grounded: bool) -> tuple[Any, ...]:
    """A row of TRAITS."""
    scene, shooting = Scene(model), shooting_of(model)
    fight, attacks, strength = (characteristic(stat, scene) for stat in ("fight", "attacks", "strength"))
    can, rally = ask("model", scene).all("can"), ask("stand fast", scene)
    spear = not model.mount and (model.has("support") or "support" in can) and not ask("support", scene).has("forbid")
    traits = shooting | {
        "radius": model.base * MILLIMETRE / 2,
        "move": GROUNDED_MOVE if grounded else move_of(model) / INCH,
        "march": march_of(model) / INCH,
        "height": model.height,
        "stand_fast": rally.most("range", STAND_FAST) if is_hero(model) and not rally.has("forbid") else 0,
        "rallies_heroes": rally.has("heroes"),
        "steadies_with": steadying_wounds(model),
        "worth": points or UNPRICED * attacks * model.wounds,
        "profile": 0,
        "fight": fight,
        "attacks": attacks,
        "strength": strength,
        "defence": model.defence,
        "role": role_of(model, attacks, shooting),
        "spear": r.NO_SPEAR if not spear else r.PIKE if model.has("pike") else r.SPEAR,
        "second_rank": spear and attacks == 1 and not is_hero(model),
        "hero": is_hero(model),
        "monster": model.has("Monster"),
        "good": not (model.profile and model.profile.side == "evil"),
        "flies": flies(model) and not grounded,
        "mounted": bool(model.mount),
        "tramples": characteristic("attacks", Scene(model.given("charging"), enemies=(footman(model),))) > attacks,
        "shieldwall": "form a shieldwall" in can,
        "shields": not model.mount and (model.has("any shield", "parries") or "shield" in can),
        "powers": 0,
    }
    return tuple(traits[name] for name in r.TRAITS.names or ())


def wards_off_shots(power: str, caster: Model) -> bool:
    """Whether a power is of use only against shooting."""
    situation = catalogue_for(caster.edition).rules.known(power)
    return bool(situation) and {effect.hook for effect in situation.effects} <= {"shot at", "battle"}  # type: ignore[union-attr]


def wounding(strength: int, defence: int) -> float:
    return prod((7 - needs) / 6 for needs in wound_chart(strength, defence) or (7,))


def footman(beside: Model) -> Model:
    return Model("a footman", beside.edition)
