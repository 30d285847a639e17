"""The task behind a page: its form and its answer, piece by piece."""

from collections.abc import Iterator

from ..support.errors import BadInput
from .asked import Typed, address, edition_in
from .examples import SHIPPED
from .forms.form import Field, blame, fields_of, unshown
from .forms.position_field import with_a_position
from .forms.submission import typed_in
from .pages import PAGES, Page
from .rendering import render

Piece = dict[str, str]  # the page's `address`, or a `region` and its `html`


def form_piece(page: Page, fields: list[Field], typed: Typed) -> Piece:
    extra = unshown(page, typed)
    template = "position_form" if page.name == "what_now" else "form"
    html = render(template, page=page, fields=fields, unshown=extra, edition=edition_in(typed), shipped=SHIPPED)
    return {"region": "form", "html": html}


def pieces_of(name: str, form: Typed, only_form: bool) -> Iterator[Piece]:
    page = PAGES[name]
    given = typed_in(page, form)
    for typed in with_a_position(given) if name == "what_now" and not only_form else [given]:
        fields = fields_of(page, typed)
        yield {"address": address(name, typed)}
        yield form_piece(page, fields, typed)
    if errors := [error for field in fields for error in field.errors]:
        lacks_a_unit = any(card.may_be_missing for field in fields for card in field.cards)
        edition = edition_in(typed) if lacks_a_unit else ""
        yield {"region": "verdict", "html": render("problem", messages=errors, edition=edition)}
    elif only_form or (page.button and "run" not in typed):
        yield {"region": "verdict", "html": render("ready", page=page)}
    else:
        try:
            for region, html in page.answer(name, typed):
                yield {"region": region, "html": html}
        except BadInput as problem:
            blame(fields, problem)
            yield form_piece(page, fields, typed)
            yield {"region": "verdict", "html": render("problem", messages=[str(problem)], edition="")}
