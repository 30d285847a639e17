from math import comb

import pytest

import mesbg_stats as m
from mesbg_stats.armies.armoury import armoury_for
from mesbg_stats.battles.setup.shipped import FIELD_NAMES, shipped_list, shipped_lists
from mesbg_stats.research.drafts.fitting import fit_to_points
from mesbg_stats.research.event import reasons
from mesbg_stats.research.field.opponents import likely_limit, opposition_of, usual_opposition
from mesbg_stats.research.names import player_name
from mesbg_stats.support.words import fold
from mesbg_stats.web.asked import tables_of

GONDOR = "Minas Tirith\nCaptain of Minas Tirith\n4 Warriors of Minas Tirith with shields"
GOBLINS = "Moria Goblin Captain; 2x Moria Goblin Warrior + shield"
TROLLS = "Moria Goblin Captain; 3x Cave Troll"
TWO = ["Domination", "To the Death!"]


@pytest.fixture(scope="module")
def club_night():
    return m.event(GONDOR, {GOBLINS: 3, TROLLS: 1}, games=4, scenario=TWO, battles=1_000)


def test_the_record_is_that_of_the_battles_by_their_weights(club_night):
    goblins, trolls = (m.battle(m.parse_army(GONDOR), each, scenario=TWO, trials=600) for each in (GOBLINS, TROLLS))
    expected = 0.75 * goblins.chance("a_wins") + 0.25 * trolls.chance("a_wins")
    assert club_night.mean("wins") == pytest.approx(4 * expected, abs=0.25)
    assert sum(map(club_night.mean, ["wins", "draws", "losses"])) == pytest.approx(4)
    chance = club_night.mean("wins") / 4
    binomial = [comb(4, wins) * chance**wins * (1 - chance) ** (4 - wins) for wins in range(5)]
    assert list(club_night.distribution("wins")) == pytest.approx(binomial)


def test_the_tables_agree_with_the_record(club_night):
    opponents, scenarios = club_night.by_opponent, club_night.by_scenario
    assert list(opponents.share) == [0.25, 0.75]
    assert set(scenarios.scenario) == set(TWO)
    assert 4 * (opponents.share * opponents.a_wins).sum() == pytest.approx(club_night.mean("wins"))
    assert 4 * scenarios.a_wins.mean() == pytest.approx(club_night.mean("wins"))
    assert len(m.heat_map(club_night.by_pool).get_yticklabels()) == 2
    total, *by_opponent = club_night.findings()[-1].lead.rows
    assert total["all"] == pytest.approx((club_night.mean("wins") + club_night.mean("draws") / 2) / club_night.games)
    assert [row["all"] for row in by_opponent] == pytest.approx(list(club_night.by_opponent["score"]))


def test_the_worst_match_up_says_who_slays_the_general(club_night):
    worst = club_night.troubles[0]
    assert "Cave Troll" in worst.opponent
    assert "most often to a Cave Troll" in str(worst)
    assert ("helps: " in worst.advice) == (worst.gain.low > 0)


@pytest.mark.parametrize(
    ("enemy", "caveat"), [("2x Great Eagle", "flier"), ("War Mumak of Harad", "trampling"), ("3x Cave Troll", None)]
)
def test_an_enemy_that_the_player_deals_with_badly_gets_a_caveat(units, enemy, caveat):
    (worst,) = m.event("8x Warrior of Minas Tirith + shield", enemy, battles=1_000).troubles
    assert caveat in str(worst) if caveat else "computer player" not in str(worst)


def test_the_enemys_magic_is_told():
    wizard = "Gandalf the Grey; 6x Warrior of Minas Tirith + shield"
    (worst,) = m.event(GONDOR, wizard, scenario="To the Death!", battles=1_000).troubles
    (told,) = (reason for reason in worst.reasons if "their magic" in reason)
    assert any(power.name in told for power in m.parse_model("Gandalf the Grey").powers)


def test_stopping_keeps_the_opponents_that_were_played():
    def stop(done):
        if done > 0.35:
            raise KeyboardInterrupt

    found = m.event(GONDOR, [GOBLINS, TROLLS], scenario="Domination", battles=1_000, progress=stop)
    assert (found.stopped, len(found.by_opponent)) == (True, 1)
    assert "after 1 of the 2 opponents" in found.warnings[0]


@pytest.mark.slow
def test_the_command_on_a_dask_cluster_gives_the_same(mesbg, tmp_path):
    from distributed import LocalCluster

    (tmp_path / "mine.txt").write_text(GONDOR)
    command = ["event", tmp_path / "mine.txt", "--vs", TROLLS, "--scenario", "Domination", "--battles", 1000]
    with LocalCluster(n_workers=1, threads_per_worker=2, dashboard_address=None) as cluster:
        code, shared, _ = mesbg(*command, "--scheduler", cluster.scheduler_address)
    assert (code, shared) == mesbg(*command)[:2]
    assert "can expect" in shared


@pytest.mark.parametrize("report", ["event", "improve", "build_list"])
@pytest.mark.parametrize("parameter", ["scenario", "table", "opponents"])
def test_a_web_request_reads_no_file(report, parameter, tmp_path):
    examples = {"scenario": "docs/examples/my-scenario.toml", "table": "docs/examples/my-table.toml"}
    (tmp_path / "theirs.txt").write_text(GONDOR)
    typed = {"army_list": ["Minas Tirith"], "points": ["100"]} if report == "build_list" else {"army": [GONDOR]}
    with pytest.raises(m.BadInput):
        tables_of(report, typed | {parameter: [examples.get(parameter, str(tmp_path / "theirs.txt"))]})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"weights": [1, 2]}, "2 weights for 1 opponent"),
        ({"weights": [-1]}, "A weight must be"),
        ({"games": 0}, "number of games"),
        ({"scenario": "Dominion"}, "Domination"),
        ({"opponents": "field:goblin-town"}, "mesbg units import"),
        ({"opponents": "field:goblin-twon"}, "Did you mean goblin-town"),
    ],
)
def test_bad_input_is_named(given, message):
    with pytest.raises(m.BadInput, match=message):
        m.event(GONDOR, **{"opponents": GOBLINS} | given)


@pytest.mark.parametrize("points", [250, 800])
def test_the_shipped_lists_fit_other_points_and_stay_legal(points):
    for army in shipped_lists():
        other = m.parse_army(fit_to_points(army, points).text)
        assert other.problems == ()
        assert 0.96 * points < other.points <= points


def test_without_the_unit_data_the_shipped_lists_stand_in():
    opposition = opposition_of(None, (), 500, "2024")
    assert len(opposition.opponents) == 6
    assert "mesbg units import" in opposition.warnings[0]


def test_a_list_is_taken_to_be_for_the_limit_that_it_states():
    assert likely_limit(m.parse_army(f"Limit: 200 points\n{GONDOR}")) == 200
    assert likely_limit(m.parse_army(GONDOR)) == 96


def test_heroes_are_named_as_players_name_them():
    assert player_name("The Witch-King of Angmar C") == "The Witch-King of Angmar"
    assert player_name("Mordor Troll Chieftain Leader") == "Mordor Troll Chieftain"


@pytest.mark.parametrize("points", [400, 700, 1000])
def test_each_list_of_the_field_comes_near_the_points_or_is_said_to_be_left_out(real_data, points):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    opposition = usual_opposition(points, armoury_for("2024"))
    names = [each.name for each in opposition.opponents]
    assert len(names) >= 24
    assert all(0.95 * points <= each.force.points <= points for each in opposition.opponents)
    for army in (shipped_list(f"field:{name}") for name in FIELD_NAMES):
        assert army.name in names or army.name in " ".join(opposition.notes)
    harad = [troop.model.name for each in opposition.opponents if each.name == "Harad" for troop in each.force.troops]
    assert not harad or any("mumak" in fold(name) for name in harad)
    assert (shipped_list("field:rivendell").cost > 690, shipped_list("rivendell").cost) == (True, 500)


def test_a_match_up_with_no_clear_cause_says_so(monkeypatch):
    for name in ("points_lost", "general_lost", "breaking", "deadliest", "causes", "magic"):
        monkeypatch.setattr(reasons, name, lambda *_: "")
    (worst,) = m.event("4x F3", "8x F3", battles=1_000).troubles
    assert worst.why == "No one cause stands out."
