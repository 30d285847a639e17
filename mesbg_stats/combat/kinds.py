"""What never changes about a kind of model, as a row of numbers."""

from ..models.model import Model
from ..models.resolver import ask
from ..models.scene import Scene
from ..phases.archers import missile_of, rider_on
from ..phases.choices import kept_will
from ..phases.vitals import free_might, free_will
from ..rulebook.hooks import FIGHT_ACTIONS
from .compiled import records as r
from .conditions import ACTIONS, AFFLICTIONS

PLAYS = {"eager": r.EAGER, "no-might": r.NO_MIGHT, "best": r.BEST}
SPECIALS = {"Rend": r.REND, "Feint": r.FEINT, "Piercing Strike": r.PIERCE, "Bash": r.BASH, "Stun": r.STUN}
STANDING = {
    **{"trapped": r.TRAPPED, "in shieldwall": r.IN_SHIELDWALL, "shielding": r.SHIELDING},
    **{"behind barrier": r.BEHIND_BARRIER, "banner": r.BANNER},
}
EVERY_HERO = 1 << r.COMBAT | 1 << r.MOVE | 1 << r.SHOOT


def play_of(model: Model, play: str) -> str:
    return "eager" if play == "best" and model.has("as written") else play


def with_best_grip(model: Model) -> Model:
    """Both hands, where that costs nothing."""
    both = model.given("two-handed") if model.has("two hands") else model
    one, two = (ask("duel", Scene(each)) for each in (model, both))
    same = all(one.total(verb) == two.total(verb) for verb in ("add", "add_unless_six"))
    return both if same and both.defence == model.defence and both.weapon is model.weapon else model


def first_facts(model: Model) -> int:
    facts = sum(bit for name, bit in AFFLICTIONS.items() if model.has(name) and name != "prone")
    if model.has("paralysed"):
        facts |= r.TRANSFIXED
    if model.has("prone", "paralysed") and not model.mount and not ask("model", Scene(model)).has("never", "prone"):
        facts |= r.PRONE
    return facts | r.CHARGING * (model.has("charging") and not model.has("supporting"))


def numbers_of(model: Model) -> dict[str, int]:
    mount, needs = model.mount, model.edition.courage_needs
    hero_mount = bool(mount and mount.has("Hero"))
    listed = model.profile.heroic_actions if model.profile else ()
    row = {
        stat: getattr(model, stat) for stat in ("fight", "shoot", "strength", "defence", "attacks", "wounds", "kills")
    }
    row |= {
        "courage": needs(model.courage),
        "intelligence": model.intelligence,
        "might": model.store("might"),
        "will": model.store("will"),
        "fate": model.store("fate") if hero_mount else model.fate,
        "free": free_might(model),
        "free_will": free_will(model),
        "kept_will": kept_will(model),
        "monster": model.has("Monster"),
        "at_the_mount": model.has("at the mount"),
        "special": next((special for name, special in SPECIALS.items() if model.has(name)), r.NO_SPECIAL),
        "action": next((ACTIONS[name] for name in FIGHT_ACTIONS if model.has(name)), r.NO_ACTION),
        "actions": EVERY_HERO | sum(1 << action for name, action in ACTIONS.items() if name in listed),
        "facts": sum(bit for name, bit in STANDING.items() if model.has(name)) | r.TWO_HANDED * model.two_handed,
        "first_facts": first_facts(model),
    }
    if any(part.missile for part in model.parts):
        row |= {"missile": missile_of(model).missile, "fiery": missile_of(model).counts_as("fiery")}
    if mount:
        row |= {f"mount_{stat}": getattr(mount, stat) for stat in ("fight", "strength", "defence", "attacks", "wounds")}
        row |= {"mount_courage": needs(mount.courage), "mount_fate": 0 if hero_mount else mount.fate}
        row |= {"hero_mount": hero_mount, "rider_on": rider_on(model)}
    return row
