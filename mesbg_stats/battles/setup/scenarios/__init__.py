"""The scenarios: finding them by name, and writing one as the record that a battle plays."""

from ....rulebook.scenarios.files import ScenarioFile
from .filling import fill_scenario, fill_straight, scenario_data
from .finding import all_scenarios, matched_scenarios, scenarios_named

__all__ = [
    "ScenarioFile",
    "all_scenarios",
    "fill_scenario",
    "fill_straight",
    "matched_scenarios",
    "scenario_data",
    "scenarios_named",
]
