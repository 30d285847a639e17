"""How one battle stood at the start of each of its turns, by playing on from there many times."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from ...phases.terms import Terms
from ..setup.matchup import Matchup
from .board import Data
from .positions.reading import read_game, resume
from .tally import tally_battles

BATTLES = 200  # from each turn


def resumed_at(matchup: Matchup, terms: Terms | None, position: Data) -> Matchup:
    """The same armies, from a position in one of their battles."""
    field = replace(matchup.field, table=None, route=None, width=None)  # a position settles these
    resumed = resume(matchup.forces[0], matchup.forces[1], field, terms, position)
    resumed.study = matchup.study
    return resumed


def chances_from(matchup: Matchup, terms: Terms, positions: Sequence[Data], seed: int) -> Iterator[list[float]]:
    """For each position of one of a matchup's battles: the shares of wins, draws and losses."""
    resumed = resumed_at(matchup, terms, positions[0])
    for position in positions:
        later = copy(resumed)
        later.start = read_game(position, resumed)
        yield (tally_battles(later, BATTLES, seed).results[0] / BATTLES).tolist()
