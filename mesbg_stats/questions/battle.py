"""A whole battle, list against list."""

import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, Unpack, cast

from ..armies import Army
from ..battles.setup.forces import AnyForce, Force
from ..support import limits
from ..support.errors import BadInput, TooLargeWarning
from .asking import Asking, Options
from .battle_result import BattleResult
from .parameters import OPTIONS, PARAMETERS, Parameter
from .question import QUESTIONS, question

USUAL_ROUTE, USUAL_WIDTH, USUAL_TURNS, USUAL_BATTLES = "open 24", 48, 20, 10_000
FORCE = 'A list file, a shipped list such as mordor, or model text such as "20x Dwarf Warrior + shield; Dwarf Captain".'
OF_A_BATTLE = (
    Parameter("a", "force", "Army", FORCE),
    Parameter("b", "force", "Enemy", "The enemy army, given in the same way."),
    PARAMETERS["route"].but(
        help='The ground between the front ranks, from our side, such as "open 8, river 3, open 8".'
    ),
    PARAMETERS["width"].but(
        help="The table's width. A few inches make a pass or a bridge.", least=1, most=limits.TABLE
    ),
    Parameter(
        "stances",
        "text",
        "Stances",
        "Whether each side is to advance or hold, such as advance,hold; or all, to compare. Otherwise a side holds "
        "if it shoots far better.",
        phrase="stances: {}".format,
        many=True,
    ),
    PARAMETERS["turns"].but(help="The most turns that a battle lasts."),
    Parameter(
        "reinforcements",
        "text",
        "Reinforcements",
        'Warbands that arrive late, by side and number: "a2 on turn 3; b1 on 4+".',
        phrase="reinforcements: {}".format,
    ),
    OPTIONS["trials"].but(help="The battles to play.", most=limits.BATTLES, unit="battles"),
)
EXECUTOR = Parameter("executor", "text", "Executor", "Workers to share the battles among.", many=True)


@question(
    "List building",
    "Battle",
    *OF_A_BATTLE,
    EXECUTOR,
    headline="a_wins",
    outcomes=("a_wins", "b_wins", "draw"),
    events=("a_broken", "b_broken", "a_quartered", "b_quartered"),
    measures=(
        "turns",
        "a_losses",
        "b_losses",
        "a_points_lost",
        "b_points_lost",
        "a_victory_points",
        "b_victory_points",
    ),
    clock="turns",
)
def battle(  # type: ignore[misc]
    a: AnyForce | Force,
    b: AnyForce | Force,
    route: str = USUAL_ROUTE,
    *,
    width: float = USUAL_WIDTH,
    stances: Sequence[str] | None = None,
    turns: int = USUAL_TURNS,
    reinforcements: str = "",
    trials: int = USUAL_BATTLES,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> BattleResult:
    """Fight whole battles, list against list, on a table.

    A side is an `Army`, the `Path` of a list, the name of a shipped list, or model text with ";" and counts. `stances`
    is a pair of "advance" or "hold". The same seed gives the same result on any threads, and on any `executor`.
    """
    from ..battles.setup.matchup import Field, Matchup
    from ..battles.results.tally import tally_battles

    read_for: Any = next((each.edition for each in (a, b) if isinstance(each, Army | Force)), None)
    if read_for:
        options.setdefault("edition", read_for)
    asking = Asking(QUESTIONS["battle"], cast(Options, options), a, b)
    if asking.terms.price:
        raise BadInput("A battle spends Might by rules of thumb, so it takes no price of Might.", "might_price")
    matchup = Matchup(a, b, Field(route, width, stances, turns, reinforcements), asking.terms)
    if asking.method == "exact":
        warnings.warn("A battle has no exact answer, so it is simulated.", TooLargeWarning, stacklevel=3)
    return BattleResult.of(asking, matchup, tally_battles(matchup, trials, asking.seed, executor), trials)
