"""What it is worth to hold a war beast, to keep out of its way, and to call a heroic action from its back."""

from ....combat.compiled.codes import Action
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import ZONE
from ..records.state import Figure
from ..records.terrain import Ground
from ..rules.activation import FOOT_MARCH
from ..rules.trampling import holding_strength, impact_on
from ..table.bases import run_to_edge
from ..table.figures import contact, figure_of, found, gap, model_of, nearest_enemy, stats_of, within
from ..table.ground import first_barrier
from ..table.machines import is_beast, post_of
from ..table.shapes import span_of
from .judging import hit_chance, lives_of, plan_of, prospect_of
from .study import FAST


@compiled
def trample_chances(game: Game, mind: Mind, figure: Figure, victim: Figure) -> tuple[float, float]:
    """The chance that Impact Hits slay a model, and the share of its worth that they take."""
    if is_beast(game, figure) and is_beast(game, victim):
        return 0.0, 0.0
    count = 0
    chance = 0.0
    row = impact_on(game, figure, victim)
    while row:
        count += game.rules.rulings[row].hits
        chance = hit_chance(game, game.rules.rulings[row].strength, victim)
        row = game.rules.rulings[row].next
    lives = lives_of(game, mind, victim)
    slays = 0.0
    ways = 1.0
    for wounds in range(count + 1):
        if wounds >= lives:
            slays += ways * chance**wounds * (1 - chance) ** (count - wounds)
        ways *= (count - wounds) / (wounds + 1)
    return slays, max(slays, min(1.0, count * chance / lives) / 2)


@compiled
def strength_against(game: Game, mind: Mind, beast: Figure) -> float:
    """The Strength that the enemy has on a beast, or can expect to bring against it in this turn."""
    total = float(holding_strength(game, beast))
    for place in within(game, 1 - beast.side, beast, FAST):
        figure = found(game, place)
        is_free = not figure.foes and (not figure.acted or figure.number == game.state.active)
        if is_free and not figure.aboard and gap(figure, beast) <= figure.move - ZONE:
            total += stats_of(game, figure).strength * prospect_of(game, mind, figure, beast).dares
    return total


@compiled
def holding_gain(game: Game, mind: Mind, figure: Figure, beast: Figure) -> float:
    """Of a charge on a beast that has yet to move. Too few chargers are trampled, so it may save those before it."""
    strength = stats_of(game, beast).strength
    if holding_strength(game, beast) > strength:
        return 0.0
    if strength_against(game, mind, beast) > strength:
        at_risk = 0.0
        for place in range(beast.foes):
            at_risk += plan_of(mind, contact(game, beast, place)).value
        return mind.weights.hold_beast + at_risk / 2
    return -plan_of(mind, figure).value


@compiled
def out_of_the_way(game: Game, mind: Mind, figure: Figure, beast: Figure) -> float:
    """The gap to keep from a beast that is about to trample, or 0 if it is too late for that."""
    space = beast.move + mind.weights.rider_margin
    is_coming = not beast.acted and holding_strength(game, beast) <= stats_of(game, beast).strength
    return space if is_coming and gap(figure, beast) + figure.move_left >= space else 0.0


@compiled
def commanders_worth(game: Game, mind: Mind, hero: Figure, action: int) -> float:
    """A Heroic Move gets its beast away before it is held. A March brings it to the enemy a turn sooner."""
    beast = post_of(game, hero)
    nearest = nearest_enemy(game, beast)
    if nearest == NOBODY or beast.stampedes:
        return 0.0
    if action == Action.MOVE:
        is_threatened = strength_against(game, mind, beast) > stats_of(game, beast).strength
        return mind.weights.free_beast if is_threatened and game.state.priority != mind.side else 0.0
    short = gap(beast, figure_of(game, nearest)) - beast.move
    is_in_reach = 0 < short < FOOT_MARCH - ZONE and not mind.holds
    return mind.weights.free_beast / 2 if is_in_reach and model_of(game, hero).might > 1 else 0.0


@compiled
def run_from(game: Game, beast: Figure, x: float, y: float, ux: float, uy: float, far: float) -> float:
    """How far a beast could go from a point, before a barrier or a wood."""
    terrain = game.terrain
    run = first_barrier(game, beast, x, y, ux, uy, far, beast.radius)[0]
    for number in range(terrain.count):
        if terrain.pieces[number].ground == Ground.WOODS:
            enters, leaves = span_of(terrain.pieces[number], x, y, ux, uy, beast.radius)
            if 0 <= enters < min(run, leaves):
                run = enters
    return min(run, run_to_edge(terrain, beast, x, y, ux, uy))
