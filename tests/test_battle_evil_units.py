"""Rules of Evil units in small battles, each against its 2024 text."""

import pytest
from test_battle_special_rules import count, near, steps
from test_rules_read_blind import (
    EAGER,
    PINNED,
    assert_rate,
    at,
    fails,
    imported,
    number_of,
    play,
    share,
    units,
    watch,
)

import mesbg_stats as m

__all__ = ["imported", "units"]
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("units")]

DUMMY = "F1 S1 D10 W9 + Rooted"


def last_of(data, name, store):
    """What a model has left of its Might or its Will."""
    number = number_of(data, name)
    seen = [step[store] for step in data["steps"] if step.get("model") == number and store in step]
    return seen[-1] if seen else data["models"][number][store]


@pytest.mark.parametrize(("inches", "hits"), [(10, 2 / 6), (16, 3 / 6)])
def test_the_mists_are_thicker_close_to_the_shade(inches, hits):
    archers = [at("Sv3 + bow + Rooted", x, inches) for x in (-4.5, -3, -1.5, 0, 1.5, 3, 4.5)]
    battles = watch([at("Shade + Rooted + W9 D6", 0, 0)], archers, 30, turns=3)
    misty = [(data, use["turn"]) for data in battles for use in steps(data, "uses")]
    shots = [shot["hits"] for data, turn in misty for shot in steps(data, "shoots") if shot["turn"] == turn]
    assert_rate(shots, hits, least=300)


@pytest.mark.parametrize(("wounds", "is_kept"), [(1, True), (9, False)])
def test_a_morgul_blade_is_kept_from_a_warrior(wounds, is_kept):
    """The hero comes a turn after the other, and only the blade can slay it."""
    first = at(f"F1 S1 D1 W{wounds} + {EAGER}", 0, 3)
    hero = f"Mv4 F1 S2 D1 W9 + {EAGER}"
    wraith = at("F9 S9 D10 A3 W9 + Morgul Blade + Rooted", 0, 0)
    result = play([wraith], [first, at(hero, 0, -6), at(DUMMY, 20, 20)], 200, turns=2)
    assert (share(result, hero) > 0.5) == is_kept


@pytest.mark.parametrize(("ring", "is_supported"), [(" + wearing the Ring", False), ("", True)])
def test_nobody_supports_against_a_wearer_of_the_ring(ring, is_supported):
    bearer = at(f"F1 S1 D10 W9 + Hero + The One Ring{ring} + {PINNED}", 0, 0)
    battles = watch([at(f"Mv1 + {EAGER}", 0, 1.9), at("F3 + spear + Mv1", 0, 2.9)], [bearer, at(DUMMY, 20, 20)], 12)
    assert count(battles, "duel") > 0
    assert (count(battles, "supports") > 0) == is_supported


def test_a_wraith_keeps_its_will_against_a_wearer_of_the_ring():
    wraith = f"F1 S1 D10 W9 Will5 + Hero + Will of Evil + {EAGER}"
    bearer = f"F1 S1 D10 W9 + Hero + The One Ring + wearing the Ring + {PINNED}"
    battles = watch([at(wraith, 0, 0)], [at(bearer, 0, 3), at(DUMMY, 20, 20)], 5)
    assert count(battles, "duel") == 5
    assert {last_of(data, wraith[:20], "will") for data in battles} == {5}


def test_the_crown_of_morgul_tests_a_fearless_charger_from_afar():
    king = f"F1 S1 D10 W9 + Terror + Crown of Morgul + {PINNED}"
    battles = watch([at(king, 0, 0)], [at(f"Mv10 C8 + {EAGER}", 0, 9)], 60)
    assert count(battles, "balks") / 60 == near(fails(8), 60)


@pytest.mark.parametrize(("gear", "models"), [(" + Flaming Brand", 2), ("", 1)])
def test_a_flaming_brand_counts_double_at_an_objective(gear, models):
    result = m.battle(
        f"Dunlending Chieftain; 6x Wild Man of Dunland{gear}", "6x F1 S1", scenario="Domination", trials=1
    )
    assert max((step["models"] for step in steps(result.replay(1).data, "counts as")), default=1) == models
