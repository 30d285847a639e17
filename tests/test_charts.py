import os
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import mesbg_stats as m
from mesbg_stats.charts.kinds import KINDS, chart_of
from mesbg_stats.charts.style import blank_axes
from mesbg_stats.questions.cells import Cells
from mesbg_stats.questions.question import QUESTIONS
from mesbg_stats.questions.sweeps import tabulate

BURDENS = ["heavy armour", "shield", "banner"]


def results():
    return {name: m.climb(name, 7, method="exact") for name in ("Dwarf Ranger", "D4", "D5", "Captain of Rohan")}


CHARTS = {
    "lines": lambda ax: m.line_chart(m.sweep("swim", ["Mv6", "Mv5"], "2..30", parts=BURDENS, method="exact"), ax),
    "bars": lambda ax: m.bar_chart(
        m.sweep("swim", "shield", 6, parts=["banner", "horse", "Burly"], method="exact"), ax
    ),
    "heat": lambda ax: m.heat_map(m.sweep("wound", "S1..10", "D1..10", method="exact"), ax),
    "worth": lambda ax: m.heat_map(m.worth("Warrior of Rohan", battles=10), ax),
    "ranking": lambda ax: m.bar_chart(m.rank(), ax),
    "shares": lambda ax: m.share_chart(results(), ax),
    "turns": lambda ax: m.turn_chart(results(), ax),
}


def texts(ax):
    ax.figure.draw_without_rendering()
    ticks = [
        label
        for axis, (low, high) in ((ax.xaxis, sorted(ax.get_xlim())), (ax.yaxis, sorted(ax.get_ylim())))
        for place, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
        if low <= place <= high
    ]
    return [text for text in (*ax.texts, *ticks, ax.xaxis.label, ax.yaxis.label) if text.get_text()]


def collisions(ax):
    legend = ax.get_legend().get_texts() if ax.get_legend() else []
    boxes = [(text.get_text(), Text.get_window_extent(text).padded(-0.5)) for text in (*texts(ax), *legend)]
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


@pytest.mark.parametrize("kind", CHARTS)
def test_no_labels_collide_and_the_footer_names_the_edition(kind):
    ax = blank_axes()
    assert CHARTS[kind](ax) is ax
    assert collisions(ax) == []
    assert any("2024 rules" in text.get_text() for text in ax.texts)


MODELS = ["Warrior of Rohan", "Dwarf Warrior", "Dwarf Ranger", "Captain of Minas Tirith + shield + Hatred (Orc)"]
ENEMIES = ["Cave Troll", "2x Moria Goblin Warrior + shield", "Uruk-hai Warrior + shield; Uruk-hai Warrior + pike"]


def any_sweep(random):
    def some(things, least=1):
        return random.sample(things, random.randint(least, 3))

    question = random.choice(["swim", "climb", "fall", "fight", "wound"])
    given = {"parts": some([*BURDENS, "Might1", "horse"], 0)[:2], "edition": random.choice(["2024", ["2018", "2024"]])}
    if question in ("fight", "wound"):
        models = [random.choice(["", "2x "]) + model for model in some(MODELS)[:2]]
        arguments = (models, some(ENEMIES)[:2])
    else:
        arguments = (some(MODELS), random.choice([6, 6, "2..4", "1..12"]))
    given["show"] = random.choice([None, None, *QUESTIONS[question].figures])
    return Cells(question, *arguments, method="exact", **given)


@pytest.mark.parametrize("seed", range(int(os.environ.get("MESBG_TEST_SWEEPS", 30))))
def test_no_text_overlaps_in_the_chart_of_any_sweep(seed):
    random = Random(seed)
    while True:
        cells = any_sweep(random)
        with suppress(m.BadInput):  # too much for a chart, or not for that kind
            ax = chart_of(tabulate(cells), cells, random.choice([None, None, *KINDS]))
            break
    assert collisions(ax) == []


def test_equal_variants_share_a_line_and_a_label():
    ax = m.line_chart(m.sweep("swim", "heavy armour", [3, 6], parts=["shield", "banner"]), Figure().subplots())
    assert "+ shield\nor + banner" in [text.get_text() for text in ax.texts]
    curves = [list(line.get_ydata()) for line in ax.lines if len(line.get_ydata()) == 2]
    assert curves == [pytest.approx([p, p * p], abs=0.003) for p in (4 / 6, 3 / 6, 2 / 6)]
    assert "100%" in [text.get_text() for text in texts(ax)]


def test_a_line_that_stops_short_has_no_leader():
    table = m.sweep("leap", ["Height1", "Height2 + Cave Dweller"], "1..4", 4, method="exact")
    assert [text.xy for text in m.line_chart(table, blank_axes()).texts if text.arrow_patch] == [(4, 1)]


def test_labels_put_each_part_with_its_model():
    table = m.sweep("wound", ["S3", "S4"], ["D3", "D4"], parts=["Burly"], enemy_parts=["shield"], method="exact")
    labels = [label.get_text() for label in m.heat_map(table, blank_axes()).get_yticklabels()]
    assert "S3 + Burly against D4" in labels


def test_bars_show_the_chances_grouped_by_model():
    table = m.sweep("swim", ["Mv6", "shield"], 3, parts=["banner", "horse"], each=True, method="exact")
    ax = m.bar_chart(table, blank_axes())
    labels = [label.get_text() for label in ax.get_yticklabels()]
    assert labels[0::3] == ["no extras"] * 2
    assert labels[3:] == ["no extras", "+ horse", "+ banner"]
    assert [bar.get_width() for bar in ax.patches[3:]] == pytest.approx([4 / 6, 5 / 6, 3 / 6])
    assert {"Mv6", "shield", "66.7%", "50.0% (−16.7)"} <= {text.get_text() for text in ax.texts}


def test_dollar_signs_stay_text(tmp_path):
    table = m.sweep("swim", {r"$\frac$ and $x": "Mv6", "$5$": "shield"}, [3, 6], method="exact")
    for draw in (m.line_chart, m.bar_chart, m.heat_map):
        m.save_chart(draw(table, blank_axes(), title=r"$\oops$"), tmp_path / "chart.svg")
        assert "<!-- $5$" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("b.SVG", b"<?xml"), ("new/c.pdf", b"%PDF")])
def test_each_format(tmp_path, name, start):
    m.save_chart(m.share_chart(m.swim("shield", 3), blank_axes()), tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: m.line_chart(m.sweep("swim", ["Mv6", "shield"], 3)), "number that varies"),
        (lambda: m.line_chart(m.sweep("fall", "W1..20", "10..40", method="exact")), "14 lines"),
        (lambda: m.heat_map(m.sweep("swim", "Mv6", "2..4")), "two things"),
        (lambda: m.bar_chart(m.swim("Mv6", 3).table), "sweep"),
        (lambda: m.turn_chart(m.fall("Mv6", 3)), "one turn"),
        (lambda: m.share_chart({"a": m.fall("Mv6", 3), "b": m.swim("Mv6", 3)}), "same question"),
        (lambda: m.save_chart(blank_axes(), "chart.gif"), "png"),
    ],
)
def test_a_chart_that_cannot_be_drawn_says_why(draw, words):
    with pytest.raises(m.BadInput, match=words):
        draw()


def test_a_volley_at_several_charts_the_models_slain():
    """A shot hits on a 4+ and wounds on a 5+."""
    ax = m.share_chart(m.shoot("2x bow", "10x D3", method="exact"), blank_axes())
    assert [bar.get_height() for bar in ax.patches] == pytest.approx([25 / 36, 10 / 36, 1 / 36])
    (row,) = m.sweep("shoot", "2x bow", "10x D3", method="exact").to_dict("records")
    assert (row["exactly_1_slain"], "survived" in row) == (pytest.approx(10 / 36), False)


def test_paired_combats_chart_each_sides_losses():
    ax = m.share_chart(m.fight("2x F4", "2x F3", method="exact"), blank_axes())
    assert [line.get_ydata()[2] for line in ax.lines[:2]] == pytest.approx([(15 / 72) ** 2, (21 / 72) ** 2])
