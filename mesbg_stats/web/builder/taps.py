"""What each tap does. A tap is a verb, the numbers of a warband and a row if it needs them, and then any name."""

from collections.abc import Callable
from dataclasses import replace

from ...armies.plan import Entry
from ...rulebook.profile import Option, Profile
from ...support import limits
from ...support.errors import BadInput
from ...support.words import pick, unknown
from .choices import as_it_comes, place_of, toggled
from .filling import fill
from .sheet import Sheet, Warband, with_count

USUAL_LIMIT = 500
LONGEST_NAME = 80
STALE = "That tap is for a part that this list does not have."


def numbered(rest: str, count: int) -> tuple[int, str]:
    """The number that a tap has next, and what follows it."""
    number, _, rest = rest.partition(" ")
    if not number.isdecimal() or int(number) >= count:
        raise BadInput(STALE)
    return int(number), rest


def warband_in(sheet: Sheet, rest: str) -> tuple[Warband, str]:
    number, rest = numbered(rest, len(sheet.warbands))
    return sheet.warbands[number], rest


def row_in(sheet: Sheet, rest: str) -> tuple[Warband, int, str]:
    band, rest = warband_in(sheet, rest)
    number, rest = numbered(rest, len(band.rows))
    return band, number, rest


def unit_named(sheet: Sheet, name: str) -> Profile:
    catalogue = sheet.armoury.catalogue
    if unit := catalogue.exactly(name):
        return unit
    raise unknown("unit", name, catalogue.names())


def option_named(row: Entry, name: str) -> Option:
    if not row.unit or not row.unit.options:
        raise BadInput(STALE)
    return pick("option", name, {option.name: option for option in row.unit.options})


def choose_army(sheet: Sheet, name: str) -> None:
    armoury = sheet.armoury
    army = pick("army list", name, {each.name: each for each in armoury.lists.values()})
    if not sheet.warbands:
        sheet.limit = sheet.limit or USUAL_LIMIT
    if not sheet.name or sheet.name in [armoury.lists[home].name for home in sheet.homes]:
        sheet.name = army.name
    sheet.homes = [army.key]
    for band in sheet.warbands:
        band.home = army.key


def rename(sheet: Sheet, name: str) -> None:
    limits.whole("The number of letters in the name", len(name), 0, LONGEST_NAME)
    sheet.name = " ".join(name.split())


def set_limit(sheet: Sheet, points: str) -> None:
    points = points.replace(",", "").strip()
    if points and not points.isdecimal():
        raise BadInput(f"The points limit must be a whole number, not '{points}'.")
    sheet.limit = limits.whole("The points limit", int(points), 10, limits.POINTS) if points else None


def add_captain(sheet: Sheet, name: str) -> None:
    unit = unit_named(sheet, name)
    home = next((home for home in sheet.open_lists if sheet.armoury.tier(unit, home)), None)
    if not home:
        raise BadInput(f"{unit.name} cannot lead a warband in this army list.")
    plan = sheet.plan()
    sheet.warbands.append(Warband(home, [as_it_comes(plan, unit, place_of(plan, home, Entry(unit)))]))


def add_follower(sheet: Sheet, rest: str) -> None:
    """It joins a row of its like, if there is one."""
    band, rest = warband_in(sheet, rest)
    name, _, option = rest.partition(" + ")
    plan = sheet.plan()
    new = as_it_comes(plan, unit_named(sheet, name), place_of(plan, band.home, band.rows[0]))
    if option:
        new = toggled(plan, new, option_named(new, option))
    for number, row in enumerate(band.rows):
        if row.unit is new.unit and sorted(row.parts) == sorted(new.parts) and not plan.is_hero(row):
            band.rows[number] = with_count(row, row.count + 1)
            return
    band.rows.append(new)


def one_more(sheet: Sheet, rest: str) -> None:
    band, number, _ = row_in(sheet, rest)
    row = band.rows[number]
    band.rows[number] = with_count(row, limits.whole("The number in a row", row.count + 1, 0, limits.MODELS))


def one_fewer(sheet: Sheet, rest: str) -> None:
    band, number, _ = row_in(sheet, rest)
    row = band.rows[number]
    band.rows[number] = with_count(row, max(0, row.count - 1))


def toggle_option(sheet: Sheet, rest: str) -> None:
    band, number, name = row_in(sheet, rest)
    row = band.rows[number]
    band.rows[number] = toggled(sheet.plan(), row, option_named(row, name))


def make_general(sheet: Sheet, rest: str) -> None:
    chosen, _ = warband_in(sheet, rest)
    for band in sheet.warbands:
        band.rows[0] = replace(band.rows[0], is_general=band is chosen)


def disband(sheet: Sheet, rest: str) -> None:
    band, _ = warband_in(sheet, rest)
    band.rows = [with_count(row, 0) for row in band.rows]


VERBS: dict[str, Callable[[Sheet, str], None]] = {
    "army": choose_army,
    "name": rename,
    "limit": set_limit,
    "captain": add_captain,
    "add": add_follower,
    "more": one_more,
    "fewer": one_fewer,
    "option": toggle_option,
    "general": make_general,
    "disband": disband,
    "fill": lambda sheet, rest: fill(sheet),
}


def make_taps(sheet: Sheet, taps: list[str]) -> list[str]:
    """Make them in order, and give the reason for each that could not be made."""
    limits.whole("The number of taps", len(taps), 0, limits.LIST_ROWS)
    refusals = []
    for tap in taps:
        try:
            verb, _, rest = limits.text("A tap", tap).partition(" ")
            pick("tap", verb, VERBS)(sheet, rest)
        except BadInput as problem:
            refusals.append(str(problem))
    return list(dict.fromkeys(refusals))
