"""Once the duel dice are down: re-rolls of one die, and then Might.

Chances are counted in sixths. `tie` is a side's chance on equal scores: side a's, unless a side is given.
"""

from .codes import DuelReroll
from .compiling import compiled, inlined
from .dice import d6
from .fighters import fighter
from .records import NOBODY, Combat, Dice, Models, ModelState, Rules, Ruling
from .rolls import held
from .state import pay, purse

NO_SCORE = -99
CERTAIN = 6
NO_ANSWER = 6  # as the score that an enemy keeps when it re-rolls: no die can better it


@inlined
def score_of(rules: Rules, said: Ruling, face: int) -> int:
    score = face + said.add
    if face < 6:
        score += said.add_unless_six
    return held(rules, score)


@inlined
def sixths(ours: int, theirs: int, tie: int) -> int:
    """The chance to win on these scores."""
    if ours == theirs:
        return tie
    return CERTAIN if ours > theirs else 0


@inlined
def for_side(side: int, chance: int) -> int:
    """Side a's chance as that of either side."""
    return CERTAIN - chance if side else chance


@inlined
def with_might(score: int, might: int) -> int:
    return max(score, min(6, score + might))


@compiled
def scores(rules: Rules, models: Models, combat: Combat, side: int, without: int) -> tuple[int, int]:
    """A side's best die, and the best that Might could make of one, leaving out the model at some place."""
    top = NO_SCORE
    reach = NO_SCORE
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        if model.dice and place != without:
            top = max(top, model.best)
            reach = max(reach, with_might(model.best, purse(rules, model)))
    return top, reach


@compiled
def prospect(top: int, reach: int, theirs: int, tie: int, answer: int, might_cost: float) -> float:
    """What a position is worth: its chance, less a little for the Might that it needs.

    `answer` is the score that the enemy keeps if it re-rolls a die.
    """
    chance = float(sixths(reach, theirs, tie))
    if answer < NO_ANSWER:
        answered = 0
        for face in range(1, 7):
            answered += sixths(reach, max(face, answer), tie)
        chance = min(chance, answered / 6)
    if chance > 0 and reach > top:
        winning_score = theirs if tie == CERTAIN else theirs + 1
        chance -= might_cost * max(0, winning_score - top)
    return chance


@compiled
def choose_reroll(rules: Rules, models: Models, combat: Combat, side: int, tie: int) -> int:
    """The place of the model whose re-roll gains most, or NOBODY if none gains."""
    top, reach = scores(rules, models, combat, side, NOBODY)
    their_top, theirs = scores(rules, models, combat, 1 - side, NOBODY)
    if sixths(top, theirs, tie) == CERTAIN:
        return NOBODY
    answer = NO_ANSWER
    if combat.rerolls[1 - side]:
        has_one_die = combat.size[1 - side] == 1 and fighter(models, combat, 1 - side, 0).dice == 1
        answer = 0 if has_one_die and their_top == theirs else theirs

    weights = rules.weights[side]
    best_worth = prospect(top, reach, theirs, tie, answer or NO_ANSWER, weights.reroll_might_cost)
    best_worth += weights.reroll_least_gain
    chosen = NOBODY
    last_spare = (NOBODY, 0)  # the ruling and the Might of the last spare die to be weighed: another is no better
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        if not model.dice or not model.rerolls & combat.rerolls[side]:
            continue
        might = purse(rules, model)
        kept_top = top
        kept_reach = reach
        has_spare_die = model.dice > 1 or model.best + might < top
        if not has_spare_die:
            kept_top, kept_reach = scores(rules, models, combat, side, place)
        elif last_spare == (model.duel, might):
            continue
        else:
            last_spare = (model.duel, might)

        total = 0.0
        for face in range(1, 7):
            score = score_of(rules, rules.rulings[model.duel], face)
            new_reach = max(kept_reach, with_might(score, might))
            total += prospect(max(kept_top, score), new_reach, theirs, tie, answer, weights.reroll_might_cost)
        if total / 6 > best_worth:
            best_worth = total / 6
            chosen = place
    return chosen


@compiled
def take_reroll(rules: Rules, dice: Dice, models: Models, combat: Combat, side: int, model: ModelState) -> None:
    """Re-roll a model's worst die, with its own re-roll if it has one, and else with one that its side shares."""
    available = model.rerolls & combat.rerolls[side]
    if available & DuelReroll.OWN:
        model.rerolls &= ~DuelReroll.OWN
    elif available & DuelReroll.SIDE:
        combat.rerolls[side] &= ~DuelReroll.SIDE
    else:
        combat.rerolls[side] &= ~DuelReroll.BANNER

    score = score_of(rules, rules.rulings[model.duel], d6(dice))
    if model.dice > 1:
        model.best = max(model.best, score)
    else:
        model.best = score
        model.rerolls = 0  # no die is re-rolled twice

    still_usable = 0
    for place in range(combat.size[side]):
        still_usable |= fighter(models, combat, side, place).rerolls
    combat.rerolls[side] &= still_usable


@compiled
def rerolls_one(rules: Rules, dice: Dice, models: Models, combat: Combat, side: int, tie: int) -> bool:
    if not combat.rerolls[side]:
        return False
    place = choose_reroll(rules, models, combat, side, tie)
    if place == NOBODY:
        return False
    take_reroll(rules, dice, models, combat, side, fighter(models, combat, side, place))
    return True


@compiled
def reroll_in_turn(rules: Rules, dice: Dice, models: Models, combat: Combat, tie: int) -> None:
    """The losing side decides first, and a side that passed may still answer a re-roll."""
    while combat.rerolls[0] or combat.rerolls[1]:
        a_top, _ = scores(rules, models, combat, 0, NOBODY)
        b_top, _ = scores(rules, models, combat, 1, NOBODY)
        losing = 1 if sixths(a_top, b_top, tie) == CERTAIN else 0
        if rerolls_one(rules, dice, models, combat, losing, for_side(losing, tie)):
            continue
        if not rerolls_one(rules, dice, models, combat, 1 - losing, for_side(1 - losing, tie)):
            return


@compiled
def bid(rules: Rules, models: Models, combat: Combat, tie: int) -> int:
    """Side a's chance after perfect bidding: only the side that gains at the limit spends, and just enough."""
    a_top, a_reach = scores(rules, models, combat, 0, NOBODY)
    b_top, b_reach = scores(rules, models, combat, 1, NOBODY)
    chance_now = sixths(a_top, b_top, tie)
    chance_at_limit = sixths(a_reach, b_reach, tie)
    if chance_now == chance_at_limit:
        return chance_now

    side = 1 if chance_at_limit < chance_now else 0
    needs = a_top if side else b_top
    if for_side(side, tie) < for_side(side, chance_at_limit):
        needs += 1
    least_cost = 99
    payer = 0
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        cost = needs - model.best
        if model.dice and cost < least_cost and cost <= purse(rules, model):
            least_cost = cost
            payer = place
    if least_cost * rules.weights[side].might_price * CERTAIN > abs(chance_at_limit - chance_now):
        return chance_now
    pay(fighter(models, combat, side, payer), least_cost)
    return chance_at_limit
