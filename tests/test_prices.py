"""The one measure of worth: a whole army with a thing, beside the same army without it."""

import pytest

import mesbg_stats as m
from mesbg_stats.articles.source_functions import SourceFunctions
from mesbg_stats.battles.setup.shipped import shipped_lists
from mesbg_stats.research.improve.candidate import Candidate
from mesbg_stats.research.names import gear_in_prose, player_name
from mesbg_stats.research.prices.hosts import given_host
from mesbg_stats.research.prices.pairs import is_a_further_banner, number_of, option_pair, unit_pair
from mesbg_stats.research.prices.studies import alteration_of
from mesbg_stats.research.prices.table import verdict_on
from mesbg_stats.research.study import Study

WARRIOR = "Warrior of Minas Tirith"


@pytest.mark.parametrize("army", shipped_lists(), ids=lambda army: army.name)
def test_both_lists_of_a_pair_are_legal_and_of_the_same_points(army):
    draft = given_host(army).draft
    units = dict.fromkeys(kit.unit for kit in draft.models)
    of_units = {unit: pair for unit in units if (pair := unit_pair(draft, unit))}
    of_options = [pair for unit in units for option in unit.options if (pair := option_pair(draft, unit, option))]
    assert of_units
    assert of_options
    assert all(number_of(pair.having, unit) > number_of(pair.lacking, unit) for unit, pair in of_units.items())
    for each in {each for pair in (*of_units.values(), *of_options) for each in pair}:
        again = m.parse_army(Candidate(each, "Changed").army.text)
        assert again.problems == ()
        assert 0.95 * draft.limit <= again.cost <= draft.limit


@pytest.mark.slow
def test_worth_rank_and_the_articles_give_the_same_price():
    source = SourceFunctions({"battles": 50}).by_name()  # which is 10 a list
    prices = source["prices_of"](WARRIOR)
    in_the_article = {row["name"]: row["gain"] for row in prices.get("options").findings.rows}
    assert in_the_article == m.worth(WARRIOR, battles=10).set_index("option")["gain"].dropna().to_dict()
    ranked = m.rank(by="worth", army="Minas Tirith", kind="warrior", battles=10).set_index("unit")["gain"]
    in_a_list = source["prices_in"](source["army_list"]("minas-tirith")).findings.rows
    assert ranked[WARRIOR] == prices.get("itself").get("gain")
    assert ranked[WARRIOR] == next(row["gain"] for row in in_a_list if row["unit"] == WARRIOR)


def test_a_second_banner_is_known_as_one():
    def pair(*more):
        rows = ["Minas Tirith", "Captain of Minas Tirith", "10 WoMT with shields", *more]
        draft = given_host(m.parse_army("\n".join(rows))).draft
        unit = m.parse_model(WARRIOR).profile
        return option_pair(draft, unit, next(each for each in unit.options if each.name.lower() == "banner"))

    assert not is_a_further_banner(pair())
    assert is_a_further_banner(pair("Knight of Minas Tirith with banner"))


def test_a_changed_unit_is_priced_with_its_changes():
    model = Study({}).model(f"{WARRIOR} + F6 + shield + Terror")
    assert alteration_of(model).parts == ["F6", "Terror"]


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [
        ((0.03, -0.02), "No option is clearly better or worse than the same points spent on the rest of the army."),
        ((0.08, -0.02), "Clearly worth the points: shield (+8)."),
        ((0.03, -0.11), "No option is clearly worth its points. Clearly not: horn (−11)."),
    ],
)
def test_only_a_clear_price_is_called_good_or_bad(gains, verdict):
    options = zip(("shield", "horn"), gains, strict=True)
    rows = [{"name": name, "gain": gain, "pays": gain > 0.05, "harms": gain < -0.05} for name, gain in options]
    assert verdict_on(rows, "option") == verdict


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "name an army list"),
        ({"army": "Narnia"}, "Unknown army list"),
        ({"army": "Minas Tirith", "opponent": "F3"}, "leave out the opponent"),
        ({"army": "Minas Tirith", "battles": 0}, "needs some battles"),
    ],
)
def test_a_ranking_by_worth_that_cannot_be_made_is_refused(given, message):
    with pytest.raises(m.BadInput, match=message):
        m.rank(by="worth", **given)


def test_a_unit_is_not_priced_in_a_list_that_cannot_take_it():
    with pytest.raises(m.BadInput, match="cannot legally take"):
        m.worth(WARRIOR, army="mordor", battles=1)


def test_a_source_gives_its_list_as_an_army_and_never_as_a_file():
    with pytest.raises(m.BadInput, match="needs an army"):
        SourceFunctions({}).by_name()["worth"](WARRIOR, army="docs/examples/gondor.txt")


def test_heroes_and_wargear_are_named_as_players_name_them():
    assert player_name("The Witch-king of Angmar C") == "The Witch-king of Angmar"
    assert gear_in_prose("Exchange armour for heavy armour") == "heavy armour instead of armour"
