"""From a roster to a plan: settle each row, and form the warbands."""

from dataclasses import replace
from itertools import pairwise

from ...rulebook.army_lists import ArmyList, Place
from ...rulebook.profile import Profile
from ...support import limits
from ...support.errors import BadInput
from ...support.words import fold
from ..armoury import AS_GENERAL, Armoury, plain_name
from ..formats.names import Fit
from ..formats.roster import Roster, Row
from ..formats.typed_rows import is_crew
from ..legality import warband_problems
from ..plan import Band, Entry, Plan
from ..tokens import COMMA, Kind, Token, as_written, numbers_in
from .choosing import IMPORT, Chooser
from .counting import counted_row
from .grouping import Grouper, Line
from .passengers import seated
from .settling import Settler
from .warbands import parted, shared_out, with_homes


class Planner:
    """Makes the plan of one list. `lines` then has each row's entries, for squaring the totals."""

    def __init__(self, roster: Roster, armoury: Armoury) -> None:
        self.roster, self.armoury, self.notes = roster, armoury, list(roster.notes)
        self.named = self.army_lists()
        self.chooser = Chooser(roster, armoury, self.named)
        self.lines = seated(self.without_mentions(self.chosen()), self.chooser.likely, armoury, self.notes)
        for first, second in pairwise(self.lines):
            self.pool_costs(*sorted((first, second), key=lambda line: bool(line.unit and not line.unit.points)))

    def army_lists(self) -> list[ArmyList]:
        """Those that the list names. One that its title has in passing counts if all of its units are in it."""
        armoury, rows = self.armoury, [row for row in self.roster.rows if row.fits]

        def misfits(army: ArmyList) -> int:
            return sum(all(army.key not in armoury.homes[name.unit] for name in row.fits) for row in rows)

        found = {}
        for name in dict.fromkeys(self.roster.army_lists):
            if army := armoury.army_list(name, loosely=True):
                found[army.key] = army
            elif armoury.is_complete:
                self.notes.append(f"'{name}' is not an army list of this edition.")
        if not found:
            return [army for army in map(armoury.army_list, self.roster.mentioned) if army and not misfits(army)][:1]
        armies = sorted(found.values(), key=lambda army: (misfits(army), army.takes_allies))
        return armies if all(army.takes_allies for army in armies) else armies[:1]

    def chosen(self) -> list[Line]:
        lines: list[Line] = []
        captain = None
        for section in self.roster.sections:
            for row in section.rows:
                is_placeholder = row.count == 0 and not (row.fits and any(numbers_in(row.rest, Kind.NUMBER)))
                if lines and self.comes_with(row, lines[-1].unit):
                    lines[-1].row.rest += [token for token in row.rest if token.kind is Kind.POINTS]
                    continue
                if is_placeholder:
                    continue
                is_engine = row.count == 0  # as the Army Tracker counts one
                line = Line(replace(row, count=1) if is_engine else row, section)
                try:
                    line.name = self.chooser.choose(line.row, captain)
                except BadInput as error:
                    line.reason = str(error)
                line.row = counted_row(line.row, line.unit, self.armoury)
                limits.whole(f"The number of '{row.text}'", line.row.count, 0, limits.MODELS)
                captain = line.unit if line.unit and self.armoury.is_hero(line.unit) else captain
                if line.row.count:
                    lines.append(line)
        return lines

    def pool_costs(self, payer: Line, partner: Line) -> None:
        """The unit data gives one of a pair, such as Elladan, the cost of both. A list may share it out."""
        if not (payer.unit and partner.unit and self.armoury.is_hero(payer.unit)) or partner.unit.points:
            return
        costs = [numbers_in(line.row.rest, Kind.POINTS, Kind.NUMBER) for line in (payer, partner)]
        if list(map(len, costs)) == [1, 1] and set(payer.unit.keywords) == set(partner.unit.keywords):
            for line in (payer, partner):
                line.row.rest = [token for token in line.row.rest if token.kind not in (Kind.POINTS, Kind.NUMBER)]
            payer.row.rest.append(Token(Kind.POINTS, number=costs[0][0] + costs[1][0]))

    def choose_by_cost(self, costs: dict[Entry, int]) -> bool:
        """Settle the ambiguous rows whose cost the list's totals leave, and say whether there were any."""
        is_any = False
        for line in (line for line in self.lines if line.entries and line.entries[0] in costs):
            row = replace(line.row, rest=[*line.row.rest, Token(Kind.POINTS, number=costs[line.entries[0]])])
            names = [name for name in self.chooser.candidates(row) if self.chooser.costs_the_same(row, name)]
            if len({name.unit for name in names}) == 1:
                line.name, is_any = names[0], True
                self.notes.append(f"'{row.text}' is read as {names[0].unit.name}, which fits the list's total.")
        return is_any

    def comes_with(self, row: Row, above: Profile | None) -> bool:
        """Whether a row only spells out the crew, a passenger or the other half of the unit above it."""
        brought = self.armoury.brings(above) if above else []
        parts = set(filter(self.armoury.is_attached, brought))
        is_part = any(name.unit in parts and fit <= Fit.BUT_ORIGIN for name, fit in row.fits.items())
        is_part = is_part or (bool(brought) and is_crew(row))
        is_another = any(name.unit is above and fit is Fit.WHOLE for name, fit in row.fits.items())
        is_free = numbers_in(row.rest, Kind.POINTS, Kind.NUMBER) == [0]
        is_passenger = bool(above) and bool(row.fits) and self.chooser.is_hero(row)
        return (is_free and (bool(brought) or is_passenger)) or (is_part and not is_another)

    def without_mentions(self, lines: list[Line]) -> list[Line]:
        """A hero who is named in a heading or a remark, and has a row too, is in the list once."""
        rows = [line for line in lines if not line.row.is_mention]
        kept = []
        for line in lines:
            units = {name.unit for name in line.row.fits} if line.row.is_mention else set()
            is_anywhere = not line.section.is_warband or all(map(self.armoury.is_unique, units))
            own = next(
                (row for row in rows if row.unit in units and (is_anywhere or row.section is line.section)), None
            )
            if own:
                own.row.is_general |= line.row.is_general
            else:
                kept.append(line)
        return kept

    def promote_the_general(self) -> None:
        """Some army lists give their General a profile of its own."""
        generals = (unit for unit in self.armoury.units if AS_GENERAL.search(unit.name))
        for unit in (unit for unit in generals if any(self.armoury.tier(unit, army.key) for army in self.named)):
            able = [line for line in self.lines if line.unit and plain_name(line.unit) == plain_name(unit)]
            line = min(able, key=lambda line: (line.unit is not unit, not line.row.is_general), default=None)
            rivals = {fold(rival) for each in self.armoury.listings[unit] for rival in each.rivals}
            is_outranked = any(each.unit and fold(each.unit.name) in rivals for each in self.lines)
            if line and line.name and line.row.count == 1 and not is_outranked:
                line.name = replace(line.name, unit=unit)

    def plan(self) -> Plan:
        if not self.lines:
            message = "It has no models: no line names a unit that we know."
            raise BadInput(message if self.armoury.is_complete else f"{message} {IMPORT}")
        self.promote_the_general()
        grouper = Grouper(self.lines, self.chooser.likely, self.armoury)
        bands = [band for group in grouper.groups() for band in self.bands(group, grouper.company)]
        plan = with_homes(bands, self.named, self.armoury)
        problems = (each for band, place in plan.unlike.values() for each in warband_problems(plan, band, place))
        if grouper.is_flat(self.roster) and any(problems):
            self.notes.append("The list has no warbands, so its warriors are shared out among its heroes.")
            plan = with_homes(list(shared_out(plan).bands), self.named, self.armoury)
        return replace(plan, points_limit=self.roster.points_limit)

    def bands(self, group: list[Line], company: frozenset[str]) -> list[Band]:
        """A group's warband. Where it starts with "2x Captain", the first captain has one to itself."""
        captain = group[0].unit
        fitting = (a for a in self.named if not (a.takes_allies and captain) or a.key in self.armoury.homes[captain])
        place = Place(next((army.key for army in fitting), ""), fold(captain.name) if captain else "", company)
        for line in group:
            line.entries = tuple(self.entries(line, place))
        first, *rest = (entry for line in group for entry in line.entries)
        captains = parted(first, [1] * first.count) if captain and self.armoury.is_hero(captain) else [first]
        captains[1:] = [replace(each, is_general=False) for each in captains[1:]]
        return [*((each,) for each in captains[:-1]), (captains[-1], *rest)]

    def entries(self, line: Line, place: Place) -> list[Entry]:
        row, count = line.row, line.row.count or 1
        if not line.name:
            costs = numbers_in(row.rest, Kind.POINTS) or [each * count for each in numbers_in(row.rest, Kind.EACH)]
            bare = [token for token, after in pairwise([*row.rest, COMMA]) if after.kind is not Kind.WORD]
            costs = costs or numbers_in(bare, Kind.NUMBER)[-1:] * (count == 1)
            written = ", ".join(filter(None, [row.text, as_written(row.rest)])).replace(", with ", " with ")
            entry = Entry(None, count, stated=max(costs, default=None), written=written, reason=line.reason)
            return [replace(entry, is_general=row.is_general, line=row.line)]
        fits = [row.fits[name] for name in self.chooser.candidates(row)]
        is_overruled = Fit.WHOLE in fits and row.fits.get(line.name, Fit.WHOLE) is not Fit.WHOLE
        if is_overruled and row.line and not self.armoury.is_unique(line.name.unit):
            self.notes.append(f"'{row.text}' is read as {line.name.unit.name}, which fits the rest of the list.")
        return Settler(row, line.name, place, self.armoury, self.notes).entries()
