"""A battle on the page: its verdict, its course and its replay."""

from collections.abc import Iterator
from time import sleep

from markupsafe import Markup

from ...questions.battle_result import NO_FORECAST, BattleResult
from ...questions.battle_tables import BattleFindings, last_turn_to_show
from ...questions.parameters import Parameter, read_options
from ...support import limits
from ...support.errors import BadInput
from ...support.number_formats import percent, rounded
from ..asked import Typed, filled, tables_of
from ..rendering import Region, render
from ..server.worker import Progress, is_compiling, meanwhile
from .pictures import Line, Mark, Picture, chance
from .verdicts import bold

IN_A_FRAME = "<style>body { padding: 0 3px } h1, footer { display: none }</style>"  # the page around it says these
SIDES = {"a": "ours", "b": "theirs"}
NUMBER = Parameter("number", "whole", "Battle's number", "The battle to replay.", 1, limits.BATTLES, default=1)


def models_left(result: BattleResult) -> Picture:
    last = max(1, last_turn_to_show(result))
    courses = [result.models_left(side)[: last + 1] for side in SIDES]
    most = max(row["high"] for course in courses for row in course)

    def points(course: list[dict[str, float]], key: str) -> list[str]:
        return [f"{100 * row['turn'] / last:.1f},{100 - 100 * row[key] / most:.1f}" for row in course]

    marks, lines = [], []
    for name, tone, course in zip(result.names, SIDES.values(), courses, strict=True):
        marks.append(Mark(name, 0, f"{course[0]['mean']:.0f} to {course[-1]['mean']:.1f}", tone))
        band = [*points(course, "high"), *points(course, "low")[::-1]]
        lines.append(Line(tone, " ".join(points(course, "mean")), " ".join(band)))
    axis = "The mean, in a band that holds four battles in five"
    return Picture("lines", "Models left, turn by turn", marks, axis, lines, (last, int(most)))


def worth_of_loadouts(result: BattleResult) -> list[Picture]:
    rows = [row for row in result.loadouts if row["slain_per_100"] is not None]
    rows.sort(key=lambda row: (row["side"], -row["slain_per_100"]))
    most = max((row["slain_per_100"] for row in rows), default=0)
    marks = [
        Mark(f"{row['models']}× {row['loadout']}", size / most, rounded(size, 0), SIDES[row["side"]])
        for row in (rows if most else ())
        for size in [row["slain_per_100"]]
    ]
    about = "A kill is its striker's, so a banner's help shows in others"
    return [Picture("bars", "Points slain for each 100 spent", marks, about)] if marks else []


def verdict(result: BattleResult) -> Region:
    (ours, theirs), (wins, losses, draws) = result.names, map(result.chance, ("a_wins", "b_wins", "draw"))
    words = Markup("{} wins {} of the battles, and {} wins {}.")
    sentence = words.format(ours, bold(percent(wins)), theirs, bold(percent(losses), "theirs"))
    marks = [chance(ours, wins), chance("Draw", draws, "neither"), chance(theirs, losses, "theirs")]
    margin = max(high - low for low, high in map(result.interval, ("a_wins", "b_wins"))) / 2
    pictures = [Picture("shares", f"Who wins, give or take {percent(margin)}", marks), models_left(result)]
    remark = f"{result.subtitle}. {NO_FORECAST}"
    return "verdict", render(
        "verdict", sentence=sentence, also=result.unequal_points, pictures=pictures, about=result, remark=remark
    )


def course(result: BattleResult, asked: Typed) -> Region:
    """`asked` is the address of the battle, for its replays."""
    return "compare", render("battle", result=result, asked=asked, pictures=worth_of_loadouts(result))


def replay(typed: Typed, is_framed: bool) -> Iterator[str]:
    """A task: one battle as a page. It depends on its seed and number alone, so the ones before it are not played."""
    from ...battles.results.replay import Replay  # numba is slow to import

    number = read_options(filled(typed), {"number": NUMBER})["number"]
    asked = {name: texts for name, texts in typed.items() if name != "number"}
    table = tables_of("battle", asked | {"trials": ["1"]})[0]
    if not isinstance(table, BattleFindings):
        raise BadInput("A replay needs one pair of stances.")
    page = Replay(table.result.matchup, number, table.result.seed or 0).html()
    yield page.replace("</head>", f"{IN_A_FRAME}</head>", 1) if is_framed else page


def compile_simulator() -> Iterator[None]:
    """A task for when the server starts. A player's own first battle could be cancelled before it had compiled."""
    tables_of("battle", {"a": ["F3"], "b": ["F3"], "trials": ["1"]})
    yield None


def wait_for_the_simulator() -> None:
    if is_compiling.get()():
        meanwhile.get()(Progress("Getting battles ready, which takes about a minute the first time", None))
    while is_compiling.get()():
        sleep(0.1)
    meanwhile.get()(Progress("Setting up the table", None))
