"""The rules that could change a battle, and that it does not play."""

from collections.abc import Collection, Iterator, Sequence

from ...combat.conditions import ON_A_TABLE, PASSING
from ...models.account import left_out
from ...models.model import Model
from ...models.scene import is_so
from ...rulebook import conditions as about
from ...rulebook.conditions import Condition
from ...rulebook.hooks import ACTIONS, NOT_MODELLED
from ...rulebook.parts import ENEMIES, SELF, Effect, Kind
from ...support.words import listing

NEVER_CALLED = ("Heroic Accuracy", "Heroic Challenge", "Heroic Channelling", "Heroic Resolve")
COME_ABOUT = {*PASSING, *ON_A_TABLE, *ACTIONS, "shielding", "one-handed", "two-handed", "stood still", "at the mount"}
BEFORE_THE_WIN = ("duel", "fight", "attacks", "before duel")
GROUNDS = {"in woods": ("woods",), "in rocks": ("rocks",), "in water": ("shallow", "river")}


def may_hold(condition: Condition, models: Sequence[Model]) -> bool:
    """False if a condition asks for a name or a keyword that none of these models has."""
    if condition.fact or not condition.wanted or condition.subject == about.WEAPON:
        return True
    fixed = [[trait for trait in traits if trait.kind in ("named", "trait")] for traits in condition.selector]
    return any(
        all(is_so(each, trait) for trait in traits)
        for traits in fixed
        for model in models
        for each in (model, model.on_foot)
    )


def may_act(effect: Effect, model: Model, friends: Sequence[Model], enemies: Sequence[Model]) -> bool:
    def holds(
        conditions: Sequence[Condition], own: Sequence[Model], side: Sequence[Model], foes: Sequence[Model]
    ) -> bool:
        whom = {about.MODEL: own, about.ENEMY: foes, about.EVERY_ENEMY: foes}
        return all(may_hold(each, whom.get(each.subject, side)) for each in conditions)

    if not holds(effect.provided, [model], friends, enemies):
        return False
    if effect.to == ENEMIES:
        return holds(effect.when, enemies, enemies, friends)
    return holds(effect.when, [model] if effect.to == SELF else friends, friends, enemies)


def awaited(effect: Effect, stated: Collection[str], grounds: Collection[str]) -> list[str] | None:
    """The situations that an effect needs and no battle brings about, or None if this table rules it out."""
    needed = list[str]()
    for condition in (each for each in (*effect.when, *effect.provided) if each.wanted and each.selector):
        lacking = [
            [trait.name for trait in traits if trait.kind == "situation" and trait.name not in stated]
            for traits in condition.selector
        ]
        needed = needed + min(lacking, key=len)
    return None if any(name in GROUNDS and set(GROUNDS[name]).isdisjoint(grounds) for name in needed) else needed


def left_out_of(models, friends: Sequence[Model], enemies: Sequence[Model], grounds: Collection[str]) -> Iterator[str]:
    for model in models:
        yield from left_out_for(model, friends, enemies, grounds)


def left_out_for(
    model: Model, friends: Sequence[Model], enemies: Sequence[Model], grounds: Collection[str]
) -> Iterator[str]:
    stated = COME_ABOUT.difference(NEVER_CALLED).union(model.traits)
    stated |= {power.name for each in friends for power in each.powers}
    yield from model.without_entries
    for part in model.all_parts:
        for effect in part.effects:
            needs = awaited(effect, stated, grounds)
            if needs is None or not (needs or effect.get(NOT_MODELLED)) or not may_act(effect, model, friends, enemies):
                continue
            if not needs:
                yield left_out(effect)
            elif part.kind is not Kind.KEYWORD and set(needs).isdisjoint(NEVER_CALLED):
                yield f"{effect.source} (it needs {listing(map(repr, needs))})"
    if model.has("Monster"):
        yield "Barge (never used)"
    listed = model.profile.heroic_actions if model.profile and model.might else ()
    yield from (f"{action} (never called)" for action in NEVER_CALLED if action in listed)


def asks_about_traps(models: Sequence[Model]) -> bool:
    """Whether any rule turns on being Trapped before the duel is won."""
    effects = (effect for model in models for part in model.all_parts for effect in part.effects)
    conditions = (
        each for effect in effects if effect.hook in BEFORE_THE_WIN for each in (*effect.when, *effect.provided)
    )
    return any(trait.name == "trapped" for each in conditions for traits in each.selector for trait in traits)
