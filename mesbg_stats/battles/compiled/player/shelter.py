"""The tactic of keeping safe a model whose life is worth more Victory Points than its fighting would win."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Tactic
from ..records.scenario import Role
from ..records.sizes import EARSHOT, FAR
from ..records.state import Figure
from ..table.figures import caller, callers, figure_of, found, gap, gap_from, is_on_table, near_point, traits_of, within
from ..table.geometry import length
from ..table.ground import fits_terrain, ground_at, pace_in
from .candidates import propose
from .judging import can_cast, fights_to_the_last, lives_of, plan_of, talent_of
from .spell_worth import nearness_to_breaking
from .steering import POINTS_IN_REACH, go_towards, point_in_reach, stay

LONG_GAME = 6.0  # the turns in which a model does all the fighting that it is worth
NEARLY_BROKEN = 0.7
STRAYING = 0.1  # what each inch from its army costs, beside an inch from the enemy


@compiled
def share_for(game: Game, mind: Mind, figure: Figure) -> float:
    """A caster loses little by keeping out of reach, so long as it goes no further."""
    is_caster = can_cast(game, figure) and plan_of(mind, figure).part == Part.SHY
    return mind.weights.caster_shelter if is_caster else 1.0


@compiled
def room_for(game: Game, mind: Mind, figure: Figure) -> float:
    """How far beyond the enemy's reach a model keeps. A caster keeps nearer, if it has a friend to stand behind."""
    is_alone = not len(within(game, figure.side, figure, figure.move))
    return mind.weights.shelter_gap * (1.0 if is_alone else share_for(game, mind, figure))


@compiled
def propose_shelter(game: Game, mind: Mind, figure: Figure) -> None:
    weights = mind.weights
    plan = plan_of(mind, figure)
    if not plan.stake or plan.nearest == NOBODY or fights_to_the_last(game, mind, figure):
        return
    if figure.carries and plan.part == Part.SHY and weights.hoard:  # or it would follow the fighters in
        propose(mind, Tactic.SHELTER, NOBODY, weights.hoard)
    room = room_for(game, mind, figure)
    margin = share_for(game, mind, figure) * figure.move + room
    is_near = plan.gap <= figure_of(game, plan.nearest).move + margin
    is_safe = not is_near and safety_at(game, mind, figure, figure.x, figure.y, room) > 0
    if is_safe and share_for(game, mind, figure) < 1 and not figure.carries:  # or it would never come into range
        return
    lives = lives_of(game, mind, figure)
    if figure.number == game.state.sides[mind.side].roles[Role.PROTECTED]:
        lives = min(lives, weights.unscathed)
    saved = weights.shelter * weights.victory_point * plan.stake / lives
    if plan.job == Job.CARRY or plan.job == Job.ESCAPE:
        saved /= 1 + weights.press_on
    missed = weights.shelter_cost * talent_of(mind, figure).worth * min(1.0, mind.turns_left / LONG_GAME)
    missed *= share_for(game, mind, figure)
    if saved > missed:
        propose(mind, Tactic.SHELTER, NOBODY, min(weights.keeps_safe, saved - missed) if is_safe else saved - missed)


@compiled
def safety_at(game: Game, mind: Mind, figure: Figure, x: float, y: float, room: float) -> float:
    """How far a point is beyond the reach of every enemy, up to the `room` that a model wants."""
    safety = room
    if figure.carries:
        safety += mind.weights.carrier_gap
    for place in near_point(game, 1 - figure.side, x, y, figure.radius + mind.enemy_move + safety, NOBODY):
        enemy = found(game, place)
        safety = min(safety, gap_from(figure, x, y, enemy) - enemy.move)
    return safety


@compiled
def nearest_steadier(game: Game, carrier: Figure) -> int:
    """The nearest hero, if a warrior with an object may soon need its Stand Fast; or NOBODY."""
    if not carrier.carries or traits_of(game, carrier).hero or nearness_to_breaking(game, carrier.side) < NEARLY_BROKEN:
        return NOBODY
    nearest = NOBODY
    least = FAR
    for place in callers(game, carrier.side):
        hero = caller(game, place)
        if is_on_table(hero) and gap(carrier, hero) < least:
            nearest = hero.number
            least = gap(carrier, hero)
    return nearest


@compiled
def try_shelter(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Out of the enemy's reach, but no further from its army than that takes, or than a Stand Fast reaches."""
    room = room_for(game, mind, figure)
    steadier = nearest_steadier(game, figure)
    best = -FAR
    best_x = figure.x
    best_y = figure.y
    for point in range(POINTS_IN_REACH):
        x, y = point_in_reach(game, figure, point)
        score = safety_at(game, mind, figure, x, y, room) - STRAYING * length(x - mind.army_x, y - mind.army_y)
        if steadier != NOBODY:
            score -= mind.weights.near_a_hero * max(0.0, gap_from(figure, x, y, figure_of(game, steadier)) - EARSHOT)
        score -= pace_in(figure, ground_at(game.terrain, x, y))
        if score > best and fits_terrain(game, figure, x, y):
            best = score
            best_x = x
            best_y = y
    return go_towards(game, mind, figure, choice, best_x, best_y, figure.move_left, 0.0) or stay(choice)
