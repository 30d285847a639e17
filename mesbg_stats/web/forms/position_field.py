"""A position in a form: its packed text, the changes that the player has made to it, and its picture."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...phases.terms import Terms
from ...questions.battle_arguments import read_scenario, read_start, refuse_files
from ...questions.packed_positions import packed
from ...questions.parameters import OPTIONS, read_options
from ...questions.what_now import fresh_deployment
from ...research.reports import REPORTS
from ...rulebook.editions import edition_named
from ...support.errors import BadInput
from ...support.words import fold
from ..answers.battles import wait_for_the_simulator
from ..asked import Typed, edition_in, filled
from ..server.worker import is_compiling
from .battle_fields import STRAIGHT, forces_in
from .terrain_edits import is_about_terrain, with_terrain_edited

if TYPE_CHECKING:
    from ...battles.results.positions.layout import Layout
    from ...battles.setup.forces import Force

PARAMETERS = REPORTS["what_now"].parameters


def armies_in(typed: Typed) -> list["Force"]:
    """Both, or none if either cannot be read."""
    forces = [force for force in forces_in([PARAMETERS["a"], PARAMETERS["b"]], typed) if force]
    return forces if len(forces) == 2 else []


def position_in(typed: Typed) -> dict[str, Any]:
    text = typed["start"][0]
    refuse_files({"start": text})
    position = read_start(text)
    assert isinstance(position, dict)
    return position


def holding(typed: Typed, position: dict[str, Any]) -> Typed:
    name = str(position.get("scenario", ""))
    scenario = STRAIGHT if fold(name).startswith(STRAIGHT) else name
    return {key: texts for key, texts in typed.items() if key != "edits"} | {
        "scenario": filled(typed).get("scenario", [scenario]),
        "start": [packed(position)],
    }


def deployed(typed: Typed, forces: Sequence["Force"]) -> Typed:
    described = {name: PARAMETERS[name] for name in ("scenario", "table", "orders")} | OPTIONS
    setting = read_options(filled(typed), {name: described[name] for name in described if name in filled(typed)})
    setting.pop("trials", None)
    refuse_files(setting)
    return holding(typed | {"scenario": []}, fresh_deployment(forces[0], forces[1], **setting))


def with_edits_made(typed: Typed, forces: Sequence["Force"]) -> Typed:
    from ...battles.results.positions.editing import edited

    lines = [line for text in typed.get("edits", ()) for line in text.split(";") if line.strip()]
    of_terrain = [line for line in lines if is_about_terrain(line)]
    others = [line for line in lines if not is_about_terrain(line)]
    position = edited(position_in(typed), others, [force.break_point for force in forces])
    return holding(typed, with_terrain_edited(position, of_terrain))


def with_a_position(typed: Typed) -> Iterator[Typed]:
    """The question with the player's changes made, or with a fresh deployment. A mistake is left for its field to tell.

    If a deployment must wait for the simulator, the question first comes as it is.
    """
    forces = armies_in(typed)
    with suppress(BadInput):
        if forces and "start" in filled(typed):
            typed = with_edits_made(typed, forces)
        elif forces:
            if is_compiling.get()():
                yield typed
            wait_for_the_simulator()
            typed = deployed(typed, forces)
    yield typed


def layout_in(typed: Typed) -> "Layout | None":
    from ...battles.results.positions.layout import layout_of
    from ...battles.setup.field import Field

    given = filled(typed)
    forces = armies_in(typed)
    if not forces or "start" not in given:
        return None
    refuse_files({"scenario": given.get("scenario")})
    field = Field(scenario=read_scenario(given.get("scenario")))
    return layout_of(forces, field, Terms(edition_named(edition_in(typed))), position_in(typed))


def refused_edit(typed: Typed) -> str:
    """Why the player's changes are still in the question, if they are."""
    try:
        if "edits" in filled(typed):
            with_edits_made(typed, armies_in(typed))
    except BadInput as problem:
        return str(problem)
    return ""


def faults_in_words(layout: "Layout") -> str:
    """The first of them. The table shows them all."""
    for base in layout.bases:
        if base.id in layout.faults:
            return f"{base.label} ({base.id}) {layout.faults[base.id]}. Move what is ringed in red."
    return ""
