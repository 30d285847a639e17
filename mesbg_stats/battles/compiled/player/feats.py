"""What Heroic Accuracy, Resolve and Challenge are worth, and a Barge."""

from ....combat.compiled.codes import Action, Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import NOBODY
from ..records.choice import Brutality, Choice
from ..records.game import Game
from ..records.mind import Mind, Part
from ..records.sizes import EARSHOT
from ..records.state import Figure
from ..rules.backing_away import BARGED
from ..rules.fighting import may_barge
from ..rules.shooting import has_a_shot, obstructions
from ..table.figures import (
    caller,
    callers,
    figure_of,
    found,
    gap,
    is_on_table,
    is_so,
    model_of,
    near_point,
    nearest_enemy,
    traits_of,
    within,
)
from ..table.sight import HIDDEN, are_engaged
from .charges import charge_gain
from .judging import Odds, odds_of, plan_of, shot_worth, worth_of
from .ploys import strikes_worth
from .rallying import flight_chance

REROLL_GAIN = 1.5  # a re-roll makes a 4+ so many times as likely
CHALLENGE_HARM = 1.45  # and one more strike, with +1 To Wound, does at least so many times the harm
CASTERS_REACH = 18.0


@compiled
def accuracy_worth(game: Game, mind: Mind, hero: Figure) -> float:
    """Judged by each shooter's nearest enemy."""
    gain = 0.0
    for place in near_point(game, hero.side, hero.x, hero.y, hero.radius + EARSHOT, NOBODY):
        friend = found(game, place)
        if model_of(game, friend).action == Action.ACCURACY:
            return 0.0
        nearest = nearest_enemy(game, friend) if has_a_shot(game, friend) else NOBODY
        tests = HIDDEN if nearest == NOBODY else obstructions(game, friend, figure_of(game, nearest))
        if tests != HIDDEN:
            enemy = figure_of(game, nearest)
            better = REROLL_GAIN ** (tests + int(traits_of(game, enemy).mounted))
            gain += shot_worth(game, mind, friend, enemy) * (better - 1) / (1 << tests)
    return mind.weights.heroic_accuracy * gain


@compiled
def resolve_worth(game: Game, mind: Mind, hero: Figure) -> float:
    """For a Broken army, a sure Stand Fast; and against casters, a die for each friend that is worth a spell."""
    is_broken = game.state.sides[hero.side].broke_on > 0
    casters = 0
    for place in callers(game, 1 - hero.side):
        enemy = caller(game, place)
        if traits_of(game, enemy).spell_count and model_of(game, enemy).will and is_on_table(enemy):
            casters += int(gap(hero, enemy) <= CASTERS_REACH)
    if not is_broken and not casters:
        return 0.0
    at_risk = 0.0
    dearest = plan_of(mind, hero).value
    for place in within(game, hero.side, hero, EARSHOT):
        friend = found(game, place)
        if model_of(game, friend).action == Action.RESOLVE:
            return 0.0
        dearest = max(dearest, plan_of(mind, friend).value)
        if not traits_of(game, friend).hero:
            at_risk += flight_chance(game, friend) * plan_of(mind, friend).value
    gain = mind.weights.resolve_resist * dearest * casters
    if is_broken:
        flees = flight_chance(game, hero)
        nearest = nearest_enemy(game, hero)
        is_exposed = nearest != NOBODY and gap(hero, figure_of(game, nearest)) <= figure_of(game, nearest).move
        silenced = 0.5 if is_exposed and game.state.priority != hero.side else flees
        gain += mind.weights.resolve_courage * (flees * plan_of(mind, hero).value + silenced * at_risk)
    return gain


@compiled
def worth_in_challenge(odds: Odds, ours: bool, theirs: bool) -> float:
    """Of a combat in which our hero, or theirs, or both, have the bonuses of a challenge."""
    chance = duel_chance(odds.dice + int(ours), odds.enemy_dice + int(theirs), tie_share(odds.fight, odds.enemy_fight))
    kill = min(1.0, odds.kill * CHALLENGE_HARM) if ours else odds.kill
    loss = odds.loss * CHALLENGE_HARM if theirs else odds.loss
    return chance * kill * odds.prize - (1 - chance) * loss


@compiled
def challenge_worth(game: Game, mind: Mind, hero: Figure) -> float:
    """The enemy is taken to accept. The bonuses last beyond this turn."""
    odds = odds_of(game, mind, hero)
    return mind.weights.heroic_challenge * (worth_in_challenge(odds, True, True) - worth_of(odds))


@compiled
def would_accept(game: Game, mind: Mind) -> bool:
    """Unless the hero cannot strike, belongs behind the line or has no hope, since it must then charge again."""
    hero = figure_of(game, figure_of(game, game.state.challenger).challenges)
    if is_so(game, hero, Fact.HELPLESS | Fact.PRONE) or plan_of(mind, hero).part == Part.SHY:
        return False
    odds = odds_of(game, mind, hero)
    return worth_in_challenge(odds, True, True) > -mind.weights.hopeless * plan_of(mind, hero).value


@compiled
def feat_worth(game: Game, mind: Mind, hero: Figure, action: int) -> float:
    if action == Action.ACCURACY:
        return accuracy_worth(game, mind, hero)
    if action == Action.RESOLVE:
        return resolve_worth(game, mind, hero)
    return challenge_worth(game, mind, hero)


@compiled
def choose_barge(game: Game, mind: Mind, monster: Figure, choice: Choice) -> bool:
    """When a charge at some other enemy close by promises more than the strikes of the whole side."""
    odds = odds_of(game, mind, monster)
    best = 0.0
    for place in within(game, 1 - monster.side, monster, float(BARGED)):
        enemy = found(game, place)
        if not are_engaged(monster, enemy) and model_of(game, enemy).supports == NOBODY:
            best = max(best, charge_gain(game, mind, monster, enemy))
    if mind.weights.barge * best <= max(odds.kill * odds.prize, strikes_worth(game, mind, monster)):
        return False
    choice.model = monster.number
    choice.option = Brutality.BARGE
    return may_barge(game)
