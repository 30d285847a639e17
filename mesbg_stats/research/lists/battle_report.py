"""The battle report, as the command and the web page ask for it."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

from ...armies import Army
from ...battles.setup.forces import force_of, told_apart
from ...questions.battle import OF_A_BATTLE, USUAL_BATTLES, USUAL_ROUTE, USUAL_TURNS, USUAL_WIDTH
from ...questions.battle import battle as fight_out
from ...questions.battle_tables import by_stances, each_against_each, in_full
from ...questions.findings import Findings
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED
from ...questions.report import report
from ...support import limits
from ...support.progress import progress

EVERY_STANCE = "all"


@report("List building", *OF_A_BATTLE)
def battle(
    a: Army | str,
    b: Army | str,
    route: str = USUAL_ROUTE,
    width: float = USUAL_WIDTH,
    stances: Sequence[str] = (),
    turns: int = USUAL_TURNS,
    reinforcements: str = "",
    trials: int = USUAL_BATTLES,
    seed: int = DEFAULT_SEED,
    edition: str = DEFAULT_EDITION,
    readings: Sequence[str] = (),
) -> list[Findings]:
    """Fight whole battles, list against list, on a table."""
    given: dict[str, Any] = {"route": route, "width": width, "turns": turns, "reinforcements": reinforcements}
    given |= {"trials": trials, "seed": seed, "edition": edition, "readings": readings}
    if list(stances) == [EVERY_STANCE]:
        return [by_stances([fight_out(a, b, stances=pair, **given) for pair in product(("advance", "hold"), repeat=2)])]
    return in_full(fight_out(a, b, stances=stances or None, **given))


def league(armies: Sequence[Army | str], edition: str = DEFAULT_EDITION, **given: Any) -> Findings:
    """Each army against each other."""
    limits.whole("The number of armies", len(armies), 2, limits.BATTLE_LEAGUE)
    forces = told_apart([force_of(army, edition) for army in armies])
    pairs, results = list(combinations(forces, 2)), []
    with progress("Fighting") as tell:
        for a, b in pairs:
            results.append(fight_out(a, b, edition=edition, **given))
            tell(len(results) / len(pairs))
    return each_against_each([force.name for force in forces], results)
