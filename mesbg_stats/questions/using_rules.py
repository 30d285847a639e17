"""Outside a fight, the rules that leave a choice are settled by solving the question for each way to choose."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ..engine.small.game import Game
from ..models.model import Model
from ..phases.choices import choices_of, has_choices, ways_to_choose
from ..rulebook.parts import Use
from ..support.errors import Impossible
from .asking import Asking

R = TypeVar("R")


def at_its_best(
    asking: Asking,
    ours: list[Model],
    theirs: list[Model],
    points: Collection[str],
    set_up: Callable[[list[Model], list[Model]], tuple[R, Game[Any]]],
) -> tuple[R, Game[Any]]:
    """The question as set up for our best choice, against the enemy's best answer to it."""
    if not has_choices([*ours, *theirs]):
        return set_up(ours, theirs)

    def answers(side: list[Model], used: list[Use]) -> Iterator[tuple[tuple[float, ...], list[Use], R, Game[Any]]]:
        for enemies, their_uses in ways_to_choose(theirs, choices_of(theirs, ours, points)):
            with suppress(Impossible):
                rules, game = set_up(side, enemies)
                yield worth(game), used + their_uses, rules, game

    ways = (list(answers(*way)) for way in ways_to_choose(ours, choices_of(ours, theirs, points)))
    best = max((min(each, key=first) for each in ways if each), key=first, default=None)
    if not best:
        return set_up(ours, theirs)  # which says why it cannot be done
    asking.notes += (f"{use} is used, as it helps its side here." for use in best[1])
    return best[2], best[3]


def first(answer: tuple[Any, ...]) -> Any:
    return answer[0]


def worth(game: Game[Any]) -> tuple[float, ...]:
    """What a game is worth to its first player, by that player's first two goals."""
    assert game.goals
    values = [(chance, game.goals(ending, turn)[0]) for (ending, turn), chance in game.odds.items()]
    return tuple(round(sum(chance * goals[goal] for chance, goals in values), 12) for goal in (0, 1))
