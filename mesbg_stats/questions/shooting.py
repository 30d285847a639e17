"""The question of shooting."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from ..engine.small.game import Game
from ..models.machines import is_engine, machine_in, machine_model
from ..models.model import Model
from ..phases.shooting import HOOKS, Shooting
from ..support.words import split
from .asking import AnyModel, Asking, Options, Side, side_of
from .parameters import PARAMETERS
from .question import HURT, QUESTIONS, question
from .result import Result
from .using_rules import at_its_best


@question(
    "Combat",
    "Shooting",
    PARAMETERS["target"].but(kind="side", help="The model that it is aimed at, or several: '10x Uruk-hai Warrior'."),
    headline="slain",
    outcomes=HURT,
    events=("unhorsed", "passenger_slain"),
    measures=("wounds", "might_spent", "target_might_spent", "friends_hit", "losses"),
    beside=("losses",),
)
def shoot(
    shooter: Side,
    target: Side,
    in_the_way: Sequence[int | str] = (),
    *,
    passenger: AnyModel | None = None,
    **options: Unpack[Options],
) -> Result:
    """Shoot a volley. What is In The Way is given by its score, such as 4, or by its name, such as "wall"."""
    asking = Asking(QUESTIONS["shoot"], options, shooter, target)
    obstacles = [in_the_way] if isinstance(in_the_way, str) or not isinstance(in_the_way, Sequence) else in_the_way
    obstacles = [piece for each in obstacles for piece in (split(each, ",") if isinstance(each, str) else [each])]
    shooters = asking.side([as_shooter(each, asking.terms.edition.name) for each in side_of(shooter)])
    aimed_at = asking.side(target)
    carried = None if passenger is None else asking.model(passenger)

    def set_up(ours: list[Model], theirs: list[Model]) -> tuple[Shooting, Game[Any]]:
        return (rules := Shooting(asking.terms, ours, theirs, obstacles, carried)), rules.game()

    rules, game = at_its_best(asking, shooters, aimed_at, HOOKS, set_up)
    asking.left_out += rules.left_out()
    asking.telling = rules.told
    return asking.answer(game, f" (In The Way: {', '.join(map(str, obstacles))})" if obstacles else "")


def as_shooter(given: AnyModel, edition: str) -> AnyModel:
    """An engine has its veteran's point of Might, unless its text gives another number."""
    machine = machine_in(given, edition) if isinstance(given, str) else None
    if not machine or not is_engine(machine[0]):
        return given
    unit, count, parts = machine
    return replace(machine_model(unit, ["Might1", *parts]), text=str(given), count=count)
