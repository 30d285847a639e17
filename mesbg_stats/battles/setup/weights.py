"""The player's weights, from their file."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ...combat.weights import DEFAULT_WEIGHTS as FIGHT_WEIGHTS
from ..compiled.records.weights import Weights

FILE = Path(__file__).with_name("weights.toml")


@cache
def default_weights() -> Mapping[str, float]:
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


def fight_weights(changes: Mapping[str, float]) -> dict[str, float]:
    """Those of a side's changes that are for compiled combat."""
    return {name: value for name, value in changes.items() if name in FIGHT_WEIGHTS}


def fill_weights(weights: Weights, changes: Mapping[str, float]) -> None:
    unknown = changes.keys() - default_weights().keys() - FIGHT_WEIGHTS.keys()
    if unknown:
        raise KeyError(f"There is no weight '{min(unknown)}'.")
    for name, value in default_weights().items():
        setattr(weights, name, changes.get(name, value))
