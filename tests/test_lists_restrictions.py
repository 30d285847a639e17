"""The restrictions that the unit data has only in words. In a list here, a semicolon ends a line."""

import json
from dataclasses import fields, is_dataclass

import pytest

from mesbg_stats import import_units, parse_army
from mesbg_stats.armies.armoury import armoury_for
from mesbg_stats.armies.muster import muster
from mesbg_stats.importers.restrictions import EVERY_ARMY, restrictions_of, tables_of
from mesbg_stats.research.drafts.fitting import mended
from mesbg_stats.research.drafts.starting import draft_of
from mesbg_stats.rulebook.restrictions import Who
from mesbg_stats.support.words import fold

pytestmark = pytest.mark.slow

GONDOR = "King of Men (Gondor); 4 Warriors of Minas Tirith with shields"
ROHAN = "King of Men (Rohan); 6 Warriors of Rohan with shields"
ROGUES = "Sharkey's Rogues; Sharkey & Worm; Sid Briarthorn; Bill Ferny; Rowan Thistlewood; Ted Sandyman"
WITCH_KING = "Host of the Witch-king; The Witch-king of Angmar"
NECROMANCER = "Rise of the Necromancer; Warband 1; Sauron, the Necromancer; The Keeper of the Dungeons"

# Each has a list with a gap in it, what keeps the restriction, what breaks it, and a part of the problem.
CASES_2024 = {
    "includes": (
        "Defenders of Erebor; Thorin III Stonehelm; {}",
        "Brand, King of Dale",
        "Captain of Dale",
        "at least one Unique Dale Hero",
    ),
    "includes, in one warband": (
        "Paths of the Druadan; Theoden; Ghan-buri-Ghan; {} Woses Warriors",
        "12",
        "11",
        "a warband of at least 12 Woses",
    ),
    "needs": (
        f"Realms of Men; {GONDOR}; {{}}; Captain of Rohan",
        "King of Men (Rohan)",
        "",
        "Captain of Rohan can only be taken with King of Men (Rohan)",
    ),
    "needs, in every army": (
        "Army of Lake-town; {}; Tauriel; Bard's Family; 1 Kili",
        "Bard the Bowman",
        "Braga",
        "can only be taken with Bard the Bowman",
    ),
    "excludes": (
        "Men of the West; Aragorn, King Elessar; Gwaihir; Eomer{}",
        "",
        ", Firefoot",
        "with Firefoot and Gwaihir cannot be in one army",
    ),
    "at most a number": ("The Black Riders; The Witch-king; {} Ringwraiths", "8", "9", "8 Ringwraith B models"),
    "at most a share": (f"{WITCH_KING}; 2 Spectres; {{}} Warriors of Carn Dum", "3", "4", "3 Carn Dûm models (50%"),
    "at most as many as": (
        "The Eagles; Gwaihir; 2 Great Eagles; {} Fledgeling Great Eagles",
        "2",
        "3",
        "one for each Great Eagle",
    ),
    "follows only": (
        "Moria; Warband 1; Druzhag; {}; 2 Isengard Wargs",
        "",
        "Warband 2; Moria Goblin Captain",
        "cannot be in the warband of Moria Goblin Captain",
    ),
    "the General's own": (
        "Kingdom of Khazad-dum; {}; Dwarf King; 3 Khazad Guard",
        "Dwarf Captain",
        "Durin",
        "only if he is the General",
    ),
    "unled": (
        "The Spider Queen's Brood; Warband 1; The Spider Queen; Warband 2; {} Fell Wargs",
        "6",
        "5",
        "needs at least 6 models",
    ),
    "unled, after the heroes": (
        f"{ROGUES}; {{}}; Warband 7; 10 Ruffians",
        "Lotho Sackville-Baggins",
        "",
        "only once the army has Lotho",
    ),
    "general": (
        "Army of the Great Eye; The Undying; Gothmog, Lieutenant of Sauron{}",
        "",
        " (General)",
        "The Undying must be",
    ),
    "general, in order": ("Rangers of Mirkwood; Tauriel (General); {}", "Thorin", "Legolas", "Mirkwood must be"),
    "general of the commonest": (
        f"Realms of Men; {ROHAN}; King of Men (Gondor) (General); {{}} Warriors of Minas Tirith with shields",
        "6",
        "5",
        "King of Men (Rohan) must be",
    ),
    "one warband, of any size": (
        "Rise of the Necromancer; Warband 1; Sauron, the Necromancer; 19x Castellan of Dol Guldur; {}",
        "",
        "Warband 2; Hunter Orc Captain",
        "19 followers",
    ),
    "one warband, of heroes alone": (
        f"{NECROMANCER}; {{}}",
        "",
        "Warband 2; Hunter Orc Captain",
        "cannot join another hero's warband",
    ),
    "an option that needs another": (
        "Men of the West; Aragorn, King Elessar; Gandalf the White: {}Pippin",
        "Shadowfax, ",
        "",
        "cannot take Pippin without Shadowfax",
    ),
}
CASES_2018 = {
    "includes": ("Rangers of Mirkwood; {}", "Tauriel", "Mirkwood Ranger Captain", "must include at least one"),
    "excludes": ("The Dark Lord Sauron; {}", "The Goblin King", "The Necromancer of Dol Guldur", "in one army"),
    "unled": ("The Dead of Dunharrow; {} Warriors of the Dead", "8", "7", "needs at least 8 models"),
    "leads only": (
        "Isengard; Snaga; 2 {} with shields",
        "Orc Warriors",
        "Uruk-hai Warriors",
        "cannot be in the warband of Snaga",
    ),
    "an option that needs a hero": (
        "Rohan; {}; 2 Warriors of Rohan: Helmingas",
        "Grimbold",
        "Captain of Rohan",
        "Helmingas",
    ),
    "allies who are not named": (
        "Warband 1; {} with horse; 4 Riders of Rohan; Warband 2; Legolas with horse; Gimli",
        "Theoden",
        "Captain of Rohan",
        "Rohan needs a Hero of Valour",
    ),
    "Historical allies": (
        "Captain of Rohan; 2 Riders of Rohan; {}",
        "Captain of Minas Tirith; 2 Knights of Minas Tirith",
        "Durin; 2 Khazad Guard",
        "not a Historical one",
    ),
}


def read(text, edition="2024"):
    return parse_army(text.replace("; ", "\n"), edition)


def import_edition(real_data, edition):
    import_units(real_data / "units" / f"nowforwrath-{edition}.json")


@pytest.mark.parametrize(("edition", "cases"), [("2024", CASES_2024), ("2018", CASES_2018)], ids=["2024", "2018"])
def test_each_kind_of_restriction_kept_and_broken(real_data, edition, cases):
    import_edition(real_data, edition)
    wrong = {}
    for kind, (text, keeps, breaks, problem) in cases.items():
        kept = read(text.format(keeps), edition)
        broken = read(text.format(breaks), edition)
        if kept.problems or kept.unchecked or len(broken.problems) != 1 or problem not in broken.problems[0]:
            wrong[kind] = (kept.problems, kept.unchecked, broken.problems)
    assert wrong == {}


def test_the_general_who_is_not_marked_is_the_one_that_the_restrictions_appoint(real_data):
    import_edition(real_data, "2024")
    assert read(f"Realms of Men; {GONDOR}; {ROHAN}").general.name == "King of Men (Rohan)"
    assert read("Usurpers of Edoras; Wulf; Freca").general.name.startswith("Freca")


def test_a_list_that_names_no_army_may_leave_out_only_what_is_free(real_data):
    import_edition(real_data, "2024")
    assert read("Dwarf King; 6 Dwarf Warriors with shields").problems == ()
    assert "must take" in " ".join(read("Gandalf the White; Eomer; Erkenbrand; 2 Riders of Rohan").problems)


def test_an_option_that_a_captain_makes_compulsory_is_given_where_no_army_is_named(real_data):
    import_edition(real_data, "2018")
    army = read("Gildor Inglorion; 3 Wood Elf Warriors", "2018")
    assert "Wood Elf Warrior is given Noldorian Exile, which its captain makes compulsory." in army.notes
    assert army.problems == ()


def test_a_heros_own_rules_for_alliances_are_named_only_in_an_alliance(real_data):
    import_edition(real_data, "2018")
    assert read("Rohan; Eorl the Young", "2018").unchecked == ()
    assert "Eorl the Young" in " ".join(read("Eorl the Young; Durin", "2018").unchecked)


def test_rules_that_the_unit_data_has_since_changed_are_named_as_unchecked(real_data, tmp_path):
    data = json.loads((real_data / "units" / "nowforwrath-2024.json").read_text(encoding="utf-8"))
    rivendell = next(army for army in data["data"]["factions"] if army["name"] == "Rivendell")
    rivendell["additionalRules"] = ["No Elf may ride on a Tuesday."]
    path = tmp_path / "nowforwrath-2024.json"
    path.write_text(json.dumps(data), encoding="utf-8")
    import_units(path)
    assert "additional rules of Rivendell" in " ".join(read("Rivendell; Elrond").unchecked)
    assert read("Lindon; Gil-galad").unchecked == ()


def test_a_list_that_is_built_up_keeps_to_the_restrictions(real_data):
    import_edition(real_data, "2024")
    for text in (
        f"{WITCH_KING}; 5 Warriors of Carn Dum; 4 Spectres",
        "Kingdom of Khazad-dum; Dwarf King; 8 Khazad Guard; 4 Dwarf Warriors with shields",
        "The Eagles; Gwaihir; 1 Great Eagle; 1 Fledgeling Great Eagle",
    ):
        army = parse_army(muster(mended(draft_of(read(text), 900)).plan(), "Larger").text)
        assert army.problems == ()
        assert 825 <= army.points <= 900, text


def sorts_in(value):
    if isinstance(value, Who):
        return list(value.sorts)
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    return [sort for each in value for sort in sorts_in(each)] if isinstance(value, tuple) else []


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_the_restrictions_are_of_this_unit_data(real_data, edition):
    """A misspelt name would be a restriction that never applies."""
    import_edition(real_data, edition)
    armoury = armoury_for(edition)
    assert set(tables_of(edition)) - set(armoury.lists) == {fold(EVERY_ARMY)}
    checksums = {army.name: army.wording for army in armoury.lists.values()}
    assert {army.name: restrictions_of(edition, army.key).wording for army in armoury.lists.values()} == checksums

    everywhere = set(sorts_in(restrictions_of(edition, "")))
    unknown = []
    for army in ["", *armoury.lists]:
        units = [unit for unit in armoury.units if not army or army in armoury.homes[unit]]
        models = [armoury.traits[unit] | {fold(option.name) for option in unit.options} for unit in units]
        sorts = set(sorts_in(restrictions_of(edition, army))) - everywhere if army else everywhere
        unknown += [(army, sort) for sort in sorts if not any(sort <= model for model in models)]
    assert unknown == []
