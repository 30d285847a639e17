"""The rules that could change a battle, and that it does not play."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...combat.conditions import ON_A_TABLE, PASSING, TRACKED
from ...models.account import left_out
from ...models.model import Model
from ...models.scene import is_so
from ...rulebook import conditions as about
from ...rulebook.conditions import Condition
from ...rulebook.parts import ENEMIES, SELF, Effect, Kind, Part
from ...rulebook.verbs import ACTIONS, NOT_MODELLED
from ...support.words import listing
from .roster import Loadout

NEVER_CALLED = ("Heroic Channelling",)
STUDIED_ACTIONS = ("Heroic Strength", "Heroic Defence")  # the player weighs these only for a model that has them
STANCES = ("one-handed", "two-handed", "stood still")
# These come about only for a rule that says of whom.
OF_A_FRIEND = ("avenging", "avenged foe", "fewer kills", "between heralds")
COME_ABOUT = {*PASSING, *ON_A_TABLE, *TRACKED, *ACTIONS, *STANCES} - {*NEVER_CALLED, *OF_A_FRIEND, "chosen foe"}
COME_ABOUT |= {"Ringbearer", "sought"}
BROUGHT_BY = {  # a leave, and the situation that it can bring about
    "wear the Ring": "wearing the Ring",
    "take up a fallen blade": "bearing the shards",
    "pass for a friend": "disguised",
    "rampage": "rampaged",
}
# These are read before the armies deploy, or turn on a model's own rule, so an aura cannot give them.
OWN_VERBS = (
    *("brings", "places", "marker", "marker_range", "hides", "surfaces_on", "scouts", "ring", "rider_on"),
    *("throws_friend", "runs_out"),
)
OWN_VALUES = (
    *BROUGHT_BY,
    *("foresees", "choose every roll to arrive", "have first Priority in a Maelstrom", "charge as it arrives"),
    *("master the Ring", "take the Ring", "join its twin", "let its passengers shoot"),
)
BEFORE_THE_WIN = ("heroic action", "duel", "fight", "attacks", "before duel")
GROUNDS = {"in woods": ("woods",), "in rocks": ("rocks",), "in water": ("shallow", "river")}
TESTED_BY = {
    "jump": ("wall",),
    "leap": ("gap",),
    "climb": ("wall", "cliff", "descent", "ladder"),
    "swim": ("shallow", "river"),
}
EVERY_GROUND = {ground for grounds in (*GROUNDS.values(), *TESTED_BY.values()) for ground in grounds}


class Setting(NamedTuple):
    """A battle, as one side meets it."""

    friends: Sequence[Model]
    enemies: Sequence[Model]
    grounds: Collection[str] = frozenset(EVERY_GROUND)  # that the table may have
    has_scenario: bool = True


def may_hold(condition: Condition, models: Sequence[Model], setting: Setting) -> bool:
    """False if a condition asks for another kind of game, or for a name or a keyword that none of these models has."""
    names = [trait.name for trait in condition.traits]
    if names == [about.IN_A_BATTLE]:
        return condition.wanted
    if names == [about.IN_A_SCENARIO]:
        return condition.wanted == setting.has_scenario
    if condition.fact or not condition.wanted or condition.subject == about.WEAPON:
        return True
    fixed = [
        [trait for trait in traits if trait.kind in ("named", "trait") or trait.name in ("mounted", "missile")]
        for traits in condition.selector
    ]
    return any(
        all(is_so(each, trait) for trait in traits)
        for traits in fixed
        for model in models
        for each in (model, model.on_foot)
    )


def may_all_hold(conditions: Sequence[Condition], own: Sequence[Model], setting: Setting) -> bool:
    whom = {about.MODEL: own} | dict.fromkeys((about.ENEMY, about.EVERY_ENEMY, about.NEAR_ENEMY), setting.enemies)
    return all(may_hold(each, whom.get(each.subject, setting.friends), setting) for each in conditions)


def may_act(effect: Effect, model: Model, setting: Setting) -> bool:
    if effect.hook in TESTED_BY and set(TESTED_BY[effect.hook]).isdisjoint(setting.grounds):
        return False
    if not may_all_hold(effect.provided, [model], setting):
        return False
    if effect.to == ENEMIES:
        theirs = setting._replace(friends=setting.enemies, enemies=setting.friends)
        return may_all_hold(effect.when, setting.enemies, theirs)
    return may_all_hold(effect.when, [model] if effect.to == SELF else setting.friends, setting)


def awaited(effect: Effect, stated: Collection[str], grounds: Collection[str]) -> list[str] | None:
    """The situations that an effect needs and no battle brings about, or None if this table rules it out."""
    needed = list[str]()
    for condition in (*effect.when, *effect.provided):
        if not condition.wanted or not condition.selector:
            continue
        ways = [[trait.name for trait in traits if trait.kind == "situation"] for traits in condition.selector]
        ways = [way for way in ways if all(name not in GROUNDS or set(GROUNDS[name]) & set(grounds) for name in way)]
        if not ways:
            return None
        lacking = [[name for name in way if name not in stated] for way in ways]
        fewest = min(lacking, key=len)
        needed += fewest
    return needed


def brought_by(part: Part) -> set[str]:
    """The situations that come about for one rule."""
    brought = set(OF_A_FRIEND) if part.about else set()
    for effect in part.effects:
        if effect.get("may") in BROUGHT_BY:
            brought.add(BROUGHT_BY[effect.get("may")])
        if effect.get("gives"):
            brought.add(effect.get("gives"))
        if effect.get("places"):
            brought.add("near marker")
        if effect.get("marks"):
            brought.add("chosen foe")
        if effect.get("brings") and effect.option:
            brought.add(effect.option.name)
        if effect.get("becomes"):
            brought.add(effect.get("becomes"))
    return brought


def is_only_for_itself(effect: Effect) -> bool:
    """Whether a battle reads an effect only as a model's own rule, and never from an aura."""
    return any(verb in OWN_VERBS or value in OWN_VALUES for verb, value in effect.does)


def left_out_of_part(part: Part, model: Model, stated: set[str], setting: Setting) -> list[str]:
    """A rule that says for itself what is left out is not also said to need a situation."""
    stated = stated | brought_by(part)
    notes = []
    waiting = []
    for effect in part.effects:
        needs = awaited(effect, stated, setting.grounds)
        is_noted = bool(effect.get(NOT_MODELLED))
        if effect.to != SELF and effect.get("allows") in STUDIED_ACTIONS and may_act(effect, model, setting):
            notes.append(f"{effect.source} (giving others {effect.get('allows')}, which they never call)")
        if effect.to != SELF and is_only_for_itself(effect) and may_act(effect, model, setting):
            notes.append(f"{effect.source} (what it gives to other models)")
        if needs is None or not (needs or is_noted) or not may_act(effect, model, setting):
            continue
        if not needs:
            notes.append(left_out(effect))
        elif part.kind is not Kind.KEYWORD and set(needs).isdisjoint(NEVER_CALLED):
            waiting.append(f"{effect.source} (it needs {listing(map(repr, needs))})")
    return notes or waiting


def left_out_for(model: Model, setting: Setting) -> Iterator[str]:
    stated = COME_ABOUT.union(model.traits, (power.name for each in setting.friends for power in each.powers))
    yield from model.without_entries
    for part in model.all_parts:
        yield from left_out_of_part(part, model, stated, setting)
    listed = model.profile.heroic_actions if model.profile and model.might else ()
    if model.edition.channelling_casts_on_six:
        listed = tuple(action for action in listed if action != "Heroic Channelling")
    yield from (f"{action} (never called)" for action in NEVER_CALLED if action in listed)


def sharing_markers(side: Sequence[Model]) -> Iterator[str]:
    """An army's markers are all of one sort."""
    rules = {effect.source for model in side for effect in model.effects.get("table", ()) if effect.get("places")}
    if len(rules) > 1:
        yield from (f"{rule} (markers apart from those of the army's other rules)" for rule in sorted(rules))


def is_about(note: str, model: Model) -> bool:
    """Whether a note names one of a model's rules or powers."""
    names = [part.name for part in model.all_parts] + [power.name for power in model.powers]
    return any(note == name or note.startswith((f"{name} (", f"{name}, by ")) for name in names)


def weightiest_first(loadouts: Sequence[Loadout], settings: Sequence[Setting], others: Sequence[str]) -> list[str]:
    """All that a battle leaves out, by the points of the models that it is about. `others` are from the tables."""
    weights = Counter[str]()
    for loadout in loadouts:
        notes = [*left_out_for(loadout.model, settings[loadout.side])]
        notes += [note for note in others if is_about(note, loadout.model)]
        weights.update(dict.fromkeys(notes, loadout.number * max(1, loadout.points)))
    return list(dict.fromkeys([*(note for note, _ in weights.most_common()), *others]))


def asks_about_traps(models: Sequence[Model]) -> bool:
    """Whether any rule turns on being Trapped before the duel is won."""
    effects = (effect for model in models for part in model.all_parts for effect in part.effects)
    conditions = (
        each for effect in effects if effect.hook in BEFORE_THE_WIN for each in (*effect.when, *effect.provided)
    )
    return any(trait.name == "trapped" for each in conditions for trait in each.traits)
