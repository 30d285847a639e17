"""An army list's audit, and its match-ups with another."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...armies import Army
from ...questions.asking import AnyModel
from ...questions.batch import answer
from ...questions.battle import battle
from ...questions.battle_tables import verdict
from ...questions.findings import Column, Findings, Plot, Row
from ...questions.parameters import PARAMETERS
from ...questions.result import Result
from ...support.errors import BadInput, Impossible
from ...support.number_formats import percent
from ...support.words import counted, full_stop
from ..study import (
    EDGE,
    FIGHT_COLUMNS,
    MIGHT,
    STANDARD_OPPONENTS,
    WITHOUT_MIGHT,
    Study,
    difference,
    fought,
    lost_on_the_way,
    rounds_in_words,
    small_print,
)
from ..units.worth import can_shoot

OBSTACLES = {"river": "river 6", "cliff": "cliff 5", "gap": "gap 2 depth 4", "wall": "wall 1"}
USUAL_ROUTE = "open 4, river 4, open 4"
LOADOUT = [Column("loadout", "Loadout"), Column("count", "Models", "count")]

NEGLIGIBLE = 1e-40  # a chance that is dropped from the tails of a sum

Chances = NDArray[np.float64]


def loadouts(study: Study, army: Army) -> list[Row]:
    if army.edition != study.edition:
        raise BadInput(f"'{army.name}' was read for {army.edition}, but the question is for {study.edition}.")
    if not army.loadouts:
        why = f" {army.left_out[0].text}: {full_stop(army.left_out[0].reason)}" if army.left_out else ""
        raise BadInput(f"Nothing in '{army.name}' can be analysed.{why}")
    labels = Counter(each.label for each in army.loadouts)
    marks = (" (General)" * (labels[each.label] > 1 and each.model == army.general) for each in army.loadouts)
    return [
        {"loadout": each.label + mark, "count": each.count, "points": each.points}
        for each, mark in zip(army.loadouts, marks, strict=True)
    ]


def left_out(army: Army) -> list[str]:
    costs = ("of unknown cost" if row.points is None else counted(row.points, "point") for row in army.left_out)
    return [
        f"Left out: {row.text} ({counted(row.count, 'model')}, {cost}): {full_stop(row.reason)}"
        for row, cost in zip(army.left_out, costs, strict=True)
    ]


def at_obstacles(study: Study, army: Army) -> Findings:
    """Each loadout's chance to get past a river, a cliff and a gap at all, and over a wall at the first try."""
    rows = loadouts(study, army)
    jobs = [
        study.job("cross", each.model, route=route, turns=1 if name == "wall" else 12)
        for each in army.loadouts
        for name, route in OBSTACLES.items()
    ]
    answers = study.run(jobs)
    for index, row in enumerate(rows):
        own = answers[index * len(OBSTACLES) : (index + 1) * len(OBSTACLES)]
        row |= {name: found.figures.get("crossed") for name, found in zip(OBSTACLES, own, strict=True)} | small_print(
            *own
        )
    headings = ('River 6"', 'Cliff 5"', 'Gap 2"', 'Wall 1"')
    columns = [*LOADOUT, *(Column(name, heading, "chance") for name, heading in zip(OBSTACLES, headings, strict=True))]
    about = f'{army.name}; the gap is 4" deep; within 12 turns, but the wall at the first try'
    plot = Plot(columns[2], ("loadout",), across=tuple(columns[2:]))
    return study.findings("Chance to get past each obstacle", about, rows, columns, plot)


def binomial(count: int, chance: float) -> Chances:
    """The chance that each number of so many models does something."""
    if not 0 < chance < 1:
        return np.eye(1, count + 1, count * (chance > 0)).ravel()
    hits = np.arange(count + 1)
    ways = np.concatenate([[0], np.log((count - hits[:-1]) / hits[1:]).cumsum()])
    chances = np.exp(ways + hits * np.log(chance) + (count - hits) * np.log1p(-chance))
    return np.asarray(chances / chances.sum())


def sum_of(models: Iterable[tuple[int, float, int]]) -> Chances:
    """The distribution of a total. Each of so many models, with their chance, adds their worth to it."""
    alike = Counter[tuple[float, int]]()
    for count, chance, worth in models:
        alike[chance, worth] += count
    least, chances = 0, np.ones(1)
    for (chance, worth), count in alike.items():
        shares = binomial(count, chance)
        likely = np.flatnonzero(shares > NEGLIGIBLE)
        grown = np.zeros(len(chances) + (likely[-1] - likely[0]) * worth)
        for start, share in zip((likely - likely[0]) * worth, shares[likely], strict=True):
            grown[start : start + len(chances)] += chances * share
        kept = np.flatnonzero(grown > NEGLIGIBLE)
        least, chances = least + likely[0] * worth + kept[0], grown[kept[0] : kept[-1] + 1]
    return np.concatenate([np.zeros(least), chances])


class March(NamedTuple):
    """A whole army on a route. Every model rolls for itself."""

    summary: Findings
    models_lost: Findings
    points_lost: Findings
    across: Findings
    broken: float
    most_across_by: int | None
    in_words: list[str]
    mean_models_lost: float
    mean_points_lost: float


def on_the_march(study: Study, army: Army, route: str, turns: int) -> March:
    rows, turns = loadouts(study, army), PARAMETERS["turns"].checked(turns)
    results: list[Result | None] = []
    for each, row in zip(army.loadouts, rows, strict=True):
        job = study.job("cross", each.model, route=route, turns=turns)
        job.keep = True
        study.answers.append(found := answer(job))
        results.append(None if found.problem else job.ask())
        row |= {"crossed": found.figures.get("crossed"), "lost": lost_on_the_way(found), **small_print(found)}
    if not any(results):
        raise Impossible(rows[0]["problem"])
    risks = [(row["count"], row["lost"] or 0, row["points"]) for row in rows]
    models, points = sum_of((count, risk, 1) for count, risk, _ in risks), sum_of(risks)
    most = sum(row["count"] for row in rows) // 2 + 1  # of those analysed
    curves = [(list(result.by_turn()), row["count"]) for result, row in zip(results, rows, strict=True) if result]
    across = []
    for turn in range(1, max(len(curve) for curve, _ in curves) + 1):
        over = [(count, curve[min(turn, len(curve)) - 1], 1) for curve, count in curves]
        mean = sum(count * chance for count, chance, _ in over)
        across.append({"turn": turn, "mean_across": mean, "most_across": float(sum_of(over)[most:].sum())})
    broken = float(models[army.break_point :].sum())
    most_by = next((int(row["turn"]) for row in across if row["most_across"] >= 0.5), None)
    about = f"{army.name} ({counted(army.model_count, 'model')}, {army.cost} points); {route}"
    figures = [Column("crossed", "Crosses", "chance"), Column("lost", "Lost", "chance")]
    summary = study.findings(
        "The whole army on a route",
        about,
        rows,
        LOADOUT + figures,
        Plot(figures[1]._replace(heading="chance to be lost"), ("loadout",)),
    )
    mean_models, mean_points = (float(chances @ np.arange(len(chances))) for chances in (models, points))
    at_worst = np.searchsorted(models.cumsum(), 0.9)
    in_words = [
        f"On average it loses {mean_models:.1f} models and {mean_points:.0f} points; "
        f"9 times in 10 it loses {f'no more than {at_worst}' if at_worst else 'none'}.",
        f"The chance that the route alone leaves it Broken is {percent(broken)}.",
        f"More likely than not, most of it is across by turn {most_by}."
        if most_by
        else "Most of it is unlikely to get across at all.",
        *["Models that cannot take the route stay behind unharmed."] * (not all(results)),
        *["Models that are left out of the audit count only towards the army's size."] * bool(army.left_out),
    ]
    summary.notes[:0] = in_words

    def table(title: str, rows: list[Row], key: Column, *values: Column) -> Findings:
        return Findings(
            title, about, rows, [key, *values], summary.basis, [], summary.not_modelled, Plot(values[0], (key.key,))
        )

    def losses(what: str, chances: Chances) -> Findings:
        tails = chances[::-1].cumsum()[::-1]
        found = [
            {f"{what}_lost": lost, "probability": float(chances[lost]), "at_least": min(1.0, float(tails[lost]))}
            for lost in map(int, np.flatnonzero(chances))
        ]
        shown = (
            Column("at_least", "chance to lose at least so many", "chance"),
            Column("probability", "exactly", "chance"),
        )
        return table(
            f"{what.capitalize()} lost on the way",
            found,
            Column(f"{what}_lost", f"{what.capitalize()} lost", "count"),
            *shown,
        )

    shown = (
        Column("most_across", "chance that most are across", "chance"),
        Column("mean_across", "mean models across", "number"),
    )
    by_turn = table("Getting across, turn by turn", across, Column("turn", "Turn", "count"), *shown)
    return March(
        summary,
        losses("models", models),
        losses("points", points),
        by_turn,
        broken,
        most_by,
        in_words,
        mean_models,
        mean_points,
    )


def routes_compared(army: Army, marches: Mapping[str, March]) -> Findings:
    rows = [
        {
            "route": route,
            "models_lost": march.mean_models_lost,
            "points_lost": march.mean_points_lost,
            "broken": march.broken,
            "most_across_by": march.most_across_by,
            "problem": " ".join(dict.fromkeys(row["problem"] for row in march.summary.rows if row["problem"])),
        }
        for route, march in marches.items()
    ]
    columns = [
        Column("route", "Route"),
        Column("models_lost", "Mean models lost", "number"),
        Column("points_lost", "Mean points lost", "number", 0),
        Column("broken", "Broken by it", "chance"),
        Column("most_across_by", "Most across by turn", "count"),
    ]
    summaries = [march.summary for march in marches.values()]
    not_modelled = list(dict.fromkeys(rule for summary in summaries for rule in summary.not_modelled))
    plot = Plot(columns[1], ("route",))
    return Findings("The routes compared", army.name, rows, columns, summaries[0].basis, [], not_modelled, plot)


def against(study: Study, army: Army, opponents: Mapping[str, AnyModel], rounds: int, *, charge: bool) -> list[Row]:
    """Each loadout fights and shoots each opponent, one against one."""
    rows = [row | {"opponent": label} for row in loadouts(study, army) for label in opponents]
    pairs = [(each.model, opponent) for each in army.loadouts for opponent in opponents.values()]
    sides = [(study.ready(model, charge=charge), study.ready(enemy, charge=False)) for model, enemy in pairs]
    fights = study.run([study.job("fight", *both, rounds=rounds) for both in sides])
    shots = iter(study.run([study.job("shoot", model, enemy) for model, enemy in pairs if can_shoot(model)]))
    spent = [(study.model(ours, "Might0"), enemy) for ours, enemy in sides if ours.might]
    without_might = iter(study.run([study.job("fight", *both, rounds=rounds) for both in spent]))
    for row, fight, (model, _) in zip(rows, fights, pairs, strict=True):
        figures = fought(fight)
        figures["shoots"] = next(shots).figures.get("slain") if can_shoot(model) else None
        figures["edge"] = difference(figures["slays"], figures["dies"])
        plain = fought(next(without_might)) if model.might else {}
        figures |= {f"{key}_without_might": plain.get(key) for key in ("slays", "dies")}
        row |= figures | small_print(fight)
    return rows


COMBAT = [
    Column("loadout", "Loadout"),
    Column("opponent", "Opponent"),
    *FIGHT_COLUMNS,
    Column("shoots", "Shoots dead", "chance"),
]


def combat_findings(
    study: Study, army: Army, title: str, about: str, rows: list[Row], plot: Plot, *more: Column
) -> Findings:
    findings = study.findings(title, about, rows, [*COMBAT, *more, *WITHOUT_MIGHT * bool(army.might)], plot)
    findings.notes += [MIGHT] * bool(army.might)
    return findings


def in_combat(study: Study, army: Army, rounds: int = 1) -> Findings:
    rows = against(study, army, {name: name for name in STANDARD_OPPONENTS}, rounds, charge=True)
    plot = Plot(Column("slays", "chance to slay", "chance"), ("loadout", "opponent"))
    about = f"{army.name}; one against one, for {rounds_in_words(rounds)}"
    return combat_findings(study, army, "Chance to slay the standard opponents", about, rows, plot)


def match_ups(study: Study, army: Army, other: Army, rounds: int = 1) -> Findings:
    opponents = {row["loadout"]: each.model for row, each in zip(loadouts(study, other), other.loadouts, strict=True)}
    rows = against(study, army, opponents, rounds, charge=False)
    plot = Plot(EDGE, ("loadout", "opponent"))
    about = f"{army.name} (down) against {other.name} (across); {rounds_in_words(rounds)}, nobody charging"
    title = "Match-ups: chance to slay less chance to die"
    findings = combat_findings(study, army, title, about, rows, plot, Column("edge", "Edge", "change"))
    findings.notes[:0] = left_out(army) + left_out(other)
    return findings


def in_battle(study: Study, army: Army, other: Army) -> Findings:
    """The verdict of whole battles, which says more than any match-up of one against one."""
    given = {name: study.options[name] for name in ("edition", "seed", "readings") if name in study.options}
    try:
        found = verdict(battle(army, other, **given))
    except BadInput as problem:
        return Findings(f"{army.name} against {other.name}", f"No battle was fought. {problem}", [], [], "")
    found.notes = [*found.notes, "`mesbg battle` says more, and takes terrain."]
    return found
