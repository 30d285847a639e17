"""Each kind of magical power in small battles, read from their steps. What must happen is from the rules' texts."""

import json
from collections import Counter
from math import dist, sqrt

import pytest
from referee import referee

import mesbg_stats as m
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.results.steps import battle_data
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.rulebook.book import Rulebook
from mesbg_stats.rulebook.editions import EDITIONS
from mesbg_stats.rulebook.parts import Kind
from mesbg_stats.support.errors import Impossible

MAGE = "F1 W3 D8 Will20"
BRUTE = "F7 S5 A3 W4 D7"
KNOWN = {
    "Holder": ["Transfix 2+ (12)"],
    "Pusher": ["Compel 2+ (12)"],
    "Blower": ["Call Winds 2+ (12)"],
    "Blaster": ["Sorcerous Blast 2+ (12)"],
    "Quaker": ["Tremor 2+"],
    "Crusher": ["Collapse Rocks 2+ (12)"],
    "Shaman": ["Fury (Mordor Orc) 2+"],
    "Drainer": ["Drain Courage 2+ (24)"],
    "Witherer": ["Wither 2+ (24)"],
    "Healer": ["Renew 2+ (24)"],
    "Foiler": ["Foil Magic 2+ (24)"],
    "Breaker": ["Your Staff is Broken 2+ (24)"],
    "Wight": ["Paralyse 2+ (12)"],
    "Enrager": ["Enrage Beast 2+ (12)"],
    "Darter": ["Black Dart 6+ (24)"],
    "Chiller": ["Chill Soul 2+ (24)", "Black Dart 2+ (24)"],
    "Lamp": ["Blinding Light 2+"],
}
OTHER_RULES = {
    "Twice": '{ on = "magic", casts_twice = true }',
    "Channeller": '{ on = "heroic action", free = "Heroic Channelling", allows = "Heroic Channelling" }',
    "Rooted": '{ on = "resist", when = "enemy is moving or holding", immune = true }',
}


@pytest.fixture(autouse=True)
def casters(tmp_path, data_dir):
    entries = [f'name = "{name}"\npowers = {json.dumps(powers)}' for name, powers in KNOWN.items()]
    entries += [f'name = "{name}"\neffect = [{effect}]' for name, effect in OTHER_RULES.items()]
    (tmp_path / "casters.toml").write_text("".join(f"[[rule]]\n{entry}\n" for entry in entries))
    m.import_units(tmp_path / "casters.toml")


def watch(a, b, count=20, **field):
    """Some battles, with the turn on each step."""
    matchup = Matchup(a, b, Field(**({"route": "open 10", "width": 14} | field)))
    battles = []
    for number in range(1, count + 1):
        played = play(matchup, range(number, number + 1), seed=1, watch=True)
        assert not played.refused
        battle = battle_data(matchup, played)
        turn = 0
        for step in battle["steps"]:
            turn = step.setdefault("turn", turn)
        battles.append(battle)
    return battles


def steps_of(battles, kind, **wanted):
    steps = (step for battle in battles for step in battle["steps"] if step["step"] == kind)
    return [step for step in steps if wanted.items() <= step.items()]


def after_each(battles, power):
    """For each time that a power works: its battle, its step, and the steps that follow."""
    found = [
        (battle, step, battle["steps"][place + 1 :])
        for battle in battles
        for place, step in enumerate(battle["steps"])
        if step["step"] == "casts" and step["works"] and step["power"].startswith(power)
    ]
    assert found, f"{power} never works"
    return found


def workings(later):
    """The steps that a power brings about, before its caster goes on."""
    kinds = ("state", "lost", "power ends")
    steps = []
    for step in later:
        if step["step"] not in kinds and step.get("how") not in ("is blown", "is compelled"):
            break
        steps.append(step)
    return steps


def place_before(battle, step, model):
    earlier = battle["steps"][: next(place for place, each in enumerate(battle["steps"]) if each is step)]
    return [each["to"] for each in earlier if each.get("model") == model and "to" in each][-1]


def in_turn(later, step, model):
    return [each for each in later if each["turn"] == step["turn"] and each.get("model") == model]


def test_transfix_holds_for_its_turn_alone():
    casts = after_each(watch(f"{MAGE} + Holder; 6x F3", BRUTE), "Transfix")
    for _, step, later in casts:
        ends = next(each for each in later if each["step"] == "power ends")
        assert ends["turn"] == step["turn"]
        assert not [each for each in later if each["turn"] == step["turn"] and each.get("by") == step["target"]]
        assert "activates" not in [each["step"] for each in in_turn(later, step, step["target"])]


def test_compel_moves_half_a_move_and_then_no_further():
    battles = watch(f"{MAGE} + Pusher; 6x F3", BRUTE)
    for battle, step, later in after_each(battles, "Compel"):
        moves = [each for each in in_turn(later, step, step["target"]) if each["step"] in ("moves", "charges")]
        assert [each.get("how") for each in moves if each.get("how") != "backs away"] == ["is compelled"]
        assert dist(place_before(battle, step, step["target"]), moves[0]["to"]) <= 3.001
    for battle in battles:
        referee(battle)


def test_call_winds_blows_four_to_six_inches_and_floors():
    gone = set()
    for battle, step, later in after_each(watch(f"{MAGE} + Blower", BRUTE, route="open 30", width=48), "Call Winds"):
        *blown, state = workings(later)
        assert state["prone"]
        gone |= {round(dist(place_before(battle, step, step["target"]), each["to"]), 2) for each in blown}
    assert {4, 5, 6} <= gone and max(gone) == 6


@pytest.mark.parametrize(("strength", "falls"), [(5, True), (6, False)])
def test_a_blast_floors_the_rest_of_a_combat_up_to_strength_five(strength, falls):
    battles = watch(f"{MAGE} + Blaster; 2x F2 S{strength} D9 W5", "2x F7 S6 A3 W4", route="open 4")
    others = [
        each
        for _, step, later in after_each(battles, "Sorcerous Blast")
        for each in workings(later)
        if each["model"] != step["target"]
    ]
    assert bool(others) == falls
    assert all(each["prone"] for each in others)


def test_tremor_floors_several_but_never_a_flier():
    battles = watch(f"{MAGE} + Quaker; 3x D8 W3", "8x W3 D8; 2x W3 + Fly", width=4)
    floored = [workings(later) for _, _, later in after_each(battles, "Tremor")]
    assert max(map(len, floored)) > 1
    fliers = {number for number, model in enumerate(battles[0]["models"]) if "Fly" in model["rules"]}
    assert fliers and not [each for steps in floored for each in steps if each["model"] in fliers]


@pytest.mark.parametrize(("ground", "is_cast"), [("open", False), ("woods", False), ("rocks", True)])
def test_rocks_collapse_only_among_stone(ground, is_cast):
    battles = watch(f"{MAGE} + Crusher", f"3x {BRUTE}", count=5, route=f"{ground} 14")
    assert bool(steps_of(battles, "casts")) == is_cast


@pytest.mark.parametrize(("keywords", "balks"), [("Mordor + Orc", False), ("Isengard + Orc", True)])
def test_fury_is_for_friends_with_all_its_keywords(keywords, balks):
    shaman = f"{MAGE} + Shaman + Mordor + Orc"
    battles = watch(f"{shaman}; 2x C10 D9 W5 + {keywords}", "D9 W5 + Terror", route="open 13", width=4, turns=4)
    failed = [each for _, _, later in after_each(battles, "Fury") for each in later if each["step"] == "balks"]
    assert bool(failed) == balks


def test_a_power_ends_with_its_caster():
    battles = watch("F1 D1 Will5 + Shaman + Mordor + Orc; 4x C10 + Mordor + Orc", "6x F6 S6 A2 + Terror")
    deaths = 0
    for _, step, later in after_each(battles, "Fury"):
        for death in (each for each in later if each["step"] == "lost" and each["model"] == step["model"]):
            deaths += 1
            assert next(each for each in later if each["step"] == "power ends")["turn"] <= death["turn"]
    assert deaths


def test_drained_courage_stays_drained_down_to_ten():
    battles = watch(f"{MAGE} + Drainer + Terror", f"{BRUTE} C6", route="open 20", stances=("hold", "hold"), turns=12)
    assert max(len(steps_of([battle], "casts", works=True)) for battle in battles) == 4


def test_wither_slays_at_strength_zero():
    for battle in watch(f"{MAGE} + Witherer", "S3 W5 A5", count=5, route="open 20", stances=("hold", "hold")):
        assert len(steps_of([battle], "casts", works=True)) == 3
        assert steps_of([battle], "lost", how="slain by magic")
    assert m.cast("Will1", "S1 W3", power="Wither", casting_value=4, method="exact").chance("slain") == pytest.approx(
        1 / 2
    )
    assert m.cast("Will1", "S2 W3", power="Wither", casting_value=4).chance("slain") == 0


def test_renew_gives_back_one_lost_wound():
    for battle, step, later in after_each(watch(f"{MAGE} + Healer; F3 W6 D3", "3x F5 D9 W3"), "Renew"):
        earlier = battle["steps"][: -len(later)]
        before = [each["wounds"] for each in earlier if each.get("model") == step["target"] and "wounds" in each][-1]
        assert later[0]["wounds"] == before + 1 <= battle["models"][step["target"]]["wounds"]


def test_foil_magic_ends_a_lasting_power():
    battles = watch(f"{MAGE} + Foiler; 3x F3 + Terror", "W3 Will3 + Shaman + Mordor + Orc; 5x C10 + Mordor + Orc")
    for _, _, later in after_each(battles, "Foil Magic"):
        assert (later[0]["step"], later[0]["power"]) == ("power ends", "Fury (Mordor Orc)")


def test_a_broken_staff_gives_no_more_will():
    wizard = "F1 W9 D9 Will0 + Staff of Power + Darter"
    battles = watch(f"{MAGE} + Breaker", wizard, route="open 20", stances=("hold", "hold"), turns=6)
    for _, _, later in after_each(battles, "Your Staff is Broken"):
        assert not [each for each in later if each["step"] == "casts"]
    assert not steps_of(watch(f"{MAGE} + Breaker", "F1 W9 Will3", count=3), "casts")


@pytest.mark.slow
def test_friends_wake_the_paralysed():
    """Alone, it wakes on a 6. With a friend touching it, either of two dice will do."""
    matchup = (f"{MAGE} + Wight", "2x W9 A9")
    battles = watch(*matchup, count=600, route="open 8", width=2, stances=("hold", "hold"), turns=1)
    casts = after_each(battles, "Paralyse")
    woke = sum(any(each["step"] == "power ends" for each in later) for _, _, later in casts)
    assert woke / len(casts) == pytest.approx(11 / 36, abs=4 * sqrt(0.21 / len(casts)))


def test_an_enraged_beast_pays_a_wound_and_no_other_model_is_enraged():
    battles = watch(f"{MAGE} + Enrager; F3 W9 D10 + Beast; F3 W9 D10", "4x F4 S1 D5 A2")
    for battle, step, later in after_each(battles, "Enrage Beast"):
        assert step["target"] == next(number for number, each in enumerate(battle["models"]) if "Beast" in each["name"])
        end = next(place for place, each in enumerate(later) if each.get("phase") == "End")
        wounded = [each["model"] for each in workings(later[end + 1 :]) if each["step"] == "state"]
        ends_with_its_caster = any(each["step"] == "lost" and each["model"] == step["model"] for each in later[:end])
        assert wounded == ([] if ends_with_its_caster else [step["target"]])


def test_a_channelled_power_always_works_for_one_will():
    battles = watch("F1 W3 Will3 + Darter + Channeller", "W9 A9", route="open 20", stances=("hold", "hold"), turns=3)
    casts = steps_of(battles, "casts")
    assert len(casts) == 60
    assert all(each["works"] and each["dice"] == 1 for each in casts)


def test_a_second_power_is_another_at_another_enemy():
    battles = watch(
        f"{MAGE} + Chiller + Twice", "3x W9 A9", count=5, route="open 20", stances=("hold", "hold"), turns=1
    )
    for battle in battles:
        first, second = steps_of([battle], "casts")
        assert first["power"] != second["power"] and first["target"] != second["target"]


def test_no_power_is_wasted_on_the_immune():
    assert not steps_of(watch(f"{MAGE} + Holder + Pusher; 6x F3", f"{BRUTE} + Rooted", count=5), "casts")
    with pytest.raises(Impossible, match="unaffected by Transfix"):
        m.cast("Will1", "W2 + Rooted", power="Transfix", casting_value=3)
    assert m.cast("Will1", "W2 + Rooted", power="Chill Soul", casting_value=4, method="exact").mean(
        "wounds"
    ) == pytest.approx(1 / 2)


def test_blinding_light_lets_only_sixes_hit():
    battles = watch(f"{MAGE} + Lamp; 3x W9 D3", "12x Sv2 + bow", route="open 20", stances=("hold", "hold"), turns=2)
    lit = [
        each["hits"]
        for _, step, later in after_each(battles, "Blinding Light")
        for each in later
        if each["step"] == "shoots" and each["turn"] == step["turn"]
    ]
    assert sum(lit) / len(lit) == pytest.approx(1 / 6, abs=4 * sqrt(5 / 36 / len(lit)))


@pytest.mark.parametrize(("weapon", "chance"), [("hand weapon", 4 / 6), ("Elven hand weapon", 3 / 6)])
def test_the_slain_rise_on_a_three_or_after_an_elven_blade_a_four(weapon, chance):
    battles = watch("3x F1 D1 + Unholy Resurrection; 9x F1 D10 W9", f"4x F9 S6 A3 W9 + {weapon}", count=60, turns=8)
    slain = sum(
        step["turn"] < battle["turns"] and "Unholy Resurrection" in battle["models"][step["model"]]["rules"]
        for battle in battles
        for step in steps_of([battle], "lost", how="struck down")
    )
    assert len(steps_of(battles, "rises")) / slain == pytest.approx(chance, abs=4 * sqrt(0.25 / slain))
    for battle in battles[:10]:
        referee(battle, 8)


def test_will_is_spent_against_what_matters():
    """A hero that a Wound would slay resists Chill Soul. Few dice go on a point of Courage."""
    field = {"route": "open 20", "stances": ("hold", "hold"), "turns": 8}
    dice = Counter()
    for caster in ("Chiller", "Drainer"):
        battles = watch(f"{MAGE} + {caster} + Terror", "A9 W1 Will3", **field)
        dice[caster] = sum(each["dice"] for each in steps_of(battles, "resists", turn=1))
    assert dice["Chiller"] > 2 * dice["Drainer"]


def test_sarumans_chosen_foe_needs_one_more_to_resist():
    """A casting roll of 4, 5 or 6 is met by one die on as much; or, at -1, on a 5, a 6 and a natural 6."""
    for target, faces in (("Hero", 3 + 2 + 1), ("Hero + chosen foe", 2 + 1 + 1)):
        result = m.cast("Will1 + Saruman's Deceit", f"Will1 + {target}", casting_value=4, method="exact")
        assert result.chance("resisted") == pytest.approx(faces / 36)


def test_a_position_keeps_the_powers_in_play():
    a, b = f"{MAGE} + Shaman + Mordor + Orc; 4x C10 + Mordor + Orc", "4x F3 + Terror"
    position = m.battle(a, b, "open 40", trials=2).replay(1).position(3)
    assert [each["power"] for each in position["powers_in_play"]] == ["Fury (Mordor Orc)"]
    again = m.battle(a, b, start=position, trials=2).replay(1)
    assert again.position(4)["powers_in_play"] == position["powers_in_play"]


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_durations_are_those_of_the_unit_data(edition, real_data):
    book = Rulebook(EDITIONS[edition])
    listed = json.loads((real_data / "units" / f"nowforwrath-{edition}.json").read_text())["data"]["magicalPowers"]
    ours = {each["name"]: book.known(each["name"], Kind.POWER).duration for each in listed}
    assert ours == {each["name"]: each["duration"].lower() for each in listed}
