"""Making a choice by a fight's plan. `rehearsing.py` tries the choices, and `combat/rehearsal.py` judges them."""

from typing import Any

from numpy import int64, uint64

from .codes import Action, Fact
from .compiling import compiled, inlined
from .dice import GOLDEN, scramble
from .fighters import fighter
from .notes import MOST_STEPS
from .records import Combat, Models, ModelState, Rules
from .state import has_bit, purse

ANOTHER_ODD: Any = uint64(0xBF58476D1CE4E5B9)
NO_NOTE = -1
EITHER_WAY = 0b11
NEAR_THE_END = 3  # with more rounds left than this, a general note does not count them
FAR_FROM_THE_END = 6  # nor does a particular one, with more than this
LOTS = 10  # in a rehearsal, each open way is taken on one lot in so many, so that the answers to it are learnt too


@inlined
def digest(key: int, figure: int) -> int:
    """A key that also stands for one more figure. It is above 0."""
    bits = uint64(key ^ (key >> 31)) * GOLDEN + uint64(int64(figure)) * ANOTHER_ODD  # a figure may be below 0
    return int64(bits >> uint64(2)) + 1  # type: ignore[return-value]


@compiled
def survey(rules: Rules, models: Models, combat: Combat) -> None:
    """Note the position: each side's first model, and what the side has left in all."""
    key = digest(1, min(rules.planning.rounds_left, FAR_FROM_THE_END))
    for side in range(2):
        wounds = 0
        fate = 0
        might = 0
        will = 0
        using = 0
        for place in range(combat.size[side]):
            model = fighter(models, combat, side, place)
            wounds += model.wounds
            fate += model.fate
            might += purse(rules, model)
            will += model.will
            using |= model.using
        first = fighter(models, combat, side, 0)
        for total in (wounds, fate, might, will, using):
            key = digest(key, total)
        key = digest(key, first.kind)
        key = digest(key, first.facts & (Fact.LASTING | Fact.CHARGING))
        key = digest(key, int(first.action == Action.DEFENCE))
    rules.planning.position = key


@compiled
def row_for(rules: Rules, key: int) -> int:
    """The row of the note with a key, or else the blank row where it would go."""
    row = (key >> 31) % len(rules.notes)
    while rules.notes[row].key and rules.notes[row].key != key:
        row = (row + 1) % len(rules.notes)
    return row


@compiled
def noted(rules: Rules, key: int, general: int, side: int, ways: int, usual: int) -> int:
    """The row of a note, which is made if there is room; or else `general`, the row of its general note."""
    row = row_for(rules, key)
    note = rules.notes[row]
    if note.key:
        return row
    if 2 * rules.planning.notes_made >= len(rules.notes):
        return general
    rules.planning.notes_made += 1
    note.key = key
    note.side = side
    note.ways = ways
    note.usual = usual
    note.general = row if general == NO_NOTE else general
    note.best = usual if general == NO_NOTE else rules.notes[general].best
    return row


@compiled
def best_known(rules: Rules, particular_key: int, general_key: int, usual: int) -> int:
    for key in (particular_key, general_key):
        note = rules.notes[row_for(rules, key)]
        if note.key:
            return note.best
    return usual


@inlined
def perhaps_another(rules: Rules, ways: int, way: int) -> int:
    rules.planning.whims += 1
    lot = int(scramble(uint64(rules.planning.whims)) % uint64(LOTS))
    return lot if has_bit(ways, lot) else way


@compiled
def planned_way(rules: Rules, model: ModelState, topic: int, detail: int, ways: int, usual: int) -> int:
    """One of some ways, which have a bit each. `detail` tells apart the choices of a topic that are not alike."""
    planning = rules.planning
    if ways == 1 << usual:
        return usual
    if planning.steps_taken < planning.steps_to_repeat:
        planning.steps_taken += 1
        return planning.steps[planning.steps_taken - 1].way

    general_key = digest(digest(digest(1, topic), detail), model.kind)
    for figure in (ways, usual, purse(rules, model), min(planning.rounds_left, NEAR_THE_END)):
        general_key = digest(general_key, figure)
    particular_key = digest(digest(digest(general_key, planning.position), model.wounds), model.fate)
    way = best_known(rules, particular_key, general_key, usual)
    if not planning.is_noting or planning.steps_taken == MOST_STEPS:
        return way

    side = rules.kinds[model.kind].side
    general = noted(rules, general_key, NO_NOTE, side, ways, usual)
    step = planning.steps[planning.steps_taken]
    step.row = noted(rules, particular_key, general, side, ways, usual)
    step.way = perhaps_another(rules, ways, way)
    planning.steps_taken += 1
    return step.way


@inlined
def agrees(rules: Rules, model: ModelState, topic: int, detail: int, usually: bool) -> bool:
    """Yes or no: by the plan if there is one, and else as the rule of thumb says."""
    if not rules.planning.has_plan:
        return usually
    return planned_way(rules, model, topic, detail, EITHER_WAY, int(usually)) == 1
