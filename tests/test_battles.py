"""Battles against known answers, their fairness, and what a user sees of them."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from math import dist, sqrt
from pathlib import Path
from statistics import mean, stdev

import numba
import pytest
from referee.terrain import Table

import mesbg_stats as m
from mesbg_stats.armies import parse_army
from mesbg_stats.battles.setup.shipped import shipped_lists

SHIELD, ORC = "Warrior of Minas Tirith + shield", "Mordor Orc Warrior + shield"
EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"
STILL = ("hold", "hold")
SOLID = ("building", "crag", "wall", "cliff", "deep")
GUARDS = f"Captain of Minas Tirith; 7x {SHIELD}; 3x Ranger of Gondor"
RAIDERS = f"Mordor Orc Captain; 9x {ORC}; 3x Rider of Rohan"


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
    [
        (SHIELD, "river 2", "drowned"),
        (ORC, "river 4", "drowned"),
        (ORC, "cliff 5", "slain"),
    ],
)
def test_terrain_costs_what_cross_says(model, route, question):
    result = m.battle(model, "F1", f"{route}, open 90", stances=("advance", "hold"), turns=12, trials=5000)
    lost = m.cross(model, route, turns=12, method="exact").chance(question)
    assert result.mean("a_losses") == near(lost, 5000)


@pytest.mark.parametrize("model", [SHIELD, "Knight of Minas Tirith"])
def test_a_river_drowns_as_many_as_swim_says(model):
    """A model is in the water while the middle of its base is. It is past this river after one test."""
    result = m.battle(model, "F1", "open 1, river 1, open 90", stances=("advance", "hold"), turns=3, trials=5000)
    assert result.loadouts[0]["drowned"] == near(m.swim(model, 1, method="exact").chance("drowned"), 5000)


def test_victory_points_of_a_walkover():
    """The General slain 5, a hero 1, Broken alone 5, a quarter 3, no enemy banner 2, and more banners 2."""
    ours = "4x F10 S10 D10 A5 W9 + Fearless; D10 W9 + banner"
    assert m.battle(ours, "Mordor Orc Captain", trials=20).distribution("a_victory_points").to_dict() == {18: 1}


@pytest.mark.parametrize(("models", "broken_at", "ends_with"), [(26, 14, 6), (29, 15, 7), (32, 17, 8)])
def test_an_army_breaks_past_half_and_is_done_at_a_quarter(models, broken_at, ends_with):
    table = m.battle(f"{models}x {ORC}", f"{models}x {ORC}", trials=150).table
    assert (table["a_broken"] == (table["a_losses"] >= broken_at)).all()
    assert (table["a_quartered"] == (models - table["a_losses"] <= ends_with)).all()


@pytest.mark.parametrize(("army", "scenario"), [(RAIDERS, "straight"), (RAIDERS, "matched"), ("rohan", "straight")])
def test_a_mirror_match_is_even(army, scenario):
    result = m.battle(army, army, scenario=scenario, trials=1200)
    assert result.chance("a_wins") + result.chance("draw") / 2 == near(0.5, 1200)


@pytest.mark.slow
def test_a_mirror_match_is_even_in_each_scenario():
    rows = m.battle("minas-tirith", "minas-tirith", trials=24 * 300).by_scenario
    assert list(rows["a_wins"] + rows["draw"] / 2) == [near(0.5, 300)] * 24


@pytest.mark.slow
def test_swapping_sides_swaps_the_result_of_matched_play():
    ours = m.battle(GUARDS, RAIDERS, trials=1200)
    theirs = m.battle(RAIDERS, GUARDS, trials=1200)
    assert ours.chance("a_wins") == near(theirs.chance("b_wins"), 600)


def test_swapping_sides_swaps_the_result():
    a, b = f"10x {SHIELD}; 3x Ranger of Gondor", f"16x {ORC}"
    ours, theirs = (
        m.battle(a, b, "open 4, wall 1, open 9", trials=2000),
        m.battle(b, a, "open 9, wall 1, open 4", trials=2000),
    )
    assert ours.chance("a_wins") == near(theirs.chance("b_wins"), 1000)


@pytest.mark.parametrize("scenario", ["straight", "matched"])
def test_the_order_of_a_list_changes_nothing(scenario):
    rows = [f"5x {SHIELD}", "Captain of Minas Tirith", "3x Ranger of Gondor", "2x Knight of Minas Tirith"]
    one, other = (m.battle("; ".join(each), "rohan", scenario=scenario, trials=48) for each in (rows, rows[::-1]))
    assert one.figures == other.figures


def test_a_seed_gives_the_same_on_any_threads_or_workers():
    threads = numba.get_num_threads()
    results = []
    for count in (1, threads):
        numba.set_num_threads(count)
        results.append(m.battle("rohan", "khazad-dum", trials=96))
    with ThreadPoolExecutor(3) as executor:
        results.append(pickle.loads(pickle.dumps(m.battle("rohan", "khazad-dum", trials=96, executor=executor))))
    assert all(each.table.equals(results[0].table) and each.loadouts == results[0].loadouts for each in results)
    assert m.battle("rohan", "khazad-dum", trials=96, seed=1).figures != results[0].figures


@pytest.mark.parametrize(
    ("better", "worse", "field"),
    [
        (f"12x {SHIELD} and spear", f"12x {SHIELD}", {"width": 6}),
        (f"12x {ORC}; Mordor Orc Warrior + banner", f"12x {ORC}; Mordor Orc Warrior", {"width": 8}),
        (f"12x {SHIELD} and spear + S4", f"12x {SHIELD} and spear + no Shieldwall + S4", {"width": 6}),
        (f"10x {ORC} + Terror", f"10x {ORC}", {}),
        (f"8x {ORC}", f"8x {ORC}", {"route": "wall 1, open 8", "width": 8, "stances": ("hold", "advance")}),
        (f"6x {ORC}; 6x {ORC}", f"6x {ORC}; 6x {ORC}", {"reinforcements": "b2 on turn 5"}),
    ],
)
def test_what_should_help_does(better, worse, field):
    chances = m.battle(better, worse, trials=1000, **field).without_banner_points
    assert chances["a_wins"] > chances["b_wins"] + 0.08


def test_fliers_do_not_wait_at_the_edge_of_a_wood():
    flier = "Mv12 F7 S6 D8 A2 W3 + Monster + Fly + Monstrous Charge"
    result = m.battle(ORC, flier, "open 5, woods 5, open 6", stances=("hold", "advance"), trials=20)
    assert result.chance("a_quartered") > 0.8


def replays(a, b, battles, **field):
    result = m.battle(a, b, trials=battles, **field)
    return [result.replay(number).data for number in range(1, battles + 1)]


def steps_of(data, name, side=0):
    return [step for step in data["steps"] if step["step"] == name and data["models"][step["model"]]["side"] == side]


def test_both_sides_can_be_wholly_reinforcements():
    field = {"reinforcements": "a1 on turn 3; b1 on turn 2", "turns": 40}
    (data,) = replays(f"6x {ORC}", f"6x {SHIELD}", 1, **field)
    assert [len(steps_of(data, name, side)) for name in ("deploys", "arrives") for side in (0, 1)] == [0, 0, 6, 6]
    table = m.battle(f"6x {ORC}", f"6x {SHIELD}", trials=50, **field).table
    assert (table["a_quartered"] | table["b_quartered"]).all()


@pytest.fixture(scope="module")
def layouts():
    """Those of ten battles in each scenario."""
    return replays("Mordor Orc Captain", "Captain of Minas Tirith", 240, turns=1)


def covered(data):
    """The points of a grid over the table that are in a piece, or within an inch of a wall."""
    table = Table(data["table"])
    points = [(x, y) for x in range(-22, 24, 4) for y in range(-22, 24, 4)]
    return [at for at in points if any(piece.distance(at) < (piece.kind == "wall") for piece in table.pieces)]


def test_about_a_third_of_a_table_is_covered(layouts):
    shares = [len(covered(data)) / 12**2 for data in layouts]
    assert 0.3 < mean(shares) < 0.38 and min(shares) > 0.2


def test_each_battle_has_a_layout_of_its_own(layouts):
    assert len({str(data["table"]) for data in layouts}) == len(layouts)


def test_a_base_can_stand_all_round_every_marker(layouts):
    rooms = []
    for data in layouts:
        solid = [piece for piece in Table(data["table"]).pieces if piece.kind in SOLID]
        markers = [step["to"] for step in data["steps"][: len(data["scenario"]["markers"])]]
        rooms += [piece.distance(marker) for piece in solid for marker in markers]
    assert len(rooms) > 1000 and min(rooms) > 1.5


def narrowest_lane(data, kind):
    """From the rim of a rounded piece of some kind to the nearest other that must be walked round."""
    pieces = Table(data["table"]).pieces
    points = [(x / 2, y / 2) for x in range(-48, 49) for y in range(-48, 49)]
    lanes = [48.0]
    for piece in (each for each in pieces if each.kind == kind):
        rim = [at for at in points if -0.5 < piece.distance(at) <= 0]
        others = [each for each in pieces if each is not piece and each.kind in (*SOLID, kind)]
        lanes += [other.distance(at) for other in others for at in rim]
    return min(lanes)


def test_there_is_a_way_round_every_pond(layouts):
    lanes = [narrowest_lane(data, "deep") for data in layouts[:40]]
    assert 2 < min(lanes) < 48


def test_a_war_beast_can_pass_between_the_woods(units):
    lanes = [narrowest_lane(data, "woods") for data in replays("field:harad", "field:minas-tirith", 8, turns=1)]
    assert 5 < min(lanes) < 48


@pytest.mark.parametrize("army", ["field:the-fellowship", "field:thorins-company"])
def test_a_company_of_heroes_arrives_as_one_warband(units, army):
    for data in replays(army, army, 10, scenario="Hold Ground", table="open", turns=1):
        ours = [step["to"] for step in steps_of(data, "arrives")]
        assert all(dist(one, other) < 6.1 for one in ours for other in ours)


def test_neither_end_of_the_table_is_favoured(layouts):
    more_in_north = [sum(1 if y > 0 else -1 for _, y in covered(data)) for data in layouts]
    assert abs(mean(more_in_north)) < 4 * stdev(more_in_north) / sqrt(len(layouts))
    assert mean(data["armies"][0]["end"] == "north" for data in layouts) == near(0.5, len(layouts))


def test_an_army_told_to_hold_stays_and_one_told_to_advance_does_not():
    def ground_gained(order):
        (data,) = replays(f"8x {SHIELD}", f"8x {ORC}", 1, orders=(order, "hold"), turns=2)
        ends = {step["model"]: step["to"][1] for step in steps_of(data, "deploys") + steps_of(data, "moves")}
        return mean(ends.values()) - mean(step["to"][1] for step in steps_of(data, "deploys"))

    assert ground_gained("hold") < 1 and ground_gained("advance") > 5


def test_an_army_told_to_skirmish_does_not_charge_before_its_turn():
    def charges(order):
        battles = replays("8x Rider of Rohan", f"8x {ORC}", 5, route="open 8", orders=(order, "hold"), turns=3)
        return sum(len(steps_of(data, "charges")) for data in battles)

    assert charges("skirmish until turn 4") == 0 < charges("advance")


@pytest.mark.parametrize("scenario", ["straight", "To the Death!"])
def test_an_army_deploys_on_the_flank_that_it_is_told(scenario):
    def to_the_right(order):
        battles = replays(GUARDS, RAIDERS, 12, scenario=scenario, orders=(order, ""), turns=1)
        right = {"south": 1, "north": -1}
        return mean(
            right[data["armies"][0]["end"]] * step["to"][0] for data in battles for step in steps_of(data, "deploys")
        )

    assert to_the_right("deploy left") < -3 and to_the_right("deploy right") > 3


def test_heroes_told_to_keep_together_deploy_closer():
    def spread(order):
        army = f"3x Captain of Minas Tirith; 30x {SHIELD}"
        spreads = []
        for data in replays(army, RAIDERS, 12, scenario="straight", orders=(order, ""), turns=1):
            heroes = [step["to"] for step in steps_of(data, "deploys") if data["models"][step["model"]]["hero"]]
            spreads.append(max(dist(one, other) for one in heroes for other in heroes))
        return mean(spreads)

    assert spread("heroes together") < 0.8 * spread("")


@pytest.mark.slow
def test_a_model_is_charged_more_when_it_is_hunted_and_less_when_it_is_avoided():
    def charges(order):
        battles = replays(f"12x {SHIELD}", f"Mordor Orc Captain; 11x {ORC}", 30, orders=(order, "hold"), turns=6)
        chosen = [(data, step) for data in battles for step in steps_of(data, "charges") if step["chosen"]]
        return mean(data["models"][step["target"]]["hero"] for data, step in chosen)

    assert charges("avoid Captain") < charges("") < charges("hunt Captain")


def test_the_tallies_agree_with_each_other():
    result = m.battle("minas-tirith", "moria", trials=96)
    table, ours = result.table, [row for row in result.loadouts if row["side"] == "a"]
    assert sum(map(result.chance, ("a_wins", "draw", "b_wins"))) == pytest.approx(1) == table["probability"].sum()
    assert sum(row["points_lost"] for row in ours) == pytest.approx(result.mean("a_points_lost"))
    assert (table["a_points_lost"] * table["probability"]).sum() == pytest.approx(result.mean("a_points_lost"))
    assert result.models_left("a")[-1]["mean"] == pytest.approx(32 - result.mean("a_losses"))
    assert result.broken_by_turn("b")[-1] == pytest.approx(result.chance("b_broken"))
    assert 0 < sum(row["points_slain"] for row in ours) <= result.mean("b_points_lost")


def test_the_shipped_lists_are_legal_and_of_equal_points():
    assert [(army.points, army.problems, army.left_out) for army in shipped_lists()] == [(500, (), ())] * 6


def test_what_is_left_out_is_named_and_can_make_a_verdict_unsafe():
    army = parse_army("Captain of Minas Tirith\n10 Warriors of Minas Tirith with shields\n1 Trebuchet - 80 points")
    result = m.battle(army, "Gandalf the Grey; Cave Troll", scenario="straight", trials=1)
    assert "unsafe" in result.warnings[0] and "no forecast" in " ".join(result.notes)
    named = "; ".join(result.not_modelled)
    assert "Trebuchet" in named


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
        ({"a": "400x Rider of Rohan", "scenario": "Treasure Hoard"}, "cannot deploy in Treasure Hoard"),
        ({"scenario": "Domination", "route": "open 12"}, "for a straight fight"),
        ({"table": "dense", "route": "open 12"}, "not both"),
        ({"orders": ("hunt Legolas", "")}, "names nobody"),
        ({"orders": ("", "avoid Legolas")}, "names nobody"),
        ({"orders": ("hold; advance", "")}, "cannot both"),
        ({"orders": ("dance", "")}, "Cannot read the order"),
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


@pytest.mark.slow
def test_worth_prices_options_in_a_line_at_equal_points():
    rows = m.worth("Mordor Orc Warrior", battles=48).set_index("option")
    assert rows.loc["spear", "line"] == "10 of 21, against 23"  # 115 points each
    assert rows.loc["banner", "line"] == "1 of 19, against 24"  # 120 points each
    assert 0 < rows.loc["spear", "in_a_line"] < 1


def test_a_second_rank_of_archers_shoots_past_the_first():
    bows = "Captain of Minas Tirith; 18x Ranger of Gondor"
    result = m.battle(bows, f"Mordor Orc Captain; 28x {ORC}", scenario="To the Death!", table="open", turns=2, trials=4)
    for number in range(1, 5):
        shooters = {step["model"] for step in result.replay(number).data["steps"] if step["step"] == "shoots"}
        assert len(shooters) >= 16
