"""The report on a position, as the command and the web page ask for it."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any

from ...armies import Army
from ...questions.battle import OF_A_BATTLE
from ...questions.battle_arguments import SCENARIO, START, refuse_files
from ...questions.findings import Findings
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED
from ...questions.report import report
from ...questions.what_now import PRIORITY, SIDE, TRIALS, USUAL_TRIALS, WhatNow, stages

watcher = ContextVar[Callable[[WhatNow], None]]("watcher", default=lambda stage: None)  # a door sees each stage


@report(
    "List building",
    *(each for each in OF_A_BATTLE if each.name in ("a", "b", "table", "orders")),
    START.but(help="The position, as JSON or as a link of the page has it. Otherwise the armies are deployed afresh."),
    SCENARIO.but(help="The scenario of a fresh deployment, or straight."),
    SIDE,
    PRIORITY,
    TRIALS,
)
def what_now(
    a: Army | str,
    b: Army | str,
    start: str | None = None,
    side: str = "a",
    priority: str | None = None,
    scenario: str | None = None,
    table: str | None = None,
    orders: Sequence[str] = (),
    trials: int = USUAL_TRIALS,
    seed: int = DEFAULT_SEED,
    edition: str = DEFAULT_EDITION,
    readings: Sequence[str] = (),
) -> list[Findings]:
    """The odds from a position, and the choices at hand, ranked."""
    given: dict[str, Any] = {"scenario": scenario, "table": table, "start": start}
    refuse_files(given)
    given |= {"orders": orders or None, "seed": seed, "edition": edition, "readings": readings}
    for stage in stages(a, b, side=side, priority=priority, trials=trials, **given):
        watcher.get()(stage)
    return stage.findings()
