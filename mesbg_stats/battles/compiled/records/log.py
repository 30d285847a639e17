"""What is written down about battles: the steps of one that is watched, and the sums of all."""

from typing import Annotated

from ....engine.records import Array, Code, Grid, Int8, Int16, Int32, Record
from ....support import limits
from .scenario import Source
from .sizes import KINDS
from .state import Loss

STEPS = 2**20  # memory that is never written to costs nothing
LOSSES = len(Loss)
SOURCES = len(Source)


class Event(Code):
    TURN = 0
    PHASE = 1
    BROKEN = 2
    HEROIC = 3
    ACTIVATES = 4
    MOVES = 5
    CHARGES = 6
    DEPLOYS = 7
    ARRIVES = 8
    STATE = 9
    LOST = 10
    BALKS = 11
    SHOOTS = 12
    CASTS = 13
    FIGHTS = 14
    SUPPORTS = 15
    DUEL = 16
    TRAPPED = 17
    TAKES_BANNER = 18
    ESCAPES = 19
    MARKER = 20
    SCORE = 21
    SHIELDS = 22
    REFUSED = 23
    USES = 24
    CHALLENGES = 25
    BARGES = 26
    COUNTS_AS = 27
    AWARD = 28
    FIRES = 40
    TRAMPLES = 41
    PANICS = 42
    CANCELS = 43
    RESISTS = 50
    POWER_ENDS = 51
    RISES = 52
    FOILED = 53
    APPEARS = 70
    DOES = 71
    CHANGES_SHAPE = 72
    PLACES = 73


class Motion(Code):
    WALKS = 0
    FLIES = 1
    CROSSES = 2
    BACKS_AWAY = 3
    MAKES_WAY = 4
    IS_HURLED = 5
    FALLS = 6
    ROLLS_ON = 20
    STAMPEDES = 21
    RIDES = 22
    FALLS_OFF = 23
    IS_FLUNG = 24
    IS_BLOWN = 30
    IS_COMPELLED = 31
    IS_DRIVEN = 32
    IS_DRAGGED = 33
    SHIFTS = 50
    SWAPS = 51


class Step(Record):
    """An event, with where its model then stands and how it fares. `target` and `detail` depend on the event."""

    event: Int8
    detail: Int16
    model: Int16
    target: Int16
    x: float
    y: float
    kind: Int16
    wounds: Int8
    might: Int8
    will: Int8
    fate: Int8
    prone: bool


class Ledger(Record):
    """What the models of one loadout have done."""

    points_slain: int
    models_slain: int
    lost: Annotated[Array[int], LOSSES]


class Log(Record):
    watched: bool  # whether steps are written down
    refused: int  # choices that the rules did not allow
    step_count: int
    left: Annotated[Grid[Int16], (2, limits.TURNS + 1)]  # each side's models, after each turn
    ledgers: Annotated[Array[Ledger], KINDS]
    steps: Annotated[Array[Step], STEPS]


class Outcome(Record):
    """How one battle ended. Each array has a figure for each side."""

    scenario: Int16
    turns: Int16
    winner: Int16  # or NOBODY
    out_of_time: bool
    losses: Annotated[Array[Int16], 2]
    points_lost: Annotated[Array[Int32], 2]
    victory_points: Annotated[Array[Int16], 2]
    points_from: Annotated[Grid[Int16], (2, SOURCES)]
    broke_on: Annotated[Array[Int16], 2]
    quartered: Annotated[Array[Int8], 2]
    wiped_out: Annotated[Array[Int8], 2]
    general_lost_on: Annotated[Array[Int16], 2]  # the turn, or 0
    general_slain_by: Annotated[Array[Int16], 2]  # an enemy's loadout, or NOBODY
    left: Annotated[Grid[Int16], (2, limits.TURNS + 1)]
