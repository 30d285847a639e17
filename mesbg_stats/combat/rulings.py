"""Effects as rows of numbers, and the forks that lead compiled code to the right row."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..engine.records import Array, layout_of
from ..models.resolver import force
from ..rulebook.editions import Edition
from ..rulebook.hooks import HARMS
from ..rulebook.parts import ENEMIES, Effect
from ..rulebook.verbs import ENEMY_RULES, IGNORE
from .compiled.records import AURAS, Fork, Ruling
from .effects import Held
from .fields import RULING_LAYOUT, Field, Row, fields_of
from .formulas import Atom, Formula, any_of, given

Pending = tuple[tuple[Formula, int], ...]  # the effects that may yet hold, by their numbers

ONE_BY_ONE = (*HARMS, "slaying", "chosen", "choice")  # at these hooks, each effect is a row of its own


def standing(effects: Sequence[Effect]) -> list[Effect]:
    """Those that are not set aside, and are the strongest of their group."""
    ignored = {effect.get(IGNORE) for effect in effects}
    strongest: dict[str, Effect] = {}
    for effect in effects:
        if ignored & effect.names or (ENEMY_RULES in ignored and effect.to == ENEMIES):
            continue
        if effect.group not in strongest or force(effect) > force(strongest[effect.group]):
            strongest[effect.group] = effect
    return [effect for effect in strongest.values() if [verb for verb, _ in effect.does] != [IGNORE]]


def answered(pending: Pending, atom: Atom, truth: bool) -> Pending:
    simplified = ((given(formula, atom, truth), number) for formula, number in pending)
    return tuple((formula, number) for formula, number in simplified if formula)


class RulingWriter:
    """Gathers the rulings and the forks, and keeps each only once. A page is a ruling's row, or ~ a fork's."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.rows: dict[tuple[tuple[str, int], ...], int] = {(): 0}
        self.forks: dict[tuple[int, int, int, int, int], int] = {}
        self.effects: list[Effect] = []
        self.effect_numbers: dict[Effect, int] = {}
        self.pages: dict[Pending, int] = {(): 0}
        self.groups: dict[str, int] = {}
        self.left_out: dict[str, None] = {}

    def page(self, held: Iterable[Held]) -> int:
        """Effects that do the same are one, whoever they come from."""
        possible = [(formula, effect) for formula, effect in held if formula]
        ignored = {effect.get(IGNORE) for _, effect in possible}
        merged: dict[int, Formula] = {}
        for formula, effect in possible:
            if not all(field.is_played for field in fields_of(effect, self.edition)):
                self.left_out[effect.source] = None
            to = ENEMIES if effect.to == ENEMIES else ""
            nameless = Effect(effect.hook, effect.does, "", effect.names & ignored, effect.group, to=to)
            if nameless not in self.effect_numbers:
                self.effect_numbers[nameless] = len(self.effects)
                self.effects.append(nameless)
            number = self.effect_numbers[nameless]
            merged[number] = any_of([merged.get(number, False), formula])
        return self.page_for(tuple((formula, number) for number, formula in merged.items()))

    def page_for(self, pending: Pending) -> int:
        if pending not in self.pages:
            self.pages[pending] = self.new_page(pending)
        return self.pages[pending]

    def new_page(self, pending: Pending) -> int:
        atom = next((formula.atom for formula, _ in pending if not isinstance(formula, bool)), None)
        if atom is None:
            return self.ruling(standing([self.effects[number] for _, number in pending]))
        yes = self.page_for(answered(pending, atom, True))
        no = self.page_for(answered(pending, atom, False))
        if yes == no:
            return yes
        fork = (atom.mask, yes, no, atom.word, atom.of_enemy)
        return ~self.forks.setdefault(fork, len(self.forks))

    def fields(self, effect: Effect) -> list[Field]:
        fields = fields_of(effect, self.edition)
        if effect.hook in HARMS and not all(field.is_played for field in fields):
            return []  # the rest of it could deal too much
        return fields

    def ruling(self, effects: Sequence[Effect]) -> int:
        """The row of what some effects come to. It lists their harms, saves and options as further rows."""
        stacked = Row()
        listed: list[Row] = []
        for effect in effects:
            row = Row()
            for name, code, stacks in self.fields(effect):
                if code is None:
                    continue
                row[name] = code
                if effect.hook not in ONE_BY_ONE:
                    stacked[name] = stacks(stacked[name], code) if name in stacked else code
            if effect.hook in HARMS:
                row["bits"] = 1 << (self.groups.setdefault(effect.group, len(self.groups)) % AURAS)
            if effect.hook in ONE_BY_ONE or (effect.get("save") and effect.hook != "knocked down"):
                listed.append(row)
        following = 0
        for row in (*reversed(listed), stacked):
            following = self.row_number(row | {"next": following})
        return following

    def row_number(self, row: Row) -> int:
        filled = tuple(sorted((name, code) for name, code in row.items() if code))
        return self.rows.setdefault(filled, len(self.rows))

    def fork_array(self) -> Array[Fork]:
        forks: Any = np.array(list(self.forks), layout_of(Fork))
        return forks.view(np.recarray)  # type: ignore[no-any-return]

    def ruling_array(self) -> Array[Ruling]:
        rulings: Any = np.zeros(len(self.rows), RULING_LAYOUT)
        for number, row in enumerate(self.rows):
            for name, code in row:
                rulings[name][number] = code
        return rulings.view(np.recarray)  # type: ignore[no-any-return]
