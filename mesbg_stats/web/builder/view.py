"""The task that makes a request's taps, and draws the list that they leave."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...armies import parse_army
from ...armies.armoury import armoury_for
from ...armies.legality.warbands import size_of
from ...armies.plan import Entry, Plan
from ...questions.parameters import DEFAULT_EDITION
from ...research.listings.muster_roll import rows_to_mend, verdict
from ...rulebook.army_lists import Place
from ...rulebook.editions import edition_named
from ...support.errors import BadInput
from ...support.words import fold
from ..asked import Typed
from ..look_up.index import Facts, army_lists_of, link_to, mention
from ..look_up.units import rank_in
from ..rendering import has_imports, render
from . import choices
from .sheet import Sheet, loses_words
from .taps import make_taps


def row_facts(plan: Plan, row: Entry, place: Place) -> Facts:
    options = []
    for option in choices.open_options(plan, row, place):
        assert row.unit
        points = plan.armoury.price(row.unit, option, place)
        options.append({"name": option.name, "points": points, "taken": row.options.count(option)})
    return {
        "name": row.name,
        "link": mention("unit", row.name, plan.armoury.edition.name)["link"] if row.unit else None,
        "count": row.count,
        "points": plan.price(row, place) if row.unit else row.stated,
        "wargear": ", ".join(dict.fromkeys(row.parts)),
        "options": options,
        "problem": row.reason,
    }


def follower_facts(plan: Plan, number: int) -> list[Facts]:
    captain = plan.captain(plan.bands[number])
    place = plan.places[number]
    if not captain or not place.army_list:
        return []
    found = []
    for unit in choices.followers(plan, captain, place):
        ways = []
        for option, row in choices.ways_to_take(plan, unit, place):
            has = sum(each.count for each in plan.bands[number][1:] if each.label == row.label)
            ways.append({"option": option.name if option else "", "points": plan.price(row, place), "has": has})
        found.append({"name": unit.name, "ways": ways})
    return found


def warband_facts(plan: Plan, number: int) -> Facts:
    band = plan.bands[number]
    place = plan.places[number]
    captain = plan.captain(band)
    rows = [row_facts(plan, row, place) for row in band]
    return {
        "is_led": captain is not None,
        "is_general": captain is not None and number == plan.general,
        "rank": rank_in(plan.armoury, captain, place.army_list) if captain and place.army_list else "",
        "followers": size_of(band[1:]),
        "room": plan.armoury.room(captain, place.army_list) if captain else 0,
        "rows": rows,
        "can_add": follower_facts(plan, number),
    }


def captain_facts(sheet: Sheet, plan: Plan) -> list[tuple[str, list[Facts]]]:
    """The heroes who can start a warband, under their tiers."""
    found = []
    for home in sheet.open_lists:
        for unit in choices.captains(plan, home):
            place = choices.place_of(plan, home, Entry(unit))
            points = plan.price(choices.as_it_comes(plan, unit, place), place)
            found.append({"name": unit.name, "points": points, "rank": rank_in(plan.armoury, unit, home)})
    return [(str(rank), list(heroes)) for rank, heroes in groupby(found, key=lambda hero: hero["rank"])]


def list_facts(sheet: Sheet, text: str) -> Facts:
    """Its figures and legality are those of its text, as every other page reads it."""
    plan = sheet.plan()
    edition = sheet.armoury.edition.name
    army = parse_army(text, edition) if plan.bands else None
    tone = "error"
    if army and not army.problems:
        tone = "good" if army.checked_as and not army.doubts and not rows_to_mend(army) else "unsure"
    return {
        "army": army,
        "verdict": verdict(army) if army else "",
        "tone": tone,
        "warbands": [warband_facts(plan, number) for number in range(len(plan.bands))],
        "captains": captain_facts(sheet, plan),
    }


def army_list_names(edition: str) -> dict[str, list[str]]:
    """By their side."""
    armoury = armoury_for(edition)
    names: dict[str, list[str]] = {"good": [], "evil": []}
    for key in army_lists_of(armoury):
        army = armoury.lists[key]
        names.setdefault(army.side or "other", []).append(army.name)
    return {side: sorted(each, key=fold) for side, each in names.items()}


def built(typed: Typed) -> Iterator[dict[str, Any]]:
    """`is_retyped` says that the taps have put the player's own wording aside."""
    edition = edition_named(typed.get("edition", [DEFAULT_EDITION])[0]).name
    text = typed.get("army", [""])[0]
    taps = typed.get("do", [])
    is_retyped = False
    try:
        sheet = Sheet.read(text, edition)
        as_it_was = sheet.text()
        refusals = make_taps(sheet, taps)
        new_text = text if sheet.text() == as_it_was else sheet.text()
        sheet = Sheet.read(new_text, edition)
        facts = list_facts(sheet, new_text)
        is_retyped = new_text != text and loses_words(text, as_it_was)
        text = new_text
    except BadInput as problem:
        facts = {"unread": str(problem)}
        sheet = Sheet(armoury_for(edition))
        refusals = []
    html = render(
        "builder/list",
        sheet=sheet,
        text=text,
        edition=edition,
        refusals=refusals,
        army_lists=army_list_names(edition),
        link_to=link_to,
        **facts,
    )
    yield {
        "text": text,
        "html": html,
        "title": sheet.name,
        "edition": edition,
        "has_imports": has_imports(edition),
        "is_retyped": is_retyped,
        "is_read": "unread" not in facts,
    }
