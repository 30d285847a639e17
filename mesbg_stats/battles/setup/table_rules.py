"""Telling compiled code which of the table's special rules a battle has, so that other battles never ask."""

from typing import Any

from ...combat.compiled.codes import Hook
from ...combat.tables import Tables
from ..compiled.records.setup import Setup
from ..compiled.records.table_rules import Leave, When

EVERY_MOMENT = sum(1 << when for when in When)
PUTTING_VERBS = ("places", "shifts", "surfaces_on", "hides", "scouts", "swaps")
PUTTING_LEAVES = Leave.PASS_FOR_A_FRIEND | Leave.JOIN_ITS_TWIN | Leave.LET_PASSENGERS_SHOOT


def note_table_rules(setup: Setup, tables: Tables) -> None:
    """The setup's traits and entries must be filled first."""
    rulings: Any = tables.rules.rulings

    def says(*verbs: str) -> bool:
        return any(rulings[verb].any() for verb in verbs)

    for may in set(rulings["may"].tolist()):
        setup.leaves |= may
    if says(*PUTTING_VERBS) or setup.leaves & PUTTING_LEAVES:
        setup.placings = EVERY_MOMENT
    setup.lends = says("shares")
    setup.has_phantoms = says("phantom", "shoves")
    setup.has_spoils = says("loots_on") or bool(setup.leaves & Leave.TAKE_A_PRISONER)
    has_deeds = setup.has_phantoms or says("charges_first") or bool(setup.leaves & Leave.TAKE_UP_A_BLADE)
    setup.has_oddities = has_deeds or tables.first_later < len(tables.models)
    for kind in range(len(tables.models)):
        setup.traits[kind].swaps = says("swaps") and tables.may_say(kind, Hook.LEADING, "swaps")
        setup.traits[kind].shoves = says("shoves") and tables.may_say(kind, Hook.LEADING, "shoves")
