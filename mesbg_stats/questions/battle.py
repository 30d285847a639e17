"""A whole battle, list against list."""

import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from math import ceil
from pathlib import Path
from typing import Any, Unpack, cast

from ..armies import Army
from ..battles.setup.forces import AnyForce, Force, force_of
from ..support import limits
from ..support.errors import BadInput, TooLargeWarning
from .asking import Asking, Options
from .battle_arguments import (
    ORDERS,
    SCENARIO,
    START,
    TABLE,
    AnyStart,
    read_orders,
    read_scenario,
    read_start,
    read_table,
)
from .battle_result import BattleResult
from .parameters import OPTIONS, PARAMETERS, Parameter
from .question import QUESTIONS, question

STRAIGHT_BATTLES = 10_000
SCENARIO_BATTLES = 2_400
FORCE = 'A list file, a shipped list such as mordor, or model text such as "20x Dwarf Warrior + shield; Dwarf Captain".'
OF_A_BATTLE = (
    Parameter("a", "force", "Army", FORCE),
    Parameter("b", "force", "Enemy", "The enemy army, given in the same way."),
    SCENARIO,
    TABLE,
    ORDERS,
    PARAMETERS["route"].but(
        help="For a straight fight, the ground between the front ranks, from our side, such as "
        '"open 8, river 3, open 8".'
    ),
    PARAMETERS["width"].but(
        help="For a straight fight, the table's width: usually 48. A few inches make a pass or a bridge.",
        least=1,
        most=limits.TABLE,
    ),
    Parameter(
        "stances",
        "text",
        "Stances",
        "Whether each side is to advance or hold, such as advance,hold; or all, to compare. Otherwise a side holds "
        "while its shooting pays.",
        phrase="stances: {}".format,
        many=True,
    ),
    PARAMETERS["turns"].but(help="The most turns that a battle lasts: usually 12, or 20 in a straight fight."),
    Parameter(
        "reinforcements",
        "text",
        "Reinforcements",
        'Warbands that arrive late, by side and number: "a2 on turn 3; b1 on 4+".',
        phrase="reinforcements: {}".format,
    ),
    OPTIONS["trials"].but(
        help=f"The battles to play: usually {SCENARIO_BATTLES:,}, or {STRAIGHT_BATTLES:,} in a straight fight. "
        "It is rounded up, so that each scenario has as many.",
        most=limits.BATTLES,
        unit="battles",
    ),
)
EXECUTOR = Parameter("executor", "text", "Executor", "Workers to share the battles among.", many=True)


@question(
    "List building",
    "Battle",
    *OF_A_BATTLE,
    START.but(many=True),  # so that a sweep does not take a position's keys for its cells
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
    route: str | None = None,
    *,
    scenario: str | Path | Sequence[str | Path] | None = None,
    table: str | Path | None = None,
    orders: Sequence[str] | None = None,
    start: AnyStart | None = None,
    width: float | None = None,
    stances: Sequence[str] | None = None,
    turns: int | None = None,
    reinforcements: str = "",
    trials: int | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> BattleResult:
    """Fight whole battles, list against list, on a table.

    A side is an `Army`, the `Path` of a list, the name of a shipped list, or model text with ";" and counts.
    `scenario` is a name or a file, several of those, "matched" or "straight". `table` is "open", "light", "standard",
    "dense" or a file. `orders` has a text for each side, and `stances` is a pair of "advance" or "hold". `start` is
    a position from `replay.position(turn)`, or its file. The same seed gives the same result on any threads, and on
    any `executor`.
    """
    from ..battles.results.tally import tally_battles
    from ..battles.setup.field import Field
    from ..battles.setup.matchup import Matchup

    read_for: Any = next((each.edition for each in (a, b) if isinstance(each, Army | Force)), None)
    if read_for:
        options.setdefault("edition", read_for)
    asking = Asking(QUESTIONS["battle"], cast(Options, options), a, b)
    if asking.terms.price:
        raise BadInput("A battle spends Might by rules of thumb, so it takes no price of Might.", "might_price")
    field = Field(
        route, width, stances, turns, reinforcements, read_scenario(scenario), read_table(table), read_orders(orders)
    )
    if start is None:
        matchup = Matchup(a, b, field, asking.terms)
    else:
        from ..battles.results.positions import resume

        forces = [force_of(side, asking.terms.edition.name) for side in (a, b)]
        with START.blamed():
            matchup = resume(forces[0], forces[1], field, asking.terms, read_start(start))
    if asking.method == "exact":
        warnings.warn("A battle has no exact answer, so it is simulated.", TooLargeWarning, stacklevel=3)
    if trials is None:
        trials = SCENARIO_BATTLES if matchup.scenario_files else STRAIGHT_BATTLES
    scenarios = len(matchup.scenario_names)
    trials = scenarios * ceil(trials / scenarios)
    return BattleResult.of(asking, matchup, tally_battles(matchup, trials, asking.seed, executor), trials)
