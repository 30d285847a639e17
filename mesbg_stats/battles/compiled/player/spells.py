"""Choosing a magical power, its target and the Will to spend on it; and how hard to resist one."""

from typing import NamedTuple

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.magic import power_ruling, resist_ruling, will_to_cast, will_to_resist
from ....combat.compiled.odds import HIGHEST_IS, STEPS_A_DIE
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.magic import Aim, Duration
from ..records.mind import Mind, Part
from ..records.sizes import FAR, HAIR
from ..records.state import Figure
from ..rules.casting import is_channelling, may_cast, present_spell, present_targets, resistance_of
from ..rules.targets import may_aim_at, reach_of
from ..table.figures import (
    figure_of,
    found,
    gap,
    has_rule_at,
    model_of,
    near_point,
    nearest_enemy,
    said_of,
    traits_of,
)
from .job_worth import must_keep_idle
from .judging import plan_of, price_of_might, talent_of
from .picking import send_away
from .spell_worth import harm_cost, kept_up_worth, mount_harm, place_for_tangle, spell_worth

MOST_WILL = 4  # on one roll
USUAL_ROLL = 2.0  # that is added to a line's length


class Attempt(NamedTuple):
    gain: float  # beyond the price of its Will
    worth: float  # if it takes effect
    option: int
    target: int
    will: int


@compiled
def will_to_keep(game: Game, mind: Mind, figure: Figure) -> float:
    """What a model needs to live: for each turn that a wraith may yet fight, or if it spends Will as Fate."""
    turns = min(mind.turns_left, mind.weights.fading_reserve)
    if said_of(game, figure, Hook.WOUNDED).will_as_fate:
        return turns + 1
    if not has_rule_at(game, figure, Hook.FADING):
        return 0.0
    return 1 + (turns / 2 if talent_of(mind, figure).part == Part.SHY else turns)


@compiled
def price_of_will(game: Game, mind: Mind, figure: Figure, will: int) -> float:
    """Each point is dearer than the last, and cheaper the more that there is for each turn that is left."""
    model = model_of(game, figure)
    paid = will - model.free_will
    if paid <= 0:
        return 0.0
    spare = model.will - will_to_keep(game, mind, figure)
    turns = max(0.2, mind.turns_left - 1)
    price = mind.weights.will * paid * (paid + 1) / 2 * turns / max(1.0, spare)
    price += mind.weights.vital_will * plan_of(mind, figure).value * min(paid, max(0.0, paid - spare))
    if paid == model.will:
        price += kept_up_worth(game, mind, figure)
    return price


@compiled
def weigh_dice(mind: Mind, needs: int, dice: int, enemy_will: int, free_dice: int) -> float:
    """The chance that a power gets through, and a share for the Will that it drains. No dice is a channelled 6."""
    share = 0.0
    for score in range(needs if dice else 6, 7):
        chance = HIGHEST_IS[STEPS_A_DIE * dice, score - 1] if dice else 1.0
        spent = min(enemy_will, score // 2)
        share += chance * ((score - 1) / 6) ** (spent + free_dice)
        if spent and mind.turns_left > 1:
            share += chance * mind.weights.drained_will * spent / enemy_will
    return share


@compiled
def best_dice(
    game: Game, mind: Mind, caster: Figure, option: int, target: Figure, worth: float, channels: bool
) -> Attempt:
    spell = traits_of(game, caster).spells[option]
    model = model_of(game, caster)
    enemy = model_of(game, target)
    said = said_of(game, caster, Hook.CAST)
    enemy_will = 0
    free_dice = 0
    if target.side != caster.side:
        guard = resist_ruling(game.rules, model, enemy, spell.code)
        enemy_will = will_to_resist(enemy, guard, 6)
        free_dice = guard.dice
    best = Attempt(0.0, worth, option, target.number, 0)
    for will in range(1, min(will_to_cast(game.rules, model), 1 if channels else MOST_WILL) + 1):
        if spell.duration == Duration.EXHAUSTION and max(0, will - model.free_will) == model.will:
            break
        dice = 0 if channels else min(2 * MOST_WILL, will + said.dice + said.one_die)
        share = weigh_dice(mind, max(1, min(6, spell.needs - said.add)), dice, enemy_will, free_dice)
        gain = worth * share - price_of_will(game, mind, caster, will)
        if gain > best.gain:
            best = Attempt(gain, worth, option, target.number, will)
    return best


@compiled
def best_attempt(game: Game, mind: Mind, caster: Figure, closing: float, channels: bool) -> Attempt:
    """The power that promises most for its Will, if the caster were so many inches nearer to its target."""
    best = Attempt(0.0, 0.0, 0, NOBODY, 0)
    for option in range(traits_of(game, caster).spell_count):
        spell = traits_of(game, caster).spells[option]
        side = caster.side if spell.aim >= Aim.FRIEND else 1 - caster.side
        inches = spell.inches + (USUAL_ROLL if spell.aim == Aim.LINE else 0.0)
        radius = 0.0 if spell.aim == Aim.SELF else caster.radius + inches + closing
        for place in near_point(game, side, caster.x, caster.y, radius, NOBODY):
            target = found(game, place)
            if spell.aim == Aim.ENEMY and plan_of(mind, target).value <= best.gain:
                continue
            worth = spell_worth(game, mind, caster, spell, target, inches + closing / 2)
            if worth <= best.gain:
                continue
            attempt = best_dice(game, mind, caster, option, target, worth, channels)
            in_range = gap(caster, target) <= reach_of(spell) + closing + HAIR
            if attempt.gain > best.gain and in_range and may_aim_at(game, caster, spell, target):
                best = attempt
    return best


@compiled
def might_for(game: Game, mind: Mind, figure: Figure, worth: float) -> int:
    """The most Might that it is worth to turn a roll."""
    return min(6, max(0, int(worth / max(HAIR, mind.weights.spell_might * price_of_might(game, mind, figure)))))


@compiled
def choose_spell(game: Game, mind: Mind, caster: Figure, choice: Choice, may_wait: bool) -> bool:
    """A caster that has yet to move waits for a better target, unless it may be about to charge."""
    if not may_cast(game, caster) or must_keep_idle(game, mind, caster):
        return False
    channels = is_channelling(game, caster)
    best = best_attempt(game, mind, caster, 0.0, channels)
    if best.target == NOBODY:
        return False
    closing = caster.move_left * mind.weights.closing
    is_far_off = may_wait and plan_of(mind, caster).gap > caster.move_left
    if is_far_off and best_attempt(game, mind, caster, closing, channels).gain > best.gain:
        return False
    target = figure_of(game, best.target)
    code = traits_of(game, caster).spells[best.option].code
    said = power_ruling(game.rules, model_of(game, caster), model_of(game, target), code)
    choice.deed = Deed.CAST
    choice.last = False
    choice.option = best.option
    choice.target = best.target
    choice.will = best.will
    resisting_will = 0 if target.side == caster.side else model_of(game, target).will
    choice.might = might_for(game, mind, caster, best.worth / (1 + resisting_will))
    choice.at_mount = mount_harm(game, mind, target, said) > harm_cost(game, mind, target, said)
    send_away(game, mind, target, choice)
    if said.tangles:
        choice.x, choice.y = place_for_tangle(game, caster, said.tangles)
    return True


@compiled
def channelling_worth(game: Game, mind: Mind, caster: Figure) -> float:
    """What a sure 6 adds to the best power. A caster that the enemy can charge first may never cast it."""
    if not game.setup.magic.channels or not may_cast(game, caster):
        return 0.0
    closing = caster.move * mind.weights.closing
    gain = best_attempt(game, mind, caster, closing, True).gain - best_attempt(game, mind, caster, closing, False).gain
    nearest = nearest_enemy(game, caster)
    is_exposed = nearest != NOBODY and gap(caster, figure_of(game, nearest)) <= figure_of(game, nearest).move / 2
    return gain / 2 if is_exposed and game.state.priority != caster.side else gain


@compiled
def choose_resistance(game: Game, mind: Mind, choice: Choice) -> bool:
    """The target, and the dice, that save most of what is at stake for their Will."""
    casting = game.state.magic.casting
    caster = figure_of(game, casting.caster)
    stake = spell_worth(game, mind, caster, present_spell(game), figure_of(game, casting.target), casting.inches)
    most = -FAR
    for place in present_targets(game):
        figure = found(game, place)
        if figure.side != mind.side:
            continue
        said = resistance_of(game, figure)
        fails = max(0, min(5, min(6, casting.score) - said.add - 1)) / 6
        for will in range(min(MOST_WILL, will_to_resist(model_of(game, figure), said, casting.score)) + 1):
            price = mind.weights.resisting_will * price_of_will(game, mind, figure, will)
            gain = stake * (1 - fails ** (will + said.dice)) - price
            if gain > most:
                most = gain
                choice.model = figure.number
                choice.will = will
                choice.might = might_for(game, mind, figure, stake)
    return most > -FAR
