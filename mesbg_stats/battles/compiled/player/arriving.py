"""Making room at the table's edge, for the rest of a warband that is coming on."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Mind
from ..records.state import Figure, Stage
from ..rules.arrivals import next_to_arrive
from ..rules.walking import end_of_path
from ..table.geometry import edge_normal, hand_of, to_edge, turned
from .steering import go_towards

WAYS_IN = (1.0, 0.7, 0.2)  # the cosines of the ways that a model tries, from straight in
DOORWAY = 2.5  # the inches from the edge that the others need


@compiled
def blocks_the_way_in(game: Game, figure: Figure, choice: Choice) -> bool:
    """Whether a model that has just arrived would end its move where friends have yet to come on."""
    state = game.state
    if state.stage != Stage.ARRIVALS or state.warband == NOBODY or choice.deed != Deed.WALK or not choice.last:
        return False
    x, y = end_of_path(figure, choice)
    is_at_the_edge = to_edge(game.terrain, state.entry_edge, x, y) < DOORWAY + figure.radius
    return is_at_the_edge and next_to_arrive(game, state.warband) != NOBODY


@compiled
def clear_the_way_in(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    inward_x, inward_y = edge_normal(game.state.entry_edge)
    far = figure.whole_move
    for attempt in range(1, 2 * len(WAYS_IN)):
        ux, uy = turned(inward_x, inward_y, WAYS_IN[attempt // 2], hand_of(attempt))
        choice.target = NOBODY
        choice.last = True
        if go_towards(game, mind, figure, choice, figure.x + far * ux, figure.y + far * uy, figure.move_left, 0.0):
            if not blocks_the_way_in(game, figure, choice):
                return True
    return choice.legs > 0
