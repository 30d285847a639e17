"""From a position to a matchup that plays on from it. Compiled code checks nothing, so everything is checked here."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

from ....combat.compiled.codes import Fact
from ....combat.compiled.records import NO_LIMIT, NOBODY
from ....engine.records import new_record
from ....phases.movement.route import read_route
from ....phases.terms import Terms
from ....support import limits
from ....support.errors import BadInput
from ....support.reading import decoded, read_file, reading
from ....support.toml_files import known_format, two_numbers
from ....support.words import fold, unknown
from ...compiled.records.machines import Machine
from ...compiled.records.state import MarkerStatus, Place, Position, Stage
from ...compiled.records.table_rules import Spare
from ...setup.field import STRAIGHT, Field
from ...setup.forces import AnyForce, Force
from ...setup.matchup import STRAIGHT_NAME, Matchup
from ...setup.scenarios import ScenarioFile, all_scenarios
from ...setup.tables import TableChoice, read_table_data, table_data, table_named
from . import checks
from .fields import DERIVED_FACTS, OF_ARMY, OF_GAME, OF_MARKER, OF_MODEL, OF_WARBAND, read_fields
from .forms import SIDES, Subject, fields_in, id_of, items_in, model_called, within
from .powers import read_powers

Group = dict[str, Any]

HEADINGS = (
    "powers_in_play",
    "format",
    "edition",
    "scenario",
    "turn",
    "last_turn",
    "route",
    "reinforcements",
    "table",
    "markers",
    "armies",
)


def resume(
    a: AnyForce | Force, b: AnyForce | Force, field: Field, terms: Terms | None, position: Group | str | Path
) -> Matchup:
    """A matchup whose every battle starts from a position, which is given as it is or as the path of its JSON file."""
    matchup, top = matchup_of(a, b, field, terms, position)
    with reading(source_of(position)), naming_fields():
        matchup.start = read_game(top, matchup)
    return matchup


def source_of(position: Group | str | Path) -> str | Path:
    return position if isinstance(position, str | Path) else "the position"


def matchup_of(
    a: AnyForce | Force, b: AnyForce | Force, field: Field, terms: Terms | None, position: Group | str | Path
) -> tuple[Matchup, Group]:
    """The armies, the scenario and the table of a position, and its fields, of which the rest are yet to be read."""
    with reading(source_of(position)), naming_fields():
        top = headings_of(loaded(position) if isinstance(position, str | Path) else position)
        scenario = scenario_of(top, field)
        with within("table"):
            table = read_table_data(needed(top.get("table")), straight=scenario is None)
        asked = field_of(top, scenario)
    check_agreement(field, asked, table)
    field = replace(
        field,
        scenario=field.scenario or asked.scenario,
        table=None,
        route=asked.route,
        reinforcements=asked.reinforcements,
        turns=field.turns or asked.turns,
    )
    return Matchup(a, b, field, terms, resumed=(scenario, table)), top


@contextmanager
def naming_fields() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        if not error.parameter:
            raise
        message = str(error)
        if message.startswith("In "):  # the table's reader has named its own field
            raise BadInput(f"In {error.parameter}, {message.removeprefix('In ')}") from None
        raise BadInput(f"In {error.parameter}: {message}") from None


def loaded(path: str | Path) -> object:
    text = decoded(read_file(path))
    try:
        return json.loads(text, object_pairs_hook=each_once)
    except BadInput:
        raise
    except (ValueError, RecursionError) as error:
        raise BadInput(f"It is not valid JSON: {error}.") from None


def each_once(pairs: list[tuple[str, Any]]) -> Group:
    group: Group = {}
    for name, value in pairs:
        if name in group:
            raise BadInput("It is written twice.", name)
        group[name] = value
    return group


def needed(value: Any) -> Any:
    if value is None:
        raise BadInput("It is missing.")
    return value


def headings_of(given: object) -> Group:
    """The format comes first, since another version may have other fields."""
    if not isinstance(given, dict):
        raise BadInput("It must be a position, as a replay gives one.")
    folded = {fold(str(name)): value for name, value in given.items()}
    with within("format"):
        known_format(needed(folded.get("format")))
    return fields_in(given, [*HEADINGS, *(saved.key for saved in OF_GAME)])


def scenario_of(top: Group, field: Field) -> ScenarioFile | None:
    """None for a straight fight. A position only names its scenario: no file is opened on its word."""
    offered = field.scenarios if field.scenario else all_scenarios()
    with within("scenario"):
        name = limits.text("It", needed(top.get("scenario")))
        if fold(name) in (STRAIGHT, fold(STRAIGHT_NAME)) and (field.is_straight or not field.scenario):
            return None
        for scenario in offered:
            if fold(scenario.name) == fold(name):
                return scenario
        if field.scenario:
            raise BadInput(f"It is {name}, but another scenario was asked for. Leave that out.")
        raise unknown("scenario", name, [STRAIGHT_NAME, *(scenario.name for scenario in offered)])


def field_of(top: Group, scenario: ScenarioFile | None) -> Field:
    """What the position's own battle was asked for."""
    field = Field(scenario=scenario.name if scenario else STRAIGHT)
    if "last_turn" in top:
        with within("last_turn"):
            field = replace(field, turns=limits.whole("It", top["last_turn"], 1, limits.TURNS))
    if "route" in top:
        with within("route"):
            if scenario:
                raise BadInput("It is for a straight fight.")
            read_route(limits.text("It", top["route"]))
        field = replace(field, route=top["route"])
    with within("reinforcements"):
        return replace(field, reinforcements=limits.text("It", top.get("reinforcements", "")))


def is_same_table(named: TableChoice, table: TableChoice) -> bool:
    if named.width is None or named.depth is None:
        return named.name == table.name
    return table_data(named.width, named.depth, named.pieces) == table_data(
        table.width or 0, table.depth or 0, table.pieces
    )


def check_agreement(field: Field, asked: Field, table: TableChoice) -> None:
    differs = {
        "table": field.table is not None and not is_same_table(table_named(field.table), table),
        "route": field.route is not None and (not asked.route or read_route(field.route) != read_route(asked.route)),
        "width": field.width is not None and field.width != table.width,
        "reinforcements": field.reinforcements and fold(field.reinforcements) != fold(asked.reinforcements),
    }
    for name, is_other in differs.items():
        if is_other:
            raise BadInput(f"The position settles the {name}, and differs from what was asked. Leave that out.", name)


def read_game(top: Group, matchup: Matchup) -> Position:
    position = new_record(Position)
    game = Subject(matchup, matchup.scenarios[0], position)
    state = position.state
    state.stage = Stage.NEW_TURN
    state.active = NOBODY
    state.leader = NOBODY
    state.warband = NOBODY
    if str(top.get("edition", matchup.edition)) != matchup.edition:
        raise BadInput(f"It is {top['edition']}, but the armies are of {matchup.edition}.", "edition")
    with within("turn"):
        state.turn = limits.whole("It", needed(top.get("turn")), 1, matchup.turns) - 1
    read_fields(OF_GAME, top, game, *HEADINGS)
    with within("armies"):
        armies = items_in(needed(top.get("armies")), 2)
    for side, army in enumerate(armies):
        read_army(army, game._replace(side=side))
    with within("powers_in_play"):
        read_powers(top.get("powers_in_play", []), game)
    checks.check_armies(game)
    checks.check_spares(game)
    checks.check_bases_apart(game)
    with within("markers"):
        markers = items_in(top.get("markers", []), game.scenario.marker_count)
    for number, marker in enumerate(markers):
        with within(f"marker {number + 1}"):
            read_marker(marker, game._replace(number=number))
    return position


def read_army(given: object, subject: Subject) -> None:
    matchup = subject.matchup
    roster = matchup.setup.rosters[subject.side]
    with within(f"army {SIDES[subject.side]}"):
        group = fields_in(given, ["name", "warbands", "models", *(saved.key for saved in OF_ARMY)])
        with within("models"):
            models = models_by_number(needed(group.get("models")), subject)
        read_fields(OF_ARMY, group, subject, "name", "warbands", "models")
        numbers = range(roster.first_warband, roster.last_warband)
        with within("warbands"):
            warbands = items_in(group.get("warbands", [{} for _ in numbers]), len(numbers))
        for place, number in enumerate(numbers):
            with within(f"warband {place + 1}"):
                read_fields(OF_WARBAND, warbands[place], subject._replace(number=number))
    for number, model in models.items():
        with within(f"model {id_of(matchup, number)}"):
            read_model(model, subject._replace(number=number))


def models_by_number(given: object, subject: Subject) -> dict[int, Group]:
    """Each of an army's models must be listed once, in any order. A spare that is not listed is absent."""
    matchup = subject.matchup
    roster = matchup.setup.rosters[subject.side]
    army = matchup.names[subject.side]
    items = items_in(given)
    spares = [number for number in range(roster.first, roster.last) if matchup.setup.entries[number].spare]
    size = roster.last - roster.first - len(spares)
    if not size <= len(items) <= size + len(spares):
        raise BadInput(f"There are {len(items):,}, but {army} has {size}. Give the position's own armies, in order.")
    found: dict[int, Group] = {}
    for place, item in enumerate(items, start=1):
        with within(f"entry {place}"):
            group = fields_in(item, ["id", "loadout", "at", *(saved.key for saved in OF_MODEL)])
            with within("id"):
                number = model_called(matchup, needed(group.get("id")))
                if number in found or not roster.first <= number < roster.last:
                    raise BadInput(f"{group['id']} is listed twice, or with the wrong army.")
            label = matchup.label_of(number)
            with within("loadout"):
                if fold(limits.text("It", needed(group.get("loadout")))) != fold(label):
                    raise BadInput(f"{group['id']} of {army} is {label}. Give the position's own armies, in order.")
        found[number] = group
    for number in range(roster.first, roster.first + size):
        if number not in found:
            raise BadInput(f"{id_of(matchup, number)} is not listed. Give the position's own armies, in order.")
    return {number: {"place": "absent"} for number in spares} | found


def read_point(group: Group, matchup: Matchup) -> tuple[float, float]:
    """It is written from the south-west corner, and kept from the middle."""
    width = float(matchup.setup.width)
    depth = float(matchup.setup.depth)
    with within("at"):
        east, north = items_in(two_numbers(needed(group.get("at"))))
        x = limits.number("The inches from the west edge", east, 0, width)
        y = limits.number("The inches from the south edge", north, 0, depth)
    return x - width / 2, y - depth / 2


def read_model(given: Group, subject: Subject) -> None:
    figure = subject.position.troops.figures[subject.number]
    read_fields(OF_MODEL, given, subject, "id", "loadout", "at")
    if figure.place == Place.ON_TABLE:
        figure.x, figure.y = read_point(given, subject.matchup)
    checks.check_model(subject)
    derive_model(subject)


def derive_model(subject: Subject) -> None:
    rules = subject.matchup.rules
    state = subject.position.state
    figure = subject.position.troops.figures[subject.number]
    model = subject.model
    listed = rules.kinds[subject.listed_kind]
    model.number = subject.number
    model.supports = NOBODY
    model.hurt_by = NOBODY
    model.might_limit = NO_LIMIT
    model.gives = listed.gives | rules.kinds[model.kind].gives
    model.facts |= listed.first_facts & DERIVED_FACTS
    if state.sides[subject.side].broke_on:
        model.facts |= Fact.BROKEN
    if figure.banner and not subject.matchup.setup.entries[subject.number].banner:
        model.facts |= Fact.BANNER
        model.gives |= rules.terms.banners[subject.side]
    if figure.place == Place.LOST:
        model.wounds = 0
        figure.lost_on = figure.lost_on or state.turn
        is_object = subject.matchup.setup.traits[subject.listed_kind].machine >= Machine.ENGINE
        spare = subject.matchup.setup.entries[subject.number].spare
        state.sides[subject.side].lost += int(not is_object and spare in (Spare.NONE, Spare.PASSENGER))
        state.magic.rising[subject.side] += bool(figure.rises_on)
    elif figure.rises_on:
        raise BadInput("Only a model that is lost can rise again.", "rises_on")
    figure.wounds_seen = model.wounds
    figure.fate_seen = model.fate
    figure.might_seen = model.might
    figure.leader = NOBODY
    figure.backs = NOBODY


def read_marker(given: object, subject: Subject) -> None:
    marker = subject.position.state.markers[subject.number]
    group = read_fields(OF_MARKER, given, subject, "at")
    checks.check_marker(subject)
    if marker.status == MarkerStatus.CARRIED:
        bearer = subject.position.troops.figures[marker.holder]
        bearer.carries |= 1 << subject.number
        marker.x = bearer.x
        marker.y = bearer.y
        return
    marker.x, marker.y = read_point(group, subject.matchup)
    if marker.status <= MarkerStatus.BURIED:
        checks.check_clear_of_terrain(subject, marker.x, marker.y, radius=0.0, height=inf)
