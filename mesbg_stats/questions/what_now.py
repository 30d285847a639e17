"""The odds from a position, and the choices at hand in it, ranked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..battles.setup.forces import AnyForce, Force
from ..support import limits
from ..support.number_formats import signed
from ..support.words import counted, from_to, split
from . import battle_tables
from .battle import battle
from .battle_arguments import AnyStart
from .battle_result import BattleResult
from .choice_race import Choice, Topic, clear_margin, race
from .findings import Column, Findings, Plot, Row
from .parameters import DEFAULT_SEED, Parameter

if TYPE_CHECKING:
    from ..battles.setup.forced import AtHand
    from ..battles.setup.matchup import Matchup

SIDES = ("a", "b")
USUAL_TRIALS = 2_000
ODDS_SHARE = 5  # one battle in so many is for the odds, and the rest are for the choices
HUNTED = 2  # the enemy's dearest kinds of hero, each of which is tried as a target
LEFT_TO_THE_COMPUTER = "Leave it to the computer"
AGAINST = {
    LEFT_TO_THE_COMPUTER: "the computer's own choice",
    "Move first": "moving first",
    "Move second": "moving second",
}
SIDE = Parameter("side", "choice", "Side to advise", "The army whose choices are ranked.", choices=SIDES)
PRIORITY = Parameter(
    "priority", "choice", "Priority", "The army that moves first this turn, if that is already settled.", choices=SIDES
)
TRIALS = Parameter(
    "trials", "whole", "Trials", "About how many battles to play in all.", 100, limits.BATTLES, "battles"
)
GAIN = Column("gain", "Gain", "change")
METHOD = (
    "A gain is in points of the chance to win, with a draw as half. Each choice is played out on the same dice, and "
    "the computer plays on from there. Weaker choices are dropped early, which flatters the leader a little; "
    "'clearly' allows for that, and for the number of choices."
)


@dataclass(frozen=True, repr=False)
class WhatNow:
    """`odds` is the battle from here. `choices` has a row for each choice, and `advice` a sentence for each topic."""

    odds: BattleResult
    side: str
    trials: int
    choices: list[Row]
    advice: dict[str, str]

    @property
    def name(self) -> str:
        return self.odds.names[SIDES.index(self.side)]

    @property
    def summary(self) -> str:
        clear = [row["choice"] for row in self.choices if row["advised"]]
        return (
            f"Clearly better for {self.name}: {'; '.join(clear)}."
            if clear
            else f"No choice is clearly better for {self.name}."
        )

    def findings(self) -> list[Findings]:
        columns = [Column("topic", "Topic"), Column("choice", "Choice"), GAIN]
        columns += [Column("low", "95% from", "change"), Column("high", "to", "change")]
        columns += [Column("battles", "Battles", "count"), Column("verdict", "Verdict")]
        notes = [*(f"{topic}: {words}" for topic, words in self.advice.items()), METHOD]
        battles = from_to([row["battles"] for row in self.choices] or [self.odds.battles], "battle")
        basis = f"{self.odds.edition} rules; {battles} for each choice; seed {self.odds.seed}."
        ranking = Findings(f"The choices for {self.name}", self.summary, self.choices, columns, basis, notes)
        ranking.plot = Plot(GAIN.with_at_most(0), ("choice",), interval=True)
        return [battle_tables.verdict(self.odds), ranking]

    def __repr__(self) -> str:
        lines = [f"{topic}: {words}" for topic, words in self.advice.items()]
        return "\n".join([repr(self.odds), "", f"The choices for {self.name}", *lines])


def fresh_deployment(a: AnyForce | Force, b: AnyForce | Force, **setting: Any) -> dict[str, Any]:
    """The position in which the first of some battles begins."""
    return battle(a, b, trials=1, **setting).replay(1).position(1)


def orders_to_try(matchup: "Matchup", side: int) -> list[str]:
    from ..battles.setup.forced import name_of, on_table

    assert matchup.start is not None
    enemies = sorted(on_table(matchup, matchup.start, 1 - side), key=lambda each: -matchup.setup.entries[each].points)
    heroes = [name_of(matchup, each) for each in enemies if matchup.setup.traits[matchup.setup.entries[each].kind].hero]
    targets = list(dict.fromkeys(heroes))[:HUNTED]
    skirmish = f"skirmish until turn {min(limits.TURNS, int(matchup.start.state.turn) + 3)}"
    marks = [f"hunt {name}" for name in targets] + [f"avoid {name}" for name in targets[:1]]
    return ["advance", "hold", skirmish, "heroes together", *marks]


def order_choices(matchup: "Matchup", side: int) -> Iterator[tuple[str, "Matchup"]]:
    """Each takes the place of the orders that the side has."""
    from ..battles.setup.orders import orders_by_side

    given = orders_by_side(matchup.field.orders)
    for order in ["", *orders_to_try(matchup, side)]:
        if split(order, ";") != split(given[side], ";"):
            orders = (given[0], order) if side else (order, given[1])
            label = order[0].upper() + order[1:] if order else "No orders"
            yield label, matchup.with_players(matchup.field.weights, orders)


def label_of(choice: "AtHand", others: Sequence["AtHand"], matchup: "Matchup") -> str:
    """Models of one name are told apart by their ids."""
    from ..battles.results.positions.forms import id_of

    if [other.label for other in others].count(choice.label) == 1:
        return choice.label
    forced = choice.forced[0]
    ids = dict.fromkeys(id_of(matchup, number) for number in (forced.model, forced.target) if number >= 0)
    return f"{choice.label} ({' on '.join(ids)})"


def with_priority(matchup: "Matchup", priority: str | None) -> "Matchup":
    from ..battles.setup.forced import priority_to, with_forced

    return with_forced(matchup, priority_to(SIDES.index(priority))) if priority else matchup


def topics_of(matchup: "Matchup", side: int, priority: str | None) -> list[Topic]:
    from ..battles.setup.forced import choices_at_hand, with_forced

    settled = with_priority(matchup, priority)
    usual = Choice(LEFT_TO_THE_COMPUTER, settled)
    at_hand = choices_at_hand(matchup, side)
    rivals: dict[str, list[Choice]] = {}
    for each in at_hand:
        choice = Choice(label_of(each, at_hand, matchup), with_forced(settled, each.forced))
        rivals.setdefault(each.topic, []).append(choice)
    rivals["Orders"] = [Choice(label, with_priority(other, priority)) for label, other in order_choices(matchup, side)]
    first, second = rivals.pop("Priority")
    topics = [] if priority else [Topic("Priority", second, [first])]
    return topics + [Topic(name, usual, choices) for name, choices in rivals.items()]


def verdict_on(topic: Topic, rival: Choice, margin: float) -> str:
    if topic.changes_nothing(rival):
        return "changed nothing"
    if abs(topic.gain(rival)) < margin * topic.error(rival):
        return "too close to call"
    return "clearly better" if topic.gain(rival) > 0 else "clearly worse"


def rows_of(topic: Topic, margin: float) -> list[Row]:
    rows: list[Row] = []
    for rival in topic.ranked():
        low, high = topic.interval(rival)
        row: Row = {"topic": topic.name, "choice": rival.label, "against": topic.reference.label}
        row |= {"gain": topic.gain(rival), "low": low, "high": high, "battles": len(rival.scores)}
        rows.append(row | {"verdict": verdict_on(topic, rival, margin), "advised": False})
    best = rows[0]
    if topic.name == "Priority" and best["gain"] < 0:  # it is one against the other, so the better is named
        best |= {"choice": best["against"], "against": best["choice"], "gain": -best["gain"]}
        best |= {"low": -best["high"], "high": -best["low"], "verdict": best["verdict"].replace("worse", "better")}
    best["advised"] = best["verdict"] == "clearly better"
    return rows


def advice_from(rows: Sequence[Row]) -> str:
    best = rows[0]
    against = AGAINST[best["against"]]
    if best["advised"]:
        return f"{best['choice']} is clearly better than {against} ({signed(100 * best['gain'], 0)} points)."
    if best["verdict"] == "changed nothing":
        return f"It changed nothing, in {counted(best['battles'], 'battle')}."
    if best["topic"] == "Priority":
        return "Neither is clearly better."
    return f"None is clearly better than {against}."


def stages(
    a: AnyForce,
    b: AnyForce,
    start: AnyStart | None = None,
    *,
    side: str = "a",
    priority: str | None = None,
    trials: int = USUAL_TRIALS,
    **setting: Any,
) -> Iterator[WhatNow]:
    """As `what_now`: first the odds alone, and then with the choices after each round of battles."""
    from ..battles.results.tally import tally_battles

    side = SIDE.checked(side)
    priority = PRIORITY.checked(priority) if priority else None
    trials = TRIALS.checked(trials)
    if start is None:
        start = fresh_deployment(a, b, **setting)
    first = battle(a, b, start=start, trials=1, **setting)
    seed = first.seed or 0
    settled = with_priority(first.matchup, priority)
    for_odds = trials // ODDS_SHARE
    odds = replace(first, matchup=settled, trials=for_odds, _battles=tally_battles(settled, for_odds, seed))
    yield WhatNow(odds, side, trials, [], {})
    topics = topics_of(first.matchup, SIDES.index(side), priority)
    for _ in race(topics, trials - for_odds, SIDES.index(side), seed):
        rows = {topic.name: rows_of(topic, clear_margin(topics)) for topic in topics}
        advice = {name: advice_from(each) for name, each in rows.items()}
        yield WhatNow(odds, side, trials, [row for each in rows.values() for row in each], advice)


def what_now(
    a: AnyForce,
    b: AnyForce,
    start: AnyStart | None = None,
    *,
    side: str = "a",
    priority: str | None = None,
    orders: Sequence[str] | None = None,
    scenario: str | Path | None = None,
    table: str | Path | None = None,
    trials: int = USUAL_TRIALS,
    seed: int = DEFAULT_SEED,
    **options: Any,
) -> WhatNow:
    """The odds from a position, and one side's choices in it, ranked by playing each out on the same dice.

    `start` is as for `battle`; without it, the armies are deployed afresh. `priority` is the side that moves first in
    this turn, if that is settled. `options` are the `edition` and the `readings`.
    """
    setting = {"orders": orders, "scenario": scenario, "table": table, "seed": seed, **options}
    *_, last = stages(a, b, start, side=side, priority=priority, trials=trials, **setting)
    return last
