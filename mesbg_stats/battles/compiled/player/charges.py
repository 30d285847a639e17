"""The tactic of charging: what each charge is worth."""

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Tactic
from ..records.scenario import MarkerKind
from ..records.sizes import MARKER_RADIUS, TOUCH, ZONE
from ..records.state import Figure, MarkerStatus
from ..rules.objects import is_own
from ..rules.walking import end_of_path, load_of
from ..table.areas import depth_in
from ..table.figures import contact, figure_of, found, gap, is_so, near_point, stats_of, traits_of, within
from ..table.geometry import heading, length
from ..table.ground import ground_at, must_swim
from ..table.machines import is_beast
from .beast_lore import holding_gain
from .candidates import propose
from .closing import guards_marker, place_before, sketch_charge
from .escorts import exposure_at, share_that_keeps_up
from .flood import might_touch, pour_if_dry
from .judging import (
    can_fight_its_way,
    charge_edge,
    is_hampered,
    is_spared,
    is_star,
    is_yet_to_move,
    joined_by,
    most_might_for_wound,
    odds_against,
    plan_of,
    prospect_of,
    talent_of,
    threat_to,
    with_loss,
    with_more,
    worth_of,
)
from .peril import minds_peril, peril_at
from .rallying import rallying_gain
from .rivals import is_beneath

ASTRAY = 4.0  # the inches that a star may go away from the enemy's army, at no cost
BESIDE = 1.5  # the inches from a target, within which a friend is at our shoulder
MENACE_RANGE = 2.0  # the inches round a costly friend, within which an enemy is likely to join its combat
FAIR_ODDS = 0.8  # the enemy's worth about a point, as a share of ours, that a hero thinks nothing of
GENERALS_STAKE = 5.0  # the Victory Points on its life that a fighter does not hold back for
USUAL_MOVE = 6.0
AVOIDED = 100.0  # more than any charge is worth, for one that goes against orders


@compiled
def is_choosy(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether a model is costly enough to look further for a target, and at the risk of going there."""
    return stats_of(game, figure).attacks > 1 or traits_of(game, figure).mounted or traits_of(game, figure).hero


@compiled
def charge_gain(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """What a model adds to the combat against an enemy by charging into it."""
    weights = mind.weights
    before = odds_against(game, mind, enemy)
    # The odds allow for what the rules give, such as a charge's bonus or a Prone enemy.
    after = joined_by(game, mind, before, figure, enemy, not is_hampered(game, figure, enemy))
    support = 0.0 if enemy.foes or traits_of(game, figure).mounted else weights.expected_support
    trapping = after.kill * weights.surround * min(2, enemy.foes)
    caution = 1 + weights.late_caution if enemy.acted or enemy.foes else 1.0
    after = with_loss(with_more(after, support, 0.0, trapping), caution * after.loss)
    return worth_of(after) - worth_of(with_loss(before, caution * before.loss))


@compiled
def stripping_gain(game: Game, mind: Mind, spear: Figure) -> float:
    """What a friend gains if a spear that stands ready to support against it is charged."""
    if spear.backs == NOBODY or not figure_of(game, spear.backs).foes:
        return 0.0
    odds = odds_against(game, mind, figure_of(game, spear.backs))
    return worth_of(with_more(odds, 1.0, 0.0, 0.0)) - worth_of(odds)


@compiled
def pinning_gain(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """What a charge denies the enemy: its own charge, its move, or its share in outnumbering a friend."""
    weights = mind.weights
    if is_beast(game, enemy) and not enemy.acted:
        return holding_gain(game, mind, figure, enemy)
    if enemy.foes == 1 and contact(game, enemy, 0).foes > 1:
        return weights.peel * threat_to(game, mind, enemy, contact(game, enemy, 0), is_so(game, enemy, Fact.CHARGING))
    if enemy.foes:
        return 0.0
    if enemy.acted:
        return weights.strip_support * stripping_gain(game, mind, enemy) - weights.late_charge
    gain = weights.pin + weights.pin_charger * charge_edge(game, mind, enemy, figure)
    gain += weights.guard * plan_of(mind, enemy).menace
    if traits_of(game, enemy).hero:
        return gain + weights.pin_hero + weights.pin_worth * talent_of(mind, enemy).worth
    if stats_of(game, enemy).wounds > 1:
        return gain + weights.pin_monster * talent_of(mind, enemy).worth
    return gain


@compiled
def friends_beside(game: Game, figure: Figure, enemy: Figure) -> int:
    """Those that would be at a model's shoulders, if it began a combat with an enemy."""
    if enemy.foes:
        return 0
    return min(2, len(near_point(game, figure.side, enemy.x, enemy.y, enemy.radius + BESIDE, figure.number)))


@compiled
def note_menace(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> None:
    """A costly model has charged to a point. Its friends are to keep the enemies round it from joining in."""
    for place in near_point(game, 1 - figure.side, x, y, figure.radius + MENACE_RANGE, NOBODY):
        enemy = found(game, place)
        if is_yet_to_move(enemy):
            plan = plan_of(mind, enemy)
            plan.menace = max(plan.menace, threat_to(game, mind, enemy, figure, True))


@compiled
def risk_of_charge(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """For a costly model: its peril there, and the army and followers that it leaves. Its score hoped for none."""
    x, y = place_before(figure, enemy)
    here = plan_of(mind, figure).peril
    there = peril_at(game, mind, figure, x, y, enemy.number)
    cost = mind.weights.way_out * min(here, there) + max(0.0, there - here)
    if not mind.has_met and mind.has_warriors and minds_peril(game, mind, figure):
        outweighed = max(0.0, min(1.0, exposure_at(game, mind, figure, x, y) - FAIR_ODDS))
        cost += mind.weights.too_soon * talent_of(mind, figure).worth * outweighed
    if figure.number == game.state.leader:
        cost += mind.weights.strands * (1 - share_that_keeps_up(game, figure, x, y))
    return cost


@compiled
def is_across_water(game: Game, figure: Figure, enemy: Figure) -> bool:
    if not game.terrain.deep or figure.has_swum:
        return False
    ux, uy, far = heading(enemy.x - figure.x, enemy.y - figure.y)
    for share in (0.5, 1.0):
        along = share * (far - figure.radius - enemy.radius)
        if must_swim(figure, ground_at(game.terrain, figure.x + along * ux, figure.y + along * uy)):
            return True
    return False


@compiled
def reluctance(game: Game, mind: Mind, figure: Figure) -> float:
    """What counts against every charge by a model."""
    plan = plan_of(mind, figure)
    cost = mind.weights.hang_back if plan.part == Part.SHY else 0.0
    if plan.part == Part.SHY and figure.banner:
        cost += mind.weights.banner_back
    elif plan.part == Part.SHY and traits_of(game, figure).hero:
        cost += mind.weights.caster_back * talent_of(mind, figure).worth
    if figure.carries and not can_fight_its_way(game, mind, figure):
        cost += mind.weights.carrier_back * mind.weights.victory_point * plan.stake
    elif plan.part == Part.SHY:
        cost += mind.weights.stake_back * mind.weights.victory_point * plan.stake
    elif not figure.carries:
        cost += mind.weights.stake_back * mind.weights.victory_point * max(0.0, plan.stake - GENERALS_STAKE)
    if game.state.turn < mind.orders.skirmish_until and not game.state.joined:
        cost += AVOIDED
    if plan.body != NOBODY and not mind.bodies[plan.body].joined:
        cost += mind.weights.lone_charge * (1 - mind.bodies[plan.body].in_reach)
        if mind.bodies[plan.body].outmatched:
            cost += mind.weights.outmatched * talent_of(mind, figure).worth
    return cost


@compiled
def is_about_to_wreck(game: Game, enemy: Figure) -> bool:
    """Whether an enemy will destroy a supply in this turn, unless it is charged."""
    if enemy.foes:
        return False
    for number in range(game.scenario.marker_count):
        if game.scenario.markers[number].kind == MarkerKind.SUPPLY and not is_own(game, enemy.side, number):
            marker = game.state.markers[number]
            reach = enemy.radius + MARKER_RADIUS + (TOUCH if enemy.acted else enemy.move)
            if marker.status == MarkerStatus.LYING and length(marker.x - enemy.x, marker.y - enemy.y) <= reach:
                return True
    return False


@compiled
def charge_score(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    weights = mind.weights
    gain = charge_gain(game, mind, figure, enemy)
    pinning = pinning_gain(game, mind, figure, enemy)
    is_precious = traits_of(game, figure).hero or figure.banner or figure.carries > 0
    if gain < 0 and is_precious and mind.has_warriors:  # it is a plain warrior's work
        pinning *= weights.hero_pins
    score = weights.engage + gain + pinning
    if is_about_to_wreck(game, enemy):
        score += weights.wrecker
    if score > 0:
        score *= prospect_of(game, mind, figure, enemy).dares  # the chance to pass a test for Terror
    if is_spared(mind, enemy):
        score -= weights.sparing
    score += weights.shoulder * friends_beside(game, figure, enemy)
    if is_hampered(game, figure, enemy):
        score -= weights.bad_ground
    if mind.orders.marks[enemy.number] < 0:
        score -= AVOIDED
    elif mind.orders.marks[enemy.number] > 0:
        score += weights.hunted_charge * prospect_of(game, mind, figure, enemy).dares
    if is_across_water(game, figure, enemy):
        risk = talent_of(mind, figure).drowns * plan_of(mind, figure).value
        score -= AVOIDED if mind.holds else weights.wet_charge * risk
    return score - weights.charge_inch * gap(figure, enemy) * USUAL_MOVE / max(USUAL_MOVE, figure.move)


@compiled
def is_wanted_elsewhere(game: Game, mind: Mind, star: Figure) -> bool:
    """Whether the enemy contests the army's place, which is far from a model but not too far to reach in time."""
    if mind.focus == NOBODY or mind.goals[mind.focus].enemies < 1 or not mind.weights.lingering:
        return False
    turns = -depth_in(game, mind.goals[mind.focus].area, star.x, star.y) / star.move
    return 1.5 < turns <= mind.turns_left


@compiled
def straying_cost(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """What a star loses by riding off after a far lesser model, away from the rest of the enemy."""
    worth = talent_of(mind, figure).worth
    if plan_of(mind, enemy).value > worth / 2:
        return 0.0
    ours = length(figure.x - mind.enemy_x, figure.y - mind.enemy_y)
    further = length(enemy.x - mind.enemy_x, enemy.y - mind.enemy_y) - ours
    cost = mind.weights.straying * worth * max(0.0, further - ASTRAY) / figure.move
    if is_wanted_elsewhere(game, mind, figure) and is_beneath(game, mind, figure, enemy):
        cost += mind.weights.lingering * worth
    return cost


@compiled
def propose_charges(game: Game, mind: Mind, figure: Figure) -> None:
    """A model with a place to hold keeps the worth of that if it can fight from there."""
    plan = plan_of(mind, figure)
    inches = figure.move_left / load_of(game, figure, NOBODY)
    if not figure.may_charge or figure.shares_load or plan.gap > inches:
        return
    choosy = is_choosy(game, mind, figure)
    against = reluctance(game, mind, figure)
    keeps_its_place = plan.job == Job.HOLD
    if plan.job == Job.CARRY and mind.weights.guards_it:
        keeps_its_place = can_fight_its_way(game, mind, figure)
    if not figure.flies and not mind.orders.hunts:
        inches = min(inches, plan.gap + mind.weights.charge_window * (2 if choosy else 1))
    if game.state.links:  # before then, most models can take the first way that they try
        pour_if_dry(game, mind.flood, figure)
    for place in within(game, 1 - figure.side, figure, inches):
        enemy = found(game, place)
        if enemy.aboard or not might_touch(mind.flood, figure, enemy):
            continue
        score = charge_score(game, mind, figure, enemy) + rallying_gain(game, mind, figure, enemy) - against
        if is_star(mind, figure) and plan.job == Job.FIGHT:
            score -= straying_cost(game, mind, figure, enemy)
        if keeps_its_place and depth_in(game, mind.goals[plan.goal].area, enemy.x, enemy.y) > -ZONE:
            score += plan.job_value
        if plan.job == Job.TOUCH and guards_marker(game, enemy, mind.goals[plan.goal].area.marker):
            score += mind.weights.storms * plan.job_value
        if choosy:
            propose(mind, Tactic.WARY_CHARGE, enemy.number, score + mind.weights.way_out * plan.peril)
        else:
            propose(mind, Tactic.CHARGE, enemy.number, score)


@compiled
def try_charge(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure) -> bool:
    choice.deed = Deed.CHARGE
    choice.target = enemy.number
    if not sketch_charge(game, mind, figure, choice, enemy):
        return False
    choice.strike_might = most_might_for_wound(game, mind, figure, enemy, mind.weights.shot_might)
    if is_choosy(game, mind, figure) and game.state.priority == figure.side:
        x, y = end_of_path(figure, choice)
        note_menace(game, mind, figure, x, y)
    return True
