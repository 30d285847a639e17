"""From a row and its unit to entries: who carries what, and what the row is said to cost."""

from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from ...rulebook.army_lists import Place
from ...rulebook.profile import Option
from ...support.words import listing
from ..armoury import Armoury
from ..formats.names import Name
from ..formats.roster import Row
from ..plan import Entry, model_of
from ..tokens import Kind, Token, numbers_in
from .choosing import heroics_of
from .counting import armed_alike, shares_of
from .wargear import Kit, quartermaster_of

COSTS = (Kind.POINTS, Kind.EACH, Kind.NUMBER)


@dataclass
class Settler:
    """Makes the entries of one row, and notes what it had to assume."""

    row: Row
    name: Name
    place: Place
    armoury: Armoury
    notes: list[str]

    def entries(self) -> list[Entry]:
        entries = [self.entry(count, tokens) for count, tokens in armed_alike(self.row)]
        self.check_heroics(entries[0])
        return self.with_stated_points(entries, shares_of(self.row)[0])

    def entry(self, count: int, tokens: list[Token]) -> Entry:
        unit = self.name.unit
        quartermaster = quartermaster_of(unit, self.armoury)
        kit = quartermaster.kit(tokens)
        kit.named += [self.name.option] if self.name.option else []
        self.buy_stats(tokens, kit)
        options, unasked = quartermaster.buy(kit, self.place)
        if missing := [option for option in self.armoury.compulsory(unit, self.place) if option not in options]:
            options = sorted([*(o for o in options if not self.clashes(o, missing)), *missing], key=unit.options.index)
            names = listing(option.name for option in missing)
            army = self.armoury.lists[self.place.army_list].name if self.place.army_list else "its captain"
            self.notes.append(f"{unit.name} is given {names}, which {army} makes compulsory.")
        if unasked:
            self.notes.append(f"{unit.name} is given {listing(unasked)} too, since its options sell them together.")
        if kit.unknown:
            words = listing(f"'{word}'" for word in dict.fromkeys(kit.unknown))
            offered = f" Its options are: {'; '.join(option.name for option in unit.options)}." * bool(unit.options)
            self.notes.append(f"Not known for {unit.name}, so left off: {words}.{offered}")
        extras, without = tuple(dict.fromkeys(kit.extras)), tuple(dict.fromkeys(kit.without))
        return Entry(unit, count, tuple(options), extras, without, is_general=self.row.is_general, line=self.row.line)

    def clashes(self, option: Option, forced: list[Option]) -> bool:
        """Whether it is a loose way to write a compulsory option: "horse", for one that must be armoured."""
        mount = self.armoury.catalogue.mount
        both_mounts = any(map(mount, option.adds)) and any(mount(name) for each in forced for name in each.adds)
        return both_mounts and not self.armoury.offer(self.name.unit, option, self.place)

    def buy_stats(self, tokens: list[Token], kit: Kit) -> None:
        """Might, Will and Fate, which a Ringwraith could buy before 2024.

        A figure below what it starts with must be extra, and one above what it can buy must be its total.
        """
        unit = self.name.unit
        for token in (token for token in tokens if token.kind in (Kind.STAT, Kind.MORE)):
            own = int(unit.stats.get(token.word, 0))
            option = next((option for option in unit.options if option.changes == ((token.word, 1),)), None)
            is_extra = token.kind is Kind.MORE and not (option and token.number > option.most)
            more = token.number if is_extra or token.number < own else token.number - own
            if option and more <= option.most:
                kit.named += [option] * more
            elif more:
                written = f"{'+' * (token.kind is Kind.MORE)}{token.number} {token.word.capitalize()}"
                self.notes.append(f"{unit.name} cannot have {written}, so it has {own}.")

    def check_heroics(self, entry: Entry) -> None:
        """List Builder gives them with or without what the options change."""
        stated = self.row.heroics
        if stated in ("", heroics_of(self.name.unit)):
            return
        model = model_of(self.armoury, entry.name, entry.parts)
        if not isinstance(model, str) and stated != (ours := f"{model.might}:{model.will}:{model.fate}:{model.wounds}"):
            figures = f"{stated} in the list, and {ours} in the unit data, which is used"
            self.notes.append(f"{entry.name}'s Might, Will, Fate and Wounds are {figures}.")

    def with_stated_points(self, entries: list[Entry], tokens: list[Token]) -> list[Entry]:
        """A cost may be for the row or for each model, and may have the costs of its options beside it."""
        unit, count = self.name.unit, sum(entry.count for entry in entries)
        costs = [token for token in tokens if token.kind in COSTS and token.number * 2 >= unit.points]
        if not costs:
            return entries
        prices = [entry.count * self.armoury.cost(unit, entry.options, self.place) for entry in entries]
        ours, added = sum(prices), sum(numbers_in(tokens, *COSTS))
        readings = [token.number * count for token in costs] + [t.number for t in costs if t.kind is not Kind.EACH]
        stated = min([*readings, added * count, added], key=lambda reading: abs(reading - ours) / max(reading, ours, 1))
        ends = [stated * so_far // ours if ours else stated for so_far in accumulate(prices)]
        shares = (end - start for start, end in pairwise([0, *ends]))
        return [replace(entry, stated=share) for entry, share in zip(entries, shares, strict=True)]
