"""The markers that an army's special rules have placed, as a position lists them."""

from typing import Any

from ....support import limits
from ....support.errors import BadInput
from ....support.toml_files import two_numbers
from ...compiled.records.table_rules import TOKENS, Sort
from ..steps import in_words
from .forms import Form, Names, Subject, fields_in, items_in, within

SORTS = Names("sort of marker", lambda subject: {in_words(sort): int(sort) for sort in Sort})


class Tokens(Form):
    def write(self, value: Any, subject: Subject) -> list[dict[str, Any]]:
        setup = subject.matchup.setup
        return [
            {
                "at": [round(float(token["x"] + setup.width / 2), 4), round(float(token["y"] + setup.depth / 2), 4)],
                "range": round(float(token["reach"]), 4),
                "sort": SORTS.write(token["sort"], subject),
            }
            for token in value
            if token["reach"]
        ]

    def read(self, given: Any, subject: Subject) -> list[tuple[float, float, float, int]]:
        tokens = [self.read_one(each, subject) for each in items_in(given)]
        if len(tokens) > TOKENS:
            raise BadInput(f"An army can have {TOKENS}, not {len(tokens):,}.")
        return tokens + [(0.0, 0.0, 0.0, 0)] * (TOKENS - len(tokens))

    def read_one(self, given: Any, subject: Subject) -> tuple[float, float, float, int]:
        width = float(subject.matchup.setup.width)
        depth = float(subject.matchup.setup.depth)
        group = fields_in(given, ["at", "range", "sort"])
        with within("at"):
            east, north = items_in(two_numbers(group.get("at")))
            x = limits.number("The inches from the west edge", east, 0, width) - width / 2
            y = limits.number("The inches from the south edge", north, 0, depth) - depth / 2
        with within("range"):
            reach = limits.number("It", group.get("range"), 0.5, limits.INCHES)
        with within("sort"):
            return x, y, reach, SORTS.read(group.get("sort", []), subject)

    def usual(self, subject: Subject) -> list[dict[str, Any]]:
        return []
