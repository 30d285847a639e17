"""The battle report, as the command and the web page ask for it."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

from ...armies import Army
from ...battles.setup.forces import force_of, told_apart
from ...questions.battle import OF_A_BATTLE
from ...questions.battle import battle as fight_out
from ...questions.battle_arguments import SCENARIO, START, refuse_files
from ...questions.battle_tables import by_stances, each_against_each, in_full
from ...questions.findings import Findings
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED
from ...questions.report import report
from ...support import limits
from ...support.progress import progress

EVERY_STANCE = "all"


@report("List building", *OF_A_BATTLE, SCENARIO.but(many=True), START)
def battle(
    a: Army | str,
    b: Army | str,
    scenario: Sequence[str] = (),
    table: str | None = None,
    orders: Sequence[str] = (),
    route: str | None = None,
    width: float | None = None,
    stances: Sequence[str] = (),
    turns: int | None = None,
    reinforcements: str = "",
    start: str | None = None,
    trials: int | None = None,
    seed: int = DEFAULT_SEED,
    edition: str = DEFAULT_EDITION,
    readings: Sequence[str] = (),
) -> list[Findings]:
    """Fight whole battles, list against list, on a table.

    A web request calls this, so it reads no files. The command, which does, calls `battle_tables`.
    """
    given: dict[str, Any] = {"scenario": scenario or None, "table": table, "start": start}
    refuse_files(given)
    given |= {"orders": orders or None, "route": route, "width": width, "turns": turns}
    given |= {
        "reinforcements": reinforcements,
        "trials": trials,
        "seed": seed,
        "edition": edition,
        "readings": readings,
    }
    return battle_tables(a, b, stances=stances or None, **given)


def battle_tables(a: Army | str, b: Army | str, stances: Sequence[str] | None, **given: Any) -> list[Findings]:
    if stances and list(stances) == [EVERY_STANCE]:
        return [by_stances([fight_out(a, b, stances=pair, **given) for pair in product(("advance", "hold"), repeat=2)])]
    return in_full(fight_out(a, b, stances=stances, **given))


def league(armies: Sequence[Army | str], edition: str = DEFAULT_EDITION, **given: Any) -> Findings:
    """Each army against each other."""
    limits.whole("The number of armies", len(armies), 2, limits.BATTLE_LEAGUE)
    forces = told_apart([force_of(army, edition) for army in armies])
    pairs = list(combinations(forces, 2))
    results = []
    with progress("Fighting") as tell:
        for a, b in pairs:
            results.append(fight_out(a, b, edition=edition, **given))
            tell(len(results) / len(pairs))
    return each_against_each([force.name for force in forces], results)
