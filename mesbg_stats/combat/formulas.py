"""A condition with all that is known beforehand worked out: true, false, or a fork on something of the moment."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Atom(NamedTuple):
    """Whether a word of a model's state, or of its enemy's, has any of some bits."""

    word: int
    mask: int
    of_enemy: bool = False


class Branch(NamedTuple):
    atom: Atom
    yes: "Formula"
    no: "Formula"


Formula = bool | Branch


def whether(word: int, mask: int, of_enemy: bool = False) -> Formula:
    return Branch(Atom(word, mask, of_enemy), True, False) if mask else False


def fork(atom: Atom, yes: Formula, no: Formula) -> Formula:
    return yes if yes == no else Branch(atom, yes, no)


def given(formula: Formula, atom: Atom, truth: bool) -> Formula:
    if isinstance(formula, bool):
        return formula
    if formula.atom == atom:
        return formula.yes if truth else formula.no
    return fork(formula.atom, given(formula.yes, atom, truth), given(formula.no, atom, truth))


@lru_cache(maxsize=16384)
def either(condition: Formula, yes: Formula, no: Formula) -> Formula:
    if isinstance(condition, bool):
        return yes if condition else no
    atom = condition.atom
    return fork(
        atom,
        either(condition.yes, given(yes, atom, True), given(no, atom, True)),
        either(condition.no, given(yes, atom, False), given(no, atom, False)),
    )


def negated(formula: Formula) -> Formula:
    return either(formula, False, True)


def all_of(formulas: Iterable[Formula]) -> Formula:
    whole: Formula = True
    for formula in formulas:
        if (whole := either(whole, formula, False)) is False:
            break
    return whole


def any_of(formulas: Iterable[Formula]) -> Formula:
    whole: Formula = False
    for formula in formulas:
        if (whole := either(whole, True, formula)) is True:
            break
    return whole


def looks_at(formula: Formula, word: int) -> int:
    """The bits of a word that a formula can turn on."""
    if isinstance(formula, bool):
        return 0
    own = formula.atom.mask if formula.atom.word == word else 0
    return own | looks_at(formula.yes, word) | looks_at(formula.no, word)
