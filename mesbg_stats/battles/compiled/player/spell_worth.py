"""What a magical power is worth to its caster's side, in army points, if it takes effect."""

from ....combat.compiled.codes import Fact, Hook, Never, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.magic import is_immune, power_ruling
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.state import as_stat, has_bit
from ..records.game import Game
from ..records.magic import Boon, Duration, KnownSpell, Restores, Saps
from ..records.mind import Mind
from ..records.state import Figure
from ..records.terrain import Ground
from ..rules.enchantments import last_kept_up, tangle_point
from ..rules.scoring import models_left
from ..rules.targets import floored_with, is_open_to, targets_of
from ..rules.workings import can_be_moved, can_be_sapped, would_restore
from ..table.figures import (
    BOTH,
    army,
    caller,
    callers,
    figure_of,
    found,
    gap,
    is_on_table,
    is_so,
    model_of,
    nearest_enemy,
    said_of,
    stats_of,
    traits_of,
    within,
)
from ..table.geometry import length
from ..table.ground import pace_in
from ..table.machines import is_beast
from .judging import (
    Odds,
    chance_of,
    hit_chance,
    joined_by,
    lives_of,
    no_odds,
    odds_of,
    plan_of,
    prospect_of,
    stakes_of,
    talent_of,
    worth_of,
)

TANGLED_RIDER = 0.4  # the share of what an enemy would do that difficult ground takes from it
TANGLED_ON_FOOT = 0.15


@compiled
def turns_ahead(mind: Mind) -> float:
    """The turns for which something that lasts is taken to pay."""
    return min(mind.turns_left, mind.weights.spell_horizon)


@compiled
def enemy_at_hand(game: Game, figure: Figure) -> int:
    """The enemy that a model is fighting, or is likely to fight in this turn; or NOBODY."""
    if figure.foes:
        return figure.contacts[0]
    number = nearest_enemy(game, figure)
    if number == NOBODY:
        return NOBODY
    enemy = figure_of(game, number)
    reach = 0.0 if figure.acted else figure.move
    if not enemy.acted and not enemy.foes:
        reach = max(reach, enemy.move)
    return number if gap(figure, enemy) <= reach else NOBODY


@compiled
def likely_odds(game: Game, mind: Mind, figure: Figure) -> tuple[Odds, float]:
    """A model's combat in this turn, from its own side, and how far that turns on this model."""
    number = enemy_at_hand(game, figure)
    if number == NOBODY:
        return no_odds(), 0.0
    enemy = figure_of(game, number)
    if figure.foes:
        return odds_of(game, mind, figure), 1.0 if figure.foes > 1 else 1 / enemy.foes
    return joined_by(game, mind, no_odds(), figure, enemy, not figure.acted), mind.weights.likely_fight


@compiled
def menace_of(game: Game, mind: Mind, figure: Figure) -> float:
    """What a model is likely to take from its enemies in this turn, by strikes, Might, shots and magic."""
    if is_so(game, figure, Fact.HELPLESS) or is_beast(game, figure):  # which no power can hold
        return 0.0
    model = model_of(game, figure)
    odds, share = likely_odds(game, mind, figure)
    menace = share * chance_of(odds) * odds.kill * odds.prize
    if model.might + model.free:
        menace += share * mind.weights.denied_might * stakes_of(odds)
    if not figure.foes:
        menace += mind.weights.denied_shot * talent_of(mind, figure).shot
    if not figure.foes and not figure.acted and traits_of(game, figure).spell_count and model.will + model.free_will:
        menace += mind.weights.denied_spell
    if not traits_of(game, figure).hero and stats_of(game, figure).wounds == 1:
        menace *= 1 - mind.weights.petty
    return mind.weights.held * menace


@compiled
def is_free_to_move(game: Game, figure: Figure) -> bool:
    is_held = is_so(game, figure, Fact.HELPLESS) or model_of(game, figure).tracked & Tracked.HALTED != 0
    return not figure.foes and not figure.acted and not is_held


@compiled
def object_worth(mind: Mind, carrier: Figure) -> float:
    return mind.weights.spell_on_carrier * mind.weights.victory_point * plan_of(mind, carrier).stake


@compiled
def fall_cost(game: Game, mind: Mind, figure: Figure) -> float:
    """A Prone model cannot strike and is easier to slay, unless it has time to stand. A rider loses its mount."""
    if is_so(game, figure, Fact.PRONE) or said_of(game, figure, Hook.MODEL).never & Never.PRONE:
        return 0.0
    odds, share = likely_odds(game, mind, figure)
    chance = chance_of(odds)
    value = plan_of(mind, figure).value
    cost = share * (chance * odds.kill * odds.prize + (1 - chance) * odds.loss * max(0.0, 1 - odds.loss / value))
    if not figure.foes and not figure.acted:
        cost /= 2
    return cost + mount_worth(game, mind, figure)


@compiled
def mount_worth(game: Game, mind: Mind, figure: Figure) -> float:
    traits = traits_of(game, figure)
    if not traits.mounted or traits.vehicle:
        return 0.0
    return mind.weights.unhorse * plan_of(mind, figure).value * (1 if traits.hero else 2)


@compiled
def mount_harm(game: Game, mind: Mind, figure: Figure, said: Ruling) -> float:
    """What a power costs a rider if it is aimed at its mount."""
    model = model_of(game, figure)
    if not said.picks_mount or not model.mount_wounds or not said.next:
        return 0.0
    harm = game.rules.rulings[said.next]
    needs = game.rules.terms.wound_chart[as_stat(harm.strength), as_stat(stats_of(game, figure).mount_defence), 0]
    wounds = harm.wounds + harm.hits * max(0, 7 - needs) / 6
    return mount_worth(game, mind, figure) * min(1.0, wounds / (model.mount_wounds + model.mount_fate))


@compiled
def harm_cost(game: Game, mind: Mind, figure: Figure, said: Ruling) -> float:
    """What the harms that a ruling lists cost a model's side."""
    value = plan_of(mind, figure).value
    wounds = 0.0
    facts = 0
    row = said.next
    while row:
        harm = game.rules.rulings[row]
        row = harm.next
        wounds += harm.wounds + harm.hits * hit_chance(game, harm.strength, figure)
        wounds += mind.weights.cursed * min(harm.drains, model_of(game, figure).fate)
        facts |= harm.inflicts
        if harm.unhorses and traits_of(game, figure).mounted:
            facts |= Fact.PRONE
    if facts & Fact.ABLAZE and not is_so(game, figure, Fact.ABLAZE):
        wounds += 1
    lives = lives_of(game, mind, figure)
    cost = value * wounds / lives * (1.0 if lives <= 1 else mind.weights.flesh_wound)
    if facts & (Fact.PRONE | Fact.PARALYSED):
        cost += fall_cost(game, mind, figure)
    if facts & Fact.PARALYSED and not is_so(game, figure, Fact.PARALYSED):
        cost += mind.weights.paralysed * value
    if facts & Fact.HELPLESS:
        cost += menace_of(game, mind, figure)
    if facts & Fact.HELPLESS and figure.carries and is_free_to_move(game, figure):
        cost += object_worth(mind, figure) / 2
    return min(cost, value)


@compiled
def nearness_to_breaking(game: Game, side: int) -> float:
    """From 0 to 1: how likely an army is to be testing its Courage soon."""
    return min(1.0, (game.state.sides[side].lost + 1) / game.setup.rosters[side].break_point) ** 2


@compiled
def fight_gain(game: Game, mind: Mind, figure: Figure, boon: Boon) -> float:
    odds, share = likely_odds(game, mind, figure)
    if not share:
        return 0.0
    enemy = figure_of(game, enemy_at_hand(game, figure))
    fight = prospect_of(game, mind, figure, enemy).fight + boon.fight
    kill = max(0.0, min(1.0, odds.kill + boon.harm / lives_of(game, mind, enemy)))
    loss = odds.loss + boon.hurt * plan_of(mind, figure).value / lives_of(game, mind, figure)
    changed = Odds(
        odds.dice + boon.dice, max(odds.fight, fight), odds.enemy_dice, odds.enemy_fight, kill, odds.prize, loss
    )
    return (1.0 if figure.foes else share) * (worth_of(changed) - worth_of(odds))


@compiled
def fire_on(game: Game, mind: Mind, figure: Figure) -> float:
    """The Wounds that a model can expect from the enemy's archers, if they spread their shots."""
    fire = 0.0
    for number in army(game, 1 - figure.side):
        enemy = figure_of(game, number)
        if enemy.has_zone and gap(figure, enemy) <= traits_of(game, enemy).range + enemy.move / 2:
            fire += talent_of(mind, enemy).shot
    return fire / max(1, models_left(game, figure.side))


@compiled
def faces_a_caster(game: Game, figure: Figure, lasts: bool) -> bool:
    for place in callers(game, 1 - figure.side):
        enemy = caller(game, place)
        model = model_of(game, enemy)
        can_cast = is_on_table(enemy) and traits_of(game, enemy).spell_count > 0 and model.will + model.free_will > 0
        is_about_to = enemy.has_zone and not enemy.acted and gap(figure, enemy) < 3 * enemy.move
        if can_cast and (lasts or is_about_to):
            return True
    return False


@compiled
def boon_worth(game: Game, mind: Mind, figure: Figure, code: int, lasts: bool) -> float:
    """What one model's own side gains while a power touches it. It is negative if the power is against it."""
    boon = talent_of(mind, figure).boons[code]
    if not boon.matters:
        return 0.0
    weights = mind.weights
    value = plan_of(mind, figure).value
    turns = turns_ahead(mind) if lasts else 1.0
    worth = 0.0
    if boon.dice or boon.fight or boon.harm or boon.hurt:
        worth += turns * fight_gain(game, mind, figure, boon)
    if boon.shot:
        worth -= turns * boon.shot * fire_on(game, mind, figure) * value / lives_of(game, mind, figure)
    if boon.wards and traits_of(game, figure).hero and faces_a_caster(game, figure, lasts):
        worth += turns * weights.warded * boon.wards * value
    charge = weights.daring + weights.daring_share * value
    if lasts:
        worth += turns / 2 * charge * (boon.dares - boon.dared)
        worth += weights.steadied * boon.steady * value * nearness_to_breaking(game, figure.side)
    elif (boon.dares or boon.dared) and not figure.foes and enemy_at_hand(game, figure) != NOBODY:
        worth += charge * (-boon.dared if figure.acted else boon.dares)
    return worth


@compiled
def situation_worth(game: Game, mind: Mind, target: Figure, code: int, lasts: bool) -> float:
    """What a model's side gains by its being under a power, with all those in any aura that this gives it."""
    worth = boon_worth(game, mind, target, code, lasts)
    reach = talent_of(mind, target).boons[code].reach
    if reach:
        for place in within(game, BOTH, target, reach):
            other = found(game, place)
            if not model_of(game, other).using >> code & 1:
                gain = boon_worth(game, mind, other, code, lasts)
                worth += gain if other.side == target.side else -gain
    return worth


@compiled
def is_covered(game: Game, mind: Mind, target: Figure, code: int) -> bool:
    """Whether a model is under a power already, or stands well inside a friend's aura of it."""
    magic = game.state.magic
    for place in range(magic.count):
        power = magic.in_play[place]
        if (
            power.code == code
            and gap(target, figure_of(game, power.target)) < talent_of(mind, target).boons[code].reach / 2
        ):
            return True
    return has_bit(model_of(game, target).using, code)


@compiled
def kept_up_worth(game: Game, mind: Mind, caster: Figure) -> float:
    """What a caster's side would lose with the newest of its lasting powers."""
    place = last_kept_up(game, caster)
    if place == NOBODY:
        return 0.0
    power = game.state.magic.in_play[place]
    target = figure_of(game, power.target)
    if power.facts:
        return mind.weights.paralysed * plan_of(mind, target).value
    return abs(situation_worth(game, mind, target, power.code, True))


@compiled
def sapping_cost(game: Game, mind: Mind, caster: Figure, figure: Figure, said: Ruling) -> float:
    value = plan_of(mind, figure).value
    if said.saps == Saps.STRENGTH:
        is_fatal = stats_of(game, figure).strength - model_of(game, figure).strength_lost == 1
        return value if is_fatal else mind.weights.withered * value * turns_ahead(mind)
    fear = nearness_to_breaking(game, figure.side) + int(prospect_of(game, mind, figure, caster).dares < 1) / 2
    return mind.weights.disheartened * value * fear


@compiled
def restoring_gain(game: Game, mind: Mind, figure: Figure, said: Ruling) -> float:
    weights = mind.weights
    stats = stats_of(game, figure)
    wound = weights.flesh_wound * plan_of(mind, figure).value / (stats.wounds + weights.fate_life * stats.fate)
    gain = 0.0
    if would_restore(game, figure, said, Restores.WOUNDS):
        gain += wound
    if would_restore(game, figure, said, Restores.FATE):
        gain += weights.fate_life * wound
    if would_restore(game, figure, said, Restores.MIGHT):
        gain += weights.might
    if would_restore(game, figure, said, Restores.WILL):
        gain += weights.will
    return gain


@compiled
def place_for_tangle(game: Game, caster: Figure, inches: float) -> tuple[float, float]:
    """As near as it can be to the nearest enemy."""
    number = nearest_enemy(game, caster)
    enemy = caster if number == NOBODY else figure_of(game, number)
    return tangle_point(caster, enemy.x, enemy.y, inches)


@compiled
def tangle_worth(game: Game, mind: Mind, caster: Figure, inches: float) -> float:
    """A rider that fights in it loses its charge, and those that have yet to move may fall short."""
    x, y = place_for_tangle(game, caster, inches)
    worth = 0.0
    for number in army(game, 1 - caster.side):
        enemy = figure_of(game, number)
        if not is_on_table(enemy) or pace_in(enemy, Ground.ROUGH) == 1 or enemy_at_hand(game, enemy) == NOBODY:
            continue
        is_to_move = not enemy.acted and not enemy.foes
        meeting = figure_of(game, enemy_at_hand(game, enemy)) if is_to_move else enemy
        if length(meeting.x - x, meeting.y - y) > inches:
            continue
        if traits_of(game, enemy).mounted and (is_to_move or is_so(game, enemy, Fact.CHARGING)):
            worth += TANGLED_RIDER * menace_of(game, mind, enemy)
        elif is_to_move and gap(enemy, meeting) > enemy.move / 2:
            worth += TANGLED_ON_FOOT * menace_of(game, mind, enemy)
    return worth


@compiled
def worth_on(game: Game, mind: Mind, caster: Figure, spell: KnownSpell, target: Figure) -> float:
    """Of a power on one of its targets, who may be a friend."""
    if is_immune(game.rules, model_of(game, caster), model_of(game, target), spell.code):
        return 0.0
    said = power_ruling(game.rules, model_of(game, caster), model_of(game, target), spell.code)
    cost = max(harm_cost(game, mind, target, said), mount_harm(game, mind, target, said))
    is_free = not target.foes and can_be_moved(game, caster, target)
    if said.compels and is_free and is_free_to_move(game, target):
        cost = max(cost, mind.weights.compelled * menace_of(game, mind, target))
    if said.compels and is_free and target.carries:
        cost += object_worth(mind, target)
    if can_be_sapped(game, target, said):
        cost += sapping_cost(game, mind, caster, target, said)
    if said.dispels:
        cost += kept_up_worth(game, mind, target)
    if said.exhausts:
        cost += plan_of(mind, target).value / lives_of(game, mind, target)
    if said.tangles:
        cost -= tangle_worth(game, mind, caster, said.tangles)
    if said.restores:
        cost -= restoring_gain(game, mind, target, said)
    if spell.leaves and not is_covered(game, mind, target, spell.code):
        cost -= situation_worth(game, mind, target, spell.code, spell.duration != Duration.TEMPORARY)
        cost += turns_ahead(mind) * mind.weights.will * talent_of(mind, target).boons[spell.code].lost_will
    worth = -cost if target.side == caster.side else cost
    for place in floored_with(game, target, said):
        other = found(game, place)
        worth += fall_cost(game, mind, other) * (-1 if other.side == caster.side else 1)
    return worth


@compiled
def spell_worth(game: Game, mind: Mind, caster: Figure, spell: KnownSpell, target: Figure, inches: float) -> float:
    """Of a power on all that it would reach."""
    worth = 0.0
    for place in targets_of(game, caster, spell, target, inches):
        if is_open_to(game, caster, spell, found(game, place)):
            worth += worth_on(game, mind, caster, spell, found(game, place))
    return worth
