"""The articles about a unit and about an army, which need no source."""

import re

import pytest

import mesbg_stats as m
from mesbg_stats.articles.build import build, subject_of, template
from mesbg_stats.articles.source_functions import SourceFunctions
from mesbg_stats.battles.setup.forces import force_of
from mesbg_stats.research.lists.field_battles import Campaign
from mesbg_stats.research.lists.list_against_field import swaps_to_try
from mesbg_stats.research.study import Study
from mesbg_stats.research.units.unit_in_battle import Build, fight_fairly


def written(kind, subject, **settings):
    functions = SourceFunctions({"battles": 48} | settings)
    files = build(template(kind), kind, kind, functions, draws=False, **{kind: subject_of(kind, subject, functions)})
    return files[f"{kind}.md"].decode()


def advice_in(text):
    return re.findall(r"^> - \*\*(.+?)\*\*", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("unit", "edition", "first_advice", "finding"),
    [
        ("Rider of Rohan", "2024", "Get the charge.", 'cannot attempt the 4" cliff or the 8" cliff'),
        ("Warrior of Minas Tirith", "2024", "Form a Shieldwall.", "you drown 56% of the time"),
        ("Gandalf the Grey", "2024", "Cast at models with no Will.", "Transfix takes hold of one 75% of the time"),
        ("Rider of Rohan", "2018", "Get the charge.", "2018 rules"),
        ("F5 A2 + shield", "2024", "Stay out of deep water.", "F5 A2 (shield): what the dice say"),
    ],
)
def test_a_unit_is_used_as_it_is_meant_to_be(unit, edition, first_advice, finding):
    text = written("unit", unit, edition=edition)
    advice = advice_in(text)
    assert advice[0] == first_advice
    assert len(set(advice)) == len(advice)
    assert finding in text
    assert " + " not in text


def test_a_hopeless_list_is_told_so():
    mob = written("army", m.parse_army("Frodo Baggins\n4 Mordor Orc Warriors with banners"))
    assert "Every one of these lists has the better of it." in advice_in(mob)
    assert "It is not legal as it stands." in advice_in(mob)
    assert " + " not in mob


def test_a_build_is_rounded_both_ways_to_its_points():
    campaign, rider = Campaign(Study({}), "a_wins"), m.parse_model("Rider of Rohan")
    record = fight_fairly(campaign, Build([rider]), 14 * 10 + 7, [force_of("F3", "2024")] * 4, 1)
    assert [each.loadouts[0]["models"] for each in record.results] == [10, 10, 11, 11]


def test_a_swap_wastes_no_points():
    force = force_of("Captain of Minas Tirith; 2x Knight of Minas Tirith; 6x Warrior of Minas Tirith + bow", "2024")
    loadouts = [{"label": each.label, "loadout": each.model.name, "models": each.number} for each in force.troops]
    ((name, swapped),) = swaps_to_try(force, loadouts).items()
    assert name == "5 × Warrior of Minas Tirith for 3 × Knight of Minas Tirith"  # 5 × 9 points, and 3 × 15
    assert (swapped.points, swapped.size) == (force.points, force.size - 2)
