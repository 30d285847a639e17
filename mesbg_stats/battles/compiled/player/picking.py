"""Which model the ploy on offer should choose."""

from ....combat.compiled.codes import Fact, Hook, Moves, Regain
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.rolls import courage_needs
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import FAR
from ..records.state import Figure
from ..rules.casting import spell_with_code
from ..rules.chosen import around_chosen, deed_on, first_deed, may_choose, next_deed, ploy_on_offer, user_of_ploy
from ..rules.rewards import point_to_regain
from ..table.figures import everyone, figure_of, found, is_so, model_of, nearest_to, said_of, stats_of, traits_of
from ..table.geometry import heading
from .judging import chance_to_fail, hit_chance, lives_of, plan_of
from .spell_worth import enemy_at_hand, fall_cost, spell_worth


@compiled
def chance_to_take_hold(game: Game, target: Figure, deed: Ruling) -> float:
    least = max(1, deed.roll, min(6, stats_of(game, target).strength) if deed.over_strength else 0)
    chance = max(0, (deed.at_most or 6) - least + 1) / 6
    if deed.unless_brave:
        needs = courage_needs(game.rules, model_of(game, target), said_of(game, target, Hook.COURAGE), False)
        chance *= chance_to_fail(needs)
    if deed.unless_wise:
        chance *= chance_to_fail(stats_of(game, target).intelligence)
    return chance


@compiled
def help_worth(game: Game, mind: Mind, friend: Figure, deed: Ruling) -> float:
    value = plan_of(mind, friend).value
    worth = -value if deed.removes else 0.0
    if deed.regain and point_to_regain(game, friend, deed.regain):
        worth += value / stats_of(game, friend).wounds / 2 if deed.regain == Regain.WOUNDS else mind.weights.might
    if deed.steals and model_of(game, friend).might and not model_of(game, user_of_ploy(game)).will:
        worth -= mind.weights.might
    is_tried = enemy_at_hand(game, friend) != NOBODY or game.state.sides[friend.side].broke_on > 0
    if deed.situation and is_tried:
        worth += mind.weights.ploy_gain * value
    return worth


@compiled
def hindrance_worth(game: Game, mind: Mind, enemy: Figure, deed: Ruling) -> float:
    user = user_of_ploy(game)
    value = plan_of(mind, enemy).value
    if deed.removes:
        return value
    if deed.power:
        spell = traits_of(game, user).spells[spell_with_code(game, user, deed.power - 1)]
        return spell_worth(game, mind, user, spell, enemy, spell.inches)
    wounds = hit_chance(game, deed.hit_at, enemy) if deed.hit_at else 0.0
    if deed.inflicts & Fact.ABLAZE and not is_so(game, enemy, Fact.ABLAZE):
        wounds += 1
    if wounds:
        fall = fall_cost(game, mind, enemy) if deed.inflicts & Fact.PRONE else 0.0
        return fall + value * min(1.0, wounds / lives_of(game, mind, enemy))
    is_too_late = enemy.acted or enemy.foes > 0
    if deed.regain or (deed.halts and not deed.moves and is_too_late):
        return 0.0
    if deed.moves == Moves.TOWARDS and enemy_at_hand(game, enemy) == NOBODY and not enemy.acted:
        return 0.0  # it would only be brought where it was going
    return mind.weights.ploy_gain * value


@compiled
def deeds_worth(game: Game, mind: Mind, target: Figure, row: int) -> float:
    """What a list of deeds gains by being done to a model."""
    worth = 0.0
    while row:
        deed = game.rules.rulings[row]
        row = next_deed(game, deed.next)
        gain = (
            help_worth(game, mind, target, deed)
            if target.side == mind.side
            else hindrance_worth(game, mind, target, deed)
        )
        if deed.feeds and model_of(game, user_of_ploy(game)).will <= 1 < stats_of(game, user_of_ploy(game)).will:
            gain += mind.weights.might
        worth += gain * chance_to_take_hold(game, target, deed)
    return worth


@compiled
def choice_worth(game: Game, mind: Mind, target: Figure) -> float:
    row = first_deed(game, target)
    deed = deed_on(game, target)
    worth = 0.0
    if deed.around:
        for place in around_chosen(game, target):
            worth += deeds_worth(game, mind, found(game, place), row)
    else:
        worth = deeds_worth(game, mind, target, row)
    if ploy_on_offer(game).uses and not deed.marks:
        worth -= price_of_a_use(mind)
    return worth


@compiled
def price_of_a_use(mind: Mind) -> float:
    """Of a ploy that has few: half of a point of Might, and less as the end nears."""
    return mind.weights.might / 2 * min(1.0, (mind.turns_left - 1) / mind.weights.might_horizon)


@compiled
def send_away(game: Game, mind: Mind, target: Figure, choice: Choice) -> None:
    """Leave in the choice a point that is a whole Move from the nearest of our models."""
    nearest = figure_of(game, nearest_to(game, mind.side, target.x, target.y))
    ux, uy, _ = heading(target.x - nearest.x, target.y - nearest.y)
    choice.x = target.x + ux * target.move
    choice.y = target.y + uy * target.move


@compiled
def choose_model(game: Game, mind: Mind, choice: Choice) -> float:
    """Leave the best model to choose in the choice, if there is any, and give what the ploy then gains."""
    most = -FAR
    total = 0.0
    choice.x = 0.0
    choice.y = 0.0
    for number in everyone(game):
        if not may_choose(game, number):
            continue
        worth = choice_worth(game, mind, figure_of(game, number))
        total += worth
        if worth > most:
            most = worth
            choice.target = number
            send_away(game, mind, figure_of(game, number), choice)
    return total if ploy_on_offer(game).each else most
