"""How a fight ends, and what it has cost each side."""

from typing import NamedTuple

from ...engine.large.pieces import Position
from .fighters import Combatant, Fighter
from .line_up import LineUp

OUTCOMES: dict[tuple[int, int], str] = {
    (0, 1): "a_prevails",
    (0, 0): "both_stand",
    (1, 1): "both_slain",
    (1, 0): "b_prevails",
}


class Fought(NamedTuple):
    outcome: str
    a_wins: bool
    b_wins: bool
    a_slain: bool
    b_slain: bool
    a_unhorsed: bool
    b_unhorsed: bool
    a_wounds: int
    b_wounds: int
    a_losses: int
    b_losses: int
    a_might_spent: int
    b_might_spent: int


class Wounded(NamedTuple):
    outcome: str
    unhorsed: bool
    wounds: int
    might_spent: int
    target_might_spent: int


class Toll(NamedTuple):
    """What the fight has cost a model, or a side."""

    standing: bool  # engaged and alive
    unhorsed: bool
    wounds: int
    losses: int
    might: int


def toll_of(fighter: Fighter, who: Combatant) -> Toll:
    body, alive = fighter.body, fighter.body.vitals.wounds > 0
    return Toll(who.engaged and alive, who.unhorsed(body), who.wounds_lost(body), int(not alive), who.might_spent(body))


def with_first_duel(end: Fought, winner: int) -> Fought:
    return Fought(end.outcome, winner == 0, winner == 1, *end[3:])


def as_strikes(end: Fought) -> Wounded:
    """A round that side a was sure to win, as the ending of its strikes."""
    outcome = "slain" if end.b_slain else "survived"
    return Wounded(outcome, end.b_unhorsed, end.b_wounds, end.a_might_spent, end.b_might_spent)


def toll(position: Position, line_up: LineUp, side: int) -> Toll:
    first, models = side * len(line_up.sides[0]), line_up.sides[side]
    tolls = [position.look(place, toll_of, who) for place, who in enumerate(models, first)]
    if len(tolls) == 1:
        return tolls[0]
    standing, unhorsed, wounds, losses, might = zip(*tolls, strict=True)
    return Toll(any(standing), any(unhorsed), sum(wounds), sum(losses), sum(might))


def fought(position: Position, line_up: LineUp) -> Fought:
    """But for who won the first duel, which is the game's mark."""
    a, b = toll(position, line_up, 0), toll(position, line_up, 1)
    slain, costs = (not a.standing, not b.standing), (a.wounds, b.wounds, a.losses, b.losses, a.might, b.might)
    return Fought(OUTCOMES[slain], False, False, *slain, a.unhorsed, b.unhorsed, *costs)


def wounded(position: Position, line_up: LineUp) -> Wounded:
    standing, unhorsed, wounds, _, might = toll(position, line_up, 1)
    return Wounded("survived" if standing else "slain", unhorsed, wounds, toll(position, line_up, 0).might, might)
