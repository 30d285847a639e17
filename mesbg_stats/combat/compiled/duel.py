"""The duel roll: Attacks and Fight, the dice, and who wins."""

from . import at
from .bidding import NO_SCORE, bid, reroll_in_turn, score_of, sixths
from .compiling import compiled
from .dice import below, d3, d6
from .fighters import attacks_of, fight_of, takes_part
from .fighters import clear as clear
from .fighters import join as join
from .records import FEINT, FEWER_DICE, ITS_OWN, NOBODY, ONES, SHIELDING, STRIKE, Record, Records, Rules
from .rolls import courage_test, face_of, nerve
from .state import purse, row_of, ruling

ELVEN, NO_ELVEN, DAUNTS = 1, 2, 4


@compiled
def gather(rules: Rules, dice: Record, models: Records, combat: Record, side: int) -> tuple[int, int, int]:
    """Count each model's dice. Gives their total; twice the side's best Fight, and 1 if that wins ties; its tricks."""
    total = best = tricks = 0
    for place in range(combat.size[side]):
        model = models[combat.fighters[side, place]]
        model.attacks = model.dice = 0
        if not takes_part(models, model):
            continue
        one = model.stunned or model.supports != NOBODY
        attacks = 1 if one else attacks_of(rules, models, combat, side, model, False)
        model.attacks = min(100, attacks * 2 if model.facts & SHIELDING else attacks)
        model.duel = row_of(rules, at.DUEL, model, model, 0)
        said = rules.rulings[model.duel]
        if said.sits_out:
            continue
        model.dice = model.attacks + said.dice
        fight = fight_of(rules, models, combat, side, model)
        if rules.kinds[model.kind].special == FEINT:
            fight = max(1, fight - d3(dice))
        if model.action == STRIKE:
            fight = min(10, fight + (d3(dice) if rules.terms.strike_die == 3 else d6(dice)))
        total += model.dice
        best = max(best, 2 * (ruling(rules, at.FIGHT, model, model, 0).fixed or fight) + said.wins_ties)
        tricks |= ELVEN * said.elven | NO_ELVEN * said.no_elven | DAUNTS * said.daunts
    return total, best, tricks


@compiled
def stands_firm(rules: Rules, dice: Record, models: Records, combat: Record, side: int) -> bool:
    """The model that is likeliest to pass takes the Courage test for its side."""
    least, chosen = 99 * 99, 0
    for place in range(combat.engaged[side]):
        model = models[combat.fighters[side, place]]
        needs = nerve(rules, model, ruling(rules, at.COURAGE, model, model, 0), False)
        hardship = 32 * (needs - model.will - model.free_will - purse(rules, model)) + needs
        if model.wounds and hardship < least:
            least, chosen = hardship, place
    model = models[combat.fighters[side, chosen]]
    return courage_test(rules, dice, model)


@compiled
def throw(
    rules: Rules, dice: Record, models: Records, combat: Record, side: int, ours: int, theirs: int
) -> tuple[int, int]:
    """Roll a side's dice, and give the best and the side's Might. Re-rolling a spare die is rolling one more."""
    top, might, rerolls = NO_SCORE, 0, 0
    for place in range(combat.size[side]):
        model = models[combat.fighters[side, place]]
        model.rerolls = 0
        if not model.dice:
            continue
        if ours < theirs:
            model.duel = row_of(rules, at.DUEL, model, model, FEWER_DICE)
        said, face = rules.rulings[model.duel], 0
        spare = min(said.one_die, model.dice - 1)
        model.rerolls = said.shared | ITS_OWN * (said.one_die >= model.dice)
        ones = said.reroll == ONES and not (ours == 1 and model.rerolls)  # a lone die is re-rolled only once
        for _ in range(model.dice + spare):
            face = max(face, face_of(dice, ONES, 0) if ones else d6(dice))
        model.best = score_of(rules, said, face)
        top, might, rerolls = max(top, model.best), might + model.might + model.free, rerolls | model.rerolls
    combat.rerolls[side] = rerolls
    return top, might


@compiled
def winner_of(rules: Rules, dice: Record, models: Records, combat: Record) -> int:
    a_dice, a_fight, a_tricks = gather(rules, dice, models, combat, 0)
    b_dice, b_fight, b_tricks = gather(rules, dice, models, combat, 1)
    if not (a_dice and b_dice):
        return int(b_dice > 0)
    if (a_tricks | b_tricks) & DAUNTS:
        daunted = 1 if a_tricks & DAUNTS else 0
        if not stands_firm(rules, dice, models, combat, daunted):
            return 1 - daunted
    a_elven, b_elven = a_tricks & ELVEN and not b_tricks & NO_ELVEN, b_tricks & ELVEN and not a_tricks & NO_ELVEN
    tie = sixths(a_fight, b_fight, 3 + int(a_elven) - int(b_elven))
    a, a_might = throw(rules, dice, models, combat, 0, a_dice, b_dice)
    b, b_might = throw(rules, dice, models, combat, 1, b_dice, a_dice)
    chance = sixths(a, b, tie)
    if a_might or b_might or combat.rerolls[0] or combat.rerolls[1]:
        reroll_in_turn(rules, dice, models, combat, tie)
        chance = bid(rules, models, combat, tie)
    return int(chance == 0 or (chance < 6 and below(dice, 6) >= chance))


@compiled
def duel(rules: Rules, dice: Record, models: Records, combat: Record) -> int:
    """Give the side that wins. A side with no dice loses, and one that daunts the other may win without any."""
    combat.winner = winner_of(rules, dice, models, combat)
    return combat.winner  # type: ignore[no-any-return]
