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
)

TABLE_HOOKS = {
    "power in battle": Hook("", {name: Verb(*verb) for name, verb in magic_verbs.OF_A_POWER.items()}),
    "magic": Hook("", {name: Verb(*verb) for name, verb in magic_verbs.OF_A_MODEL.items()}, CAUSES),
    "stand fast": Hook("", FORBID | RANGE | HEROES, has_enemy=False),
    "leading": Hook("", BARS | HEROES | RANGE | {"drums": Verb(numbers(7, 24), 'its At the Double reaches {}"')}),
    "following": Hook("", BARS | HEROES | RANGE | {"inspired": Verb(SCORE, "regains a Might on a {}+", LEAST)}),
    "duty": Hook(
        "",
        {
            "must_charge": Verb(YES, "must charge if it can"),
            "must_accept": Verb(YES, "must accept a Heroic Challenge"),
            "rescues": Verb(YES, "has a free Heroic Combat, to go to a friend's aid"),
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
        },
        has_enemy=False,
    ),
}  # fmt: skip


class PlayedTableVerbs:
    """Those that compiled code plays, as fields of its rulings."""

    arc: int
    breaks: int
    brings: int
    cancels: int
    claims: int
    cows: int
    dominant: int
    doubts: int
    drums: int
    falters: int
    further: int
    inspired: int
    may: int
    might_back_on: int
    must_accept: int
    must_charge: int
    never_broken: int
    orders_back_on: int
    pays_double: int
    poisons: int
    priority: int
    replaced: int
    rescues: int
    rewarded: int
    stampede: int
    stays: int
    unseen_beyond: int
