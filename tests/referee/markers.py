"""What is done to markers: capturing, destroying, uncovering, carrying and delivering them; and leaving the table."""

from math import dist

from . import places
from .game import Marker, on
from .moving import check_zones, move_of, see_to_load
from .scores import Army
from .terrain import CONTACT, EPS

OBJECTS = ("relic", "artefact", "hidden", "heirloom", "wounded")
FACE_DOWN = ("artefact", "hidden")
OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


def begin_end_phase(game):
    """The referee keeps its own count of Fortification Points."""
    if game.scenario.kind == "fortified":
        for side in range(2):
            army = Army(game, side, False)
            game.fortification[side] += sum(army.lead_at(marker, more=1, alone=2) for marker in game.markers)
    if game.scenario.kind == "captured":
        for marker in game.markers:
            sides = {model.side for model in game.touching(marker)}
            if sides:
                marker.side = sides.pop() if len(sides) == 1 else None


def reach_for(game, model, marker):
    move = move_of(game, model)
    may_stoop = model.has("Expert Rider") and marker.status == "lying" and game.scenario.kind != "wounded"
    game.require(game.phase.name == "Move", "it takes an object outside the Move Phase")
    game.require(not model.mounted or may_stoop, "only a model on foot may take that")
    game.require(marker.is_on_ground and model.gap(marker) <= CONTACT, "it does not touch the marker")
    if marker.status == "buried":
        move.is_halted = True
        move.may_charge = False
    if marker.status == "buried" and game.scenario.kind == "artefact":
        game.require((model.side, marker) not in game.turn.tries, "a side tries twice for an artefact in a turn")
        game.turn.tries.add((model.side, marker))


def may_hold(game, model, marker):
    kind = game.scenario.kind
    is_own = game.owner(marker) == model.side
    if kind == "wounded":
        return is_own and not game.carried_by(model)
    if kind == "relic":
        return (marker.moved or not is_own) and not game.carried_by(model)
    if kind == "heirloom":
        return model.hero or not game.carried_by(model)
    return kind in OBJECTS


def is_taken_from_the_slain(game, model, marker):
    """A killer in base contact takes a Light Object."""
    slain = [each for each in game.combat.fighters if each.lost and each.lost["by"] == model.number]
    return game.scenario.kind != "wounded" and any(dist(each.last_at, marker.at) < EPS for each in slain)


def is_carried(game, model, marker, step):
    game.require(model and may_hold(game, model, marker), "it may not carry that")
    if game.combat:
        game.require(marker.status == "lying" and is_taken_from_the_slain(game, model, marker), "it slew no bearer")
    else:
        reach_for(game, model, marker)
    marker.holder = model
    marker.moved = True
    if game.move:
        see_to_load(game, model)


def is_lying(game, model, marker, step):
    if game.scenario.kind == "captured":
        game.require(game.phase.name == "End" and step["side"] == marker.side, "it is not captured so")
    elif marker.status == "buried":
        game.require(game.scenario.kind == "hidden" and game.phase.name == "End", "it is uncovered by nobody")
    elif model and model.lost and marker.holder is model:
        game.require(dist(step["to"], model.last_at) < EPS, "it does not lie where its bearer stood")
    elif game.spell and game.spell["power"] in ("Compel", "Command") and marker.holder is model:
        game.require(game.spell["target"] == model.number and dist(step["to"], model.at) < EPS, "it is not dropped so")
    else:
        is_own_relic = game.scenario.kind == "relic" and marker.holder is model and game.owner(marker) == model.side
        game.require(is_own_relic and dist(model.at, marker.home) <= model.radius + 1 + EPS, "it may not be put down")
        game.require(dist(step["to"], marker.home) < EPS, "a Relic is put back in the wrong place")
        marker.moved = False
    marker.holder = None
    marker.lies_at = tuple(step["to"])


def is_still_buried(game, model, marker, step):
    game.require(game.scenario.kind == "artefact" and marker.status == "buried", "it is buried again")
    reach_for(game, model, marker)


def is_gone(game, model, marker, step):
    if game.scenario.kind == "supply":
        game.require(game.phase.name == "End" and model in game.touching(marker), "nobody touches the supply")
        game.require(marker.is_on_ground and game.owner(marker) != model.side, "it is no supply of the enemy's")
        was_busy = game.turn.shots[model] or model in game.turn.fought or model in game.turn.cast
        game.require(not was_busy and not model.prone, "it has done too much to destroy a supply")
    else:
        game.require(game.scenario.kind == "hidden" and marker.status == "buried", "it is no decoy")
        game.require(model or game.phase.name == "End", "it is turned by nobody")
        if model:
            reach_for(game, model, marker)
    marker.side = model.side if model else None


def is_at_exit(game, model):
    edges = game.scenario.exits if game.forward(model.side) > 0 else map(OPPOSITE.get, game.scenario.exits)
    return any(game.table.to_edge(edge, model.at) <= model.radius + CONTACT for edge in edges)


def is_delivered(game, model, marker, step):
    game.require(model and marker.holder is model, "it is delivered by a model that does not carry it")
    if game.scenario.kind == "wounded":
        depth = places.sanctuaries(game.table, *game.seen_by(model.side, model.at))
        game.require(depth >= -model.radius - EPS, "it is in no Sanctuary")
    else:
        is_own_relic = game.scenario.kind == "relic" and game.owner(marker) == model.side
        game.require(is_at_exit(game, model) and not is_own_relic, "it may not be carried off here")
        move_of(game, model).has_delivered = True
    marker.holder = None
    marker.side = model.side


CHANGES = {
    "carried": is_carried,
    "lying": is_lying,
    "buried": is_still_buried,
    "gone": is_gone,
    "delivered": is_delivered,
}


@on("marker")
def marker_changes(game, model, step):
    if step["marker"] == len(game.markers) and not game.turn.number:
        game.require((step["status"] == "buried") == (game.scenario.kind in FACE_DOWN), "it starts the wrong way up")
        game.markers.append(Marker(tuple(step["to"]), step["status"]))
        return
    marker = game.markers[step["marker"]]
    CHANGES[step["status"]](game, model, marker, step)
    marker.status = step["status"]


@on("escapes")
def escapes(game, model, step):
    if model.aboard:
        game.require(game.models[model.post].escaped, "a rider leaves without its beast")
        model.aboard = False
        model.escaped = True
        model.leave_table()
        return
    move = move_of(game, model)
    check_zones(game, move)
    game.require(is_at_exit(game, model), "it leaves by no edge that it may")
    game.require(move.has_delivered or not game.markers, "it leaves without an object")
    game.require(move.used < move.whole + EPS and not move.is_halted, "it has no Move left to leave with")
    model.escaped = True
    model.leave_table()
