"""An effect's verbs as the fields of a ruling. The rulebook says how each is coded, and how it stacks."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from ..engine.records import layout_of
from ..rulebook.editions import Edition
from ..rulebook.hooks import HOOKS, PlayedVerbs
from ..rulebook.parts import Effect
from ..rulebook.verbs import ANY_DICE, BITS, GRANT, IGNORE, MOST, ONE_A_SIDE, ONE_DIE, SUM, Verb
from .compiled.codes import DuelReroll
from .compiled.records import RulingExtras

Row = dict[str, int]

WITHOUT_A_FIELD = (GRANT, IGNORE, "per")  # the first two are settled beforehand, and the last picks the field of `add`
PER_FIELDS = {"extra enemy": "per_enemy", "wound lost": "per_wound"}
COURAGE_VALUES = (("courage", "value"), ("struck", "courage"))  # these are held as what 2D6 must reach
EVERY_DIE = 30  # more re-rolls than a model has dice
PLAYED = {*get_type_hints(PlayedVerbs), *RulingExtras.__annotations__}


def ruling_layout() -> np.dtype[np.void]:
    """A ruling's extra fields, and one for every verb of the rulebook."""
    extras = layout_of(RulingExtras)
    formats: dict[str, Any] = {name: extras[name] for name in extras.names or ()}
    for hook in HOOKS.values():
        for name, verb in hook.verbs.items():
            if verb.stacks is BITS:
                formats[verb.field or name] = "i4"
            elif name not in WITHOUT_A_FIELD:
                formats.setdefault(verb.field or name, "i1")
    assert formats.keys() >= PLAYED, f"No hook has the verbs {PLAYED - formats.keys()}."
    return np.dtype(list(formats.items()), align=True)


RULING_LAYOUT = ruling_layout()


class Field(NamedTuple):
    name: str
    code: int | None  # None for a value that no number stands for
    stacks: Callable[[int, int], int]

    @property
    def is_played(self) -> bool:
        return self.name in PLAYED and self.code is not None


def field_of(effect: Effect, name: str, verb: Verb, edition: Edition) -> Field:
    value = effect.get(name)
    if name == "add" and effect.get("per"):
        per = PER_FIELDS.get(effect.get("per"))
        return Field(per, value, MOST) if per else Field(name, None, SUM)
    if value == ONE_DIE:
        return Field("one_die", 1, SUM)
    if value == ANY_DICE:
        return Field("one_die", EVERY_DIE, SUM)
    if value == ONE_A_SIDE:
        return Field("shared", DuelReroll.SIDE, BITS)
    if (effect.hook, name) in COURAGE_VALUES:
        return Field(name, max(1, edition.courage_needs(value)), verb.stacks)
    return Field(verb.field or name, verb.code(value), verb.stacks)


def fields_of(effect: Effect, edition: Edition) -> list[Field]:
    verbs = HOOKS[effect.hook].verbs if effect.hook in HOOKS else {}
    fields = []
    for name, value in effect.does:
        if name in WITHOUT_A_FIELD:
            continue
        if name in verbs:
            fields.append(field_of(effect, name, verbs[name], edition))
        else:  # a procedure's own effect, whose value is a number already
            fields.append(Field(name, int(value), BITS))
    if effect.get("last_save") and effect.get("might_helps"):
        fields.append(Field("last_might", 1, MOST))
    return fields
