"""Choices that a user makes in the player's place, to see how they turn out."""

from ....combat.compiled.codes import Action
from ....combat.compiled.compiling import compiled
from ....combat.compiled.magic import will_to_cast
from ..records.choice import Choice, Decision, Deed
from ..records.game import Game
from ..records.mind import ForcedChoice, Mind
from ..records.state import Phase
from ..rules.flow import is_allowed
from .moves import blank

FORCED_WILL = 2


@compiled
def force(game: Game, mind: Mind, forced: ForcedChoice, choice: Choice) -> bool:
    """Fill in a choice, if it can be made now. To declare no action is to pass in the Move phase."""
    blank(choice)
    choice.model = forced.model
    choice.option = forced.option
    choice.target = forced.target
    if forced.decision == Decision.DECLARE and forced.option == Action.NONE:
        choice.passes = game.state.phase == Phase.MOVE
        return choice.passes
    if forced.decision == Decision.MOVE:
        if game.state.active != forced.model:
            return False
        choice.deed = Deed.CAST
        choice.will = min(FORCED_WILL, will_to_cast(game.rules, game.troops.models[forced.model]))
        choice.last = False
    return is_allowed(game, forced.decision, choice)


@compiled
def is_forced(game: Game, mind: Mind, decision: int, choice: Choice) -> bool:
    for place in range(mind.orders.forced_count):
        forced = mind.orders.forced[place]
        if forced.decision == decision and force(game, mind, forced, choice):
            return True
    blank(choice)
    return False
