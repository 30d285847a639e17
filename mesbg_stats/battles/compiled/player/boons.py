"""What each lasting power changes for each kind of model, found by trying it under the real rules before the battle."""

from ....combat.compiled.codes import Action, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import seed_dice
from ....combat.compiled.fighters import fight_of
from ....combat.compiled.rolls import courage_test
from ....combat.compiled.state import auras_of, own_ruling
from ..records.game import Game
from ..records.magic import Aim, Boon, KnownSpell
from ..records.mind import Study
from ..table.figures import army
from ..table.index import lowest_bit
from .study import SAMPLES, STUDY_SEED, duel_dice, sample_daring, sample_shots, sample_strikes, stand_in


@compiled
def usual_kind(game: Game, side: int) -> int:
    """That of the model in the middle of an army's list, which is most often one of its common warriors."""
    roster = game.setup.rosters[side]
    return game.setup.entries[(roster.first + roster.last) // 2].kind


@compiled
def best_archer(game: Game, study: Study, side: int) -> int:
    best = usual_kind(game, side)
    for number in army(game, side):
        if study.talents[game.setup.entries[number].kind].shot > study.talents[best].shot:
            best = game.setup.entries[number].kind
    return best


@compiled
def add_measures(game: Game, boon: Boon, kind: int, sign: float) -> None:
    """Add how a kind fares to a boon, or take that away. The dice are the same each time."""
    side = game.rules.kinds[kind].side
    enemy_kind = usual_kind(game, 1 - side)
    boon.dice += sign * duel_dice(game, kind, enemy_kind, 0)
    boon.fight += sign * fight_of(game.rules, game.troops.models, game.state.combat, side, game.troops.models[0])
    boon.harm += sign * sample_strikes(game, kind, enemy_kind, 0, Action.NONE, Action.NONE)[0]
    boon.hurt += sign * sample_strikes(game, enemy_kind, kind, 0, Action.NONE, Action.NONE)[0]
    seed_dice(game.dice, STUDY_SEED, 0)
    boon.dares += sign * sample_daring(game, kind, enemy_kind)
    seed_dice(game.dice, STUDY_SEED, 0)
    boon.dared += sign * sample_daring(game, enemy_kind, kind)
    seed_dice(game.dice, STUDY_SEED, 0)
    for _ in range(SAMPLES):
        model = stand_in(game, 0, kind)
        model.will = 0
        boon.steady += sign * int(courage_test(game.rules, game.dice, model)) / SAMPLES
    said = own_ruling(game.rules, Hook.RESIST, stand_in(game, 0, kind))
    boon.wards += sign * (said.dice + 3 * said.forbid)
    boon.lost_will -= sign * own_ruling(game.rules, Hook.WILL, game.troops.models[0]).free


@compiled
def study_boon(game: Game, study: Study, code: int, kind: int, using: int, near: int) -> None:
    boon = study.talents[kind].boons[code]
    trial = game.state.magic.trial
    archer = best_archer(game, study, 1 - game.rules.kinds[kind].side)
    boon.matters = True
    trial.kind = kind
    trial.using = using
    trial.near = near
    add_measures(game, boon, kind, 1.0)
    shot = sample_shots(game, archer, kind) if game.setup.traits[archer].range else 0.0
    trial.using = 0
    trial.near = 0
    add_measures(game, boon, kind, -1.0)
    usual_shot = study.prospects[archer * game.setup.kind_count + kind].shot
    if usual_shot:
        boon.shot = shot / usual_shot - 1


@compiled
def study_spell(game: Game, study: Study, caster_kind: int, spell: KnownSpell) -> None:
    bit = 1 << spell.code
    caster = stand_in(game, 0, caster_kind)
    before = auras_of(game.rules, caster)
    caster.using |= bit
    auras = auras_of(game.rules, caster) & ~before
    for kind in range(game.setup.kind_count):
        stats = game.rules.kinds[kind]
        is_friend = stats.side == game.rules.kinds[caster_kind].side
        is_target = kind == caster_kind if spell.aim == Aim.SELF else is_friend == (spell.aim == Aim.FRIEND)
        boon = study.talents[kind].boons[spell.code]
        if (is_target or stats.heeds & auras) and not boon.matters:
            study_boon(game, study, spell.code, kind, bit if is_target else 0, stats.heeds & auras)
        if auras:
            boon.reach = max(boon.reach, game.setup.aura_inches[lowest_bit(auras)])


@compiled
def study_spells(game: Game, study: Study) -> None:
    for kind in range(game.setup.kind_count):
        traits = game.setup.traits[kind]
        for option in range(traits.spell_count):
            if traits.spells[option].leaves:
                study_spell(game, study, kind, traits.spells[option])
