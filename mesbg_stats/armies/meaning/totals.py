"""What a list says that it comes to, beside what its rows do."""

from dataclasses import dataclass, field

from ...support.words import counted, some_of
from ..formats.roster import Roster, Total
from ..plan import Entry, Plan
from .grouping import Line


@dataclass
class Totals:
    points: int  # as stated
    cost: int  # of the rows
    models: int  # of the rows
    differences: list[str] = field(default_factory=list)
    unknown_points: dict[Entry, int] = field(default_factory=dict)  # what a total leaves for its one unpriced row
    extra_points: int = 0  # that an export adds without a row
    extra_models: int = 0

    def cost_of(self, entry: Entry, price: int | None) -> int | None:
        """A row's price by the unit data or, if that has none, by the list."""
        return self.unknown_points.get(entry, entry.stated) if price is None else price


class Reckoner:
    """Adds one list up from its rows. What the list states is a check on them, and each difference is said."""

    def __init__(self, roster: Roster, lines: list[Line], plan: Plan) -> None:
        self.roster, self.lines, self.plan = roster, lines, plan
        places = {(entry.unit, entry.options): place for entry, place in plan.entries()}
        self.prices = {e: plan.price(e, places[e.unit, e.options]) for line in lines for e in line.entries}
        self.found = Totals(0, 0, 0, extra_points=roster.extra_points, extra_models=roster.extra_models)

    def points(self, lines: list[Line]) -> int:
        """As the rows state them."""
        entries = (entry for line in lines for entry in line.entries)
        return sum(self.cost_of(entry) if entry.stated is None else entry.stated for entry in entries)

    def cost_of(self, entry: Entry) -> int:
        return self.found.cost_of(entry, self.prices[entry]) or 0

    def cost(self, lines: list[Line]) -> int:
        return sum(self.cost_of(entry) for line in lines for entry in line.entries)

    def models(self, lines: list[Line]) -> int:
        return sum(self.plan.size(entry) for line in lines for entry in line.entries)

    def totals(self) -> Totals:
        found = self.found
        parts, whole = self.stated()
        spare_points = sum(self.square_points(what, lines, total.points) for what, lines, total in parts)
        for what, lines, total in parts:
            self.square_models(what, lines, total.models)
        by_warband = found.differences
        found.differences = []
        stated = whole.points - found.extra_points if whole.points else None
        gap = self.square_points("the army", self.lines, stated)
        if whole.models and whole.models != len(self.lines):  # or else its "units" are rows
            self.square_models("the army", self.lines, whole.models - found.extra_models)
        by_row = [
            f"The list states {entry.stated} points for {entry.count}x {entry.label}; the unit data gives {price}."
            for entry, price in self.prices.items()
            if price is not None and entry.stated not in (None, price)
        ]
        covered = {entry for _, lines, total in parts if total.points for line in lines for entry in line.entries}
        unpriced = [entry for entry in self.prices if self.is_unpriced(entry) and entry not in covered]
        if unpriced and not stated:
            found.differences.append(f"The total leaves out {counted(len(unpriced), 'row')} of unknown cost.")
        found.differences += by_warband + by_row or self.suspects(0 if unpriced else gap)
        cost = self.cost(self.lines) + sum(self.unshared(lines, total.points) for _, lines, total in parts)
        if unpriced and stated:
            cost = max(cost, stated)
        found.cost = cost + found.extra_points
        found.points = (stated or self.points(self.lines) + spare_points) + found.extra_points
        found.models = self.models(self.lines) + found.extra_models
        return found

    def unshared(self, lines: list[Line], stated: int | None) -> int:
        """What a total leaves for several rows that nothing else prices."""
        has_unpriced = any(self.is_unpriced(entry) for line in lines for entry in line.entries)
        return max(0, stated - self.cost(lines)) if stated and has_unpriced else 0

    def is_unpriced(self, entry: Entry) -> bool:
        return self.prices[entry] is None and entry.stated is None and entry not in self.found.unknown_points

    def stated(self) -> tuple[list[tuple[str, list[Line], Total]], Total]:
        """Each total for a part of the list, with its rows, and that for the whole."""
        rows = self.roster.rows
        places = {id(row.fits): place for place, row in enumerate(rows)}
        parts, whole, start = [], Total(0, None, None), 0
        warbands = [section for section in self.roster.sections if section.is_warband and section.rows]
        for number, section in enumerate(warbands, 1):
            lines = [line for line in self.lines if line.section is section]
            if section.points is not None or section.models is not None:
                parts.append((f"warband {number}", lines, Total(0, section.points, section.models)))
        for total in self.roster.totals:
            lines = [line for line in self.lines if start <= places[id(line.row.fits)] < total.after]
            run = self.summed_by(total, lines, is_last=total.after == len(rows))
            if not lines or len(run) == len(self.lines):
                whole = Total(0, total.points or whole.points, total.models or whole.models)
            elif not any(line in taken for _, taken, _ in parts for line in run):
                parts.append((f"the warband of {run[0].entries[0].name}", run, total))
            start = total.after
        return parts, whole

    def summed_by(self, total: Total, since: list[Line], *, is_last: bool) -> list[Line]:
        """The rows that a total is nearest to: those since the last total, or the last heading, or else all."""
        runs = [self.lines] * (is_last or not since) + [
            [each for each in since if each.section is since[-1].section],
            since,
        ]
        figure, measure = (total.points, self.points) if total.points else (total.models or 0, self.models)
        return min(filter(None, runs), key=lambda run: abs(measure(run) - figure))

    def square_points(self, what: str, lines: list[Line], stated: int | None) -> int:
        """Give what a total has over to the one row that it must belong to, or else say so, and return it."""
        if stated is None:
            return 0
        entries = [entry for line in lines for entry in line.entries]
        unpriced, ours = [entry for entry in entries if self.is_unpriced(entry)], self.points(lines)
        if len(unpriced) == 1 and stated > ours:
            self.found.unknown_points[unpriced[0]] = stated - ours
            return 0
        by_data = self.cost(lines)
        if stated < by_data or (stated != by_data and not unpriced):
            self.found.differences.append(f"The list states {stated} points for {what}; the unit data gives {by_data}.")
        return stated - ours

    def square_models(self, what: str, lines: list[Line], stated: int | None) -> None:
        listed = self.models(lines)
        if stated is not None and stated != listed:
            difference = f"The list states {counted(stated, 'model')} for {what}, but its rows have {listed}."
            self.found.differences.append(difference)

    def suspects(self, gap: int) -> list[str]:
        """The rows in which one slip would make all the difference."""
        found = []
        for entry, price in self.prices.items():
            if not entry.unit or not price or not gap:
                continue
            options = [
                o for o in (entry.options if gap < 0 else entry.unit.options) if o.points * entry.count == abs(gap)
            ]
            options = [option for option in options if gap < 0 or option not in entry.options]
            if options:
                found.append(f"{entry.count}x {entry.label} {'without' if gap < 0 else 'with'} {options[0].name}")
            elif abs(gap) == price // entry.count:
                found.append(f"one {'fewer' if gap < 0 else 'more'} {entry.label}")
            elif abs(gap) == price:
                found.append(f"{entry.count}x {entry.label} counted {'not at all' if gap < 0 else 'twice'}")
        return [f"Any of these would explain it: {some_of(found)}."] * bool(found)
