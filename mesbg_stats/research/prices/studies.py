"""The prices of a unit and its options, of an army list's units, and of the units in one list."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...armies import Army
from ...armies.armoury import AS_GENERAL, armoury_for
from ...battles.setup.forces import off_the_table
from ...models.model import Model
from ...questions.findings import Column, Findings, Row
from ...rulebook.profile import Profile
from ...support.errors import BadInput, Impossible
from ...support.words import fold, sentence_case, some_of, split
from ..improve.building import army_list_named
from ..names import told_apart
from ..study import Study
from .hosts import Host, given_host, host_of_army, host_of_unit
from .pairs import Pair, is_a_further_banner, option_pair, unit_pair, with_unit
from .pricing import Alteration, priced
from .table import verdict_on

NO_PAIR = "Not priced, as we found no legal way to field that list both with and without"
CASTERS = "The computer player gets less from a caster than a person would, so do not drop one on this alone."
ITSELF = "the unit itself"
OF_A_LIST = ("armybonus", "general")  # parts that a list gives for itself


class Unpriced(Impossible):
    """No two legal lists differ in the thing that was asked about."""


class UnitPrices(NamedTuple):
    itself: Row | None = None
    options: Findings | None = None  # the best first
    best: str = ""  # the option that pays most, if any clearly does
    host: str = ""  # such as "In our list of Minas Tirith, against the field"
    notes: Sequence[str] = ()  # how the prices were measured, or why there are none


def alteration_of(model: Model) -> Alteration | None:
    """What is written of a model beyond its options and their wargear."""
    assert model.profile
    bought = {fold(name) for option in model.profile.options for name in (option.name, *option.adds)}
    parts = [part for part in split(model.text, "+")[1:] if not fold(part).startswith(OF_A_LIST)]
    parts = [part for part in parts if fold(part) not in bought and fold(part) + "s" not in bought]
    return Alteration(model.profile, parts) if parts else None


def prices_of_unit(study: Study, model: Model, army: Army | None, battles: int, *, itself: bool = False) -> Findings:
    """Each of its options that the army can take and, if that is asked for, the unit `itself`."""
    unit = model.profile
    if not unit or not unit.points:
        raise Unpriced(f"{model.name} has no points, so it has no price in an army.")
    parts = set(map(fold, split(model.text, "+")[1:]))
    written = [option for option in unit.options if fold(option.name) in parts]
    host = given_host(army) if army else host_of_unit(armoury_for(study.edition), unit, written)
    if host is None:
        raise Unpriced(f"{unit.name} is not priced in an army, as we could make no legal list that has it.")
    draft = with_unit(host.draft, unit)
    if draft is None:
        raise BadInput(f"{host.name} has no {unit.name}, and cannot legally take one.", "army")
    found = {ITSELF: unit_pair(host.draft, unit)} if itself else {}
    found |= {option.name: option_pair(draft, unit, option) for option in unit.options}
    pairs = {name: pair for name, pair in found.items() if pair}
    if not pairs:
        raise Unpriced(f"Nothing is priced in an army, as no legal change to {host.called} gives or takes it.")
    if draft is not host.draft:
        host = host._replace(called=f"{host.called} with {unit.name} brought in")
    findings = priced(study, host, pairs, battles, alteration_of(model))
    for row in findings.rows:
        if row["name"] != ITSELF and is_a_further_banner(pairs[row["name"]]):
            row["change"] += " (the list has a banner even without this one)"
    if missing := [name for name in found if name not in pairs]:
        findings.notes.append(f"{NO_PAIR}: {some_of(missing)}.")
    return replace(findings, title=f"What {unit.name} is worth")


def unit_prices(study: Study, unit: str, battles: int) -> UnitPrices:
    """The unit and each of its options, in one of our lists."""
    try:
        found = prices_of_unit(study, study.model(unit), None, battles, itself=True)
    except Unpriced as reason:
        return UnitPrices(notes=[str(reason)])
    itself = next((row for row in found.rows if row["name"] == ITSELF), None)
    rows = [row | {"option": sentence_case(row["name"])} for row in found.rows if row is not itself]
    options = replace(found, rows=rows, columns=[Column("option", "Option"), *found.columns[1:]])
    best = next((row["name"] for row in rows if row["pays"]), "")
    return UnitPrices(itself, options, best, found.subtitle, found.notes)


def prices_of_units(study: Study, host: Host, units: Iterable[Profile], battles: int) -> Findings:
    units = list(units)
    by_name = dict(zip(told_apart(units), units, strict=True))
    pairs = dict[str, Pair]()
    missing = []
    for name, unit in by_name.items():
        if pair := unit_pair(host.draft, unit):
            pairs[name] = pair
        else:
            missing.append(name)
    if not pairs:
        raise Unpriced(f"None of those units can be priced, as no legal change to {host.called} gives or takes one.")
    findings = priced(study, host, pairs, battles)
    for row in findings.rows:
        unit = by_name[row["name"]]
        row |= {"unit": row["name"], "points": unit.points, "casts": bool(unit.powers)}
    findings.notes.insert(0, verdict_on(findings.rows, "unit"))
    if any(row["casts"] and row["harms"] for row in findings.rows):
        findings.notes.insert(1, CASTERS)
    if missing:
        findings.notes.append(f"{NO_PAIR}: {some_of(missing)}.")
    return replace(findings, title="What each unit is worth", columns=[Column("unit", "Unit"), *findings.columns[1:]])


def prices_in_list(study: Study, army: Army, battles: int) -> Findings | None:
    """Each unit that a list has, beside its points spent on the rest. None if it cannot be changed as it stands."""
    if army.problems or off_the_table(army):
        return None
    try:
        host = given_host(army)
    except BadInput:  # as for a list of no known army list
        return None
    try:
        return prices_of_units(study, host, dict.fromkeys(kit.unit for kit in host.draft.models if kit.unit), battles)
    except Unpriced:
        return None


def prices_in_army_list(study: Study, name: str, units: Iterable[Profile], battles: int) -> Findings:
    """Those of the units that an army list can take, all in one list."""
    armoury = armoury_for(study.edition)
    home = army_list_named(name, armoury, "army")
    host = host_of_army(armoury, home.key)
    if host is None:
        raise Unpriced(f"We could make no legal list of {home.name}, so its units cannot be priced.")
    offered = set(host.draft.shop.units(home.key))
    chosen = [unit for unit in units if unit in offered and unit.points and not AS_GENERAL.search(unit.name)]
    if not chosen:
        raise BadInput("No units that can fight match those filters.")
    return prices_of_units(study, host, chosen, battles)
