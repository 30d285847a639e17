import csv
import re
import tracemalloc
from base64 import b64encode
from html.parser import HTMLParser

import pytest
from PIL import Image

import mesbg_stats as m
from mesbg_stats.articles import sandbox
from mesbg_stats.articles.budget import Budget
from mesbg_stats.charts import style
from mesbg_stats.support import limits

CHART = '{{ chart(sweep("swim", "Mv6", [3, 6], parts=["shield"])) }}'
ROWS = '{% set t = sweep("swim", "Mv6", "1..9") %}{% for i in range(200) %}{% set r = t.top(9).rows %}{% endfor %}'
AWKWARD = "=Sir <img src=x onerror=alert(1)> *$1$* [a](b) | _c_ `d` &amp;"


@pytest.fixture
def build(tmp_path):
    def run(text, **options):
        (tmp_path / "piece.md").write_text(text, encoding="utf-8")
        return m.article(tmp_path / "piece.md", out=tmp_path / "out", **options)[0].read_text(encoding="utf-8")

    return run


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_a_source_becomes_markdown_a_page_a_chart_and_its_csv(build, tmp_path):
    text = build(f'# Title\n\n{{{{ swim("shield", 3).drowned }}}} drown.\n\n{CHART}', seed=7)
    assert "33.3% drown." in text
    assert re.search(r"!\[Chart: .*44\.4%.*83\.3%.*\]\(piece-1\.png\)", text)
    assert re.search(r"2024 rules; default readings.*1,000,000 trials with seed 7.*Games Workshop\.\*\n$", text)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "piece.md",
        "piece.html",
        "piece-1.png",
        "piece-1.csv",
    }
    with (tmp_path / "out" / "piece-1.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["exact"]) for row in csv.DictReader(file)] == pytest.approx([5 / 6, 13 / 18, 2 / 3, 4 / 9])


def test_filters_tables_and_macros(build):
    text = build(
        '{% set r = swim("shield", 6) %}{% macro bold(x) %}**{{ x }}**{% endmacro %}'
        "{{ r.drowned | percent }}; {{ r.crossed | one_in }}; {{ r.turns }}; {{ bold(r.by_turn(2)) }}\n"
        '{% set t = sweep("swim", "Mv6", [3, 6], parts=["shield"]) %}'
        '{{ t.row(variant="+ shield", width=3).change | points }}{{ table(t) }}'
    )
    assert text.startswith("56%; 4 in 9; 1.67; **44.4%**\n17\n")
    assert "| \\+ shield | 66.7% | 44.4% |" in text


def test_jinjas_ordinary_filters(build):
    text = build(
        '{% set r = swim("shield", 6) %}{{ (100 * r.drowned) | round(1) }} {{ (100 * r.drowned) | round }} '
        '{{ (100 * r.drowned) | int }} {{ "%.2f" | format(r.turns) }} {{ ["b", "a"] | sort | join("-") | upper }}'
    )
    assert text.startswith("55.6 56 55 1.67 A-B")


def test_a_sweep_shows_only_its_exact_figure(build):
    source = '{% set t = sweep("swim", "shield", [3, 6]) %}{{ t.row(width=6).value | percent(4) }}{{ table(t) }}'
    text = build(source, trials=100)
    assert text.startswith("44.4444%")
    assert re.findall(r"[\d.]+% \|", text) == ["66.7% |", "44.4% |"]


def test_a_chart_takes_the_writers_labels(build, monkeypatch):
    drawn, image = [], style.image
    monkeypatch.setattr(style, "image", lambda ax, kind: drawn.append(ax) or image(ax, kind))
    build('{{ chart(sweep("swim", "Mv6", [3, 6]), x_label="Inches of Anduin", y_label="Gets over") }}')
    assert (drawn[0].get_xlabel(), drawn[0].get_ylabel()) == ("Inches of Anduin", "Gets over")


def test_the_writers_own_picture_goes_with_the_article(build, tmp_path):
    (tmp_path / "photos").mkdir()
    Image.new("RGB", (4, 3)).save(tmp_path / "photos" / "my army.jpg")
    build("![Ranks of Gondor](<photos/my army.jpg>)")
    copy = (tmp_path / "out" / "photos" / "my army.jpg").read_bytes()
    assert copy == (tmp_path / "photos" / "my army.jpg").read_bytes()
    (image,) = (attributes for tag, attributes in Page(tmp_path / "out" / "piece.html").tags if tag == "img")
    assert image == {"src": f"data:image/jpeg;base64,{b64encode(copy).decode()}", "alt": "Ranks of Gondor"}


def test_a_change_to_the_prose_works_nothing_out_again(build, monkeypatch):
    source = f'{{{{ swim("shield", 3).drowned }}}} WORDS\n\n{CHART}'
    build(source)
    for name in ("source_functions.confirmed", "source_functions.confirmed_sweep", "gallery.drawn"):
        monkeypatch.setattr(f"mesbg_stats.articles.{name}", lambda *_: 1 / 0)
    assert build(source.replace("WORDS", "sink")).startswith("33.3% sink")
    with pytest.raises(m.BadInput, match="zero"):
        build(source.replace('"shield", 3', '"shield", 4'))


@pytest.mark.parametrize(
    "greed",
    [
        "{% set b = [a, a, a, a] %}" + "{% set b = [b, b, b, b] %}" * 12 + "{{ b }}",
        "{% set b %}{% for i in range(99999) %}{{ a }}{% endfor %}{% endset %}",
        "{% macro b() %}{% for i in range(99999) %}{{ a }}{% endfor %}{% endmacro %}{{ b() }}",
        "".join(f"{{% set b{i} = a ~ {i} %}}" for i in range(99)),
    ],
    ids=["lists", "set block", "macro", "many texts"],
)
def test_a_build_keeps_to_its_memory(monkeypatch, greed):
    monkeypatch.setattr(limits, "ARTICLE_BYTES", 3 * 10**6)
    source = '{% set a = "🐎🐎🐎" %}' + "{% set a = a ~ a %}" * 12 + greed
    tracemalloc.start()
    with pytest.raises(m.BadInput, match=r"line 1: .*3 MB of memory"):
        sandbox.run(source, "piece", {}, Budget())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * 10**6


@pytest.mark.parametrize(
    "markdown",
    ["|a" * 99 + "\n" + "|-" * 99 + "\n" + "|x\n" * 99, "[a]: /" + "x" * 9999 + "\n\n" + "[a] " * 999, ROWS],
    ids=["empty cells", "one long link", "copies of rows"],
)
def test_a_small_source_cannot_grow_vast(build, monkeypatch, markdown):
    monkeypatch.setattr(limits, "ARTICLE_BYTES", 3 * 10**6)
    with pytest.raises(m.BadInput, match=r"piece.md.*3 MB of memory"):
        build(markdown)


def test_the_edition_can_be_overridden(build):
    source = '{{ settings(edition="2018") }}{{ swim("Dwarf armour", 3).crossed }}'
    assert build(source).startswith("66.7%")
    assert build(source, edition="2024").startswith("83.3%")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ('{{ claim(swim("shield", 3).drowned > 0.5, "most drown") }}', "do not bear out the claim: most drown"),
        ('{{ claim("most drown") }}', "comparison"),
        ('{{ swim("sheild", 3).drowned }}', "shield"),
        ('{{ swim("shield", 3).drownd }}', "drowned"),
        ('{{ swim("shield", 3) }}', "printed whole"),
        ('{{ swim("shield").drowned }}', "width"),
        ('{{ swimm("shield", 3).drowned }}', "swim"),
        ("{{ typo }}", "typo"),
        ("{{ 1 / 0 }}", "zero"),
        ("{{ 1 + }}", "nexpected"),
        ("{{ 1 | nonsense }}", "nonsense"),
        ("{{ chart(3) }}", "needs a sweep"),
        ('{{ chart({"a": 1}, title=range(2000) | join) }}', "room for 4,000 characters"),
        ("{{ 0 | one_in }}", "never happens"),
        ('{{ swim("shield", wide=3).drowned }}', "no argument 'wide'. It takes model, width"),
        ('{{ chart(swim("shield", 3), xlabel="x") }}', "no argument 'xlabel'.*x_label"),
        ('{{ sweep("swim", "Mv6", [3, 6]).row(wide=3) }}', "no column 'wide'.*width"),
        ('{{ sweep("swim", "Mv6", [3, 6]).row(width=4) }}', "width=4.*3.*6"),
        ("![a cat](https://example.com/cat.png)", "stand alone"),
        ("![a cat](../cat.png)", "in the source's folder"),
        ("![a cat](cat.png)", "cat.png"),
        # A source reaches nothing but what it is offered.
        ('{% include "piece.md" %}', "loader"),
        ("{{ swim.__globals__ }}", "__globals__"),
        ("{{ chart.__self__ }}", "__self__"),
        ('{{ "".__class__ }}', "__class__"),
        ('{{ "{0.__class__}".format(1) }}', "format"),
        ('{{ swim("shield", 3).result }}', "result"),
        ('{{ [swim] | map(attribute="func") | list }}', "func"),
        ('{{ swim | attr("func") }}', "attr"),
        ("{{ self._TemplateReference__context }}", "context"),
        ('{{ sweep("swim", "Mv6", 3, executor=1) }}', "executor"),
        ('{{ "x" * 9999999999 }}', "numbers only"),
        ("{{ 9 ** 999999999 }}", "range"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "too much work"),
        ('{% set a = "xx" %}' + "{% set a = a ~ a %}" * 40, "too much work"),
    ],
)
def test_a_mistake_names_its_line_and_leaves_the_earlier_output_whole(build, tmp_path, mistake, words):
    build("# Good")
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    with pytest.raises(m.BadInput, match=rf"piece.md, line 3: .*{words}"):
        build(f"# Bad\n\n{mistake}\n")
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ('{{ swim("shield", 3).drowned', "not closed with }}"),
        ('{{ swim("shield", 3).drowned }', "not closed with }}"),
        ("{% set width = 3", "not closed with %}"),
        ('{{ swim("shield, 3).drowned }}', "quotation mark"),
        ('{{ swim("shield", 6").drowned }}', "inches"),
        ("{% if 1 > 2 %}", "no {% endif %}"),
        ("{% for each in [1] %}{% if each %}{% endfor %}", "no {% endif %}"),
        ("{% endfor %}", "endfor"),
    ],
)
@pytest.mark.parametrize(
    "rest", ["", 'More.\n\n{% if 2 > 1 %}\n{{ swim("shield", 3).drowned }} of 6" rivers\n{% endif %}\n']
)
def test_a_slip_is_blamed_on_its_own_line(build, slip, words, rest):
    with pytest.raises(m.BadInput, match=f"line 3: .*{re.escape(words)}"):
        build(f'{{{{ "{{{{" }}}} is fine.\n\n{slip}\n\n{rest}')


def test_a_slip_in_a_tag_of_several_lines_keeps_its_line(build):
    with pytest.raises(m.BadInput, match=r"line 2: Unexpected"):
        build("{{ [1,\n2 ? 3,\n4] }}")


@pytest.mark.parametrize(
    "slow",
    [
        "{% for i in range(4000) %}{% if 0.5 in r %}{% endif %}{% endfor %}",
        "{% if 0.5 in r %}{% endif %}" * 200,
        '{{ range(4000) | map("float") | select("in", range(9999, 99999)) | list }}',
    ],
    ids=["a loop", "no loop", "one filter"],
)
def test_a_source_has_only_so_much_time_of_its_own(build, monkeypatch, slow):
    monkeypatch.setattr(limits, "ARTICLE_OWN_SECONDS", 0.05)
    with pytest.raises(m.BadInput, match="its own loops"):
        build("{% set r = range(100000) %}" + slow)


def test_the_time_of_a_whole_build_stops_even_one_long_question(build, monkeypatch):
    monkeypatch.setattr(limits, "ARTICLE_MINUTES", 0.005)
    with pytest.raises(m.BadInput, match=r"line 1: .*a build can take"):
        build('{{ climb("W3 Fate3", 30, trials=100000000000).crossed }}')


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0.75, "3 in 4"), (0.5, "1 in 2"), (0.4, "2 in 5"), (1 / 36, "1 in 36"), (0.95, "19 in 20"), (0.34, "1 in 3")],
)
def test_one_in_gives_the_nearest_plain_fraction(build, chance, words):
    assert build(f"{{{{ {chance} | one_in }}}}.").startswith(f"{words}.")


def test_a_printed_text_keeps_a_space_at_its_ends(build):
    assert build('A clear shot{{ " and no Might " }}at all').startswith("A clear shot and no Might at all")


@pytest.mark.parametrize("duel", ['fight("F4", "F3", 100)', 'sweep("fight", "F4", "F3", 100)'])
def test_a_chart_of_shares_is_described_by_its_shares(build, duel):
    """Each wounds on a 4+, so the better fighter prevails as often as it wins a duel: 21 times in 36."""
    text = build(f"{{{{ chart({duel}) }}}}")
    assert re.search(r"how it ends\. .*F4 alone is left standing 58% and F3 alone is left standing 42%", text)


def test_the_csv_of_a_volley_has_the_models_slain(build, tmp_path):
    """A shot hits on a 4+ and wounds on a 5+."""
    assert "Mean losses 0.333" in build('{{ chart(shoot("2x bow", "10x D3")) }}')
    with (tmp_path / "out" / "piece-1.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (float(row["exactly_2_slain"]), "survived" in row) == (pytest.approx(1 / 36), False)


def test_an_article_is_not_written_over_its_source(tmp_path):
    (tmp_path / "piece.md").write_text("{{ 1 }}")
    with pytest.raises(m.BadInput, match="own source"):
        m.article(tmp_path / "piece.md", out=tmp_path)
    assert (tmp_path / "piece.md").read_text() == "{{ 1 }}"


def test_html_in_a_source_is_text_on_the_page(build, tmp_path):
    build("<script>alert(1)</script>\n\n[x](javascript:alert(1))")
    assert not {"script", "a"} & {tag for tag, _ in Page(tmp_path / "out" / "piece.html").tags}


def test_names_from_a_users_file_stay_text(tmp_path):
    with (tmp_path / "house.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["name", "points", "F"], [AWKWARD, 9, 4]])
    m.import_units(tmp_path / "house.csv")
    (tmp_path / "list.txt").write_text(f"3x {AWKWARD}\n2 Dwarf Warriors", encoding="utf-8")
    for subject in ({"unit": AWKWARD}, {"army": tmp_path / "list.txt"}):
        _, path, *_ = m.article(out=tmp_path / "out", battles=24, **subject)
        page = Page(path)
        assert AWKWARD in page.text
        assert "a" not in {tag for tag, _ in page.tags}
        assert all(code.startswith("mesbg ") for code in re.findall("<code>(.*?)<", path.read_text(encoding="utf-8")))
        assert all(image["src"].startswith("data:") for tag, image in page.tags if tag == "img")


def test_a_label_stays_text_in_a_charts_description_and_its_csv(build, tmp_path):
    build(f'{{{{ chart({{"{AWKWARD}": 1, "b": 2}}) }}}}')
    (image,) = (attributes for tag, attributes in Page(tmp_path / "out" / "piece.html").tags if tag == "img")
    assert AWKWARD in image["alt"]
    assert f"'{AWKWARD}" in (tmp_path / "out" / "piece-1.csv").read_text(encoding="utf-8")


def test_the_starter_is_not_written_over_a_file(mesbg, tmp_path):
    (tmp_path / "mine.md").write_text("mine")
    assert mesbg("article", "--starter", tmp_path / "mine.md")[0] == 2
    assert (tmp_path / "mine.md").read_text() == "mine"
