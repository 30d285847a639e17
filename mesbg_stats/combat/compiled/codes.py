"""The named numbers of compiled combat. Those that stand for something in the rulebook take their values from it."""

from ...engine.records import Code
from ...rulebook import verbs as rulebook
from ...rulebook.hooks import HOOKS
from ...rulebook.parts import MOMENTS
from ...rulebook.verbs import ACTION_NUMBERS, AFFLICTION_BITS, INFLICTED_BITS, OCCASION_BITS, SPARED_BITS, TEST_BITS

HOOK_NUMBERS = {name: number for number, name in enumerate(HOOKS)}


def code_of(hook: str, verb: str, value: object) -> int:
    code = HOOKS[hook].verbs[verb].code(value)
    assert code is not None, f"'{verb}' at '{hook}' has no code for {value!r}"
    return code


class Hook(Code):
    """The hooks that compiled code asks about. A rule at any other is in the tables, and is named as not modelled."""

    MODEL = HOOK_NUMBERS["model"]
    PROFILE = HOOK_NUMBERS["profile"]
    MOVE = HOOK_NUMBERS["move"]
    TERRAIN = HOOK_NUMBERS["terrain"]
    JUMP = HOOK_NUMBERS["jump"]
    LEAP = HOOK_NUMBERS["leap"]
    CLIMB = HOOK_NUMBERS["climb"]
    SWIM = HOOK_NUMBERS["swim"]
    THROWN_RIDER = HOOK_NUMBERS["thrown rider"]
    CHARGE = HOOK_NUMBERS["charge"]
    CHARGED = HOOK_NUMBERS["charged"]
    COURAGE = HOOK_NUMBERS["courage"]
    INTELLIGENCE = HOOK_NUMBERS["intelligence"]
    FIGHT = HOOK_NUMBERS["fight"]
    STRENGTH = HOOK_NUMBERS["strength"]
    ATTACKS = HOOK_NUMBERS["attacks"]
    DEFENCE = HOOK_NUMBERS["defence"]
    SUPPORT = HOOK_NUMBERS["support"]
    HEROIC_ACTION = HOOK_NUMBERS["heroic action"]
    DUEL = HOOK_NUMBERS["duel"]
    STRIKE = HOOK_NUMBERS["strike"]
    STRUCK = HOOK_NUMBERS["struck"]
    BEFORE_DUEL = HOOK_NUMBERS["before duel"]
    BEFORE_STRIKES = HOOK_NUMBERS["before strikes"]
    INSTEAD_OF_STRIKES = HOOK_NUMBERS["instead of strikes"]
    AFTER_STRIKES = HOOK_NUMBERS["after strikes"]
    AFTER_WOUNDING = HOOK_NUMBERS["after wounding"]
    MISSED = HOOK_NUMBERS["missed"]
    AFTER_LOSING = HOOK_NUMBERS["after losing"]
    SLAIN = HOOK_NUMBERS["slain"]
    BACKLASH = HOOK_NUMBERS["backlash"]
    SLAYING = HOOK_NUMBERS["slaying"]
    TO_HIT = HOOK_NUMBERS["to hit"]
    SHOT_AT = HOOK_NUMBERS["shot at"]
    IN_THE_WAY = HOOK_NUMBERS["in the way"]
    SHOT = HOOK_NUMBERS["shot"]
    SIEGE = HOOK_NUMBERS["siege"]
    TRAMPLE = HOOK_NUMBERS["trample"]
    WOUNDED = HOOK_NUMBERS["wounded"]
    MOUNT_WOUNDED = HOOK_NUMBERS["mount wounded"]
    FATE = HOOK_NUMBERS["fate"]
    KNOCKED_DOWN = HOOK_NUMBERS["knocked down"]
    END_PHASE = HOOK_NUMBERS["end phase"]
    MIGHT = HOOK_NUMBERS["might"]
    REFUND = HOOK_NUMBERS["refund"]
    WILL = HOOK_NUMBERS["will"]
    FADING = HOOK_NUMBERS["fading"]
    CAST = HOOK_NUMBERS["cast"]
    RESIST = HOOK_NUMBERS["resist"]
    POWER = HOOK_NUMBERS["power"]
    MAGIC = HOOK_NUMBERS["magic"]
    STAND_FAST = HOOK_NUMBERS["stand fast"]
    LEADING = HOOK_NUMBERS["leading"]
    FOLLOWING = HOOK_NUMBERS["following"]
    DUTY = HOOK_NUMBERS["duty"]
    CHOSEN = HOOK_NUMBERS["chosen"]
    TABLE = HOOK_NUMBERS["table"]
    BATTLE = HOOK_NUMBERS["battle"]

    # These are not the rulebook's. From SHOWS on, they have no bit in a set of hooks.
    EARLY_CHOICES = len(HOOKS)  # a model's options before the duel
    LATE_CHOICES = len(HOOKS) + 1  # and once it has won
    SHOWS = len(HOOKS) + 2  # what it shows to others
    PLOYS = len(HOOKS) + 3  # the options that it can declare in a battle
    TOUCHED = len(HOOKS) + 4  # the ploys in use that may bear on it
    POWERS = len(HOOKS) + 5  # then two for each power: what it does, and how it is resisted


class Action(Code):
    """A heroic action. Sets of them have the bit `1 << action` for each."""

    NONE = 0
    STRIKE = ACTION_NUMBERS["Heroic Strike"]
    STRENGTH = ACTION_NUMBERS["Heroic Strength"]
    DEFENCE = ACTION_NUMBERS["Heroic Defence"]
    MARCH = ACTION_NUMBERS["Heroic March"]
    CHANNELLING = ACTION_NUMBERS["Heroic Channelling"]
    ACCURACY = ACTION_NUMBERS["Heroic Accuracy"]
    RESOLVE = ACTION_NUMBERS["Heroic Resolve"]
    MOVE = ACTION_NUMBERS["Heroic Move"]
    SHOOT = ACTION_NUMBERS["Heroic Shoot"]
    COMBAT = ACTION_NUMBERS["Heroic Combat"]
    CHALLENGE = ACTION_NUMBERS["Heroic Challenge"]


class Fact(Code):
    """The bits of a model's `facts`, and of the `moment` of a roll."""

    # What a rule can inflict: the first bits.
    PRONE = AFFLICTION_BITS["prone"]
    ABLAZE = AFFLICTION_BITS["Set Ablaze"]
    PARALYSED = AFFLICTION_BITS["paralysed"]
    TRANSFIXED = AFFLICTION_BITS["transfixed"]
    ENFEEBLED = INFLICTED_BITS[rulebook.ENFEEBLED]  # which a model keeps in its `tracked`

    # The rest of its situation.
    CHARGING = 1 << 8
    TRAPPED = 1 << 9
    SUPPORTING = 1 << 10
    SHIELDING = 1 << 11
    TWO_HANDED = 1 << 12
    IN_SHIELDWALL = 1 << 13
    BEHIND_BARRIER = 1 << 14
    IN_DIFFICULT_TERRAIN = 1 << 15
    MOVED = 1 << 16
    BROKEN = 1 << 17
    GUARDING = 1 << 18
    BANNER = 1 << 19

    # What has happened to it in this turn.
    FLOORED = 1 << 20  # it was knocked down in a combat
    MISSED = 1 << 21  # with a shot
    SIX_TO_HIT = 1 << 22  # its present shot wounds at once
    FADED = 1 << 23  # it has lost a Will for fighting
    ROLLED_FOR_MIGHT = 1 << 24  # to see whether its first point is free
    HALVED = 1 << 6  # its Fight is
    SIX_IN_DUEL = 1 << 7  # on its first roll
    USED_WITS = 1 << 61  # for its present shot; and so are the next two
    ONE_TO_HIT = 1 << 60
    AT_WEAK_SPOT = 1 << 59
    OUT_OF_REACH = 1 << 58  # of the strikes of its present combat

    # How its combat stands.
    OUTNUMBERED = 1 << 25
    ALONE = 1 << 26
    ONE_ON_ONE = 1 << 27
    TWO_SUPPORTERS = 1 << 28
    WEAKER = 1 << 29  # than the model that is about to harm it

    # What is true of one roll alone.
    AT_MOUNT = 1 << 30
    BY_STRIKE = 1 << 31
    BY_SHOT = 1 << 32
    BY_MAGIC = 1 << 33
    FEWER_DICE = 1 << 34
    LOST_DUEL = 1 << 35
    FOR_TERROR = 1 << 36
    IN_A_FIGHT = 1 << 37
    SHOOTING = 1 << 38
    MORE_TO_COME = 1 << 39  # the striker has further strikes, which it makes one at a time
    DIE_BY_DIE = 1 << 40  # it is one die of a strike, so is not doubled at a Trapped model
    PAST_BARRIER = 1 << 57  # it has already got past the barrier

    # What only a battle brings about.
    ILLUMINATED = 1 << 41
    NEAR_OBJECTIVE = 1 << 42
    CARRYING_OBJECTIVE = 1 << 43
    IN_DEPLOYMENT_ZONE = 1 << 44
    IN_OWN_CAMP = 1 << 45
    IN_WOODS = 1 << 46
    IN_ROCKS = 1 << 47
    IN_WATER = 1 << 48
    IN_COMBAT = 1 << 49
    AIMS_AT_MOUNT = 1 << 50
    THROWN = 1 << 51  # from its mount, so that it can do nothing more in this turn
    AT_NIGHT = 1 << 52
    IN_HOWDAH = 1 << 62

    HELPLESS = TRANSFIXED | PARALYSED
    LASTING = PRONE | BROKEN | GUARDING | BANNER | PARALYSED | ABLAZE  # the others are forgotten at a new turn


class Tracked(Code):
    """The bits of a model's `tracked`: what a battle has noted of its story."""

    # For the rest of the game.
    AVENGING = 1 << 0
    AVENGED_FOE = 1 << 1
    CHOSEN_FOE = 1 << 2
    SLEW_A_CHAMPION = 1 << 3
    SLEW_TWO_CHAMPIONS = 1 << 4
    SLEW_THREE_CHAMPIONS = 1 << 5
    TOPPLED_THE_GENERAL = 1 << 6
    POISONED = 1 << 7
    HORN_BLOWN = 1 << 8
    ENFEEBLED = 1 << 9
    SPENT = 1 << 10  # it has used a rule that has few uses

    # In this turn. At a new turn, each becomes the bit that is three places up.
    SLEW = 1 << 13
    CLEARED = 1 << 14  # every enemy in its combat was slain
    CLEARED_A_CROWD = 1 << 15
    SLEW_LAST_TURN = 1 << 16
    CLEARED_LAST_TURN = 1 << 17
    CLEARED_A_CROWD_LAST_TURN = 1 << 18

    # For this turn alone.
    CHOSEN_FOR_NOW = 1 << 19
    HALTED = 1 << 20
    BRUTAL = 1 << 21  # it has made its Brutal Power Attack
    IN_A_CHALLENGE = 1 << 22
    CHALLENGED = 1 << 23
    DAZED = 1 << 24  # it cannot use active rules

    # Looked at again whenever stock is taken.
    FEWER_KILLS = 1 << 25
    BETWEEN_FRIENDS = 1 << 26
    BLOODIED = 1 << 27
    FIRST_TURN = 1 << 28
    FOES_BROKEN = 1 << 29
    NEWLY_BROKEN = 1 << 30
    GAVE_UP_PRIORITY = 1 << 31
    DENIED_PRIORITY = 1 << 32
    HEROES_ONLY = 1 << 33
    UNSEEN = 1 << 34  # by the target of its present shot

    LASTING = SLEW - 1
    RECENT = SLEW | CLEARED | CLEARED_A_CROWD


class Moment(Code):
    """When a ploy is declared. Those of the phases are in the order of the phases."""

    BEFORE_PRIORITY = MOMENTS.index("before Priority")
    ON_LOSING_PRIORITY = MOMENTS.index("on losing Priority")
    MOVE = MOMENTS.index("move")
    SHOOT = MOMENTS.index("shoot")
    FIGHT = MOMENTS.index("fight")
    ACTIVATION = MOMENTS.index("activation")
    AFTER_MOVING = MOMENTS.index("after moving")
    ON_WINNING = MOMENTS.index("on winning a duel")


class May(Code):
    """The bits of a ruling's `may`."""

    SHOOT_AFTER_A_FULL_MOVE = code_of("table", "may", "shoot after a full move")
    CHARGE_AFTER_A_MARCH = code_of("table", "may", "charge after a march")
    CHARGE_OUT_OF_SIGHT = code_of("table", "may", "charge out of sight")
    MOVE_AFTER_BALKING = code_of("table", "may", "move after balking")
    SEE_THE_UNSEEN = code_of("table", "may", "see the unseen")
    MAKE_WAY_IN_PAIRS = code_of("table", "may", "make way in pairs")
    LENGTHEN_A_STAND_FAST = code_of("table", "may", "lengthen a Stand Fast")
    SHIFT_ITS_ARRIVAL = code_of("table", "may", "shift its arrival")
    CHOOSE_ITS_ARRIVAL = code_of("table", "may", "choose its arrival")


class Bars(Code):
    """The bits of a ruling's `bars`."""

    ACTIONS = code_of("leading", "bars", "heroic actions")
    MARCH = code_of("leading", "bars", "Heroic March")
    STAND_FAST = code_of("leading", "bars", "Stand Fast")
    POWERS = code_of("leading", "bars", "magical powers")


class Priority(Code):
    """The bits of a ruling's `priority`."""

    WINS = code_of("table", "priority", "wins")
    REROLLS = code_of("table", "priority", "re-rolls")
    FORESEES = code_of("table", "priority", "foresees")


class Halts(Code):
    MOVING = code_of("chosen", "halts", "moving")
    ACTIVATING = code_of("chosen", "halts", "activating")


class Moves(Code):
    TOWARDS = code_of("chosen", "moves", "towards")
    AWAY = code_of("chosen", "moves", "away")
    ANYWHERE = code_of("chosen", "moves", "anywhere")
    TO_ITS_ENEMIES = code_of("chosen", "moves", "to its enemies")


class Marks(Code):
    FOR_THE_GAME = code_of("chosen", "marks", "for the game")


class Hits(Code):
    """The values of a ruling's `hits` that are not a plain number."""

    D6 = code_of("after strikes", "hits", "D6")
    MOUNTS_WOUNDS = code_of("after strikes", "hits", rulebook.MOUNTS_WOUNDS)


class Play(Code):
    EAGER = 0
    NO_MIGHT = 1
    BEST = 2


class Special(Code):
    """The special strike, or the brutal attack, that a model's text gives it."""

    NONE = 0
    REND = 1
    FEINT = 2
    PIERCE = 3
    BASH = 4
    STUN = 5


class Result(Code):
    """Of a Jump, Leap, Climb, Swim or Thrown Rider test. Each is the least score that gives it."""

    FAILS = 0
    PASSES = 2
    EXCELS = 6


class Reroll(Code):
    NONE = 0
    ONES = code_of("jump", "reroll", rulebook.ONES)
    FAILURES = code_of("jump", "reroll", rulebook.FAILURES)
    MAY = code_of("jump", "reroll", rulebook.MAY)


class DuelReroll(Code):
    """Bits, for the re-rolls of one duel die."""

    BANNER = code_of("duel", "banner", True)
    SIDE = 2
    OWN = 4
    AT_A_RISK = 8


class Damage(Code):
    """What an unsaved Wound takes, least feared first."""

    PLAIN = rulebook.PLAIN
    MIGHTY = rulebook.MIGHTY
    BANE = rulebook.BANE
    MIGHTY_BANE = rulebook.MIGHTY_BANE
    TRIPLE = rulebook.TRIPLE
    OUTRIGHT = rulebook.OUTRIGHT


class Never(Code):
    """The bits of a ruling's `never`."""

    PRONE = SPARED_BITS["prone"]
    TRAPPED = SPARED_BITS["trapped"]
    ABLAZE = SPARED_BITS["Set Ablaze"]
    BURNT = SPARED_BITS["burnt"]
    RENT = SPARED_BITS["rent"]
    BRUTALISED = SPARED_BITS["brutalised"]


class Can(Code):
    """The bits of a ruling's `can`."""

    SUPPORT = code_of("model", "can", "support")
    SHIELD = code_of("model", "can", "shield")
    FORM_A_SHIELDWALL = code_of("model", "can", "form a shieldwall")


class Open(Code):
    """The bits of a ruling's `open`: the ground that does not slow a model."""

    WOODS = code_of("terrain", "open", "woods")
    ROCKS = code_of("terrain", "open", "rocks")
    DIFFICULT = code_of("terrain", "open", "difficult")
    SHALLOW = code_of("terrain", "open", "shallow")
    RIVER = code_of("terrain", "open", "river")
    CLIFF = code_of("terrain", "open", "cliff")


class Goes(Code):
    """The bits of a ruling's `goes`."""

    FLYING = code_of("terrain", "goes", "flying")
    SCURRYING = code_of("terrain", "goes", "scurrying")


class ChargeTest(Code):
    """The bits of a ruling's `test`."""

    COURAGE = TEST_BITS["Courage"]
    ALWAYS_ROLLED = TEST_BITS["Courage, always rolled"]
    INTELLIGENCE = TEST_BITS["Intelligence"]


class Regain(Code):
    MIGHT = code_of("slaying", "regain", "might")
    WILL = code_of("slaying", "regain", "will")
    WOUNDS = code_of("slaying", "regain", "wounds")
    ANY = code_of("chosen", "regain", "any")


class AsStrikes(Code):
    DOUBLED_IF_TRAPPED = code_of("after strikes", "as_strikes", "doubled if trapped")
    NEVER_DOUBLED = code_of("after strikes", "as_strikes", "never doubled")


class AfterSix(Code):
    MIGHTY_BLOW = code_of("strike", "after_six", rulebook.MIGHTY_BLOW)
    TWICE_THE_STRIKES = code_of("strike", "after_six", rulebook.TWICE_THE_STRIKES)


class Hunts(Code):
    FREELY = code_of("heroic action", "hunts", "freely")
    FIRST = code_of("heroic action", "hunts", "first, and alone")


class Upon(Code):
    """The bits of an occasion on which harms are dealt."""

    USUAL = OCCASION_BITS[rulebook.USUAL]
    A_STRIKE = OCCASION_BITS[rulebook.A_STRIKE]
    ANY_WOUND = OCCASION_BITS[rulebook.ANY_WOUND]
    A_LOST_WOUND = OCCASION_BITS[rulebook.A_LOST_WOUND]


class Whom(Code):
    """In whom a model sees something. All are in its combat but the last two, which are near it in a battle."""

    FRIEND = 0
    ENGAGED_FRIEND = 1
    ENEMY = 2
    ENGAGED_ENEMY = 3
    SUPPORTER = 4
    FRONT = 5
    NEAR_FRIEND = 6
    NEAR_ENEMY = 7


class Word(Code):
    """What a fork looks at. An action or a count is looked at as a word with that one bit set."""

    FACTS = 0
    SEEN = 1
    USING = 2
    ACTION = 3
    WOUNDS_LEFT = 4
    WILL_LEFT = 5
    KILLS = 6
    TRACKED = 7
