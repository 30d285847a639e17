"""The loop that joins the rules to the two players."""

from ...combat.compiled.addresses import by_address
from ...combat.compiled.compiling import compiled
from ...combat.compiled.dice import seed_dice
from ...engine.records import Array
from .player.boons import study_spells
from .player.choosing import choose, open_mind
from .player.oddities import study_shapes
from .player.study import study_armies
from .records.choice import Choice, Decision
from .records.game import Game, Run
from .records.log import Outcome
from .records.mind import Mind
from .records.scenario import Scenario
from .rules.flow import carry_out, next_decision
from .rules.scoring import record_outcome
from .rules.turns import new_game, open_game
from .table.figures import everyone

PLAYERS_SEED = 0x5EED << 40  # it sets the players' dice apart from the game's


@compiled
def play_on(game: Game, seen: Game, minds: Array[Mind], choice: Choice, last_turn: int) -> None:
    """`seen` is the game as the players have it, with dice of their own."""
    while True:
        decision = next_decision(game, last_turn)
        if decision == Decision.NONE:
            return
        choose(seen, minds[game.state.side], decision, choice)
        carry_out(game, decision, choice)


@compiled
def reset(game: Game, run: Run) -> None:
    """Copy the starting state, or as much of it as these armies use."""
    run.live.state = run.start.state
    for number in range(game.setup.rosters[1].last_warband):
        game.troops.warbands[number] = run.start.troops.warbands[number]
    for number in everyone(game):
        game.troops.figures[number] = run.start.troops.figures[number]
        game.troops.models[number] = run.start.troops.models[number]


@compiled
def play_battles(
    records: Game, as_seen: Game, run: Run, minds: Array[Mind], scenarios: Array[Scenario], outcomes: Array[Outcome]
) -> None:
    """Play a battle for each blank outcome. They take the scenarios in turn, by their numbers.

    The study is made here too, since each function that Python calls is compiled with all that it uses.
    """
    game = by_address(records)
    seen = by_address(as_seen)
    if run.studies:
        study_armies(game, minds[0].study)
        study_shapes(game, minds[0].study)
        study_spells(game, minds[0].study)
    for place in range(len(outcomes)):
        number = run.first + place
        outcome = outcomes[place]
        outcome.scenario = (number - 1) % len(scenarios)
        run.scenario = scenarios[outcome.scenario]
        seed_dice(game.dice, run.seed, number)
        seed_dice(seen.dice, run.seed ^ PLAYERS_SEED, number)
        reset(game, run)
        if not run.resumes:
            new_game(game)
        open_game(game)
        for side in range(2):
            open_mind(seen, minds[side])
        play_on(game, seen, minds, run.choice, run.last_turn)
        record_outcome(game, outcome)
