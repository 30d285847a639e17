"""What one side's player knows, is told and remembers. The rules never see it."""

from typing import Annotated

from ....combat.compiled.records import AURAS, MOST_POWERS
from ....engine.records import Array, Code, Grid, Int8, Int16, Record
from .choice import Choice
from .magic import Boon
from .scenario import Area
from .sizes import FIGURES, KINDS
from .weights import Weights

GOALS = 32
FORCED = 8
FLOOD_ROWS = 64
SQUARES = 32  # along each side of a map
CANDIDATES = 2 * FIGURES


class Stance(Code):
    FREE = 0  # it holds while its shooting pays
    ADVANCE = 1
    HOLD = 2


class ForcedChoice(Record):
    """A choice that is made in place of the player's own, in the first turn that it plays."""

    decision: int
    model: int
    option: int
    target: int


class Orders(Record):
    stance: int
    skirmish_until: int  # the turn on which it stops keeping its distance
    heroes_together: bool
    hunts: bool  # whether any enemy is hunted
    deploy_to: int  # its own left (-1) or right (+1), or 0
    forced_count: int
    forced: Annotated[Array[ForcedChoice], FORCED]
    marks: Annotated[Array[Int8], FIGURES]  # for each enemy: hunt it (+1), avoid it (-1), or 0


class Prospect(Record):
    """What one kind of model can expect against another. It is sampled from the real rules, with no Might or Fate."""

    fight: float
    dice: float  # in the duel
    charge_dice: float
    harm: float  # the Wounds that a won duel takes
    charge_harm: float
    strong_harm: float  # with Heroic Strength
    defended_harm: float  # against Heroic Defence
    second_kill: float  # the chance of enough Wounds, on the charge, for two such enemies
    unhorse: float  # the chance that a won duel slays the mount, if that is struck
    shot: float  # the Wounds from a turn's shooting
    dares: float  # the chance that it charges when told to


class Part(Code):
    """The part that a model plays in its army."""

    FRONT = 0
    SECOND_RANK = 1
    SHY = 2  # a banner, a caster or a feeble hero, which keeps behind the line
    ARCHER = 3
    RIDER = 4


class Talent(Record):
    """What the player makes of one kind of model."""

    worth: float
    part: int
    drowns: float  # the chance that it fails a Swim test
    shot: float  # the Wounds from a turn's shooting, against the enemy's average model
    shoots_on_the_move: bool
    boons: Annotated[Array[Boon], MOST_POWERS]  # by the code of a power


class Study(Record):
    """What is worked out once for two armies, before any battle."""

    talents: Annotated[Array[Talent], KINDS]
    prospects: Annotated[Array[Prospect], KINDS * KINDS]  # by kind times the number of kinds, plus the enemy's kind


class Job(Code):
    FIGHT = 0
    HOLD = 1  # stand in the goal's area
    TOUCH = 2  # touch its marker, and lift it if it can be lifted
    CARRY = 3  # take an object to its area
    ESCAPE = 4  # leave the table
    SERVE = 10  # stay with an engine or on a beast
    RAID = 11  # wreck the engine `quarry`


class Goal(Record):
    job: int
    area: Area
    key: int  # the same for the same place, from turn to turn
    worth: float  # in Victory Points
    wanted: float  # the models that it still needs
    needed: float  # and that it needed at first
    ongoing: bool  # it pays now, and not only at the end
    is_secure: bool  # we have a model in it, and the enemy none near
    is_staffed: bool  # any more models are spare
    heroes_only: bool
    general_only: bool
    banners_only: bool
    enemies: float  # the weight of those that are in it, or near


class Plan(Record):
    """What the player thinks of one model in this turn. Only the first five are kept for an enemy."""

    value: float  # what its loss would cost its side
    stake: float  # the Victory Points that turn on its life
    backed: bool  # a spear stands behind it
    menace: float  # what it could do to a costly model of ours that has charged beside it
    dead_ends: Annotated[Array[int], 2]  # on each hand: the search in which the mover found no way past it
    part: int
    job: int
    goal: int  # or NOBODY
    goal_key: int
    quarry: int
    job_value: float
    turns_to_go: float  # to its goal
    nearest: int  # enemy, as its side began to move; or NOBODY
    gap: float  # to that enemy
    body: int
    has_lane: bool  # that its friends keep clear
    lane_x: float  # where that ends
    lane_y: float
    fought_on: int  # the last turn in which it was in a combat
    has_looked: bool  # for friends in its way
    makes_way_for: int  # or NOBODY
    is_lost: bool  # it has met a dead end or a jam, and goes by a map until its way is clear
    came_from_x: float  # where it last set out to seek a fight
    came_from_y: float
    was_x: float  # where it began this turn, or FAR
    was_y: float
    went_x: float  # how far it went in the last turn, in Moves
    went_y: float
    peril: float  # where it stands, as it begins to move
    fire: float  # the Wounds that all the enemy's shots would deal it
    has_target: bool  # to shoot at from there
    was_held_up: bool  # on its last walk
    haste: float  # with which its combat is fought
    line: int  # of its body, from the front
    key: float  # by which it is being sorted
    slot_x: float  # its place in its body's line
    slot_y: float


class Body(Record):
    """Friends that stand together, and move as one line."""

    first: int  # places in `Mind.members`
    last: int
    x: float
    y: float
    to_x: float  # where it is going
    to_y: float
    facing_x: float
    facing_y: float
    joined: bool  # some of them are fighting
    gap: float  # to the enemy, on average
    in_reach: float  # the share of them that could charge
    outmatched: bool  # it is making for its friends
    flanks_x: Annotated[Array[float], 2]  # once it is joined: the ends of the fighting
    flanks_y: Annotated[Array[float], 2]


class Tactic(Code):
    """A source of candidates for a model's move."""

    CHARGE = 0
    SUPPORT = 1
    POST = 2
    SHOOT = 3
    JOB = 4
    FLANK = 5
    ADVANCE = 6
    GET_AWAY = 7
    WARY_CHARGE = 8  # one whose score has yet to count its risk
    SHELTER = 9
    RALLY = 10
    MARCH_ON = 11
    SEEK = 12
    LEAD = 13
    WARY_POST = 14  # one whose score has yet to count its peril
    WARY_ESCAPE = 15  # one that has yet to look for a refuge
    PICK_UP = 16
    HUNT = 17
    REJOIN = 18


class Candidate(Record):
    score: float
    tactic: int
    target: int


class Flood(Record):
    """Where the model that is moving might get to. Each row of squares is one word, with a bit for each column."""

    is_poured: bool
    x: float  # of its middle
    y: float
    side: float  # of a square
    off_bases: Annotated[Array[int], FLOOD_ROWS]
    off_zones: Annotated[Array[int], FLOOD_ROWS]  # and off the enemy's Control Zones too
    reached: Annotated[Array[int], FLOOD_ROWS]
    halfway: Annotated[Array[int], FLOOD_ROWS]  # through a spread


class Map(Record):
    """Some of the table, as squares."""

    west: float
    south: float
    side: float  # of a square
    paces: Annotated[Grid[float], (SQUARES, SQUARES)]  # by column and row: what an inch there counts as
    to_go: Annotated[Grid[float], (SQUARES, SQUARES)]  # the inches from there to where the model is bound


class Deployed(Record):
    """The line that an army has deployed in a zone so far, in inches to the right of the middle."""

    left: float
    right: float
    began: float


class Mind(Record):
    side: int
    weights: Weights
    orders: Orders
    study: Study

    searches: int  # the times that it has begun to seek paths for a model

    # For one battle
    first_turn: int
    planned_on: int  # the turn
    ranked_on: int  # the turn in which it last put the combats in order
    surveyed_at: int  # a number for the turn and stage
    last_mover: int  # a number for the turn and the model that has moved, and has only a spell left to cast
    last_active: int  # the model that it last activated, or NOBODY
    shot_on: int  # the last turn in which it chose a shot
    shots: int  # in that turn
    holds: bool
    has_met: bool  # the enemy, with more of its army than a few skirmishers
    survivor: int  # the model that keeps away so that a winning army is not wiped out, or NOBODY
    needs_time: bool  # it is losing, and a few more kills would end the game
    is_under_fire: bool
    is_outshot: bool
    faces_riders: bool  # it is on foot, and most of the enemy is mounted
    turns_left: float
    lead: int  # in Victory Points, as things stand
    enemies_left: int
    has_warriors: bool  # more than a few, to send in place of a hero
    pace: float  # of its line
    enemy_move: float  # of the fastest
    enemy_x: float  # the middle of the enemy's army
    enemy_y: float
    army_x: float  # and of its own
    army_y: float
    worth_left: float  # of its own army, on the table or yet to come
    usual_gap: float  # between its fighters and the enemy
    archers_gap: float  # and the least for one of its archers
    focus: int  # the goal that the whole army makes for, or NOBODY
    warband: int  # the last whose deployment it has planned
    mirror: float  # +1 or -1
    lines: Annotated[Array[Deployed], 2]  # by zone
    goal_count: int
    goals: Annotated[Array[Goal], GOALS]
    bodies: Annotated[Array[Body], FIGURES]
    members: Annotated[Array[Int16], FIGURES]
    plans: Annotated[Array[Plan], FIGURES]
    queue: Annotated[Array[Int16], FIGURES]  # its models, in the order in which they act
    queue_at: int
    waited: Annotated[Array[Int8], AURAS]  # for each ploy, the times that it would have done something and was kept
    candidate_count: int
    candidates: Annotated[Array[Candidate], CANDIDATES]
    sketch: Choice  # a move that it only thinks about
    flood: Flood
    is_cramped: bool  # the line that is being laid out is too wide for its room
    depths: Annotated[Array[float], FIGURES]  # of each file, as a line is laid out
    map: Map
    files: Annotated[Array[Int16], FIGURES]  # the model at the front of each
