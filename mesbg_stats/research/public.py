"""The research functions as users call them. Each is exact unless given `method="simulate"`."""

from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..armies import Army
from ..questions.asking import AnyModel, Options, Side
from ..questions.parameters import DEFAULT_EDITION
from .listings import unit_tables as listings
from .lists import audit as armies
from .lists import finding
from .prices.table import BATTLES, USUAL_BATTLES
from .study import USUAL_OPPONENT, Study
from .units.advice import tactics
from .units.worth import USUAL_RIVER, option_worth, unit_ranking

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Audit:
    """What `audit` finds."""

    army: Army
    obstacles: "DataFrame"  # each loadout at a river, a cliff, a gap and a wall
    route: "DataFrame"  # each loadout on the route
    models_lost: "DataFrame"
    points_lost: "DataFrame"
    across: "DataFrame"  # turn by turn
    broken: float  # the chance that the route alone costs more than half of the models
    most_across_by: int | None  # the first turn by which it is likelier than not that more than half are across
    combat: "DataFrame"  # against the standard opponents


def as_army(army: Army | str | Path, options: Options) -> Army:
    return army if isinstance(army, Army) else finding.list_named(army, options.get("edition", DEFAULT_EDITION))


def advise(a: Side, b: Side, rounds: int = 1, play: str | None = None, **options: Unpack[Options]) -> "DataFrame":
    """Rank the ways in which side a's first model can fight: its grips, strikes, heroic actions and Might."""
    return tactics(Study(options, about=a), a, b, rounds, play).frame()


def worth(
    unit: AnyModel,
    opponent: Side = USUAL_OPPONENT,
    route: str = USUAL_RIVER,
    rounds: int = 1,
    *,
    battles: int = USUAL_BATTLES,
    army: Army | str | Path | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> "DataFrame":
    """What each of a unit's options gains a whole army against the field, and what it changes for one model.

    The army is one of our lists, unless you give yours.
    """
    study = Study(options, executor, army if isinstance(army, Army) else unit)
    host = None if army is None else finding.as_army(army, study.edition)
    return option_worth(study, unit, opponent, route, rounds, BATTLES.checked(battles), host).frame()


def rank(
    opponent: Side = USUAL_OPPONENT,
    by: str = "slaying",
    rounds: int = 1,
    *,
    army: str | None = None,
    side: str | None = None,
    kind: str | None = None,
    battles: int = USUAL_BATTLES,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> "DataFrame":
    """All units alone against one opponent, by "slaying" or "surviving" for their points; or an army's by "worth"."""
    study = Study(options, executor, opponent)
    return unit_ranking(study, opponent, by, rounds, None, army, side, kind, BATTLES.checked(battles)).frame()


def audit(
    army: Army | str | Path,
    route: str = armies.USUAL_ROUTE,
    *,
    turns: int = 12,
    rounds: int = 1,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> Audit:
    """An army list at each kind of obstacle, on a route, and against the standard opponents."""
    army = as_army(army, options)
    study = Study(options, executor, army)
    obstacles = armies.at_obstacles(study, army).frame()
    march = armies.on_the_march(study, army, route, turns)
    summary, models, points, across = (findings.frame() for findings in march[:4])
    combat = armies.in_combat(study, army, rounds).frame()
    return Audit(army, obstacles, summary, models, points, across, march.broken, march.most_across_by, combat)


def match_ups(
    army: Army | str | Path,
    other: Army | str | Path,
    rounds: int = 1,
    *,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> "DataFrame":
    """Every loadout of one list against every loadout of another."""
    army = as_army(army, options)
    return armies.match_ups(Study(options, executor, army), army, as_army(other, options), rounds).frame()


def profiles(
    search: str = "",
    *,
    edition: str = "2024",
    army: str | None = None,
    side: str | None = None,
    kind: str | None = None,
) -> "DataFrame":
    """The profiles, shipped and imported, whose names hold the words searched for."""
    return listings.unit_list(search, edition, army, side, kind).frame()
