import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mesbg_stats.armies import parse_army, read_army
from mesbg_stats.importers.importing import import_units
from mesbg_stats.models.model_text import parse_model
from mesbg_stats.support.errors import BadInput

FIXTURES = Path(__file__).parent / "fixtures"
FORMATS = ["watch.json", "watch.builder.txt", "watch.tts.txt", "watch.typed.txt"]


@pytest.fixture
def imported():
    import_units(FIXTURES / "units-2024.json")


@pytest.fixture
def army_of(tmp_path):
    def army_of(text, edition="2024"):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        return read_army(tmp_path / "list.txt", edition)

    return army_of


def changed(name, old, new):
    text = (FIXTURES / name).read_text(encoding="utf-8")
    assert old in text
    return text.replace(old, new)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_army(imported, name):
    army = read_army(FIXTURES / name)
    assert (army.edition, army.points, army.model_count, army.notes) == ("2024", 265, 10, ())
    assert [
        (loadout.model.name, loadout.count, loadout.points, loadout.model.defence) for loadout in army.loadouts
    ] == [
        ("Éadric, Warden of the Ford", 1, 90, 5),
        ("Ford Guard", 4, 9, 5),
        ("Ford Guard", 1, 35, 5),
        ("Ford Rider", 1, 39, 4),
    ]
    assert all(parse_model(loadout.model.text).wargear == loadout.model.wargear for loadout in army.loadouts)
    (engine,) = army.left_out
    assert (engine.text, engine.count, engine.points) == ("Ford Catapult", 3, 65)
    assert "siege engine" in engine.reason


@pytest.mark.parametrize("name", FORMATS[:2])
def test_stated_points_price_unknown_rows_but_the_models_are_those_of_the_rows(name):
    army = read_army(FIXTURES / name)
    assert (army.points, army.cost, army.model_count, army.loadouts) == (265, 265, 8, ())  # the crew is not known
    assert any("but its rows have" in difference for difference in army.differences)
    assert "mesbg units import" in army.left_out[0].reason


def test_a_total_without_the_unknown_rows_says_so():
    assert read_army(FIXTURES / "watch.tts.txt").notes == ("The total leaves out 5 rows of unknown cost.",)


@pytest.mark.parametrize("name", FORMATS)
def test_an_unknown_word_is_named_and_costs_no_row(imported, army_of, name):
    army = army_of(changed(name, "orse", "ippo"))
    assert any("left off: 'hippo'" in note.replace("Hippo", "hippo") for note in army.notes)
    assert (army.general.name, army.general.mount) == ("Éadric, Warden of the Ford", None)


@pytest.mark.parametrize("name", FORMATS)
def test_an_army_reads_back_from_its_text(imported, name):
    army = read_army(FIXTURES / name)
    again = parse_army(army.text)
    assert (again.text, again.points, again.model_count, again.notes) == (army.text, 265, 10, ())


def test_the_unit_data_prices_the_rows_and_the_difference_is_noted(imported, army_of):
    army = army_of(changed("watch.builder.txt", "(36 points)", "(40 points)"))
    assert (army.cost, army.loadouts[1].points) == (265, 9)
    assert army.notes == ("The list states 40 points for 4x Ford Guard + Shield and spear; the unit data gives 36.",)
    army = army_of(changed("watch.json", '"points": 200', '"points": 205'))
    assert (army.points, army.cost) == (270, 265)
    assert army.notes == ("The list states 205 points for warband 1; the unit data gives 200.",)


def test_other_might_than_the_unit_datas_is_noted(imported, army_of):
    assert "3:3:1:2 in the list, and 3:2:1:2" in army_of(changed("watch.json", "3:2:1:2", "3:3:1:2")).notes[0]


def export(army_list, slug, heroics, *options):
    hero = {"model_id": f"[x] {slug}", "MWFW": [["", heroics]], "options": [{"name": name} for name in options]}
    return json.dumps(
        {"armyList": army_list, "warbands": [{"hero": hero, "meta": {"points": 50, "units": 0, "heroes": 1}}]}
    )


def test_the_army_list_or_an_option_picks_a_heros_version(imported, army_of):
    assert army_of(export("Old Guard", "eadric", "2:1:1:2")).loadouts[0].model.name == "Éadric, the Exile"
    wight = army_of(export("Marsh Raiders", "wight", "1:10:1:1", "2A / 1M / 10W / 1F")).loadouts[0].model
    assert (wight.name, wight.attacks, wight.will) == ("Wight B", 2, 10)


def test_a_shipped_hero_does_not_stand_in_for_another_version(army_of):
    army = army_of(export("Minas Tirith", "peregrin-took", "1:1:2:2"))
    assert army.loadouts == ()
    assert "mesbg units import" in army.left_out[0].reason


def test_an_ambiguous_name_is_left_out(imported, army_of):
    assert "could be" in army_of("1 Eadric\n2 Ford Guards").left_out[0].reason


def test_an_export_with_stray_text_is_not_read_as_a_typed_list(army_of):
    with pytest.raises(BadInput, match="Invalid JSON"):
        army_of("my list:\n" + (FIXTURES / "watch.json").read_text())


def test_a_damaged_row_keeps_its_options(imported, army_of):
    army = army_of(changed("watch.builder.txt", "Ford Rider (39 points)", "Fo"))
    assert army.left_out[0].text == "Fo, Exchange lance and shield for banner"
    assert not army.loadouts[-1].model.has("banner")


def test_a_list_for_another_edition():
    with pytest.raises(BadInput, match="for the 2024 edition, but the edition asked for is 2018"):
        read_army(FIXTURES / "watch.json", "2018")


@pytest.mark.parametrize(
    "line",
    [
        "3 Warriors of Rohan with shields",
        "3x warrior of rohan w/ shield",
        "x3 Warrior of Rohan, shield",
        "Warrior of Rohan - shield x3",
        "Warrior of Rohan x 3 (shield)",
        "Warrior of Rohan + shield (x3)",
        "• three Rohan warriors with a shield - 21 pts",
        "1. 3 × Warrior of Rohan: shield (7 points each)",
    ],
)
def test_ways_to_type_a_row(army_of, line):
    army = army_of(line)
    assert [(row.model.text, row.count, row.points) for row in army.loadouts] == [("Warrior of Rohan + shield", 3, 7)]
    assert (army.left_out, army.notes) == ((), ())


def test_a_typed_list_with_a_title_headings_and_a_total(army_of):
    army = army_of("Rohan 500 pts\nWarband 1\nCaptain of Rohan (leader)\n# foot\n2 Warriors of Rohan\nTotal: 60 points")
    assert (army.name, army.points, army.model_count, army.left_out) == ("Rohan 500 pts", 60, 3, ())
    assert army.notes[0] == "The list states 60 points for the army; the unit data gives 57."


def test_a_slip_of_the_fingers_is_mended_and_named(army_of):
    army = army_of("Borimir of Gondor\n2 Wariors of Rohan")
    assert [each.label for each in army.loadouts] == ["Boromir of Gondor", "Warrior of Rohan"]
    assert army.notes == ("'Borimir' is read as 'boromir'.", "'Wariors' is read as 'warrior'.")


def test_limits(army_of):
    assert army_of("100 Warriors of Rohan").model_count == 100
    assert army_of("Warrior of Rohan\n" * 500).loadouts[0].count == 500
    for text, message in [("101 Warriors of Rohan", "to 100"), ("Lurtz\n" * 501, "to 500"), ("\n", "no models")]:
        with pytest.raises(BadInput, match=message):
            army_of(text)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(FORMATS),
    st.integers(0, 900),
    st.integers(0, 9),
    st.text('(),:~x-+"\n 019²٣', max_size=4).map(str.encode) | st.binary(max_size=4),
)
def test_any_list_gives_an_army_or_our_own_error(imported, tmp_path, name, place, cut, junk):
    data = (FIXTURES / name).read_bytes()
    place %= len(data)
    (tmp_path / name).write_bytes(data[:place] + junk + data[place + cut :])
    with suppress(BadInput):
        army = read_army(tmp_path / name)
        assert all(row.count > 0 for row in (*army.loadouts, *army.left_out))
