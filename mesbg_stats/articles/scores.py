"""A side's score over some battles, which knows how many they were and so how far it can be trusted."""

from math import sqrt
from typing import Any

from ..questions.result import Z
from ..support.errors import BadInput
from ..support.number_formats import percent
from ..support.words import one_of
from .views import Chance, Table, View

NEEDS = "score() needs a battle, a sweep of battles, rows of one, or a list of those."


class Score(Chance):
    """The share of battles won, with a draw as half. Its 95% interval is Agresti and Coull's."""

    battles: int
    low: float
    high: float

    def __new__(cls, wins: float, draws: float, battles: int) -> "Score":
        score = super().__new__(cls, (wins + draws / 2) / battles)
        padded = battles + Z * Z
        centre = (wins + draws / 2 + Z * Z / 2) / padded
        variance = (wins + draws / 4 + Z * Z / 2) / padded - centre**2
        margin = Z * sqrt(variance / padded)
        score.battles = battles
        score.low = max(0.0, min(float(score), centre - margin))
        score.high = min(1.0, max(float(score), centre + margin))
        return score

    def __str__(self) -> str:
        return percent(self, 0)


def match_ups_in(given: Any) -> list[View]:
    parts = given if isinstance(given, list | tuple) else [given]
    found = [each for part in parts for each in (part.get("rows") if isinstance(part, Table) else [part])]
    if not found or not all(isinstance(each, View) and {"a_wins", "battles"} <= each.values.keys() for each in found):
        raise BadInput(NEEDS)
    if not all(each.get("battles") for each in found):
        raise BadInput("One of these battles is against the rules, so there is no score.")
    return found


def score(battles: Any, side: str = "a") -> Score:
    """Over several match-ups, every battle counts alike."""
    won = f"{one_of('side', side, ('a', 'b'))}_wins"
    match_ups = match_ups_in(battles)
    wins = sum(each.get(won) * each.get("battles") for each in match_ups)
    draws = sum(each.get("draw") * each.get("battles") for each in match_ups)
    return Score(wins, draws, sum(each.get("battles") for each in match_ups))


def margin_of(given: Any) -> float:
    """Half the width of a score's interval."""
    if not isinstance(given, Score):
        raise BadInput("margin needs a score(). For a figure of one result, use its .margin().")
    return (given.high - given.low) / 2
