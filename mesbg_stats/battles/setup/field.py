"""All about a battle but its armies, and the defaults for what a user leaves out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...support.errors import BadInput
from ...support.words import fold, one_of
from .forces import Force, is_hero
from .scenarios import ScenarioFile, scenarios_named

STRAIGHT = "straight"
MATCHED = "matched"
STRAIGHT_ROUTE = "open 24"
STRAIGHT_WIDTH = 48
STRAIGHT_TURNS = 20
MATCHED_TURNS = 12  # it stands in for the clock
STANCES = ("advance", "hold")

AnyScenario = str | Path | Sequence[str | Path]


@dataclass(frozen=True)
class Field:
    """What is None takes its default, once the armies are known."""

    route: str | None = None
    width: float | None = None
    stances: Sequence[str] | None = None
    turns: int | None = None
    reinforcements: str = ""
    scenario: AnyScenario | None = None
    table: str | Path | None = None
    orders: Sequence[str] | None = None
    weights: tuple[Mapping[str, float], Mapping[str, float]] = ({}, {})  # each side's changes to the player's own

    @property
    def is_straight(self) -> bool:
        return isinstance(self.scenario, str) and fold(self.scenario) == STRAIGHT

    @property
    def scenarios(self) -> tuple[ScenarioFile, ...]:
        """None for a straight fight."""
        return () if self.is_straight else scenarios_named(self.scenario or MATCHED)

    def settled(self, forces: Sequence[Force]) -> "Field":
        """With every default filled in."""
        field = replace(
            self, scenario=self.scenario or self.default_scenario(forces), stances=read_stances(self.stances)
        )
        if field.is_straight:
            if self.table is not None and self.route is not None:
                raise BadInput("Give a route or a table, but not both: each says what the terrain is.", "table")
            return replace(
                field,
                route=self.route or STRAIGHT_ROUTE,
                width=self.width or STRAIGHT_WIDTH,
                turns=self.turns or STRAIGHT_TURNS,
            )
        for name in ("route", "width"):
            if getattr(self, name) is not None:
                raise BadInput(f"A {name} is for a straight fight. In a scenario, give a table in its place.", name)
        return replace(field, table=self.table or "standard", turns=self.turns or MATCHED_TURNS)

    def default_scenario(self, forces: Sequence[Force]) -> str:
        """Matched play for two armies of 2024 with a hero each, unless something is given that asks for two lines."""
        asks_for_lines = self.route is not None or self.width is not None or self.stances or self.reinforcements
        are_armies = all(
            force.edition == "2024" and any(is_hero(troop.model) for troop in force.troops) for force in forces
        )
        return MATCHED if are_armies and not asks_for_lines else STRAIGHT


def read_stances(stances: Any) -> tuple[str, ...] | None:
    if stances is None:
        return None
    pair = stances[0] if isinstance(stances, list | tuple) and len(stances) == 1 else stances
    if isinstance(pair, str):
        pair = re.split(r"[ ,/]+", pair.strip())
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise BadInput(f"The stances are one for each side, such as ('advance', 'hold'), not {stances!r}.", "stances")
    return tuple(one_of("stance", each, STANCES) for each in pair)
