"""The units that a message offers for a name that it cannot place, so that one tap can put the name right."""

import re

from ...models.search import find_units

UNPLACED = re.compile(r"'(?P<name>.+?)'(?:\. Did you mean| could be) (?P<offered>.+)")


def units_in(sentence: str, edition: str) -> list[str]:
    """In their order. A name that is only a part of a longer one does not count."""
    names = sorted((unit.name for unit in find_units(edition=edition) if unit.name in sentence), key=len, reverse=True)
    return list(dict.fromkeys(re.findall("|".join(map(re.escape, names)), sentence))) if names else []


def guesses(message: str, written: str, edition: str) -> dict[str, str]:
    """Each unit that is offered, and what was written with that unit in place of the name."""
    unplaced = UNPLACED.search(message)
    if not unplaced:
        return {}
    words = r"\W*".join(re.findall(r"\w+", unplaced["name"]))
    name = re.search(words + r"\)" * unplaced["name"].endswith(")"), written, re.IGNORECASE)
    if not words or not name:
        return {}
    before, after = written[: name.start()], written[name.end() :]
    return {unit: before + unit + after for unit in units_in(unplaced["offered"], edition)}
