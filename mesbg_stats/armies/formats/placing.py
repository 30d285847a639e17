"""Lines that could be a title, a signature or a unit, settled by their place and by the rest of the list."""

import re
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..tokens import Kind, numbers_in
from .chatter import CLOSING, GREETING, SIGN_OFF
from .names import SMALL_WORDS, Fit, Names
from .phrase import NUMBERS, TITLE_WORDS, Phrase
from .roster import Row
from .typed_rows import is_hero, is_plural

FIGURES = (Kind.POINTS, Kind.EACH, Kind.NUMBER)
SMALLEST_GAME = 100  # points
DEAREST_MODEL = 700
LONGEST_NAME = 6  # words
NEARBY = 20  # lines
SIGNATURE_RULE = re.compile(r"--|_{5,}")


class Role(Enum):
    ROW = auto()
    TITLE = auto()  # or a heading
    NOTHING = auto()


class Ruling(NamedTuple):
    role: Role
    could_be: str = ""  # what else than a unit the line could be, if its place leaves a doubt


@dataclass(eq=False)
class TextLine:
    """A line as it reads by itself. One that only goes on with the row above is a part of that row."""

    number: int
    text: str
    phrase: Phrase
    bullet: str = ""
    is_apart: bool = False  # from the line above, by an empty line or a rule
    is_furniture: bool = False
    rows: list[Row] = field(default_factory=list)

    @property
    def is_known(self) -> bool:
        return any(row.fits for row in self.rows)

    @property
    def is_counted(self) -> bool:
        return any(row.count is not None or Phrase(row.rest).has(Kind.COUNT) for row in self.rows)

    @property
    def is_bare(self) -> bool:
        """Whether it is one name, with no count, cost, wargear or mark."""
        return len(self.rows) == 1 and not self.is_counted and not Phrase(self.rows[0].rest).kinds

    @property
    def figure(self) -> int:
        return max(numbers_in(self.phrase.tokens, *FIGURES), default=0)

    @property
    def has_a_cost(self) -> bool:
        return any(Phrase(row.rest).has(*FIGURES) for row in self.rows)


NO_LINE = TextLine(0, "", Phrase([]), is_apart=True)


class Placer:
    """Goes down a list's lines, and rules on each that is not what it seems by itself."""

    def __init__(self, lines: list[TextLine], names: Names) -> None:
        self.lines, self.names = lines, names
        self.row_lines = [line for line in lines if line.rows]
        self.last_known = max((line.number for line in lines if line.is_known), default=0)
        self.last_counted = max((line.number for line in lines if line.is_known and line.is_counted), default=0)
        self.is_priced = any(line.is_known and line.has_a_cost for line in lines)
        self.rules = [line for line in lines if SIGNATURE_RULE.fullmatch(line.text)]
        self.totals = [line for line in lines if line.phrase.is_summary]
        self.kept: list[TextLine] = []  # the rows so far
        self.since = deque[TextLine](maxlen=NEARBY)  # the other lines since the last of them
        self.sign_off: TextLine | None = None
        self.above = self.below = NO_LINE
        self.ahead: list[TextLine] = []

    def rulings(self) -> dict[int, Ruling]:
        """By the lines' numbers."""
        found = {}
        padded = [NO_LINE, *self.lines, NO_LINE]
        for place, line in enumerate(self.lines):
            self.above = padded[place]
            self.below = padded[place + 2]
            self.ahead = self.lines[place + 1 : place + NEARBY]
            ruling = self.rule_on(line)
            if ruling:
                found[line.number] = ruling
            is_row = ruling.role is Role.ROW if ruling else bool(line.rows)
            if is_row:
                self.kept.append(line)
                self.since.clear()
            else:
                self.since.append(line)
        return found

    def rule_on(self, line: TextLine) -> Ruling | None:
        if line.is_furniture or SIGNATURE_RULE.fullmatch(line.text):
            return None
        if self.kept and not line.is_counted and SIGN_OFF.fullmatch(line.text):
            self.sign_off = line
            return Ruling(Role.NOTHING)
        if line.phrase.is_about_a_warband or (self.above.phrase.is_about_a_warband and not line.is_apart):
            self.sign_off = None
            return None
        if self.sign_off:
            return self.after_the_sign_off(line)
        if not line.rows:
            return self.stray_name(line)
        if len(line.rows) > 1 or line.rows[0].is_general:
            return None
        if not line.is_known:
            return self.unknown_name(line)
        if line.is_counted:
            return self.counted_unit(line)
        return self.hero(line) if self.has_hero(line) else self.warrior(line)

    def has_hero(self, line: TextLine) -> bool:
        return line.is_known and is_hero(line.rows[0], self.names)

    def is_armed(self, line: TextLine) -> bool:
        return bool(Phrase(line.rows[0].rest).words & self.names.gear - SMALL_WORDS - {"a"})

    def leads_warriors(self) -> bool:
        """Whether warriors stand directly under the line in hand."""
        is_a_unit = self.below.is_known or self.below.is_counted
        return is_a_unit and not self.below.is_apart and not self.has_hero(self.below)

    def is_set_off(self) -> bool:
        """Whether anything comes between the line in hand and the next row."""
        return self.below.is_apart or not self.below.rows

    def next_row(self, line: TextLine) -> TextLine:
        return next((each for each in self.row_lines if each.number > line.number), NO_LINE)

    def after_the_sign_off(self, line: TextLine) -> Ruling | None:
        is_signature = self.above is self.sign_off and not line.is_counted and not self.leads_warriors()
        is_a_name = line.is_known and not line.figure and not self.is_armed(line)
        if is_signature and (is_a_name or not (line.is_known or line.phrase.is_tally)):
            return Ruling(Role.NOTHING)
        if line.rows and (line.number <= self.last_counted or (line.is_known and not line.is_bare)):
            return Ruling(Role.ROW, "a part of a signature")
        if line.is_known:
            return Ruling(Role.NOTHING, "a part of a signature")
        is_of_the_list = line.number < self.last_counted or (line.phrase.has("total") and line.phrase.is_tally)
        return None if is_of_the_list else Ruling(Role.NOTHING)

    def signature(self, line: TextLine) -> Ruling | None:
        """A lone name under the list, with something between them that ends a list."""
        if not self.kept or line.number < self.last_counted or self.leads_warriors():
            return None
        if self.above.text.endswith(":") or self.above.phrase.army_lists(self.names.armoury):
            return None
        if self.below.is_furniture and not self.below.is_apart and line.is_apart:
            return Ruling(Role.NOTHING, "a poster's name" if line.is_known and not self.since else "")
        if any(each.is_furniture for each in self.since):
            return Ruling(Role.NOTHING)
        if self.below.phrase.is_tally and self.below.figure:  # a total, which takes it in
            return None
        is_dashed = line.is_apart and line.bullet in ("-", "--", "~") and line.bullet != self.kept[-1].bullet
        is_signed = self.above.phrase.is_prose and self.above.is_apart and not line.is_apart and self.below is NO_LINE
        if is_dashed or is_signed or any(map(self.ends_a_list, self.since)):
            return Ruling(Role.NOTHING, "a signature")
        is_after_talk = any(each.phrase.is_prose for each in self.since)
        if line.number >= self.last_known and (is_after_talk or (line.is_apart and self.is_a_stranger(line))):
            return Ruling(Role.ROW, "a signature")
        return None

    def ends_a_list(self, line: TextLine) -> bool:
        if self.rules == [line] or CLOSING.search(line.text):
            return True
        return self.totals == [line] and not line.phrase.has("warband", "subtotal")

    def is_a_stranger(self, line: TextLine) -> bool:
        """Whether a hero is of the other side from all the rest of the list."""
        own = {name.unit.side for row in line.rows for name in row.fits}
        if not own:
            return False
        others = (each.rows[0] for each in self.row_lines if each is not line)
        sides = {name.unit.side for row in others for name in row.fits}
        return bool(sides) and own.isdisjoint(sides)

    def is_a_posters_name(self) -> bool:
        """Whether a name at the top has the forum's furniture or a greeting between it and the list."""
        between = list(takewhile(lambda each: not each.is_known, self.ahead))
        below = (each for each in self.row_lines if each.number >= self.below.number > 0)
        is_list_below = any(each.is_known or not each.is_bare for each in below)
        if not is_list_below or self.below in self.totals:  # then the name is the list itself
            return False
        return any(each.is_furniture or GREETING.match(each.text) for each in between)

    def hero(self, line: TextLine) -> Ruling | None:
        row, following = line.rows[0], self.next_row(line)
        if is_plural(row) and not self.names.are_unique(row.fits):
            return self.warrior(line)
        is_named_again = is_of_one_unit(line, following)
        is_first = not self.kept
        label = line.phrase.before(":")
        is_labelled = ":" in line.text and label.words.isdisjoint(self.names.known) and not label.is_tally
        is_outside = is_first or (line.is_apart and line.number >= self.last_known)
        if is_labelled and is_outside and line.is_bare and not self.leads_warriors():
            return Ruling(Role.ROW, "a player's name")
        if is_named_again and line.is_bare and line.text.endswith(":"):
            return Ruling(Role.TITLE)
        if is_first and not self.leads_warriors():
            is_set_off = self.is_set_off()
            if line.is_bare and self.is_a_posters_name():
                return Ruling(Role.NOTHING)
            is_in_passing = all(fit > Fit.UNTITLED or row.said.isdisjoint(name.stem) for name, fit in row.fits.items())
            if is_in_passing and following.rows and line.text.casefold().startswith("the "):  # "The White Tower"
                return Ruling(Role.TITLE, "a title")
            if is_set_off and is_named_again and self.names.are_unique(row.fits) and line is self.lines[0]:
                return Ruling(Role.TITLE, "a title")
            if is_set_off and line.is_bare and self.is_a_stranger(line):
                return Ruling(Role.ROW, "a title")
        return self.signature(line) if line.is_bare else None

    def warrior(self, line: TextLine) -> Ruling | None:
        """Warriors need a count and a hero. A line that has neither is likely to be about them."""
        row, following = line.rows[0], self.next_row(line)
        if 0 < line.figure < SMALLEST_GAME or len(numbers_in(row.rest, *FIGURES)) > 1:
            return None
        is_one_model = Fit.WHOLE in row.fits.values() and not is_plural(row)
        if line.figure and is_one_model and line.figure <= self.names.dearest(row.fits):
            return None
        if not self.kept and following.rows:
            is_set_off = self.is_set_off() or line.text.endswith(":")
            is_above_a_hero = self.has_hero(following) or not following.is_known
            if is_plural(row) and (is_set_off or is_above_a_hero):
                return Ruling(Role.TITLE)
            is_named_again = any(each.is_counted and is_of_one_unit(line, each) for each in self.row_lines)
            if is_above_a_hero and (is_set_off or is_named_again or not is_one_model) and (line.is_bare or line.figure):
                return Ruling(Role.TITLE, "a title" if is_one_model and not line.figure else "")
        if line.is_bare and self.below.rows:
            is_named_again = is_of_one_unit(line, self.below)
            is_heading = is_named_again or (line.is_apart and (self.has_hero(self.below) or self.below.is_counted))
            if line.text.endswith(":") or (is_plural(row) and is_heading):
                return Ruling(Role.TITLE)
        if ruling := self.signature(line):
            return ruling
        if not is_plural(row) or line.figure:
            return None
        is_a_footer = bool(self.kept) and line.is_apart and line.number >= self.last_known
        return Ruling(Role.NOTHING if is_a_footer else Role.ROW, "a heading")

    def counted_unit(self, line: TextLine) -> Ruling | None:
        """A title may start with the size of the game: "500 Rohan Riders"."""
        count = line.rows[0].count or 0
        if not self.kept and count > SMALLEST_GAME and self.has_hero(self.next_row(line)):
            return Ruling(Role.TITLE, "a title" if count % 50 else "")
        if self.kept and any(each.is_furniture or CLOSING.search(each.text) for each in self.since):
            return Ruling(Role.ROW, "a part of a reply")
        return None

    def unknown_name(self, line: TextLine) -> Ruling | None:
        """It stays a row to mend, unless it stands outside the list and has none of a row's signs."""
        row = line.rows[0]
        if self.is_armed(line) or line.phrase.has(Kind.COUNT) or not self.last_known:
            return None
        if row.count is not None:
            return self.unknown_troops(line)
        if not self.kept:
            return self.unknown_title(line)
        return self.unknown_footer(line) if line.number > self.last_known else None

    def unknown_troops(self, line: TextLine) -> Ruling | None:
        """Outside the list, a number and some plain words count something else: "4 leagues won"."""
        is_above = not self.kept and self.is_set_off()
        is_under = line.number > self.last_known and (line.is_apart or bool(self.since))
        name = line.rows[0].text
        is_like_a_unit = name[0].isupper() or line.phrase.has(Kind.POINTS, *self.names.by_word)
        if (is_above or is_under) and not (is_like_a_unit or self.names.nearest(name)):
            return Ruling(Role.NOTHING, "a remark")
        return None

    def unknown_title(self, line: TextLine) -> Ruling | None:
        name = line.rows[0].text
        if self.is_a_posters_name():
            return Ruling(Role.TITLE if line.phrase.has(Kind.POINTS) else Role.NOTHING)
        if self.names.nearest(name) and self.below.rows:
            return None
        if line.figure >= SMALLEST_GAME and line.phrase.words & self.names.places:
            return Ruling(Role.TITLE)
        if self.leads_warriors() or (line.figure and self.is_priced and self.below.rows):
            return None
        if line.figure:
            return Ruling(Role.TITLE, "" if line.figure % 50 == 0 else "a title")
        return None if self.below.rows and is_like_a_name(name) else Ruling(Role.TITLE)

    def unknown_footer(self, line: TextLine) -> Ruling | None:
        name = line.rows[0].text
        is_under = line.is_apart or bool(self.since)
        label = line.phrase.before(":")
        if self.names.nearest(name) or (label.is_tally and label.words):
            return None if line.figure else self.signature(line)
        if line.figure and line.phrase.has(Kind.POINTS):
            return Ruling(Role.NOTHING, "a remark") if self.since and not self.is_priced else None
        if line.figure:
            could_be_a_cost = line.figure % 5 == 0 and is_like_a_name(name)
            if could_be_a_cost and self.is_priced and not self.since:
                return None
            return Ruling(Role.NOTHING, "a remark" if could_be_a_cost else "")
        if ":" in line.text:
            return Ruling(Role.NOTHING, "a remark" if label.words <= self.names.known else "")
        if is_under and not is_like_a_name(name):
            return Ruling(Role.NOTHING, "a remark")
        return self.signature(line)

    def stray_name(self, line: TextLine) -> Ruling | None:
        """A line with no sign of a row is one if it is nearly a unit's name, and may be if it is a name at all."""
        phrase = line.phrase
        is_talk = phrase.is_prose or line.text.endswith((":", ".", "!", "?")) or line.text.startswith(("#", "//"))
        if is_talk or phrase.has(*TITLE_WORDS, Kind.MODELS) or len(phrase.words) > LONGEST_NAME:
            return None
        if line.figure > DEAREST_MODEL:
            return None
        strange = phrase.words - self.names.known
        if (
            not strange
            or phrase.is_tally
            or phrase.leading_count
            or self.names.armoury.army_list(line.text, loosely=True)
        ):
            return None
        signature = self.signature(line)
        if (signature and signature.role is not Role.ROW) or (not self.kept and self.is_a_posters_name()):
            return None
        name = phrase.before(",", "(", "-", ":")
        near = self.names.nearest(" ".join(token.raw for token in name.tokens if token.kind is Kind.WORD))
        is_a_character = any(map(self.names.armoury.is_unique, near[:1]))
        if near and (self.kept or self.leads_warriors() or (is_a_character and self.since)):
            return Ruling(Role.ROW)
        is_a_name = (
            name.words <= strange
            and ":" not in line.text
            and not phrase.has(*NUMBERS, Kind.POINTS)
            and line.text[0].isupper()
        )
        could_be_a_hero = bool(self.kept) or self.leads_warriors()
        if is_a_character or (is_a_name and 0 < len(name.words) <= 2 and could_be_a_hero):
            return Ruling(Role.TITLE, "a heading or a signature" if self.kept else "a title")
        return None


def heads_only_a_part(points: int | None, lines: list[TextLine]) -> bool:
    """Whether the points above the first rows are theirs, and no limit, since later rows have such a heading too."""
    headings = [line.phrase for line, below in pairwise(lines) if below.is_known and not line.is_known]
    priced = [each for each in headings if each.has(Kind.POINTS) and not (each.is_about_a_warband or each.is_summary)]
    return len(priced) > 1 and priced[0].number(Kind.POINTS) == points


def is_of_one_unit(line: TextLine, other: TextLine) -> bool:
    return any(not line.rows[0].fits.keys().isdisjoint(row.fits) for row in other.rows)


def is_like_a_name(text: str) -> bool:
    """Whether it is one word, or has capitals as a name has: "Eorl the Young", but not "Second attempt"."""
    words = [word for word in text.split() if word not in SMALL_WORDS]
    return len(words) == 1 or all(word[0].isupper() for word in words)


def doubt_about(line: TextLine, ruling: Ruling) -> str:
    doubt = f"Line {line.number}, '{line.text}', could be a unit or {ruling.could_be}."
    if ruling.role is Role.ROW:
        return f"{doubt} It is counted: if it is no unit, start it with '#'."
    return f"{doubt} It is not counted: if it is a unit, give it a count such as '1x'."
