"""Each of some models against each other, one on one."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from ...questions.findings import Column, Findings, Plot, Row
from ...support import limits
from ...support.errors import BadInput, Impossible
from ..study import Study, rounds_in_words


def tournament(study: Study, models: Mapping[str, str] | Sequence[str], rounds: int, play: str | None) -> Findings:
    """A row for each model, the best first, with its chance to be left standing against each other one, by name."""
    if not isinstance(models, Mapping | list | tuple):
        raise BadInput("A tournament needs a list of models, or a dict from labels to models.")
    named = {str(name): models[name] if isinstance(models, Mapping) else name for name in models}
    limits.whole("The number of models", len(named), 2, limits.BATTLE_LEAGUE)
    pairs = list(combinations(named, 2))
    answers = study.run([study.job("fight", named[a], named[b], rounds=rounds, play=play) for a, b in pairs])
    chances = {}
    for (a, b), answer in zip(pairs, answers, strict=True):
        if answer.problem:
            raise Impossible(answer.problem)
        chances[a, b], chances[b, a] = answer.figures["a_prevails"], answer.figures["b_prevails"]
    means = {a: sum(chances.get((a, b), 0) for b in named) / (len(named) - 1) for a in named}
    order = sorted(named, key=lambda name: -means[name])
    rows: list[Row] = [
        {"model": a, "points": study.side(named[a])[0].points, "mean": means[a]}
        | {f"against {b}": chances.get((a, b)) for b in order}
        for a in order
    ]
    across, mean = tuple(Column(f"against {b}", b, "chance", 0) for b in order), Column("mean", "Mean", "chance", 0)
    about = f"The chance that the one on the left slays the other and lives; {rounds_in_words(rounds)}"
    return study.findings(
        "Each against each", about, rows, [Column("model", ""), *across, mean], Plot(mean, ("model",), across=across)
    )
