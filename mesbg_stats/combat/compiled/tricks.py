"""The rarer turns of a duel: a forced re-roll, a re-roll at a risk, a halved enemy, and Defence at stake."""

from .bidding import CERTAIN, for_side, score_of, scores, sixths, with_might
from .codes import DuelReroll, Fact, Hook
from .compiling import compiled
from .dice import d3, d6
from .fighters import fight_of, fighter
from .options import first_option
from .records import NOBODY, Combat, Dice, Models, ModelState, Rules
from .state import own_ruling, purse, strength_of
from .wounding import chart, defence_of

WORTH_A_RISK = 9  # the least chance to win by a risky re-roll, in thirty-sixths


@compiled
def rolled_a_six(rules: Rules, model: ModelState) -> bool:
    """In its last duel. Where a 5 scores as much as a 6, only its first roll can tell."""
    said = rules.rulings[model.duel]
    if model.best != score_of(rules, said, 6):
        return False
    return score_of(rules, said, 5) < model.best or model.facts & Fact.SIX_IN_DUEL != 0


@compiled
def halve_best(rules: Rules, models: Models, combat: Combat, side: int) -> None:
    """Halve, for the turn, the best Fight of a side's engaged models."""
    best = 0
    chosen = 0
    for place in range(combat.engaged[side]):
        model = fighter(models, combat, side, place)
        fight = fight_of(rules, models, combat, side, model)
        if model.dice and fight > best:
            best = fight
            chosen = place
    fighter(models, combat, side, chosen).facts |= Fact.HALVED


@compiled
def force_reroll(rules: Rules, dice: Dice, models: Models, combat: Combat, side: int, tie: int) -> None:
    """A side must re-roll its best die, if that would lower its chance."""
    place = combat.leader[side]
    model = fighter(models, combat, side, place)
    said = rules.rulings[model.duel]
    kept = combat.next_face[side]
    _, theirs = scores(rules, models, combat, 1 - side, NOBODY)
    _, reach = scores(rules, models, combat, side, NOBODY)
    _, others = scores(rules, models, combat, side, place)
    after = 0
    for face in range(1, 7):
        own = with_might(score_of(rules, said, max(kept, face)), purse(rules, model))
        after += sixths(max(own, others), theirs, for_side(side, tie))
    if after >= 6 * sixths(reach, theirs, for_side(side, tie)):
        return
    model.best = score_of(rules, said, max(kept, d6(dice)))
    if not kept:
        model.rerolls = 0  # no die is re-rolled twice


@compiled
def take_a_risk(rules: Rules, dice: Dice, models: Models, combat: Combat, tie: int) -> int:
    """A model of a side that is losing re-rolls, if it has a fair chance. Gives its number, or NOBODY."""
    a_top, _ = scores(rules, models, combat, 0, NOBODY)
    b_top, _ = scores(rules, models, combat, 1, NOBODY)
    chance = sixths(a_top, b_top, tie)
    if 0 < chance < CERTAIN:
        return NOBODY
    side = int(chance == CERTAIN)
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        if not model.dice or not model.rerolls & DuelReroll.AT_A_RISK:
            continue
        said = rules.rulings[model.duel]
        hope = 0
        for face in range(1, 7):
            hope += sixths(score_of(rules, said, face), a_top if side else b_top, for_side(side, tie))
        if hope >= WORTH_A_RISK:
            model.best = max(model.best, score_of(rules, said, d6(dice)))
            combat.rerolls[side] = 0  # it comes after any others
            return model.number
    return NOBODY


@compiled
def is_worth_staking(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState) -> bool:
    """Against one enemy that is no better a fighter, and that one more Strength would wound more easily."""
    enemy = fighter(models, combat, 1 - side, 0)
    if combat.engaged[1 - side] > 1 or rules.kinds[enemy.kind].monster:
        return False
    if fight_of(rules, models, combat, 1 - side, enemy) > fight_of(rules, models, combat, side, model):
        return False
    strength = strength_of(rules, model, False)
    defence = defence_of(rules, enemy, model, Fact.BY_STRIKE, 0)
    return chart(rules, strength + 1, defence) != chart(rules, strength, defence)


@compiled
def withdraw_stake(rules: Rules, model: ModelState) -> None:
    """Give up the option that puts a model's Defence at stake."""
    using = model.using
    row = first_option(rules, Hook.EARLY_CHOICES, model)
    while row:
        model.using = using & ~rules.rulings[row].bits
        if not own_ruling(rules, Hook.DUEL, model).stakes_defence:
            return
        row = rules.rulings[row].next
    model.using = using


@compiled
def lose_stakes(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    for place in range(combat.engaged[1 - combat.winner]):
        loser = fighter(models, combat, 1 - combat.winner, place)
        if rules.rulings[loser.duel].stakes_defence:
            loser.change -= d3(dice)
