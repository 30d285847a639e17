"""A run of tokens, and what can be told of it before any unit is looked up."""

from dataclasses import dataclass
from functools import cached_property

from ..armoury import Armoury, list_words
from ..tokens import COMMA, Kind, Token, numbers_in, words_in, words_of

# Words that a sentence has and a row does not.
PROSE = frozenset(
    words_of(
        "i im ive id ill is are was were be been am he she it they we you him them this that these those have has had "
        "can could should would may do does dont did not but so because if when what how why which who think like want "
        "need get got go going take taking took use using seems just really very too then than for to about thanks "
        "please any here there heres hes thats its me your keeps gives makes won lost"
    )
)
EXCHANGES = frozenset(words_of("exchange exchanged swap swapped replace upgrade upgraded"))
# Words of column headings, and of the tallies under a list.
TALLIES = frozenset(
    words_of(
        "hero warrior troop unit name qty quantity count number no model option wargear equipment point pt pts cost "
        "each total subtotal grand army list roster bow throwing weapon banner warband might will fate minor "
        "legend valour fortitude ally independent cavalry foot shot to break broken dead killed left quartered overall "
        "of and in all"
    )
)
TITLE_WORDS = ("warband", "list", "army", "roster", "force", "draft")
NUMBERS = (Kind.NUMBER, Kind.COUNT)
AFTER_AN_ARMY = words_of("list army legion legendary legacy LL primary secondary force allied ally allies contingent")


@dataclass(frozen=True)
class Phrase:
    tokens: list[Token]

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.tokens[part])

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words_in(self.tokens))

    @cached_property
    def kinds(self) -> frozenset[Kind]:
        return frozenset(token.kind for token in self.tokens) - {Kind.STOP}

    def has(self, *words_or_kinds: str | Kind) -> bool:
        return any(each in self.words or each in self.kinds for each in words_or_kinds)

    def number(self, *kinds: Kind) -> int | None:
        """The first of any of these kinds."""
        return next(iter(numbers_in(self.tokens, *kinds)), None)

    @property
    def leading_count(self) -> int | None:
        return Phrase([token for token in self.tokens if token.kind is not Kind.STOP][:1]).number(*NUMBERS)

    def after_count(self) -> list[Token]:
        return self.tokens[[token.kind in NUMBERS for token in self.tokens].index(True) + 1 :]

    @property
    def is_prose(self) -> bool:
        return bool(self.words & PROSE - ({"for", "to"} if self.words & EXCHANGES else set()))

    @property
    def is_tally(self) -> bool:
        return self.words <= TALLIES

    @property
    def is_summary(self) -> bool:
        """Whether it sums an army up, whatever else it counts: "40 models, 12 Elf bows"."""
        first = next((token for token in self.tokens if token.kind is not Kind.STOP), COMMA)
        is_figure = first.kind in (Kind.POINTS, Kind.MODELS, Kind.STAT)
        return first.word == "total" or (is_figure and self.has(Kind.MODELS))

    @property
    def is_about_a_warband(self) -> bool:
        return self.has(Kind.WARBAND, "warband") and not self.is_prose

    def before(self, *stops: str) -> "Phrase":
        return self[: next((place for place, token in enumerate(self.tokens) if token.word in stops), None)]

    def army_lists(self, armoury: Armoury) -> list[str]:
        """The army lists that it names, if it has no other words: one, or several allies."""
        words, found = list_words(" ".join(words_in(self.tokens))), list[str]()
        while words:
            length = max((n for n in range(1, min(len(words), 8) + 1) if words[:n] in armoury.by_words), default=0)
            if not length and not (found and words[0] in AFTER_AN_ARMY):
                return []
            found += [armoury.by_words[words[:length]].name] if length else []
            words = words[length or 1 :]
        are_apart = any(token.word in (",", "+", "&", "/", "and") for token in self.tokens)
        return found if len(found) == 1 or are_apart else []  # a Mordor Troll is not Mordor and The Trolls

    def mentions(self, armoury: Armoury) -> list[str]:
        """The army lists whose names it has anywhere, the longest first."""
        text = f" {' '.join(list_words(' '.join(words_in(self.tokens))))} "
        names = (army.name for words, army in armoury.by_words.items() if f" {' '.join(words)} " in text)
        return sorted(names, key=len, reverse=True)
