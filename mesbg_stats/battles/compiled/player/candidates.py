"""Tactics propose candidates, each with a score. The best that proves possible is chosen."""

from ....combat.compiled.compiling import compiled
from ....engine.records import Array, Int16
from ..records.mind import CANDIDATES, Mind


@compiled
def propose(mind: Mind, tactic: int, target: int, score: float) -> None:
    if mind.candidate_count < CANDIDATES:
        candidate = mind.candidates[mind.candidate_count]
        candidate.tactic = tactic
        candidate.target = target
        candidate.score = score
        mind.candidate_count += 1


@compiled
def take_best(mind: Mind) -> tuple[int, int, float]:
    """Remove the best candidate, and give its tactic, its target and its score. There must be one."""
    best = 0
    for place in range(1, mind.candidate_count):
        if mind.candidates[place].score > mind.candidates[best].score:
            best = place
    candidate = mind.candidates[best]
    taken = (candidate.tactic, candidate.target, candidate.score)
    mind.candidate_count -= 1
    mind.candidates[best] = mind.candidates[mind.candidate_count]
    return taken


@compiled
def sort_by_key(mind: Mind, numbers: Array[Int16], first: int, last: int) -> None:
    """Put some models in the order of their plans' keys. They are mostly in order already, so this is quick."""
    for place in range(first + 1, last):
        number = numbers[place]
        key = mind.plans[number].key
        while place > first and mind.plans[numbers[place - 1]].key > key:
            numbers[place] = numbers[place - 1]
            place -= 1
        numbers[place] = number
