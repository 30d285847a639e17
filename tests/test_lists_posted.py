"""A list is its rows, whatever a post has around them. `GONDOR` is 60 + 6 x 9 + 4 x 15 = 174 points, and 11 models."""

import json

import pytest

from mesbg_stats import BadInput, import_units, parse_army, read_army
from mesbg_stats.research.listings.muster_roll import figures, verdict
from mesbg_stats.support.reading import decoded

GONDOR = "Captain of Minas Tirith\n6 Warriors of Minas Tirith with shields\n4 Knights of Minas Tirith"
TITLES = [
    "Rohan riders",
    "The Riders of Rohan:",
    "Gondor knights",
    "Gondor 200pts\nArmy list:",
    "Knights of Minas Tirith - 500pts",
    "500 Gondor knights",
    "By Boromir\nEvent: Spring GT 2025",
    "Dwarf rangers (first try)",
    "Shieldwall\nSecond attempt",
    "Boromir\nSenior Member\nLocation: Minas Tirith\n\nHi all, here is my list",
    "Posted by Legolas » Tue Mar 04, 2014 7:12 pm",
]
FOOTERS = [
    "3 replies",
    "17 responses",
    "\nLove,\nGimli",
    "Cheers,\nFaramir",
    "Thanks!\n- Gimli",
    "Cheers, Legolas",
    "Regards\nAragorn\nMordor 2000pts\nRohan 750 points, 40 models",
    "Painted in 2024: 112 models",
    "Painted: 24 Warriors of Rohan",
    "On my desk: 40 models",
    "Posts: 312\nJoined: March 2014\nPosted 3 hours ago",
    "Games played: 25",
    "Edit: typo",
    "Author: Gimli",
    "24 Rangers of Gondor painted this year",
]
POSTS = [
    *(f"{title}{gap}{GONDOR}" for title in TITLES for gap in ("\n", "\n\n")),
    *(f"{GONDOR}{gap}{footer}" for footer in FOOTERS for gap in ("\n", "\n\n")),
    GONDOR.replace("\n4", "\n\nKnights of Minas Tirith:\n4"),
]


def import_real(real_data, edition="2024"):
    import_units(real_data / "units" / f"nowforwrath-{edition}.json")


def check_only_the_rows_count(text):
    army = parse_army(text)
    assert (army.points, army.cost, army.model_count, army.break_point) == (174, 174, 11, 6), text
    assert (army.left_out, army.differences, army.doubts) == ((), (), ()), text
    assert not any(note.startswith("Not ") for note in army.notes), text


@pytest.mark.parametrize("text", POSTS)
def test_titles_and_footers_add_nothing(text):
    check_only_the_rows_count(text)


def test_titles_and_footers_add_nothing_with_the_real_units(real_data):
    import_real(real_data)
    for text in POSTS:
        check_only_the_rows_count(text)


@pytest.mark.parametrize(
    "remark",
    [
        "(standing in: Rangers with bows)",
        "[using my old spearmen]",
        "(Rangers with bows)",
        "(not spears)",
        "(a Ranger model with a bow)",
        "(might swap for bows)",
        "- proxies with spears for now",
        "\n(the models have bows)",
    ],
)
def test_a_remark_arms_no_model(remark):
    text = GONDOR.replace("shields", f"shields {remark}")
    check_only_the_rows_count(text)
    assert "is read as a remark" in parse_army(text).notes[0]


def test_wargear_and_marks_beside_a_remark_are_kept():
    army = parse_army("Captain of Rohan\n\nCaptain of Rohan (horse, converted from a Rider with a bow, General)")
    assert (army.cost, army.general_warband) == (45 + 65, 1)


def test_a_footer_is_told_from_a_row_to_mend():
    army = parse_army(f"{GONDOR}\n2 Fauns\n\n3 replies")
    assert army.skipped == ("3 replies",)
    assert [(row.text, row.needs_mending) for row in army.left_out] == [("Fauns", True)]
    assert verdict(army).startswith("Its legality is not known, with 1 row to mend.")


@pytest.mark.parametrize(
    ("text", "models"),
    [
        (f"{GONDOR}\n\nWhat do you think?\nLegolas", 11),
        (f"{GONDOR}\nTotal: 174 points\n\nGimli", 11),
        (f"{GONDOR}\n\n4 leagues entered", 11),
        (f"{GONDOR}\n\nSee you there,\nGimli", 11),
        (f"Cave Troll\n\n{GONDOR}", 11),
        (f"{GONDOR}\n\nLurtz", 12),
        (f"{GONDOR}\nRangers of Gondor", 12),
        (f"{GONDOR}\nThanks!\n\n2 Rangers of Gondor", 13),
    ],
)
def test_a_line_that_could_be_either_is_named_beside_the_verdict(text, models):
    army = parse_army(text)
    (doubt,) = army.doubts
    assert army.model_count == models
    assert ("It is counted" in doubt) == (models > 11)
    assert doubt in verdict(army)


def test_a_count_or_a_hash_settles_a_doubt():
    assert parse_army(f"{GONDOR}\nTotal: 174 points\n\n1x Gimli").model_count == 12
    assert parse_army(f"{GONDOR}\n\n# Lurtz").doubts == ()


@pytest.mark.parametrize("text", [f"{GONDOR}\n\nBoromir of Gondor", f"Boromir of Gondor\n\n{GONDOR}"])
def test_a_hero_with_no_followers_is_no_title_or_signature(text):
    army = parse_army(text)
    assert (army.cost, army.doubts) == (174 + 95, ())


@pytest.mark.parametrize(
    ("row", "count"), [("10 Captains of Rohan", 10), ("Captains of Rohan (3)", 3), ("45 Captain of Rohan", 1)]
)
def test_a_number_beside_a_common_hero_is_a_count_unless_it_is_his_cost(row, count):
    assert parse_army(row).model_count == count


@pytest.mark.parametrize(
    ("name", "meant"),
    [("Gimly", "Gimli"), ("Borrowmeer", "Boromir"), ("Knigts of Minas Tirth", "Knight of Minas Tirith")],
)
def test_a_misspelt_name_is_a_row_to_mend(name, meant):
    for text in (f"{GONDOR}\n\n{name}", f"{name}\n4 Knights of Minas Tirith"):
        (row,) = parse_army(text).left_out
        assert f"Did you mean {meant}" in row.reason


def test_stated_figures_do_not_outlive_an_edit():
    army = parse_army("Captain of Rohan (45 points)\n2x Warrior of Rohan (36 points)\nTotal: 81 points, 7 models")
    assert figures(army)[0].startswith("57 points, 3 models")
    assert (army.break_point, len(army.differences)) == (2, 3)
    assert parse_army(army.text).points == 57


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (f"Gondor knights - 150pts\n\n{GONDOR}", 150),
        (f"Gondor 150pts\nArmy list:\n{GONDOR}", 150),
        (f"Minas Tirith - 174pts\n{GONDOR}\n\nAllies - 100pts\nGimli", None),
        (f"Saturday, 300pts\nMinas Tirith - 174pts\n{GONDOR}\n\nAllies - 100pts\nGimli", 300),
    ],
)
def test_points_in_a_title_are_a_limit_unless_they_head_only_a_part(text, limit):
    assert parse_army(text).points_limit == limit


def test_the_limit_and_what_an_export_adds_read_back():
    band = {"hero": {"model_id": "[x] captain-of-rohan"}, "meta": {"points": 45, "units": 0, "heroes": 1}}
    facts = {"addPoints": 20, "addUnits": 1, "maxPoints": 500}
    army = parse_army(parse_army(json.dumps({"metadata": facts, "warbands": [band]})).text)
    assert (army.cost, army.model_count, army.points_limit, army.differences) == (65, 2, 500, ())


@pytest.mark.parametrize(
    "heading",
    ["Orc Captain [2 Warriors, 50 Points]\nCategories: HERO OF FORTITUDE", "Orc Captain [2 Warriors, 50 Points]"],
)
def test_battlescribes_heading_for_a_group_is_no_row(heading):
    text = f"""Strategy Battle Game (Mordor) [2 Warriors, 50 Points]\nHero of Fortitude [2 Warriors, 50 Points]
        {heading}\nOrc Captain [40 Points]\nSelections: Armour, Sword\nWarband [2 Warriors, 10 Points]
        Orc Warrior [2 Warriors, 10 Points]\nSelections: 2x Warrior [2 Warriors, 10 Points]"""
    army = parse_army(text, "2018")
    assert (army.cost, army.model_count, army.differences) == (50, 3, ())


@pytest.mark.parametrize("text", ["2× Flói", "4× Orc", "×", "½ é", "charset=cp1252 Dáin", "Théoden – 3× • ☠"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_garbled(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    ["Théoden".encode("mac_roman"), "Théoden".encode("cp850"), "Гондор".encode("cp1251"), "Flói ".encode() + b"\xe9"],
)
def test_text_that_would_be_garbled_is_refused(tmp_path, data):
    (tmp_path / "list.txt").write_bytes(data)
    with pytest.raises(BadInput, match="Save it as UTF-8"):
        read_army(tmp_path / "list.txt")


REAL = {  # points, models and Might
    "2024": [
        ("Arnor\nArvedui\n10 Rangers of the North", 80 + 250, 11, 3 + 10),
        ("Riders of Theoden\nTheoden\nEowyn\nMeriadoc Brandybuck, Esquire of Rohan", 220, 3, 3 + 2 + 1),
        ("Gandalf the White, Shadowfax, Pippin\nPippin", 250, 2, 3 + 1),
        ("Defenders of the Pelennor\nGandalf the White\n\nPippin", 225, 2, 3 + 1),
        ("Treebeard\nMerry & Pippin", 200, 3, 3),
        ("Muster of Isengard\nSaruman the White", 170, 1, 3),
        ("Mordor War Catapult", 150, 4, 1),
        ("War Mumak of Harad", 250, 2, 2),
        ("Mumak War Leader", 400, 2, 3),
    ],
    "2018": [
        ("Gondor Battlecry Trebuchet, Engineer Captain", 130, 3, 2),
        ("War Mumak of Harad, Mahud Beastmaster Chieftain", 300, 2, 3),
        ("Isengard\nSaruman the White", 180, 1, 3),
    ],
}


@pytest.mark.parametrize("edition", REAL)
def test_passengers_crews_and_namesakes(real_data, edition):
    import_real(real_data, edition)
    for text, *expected in REAL[edition]:
        army = parse_army(text, edition)
        assert [army.cost, army.model_count, army.might] == expected, text
        assert not any(row.needs_mending for row in army.left_out)


def test_an_army_keeps_its_crews_and_passengers(real_data):
    import_real(real_data)
    army = parse_army("Eowyn, horse, Merry\nGondor Avenger Bolt Thrower")
    assert [each.name for each in army.loadouts[0].passengers] == ["Meriadoc Brandybuck, Esquire of Rohan"]
    (engine,) = army.left_out
    assert engine.unit.name == "Gondor Avenger Bolt Thrower"
    assert [each.name.split()[-1] for each in engine.crew] == ["Veteran", "Crew", "Crew"]


@pytest.mark.parametrize(
    "footer",
    ["\nThanks,\nBob\nPosts: 4", "Total: 73 points\n\nPosts: 312\n3 replies", "\n12 likes", "Joined: May 2011"],
)
def test_a_lone_hero_above_a_footer_is_the_list_and_not_its_poster(footer):
    assert [each.label for each in parse_army(f"Captain of Rohan\n{footer}").loadouts] == ["Captain of Rohan"]
