"""The records of a fight's plan: a note on each choice that its rehearsals have met, and each thread's place."""

from typing import Annotated

from ...engine.records import Array, Code, Int8, Int16, Int32, Record

MOST_WAYS = 4  # to make one choice
MOST_STEPS = 32  # the choices of one round that are noted


class Topic(Code):
    """What a choice is about."""

    ACTION = 0
    OPTION = 1
    GRIP = 2
    DUEL = 3
    HURL = 4
    REND = 5
    BARRIER = 6
    WOUND = 7
    FATE = 8
    SAVE = 9
    COURAGE = 10
    THROWN_RIDER = 11
    WAKING = 12


class Note(Record):
    """What is known of one choice. A general note is for every position, and has a particular one under it for each."""

    key: int  # 0 in a blank row
    tries: float
    gains: Annotated[Array[float], MOST_WAYS]  # for each way, the sum of what it gained over the usual one
    squares: Annotated[Array[float], MOST_WAYS]  # and of the squares of that
    general: Int32  # the row of its general note, which may be its own
    ways: Int8  # a bit for each that is open
    usual: Int8  # the way that the rule of thumb takes
    best: Int8
    side: Int8
    is_settled: bool  # so that it is seldom tried again


class Step(Record):
    """A choice that was made in the round that is being rehearsed."""

    row: Int32  # of its note, or NO_NOTE
    way: Int8


class Planning(Record):
    """One thread's place in the plan. It is all 0 in a battle, and in any fight that has no plan."""

    has_plan: bool
    rounds_left: int  # with the present one
    position: int  # a digest of how both sides stand

    # In a rehearsal.
    trial: int  # from 1
    is_noting: bool
    notes_made: int
    whims: int  # a count, from which the choices that stray from the plan are drawn
    steps_taken: int
    steps_to_repeat: int
    steps: Annotated[Array[Step], MOST_STEPS]


class Stances(Record):
    """The kinds that a kind becomes for one round. Each is the kind itself where it has no such choice."""

    usual: Int16
    two_handed: Int16
    hurling: Int16


class Stakes(Record):
    """What a rehearsal counts, where a side that prevails gains 1."""

    wound: float
    might: float
