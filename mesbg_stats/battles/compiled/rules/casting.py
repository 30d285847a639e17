"""Casting a magical power."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.magic import cast, resists, take_effect, will_to_cast
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event
from ..records.setup import Aim, KnownSpell
from ..records.sizes import HAIR
from ..records.state import Figure, Loss, Phase
from ..table.figures import figure_of, found, gap, is_a_model, is_on_table, model_of, traits_of, within
from ..table.sight import can_see, is_in_darkness
from .casualties import settle
from .noting import note
from .situation import take_stock


@compiled
def may_cast(game: Game, caster: Figure) -> bool:
    if caster.has_cast or not caster.has_zone or game.state.phase != Phase.MOVE or caster.must_charge:
        return False
    return traits_of(game, caster).spell_count > 0 and will_to_cast(game.rules, model_of(game, caster)) > 0


@compiled
def may_cast_at(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> bool:
    if spell.aim == Aim.SELF:
        return target.number == caster.number
    if not is_on_table(target) or (target.side == caster.side) != (spell.aim == Aim.FRIEND):
        return False
    if gap(caster, target) > spell.inches + HAIR or is_in_darkness(game, caster, target):
        return False
    return target.number == caster.number or can_see(game, caster, target)


@compiled
def is_cast_allowed(game: Game, caster: Figure, choice: Choice) -> bool:
    traits = traits_of(game, caster)
    if not may_cast(game, caster) or not 0 <= choice.option < traits.spell_count or not is_a_model(game, choice.target):
        return False
    enough = 0 < choice.will <= will_to_cast(game.rules, model_of(game, caster))
    return enough and may_cast_at(game, caster, traits.spells[choice.option], figure_of(game, choice.target))


@compiled
def work_on(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> None:
    take_effect(game.rules, game.dice, model_of(game, caster), model_of(game, target), spell.code)
    settle(game, target, Loss.SLAIN_BY_MAGIC)


@compiled
def cast_spell(game: Game, caster: Figure, choice: Choice) -> None:
    spell = traits_of(game, caster).spells[choice.option]
    target = figure_of(game, choice.target)
    caster.has_cast = True
    take_stock(game, caster)
    take_stock(game, target)
    score = cast(game.rules, game.dice, model_of(game, caster), spell.needs, choice.will)
    if score and target.side != caster.side:
        if resists(game.rules, game.dice, model_of(game, target), model_of(game, caster), score):
            score = 0
    note(game, Event.CASTS, caster.number, target.number, 2 * choice.option + int(score > 0))
    if not score:
        settle(game, target, Loss.SLAIN_BY_MAGIC)
    elif spell.aim == Aim.ALL_ENEMIES:
        for place in within(game, target.side, caster, spell.inches):
            work_on(game, caster, spell, found(game, place))
    else:
        work_on(game, caster, spell, target)
