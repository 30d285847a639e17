"""The report that improves a list, as the command and the web page ask for it."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar

from ...armies import Army
from ...battles.setup.field import STRAIGHT_ROUTE
from ...questions.battle import OF_A_BATTLE
from ...questions.findings import Findings
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, Parameter
from ...questions.report import report
from ...support import limits
from .improvement import USUAL_BATTLES, Progress

watcher = ContextVar[Callable[[Progress], None] | None](
    "watcher", default=None
)  # a door sets it to see the best so far


@report(
    "List building",
    Parameter("army", "army", "Army list", "The list to improve. On the command line, its file, or - to paste it."),
    Parameter(
        "opponents",
        "force",
        "Opponents",
        "A list to do well against; give several for a field. Otherwise the shipped lists, scaled to the points.",
        many=True,
        flags=("--vs",),
    ),
    Parameter("points", "whole", "Points", "The points limit, if not what the list comes to.", 1, limits.POINTS),
    Parameter("keep", "text", "Unit to keep", "A unit of the list to leave as it is.", many=True),
    Parameter("own", "army", "Collection", "The models that you own, written as a list. No others are used."),
    Parameter(
        "battles", "whole", "Battles", "The battles to play in all.", limits.FEWEST_TO_SEARCH, limits.BATTLES, "battles"
    ),
    *(each for each in OF_A_BATTLE if each.name == "route"),
)
def improve(
    army: Army,
    opponents: Sequence[Army | str] = (),
    points: int | None = None,
    keep: Sequence[str] = (),
    own: Army | None = None,
    battles: int = USUAL_BATTLES,
    route: str = STRAIGHT_ROUTE,
    seed: int = DEFAULT_SEED,
    edition: str = DEFAULT_EDITION,
) -> list[Findings]:
    """Search legal lists for a better one, by fighting whole battles."""
    from . import search

    found = search.improve(
        army,
        opponents,
        points=points,
        keep=keep,
        own=own,
        battles=battles,
        route=route,
        seed=seed,
        edition=edition,
        progress=watcher.get(),
    )
    return found.findings()
