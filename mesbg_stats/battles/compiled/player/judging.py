"""What a combat is likely to bring, in army points. These sums guide choices, and decide no roll."""

from typing import NamedTuple

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import NO_LIMIT
from ....combat.compiled.state import as_stat
from ..records.game import Game
from ..records.mind import Mind, Plan, Prospect, Talent
from ..records.scenario import Role
from ..records.sizes import HAIR, NIGHT_SIGHT
from ..records.state import Figure
from ..rules.deployment import is_champion
from ..rules.scoring import models_left
from ..rules.shooting import range_of
from ..table.figures import contact, is_so, model_of, stats_of, traits_of
from ..table.ground import ground_at, pace_in
from ..table.index import unsigned

MANY_ENEMIES = 4  # enough that a point of Might which is kept will find another use
MANY_LIVES = 4.0
FEW = 3  # the last so many models all fight
FAILS_2D6 = tuple(sum(one + other < needs for one in range(1, 7) for other in range(1, 7)) / 36 for needs in range(14))


class Odds(NamedTuple):
    """A combat, from our side."""

    dice: float
    fight: float
    enemy_dice: float
    enemy_fight: float
    kill: float  # the share of the prize that a win takes
    prize: float
    loss: float  # what a lost duel costs


@inlined
def plan_of(mind: Mind, figure: Figure) -> Plan:
    return mind.plans[unsigned(figure.number)]


@inlined
def talent_of(mind: Mind, figure: Figure) -> Talent:
    return mind.study.talents[figure.kind]


@inlined
def is_star(mind: Mind, figure: Figure) -> bool:
    """Whether a model is so costly that its friends look after it."""
    return talent_of(mind, figure).worth >= mind.weights.star


@inlined
def prospect_of(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> Prospect:
    return mind.study.prospects[unsigned(figure.kind * game.setup.kind_count + enemy.kind)]


@compiled
def lives_of(game: Game, mind: Mind, figure: Figure) -> float:
    model = model_of(game, figure)
    return max(1.0, model.wounds + mind.weights.fate_life * model.fate)


@compiled
def can_cast(game: Game, figure: Figure) -> bool:
    return traits_of(game, figure).spell_count > 0 and model_of(game, figure).will > 0


@compiled
def can_fight_its_way(game: Game, mind: Mind, carrier: Figure) -> bool:
    """Whether a model with an object is so strong, and so far from death, that it need not shun the enemy."""
    return is_star(mind, carrier) and lives_of(game, mind, carrier) >= MANY_LIVES


@compiled
def fights_to_the_last(game: Game, mind: Mind, figure: Figure) -> bool:
    """The last few models of an army all fight, unless one has only to live."""
    return models_left(game, mind.side) <= FEW and figure.number != mind.survivor


@compiled
def is_spared(mind: Mind, enemy: Figure) -> bool:
    """Whether to leave an enemy alive, so that a losing game goes on. One with Victory Points on its life is not."""
    return mind.needs_time and not plan_of(mind, enemy).stake


@compiled
def chance_of(odds: Odds) -> float:
    return duel_chance(odds.dice, odds.enemy_dice, tie_share(odds.fight, odds.enemy_fight))


@compiled
def worth_at(odds: Odds, chance: float) -> float:
    return chance * odds.kill * odds.prize - (1 - chance) * odds.loss


@compiled
def stakes_of(odds: Odds) -> float:
    """The difference between winning the duel and losing it."""
    return odds.kill * odds.prize + odds.loss


@compiled
def worth_of(odds: Odds) -> float:
    return worth_at(odds, chance_of(odds)) if odds.dice else 0.0


@compiled
def is_hampered(game: Game, figure: Figure, enemy: Figure) -> bool:
    """Whether the ground where an enemy stands would spoil a rider's charge."""
    return traits_of(game, figure).mounted and pace_in(figure, ground_at(game.terrain, enemy.x, enemy.y)) > 1


@compiled
def dice_against(game: Game, mind: Mind, figure: Figure, enemy: Figure, charging: bool) -> float:
    prospect = prospect_of(game, mind, figure, enemy)
    model = model_of(game, figure)
    dice = prospect.charge_dice if charging else prospect.dice
    dice += mind.weights.might_dice * min(2, model.might + model.free)
    return dice + 1 if plan_of(mind, figure).backed else dice


@compiled
def usual_share(game: Game, mind: Mind, figure: Figure, enemy: Figure, charging: bool) -> float:
    """The share of an enemy's lives that a model takes by winning a duel, if neither is down or held."""
    prospect = prospect_of(game, mind, figure, enemy)
    return min(1.0, (prospect.charge_harm if charging else prospect.harm) / lives_of(game, mind, enemy))


@compiled
def share_taken(game: Game, mind: Mind, figure: Figure, enemy: Figure, charging: bool) -> float:
    """The share of an enemy's worth that a model takes by winning a duel, as the two are now."""
    if is_so(game, figure, Fact.PRONE | Fact.HELPLESS):
        return 0.0
    share = usual_share(game, mind, figure, enemy, charging)
    return either_of(share, share) if is_so(game, enemy, Fact.PRONE) else share


@inlined
def either_of(chance: float, other: float) -> float:
    return 1 - (1 - chance) * (1 - other)


@compiled
def threat_to(game: Game, mind: Mind, enemy: Figure, figure: Figure, charging: bool) -> float:
    """What it costs one of our models to lose a duel to an enemy."""
    caution = mind.weights.hero_caution if traits_of(game, figure).hero else mind.weights.warrior_caution
    value = plan_of(mind, figure).value
    if is_champion(game, enemy):
        value += mind.weights.victory_point * mind.weights.champion_fed
    return caution * value * share_taken(game, mind, enemy, figure, charging)


@compiled
def prize_for(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """An enemy is worth more to the Champion, and the Target more to the Assassin."""
    prize = plan_of(mind, enemy).value
    if not game.scenario.chosen_roles:
        return prize
    roles = game.state.sides[figure.side].roles
    if roles[Role.CHAMPION] == figure.number:
        prize += mind.weights.victory_point * mind.weights.champion_kill
    if roles[Role.ASSASSIN] == figure.number and game.state.sides[enemy.side].roles[Role.TARGET] == enemy.number:
        prize += mind.weights.victory_point * mind.weights.assassination
    return prize


@compiled
def joined_by(game: Game, mind: Mind, odds: Odds, figure: Figure, enemy: Figure, charging: bool) -> Odds:
    """The odds against one enemy, with another of our models in the combat."""
    enemy_charges = is_so(game, enemy, Fact.CHARGING) and not (charging and traits_of(game, figure).mounted)
    enemy_dice = dice_against(game, mind, enemy, figure, enemy_charges)
    threat = threat_to(game, mind, enemy, figure, enemy_charges)
    second_loss = min(odds.loss, threat) * prospect_of(game, mind, enemy, figure).second_kill
    return Odds(
        odds.dice + dice_against(game, mind, figure, enemy, charging),
        max(odds.fight, prospect_of(game, mind, figure, enemy).fight),
        min(odds.enemy_dice, enemy_dice) if odds.dice else enemy_dice,
        prospect_of(game, mind, enemy, figure).fight,
        either_of(odds.kill, share_taken(game, mind, figure, enemy, charging)),
        max(odds.prize, prize_for(game, mind, figure, enemy)),
        max(odds.loss, threat) + mind.weights.second_victim * second_loss,
    )


@compiled
def with_more(odds: Odds, dice: float, fight: float, kill: float) -> Odds:
    """The odds with some help that cannot itself be struck."""
    return Odds(
        odds.dice + dice,
        max(odds.fight, fight),
        odds.enemy_dice,
        odds.enemy_fight,
        either_of(odds.kill, kill),
        odds.prize,
        odds.loss,
    )


@compiled
def with_loss(odds: Odds, loss: float) -> Odds:
    return Odds(odds.dice, odds.fight, odds.enemy_dice, odds.enemy_fight, odds.kill, odds.prize, loss)


@compiled
def no_odds() -> Odds:
    return Odds(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


@compiled
def odds_against(game: Game, mind: Mind, enemy: Figure) -> Odds:
    """For those of our models that are fighting an enemy, and no other."""
    odds = no_odds()
    for place in range(enemy.foes):
        friend = contact(game, enemy, place)
        if friend.foes == 1:
            odds = joined_by(game, mind, odds, friend, enemy, is_so(game, friend, Fact.CHARGING))
    return odds


@compiled
def odds_of(game: Game, mind: Mind, figure: Figure) -> Odds:
    """For the combat that one of our models is in."""
    if figure.foes == 1:
        return odds_against(game, mind, contact(game, figure, 0))
    charging = is_so(game, figure, Fact.CHARGING)
    best = no_odds()
    enemy_dice = 0.0
    enemy_fight = 0.0
    loss = 0.0
    for place in range(figure.foes):
        single = joined_by(game, mind, no_odds(), figure, contact(game, figure, place), charging)
        enemy_dice += single.enemy_dice
        enemy_fight = max(enemy_fight, single.enemy_fight)
        loss += single.loss * max(0.0, 1 - loss / plan_of(mind, figure).value)
        if single.kill * single.prize >= best.kill * best.prize:
            best = single
    loss *= 1 + mind.weights.trap_fear
    return Odds(best.dice, best.fight, enemy_dice, enemy_fight, best.kill, best.prize, loss)


@compiled
def odds_for_might(game: Game, mind: Mind, hero: Figure) -> Odds:
    """For a hero's combat, as it thinks of spending. The boldness that it charges with has no place in that."""
    odds = odds_of(game, mind, hero)
    return with_loss(odds, (1 + mind.weights.might_caution) * odds.loss)


@compiled
def charge_edge(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """What either side's model gains over an enemy by being the one that charges."""
    prospect = prospect_of(game, mind, figure, enemy)
    if prospect.charge_dice == prospect.dice and prospect.charge_harm <= prospect.harm:
        return 0.0
    charging = joined_by(game, mind, no_odds(), figure, enemy, True)
    standing = joined_by(game, mind, no_odds(), figure, enemy, False)
    return max(0.0, worth_of(charging) - worth_of(standing))


@compiled
def shot_worth(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    return prospect_of(game, mind, figure, enemy).shot * plan_of(mind, enemy).value / lives_of(game, mind, enemy)


@compiled
def hit_chance(game: Game, strength: int, figure: Figure) -> float:
    """The chance that a plain hit of some Strength wounds a model."""
    defence = as_stat(stats_of(game, figure).defence)
    first = game.rules.terms.wound_chart[as_stat(strength), defence, 0]
    second = game.rules.terms.wound_chart[as_stat(strength), defence, 1]
    return max(0, 7 - first) / 6 * (max(0, 7 - second) / 6 if second else 1.0)


@compiled
def price_of_might(game: Game, mind: Mind, hero: Figure) -> float:
    """What a point is worth if it is kept. It gets cheaper as the end nears. A duel has a price of its own."""
    weights = mind.weights
    others = min(1.0, (mind.enemies_left - 1) / (MANY_ENEMIES - 1))
    price = weights.lone_might + max(0.0, others) * (weights.might - weights.lone_might)
    price += weights.might_share * plan_of(mind, hero).value
    if model_of(game, hero).might == 1:
        price *= 1 + weights.last_might
    if mind.enemies_left >= MANY_ENEMIES:
        price *= 1 - weights.dying_might / lives_of(game, mind, hero)
    price /= 1 + weights.might_glut * max(0, model_of(game, hero).might - 2)
    return price * min(1.0, mind.turns_left / max(1.0, weights.might_horizon))


@compiled
def most_might_for(game: Game, mind: Mind, hero: Figure, gain: float) -> int:
    """The most Might that a gain is worth."""
    if not model_of(game, hero).might:
        return NO_LIMIT
    return int(min(NO_LIMIT, gain / max(HAIR, price_of_might(game, mind, hero))))


@compiled
def most_might_for_wound(game: Game, mind: Mind, hero: Figure, enemy: Figure, keenness: float) -> int:
    return most_might_for(game, mind, hero, keenness * plan_of(mind, enemy).value / lives_of(game, mind, enemy))


@compiled
def chance_to_fail(needs: int) -> float:
    """A test on two dice."""
    return FAILS_2D6[max(0, min(13, needs))]


@compiled
def reach_of_shot(game: Game, figure: Figure) -> float:
    traits = traits_of(game, figure)
    if game.scenario.night and not traits.sees_in_dark:
        return min(traits.range, NIGHT_SIGHT)
    return range_of(game, figure)


@inlined
def is_yet_to_move(figure: Figure) -> bool:
    return figure.has_zone and not figure.acted
