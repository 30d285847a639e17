"""Whether to use a ploy: now, or in a turn in which it would do more."""

from ....combat.compiled.codes import Damage, Fact, Hook, Moment
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.state import has_bit
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Mind
from ..records.state import Figure, Phase
from ..records.terrain import Ground
from ..rules.chosen import ploy_on_offer
from ..rules.hurling import strength_now
from ..rules.pairing import in_combat
from ..rules.shooting import has_a_shot
from ..table.figures import (
    BOTH,
    contact,
    everyone,
    figure_of,
    found,
    gap,
    is_on_table,
    is_so,
    model_of,
    nearest_enemy,
    said_between,
    said_of,
    stats_of,
    traits_of,
    within,
)
from ..table.ground import ground_at
from ..table.index import lowest_bit
from .archery import aim
from .judging import either_of, hit_chance, lives_of, plan_of, prospect_of, reach_of_shot, share_taken
from .moving_first import wants_priority
from .picking import choose_model

SHOOTING_HOOKS = 1 << Hook.TO_HIT | 1 << Hook.IN_THE_WAY | 1 << Hook.SHOT
MOVING_HOOKS = 1 << Hook.MOVE | 1 << Hook.TERRAIN
OF_ANY_TIME = SHOOTING_HOOKS | MOVING_HOOKS | 1 << Hook.SHOT_AT | 1 << Hook.COURAGE | 1 << Hook.CHOSEN


@compiled
def is_about_to_fight(game: Game, figure: Figure, nearest: Figure) -> bool:
    if figure.foes or (figure.backs != NOBODY and figure_of(game, figure.backs).foes):
        return True
    has_moves_to_come = game.state.phase == Phase.MOVE or game.state.offer.moment < Moment.MOVE
    return has_moves_to_come and gap(figure, nearest) <= max(figure.move, nearest.move)


@compiled
def is_at_stake(game: Game, mind: Mind, figure: Figure, hooks: int) -> bool:
    """Whether what the rules say of a model, at any of some hooks, is likely to matter in this turn."""
    number = nearest_enemy(game, figure)
    if number == NOBODY:
        return False
    nearest = figure_of(game, number)
    fights = is_about_to_fight(game, figure, nearest)
    if hooks & ~OF_ANY_TIME:
        return fights
    if hooks & SHOOTING_HOOKS and has_a_shot(game, figure) and gap(figure, nearest) <= reach_of_shot(game, figure):
        return True
    if has_bit(hooks, Hook.SHOT_AT) and not figure.foes:
        return 0 < game.state.sides[nearest.side].last_shot >= game.state.turn - 1
    if has_bit(hooks, Hook.COURAGE) and not figure.foes:
        is_afraid = fights and prospect_of(game, mind, figure, nearest).dares < 1
        return is_afraid or game.state.sides[figure.side].broke_on > 0
    if has_bit(hooks, Hook.TERRAIN) and not has_bit(hooks, Hook.MOVE):
        return not figure.foes and Ground.WOODS <= ground_at(game.terrain, figure.x, figure.y) <= Ground.ROCKS
    return hooks & MOVING_HOOKS != 0 and not figure.foes and gap(figure, nearest) > figure.move


@compiled
def is_for_priority(game: Game, ploy: Ruling) -> bool:
    return game.state.offer.moment < Moment.MOVE and not has_bit(ploy.hooks, Hook.CHOSEN)


@compiled
def stakes_of(game: Game, mind: Mind, ploy: Ruling) -> tuple[float, float]:
    """The worth of the models that a ploy would bear on in this turn; and of those that it might in its best turn."""
    now = 0.0
    touched = 0.0
    ours = 0.0
    is_for_all = is_for_priority(game, ploy)
    for number in everyone(game):
        figure = figure_of(game, number)
        if not is_on_table(figure):
            continue
        value = plan_of(mind, figure).value
        if figure.side == mind.side:
            ours += value
        is_touched = said_of(game, figure, Hook.TOUCHED).bits & ploy.bits != 0
        if is_touched or (is_for_all and figure.side == mind.side):
            touched += value
            if is_at_stake(game, mind, figure, ploy.hooks):
                now += value
    return now, max(touched, mind.weights.ploy_least * ours) if ploy.spreads else touched


@compiled
def is_its_best_turn(game: Game, mind: Mind, ploy: Ruling, now: float, best: float) -> bool:
    """The longer a ploy has been kept, the less it has to do. So it is too when the game is nearly over."""
    place = lowest_bit(ploy.rule_bits)
    holder = figure_of(game, game.state.offer.model)
    wanted = mind.weights.ploy_share * mind.weights.ploy_patience ** mind.waited[place]
    if mind.turns_left <= 1 or (holder.foes and model_of(game, holder).wounds == 1 < stats_of(game, holder).wounds):
        wanted /= 2
    if now >= wanted * best:
        return True
    mind.waited[place] += 1
    return False


@compiled
def harm_worth(game: Game, mind: Mind, figure: Figure, enemy: Figure, harm: Ruling) -> float:
    """What one harm that is dealt in place of strikes takes off an enemy."""
    chance = hit_chance(game, harm.strength, enemy)
    wounds = harm.wounds + harm.hits * (chance / (1.01 - chance) if harm.repeats else chance)
    lead = strength_now(game, figure) - strength_now(game, enemy)
    if harm.margin:
        wounds += max(0.5, lead)
    lives = lives_of(game, mind, enemy)
    if harm.damage == Damage.OUTRIGHT:
        lives -= model_of(game, enemy).wounds - 1
    share = min(1.0, wounds / lives)
    if harm.inflicts & Fact.PARALYSED:
        share = either_of(share, mind.weights.paralyse)
    elif harm.inflicts and not is_so(game, enemy, harm.inflicts):
        share = either_of(share, mind.weights.floor)
    if harm.contest:
        share *= min(1.0, max(0.0, 0.58 + lead / 7))
    return plan_of(mind, enemy).value * share * (7 - max(1, harm.roll)) / 6


@compiled
def strikes_worth(game: Game, mind: Mind, figure: Figure) -> float:
    """What a winner can expect of its own strikes."""
    enemy = figure_of(game, game.state.first_target) if figure.foes > 1 else contact(game, figure, 0)
    share = share_taken(game, mind, figure, enemy, is_so(game, figure, Fact.CHARGING))
    if figure.foes > 1:
        share += prospect_of(game, mind, figure, enemy).second_kill
    return share * plan_of(mind, enemy).value


@compiled
def beats_strikes(game: Game, mind: Mind, figure: Figure) -> bool:
    combat = game.state.combat
    worth = 0.0
    dealt = 0
    for place in range(combat.engaged[1 - figure.side]):
        enemy = in_combat(game, 1 - figure.side, place)
        row = said_between(game, figure, enemy, Hook.INSTEAD_OF_STRIKES).next
        while row:
            harm = game.rules.rulings[row]
            row = harm.next
            if harm.each or not dealt & harm.bits:
                worth += harm_worth(game, mind, figure, enemy, harm)
            dealt |= harm.bits
    return worth > strikes_worth(game, mind, figure)


@compiled
def shoots_better(game: Game, mind: Mind, figure: Figure) -> bool:
    """A shot that nothing is In The Way of costs the others. It is for a hero in a combat, or for want of any other."""
    number = aim(game, mind, figure)[0] if has_a_shot(game, figure) else NOBODY
    if number == NOBODY or not figure_of(game, number).foes:
        return False
    nearest = figure_of(game, nearest_enemy(game, figure))
    return not figure.foes and (nearest.foes > 0 or traits_of(game, figure_of(game, number)).hero)


@compiled
def casters_near(game: Game, figure: Figure, inches: float) -> int:
    count = 0
    for place in within(game, BOTH, figure, inches):
        other = found(game, place)
        if traits_of(game, other).spell_count and model_of(game, other).will and not other.foes:
            count += 1
    return count


@compiled
def choose_ploy(game: Game, mind: Mind, choice: Choice) -> bool:
    ploy = ploy_on_offer(game)
    holder = figure_of(game, game.state.offer.model)
    if ploy.compulsory:
        return False  # it is used all the same
    if has_bit(ploy.hooks, Hook.MAGIC) and said_of(game, holder, Hook.MAGIC).leeches:
        return casters_near(game, holder, said_of(game, holder, Hook.MAGIC).leeches) > ploy.will_cost
    if game.state.offer.moment == Moment.ON_WINNING:
        return beats_strikes(game, mind, holder)
    if has_bit(ploy.hooks, Hook.IN_THE_WAY) and not ploy.spreads:
        return shoots_better(game, mind, holder)
    if is_for_priority(game, ploy) and has_bit(ploy.hooks, Hook.TABLE) and ploy.uses and not wants_priority(game, mind):
        return False
    price = mind.weights.ploy_will * ploy.will_cost
    if price and stats_of(game, holder).kept_will and model_of(game, holder).will <= mind.weights.ploy_reserve:
        return False
    now, best = stakes_of(game, mind, ploy)
    gain = mind.weights.ploy_gain * now
    if has_bit(ploy.hooks, Hook.CHOSEN):
        return gain + choose_model(game, mind, choice) > price
    return gain > price and (not ploy.uses or is_its_best_turn(game, mind, ploy, now, best))
