"""The answer to a question, region by region, with the quickest and most wanted first."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from time import process_time
from typing import Any

from ...questions.cells import Cells
from ...questions.findings import Findings
from ...questions.question import QUESTIONS
from ...questions.result import Result
from ...questions.sweeps import tabulate
from ...questions.tables import for_people, in_full
from ...research.study import Study
from ...research.units.advice import tactics
from ...support import limits
from ...support.errors import BadInput
from ...support.words import full_stop
from ..asked import Typed, address, cells_of, command, filled
from ..downloads import Download
from ..rendering import Region, render
from .comparisons import Comparer
from .pictures import bars_of, grid_of
from .verdicts import NEGLIGIBLE, cost_of_resisting, harm_in_a_fight, of_a_range, pictures_of, sentence_of

SLOW = 1.0  # seconds of work: past this, the comparisons wait to be asked for
MOST_ACROSS = 4


def sharing(name: str, asked: Typed) -> dict[str, Any]:
    files = {"Chart (PNG)": f"{name}.png", "Figures (CSV)": f"{name}.csv"}
    downloads = [Download(label, address(f"download/{file}", asked)) for label, file in files.items()]
    return {"downloads": downloads, "command": command(name, asked), "api": address(f"api/{name}", asked)}


def advice_for(cells: Cells, play: str) -> Findings | None:
    """The ways in which the first model of a fight can fight it."""
    if cells.question.name != "fight":
        return None
    options: Any = dict(cells.jobs[0].arguments)
    a, b, rounds = options.pop("a"), options.pop("b"), options.pop("rounds")
    options.pop("play", None)
    with suppress(BadInput):
        found = tactics(Study(options), a, b, rounds, play)
        return found if len(found.rows) > 1 else None
    return None


def choices_in(explained: dict[str, list[str]]) -> dict[str, list[str]]:
    """The choices under their headings: one for each side, where they are told apart. A closing remark has none."""
    *_, (heading, lines) = explained.items()
    found: dict[str, list[str]] = {}
    title = heading
    for line in lines:
        if line.endswith(":"):
            title = f"{heading} for {line.removesuffix(':')}"
        elif line != "There is nothing to decide.":
            found.setdefault(title if title == heading or line.startswith(" ") else "", []).append(line.strip())
    return found


def remark_on(result: Result) -> str:
    """What would puzzle or mislead a reader of the sentence alone."""
    remarks = [note for note in result.notes if note.startswith(("This is too large", "The models pair off"))]
    if result.play == "best" and result.figures["rounds"] > 1 + NEGLIGIBLE:
        if any(model.might for model in result.models):
            remarks.append("Both sides plan the whole fight, so a hero may let a duel go to keep Might for later.")
    elif result.play == "best" and result.figures["both_stand"] > NEGLIGIBLE:
        remarks.append("Both sides play for this round alone, and keep nothing back for the next.")
    elif result.question == "cast" and any(model.might or model.will for model in result.models[1:]):
        remarks.append("Both sides spend whatever helps with this one power, and keep nothing back for later.")
    return " ".join(remarks)


def verdict(result: Result, arguments: Mapping[str, Any], typed: Typed) -> Region:
    also, onward = "", {}
    if result.question == "cast":
        also = cost_of_resisting(result)
    elif result.question == "fight":
        also = harm_in_a_fight(result, arguments)
        others = {name: texts for name, texts in typed.items() if name != "rounds"}
        if arguments["rounds"] == limits.TURNS:
            onward["One round only"] = address("fight", others)
        else:
            onward["Fight to the death"] = address("fight", others, rounds=str(limits.TURNS))
    shown = {"sentence": sentence_of(result, arguments), "pictures": pictures_of(result), "remark": remark_on(result)}
    return "verdict", render("verdict", about=result, also=also, onward=onward, **shown)


def of_a_sweep(cells: Cells, findings: Findings, asked: Typed) -> Iterator[Region]:
    table = for_people(cells, findings, MOST_ACROSS)
    problems = dict.fromkeys(row["problem"] for row in findings.rows if row["problem"])
    remark = " ".join(map(full_stop, filter(None, [cells.question.title, findings.subtitle, *problems])))
    sentence, shared = of_a_range(findings), sharing(cells.question.name, asked)
    yield "verdict", render("verdict", sentence=sentence, pictures=bars_of(findings), about=findings, remark=remark)
    yield "detail", render("tables", tables=[table], grids=[grid_of(table)], above=findings.warnings, **shared)


def answer(name: str, typed: Typed) -> Iterator[Region]:
    question, started = QUESTIONS[name], process_time()
    typed = dict(typed)
    compares = bool(typed.pop("run", None))
    asked = {"method": ["exact"]} | filled(typed)
    cells = cells_of(question, asked)
    findings = tabulate(cells)
    if len(cells.jobs) > 1:
        yield from of_a_sweep(cells, findings, asked)
        return
    result = cells.jobs[0].ask()
    result = result.exact() if cells.method == "both" and result.has_exact else result
    yield verdict(result, cells.jobs[0].arguments, typed)
    compares = compares or process_time() < started + SLOW
    explained = result.explanation()
    table = in_full(cells, findings)
    yield "detail", render("detail", result=result, table=table, explained=explained, **sharing(name, asked))
    choices = choices_in(explained)
    yield (
        "advice",
        render(
            "advice",
            ways=advice_for(cells, result.play) if compares and result.play != "best" else None,
            choices=choices,
        ),
    )
    comparer = Comparer(question, typed, result, lambda changes: cells_of(question, asked | changes).jobs[0].ask())
    tables = comparer.choices()
    if not compares:
        yield "compare", render("compare", tables=tables, pictures=[], later=address(name, typed, run="yes"))
        return
    tables += comparer.wargear()
    if process_time() > started + SLOW:  # so it is not held back for the rest
        yield "compare", render("compare", tables=tables, pictures=[], later="")
    tables += comparer.situations()
    yield "compare", render("compare", tables=tables, pictures=comparer.charts(), later="")
