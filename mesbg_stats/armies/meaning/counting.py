"""How many models a row has, and how many of them carry what."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ...rulebook.army_lists import Place
from ...rulebook.profile import Profile
from ...support import limits
from ..armoury import Armoury
from ..formats.phrase import NUMBERS, Phrase
from ..formats.roster import Row
from ..formats.typed_rows import is_plural
from ..tokens import COMMA, Kind, Token, words_in
from .wargear import quartermaster_of

Share = tuple[int, list[Token]]  # so many of a row's models, and their wargear
LARGEST_WARBAND = 18  # a bare number above this is likelier a cost than a count
MOST_BANNERS = 5  # in one row
DEAR = 30  # points, from which a unit is not taken by the dozen


def counted_row(row: Row, unit: Profile | None, armoury: Armoury) -> Row:
    """The row with its count, where that stands after its name: "x6", or a bare number that cannot be a cost."""
    if row.count is not None:
        return row
    is_hero = unit is not None and armoury.is_hero(unit)
    numbers = [token for token in row.rest if token.kind in NUMBERS]
    shares = [token for token, after in pairwise(row.rest) if token.kind in NUMBERS and after.kind is Kind.WORD]
    if len(shares) > 1 and shares[0] is numbers[0] and not is_hero:  # "Orcs: 4 shields, 4 spears"
        return replace(row, count=sum(token.number for token in shares))
    if numbers and row.rest.index(numbers[0]) and row.rest[row.rest.index(numbers[0]) - 1].word == "with":
        return replace(row, count=1)  # "Demolition Team with 2 flaming brands"
    kinds = (Kind.COUNT,) if is_hero or (unit and unit.models > 1) else (Kind.COUNT, Kind.MODELS)
    count = next((token for token in row.rest if token.kind in kinds), None)
    if count is None and numbers and unit:
        count = heros_count(row, numbers[0], unit, armoury) if is_hero else bare_count(row, unit, armoury)
    return replace(row, count=count.number if count else 1, rest=[token for token in row.rest if token is not count])


def heros_count(row: Row, number: Token, unit: Profile, armoury: Armoury) -> Token | None:
    """The bare number after a hero's name, if it is a count: "Rangers of the North (10)", but not "Captain 2"."""
    is_a_band = is_plural(row) or (unit.points < DEAR and number.number > 2)
    is_several = is_a_band and not armoury.is_unique(unit) and number.number < unit.points
    return number if is_several or number.number == 1 else None


def bare_count(row: Row, unit: Profile, armoury: Armoury) -> Token | None:
    """Which of a warrior's bare numbers is its count, if any: "6, 48", "48 (6)", "8, 6, 48", or just "6"."""
    first, *others = (token for token in row.rest if token.kind is Kind.NUMBER)
    quartermaster = quartermaster_of(unit, armoury)
    price = unit.points + sum(o.points for o in quartermaster.buy(quartermaster.kit(row.rest), Place())[0])
    if (
        others
        and first.number != others[0].number
        and first.number in (price * others[0].number, price * (len(others) > 1))
    ):
        return others[0]
    if others or Phrase(row.rest).has(Kind.POINTS, Kind.EACH):
        return first if first.number <= limits.MODELS else None
    is_cost = first.number == price or first.number >= max(unit.points, LARGEST_WARBAND + 1)
    is_cost = (
        (is_cost and not is_plural(row)) or first.number > limits.MODELS or first.number * 2 >= unit.points >= DEAR
    )
    return None if is_cost else first


def shares_of(row: Row) -> tuple[list[Token], list[Share]]:
    """What goes for the whole row, and what for only some of it: "(4 with shields, 4 bows)"."""
    count, tokens = row.count or 1, row.rest
    common: list[Token] = []
    shares: list[Share] = []
    current = common
    for place, token in enumerate(tokens):
        is_number = token.kind in NUMBERS and token.number <= count
        following = [each for each in tokens[place + 1 : place + 3] if each.word not in ("-", ":")][:1]
        if is_number and words_in(following):
            shares.append((token.number, current := []))
        elif is_number and token.kind is Kind.COUNT and words_in(current):  # "(shield x4, bow x2)"
            start = max((n + 1 for n, each in enumerate(current) if each.word in (",", "(", ";")), default=0)
            shares.append((token.number, current[start:]))
            del current[start:]
        elif token.word == "half" and tokens[place - 1].word != "a":
            shares.append(((count + (not shares)) // 2, current := []))
        elif token.word == "rest":
            shares.append((max(0, count - sum(number for number, _ in shares)), current := []))
        elif current is common and is_one_standard(tokens[place - 1], token, count):
            shares.append((1, [token]))
        elif token.word == "all":
            current = common
        else:
            (current if token.kind in (Kind.WORD, Kind.STOP) else common).append(token)
    return common, shares


def is_one_standard(before: Token, token: Token, count: int) -> bool:
    """Whether a row's banner is for one of its models: "12 Orcs with shields and a banner"."""
    is_singular = token.word in ("banner", "bannerman") and not token.raw.casefold().endswith(("s", "men"))
    return is_singular and count > 1 and (before.word == "a" or count > MOST_BANNERS)


def armed_alike(row: Row) -> list[Share]:
    """A row's models in lots that carry the same. Shares that come to more than the row must overlap."""
    count = row.count or 1
    common, shares = shares_of(row)
    armed: list[tuple[int, ...]] = [()] * count
    dealt = (index for index, (number, _) in enumerate(shares) for _ in range(number))
    for place, index in enumerate(dealt):
        armed[place % count] += (index,)
    return [
        (number, [*common, *(token for index in indexes for token in (COMMA, *shares[index][1]))])
        for indexes, number in Counter(armed).items()
    ]
