"""A list while taps change it, from its text and back to its text."""

from dataclasses import dataclass, field, replace

from ...armies.armoury import AS_GENERAL, Armoury, armoury_for
from ...armies.plan import Entry, Plan
from ...armies.reading import planner_for
from ...armies.writing import row_text
from ...support.words import plain_words, singular

JOINING_WORDS = {"with", "and", "point", "pt", "model", "total", "warband", "general", "x"}


@dataclass
class Warband:
    home: str  # its army list, folded
    rows: list[Entry]  # a row that has been emptied keeps its place, so that later taps find the others


@dataclass
class Sheet:
    armoury: Armoury
    name: str = ""
    homes: list[str] = field(default_factory=list)  # the army lists that it says it is from, folded
    limit: int | None = None
    warbands: list[Warband] = field(default_factory=list)

    @classmethod
    def read(cls, text: str, edition: str) -> "Sheet":
        if not text.strip():
            return cls(armoury_for(edition))
        planner = planner_for(text, edition)
        roster = planner.roster
        named = [army.key for army in planner.named]
        sheet = cls(planner.armoury, roster.name, named, roster.points_limit)
        if planner.lines:
            sheet.take(planner.plan())
        return sheet

    def take(self, plan: Plan) -> None:
        self.warbands = [Warband(home, list(band)) for band, home in zip(plan.bands, plan.homes, strict=True)]

    @property
    def open_lists(self) -> list[str]:
        """The army lists that it can buy from: those that it names, or else those that fit it best."""
        return self.homes or list(dict.fromkeys(band.home for band in self.warbands if band.home))

    def plan(self) -> Plan:
        bands = []
        homes = []
        for band in self.warbands:
            if rows := tuple(row for row in band.rows if row.count):
                bands.append(rows)
                homes.append(band.home)
        return Plan(self.armoury, tuple(bands), tuple(homes), bool(self.homes), self.limit)

    def unpromoted(self, row: Entry) -> Entry:
        """The reader gives a General the profile that its army list has for one, so the text need not say it."""
        plain = self.armoury.catalogue.exactly(AS_GENERAL.sub("", row.name))
        return replace(row, unit=plain) if row.unit and plain and self.homes else row

    def text(self) -> str:
        """It states no points that the unit data gives, so none goes stale when the text is edited."""
        lines = []
        if self.name:
            lines.append(f"Name: {self.name}")
        lines += [f"Army list: {self.armoury.lists[home].name}" for home in self.homes]
        if self.limit:
            lines.append(f"Limit: {self.limit} points")
        plan = self.plan()
        for number, band in enumerate(plan.bands, 1):
            lines += ["", f"Warband {number}"]
            for row in band:
                line = row_text(self.unpromoted(row), is_hero=plan.is_hero(row), is_general=row.is_general)
                if not row.unit and row.stated is not None:
                    line += f" - {row.stated} points"
                lines.append(line)
        return "\n".join(lines).strip()


def with_count(row: Entry, count: int) -> Entry:
    """The points that the list states for a row change in step."""
    stated = row.stated * count // row.count if row.stated and row.count else None
    return replace(row, count=count, stated=stated)


def loses_words(old: str, new: str) -> bool:
    """Whether a list that is written anew lacks something that the player wrote, such as a remark."""

    def words(text: str) -> set[str]:
        return {singular(word) for word in plain_words(text) if word.isalpha()}

    return bool(words(old) - words(new) - JOINING_WORDS)
