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


def chances_from(matchup: Matchup, terms: Terms, positions: Sequence[Data], seed: int) -> Iterator[list[float]]:
    """For each position of one of a matchup's battles: the shares of wins, draws and losses."""
    field = replace(matchup.field, table=None, route=None, width=None)  # a position settles these
    resumed = resume(matchup.forces[0], matchup.forces[1], field, terms, positions[0])
    resumed.study = matchup.study
    for position in positions:
        later = copy(resumed)
        later.start = read_game(position, resumed)
        yield (tally_battles(later, BATTLES, seed).results[0] / BATTLES).tolist()
