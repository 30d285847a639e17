"""The slow player with which the usual one is attacked."""

import look_ahead
import pytest
from look_ahead import attack, best_plan, deployed
from self_play import Player, prepared

from mesbg_stats.battles.setup.field import Field

pytestmark = pytest.mark.slow

ORCS = "12x Mordor Orc Warrior + shield"


def test_a_plan_is_taken_only_if_it_does_better(monkeypatch):
    """Men that stand still never get off the far edge."""
    matchup = prepared("12x Warrior of Minas Tirith + shield", ORCS, Field(scenario="Reconnoitre", table="open"))
    start = deployed(matchup, 1, 1)
    stays = Player({"runner": 0.0, "head_off": 0.0}, "hold")
    monkeypatch.setattr(look_ahead, "PLANS", {"stay": stays})
    assert best_plan(start, 1) is None

    monkeypatch.setattr(look_ahead, "USUAL", stays)
    monkeypatch.setattr(look_ahead, "PLANS", {"stay": stays, "run": Player({})})
    assert best_plan(start, 1) == "run"


def test_looking_ahead_at_the_usual_plan_alone_changes_nothing(monkeypatch):
    monkeypatch.setattr(look_ahead, "PLANS", {"the same": Player({})})
    matchup = prepared("12x Warrior of Minas Tirith + shield", ORCS, Field(scenario="Domination"))
    assert [attack(matchup, number, 1) for number in (1, 2, 3)] == [(0.0, [])] * 3
