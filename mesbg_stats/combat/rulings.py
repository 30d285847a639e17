"""Effects as rows of numbers, and the forks that lead compiled code to the right row."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ..models.resolver import force
from ..rulebook.editions import Edition
from ..rulebook.hooks import ENEMY_RULES, FAILURES, HARMS, IGNORE, MAY, ONE_A_SIDE, ONE_DIE, ONES
from ..rulebook.parts import ENEMIES, Effect
from .compiled import records as r
from .conditions import ACTIONS, AFFLICTIONS
from .effects import Held
from .formulas import Formula, any_of, given

Row = dict[str, int]

FIELDS = r.RULING.names or ()
ADDED = ("add", "own_add", "add_unless_six", "dice", "strength", "strikes", "worsens", "one_die", "two_dice")
LEAST = (
    "fixed",
    "needs_at_most",
    "natural",
    "save",
    "last_save",
    "free_on",
    "copies",
    "copies_strike",
    "value",
    "courage",
)
BITS = ("never", "test", "inflicts", "free", "allows", "forbids", "shared", "bits")
CODES: dict[str, dict[Any, int]] = {
    "reroll": {ONES: r.ONES, FAILURES: r.FAILURES, MAY: r.MAY},
    "damage": {2: r.MIGHTY, "D3": r.BANE, 3: r.TRIPLE, "all": r.OUTRIGHT},
    "two_dice": {"best": 1, "worst": -1},
    "never": {"prone": r.NEVER_PRONE, "Set Ablaze": r.NEVER_ABLAZE, "burnt": r.NEVER_BURNT}
    | {"rent": r.NEVER_RENT, "brutalised": r.NEVER_RENT, "trapped": 0, "special strikes": 0},
    "test": {"Courage": r.WITH_COURAGE, "Courage, always rolled": r.ALWAYS_ROLLED, "Intelligence": r.WITH_INTELLIGENCE},
    "inflicts": AFFLICTIONS,
    "regain": {"might": r.MIGHT, "will": r.WILL, "wounds": r.WOUNDS},
    "drains": {"fate": 1},
}
ACTION_BITS = {name: 1 << action for name, action in ACTIONS.items()} | {"all": 2**15 - 1, "Heroic Challenge": 0}
ONE_BY_ONE = (*HARMS, "slaying", "choice")  # at these points, each effect is a row of its own


def standing(effects: Sequence[Effect]) -> list[Effect]:
    """Those that are not set aside, and are the strongest of their group."""
    ignored, strongest = {effect.get(IGNORE) for effect in effects}, dict[str, Effect]()
    for effect in effects:
        if ignored & effect.names or (ENEMY_RULES in ignored and effect.to == ENEMIES):
            continue
        if effect.group not in strongest or force(effect) > force(strongest[effect.group]):
            strongest[effect.group] = effect
    return [effect for effect in strongest.values() if [verb for verb, _ in effect.does] != [IGNORE]]


def combined(field: str, hook: str) -> Callable[[int, int], int]:
    if field in ADDED:
        return int.__add__
    if field in LEAST or (field, hook) == ("needs", "in the way"):
        return min
    if field == "damage":
        return lambda one, other: r.MIGHTY_BANE if {one, other} == {r.MIGHTY, r.BANE} else max(one, other)
    return int.__or__ if field in BITS else max


class Pages:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.rows: dict[tuple[tuple[str, int], ...], int] = {(): 0}
        self.forks: dict[tuple[int, int, int, int, int], int] = {}
        self.effects: dict[Effect, int] = {}
        self.numbered: list[Effect] = []
        self.known: dict[tuple[tuple[Formula, int], ...], int] = {(): 0}
        self.groups: dict[str, int] = {}
        self.left_out: dict[str, None] = {}

    def page(self, held: Iterable[Held]) -> int:
        """Effects that do the same are one, whoever they come from."""
        held = [each for each in held if each[0]]
        ignored, merged = {effect.get(IGNORE) for _, effect in held}, dict[int, Formula]()
        for formula, effect in held:
            self.numbers(effect)  # here, while it still has its name
            to = ENEMIES if effect.to == ENEMIES else ""
            bare = Effect(effect.hook, effect.does, "", effect.names & ignored, effect.group, to=to)
            if (number := self.effects.setdefault(bare, len(self.effects))) == len(self.numbered):
                self.numbered.append(bare)
            merged[number] = any_of([merged.get(number, False), formula])
        return self.branch(tuple((formula, number) for number, formula in merged.items()))

    def branch(self, open_: tuple[tuple[Formula, int], ...]) -> int:
        if open_ not in self.known:
            atom = next((formula.atom for formula, _ in open_ if not isinstance(formula, bool)), None)
            if atom is None:
                self.known[open_] = self.ruling(standing([self.numbered[number] for _, number in open_]))
            else:
                yes, no = (
                    self.branch(tuple((left, number) for each, number in open_ if (left := given(each, atom, truth))))
                    for truth in (True, False)
                )
                fork = (atom.mask, yes, no, atom.word, atom.of_enemy)
                self.known[open_] = yes if yes == no else ~self.forks.setdefault(fork, len(self.forks))
        return self.known[open_]

    def numbers(self, effect: Effect) -> Row:
        """An effect's verbs as fields. What has no field is named as left out."""
        row, hook = Row(), effect.hook
        for verb, value in effect.does:
            if verb in (IGNORE, "per"):
                continue
            if verb == "add" and effect.get("per"):
                verb = "per_wound" if effect.get("per") == "wound lost" else "per_enemy"
            elif verb == "might_helps" and effect.get("last_save"):
                row["last_might"] = 1
            elif verb == "banner" or value == ONE_A_SIDE:
                verb, value = "shared", r.A_BANNER if verb == "banner" else r.A_SIDES
            elif value == ONE_DIE:
                verb, value = "one_die", 1
            elif hook == "heroic action" and value in ACTION_BITS:
                verb, value = "forbids" if verb == "forbid" else verb, ACTION_BITS[value]
            elif (hook, verb) in (("courage", "value"), ("struck", "courage")):
                value = max(1, self.edition.courage_needs(value))
            elif verb in CODES:
                value = CODES[verb].get(value, "")
            if verb in FIELDS and isinstance(value, int):
                row[verb] = int(value)
            elif effect.source:
                self.left_out[effect.source] = None
                if hook in HARMS:  # the rest of it would deal too much
                    return Row()
        return row

    def ruling(self, effects: Sequence[Effect]) -> int:
        whole, listed = Row(), list[Row]()
        for effect in effects:
            row = self.numbers(effect)
            if effect.hook in HARMS:
                row["bits"] = 1 << self.groups.setdefault(effect.group, len(self.groups)) % r.AURAS
            if effect.hook in ONE_BY_ONE or (effect.get("save") and effect.hook != "knocked down"):
                listed.append(row)
            for field, value in row.items() if effect.hook not in ONE_BY_ONE else ():
                whole[field] = combined(field, effect.hook)(whole[field], value) if field in whole else value
        following = 0
        for row in (*reversed(listed), whole):
            filled = tuple(sorted(each for each in (row | {"next": following}).items() if each[1]))
            following = self.rows.setdefault(filled, len(self.rows))
        return following

    def arrays(self) -> tuple[r.Records, r.Records]:
        """The forks and the rulings."""
        rulings = np.zeros(len(self.rows), r.RULING)
        for number, row in enumerate(self.rows):
            for field, value in row:
                rulings[field][number] = value
        return np.array(list(self.forks), r.FORK), rulings
