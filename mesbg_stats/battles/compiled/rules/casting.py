"""Casting a magical power, and resisting it."""

from ....combat.compiled.codes import Action, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d3
from ....combat.compiled.magic import cast, resist_ruling, resists, will_to_cast, will_to_resist
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.state import pay_will
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event
from ..records.magic import Aim, CastResult, KnownSpell, SixRegains
from ..records.sizes import FAR
from ..records.state import Figure, Phase
from ..table.figures import (
    BOTH,
    figure_of,
    found,
    is_a_model,
    is_on_table,
    model_of,
    near_point,
    said_of,
    stats_of,
    traits_of,
)
from .enchantments import review_powers
from .noting import note
from .rewards import feed_leeches
from .situation import take_stock
from .targets import is_open_to, may_cast_at, targets_of
from .workings import work_on

FURTHEST_POWER = 24.0  # inches, within which a caster looks over its targets


@compiled
def may_cast(game: Game, caster: Figure) -> bool:
    if caster.has_cast or not caster.has_zone or game.state.phase != Phase.MOVE or caster.must_charge:
        return False
    return traits_of(game, caster).spell_count > 0 and will_to_cast(game.rules, model_of(game, caster)) > 0


@compiled
def is_cast_allowed(game: Game, caster: Figure, choice: Choice) -> bool:
    traits = traits_of(game, caster)
    if not may_cast(game, caster) or not 0 <= choice.option < traits.spell_count or not is_a_model(game, choice.target):
        return False
    if not 0 < choice.will <= will_to_cast(game.rules, model_of(game, caster)) or choice.might < 0:
        return False
    is_a_point = abs(choice.x) + abs(choice.y) < FAR  # which a NaN is not
    return is_a_point and may_cast_at(game, caster, traits.spells[choice.option], figure_of(game, choice.target))


@compiled
def has_tried_to_cast(game: Game, caster: Figure) -> bool:
    casting = game.state.magic.casting
    return casting.turn == game.state.turn and casting.caster == caster.number


@compiled
def is_channelling(game: Game, caster: Figure) -> bool:
    is_declared = model_of(game, caster).action == Action.CHANNELLING
    return is_declared and game.setup.magic.channels and not has_tried_to_cast(game, caster)


@compiled
def present_spell(game: Game) -> KnownSpell:
    casting = game.state.magic.casting
    return traits_of(game, figure_of(game, casting.caster)).spells[casting.option]


@compiled
def present_targets(game: Game) -> range:
    casting = game.state.magic.casting
    caster = figure_of(game, casting.caster)
    return targets_of(game, caster, present_spell(game), figure_of(game, casting.target), casting.inches)


@compiled
def finish_casting(game: Game, result: int) -> None:
    casting = game.state.magic.casting
    caster = figure_of(game, casting.caster)
    spell = present_spell(game)
    casting.score = 0
    note(game, Event.CASTS, caster.number, casting.target, result + 4 * casting.option + 64 * casting.will)
    if result == CastResult.WORKS:
        for place in present_targets(game):
            target = found(game, place)
            take_stock(game, target)
            if is_on_table(target) and is_open_to(game, caster, spell, target):
                work_on(game, caster, spell, target)
    if result != CastResult.FAILS:
        feed_leeches(game, caster)
    if casting.regains:
        model_of(game, caster).will += casting.regains
        note(game, Event.STATE, caster.number, NOBODY, 0)


@compiled
def roll_to_cast(game: Game, caster: Figure, spell: KnownSpell, choice: Choice) -> None:
    casting = game.state.magic.casting
    model = model_of(game, caster)
    will_before = model.will
    casting.regains = 0
    if is_channelling(game, caster):
        pay_will(model, choice.will)
        casting.score = 6
        return
    casting.score, face = cast(game.rules, game.dice, model, spell.needs, choice.will, choice.might)
    regains = said_of(game, caster, Hook.MAGIC).six_regains
    if face == 6 and regains:
        wanted = choice.will if regains == SixRegains.ALL else 1
        casting.regains = min(wanted, max(will_before, stats_of(game, caster).will) - model.will)


@compiled
def cast_spell(game: Game, caster: Figure, choice: Choice) -> None:
    """A power that is cast at an enemy then waits to be resisted."""
    casting = game.state.magic.casting
    spell = traits_of(game, caster).spells[choice.option]
    roll_to_cast(game, caster, spell, choice)
    caster.has_cast = has_tried_to_cast(game, caster) or not said_of(game, caster, Hook.MAGIC).casts_twice
    casting.turn = game.state.turn
    casting.caster = caster.number
    casting.option = choice.option
    casting.target = choice.target
    casting.at_mount = choice.at_mount
    casting.x = choice.x
    casting.y = choice.y
    casting.will = choice.will
    casting.inches = spell.inches + (d3(game.dice) if spell.aim == Aim.LINE else 0)
    if not casting.score:
        finish_casting(game, CastResult.FAILS)
    elif spell.aim >= Aim.FRIEND:
        finish_casting(game, CastResult.WORKS)


@compiled
def spell_with_code(game: Game, caster: Figure, code: int) -> int:
    """Its place among a caster's spells, or NOBODY."""
    traits = traits_of(game, caster)
    for option in range(traits.spell_count):
        if traits.spells[option].code == code:
            return option
    return NOBODY


@compiled
def cast_without_will(game: Game, caster: Figure, option: int, target: Figure) -> None:
    """As if on a 6, and in place of any other power in this turn."""
    casting = game.state.magic.casting
    spell = traits_of(game, caster).spells[option]
    caster.has_cast = True
    casting.turn = game.state.turn
    casting.caster = caster.number
    casting.option = option
    casting.target = target.number
    casting.at_mount = False
    casting.x = target.x
    casting.y = target.y
    casting.inches = spell.inches
    casting.will = 0
    casting.regains = 0
    casting.score = 6
    if spell.aim >= Aim.FRIEND:
        finish_casting(game, CastResult.WORKS)


@compiled
def resistance_of(game: Game, figure: Figure) -> Ruling:
    """What the rules say of a model against the power that is being cast."""
    caster = game.troops.models[game.state.magic.casting.caster]
    return resist_ruling(game.rules, caster, model_of(game, figure), present_spell(game).code)


@compiled
def may_resist(game: Game, figure: Figure, choice: Choice) -> bool:
    """Any one of the targets may resist for them all."""
    for place in present_targets(game):
        if found(game, place).number == figure.number:
            most = will_to_resist(model_of(game, figure), resistance_of(game, figure), game.state.magic.casting.score)
            return 0 <= choice.will <= most and choice.might >= 0
    return False


@compiled
def resist(game: Game, choice: Choice) -> None:
    casting = game.state.magic.casting
    game.state.side = figure_of(game, casting.caster).side
    result = CastResult.WORKS
    if not choice.passes:
        figure = figure_of(game, choice.model)
        said = resistance_of(game, figure)
        if resists(game.rules, game.dice, model_of(game, figure), said, casting.score, choice.will, choice.might):
            result = CastResult.IS_RESISTED
        note(game, Event.RESISTS, figure.number, casting.caster, choice.will)
    finish_casting(game, result)


@compiled
def awaits_resistance(game: Game) -> bool:
    """See to the magic between one decision and the next. A caster about to choose takes stock of those round it."""
    state = game.state
    if state.magic.casting.score:
        state.side = 1 - figure_of(game, state.magic.casting.caster).side
        return True
    review_powers(game)
    if state.active != NOBODY and may_cast(game, figure_of(game, state.active)):
        caster = figure_of(game, state.active)
        for place in near_point(game, BOTH, caster.x, caster.y, FURTHEST_POWER, NOBODY):
            take_stock(game, found(game, place))
    return False
