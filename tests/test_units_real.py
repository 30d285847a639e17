"""Real unit data and lists, which the project does not ship. These tests skip without MESBG_TEST_DATA."""

import json
import re

import pytest

from mesbg_stats.armies import read_army
from mesbg_stats.armies.reading import planner_for
from mesbg_stats.importers.importing import import_units
from mesbg_stats.importers.unit_names import name_words
from mesbg_stats.models.catalogue import catalogue_for
from mesbg_stats.models.model_text import parse_model
from mesbg_stats.models.search import find_units
from mesbg_stats.rulebook.editions import EDITIONS
from mesbg_stats.support.errors import BadInput
from mesbg_stats.support.words import fold


@pytest.fixture
def imported(real_data):
    import_units(real_data / "units" / "nowforwrath-2024.json")


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_every_unit_and_option_works_in_model_text(real_data, edition):
    path = real_data / "units" / f"nowforwrath-{edition}.json"
    shipped = find_units(edition=edition)
    assert import_units(path).editions == (edition,)
    data, units = json.loads(path.read_bytes())["data"], find_units(edition=edition)
    figures = {
        (fold(raw["name"]), raw.get("points", 0), raw.get("defence")) for raw in data["heroes"] + data["warriors"]
    }
    read = {(fold(re.sub(r"\(version \d\)", "", u.name)), u.points, u.stats.get("defence")) for u in units}
    # A skin-changer's forms take its cost, and the data has a Mûmak's Chieftain and two Hobbits only as options.
    assert [name for name, _, _ in figures ^ read if not re.search("beorn|beastmaster|^merry$|^pippin$", name)] == []
    assert all(parse_model(unit.name, edition).name == unit.name for unit in shipped)
    for unit in (unit for unit in units if not unit.problem):
        model = parse_model(unit.name, edition)
        assert (model.profile, model.defence) == (unit, unit.stats["defence"])
        for option in unit.options:
            assert parse_model(f"{unit.name} + {option.name}", edition).points == unit.points + option.points


def test_mounts_and_fliers(real_data, imported):
    import_units(real_data / "units" / "nowforwrath-2018.json")
    assert parse_model("Bandobras Took").mount.name == "horse"
    assert parse_model("Fell Wargs").mount is None
    assert parse_model("Gwaihir", "2018").move == parse_model("Ringwraith + Fell Beast", "2018").mount.move == 12
    assert parse_model("Glorfindel + Asfaloth", "2018").mount.move == 12
    assert parse_model("Lurtz + shield").defence == 6


@pytest.mark.parametrize("name", ["Ringwraith", "Gandalf", "Elf Warrior"])
def test_ambiguous_names(imported, name):
    with pytest.raises(BadInput, match="could be"):
        parse_model(name)


def stated_totals(path):
    bands = json.loads(path.with_name(f"{path.name.partition('.')[0]}.json").read_bytes())["warbands"]
    return sum(b["meta"]["points"] for b in bands), sum(b["meta"]["units"] + b["meta"]["heroes"] for b in bands)


def test_every_list_adds_up_to_its_stated_totals(real_data, imported):
    for path in (real_data / "lists").iterdir():
        army = read_army(path)
        points = sum(row.points * row.count for row in army.loadouts) + sum(row.points for row in army.left_out)
        models = sum(row.count for row in (*army.loadouts, *army.left_out))
        stated = (331, 17) if path.name == "gondor.typed.txt" else stated_totals(path)
        assert (army.points, army.model_count) == (points, models) == stated
        assert army.notes == ()
        assert {row.text for row in army.left_out} <= {"Iron Hills Ballista"}


def test_stated_totals_hold_with_nothing_imported(real_data):
    for path in (real_data / "lists").iterdir():
        if not path.name.endswith(".tts.txt"):
            army = read_army(path)
            stated = (331, 17) if path.name == "gondor.typed.txt" else stated_totals(path)
            assert army.points == stated[0]
            has_a_group = path.stem in (
                "iron-hills-ballista",
                "bard-family-null-hero",
            )  # of a size that only data gives
            assert has_a_group or army.model_count == stated[1]


def test_list_builders_ids_resolve_to_units_with_its_own_figures(real_data, imported):
    """The reader sees only the id, the army list and a Ringwraith's option. Points and MWFW judge its answer."""
    ids = json.loads((real_data / "units" / "listbuilder-2024-ids.json").read_bytes())
    right = 0
    for model_id, unit in ids.items():
        heroics = unit["MWFW"][0][1] if unit["MWFW"] else "0:0:0"
        might, will, *_ = heroics.split(":")
        options = [option for option in unit["options"] if f"A / {might}M / {will}W" in option["name"]]
        band = {"hero": {"model_id": model_id, "options": options}, "meta": {"points": 0, "units": 0, "heroes": 1}}
        text = json.dumps({"armyList": unit["army_list"], "warbands": [band]})
        if found := planner_for(text, "2024").lines[0].unit:
            ours = ":".join(str(found.stats.get(stat, 0)) for stat in ("might", "will", "fate", "wounds"))
            points = unit["base_points"] + sum(option["points"] for option in options)
            right += found.points == points and (bool(found.problem) or ours.startswith(heroics))
    print(f"{right} of {len(ids)} ids")
    assert right / len(ids) >= 0.97


@pytest.mark.slow
def test_every_name_that_a_rule_speaks_of_is_some_units_or_mounts(imported):
    catalogue = catalogue_for(EDITIONS["2024"])
    parts = [catalogue.rules.part_of(entry) for entry in catalogue.rules.entries()]
    conditions = [each for part in parts for each in (*part.about, *part.declaring.by)]
    conditions += [each for part in parts for effect in part.effects for each in (*effect.when, *effect.provided)]
    spoken_of = {trait.name for each in conditions for trait in each.traits if trait.kind == "named"}
    names = [name_words(unit.name) for unit in (*catalogue.units.values(), *catalogue.mounts.values())]

    def is_known(words):
        return any(name[: len(words)] == words for name in names)

    assert len(spoken_of) > 100
    assert sorted(name for name in spoken_of if not is_known(name_words(name))) == ["Dernhelm"]  # of 2018
