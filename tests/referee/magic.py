"""Magical powers, and models that come back once slain."""

from math import dist

from .game import on
from .moving import check_zones, move_of
from .shooting import check_sight
from .special_rules import CASTS_FOR_NOTHING, DRIVES, RISES
from .terrain import EPS, MARKER_RADIUS

LIGHTS = ("Blinding Light",)
CASTS_TWICE = ("Power of the Necromancer",)


@on("casts")
def casts(game, model, step):
    target = game.models[step["target"]]
    move_of(game, model)
    earlier = game.turn.powers.setdefault(model, [])
    game.require(game.phase.name == "Move" and len(earlier) <= model.has(*CASTS_TWICE), "it may not cast now")
    game.require(step["power"] not in earlier, "it casts one power twice in a turn")
    game.require(step["dice"] > 0 or model.has(*CASTS_FOR_NOTHING), "it casts with no Will")
    reach = step["range"] + (3 if step["aim"] == "line" else 0)
    game.require(target.at and model.gap(target) <= reach + EPS, "the target is out of range")
    game.require((target.side == model.side) == (step["aim"] in ("self", "friend")), "the target is of the wrong side")
    if target is not model and step["aim"] in ("enemy", "friend"):
        check_sight(game, model, target)
    earlier.append(step["power"])
    game.turn.cast.add(model)
    game.attacker = model
    game.spell = step if step["works"] else None
    game.lit |= step["works"] and step["power"] in LIGHTS


@on("resists")
def resists(game, model, step):
    caster = game.models[step["caster"]]
    move_of(game, caster)
    game.require(caster.side != model.side, "it resists a friend")


@on("power ends")
def power_ends(game, model, step):
    game.require(game.turn.number, "a power ends before the game")


def check_forced_move(game, model, step, *powers):
    spell = game.spell
    game.require(spell and spell["power"] in powers and spell["target"] == model.number, "no power moves it")
    game.spell = None
    if not model.flies or step["how"] == "is blown":
        game.check_way(model, step["to"])


@on("is blown")
def is_blown(game, model, step):
    check_forced_move(game, model, step, "Call Winds")
    far = dist(model.at, step["to"])
    gained = dist(game.attacker.at, step["to"]) - dist(game.attacker.at, model.at)
    game.require(far <= 6 + EPS and gained >= far - EPS, "it is not blown up to 6 inches straight from the caster")
    if far:
        model.leave_table()
        game.put(model, step["to"])


@on("is compelled")
def is_compelled(game, model, step):
    check_forced_move(game, model, step, "Compel", "Command")
    game.require(not model.foes, "it is compelled out of a combat")
    move = max(model.move, model.last_move)
    game.require(dist(model.at, step["to"]) <= move / 2 + EPS, "it is compelled beyond half of its Move")
    game.put(model, step["to"])


@on("is driven")
def is_driven(game, model, step):
    game.require(game.ploy and game.ploy["rule"].startswith(DRIVES), "no rule moves it")
    game.require(not model.foes, "it is driven out of a combat")
    if game.move:  # whose way was clear while this model stood where it was
        check_zones(game, game.move, *game.move.charged)
    game.require(dist(model.at, step["to"]) <= model.move + EPS, "it is driven beyond its Move")
    if not model.flies:
        game.check_way(model, step["to"])
    game.put(model, step["to"])


@on("rises")
def rises(game, model, step):
    game.require(model.has(*RISES) and model.lost and not game.phase.name, "it may not come back")
    game.require(dist(model.last_at, step["to"]) <= 3 + MARKER_RADIUS + model.radius + EPS, "it rises too far away")
    model.lost = None
    model.wounds = 1
    model.prone = False
    game.set_down(model, step["to"])
