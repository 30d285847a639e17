"""An option in one match-up: a line that has it, against the same points of its own kind without it."""

from math import ceil, sqrt

from ...models.model import Model
from ...questions.battle import battle
from ...questions.findings import Row
from ..study import Study

LINE = 24  # models without the option


def margin(battles: int) -> float:
    """Half the width of the 95% interval of an even chance."""
    return 0.98 / sqrt(battles)


def line_note(battles: int) -> str:
    return (
        f"'In a line', which the CSV and JSON have, is one match-up and no price: about {LINE} models with the option "
        f"against the same points of their own kind without it, in {battles:,} straight fights. It is the share of "
        f"decided ones that they win, good to about {100 * margin(battles):.0f} percentage points."
    )


def bearers(base: Model, model: Model, models: int) -> int:
    """How many of a line take an option."""

    def gains(*names: str) -> bool:
        return model.has(*names) and not base.has(*names)

    if gains("banner", "any banner", "war horn") or model.points - base.points > base.points * 1.5:
        return 1
    if gains("any bow", "crossbow", "thrown"):
        return ceil(models / 3)
    return models // 2 if gains("support") else models


def lines_of(base: Model, model: Model) -> tuple[list[Model], list[Model]]:
    """A line with the option and a line without, of about LINE models, that are as near in points as can be."""

    def cost(models: int) -> int:
        return models * base.points + bearers(base, model, models) * (model.points - base.points)

    def unfairness(sizes: tuple[int, int]) -> tuple[int, int]:
        return abs(cost(sizes[0]) - sizes[1] * base.points), abs(sizes[1] - LINE)

    sizes = ((ours, theirs) for ours in range(2, 2 * LINE) for theirs in range(LINE - 4, LINE + 5))
    ours, theirs = min(sizes, key=unfairness)
    taking = bearers(base, model, ours)
    return [model] * taking + [base] * (ours - taking), [base] * theirs


def in_a_line(study: Study, base: Model, model: Model, battles: int) -> Row:
    """Heroes stand in no line of their own, and nor does a unit without points."""
    if model is base or not battles or not base.points or (base.profile and base.profile.kind == "hero"):
        return {"in_a_line": None, "line": ""}
    ours, theirs = lines_of(base, model)
    shared = {name: study.options[name] for name in ("edition", "readings", "seed") if name in study.options}
    chances = battle(ours, theirs, scenario="straight", trials=battles, **shared).without_banner_points
    won = chances["a_wins"] / (chances["a_wins"] + chances["b_wins"] or 1)
    return {"in_a_line": won, "line": f"{ours.count(model)} of {len(ours)}, against {len(theirs)}"}
