"""Weighing a heroic action in a fight that is too large to solve, as a battle's player does.

Each side is worth 1, which is shared among its models by their Attacks and their lives.
"""

from .blows import resistance, striking_strength, struck_needs
from .codes import Action, Damage, Fact, Hook, Reroll
from .compiling import compiled
from .fighters import attacks_of, fight_of, fighter, takes_part
from .heroics import can_call, copies_on
from .odds import duel_chance, ties_won
from .records import NOBODY, Combat, Models, ModelState, Rules
from .state import purse, ruling, weights_of
from .weights import FightWeights
from .wounding import chart, with_rules


@compiled
def lives_left(weights: FightWeights, model: ModelState) -> float:
    return model.wounds + weights.fate_in_wounds * model.fate


@compiled
def worth_of_a_wound(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState) -> float:
    total = 0.0
    for place in range(combat.engaged[side]):
        friend = fighter(models, combat, side, place)
        total += max(1, rules.kinds[friend.kind].attacks) * lives_left(rules.weights[side], friend)
    return max(1, rules.kinds[model.kind].attacks) / max(1.0, total)


@compiled
def wound_chance(rules: Rules, models: Models, combat: Combat, striker: ModelState, target: ModelState) -> float:
    """The Wounds that one strike is likely to take, under the heroic actions that the two have now."""
    moment = Fact.IN_A_FIGHT | Fact.BY_STRIKE
    said = ruling(rules, Hook.STRIKE, striker, target, moment)
    struck = ruling(rules, Hook.STRUCK, target, striker, moment)
    striker.rends = False
    strength = striking_strength(rules, models, combat, striker, said)
    needs = chart(rules, strength, resistance(rules, striker, target, said, struck, moment))
    needs = struck_needs(rules, struck, with_rules(said, needs))
    add = 0 if needs.natural else said.add
    chance = min(6, max(0, 7 - needs.first + add)) / 6
    if needs.second:
        chance *= min(6, max(0, 7 - needs.second + add)) / 6
    if said.natural and not needs.natural:
        chance = max(chance, (7 - said.natural) / 6)
    if said.reroll == Reroll.FAILURES:
        chance += (1 - chance) * chance
    if said.damage > Damage.PLAIN:
        chance *= 2
    return 2 * chance if struck.trapped else chance


@compiled
def harm_to(rules: Rules, models: Models, combat: Combat, side: int, target: ModelState) -> float:
    """What a side loses if all of the enemy strike at one of its models."""
    wounds = 0.0
    for place in range(combat.engaged[1 - side]):
        striker = fighter(models, combat, 1 - side, place)
        if striker.wounds:
            strikes = attacks_of(rules, models, combat, 1 - side, striker, False)
            wounds += strikes * wound_chance(rules, models, combat, striker, target)
    return min(wounds, lives_left(rules.weights[side], target)) * worth_of_a_wound(rules, models, combat, side, target)


@compiled
def duel_strength(rules: Rules, models: Models, combat: Combat, side: int) -> tuple[float, float, float]:
    """A side's dice, with some for its Might; its best Fight; and its best that has a Heroic Strike, or 0."""
    dice = 0.0
    best = 0.0
    striking = 0.0
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        if not takes_part(models, model):
            continue
        fight = float(fight_of(rules, models, combat, side, model))
        dice += attacks_of(rules, models, combat, side, model, False) if model.supports == NOBODY else 1
        dice += rules.weights[side].might_in_dice * min(2, purse(rules, model))
        best = max(best, fight)
        if model.action == Action.STRIKE:
            striking = max(striking, fight)
    return dice, best, striking


@compiled
def outlook(rules: Rules, models: Models, combat: Combat, side: int) -> tuple[float, float]:
    """What a round is likely to bring a side, and what turns on its duel. Strikes go at each side's first model."""
    dice, fight, striking = duel_strength(rules, models, combat, side)
    enemy_dice, enemy_fight, enemy_striking = duel_strength(rules, models, combat, 1 - side)
    chance = duel_chance(dice, enemy_dice, ties_won(rules, fight, striking, enemy_fight, enemy_striking))
    gain = harm_to(rules, models, combat, 1 - side, fighter(models, combat, 1 - side, 0))
    loss = harm_to(rules, models, combat, side, fighter(models, combat, side, 0))
    return chance * gain - (1 - chance) * loss, gain + loss


@compiled
def might_cost(rules: Rules, model: ModelState, stakes: float) -> float:
    """A point that is kept could go on the dice."""
    weights = weights_of(rules, model)
    price = weights.action_price + weights.action_stakes * stakes
    return weights.free_point * price if model.free else price


@compiled
def outlook_with_answer(rules: Rules, models: Models, combat: Combat, side: int, stakes: float) -> float:
    """After a Heroic Strike, which an enemy may copy, or pay to answer."""
    unanswered = outlook(rules, models, combat, side)[0]
    worst = unanswered
    for place in range(combat.engaged[1 - side]):
        enemy = fighter(models, combat, 1 - side, place)
        needs = copies_on(rules, enemy, Action.STRIKE)
        if enemy.action or not (needs or can_call(rules, enemy, Action.STRIKE)):
            continue
        enemy.action = Action.STRIKE
        answered = outlook(rules, models, combat, side)[0]
        enemy.action = Action.NONE
        if needs:
            worst = min(worst, answered + (unanswered - answered) * (needs - 1) / 6)
        else:
            worst = min(worst, answered + might_cost(rules, enemy, stakes))
    return worst


@compiled
def swap_intentions(models: Models, combat: Combat) -> None:
    """Each model that has not declared its action holds the one that it intends; or, called again, puts it back."""
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            if model.intended:
                model.action = Action.NONE if model.action else model.intended


@compiled
def action_by_eye(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState) -> int:
    """The heroic action that promises most for its Might, given those that others intend; or none."""
    swap_intentions(models, combat)
    without, stakes = outlook(rules, models, combat, side)
    best: int = Action.NONE
    most = without + might_cost(rules, model, stakes)
    for action in (Action.STRIKE, Action.DEFENCE, Action.STRENGTH):
        if not can_call(rules, model, action):
            continue
        model.action = action
        if action == Action.STRIKE:
            worth = outlook_with_answer(rules, models, combat, side, stakes)
        else:
            worth = outlook(rules, models, combat, side)[0]
        if worth > most:
            best = action
            most = worth
    model.action = Action.NONE
    swap_intentions(models, combat)
    return best
