"""Words as players type them, and as we say them back."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from .errors import BadInput

T = TypeVar("T")

SPELLINGS = {"armor": "armour", "defense": "defence", "channeling": "channelling"}
MARKS, WORD = re.compile(r"[\u0300-\u036f'’`]"), re.compile(r"[^\W_]+")
PLURAL = re.compile(r"(?<=\w\w[^s])s$")
MOST_WORDS = 10  # of a name, that a suggestion looks at
IRREGULAR = {"men": "man", "elves": "elf", "dwarves": "dwarf", "knives": "knife", "staves": "staff"}


def plain_words(text: str) -> list[str]:
    """The words of a name, without case, accents, apostrophes or American spellings."""
    text = MARKS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    for american, british in SPELLINGS.items():
        text = text.replace(american, british)
    return WORD.findall(text)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A name reduced to what tells it apart: case, accents, spacing and punctuation do not."""
    return "".join(plain_words(text))


@lru_cache(maxsize=8192)
def singular(text: str) -> str:
    """A folded name with every word in the singular, so that "Warriors of Rohan" finds its profile."""
    return "".join(IRREGULAR.get(word) or PLURAL.sub("", word) for word in plain_words(text))


def split(text: str, separator: str) -> list[str]:
    """Split text at a character, but never inside brackets. Empty pieces are dropped."""
    pieces = []
    start = 0
    depth = 0
    for place, character in enumerate(text):
        if character in "([":
            depth += 1
        elif character in ")]":
            depth = max(0, depth - 1)
        elif character == separator and not depth:
            pieces.append(text[start:place])
            start = place + 1
    pieces.append(text[start:])
    return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def listing(items: Iterable[object], last: str = "and") -> str:
    """Join items as in a sentence: "a, b and c"."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def some_of(names: Sequence[str], most: int = 6) -> str:
    """A few names, which may have commas of their own, and how many more there are."""
    return "; ".join(names[:most]) + f"; and {len(names) - most} more" * (len(names) > most)


def counted(count: float, noun: str) -> str:
    """A count with its noun: "1 turn", "3 turns"."""
    return f"{count:,.0f} {noun}s" if count >= 1e6 else f"{count:,g} {noun}{'' if count == 1 else 's'}"


def from_to(counts: Sequence[int], noun: str) -> str:
    """The range of some counts: "48 battles", or "48 to 400 battles"."""
    most = counted(max(counts), noun)
    return most if min(counts) == max(counts) else f"{min(counts):,} to {most}"


@lru_cache(maxsize=16384)
def runs_of_words(name: str) -> tuple[str, ...]:
    """Each run of a name's words, folded: "kingelessar" is one of those of "Aragorn, King Elessar"."""
    words = plain_words(name)[:MOST_WORDS]
    return tuple("".join(words[first:last]) for first, last in combinations(range(len(words) + 1), 2))


def slips_for(typed: str, names: Iterable[str]) -> list[str]:
    """The names of which what was typed is the whole or some words, but for the fewest slips of the fingers."""
    from rapidfuzz import distance, process

    key = fold(typed)
    owners: dict[str, list[str]] = {}
    for name in names:
        for run in runs_of_words(name):
            owners.setdefault(run, []).append(name)
    most = min(2, len(key) // 4)
    near = process.extract(key, list(owners), scorer=distance.OSA.distance, score_cutoff=most, limit=None)
    found = dict.fromkeys(name for run, slips, _ in near if slips == near[0][1] for name in owners[run])
    return sorted(found, key=lambda name: (fold(name)[:1] != key[:1], len(name)))


def unknown(kind: str, typed: object, names: Iterable[str]) -> BadInput:
    """The error for a word that we do not know, with the nearest ones that we do."""
    from rapidfuzz import fuzz, process

    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(fold(name), name)
    known = list(spellings.values())
    if len(known) <= 12:
        return BadInput(f"Unknown {kind} '{typed}'. Choose from {listing(known, 'or')}.")
    near = slips_for(str(typed), known)[:3]
    if not near:
        nearest = process.extract(str(typed), known, scorer=fuzz.ratio, processor=fold, limit=3)
        near = [name for name, score, _ in nearest if score >= nearest[0][1] - 15]
    return BadInput(f"Unknown {kind} '{typed}'. Did you mean {listing(near, 'or')}?")


def one_of(kind: str, typed: object, names: Collection[str]) -> str:
    """The name that a word stands for, however it was typed."""
    if isinstance(typed, str) and typed in names:
        return typed
    for name in names:
        if fold(name) == fold(str(typed)):
            return name
    raise unknown(kind, typed, names)


def pick(kind: str, typed: object, choices: Mapping[str, T]) -> T:
    """Look a word up, however it was typed."""
    return choices[one_of(kind, typed, choices)]


def full_stop(text: str) -> str:
    return text if text.endswith(("!", ".", "?")) else f"{text}."


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
