"""Lists as text: typed by hand, pasted from a spreadsheet, or printed by List Builder and the Army Tracker."""

import re
from itertools import pairwise

from ...support import limits
from ...support.words import fold
from ..tokens import COMMA, Kind, Token, as_written, tokens_of, words_in, words_of
from .chatter import is_furniture, without_remarks
from .headings import NOT_A_TOTAL, Headings
from .names import GEAR_WORDS, ROLES, SMALL_WORDS, Fit, Names
from .phrase import NUMBERS, TALLIES, TITLE_WORDS, Phrase
from .placing import SIGNATURE_RULE, Placer, Role, Ruling, TextLine, doubt_about, heads_only_a_part
from .roster import Roster, Row, Section
from .typed_rows import LINKS, is_hero, name_from, offers, offers_any, rows_from, rows_in

BULLET = re.compile(r"(?:[^\w\s(\[\"#+]+ ?|\++ |o |\d\d?[.)] |[a-z]\) )*")
LABELS = (Kind.WARBAND, Kind.GENERAL)
BEFORE_WARGEAR = LINKS | ROLES.keys() | set(words_of("upgrade option wargear equipment all no"))
LONGEST_LABEL = 14  # tokens
DEAREST_ROW = 200  # points, for a line that only looks like a row; more is a heading's


def read_typed(lines: list[str], names: Names) -> Roster:
    """Read each line by itself, and then again if the whole list shows some of them to be something else."""
    first = TypedList(names, {})
    roster = first.read(lines)
    rulings = Placer(first.seen, names).rulings()
    if rulings:
        roster = TypedList(names, rulings).read(lines)
    if heads_only_a_part(roster.points_limit, first.seen):
        roster.points_limit = None
    for line in first.seen:
        if line.number in rulings and rulings[line.number].could_be:
            roster.doubts.append(doubt_about(line, rulings[line.number]))
    return roster


class TypedList:
    """Reads a list line by line. Each line is a row, more of the row above, or else for `Headings`."""

    def __init__(self, names: Names, rulings: dict[int, Ruling]) -> None:
        self.names, self.armoury = names, names.armoury
        self.rulings = rulings
        self.seen: list[TextLine] = []
        self.roster = Roster(sections=[Section()])
        self.headings = Headings(self.roster, names)
        self.row_count = 0
        self.open_row: Row | None = None  # that the next line may go on with
        self.bullet = ""  # of the last row
        self.is_apart = False  # whether there is a gap since the last row
        self.is_after_a_gap = False
        self.next_is_general = False

    def read(self, lines: list[str]) -> Roster:
        is_double_spaced = sum(map(bool, lines)) > 3 and not any(map(all, pairwise(lines)))
        for number, (above, line) in enumerate(pairwise(["", *lines]), 1):
            if any(character.isalnum() for character in line):
                self.take(line, number)
                self.is_after_a_gap = False
            elif not (is_double_spaced and above):
                self.open_row = None
                self.is_apart = self.is_after_a_gap = True
                if SIGNATURE_RULE.fullmatch(line):
                    self.seen.append(TextLine(number, line, Phrase([]), is_apart=True))
        return self.roster

    def take(self, written: str, number: int) -> None:
        marks = (BULLET.match(written) or [""])[0]
        text = written[len(marks) :]
        bullet = re.sub(r"\d+", "1", marks.strip())
        line = TextLine(number, text, self.phrase_of(text), bullet, self.is_after_a_gap)
        role = self.rulings[number].role if number in self.rulings else None
        above = self.open_row
        self.open_row = None
        line.is_furniture = is_furniture(text) or is_furniture(written)
        if line.is_furniture or role is Role.NOTHING:
            self.roster.unread.append(written)
        elif role is Role.TITLE:
            self.headings.take(text, line.phrase)
        elif self.headings.take_known(written):
            line.text = f"# {text}"
        elif written.startswith(("#", "//")):
            line.text = written
            if line.phrase.leading_count is None:
                self.headings.take(written.lstrip("#/ "), line.phrase, is_comment=True)
        elif self.take_more(line, above):
            return
        else:
            self.take_rows_or_heading(line, is_row=role is Role.ROW)
        self.seen.append(line)

    def phrase_of(self, text: str) -> Phrase:
        return Phrase(self.names.spelt(tokens_of(text)))

    def unremarked(self, line: TextLine) -> tuple[Phrase, list[str]]:
        """A line's words without its remarks, and a note of each of those."""
        text, remarks = without_remarks(line.text, lambda piece: self.names_another_unit(piece, line.phrase))
        notes = [f"'{remark}' is read as a remark, which changes no model." for remark in remarks]
        return line.phrase if text == line.text else self.phrase_of(text), notes

    def names_another_unit(self, piece: str, whole: Phrase) -> bool:
        """Whether a row's brackets tell of other models: "4 Warriors (Rangers with bows)"."""
        if whole.leading_count is None or " with " not in piece:
            return False
        rows = rows_in(self.phrase_of(piece).tokens, self.names)
        own = whole.before("(", "[").words | self.names.gear | {"warrior"}
        return bool(rows) and rows[0].count is None and not rows[0].said <= own

    def take_more(self, line: TextLine, row: Row | None) -> bool:
        """Take a line that has more of the row above, if it does."""
        if row is None:
            return False
        phrase, notes = self.unremarked(line)
        if notes and not phrase.kinds:
            self.open_row = row
        elif self.is_another_lot(row, line.bullet, phrase):
            self.add([Row(row.text, dict(row.fits), row.said, phrase.leading_count, phrase.after_count())], line.number)
        elif lot := self.named_by_wargear(row, line.bullet, phrase):
            self.add(lot, line.number)
            self.bullet = line.bullet
        elif self.goes_on(row, line.bullet, phrase):
            is_bought = line.bullet in ("~", "-") and [token.kind for token in phrase.tokens] == [Kind.STAT]
            row.rest += [COMMA, *(token._replace(kind=Kind.MORE) if is_bought else token for token in phrase.tokens)]
            row.is_general |= phrase.has(Kind.GENERAL)
            self.open_row = row
        else:
            return False
        self.roster.notes += notes
        return True

    def take_rows_or_heading(self, line: TextLine, *, is_row: bool) -> None:
        phrase, notes = self.unremarked(line)
        if phrase.is_summary or not phrase.kinds:
            self.headings.take(line.text, line.phrase)
            return
        if phrase.kinds == {Kind.GENERAL}:
            self.next_is_general = True
            return
        line.rows = self.rows_of(phrase) or self.unknown_rows(line.text, line.bullet, phrase)
        if is_row and not line.rows and phrase.words:
            line.rows = self.rows_to_mend(phrase, None)
        if line.rows:
            self.add(line.rows, line.number)
            self.bullet = line.bullet
            self.roster.notes += notes
            line.rows[0].is_mention |= bool(notes) and line.is_bare
        else:
            self.headings.take(f"={line.text}" if line.bullet == "=" else line.text, line.phrase)

    def add(self, rows: list[Row], number: int) -> None:
        self.row_count = limits.whole("The number of rows", self.row_count + len(rows), 0, limits.LIST_ROWS)
        rows[0].is_apart, self.is_apart = self.is_apart, False
        rows[0].is_general |= self.next_is_general
        self.next_is_general = False
        for row in rows:
            row.line = number
        self.roster.sections[-1].rows += rows
        self.open_row = rows[-1]

    def is_another_lot(self, row: Row, bullet: str, phrase: Phrase) -> bool:
        """Whether a line has more of the warriors above, armed otherwise: "3 with spears", under "6 with shields"."""
        count, above = phrase.leading_count, Phrase(row.rest)
        if not (count and row.count and row.fits) or is_hero(row, self.names) or bullet != self.bullet:
            return False
        is_armed = offers_any(row, above.words) and not above.has(*NUMBERS)
        is_all_wargear = phrase.words - LINKS <= self.names.gear and not rows_in(phrase.tokens, self.names)
        return is_all_wargear and offers_any(row, phrase.words) and (is_armed or count > row.count)

    def named_by_wargear(self, row: Row, bullet: str, phrase: Phrase) -> list[Row]:
        """Warriors who go by what they carry, and cannot be of the row above: "4 crossbows" under a hero."""
        count, words = phrase.leading_count, words_in(phrase.tokens)
        role = next((role for role, wargear in ROLES.items() if words[:1] == [wargear]), None)
        if not (count and role and row.fits) or rows_in(phrase.tokens, self.names):
            return []
        is_a_lot = count > 1 if is_hero(row, self.names) else (count, words, bullet) == (1, ["banner"], self.bullet)
        tokens = [token._replace(word=role) if token.word == words[0] else token for token in phrase.tokens]
        return rows_in(tokens, self.names) if is_a_lot else []

    def goes_on(self, row: Row, bullet: str, phrase: Phrase) -> bool:
        """Whether a line has more of the row above: its wargear, its stats, or how some of its models are armed."""
        if bullet == "~" and self.bullet != "~":
            return True
        if phrase.kinds == {Kind.GENERAL}:
            return phrase.tokens[-1].word != ":"
        if not phrase.words:
            is_wraith = any("Ringwraith" in name.unit.keywords for name in row.fits)
            is_its_sum = row.count is None and phrase.has(Kind.COUNT)  # "(8 + 1) x 6 = 54"
            return is_its_sum or (is_wraith and phrase.kinds <= {Kind.STAT, Kind.MORE})
        if phrase.has(Kind.WARBAND, Kind.MODELS, "total", "warband", "hero"):
            return False
        if self.after_army(phrase):
            return False
        if units := rows_in(phrase.tokens, self.names):
            return self.is_wargear(units[0], row, is_deeper=bullet not in ("", self.bullet))
        if (phrase.leading_count or 0) > 1 and self.takes_one_of_each(row) and phrase.words - TALLIES:
            return False  # "7x Fell Warg" are not Bolg's
        first = words_in(phrase.tokens)[0]
        if phrase.is_prose:
            return offers(row, phrase.words)
        if phrase.is_tally and not bullet and phrase.has(*NUMBERS):  # "Bows: 6", but not "4 bows" under 12 warriors
            return len(phrase.words) == 1 and (phrase.leading_count or limits.MODELS) <= (row.count or 0)
        is_plain_wargear = phrase.words <= self.names.gear - self.names.by_word.keys()
        return first in BEFORE_WARGEAR or offers(row, {first}) or offers(row, phrase.words) or is_plain_wargear

    def takes_one_of_each(self, row: Row) -> bool:
        """Whether a row is one hero, with no crew and no option that can be taken twice."""
        units = [name.unit for name in row.fits]
        has_more = any(self.armoury.brings(unit) or any(each.most > 1 for each in unit.options) for unit in units)
        return bool(units) and (row.count or 1) == 1 and is_hero(row, self.names) and not has_more

    def is_wargear(self, unit: Row, above: Row, *, is_deeper: bool) -> bool:
        """Whether what could be a unit is rather something of the row above: a Fell Warg, or "4 archers"."""
        if unit.count is not None:
            is_share = unit.count <= (above.count or 0) and (unit.said <= ROLES.keys() or offers(above, unit.said))
            return is_deeper and is_share
        if Phrase(unit.rest).has(*NUMBERS) and not is_deeper:  # "Fell Wargs x3"
            return False
        is_loose = min(unit.fits.values()) > Fit.UNTITLED or any(name.option for name in unit.fits)
        is_mount = any(self.armoury.catalogue.mount(name.unit.name) for name in unit.fits)
        return offers(above, unit.said) and (is_deeper or is_loose or is_mount)

    def after_army(self, phrase: Phrase) -> list[int]:
        """Where a count follows the name of an army list, as in the Army Tracker's rows."""
        counts = (place for place, token in enumerate(phrase.tokens[:LONGEST_LABEL]) if token.kind in NUMBERS)
        return [place for place in counts if phrase[:place].army_lists(self.armoury) and phrase[place:].words][:1]

    def rows_of(self, phrase: Phrase) -> list[Row]:
        """The rows on a line, which may come after a label such as "Warband 2:" or the name of an army list."""
        starts = [start for start in range(min(len(phrase.tokens), LONGEST_LABEL)) if can_part(phrase.tokens, start)]
        after_army = self.after_army(phrase)
        before_a_hero = [start for start in starts[1:2] if phrase[:start].army_lists(self.armoury)]
        for start in [*after_army, *before_a_hero, *starts]:
            label, rest = phrase[:start], phrase[start:]
            rows = rows_in(rest.tokens, self.names) if is_label(label) or start in after_army else []
            if rows and self.is_title(rows[0], phrase):
                break
            if rows and self.is_row(rows[0], rest) and self.take_label(label, rows[0]):
                self.note_slips(rest.tokens)
                return rows
        return []

    def is_title(self, row: Row, phrase: Phrase) -> bool:
        """Whether a unit is only named in the list's title, whose points are far more than it could cost."""
        dearest = self.names.dearest(row.fits)
        points = phrase.number(Kind.POINTS) or 0
        return not self.row_count and row.count is None and points % 25 == 0 and points > dearest + DEAREST_ROW

    def take_label(self, label: Phrase, row: Row) -> bool:
        armies, stop = label.army_lists(self.armoury), label.tokens[-1].word if label.tokens else ""
        is_introduced = stop == ":" or (stop == "-" and is_hero(row, self.names) and Fit.WHOLE in row.fits.values())
        if label.is_about_a_warband:
            self.roster.sections.append(Section(is_warband=True, points=label.number(Kind.POINTS)))
        elif not (armies or label.is_tally or row.count is not None or is_introduced):
            return False
        self.roster.army_lists += armies
        row.is_general |= label.has(Kind.GENERAL)
        is_strange = not (armies or label.is_tally or label.is_about_a_warband)
        is_title = (is_strange or bool(armies)) and all(name.personal is not None for name in row.fits)
        row.is_mention |= row.count is None and (label.is_about_a_warband or label.has(Kind.GENERAL) or is_title)
        if is_strange:
            self.roster.unread.append(as_written(label.tokens))
        return True

    def is_row(self, row: Row, phrase: Phrase) -> bool:
        """Whether what starts like a row is one, and not a heading, a tally or a sentence about a unit."""
        rest = Phrase(row.rest)
        clause = rest.before("(", "[", "-", ":")
        has_count = row.count is not None or rest.has(Kind.COUNT)
        if phrase.is_tally:  # "6 Warriors" is a row, and "3 Heroes, 30 Warriors" is not
            is_plain = phrase.has("warrior") and not phrase.has("hero", "total", Kind.MODELS, Kind.STAT)
            return is_plain and has_count and not any("/" in token.raw for token in phrase.tokens[:1])
        options = {word for name in row.fits for option in name.unit.options for word in words_of(option.name)}
        remark = Phrase([token for token in clause.tokens if token.word not in options])
        if remark.is_prose and (not has_count or len(remark.words) > 4):
            return False
        if has_count:
            return True
        is_again = bool(self.roster.army_lists) and Fit.WHOLE in row.fits.values()  # a Beorning, of The Beornings
        is_again = is_again or any(fold(name.unit.name) == fold(as_written(phrase.tokens)) for name in row.fits)
        heading = phrase if rest.has(Kind.NUMBER) or Fit.WHOLE in row.fits.values() else phrase.before("(")
        armies = [army for army in heading.army_lists(self.armoury) if row.text.endswith("s") or army[-1] != "s"]
        if armies and (phrase.has("the") or not is_again):  # but a Troll is not The Trolls
            return False
        if row.text.casefold().endswith("'s") or clause.has(*TITLE_WORDS):
            return False
        cost = rest.number(Kind.POINTS, Kind.EACH, Kind.NUMBER)
        strange = clause.words - self.names.gear - options - {word for name in row.fits for word in name.words}
        is_a_sentence = cost is None and phrase.tokens[-1].word in (".", "!", "?") and bool(strange)
        is_a_sentence = is_a_sentence and words_in(clause.tokens)[0] not in ("with", "on")
        if is_a_sentence and len(strange) > 1:
            return False
        row.is_mention = is_a_sentence or (rest.is_prose and cost is None)
        if Fit.WHOLE in row.fits.values() or not row.said <= self.names.places:
            return True
        is_armed = bool(rest.words & self.names.gear - SMALL_WORDS - self.names.places)  # or else "Gondor" is a title
        return is_armed or (bool(self.row_count) and cost is not None and cost < DEAREST_ROW)

    def unknown_rows(self, text: str, bullet: str, phrase: Phrase) -> list[Row]:
        """A line that is set out as a row, though it names no unit that we know. It must not go missing."""
        if tracked := re.fullmatch(r"[^|]+\| ?(\d+ ?\|.+)", text):
            phrase = Phrase(self.names.spelt(tokens_of(tracked[1])))
        label = phrase.before(":", "-")
        tail = phrase[len(label.tokens) + 1 :]
        if label.is_tally and label.has("hero", "ally", "warrior", "troop") and tail.words:
            phrase = tail
        elif label.is_about_a_warband and not tail.is_prose and self.is_armed(tail):
            self.roster.sections.append(Section(is_warband=True, points=label.number(Kind.POINTS)))
            phrase = tail
        words = words_in(phrase.tokens)
        if phrase.is_tally or phrase.before(":", "(").is_prose:
            return []
        if (phrase if phrase.has(*NUMBERS) else phrase.before("(")).army_lists(self.armoury):
            return []
        if not self.row_count and (phrase.number(Kind.POINTS) or 0) > 2 * DEAREST_ROW and phrase.leading_count is None:
            return []
        if phrase.has(Kind.WARBAND, "warband", "total", *NOT_A_TOTAL) or words[0] in TALLIES - {"warrior"}:
            return []
        count = phrase.leading_count
        is_counted = count is not None and count <= limits.MODELS
        is_a_row = is_counted or self.is_armed(phrase) or phrase.has(Kind.COUNT, Kind.GENERAL)
        if not (is_a_row or self.is_unknown_hero(text, bullet, phrase)):
            return []
        return self.rows_to_mend(phrase, count if is_counted else None)

    def rows_to_mend(self, phrase: Phrase, count: int | None) -> list[Row]:
        tokens = phrase.tokens[[token.kind for token in phrase.tokens].index(Kind.WORD) :]
        name = name_from(tokens) or tokens
        rows = rows_from(Row(as_written(name), count=count), tokens, len(name), self.names)
        rows[0].is_general = phrase.has(Kind.GENERAL)
        return rows

    def is_armed(self, phrase: Phrase) -> bool:
        """Whether a name has wargear after it: "on a horse", or "(horse, lance)"."""
        after = phrase[len(phrase.before("(", ",", ":", "-", "+").tokens) :].words - SMALL_WORDS
        is_a_kit = bool(after & GEAR_WORDS) and 2 * len(after & self.names.gear) > len(after)
        return is_a_kit or (phrase.has("with", "on") and bool(phrase.words & self.names.gear - SMALL_WORDS))

    def is_unknown_hero(self, text: str, bullet: str, phrase: Phrase) -> bool:
        """Whether a line without a count stands where an unknown hero would."""
        section = self.roster.sections[-1]
        if len(phrase.words) > 10 or text[-1] in ":.!?" or phrase.has(Kind.MODELS, *TITLE_WORDS):
            return False
        if (section.is_warband and not section.rows) or text.startswith("(") or (bullet and bullet == self.bullet):
            return True
        has_begun = bool(self.row_count or self.roster.name or self.roster.army_lists)
        is_priced = (phrase.number(Kind.POINTS) or DEAREST_ROW) < DEAREST_ROW
        return is_priced or (has_begun and not self.armoury.is_complete)

    def note_slips(self, tokens: list[Token]) -> None:
        for token, following in pairwise([*tokens, COMMA]):
            written = words_of(token.raw)
            if token.kind is Kind.WORD and following.raw and len(written) == 1 and written[0] != token.word:
                self.roster.notes.append(f"'{token.raw}' is read as '{token.word}'.")


def can_part(tokens: list[Token], start: int) -> bool:
    """Whether a label could end, and a row start, there."""
    if tokens[start].kind in LABELS:
        return False
    last = tokens[start - 1]
    return not start or last.word in (":", "-", "|", ",", ";") or last.kind in LABELS or tokens[start].kind in NUMBERS


def is_label(phrase: Phrase) -> bool:
    is_a_row = 0 < (phrase.leading_count or 0) <= limits.MODELS and not phrase.is_tally
    return not (phrase.is_prose or is_a_row) and len(phrase.words) <= 6 and not phrase.has(Kind.MODELS)
