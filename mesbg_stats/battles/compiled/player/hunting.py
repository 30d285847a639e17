"""The tactic of riding down an enemy that is too far off to charge, but has Victory Points on its life."""

from math import ceil

from ....combat.compiled.compiling import compiled
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Job, Mind, Tactic
from ..records.state import Figure
from ..table.figures import found, gap, within
from ..table.unseen import is_in_plain_sight
from .candidates import propose
from .closing import place_before
from .judging import joined_by, no_odds, plan_of, talent_of, worth_of
from .rivals import strength_near
from .seeking import is_a_seeker
from .steering import go_towards

LONGEST_HUNT = 3.0  # in Moves


@compiled
def hunt_score(game: Game, mind: Mind, hunter: Figure, quarry: Figure) -> float:
    """What the charge would be worth, over the turns that it takes; or 0 if the quarry is among its army."""
    turns = ceil(gap(hunter, quarry) / hunter.move)
    if not 1 < turns <= mind.turns_left:
        return 0.0
    guards = strength_near(game, mind, quarry.side, quarry.x, quarry.y) - talent_of(mind, quarry).worth
    if guards > talent_of(mind, hunter).worth / 2:
        return 0.0
    return mind.weights.hunting * worth_of(joined_by(game, mind, no_odds(), hunter, quarry, True)) / turns


@compiled
def propose_hunts(game: Game, mind: Mind, hunter: Figure) -> None:
    plan = plan_of(mind, hunter)
    if not mind.weights.hunting or plan.job > Job.HOLD or not is_a_seeker(game, mind, hunter):
        return
    for place in within(game, 1 - hunter.side, hunter, LONGEST_HUNT * hunter.move):
        quarry = found(game, place)
        is_wanted = plan_of(mind, quarry).stake >= mind.weights.least_quarry and mind.orders.marks[quarry.number] >= 0
        if is_wanted and not quarry.aboard and is_in_plain_sight(game, quarry):
            score = hunt_score(game, mind, hunter, quarry)
            if score > 0:
                propose(mind, Tactic.HUNT, quarry.number, score)


@compiled
def try_hunting(game: Game, mind: Mind, hunter: Figure, choice: Choice, quarry: Figure) -> bool:
    x, y = place_before(hunter, quarry)
    return go_towards(game, mind, hunter, choice, x, y, hunter.move_left, 0.0)
