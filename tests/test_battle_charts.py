"""A chart of battles prints no more digits than it knows, and says what it rests on."""

import re

import pytest

import mesbg_stats as m
from mesbg_stats.articles.build import build
from mesbg_stats.articles.scores import Score
from mesbg_stats.articles.source_functions import SourceFunctions
from mesbg_stats.charts import style

SIDES = '"5x F4", "5x F3"'


def written(source, draws=False):
    return build(source, "piece", "piece", SourceFunctions({"battles": 7}), draws)["piece.md"].decode()


@pytest.fixture
def drawn(monkeypatch):
    charts, image = [], style.image
    monkeypatch.setattr(style, "image", lambda ax, kind: charts.append(ax) or image(ax, kind))
    return charts


def words_on(ax):
    return " ".join(" ".join(text.get_text() for text in ax.texts).split())


@pytest.mark.parametrize(
    ("data", "rests_on", "has_intervals"),
    [
        (f'{{"a": score(battle({SIDES})), "b": score(battle({SIDES}), "b")}}', "Each bar rests on 7 battles", True),
        (f'{{"a": battle({SIDES}).a_wins, "b": 0.123 | chance}}', "each match-up had 7 battles", False),
        (f'{{"a": battle({SIDES})}}, event="a_wins"', "7 battles", True),
        ('sweep("battle", ["5x F4", "6x F4"], "5x F3")', "7 battles each", True),
    ],
    ids=["scores", "numbers", "results", "a sweep"],
)
def test_bars_of_battles_are_whole_percentages_of_so_many(drawn, data, rests_on, has_intervals):
    text = written(f"{{{{ chart({data}) }}}}", draws=True)
    words = words_on(drawn[0])
    assert re.search(r"\d%", words)
    assert not re.search(r"\.\d%", words + text)
    assert rests_on in words
    assert ("95% intervals" in words, len(drawn[0].lines) > 1) == (has_intervals, has_intervals)


def test_a_score_counts_a_draw_as_half():
    """Agresti and Coull's interval for 50 of 100 is 40.4% to 59.6%. Draws make a score surer."""
    decided, drawn_out = Score(50, 0, 100), Score(25, 50, 100)
    assert (decided, drawn_out) == (0.5, 0.5)
    assert (decided.low, decided.high) == pytest.approx((0.404, 0.596), abs=0.001)
    assert drawn_out.high == pytest.approx(0.569, abs=0.001)


def test_a_score_counts_every_battle_alike():
    few, many = (m.battle("5x F4", "5x F3", trials=trials) for trials in (7, 21))
    points = sum(each.battles * (each.chance("b_wins") + each.chance("draw") / 2) for each in (few, many))
    source = f'{{{{ score([sweep("battle", {SIDES}), battle({SIDES}, trials=21)], "b") | number(6) }}}}'
    assert float(written(source).split()[0]) == pytest.approx(points / 28, abs=1e-6)


@pytest.mark.parametrize("mistake", ['score(fight("F4", "F3"))', "score([])", "score(0.5)", "0.5 | margin"])
def test_only_battles_have_a_score(mistake):
    with pytest.raises(m.BadInput, match="needs a"):
        written(f"{{{{ {mistake} }}}}")


@pytest.mark.parametrize(
    ("other", "ending"),
    [("", "."), ('{{ swim("shield", 3, trials=100).drowned }}', "; for the other figures, best play.")],
)
def test_the_small_print_says_who_plays_the_battles(other, ending):
    text = written(f"{{{{ battle({SIDES}).a_wins }}}} {other}")
    assert f"default readings; in battles, choices are made by rules of thumb{ending} Each match-up" in text


def test_the_small_print_counts_the_battles_that_a_sweep_played():
    text = written('{{ table(sweep("battle", "F4 Might1", "F3 Might1", scenario="Maelstrom")) }}')
    assert "by 8 battles" in text  # two for each of four scenarios


@pytest.mark.slow
def test_the_command_charts_the_gains_of_options(mesbg, drawn, tmp_path):
    mesbg("worth", "Warrior of Minas Tirith", "--battles", 2, "--chart", tmp_path / "worth.png")
    assert drawn[0].get_xlabel() == "Gain in score (percentage points)"
    assert re.search(r"95% intervals.* \d+ battles for each list", words_on(drawn[0]))
