"""What it is worth to hold a war beast, to keep out of its way, and to call a heroic action from its back."""

from ....combat.compiled.codes import Action
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import ZONE
from ..records.state import Figure
from ..rules.activation import FOOT_MARCH
from ..rules.trampling import holding_strength
from ..table.figures import figure_of, found, gap, model_of, nearest_enemy, stats_of, within
from ..table.machines import post_of
from .judging import plan_of, prospect_of
from .study import FAST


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
    """Of a charge on a beast that has yet to move. Too few chargers are trampled."""
    strength = stats_of(game, beast).strength
    if holding_strength(game, beast) > strength:
        return 0.0
    if strength_against(game, mind, beast) > strength:
        return mind.weights.hold_beast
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
