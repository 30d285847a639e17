"""The research that the generated articles rest on, as functions that any source may call."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..armies import Army
from ..questions.findings import Findings
from ..research.lists.list_against_field import army_in_battle
from ..research.units import common_enemies, using_a_unit
from ..research.units.round_robin import tournament
from ..research.units.unit_in_battle import unit_in_battle
from ..support.errors import BadInput
from .inquiry import Inquiry
from .views import Chance, Table, View, plain

CHANCES = ("wins", "wins_without_banner_points", "without_it", "chance")


class Studies:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry

    def by_name(self) -> dict[str, Callable[..., Any]]:
        of_a_unit = (using_a_unit.ways_to_use, using_a_unit.shots_of, using_a_unit.powers_of)
        found: dict[str, Callable[..., Any]] = {each.__name__: partial(self.of_a_unit, each) for each in of_a_unit}
        found["obstacles"] = partial(self.of_a_unit, common_enemies.unit_obstacles)
        own = (self.opponents, self.tournament, self.unit_in_battle, self.army_in_battle)
        return found | {each.__name__: each for each in own}

    def table(self, function: Callable[..., Findings], *arguments: Any, **given: Any) -> Table:
        return self.inquiry.keep(self.inquiry.research(function, *plain(arguments), **given))

    def of_a_unit(self, function: Callable[..., Findings], unit: Any, **given: Any) -> Table:
        return self.table(function, unit, **given)

    def opponents(self, unit: Any, rounds: int = 3, **given: Any) -> Table:
        return self.table(common_enemies.unit_opponents, unit, rounds, **given)

    def tournament(self, models: Any, rounds: int = 20, play: str | None = None, **given: Any) -> Table:
        return self.table(tournament, models, rounds, play, **given)

    def unit_in_battle(self, unit: Any, **given: Any) -> View:
        found = self.inquiry.research(unit_in_battle, plain(unit), self.inquiry.battles, **given)
        return self.view_of("a unit's battles", found._asdict())

    def army_in_battle(self, army: Any, **given: Any) -> View:
        if not isinstance(army := plain(army), Army):
            raise BadInput("army_in_battle() needs an army, such as army_list('mordor').")
        found = self.inquiry.research(army_in_battle, army, self.inquiry.battles, edition=army.edition, **given)
        return self.view_of("an army's battles", found._asdict())

    def view_of(self, what: str, parts: dict[str, Any]) -> View:
        def seen(name: str, part: Any) -> Any:
            if isinstance(part, Findings):
                return self.inquiry.keep(part)
            if isinstance(part, dict):
                return self.view_of("a comparison", part)
            return Chance(part) if name in CHANCES and part is not None else part

        return View(what, **{name: seen(name, part) for name, part in parts.items()})
