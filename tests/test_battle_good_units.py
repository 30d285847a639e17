"""The Good side's own rules, in small battles, each against what its 2024 text says."""

import pytest
from test_battle_special_rules import count, near, steps
from test_rules_read_blind import (  # noqa: F401
    BASE,
    EAGER,
    FAR_FOE,
    PINNED,
    SLAYER,
    TRIALS,
    assert_rate,
    at,
    broken,
    combats,
    fresh,
    imported,
    number_of,
    play,
    share,
    units,
    watch,
    wins,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("units")]


@pytest.mark.parametrize(("inches", "doubled"), [(2.5, 2), (3.5, 0)])
def test_the_twins_count_double_side_by_side(inches, doubled):
    twins = [at("Elladan + Rooted", 0, 0), at("Elrohir + Rooted", inches + BASE, 0)]
    assert count(watch(twins, FAR_FOE, 1), "counts as") == doubled


def test_rosie_scores_as_a_banner():
    (data,) = fresh("Rosie Cotton", "F1", 1, turns=1)
    assert data["models"][number_of(data, "Rosie")]["banner"]


def test_pippin_rides_with_gandalf_and_lends_his_points():
    battles = fresh("Gandalf the White + Shadowfax + Pippin", "10x Mordor Orc Warrior + Orc bow", 12, route="open 12")
    pippin = number_of(battles[0], "Peregrin Took, Guard of the Citadel")
    assert count(battles, "does", model=pippin)


def test_dains_stand_fast_covers_his_allies_at_any_range():
    dain = at("Dáin Ironfoot, King Under the Mountain + Rooted", 0, 0)
    battles = watch(broken(dain, at("Warrior of Dale + Rooted", -15, 0)), FAR_FOE, 40)
    led = [data for data in battles if next(steps(data, "activates", model=0), None)]
    assert len(led) == 40
    assert count(led, "lost") == 0


@pytest.mark.parametrize(("inches", "rerolls"), [(5, True), (7, False)])
def test_blackroot_archers_reroll_in_a_heroic_shoot(inches, rerolls):
    """The ballista's rule makes the hero declare one."""
    archer = "Blackroot Vale Archer + Sv3 + Rooted"
    ours = [at(archer, 0, 0), at("Hero + Rooted + The Old Twirly Whirlies", -inches - BASE, 0)]
    result = play(ours, [at("F1 S1 D4 + Rooted", 0, 10)])
    hits = 2 / 3
    wounds = 1 - (2 / 3) ** 2 if rerolls else 1 / 3
    assert result.mean("b_losses") == near(hits * wounds, TRIALS)


def test_haleth_inspires_his_friends_after_his_own_combat_is_over():
    friend = "Rohan + Infantry + F3 S1 + Rooted"
    ours = [at(f"Haleth, Son of Hama + W9 + {PINNED}", 0, 0), at(friend, 5, 0)]
    result = play(ours, [at(f"Mv2 F1 S1 D10 W9 + {EAGER}", 0, 2.5), at(SLAYER, 5, 2.5)])
    assert share(result, friend) == near((1 - wins(1)) * 2 / 3, TRIALS)


def test_oin_reads_the_portents_for_a_friend_in_another_combat():
    ours = [at("Oin the Dwarf + Rooted", 0, -5), at("Thorin Oakenshield + F9 A1 Might0 + Rooted", 0, 0)]
    battles = watch(ours, [at(f"{SLAYER} + W9", 0, 2.5)], 150)
    assert count(battles, "uses") == len(battles)
    assert_rate([combat.winner == 0 for combat in combats(battles)], wins(2))


def test_gandalfs_firework_floors_a_foe_five_times_in_six():
    gandalf = at(f"Gandalf the Grey + Gandalf's Cart + {PINNED}", 0, 0)
    battles = watch([gandalf], [at("F1 S1 + Rooted", 0, 7)], 60)
    assert_rate([count([data], "state", model=1, prone=True) > 0 for data in battles], 5 / 6)


def test_a_wall_of_blades_is_no_help_against_a_foe_that_charged_a_friend():
    """The foe does not dare to charge the spearman, who can reach it only once it has charged his friend."""
    slain = []
    for rule in ("", " + Wall of Blades"):
        ours = [at("F1 S1 D10 W9 + Rooted", 0, 0), at(f"Mv2 F9 S4 + spear + Terror + {EAGER}{rule}", 2.4, 0)]
        slain.append(play(ours, [at("Mv2 F3 S1 D6 C12 + Berserk", 0, 2.5)]).mean("b_losses"))
    assert slain[0] > 0.1
    assert slain[1] == near(slain[0], TRIALS // 2)
