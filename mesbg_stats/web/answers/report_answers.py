"""The answer to a report: a sentence and a picture, its tables, and then its files."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from ...armies import parse_army
from ...questions.battle_result import NO_FORECAST
from ...questions.battle_tables import BattleFindings
from ...questions.findings import Findings, Plot
from ...research.listings.muster_roll import muster_roll
from ...research.lists.battle_report import EVERY_STANCE
from ...research.units.worth import GAIN_IN_AN_ARMY
from ...support.errors import BadInput
from ...support.number_formats import percent, rounded
from ...support.words import full_stop
from ..asked import Typed, address, command, edition_in, file_of, filled, list_files, tables_of
from ..downloads import offer
from ..rendering import Region, as_download, render
from . import battles, events, improving
from .pictures import Mark, Picture, bars_of, grid_of
from .verdicts import bold

Lead = tuple[str, list[Picture]]

SEARCHES = ("improve", "build_list")
LEADERS = 8  # of a ranking, in its picture

# The page's own, which are smaller than the commands', so that a player at the table is not kept waiting.
DEFAULTS: dict[str, Typed] = {"battle": {"trials": ["2400"]}}


def of_any(tables: list[Findings]) -> Lead:
    last = tables[-1]
    return full_stop(last.title), bars_of(last)


def of_advice(tables: list[Findings]) -> Lead:
    best = tables[0].rows[0]
    words = Markup("The best way to fight is {}: it slays {} of the time, and is slain {} of the time.")
    slays, dies = bold(percent(best["slays"])), bold(percent(best["dies"]), "theirs")
    return words.format(bold(best["option"]), slays, dies), bars_of(tables[0])


def of_prices(options: Findings) -> Region:
    """A unit's options by what they gain a whole army, and then by what they do for one model."""
    best_first = sorted((row for row in options.rows if row["gain"] is not None), key=lambda row: -row["gain"])
    pictures = bars_of(replace(options, rows=best_first, plot=Plot(GAIN_IN_AN_ARMY.with_at_most(0), ("option",))))
    sentence, method, *_ = options.notes
    about = replace(options, basis=options.basis.replace("exact", "one model's figures are exact"))
    shown = {"sentence": sentence, "also": of_options([options])[0], "pictures": pictures, "remark": method}
    return "verdict", render("verdict", about=about, **shown)


def of_stances(tables: list[Findings]) -> Lead:
    (table,) = tables
    ours, theirs = (column.heading for column in table.columns[:2])
    marks = []
    for row in table.rows:
        label = f"{ours} {row['stance']}s, and {theirs} {row['enemy_stance']}s"
        marks.append(Mark(label, row["a_wins"], percent(row["a_wins"], 0)))
    low, *_, high = (bold(mark.figure) for mark in sorted(marks, key=lambda mark: mark.size))
    sentence = Markup("By who advances and who holds, {} wins from {} to {} of the battles.").format(ours, low, high)
    return sentence, [Picture("bars", f"{ours} wins", marks)]


def of_options(tables: list[Findings]) -> Lead:
    """The option that does most for the chance to slay and the chance to survive, together."""
    base, *options = tables[0].rows
    gains = {row["option"]: (row["slays_change"] or 0) + (row["survives_change"] or 0) for row in options}
    best = max(options, key=lambda row: gains[row["option"]] / max(1, row["points"]), default=None)
    pictures = bars_of(replace(tables[0], plot=tables[0].plot and tables[0].plot._replace(across=())))
    if not best or gains[best["option"]] <= 0:
        return "None of its options helps it alone against this opponent.", pictures
    words = Markup(
        "Alone against this opponent, {} helps most: it slays {} and survives {}, against {} and {} without."
    )
    figures = [percent(row[key]) for row in (best, base) for key in ("slays", "survives")]
    return words.format(bold(best["option"]), *map(bold, figures[:2]), *figures[2:]), pictures


def of_a_ranking(tables: list[Findings]) -> Lead:
    assert tables[0].plot
    value = tables[0].plot.value
    if value.key == GAIN_IN_AN_ARMY.key:  # its first note allows for luck
        return tables[0].notes[0], bars_of(tables[0])
    best, *others = (rounded(row[value.key], 2) for row in tables[0].rows)
    tied = "equal first" if best in others else "first"
    leaders = replace(tables[0], rows=tables[0].rows[:LEADERS])
    sentence = Markup("{} comes {}, at {} {}.").format(leaders.rows[0]["unit"], tied, bold(best), value.heading)
    return sentence, bars_of(leaders)


def of_an_audit(tables: list[Findings]) -> Lead:
    roll, spent = tables[0], dict[str, int]()
    for row in roll.rows:
        spent[row["loadout"]] = spent.get(row["loadout"], 0) + row["count"] * row["points"]
    most = max([1, *spent.values()])
    marks = [Mark(name, points / most, str(points)) for name, points in sorted(spent.items(), key=lambda x: -x[1])]
    *_, size, _, legality = roll.subtitle.splitlines()
    sentence = Markup("{}. {}").format(bold(size.partition(";")[0]), legality)
    return sentence, [Picture("bars", "Where the points go", marks)]


LEADS: dict[str, Callable[[list[Findings]], Lead]] = {
    "advise": of_advice,
    "worth": of_options,
    "rank": of_a_ranking,
    "army": of_an_audit,
    "battle": of_stances,  # one battle has a verdict of its own
}


def verdict(name: str, tables: list[Findings], asked: Typed) -> Region:
    if name == "worth" and any(row["gain"] is not None for row in tables[0].rows):
        return of_prices(tables[0])
    sentence, pictures = LEADS.get(name, of_any)(tables)
    about, remark, onward = tables[-1], tables[-1].subtitle, {}
    if name == "battle":
        remark = NO_FORECAST
    elif name == "army":
        kept, (text,) = {key: asked[key] for key in asked.keys() & {"edition"}}, asked["army"]
        about, remark = tables[0], ""
        onward = {
            "Take it to battle": address("battle", kept, a=text),
            "Improve it": address("improve", kept, army=text),
        }
    return "verdict", render("verdict", sentence=sentence, pictures=pictures, about=about, remark=remark, onward=onward)


def answer(name: str, typed: Typed) -> Iterator[Region]:
    asked = DEFAULTS.get(name, {}) | filled({key: texts for key, texts in typed.items() if key != "run"})
    if name == "worth":  # its battles take seconds, and one model's figures need none of them
        yield verdict(name, tables_of(name, asked | {"battles": ["0"]}), asked)
    if name in ("battle", "worth", "event", *SEARCHES) or "other" in asked or asked.get("by") == ["worth"]:
        battles.wait_for_the_simulator()
    elif name == "army":  # its audit takes seconds, and the verdict needs none of that
        yield verdict(name, [muster_roll(parse_army(asked["army"][0], edition_in(asked)))], asked)
    is_one_battle = name == "battle" and asked.get("stances") != [EVERY_STANCE]
    if is_one_battle:
        tables = yield from battles.fought(asked)
    elif name == "event":
        tables = yield from events.played(asked)
    else:
        with improving.showing_the_best(asked):
            tables = tables_of(name, asked)
    last = tables[-1]
    above = tables[0 if name in ("army", "battle") else -1].warnings  # which the verdict gives
    if is_one_battle:
        tables = battles.still_to_show(tables)
    elif battle := next((each.result for each in tables if isinstance(each, BattleFindings)), None):
        yield battles.verdict(battle)
    elif name == "event":
        tables = yield from events.lead(tables, asked)
    elif name in SEARCHES:
        yield from improving.lead(tables, asked)
        further_lists = [each for each in tables[1:] if not each.rows][1:]
        tables = [each for each in tables if each.rows or each.assumptions != [""] or each in further_lists]
    else:
        yield verdict(name, tables, asked)
        if name == "army":  # the form has already said what the muster roll's subtitle does
            tables = [replace(tables[0], subtitle=""), *tables[1:]]
    downloads = [as_download(last, name)]
    for file, text in list_files(name, asked).items():
        downloads.append(offer(file, file, text.encode()))
    shown = {"command": command(name, asked), "api": address(f"api/{name}", asked), "above": above}
    grids = [grid_of(each) for each in tables]
    yield "detail", render("tables", tables=tables, grids=grids, downloads=downloads, **shown)
    with suppress(BadInput):  # too much for one chart
        chart = offer("Chart (PNG)", f"{name}.png", file_of("png", last))
        yield "detail", render("tables", tables=tables, grids=grids, downloads=[chart, *downloads], **shown)
