"""One unit against its likely opponents, and against a range of obstacles."""

from ..asking import AnyModel
from ..errors import Impossible
from ..findings import Column, Findings, Plot
from ..units.search import find_units
from .study import FIGHT_COLUMNS, Study, fought, rounds_in_words, small_print

RIVALS = 12
PEERS = 3  # a fair opponent costs at most so many times more, or less
OBSTACLES = {
    '3" river': "river 3",
    '6" river': "river 6",
    '4" cliff': "cliff 4",
    '8" cliff': "cliff 8",
    '1.5" gap over a 4" drop': "gap 1.5 depth 4",
    '1" wall': "wall 1",
}


def unit_opponents(study: Study, unit: AnyModel, rounds: int) -> Findings:
    """Fights with the other side's units that are nearest in points, the most favourable first."""
    model = study.model(unit)
    side = model.profile.side if model.profile else ""
    enemies = [
        each
        for each in find_units(edition=study.edition)
        if each.points and not each.problem and (not side or each.side != side)
    ]
    enemies = sorted(enemies, key=lambda each: abs(each.points - model.points))[:RIVALS]
    peers = [each for each in enemies if model.points / PEERS <= each.points <= model.points * PEERS]
    enemies = peers if len(peers) >= RIVALS // 3 else enemies
    answers = study.run([study.job("fight", model, each.name, rounds=rounds) for each in enemies])
    rows = [
        {"opponent": each.name, "points": each.points, **figures, "edge": figures["slays"] - figures["dies"]}
        | small_print(answer)
        for each, answer in zip(enemies, answers, strict=True)
        if not answer.problem and (figures := fought(answer))
    ]
    if not rows:
        raise Impossible(answers[0].problem if answers else f"There is nobody for '{model}' to fight.")
    rows.sort(key=lambda row: -round(row["edge"], 9))
    columns = [Column("opponent", "Opponent"), Column("points", "Points", "count"), *FIGHT_COLUMNS]
    plot = Plot(Column("edge", "chance to slay less chance to die", "change"), ("opponent",))
    return study.findings("Best and worst opponents", f"{model}; {rounds_in_words(rounds)}", rows, columns, plot)


def unit_obstacles(study: Study, unit: AnyModel) -> Findings:
    answers = study.run([study.job("cross", unit, route=route) for route in OBSTACLES.values()])
    rows = [
        {
            "obstacle": name,
            "crossed": answer.figures.get("crossed"),
            "lost": None if answer.problem else answer.figures["drowned"] + answer.figures["slain"],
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
