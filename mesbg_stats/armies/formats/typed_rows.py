"""The rows on one line of a list: a line is a unit only if it names one."""

from collections.abc import Set
from dataclasses import replace
from itertools import pairwise, takewhile

from ...support.words import plain_words
from ..tokens import COMMA, Kind, Token, as_written, words_in, words_of
from .names import GEAR_WORDS, MOUNT_WORDS, ROLES, SMALL_WORDS, Fit, Match, Names
from .phrase import NUMBERS, PROSE, TALLIES, Phrase
from .roster import Row

BEFORE_A_NAME = frozenset(words_of("a an the mounted armoured dismounted foot plus and led by leading also"))
LINKS = frozenset(words_of("with and on riding mounted plus leading leads"))
AFTER_A_NAME = LINKS | set(words_of("a an no without as in"))
RANKS = frozenset(words_of("captain chieftain king shaman drummer taskmaster guard knight"))
BETWEEN_ROWS = (",", ";", "+", "&", "and", "/", "|", "plus")
CHEAPEST_HERO = 10  # points


def rows_in(tokens: list[Token], names: Names) -> list[Row]:
    """Each unit that a line names, with the words and numbers that go with it."""
    first = first_row(tokens, names)
    if first is None:
        return []
    rows, place = [first[0]], first[1]
    if is_crew(rows[0]) and Phrase(tokens[place : place + 1]).words & LINKS:  # "Siege veteran with Trebuchet"
        engine = rows_in(tokens[place + 1 :], names)
        if engine and names.armoury.brings(next(iter(engine[0].fits)).unit):
            return [replace(engine[0], count=rows[0].count), *engine[1:]]
    return rows_from(rows[0], tokens, place, names)


def rows_from(first: Row, tokens: list[Token], place: int, names: Names) -> list[Row]:
    """A line's first row, whose name ends at `place`, and those after it."""
    rows = [first]
    while place < len(tokens):
        if found := next_row(tokens, place, rows[-1], names) or next_unknown(tokens, place, rows[-1], names):
            rows.append(found[0])
            place = found[1]
        else:
            rows[-1].rest.append(tokens[place])
            place += 1
    for row, partner in pairwise(rows):
        row.rest = row.rest[:-1] if row.rest and row.rest[-1].word == "and" else row.rest
        if partner.fits and not any(
            name.unit.points for name in partner.fits
        ):  # the first of a pair bears the cost of both
            row.rest += partner.rest
            partner.rest = [token for token in partner.rest if token.kind in (Kind.WORD, Kind.STOP)]
    for row in rows:
        row.is_general = Phrase(row.rest).has(Kind.GENERAL)
    return [lot for row in rows for lot in lots_of(row)]


def lots_of(row: Row) -> list[Row]:
    """A row that goes on to more of its unit: "6 Orcs with shields and 6 with spears"."""
    rest = row.rest
    starts = [n for n, token in enumerate(rest) if token.kind in NUMBERS and says_with(rest[n + 1 : n + 3])]
    if not (row.count and starts and Phrase(rest[: starts[0]]).has("with")) or depth(rest[: starts[0]]):
        return [row]
    is_more = any(rest[n - 1].word in ("and", "another", "plus") or rest[n + 1].word == "more" for n in starts[:1])
    if not is_more and sum(rest[n].number for n in starts) < row.count:
        return [row]
    ends = [*starts[1:], len(rest)]
    more = (replace(row, count=rest[n].number, rest=rest[n + 1 : end]) for n, end in zip(starts, ends, strict=True))
    return [replace(row, rest=rest[: starts[0]]), *more]


def says_with(tokens: list[Token]) -> bool:
    return [token.word for token in tokens if token.word != "more"][:1] == ["with"]


def depth(tokens: list[Token]) -> int:
    """How many brackets are open after them."""
    return sum((token.word == "(") - (token.word == ")") for token in tokens)


def first_row(tokens: list[Token], names: Names) -> tuple[Row, int] | None:
    """The row that starts a line, and where its name ends. After a count, a strange word or two may come first."""
    strange = 0
    for place, token in enumerate(tokens[:10]):
        if token.kind is not Kind.WORD:
            if strange and token.kind in NUMBERS:
                return None
            continue
        match = names.match(tokens, place)
        if match and is_sound(match, tokens, names) and (not strange or match.best <= Fit.UNTITLED):
            return row_of(tokens, 0, place, match, names)
        if token.word not in BEFORE_A_NAME:
            strange += 1
            may_be_strange = Phrase(tokens[:place]).has(*NUMBERS) and names.armoury.is_complete
            if not may_be_strange or strange > 2 or token.word in PROSE:
                return None
    return None


def is_sound(match: Match, tokens: list[Token], names: Names) -> bool:
    """Whether the words after a name leave it that unit's: Warriors of Narnia are not Warriors.

    With only the shipped profiles, a title that we do not know is likely to be that of another profile.
    """
    after = Phrase(tokens[match.end : match.end + 1])
    unit = Row("", match.fits)
    own = {word for word in after.words if word in GEAR_WORDS | ROLES.keys() or offers(unit, {word})}
    of_names = RANKS | names.by_word.keys() | (MOUNT_WORDS if match.said <= names.places else set())
    is_of_a_name = bool(after.words & of_names - own - SMALL_WORDS)
    runs_on = is_of_a_name or bool(after.words - AFTER_A_NAME - (names.gear - SMALL_WORDS))
    if names.armoury.is_complete:
        return match.best <= Fit.UNTITLED or not runs_on
    if match.said <= MOUNT_WORDS:  # "6 Wargs" need have no riders
        return False
    title = tokens[match.end + 1 : match.end + 2] if after.tokens == [COMMA] and match.is_character else []
    is_titled = any(each.raw[:1].isupper() and each.word not in names.gear | names.by_word.keys() for each in title)
    is_titled = is_titled or any(each.word in RANKS - own for each in (*title, *after.tokens))
    return not is_titled and (match.best is Fit.WHOLE or not runs_on)


def row_of(tokens: list[Token], start: int, place: int, match: Match, names: Names) -> tuple[Row, int]:
    before, named = tokens[start:place], tokens[place : match.end]
    row = Row(as_written(named), dict(match.fits), match.said, rest=[*before, COMMA])
    if numbers := [token for token in before if token.kind in NUMBERS]:
        count = next((token for token in numbers if token.kind is Kind.COUNT), numbers[-1])
        if count.kind is Kind.COUNT or not is_a_heros_cost(count.number, row, names):
            row.count = count.number
            row.rest.remove(count)
    row.rest += named if match.said <= ROLES.keys() else []
    return row, match.end


def is_a_heros_cost(number: int, row: Row, names: Names) -> bool:
    """Whether a bare number before a name is a cost, as in "45 Captain of Rohan", and not "10 Rangers of the North"."""
    if number < CHEAPEST_HERO or not is_hero(row, names):
        return False
    if names.are_unique(row.fits):
        return True
    return not is_plural(row) and number >= min(name.unit.points for name in row.fits) - CHEAPEST_HERO // 2


def is_plural(row: Row) -> bool:
    """Whether a row's name is in the plural, though its unit's is not, and it is no team of several models."""
    own = {word for name in row.fits for word in plain_words(name.unit.name)}
    is_a_team = all(name.unit.models > 1 for name in row.fits)
    return not is_a_team and any(word.endswith(("s", "men")) for word in set(plain_words(row.text)) - own)


def next_row(tokens: list[Token], place: int, row: Row, names: Names) -> tuple[Row, int] | None:
    """Another unit on the same line. It needs a count, or a name that cannot be wargear or a title."""
    token, last = tokens[place], tokens[place - 1]
    is_counted = token.kind in NUMBERS
    start = place + is_counted
    if not (is_counted or last.word in BETWEEN_ROWS) or not words_in(tokens[start : start + 1]):
        return None
    match = names.match(tokens, start)
    if match is None or not is_sound(match, tokens, names) or tokens[match.end - 1].raw.casefold().endswith("'s"):
        return None
    in_brackets = depth(tokens[:place]) > 0
    is_offered = offers(row, match.said)
    is_gear = is_offered or match.said <= GEAR_WORDS | MOUNT_WORDS | ROLES.keys()
    if is_counted and is_hero(row, names):
        is_own = token.number == 1 and is_offered
    elif is_counted:
        is_own = is_offered or match.said <= ROLES.keys() or (is_gear and in_brackets)
    else:
        is_title = last == COMMA and is_hero(row, names) and not words_in(row.rest) and not match.is_character
        is_itself = not {name.unit for name in row.fits}.isdisjoint(name.unit for name in match.fits)
        is_own = is_gear or in_brackets or is_title or is_itself or match.best > Fit.UNTITLED
    return None if is_own else row_of(tokens, place, start, match, names)


def next_unknown(tokens: list[Token], place: int, row: Row, names: Names) -> tuple[Row, int] | None:
    """A count and a strange name, further on in a line: "6 Orcs, 2 Trolls of Narnia". It is no wargear of the Orcs."""
    if tokens[place].kind not in NUMBERS or tokens[place - 1].word not in (",", ";", "and") or depth(tokens[:place]):
        return None
    name = name_from(tokens[place + 1 :])
    words = Phrase(name).words
    is_a_name = bool(name) and (name[0].raw[:1].isupper() or name[0].word in names.by_word)
    if not is_a_name or words <= names.gear | TALLIES or name[0].word in LINKS or offers(row, {name[0].word}):
        return None
    return Row(as_written(name), count=tokens[place].number), place + 1 + len(name)


def name_from(tokens: list[Token]) -> list[Token]:
    """The words that could be an unknown unit's name."""
    return list(takewhile(lambda token: token.kind is Kind.WORD and token.word != "with", tokens))


def is_hero(row: Row, names: Names) -> bool:
    return all(names.armoury.is_hero(name.unit) for name in row.fits)


def is_crew(row: Row) -> bool:
    return bool(row.said) and row.said <= {"siege", "crew", "veteran"} and row.said != {"veteran"}


def offers_any(row: Row, words: Set[str]) -> bool:
    return any(offers(row, {word}) for word in words - LINKS - row.said)


def offers(row: Row, words: Set[str]) -> bool:
    """Whether a row's unit has, or can buy, something with these words in its name."""
    things = (text for name in row.fits for text in (*name.unit.wargear, *(o.name for o in name.unit.options)))
    return bool(words - SMALL_WORDS) and any(words - SMALL_WORDS <= set(words_of(text)) for text in things)
