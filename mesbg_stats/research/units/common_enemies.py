"""One unit against its likely opponents, and against a range of obstacles."""

from ...models.model import Model
from ...models.search import find_units
from ...questions.asking import AnyModel
from ...questions.findings import Column, Findings, Plot, Row
from ...support.errors import Impossible
from ..study import (
    EDGE,
    FIGHT_COLUMNS,
    STANDARD_OPPONENTS,
    Study,
    fought,
    lost_on_the_way,
    rounds_in_words,
    small_print,
)

MOST_PEERS = 12
OTHER_SIDE = {"good": "evil", "evil": "good"}
POINTS_RATIO = 3  # a fair opponent costs at most so many times more, or less
OBSTACLES = {
    '3" river': "river 3",
    '6" river': "river 6",
    '4" cliff': "cliff 4",
    '8" cliff': "cliff 8",
    '1.5" gap over a 4" drop': "gap 1.5 depth 4",
    '1" wall': "wall 1",
}


def peers_of(model: Model) -> list[str]:
    """The other side's units that are nearest in points."""
    side = OTHER_SIDE.get(model.profile.side if model.profile else "")
    units = [unit for unit in find_units(edition=model.edition.name, side=side) if unit.points and not unit.problem]
    nearest = sorted(units, key=lambda unit: abs(unit.points - model.points))[:MOST_PEERS]
    peers = [unit for unit in nearest if model.points / POINTS_RATIO <= unit.points <= model.points * POINTS_RATIO]
    return [unit.name for unit in (peers if len(peers) >= MOST_PEERS // 3 else nearest)]


def unit_opponents(study: Study, unit: AnyModel, rounds: int) -> Findings:
    """Fights with its peers or, if it has no points, with the standard opponents. The most favourable comes first."""
    model = study.model(unit)
    enemies = [study.model(name) for name in (peers_of(model) if model.points else STANDARD_OPPONENTS)]
    sides = [[study.ready(each, charge=False) for each in (model, enemy)] for enemy in enemies]
    answers = study.run([study.job("fight", *both, rounds=rounds) for both in sides])
    rows: list[Row] = [
        {"opponent": each.text, "points": each.points, **figures, "edge": figures["slays"] - figures["dies"]}
        | small_print(answer)
        | {"opponent_not_modelled": "; ".join(each.not_modelled)}
        for each, answer in zip(enemies, answers, strict=True)
        if not answer.problem and (figures := fought(answer))
    ]
    if not rows:
        raise Impossible(answers[0].problem if answers else f"There is nobody for '{model}' to fight.")
    rows.sort(key=lambda row: -round(row["edge"], 9))
    columns = [Column("opponent", "Opponent"), Column("points", "Points", "count"), *FIGHT_COLUMNS]
    plot = Plot(EDGE, ("opponent",))
    return study.findings("Best and worst opponents", f"{model}; {rounds_in_words(rounds)}", rows, columns, plot)


def unit_obstacles(study: Study, unit: AnyModel) -> Findings:
    answers = study.run([study.job("cross", unit, route=route) for route in OBSTACLES.values()])
    rows = [
        {
            "obstacle": name,
            "crossed": answer.figures.get("crossed"),
            "lost": lost_on_the_way(answer),
            "mean_turns": answer.figures.get("turns"),
            **small_print(answer),
        }
        for name, answer in zip(OBSTACLES, answers, strict=True)
    ]
    lost = Column("lost", "Dies", "chance")
    columns = [
        Column("obstacle", "Obstacle"),
        Column("crossed", "Crosses", "chance"),
        lost,
        Column("mean_turns", "Mean turns", "number"),
    ]
    return study.findings(
        "At each obstacle",
        f"{unit}; within 12 turns",
        rows,
        columns,
        Plot(lost._replace(heading="chance to die"), ("obstacle",)),
    )
