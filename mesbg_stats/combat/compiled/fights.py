"""Whole fights, round by round, between two sides that stand still."""

from typing import NamedTuple

from ...engine.records import Array
from .codes import Fact, Hook, Tracked
from .compiling import compiled, inlined
from .dice import seed_dice
from .duel import duel
from .fighters import clear, join
from .harm import end_phase
from .notes import Stances
from .opening import declare
from .plans import survey
from .records import NOBODY, Combat, Dice, Models, Rules
from .stances import choose_grips, choose_hurls
from .state import enter, has_rules_at, new_turn
from .strikes import strike

# An ending is one number: the rounds played, the first duel's winner, and each side's toll. These are their widths.
ROUND_BITS = 7
WINNER_BITS = 1
TOLL_BITS = (1, 1, 10, 5, 10)  # slain, unhorsed, Wounds lost, models lost, Might spent

REHEARSALS = 2**40  # their dice are numbered from here, so that no trial has the same


class Ground(NamedTuple):
    """What one thread needs to play a fight."""

    start: Models  # each model's kind and front; supporters come last
    stances: Array[Stances]  # by kind
    models: Models
    combat: Combat
    dice: Dice


class Toll(NamedTuple):
    """What one side lost, in the order of TOLL_BITS."""

    slain: int
    unhorsed: int
    wounds: int
    models: int
    might: int


@inlined
def appended(packed: int, figure: int, width: int) -> int:
    return (packed << width) | figure


@compiled
def form_combat(rules: Rules, start: Models, models: Models, combat: Combat) -> None:
    """Form the combat of those who still take part. A supporter leaves with the model in front of it."""
    clear(combat)
    for number in range(len(models)):
        model = models[number]
        front = start[number].supports
        if model.wounds and (front == NOBODY or models[front].wounds):
            join(combat, rules.kinds[model.kind].side, model, front)


@compiled
def toll_of(rules: Rules, start: Models, models: Models, side: int) -> Toll:
    slain = 1
    unhorsed = 0
    wounds = 0
    losses = 0
    might = 0
    for number in range(len(models)):
        model = models[number]
        fresh = rules.kinds[start[number].kind]
        if fresh.side != side:
            continue
        if not model.wounds:
            losses += 1
        elif start[number].supports == NOBODY:
            slain = 0
        if model.kind != start[number].kind:
            unhorsed = 1
        wounds += max(0, fresh.wounds - model.wounds)
        might += max(0, fresh.might - model.might - model.forfeit)
    return Toll(slain, unhorsed, wounds, losses, might)


@inlined
def goes_on(combat: Combat) -> bool:
    return combat.size[0] > 0 and combat.size[1] > 0


@compiled
def begin_fight(rules: Rules, ground: Ground) -> None:
    for number in range(len(ground.models)):
        enter(rules, ground.models[number], ground.start[number].kind)
    form_combat(rules, ground.start, ground.models, ground.combat)


@compiled
def show_plan(rules: Rules, ground: Ground, models: Models, stage: int) -> None:
    """Show the plan the position. A rehearsal's dice start afresh, so that they do not turn on any earlier choice."""
    planning = rules.planning
    survey(rules, models, ground.combat)
    if planning.trial:
        seed_dice(ground.dice, REHEARSALS + planning.trial, 3 * planning.rounds_left + stage)


@compiled
def play_round(rules: Rules, ground: Ground, models: Models, rounds_left: int) -> None:
    """Play a round of the combat that has been formed, and form the next."""
    dice = ground.dice
    combat = ground.combat
    has_plan = rules.planning.has_plan
    rules.planning.rounds_left = rounds_left
    if has_plan:
        show_plan(rules, ground, models, 0)
    declare(rules, dice, models, combat, 0)
    if has_plan:
        show_plan(rules, ground, models, 1)
        choose_grips(rules, models, combat, ground.stances)
    duel(rules, dice, models, combat)
    if has_plan:
        show_plan(rules, ground, models, 2)
        choose_hurls(rules, models, combat, ground.stances)
    strike(rules, dice, models, combat)
    for number in range(len(models)):
        model = models[number]
        model.kind = ground.stances[model.kind].usual
        model.tracked &= ~Tracked.BRUTAL
        if has_rules_at(rules, Hook.END_PHASE, model) or model.facts & Fact.PARALYSED:
            end_phase(rules, dice, model)
        new_turn(rules, model)
    form_combat(rules, ground.start, models, combat)


@compiled
def play_fight(rules: Rules, ground: Ground, rounds: int) -> int:
    """Give its ending."""
    begin_fight(rules, ground)
    played = 0
    first_winner = 0
    while played < rounds and goes_on(ground.combat):
        play_round(rules, ground, ground.models, rounds - played)
        if played == 0:
            first_winner = ground.combat.winner
        played += 1
    ending = appended(played, first_winner, WINNER_BITS)
    for side in range(2):
        for index, figure in enumerate(toll_of(rules, ground.start, ground.models, side)):
            ending = appended(ending, figure, TOLL_BITS[index])
    return ending
