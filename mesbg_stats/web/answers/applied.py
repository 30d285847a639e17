"""The rolls behind a result, and the rules that acted on them, in a form that can be taken in at a glance."""

import re

from ...questions.result import Result
from ...support.words import split

FEW = 6  # lines: more than this are sorted under the models' names


def telling(modifiers: list[str]) -> list[str]:
    """A roll without modifiers is worth a line only for the score that it needs."""
    return [
        line.removesuffix(": no modifiers")
        for line in modifiers
        if line.endswith("): no modifiers") or not line.endswith(": no modifiers")
    ]


def short_names(result: Result) -> dict[str, str]:
    """Each model's name, longest first, and the same without its title if that still tells them apart."""
    names = sorted({model.name for model in result.models}, key=len, reverse=True)
    short = [split(name, ",")[0] for name in names]
    return dict(zip(names, short if len(set(short)) == len(names) else names, strict=True))


def applied(result: Result) -> dict[str, list[str]]:
    """The lines under the name of the model that they are about, or else under no name."""
    names, lines = short_names(result), telling(result.modifiers)
    found: dict[str, list[str]] = {"": []}
    for line in lines:
        owner = next((name for name in names if line.startswith(name)), "") if len(lines) > FEW else ""
        rest = re.sub(r"^(?:'s|[,:])? ", "", line.removeprefix(owner))
        for name, short in names.items():
            rest = rest.replace(name, short)
        found.setdefault(names.get(owner, ""), []).append(rest)
    return found
