"""The records of one battle, together."""

from typing import Annotated, NamedTuple

from ....combat.compiled.records import Dice, Rules
from ....engine.records import Array, Float32, Grid, Int16, Record
from .choice import Choice
from .log import Log
from .scenario import Scenario
from .setup import Setup
from .sizes import FIGURES
from .state import Position, State, Troops
from .terrain import WORDS, Index, Terrain

FOUND = 2**20


class Scratch(Record):
    """What is kept only to answer questions about the state quickly. It can be made again from the state."""

    words: int  # of the index, that these armies need
    index: Index  # of the bases on the table
    sides: Annotated[Grid[int], (3, WORDS)]  # a bit for each of a side's models; then for both sides'
    giver_count: int
    givers: Annotated[Array[Int16], 2 * FIGURES]  # the models that may cast an aura
    xs: Annotated[Array[Float32], FIGURES]  # where each model is, or FAR, in a row for the search for the nearest
    ys: Annotated[Array[Float32], FIGURES]
    found_count: int
    found: Annotated[Array[Int16], FOUND]  # what the searches since the last decision have found


class Game(NamedTuple):
    """A player is given the same records as the rules, but dice of its own, so that it cannot foresee a roll."""

    setup: Setup
    scenario: Scenario
    terrain: Terrain
    state: State
    troops: Troops
    scratch: Scratch
    rules: Rules
    dice: Dice
    log: Log


class Run(Record):
    """A run of battles, with the scenario and the state of the one that is being played."""

    seed: int
    first: int  # the number of the first battle
    last_turn: int  # each battle stops after this turn, if it lasts so long
    resumes: bool  # whether `start` is a position to play on from. If not, it is blank
    studies: bool  # whether to study the armies, and play no battle
    scenario: Scenario
    start: Position
    live: Position
    choice: Choice
