"""The lines of a list that are not rows: its title, warband headings, totals and chatter."""

import re

from ..tokens import Kind, numbers_in, words_in, words_of
from .chatter import GREETING
from .names import Names
from .phrase import TALLIES, Phrase
from .roster import Roster, Section, Total

LABELLED = re.compile(r"\W*(name|title|army list|army|faction)\W*: ?(.+)", re.IGNORECASE)
LIMIT = re.compile(r"\W*(?:points? )?limit:? (\d{1,5}) ?(?:points|pts)?", re.IGNORECASE)
ADDED = re.compile(r"Without a row: (-?\d{1,5}) points?, (-?\d{1,5}) models?")  # as we write what an export adds
FURNITURE = re.compile(
    r"\W*(?:break(?!ing of)|broken|quarter|most expensive|(?:bow|throwing weapons?) limit|number of banner|sep="
    r"|shooting models|general information|created with|alliance|https?:|hero of (?:legend|valour|fortitude)\W*$)",
    re.IGNORECASE,
)
NOT_A_TOTAL = frozenset(words_of("spare remaining unspent short over under"))
SMALLEST_TOTAL, SMALLEST_LIMIT = 20, 100  # points, where no word says that a number is that


class Headings:
    """Adds what such lines say to a roster."""

    def __init__(self, roster: Roster, names: Names) -> None:
        self.roster, self.names, self.armoury = roster, names, names.armoury

    def take_known(self, line: str) -> bool:
        """Take a line that says what it is: an exporter's furniture, or "Army list: Rivendell"."""
        if FURNITURE.match(line):
            self.roster.is_flat |= "List Builder" in line  # which has headings for any warbands
            return True
        if limit := LIMIT.fullmatch(line):
            self.roster.points_limit = int(limit[1])
            return True
        if added := ADDED.fullmatch(line):
            self.roster.extra_points += int(added[1])
            self.roster.extra_models += int(added[2])
            return True
        if not (labelled := LABELLED.fullmatch(line)):
            return False
        label, text = labelled[1].casefold(), labelled[2]
        if label in ("name", "title"):
            self.roster.name = text
        elif self.armoury.army_list(text, loosely=True):
            self.roster.army_lists.append(text)
        elif label != "army":
            self.roster.army_lists += re.split(r" ?[,+] ", text)
        else:
            return False
        return True

    def take(self, line: str, phrase: Phrase, *, is_comment: bool = False) -> None:
        is_sum = phrase.has("total", "subtotal") or line.startswith("=")
        is_total = is_sum and not phrase.has("bow", "warrior", "hero", "banner")
        is_warband = phrase.is_about_a_warband and not is_total and phrase.leading_count is None
        points, models = figures_in(phrase, bare=is_warband or (is_total and phrase.is_tally))
        is_remark = (phrase.is_prose and not phrase.is_tally and not (points and models)) or phrase.words & NOT_A_TOTAL
        is_own_tally = bool(self.roster.rows) and not (is_total or phrase.is_summary or phrase.is_prose)
        if is_own_tally and not phrase.before(":", "-").is_tally and phrase.words - self.names.known - TALLIES:
            is_remark = True  # "On my desk: 40 models"
        if is_warband:
            self.roster.sections.append(Section(is_warband=True, points=points))
        elif (points or models) and (is_total or models or phrase.is_tally) and not is_remark:
            self.take_total(phrase, points, models, is_total=is_total)
            if not phrase.is_tally:
                self.take_title(line, phrase, is_comment=True)
        elif phrase.kinds == {Kind.COUNT}:
            self.roster.unread.append(line)
        elif not phrase.is_tally:
            self.take_title(line, phrase, is_comment=is_comment)

    def take_total(self, phrase: Phrase, points: int | None, models: int | None, *, is_total: bool) -> None:
        section, rows = self.roster.sections[-1], self.roster.rows
        is_labelled = any(token.kind is Kind.POINTS and token.raw[0].isalpha() for token in phrase.tokens)
        if section.is_warband and not section.rows:
            section.points = points
        elif rows or is_total or models or is_labelled:
            self.roster.totals.append(Total(len(rows), points, models))
        else:
            self.roster.points_limit = points

    def take_title(self, line: str, phrase: Phrase, *, is_comment: bool) -> None:
        """Take what a title, a heading or chatter says of the army."""
        roster, has_rows = self.roster, any(section.rows for section in self.roster.sections)
        misspelt = self.armoury.army_list(line, loosely=True)
        armies = phrase.army_lists(self.armoury) or ([misspelt.name] if misspelt else [])
        roster.army_lists += armies
        if not has_rows:
            roster.mentioned += phrase.mentions(self.armoury)
        is_title = not has_rows and not (phrase.is_prose and len(words_in(phrase.tokens)) > 6)
        if not armies and not is_comment and (roster.name or not is_title):
            roster.unread.append(line)
        if is_title:
            limit = phrase.number(Kind.POINTS) or 0
            roster.hints |= phrase.words & self.names.places
            roster.points_limit = roster.points_limit or (limit if limit >= SMALLEST_LIMIT else None)
            if not (roster.name or line.endswith("?") or GREETING.match(line)):
                roster.name = re.sub(r" ?\[.*", "", line).strip(" *_=:+")


def figures_in(phrase: Phrase, *, bare: bool) -> tuple[int | None, int | None]:
    """The points and the models that a line states. With `bare`, a large number needs no word to be points."""
    points, models = phrase.number(Kind.POINTS), phrase.number(Kind.MODELS)
    numbers = numbers_in(phrase.tokens, Kind.NUMBER)
    if points is not None or not bare or max(numbers, default=0) <= SMALLEST_TOTAL:
        return points, models
    return max(numbers), min(numbers) if models is None and len(numbers) == 2 else models
