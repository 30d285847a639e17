"""A scenario as numbers. What differs between the armies is kept for each end of the table: south is 0, north is 1."""

from typing import Annotated

from ....engine.records import Array, Code, Grid, Record

AREAS = 40
MARKERS = 12
TESTS = 64  # of all of one army's awards


class Bound(Record):
    """The points where `x * normal_x + y * normal_y >= offset`. The normal is a unit vector."""

    normal_x: float
    normal_y: float
    offset: float


class Area(Record):
    """The part of a circle that is within its bounds, and outside a hole round the middle of the table."""

    x: float
    y: float
    radius: float  # FAR, if it is no circle
    marker: int  # or NOBODY. The circle is then round that marker, and counts only while it lies on the table
    hole: float  # its radius, or 0
    bound_count: int
    bounds: Annotated[Array[Bound], 2]
    wholly: bool  # whether a base must be wholly in it


class MarkerKind(Code):
    SITE = 0  # it only marks a place
    CAPTURED = 1  # in each End Phase, it is claimed by the only side that touches it
    FORTIFIED = 2  # in each End Phase, it gives Fortification Points
    SUPPLY = 3  # it is claimed, and removed, by an enemy of its owner that touches it and does nothing else
    LIGHT = 4  # a Light Object. If it has an owner, that may lift it only to bring it back
    HEAVY = 5  # a Heavy Object. If it has an owner, only that may carry it
    ARTEFACT = 6  # a Light Object, once an Intelligence test has uncovered it
    HIDDEN = 7  # one of these is a Light Object. The others are claimed, and removed, by whoever turns them


class MarkerStart(Record):
    kind: int
    x: float
    y: float
    placed: bool  # by the players, in place of x and y: 12" from the other markers, and 6" from the edges
    owner: int  # an end of the table, or NOBODY
    heirloom: bool  # of Power


class Role(Code):
    """One of an army's models that a scenario singles out. TARGET is picked by the enemy."""

    GENERAL = 0
    DEAREST = 1
    PROTECTED = 2
    TARGET = 3
    ASSASSIN = 4
    CHAMPION = 5


class Measure(Code):
    """What a test counts for an army."""

    # In the test's area, or anywhere if it has none
    MODELS = 0  # with Dominant
    HEROES = 1
    BEST_TIER = 2
    BANNERS = 3
    GENERAL = 4
    # Of the enemy's model in the test's role: 1 or 0. WOUNDED and SLAIN may ask that it was `by` a role of our own
    WOUNDED = 5
    ON_LAST_WOUND = 6
    SLAIN = 7
    SLAIN_IN_COMBAT = 8
    # Of the army's own model in the test's role: 1 or 0
    ALIVE = 9
    UNWOUNDED = 10
    UNTOUCHED = 11  # unwounded, and no Fate spent
    # Of the test's markers
    CLAIMED = 12
    HELD = 13  # by more models within 3"
    CARRIED = 14  # in the test's area, if it has one
    DELIVERED = 15  # carried off the table, or into a haven
    MOVED = 16  # off its place, whoever has it
    # Of the whole game
    ON_CHOSEN_PIECE = 17  # the models on or touching the piece that the scoring army chose
    ENEMY_BROKEN = 18
    ENEMY_QUARTERED = 19
    ENEMY_WIPED_OUT = 20
    HEROES_SLAIN = 21
    ESCAPED = 22
    HEROES_ESCAPED = 23
    WOUND_TALLY = 24
    CHAMPION_KILLS = 25
    FORTIFICATION = 26


class Source(Code):
    """Where Victory Points came from, as results tell it."""

    OBJECTIVES = 0
    KILLS = 1
    GENERAL = 2
    HEROES = 3
    BREAKING = 4
    BANNERS = 5


class ScoreTest(Record):
    """One step of an award. It takes the same measure of both armies, and compares them.

    An award's tests stand together, and only the best of them that is passed counts.
    """

    award: int
    source: int
    measure: int
    role: int
    by: int  # a role, or NOBODY
    area: int  # or NOBODY
    markers: int  # a bit for each
    least: int  # ours must be at least this,
    more: bool  # more than theirs,
    times: int  # and at least this many times theirs;
    enemy_most: int  # and theirs at most this, unless it is NOBODY
    needs_first: bool  # the award's first test must be passed as well
    points: int
    each_up_to: int  # if not 0, the points are given for each that is counted, up to so many


class Arrival(Code):
    DEPLOYED = 0
    MAELSTROM = 1
    OWN_EDGE = 2  # on a 4+ in turn 1, and one less in each later turn


class ZoneRule(Code):
    """Which of an army's two zones a warband takes."""

    FIRST = 0
    ROLLED = 1  # the first on a 1 to 3
    ALTERNATE = 2


class Ending(Code):
    QUARTER = 0
    DICE = 1
    BOTH_QUARTERED = 2  # or every object delivered


class Edge(Code):
    SOUTH = 0
    WEST = 1
    NORTH = 2
    EAST = 3


class Scenario(Record):
    arrival: int
    zone_rule: int
    zones: Annotated[Grid[int], (2, 2)]  # by end: two areas, which may be the same
    in_line: bool  # a straight fight: a has the south end, and each army deploys as one line
    whole_army_first: bool  # the first army deploys all of its warbands before the other
    champion_within: float  # of the middle, or 0. The Champion's warband takes the second zone
    chosen_roles: int  # a bit for each role that the players pick
    chooses_piece: bool
    fixed_first_priority: bool  # it goes to the winner of the roll for zones
    ending: int
    night: bool
    time_of_heroes: bool
    brave_in_zone: bool  # a model that starts a turn in its first zone passes Courage tests
    exits: Annotated[Array[int], 2]  # by end: a bit for each edge that its models may leave by
    exits_need_object: bool
    havens: Annotated[Grid[int], (2, 2)]  # by end: the areas into which its Heavy Objects are delivered, or NOBODY
    site_effects: Annotated[Array[int], 6]  # by a die's face less 1: the bits of `using` for models near a marker
    area_count: int
    areas: Annotated[Array[Area], AREAS]
    marker_count: int
    markers: Annotated[Array[MarkerStart], MARKERS]
    test_count: int
    tests: Annotated[Grid[ScoreTest], (2, TESTS)]  # by end
