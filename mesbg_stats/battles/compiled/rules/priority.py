"""The roll for Priority, and the rules that change it."""

from ....combat.compiled.codes import Hook, Moment, Priority
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import below, d6
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import own_ruling
from ..records.choice import Decision
from ..records.game import Game
from ..records.scenario import Arrival
from ..records.state import Stage
from ..records.table_rules import Leave
from ..table.figures import army, everyone, figure_of, has_leave, has_rule_at, is_on_table, table_rules
from .ploys import open_offers

MOST_FORESIGHT = 2  # the points that are ever spent on one roll


@compiled
def sway_of(game: Game, side: int) -> int:
    """The bits of Priority that a side's models on the table have."""
    sway = 0
    is_opening = game.state.turn == 1 and game.scenario.arrival == Arrival.MAELSTROM
    for number in army(game, side):
        figure = figure_of(game, number)
        if has_rule_at(game, figure, Hook.TABLE) and is_on_table(figure):
            sway |= table_rules(game, figure).priority
        if is_opening and has_leave(game, figure, Leave.PRIORITY_IN_A_MAELSTROM):
            sway |= Priority.WINS
    return sway


@compiled
def roll_for_foresight(game: Game) -> None:
    for number in everyone(game):
        model = game.troops.models[number]
        if own_ruling(game.rules, Hook.TABLE, model).priority & Priority.FORESEES:
            game.state.sides[game.rules.kinds[model.kind].side].foresight += d6(game.dice)


@compiled
def winner_of_roll(game: Game) -> int:
    """A tie goes to the side that did not choose last. In the first turn it is NOBODY's."""
    state = game.state
    lead = state.sides[0].priority_roll - state.sides[1].priority_roll
    if lead:
        return int(lead < 0)
    return NOBODY if state.chooser == NOBODY else 1 - state.chooser


@compiled
def use_foresight(game: Game, loser: int) -> None:
    """Once the armies have met, the loser spends points if a few win the roll."""
    state = game.state
    side = state.sides[loser]
    needs = state.sides[1 - loser].priority_roll + int(state.chooser != 1 - loser)
    short = needs - side.priority_roll
    if state.joined and needs <= 6 and short <= min(MOST_FORESIGHT, side.foresight):
        if sway_of(game, loser) & Priority.FORESEES:
            side.foresight -= short
            side.priority_roll = needs


@compiled
def run_priority_roll(game: Game) -> int:
    """A rule that wins the roll outright does nothing against another such."""
    state = game.state
    a_wins = sway_of(game, 0) & Priority.WINS
    b_wins = sway_of(game, 1) & Priority.WINS
    if a_wins != b_wins:
        return ask_for_priority(game, 0 if a_wins else 1)
    state.sides[0].priority_roll = d6(game.dice)
    state.sides[1].priority_roll = d6(game.dice)
    winner = winner_of_roll(game)
    if winner != NOBODY:
        loser = game.setup.rosters[1 - winner]
        open_offers(game, Moment.ON_LOSING_PRIORITY, loser.first, loser.last)
        state.stage = Stage.PRIORITY_REROLL
    return Decision.NONE


@compiled
def run_priority_reroll(game: Game) -> int:
    loser = 1 - winner_of_roll(game)
    if sway_of(game, loser) & Priority.REROLLS:
        game.state.sides[loser].priority_roll = d6(game.dice)
    if winner_of_roll(game) == NOBODY:
        return ask_for_priority(game, below(game.dice, 2))
    use_foresight(game, 1 - winner_of_roll(game))
    return ask_for_priority(game, winner_of_roll(game))


@compiled
def ask_for_priority(game: Game, winner: int) -> int:
    game.state.chooser = winner
    game.state.side = winner
    game.state.stage = Stage.PRIORITY
    return Decision.NONE
