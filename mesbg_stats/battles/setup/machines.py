"""Telling compiled code of the engines, war beasts and chariots, and of who works or rides each."""

from collections.abc import Iterator, Sequence

from ...combat.compiled.records import NOBODY
from ...models.machines import HOWDAH, OBJECT, SIEGE_SHOT
from ...models.model import VEHICLES, Model
from ...rulebook.parts import Effect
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


def needed_for(effect: Effect) -> tuple[str, tuple[str, ...]] | None:
    """If only a machine can play an effect: that in words, and the traits by which one is known."""
    verbs = {verb for verb, _ in effect.does}
    if effect.hook == "siege":
        return "a siege engine", (SIEGE_SHOT,)
    if verbs & {"impact", "arc"}:
        return "a war beast or a chariot", VEHICLES
    if effect.hook == "battle" and verbs & {"stampede", "replaced", "cancels"}:
        return "a war beast", ("War Beast",)
    return None


def lacking_a_machine(side: Sequence[Model]) -> Iterator[str]:
    """The rules of a side that it cannot play, for want of an engine, a beast or a chariot."""
    for model in side:
        for effect in (effect for part in model.all_parts for effect in part.effects):
            needed = needed_for(effect)
            if needed and not effect.when and not any(friend.has(*needed[1]) for friend in side):
                yield f"{effect.source} (it needs {needed[0]})"
