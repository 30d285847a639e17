"""What the reports that play against a field have in common."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextvars import ContextVar
from typing import Any, NamedTuple

from ...armies import Army
from ...battles.setup.forces import Force, force_of
from ...battles.setup.shipped import is_field_name, shipped_list
from ...questions.battle_arguments import SCENARIO, TABLE, refuse_files
from ...questions.parameters import Parameter
from ...support import limits

# These are sized for half a minute, three minutes and five minutes on two cores.
EVENT_BATTLES = 7_200
IMPROVE_BATTLES = 30_000
BUILD_BATTLES = 48_000
USUAL_GAMES = 6
MOST_GAMES = 50

GAMES = Parameter("games", "whole", "Games", "The games that you will play.", 1, MOST_GAMES, "games")
OPPONENTS = Parameter(
    "opponents",
    "force",
    "Opponents",
    "A list that you may meet: one of your club's, or one of ours such as field:goblin-town. Give several for a field. "
    "Otherwise our whole field is played, fitted to the points.",
    many=True,
    flags=("--vs",),
)
OF_A_FIELD = (
    OPPONENTS,
    Parameter(
        "weights",
        "number",
        "Weights",
        "How often an opponent is met, beside the others: one number for each, in the same order.",
        many=True,
        flags=("--weight",),
    ),
    SCENARIO.but(
        help="A scenario, a pool of them, matched (all 24, equally often, which is usual), or straight (To the Death "
        "between two lines).",
        many=True,
    ),
    TABLE,
)
POINTS = Parameter(
    "points",
    "whole",
    "Points",
    "The points limit, if not the one that the list states or what it comes to.",
    1,
    limits.POINTS,
)
BATTLES = Parameter(
    "battles", "whole", "Battles", "The battles to play in all.", limits.FEWEST_TO_SEARCH, limits.BATTLES, "battles"
)


class Caller(NamedTuple):
    """Only the command may have files read, or give an executor. A web request and an article may not."""

    reads_files: bool = False
    executor: Executor | None = None


caller = ContextVar("caller", default=Caller())  # noqa: B039  (it cannot be changed)


def checked_setting(scenario: Sequence[str], table: str | None) -> dict[str, Any]:
    setting: dict[str, Any] = {"scenario": scenario or None, "table": table}
    if not caller.get().reads_files:
        refuse_files(setting)
    return setting | {"executor": caller.get().executor}


def as_typed(side: Army | str, edition: str) -> Army | Force | str:
    """A report is given lists already read. Its text is model text or a shipped list's name, and never a file's."""
    if isinstance(side, Army) or is_field_name(side):
        return side
    return shipped_list(side, edition) or force_of(side, edition)
