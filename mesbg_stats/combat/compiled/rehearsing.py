"""Rehearsing a fight: each way of making a choice is played on to the end, with the same dice as the others."""

from typing import NamedTuple

from ...engine.records import Array
from .addresses import by_address
from .compiling import compiled
from .dice import seed_dice
from .fights import Ground, begin_fight, form_combat, goes_on, play_fight, play_round, toll_of
from .notes import MOST_WAYS, Stakes, Step
from .plans import NO_NOTE
from .records import Models, Rules
from .state import has_bit

SETTLED_TRIED_EVERY = 6  # trials: a change in a later choice can unsettle an earlier one


class Rehearsal(NamedTuple):
    before: Models  # as the present round began
    copies: Models  # that play on from there
    stakes: Stakes


@compiled
def copy_models(source: Models, copies: Models) -> None:
    for number in range(len(source)):
        copies[number] = source[number]


@compiled
def worth_to(rules: Rules, ground: Ground, stakes: Stakes, models: Models, side: int) -> float:
    """What an ending is worth, as in best play: to prevail, and far behind that the Wounds and then the Might."""
    ours = toll_of(rules, ground.start, models, side)
    theirs = toll_of(rules, ground.start, models, 1 - side)
    worth = theirs.slain - ours.slain - rules.weights[side].might_price * ours.might
    return worth + stakes.wound * (theirs.wounds - ours.wounds) + stakes.might * (theirs.might - ours.might)


@compiled
def play_on(rules: Rules, ground: Ground, rehearsal: Rehearsal, rounds_left: int, steps: int) -> int:
    """Play the copies from the start of the round to the end, repeating so many steps. Gives the rounds played."""
    copy_models(rehearsal.before, rehearsal.copies)
    form_combat(rules, ground.start, rehearsal.copies, ground.combat)
    rules.planning.steps_taken = 0
    rules.planning.steps_to_repeat = steps
    played = 0
    while played < rounds_left and goes_on(ground.combat):
        play_round(rules, ground, rehearsal.copies, rounds_left - played)
        played += 1
    rules.planning.steps_to_repeat = 0
    return played


@compiled
def try_ways(rules: Rules, ground: Ground, rehearsal: Rehearsal, rounds_left: int, number: int) -> int:
    """Note what each way of taking a step gains over the usual one. Gives the rounds that this took."""
    step: Step = rules.planning.steps[number]
    note = rules.notes[step.row]
    general = rules.notes[note.general]
    taken = step.way
    step.way = note.usual
    played = play_on(rules, ground, rehearsal, rounds_left, number + 1)
    usual_worth = worth_to(rules, ground, rehearsal.stakes, rehearsal.copies, note.side)
    for way in range(MOST_WAYS):
        if way == note.usual or not has_bit(note.ways, way):
            continue
        step.way = way
        played += play_on(rules, ground, rehearsal, rounds_left, number + 1)
        gain = worth_to(rules, ground, rehearsal.stakes, rehearsal.copies, note.side) - usual_worth
        note.gains[way] += gain
        note.squares[way] += gain * gain
        if note.general != step.row:
            general.gains[way] += gain
            general.squares[way] += gain * gain
    note.tries += 1
    if note.general != step.row:
        general.tries += 1
    step.way = taken
    return played


@compiled
def rehearse_round(rules: Rules, ground: Ground, rehearsal: Rehearsal, rounds_left: int) -> int:
    """Play a round, and then try each of its choices that is in doubt. Gives the rounds that all this took."""
    planning = rules.planning
    copy_models(ground.models, rehearsal.before)
    planning.steps_taken = 0
    planning.is_noting = True
    play_round(rules, ground, ground.models, rounds_left)
    planning.is_noting = False
    played = 1
    tries_all = planning.trial % SETTLED_TRIED_EVERY == 0
    for number in range(planning.steps_taken):
        row = planning.steps[number].row
        if row != NO_NOTE and (tries_all or not rules.notes[row].is_settled):
            played += try_ways(rules, ground, rehearsal, rounds_left, number)
    form_combat(rules, ground.start, ground.models, ground.combat)
    return played


@compiled
def rehearse(rules: Rules, ground: Ground, rehearsal: Rehearsal, rounds: int, work: int) -> None:
    """Rehearse fights of so many rounds, until `work` rounds have been played in all."""
    while work > 0:
        rules.planning.trial += 1
        begin_fight(rules, ground)
        rounds_left = rounds
        while rounds_left and work > 0 and goes_on(ground.combat):
            work -= rehearse_round(rules, ground, rehearsal, rounds_left)
            rounds_left -= 1


@compiled
def play_fights(
    tables: Rules,
    records: Ground,
    copies: Rehearsal,
    rounds: int,
    work: int,
    seed: int,
    first: int,
    endings: Array[int],
) -> None:
    """Rehearse for so much work, then play a trial for each place in `endings`. One program compiles only once."""
    rules = by_address(tables)
    ground = by_address(records)
    rehearse(rules, ground, by_address(copies), rounds, work)
    for trial in range(len(endings)):
        seed_dice(ground.dice, seed, first + trial)
        endings[trial] = play_fight(rules, ground, rounds)
