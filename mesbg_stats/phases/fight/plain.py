"""One round between two models that have no Might, and no rule that bears on it.

Nothing is chosen, so a few sums give the odds sooner than the phases could be set up. A test holds them to the phases.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import prod

from ...engine.small.game import Tally
from ...models.model import Model
from ...rulebook.hooks import HOOKS
from ...rulebook.parts import Kind
from ..wounds import wound_chart
from .endings import OUTCOMES, Fought, Wounded

BEARING = frozenset(name for name, hook in HOOKS.items() if {"fight", "wound"} & set(hook.questions.split()))
ALWAYS_THERE = (Kind.KEYWORD, Kind.WARGEAR, Kind.RULE)
FATE = 1 / 2  # the chance that a point stops a Wound


def is_plain(side: Sequence[Model]) -> bool:
    model = side[0]
    if len(side) > 1 or model.count > 1 or model.might or model.mount or model.near or model.near_enemies:
        return False
    stands_ready = model.attacks > 0 and all(part.kind in ALWAYS_THERE for part in model.parts)
    return stands_ready and BEARING.isdisjoint(model.effects) and not model.has("Elven")


def wounds_lost(striker: Model, target: Model) -> dict[int, float]:
    """The chance of each number of Wounds that a won duel costs the loser."""
    needs = wound_chart(striker.strength, target.defence)
    wounding = prod((7 - need) / 6 for need in needs) if needs else 0.0
    states = {(0, target.fate): 1.0}  # by the Wounds lost and the Fate left
    for _ in range(striker.attacks if wounding else 0):
        before, states = states, defaultdict(float)
        for (lost, fate), chance in before.items():
            states[lost, fate] += chance * (1 - wounding)
            chance *= wounding
            for left in reversed(range(fate)):
                states[lost, left] += chance * FATE
                chance *= 1 - FATE
            states[min(lost + 1, target.wounds), 0] += chance
    totals = defaultdict[int, float](float)
    for (lost, _), chance in states.items():
        totals[lost] += chance
    return totals


def duel_chance(a: Model, b: Model) -> float:
    """That of side a, summed over its highest die."""
    tie, chance = 0.5 if a.fight == b.fight else float(a.fight > b.fight), 0.0
    for face in range(1, 7):
        below, up_to = (face - 1) / 6, face / 6
        chance += (up_to**a.attacks - below**a.attacks) * ((1 - tie) * below**b.attacks + tie * up_to**b.attacks)
    return chance


def plain_strikes(striker: Model, target: Model) -> Tally:
    return {
        (Wounded("slain" if lost == target.wounds else "survived", False, lost, 0, 0), 1): chance
        for lost, chance in wounds_lost(striker, target).items()
    }


def plain_round(a: Model, b: Model) -> Tally:
    tally: Tally = {}
    wins = duel_chance(a, b)
    ends = [(True, 0, lost, wins * chance) for lost, chance in wounds_lost(a, b).items()]
    ends += [(False, lost, 0, (1 - wins) * chance) for lost, chance in wounds_lost(b, a).items()]
    for a_wins, a_lost, b_lost, chance in ends:
        slain = a_lost == a.wounds, b_lost == b.wounds
        costs = (a_lost, b_lost, int(slain[0]), int(slain[1]), 0, 0)
        tally[Fought(OUTCOMES[slain], a_wins, not a_wins, *slain, False, False, *costs), 1] = chance
    return tally
