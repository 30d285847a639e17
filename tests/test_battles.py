"""Battles against known answers, their fairness, and what a user sees of them."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from pathlib import Path

import numba
import pytest
import tactics

import mesbg_stats as m
from mesbg_stats.armies import parse_army
from mesbg_stats.battles.compiled.records import EVERY_TACTIC
from mesbg_stats.battles.setup.shipped import shipped_lists

SHIELD, ORC = "Warrior of Minas Tirith + shield", "Mordor Orc Warrior + shield"
EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"
STILL = ("hold", "hold")


def near(chance, trials):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / trials))


def within_error(result, measure):
    low, high = result.interval(measure)
    return pytest.approx(result.mean(measure), abs=high - low)


@pytest.mark.parametrize(
    ("a", "b"),
    [(SHIELD, ORC), ("F5 S4 D5 A2 W2 Fate1", "F3 S5 D6 A3 W2"), ("Rivendell Warrior", "Cave Troll + no Throw Stones")],
)
def test_one_model_a_side_is_a_fight_to_the_death(a, b):
    result = m.battle(a, b, "open 4", turns=100, trials=4000)
    slays = m.fight(a, b, rounds=100, method="exact").chance("b_slain")
    assert result.chance("b_quartered") == near(slays, 4000) == result.chance("a_wins")


@pytest.mark.parametrize(
    ("archers", "targets"),
    [("12x Ranger of Gondor", "10x Mordor Orc Warrior"), ("6x Uruk-hai Warrior + crossbow", "8x Dwarf Warrior")],
)
def test_a_first_volley_is_as_shoot_has_it(archers, targets):
    result = m.battle(archers, targets, "open 12", stances=STILL, turns=1, trials=4000)
    assert m.shoot(archers, targets, method="exact").mean("losses") == within_error(result, "b_losses")


def test_nobody_shoots_beyond_its_range():
    orcs = "8x Mordor Orc Warrior + Orc bow"
    losses = [m.battle(orcs, "8x D3", f"open {far}", stances=STILL, trials=50).mean("b_losses") for far in (18, 18.1)]
    assert losses[0] > 0 == losses[1]


@pytest.mark.parametrize(
    ("model", "route", "question"),
    [(SHIELD, "river 3", "drowned"), ("Mordor Orc Warrior", "open 4, river 5", "drowned"), (ORC, "cliff 5", "slain")],
)
def test_terrain_costs_what_cross_says(model, route, question):
    result = m.battle(model, "F1", f"{route}, open 90", stances=("advance", "hold"), turns=12, trials=5000)
    lost = m.cross(model, route, turns=12, method="exact").chance(question)
    assert result.mean("a_losses") == near(lost, 5000)


def test_victory_points_of_a_walkover():
    """The General slain 5, a hero 1, Broken alone 5, a quarter 3, no enemy banner 2, and more banners 2."""
    ours = "4x F10 S10 D10 A5 W9 + Fearless; D10 W9 + banner"
    assert m.battle(ours, "Mordor Orc Captain", trials=20).distribution("a_victory_points").to_dict() == {18: 1}


@pytest.mark.parametrize(("models", "broken_at", "ends_with"), [(26, 14, 6), (29, 15, 7), (32, 17, 8)])
def test_an_army_breaks_past_half_and_is_done_at_a_quarter(models, broken_at, ends_with):
    table = m.battle(f"{models}x {ORC}", f"{models}x {ORC}", trials=150).table
    assert (table["a_broken"] == (table["a_losses"] >= broken_at)).all()
    assert (table["a_quartered"] == (models - table["a_losses"] <= ends_with)).all()


@pytest.mark.parametrize("army", ["minas-tirith", f"9x {ORC}; 4x Rider of Rohan"])
def test_a_mirror_match_is_even(army):
    result = m.battle(army, army, trials=1000)
    assert result.chance("a_wins") + result.chance("draw") / 2 == near(0.5, 1000)


def test_swapping_sides_swaps_the_result():
    a, b = f"10x {SHIELD}; 3x Ranger of Gondor", f"16x {ORC}"
    ours, theirs = (
        m.battle(a, b, "open 4, wall 1, open 9", trials=2000),
        m.battle(b, a, "open 9, wall 1, open 4", trials=2000),
    )
    assert ours.chance("a_wins") == near(theirs.chance("b_wins"), 1000)


def test_the_order_of_a_list_changes_nothing():
    rows = [f"5x {SHIELD}", "Captain of Minas Tirith", "3x Ranger of Gondor", "2x Knight of Minas Tirith"]
    one, other = (m.battle("; ".join(each), "rohan", trials=50) for each in (rows, rows[::-1]))
    assert one.figures == other.figures


def test_a_seed_gives_the_same_on_any_threads_or_workers():
    threads, results = numba.get_num_threads(), []
    for count in (1, threads):
        numba.set_num_threads(count)
        results.append(m.battle("rohan", "khazad-dum", trials=300))
    with ThreadPoolExecutor(3) as executor:
        results.append(pickle.loads(pickle.dumps(m.battle("rohan", "khazad-dum", trials=300, executor=executor))))
    assert all(each.table.equals(results[0].table) and each.loadouts == results[0].loadouts for each in results)
    assert m.battle("rohan", "khazad-dum", trials=300, seed=1).figures != results[0].figures


@pytest.mark.parametrize(
    ("better", "worse", "field"),
    [
        (f"12x {SHIELD} and spear", f"12x {SHIELD}", {"width": 6}),
        (f"12x {ORC}; Mordor Orc Warrior + banner", f"12x {ORC}; Mordor Orc Warrior", {"width": 8}),
        (f"12x {SHIELD}", f"12x {SHIELD} + no Shieldwall + S4", {"width": 6}),
        (f"10x {ORC} + Terror", f"10x {ORC}", {}),
        (f"8x {ORC}", f"8x {ORC}", {"route": "wall 1, open 8", "width": 8, "stances": ("hold", "advance")}),
        (f"6x {ORC}; 6x {ORC}", f"6x {ORC}; 6x {ORC}", {"reinforcements": "b2 on turn 5"}),
    ],
)
def test_what_should_help_does(better, worse, field):
    better += " + S4" * ("Shieldwall" in worse)
    chances = m.battle(better, worse, trials=1000, **field).without_banner_points
    assert chances["a_wins"] > chances["b_wins"] + 0.08


@pytest.mark.slow
@pytest.mark.parametrize("trial", tactics.TRIALS, ids=lambda trial: trial.name)
def test_each_tactic_earns_its_place(trial):
    """A slight edge needs more battles to show."""
    for battles in (500, 2000, 6000):
        having, lacking, error = tactics.earns(trial, battles)
        if lacking > having + 2 * error:
            return
    assert lacking > having + error


def test_no_tactic_goes_untried():
    assert sum(trial.tactic for trial in tactics.TRIALS) == EVERY_TACTIC


def test_riders_wait_for_their_line_at_a_river_and_take_one_swim_test():
    army, route = f"2x Knight of Minas Tirith; 5x {SHIELD}", "open 10, river 3, open 60"
    knights = m.battle(army, "F1", route, stances=("advance", "hold"), turns=5, trials=2000).loadouts[0]
    assert knights["drowned"] / 2 == near(m.swim("Knight of Minas Tirith", 3, method="exact").chance("drowned"), 4000)


def test_riders_on_the_wings_keep_step_with_a_heroic_march():
    army = f"Captain of Minas Tirith; 6x {SHIELD}; 2x Knight of Minas Tirith"
    start, marched = m.battle(army, "12x Ranger of Gondor", trials=1).replay(1).frames[:2]
    gains = [after.y - before.y for before, after in zip(start.models, marched.models, strict=True)]
    assert gains[:9] == pytest.approx([6 + 3] * 9, abs=0.02)


def test_fliers_do_not_wait_at_the_edge_of_a_wood():
    flier = "Mv12 F7 S6 D8 A2 W3 + Monster + Fly + Monstrous Charge"
    result = m.battle(ORC, flier, "open 5, woods 5, open 6", stances=("hold", "advance"), trials=20)
    assert result.chance("a_quartered") > 0.8


def test_archers_leave_a_hero_on_foot_for_the_warriors_beside_it():
    result = m.battle("8x Ranger of Gondor", f"Mordor Orc Captain; 8x {ORC}", stances=STILL, turns=2, trials=200)
    captain, warriors = result.loadouts[1:]
    assert captain["loadout"] == "Mordor Orc Captain (General)"
    assert captain["shot"] < 0.05 and warriors["shot"] > 1


def test_monsters_and_heroes_hold_the_front_of_a_pass():
    models = m.battle("moria", "F3", width=8, trials=1).replay(1).data["models"][:-1]
    front = max(each["at"][1] + each["radius"] for each in models)
    leaders = [each for each in models if each["hero"] or each["name"] == "Cave Troll"]
    assert [each["at"][1] + each["radius"] for each in leaders] == pytest.approx([front] * 6)


def test_the_tallies_agree_with_each_other():
    result = m.battle("minas-tirith", "moria", trials=200)
    table, ours = result.table, [row for row in result.loadouts if row["side"] == "a"]
    assert sum(map(result.chance, ("a_wins", "draw", "b_wins"))) == pytest.approx(1) == table["probability"].sum()
    assert sum(row["points_lost"] for row in ours) == pytest.approx(result.mean("a_points_lost"))
    assert (table["a_points_lost"] * table["probability"]).sum() == pytest.approx(result.mean("a_points_lost"))
    assert result.models_left("a")[-1]["mean"] == pytest.approx(32 - result.mean("a_losses"))
    assert result.broken_by_turn("b")[-1] == pytest.approx(result.chance("b_broken"))
    assert 0 < sum(row["points_slain"] for row in ours) <= result.mean("b_points_lost")


def test_the_shipped_lists_are_legal_and_of_equal_points():
    assert [(army.points, army.problems, army.left_out) for army in shipped_lists()] == [(500, (), ())] * 6


def test_the_side_that_shoots_far_better_holds():
    assert "advances and 9x Ranger of Gondor holds" in m.battle(f"9x {ORC}", "9x Ranger of Gondor", trials=1).subtitle
    assert "both advance" in m.battle("9x Ranger of Gondor", "9x Ranger of Gondor", trials=1).subtitle


def test_what_is_left_out_is_named_and_can_make_a_verdict_unsafe():
    army = parse_army("Captain of Minas Tirith\n10 Warriors of Minas Tirith with shields\n1 Trebuchet - 80 points")
    result = m.battle(army, "Gandalf the Grey; Cave Troll", trials=1)
    assert "unsafe" in result.warnings[0] and "no forecast" in " ".join(result.notes)
    named = "; ".join(result.not_modelled)
    assert all(name in named for name in ("Trebuchet", "Barge", "Heroic Channelling"))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"a": "401x F3"}, "from 1 to 400"),
        ({"a": "300x F3; 101x F4"}, "can have 400"),
        ({"a": "100x F3", "width": 2}, "cannot fit"),
        ({"a": "Rider of Rohan", "width": 1}, "cannot fit"),
        ({"a": "gondor.txt"}, "Path"),
        ({"a": ""}, "empty"),
        ({"turns": 101}, "from 1 to 100"),
        ({"trials": 10**8}, "from 1 to"),
        ({"stances": ("advance", "flee")}, "stance"),
        ({"stances": "hold"}, "one for each side"),
        ({"route": "wall 1, cliff 2"}, "no room"),
        ({"route": "open 100, open 100, open 1"}, "201"),
        ({"reinforcements": "a2 on turn 3"}, "no warband 2"),
        ({"reinforcements": "soon"}, "Cannot read"),
        ({"might_price": 0.2}, "no price"),
    ],
)
def test_bad_input_is_refused(given, message):
    with pytest.raises(m.BadInput, match=message):
        m.battle(**{"a": "F3", "b": "F3"} | given)


def test_a_sweep_takes_counts_parts_and_widths():
    rows = m.sweep(m.battle, "6..12:6x Mordor Orc Warrior", "9x F3 D4", parts="shield", width=[4, 48], trials=100)
    assert len(rows) == 8 and rows.attrs["title"] == "Battle: chance to win"
    wins = rows[rows["width"] == 48].groupby("count")["a_wins"].mean()
    assert wins[12] > 0.5 > wins[6]


def test_a_replay_is_the_battle_with_its_number_and_keeps_names_as_text():
    army = parse_army("Name: </script><b>@@x\n6 Warriors of Minas Tirith with shields")
    result = m.battle(army, f"6x {ORC}", trials=5)
    losses = [result.replay(number).data["armies"][0]["losses"] for number in range(1, 6)]
    assert sum(losses) / 5 == pytest.approx(result.mean("a_losses"))
    page = result.replay().html()
    assert page.count("</script>") == 2 and "<b>@@" not in page and "http" not in page
    with pytest.raises(m.BadInput, match="from 1 to 5"):
        result.replay(6)


def test_the_command_gives_tables_a_chart_and_replays(mesbg, tmp_path):
    lists = (EXAMPLES / "gondor.txt", EXAMPLES / "isengard.txt")
    files = ("--chart", tmp_path / "battle.svg", "--replay", tmp_path / "strip.svg")
    code, out, _ = mesbg("battle", *lists, "--trials", 100, *files, "--explain", "--format", "json")
    told = json.loads(out)
    assert code == 0 and told["tables"][0]["rows"][0]["chance"] == m.battle(*lists, trials=100).chance("a_wins")
    assert "has Priority" in told["explanation"] and len(list(tmp_path.glob("*.svg"))) == 2


def test_the_command_compares_lists_and_stances(mesbg):
    rows = json.loads(mesbg("battle", "8x F5", "8x F3", "8x F1 D1", "--trials", 100, "--format", "json")[1])["rows"]
    assert rows[0]["mean"] > rows[1]["mean"] > rows[2]["mean"]
    out = mesbg("battle", "8x F3", "8x F3", "--stances", "all", "--trials", 50, "--format", "json")[1]
    assert [row["draw"] == 1 for row in json.loads(out)["rows"]] == [False, False, False, True]
    assert "both hold, 100% of the battles ran out of turns" in out


def test_worth_prices_options_in_a_line_at_equal_points():
    rows = m.worth("Mordor Orc Warrior", battles=100).set_index("option")
    assert rows.loc["spear", "line"] == "10 of 21, against 23"  # 115 points each
    assert rows.loc["banner", "line"] == "1 of 19, against 24"  # 120 points each
    assert 0 < rows.loc["spear", "in_a_line"] < 1
