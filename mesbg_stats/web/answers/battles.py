"""A battle on the page: its verdict, which sharpens as battles finish, and how each scenario goes."""

from collections.abc import Generator, Iterator
from time import sleep

from markupsafe import Markup

from ...questions import battle_tables
from ...questions.battle_result import NO_FORECAST, BattleResult
from ...questions.battle_stages import sharpening
from ...questions.battle_tables import BattleFindings
from ...questions.findings import Findings
from ...questions.parameters import read_options
from ...research.reports import REPORTS
from ...support.number_formats import percent, rounded
from ..asked import Typed, address, tables_of
from ..rendering import Region, render
from ..server.worker import Progress, is_compiling, meanwhile
from .pictures import Line, Mark, Picture, chance
from .verdicts import bold

SIDES = {"a": "ours", "b": "theirs"}
SHOWN_ABOVE = "Where the Victory Points came from"
TO_THE_REPLAY = {"Watch a battle": "#advice"}
FIRST_BATTLES = 96  # behind the first figure
LOOKED_AT = 8  # battles of a scenario, for one to replay
FIGURES_BY_SCENARIO = 10  # battles of each, before any is shown


def models_left(result: BattleResult) -> Picture:
    last = battle_tables.last_turn_to_show(result)
    courses = [[row for row in result.models_left(side) if row["turn"] <= last] for side in SIDES]
    first = courses[0][0]["turn"]
    most = max(row["high"] for course in courses for row in course)

    def points(course: list[dict[str, float]], key: str) -> list[str]:
        turns = max(1, last - first)
        return [f"{100 * (row['turn'] - first) / turns:.1f},{100 - 100 * row[key] / most:.1f}" for row in course]

    marks = []
    lines = []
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
    if not most:
        return []
    marks = []
    for row in rows:
        slain = row["slain_per_100"]
        marks.append(Mark(f"{row['models']}× {row['loadout']}", slain / most, rounded(slain, 0), SIDES[row["side"]]))
    about = "A kill is its striker's, so a banner's help shows in others"
    return [Picture("bars", "Points slain for each 100 spent", marks, about)]


def who_wins(result: BattleResult) -> Picture:
    ours, theirs = result.names
    marks = [
        chance(ours, result.chance("a_wins")),
        chance("Draw", result.chance("draw"), "neither"),
        chance(theirs, result.chance("b_wins"), "theirs"),
    ]
    margin = max(high - low for low, high in map(result.interval, ("a_wins", "b_wins"))) / 2
    return Picture("shares", f"Who wins, give or take {percent(margin)}", marks)


def verdict(result: BattleResult, is_final: bool = True, onward: dict[str, str] | None = None) -> Region:
    ours, theirs = result.names
    digits = 1 if is_final else 0
    wins = bold(percent(result.chance("a_wins"), digits))
    losses = bold(percent(result.chance("b_wins"), digits), "theirs")
    sentence = Markup("{} wins {} of the battles, and {} wins {}.").format(ours, wins, theirs, losses)
    if not is_final:
        sentence = Markup("So far, {}").format(sentence)
    return "verdict", render(
        "verdict",
        sentence=sentence,
        also=result.unequal_points,
        pictures=[who_wins(result), models_left(result)],
        about=result,
        remark=f"{result.subtitle}. {NO_FORECAST}",
        onward=onward,
    )


def usual_battles(result: BattleResult) -> dict[str, int]:
    """For each scenario, the number of an early battle that ended as most did there, if any of the first few did."""
    from ...battles.playing import play
    from ...battles.results.tally import RESULTS, results_of

    rows = result.scenario_rows
    numbers = {}
    for first, row in enumerate(rows, start=1):
        usual = RESULTS.index(max(RESULTS, key=row.__getitem__))
        early = range(first, result.battles + 1, len(rows))[:LOOKED_AT]
        endings = ((each, play(result.matchup, range(each, each + 1), result.seed or 0).outcomes) for each in early)
        numbers[row["scenario"]] = next((each for each, outcomes in endings if results_of(outcomes)[0] == usual), first)
    return numbers


def by_scenario(result: BattleResult, asked: Typed, is_final: bool) -> Region:
    """Each scenario links to a replay of it."""
    rows = battle_tables.ranked_scenarios(result)
    return "compare", render(
        "scenarios",
        names=result.names,
        rows=rows,
        asked=asked,
        numbers=usual_battles(result) if is_final else {},
        summary=battle_tables.best_and_worst(result) if is_final else "The order changes as more battles finish.",
        margin=battle_tables.scenario_margin(result),
    )


def course(result: BattleResult, asked: Typed) -> Region:
    """`asked` is the address of the battle, for its replays."""
    points = battle_tables.victory_points(result) if result.matchup.scenario_files else None
    return "advice", render("battle", result=result, asked=asked, points=points, pictures=worth_of_loadouts(result))


def onward_from(asked: Typed) -> dict[str, str]:
    """A battle between two lines has more to it than a fresh deployment can take: its replay leads on in its place."""
    if asked.keys() & {"route", "width", "stances", "reinforcements", "turns"} or asked.get("scenario", [])[1:]:
        return {}
    return {"What now?": address("what_now", {key: asked[key] for key in asked if key != "trials"})}


def fought(asked: Typed) -> Generator[Region, None, list[Findings]]:
    """Show a battle as it is fought. Returns its tables."""
    trials = read_options(asked, {"trials": REPORTS["battle"].parameters["trials"]})["trials"]
    first = tables_of("battle", asked | {"trials": [str(min(trials, FIRST_BATTLES))]})[0]
    assert isinstance(first, BattleFindings)
    for result in sharpening(first.result, trials):
        is_final = result.battles >= trials
        yield verdict(result, is_final, (TO_THE_REPLAY if is_final else {}) | onward_from(asked))
        scenarios = len(result.scenario_rows)
        if scenarios > 1 and result.battles >= FIGURES_BY_SCENARIO * scenarios:
            yield by_scenario(result, asked, is_final=False)
    yield course(result, asked)
    if scenarios > 1:  # its links need the replay's frame
        yield by_scenario(result, asked, is_final=True)
    return battle_tables.in_full(result)


def still_to_show(tables: list[Findings]) -> list[Findings]:
    return [table for table in tables if table.title != SHOWN_ABOVE]


def compile_simulator() -> Iterator[None]:
    """A task for when the server starts. A player's own first battle could be cancelled before it had compiled."""
    tables_of("battle", {"a": ["F3"], "b": ["F3"], "trials": ["1"]})
    yield None


def wait_for_the_simulator() -> None:
    if is_compiling.get()():
        meanwhile.get()(Progress("Getting battles ready, which takes a few minutes the first time", None))
    while is_compiling.get()():
        sleep(0.1)
    meanwhile.get()(Progress("Setting up the table", None))
