"""The articles about a unit and about an army, which need no source."""

import re

import pytest

import mesbg_stats as m
from mesbg_stats.articles.build import build, subject_of, template
from mesbg_stats.articles.source_functions import SourceFunctions
from mesbg_stats.research.field.gains import Gain
from mesbg_stats.research.field.scales import Scales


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
@pytest.mark.slow
def test_a_unit_is_used_as_it_is_meant_to_be(unit, edition, first_advice, finding):
    text = written("unit", unit, edition=edition)
    advice = advice_in(text)
    assert advice[0] == first_advice
    assert len(set(advice)) == len(advice)
    assert finding in text
    assert " + " not in text


@pytest.mark.slow
def test_a_unit_that_no_list_can_take_has_its_options_tried_in_straight_fights(tmp_path):
    (tmp_path / "house.csv").write_text("name,points,F,D,options\nBridge Keeper,9,4,5,shield = 1\n")
    m.import_units(tmp_path / "house.csv")
    text = written("unit", "Bridge Keeper")
    assert "Its options have no price in an army" in text
    assert "| Shield on all |" in text


@pytest.mark.slow
def test_an_article_does_not_advise_dropping_a_caster(units, monkeypatch):
    monkeypatch.setattr(Scales, "gain", lambda *_: Gain(-0.1, -0.15, -0.05))
    army = "Depths of Moria\nMoria Goblin Captain\n8 Moria Goblin Warriors with spears\nMoria Goblin Shaman"
    text = written("army", m.parse_army(army))
    assert "Moria Goblin Shaman (\N{MINUS SIGN}10)" in text
    assert "do not drop one on this alone" in text
    (advice,) = (each for each in advice_in(text) if each.startswith("Try it without"))
    assert "Shaman" not in advice


def test_a_hopeless_list_is_told_so():
    mob = written("army", m.parse_army("Frodo Baggins\n4 Mordor Orc Warriors with banners"))
    assert "Every one of these lists has the better of it." in advice_in(mob)
    assert "It is not legal as it stands." in advice_in(mob)
    assert " + " not in mob


def test_an_army_is_known_by_what_sets_it_apart():
    source = SourceFunctions({}).by_name()
    rohan = dict(source["character_of"](source["army_list"]("rohan")))
    assert "It rides" in rohan
    assert "Rider of Rohan" in rohan["Its core"]
    assert "It brings monsters" in dict(source["character_of"](source["army_list"]("moria")))


def test_a_unit_is_known_by_its_rarest_rules():
    distinctions = SourceFunctions({}).by_name()["distinctions_of"]("Warrior of Minas Tirith")
    assert [name for name, _ in distinctions.get("rules")] == ["Shieldwall"]
