"""A model's own move: how far, through what, and into whom."""

from math import dist, inf

from .game import on
from .special_rules import (
    AT_HOME_IN,
    CALLS_ALL,
    CHARGES_OUT_OF_SIGHT,
    DRUMS,
    GOES_ANYWHERE,
    MOVES_AFTER_BALKING,
    RIDES_ON,
    SCURRIES,
    SURE_FOOTED_MOUNT,
)
from .terrain import BARRIERS, CONTACT, EPS, between, nearest_on

ZONE = 1
EARSHOT = 6
SECOND_RANK = 0.5  # the most inches by which it stands behind the first
OVER_A_BARRIER = 0.31  # the most that parts two bases that fight across one


class Move:
    def __init__(self, model, whole, may_charge, leader):
        self.model = model
        self.whole = whole
        self.may_charge = may_charge
        self.leader = leader
        self.used = 0
        self.stops = [model.at]
        self.legs = []  # each with the enemies whose Control Zones it may meet
        self.charged = []
        self.shoved = []
        self.committed_to = None  # the target whose Control Zone it has entered, even if a throw then floors that
        self.is_halted = False
        self.has_flown = False
        self.stampedes = False
        self.on_marker = False
        self.may_share_load = False
        self.has_delivered = False


def earshot_of(game, hero):
    is_drumming = game.phase.called.get(hero) == "Heroic March" and hero.has(*DRUMS)
    if game.phase.called.get(hero) == "Heroic Move" and any(each.has(*CALLS_ALL) for each in game.army(hero.side)):
        return inf
    return 2 * EARSHOT if is_drumming else EARSHOT


def zone_holds(game, model, point, enemy):
    """Over a barrier, only the defender of a wall has a Control Zone."""
    barriers = game.table.barriers_between(model, point, enemy)
    return not model.ignores(enemy) and all(piece.kind == "wall" and piece.touches(enemy) for piece in barriers)


def zone_owners(game, model):
    return [enemy for enemy in game.on_table(1 - model.side) if not (enemy.foes or enemy.prone or enemy.aboard)]


def zones_at(game, model):
    near = [enemy for enemy in zone_owners(game, model) if model.gap(enemy) < ZONE - EPS]
    return [enemy for enemy in near if zone_holds(game, model, model.at, enemy)]


def see_to_load(game, model):
    """A Heavy Object may be shared with a friend on foot that is beside it, and has yet to move."""
    if game.scenario.kind == "wounded" and game.carried_by(model) and len(game.move.stops) == 1:
        free = [friend for friend in game.on_table(model.side) if friend not in game.phase.activated]
        game.move.may_share_load = any(model.gap(friend) <= 1 and not friend.mounted for friend in free)


def move_of(game, model):
    """The move that a model is making, which must be free to go on with it."""
    move = game.move
    game.require(move and move.model is model, "it may not move now")
    game.require(not model.foes and not model.prone, "an engaged or Prone model moves")
    return move


def terrain_cost(game, model, start, end):
    """Difficult ground halves the Move of infantry, and quarters that of cavalry. A 6 swims deep water at full pace."""
    if model.has(*GOES_ANYWHERE):
        return 0
    slow = [kind for kind, rules in AT_HOME_IN.items() if not model.has(*rules)]
    if "shallow" in slow and (model.mounted or model.monster or model.vehicle):
        slow.remove("shallow")
    inches = sum(piece.inches_inside(start, end) for piece in game.table.pieces if piece.kind in slow)
    extra = 3 if model.mounted and not model.has(*SURE_FOOTED_MOUNT) else 1
    return extra * min(inches, dist(start, end))


def go(game, model, end, cost):
    move = move_of(game, model)
    game.require(not move.is_halted or cost < EPS, "it moves on after it was halted")
    is_strong = model.monster or model.has("Burly")
    is_burdened = game.scenario.kind == "wounded" and game.carried_by(model) and not is_strong
    move.used += 2 * cost if is_burdened and not move.may_share_load else cost
    game.require(move.used <= move.whole + 2 * EPS, "it moves too far")
    reach = model.radius + ZONE + EPS
    near = [each for each in zone_owners(game, model) if nearest_on(model.at, end, each.at) < reach + each.radius]
    near = [each for each in near if not model.ignores(each)]
    move.legs.append((model.at, end, model.radius, near))
    move.stops.append(end)
    game.put(model, end)
    move.on_marker = game.is_on_marker(model)


@on("walks")
def walks(game, model, step):
    game.require(not model.machine, "an engine, a beast or a chariot walks")
    game.check_way(model, step["to"])
    go(game, model, step["to"], dist(model.at, step["to"]) + terrain_cost(game, model, model.at, step["to"]))


@on("flies")
def flies(game, model, step):
    """Only where it lands matters."""
    game.require(model.flies, "only fliers fly")
    go(game, model, step["to"], dist(model.at, step["to"]))
    game.move.has_flown = True
    game.move.legs = [(None, *game.move.legs[-1][1:])]


@on("crosses")
def crosses(game, model, step):
    move = move_of(game, model)
    check_zones(game, move)
    piece = game.table.pieces[step["piece"]]
    game.require(piece.kind in BARRIERS and piece.touches(model), "it crosses no barrier that it touches")
    goes_up = (
        piece.height > model.height if piece.kind == "wall" else piece.kind == "cliff" and piece.is_below(model.at)
    )
    rider_climbs = model.mounted and (goes_up or piece.kind == "ladder") and not model.has(*SCURRIES)
    game.require(not model.vehicle and not rider_climbs, "it cannot cross that")
    across = 2 * (piece.half_width + piece.rounding + model.radius)
    game.require(dist(model.at, step["to"]) <= across + 2 * CONTACT, "it goes further than over the barrier")
    game.set_down(model, step["to"])
    move.stops.append(model.at)
    move.on_marker = game.is_on_marker(model)
    defenders = [enemy for enemy in zones_at(game, model) if piece.kind == "wall" and piece.touches(enemy)]
    game.require(not defenders, "it crosses a wall that is defended")


@on("charges")
def charges(game, model, step):
    move = game.move
    target = game.models[step["target"]]
    game.require(
        move and move.model is model and (move.may_charge or model.vehicle) and not model.prone, "it may not charge now"
    )
    game.require(target.at and target.side != model.side and not target.aboard, "it charges no enemy")
    barriers = game.table.barriers_between(model, model.at, target)
    game.require(all(piece.kind in BARRIERS for piece in barriers), "it charges through solid terrain")
    game.require(model.gap(target) <= (OVER_A_BARRIER if barriers else CONTACT), "a charge without contact")
    if step["chosen"]:
        rides_on = model.has(*RIDES_ON) and not model.foes
        game.require(not move.charged or rides_on, "it charges twice")
        if rides_on:  # its target may be gone by the end of its move
            check_zones(game, move, target)
        game.require(not target.disguised, "it charges a model that it takes for a friend")
        is_seen = model.has(*CHARGES_OUT_OF_SIGHT) or not game.table.hides(model, move.stops[0], target)
        game.require(is_seen, "it charges a model that it could not see")
    model.foes.add(target)
    target.foes.add(model)
    move.charged.append(target)


@on("balks")
def balks(game, model, step):
    move = move_of(game, model)
    game.require(move.may_charge, "it may not charge now")
    move.may_charge = False
    move.is_halted = not model.has(*MOVES_AFTER_BALKING)


def is_screened(enemy, point, target):
    """Whether an enemy stands close behind an engaged target, where it could not be charged. It then guards nothing."""
    behind = sum((enemy.at[axis] - target.at[axis]) * (target.at[axis] - point[axis]) for axis in range(2)) > 0
    return behind and enemy.gap(target) <= SECOND_RANK + EPS


def check_zones(game, move, *targets):
    """A model may enter a Control Zone only to charge its owner, and may then ignore the others.

    One that begins in a Control Zone may go no nearer to its owner.
    """
    legs = move.legs
    move.legs = []
    if move.committed_to in targets:
        return
    engaged = [target for target in targets if target.foes - {move.model}]
    ignored = set()
    for start, end, radius, near in legs:
        points = [between(start, end, share / 40) for share in range(41)] if start and near else [end]
        for point in points:
            gaps = {enemy: dist(point, enemy.at) - radius - enemy.radius for enemy in near if enemy.at}
            entered = [enemy for enemy, gap in gaps.items() if gap <= ZONE + EPS and enemy in targets]
            if entered:
                move.committed_to = entered[0]
                return
            for enemy, gap in gaps.items():
                if gap <= ZONE + 0.2 and any(is_screened(enemy, point, target) for target in engaged):
                    ignored.add(enemy)
                began = dist(start, enemy.at) - radius - enemy.radius if start else ZONE
                enters = gap < min(ZONE, began) - EPS and zone_holds(game, move.model, point, enemy)
                game.require(
                    not enters or enemy in ignored,
                    f"model {move.model.number} enters the Control Zone of {enemy.number}",
                )


def end_move(game):
    move = game.move
    game.move = None
    if not move or not move.model.at or len(move.stops) == 1:
        return
    model = move.model
    who = f"model {model.number}"
    check_zones(game, move, *move.charged)
    game.require(all(model.gap(other) > -EPS for other in game.others(model)), f"{who} stops on another base")
    game.require(not move.on_marker, f"{who} stops on a marker")
    if move.has_flown:
        has_landed = game.table.has_room(model) and not game.table.is_in(model.at, "woods", "deep")
        game.require(has_landed, f"{who} cannot land there")
    for enemy in game.on_table(1 - model.side):
        if (
            model.gap(enemy) < EPS / 2
            and enemy not in move.charged
            and not enemy.aboard
            and not (enemy.spare or model.ignores(enemy))
            and dist(move.stops[0], model.at) > EPS
            and dist(model.at, enemy.at) < dist(move.stops[0], enemy.at)  # it may edge away from one that it touched
        ):
            game.require(game.table.barriers_between(model, model.at, enemy), f"{who} makes contact without a charge")
    engine = game.models[model.post] if model.post is not None and not model.rides else None
    if engine and engine.at:
        began = dist(move.stops[0], engine.at) - model.radius - engine.radius
        game.require(model.gap(engine) <= max(6, began) + EPS, f"{who} leaves its engine")
    if move.leader and move.leader.at:
        game.require(
            model.gap(move.leader) <= earshot_of(game, move.leader) + EPS, f"{who} ends out of its hero's earshot"
        )
