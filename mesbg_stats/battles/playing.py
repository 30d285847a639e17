"""Play battles by their numbers."""

from typing import Any, NamedTuple

import numpy as np

from ..combat.compiled.records import Dice
from ..engine.records import Array, new_array, new_record
from .compiled.records.game import Game, Run, Scratch
from .compiled.records.log import Ledger, Log, Outcome, Step
from .compiled.records.mind import Mind
from .compiled.records.state import Position
from .compiled.records.terrain import Terrain
from .setup.matchup import Matchup
from .setup.weights import fill_weights


class Played(NamedTuple):
    outcomes: Array[Outcome]  # one for each battle
    ledgers: Array[Ledger]  # one for each loadout, over them all
    refused: int  # the players' choices that the rules did not allow
    steps: Array[Step]  # of the last battle, if it was watched
    terrain: Terrain  # of the last battle
    position: Position  # at which that stopped


def new_terrain(matchup: Matchup) -> Terrain:
    terrain = new_record(Terrain)
    terrain.width = matchup.setup.width
    terrain.depth = matchup.setup.depth
    terrain.count = len(matchup.pieces)
    for number, piece in enumerate(matchup.pieces):
        for name, value in piece._asdict().items():
            setattr(terrain.pieces[number], name, value)
    return terrain


def new_minds(matchup: Matchup) -> Array[Mind]:
    minds = new_array(Mind, 2)
    for side in range(2):
        mind = minds[side]
        mind.side = side
        mind.orders = matchup.orders[side]
        fill_weights(mind.weights, matchup.field.weights[side])
        if matchup.study:
            talents, prospects = matchup.study
            copy_rows(talents, mind.study.talents)
            copy_rows(prospects, mind.study.prospects)
    return minds


def copy_rows(source: Any, into: Any) -> None:
    into[: len(source)] = source


def copy_of(rows: Any, count: int) -> Any:
    return rows[:count].copy().view(np.recarray)


def run_compiled(matchup: Matchup, run: Run, minds: Array[Mind], battles: int, watch: bool) -> Played:
    from .compiled import battle

    log = new_record(Log)
    log.watched = watch
    live = run.live
    terrain = new_terrain(matchup)
    scratch = new_record(Scratch)
    game = Game(
        matchup.setup, run.scenario, terrain, live.state, live.troops, scratch, matchup.rules, new_record(Dice), log
    )
    outcomes = new_array(Outcome, battles)
    battle.play_battles(game, game._replace(dice=new_record(Dice)), run, minds, matchup.scenarios, outcomes)
    ledgers = copy_of(log.ledgers, len(matchup.loadouts))
    return Played(outcomes, ledgers, int(log.refused), copy_of(log.steps, log.step_count), terrain, live)


def prepare(matchup: Matchup) -> None:
    """Have the player study the armies. Any compiling is done here too, so call it where Ctrl-C can stop it."""
    if matchup.study:
        return
    run = new_record(Run)
    run.studies = True
    minds = new_minds(matchup)
    run_compiled(matchup, run, minds, 0, False)
    kinds = matchup.setup.kind_count
    matchup.study = copy_of(minds[0].study.talents, kinds), copy_of(minds[0].study.prospects, kinds * kinds)


def play(matchup: Matchup, numbers: range, seed: int, watch: bool = False, last_turn: int | None = None) -> Played:
    """Play these battles on this thread. A battle depends on the matchup, the seed and its number alone."""
    prepare(matchup)
    run = new_record(Run)
    run.seed = seed
    run.first = numbers.start
    run.last_turn = matchup.turns if last_turn is None else last_turn
    if matchup.start is not None:
        run.resumes = True
        run.start = matchup.start
    return run_compiled(matchup, run, new_minds(matchup), len(numbers), watch)
