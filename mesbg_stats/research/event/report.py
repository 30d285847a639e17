"""The report on an event, as the command, the web page and articles ask for it."""

from collections.abc import Sequence
from typing import Any

from ...armies import Army
from ...questions.findings import Findings
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, Parameter
from ...questions.report import report
from ..field.asking import BATTLES, EVENT_BATTLES, GAMES, OF_A_FIELD, POINTS, USUAL_GAMES, as_typed, checked_setting


@report(
    "List building",
    Parameter("army", "army", "Army list", "Your list. On the command line, its file or name, or - to paste it."),
    *OF_A_FIELD,
    GAMES,
    POINTS,
    BATTLES,
)
def event(
    army: Army,
    opponents: Sequence[Army | str] = (),
    weights: Sequence[float] = (),
    games: int = USUAL_GAMES,
    points: int | None = None,
    scenario: Sequence[str] = (),
    table: str | None = None,
    battles: int = EVENT_BATTLES,
    seed: int = DEFAULT_SEED,
    edition: str = DEFAULT_EDITION,
) -> list[Findings]:
    """The record to expect at an event, the worst match-ups, and what to do about them."""
    from . import playing

    setting = checked_setting(scenario, table)
    sides: Any = [as_typed(each, edition) for each in opponents]
    found = playing.event(
        army, sides, weights=weights, games=games, points=points, battles=battles, seed=seed, edition=edition, **setting
    )
    return found.findings()
