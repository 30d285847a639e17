"""What never changes about a kind of model, as a row of numbers."""

from ..models.model import Model
from ..models.resolver import ask
from ..models.scene import Scene
from ..phases.archers import missile_of, rider_on
from ..phases.choices import kept_will
from ..phases.vitals import free_might, free_will
from ..rulebook.verbs import ACTION_BITS, ACTION_NUMBERS, AFFLICTION_BITS, FIGHT_ACTIONS
from .compiled.codes import Action, Fact, Play, Special
from .compiled.records import KindStats

PLAYS = {"eager": Play.EAGER, "no-might": Play.NO_MIGHT, "best": Play.BEST}
SPECIALS = {
    "Rend": Special.REND,
    "Feint": Special.FEINT,
    "Piercing Strike": Special.PIERCE,
    "Bash": Special.BASH,
    "Stun": Special.STUN,
}
STANDING = {
    "trapped": Fact.TRAPPED,
    "in shieldwall": Fact.IN_SHIELDWALL,
    "shielding": Fact.SHIELDING,
    "behind barrier": Fact.BEHIND_BARRIER,
    "banner": Fact.BANNER,
}
OF_EVERY_HERO = ("Heroic Move", "Heroic Shoot", "Heroic Combat")


def play_of(model: Model, play: str) -> str:
    return "eager" if play == "best" and model.has("as written") else play


def with_best_grip(model: Model) -> Model:
    """Both hands, where that costs nothing."""
    if not model.has("two hands"):
        return model
    gripping = model.given("two-handed")
    before = ask("duel", Scene(model))
    after = ask("duel", Scene(gripping))
    duels_as_well = all(before.total(verb) == after.total(verb) for verb in ("add", "add_unless_six"))
    if duels_as_well and gripping.defence == model.defence and gripping.weapon is model.weapon:
        return gripping
    return model


def standing_facts(model: Model) -> int:
    facts: int = sum(fact for name, fact in STANDING.items() if model.has(name))
    if model.two_handed:
        facts |= Fact.TWO_HANDED
    return facts


def first_facts(model: Model) -> int:
    facts = sum(fact for name, fact in AFFLICTION_BITS.items() if model.has(name) and name != "prone")
    if model.has("paralysed"):
        facts |= Fact.TRANSFIXED
    if model.has("prone", "paralysed") and not model.mount and not ask("model", Scene(model)).has("never", "prone"):
        facts |= Fact.PRONE
    if model.has("charging") and not model.has("supporting"):
        facts |= Fact.CHARGING
    return facts


def write_stats(stats: KindStats, model: Model) -> None:
    stats.fight = model.fight
    stats.shoot = model.shoot
    stats.strength = model.strength
    stats.defence = model.defence
    stats.attacks = model.attacks
    stats.wounds = model.wounds
    stats.courage = model.edition.courage_needs(model.courage)
    stats.intelligence = model.intelligence
    stats.might = model.store("might")
    stats.will = model.store("will")
    stats.fate = model.fate
    stats.free = free_might(model)
    stats.free_will = free_will(model)
    stats.kept_will = kept_will(model)
    stats.kills = model.kills
    stats.monster = model.has("Monster")
    stats.at_the_mount = model.has("at the mount")
    stats.facts = standing_facts(model)
    stats.first_facts = first_facts(model)
    stats.special = next((special for name, special in SPECIALS.items() if model.has(name)), Special.NONE)
    stats.action = next((ACTION_NUMBERS[name] for name in FIGHT_ACTIONS if model.has(name)), Action.NONE)
    listed = model.profile.heroic_actions if model.profile else ()
    stats.actions = sum(bit for name, bit in ACTION_BITS.items() if name in listed or name in OF_EVERY_HERO)
    if any(part.missile for part in model.parts):
        stats.missile = missile_of(model).missile
        stats.fiery = missile_of(model).counts_as("fiery")

    mount = model.mount
    if not mount:
        return
    stats.mount_fight = mount.fight
    stats.mount_strength = mount.strength
    stats.mount_defence = mount.defence
    stats.mount_attacks = mount.attacks
    stats.mount_wounds = mount.wounds
    stats.mount_courage = model.edition.courage_needs(mount.courage)
    stats.rider_on = ask("battle", Scene(model)).most("rider_on", rider_on(model))
    if mount.has("Hero"):  # the two share their Fate
        stats.hero_mount = True
        stats.fate = model.store("fate")
    else:
        stats.mount_fate = mount.fate
