"""The tasks behind a page: its form and its answer, piece by piece, and the search for a unit."""

import re
from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz, process

from ..importers.store import imported_files
from ..models.search import find_units
from ..rulebook.profile import Profile
from ..support.errors import BadInput
from ..support.words import fold
from .asked import Typed, address, edition_in
from .examples import SHIPPED
from .forms.form import fields_of, typed_in, unshown
from .forms.model_cards import read
from .pages import PAGES
from .rendering import render

Piece = dict[str, str]  # the page's `address`, or a `region` and its `html`

MOST_SUGGESTED, NEAR_MISS = 12, 78  # the second is a likeness, out of 100


def pieces_of(name: str, form: Typed, only_form: bool) -> Iterator[Piece]:
    page = PAGES[name]
    typed = typed_in(page, form)
    fields = fields_of(page, typed)

    def the_form() -> Piece:
        html = render(
            "form", page=page, fields=fields, unshown=unshown(page, typed), edition=edition_in(typed), shipped=SHIPPED
        )
        return {"region": "form", "html": html}

    yield {"address": address(name, typed)}
    yield the_form()
    if errors := [error for field in fields for error in field.errors]:
        yield {"region": "verdict", "html": render("problem", message=errors[0])}
    elif only_form or (page.button and "run" not in typed):
        yield {"region": "verdict", "html": render("ready", page=page)}
    else:
        try:
            for region, html in page.answer(name, typed):
                yield {"region": region, "html": html}
        except BadInput as problem:
            for field in fields:
                field.error = str(problem) if field.parameter.name == problem.parameter else ""
            yield the_form()
            yield {"region": "verdict", "html": render("problem", message=str(problem))}


def suggestions(typed: Typed) -> Iterator[dict[str, Any]]:
    """The units that a few letters could mean, likeliest first. If there are none, a note and the near misses."""
    search, edition = typed.get("search", [""])[0], edition_in(typed)

    def rank(unit: Profile) -> tuple[bool, bool, bool, int]:
        """Mounts and crews have no points of their own, and come after the units that a list can buy."""
        name, start = fold(unit.name), fold(search)
        is_a_part = unit.kind == "mount" or not unit.points
        return f" {start}" not in f" {name}", is_a_part, not name.startswith(start), len(name) * bool(start)

    units, note = sorted((unit for unit in find_units(search, edition=edition) if not unit.problem), key=rank), ""
    if not units and not re.search("[+;]", search) and not read(search, edition)[0]:
        every = {unit.name: unit for unit in find_units(edition=edition) if not unit.problem}
        near = process.extract(search, list(every), scorer=fuzz.partial_ratio, processor=fold, score_cutoff=NEAR_MISS)
        units = [every[name] for name, *_ in near]
        note = "No unit has that name." if imported_files() else "No built-in unit has that name."
    found = [{"name": unit.name, "about": f"{unit.points} pts" if unit.points else unit.kind} for unit in units]
    yield {"units": found[:MOST_SUGGESTED], "note": note}
