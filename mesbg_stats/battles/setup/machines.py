"""Telling compiled code of the engines, war beasts and chariots, and of who works or rides each."""

from collections.abc import Sequence

from ...combat.compiled.records import NOBODY
from ...models.machines import HOWDAH, OBJECT
from ...models.model import Model
from ..compiled.records.machines import Machine
from ..compiled.records.setup import Roster, Setup
from .forces import Duty, Troop


def machine_of(model: Model) -> Machine:
    if model.has(OBJECT):
        return Machine.HOWDAH if model.has(HOWDAH) else Machine.ENGINE
    if model.has("War Beast") and not model.mount:
        return Machine.BEAST
    return Machine.CHARIOT if model.has("War Beast", "Chariot") else Machine.NONE


def fill_teams(setup: Setup, roster: Roster, members: Sequence[Troop]) -> None:
    """`members` has a troop for each of a side's models. Each team stands straight after its engine or beast."""
    post = NOBODY
    for number, troop in enumerate(members, start=roster.first):
        entry = setup.entries[number]
        entry.post = NOBODY
        if machine_of(troop.model) in (Machine.ENGINE, Machine.BEAST):
            post = number
            setup.machines[setup.machine_count] = number
            setup.machine_count += 1
        elif troop.duty is not Duty.NONE:
            entry.post = post
            entry.rides = troop.duty is Duty.RIDES
            setup.entries[post].team += 1
