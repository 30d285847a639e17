"""What hooks and verbs are, and the verbs that several hooks share."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

NOT_MODELLED, IGNORE, GRANT = "not_modelled", "ignore", "grant"
ENEMY_RULES = "enemy rules"  # for `ignore`: every effect that comes from an enemy

MAY, ONES, FAILURES, ONE_DIE, ONE_A_SIDE = "may", "ones", "failures", "one die", "one die a side"
ANY_DICE = "any dice"
FIGHT_ACTIONS = ("Heroic Strike", "Heroic Strength", "Heroic Defence")
BATTLE_ACTIONS = ("Heroic Move", "Heroic Shoot", "Heroic Combat", "Heroic Challenge")
ACTIONS = (*FIGHT_ACTIONS, "Heroic March", "Heroic Channelling", "Heroic Accuracy", "Heroic Resolve", *BATTLE_ACTIONS)
GROUNDS = ("woods", "rocks", "difficult", "shallow", "river", "cliff")
SPARED = ("prone", "trapped", "Set Ablaze", "burnt", "rent", "brutalised", "special strikes")
BARRED = ("heroic actions", "Heroic March", "Stand Fast", "magical powers")
MOUNTS_WOUNDS = "its mount's Wounds"
CAUSES = ("by a strike", "by a shot", "by magic")
AFFLICTIONS = ("prone", "Set Ablaze", "paralysed", "transfixed")
ENFEEBLED = "enfeebled"  # it has a point less of Fight, and an Attack less, for the game
# What one model's blows did to another. A harm with no `upon` comes as usual for its hook.
USUAL, A_STRIKE, ANY_WOUND, A_LOST_WOUND = "as usual", "a strike", "any Wound", "a lost Wound"
MIGHTY_BLOW, TWICE_THE_STRIKES = "Mighty Blow", "twice the strikes"

# What an unsaved Wound takes, in the order of least to most feared.
PLAIN, MIGHTY, BANE, MIGHTY_BANE, TRIPLE, OUTRIGHT = range(1, 7)

D6_SHOTS = 11  # the code for a number of shots that is rolled

# How two rules with the same verb stack.
SUM = operator.add
LEAST = min
MOST = max
BITS = operator.or_


def worse_damage(one: int, other: int) -> int:
    if {one, other} == {MIGHTY, BANE}:
        return MIGHTY_BANE
    return max(one, other)


class Verb(NamedTuple):
    """The values that a verb takes, how a result tells of it, and how it is held as a number."""

    values: tuple[Any, ...] | type[str]
    words: str
    stacks: Callable[[int, int], int] = MOST
    codes: Mapping[Any, int] | None = None
    field: str = ""  # of a compiled ruling, if that is not the verb's own name

    def code(self, value: Any) -> int | None:
        """A value as a number, if it has one. Without `codes`, a choice among words is numbered from 1."""
        if self.codes is not None:
            return self.codes.get(value)
        if isinstance(value, int):
            return int(value)
        if isinstance(self.values, tuple) and isinstance(self.values[0], str):
            return 1 + self.values.index(value)
        return None


def bits(*names: str) -> dict[str, int]:
    return {name: 1 << place for place, name in enumerate(names)}


def any_of(names: tuple[str, ...], words: str) -> Verb:
    """A verb whose values all hold at once."""
    return Verb(names, words, BITS, bits(*names))


def numbers(least: int, most: int, *others: str) -> tuple[Any, ...]:
    return (*(number for number in range(least, most + 1) if number), *others)


ACTION_NUMBERS = {name: number for number, name in enumerate(ACTIONS, start=1)}
ACTION_BITS = {name: 1 << number for name, number in ACTION_NUMBERS.items()}
EVERY_ACTION = {"all": sum(ACTION_BITS.values())}
AFFLICTION_BITS = bits("prone", "Set Ablaze", "paralysed", "transfixed")
INFLICTED_BITS = bits(*AFFLICTIONS, ENFEEBLED)
OCCASION_BITS = bits(USUAL, A_STRIKE, ANY_WOUND, A_LOST_WOUND)
SPARED_BITS = bits("prone", "trapped", "Set Ablaze", "burnt", "rent", "brutalised", "special strikes")
TEST_BITS = bits("Courage", "Courage, always rolled", "Intelligence")
HIT_CODES = {value: code for code, value in enumerate(numbers(1, 6, "D6", MOUNTS_WOUNDS), start=1)}
DAMAGE_CODES = {2: MIGHTY, "D3": BANE, 3: TRIPLE, "all": OUTRIGHT}

YES, SCORE, STAT, STEP = (True,), numbers(1, 6), numbers(1, 10), numbers(-10, 10)
ADD = {"add": Verb(STEP, "{:+}", SUM)}
HALVE = {"halve": Verb(YES, "is halved")}
PER = {"per": Verb(("extra enemy", "wound lost"), "for each {}"), "up_to": Verb(STAT, "up to {}")}
CHARACTERISTIC = ADD | {
    "own_add": Verb(STEP, "{:+} to the rider", SUM),
    "set": Verb(STAT, "becomes {}"),
    "matches_enemy": Verb(YES, "rises to the enemy's"),
    "mimics": Verb(YES, "rises to that of one enemy's profile, before anything is added"),
}


def rerolls(*kinds: str) -> dict[str, Verb]:
    return {"reroll": Verb(kinds, "", MOST, {ONES: 1, FAILURES: 2, MAY: 3})}


def leaves(*afflictions: str) -> dict[str, Verb]:
    return {"inflicts": Verb(afflictions, "leaves it {}", BITS, INFLICTED_BITS)}


def upon(*occasions: str) -> dict[str, Verb]:
    return {"upon": Verb(occasions, "upon {}", BITS, OCCASION_BITS)}


CHART_TEST = ADD | rerolls(MAY, ONES, FAILURES) | {
    "score": Verb(SCORE, "always scores {}"),
    "reroll_sixes": Verb(YES, "re-rolls natural 6s"),
    "two_dice": Verb(("best", "worst"), "the {} of two dice", SUM, {"best": 1, "worst": -1}),
}  # fmt: skip
DAMAGE = {"damage": Verb((2, 3, "D3", "all"), "a Wound takes {}", worse_damage, DAMAGE_CODES)}
TO_WOUND = ADD | DAMAGE | {
    "strength": Verb(STEP, "{:+} Strength", SUM),
    "at_strength": Verb(STAT, "at Strength {}"),
    "needs_at_most": Verb(SCORE, "never needs more than {}+", LEAST),
    "natural": Verb(SCORE, "a natural {}+ always wounds", LEAST),
}  # fmt: skip
INFLICTS = leaves(*AFFLICTIONS)
HITS = {"hits": Verb(numbers(1, 6), "{} hit(s)"), "strength": Verb(STAT, "at Strength {}")}
WOUNDS = {"wounds": Verb(numbers(1, 3), "{} Wound(s)")}
ROLL = {"roll": Verb(SCORE, "on a {}+")}
# After the duel, to be transfixed would cost it nothing.
LEAVES = leaves(*AFFLICTIONS[:-1])
HARM = ROLL | HITS | WOUNDS | DAMAGE | LEAVES
UNAIDED = {"unaided": Verb(YES, "with no help from Might")}
STRIKE_LIKE = UNAIDED | {
    "hits": Verb(numbers(1, 6, "D6", MOUNTS_WOUNDS), "{} hit(s)", MOST, HIT_CODES),
    "as_strikes": Verb(("doubled if trapped", "never doubled"), "as strikes, {}"),
}
UNLESS_BRAVE = {"unless_brave": Verb(YES, "unless it passes a Courage test")}
EACH = {"each": Verb(YES, "to every enemy")}
BOTH = {"both": Verb(YES, "to rider and mount")}
IMPACT = {"impact": Verb(YES, "as Impact Hits")}  # which a battle deals at the hook "trample"
SAVE = {"save": Verb(SCORE, "is stopped on a {}+", LEAST)}
WITH_MIGHT = {"might_helps": Verb(YES, "with Might")}
FORBID = {"forbid": Verb(YES, "is not allowed")}
PASSES = {"passes": Verb(YES, "passes without a roll")}
HEROES = {"heroes": Verb(YES, "covers heroes too")}
RANGE = {"range": Verb(numbers(1, 100), 'reaches {}"')}
BARS = {"bars": any_of(BARRED, "shares no {}")}


class Hook(NamedTuple):
    questions: str  # those that ask about it; with none, only battles do
    verbs: Mapping[str, Verb]
    facts: tuple[str, ...] = ()
    has_enemy: bool = True  # whether a condition can speak of the enemy
    takes_options: bool = True
