"""The look-up's search and pages, the builder's taps, and the QR code, without a browser."""

import json
import socket
from types import SimpleNamespace

import pytest

from mesbg_stats.armies import parse_army
from mesbg_stats.importers.importing import import_units
from mesbg_stats.web import asked
from mesbg_stats.web.builder.view import army_list_names, built
from mesbg_stats.web.live import pieces_of
from mesbg_stats.web.look_up import answers
from mesbg_stats.web.look_up.index import index_for
from mesbg_stats.web.server import phones

START = ["army Minas Tirith", "captain Captain of Minas Tirith"]
SHIELD = "add 0 Warrior of Minas Tirith + Shield"
BOW = "add 0 Warrior of Minas Tirith + Bow"


def page(kind, name, edition="2024"):
    return next(answers.page(kind, {"name": [name], "edition": [edition]}))


def tapped(*taps, text="", edition="2024"):
    return next(built({"army": [text], "do": list(taps), "edition": [edition]}))


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("terror", "rule", "Terror"),
        ("KHAZAD guards", "unit", "Khazâd Guard"),
        ("gandlaf", "unit", "Gandalf the Grey"),
        ("transf", "power", "Transfix"),
        ("minas tirith", "army-list", "Minas Tirith"),
        ("to the death", "scenario", "To the Death!"),
    ],
)
def test_a_search_puts_what_was_meant_first(typed, kind, name):
    first = next(answers.search({"search": [typed]}))["found"][0]
    assert (first["kind"], first["name"]) == (kind, name)


def test_the_api_and_the_page_give_the_same_unit(site):
    query = {"name": "warriors of minas tirith"}
    facts = json.loads(site.request("/api/look-up/unit", query)[1])
    assert (facts["points"], facts["stats"]["fight"], facts["stats"]["defence"]) == (8, 4, 5)
    assert {"name": "Bow", "points": 1} in [each | {"name": each["name"].title()} for each in facts["options"]]
    html = site.request("/look-up/unit", query)[1]
    assert all(each["label"] in html for each in facts["questions"])
    assert "/api/look-up/scenario" in json.loads(site.request("/openapi.json")[1])["paths"]


def test_an_unknown_name_gets_the_near_misses_and_stays_text(site):
    status, text, _ = site.request("/api/look-up/rule", {"name": "Terorr"})
    assert status == 400
    assert "Did you mean Terror" in json.loads(text)["error"]
    status, html, _ = site.request("/look-up/unit", {"name": "<b>Orc"})
    assert status == 404
    assert "&lt;b&gt;Orc" in html
    assert "<b>Orc" not in html


@pytest.mark.parametrize(
    ("kind", "name"),
    [("unit", "Gandalf the Grey"), ("power", "Transfix"), ("rule", "Resistant to Magic"), ("rule", "Heroic Strike")],
)
def test_a_pages_questions_are_well_formed(kind, name):
    links = [each["link"] for each in page(kind, name)["questions"]]
    assert links
    for link in links:
        path, _, query = link[1:].partition("?")
        assert "No answer yet" not in list(pieces_of(path, asked.read_query(query), True))[-1]["html"]


def test_a_rule_is_asked_of_the_model_that_it_acts_for():
    facts = page("rule", "Terror")
    (charge,) = facts["questions"]
    assert asked.read_query(charge["link"].partition("?")[2])["enemy"] == [facts["example"]]


def test_a_scenarios_map_has_its_zones_and_markers():
    drawn = page("scenario", "Destroy the Supplies")["map"]
    zones = {area["owner"]: sorted({y for _, y in area["outline"]}) for area in drawn["areas"]}
    assert zones == {"yours": [-24, -12], "enemy": [12, 24]}
    ours = [(marker["x"], marker["y"]) for marker in drawn["markers"] if marker["owner"] == "yours"]
    assert ours == [(-12, -12), (0, -12), (12, -12)]


def test_taps_write_a_list_that_every_page_reads():
    army = parse_army(tapped(*START, SHIELD, SHIELD, BOW, "more 0 1", "name Osgiliath")["text"])
    assert (army.name, army.cost, army.model_count, army.bows, army.problems) == ("Osgiliath", 60 + 4 * 9, 5, 1, ())


def test_a_tap_means_its_own_row_though_earlier_taps_removed_others():
    text = tapped(*START, SHIELD, BOW, START[1])["text"]
    after = tapped("fewer 0 1", "more 0 2", "disband 1", "more 7 7", text=text)
    assert after["text"].lower().endswith("captain of minas tirith\n2x warrior of minas tirith: bow")
    assert "does not have" in after["html"]


def test_an_option_takes_the_place_of_its_rival():
    text = tapped(*START, SHIELD, "option 0 1 Bow")["text"]
    assert text.lower().endswith("1x warrior of minas tirith: bow")


def test_a_tap_keeps_an_unknown_row_and_tells_of_a_lost_remark():
    text = "Captain of Minas Tirith\n4 Flying pigs - 20 points\n2 Warriors of Minas Tirith with shields"
    after = tapped("more 0 1", text=text)
    assert "5x Flying pigs - 25 points" in after["text"]
    assert not after["is_retyped"]
    assert tapped("more 0 1", text=f"{text}\n\n# borrow these from Sam")["is_retyped"]
    assert tapped(text=text)["text"] == text


def test_filling_keeps_what_there_is_and_ends_legal():
    army = parse_army(tapped(*START, BOW, BOW, "add 0 Warrior of Minas Tirith + Banner", "fill")["text"])
    assert army.problems == ()
    assert 490 <= army.cost <= 500
    assert army.bows >= 2
    assert any(each.model.has("banner") for each in army.loadouts)


def test_a_list_that_cannot_be_filled_is_left_as_it_was():
    text = tapped(*START, "limit 60")["text"]
    after = tapped("fill", text=text)
    assert after["text"] == text
    assert "no points left" in after["html"]


@pytest.mark.parametrize(
    ("name", "taps"),
    [
        ("Assault on Lothlorien", []),  # no more Goblins than Orcs
        ("Assault on Lothlorien", ["captain Moria Goblin Captain", "add 0 Moria Goblin Warrior + Shield"]),
        ("Defenders of Erebor", []),  # a named hero of Dale, and one of Erebor
        ("Paths of the Druadan", []),  # twelve Woses in one warband
        ("Paths of the Druadan", ["captain Ghan-buri-Ghan", "add 0 Woses Warrior"]),
    ],
)
def test_filling_meets_an_army_lists_own_demands(real_data, name, taps):
    import_units(real_data / "units" / "nowforwrath-2024.json")
    army = parse_army(tapped(f"army {name}", *taps, "fill")["text"])
    assert army.problems == ()
    assert 475 <= army.cost <= 500


def test_filling_says_what_the_compulsory_heroes_cost(real_data):
    import_units(real_data / "units" / "nowforwrath-2024.json")
    assert "(Smaug), this list comes to 700 points" in tapped("army Desolator of the North", "fill")["html"]


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_every_fifth_real_page_opens_and_no_filled_list_is_illegal(real_data, edition):
    import_units(real_data / "units" / f"nowforwrath-{edition}.json")
    for subject in list(index_for(edition).everything())[::5]:
        assert page(subject.kind, subject.name, edition)["name"] == subject.name
    names = [name for side in army_list_names(edition).values() for name in side][::5]
    texts = [tapped(f"army {name}", "limit 700", "fill", edition=edition)["text"] for name in names]
    armies = [parse_army(text, edition) for text in texts if "Warband" in text]
    assert len(armies) > 0.8 * len(names)
    assert [army.problems for army in armies if army.problems] == []


def test_phones_are_sent_to_the_wifi_address_first(monkeypatch, capsys):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20", "eth0": "192.168.9.9"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in interfaces.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in addresses}
    )
    phones.invite_phones("0.0.0.0", 8019)
    first, *code, last = capsys.readouterr().out.splitlines()
    assert first.endswith("http://192.168.1.20:8019/")
    assert last.endswith("try http://172.17.0.1:8019/")
    assert [line[:11] for line in code[1:4]] == [
        " " * 11,
        "    █▀▀▀▀▀█",
        "    █ ███ █",
    ]  # a margin, and a corner's mark
    phones.invite_phones("127.0.0.1", 8019)
    assert capsys.readouterr().out == ""
