"""The questions of terrain."""

from typing import Any, Unpack

from ..engine.small.game import Game
from ..models.model import Model
from ..phases.choices import choices_of, has_choices
from ..phases.movement.charge import HOOKS, Charge
from ..phases.movement.crossing import Crossing
from ..phases.movement.mishaps import Mishap
from ..phases.movement.route import INCH, Leg, read_route
from ..support.words import counted
from .asking import AnyModel, Asking, Options
from .parameters import PARAMETERS
from .question import HURT, QUESTIONS, SPENT, question
from .result import Result
from .using_rules import at_its_best


def on_terrain(success: str = "crossed") -> dict[str, Any]:
    """What the answer holds, for a model that sets out across terrain."""
    return {
        "headline": success,
        "outcomes": (success, "drowned", "slain", "stranded", "unfinished"),
        "events": ("unhorsed",),
        "measures": ("turns", "wounds", *SPENT),
        "clock": "turns",
        "heights": True,
    }


def leg(kind: str, length: float, depth: float = 0) -> tuple[Leg]:
    return (Leg(kind, round(length * INCH), round(depth * INCH)),)


def crossing(name: str, model: AnyModel, route: tuple[Leg, ...], turns: int, options: Options, about: str) -> Result:
    asking = Asking(QUESTIONS[name], options, model)
    rules = Crossing(asking.terms, asking.model(model), route)
    asking.telling = rules.told
    return asking.answer(rules.game(turns), f"{about}, within {counted(turns, 'turn')}")


@question("Terrain", "Swimming a river", **on_terrain())
def swim(model: AnyModel, width: float, *, turns: int = 12, **options: Unpack[Options]) -> Result:
    """Swim a river of deep water."""
    return crossing("swim", model, leg("river", width), turns, options, f' {width:g}" wide')


@question("Terrain", "Jumping a wall", **on_terrain())
def jump(model: AnyModel, height: float, *, turns: int = 12, **options: Unpack[Options]) -> Result:
    """Get over a wall: step over it, jump it or climb it, as its height demands."""
    return crossing("jump", model, leg("wall", height), turns, options, f' {height:g}" high')


@question("Terrain", "Leaping a gap", **on_terrain())
def leap(model: AnyModel, width: float, depth: float, *, turns: int = 12, **options: Unpack[Options]) -> Result:
    """Leap a gap, and fall its depth on a 1."""
    return crossing("leap", model, leg("gap", width, depth), turns, options, f' {width:g}" wide and {depth:g}" deep')


@question("Terrain", "Climbing a cliff", **on_terrain())
def climb(model: AnyModel, height: float, *, turns: int = 12, **options: Unpack[Options]) -> Result:
    """Climb a cliff, starting again after each fall."""
    return crossing("climb", model, leg("cliff", height), turns, options, f' {height:g}" high')


@question(
    "Terrain",
    "Falling",
    PARAMETERS["height"].but(least=0, help="How far it falls."),
    headline="slain",
    outcomes=HURT,
    measures=("wounds", *SPENT),
    heights=True,
)
def fall(model: AnyModel, height: float, **options: Unpack[Options]) -> Result:
    """Fall from a height."""
    asking = Asking(QUESTIONS["fall"], options, model)
    mishap = Mishap(asking.terms, asking.model(model))
    asking.telling = mishap.fall_told
    return asking.answer(mishap.fall(round(height * INCH)), f' {height:g}"')


@question("Terrain", "Crossing a route", **on_terrain())
def cross(model: AnyModel, route: str, *, turns: int = 12, **options: Unpack[Options]) -> Result:
    """Follow a route, such as "open 4, river 3, wall 1, cliff 5, gap 2 depth 4"."""
    return crossing("cross", model, read_route(route), turns, options, f" ({route})")


@question("Terrain", "Charging an enemy", **on_terrain("charged"))
def charge(model: AnyModel, enemy: AnyModel, route: str, *, turns: int = 1, **options: Unpack[Options]) -> Result:
    """Reach an enemy at the end of a route, and pass the tests to charge it."""
    asking = Asking(QUESTIONS["charge"], options, model, enemy)
    ours, theirs, legs = [asking.model(model)], [asking.model(enemy)], read_route(route)

    def set_up(ours: list[Model], theirs: list[Model]) -> tuple[Charge, Game[Any]]:
        return (rules := Charge(asking.terms, ours[0], theirs[0], legs)), rules.game(turns)

    rules, game = at_its_best(asking, ours, theirs, HOOKS if turns == 1 else (), set_up)
    asking.telling = rules.told
    if turns > 1 and has_choices(ours + theirs):
        unused = [
            choice.part.name for sides in ((ours, theirs), (theirs, ours)) for choice in choices_of(*sides, HOOKS)
        ]
        asking.notes += (f"{name} is not used here: it is weighed only in a charge of one turn." for name in unused)
    return asking.answer(game, f" ({route}), within {counted(turns, 'turn')}")
