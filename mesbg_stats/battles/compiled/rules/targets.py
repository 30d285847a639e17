"""Whom a magical power can be cast at, and whom it then reaches.

A list of models is made in the scratch list, as a search is, so no search can be made until the list is whole.
"""

from ....combat.compiled.codes import Bars
from ....combat.compiled.compiling import compiled
from ....combat.compiled.magic import power_row, power_ruling, resist_ruling
from ....combat.compiled.records import Ruling
from ....combat.compiled.state import strength_of
from ..records.game import Game
from ..records.magic import Aim, KnownSpell
from ..records.sizes import HAIR
from ..records.state import Figure
from ..table.figures import along_line, contact, found, gap, is_on_table, model_of, start_of_search, traits_of, within
from ..table.geometry import heading
from ..table.machines import is_object
from ..table.sight import can_see, is_in_darkness
from .leading import follows

LONGEST_ROLL = 3.0  # that is added to a line's length


@compiled
def is_open_to(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> bool:
    """Whether a model is of a kind that a power is for, and has no rule against being its target."""
    row = power_row(game.rules, model_of(game, caster), model_of(game, target), spell.code)
    if game.rules.rulings[row].forbid or not (row or spell.leaves) or is_object(game, target):
        return False
    return not resist_ruling(game.rules, model_of(game, caster), model_of(game, target), spell.code).forbid


@compiled
def begin_list(game: Game) -> int:
    game.scratch.found_count = start_of_search(game.scratch)
    return game.scratch.found_count


@compiled
def add_to_list(game: Game, first: int, figure: Figure) -> None:
    scratch = game.scratch
    for place in range(first, scratch.found_count):
        if scratch.found[place] == figure.number:
            return
    scratch.found[scratch.found_count] = figure.number
    scratch.found_count += 1


@compiled
def add_combat_to_list(game: Game, first: int, figure: Figure) -> None:
    """A model, and those that would be in its combat once the combats are paired off."""
    add_to_list(game, first, figure)
    if not figure.foes:
        return
    hub = contact(game, figure, 0)
    for place in range(figure.foes):
        if contact(game, figure, place).foes == 1:
            hub = figure
    add_to_list(game, first, hub)
    for place in range(hub.foes):
        if contact(game, hub, place).foes == 1:
            add_to_list(game, first, contact(game, hub, place))


@compiled
def targets_of(game: Game, caster: Figure, spell: KnownSpell, target: Figure, inches: float) -> range:
    """Search for the models that a power targets, if it reaches so far."""
    reached = range(0, 0)
    if spell.aim == Aim.ALL_ENEMIES:
        reached = within(game, target.side, caster, inches)
    elif spell.aim == Aim.LINE:
        ux, uy, _ = heading(target.x - caster.x, target.y - caster.y)
        reached = along_line(game, caster, caster.x, caster.y, ux, uy, caster.radius + inches, 0.0, 0.0)
    first = begin_list(game)
    if spell.aim != Aim.ALL_ENEMIES and spell.aim != Aim.LINE:
        add_to_list(game, first, target)
    for place in reached:
        if not is_open_to(game, caster, spell, found(game, place)):
            continue
        if spell.aim == Aim.LINE:
            add_combat_to_list(game, first, found(game, place))
        else:
            add_to_list(game, first, found(game, place))
    return range(first, game.scratch.found_count)


@compiled
def floored_with(game: Game, target: Figure, said: Ruling) -> range:
    """Search for the others in a target's combat that a power knocks down."""
    first = begin_list(game)
    if said.floors_combat:
        add_combat_to_list(game, first, target)
    last = first
    for place in range(first + 1, game.scratch.found_count):
        if strength_of(game.rules, model_of(game, found(game, place)), False) <= said.floors_combat:
            game.scratch.found[last] = game.scratch.found[place]
            last += 1
    return range(first, last)


@compiled
def risks_a_friend(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> bool:
    """A friend on a line can be wounded, and so can a rider that is thrown."""
    if spell.aim == Aim.LINE:
        for place in targets_of(game, caster, spell, target, spell.inches + LONGEST_ROLL):
            if found(game, place).side == caster.side:
                return True
    said = power_ruling(game.rules, model_of(game, caster), model_of(game, target), spell.code)
    for place in floored_with(game, target, said):
        if found(game, place).side == caster.side and traits_of(game, found(game, place)).mounted:
            return True
    return False


@compiled
def is_repeat(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> bool:
    """A second power in a turn is not the same as the first, nor at the same enemy."""
    last = game.state.magic.casting
    if last.turn != game.state.turn or last.caster != caster.number:
        return False
    is_same_enemy = last.target == target.number and target.side != caster.side
    return is_same_enemy or traits_of(game, caster).spells[last.option].code == spell.code


@compiled
def may_aim_at(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> bool:
    """All but the range. A power that picks one model needs to see it. Good puts no friend at risk."""
    if not is_on_table(target) or (target.side == caster.side) != (spell.aim >= Aim.FRIEND):
        return False
    if is_repeat(game, caster, spell, target) or not is_open_to(game, caster, spell, target):
        return False
    if target.side == caster.side and not follows(game, target, caster, Bars.POWERS):
        return False
    if target.number == caster.number or spell.aim == Aim.SELF:
        return target.number == caster.number
    if traits_of(game, caster).good and risks_a_friend(game, caster, spell, target):
        return False
    if spell.aim == Aim.ALL_ENEMIES or spell.aim == Aim.LINE:
        return True
    return not is_in_darkness(game, caster, target) and can_see(game, caster, target)


@compiled
def reach_of(spell: KnownSpell) -> float:
    return spell.inches + (LONGEST_ROLL if spell.aim == Aim.LINE else 0.0)


@compiled
def may_cast_at(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> bool:
    return gap(caster, target) <= reach_of(spell) + HAIR and may_aim_at(game, caster, spell, target)
