"""The deeds that only a special rule allows: with the Ring, a change of shape, a brood, a disguise or a shove."""

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Mind, Study
from ..records.sizes import FAR, HAIR
from ..records.state import Figure, Phase
from ..records.table_rules import TOKENS, WITHIN_REACH, Leave, Sort, Stands
from ..rules.charging import SHOVE_STRENGTH, is_shove_allowed, shoved_by
from ..rules.guises import has_room_to_change, may_change_shape, may_turn_the_ring, ring_would_hide
from ..rules.scoring import models_left
from ..rules.spares import may_summon
from ..rules.walking import end_of_path
from ..table.figures import (
    entry_of,
    figure_of,
    found,
    gap,
    has_leave,
    has_rule_at,
    model_of,
    nearest_enemy,
    said_between,
    traits_of,
    within,
)
from ..table.geometry import hand_of, heading, length, turned
from ..table.unseen import gap_to_token, is_disguised, stands_so
from .charges import charge_score, try_charge
from .judging import hit_chance, plan_of, share_taken
from .moves import blank, choose_move
from .paths import add_leg
from .putting import mightiest_enemy
from .steering import go_towards
from .study import BOWSHOT

WAYS_ROUND = (1.0, 0.85, 0.5, 0.0, -0.5, -1.0)  # as cosines, from the way that is wanted
RING_MARGIN = 2.0  # beyond a charge, within which an enemy is cause to put the Ring on
RING_SAFE = 14.0  # and the gap beyond which it is taken off
FEW_LEFT = 3  # models, at which a wearer fears to be the last
SHAPE_GAP = 16.0  # within which an archer that can change its shape does so
BROOD_GAP = 10.0  # and within which a brood is summoned
SHADOWING = 3.0  # the gap that a spy keeps to its mark


@compiled
def study_shapes(game: Game, study: Study) -> None:
    """A model is worth as much in its other shape."""
    for kind in range(game.setup.kind_count):
        if game.setup.traits[kind].other_shape:
            study.talents[game.setup.traits[kind].other_shape].worth = study.talents[kind].worth


@compiled
def walks_towards(game: Game, mind: Mind, figure: Figure, choice: Choice, x: float, y: float, most: float) -> bool:
    blank(choice)
    is_going = go_towards(game, mind, figure, choice, x, y, most, 0.0) and choice.deed == Deed.WALK
    choice.last = True
    return is_going


@compiled
def mislead(game: Game, mind: Mind, wearer: Figure, choice: Choice) -> bool:
    """The enemy's Ringbearer is sent into the model of ours that would harm it most, or towards the nearest."""
    best = NOBODY
    most = 0.0
    for place in within(game, mind.side, wearer, wearer.move_left):
        ours = found(game, place)
        harm = share_taken(game, mind, ours, wearer, False) - share_taken(game, mind, wearer, ours, True) / 2
        if harm > most:
            best = ours.number
            most = harm
    if best != NOBODY and try_charge(game, mind, wearer, choice, figure_of(game, best)):
        return True
    nearest = nearest_enemy(game, wearer)
    if nearest == NOBODY:
        return False
    return walks_towards(game, mind, wearer, choice, figure_of(game, nearest).x, figure_of(game, nearest).y, FAR)


@compiled
def wants_the_ring_on(game: Game, figure: Figure, enemy: Figure) -> bool:
    """While an enemy that it would hide from is near, unless the Ring is about to claim it."""
    if models_left(game, figure.side) <= FEW_LEFT and not has_leave(game, figure, Leave.MASTER_THE_RING):
        return False
    near = max(figure.move, enemy.move) + RING_MARGIN
    if stands_so(game, figure, Stands.WEARS_THE_RING):
        near = RING_SAFE
    return gap(figure, enemy) <= near and ring_would_hide(game, figure, enemy)


@compiled
def change_shape(game: Game, figure: Figure, enemy: Figure, choice: Choice) -> bool:
    """At once, or when the enemy is too near for its bow; and as far towards the enemy as there is room."""
    if traits_of(game, figure).range >= BOWSHOT and gap(figure, enemy) > SHAPE_GAP:
        return False
    ux, uy, _ = heading(enemy.x - figure.x, enemy.y - figure.y)
    reach = figure.radius + game.setup.traits[traits_of(game, figure).other_shape].radius
    for attempt in range(2 * len(WAYS_ROUND) - 2):
        vx, vy = turned(ux, uy, WAYS_ROUND[(attempt + 1) // 2], hand_of(attempt))
        choice.x = figure.x + reach * vx
        choice.y = figure.y + reach * vy
        if has_room_to_change(game, figure, choice.x, choice.y):
            return True
    return False


@compiled
def choose_opening(game: Game, figure: Figure, enemy: Figure, choice: Choice) -> bool:
    """What a model does before it moves."""
    choice.last = False
    if may_change_shape(game, figure) and change_shape(game, figure, enemy, choice):
        choice.deed = Deed.CHANGE_SHAPE
        return True
    if may_turn_the_ring(game, figure):
        choice.deed = Deed.TURN_THE_RING
        return wants_the_ring_on(game, figure, enemy) != stands_so(game, figure, Stands.WEARS_THE_RING)
    ux, uy, _ = heading(enemy.x - figure.x, enemy.y - figure.y)
    choice.deed = Deed.SUMMON
    choice.will = model_of(game, figure).will
    choice.x = figure.x + (figure.radius + 1) * uy
    choice.y = figure.y - (figure.radius + 1) * ux
    return may_summon(game, figure) and gap(figure, enemy) <= BROOD_GAP and not figure.has_summoned


@compiled
def shadow(game: Game, mind: Mind, spy: Figure, choice: Choice) -> bool:
    """A spy keeps near the enemy hero with most Might, and a little ahead of it, since that may move next."""
    mark = mightiest_enemy(game, spy.side)
    if mark == NOBODY:
        return False
    hero = figure_of(game, mark)
    nearest = nearest_enemy(game, hero)
    x = hero.x
    y = hero.y
    if nearest != NOBODY and not hero.acted and not hero.foes:
        ux, uy, far = heading(figure_of(game, nearest).x - x, figure_of(game, nearest).y - y)
        x += min(SHADOWING, far / 2) * ux
        y += min(SHADOWING, far / 2) * uy
    return length(x - spy.x, y - spy.y) > SHADOWING and walks_towards(game, mind, spy, choice, x, y, FAR)


@compiled
def fetch_blade(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """If this one move would do it."""
    for place in range(TOKENS):
        token = game.state.sides[figure.side].tokens[place]
        if token.reach and token.sort & Sort.BLADE and WITHIN_REACH < gap_to_token(figure, token) <= figure.move_left:
            if walks_towards(game, mind, figure, choice, token.x, token.y, FAR):
                x, y = end_of_path(figure, choice)
                return length(x - token.x, y - token.y) <= figure.radius + WITHIN_REACH
    return False


@compiled
def hunt(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Charge an enemy that comes before all others."""
    for place in within(game, 1 - figure.side, figure, figure.move_left):
        enemy = found(game, place)
        blank(choice)
        if said_between(game, figure, enemy, Hook.DUTY).charges_first and try_charge(game, mind, figure, choice, enemy):
            return True
    return False


@compiled
def aim_shove(figure: Figure, enemy: Figure, choice: Choice) -> None:
    ux, uy, far = heading(enemy.x - figure.x, enemy.y - figure.y)
    run = far - figure.radius - enemy.radius - HAIR
    blank(choice)
    choice.deed = Deed.SHOVE
    choice.target = enemy.number
    add_leg(choice, figure.x + run * ux, figure.y + run * uy)


@compiled
def best_shove(game: Game, mind: Mind, figure: Figure, choice: Choice) -> int:
    """The enemy that is best charged straight through some friends, if that is worth the harm to them; or NOBODY."""
    best = NOBODY
    most = 0.0
    for place in within(game, 1 - figure.side, figure, figure.move_left):
        enemy = found(game, place)
        aim_shove(figure, enemy, choice)
        if not is_shove_allowed(game, figure, choice):
            continue
        worth = charge_score(game, mind, figure, enemy)
        for other in shoved_by(game, figure, choice.path_x[0], choice.path_y[0]):
            friend = found(game, other)
            if friend.side == figure.side:
                worth -= hit_chance(game, SHOVE_STRENGTH, friend) * plan_of(mind, friend).value
        if worth > most:
            best = enemy.number
            most = worth
    return best


@compiled
def choose_odd_move(game: Game, mind: Mind, choice: Choice) -> bool:
    """A model's next deed, in a battle that has any of these rules."""
    figure = figure_of(game, game.state.active)
    if figure.enthralled:
        return mislead(game, mind, figure, choice)
    if is_disguised(game, figure):
        return shadow(game, mind, figure, choice)
    nearest = nearest_enemy(game, figure)
    if nearest == NOBODY or figure.stampedes or figure.must_charge:
        return choose_move(game, mind, choice)
    if choose_opening(game, figure, figure_of(game, nearest), choice):
        return True
    if figure.kind != entry_of(game, figure).kind or entry_of(game, figure).spare:  # it may be new since the survey
        plan_of(mind, figure).nearest = nearest
        plan_of(mind, figure).gap = gap(figure, figure_of(game, nearest))
    is_heir = game.state.phase == Phase.MOVE and has_leave(game, figure, Leave.TAKE_UP_A_BLADE)
    if is_heir and fetch_blade(game, mind, figure, choice):
        return True
    if figure.may_charge and has_rule_at(game, figure, Hook.DUTY) and hunt(game, mind, figure, choice):
        return True
    shoved = best_shove(game, mind, figure, choice) if traits_of(game, figure).shoves else NOBODY
    blank(choice)
    has_move = choose_move(game, mind, choice)
    if shoved != NOBODY and (not has_move or choice.deed == Deed.WALK):
        aim_shove(figure, figure_of(game, shoved), choice)
        return True
    return has_move
