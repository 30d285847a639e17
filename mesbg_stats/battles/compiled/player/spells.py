"""Choosing a magical power, its target, and the Will to spend on it."""

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.magic import is_under, will_to_cast
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import ruling
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Mind
from ..records.setup import Aim, KnownSpell
from ..records.state import Figure
from ..rules.casting import may_cast, may_cast_at
from ..table.figures import found, gap, has_rule_at, model_of, traits_of, within
from .judging import hit_chance, lives_of, plan_of


@compiled
def harm_from_spell(game: Game, mind: Mind, caster: Figure, spell: KnownSpell, enemy: Figure) -> float:
    """What a power would take off an enemy. Holding one still is worth something only in a battle line."""
    weights = mind.weights
    target = model_of(game, enemy)
    pressed = enemy.foes > 0 or (game.state.joined and gap(caster, enemy) < 2 * enemy.move)
    share = 0.0
    row = ruling(game.rules, Hook.POWERS + spell.code, model_of(game, caster), target, 0).next
    while row:
        harm = game.rules.rulings[row]
        row = harm.next
        share += (harm.wounds + harm.hits * hit_chance(game, harm.strength, enemy)) / lives_of(game, mind, enemy)
        if traits_of(game, enemy).mounted and (harm.unhorses or harm.inflicts & Fact.PRONE):
            share += weights.unhorse
        if pressed and harm.inflicts & Fact.HELPLESS and not target.facts & Fact.HELPLESS:
            share += weights.held
        if pressed and harm.inflicts & (Fact.PRONE | Fact.ABLAZE) & ~target.facts:
            share += weights.floor / 2
        if harm.drains and target.fate:
            share += weights.drained
    return min(1.0, share) * plan_of(mind, enemy).value * (weights.resisted if target.will else 1.0)


@compiled
def best_target(game: Game, mind: Mind, caster: Figure, spell: KnownSpell) -> tuple[int, float]:
    if spell.aim == Aim.SELF:
        useless = spell.against_shots and (game.state.joined or not mind.is_outshot)
        if useless or is_under(game.rules, model_of(game, caster), spell.code):
            return NOBODY, 0.0
        return caster.number, mind.weights.helped * plan_of(mind, caster).value
    best = NOBODY
    most = 0.0
    total = 0.0
    for place in within(game, caster.side if spell.aim == Aim.FRIEND else 1 - caster.side, caster, spell.inches):
        target = found(game, place)
        value = 0.0
        if spell.aim != Aim.FRIEND:
            value = harm_from_spell(game, mind, caster, spell, target)
        elif target.foes and not is_under(game.rules, model_of(game, target), spell.code):
            value = mind.weights.helped * plan_of(mind, target).value
        total += value
        if value > most and may_cast_at(game, caster, spell, target):
            best = target.number
            most = value
    return best, total if spell.aim == Aim.ALL_ENEMIES else most


@compiled
def choose_spell(game: Game, mind: Mind, caster: Figure, choice: Choice) -> bool:
    """The power, and the number of dice, that promise most for their Will."""
    if not may_cast(game, caster):
        return False
    model = model_of(game, caster)
    spare = will_to_cast(game.rules, model)
    if has_rule_at(game, caster, Hook.FADING):
        spare -= int(mind.weights.fading_reserve)
    most = 0.0
    for option in range(traits_of(game, caster).spell_count):
        spell = traits_of(game, caster).spells[option]
        target, value = best_target(game, mind, caster, spell)
        for will in range(1, min(spare, 3) + 1):
            gain = value * (1 - ((spell.needs - 1) / 6) ** will) - mind.weights.will * max(0, will - model.free_will)
            if gain > most and target != NOBODY:
                most = gain
                choice.option = option
                choice.target = target
                choice.will = will
    choice.deed = Deed.CAST
    choice.last = False
    return most > 0
