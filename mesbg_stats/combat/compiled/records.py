"""What compiled combat reads and writes: a model's state, a combat, and the tables of rules."""

from typing import Annotated, NamedTuple

from ...engine.records import Array, Grid, Int8, Int16, Int32, Record, new_array
from ...rulebook.hooks import PlayedVerbs
from .codes import Whom
from .notes import Note, Planning
from .weights import FightWeights

NOBODY = -1
FIGHTERS = 24  # on one side of a combat, supporters included
AURAS = 63  # bits, for all that models can show to each other; there are as many for options and powers
CHOICES = 8  # rules with options, for one model
HIGHEST_STAT = 10
MOST_POWERS = 24  # different magical powers, in a battle
NO_LIMIT = 99


class ModelState(Record):
    facts: int  # bits of Fact
    near: int  # a bit for each aura that reaches it
    gives: int  # and for each that it may cast
    company: int  # what the others in its combat show it
    shows: int  # and what it shows them
    using: int  # a bit for each power that it is under, and each option that it is using
    tracked: int  # bits of Tracked
    used: Annotated[Array[Int8], CHOICES]  # how often it has used each of its rules with options
    duel: Int32  # the row of its ruling on the duel
    number: Int16  # its place among the models
    kind: Int16  # which changes when it loses its mount
    supports: Int16  # the number of the model in front, or NOBODY
    hurt_by: Int16  # the enemy to which a battle will credit its newest Wounds, or NOBODY

    wounds: Int8
    fate: Int8
    might: Int8
    will: Int8
    mount_wounds: Int8
    mount_wounds_taken: Int8  # since a battle last counted them
    mount_fate: Int8
    kills: Int8
    courage_lost: Int8  # for good; and the same for Strength
    strength_lost: Int8
    fight_shaken: Int8  # the Fight that it has lost for this turn
    stunned: Int8  # the combats for which it still is
    free: Int8  # Might for this turn alone, which is spent first
    free_will: Int8  # likewise
    forfeit: Int8  # the Might that left with a Hero mount
    action: Int8  # the heroic action that it has declared in this phase

    # In its present combat.
    might_limit: Int8  # the most of its own Might that it will spend on one roll
    intended: Int8  # the heroic action that it means to declare
    attacks: Int8
    dice: Int8  # in the duel
    best: Int8  # its best score in the duel
    raised: Int8  # by Might, while the sides bid in turn
    rerolls: Int8  # bits of DuelReroll in the duel; after it, the dice To Wound that it may re-roll
    rends: Int8
    strike_order: Int8
    felled_at: Int8  # the last hook at which a rule tried to knock it down, or NOBODY
    change: Int8  # rolled for a special strike: to a winner's Strength, or to a loser's Defence


class KindStats(Record):
    """What never changes about a kind of model. Courage is the score that 2D6 must reach."""

    facts: int  # that its text gives it in every turn
    first_facts: int  # and at the start
    gives: int  # the auras that it may cast
    heeds: int  # the auras that can change anything for it
    actions: int  # 1 << action, for each heroic action of its profile
    hooks: int  # 1 << hook, for each at which any rule can reach it
    watches: int  # and for each at which that turns on where it stands, so that a battle must first take stock
    kills: Int16
    on_foot: Int16  # its kind once its mount is gone

    side: Int8
    play: Int8
    fight: Int8
    shoot: Int8
    strength: Int8
    defence: Int8
    attacks: Int8
    wounds: Int8
    courage: Int8
    intelligence: Int8
    might: Int8
    will: Int8
    fate: Int8
    free: Int8  # Might in each turn
    free_will: Int8
    kept_will: Int8  # that it cannot spend and live

    mount_fight: Int8
    mount_strength: Int8
    mount_defence: Int8
    mount_attacks: Int8
    mount_wounds: Int8
    mount_courage: Int8
    mount_fate: Int8
    rider_on: Int8  # the score on which a shot hits the rider
    hero_mount: Int8

    missile: Int8  # the Strength of its missile weapon
    fiery: Int8
    monster: Int8
    at_the_mount: Int8  # it aims at mounts
    special: Int8
    action: Int8  # the heroic action that its text gives it
    shows_stock: Int8  # what it shows to others turns on where it stands
    offers_stock: Int8  # and so do the ploys that it can declare
    looks: Int8  # how often a combat must be looked over before all that this kind sees is settled


class RulingExtras(Record):
    """The fields of a ruling that are not named after a verb."""

    bits: int  # what a model shows; an option's bit of `using`; or the group of a harm
    hooks: int  # at which a ploy acts
    rule_bits: int  # those of all the options of a ploy's rule
    situation: int  # the bit of `using` that a chosen model gains
    choice_reach: Int32  # in hundredths of an inch; 0 if a ploy chooses its own model
    moments: Int16  # a bit for each Moment at which a ploy can be declared
    next: Int32  # the row of the next harm, save or option in a list, or 0
    per_enemy: Int8  # `add`, for each extra enemy
    per_wound: Int8  # `add`, for each Wound lost
    one_die: Int8  # re-rolls of one die
    last_might: Int8  # Might can help `last_save`
    elven: Int8  # it duels with an Elven weapon
    trapped: Int8  # strikes at it are doubled
    uses: Int8  # of an option in a game, or 0 for any number
    will_cost: Int8  # of an option
    replaces_strikes: Int8  # an option does
    slot: Int8  # an option's place in a model's `used`
    for_army: Int8  # a ploy is used by the whole army at once
    spreads: Int8  # it reaches others than the model that declares it
    alternates: Int8  # it cannot be used in two turns running
    once_a_turn: Int8  # in the whole army
    compulsory: Int8
    power: Int8  # 1 more than the code of the power that it casts at a chosen model
    brutal: Int8  # it is a Brutal Power Attack
    thrown: Int8  # it is a weapon that is kept for a charge
    is_shield: Int8  # and that weapon is the model's shield


class Ruling(PlayedVerbs, RulingExtras):
    """What the rules say at one hook. `combat/fields.py` lays it out, with a field for every verb of the rulebook."""


class Fork(Record):
    """A question about a model's state. Each answer is a row of the rulings, or ~ a row of the forks."""

    mask: int
    yes: Int32
    no: Int32
    word: Int8
    of_enemy: Int8


class GameTerms(Record):
    """What holds for every model: the edition's procedures, and the meaning of the bits that models show."""

    sees: Annotated[Array[int], len(Whom)]  # the bits that a model takes from each
    lasting: int  # the powers that can outlast a turn
    overlaps: int  # the auras that reach only a model near two that cast them
    banners: Annotated[Array[int], 2]  # each side's auras that go with a banner
    wound_chart: Annotated[Grid[Int8], (HIGHEST_STAT + 1, HIGHEST_STAT + 1, 2)]  # by Strength, Defence and die
    floor: Int8  # modifiers keep a score from 1 to 6
    ones_fail: Int8
    strike_die: Int8  # the sides of Heroic Strike's die
    strength_die: Int8  # and of Heroic Strength's, or 0 if it doubles
    two_sixes: Int8  # Heroic Defence makes a second die To Wound need a 6 too
    strikes_support: Int8  # a monster that slays a model strikes its supporter
    piercing_die: Int8
    stun_on: Int8
    stun_monster_on: Int8


class Combat(Record):
    size: Annotated[Array[int], 2]  # by side
    engaged: Annotated[Array[int], 2]  # the first so many of a side's fighters; the rest support
    rerolls: Annotated[Array[int], 2]  # bits of DuelReroll
    leader: Annotated[Array[Int8], 2]  # the place of the model with a side's best die
    next_face: Annotated[Array[Int8], 2]  # of that model's next best die, or 0
    fighters: Annotated[Grid[Int16], (2, FIGHTERS)]  # the models' numbers, by side and place
    hooks: int  # those of all its kinds
    looks: int  # the most of any of its kinds
    winner: int


class Dice(Record):
    state: Annotated[int, "u8"]


class Rules(NamedTuple):
    terms: GameTerms
    kinds: Array[KindStats]
    pages: Grid[int]  # by kind, enemy's kind and hook: a row of `rulings`, or ~ a row of `forks`
    forks: Array[Fork]
    rulings: Array[Ruling]  # the first says nothing
    weights: Array[FightWeights]  # by side
    notes: Array[Note]  # the plan of a single fight, if it has one
    planning: Planning


Models = Array[ModelState]


def new_models(count: int) -> Models:
    models = new_array(ModelState, count)
    for number, model in enumerate(models):
        model.number = number
    return models
