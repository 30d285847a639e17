"""The choices at hand in a position, and making one in the player's place."""

from collections.abc import Iterator, Sequence
from copy import copy
from math import hypot
from typing import NamedTuple

from ...combat.compiled.records import NOBODY
from ...engine.records import new_array
from ...rulebook.verbs import ACTION_NUMBERS
from ..compiled.records.choice import Decision
from ..compiled.records.mind import Orders
from ..compiled.records.state import Place, Position
from .matchup import Matchup

ACTIONS = ("Heroic Move", "Heroic March", "Heroic Combat", "Heroic Strike", "Heroic Defence", "Heroic Strength")
TARGETS = 2  # the dearest models in reach that each power is tried on


class Forced(NamedTuple):
    """It is made in the first turn that is played, as soon as the rules allow it. If they never do, it is not made."""

    side: int
    decision: int
    model: int = NOBODY
    option: int = 0
    target: int = NOBODY


class AtHand(NamedTuple):
    topic: str  # "Priority", "Heroic action" or "Spell"
    label: str
    forced: tuple[Forced, ...]


def with_forced(matchup: Matchup, forced: Sequence[Forced]) -> Matchup:
    other = copy(matchup)
    other.orders = new_array(Orders, 2)
    for side in range(2):
        other.orders[side] = matchup.orders[side]
    for each in forced:
        orders = other.orders[each.side]
        row = orders.forced[orders.forced_count]
        row.decision = each.decision
        row.model = each.model
        row.option = each.option
        row.target = each.target
        orders.forced_count += 1
    return other


def priority_to(side: int) -> tuple[Forced, ...]:
    """Whoever wins the roll."""
    return tuple(Forced(chooser, Decision.PRIORITY, target=side) for chooser in range(2))


def on_table(matchup: Matchup, position: Position, side: int) -> list[int]:
    roster = matchup.setup.rosters[side]
    numbers = range(roster.first, roster.last)
    return [number for number in numbers if position.troops.figures[number].place == Place.ON_TABLE]


def name_of(matchup: Matchup, number: int) -> str:
    return matchup.models[matchup.setup.entries[number].kind].name


def heroic_actions(matchup: Matchup, position: Position, side: int) -> Iterator[AtHand]:
    yield AtHand("Heroic action", "No Heroic Move or March", (Forced(side, Decision.DECLARE),))
    for number in on_table(matchup, position, side):
        model = position.troops.models[number]
        stats = matchup.rules.kinds[model.kind]
        if not matchup.setup.traits[model.kind].hero or not (model.might or stats.free):
            continue
        for name in ACTIONS:
            if stats.actions >> ACTION_NUMBERS[name] & 1:
                forced = Forced(side, Decision.DECLARE, number, ACTION_NUMBERS[name])
                yield AtHand("Heroic action", f"{name_of(matchup, number)}: {name}", (forced,))


def spells(matchup: Matchup, position: Position, side: int) -> Iterator[AtHand]:
    figures = position.troops.figures
    for number in on_table(matchup, position, side):
        caster = figures[number]
        model = position.troops.models[number]
        if not model.will:
            continue
        for option, spell in enumerate(matchup.powers[model.kind]):
            label = f"{name_of(matchup, number)}: {spell.name}"
            if spell.target == "self":
                yield AtHand("Spell", label, (Forced(side, Decision.MOVE, number, option, number),))
                continue
            others = on_table(matchup, position, side if spell.target == "friend" else 1 - side)
            near = [
                each for each in others if hypot(figures[each].x - caster.x, figures[each].y - caster.y) <= spell.inches
            ]
            for target in sorted(near, key=lambda each: -matchup.setup.entries[each].points)[:TARGETS]:
                forced = Forced(side, Decision.MOVE, number, option, target)
                yield AtHand("Spell", f"{label} on {name_of(matchup, target)}", (forced,))


def choices_at_hand(matchup: Matchup, side: int) -> list[AtHand]:
    """What a side could choose in the first turn of a matchup that starts from a position."""
    assert matchup.start is not None
    return [
        AtHand("Priority", "Move first", priority_to(side)),
        AtHand("Priority", "Move second", priority_to(1 - side)),
        *heroic_actions(matchup, matchup.start, side),
        *spells(matchup, matchup.start, side),
    ]
