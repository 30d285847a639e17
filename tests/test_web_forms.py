"""Forms and answers, without a browser."""

import re
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from mesbg_stats.importers import store
from mesbg_stats.models.model_text import parse_model
from mesbg_stats.models.search import find_units
from mesbg_stats.questions.question import QUESTIONS
from mesbg_stats.research.reports import REPORTS
from mesbg_stats.support import limits
from mesbg_stats.support.words import unknown
from mesbg_stats.web.answers.replays import battle_of
from mesbg_stats.web.asked import read_query
from mesbg_stats.web.forms.carrying import carried
from mesbg_stats.web.forms.finder import suggestions
from mesbg_stats.web.live import pieces_of
from mesbg_stats.web.pages import PAGES
from mesbg_stats.web.prose import for_the_page
from mesbg_stats.web.server.worker import meanwhile


class Fields(HTMLParser):
    """What a browser would send for a form, and the name of every control in it."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.names, self.tags, self.inside = {}, set(), set(), None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.add(tag)
        if tag in ("input", "select", "textarea"):
            self.names.add(name := given.get("name", ""))
            self.inside = (tag, name)
            if name and tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
                self.sent.setdefault(name, []).append(given["value"] or "")
        elif tag == "option" and "selected" in given:
            self.sent.setdefault(self.inside[1], []).append(given["value"] or "")

    def handle_data(self, data):
        if self.inside and self.inside[0] == "textarea":
            self.sent[self.inside[1]], self.inside = [data.removeprefix("\n")], None


def page(name, only_form=False, **fields):
    form = {key: text if isinstance(text, list) else [text] for key, text in fields.items()}
    return {
        each.get("region", "address"): each.get("html", each.get("address"))
        for each in pieces_of(name, form, only_form)
    }


def resent(name, shown, **changes):
    """The parameters that a page's form stands for, once some of its fields are changed."""
    return read_query(urlsplit(page(name, True, **Fields(shown["form"]).sent | changes)["address"]).query)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


@pytest.mark.parametrize("name", QUESTIONS | REPORTS)
def test_a_form_has_every_parameter_and_gives_its_own_address_back(name):
    shown = page(name, only_form=True)
    wanted = (REPORTS.get(name) or QUESTIONS[name]).parameters
    names = Fields(shown["form"]).names
    if "scenario" in wanted:
        names |= Fields(page(name, only_form=True, scenario="straight")["form"]).names | {"start"}
    assert {*wanted, "edition", "seed"} <= {each.partition(".")[0] for each in names}
    assert {key: [text.lower() for text in texts] for key, texts in resent(name, shown).items()} == {
        key: [text.lower() for text in texts] for key, texts in PAGES[name].start.items()
    }


@pytest.mark.parametrize("name", [*(name for name in QUESTIONS if name not in REPORTS), "advise", "worth"])
def test_a_page_opens_with_an_answer_its_files_and_its_command(name):
    shown = page(name, unit="Warrior of Minas Tirith", battles="0") if name == "worth" else page(name)
    assert 'class="sentence"' in shown["verdict"]
    assert all(text in shown["detail"] for text in (".png", ".csv", f"mesbg {name.replace('_', '-')}"))


@pytest.mark.parametrize(
    ("name", "fields", "sentence"),
    [
        ("swim", {"model": "heavy armour + shield", "width": "3"}, '3" wide 50.0% of the time, and drowns 50.0%'),
        (
            "fight",
            {"a": "F4", "b": "F3"},
            "F4 wins the duel 58.3% of the time, slays F3 in 29.2% of rounds, and is slain in 20.8%.",
        ),
        ("fight", {"a": "F4", "b": "F3", "rounds": "100"}, "to the death, F4 slays F3 and lives 58.3% of the time"),
        ("burn", {"model": "D3"}, "Within 3 turns, D3 burns"),
        ("priority", {"turns": "4"}, "Over 4 turns, you win 2.00 of the rolls on average"),
        ("wound", {"attacker": "S3", "target": "D5"}, "Having won the duel, S3 slays D5 33.3% of the time."),
        ("fight", {"a": "2x F4", "b": "2x F3"}, "slays 0.58 models of the F3 side on average, and loses 0.42"),
    ],
)
def test_the_sentence(name, fields, sentence):
    assert sentence in words(page(name, **fields)["verdict"])


def test_buttons_change_the_models():
    shown = page("fight", True, a="3x Uruk-hai Warrior + trapped + F5", b="Cave Troll")
    assert resent("fight", shown, do="swap") == {"a": ["Cave Troll"], "b": ["3x Uruk-hai Warrior + trapped + F5"]}
    assert resent("fight", shown, do="support a")["a"][0].lower().endswith("; uruk-hai warrior + pike + supporting")
    assert resent("fight", page("fight", True, a="F1; F2; F3", b="F4"), do="remove a.1")["a"] == ["F1; F3"]


def test_another_unit_keeps_the_situation_but_not_the_options():
    shown = page("fight", True, a="Uruk-hai Warrior + crossbow + trapped", b="F3")
    assert resent("fight", shown, **{"a.0.unit": "Dwarf Warrior"})["a"] == ["Dwarf Warrior + trapped"]
    assert resent("fight", shown, **{"a.0.unit": "Dwarf Warrior + shield"})["a"] == ["Dwarf Warrior + shield"]


@pytest.mark.parametrize(
    ("name", "fields", "box", "message"),
    [
        ("swim", {"model": "Dwarf Warior + shield + Burly", "width": "3"}, "model.0.unit", "Dwarf Warrior"),
        ("swim", {"model": "Mv6", "width": "wide"}, "width", "not a number"),
        ("swim", {"model": "Mv6", "width": "3", "edition": "1999"}, "edition", "2018"),
        ("cross", {"model": "Mv6", "route": "open 3, river 300"}, "route", "100"),
        ("cross", {"model": "Mv6", "route": "over the hills"}, "route", "Cannot read"),
        ("write", {"source": "Words\n{{ swim( }}"}, "source", "line 2"),
    ],
)
def test_an_error_stands_beside_its_field_and_loses_nothing(name, fields, box, message):
    shown = page(name, **fields)
    assert message in unescape(re.search(rf'id="{box}-error">(.*?)</p>', shown["form"])[1])
    assert resent(name, shown) == {key: [text] for key, text in fields.items()}


def test_what_the_form_cannot_show_is_kept_and_said():
    shown = page("fight", a="F3", b=["F4", "F5"], parts="shield")
    assert "also sets parts and b" in shown["form"]
    assert resent("fight", shown) == {"a": ["F3"], "b": ["F4", "F5"], "parts": ["shield"]}
    assert resent("fight", shown, do="clear") == {"a": ["F3"], "b": ["F4"]}


@pytest.mark.parametrize(
    ("name", "key", "text"),
    [
        ("fight", "a", 'Leader ("><marquee>)'),
        ("fight", "b", '"><marquee>'),
        ("swim", "width", '"><marquee>'),
        ("fight", '"><marquee>', '"><marquee>'),
        ("army", "army", "Name: </textarea><marquee>\nCaptain of Rohan\n2 <marquee>s"),
        ("write", "source", "# <marquee>\n</textarea><marquee> {{ '<marquee>' }}"),
    ],
)
def test_text_stays_text(name, key, text):
    html = "".join(page(name, **{key: text}).values())
    assert "&lt;marquee&gt;" in html
    assert "marquee" not in Fields(html).tags


@pytest.mark.parametrize(
    ("edition", "model"),
    [("2024", "Warrior of Minas Tirith + bow"), ("2018", "Warrior of Minas Tirith + shield + bow")],
)
def test_an_option_replaces_those_that_the_lists_do_not_allow_with_it(edition, model):
    shown = page("swim", True, model="Warrior of Minas Tirith + shield", edition=edition)
    assert resent("swim", shown, **{"model.0.option": ["shield", "bow"]})["model"] == [model]


def test_one_tap_puts_a_name_right_and_keeps_the_rest():
    shown = page("fight", True, a="2x Dwarf Warior + shield", b="F3")
    assert '<button name="a.0.unit" value="Dwarf Warrior"' in shown["form"]
    tapped = resent("fight", shown, **{"a.0.unit": ["Dwarf Warior", "Dwarf Warrior"]})
    assert tapped["a"] == ["2x Dwarf Warrior + shield"]
    shown = page("army", True, army="Lurtz\n2 Captains with shields")
    assert '<button name="army.0.line2" value="2 Captain of Rohan with shields"' in shown["form"]


def test_a_word_that_is_left_off_a_row_is_shown_with_the_list():
    assert "left off: 'lasers'" in words(page("army", True, army="Captain of Rohan with lasers")["form"])


def test_a_wall_is_charted_turn_by_turn():
    assert "1 83 2 97 3 " in words(page("jump", model="Mv6", height="1")["verdict"])  # all but a 1, each turn


def test_many_rules_are_sorted_under_their_models_without_their_titles():
    detail = words(page("fight", a="Boromir of Gondor", b="Lurtz", play="best")["detail"]).partition("Left out")[0]
    assert "Strikes Lurtz, Strength 4 against 6 (5+)" in detail.partition("To Boromir of Gondor")[2]


def test_every_line_of_the_crib_builds():
    lines = re.findall(r"<dt><code>(.+?)</code>", page("write", True)["form"])
    assert "Boromir usually wins the duel" in page("write", source="\n\n".join(map(unescape, lines)))["verdict"]


def test_footers_are_no_error_and_a_stated_total_does_not_outlive_a_row():
    shown = page(
        "army",
        True,
        army="Captain of Rohan\n2 Riders of Rohan\n2 Riders of Rohan\nTotal: 101 points\n\nPosts: 312\n3 replies",
    )
    assert "Skipped" in shown["form"]
    assert not re.search(r'class="error"[^>]*>[^<]*(Posts|replies)', shown["form"])
    emptied = page("army", True, **Fields(shown["form"]).sent | {"army.0.line2": ""})
    assert "73 points, 3 models;" in emptied["form"]


@pytest.mark.parametrize(("ending", "tone"), [("", "good"), ("\n\nPosts: 9", "good"), ("\n\n- Lurtz", "unsure")])
def test_a_verdict_is_green_only_if_no_line_is_in_doubt(ending, tone):
    shown = page("army", True, army=f"Captain of Rohan\n2 Riders of Rohan{ending}")
    assert f'<p class="{tone}">Legal' in shown["form"]
    assert 'href="/data"' not in shown["form"]


def test_a_shipped_list_is_taken_by_its_name():
    assert "Legal, as far as we can check, as Kingdom of Rohan" in page("army", True, army="rohan")["form"]


def test_a_row_is_mended_in_place():
    shown = page("army", True, army="My list\n\nCaptain of Rohan\n6 Flying pigs\n2 Riders of Rohan")
    assert "left out" in shown["form"]
    mended = resent("army", shown, **{"army.0.line4": "6 Warriors of Rohan"})
    assert mended["army"] == ["My list\n\nCaptain of Rohan\n6 Warriors of Rohan\n2 Riders of Rohan"]


def test_one_round_is_fought_for_that_round_and_more_by_best_play():
    assert "eager play" in page("fight", a="Might1", b="F3")["verdict"]
    assert "best play" in page("fight", a="Might1", b="F3", rounds="2")["verdict"]


def test_a_volley_at_several_models_counts_the_slain():
    verdict = words(page("shoot", shooter="6x Sv4 + crossbow", target="20x D3")["verdict"])
    assert "slays 1.50 of the 20 models" in verdict  # half of the six shots hit, and half of those wound


def errors_in(shown):
    return {box: unescape(text) for box, text in re.findall(r'id="([^"]+)-error">(.*?)</p>', shown["form"])}


@pytest.mark.parametrize(
    ("name", "fields", "messages"),
    [
        ("leap", {"width": "wide", "depth": "400", "seed": "-1"}, {"width": "wide", "depth": "400", "seed": "-1"}),
        ("swim", {"model": "Dwarf Warior", "width": ""}, {"model.0.unit": "Warior", "width": "Give the width"}),
        ("fight", {"a": "0x Dwarf Warior", "rounds": "0"}, {"a.0.unit": "Warior", "a.0.count": "0", "rounds": "0"}),
        ("fight", {"a": "Lurtz + near (Xyzzy) + lasers"}, {"a.0.near": "Xyzzy", "a.0.more": "lasers"}),
        ("cast", {"power": "Transfix", "will": "9"}, {"will": "has 6 Will"}),
        ("thrown_rider", {"model": "Lurtz"}, {"model": "no mount"}),
        ("cross", {"route": "open 400, river 300"}, {"route": "not 400.0. The river"}),
        ("rank", {"top": "x", "by": "looks"}, {"top": "not a number", "by": "slaying"}),
    ],
)
def test_every_bad_field_has_its_own_message(name, fields, messages):
    errors = errors_in(page(name, **fields))
    assert errors.keys() == messages.keys()
    assert all(messages[box] in message for box, message in errors.items())


@pytest.mark.parametrize("count", ["abc", "-1", "2.5", "0", "500", "1+1", "a;b", "(x"])
def test_a_bad_count_leaves_the_name_and_the_ticks_alone(count):
    shown = page("fight", True, a="Dwarf Warrior + shield", b="F3")
    slipped = page("fight", **Fields(shown["form"]).sent | {"a.0.count": count})
    assert errors_in(slipped).keys() == {"a.0.count"}
    assert resent("fight", slipped, **{"a.0.count": "2"})["a"] == ["2x Dwarf Warrior + shield"]


@pytest.mark.parametrize("slip", ["Dwarf Warior", ""])
def test_a_slip_in_a_name_drops_nothing(slip):
    shown = page("fight", True, a="3x Dwarf Warrior + shield + Might1 + trapped", b="F3")
    slipped = page("fight", **Fields(shown["form"]).sent | {"a.0.unit": slip})
    mended = resent("fight", slipped, **{"a.0.unit": "Dwarf Warrior"})
    assert sorted(mended["a"][0].lower().split(" + ")) == ["3x dwarf warrior", "might1", "shield", "trapped"]


def test_a_decimal_comma_in_a_box_is_one_number_and_in_an_old_link_is_two():
    assert resent("swim", page("swim", True), width="2,5")["width"] == ["2.5"]
    linked = page("swim", width="2,5")
    assert "runs from" in linked["verdict"]
    assert resent("swim", linked)["width"] == ["2, 5"]


@pytest.mark.parametrize(
    "link",
    [
        "/fight?a=1..3x+Uruk-hai+Warrior+%2B+shield&b=Lurtz+%2B+Might1+%2B+near+(Cave+Troll)&rounds=1,2&play=eager",
        "/fight?a=F4&b=F3&b=F5&parts=shield&each=true&edition=2018,2024&might_price=0.1&method=exact&trials=1,000",
        "/shoot?shooter=8x+Ranger+of+Gondor&target=Rider+of+Rohan&in_the_way=wall&in_the_way=4&readings=no-floor",
        "/cast?caster=Will3&casting_value=3..5&will=1..4",
        "/cross?model=Dwarf+Warrior&model=Mv6&route=open+2..4,+gap+1+depth+4&turns=3",
    ],
)
def test_a_link_of_1_1_0_answers_and_its_form_keeps_all_of_it(link):
    name, _, query = link.removeprefix("/").partition("?")
    shown = page(name, **read_query(query))
    assert 'class="sentence"' in shown["verdict"]
    sent_again = page(name, **Fields(shown["form"]).sent)
    assert re.findall(r"[\d.]+%", sent_again["verdict"]) == re.findall(r"[\d.]+%", shown["verdict"])


def test_actions_speak_of_the_form_as_it_was_seen():
    shown = page("fight", True, a="F1; F2; F3", b="F4")
    pressed = resent("fight", shown, do=["swap", "remove a.0", "remove a.0", "remove a.1", "add b"])
    assert pressed == {"a": ["F4; F4"], "b": ["F3"]}


def test_another_model_is_not_another_supporter():
    shown = page("fight", True, a="F4; spear + supporting", b="F3")
    assert resent("fight", shown, do="add a")["a"] == ["F4; spear + supporting; F4"]


def test_a_hero_who_takes_the_place_of_warriors_is_one_model():
    assert resent("shoot", page("shoot", True), **{"shooter.0.unit": "Lurtz"})["shooter"] == ["Lurtz"]


def test_two_heroes_open_on_a_fight_to_the_death_unless_one_round_was_chosen():
    chosen = resent("fight", page("fight", True, a="Lurtz"), **{"b.0.unit": "Boromir of Gondor"})
    assert chosen["rounds"] == ["100"]
    one_round = page("fight", True, a="Lurtz", b="Boromir of Gondor")
    assert "rounds" not in resent("fight", one_round, **{"b.0.unit": "Captain of Rohan"})


def test_one_round_shows_heroic_strike_by_either_or_both():
    compared = words(page("fight", a="F4 Might1", b="F4 W2 Might1")["compare"])
    rows = re.search(r"Nobody (\S+) .*? F4 Might1 (\S+) .*? F4 W2 Might1 (\S+) .*? Both (\S+)", compared)
    # The Striker wins ties but has no Might left, so he needs a higher die than the other's, or two sixes: 16 in 36.
    assert rows.groups() == ("50.0%", "44.4%", "55.6%", "50.0%")


def test_a_power_that_is_always_resisted_says_what_that_costs():
    shown = page("cast", caster="Will3", target="Will1 Might6", casting_value="4")
    assert "can always resist it, but on average that costs" in words(shown["verdict"])
    assert "Target's Might spent 1 die 0.0%" in words(shown["compare"])
    assert "3 dice" in shown["compare"]
    assert "4 dice" not in shown["compare"]


def test_the_stores_of_a_hero_are_set_from_menus():
    shown = page("cast", True, target="Boromir of Gondor + Might2", power="Transfix")
    assert Fields(shown["form"]).sent["target.0.option"] == ["Might2"]
    assert resent("cast", shown, **{"target.0.option": ["Will0", "W1"]})["target"] == ["Boromir of Gondor + Will0 + W1"]


def test_every_army_bonus_on_offer_is_taken():
    for unit in find_units():
        for bonus in re.findall(r'value="(army bonus [^"]+)"', page("courage", True, model=unit.name)["form"]):
            assert parse_model(f"{unit.name} + {unescape(bonus)}").name == unit.name
    assert "army bonus (Rohan)" not in page("courage", True, model="Warrior of Rohan")["form"]


@pytest.mark.parametrize(
    ("route", "after"),
    [("open 24", "open 10.5, open 3, open 10.5"), ("open 4, river 3, open 4", "open 4, river 3, open 3, open 4")],
)
def test_a_new_leg_of_a_battle_is_half_way_between_the_armies(route, after):
    assert resent("battle", page("battle", True, route=route), do="add route")["route"] == [after]


def test_the_stances_name_the_armies():
    shown = page("battle", True, a="Name: Ours\nLurtz", b="Name: Theirs\nCaptain of Rohan", scenario="straight")
    assert "Ours advances, and Theirs holds" in shown["form"]


def test_the_ground_between_two_lines_is_only_for_a_straight_fight():
    assert "route.0.kind" not in Fields(page("battle", True)["form"]).names
    from_an_old_link = page("battle", True, route="open 8, river 3", width="36")
    assert Fields(from_an_old_link["form"]).sent["scenario"] == ["straight"]
    assert resent("battle", from_an_old_link, scenario="Domination").keys() == {"a", "b", "scenario"}


def test_orders_stay_with_their_side():
    shown = page("battle", a="Name: Ours\nLurtz", b="Name: Theirs\nCaptain of Rohan", orders=["", "hold"], trials="1")
    assert "orders for Theirs: hold" in shown["verdict"]
    assert "--orders none --orders hold" in words(shown["detail"])
    assert resent("battle", shown)["orders"] == ["", "hold"]
    assert resent("battle", shown, do="swap")["orders"] == ["hold", ""]


def test_a_late_battle_is_replayed_without_those_before_it():
    result, replay = battle_of({"a": ["F3"], "b": ["F3"], "number": ["5000"]})
    assert (result.battles, replay.number) == (1, 5000)


def next_tab(name, other, **fields):
    (found,) = carried(name, other, Fields(page(name, True, **fields)["form"]).sent)
    return read_query(urlsplit(found["address"]).query), found["note"]


@pytest.mark.parametrize("other", ["wound", "shoot", "cast", "courage", "swim", "climb", "charge", "thrown_rider"])
@pytest.mark.parametrize("ours", ["2x Rider of Rohan + charging", "F4 + shield + shielding; spear + supporting", "Xyz"])
def test_every_tab_opens_on_a_question_that_answers(other, ours):
    typed, _ = next_tab("fight", other, a=ours, b="3x Uruk-hai Warrior + trapped")
    assert 'class="sentence"' in page(other, **typed)["verdict"]


def test_a_tab_takes_along_what_it_can_and_names_what_it_cannot():
    typed, note = next_tab("fight", "shoot", a="Khazâd Guard", b="Lurtz + trapped")
    assert typed == {"shooter": ["8x Ranger of Gondor"], "target": ["Lurtz"]}
    assert note.startswith("Khazâd Guard cannot")


def test_a_list_goes_along_even_if_it_needs_mending_but_bare_stats_are_no_list():
    assert next_tab("army", "improve", army="3 Flying pigs") == ({"army": ["3 Flying pigs"]}, "")
    assert next_tab("battle", "improve", a="F3")[0]["army"] == PAGES["improve"].start["army"]


def test_the_terrain_goes_between_improve_and_battle():
    route = "open 8, river 3, open 8"
    assert next_tab("improve", "battle", route=route)[0]["route"] == [route]
    assert next_tab("battle", "improve", route=route)[0]["route"] == [route]


@pytest.mark.parametrize(
    ("text", "worded"),
    [
        ("2x Warrior + shield + spear + trapped wins.", "2× Warrior with shield and spear, trapped wins."),
        (
            "'Rider + charging + lance' cannot climb; see `rules`.",
            "'Rider, charging, with lance' cannot climb; see rules.",
        ),
        ("Write a model like this: '2x Orc + shield'.", "Write a model like this: '2x Orc + shield'."),
        (
            "Would matter if you stated it: Bane, with 'near (Elf + Hero)' or 'charging + trapped' on the enemy.",
            "Would matter in another situation: Bane, if Elf Hero is near or charging and trapped on the enemy.",
        ),
        ("It rolls 4 + 1, and needs 5+ to wound.", "It rolls 4 + 1, and needs 5+ to wound."),
    ],
)
def test_prose_has_no_model_text_unless_that_is_to_be_typed(text, worded):
    assert for_the_page(text) == worded


def test_the_finder_says_how_many_it_leaves_out():
    (found,) = suggestions({"search": [""]})
    assert found["more"].startswith(f"And {len(find_units()) - len(found['units'])} more")


def test_a_slip_in_one_word_of_a_long_name_is_nearer_than_a_short_name():
    names = ["Dragon", "Aragorn, King Elessar", *(f"Orc {number}" for number in range(12))]
    assert str(unknown("unit", "Aragron", names)).endswith("Did you mean Aragorn, King Elessar?")


def test_a_unit_of_another_edition_says_so():
    store.keep("nowforwrath-2024.json", Path(__file__).with_name("fixtures").joinpath("units-2024.json").read_bytes())
    shown = page("courage", model="Ford Guard", edition="2018")
    assert "not among the units of the 2018 edition" in errors_in(shown)["model.0.unit"]
    assert 'href="/data"' in shown["verdict"]
    assert "units of the 2018 edition" in page("army", True, army="Lurtz\n2 Ford Guard", edition="2018")["form"]


def test_the_command_too_names_the_edition_that_lacks_a_unit(mesbg):
    store.keep("nowforwrath-2024.json", Path(__file__).with_name("fixtures").joinpath("units-2024.json").read_bytes())
    _, _, errors = mesbg("courage", "Ford Guard", "--edition", "2018")
    assert "not among the units of the 2018 edition" in errors


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("worth", {"unit": "Knight of Minas Tirith"}),
        ("rank", {"by": "worth", "army": "Minas Tirith", "kind": "cavalry"}),
    ],
)
def test_a_price_is_told_with_an_allowance_for_luck(name, fields):
    assert "clearly" in words(page(name, battles="10", **fields)["verdict"]).lower()


def test_a_search_waits_for_its_button_and_shows_the_best_list_as_it_goes():
    fields = {"army": "Captain of Rohan\n4 Warriors of Rohan with shields", "opponents": "10x Moria Goblin Warrior"}
    assert "Search for a better list" in page("improve", **fields)["verdict"]
    sent = []
    token = meanwhile.set(sent.append)
    shown = page("improve", **fields, battles=str(limits.FEWEST_TO_SEARCH), run="yes")
    meanwhile.reset(token)
    assert any("best list so far" in piece["html"] for piece in sent if isinstance(piece, dict))
    assert "mesbg improve list-1.txt" in shown["detail"]


def test_each_what_if_has_its_own_figures_and_a_link_to_them():
    compared = page("fight", a="F3 + trapped", b="F3")["compare"]
    assert "As it is 50.0% 25.0% 37.5% Not trapped 50.0% 25.0% 25.0%" in words(compared)  # two rolls of 4+, or one
    assert '<a href="/fight?a=F3&amp;b=F3">Not trapped' in compared


def test_a_warrior_takes_one_option_in_place_of_another():
    compared = words(page("swim", model="Warrior of Minas Tirith + shield", width="3")["compare"])
    assert "Bow instead 9 pts 66.7%" in compared  # it sinks on a 1 or a 2, for its armour alone


def test_the_turns_of_a_swim_leave_out_those_who_drown():
    compared = words(page("swim", model="heavy armour", width="6")["compare"])
    assert "As it is 44.4% 2.00 No heavy armour 72.2% 1.77" in compared  # unladen, a 6 crosses at once: 1 in 6


def test_a_volley_is_charted_by_the_number_of_shooters():
    assert "1 25 2 44 3 58" in words(page("shoot", shooter="2x Sv4 + crossbow", target="D3")["compare"])


def test_a_round_that_slays_nobody_tells_the_wounds():
    assert "W3 loses 0.25 Wounds and W2 loses 0.25 Wounds" in words(page("fight", a="W3", b="W2")["verdict"])


def test_a_new_caster_starts_with_a_power_of_its_own():
    shown = page("cast", True, caster="Will3", power="Black Dart")
    assert resent("cast", shown)["power"] == ["Black Dart"]
    assert resent("cast", shown, **{"caster.0.unit": "Gandalf the Grey"})["power"] == ["Protection of the Valar"]


@pytest.mark.parametrize(
    ("search", "first", "is_missing"),
    [("ar", "Aragorn", False), ("khaz", "Khazâd", False), ("bormir", "Boromir", True)],
)
def test_a_few_letters_find_a_unit(search, first, is_missing):
    (found,) = suggestions({"search": [search]})
    assert (found["units"][0]["name"].startswith(first), bool(found["note"])) == (True, is_missing)


def test_a_missing_unit_leads_to_the_import_and_not_to_a_terminal():
    for shown in (
        page("fight", a="Shelob"),
        page("courage", model="Dragon"),
        page("army", True, army="Captain of Rohan\n2 Mumaks"),
    ):
        assert 'href="/data"' in shown["form"]
        assert "mesbg units" not in "".join(shown.values())


def test_a_battles_verdict_says_when_the_points_are_unequal():
    def verdict(orcs):
        return page("battle", a="5x Warrior of Minas Tirith", b=f"{orcs}x Mordor Orc Warrior", trials="10")["verdict"]

    assert "The points are unequal: 40 for" in verdict(4)
    assert "unequal" not in verdict(8)
