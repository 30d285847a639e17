"""The two armies as they come to the table. None of this is written in play."""

from typing import Annotated

from ....engine.records import Array, Code, Int16, Record
from .magic import KnownSpell, MagicTerms
from .sizes import FIGURES, KINDS, LONGEST_AURA, POWERS, WARBANDS

LOADOUT_BITS = 63  # more than a side has loadouts


class Spear(Code):
    NONE = 0
    SPEAR = 1
    PIKE = 2


class Traits(Record):
    """What the table needs to know of one kind of model. What a rule can change is asked of the rulebook in play."""

    radius: float
    move: float
    height: float
    range: float  # of its missile weapon, or 0
    profile: int  # the same for all loadouts of one unit
    tier: int  # its Heroic Tier, from 1 for the lowest; 0 for a warrior
    dominant: int  # the models that it counts as
    spear: int
    machine: int
    hero: bool
    good: bool
    mounted: bool
    monster: bool
    vehicle: bool  # a chariot or a war beast, which takes no Jump, Leap or Climb test
    grounded: bool  # a flier that has nowhere to land on this table, and so walks
    burly: bool
    shields: bool
    shieldwall: bool
    throws: bool
    sees_in_dark: bool
    may_take_banner: bool
    handless: bool  # it has the Beast keyword
    borne: bool  # its mount is bearers, who slow as they fall, and cannot be forced back
    swaps: bool  # whether a rule may let it change places with a friend
    shoves: bool  # or charge through one
    other_shape: int  # the kind that it can change into, or 0
    spell_count: int
    spells: Annotated[Array[KnownSpell], POWERS]


class Entry(Record):
    """One model of an army."""

    kind: int
    points: int
    warband: int
    banner: bool
    about: int  # a bit for each loadout that it avenges or rivals, by kind modulo LOADOUT_BITS
    guards: int  # the hero that it is sworn to, or NOBODY
    post: int  # the engine that it works or the beast that it comes on, or NOBODY
    team: int  # how many of the next models have this one as their post
    rides: bool
    spare: int  # why it is not deployed, if it is a Spare
    owner: int  # the model that a spare comes from; or the model itself
    first_spare: int  # of those that it owns
    spare_count: int


class Warband(Record):
    first: int  # its models are numbered from `first` up to `last`
    last: int
    captain: int  # or NOBODY
    late_turn: int  # the first turn on which it may come, if it does not deploy
    late_roll: int  # and what it must roll to come, or 0


class Roster(Record):
    """One side. Its models, and its warbands, are numbered from the first up to the last."""

    first: int
    last: int
    first_warband: int
    last_warband: int
    first_caller: int  # places in `Setup.callers`
    last_caller: int
    size: int  # the models that count for being Broken or down to a quarter
    break_point: int
    general: int  # or NOBODY
    dearest: int  # of the others
    heroes_only: bool  # and all of them on foot


class Setup(Record):
    width: float
    depth: float
    cover: float  # the share of the table that a new layout covers. At 0, the terrain is as it was given
    turns: int
    kind_count: int
    widest: float  # the largest radius
    heeds_trapped: bool  # whether any rule asks before the duel if a model is Trapped
    heeded_facts: int  # those that any rule asks about
    heeded_tracked: int  # and the same for bits of Tracked
    watched: int  # the `watches` of all kinds
    moments: int  # a bit for each Moment at which anyone has a ploy
    winners_ploys: int  # the bits of those that take the place of strikes, and so last for one combat
    site_effects: int  # the bits of `using` that any scenario gives
    long_auras: Annotated[Array[int], LONGEST_AURA + 1]  # for each whole inch, a bit for each aura that reaches so far
    aura_inches: Annotated[Array[float], 64]
    has_machines: bool  # whether there is any engine, war beast or chariot
    has_beast: bool
    machine_count: int
    machines: Annotated[Array[Int16], FIGURES]  # the engines and the beasts
    leaves: int  # the bits of `may` that any rule gives
    placings: int  # a bit for each When at which a rule may put something on the table
    lends: bool  # whether any model may spend another's points
    has_phantoms: bool  # or pass through another
    has_spoils: bool  # or score for a kill
    has_oddities: bool  # or do any deed that only a special rule allows
    magic: MagicTerms
    rosters: Annotated[Array[Roster], 2]
    warbands: Annotated[Array[Warband], WARBANDS]
    entries: Annotated[Array[Entry], FIGURES]
    callers: Annotated[Array[Int16], FIGURES]  # the heroes, and others that can declare a heroic action
    traits: Annotated[Array[Traits], KINDS]
