"""All that lies between the battles that are played and the user: the tally, the result, its tables and the command."""

import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

import mesbg_stats as m
from mesbg_stats.articles.source_functions import SourceFunctions
from mesbg_stats.battles.compiled.records.log import Ledger, Outcome
from mesbg_stats.battles.compiled.records.scenario import Source
from mesbg_stats.battles.playing import Played, play
from mesbg_stats.battles.results import tally
from mesbg_stats.battles.setup.scenarios.finding import FOLDER
from mesbg_stats.engine.records import new_array
from mesbg_stats.questions import battle_tables
from mesbg_stats.questions.battle_scenarios import SOURCE_LABELS, suited_sides
from mesbg_stats.research.field import arena
from mesbg_stats.web.asked import tables_of

MEN = "Captain of Minas Tirith; Warrior of Minas Tirith"
ORCS = "Mordor Orc Captain; 2x Mordor Orc Warrior"
TWO = ["Domination", "Lords of Battle"]
TABLE_FILE = "format = 1\nwidth = 48\ndepth = 36\n"


@pytest.fixture
def staged(monkeypatch):
    """Battles whose outcomes a test writes, from the battle's number, in place of playing them."""

    def stage(write=lambda outcome, number: None):
        def pretend(matchup, numbers, seed):
            outcomes = new_array(Outcome, len(numbers))
            for outcome, number in zip(outcomes, numbers, strict=True):
                outcome.scenario = (number - 1) % len(matchup.scenarios)
                outcome.turns = 1
                write(outcome, number)
            return Played(outcomes, new_array(Ledger, len(matchup.loadouts)), 0, None, None, None)

        monkeypatch.setattr(tally, "prepare", lambda matchup: None)
        monkeypatch.setattr(tally, "play", pretend)
        monkeypatch.setattr(arena, "play", pretend)

    return stage


def score(outcome, side, source, points):
    outcome.points_from[side, source] = points
    outcome.victory_points[side] += points


def wiped_out_while_ahead(outcome, number):
    score(outcome, 0, Source.OBJECTIVES, 9)
    outcome.wiped_out[0] = 1
    outcome.winner = 1


def even_but_for_the_first_and_last(outcome, number):
    outcome.winner = {0: 0, 23: 1}.get(int(outcome.scenario), (number - 1) // 24 % 2)
    score(outcome, outcome.winner, Source.OBJECTIVES, 6)
    score(outcome, 1, Source.GENERAL, 1)


def test_the_figures_are_those_of_the_battles_played():
    result = m.battle(MEN, ORCS, scenario=TWO, table="open", turns=5, trials=8)
    outcomes = play(result.matchup, range(1, 9), result.seed).outcomes
    winners = Counter(outcomes["winner"].tolist())
    assert (result.chance("a_wins"), result.chance("b_wins")) == (winners[0] / 8, winners[1] / 8)
    assert result.mean("b_points_lost") == fmean(outcomes["points_lost"][:, 1])
    assert result.models_left("a")[-1]["mean"] == 2 - fmean(outcomes["losses"][:, 0])
    assert sum(row["models_lost"] for row in result.loadouts) == outcomes["losses"].sum() / 8
    assert result.table.probability.sum() == pytest.approx(1)
    assert list(result.by_scenario.scenario) == TWO
    for place, row in result.by_scenario.iterrows():
        own = outcomes[place::2]
        assert row.a_wins == fmean(own["winner"] == 0)
        assert row.b_victory_points == fmean(own["victory_points"][:, 1])
        assert row.a_objectives == fmean(own["points_from"][:, 0, Source.OBJECTIVES])
    assert pickle.loads(pickle.dumps(result)).figures == result.figures


def test_an_army_that_is_wiped_out_loses_whatever_its_points(staged):
    staged(wiped_out_while_ahead)
    result = m.battle(MEN, ORCS, scenario="Domination", trials=3)
    assert result.chance("b_wins") == result.without_banner_points["b_wins"] == result.by_scenario.b_wins[0] == 1
    assert result.mean("a_victory_points") == 9
    assert arena.scores_of(arena.play(result.matchup, range(1, 3), 0).outcomes).tolist() == [0, 0]


def test_a_win_by_banners_alone_is_a_draw_without_them(staged):
    staged(lambda outcome, number: score(outcome, 0, Source.BANNERS, 2))
    result = m.battle(MEN, ORCS, trials=24)
    assert result.chance("a_wins") == result.without_banner_points["draw"] == 1


def test_blocks_and_executors_change_nothing(staged, monkeypatch):
    staged(even_but_for_the_first_and_last)
    whole = m.battle(MEN, ORCS, trials=480)
    monkeypatch.setattr(tally, "MODELS_AT_ONCE", 15)
    with ThreadPoolExecutor(2) as executor:
        for other in (m.battle(MEN, ORCS, trials=480), m.battle(MEN, ORCS, trials=480, executor=executor)):
            assert other.table.equals(whole.table)
            assert other.by_scenario.equals(whole.by_scenario)
    assert len(whole.table) == 2


@pytest.mark.parametrize(
    ("sides", "given", "battles", "words"),
    [
        ((MEN, ORCS), {}, 2400, ("Matched play: all 24 scenarios", "standard terrain", "up to 12 turns")),
        ((MEN, "Mordor Orc Warrior"), {}, 10_000, ("A straight fight", '24" of open ground', "up to 20 turns")),
        ((MEN, ORCS), {"width": 10, "trials": 5}, 5, ("A straight fight", '10" wide')),
        ((MEN, ORCS), {"scenario": ["Straight"], "table": "dense", "trials": 5}, 5, ("A straight fight", "dense")),
        ((MEN, ORCS), {"scenario": TWO, "trials": 5}, 6, ("Domination and Lords of Battle, equally often",)),
        ((MEN, ORCS), {"orders": ["none", "hold"], "trials": 1}, 24, (f"orders for {ORCS}: hold",)),
    ],
)
def test_the_first_lines_say_what_was_played(staged, sides, given, battles, words):
    staged()
    result = m.battle(*sides, **given)
    assert result.battles == battles
    assert result.by_scenario.battles.nunique() == 1
    for phrase in words:
        assert phrase in repr(result).splitlines()[1]


def test_the_answer_names_the_best_and_worst_and_where_the_points_came_from(staged):
    staged(even_but_for_the_first_and_last)
    result = m.battle(MEN, ORCS)
    _, scenarios, points, *_ = battle_tables.in_full(result)
    assert scenarios.subtitle == (
        f"Best for {MEN}, and worst for {ORCS}: Domination. Best for {ORCS}, and worst for {MEN}: Convergence."
    )
    assert [(row["source"], row["a"], row["b"]) for row in points.rows] == [
        ("Objectives", 3, 3),
        ("The General", 0, 1),
        ("In all", 3, 4),
    ]
    labels = m.battle_chart(result).get_yticklabels()
    assert len(labels) == 25
    assert [each.get_text() for each in labels if each.get_weight() == "bold"] == [
        "Overall",
        "Domination",
        "Convergence",
    ]


@pytest.mark.parametrize(("chance", "battles"), [(0.5, 100), (0.9, 100), (0.97, 4)])
def test_luck_alone_seldom_makes_a_scenario_stand_out(chance, battles):
    scores = np.random.default_rng(1).binomial(battles, chance, (1000, 24)) / battles
    assert fmean(any(suited_sides(each, battles)) for each in scores.tolist()) < 0.08


def test_every_source_of_points_has_a_label():
    assert list(SOURCE_LABELS) == [source.name.lower() for source in Source]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("scenario", "Dominashun"),
        ("scenario", 7),
        ("scenario", []),
        ("scenario", ["straight", "Domination"]),
        ("scenario", Path("missing.toml")),
        ("table", "swamp"),
        ("table", 3),
        ("table", "missing.toml"),
        ("orders", "dance"),
        ("orders", ("hold", 4)),
        ("orders", ("hunt Legolas", "")),
        ("orders", "skirmish until turn 0"),
        ("orders", ("hold", "hold", "hold")),
        ("start", "{not json"),
        ("start", 3),
        ("start", {}),
        ("start", "missing.json"),
    ],
)
def test_a_mistake_names_its_parameter(name, value):
    with pytest.raises(m.BadInput) as problem:
        m.battle(MEN, ORCS, **{name: value})
    assert problem.value.parameter == name


@pytest.mark.parametrize("name", ["scenario", "table", "start"])
def test_a_web_request_reads_no_file(staged, tmp_path, name):
    staged()
    path = tmp_path / "own.toml"
    path.write_text(TABLE_FILE if name == "table" else (FOLDER / "01-domination.toml").read_text())
    messages = set()
    for _ in ("there", "gone"):
        with pytest.raises(m.BadInput) as problem:
            tables_of("battle", {"a": [MEN], "b": [ORCS], name: [str(path)]})
        assert problem.value.parameter == name
        messages.add(str(problem.value))
        path.unlink(missing_ok=True)
    assert len(messages) == 1


def test_an_article_reads_no_file(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text(TABLE_FILE)
    with pytest.raises(m.BadInput, match="Unknown table"):
        SourceFunctions({}).sweep("battle", MEN, ORCS, table=["open", str(path)])


def test_a_web_request_takes_names(staged):
    staged()
    asked = {"a": [MEN], "b": [ORCS], "scenario": ["domination, Lords of Battle"], "table": ["Dense"], "trials": ["2"]}
    assert "dense terrain" in tables_of("battle", asked)[0].subtitle


def test_a_sweep_compares_scenarios_and_tables(staged, tmp_path):
    staged()
    path = tmp_path / "club.toml"
    path.write_text(TABLE_FILE)
    found = m.sweep("battle", MEN, ORCS, scenario=TWO, table=["open", path], trials=2)
    assert set(zip(found.scenario, found.table, strict=True)) == {
        (one, two) for one in TWO for two in ("open", str(path))
    }


def test_the_command_takes_scenarios_a_table_file_and_orders(staged, mesbg, tmp_path):
    staged()
    path = tmp_path / "club.toml"
    path.write_text(TABLE_FILE)
    options = ["--scenario", TWO[0], "--scenario", TWO[1], "--table", path, "--orders", "", "--orders", "deploy left"]
    code, out, _ = mesbg("battle", MEN, ORCS, *options, "--trials", 2, "--format", "json")
    verdict, scenarios, *_ = json.loads(out)["tables"]
    assert code == 0
    assert f'the table of club.toml, 48" by 36"; orders for {ORCS}: deploy left' in verdict["subtitle"]
    assert [row["scenario"] for row in scenarios["rows"]] == TWO


def test_the_command_compares_stances_and_sets_each_against_each(staged, mesbg):
    staged()
    _, out, _ = mesbg("battle", MEN, ORCS, "--stances", "all", "--trials", 1, "--format", "json")
    assert len({(row["stance"], row["enemy_stance"]) for row in json.loads(out)["rows"]}) == 4
    _, out, _ = mesbg("battle", MEN, ORCS, "Mordor Orc Warrior", "--trials", 1)
    assert "The others have a straight fight." in out


def test_a_saved_position_is_played_on_from(mesbg, tmp_path):
    path = tmp_path / "position.json"
    options = ["--scenario", "Domination", "--table", "open", "--turns", 3, "--trials", 1]
    assert mesbg("battle", MEN, ORCS, *options, "--position", path, "--turn", 2)[0] == 0
    code, out, _ = mesbg("battle", MEN, ORCS, "--start", path, "--trials", 2, "--chart", tmp_path / "chart.png")
    assert code == 0
    assert "Domination; on from the start of turn 2" in out
    asked = {"a": [MEN], "b": [ORCS], "start": [path.read_text()], "trials": ["1"]}
    assert tables_of("battle", asked)[0].result.models_left("a")[0]["turn"] == 1


@pytest.mark.parametrize(("options", "missing"), [(["--turn", 2], "--position"), (["--position", "a.json"], "--turn")])
def test_a_position_and_its_turn_go_together(mesbg, options, missing):
    code, _, errors = mesbg("battle", MEN, ORCS, *options)
    assert code
    assert f"needs {missing}" in errors


def test_scenarios_are_listed_and_shown(mesbg):
    assert len(json.loads(mesbg("scenarios", "--format", "json")[1])["rows"]) == 24
    assert "down to a quarter" in mesbg("scenarios", "to", "the", "death")[1]
    code, _, errors = mesbg("scenarios", "Dominashun")
    assert code
    assert "Domination" in errors


def test_improving_a_list_past_the_size_of_a_battle_is_refused(real_data):
    m.import_units(real_data / "units/nowforwrath-2024.json")
    goblins = m.parse_army("Goblin-town\nGoblin Captain\n12x Goblin Warrior")
    with pytest.raises(m.BadInput, match="a side can have 400"):
        m.improve(goblins, points=3000)
