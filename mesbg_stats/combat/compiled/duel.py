"""The duel roll: Attacks and Fight, the dice, and who wins."""

from typing import NamedTuple

from .bidding import CERTAIN, NO_SCORE, bid, reroll_in_turn, score_of, sixths
from .codes import Action, DuelReroll, Fact, Hook, Play, Reroll, Special
from .compiling import compiled, inlined
from .dice import below, d3, d6
from .fighters import attacks_of, fight_of, fighter, takes_part
from .harm import take_hits
from .outbidding import bid_in_turn
from .records import HIGHEST_STAT, NOBODY, Combat, Dice, Models, ModelState, Rules
from .rolls import courage_needs, courage_test, face_of
from .state import own_ruling, purse, row_of, set_fact
from .tricks import force_reroll, halve_best, is_worth_staking, take_a_risk, withdraw_stake

MOST_ATTACKS = 100  # so that a model's dice fit in a byte


class Hand(NamedTuple):
    """What one side brings to a duel."""

    dice: int
    rank: int  # twice its best Fight, and 1 more if that model wins ties
    elven: bool
    foils_elven: bool
    daunts: bool
    halves_foe: bool
    forces_reroll: bool
    risks: bool


@inlined
def duel_attacks(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState) -> int:
    attacks = 1
    if model.supports == NOBODY and not model.stunned:
        attacks = attacks_of(rules, models, combat, side, model, False)
    if model.facts & Fact.SHIELDING:
        attacks *= 2
    return min(MOST_ATTACKS, attacks)


@inlined
def rolled_fight(rules: Rules, dice: Dice, models: Models, combat: Combat, side: int, model: ModelState) -> int:
    """A model's Fight, after the rolls for a Feint and for Heroic Strike."""
    fight = fight_of(rules, models, combat, side, model)
    if rules.kinds[model.kind].special == Special.FEINT:
        fight = max(1, fight - d3(dice))
    if model.action == Action.STRIKE:
        gain = d3(dice) if rules.terms.strike_die == 3 else d6(dice)
        fight = min(HIGHEST_STAT, fight + gain)
    return own_ruling(rules, Hook.FIGHT, model).fixed or fight


@compiled
def weigh_stake(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState) -> None:
    if rules.kinds[model.kind].play == Play.BEST and not is_worth_staking(rules, models, combat, side, model):
        withdraw_stake(rules, model)
        model.duel = row_of(rules, Hook.DUEL, model, model, 0)


@compiled
def gather(rules: Rules, dice: Dice, models: Models, combat: Combat, side: int) -> Hand:
    """Settle each model's Attacks and dice."""
    total = 0
    rank = 0
    elven = False
    foils_elven = False
    daunts = False
    halves_foe = False
    forces_reroll = False
    risks = False
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        model.attacks = 0
        model.dice = 0
        model.best = NO_SCORE
        if not takes_part(models, model):
            continue
        model.attacks = duel_attacks(rules, models, combat, side, model)
        model.duel = row_of(rules, Hook.DUEL, model, model, 0)
        if rules.rulings[model.duel].stakes_defence:
            weigh_stake(rules, models, combat, side, model)
        said = rules.rulings[model.duel]
        if said.sits_out:
            continue
        model.dice = model.attacks + said.dice
        total += model.dice
        rank = max(rank, 2 * rolled_fight(rules, dice, models, combat, side, model) + said.wins_ties)
        elven |= said.elven > 0
        foils_elven |= said.no_elven > 0
        daunts |= said.daunts > 0
        halves_foe |= said.halves_foe > 0
        forces_reroll |= said.forces_reroll > 0
        risks |= said.risks > 0
    return Hand(total, rank, elven, foils_elven, daunts, halves_foe, forces_reroll, risks)


@compiled
def stands_firm(rules: Rules, dice: Dice, models: Models, combat: Combat, side: int) -> bool:
    """The model that is likeliest to pass takes the Courage test for its side."""
    easiest = (99, 99)  # what the dice need with all of its Will and Might, and with none
    chosen = 0
    for place in range(combat.engaged[side]):
        model = fighter(models, combat, side, place)
        needs = courage_needs(rules, model, own_ruling(rules, Hook.COURAGE, model), False)
        difficulty = (needs - model.will - model.free_will - purse(rules, model), needs)
        if model.wounds and difficulty < easiest:
            easiest = difficulty
            chosen = place
    return courage_test(rules, dice, fighter(models, combat, side, chosen))


@inlined
def throw_own_dice(rules: Rules, dice: Dice, model: ModelState, sides_dice: int) -> int:
    """Settle a model's best score and its re-rolls, and give its next best face, or 0.

    To re-roll a spare die is to roll one more.
    """
    said = rules.rulings[model.duel]
    has_reroll = said.shared != 0 or said.one_die >= model.dice
    keeps_better_reroll = sides_dice == 1 and has_reroll  # a lone die is re-rolled only once
    reroll: int = Reroll.NONE
    if said.reroll == Reroll.ONES and not keeps_better_reroll and not said.keeps_ones:
        reroll = Reroll.ONES
    best_face = 0
    next_face = 0
    loose_dice = 0  # that may be re-rolled
    for _ in range(model.dice):
        face = face_of(dice, reroll, 0)
        next_face = max(next_face, min(best_face, face))
        best_face = max(best_face, face)
        if face > 1 or not said.keeps_ones:
            loose_dice += 1
    for _ in range(min(said.one_die, loose_dice - 1)):
        face = face_of(dice, reroll, 0)
        next_face = max(next_face, min(best_face, face))
        best_face = max(best_face, face)
    model.best = score_of(rules, said, best_face)
    set_fact(model, Fact.SIX_IN_DUEL, best_face == 6)
    if loose_dice:
        model.dice = loose_dice
        model.rerolls = said.shared
        if said.one_die >= loose_dice:
            model.rerolls |= DuelReroll.OWN
        if said.risks:
            model.rerolls |= DuelReroll.AT_A_RISK
    return next_face


@compiled
def throw(
    rules: Rules, dice: Dice, models: Models, combat: Combat, side: int, our_dice: int, their_dice: int
) -> tuple[int, int]:
    """Roll a side's dice. Gives its best score, and its Might."""
    top = NO_SCORE
    might = 0
    rerolls = 0
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        model.rerolls = 0
        if not model.dice:
            continue
        if our_dice < their_dice:
            model.duel = row_of(rules, Hook.DUEL, model, model, Fact.FEWER_DICE)
        next_face = throw_own_dice(rules, dice, model, our_dice)
        if model.best > top:
            top = model.best
            combat.leader[side] = place
            combat.next_face[side] = next_face
        might += model.might + model.free
        rerolls |= model.rerolls
    combat.rerolls[side] = rerolls & ~DuelReroll.AT_A_RISK
    return top, might


@inlined
def tie_chance(a: Hand, b: Hand) -> int:
    """Side a's chance on equal scores, in sixths: the higher Fight wins, and else it is a roll-off."""
    roll_off = 3
    if a.elven and not b.foils_elven:
        roll_off += 1
    if b.elven and not a.foils_elven:
        roll_off -= 1
    return sixths(a.rank, b.rank, roll_off)


@inlined
def decide(dice: Dice, chance: int) -> int:
    """The side that wins, given side a's chance in sixths."""
    if chance == CERTAIN:
        return 0
    if chance == 0:
        return 1
    return 0 if below(dice, CERTAIN) < chance else 1


@inlined
def after_might(rules: Rules, models: Models, combat: Combat, tie: int) -> int:
    """Side a's chance, once Might has been spent."""
    if rules.planning.has_plan:
        return bid_in_turn(rules, models, combat, tie)
    return bid(rules, models, combat, tie)


@compiled
def winner_with_tricks(rules: Rules, dice: Dice, models: Models, combat: Combat, a: Hand, b: Hand) -> int:
    """Forced re-rolls come before the others, and one at a risk comes last."""
    tie = tie_chance(a, b)
    if b.forces_reroll:
        force_reroll(rules, dice, models, combat, 0, tie)
    if a.forces_reroll:
        force_reroll(rules, dice, models, combat, 1, tie)
    reroll_in_turn(rules, dice, models, combat, tie)
    gambler = take_a_risk(rules, dice, models, combat, tie)
    if gambler == NOBODY:
        return decide(dice, after_might(rules, models, combat, tie))
    reroll_in_turn(rules, dice, models, combat, tie)
    winner = decide(dice, after_might(rules, models, combat, tie))
    model = models[gambler]
    if rules.kinds[model.kind].side != winner:
        take_hits(rules, dice, model, Fact.IN_A_FIGHT, 1, rules.rulings[model.duel].risks)
    return winner


@compiled
def winner_of(rules: Rules, dice: Dice, models: Models, combat: Combat) -> int:
    a = gather(rules, dice, models, combat, 0)
    b = gather(rules, dice, models, combat, 1)
    if a.halves_foe:
        halve_best(rules, models, combat, 1)
        b = gather(rules, dice, models, combat, 1)
    if b.halves_foe:
        halve_best(rules, models, combat, 0)
        a = gather(rules, dice, models, combat, 0)
    if not b.dice:
        return 0
    if not a.dice:
        return 1
    if a.daunts or b.daunts:
        daunted = 1 if a.daunts else 0
        if not stands_firm(rules, dice, models, combat, daunted):
            return 1 - daunted

    tie = tie_chance(a, b)
    a_top, a_might = throw(rules, dice, models, combat, 0, a.dice, b.dice)
    b_top, b_might = throw(rules, dice, models, combat, 1, b.dice, a.dice)
    if a.forces_reroll or b.forces_reroll or a.risks or b.risks:
        return winner_with_tricks(rules, dice, models, combat, a, b)
    chance = sixths(a_top, b_top, tie)
    if a_might or b_might or combat.rerolls[0] or combat.rerolls[1]:
        reroll_in_turn(rules, dice, models, combat, tie)
        chance = after_might(rules, models, combat, tie)
    return decide(dice, chance)


@compiled
def duel(rules: Rules, dice: Dice, models: Models, combat: Combat) -> int:
    """Give the side that wins. A side with no dice loses, and one that daunts the other may win without any."""
    combat.winner = winner_of(rules, dice, models, combat)
    return combat.winner
