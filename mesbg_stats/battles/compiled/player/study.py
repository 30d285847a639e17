"""What each kind of model can expect against each other, found by trying it under the real rules.

So the player needs no rule's name, and judges a house rule or a new profile as well as any other.
"""

from ....combat.compiled.codes import Action, Fact, Hook, Result
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import seed_dice
from ....combat.compiled.fighters import attacks_of, clear, fight_of, join, size_up
from ....combat.compiled.heroics import can_call
from ....combat.compiled.opening import start_combat
from ....combat.compiled.records import NOBODY, ModelState
from ....combat.compiled.rolls import dares_charge, fears, terrain_test
from ....combat.compiled.shots import hits, land_shot, shots
from ....combat.compiled.state import enter, own_ruling
from ....combat.compiled.strikes import strike
from ..records.game import Game
from ..records.mind import Part, Prospect, Study, Talent
from ..table.figures import army

SAMPLES = 96
STUDY_SEED = 1
SPARE_WOUNDS = 60  # so that every Wound is counted
UNPRICED = 10.0  # what each Attack and Wound of a model without points is worth
BOWSHOT = 12.0  # the least range of an archer
FAST = 9.0  # the Move of a rider, or of what keeps up with one


@compiled
def stand_in(game: Game, number: int, kind: int) -> ModelState:
    """A fresh model of some kind, with no Might, Will or Fate to spend."""
    model = game.troops.models[number]
    model.number = number
    enter(game.rules, model, kind)
    model.might = 0
    model.free = 0
    model.fate = 0
    model.mount_fate = 0
    model.company = 0
    if kind == game.state.magic.trial.kind:
        model.using = game.state.magic.trial.using
        model.near = game.state.magic.trial.near
    return model


@compiled
def face_off(game: Game, kind: int, enemy_kind: int, facts: int) -> None:
    """Make a combat of two stand-ins: the first model, with some facts, and the second."""
    combat = game.state.combat
    side = game.rules.kinds[kind].side
    clear(combat)
    join(combat, side, stand_in(game, 0, kind), NOBODY)
    join(combat, 1 - side, stand_in(game, 1, enemy_kind), NOBODY)
    game.troops.models[0].facts |= facts
    size_up(game.rules, game.troops.models, combat)


@compiled
def duel_dice(game: Game, kind: int, enemy_kind: int, facts: int) -> int:
    face_off(game, kind, enemy_kind, facts)
    model = game.troops.models[0]
    attacks = attacks_of(game.rules, game.troops.models, game.state.combat, game.rules.kinds[kind].side, model, False)
    return attacks + own_ruling(game.rules, Hook.DUEL, model).dice


@compiled
def sample_strikes(
    game: Game, kind: int, enemy_kind: int, facts: int, action: int, enemy_action: int
) -> tuple[float, float, float]:
    """After a won duel: the mean Wounds taken, the chance of enough for two enemies, and the chance to unhorse."""
    state = game.state
    side = game.rules.kinds[kind].side
    wounds = game.rules.kinds[enemy_kind].wounds
    taken = 0
    doubles = 0
    unhorsed = 0
    seed_dice(game.dice, STUDY_SEED, 0)
    for _ in range(SAMPLES):
        face_off(game, kind, enemy_kind, facts)
        model = game.troops.models[0]
        enemy = game.troops.models[1]
        model.action = action
        enemy.action = enemy_action
        enemy.wounds = SPARE_WOUNDS
        start_combat(game.rules, game.dice, game.troops.models, state.combat)
        model.attacks = attacks_of(game.rules, game.troops.models, state.combat, side, model, False)
        state.combat.winner = side
        enemy.will = SPARE_WOUNDS if game.rules.kinds[enemy_kind].kept_will else 0
        strike(game.rules, game.dice, game.troops.models, state.combat)
        taken += min(wounds, SPARE_WOUNDS - enemy.wounds)
        doubles += int(SPARE_WOUNDS - enemy.wounds >= 2 * wounds)
        unhorsed += int(enemy.kind != enemy_kind)
    return taken / SAMPLES, doubles / SAMPLES, unhorsed / SAMPLES


@compiled
def sample_shots(game: Game, kind: int, enemy_kind: int) -> float:
    """A mount's Wound counts as half of one. The chance To Hit is sampled apart, so that few samples are wasted."""
    hit_count = 0
    taken = 0.0
    seed_dice(game.dice, STUDY_SEED, 0)
    for _ in range(SAMPLES):
        archer = stand_in(game, 0, kind)
        enemy = stand_in(game, 1, enemy_kind)
        enemy.will = 0
        hit_count += int(hits(game.rules, game.dice, archer, enemy))
        land_shot(game.rules, game.dice, archer, enemy)
        taken += game.rules.kinds[enemy_kind].wounds - enemy.wounds + 0.5 * int(enemy.kind != enemy_kind)
    return shots(game.rules, stand_in(game, 0, kind)) * (hit_count / SAMPLES) * (taken / SAMPLES)


@compiled
def sample_daring(game: Game, kind: int, enemy_kind: int) -> float:
    if not fears(game.rules, stand_in(game, 0, kind), stand_in(game, 1, enemy_kind)):
        return 1.0
    charges = 0
    for _ in range(SAMPLES):
        charges += int(dares_charge(game.rules, game.dice, stand_in(game, 0, kind), game.troops.models[1]))
    return charges / SAMPLES


@compiled
def could_ever_declare(game: Game, kind: int, action: int) -> bool:
    model = stand_in(game, 0, kind)
    model.might = game.rules.kinds[kind].might
    return can_call(game.rules, model, action)


@compiled
def study_pair(game: Game, prospect: Prospect, kind: int, enemy_kind: int) -> None:
    stats = game.rules.kinds[kind]
    prospect.charge_dice = duel_dice(game, kind, enemy_kind, Fact.CHARGING)
    prospect.dice = duel_dice(game, kind, enemy_kind, 0)
    prospect.fight = fight_of(game.rules, game.troops.models, game.state.combat, stats.side, game.troops.models[0])
    prospect.harm = sample_strikes(game, kind, enemy_kind, 0, Action.NONE, Action.NONE)[0]
    harm, second_kill, _ = sample_strikes(game, kind, enemy_kind, Fact.CHARGING, Action.NONE, Action.NONE)
    prospect.charge_harm = harm
    prospect.second_kill = second_kill
    prospect.strong_harm = prospect.harm
    prospect.defended_harm = prospect.harm
    if could_ever_declare(game, kind, Action.STRENGTH):
        prospect.strong_harm = sample_strikes(game, kind, enemy_kind, 0, Action.STRENGTH, Action.NONE)[0]
    if could_ever_declare(game, enemy_kind, Action.DEFENCE):
        prospect.defended_harm = sample_strikes(game, kind, enemy_kind, 0, Action.NONE, Action.DEFENCE)[0]
    if game.setup.traits[enemy_kind].mounted and game.setup.traits[enemy_kind].hero:
        prospect.unhorse = sample_strikes(game, kind, enemy_kind, Fact.AIMS_AT_MOUNT, Action.NONE, Action.NONE)[2]
    if game.setup.traits[kind].range:
        prospect.shot = sample_shots(game, kind, enemy_kind)
    prospect.dares = sample_daring(game, kind, enemy_kind)


@compiled
def is_marksman(game: Game, talent: Talent, kind: int) -> bool:
    """Whether a model does more with its bow than with its Attacks."""
    attacks = game.rules.kinds[kind].attacks
    return game.setup.traits[kind].range >= BOWSHOT and (attacks == 1 or talent.shot >= 0.15 * attacks)


@compiled
def part_of(game: Game, talent: Talent, kind: int) -> int:
    traits = game.setup.traits[kind]
    stats = game.rules.kinds[kind]
    is_feeble = stats.attacks == 1 and (traits.spell_count > 0 or stats.fight <= 3)
    if traits.hero and is_feeble and traits.range < BOWSHOT:
        return Part.SHY
    if traits.move >= FAST:
        return Part.RIDER
    if is_marksman(game, talent, kind):
        return Part.ARCHER
    if traits.spear and stats.attacks == 1 and not traits.hero:
        return Part.SECOND_RANK
    return Part.FRONT


@compiled
def study_kind(game: Game, study: Study, kind: int) -> None:
    talent = study.talents[kind]
    stats = game.rules.kinds[kind]
    enemies = army(game, 1 - stats.side)
    talent.worth = UNPRICED * stats.attacks * stats.wounds
    for number in army(game, stats.side):
        entry = game.setup.entries[number]
        if entry.points and (entry.kind == kind or game.rules.kinds[entry.kind].on_foot == kind):
            talent.worth = entry.points
    for number in enemies:
        talent.shot += study.prospects[kind * game.setup.kind_count + game.setup.entries[number].kind].shot / len(
            enemies
        )
    for _ in range(SAMPLES):
        if terrain_test(game.rules, game.dice, stand_in(game, 0, kind), Hook.SWIM) == Result.FAILS:
            talent.drowns += 1 / SAMPLES
    game.troops.models[0].facts |= Fact.MOVED
    talent.shoots_on_the_move = shots(game.rules, game.troops.models[0]) > 0
    talent.part = part_of(game, talent, kind)


@compiled
def study_armies(game: Game, study: Study) -> None:
    """Fill in a blank study. The game's state is used for the trials."""
    count = game.setup.kind_count
    for kind in range(count):
        for enemy_kind in range(count):
            if game.rules.kinds[kind].side != game.rules.kinds[enemy_kind].side:
                study_pair(game, study.prospects[kind * count + enemy_kind], kind, enemy_kind)
    for kind in range(count):
        study_kind(game, study, kind)
