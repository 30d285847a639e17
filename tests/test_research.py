from functools import partial
from math import comb

import pytest

import mesbg_stats as m
from mesbg_stats.research.lists.finding import as_army


def army_of(tmp_path, *lines, name="army.txt"):
    (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    return tmp_path / name


def test_advice_offers_only_what_the_model_really_has():
    assert set(m.advise("Warrior of Minas Tirith", "F3")["option"]) == {"as usual"}
    assert set(m.advise("Captain of Minas Tirith", "F3")["option"]) == {
        "as usual",
        "shielding",
        "keep the Might",
        "shielding, keep the Might",
    }
    assert set(m.advise("Khazâd Guard", "horse", edition="2018")["option"]) == {
        "as usual",
        "two-handed",
        "at the mount",
        "Piercing Strike",
        "two-handed, Piercing Strike",
    }
    assert "Rend" in set(m.advise("Cave Troll", "D8")["option"])


def test_advice_ranks_by_slaying_less_dying():
    advice = m.advise("F4 D5 + hand-and-a-half weapon", "F4 D8").set_index("option")
    assert list(advice.index) == ["two-handed", "as usual"]
    # Two hands win 14/36 and wound on 2/9, against 1/2 and 1/12; the enemy wounds on 1/3.
    assert advice.loc["two-handed", "slays"] == pytest.approx(14 / 36 * 2 / 9)
    assert advice.loc["two-handed", "dies_change"] == pytest.approx((22 / 36 - 1 / 2) / 3)


def test_advice_sets_aside_what_was_already_declared():
    advice = m.advise("F5 A2 Might1 + Heroic Strike", "F6 A3").set_index("option")
    assert advice.loc["Heroic Strike", "wins"] > advice.loc["as usual", "wins"] > advice.loc["keep the Might", "wins"]


def test_what_a_shield_buys_and_costs():
    shield = m.worth("Warrior of Minas Tirith", "F4 S3", battles=0).set_index("option").loc["shield and spear"]
    assert shield["points"] == 2
    assert shield["survives_per_point"] == pytest.approx((1 / 3 - 1 / 6) / 2 / 2)
    assert shield["crosses_change"] == pytest.approx(1 / 4 - 4 / 9)
    assert shield["no_gain_against_strength"] == "2, 4, 6, 8, 9, 10"


def test_rankings_are_per_point_and_filtered():
    ranking = m.rank("F3 D3", side="evil", kind="warrior", army="Isengard").set_index("unit")
    assert list(ranking.index) == ["Uruk-hai Scout", "Uruk-hai Warrior"]
    assert ranking.loc["Uruk-hai Scout", "slays_per_100"] == pytest.approx(7 / 12 / 2 * 100 / 8)
    assert m.rank("F3 D3", by="surviving")["unit"].iloc[0] == "Moria Goblin Warrior"
    with pytest.raises(m.BadInput, match="slaying, surviving or worth"):
        m.rank(by="style")


def test_an_armys_losses_are_the_sum_of_its_models(tmp_path):
    army = army_of(tmp_path, "5 Warriors of Minas Tirith with shields", "1 Ranger of Gondor")
    audit = m.audit(army, "river 3")
    shields = [comb(5, lost) / 32 for lost in range(6)]
    expected = [a * 5 / 6 + b / 6 for a, b in zip([*shields, 0], [0, *shields], strict=True)]
    assert list(audit.models_lost["probability"]) == pytest.approx(expected)
    assert audit.broken == pytest.approx(sum(expected[4:]))
    assert audit.points_lost.set_index("points_lost").loc[17, "probability"] == pytest.approx(shields[1] / 6)
    assert audit.across["most_across"].iloc[0] == pytest.approx(sum(expected[:3]))
    assert audit.most_across_by is None
    assert list(audit.obstacles["river"]) == pytest.approx([1 / 4, 13 / 18])
    assert audit.combat["shoots"].notna().tolist() == [False] * 5 + [True] * 5


def test_cavalry_at_a_cliff_stays_behind_and_is_named(tmp_path):
    audit = m.audit(army_of(tmp_path, "3 Moria Goblin Warriors", "2 Riders of Rohan"), "cliff 5")
    assert audit.most_across_by == 2
    assert audit.broken == 0
    assert any("cavalry cannot climb" in line for line in audit.route.attrs["assumptions"])


def test_match_ups_mirror_each_other(tmp_path):
    ours = army_of(tmp_path, "2 Dwarf Warriors", "Dwarf Captain")
    theirs = army_of(tmp_path, "3 Uruk-hai Scouts", name="theirs.txt")
    table = m.match_ups(ours, theirs)
    assert table["edge"].iloc[0] == pytest.approx(1 / 2 * 1 / 3 - 1 / 2 * 1 / 3)
    assert list(table["edge"]) == pytest.approx([-edge for edge in m.match_ups(theirs, ours)["edge"]])


def test_profiles_can_be_searched():
    assert list(m.profiles("minas", kind="cavalry")["unit"]) == ["Knight of Minas Tirith"]
    with pytest.raises(m.BadInput, match="Gandalf"):
        m.profiles("Gandlaf the Gray")


def test_every_real_list_can_be_audited_and_written_about(real_data, tmp_path):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    lists = sorted((real_data / "lists").iterdir())
    assert lists
    for path in lists:
        assert m.audit(path).models_lost["probability"].sum() == pytest.approx(1)
    markdown, *_ = m.article(army=real_data / "lists" / "iron-hills-ballista.json", out=tmp_path, battles=24)
    assert "It fights without" not in markdown.read_text(encoding="utf-8")
    assert len(m.rank()) > 450


def test_a_ranking_against_several_counts_each_one_slain():
    scout = m.rank("2x F3 D3", army="Isengard", kind="warrior").set_index("unit").loc["Uruk-hai Scout"]
    assert scout["slays"] == 0  # one Attack cannot slay both
    assert scout["slays_per_100"] == pytest.approx(91 / 216 / 2 * 100 / 8)


def test_two_hands_are_used_where_they_cost_nothing():
    def slays(unit):
        return m.worth(unit, "F3 D6", battles=0).iloc[0]["slays"]

    assert slays("Khazâd Guard") == pytest.approx(7 / 12 / 3)
    assert slays("Khazâd Guard + Burly") == pytest.approx(7 / 12 / 2)


def test_models_that_are_left_out_do_not_hold_the_army_back(tmp_path):
    audit = m.audit(army_of(tmp_path, "2 Dwarf Warriors", "5 Unheard-of Things"), "open 6")
    assert audit.most_across_by == 2


def test_an_army_can_be_named_by_a_keyword():
    assert set(m.profiles(army="Dunharrow")["unit"]) == {"Warrior of the Dead"}


def test_real_elite_troops_have_their_armies_and_their_side(real_data):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    assert "Citadel Guard" in set(m.profiles(army="Minas Tirith", side="good")["unit"])
    assert "Snow Troll" in set(m.profiles(side="evil")["unit"])
    assert any("Lotho" in line for line in m.profiles("sackville", side="good").attrs["assumptions"])


def test_a_shipped_list_works_by_its_name(mesbg, tmp_path, monkeypatch):
    assert as_army("Minas Tirith", "2024").name == m.audit("minas-tirith").army.name
    assert "Mordor" in mesbg("army", "mordor")[1]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mordor").write_text("3x Warrior of Minas Tirith")
    assert as_army("mordor", "2024").model_count == 3


def test_a_vast_model_text_is_refused_by_its_length():
    for ask in (m.swim, partial(m.sweep, "swim"), lambda text, width: m.worth(text)):
        with pytest.raises(m.BadInput, match="999,000 characters"):
            ask("a" * 999_000, 3)
