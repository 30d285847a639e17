"""The reports that improve a list and build one, as the command, the web page and articles ask for them."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any

from ...armies import Army
from ...questions.battle import OF_A_BATTLE
from ...questions.findings import Findings
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, Parameter
from ...questions.report import report
from ..field.asking import BATTLES, BUILD_BATTLES, IMPROVE_BATTLES, OF_A_FIELD, POINTS, as_typed, checked_setting
from .improvement import Progress

# A door sets it to see the best list so far.
watcher = ContextVar[Callable[[Progress], None] | None]("watcher", default=None)

KEEP = Parameter("keep", "text", "Unit to keep", "A unit of the list to leave as it is.", many=True)
OWN = Parameter("own", "army", "Collection", "The models that you own, written as a list. No others are used.")


@report(
    "List building",
    Parameter("army", "army", "Army list", "The list to improve. On the command line, its file, or - to paste it."),
    *OF_A_FIELD,
    POINTS,
    KEEP,
    OWN,
    BATTLES,
    *(each for each in OF_A_BATTLE if each.name == "route"),
)
def improve(
    army: Army,
    opponents: Sequence[Army | str] = (),
    weights: Sequence[float] = (),
    points: int | None = None,
    keep: Sequence[str] = (),
    own: Army | None = None,
    scenario: Sequence[str] = (),
    table: str | None = None,
    battles: int = IMPROVE_BATTLES,
    route: str | None = None,
    seed: int = DEFAULT_SEED,
    edition: str = DEFAULT_EDITION,
) -> list[Findings]:
    """Search legal lists for a better one, by fighting whole battles."""
    from . import improving

    given = checked_setting(scenario, table)
    given |= {"weights": weights, "points": points, "keep": keep, "own": own, "battles": battles, "route": route}
    sides: Any = [as_typed(each, edition) for each in opponents]
    return improving.improve(army, sides, seed=seed, edition=edition, progress=watcher.get(), **given).findings()


@report(
    "List building",
    Parameter("army_list", "text", "Army list", 'The army list to build from, such as "Kingdom of Rohan".'),
    POINTS.but(help="The points limit.", flags=("--points",)),
    *OF_A_FIELD,
    KEEP.but(help="A unit that each list must have."),
    OWN,
    BATTLES,
)
def build_list(
    army_list: str,
    points: int,
    opponents: Sequence[Army | str] = (),
    weights: Sequence[float] = (),
    keep: Sequence[str] = (),
    own: Army | None = None,
    scenario: Sequence[str] = (),
    table: str | None = None,
    battles: int = BUILD_BATTLES,
    seed: int = DEFAULT_SEED,
    edition: str = DEFAULT_EDITION,
) -> list[Findings]:
    """Build two or three good lists that are unlike, from nothing or from a collection."""
    from . import building

    given = checked_setting(scenario, table)
    given |= {"weights": weights, "keep": keep, "own": own, "battles": battles, "seed": seed, "edition": edition}
    sides: Any = [as_typed(each, edition) for each in opponents]
    return building.build_list(army_list, points, sides, progress=watcher.get(), **given).findings()
