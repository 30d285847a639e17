"""Shooting: whether to stand for a shot, how to keep out of reach meanwhile, and what to aim at."""

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import ruling
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Stance, Tactic
from ..records.state import Figure
from ..rules.shooting import has_a_shot, is_behind_its_combat, may_shoot_now, obstructions, range_of
from ..table.figures import (
    contact,
    figure_of,
    found,
    gap,
    model_of,
    nearest_enemy,
    said_between,
    stats_of,
    traits_of,
    within,
)
from ..table.geometry import heading
from ..table.machines import is_artillery
from ..table.sight import HIDDEN, in_the_way, is_in_darkness
from .candidates import propose, take_best
from .gunnery import aim_engine
from .job_worth import must_keep_idle
from .judging import is_spared, most_might_for_wound, plan_of, reach_of_shot, shot_worth, talent_of
from .steering import go_towards
from .study import BOWSHOT

SNARE_HITS = 1 / 3  # roughly
LOOKS = 4  # the targets whose cover a shooter looks at
FURTHER = 8.0  # inches beyond the nearest enemy, within which it looks for them


@compiled
def snare_worth(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """Of a shot that wounds nobody, and may paralyse."""
    said = ruling(game.rules, Hook.SHOT, model_of(game, figure), model_of(game, enemy), Fact.BY_SHOT)
    if not said.inflicts & Fact.PARALYSED or model_of(game, enemy).facts & Fact.PARALYSED:
        return 0.0
    return SNARE_HITS * mind.weights.paralysed * plan_of(mind, enemy).value


@compiled
def target_score(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """A shot that may hit a friend in combat is taken only at an enemy that is worth far more than that friend."""
    if is_spared(mind, enemy):
        return 0.0
    worth = shot_worth(game, mind, figure, enemy) or snare_worth(game, mind, figure, enemy)
    score = worth / (1 + mind.weights.shot_inch * gap(figure, enemy))
    if not is_behind_its_combat(game, figure, enemy):
        return score
    if said_between(game, figure, enemy, Hook.IN_THE_WAY).passes:
        return score
    if traits_of(game, figure).good:
        return 0.0
    dearest = 0.0
    for place in range(enemy.foes):
        friend = contact(game, enemy, place)
        if traits_of(game, friend).hero and mind.weights.spare_heroes:
            return 0.0
        dearest = max(dearest, plan_of(mind, friend).value)
    is_worth_it = plan_of(mind, enemy).value >= mind.weights.friendly_fire * dearest
    return score / 4 if is_worth_it else 0.0


@compiled
def risks_a_friend(game: Game, mind: Mind, figure: Figure, target: int) -> bool:
    """Whether a hero, a banner or a carrier of its own side is in the way of a model's shot."""
    enemy = figure_of(game, target)
    if not mind.weights.spare_heroes or said_between(game, figure, enemy, Hook.IN_THE_WAY).passes:
        return False
    for place in in_the_way(game, figure, enemy):
        other = found(game, place)
        if other.side == figure.side and (traits_of(game, other).hero or other.banner or other.carries):
            return True
    return False


@compiled
def aim(game: Game, mind: Mind, figure: Figure) -> tuple[int, float]:
    """The best target that a model can shoot at, or NOBODY; and what the shot is worth. This uses up the candidates."""
    nearest = nearest_enemy(game, figure)
    mind.candidate_count = 0
    if nearest == NOBODY:
        return NOBODY, 0.0
    inches = min(range_of(game, figure), gap(figure, figure_of(game, nearest)) + FURTHER)
    for place in within(game, 1 - figure.side, figure, inches):
        enemy = found(game, place)
        if is_in_darkness(game, figure, enemy):
            continue
        score = target_score(game, mind, figure, enemy)
        if score > 0:
            propose(mind, Tactic.SHOOT, enemy.number, score)
    best = NOBODY
    most = 0.0
    for look in range(LOOKS):
        if not mind.candidate_count:
            break
        _, number, score = take_best(mind)
        if look == LOOKS - 1 and best == NOBODY:  # the nearest is the likeliest to be in the clear
            number = nearest
            score = target_score(game, mind, figure, figure_of(game, nearest))
        if score <= most:
            break
        tests = obstructions(game, figure, figure_of(game, number))
        if tests == HIDDEN or (tests and risks_a_friend(game, mind, figure, number)):
            continue
        if score / (1 << tests) > most:
            best = number
            most = score / (1 << tests)
    return best, most


@compiled
def choose_shot(game: Game, mind: Mind, choice: Choice) -> bool:
    """A spear that has a friend to support keeps its hands free for that."""
    if mind.shot_on != game.state.turn:
        mind.shot_on = game.state.turn
        mind.shots = 0
    roster = game.setup.rosters[mind.side]
    while mind.queue_at < roster.last:
        figure = figure_of(game, mind.queue[mind.queue_at])
        supports = figure.backs != NOBODY and figure_of(game, figure.backs).foes > 0
        if not supports and may_shoot_now(game, figure) and not must_keep_idle(game, mind, figure):
            choice.model = figure.number
            if is_artillery(game, figure):
                choice.target, _, choice.option = aim_engine(game, mind, figure)
            else:
                choice.target = aim(game, mind, figure)[0]
            if choice.target != NOBODY:
                target = figure_of(game, choice.target)
                choice.strike_might = most_might_for_wound(game, mind, figure, target, mind.weights.shot_might)
                mind.shots += 1
                return True
        mind.queue_at += 1
    mind.queue_at = roster.first
    return False


@compiled
def standing_shot(game: Game, mind: Mind, figure: Figure) -> float:
    """What it is worth to stay and shoot. A rider does so only while its army holds."""
    plan = plan_of(mind, figure)
    plan.has_target = False
    may_wait = plan.part == Part.ARCHER or (mind.holds and traits_of(game, figure).range >= BOWSHOT)
    if not may_wait or plan.gap > reach_of_shot(game, figure) or figure.move_spent or not has_a_shot(game, figure):
        return 0.0
    if game.state.turn > mind.weights.patience and not mind.holds and not traits_of(game, figure).hero:
        return 0.0
    if is_artillery(game, figure):
        return mind.weights.shoot * aim_engine(game, mind, figure)[1]
    shot = mind.weights.shoot * aim(game, mind, figure)[1]
    if traits_of(game, figure).hero:
        shot *= 1 + mind.weights.marksman
    plan.has_target = shot > 0
    if game.state.joined and not mind.holds and plan.job == Job.FIGHT:
        return max(0.0, shot - mind.weights.lend_a_hand * stats_of(game, figure).attacks)
    return shot


@compiled
def try_skirmish(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Stand to shoot. While its army holds, a shooter that the enemy would reach gives ground by up to half a Move."""
    plan = plan_of(mind, figure)
    choice.deed = Deed.WALK
    choice.legs = 0
    if plan.nearest == NOBODY or not mind.holds or mind.orders.stance == Stance.HOLD:
        return True
    enemy = figure_of(game, plan.nearest)
    short = 2 * enemy.move - figure.whole_move / 2 + mind.weights.rider_margin - gap(figure, enemy)
    if enemy.acted or figure.move > enemy.move:
        short = enemy.move + mind.weights.rider_margin - gap(figure, enemy)
    if short > 0 and enemy.has_zone and talent_of(mind, figure).shoots_on_the_move:
        ux, uy, _ = heading(figure.x - enemy.x, figure.y - enemy.y)
        go_towards(game, mind, figure, choice, figure.x + short * ux, figure.y + short * uy, figure.whole_move / 2, 0.0)
        choice.deed = Deed.WALK
        choice.target = NOBODY
        choice.last = True
    return True
