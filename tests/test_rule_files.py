"""House rules: importing them, using them, and what is said of a mistake."""

import json
from pathlib import Path

import pytest
from pytest import approx

import mesbg_stats as m
from mesbg_stats.importers.store import imported_files

EXAMPLE = Path(__file__).parent.parent / "docs" / "examples" / "my-rules.toml"
FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def house(tmp_path):
    def bring_in(body, head='[[rule]]\nname = "Grudge"\n'):
        (tmp_path / "club.toml").write_text(head + body, encoding="utf-8")
        return m.import_units(tmp_path / "club.toml")

    return bring_in


def slain(attacker, target):
    return m.wound(attacker, target, method="exact").chance("slain")


def test_a_house_rule_works_in_model_text_csv_profiles_and_articles(tmp_path):
    assert m.import_units(EXAMPLE).rules == 2
    (tmp_path / "mine.csv").write_text("name,S,rules\nHunter,3,Orc-slayer\n")
    assert not any("not modelled" in note for note in m.import_units(tmp_path / "mine.csv").notes)
    assert slain("orc slayer + charging", "Orc + D5") == slain("Hunter + charging", "Orc + D5") == approx(3 / 6)
    assert slain("Hunter", "Orc + D5") == slain("Hunter + charging", "Elf + D5") == approx(2 / 6)
    (tmp_path / "piece.md").write_text('# T\n\n{{ wound("Hunter + charging", "Orc + D5").slain }}\n')
    m.article(tmp_path / "piece.md", out=tmp_path / "out")
    assert "50" in (tmp_path / "out" / "piece.md").read_text(encoding="utf-8")


def test_a_house_rule_replaces_ours_until_it_is_forgotten(house, mesbg):
    report = house('effect = [{ on = "strike", add = 2 }]', '[[rule]]\nname = "Backstabbers"\n')
    assert "already a rule called Backstabbers" in report.notes[0]
    assert slain("Backstabbers", "D7") == approx(3 / 6)
    assert mesbg("units", "forget", "club")[0] == 0
    assert slain("Backstabbers", "D7") == approx(1 / 6)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('effect = [{ on = "strik", add = 1 }]', "effect 1: field 'on': Unknown point 'strik'. Did you mean strike"),
        ('effect = [{ on = "duel", damage = 2 }]', "field 'damage': 'duel' does not take it"),
        ('effect = [{ on = "duel", reroll = "failures" }]', 'field \'reroll\': It must be "ones", "one die"'),
        ('effect = [{ on = "duel", add = "one" }]', "field 'add': It must be from -10 to 10"),
        ('effect = [{ on = "duel", add = true }]', "field 'add'"),
        ('effect = [{ on = "duel" }]', "It does nothing"),
        ('effect = [{ on = "strike", when = "chargng", add = 1 }]', "field 'when': .*Did you mean charging"),
        ('effect = [{ on = "strike", when = "enemy is Ork", add = 1 }]', "field 'when': .*'Ork'"),
        ('effect = [{ on = "swim", when = "enemy is Orc", add = 1 }]', "There is no enemy at 'swim'"),
        ('effect = [{ on = "swim", when = "fewer dice", add = 1 }]', "'swim' does not know 'fewer dice'"),
        ('effect = [{ on = "swim", add = 1, option = true }]', "field 'option'"),
        ('effect = [{ on = "duel", add = 1, within = 3 }]', "field 'to'"),
        ('effect = [{ on = "model", grant = "Teror" }]', "field 'grant': .*Did you mean Terror"),
        ('effect = [{ on = "model", grant = "Grudge" }]', "giving itself"),
        ('effect = [{ on = "duel", ignore = "baner" }]', "field 'ignore'"),
        ('effect = [{ on = "before duel", hits = 1 }]', "field 'hits': It needs 'strength'"),
        ('effect = [{ on = "power", add = 1 }]', "field 'add'"),
        ('efect = [{ on = "duel", add = 1 }]', "Unknown field 'efect'"),
        ('uses = 1\neffect = [{ on = "duel", add = 1 }]', "needs an 'option'"),
        ('uses = "once"', "field 'uses': It must be a whole number"),
        ('summary = "Nothing."', "It does nothing"),
        ('kind = "wargear"\ncounts_as = "sword"', "field 'counts_as'"),
        ('no_bearing = "x"\neditions = ["2023"]', "field 'editions'"),
        ('no_bearing = "x"\nin_2018 = { efect = [] }', "Unknown field 'efect'"),
        ('no_bearing = "x"\n[[rule]]\nname = "grudge"\nno_bearing = "y"', "written twice"),
    ],
)
def test_a_mistake_names_its_file_rule_and_field_and_nothing_is_kept(house, body, message):
    with pytest.raises(m.BadInput, match=rf"club\.toml, rule '[Gg]rudge': .*{message}"):
        house(body)
    assert imported_files() == []


@pytest.mark.parametrize(
    ("text", "message"),
    [("[[rule]]\nname = Grudge", "line 2"), ("[[rule]]\nsummary = 'x'", "rule 1, field 'name'"), ("", "no rules")],
)
def test_a_file_that_holds_no_rule_says_why(house, text, message):
    with pytest.raises(m.BadInput, match=message):
        house(text, head="")


def test_a_rule_whose_text_has_changed_is_named_and_not_applied(tmp_path):
    data = json.loads((FIXTURES / "units-2024.json").read_bytes())
    data["data"]["heroes"][0]["specialRules"] = ["Lord of the West", "Mighty Blow"]
    data["data"]["keywords"] = [
        {"name": name, "definition": "New words."} for name in ("Lord of the West", "Mighty Blow")
    ]
    (tmp_path / "units.json").write_text(json.dumps(data))
    m.import_units(tmp_path / "units.json")
    result = m.wound("Éadric, Warden of the Ford + Might0", "D4 W9", method="exact")
    assert "Lord of the West (its text has changed)" in result.not_modelled
    assert any("imported text of Mighty Blow" in note for note in result.notes)
    assert result.mean("wounds") == approx(2 * 1 / 2 * 2)


def test_the_command_shows_a_units_rules_with_their_standing(mesbg):
    code, out, _ = mesbg("rules", "--unit", "Cave Troll + Scavenge", "--format", "json")
    standings = {row["rule"]: row["standing"] for row in json.loads(out)["rows"]}
    assert code == 0
    assert [standings[name] for name in ("Terror", "Dominant (3)", "Scavenge")] == [
        "modelled",
        "modelled only in battles",
        "not modelled",
    ]
