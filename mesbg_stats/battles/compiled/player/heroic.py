"""Priority, and heroic actions: each is declared if it promises more than its Might is worth."""

from math import pow

from ....combat.compiled.codes import Action, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.heroics import copies_on
from ....combat.compiled.odds import duel_chance, ties_won
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import purse
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import EARSHOT, FAR, HAIR, ZONE
from ..records.state import Figure, Phase
from ..rules.activation import march_of
from ..rules.declaring import ACTIONS_OF_PHASE, costs_nothing, is_given, is_ready_to_declare, may_declare
from ..rules.shooting import has_a_shot
from ..table.figures import (
    caller,
    callers,
    contact,
    figure_of,
    found,
    gap,
    model_of,
    nearest_enemy,
    said_of,
    stats_of,
    traits_of,
    within,
)
from ..table.index import lowest_bit
from ..table.sight import are_engaged
from .beast_lore import commanders_worth
from .charges import charge_gain
from .feats import feat_worth
from .heroic_moves import has_declared_near, march_worth, move_worth
from .judging import (
    Odds,
    is_spared,
    lives_of,
    odds_for_might,
    price_of_might,
    prospect_of,
    reach_of_shot,
    shot_worth,
    stakes_of,
)
from .spells import channelling_worth
from .threats import is_screened


@compiled
def price_of(game: Game, mind: Mind, hero: Figure, action: int) -> float:
    """In a combat, a point that is kept could go on the dice, and so is worth a share of the stakes.

    One that is free for the turn has no other use while no enemy is near.
    """
    if costs_nothing(game, hero, action):
        return 0.0
    price = mind.weights.declaring * price_of_might(game, mind, hero)
    if hero.foes:
        price += mind.weights.might_stakes * stakes_of(odds_for_might(game, mind, hero))
    if not model_of(game, hero).free:
        return price
    may_fight = len(within(game, 1 - hero.side, hero, max(hero.move, mind.enemy_move) + march_of(game, hero))) > 0
    return mind.weights.free_might * price if may_fight else 0.0


@compiled
def shoot_worth(game: Game, mind: Mind, hero: Figure) -> float:
    if game.state.priority == hero.side or not mind.is_outshot:
        return 0.0
    if has_declared_near(game, hero.side, hero, Action.SHOOT, EARSHOT):
        return 0.0
    gain = 0.0
    for place in within(game, hero.side, hero, EARSHOT):
        friend = found(game, place)
        nearest = nearest_enemy(game, friend) if has_a_shot(game, friend) else NOBODY
        if nearest != NOBODY and gap(friend, figure_of(game, nearest)) <= reach_of_shot(game, friend):
            gain += shot_worth(game, mind, friend, figure_of(game, nearest))
    return mind.weights.shoot_first * gain


@compiled
def striking_fight(game: Game, mind: Mind, figure: Figure, but: int) -> float:
    """The best Fight among a model and those with it in its combat that have declared Heroic Strike, or 0."""
    enemy = contact(game, figure, 0)
    best = 0.0
    for place in range(enemy.foes):
        friend = contact(game, enemy, place)
        if model_of(game, friend).action == Action.STRIKE or friend.number == but:
            best = max(best, prospect_of(game, mind, friend, enemy).fight)
    return best


@compiled
def chance_with_strikes(game: Game, mind: Mind, hero: Figure, odds: Odds, strikes: bool, answerer: int) -> float:
    """The chance of a duel, given the declared Heroic Strikes, the hero's own, and an enemy's answer to that."""
    ours = striking_fight(game, mind, hero, hero.number if strikes else NOBODY)
    theirs = striking_fight(game, mind, contact(game, hero, 0), answerer)
    return duel_chance(odds.dice, odds.enemy_dice, ties_won(game.rules, odds.fight, ours, odds.enemy_fight, theirs))


@compiled
def strike_worth(game: Game, mind: Mind, hero: Figure, odds: Odds, chance: float) -> float:
    """An enemy that can Strike too may answer. One that copies does so for nothing, and another pays for it."""
    unanswered = (chance_with_strikes(game, mind, hero, odds, True, NOBODY) - chance) * stakes_of(odds)
    worth = unanswered
    for place in range(hero.foes):
        enemy = contact(game, hero, place)
        if not is_ready_to_declare(game, enemy) or not traits_of(game, enemy).hero:
            continue
        answered = (chance_with_strikes(game, mind, hero, odds, True, enemy.number) - chance) * stakes_of(odds)
        needs = 0 if enemy.has_copied else copies_on(game.rules, model_of(game, enemy), Action.STRIKE)
        if needs:
            worth = min(worth, answered + (unanswered - answered) * (needs - 1) / 6)
        elif may_declare(game, enemy, Action.STRIKE):
            worth = min(worth, answered + mind.weights.answer_cost * price_of(game, mind, enemy, Action.STRIKE))
    return worth


@compiled
def answer_worth(game: Game, mind: Mind, hero: Figure, odds: Odds) -> float:
    """What a hero would gain by answering a Heroic Strike that an enemy has yet to declare."""
    if not mind.weights.keep_answer or not may_declare(game, hero, Action.STRIKE):
        return 0.0
    for place in range(hero.foes):
        enemy = contact(game, hero, place)
        if traits_of(game, enemy).hero and is_ready_to_declare(game, enemy) and may_declare(game, enemy, Action.STRIKE):
            answered = chance_with_strikes(game, mind, hero, odds, True, enemy.number)
            return (answered - chance_with_strikes(game, mind, hero, odds, False, enemy.number)) * stakes_of(odds)
    return 0.0


@compiled
def is_called_already(game: Game, enemy: Figure) -> bool:
    """Whether one of the models that fight an enemy has declared a Heroic Combat, which would move them all."""
    for place in range(enemy.foes):
        if model_of(game, contact(game, enemy, place)).action == Action.COMBAT:
            return True
    return False


@compiled
def combat_worth(game: Game, mind: Mind, hero: Figure, odds: Odds, chance: float) -> float:
    """The chance to slay every enemy, times the best charge that would follow."""
    enemy = contact(game, hero, 0)
    sweep = chance * pow(odds.kill, lives_of(game, mind, enemy))
    if hero.foes > 1:
        sweep = chance * prospect_of(game, mind, hero, enemy).second_kill ** (hero.foes - 1)
    if sweep < mind.weights.least_sweep or is_called_already(game, enemy):
        return 0.0
    margin = hero.radius - ZONE / 4
    best = 0.0
    for place in within(game, enemy.side, hero, hero.move - 1):
        other = found(game, place)
        if not are_engaged(hero, other) and not is_spared(mind, other):
            gain = charge_gain(game, mind, hero, other)
            if gain > best and not hero.flies and is_screened(game, hero, hero.x, hero.y, other, margin):
                gain *= mind.weights.way_on
            best = max(best, gain)
    return mind.weights.heroic_combat * sweep * best * (1 + (enemy.foes - 1) / 4) + HAIR


@compiled
def fight_action_worth(game: Game, mind: Mind, hero: Figure, action: int) -> float:
    weights = mind.weights
    odds = odds_for_might(game, mind, hero)
    enemy = contact(game, hero, 0)
    chance = chance_with_strikes(game, mind, hero, odds, False, NOBODY)
    is_a_battle = int(mind.enemies_left > 1)
    if action == Action.STRIKE:
        in_a_crowd = 1 + weights.crowd_strike * is_a_battle
        return in_a_crowd * weights.heroic_strike * strike_worth(game, mind, hero, odds, chance)
    forgone = weights.keep_answer * answer_worth(game, mind, hero, odds)
    if action == Action.DEFENCE:
        prospect = prospect_of(game, mind, enemy, hero)
        saved = 1 - prospect.defended_harm / max(HAIR, prospect.harm)
        in_a_crowd = 1 + weights.crowd_defence * is_a_battle
        return in_a_crowd * weights.heroic_defence * (1 - chance) * odds.loss * saved - forgone
    if action == Action.STRENGTH:
        prospect = prospect_of(game, mind, hero, enemy)
        more = min(1 - odds.kill, (prospect.strong_harm - prospect.harm) / lives_of(game, mind, enemy))
        return weights.heroic_strength * chance * more * odds.prize - forgone
    if purse(game.rules, model_of(game, hero)) == 1 and not costs_nothing(game, hero, action):
        forgone += weights.last_stand * (1 - chance) * odds.loss
    return combat_worth(game, mind, hero, odds, chance) - forgone


@compiled
def action_worth(game: Game, mind: Mind, hero: Figure, action: int) -> float:
    if action == Action.MOVE:
        return move_worth(game, mind, hero)
    if action == Action.MARCH:
        return march_worth(game, mind, hero)
    if action == Action.CHANNELLING:
        return channelling_worth(game, mind, hero)
    if action == Action.SHOOT:
        return shoot_worth(game, mind, hero)
    if action == Action.ACCURACY or action == Action.RESOLVE or action == Action.CHALLENGE:
        return feat_worth(game, mind, hero, action)
    return fight_action_worth(game, mind, hero, action)


@compiled
def choose_declaration(game: Game, mind: Mind, choice: Choice) -> bool:
    """An action that a model's own text gives it comes before any other."""
    most = 0.0
    for place in callers(game, mind.side):
        hero = caller(game, place)
        if not is_ready_to_declare(game, hero):
            continue
        if not purse(game.rules, model_of(game, hero)) and not said_of(game, hero, Hook.HEROIC_ACTION).free:
            if not is_given(game, hero, Action.MOVE) and not is_given(game, hero, Action.COMBAT):
                continue
        actions = ACTIONS_OF_PHASE[game.state.phase]
        while actions:
            action = lowest_bit(actions)
            actions &= actions - 1
            if not may_declare(game, hero, action):
                continue
            gain = action_worth(game, mind, hero, action) - price_of(game, mind, hero, action)
            if hero.aboard and game.state.phase == Phase.MOVE:
                gain = commanders_worth(game, mind, hero, action) - price_of(game, mind, hero, action)
            if action == stats_of(game, hero).action:
                gain = FAR
            if gain > most:
                most = gain
                choice.model = hero.number
                choice.option = action
    return most > 0
