"""The JSON API, the downloads, and what the server refuses."""

import csv
import io
import json
import re
import shlex
from html import unescape
from pathlib import Path
from urllib.parse import urlencode

import pytest
from serving import serving

from mesbg_stats.questions.question import QUESTIONS
from mesbg_stats.web import asked
from mesbg_stats.web.downloads import File, Shelf
from mesbg_stats.web.pages import PAGES

GONDOR = Path("docs/examples/gondor.txt")
FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("swim", {"model": ["Dwarf Warrior", "shield"], "width": "2..4", "parts": ["banner", "horse"], "each": "true"}),
        ("fight", {"a": "2x F4; spear + supporting", "b": "2x F3", "rounds": 2, "show": "b_slain", "explain": "true"}),
        ("shoot", {"shooter": "bow", "target": "horse", "in_the_way": ["wall", 4], "passenger": "D4", "seed": 7}),
        ("thrown_rider", {"model": "horse", "edition": "2018", "readings": "no-floor", "trials": "1e4"}),
        ("advise", {"a": "Captain of Rohan", "b": "F5"}),
        ("worth", {"unit": "Warrior of Rohan", "opponent": "F4 S4", "route": "cliff 4", "battles": 0}),
        ("army", {"army": "Name: Patrol\nCaptain of Minas Tirith\n6 Warriors of Minas Tirith with shields"}),
    ],
)
def test_the_api_gives_what_its_command_prints(site, mesbg, tmp_path, monkeypatch, name, query):
    typed = asked.read_query(urlencode(query, doseq=True))
    monkeypatch.chdir(tmp_path)
    for file, text in asked.list_files(name, typed).items():
        Path(file).write_text(text, encoding="utf-8")
    code, printed, _ = mesbg(*shlex.split(asked.command(name, typed))[1:], "--format", "json")
    status, text, _ = site.request(f"/api/{name}", query)
    assert (code, status, json.loads(text)) == (0, 200, json.loads(printed))


@pytest.mark.parametrize("name", [name for name in QUESTIONS if name != "battle"])
def test_every_question_gives_the_very_text_of_its_command(site, mesbg, name):
    query = PAGES[name].start | {"trials": ["1000"]}
    _, printed, _ = mesbg(*shlex.split(asked.command(name, query))[1:], "--format", "json")
    assert site.request(f"/api/{name}", query)[:2] == (200, printed)


def test_model_text_may_be_typed_straight_into_an_address(site):
    (row,) = json.loads(site.request("/api/swim?model=heavy%20armour%20+%20shield&width=3")[1])["rows"]
    assert row["model"] == "heavy armour + shield"


def test_a_swim_has_the_chance_that_the_chart_gives(site):
    query = {"model": "heavy armour + shield", "width": 6}
    assert json.loads(site.request("/api/swim", query)[1])["rows"][0]["exact"] == pytest.approx(1 / 4)
    (row,) = csv.DictReader(io.StringIO(site.request("/download/swim.csv", query)[1]))
    assert float(row["drowned"]) == pytest.approx(3 / 4)
    assert site.request("/download/swim.png", query)[1][1:4] == "PNG"


def test_the_downloads_of_a_report_are_files(site):
    text = "Captain of Rohan\n2 Riders of Rohan"
    html = site.request("/army", {"army": text, "wait": "yes"})[1]
    links = {link.rpartition("/")[2]: link for link in re.findall(r'href="(/files/[^"]+)"', html)}
    assert "data:" not in html
    assert {"army.csv", "army.png", "table-1.csv"} <= links.keys()
    status, body, headers = site.request(links["list-1.txt"])
    assert (status, body, headers.get_filename(), headers.get_content_type()) == (200, text, "list-1.txt", "text/plain")
    assert site.request("/files/0/army.csv")[0] == 410


def test_the_csv_of_a_volley_gives_the_models_slain():
    """Each of 6 shots hits on 4+, and wounds on 5+."""
    (file,) = asked.download("shoot", "csv", {"shooter": ["6x Sv4 + bow"], "target": ["10x D3"], "method": ["exact"]})
    (row,) = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    assert float(row["value"]) == pytest.approx(6 * 1 / 2 * 1 / 3)


@pytest.mark.parametrize("count", [100, 101, 400, 401])
def test_the_count_of_a_side_is_left_for_the_battle_to_judge(count):
    side = f"{count}x F4 + shield"
    assert asked.army_in_text(asked.parameters_for("battle")["a"], side, "2024") == side


def test_a_shipped_list_needs_no_file():
    assert asked.command("army", {"army": ["Minas Tirith"]}) == 'mesbg army "Minas Tirith"'


def test_the_shelf_drops_its_oldest_files_when_it_is_full():
    shelf = Shelf(most_bytes=10)
    for key in "abac":
        shelf.put(File(key, b"1234"))
    assert list(shelf.files) == ["a", "c"]


def test_a_command_keeps_odd_text_as_one_word():
    model = "-x $(rm y) `z` \"q\" 'r'"
    assert shlex.split(asked.command("courage", {"model": [model]})) == ["mesbg", "courage", "--", model]


@pytest.mark.parametrize(
    ("name", "query", "words", "parameter"),
    [
        ("swim", {"model": "Mv6", "width": 500}, "from 0.01 to 100", "width"),
        ("swim", {"model": "Mv6"}, "needs its width", "width"),
        ("swim", {"model": "sheild", "width": 3}, "shield", "model"),
        ("swim", {"model": "Mv6", "widht": 3}, "width", None),
        ("swim", {"model": "Mv6", "width": 3, "seed": [1, 2]}, "one seed", "seed"),
        ("swim", {"model": "Mv6", "width": 3, "trials": "nan"}, "trials", "trials"),
        ("climb", {"model": "horse", "height": 3}, "cavalry cannot climb", None),
        ("rank", {"by": "looks"}, "slaying", "by"),
    ],
)
def test_bad_input_gets_400_and_its_message(site, name, query, words, parameter):
    status, text, _ = site.request(f"/api/{name}", query)
    assert (status, words in json.loads(text)["error"], json.loads(text).get("parameter")) == (400, True, parameter)


def test_text_is_never_taken_for_a_path(site):
    status, text, _ = site.request("/api/army", {"army": str(GONDOR.resolve())})
    assert (status, "Captain of Minas Tirith" in text) == (400, False)
    for path in ("/articles/..%2F..%2FREADME", "/static/../routes.py", "/api/nothing", "/nothing"):
        assert site.request(path)[0] == 404


def test_the_description_has_every_parameter_of_every_command(site):
    paths = json.loads(site.request("/openapi.json")[1])["paths"]
    described = {each["name"]: each for each in paths["/api/leap"]["get"]["parameters"]}
    assert described["depth"]["required"] is True
    assert described["turns"]["schema"] == {"type": "integer", "minimum": 1, "maximum": 100, "default": 12}
    for name, page in PAGES.items():
        if page.topic != "Articles":
            assert page.parameters.keys() <= {each["name"] for each in paths[f"/api/{name}"]["get"]["parameters"]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "club.example", "Origin": "https://club.example"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "127.0.0.1.other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"}, 403),
        ({"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"}, 403),
        ({"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}, 200),
    ],
)
def test_other_sites_can_link_to_it_but_not_drive_it(site, headers, status):
    assert site.request("/api/priority", {"method": "exact"}, **headers)[0] == status


def test_another_site_can_neither_import_nor_run_a_source(site):
    elsewhere = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}
    assert site.request("/data/upload", {"name": "a.csv"}, b"name,F\nSpy,5\n", **elsewhere)[0] == 403
    source = {"source": "It is {{ 6 * 7 }}.", "wait": "yes"}
    assert "It is 42" not in site.request("/write", source, **elsewhere)[1]
    assert "It is 42" in site.request("/write", source)[1]


def test_an_uploaded_file_keeps_only_the_letters_of_its_name(site):
    status, text, _ = site.request("/data/upload", {"name": "../../My heroes.csv"}, b"name,F\nShieldmaiden,5\n")
    assert (status, "my-heroes.csv" in text) == (200, True)
    assert site.request("/api/courage", {"model": "Shieldmaiden"})[0] == 200
    assert "Removed my-heroes.csv" in site.request("/data/forget", {"name": "my-heroes.csv"}, b"")[1]
    assert site.request("/api/courage", {"model": "Shieldmaiden"})[0] == 400
    assert "Brought back my-heroes.csv" in site.request("/data/restore", {"name": "my-heroes.csv"}, b"")[1]
    assert site.request("/api/courage", {"model": "Shieldmaiden"})[0] == 200
    site.request("/data/forget", {"name": "my-heroes.csv"}, b"")
    status, text, _ = site.request("/data/upload", {"name": "book.xlsx"}, b"PK\x03\x04")
    assert (status, "Cannot read book.xlsx. It is a workbook" in unescape(text)) == (400, True)


def test_a_public_server_has_no_imports_or_sources_and_tighter_limits(tmp_path):
    with serving(tmp_path, "public") as site:
        for path, body in (
            ("/data/fetch", b""),
            ("/data/upload", b"name\nSpy"),
            ("/write", None),
            ("/live/write", b""),
        ):
            assert site.request(path, body=body)[0] == 403
        assert "/write" not in site.request("/")[1]
        assert site.request("/live/swim", body=b"x" * 200_001)[0] == 413
        status, text, headers = site.request(
            "/api/fall", {"model": "D1..10", "height": "1..100:0.1"}, Origin="https://a.example"
        )
        assert (status, "2,000" in text, headers["Access-Control-Allow-Origin"]) == (400, True, "*")


def test_a_port_that_is_taken_gets_one_message(site, mesbg):
    code, _, err = mesbg("serve", "--no-open", "--port", site.address.rpartition(":")[2])
    assert (code, err.count("\n"), "--port" in err) == (2, 1, True)
