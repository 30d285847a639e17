"""Magical powers: those that a caster knows, the one that is being cast, and those that are in play."""

from typing import Annotated

from ....combat.compiled.codes import code_of
from ....engine.records import Array, Code, Int8, Int16, Record

IN_PLAY = 255  # powers at once


class Aim(Code):
    """Whom a magical power is for."""

    ENEMY = 0
    ALL_ENEMIES = 1
    LINE = 2  # everyone on a line from the caster towards its target, and in their combats
    FRIEND = 3
    SELF = 4


class Duration(Code):
    INSTANT = 0
    TEMPORARY = 1  # until the End phase
    EXHAUSTION = 2  # until its caster has no Will


class CastResult(Code):
    FAILS = 0
    WORKS = 1
    IS_RESISTED = 2


class Saps(Code):
    COURAGE = code_of("power in battle", "saps", "courage")
    STRENGTH = code_of("power in battle", "saps", "strength")


class Restores(Code):
    WOUNDS = code_of("power in battle", "restores", "wounds")
    MIGHT = code_of("power in battle", "restores", "might")
    WILL = code_of("power in battle", "restores", "will")
    FATE = code_of("power in battle", "restores", "fate")
    ALL = code_of("power in battle", "restores", "all")


class SixRegains(Code):
    ONE = code_of("magic", "six_regains", "one")
    ALL = code_of("magic", "six_regains", "all")


class KnownSpell(Record):
    """A magical power, as one kind of caster has it."""

    code: int
    needs: int
    inches: float  # a line is D3 longer
    aim: int
    duration: int
    leaves: bool  # its target is then under it, by the bit of its code in `using`


class MagicTerms(Record):
    """What holds for all the magic of a battle."""

    in_use: bool  # whether any model can cast, be paralysed or come back once slain
    channels: bool  # whether Heroic Channelling makes a casting roll a 6
    worst_courage: int  # as the score that 2D6 must reach


class Casting(Record):
    """The last power that anyone has tried to cast."""

    turn: int
    caster: int
    option: int  # its place among the caster's spells
    target: int
    at_mount: bool
    x: float  # where a compelled target is to go
    y: float
    inches: float  # how far it reaches
    will: int
    regains: int  # the Will that its caster gets back afterwards
    score: int  # while it has yet to be resisted; and then 0


class InPlay(Record):
    """A power that has taken effect on one model, and has yet to end."""

    caster: Int16
    target: Int16
    code: Int8
    duration: Int8  # what is INSTANT holds its target for the turn, whatever becomes of its caster
    facts: Int8  # that it has inflicted, and that end with it
    lights: Int8  # inches
    exhausts: bool
    compels: bool


class Trial(Record):
    """What the stand-ins of one kind are given, while a power is studied before the battle."""

    kind: int
    using: int
    near: int


class Magic(Record):
    casting: Casting
    trial: Trial
    rising: Annotated[Array[int], 2]  # each side's slain that may yet come back
    count: int
    in_play: Annotated[Array[InPlay], IN_PLAY]


class Boon(Record):
    """What changes for one kind of model under a power, or in its aura, against the enemy's usual model."""

    matters: bool
    reach: float  # of the aura, or 0
    fight: float
    dice: float
    harm: float  # the Wounds that a won duel takes
    hurt: float  # and that a lost one costs
    dares: float  # the chance that it charges when told to
    dared: float  # and that the enemy charges it
    steady: float  # the chance of passing a Courage test
    shot: float  # the Wounds from the enemy's best archer, as a share of the usual
    wards: float  # dice to resist
    lost_will: float  # that is free in each turn
