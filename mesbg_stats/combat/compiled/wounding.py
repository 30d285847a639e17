"""Rolling To Wound: all the dice together, then Might, then any second dice, then Might again."""

from typing import NamedTuple

from .codes import Damage, Fact, Hook, Play, Reroll
from .compiling import compiled, inlined
from .dice import d6
from .notes import Topic
from .piles import count_in, piled
from .plans import agrees, digest
from .records import Dice, ModelState, Rules, Ruling
from .state import as_stat, pay, ruling, weights_of

CANNOT = 99  # a score that nothing reaches
MOST_MIGHT = 6  # that could ever matter on one die
MANY_WOUNDS = 6  # a plan does not tell so many that are still wanted from more
SPENT_BITS = 3  # for the Might on one die, in a list of them


class Needs(NamedTuple):
    """The scores that wound."""

    first: int
    second: int  # 0 if there is no second die
    natural: bool  # neither modifiers nor Might count


class Rolled(NamedTuple):
    """How some dice To Wound stand."""

    passed: int
    sixes: int  # of those that passed, the natural 6s
    near_misses: int  # those that Might could buy, piled by how far they fall short


@inlined
def needing(first: int, second: int, natural: bool) -> Needs:
    """Every Needs is made here, where narrow integers are widened, so that all have one compiled type."""
    return Needs(first, second, bool(natural))


@inlined
def chart(rules: Rules, strength: int, defence: int) -> Needs:
    strength = as_stat(strength)
    defence = as_stat(defence)
    wound_chart = rules.terms.wound_chart
    return needing(wound_chart[strength, defence, 0], wound_chart[strength, defence, 1], False)


@compiled
def only_natural(rules: Rules, needs: Needs) -> Needs:
    """The natural scores that wound a model on Heroic Defence."""
    second = 6 if needs.second and rules.terms.two_sixes else needs.second
    return needing(max(6, needs.first), second, True)


@inlined
def with_rules(said: Ruling, needs: Needs) -> Needs:
    if said.needs_at_most and (needs.second or needs.first > said.needs_at_most):
        return needing(said.needs_at_most, 0, False)
    return needs


@inlined
def defence_of(rules: Rules, model: ModelState, enemy: ModelState, moment: int, change: int) -> int:
    """The Defence of a model, or of its mount if that is the target."""
    kind = rules.kinds[model.kind]
    said = ruling(rules, Hook.DEFENCE, model, enemy, moment)
    if moment & Fact.AT_MOUNT:
        return as_stat(kind.mount_defence + said.add)
    return as_stat((said.set or kind.defence) + change + said.add)


@inlined
def shortfall(rules: Rules, said: Ruling, face: int, needs: int, add: int, natural: bool) -> int:
    """Where only `natural` scores count, as against Heroic Defence, a rule's own sure score does not."""
    if face == 1 and rules.terms.ones_fail:
        return CANNOT
    if said.natural and face >= said.natural and not natural:
        return 0
    if rules.terms.floor:
        return needs - max(1, face + add)
    return needs - (face + add)


@compiled
def wound_die(
    rules: Rules, dice: Dice, striker: ModelState, said: Ruling, needs: int, add: int, spared: int, natural: bool
) -> tuple[int, int]:
    """How far one die falls short, and its face. A miss by more than `spared` takes any re-roll of one die."""
    face = d6(dice)
    short = shortfall(rules, said, face, needs, add, natural)
    has_free_reroll = (said.reroll == Reroll.ONES and face == 1) or (said.reroll == Reroll.FAILURES and short > 0)
    if not has_free_reroll:
        if not said.one_die or not striker.rerolls or short <= spared:
            return short, face
        striker.rerolls -= 1
    face = d6(dice)
    return shortfall(rules, said, face, needs, add, natural), face


@inlined
def with_die(rolled: Rolled, short: int, is_six: bool, might: int) -> Rolled:
    if short <= 0:
        return Rolled(rolled.passed + 1, rolled.sixes + int(is_six), rolled.near_misses)
    if short <= min(MOST_MIGHT, might):
        return Rolled(rolled.passed, rolled.sixes, rolled.near_misses + piled(1, short))
    return rolled


@compiled
def worth_might(rules: Rules, striker: ModelState, short: int, wanted: int) -> bool:
    """Eager play buys any Wound that is still wanted. Best play pays dearly only for the Wound that slays."""
    if wanted <= 0:
        return False
    weights = weights_of(rules, striker)
    if rules.kinds[striker.kind].play == Play.BEST and wanted > 1 and short > weights.most_might_on_a_wound:
        return False
    return short * weights.might_price * wanted <= 1


@compiled
def worst_miss(rules: Rules, striker: ModelState, near_misses: int, might: int, wanted: int) -> int:
    """How far the worst of some near misses falls short, or 0 if Might is going to buy them all."""
    worst = 0
    cost = 0
    for short in range(1, MOST_MIGHT + 1):
        if count_in(near_misses, short):
            worst = short
            cost += short * count_in(near_misses, short)
    if cost <= might and worth_might(rules, striker, worst, wanted):
        return 0
    return worst


@inlined
def roll_first_dice(
    rules: Rules, dice: Dice, striker: ModelState, said: Ruling, count: int, needs: Needs, might: int, enough: int
) -> Rolled:
    add = 0 if needs.natural else said.add
    # A miss that Might could buy does not take the re-roll of one die at once, in case a worse one comes.
    spared = 0 if said.reroll or said.again_on_six else min(MOST_MIGHT, might)
    rolled = Rolled(0, 0, 0)
    die = 0
    earned = 0
    while die < count + earned:
        short, face = wound_die(rules, dice, striker, said, needs.first, add, spared, needs.natural)
        rolled = with_die(rolled, short, face == 6, might)
        if said.again_on_six and short <= 0 and face == 6 and die < count:
            earned += 1
        die += 1

    if spared and rolled.near_misses and said.one_die and striker.rerolls:
        worst = worst_miss(rules, striker, rolled.near_misses, might, enough - rolled.passed)
        if worst:
            striker.rerolls -= 1
            rolled = Rolled(rolled.passed, rolled.sixes, rolled.near_misses - piled(1, worst))
            short, face = wound_die(rules, dice, striker, said, needs.first, add, CANNOT, needs.natural)
            rolled = with_die(rolled, short, face == 6, might)
    return rolled


@compiled
def roll_second_dice(
    rules: Rules, dice: Dice, striker: ModelState, said: Ruling, first: Rolled, spent: int, needs: Needs, might: int
) -> Rolled:
    """One for each first die that passed. The Might on that die, which `spent` lists, counts for this one too."""
    add = 0 if needs.natural else said.add
    rolled = Rolled(0, 0, 0)
    for die in range(first.passed):
        was_six = die < first.sixes
        bonus = 0
        if not was_six:
            bonus = spent % 2**SPENT_BITS
            spent >>= SPENT_BITS
        short, face = wound_die(rules, dice, striker, said, needs.second - bonus, add, 0, needs.natural)
        rolled = with_die(rolled, short, was_six or face == 6, might)
    return rolled


@compiled
def buy_misses(
    rules: Rules, striker: ModelState, rolled: Rolled, might: int, enough: int, is_last_die: bool
) -> tuple[Rolled, int, int]:
    """Spend Might on the cheapest misses. Gives the dice, the Might that is left, and a list of what each cost."""
    passed = rolled.passed
    spent = 0
    for short in range(1, MOST_MIGHT + 1):
        for _ in range(count_in(rolled.near_misses, short)):
            wanted = enough - passed
            if short > might or wanted <= 0:
                return Rolled(passed, rolled.sixes, 0), might, spent
            detail = digest(digest(short, min(wanted, MANY_WOUNDS)), int(is_last_die))
            if not agrees(rules, striker, Topic.WOUND, detail, worth_might(rules, striker, short, wanted)):
                return Rolled(passed, rolled.sixes, 0), might, spent
            pay(striker, short)
            might -= short
            passed += 1
            spent = (spent << SPENT_BITS) | short
    return Rolled(passed, rolled.sixes, 0), might, spent


@inlined
def damage_of(said: Ruling) -> int:
    return max(Damage.PLAIN, said.damage)


@compiled
def to_wound(
    rules: Rules, dice: Dice, striker: ModelState, said: Ruling, count: int, needs: Needs, might: int, enough: int
) -> int:
    """Give the Wounds, piled by their Damage. Of `might`, none is spent once there are `enough` of them."""
    if said.natural and not needs.natural and (needs.second or needs.first == CANNOT):
        needs = needing(said.natural, 0, True)
    if needs.first == CANNOT:
        return 0
    if needs.natural:
        might = 0

    rolled = roll_first_dice(rules, dice, striker, said, count, needs, might, enough)
    spent = 0
    if rolled.near_misses:
        rolled, might, spent = buy_misses(rules, striker, rolled, might, enough, not needs.second)
    if needs.second:
        rolled = roll_second_dice(rules, dice, striker, said, rolled, spent, needs, might)
        rolled, might, spent = buy_misses(rules, striker, rolled, might, enough, True)

    damage = damage_of(said)
    if not said.damage_on_six:
        return piled(rolled.passed, damage)
    on_a_six = Damage.MIGHTY_BANE if damage == Damage.BANE else max(damage, Damage.MIGHTY)
    return piled(rolled.passed - rolled.sixes, damage) + piled(rolled.sixes, on_a_six)
