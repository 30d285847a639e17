"""The named numbers and the records of the special rules that move, place, change and lend to models."""

from ....combat.compiled.codes import code_of
from ....engine.records import Code, Int8, Int16, Record
from ....rulebook.table_hooks import STANDS_BITS

TOKENS = 4  # of one side
LOANS = 32
TOKEN_RADIUS = 0.5
WITHIN_REACH = 1.0  # of a fallen blade


class Leave(Code):
    """More bits of a ruling's `may`."""

    CHARGE_AS_IT_ARRIVES = code_of("table", "may", "charge as it arrives")
    PRIORITY_IN_A_MAELSTROM = code_of("table", "may", "have first Priority in a Maelstrom")
    PICK_ITS_WAY = code_of("table", "may", "choose every roll to arrive")
    WEAR_THE_RING = code_of("table", "may", "wear the Ring")
    MASTER_THE_RING = code_of("table", "may", "master the Ring")
    TAKE_THE_RING = code_of("table", "may", "take the Ring")
    TAKE_UP_A_BLADE = code_of("table", "may", "take up a fallen blade")
    TAKE_A_PRISONER = code_of("table", "may", "take a prisoner")
    TAKE_A_HEAD = code_of("table", "may", "take a head")
    RAMPAGE = code_of("table", "may", "rampage")
    PASS_FOR_A_FRIEND = code_of("table", "may", "pass for a friend")
    JOIN_ITS_TWIN = code_of("table", "may", "join its twin")
    LET_PASSENGERS_SHOOT = code_of("table", "may", "let its passengers shoot")
    PICK_UP_FROM_THE_SADDLE = code_of("table", "may", "pick up from the saddle")
    CARRY_THOUGH_A_BEAST = code_of("table", "may", "carry though a Beast")


class Stands(Code):
    """More bits of a model's `tracked`. The first five last from turn to turn."""

    RINGBEARER = STANDS_BITS["Ringbearer"]
    WEARS_THE_RING = STANDS_BITS["wearing the Ring"]
    BEARS_THE_SHARDS = STANDS_BITS["bearing the shards"]
    DISGUISED = STANDS_BITS["disguised"]
    HAS_RAMPAGED = STANDS_BITS["rampaged"]
    SOUGHT = STANDS_BITS["sought"]  # its charger has already passed the test to find it
    BETWEEN_HERALDS = STANDS_BITS["between heralds"]
    NEAR_TOKEN = STANDS_BITS["near marker"]  # of the first side; the next bit is for the second

    LASTING = SOUGHT - RINGBEARER


class Spare(Code):
    """Why a model that is not deployed may come to the table."""

    NONE = 0
    MOUNT = 1
    BEARER = 2
    PASSENGER = 3  # the only one that counts towards its army's size
    BROOD = 4


class Shares(Code):
    """The bits of a ruling's `shares`."""

    MIGHT = code_of("leading", "shares", "Might")
    WILL = code_of("leading", "shares", "Will")
    FATE = code_of("leading", "shares", "Fate")
    FOR_A_MOVE = code_of("leading", "shares", "Will for a Heroic Move")
    FOR_A_MARCH = code_of("leading", "shares", "Will for a Heroic March")
    FOR_ANY_ACTION = code_of("leading", "shares", "Will for any heroic action")

    FOR_AN_ACTION = FOR_A_MOVE | FOR_A_MARCH | FOR_ANY_ACTION


class Phantom(Code):
    """Whose bases a model passes through, as they do through its own."""

    TO_ENEMIES = code_of("duty", "phantom", "to enemies")
    TO_ALL = code_of("duty", "phantom", "to all")


class Sort(Code):
    """The bits of a token's `sort`."""

    AT_AN_OBJECTIVE = code_of("table", "marker", "at an objective")
    OUTSIDE_THEIR_ZONE = code_of("table", "marker", "outside the enemy's zone")
    LIGHTS = code_of("table", "marker", "gives daylight")
    FRAGILE = code_of("table", "marker", "can be wrecked")
    BLADE = FRAGILE << 1  # it marks where one fell


class When(Code):
    """The moments at which rules put models and tokens on the table."""

    NEVER = 0
    BEFORE_DEPLOYING = 1
    AFTER_DEPLOYING = 2
    MOVE = 3  # the start of each phase, in order
    SHOOT = 4
    FIGHT = 5
    AFTER_ARRIVALS = 6  # of one side


class Put(Code):
    """What a player is offered, with the fields of the choice that answers it."""

    NOTHING = 0
    TOKEN = 1  # at `x`, `y`
    SPY = 2  # at `x`, `y`, in the warband of the enemy hero `target`
    SHIFT = 3  # to `x`, `y`
    TWIN = 4  # to `x`, `y`, near the friend `target`
    SWAP = 5  # with the friend `target`
    LURKER = 6  # at `x`, `y`
    HIDING = 7  # its warband is kept back
    AMBUSH = 8  # its warband comes out of the piece `target`, near `x`, `y`; on a pass it walks on from an edge
    SCOUT = 9  # along the path, and then a shot at `target` if that is in range


class Hiding(Code):
    """How long a warband may lie hidden."""

    UNTIL_TURN_THREE = code_of("table", "hides", "until the third turn")
    UNTIL_CALLED = code_of("table", "hides", "until it passes a test")


class Entrance(Code):
    """How a model appears on the table."""

    SEPARATED = 0
    GETS_DOWN = 1
    SUMMONED = 2
    INFILTRATES = 3
    SURFACES = 4
    AMBUSHES = 5


class Act(Code):
    """Something that a replay tells of a model."""

    PUTS_ON_THE_RING = 0
    TAKES_OFF_THE_RING = 1
    CANNOT_TAKE_OFF_THE_RING = 2
    IS_MOVED_BY_THE_RING = 3
    TAKES_THE_RING = 4
    FAILS_TO_FIND = 5
    IS_UNMASKED = 6
    TAKES_UP_THE_SHARDS = 7
    FINDS_A_TRINKET = 8
    TAKES_A_PRISONER = 9
    TAKES_A_HEAD = 10
    WRECKS_A_MARKER = 11
    LENDS_POINTS_TO = 12
    LIES_IN_AMBUSH = 13
    SCOUTS_AHEAD = 14
    SHOVES_ASIDE = 15
    IS_TRANSFIXED_BY_AN_HEIRLOOM = 16


class Token(Record):
    """A marker that a special rule has placed. With no reach, there is none."""

    x: float
    y: float
    reach: float
    sort: int


class Loan(Record):
    """Points that a model holds for a friend, until the present combat, shot or test is over."""

    borrower: Int16
    lender: Int16
    might: Int8
    will: Int8
    fate: Int8
    purpose: Int8  # if it is a point of Will that stands for Might, the bits of Shares that say what for


class Placing(Record):
    """Each model in turn is offered what its rules let it put on the table."""

    when: int
    model: int  # the first that has not finished
    last: int
    what: int  # the Put that is on offer
    side: int  # whose decision was next before
    twins: int  # a bit for each side that has moved one to the other
    scouting: int  # and for each that has rolled for its scouts
