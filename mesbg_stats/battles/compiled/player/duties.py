"""What a model does before any tactic is weighed: put out its flames, or make a charge that it is bound to."""

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Mind, Tactic
from ..records.state import Figure
from ..rules.challenges import is_bound_to_charge
from ..rules.moving import may_dismount, may_put_out
from ..table.figures import figure_of, found, has_rule_at, is_so, within
from .candidates import propose, take_best
from .charges import charge_score, try_charge
from .steering import go_towards


@compiled
def try_bound_charge(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """The best charge that has a path, of those that a model is bound to make."""
    mind.candidate_count = 0
    for place in within(game, 1 - figure.side, figure, figure.move_left):
        enemy = found(game, place)
        if is_bound_to_charge(game, figure, enemy):
            propose(mind, Tactic.CHARGE, enemy.number, charge_score(game, mind, figure, enemy))
    while mind.candidate_count:
        target = figure_of(game, take_best(mind)[1])
        choice.legs = 0
        if try_charge(game, mind, figure, choice, target):
            return True
    return False


@compiled
def choose_duty(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    if may_put_out(game, figure) and not figure.must_charge:
        choice.deed = Deed.PUT_OUT
        return True
    if is_so(game, figure, Fact.ABLAZE) and may_dismount(game, figure) and mind.turns_left > 1:
        choice.deed = Deed.DISMOUNT
        choice.last = False
        return True
    if not has_rule_at(game, figure, Hook.DUTY) and figure.challenges == NOBODY:
        return False
    if figure.may_charge and try_bound_charge(game, mind, figure, choice):
        return True
    choice.target = NOBODY
    choice.legs = 0
    choice.last = True
    if figure.rescues == NOBODY or figure.must_charge:
        return False
    friend = figure_of(game, figure.rescues)
    if not go_towards(game, mind, figure, choice, friend.x, friend.y, figure.move_left, 0.0):
        choice.deed = Deed.WALK
    return True
