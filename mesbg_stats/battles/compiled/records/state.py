"""All that changes in a battle. A copy of the state plays on exactly as the original would, given the same dice."""

from typing import Annotated

from ....combat.compiled.records import AURAS, Combat, ModelState
from ....engine.records import Array, Code, Int8, Int16, Record
from .magic import Magic
from .scenario import MARKERS, Role
from .sizes import CONTACTS, FIGURES, WARBANDS
from .table_rules import LOANS, TOKENS, Loan, Placing, Token

ROLES = len(Role)


class Stage(Code):
    """The steps of a game, in order. At each, a side may have something to decide."""

    SECRETS = 0
    DEPLOYMENT = 1
    NEW_TURN = 2
    PRIORITY = 3
    DECLARING = 4  # heroic actions, in any phase
    HEROIC_MOVES = 5
    ACTIVATIONS = 6
    ARRIVALS = 7
    SHOOTING = 8
    PAIRING_OFF = 9
    COMBATS = 10
    COMBAT_STANCE = 11
    BRUTAL_ATTACK = 12
    MOVING_AGAIN = 13  # after a Heroic Combat
    END_PHASE = 14
    OVER = 15
    PRIORITY_ROLL = 16
    PRIORITY_REROLL = 17
    BARGING = 18  # the monster's move that follows


class Phase(Code):
    MOVE = 0
    SHOOT = 1
    FIGHT = 2
    END = 3


class Place(Code):
    WAITING = 0  # to deploy, or to arrive
    ON_TABLE = 1
    ESCAPED = 2
    LOST = 3
    ABSENT = 4  # a spare, such as a mount that still has its rider


class Loss(Code):
    """How a model was lost. From FLED on, it was by no enemy."""

    STRUCK_DOWN = 0
    SHOT = 1
    SLAIN_BY_MAGIC = 2
    HURLED = 3
    TRAMPLED = 4
    DISABLED = 5
    FLED = 6
    DROWNED = 7
    FELL = 8
    BURNED = 9
    POISONED = 10
    SACRIFICED = 11
    SUCCUMBED = 12
    BANISHED = 13  # as a wraith is, with the last of its Will


class Figure(Record):
    """A model on the table. Its Wounds, its points and its situation are in its `ModelState`."""

    # Worked out again from the rest. The fields that are read most stand together, next to x and y
    move: float  # as the rules have it now; and so are the next four
    pace: float  # the Move that an inch of difficult ground costs
    open_ground: Int16  # a bit for each Ground that does not slow it
    flies: bool
    scurries: bool
    has_zone: bool
    dominant: Int8  # the models that it counts as
    kind: int
    side: int
    number: int
    radius: float

    # What lasts from turn to turn
    x: float
    y: float
    place: int
    climbed: float  # of the barrier that it touches
    banner: bool
    carries: int  # a bit for each marker
    wounds_seen: Int8  # when it was last looked at, so that a change can be told; and the same for Fate and Might
    fate_seen: Int8
    might_seen: Int8
    was_wounded: bool
    spent_fate: bool
    wounded_by: Int8  # a bit for each role of the enemy's
    lost_how: Int8
    lost_on: Int8  # the turn
    slain_by: Int16
    facing: Int16  # of an engine, a beast or a chariot, in degrees
    aboard: bool  # a beast
    stampedes: bool  # when it next activates
    challenges: Int16  # the enemy that is the target of its Heroic Challenge, or NOBODY
    declined: Int16  # the enemy whose challenge it last declined, or NOBODY
    rises_on: Int8  # what it must roll to come back, or 0
    spoils: Int8  # its trinkets, or its prisoner
    mount_left: Int8  # the Wounds of its mount, when it was last looked at

    # For this turn
    acted: bool  # in this phase
    may_charge: bool
    must_charge: bool  # it has come over a barrier into a Control Zone, and can do nothing else
    marches: bool
    shares_load: bool  # with a second bearer
    has_cast: bool
    shots_taken: Int8
    has_swum: bool
    has_fought: bool  # or supported
    has_moved_again: bool
    has_copied: bool  # or tried to, in this phase
    at_the_brink: bool  # it has lost a duel, and will be pushed over a cliff
    strained: bool  # by a terrain test, and so unable to shoot
    yet_to_lead: bool  # it has declared a heroic action, and not carried it out
    rescues: Int16  # the friend whose combat it must join after its Heroic Combat, or NOBODY
    offered: int  # a bit for each ploy that it has been offered at the present moment
    foiled: Int16  # a bit for each heroic action that it cannot declare, since one was cancelled
    stand_fast: float  # the range of the one that it has called, or 0
    leader: int  # it must end its move near this model, or NOBODY
    leash: float  # how near
    backs: int  # the friend that it means to support, or NOBODY
    whole_move: float
    move_left: float
    move_spent: float
    water_pace: float  # the Move that an inch of deep water costs
    untested_wounds: Int8  # that a beast has lost, and has yet to test for
    jolted_on: Int8  # the last turn on which a chariot rolled for difficult ground
    cancelled_on: Int8  # on which a commander rolled to cancel a Heroic Move
    swept_on: Int8  # and on which an engine's bolt swept the air, as far as this point
    swept_x: float
    swept_y: float
    unseated: bool  # it has been slain or unhorsed, and its spares have yet to be seen to
    was_engaged: bool  # when that happened
    enthralled: bool  # by the Ring, so that the enemy moves it
    turned_the_ring: bool
    took_a_head: bool
    has_surfaced: bool
    has_summoned: bool
    shoving: bool  # its present charge passes through friends
    cannot_find: Int16  # the unseen enemy that it has failed to charge, or NOBODY
    foes: int  # the enemies that it is engaged with, which are its first `contacts`
    contacts: Annotated[Array[Int16], CONTACTS]


class MarkerStatus(Code):
    LYING = 0
    BURIED = 1  # it has yet to be uncovered, or turned
    CARRIED = 2
    DELIVERED = 3
    GONE = 4


class Marker(Record):
    x: float
    y: float
    status: int
    holder: int  # or NOBODY
    side: int  # that has claimed or delivered it, or NOBODY
    off_its_place: bool
    tried_now: int  # a bit for each side that has tried to uncover it in this turn


class SideState(Record):
    end: int  # of the table
    lost: int
    broke_on: int  # the turn whose losses left it Broken, or 0
    wound_tally: int  # the Wounds and Fate that it has lost
    champion_kills: int
    fortification: int
    last_shot: int  # the turn
    duel_might: int  # its limits in the present combat
    strike_might: int
    roles: Annotated[Array[int], ROLES]  # the model in each, or NOBODY
    chosen_piece: int  # or NOBODY
    foresight: int  # the points that it can add to its rolls for Priority
    priority_roll: int
    used: Annotated[Array[Int8], AURAS]  # how often the army has used each of its ploys, by the rule's lowest bit
    ploys: int  # a bit for each that it has used in this turn
    last_ploys: int  # and in the turn before
    general_shielded: bool  # a rule keeps the enemy from scoring for its General
    gave_might_on: int  # the last turn on which one hero gave another a point
    scouts: int  # that may yet move before the first turn
    tokens: Annotated[Array[Token], TOKENS]


class WarbandState(Record):
    zone: int  # the area that it deploys in
    rolled_on: int  # the last turn on which it tried to arrive
    bonus: int  # to its next roll, for having found no room
    hidden: bool  # it lies in ambush
    any_edge: bool  # its ambush found no room, so it comes by any edge


class Offer(Record):
    """Ploys are offered to some models, one at a time. Each is in force while its player decides."""

    moment: int
    model: int  # the first that has not finished
    last: int  # they are numbered up to this
    row: int  # of the ruling of the ploy that is on offer
    side: int  # whose decision was next before the offer


class State(Record):
    turn: int
    phase: int
    stage: int
    side: int  # whose decision is next
    priority: int
    chooser: int  # the side that last chose who has Priority
    first_deployer: int
    passes: int  # in a row, as heroic actions are declared; or the sides that have finished a step
    active: int  # the model that is moving, or NOBODY
    start_x: float  # where the active model began its move
    start_y: float
    choices_left: int  # to the active model, so that no move goes on for ever
    leader: int  # the hero whose Heroic Move, Shoot or Combat is being carried out, or NOBODY
    warband: int  # the one that is deploying or arriving, or NOBODY
    entry_edges: int  # a bit for each edge that it may come by, until a point is chosen
    entry_edge: int
    entry_x: float
    entry_y: float
    hub: int  # the model that is alone on its side of the present combat
    defender: int  # the model of that combat that is behind a barrier, or NOBODY
    first_target: int  # the enemy that the hub would strike first
    site_effect: int  # this turn's, as bits of `using`
    heroic_side: int  # the side whose hero is next to carry out a heroic action
    declared: bool  # whether heroic actions have been, in this phase
    shooting: bool  # whether a side, or those that a hero has called, are in the middle of it
    links: int  # the pairs of models that are engaged
    out_of_time: bool
    joined: bool  # whether anyone has charged yet
    challenger: int  # the hero that is waiting for an answer, or NOBODY
    offer: Offer
    placing: Placing
    unseated: bool  # whether any model is
    loan_count: int
    loans: Annotated[Array[Loan], LOANS]
    combat: Combat
    magic: Magic
    sides: Annotated[Array[SideState], 2]
    markers: Annotated[Array[Marker], MARKERS]


class Troops(Record):
    """The rest of the state: a row for each warband, and two for each model."""

    warbands: Annotated[Array[WarbandState], WARBANDS]
    figures: Annotated[Array[Figure], FIGURES]
    models: Annotated[Array[ModelState], FIGURES]


class Position(Record):
    """A whole state, to start a battle from."""

    state: State
    troops: Troops
