"""What only a special rule allows: odd ways onto the table and across it, the Ring, and changes of shape."""

from math import dist

from .deployment import check_deployment
from .game import on
from .moving import Move, check_zones, end_move, move_of, zones_at
from .special_rules import AMBUSHES
from .terrain import CONTACT, EPS

HIDING_PLACES = ("woods", "rocks", "building", "crag")
FURTHEST_SPARE = 6  # inches from where its rider was, in a crowd
NEEDS = {  # an act, and the rules that allow it
    "puts on the ring": ("The One Ring",),
    "takes the ring": ("The Precious",),
    "takes up the shards": ("The Shards of Narsil",),
    "finds a trinket": ("Loot the Bodies",),
    "takes a prisoner": ("If they won't talk",),
    "takes a head": ("Head Taker",),
    "lies in ambush": AMBUSHES,
    "scouts ahead": ("Warg Scouts",),
    "shoves aside": ("Relentless Advance",),
}


@on("appears")
def appears(game, model, step):
    how = step["how"]
    game.require(not model.at and not model.last_at, "it comes to the table twice")
    beside = None if step["beside"] is None else game.models[step["beside"]]
    model.at = tuple(step["to"])
    if how in ("separated", "gets down"):
        check_spare(game, model, beside, step)
        return
    if how != "summoned":
        end_move(game)
    game.set_down(model, step["to"])
    if how == "summoned":
        game.require(beside.has("Progeny") and model.gap(beside) <= 3 + EPS, "it is not summoned within 3 inches")
    elif how == "infiltrates":
        is_placed = beside.hero and beside.side != model.side and model.gap(beside) <= 6 + EPS
        game.require(model.has("A Traitor Within") and is_placed, "it is in no enemy hero's warband")
        model.disguised = True
    elif how == "surfaces":
        game.require(model.has("From the Deep") and not game.phase.activated, "it may not surface now")
        game.turn.surfaced.add(model)
    else:
        check_ambush(game, model)


def check_spare(game, model, rider, step):
    """A passenger that is lost with its rider, or in the saddle, is only shown for a moment."""
    game.require(model.owner == rider.number, "it leaves a model that is not its own")
    was_at = rider.at or rider.last_at
    game.require(dist(was_at, model.at) <= FURTHEST_SPARE + EPS, "it is too far from its rider")
    model.wounds = step["wounds"]
    model.fate = step["fate"]
    if model.spare == "passenger" and model.at == was_at:
        return
    game.require(rider.lost or (rider.card["mounted"] and not rider.mounted), "its rider is still in the saddle")
    game.set_down(model, step["to"])
    if game.phase.name in ("Move", "Shoot") and rider.was_engaged:
        for enemy in game.on_table(1 - model.side):
            is_open = not enemy.aboard and not enemy.disguised
            if is_open and model.gap(enemy) <= CONTACT and not game.table.barriers_between(model, model.at, enemy):
                model.foes.add(enemy)
                enemy.foes.add(model)


def check_ambush(game, model):
    is_mercenary = model.has("Mercenary Ambush")
    game.require(model.warband in game.hidden and game.turn.number >= (2 if is_mercenary else 3), "it is too early")
    pieces = [piece for piece in game.table.pieces if piece.kind in HIDING_PLACES]
    reach = model.radius + (CONTACT if is_mercenary else 1) + EPS
    game.require(any(piece.comes_within(model.at, model.at, reach) for piece in pieces), "it hides behind nothing")
    game.require(not zones_at(game, model), "it appears in a Control Zone")


@on("places")
def places(game, model, step):
    game.require(not game.turn.number, "a marker is placed after the game has begun")


@on("shifts")
def shifts(game, model, step):
    game.require(game.phase.name == "Move" and not game.phase.activated, "it shifts after the first move")
    start = model.at
    game.set_down(model, step["to"])
    twins = [each for each in game.on_table(model.side) if each is not model and each.name == model.name]
    is_near_twin = model.has("Spiritual Displacement") and any(model.gap(each) <= 3 + EPS for each in twins)
    is_short = model.has("Unnatural Speed") and dist(start, model.at) <= 3 + EPS
    game.require(is_near_twin or is_short, "it shifts too far")


@on("swaps")
def swaps(game, model, step):
    """It is told of each of the two, and carried out at the first."""
    friend = game.models[step["by"]]
    if model.at == tuple(step["to"]):
        return
    is_allowed = model.has("Swap with Me") and friend.has("Goblin") and model.gap(friend) <= 3 + EPS
    game.require(is_allowed and game.phase.name == "Fight" and not game.turn.fought, "they may not change places")
    for foe in model.foes ^ friend.foes:
        foe.foes ^= {model, friend}
    model.foes, friend.foes = friend.foes, model.foes
    model.at, friend.at = friend.at, model.at


@on("changes shape")
def changes_shape(game, model, step):
    move = move_of(game, model)
    game.require(model.has("Skin-changer") and len(move.stops) == 1 and not model.changed, "it may not change now")
    start, radius, before = model.at, model.radius, model.move
    model.changed = True
    model.read_card()
    game.set_down(model, step["to"])
    game.require(abs(dist(start, model.at) - radius - model.radius) <= CONTACT, "its two shapes do not touch")
    move.whole += model.move - before
    move.stops = [model.at]


@on("does")
def does(game, model, step):
    act = step["act"]
    target = None if step["target"] is None else game.models[step["target"]]
    game.require(act not in NEEDS or model.has(*NEEDS[act]), "it has no such rule")
    if act in ("puts on the ring", "takes off the ring"):
        check_zones(game, move_of(game, model))
        game.require(model.wears_ring == (act == "takes off the ring"), "the Ring is already so")
        model.wears_ring = not model.wears_ring
    elif act in ("is moved by the ring", "cannot take off the ring"):
        game.require(model.wears_ring, "it does not wear the Ring")
    elif act == "fails to find":
        game.require(target.is_phantom_to(model), "it fails to find a model that it can see")
    elif act == "is unmasked":
        if game.move:
            game.move.legs = []
        model.disguised = False
    elif act in ("finds a trinket", "takes a prisoner"):
        model.spoils += 1
    elif act == "takes a head":
        is_in_reach = target.side == model.side and not target.hero and model.gap(target) <= 2 + EPS
        game.require(game.broken_on[model.side] and is_in_reach, "it may not take that head")
    elif act == "lies in ambush":
        game.require(not game.deployed, "it hides after the armies have begun to deploy")
        game.hidden.add(model.warband)
    elif act == "scouts ahead":
        send_scout(game, model)
    elif act == "shoves aside":
        game.require(target.side == model.side, "it shoves an enemy")
        move_of(game, model).shoved.append(target)


def send_scout(game, model):
    check_deployment(game)
    end_move(game)
    game.turn.scouts.append(model)
    count = sum(each.side == model.side for each in game.turn.scouts)
    game.require(not game.turn.number and not model.hero and count <= 6, "it may not scout")
    game.move = game.turn.moves[model] = Move(model, model.move, False, None)
