"""The reports, as the command, the web page and articles ask for them."""

from collections.abc import Sequence
from typing import Unpack

from ..armies import Army
from ..questions.asking import AnyModel, Options, Side
from ..questions.findings import Findings
from ..questions.parameters import PARAMETERS, Parameter
from ..questions.report import REPORTS, report
from ..support import limits
from ..support.errors import BadInput
from .event.report import event  # noqa: F401  (it registers itself)
from .improve import report as improving  # noqa: F401  (it registers itself)
from .listings.muster_roll import muster_roll
from .lists import audit as armies
from .lists.battle_report import battle  # noqa: F401  (it registers itself)
from .lists.what_now_report import what_now  # noqa: F401  (it registers itself)
from .prices.table import BATTLES, USUAL_BATTLES
from .study import USUAL_OPPONENT, Study
from .units.advice import tactics
from .units.worth import RANKINGS, USUAL_RIVER, option_worth, unit_ranking

__all__ = ["REPORTS"]  # doors take it from here, where it is complete

TOP = Parameter("top", "whole", "Number to show", "How many units to show; 0 for all.", 0, limits.CELLS)


@report(
    "Combat",
    PARAMETERS["a"].but(help="Our side; its first model gets the advice."),
    PARAMETERS["b"].but(flags=("--vs",)),
)
def advise(a: Side, b: Side, rounds: int = 1, play: str | None = None, **options: Unpack[Options]) -> list[Findings]:
    """Rank a model's options in a fight: grips, strikes, heroic actions, keeping the Might."""
    return [tactics(Study(options), a, b, rounds, play)]


@report(
    "List building",
    BATTLES,
    Parameter("army", "army", "Your list", "The list to price the options in. Otherwise it is one of ours."),
)
def worth(
    unit: AnyModel,
    opponent: Side = USUAL_OPPONENT,
    route: str = USUAL_RIVER,
    rounds: int = 1,
    battles: int = USUAL_BATTLES,
    *,
    army: Army | None = None,
    **options: Unpack[Options],
) -> list[Findings]:
    """Is it worth the points? What each of a unit's options buys and costs."""
    return [option_worth(Study(options), unit, opponent, route, rounds, BATTLES.checked(battles), army)]


@report(
    "List building",
    TOP,
    BATTLES.but(help="In ranking by worth, about how many battles each list plays."),
    Parameter(
        "by",
        "choice",
        "Ranking",
        "Slaying or surviving, alone against the opponent; or worth, in a whole army of one army list.",
        choices=tuple(RANKINGS),
    ),
    Parameter("army", "text", "Army", "Only this army's units, or those with a keyword such as Gondor."),
    Parameter("side", "choice", "Side", "Only this side's units.", choices=("good", "evil")),
    Parameter("kind", "text", "Kind", "Only this kind of unit: hero, warrior, infantry, cavalry or monster."),
)
def rank(
    opponent: Side = USUAL_OPPONENT,
    by: str = "slaying",
    rounds: int = 1,
    top: int = 20,
    army: str | None = None,
    side: str | None = None,
    kind: str | None = None,
    battles: int = USUAL_BATTLES,
    **options: Unpack[Options],
) -> list[Findings]:
    """Rank units by slaying or surviving for their points, or by their worth to an army."""
    most = TOP.checked(top) or None
    return [unit_ranking(Study(options), opponent, by, rounds, most, army, side, kind, BATTLES.checked(battles))]


@report(
    "List building",
    Parameter(
        "army",
        "army",
        "Army list",
        "A list, typed or exported. On the command line: its file, a shipped list such as mordor, or - to paste it.",
    ),
    Parameter("other", "army", "Opposing list", "Another list, to match it against.", flags=("--vs",)),
    PARAMETERS["route"].but(many=True, help="A route to cross. Give several to compare them."),
)
def army(
    army: Army,
    other: Army | None = None,
    route: Sequence[str] = (armies.USUAL_ROUTE,),
    turns: int = 12,
    rounds: int = 1,
    **options: Unpack[Options],
) -> list[Findings]:
    """Check an army list and audit it, or see how it fares against another."""
    study, routes = Study(options), list(dict.fromkeys(route))
    if other and (routes, turns) != ([armies.USUAL_ROUTE], 12):
        raise BadInput("An opposing list gets only the battle and the match-ups, so leave out the route and the turns.")
    if other:
        match_ups = armies.match_ups(study, army, other, rounds)
        return [armies.in_battle(study, army, other), muster_roll(army), muster_roll(other), match_ups]
    limits.whole("The number of routes", len(routes), 1, limits.OBSTACLES)
    obstacles = armies.at_obstacles(study, army)
    marches = {each: armies.on_the_march(study, army, each, turns) for each in routes}
    crossings = [march.summary for march in marches.values()]
    if len(routes) > 1:
        return [
            muster_roll(army),
            obstacles,
            armies.in_combat(study, army, rounds),
            *crossings,
            armies.routes_compared(army, marches),
        ]
    return [muster_roll(army), obstacles, *crossings, armies.in_combat(study, army, rounds)]
