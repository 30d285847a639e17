import pytest

from mesbg_stats import import_units, parse_army
from mesbg_stats.armies.armoury import armoury_for

CAPTAIN = "Captain of Minas Tirith\n"


def check(text, problem, edition="2024"):
    problems = parse_army(text, edition).problems
    assert len(problems) == bool(problem), (text, problems)
    assert problem in "".join(problems)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (CAPTAIN + "12 WoMT with shields", ""),
        (CAPTAIN + "13 WoMT with shields", "13 followers in one warband, but as a Hero of Fortitude can lead 12"),
        (2 * CAPTAIN + "24 WoMT with shields", ""),
        (CAPTAIN + "10 WoMT (4 bows, 6 shields)", ""),
        (CAPTAIN + "9 WoMT (4 bows, 5 shields)", "4 warriors have bows, but the limit is 3"),
        ("Kingdom of Rohan\nCaptain of Rohan\n12 Riders of Rohan", ""),
        ("Captain of Rohan\n6 Riders of Rohan (3 with throwing spears)", "3 warriors have throwing weapons"),
        ("Minas Tirith\n" + CAPTAIN + "2 Dwarf Warriors with shields", "not in the army list Minas Tirith"),
        (CAPTAIN + "WoMT with shield and bow", "only one of shield and bow"),
        (CAPTAIN + "1 WoMT", "must take one of its options"),
        (CAPTAIN + "1 WoMT with crossbow", "no option for crossbow"),
        ("Boromir of Gondor\nBoromir of Gondor", "Unique, but is taken 2 times"),
        ("Gandalf\nFrodo (General)", "Gandalf the Grey is of a higher tier"),
        ("Defenders of the Pelennor\nCaptain of Rohan\n2 Knights of Minas Tirith", "cannot be in the warband"),
    ],
)
def test_legality_with_nothing_imported(text, problem):
    check(text, problem)


def test_warriors_need_a_hero_and_an_army_list_its_own():
    assert parse_army("Lurtz's Scouts\n6 Uruk-hai Scouts").problems == (
        "The warband of Uruk-hai Scout has no hero to lead it.",
        "Lurtz's Scouts must include Lurtz, Uruk-hai Scout Captain.",
    )


def test_a_list_without_warbands_fills_them_in_turn():
    army = parse_army(2 * CAPTAIN + "15 WoMT with shields\n6 Knights of Minas Tirith")
    assert [sum(each.count for each in warband.loadouts) for warband in army.warbands] == [13, 10]


def test_allies_before_2024():
    check("Captain of Rohan\n6 Riders\nDwarf Captain\n6 Dwarf Warriors (2 bows)", "", "2018")
    check("Captain of Rohan\nOrc Captain", "Good and Evil", "2018")


@pytest.mark.parametrize(("limit", "problem"), [(173, "174 points, over the 173"), (174, "")])
def test_a_list_must_keep_to_the_points_in_its_title(limit, problem):
    check(f"Gondor for Saturday - {limit}pts\n{CAPTAIN}6 WoMT with shields\n4 Knights of Minas Tirith", problem)


def test_a_stated_total_does_not_hide_that_a_list_is_over_its_limit():
    check(
        f"Gondor for Saturday - 150pts\n{CAPTAIN}6 WoMT with shields\n4 Knights of Minas Tirith\nTotal: 150 points",
        "174 points",
    )


def test_an_alliance_that_may_need_greater_heroes_is_named_as_unchecked():
    assert "Historical" in " ".join(parse_army("Captain of Rohan\nDwarf Captain", "2018").unchecked)


def test_what_could_not_be_checked_is_said():
    unchecked = " ".join(parse_army(CAPTAIN + "3 Citadel Guard").unchecked)
    assert "Citadel Guard" in unchecked
    assert "mesbg units import" in unchecked


@pytest.mark.parametrize(("models", "broken", "quarter"), [(26, 14, 6), (29, 15, 7), (32, 17, 8), (46, 24, 11)])
def test_break_point_and_quarter(models, broken, quarter):
    army = parse_army(f"{models} Warriors of Rohan")
    assert (army.break_point, army.quarter) == (broken, quarter)


def test_an_army_list_can_move_the_break_point():
    assert parse_army("Lurtz's Scouts\nLurtz\n29 Scouts").break_point == 20


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_each_shipped_hero_is_one_in_a_list(edition):
    armoury = armoury_for(edition)
    assert [unit.name for unit in armoury.units if armoury.is_hero(unit) != (unit.kind == "hero")] == []


def test_legality_by_the_imported_army_lists(real_data):
    import_units(real_data / "units" / "nowforwrath-2024.json")
    for text, problem in [
        ("Goblin-town\nThe Goblin King\n21 Goblin Warriors", ""),
        ("Harad\nHaradrim Chieftain\n12 Haradrim Warriors (6 bows, 6 spears)", ""),
        ("Minas Tirith\nDenethor\n4 Fountain Court", ""),
        ("Minas Tirith\nCaptain\n4 Fountain Court", "cannot be in the warband of Captain of Minas Tirith"),
        ("Minas Tirith\nDenethor\nBoromir (General)", "Denethor, Steward of Gondor must be"),
        ("Rivendell\nElrond\n6 Rivendell Knights", ""),
        ("Rivendell\nRivendell Captain\n6 Rivendell Knights", "6 warriors have bows"),
        ("Rise of the Necromancer\nThe Necromancer\n5 Mirkwood Giant Spiders", ""),
        ("Lindon\nElrond", "must include Gil-Galad"),
        ("Kingdom of Rohan\nCaptain\n2 Helmingas with shields", "cannot take Helmingas"),
        ("Army of Gothmog\nGothmog\nMordor War Catapult\nMordor War Catapult", "Each siege engine needs"),
    ]:
        check(text, problem)
    assert "one Unique character" in " ".join(parse_army("Gandalf the Grey\nGandalf the White").problems)


def test_a_warrior_whom_a_hero_leads_only_in_one_army_is_checked(real_data):
    import_units(real_data / "units" / "nowforwrath-2018.json")
    assert parse_army("Mordor\nOrc Captain\n2 Haradrim Warriors", "2018").problems == (
        "Haradrim Warrior is not in the army list Mordor.",
    )
