"""Siege engines, war beasts and chariots."""

from math import dist

from .game import on
from .moving import go, move_of
from .special_rules import RIDES_ON, STANDS_CLEAR
from .terrain import CONTACT, EPS

CREW_TO_FIRE = 2
SCATTER = 6
MOST_FLUNG = 6
FROM_EDGE = 6


def post_of(game, model):
    return None if model.post is None else game.models[model.post]


def riders_of(game, beast):
    return [model for model in game.models if model.aboard and model.at and post_of(game, model) is beast]


def check_engines(game):
    """They deploy first, wholly within 6" of an edge, with their crews by them."""
    first = [model.machine == "engine" or (model.post is not None and not model.rides) for model in game.deployed]
    engines = [place for place, model in enumerate(game.deployed) if model.machine == "engine"]
    game.require(not engines or all(first[: engines[-1]]), "an engine deploys after other models")
    for place in engines:
        engine = game.deployed[place]
        game.require(game.table.to_edges(engine.at) + engine.radius <= FROM_EDGE + EPS, "an engine is far from an edge")


@on("fires")
def fires(game, engine, step):
    target = game.models[step["target"]]
    game.require(game.phase.name == "Shoot" and target.at and target.side != engine.side, "it fires at no enemy")
    game.require(engine.gap(target) <= engine.range + EPS, "the target is out of range")
    game.require(not game.turn.shots[engine] or engine.has("Rapid Fire"), "it fires too often")
    game.require(not (engine.good and target.foes) or target.has(*STANDS_CLEAR), "Good fires into a combat")
    if not engine.has("Arcing Shot", "Catapult"):
        game.require(not game.table.hides(engine, engine.at, target), "terrain hides its target")
    elif step["victim"] is not None:
        game.require(target.gap(game.models[step["victim"]]) <= SCATTER + 3, "it scatters too far")
    if engine.machine:
        crew = [model for model in game.on_table(engine.side) if post_of(game, model) is engine]
        at_work = [model for model in crew if model.gap(engine) <= CONTACT and not model.prone and not model.foes]
        game.require(len(at_work) >= CREW_TO_FIRE, "it fires without its crew")
        game.require(all(engine.gap(each) > CONTACT for each in game.on_table(1 - engine.side)), "an enemy touches it")
    game.turn.shots[engine] += 1
    game.attacker = engine


@on("is flung")
def is_flung(game, model, step):
    engine = game.models[step["by"]]
    game.require(engine is game.attacker and engine.has("Piercing Shot"), "nothing flings it")
    flown = dist(model.at, step["to"])
    is_straight_back = abs(dist(engine.at, step["to"]) - dist(engine.at, model.at) - flown) < EPS
    game.require(flown <= MOST_FLUNG + EPS and is_straight_back, "it is not flung straight back")
    model.leave_table()
    game.set_down(model, step["to"])
    game.turn.hurled = True


@on("rolls on")
def rolls_on(game, model, step):
    game.require(model.vehicle and not move_of(game, model).stampedes, "it may not be steered so")
    drive(game, model, step)


@on("stampedes")
def stampedes(game, model, step):
    game.require(move_of(game, model).stampedes, "it stampedes without failing a test")
    drive(game, model, step)


def drive(game, model, step):
    """It ignores Control Zones. A beast goes in one straight line."""
    move = move_of(game, model)
    game.check_way(model, step["to"])
    if model.machine == "beast":
        start = move.stops[0]
        bend = dist(start, model.at) + dist(model.at, step["to"]) - dist(start, step["to"])
        game.require(bend < EPS, "a beast turns as it tramples")
    go(game, model, step["to"], dist(model.at, step["to"]))
    move.legs = []
    move.leader = None


@on("rides")
def rides(game, model, step):
    game.require(model.aboard and tuple(step["to"]) == post_of(game, model).at, "it is not on its beast")
    model.at = tuple(step["to"])


@on("falls off")
def falls_off(game, model, step):
    beast = post_of(game, model)
    howdahs = [each for each in game.models if each.machine == "howdah" and post_of(game, each) is beast]
    game.require(model.aboard and (beast.lost or howdahs), "it has no cause to fall")
    model.aboard = False
    game.set_down(model, step["to"])
    game.attacker = None


@on("tramples")
def tramples(game, model, step):
    victim = game.models[step["target"]]
    game.require(
        (model.vehicle or model.has(*RIDES_ON)) and game.move and game.move.model is model, "it may not trample now"
    )
    game.require(victim.at and not victim.aboard, "it tramples no model on the ground")
    game.require(model.gap(victim) <= CONTACT or victim in model.foes, "it tramples without contact")
    game.require(all(each["model"] != model.number for each in game.turn.arrivals), "it tramples as it arrives")
    game.attacker = model
    game.trampled = victim


@on("panics")
def panics(game, beast, step):
    has_no_rider = all(rider.machine for rider in riders_of(game, beast))
    game.require(beast.machine == "beast" and (beast.wounds_lost or has_no_rider), "it has no cause to stampede")
    if game.move and game.move.model is beast and len(game.move.stops) == 1 and has_no_rider and not game.trampled:
        game.move.stampedes = True
    else:
        beast.will_stampede = True


@on("cancels")
def cancels(game, rider, step):
    hero = game.models[step["target"]]
    game.require(rider.aboard and rider.has("Imposing Presence"), "it can cancel nothing")
    game.require(game.phase.called.get(hero) == "Heroic Move", "there is no Heroic Move to cancel")
    game.require(post_of(game, rider).gap(hero) <= 12 + EPS, "the hero is too far")
    game.phase.called[hero] = "cancelled"
