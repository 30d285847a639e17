"""What was played, in words: the scenarios, the table, the orders and the cap on turns."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..phases.movement.route import INCH, Leg
from ..support.words import counted, fold, listing, sentence_case, split

if TYPE_CHECKING:
    from ..battles.setup.matchup import Matchup

GROUND = {"open": "open ground", "difficult": "difficult ground", "shallow": "shallow water"}
TERRAIN = {"open": "no terrain", "light": "light terrain", "standard": "standard terrain", "dense": "dense terrain"}
MOST_NAMED = 4  # scenarios


def first_turn(matchup: "Matchup") -> int:
    """The turns that were over before these battles began."""
    return 0 if matchup.start is None else int(matchup.start.state.turn)


def scenarios_in_words(matchup: "Matchup") -> str:
    from ..battles.setup.scenarios import matched_scenarios

    files = matchup.scenario_files
    if not files:
        return "a straight fight"
    if set(files) == set(matched_scenarios()):
        return f"matched play: all {len(files)} scenarios, equally often"
    if len(files) == 1:
        return files[0].name
    if len(files) > MOST_NAMED:
        return f"{len(files)} scenarios, equally often"
    return f"{listing(matchup.scenario_names)}, equally often"


def leg_in_words(leg: Leg) -> str:
    return f'{leg.length / INCH:g}" of {GROUND.get(leg.kind, leg.kind)}'


def table_in_words(matchup: "Matchup") -> str:
    setup = matchup.setup
    table = matchup.field.table
    size = f'{setup.width:g}" by {setup.depth:g}"'
    if matchup.start is not None:
        return f"on from the start of turn {first_turn(matchup) + 1}, on that position's table"
    if table is None:
        return f'{listing(map(leg_in_words, matchup.route))}, on a table {setup.width:g}" wide'
    if isinstance(table, str) and fold(table) in TERRAIN:
        afresh = ", laid out afresh for each battle" if setup.cover else ""
        return f"a table {size} with {TERRAIN[fold(table)]}{afresh}"
    return f"the table of {Path(table).name}, {size}"


def orders_in_words(matchup: "Matchup") -> list[str]:
    from ..battles.setup.orders import orders_by_side

    phrases = []
    stances = matchup.field.stances
    if stances and stances[0] == stances[1]:
        phrases.append(f"both {stances[0]}")
    elif stances:
        phrases.append(listing(f"{name} {stance}s" for name, stance in zip(matchup.names, stances, strict=True)))
    for name, orders in zip(matchup.names, orders_by_side(matchup.field.orders), strict=True):
        if orders.strip():
            phrases.append(f"orders for {name}: {listing(split(orders, ';'))}")
    if not phrases and not matchup.scenario_files:
        phrases.append("each side holds while its shooting pays")
    return phrases


def setting_in_words(matchup: "Matchup") -> str:
    phrases = [scenarios_in_words(matchup), table_in_words(matchup), *orders_in_words(matchup)]
    if matchup.field.reinforcements:
        phrases.append(f"reinforcements: {matchup.field.reinforcements}")
    phrases.append(f"up to {counted(matchup.turns, 'turn')}")
    return sentence_case("; ".join(phrases))
