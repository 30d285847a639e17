"""One battle as a page of its own."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...questions.battle_result import BattleResult
from ...questions.battle_setting import first_turn
from ...questions.battle_tables import BattleFindings
from ...questions.packed_positions import packed
from ...questions.parameters import Parameter, read_options
from ...support import limits
from ...support.errors import BadInput
from ..asked import Typed, address, filled, tables_of

if TYPE_CHECKING:
    from ...battles.results.replay import Replay
    from ...battles.setup.matchup import Matchup

IN_A_FRAME = "<style>body { padding: 0 3px } h1, footer { display: none }</style>"  # the page around it says these
NUMBER = Parameter("number", "whole", "Battle's number", "The battle to replay.", 1, limits.BATTLES, default=1)
KEPT = ("a", "b", "table", "edition", "readings")  # of a battle, in a link to one of its positions


def battle_of(typed: Typed) -> tuple[BattleResult, "Replay"]:
    """A battle depends on its seed and number alone, so the ones before it are not played."""
    from ...battles.results.replay import Replay  # numba is slow to import

    number = read_options(filled(typed), {"number": NUMBER})["number"]
    asked = {name: texts for name, texts in typed.items() if name != "number"}
    table = tables_of("battle", asked | {"trials": ["1"]})[0]
    if not isinstance(table, BattleFindings):
        raise BadInput("A replay needs one pair of stances.")
    result = table.result
    return result, Replay(result.matchup, number, result.seed or 0)


def what_now_link(typed: Typed, matchup: "Matchup", position: dict[str, Any]) -> str:
    """A stance goes along as the order that it is."""
    from ...battles.setup.orders import orders_by_side

    given = filled(typed)
    stances = matchup.field.stances or ("", "")
    orders = ["; ".join(filter(None, pair)) for pair in zip(stances, orders_by_side(matchup.field.orders), strict=True)]
    kept = {name: given[name] for name in KEPT if name in given} | filled({"orders": orders})
    return address("what_now", kept, start=packed(position))


def call(function: str, *arguments: Any) -> str:
    """Of a function in the replay's own script."""
    text = json.dumps(arguments).replace("<", "\\u003c")
    return f"<script>{function}(...{text})</script>\n"


def page_of(typed: Typed, where: str) -> Iterator[str]:
    """A task: the page in pieces. The chance to win from each turn takes longest, and comes last."""
    from ...battles.results.chances import BATTLES, chances_from

    result, replay = battle_of(typed)
    page, _, end = replay.html().rpartition("</body>")
    yield page.replace("</head>", f"{IN_A_FRAME}</head>", 1) if where == "in the page" else page
    turns = range(first_turn(result.matchup) + 1, replay.data["turns"] + 1)
    positions = [replay.position(turn) for turn in turns]
    links = {} if where == "saved" else {each["turn"]: what_now_link(typed, result.matchup, each) for each in positions}
    yield call("expectChances", list(turns), replay.data["winner"], BATTLES, links)
    for turn, shares in zip(turns, chances_from(result.matchup, result._terms, positions, replay.seed), strict=True):
        yield call("showChance", turn, shares)
    yield f"</body>{end}"
