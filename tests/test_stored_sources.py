"""A source may use any name that the templates of a release have shown, and its figure means what they said."""

import re
from statistics import fmean

import pytest

import mesbg_stats as m
from mesbg_stats.articles.build import build
from mesbg_stats.articles.source_functions import SourceFunctions
from mesbg_stats.charts import style

WARRIOR = "Warrior of Minas Tirith"
OF_WARRIORS = """
{% set war = unit_in_battle("Warrior of Minas Tirith") %}
{% set plain, best = war.builds.rows[:2] %}
{{ plain.build }}: {{ plain.models }} models, of {{ war.points }} points, with {{ war.escort or "no escort" }}.
{{ claim(war.best == (best.build if best.clear and best.change > 0 else plain.build)) }}
{% for row in war.builds.rows[1:] %}
{{ claim(about(row.change, row.chance - plain.chance, 0) and row.chance <= best.chance and row.margin > 0) }}
{% endfor %}
{{ war.match_ups.rows[0].enemy }}, {{ war.match_ups.rows[0].chance }}. {{ war.not_modelled | listing }}
{{ table(war.builds) }}{{ chart(war.match_ups) }}
"""
OF_A_HERO = """
{% set war = unit_in_battle("Captain of Minas Tirith") %}
{{ war.builds.rows[0].build }}, with {{ war.escort }}: {{ war.worth.chance }} against {{ war.without_it }}.
{{ claim(about(war.worth.change, war.worth.chance - war.without_it, 0) and war.worth.clear in [true, false]) }}
{{ claim(war.worth.chance == war.builds.row(build=war.best).chance) }}
{{ war.match_ups.rows[0].slain }} {{ war.duels.rows[0].one }} {{ war.duels.rows[0].dies }}
{{ table(war.builds) }}{{ table(war.duels) }}
"""
OF_AN_ARMY = """
{% set war = army_in_battle(army_list("minas-tirith")) %}
{% set advance, wait = war.stances.rows %}
{% set as_it_is, swap = war.swaps.rows[:2] %}
Swap {{ swap.choice }}. It then wins {{ swap.chance }}, give or take {{ swap.margin }}.
{{ claim(as_it_is.chance == war.wins and about(swap.change, swap.chance - war.wins, 0)) }}
{{ swap.clear }} {{ wait.clear }} {{ wait.change }} {{ advance.chance }} {{ war.grounds.rows[1].choice }}
{{ war.wins_without_banner_points }} {{ war.points }} {{ war.is_unsafe }} {{ war.not_modelled | listing }}
{{ war.match_ups.rows[0].loses }} {{ war.match_ups.rows[0].deadliest }} {{ war.loadouts.rows[0].points_slain }}
{{ table(war.swaps) }}{{ table(war.loadouts) }}{{ chart(war.match_ups) }}{{ chart(war.grounds) }}
"""


def written(source, draws=False):
    return build(source, "piece", "piece", SourceFunctions({"battles": 48}), draws)["piece.md"].decode()


def test_the_builds_of_warriors_start_from_the_plain_one():
    text = written(OF_WARRIORS)
    assert text.startswith("No options: 25 models, of 200 points, with no escort.")
    assert "| Build | Routs the enemy | Change | Give or take | Models |" in text


@pytest.mark.slow
def test_a_builds_chance_is_to_rout_the_four_enemies_in_a_straight_fight():
    war = SourceFunctions({"battles": 800}).by_name()["unit_in_battle"](WARRIOR)
    enemies = (
        "11x Morannon Orc Warrior + shield; 10x Morannon Orc Warrior + shield + spear",
        "20x Moria Goblin Warrior + shield; 20x Moria Goblin Warrior + spear",
        "10x Uruk-hai Warrior + shield; 10x Uruk-hai Warrior + pike",
        "16x Mordor Warg Rider + shield",
    )
    routs = fmean(m.battle(f"25x {WARRIOR}", each, trials=100).chance("b_quartered") for each in enemies)
    assert war.get("builds").findings.rows[0]["chance"] == pytest.approx(routs, abs=0.12)


def test_a_hero_is_set_beside_more_of_its_escort():
    text = written(OF_A_HERO)
    assert re.match(rf"As it is, with {WARRIOR}: [\d.]+% against [\d.]+%\.", text)
    assert "| Build | Routs the enemy | Change | Give or take | You die |" in text


@pytest.mark.slow
def test_a_swap_gives_up_warriors_for_the_same_points_of_others():
    swap = re.match(r"Swap (\d+) × (.+?) for (\d+) × (.+?)\. It then wins [\d.]+%", written(OF_AN_ARMY))
    given_up, old, bought, new = swap.groups()
    old_points, new_points = (m.parse_model(re.sub(r" \(|, ", " + ", each).rstrip(")")).points for each in (old, new))
    assert 0 <= int(given_up) * old_points - int(bought) * new_points < new_points


@pytest.mark.slow
def test_the_chart_of_a_units_options_is_of_one_model_alone(monkeypatch):
    drawn, image = [], style.image
    monkeypatch.setattr(style, "image", lambda ax, kind: drawn.append(ax) or image(ax, kind))
    written(f'{{{{ chart(worth("{WARRIOR}", battles=2), title="Options") }}}}', draws=True)
    assert drawn[0].get_label().startswith("Options. One model alone against")
    assert [label.get_text().split()[0] for label in drawn[0].get_xticklabels()][:2] == ["Slays", "Survives"]
