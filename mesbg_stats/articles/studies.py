"""The research that the generated articles rest on, as functions that any source may call."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ..questions.findings import Findings
from ..research.lists.character import character_of
from ..research.lists.list_against_field import army_in_battle
from ..research.prices.studies import prices_in_list, unit_prices
from ..research.prices.table import USUAL_BATTLES as BATTLES_A_LIST
from ..research.units import common_enemies, using_a_unit
from ..research.units.distinctions import distinctions_of
from ..research.units.round_robin import tournament
from ..research.units.unit_in_battle import unit_in_battle
from .field_studies import army_of
from .inquiry import USUAL_BATTLES, Inquiry
from .views import Chance, Table, View, plain

T = TypeVar("T")

CHANCES = ("wins", "wins_without_banner_points", "without_it", "chance", "score", "score_without")


class Studies:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry

    def by_name(self) -> dict[str, Callable[..., Any]]:
        of_a_unit = (using_a_unit.ways_to_use, using_a_unit.shots_of, using_a_unit.powers_of)
        found: dict[str, Callable[..., Any]] = {each.__name__: partial(self.of_a_unit, each) for each in of_a_unit}
        found["obstacles"] = partial(self.of_a_unit, common_enemies.unit_obstacles)
        of_units = (self.opponents, self.tournament, self.unit_in_battle, self.prices_of, self.distinctions_of)
        of_armies = (self.army_in_battle, self.prices_in, self.character_of)
        return found | {each.__name__: each for each in (*of_units, *of_armies)}

    @property
    def battles_a_list(self) -> int:
        """At the usual setting, a price here is the very figure that `worth` and `rank` give."""
        return max(1, BATTLES_A_LIST * self.inquiry.battles // USUAL_BATTLES)

    def table(self, function: Callable[..., Findings], *arguments: Any, **given: Any) -> Table:
        return self.inquiry.keep(self.inquiry.research(function, *plain(arguments), **given))

    def of_a_unit(self, function: Callable[..., Findings], unit: Any, **given: Any) -> Table:
        return self.table(function, unit, **given)

    def opponents(self, unit: Any, rounds: int = 3, **given: Any) -> Table:
        return self.table(common_enemies.unit_opponents, unit, rounds, **given)

    def tournament(self, models: Any, rounds: int = 20, play: str | None = None, **given: Any) -> Table:
        return self.table(tournament, models, rounds, play, **given)

    def unit_in_battle(self, unit: Any, options: bool = True, **given: Any) -> View:
        found = self.inquiry.research(unit_in_battle, plain(unit), self.inquiry.battles, bool(options), **given)
        return self.view_of("a unit's battles", found._asdict())

    def prices_of(self, unit: Any, **given: Any) -> View:
        found = self.inquiry.research(unit_prices, plain(unit), self.battles_a_list, **given)
        return self.view_of("a unit's prices", found._asdict())

    def distinctions_of(self, unit: Any, **given: Any) -> View:
        found = self.inquiry.research(distinctions_of, plain(unit), **given)
        return self.view_of("a unit's distinctions", found._asdict())

    def of_an_army(self, function: Callable[..., T], army: Any, *arguments: int, **given: Any) -> T:
        army = army_of(army)
        return self.inquiry.research(function, army, *arguments, **given | {"edition": army.edition})

    def army_in_battle(self, army: Any, **given: Any) -> View:
        found = self.of_an_army(army_in_battle, army, self.inquiry.battles, **given)
        return self.view_of("an army's battles", found._asdict())

    def prices_in(self, army: Any, **given: Any) -> Table | None:
        found = self.of_an_army(prices_in_list, army, self.battles_a_list, **given)
        return self.inquiry.keep(found) if found else None

    def character_of(self, army: Any, **given: Any) -> list[tuple[str, str]]:
        return self.of_an_army(character_of, army, **given)

    def view_of(self, what: str, parts: dict[str, Any]) -> View:
        def seen(name: str, part: Any) -> Any:
            if isinstance(part, Findings):
                return self.inquiry.keep(part)
            if isinstance(part, dict):
                return self.view_of("a comparison", part)
            return Chance(part) if name in CHANCES and part is not None else part

        return View(what, **{name: seen(name, part) for name, part in parts.items()})
