"""The hooks that only a battle asks about."""

from . import magic_verbs
from .chosen_verbs import OF_A_CHOICE
from .verbs import (
    BARS,
    BOTH,
    CAUSES,
    FORBID,
    HEROES,
    HITS,
    IMPACT,
    LEAST,
    RANGE,
    SCORE,
    STEP,
    SUM,
    UNAIDED,
    YES,
    Hook,
    Verb,
    any_of,
    numbers,
)

LEAVE_TO = (
    "shoot after a full move",
    "charge after a march",
    "charge out of sight",
    "move after balking",
    "see the unseen",
    "make way in pairs",
    "lengthen a Stand Fast",
    "shift its arrival",
    "choose its arrival",
    "choose every roll to arrive",
    "charge as it arrives",
    "have first Priority in a Maelstrom",
    "wear the Ring",
    "master the Ring",
    "take the Ring",
    "take up a fallen blade",
    "take a prisoner",
    "take a head",
    "rampage",
    "pass for a friend",
    "join its twin",
    "let its passengers shoot",
    "pick up from the saddle",
    "carry though a Beast",
)

# The situations that these hooks' verbs bring about, as bits of a model's `tracked`. The last has one for each side.
STANDS = (
    *("Ringbearer", "wearing the Ring", "bearing the shards", "disguised", "rampaged"),
    *("sought", "between heralds", "near marker"),
)
STANDS_BITS = {name: 1 << place for place, name in enumerate(STANDS, start=52)}

SHARED = ("Might", "Will", "Fate", "Will for a Heroic Move", "Will for a Heroic March", "Will for any heroic action")
SHARING = {
    "shares": any_of(SHARED, "shares {}"),
    "friend_within": Verb(numbers(1, 24), 'within {}"'),
}
INSPIRED = {"inspired": Verb(SCORE, "regains a Might on a {}+", LEAST)}
MARKERS = ("at an objective", "outside the enemy's zone", "gives daylight", "can be wrecked")
# These name a unit, a rule or a keyword, and are settled as the armies are mustered.
MUSTERING = {
    "changes_into": Verb(str, "can change into {}"),
    "borne_by": Verb(str, "its mount is one {} for each Wound"),
    "carries": Verb(str, "has {} as a passenger"),
    "summons": Verb(str, "summons one {} for each Will"),
    "gives": Verb(str, "in its warband, has {}"),
    "adopts": Verb(str, "has the keyword {}, if that is its army's commonest"),
}

TABLE_HOOKS = {
    "power in battle": Hook("", {name: Verb(*verb) for name, verb in magic_verbs.OF_A_POWER.items()}),
    "magic": Hook("", {name: Verb(*verb) for name, verb in magic_verbs.OF_A_MODEL.items()}, CAUSES),
    "stand fast": Hook("", FORBID | RANGE | HEROES, has_enemy=False),
    "leading": Hook(
        "",
        BARS | HEROES | RANGE | SHARING | {
            "drums": Verb(numbers(7, 24), 'its At the Double reaches {}"'),
            "calls_all": Verb(YES, "its With Me reaches the whole table"),
            "gives_might": Verb(YES, "may spend a Might to give the other one back"),
            "swaps": Verb(numbers(1, 12), 'may change places within {}"'),
            "shoves": Verb(YES, "may charge through the other"),
        },
    ),
    "following": Hook("", BARS | HEROES | RANGE | SHARING | INSPIRED),
    "duty": Hook(
        "",
        {
            "must_charge": Verb(YES, "must charge if it can"),
            "must_accept": Verb(YES, "must accept a Heroic Challenge"),
            "rescues": Verb(YES, "has a free Heroic Combat, to go to a friend's aid"),
            "charges_first": Verb(YES, "must charge this enemy before any other"),
            "phantom": Verb(("to enemies", "to all"), "has no base and no Control Zone {}"),
        },
    ),
    "chosen": Hook("", OF_A_CHOICE, has_enemy=False),
    "table": Hook(
        "",
        {
            "priority": any_of(("wins", "re-rolls", "foresees"), "{} the roll for Priority"),
            "breaks": Verb(YES, "its loss breaks its army"),
            "dominant": Verb(numbers(1, 99), "counts as {} models"),
            "may": any_of(LEAVE_TO, "may {}"),
            "stays": Verb(YES, "cannot move"),
            "unseen_beyond": Verb(numbers(1, 24), 'in cover, cannot be seen beyond {}"', LEAST),
            "further": Verb(numbers(1, 12), 'shoots {}" further'),
            "shoots_alone": Verb(YES, "cannot shoot from a combat that a friend shares"),
            "poisons": Verb(YES, "whoever its shots wound loses a Wound on a 1 in each End Phase"),
            "cows": Verb(YES, "whoever balks at charging it cannot shoot"),
            "might_back_on": Verb(SCORE, "each point of Might is free on a {}+", LEAST),
            "orders_back_on": Verb(SCORE, "a Heroic Move, March or Shoot is free on a {}+", LEAST),
            "doubts": Verb(YES, "loses a heroic action unless it passes an Intelligence test"),
            "falters": Verb(SCORE, "a heroic action is cancelled, for no Might, on a {} or less"),
            "rewarded": Verb(YES, "regains a point for slaying a Hero or Monster, or passes it on"),
            "claims": Verb(numbers(1, 24), 'has toppled a General that is lost within {}"'),
            "pays_double": Verb(YES, "a heroic action costs it 2 Might"),
            "brings": Verb(YES, "is in the situation that the option is named after"),
            "ring": Verb(numbers(1, 9), "has a claim of {} to the Ring"),
            "ring_pull": Verb(numbers(1, 3), "has -{} against Sauron's will", SUM),
            "shields_general": Verb(YES, "as the General, yields no Victory Points"),
            "loots_on": Verb(SCORE, "each kill is a Victory Point on a {}+", LEAST),
            "woods_hide_beyond": Verb(numbers(1, 24), 'in or behind woods, cannot be seen beyond {}"', LEAST),
            "places": Verb(numbers(1, 3), "places {} marker(s)"),
            "marker_range": Verb(numbers(1, 24), 'which reach {}"'),
            "marker": any_of(MARKERS, "its marker: {}"),
            "shifts": Verb(numbers(1, 12), 'may shift {}" before anyone moves'),
            "surfaces_on": Verb(SCORE, "appears anywhere on a {}+", LEAST),
            "hides": Verb(("until the third turn", "until it passes a test"), "its warband may lie hidden {}"),
            "scouts": Verb(YES, "D6 such may move and shoot before the first turn"),
        },
        has_enemy=False,
    ),
    "trample": Hook("", HITS | BOTH | UNAIDED | IMPACT),
    "battle": Hook(
        "",
        {
            "never_broken": Verb(YES, "keeps its army from breaking"),
            "arc": Verb((45, 90), "as a chariot, shoots only within {} degrees of straight ahead", LEAST),
            "stampede": Verb(STEP, "{:+} to the test against a stampede", SUM),
            "replaced": Verb(YES, "its howdah takes its last Wound, and it is slain with its beast"),
            "cancels": Verb(SCORE, 'from its beast, cancels the first Heroic Move within 12" on a {}+', LEAST),
            "rider_on": Verb(numbers(2, 7), "a shot hits the rider on a {}+"),
            **MUSTERING,
        },
        has_enemy=False,
    ),
}  # fmt: skip


class PlayedTableVerbs:
    """Those that compiled code plays, as fields of its rulings."""

    arc: int
    breaks: int
    brings: int
    calls_all: int
    cancels: int
    charges_first: int
    claims: int
    cows: int
    dominant: int
    doubts: int
    drums: int
    falters: int
    friend_within: int
    further: int
    gives_might: int
    hides: int
    inspired: int
    loots_on: int
    marker: int
    marker_range: int
    may: int
    might_back_on: int
    must_accept: int
    must_charge: int
    never_broken: int
    orders_back_on: int
    pays_double: int
    phantom: int
    places: int
    poisons: int
    priority: int
    replaced: int
    rescues: int
    rewarded: int
    rider_on: int
    ring: int
    ring_pull: int
    scouts: int
    shares: int
    shields_general: int
    shifts: int
    shoots_alone: int
    shoves: int
    stampede: int
    stays: int
    surfaces_on: int
    swaps: int
    unseen_beyond: int
    woods_hide_beyond: int
