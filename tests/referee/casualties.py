"""Wounds, losses and fallen banners."""

from math import dist

from .game import on
from .terrain import CONTACT


def suspects(game, model):
    """Those that may have just wounded a model."""
    if game.combat:
        return {each for each in [*game.combat.fighters, *game.combat.supporters] if each.side != model.side}
    if model.machine == "engine" and game.phase.name == "End":
        return {
            each for each in game.on_table(1 - model.side) if each.gap(model) <= 0.11 and each not in game.turn.fought
        }
    return {game.attacker, game.trampled} - {None}


def suffer(game, model, wounds, by):
    if wounds > 0:
        model.wounds_lost += wounds
        model.suspects.append(by)


@on("state")
def state(game, model, step):
    game.require(model.mounted or not step["mounted"], "it remounts")
    game.require(0 < step["wounds"] <= model.card["wounds"], "its Wounds are out of range")
    game.require(min(step["might"], step["will"], step["fate"]) >= 0, "it has spent what it did not have")
    suffer(game, model, model.wounds - step["wounds"], suspects(game, model))
    model.fate_lost += max(0, model.fate - step["fate"])
    model.wounds = step["wounds"]
    model.fate = step["fate"]
    model.prone = step["prone"]
    if model.mounted and not step["mounted"]:
        dismount(game, model)


def dismount(game, model):
    """A rider that gets down in its move goes on with its own Move, less what the mount has used."""
    model.mounted = False
    model.read_card()
    model.was_engaged = bool(model.foes)
    if game.move and game.move.model is model:
        game.move.whole = max(game.move.used, game.move.whole - model.card["move"] + model.move)


@on("lost")
def lost(game, model, step):
    how = step["how"]
    is_terrified = game.attacker and game.attacker.has("Severed Heads")
    runs_off = game.move and game.move.stampedes and game.move.model.number in (model.number, model.post)
    goes_with_rider = model.spare == "passenger" and game.models[model.owner].lost
    if how == "fled" and not is_terrified and not runs_off and not goes_with_rider:
        is_activating = game.move and game.move.model is model and len(game.move.stops) == 1
        game.require(game.broken_on[model.side] and is_activating, "it flees, but not as a model of a Broken army")
    elif how == "succumbed":
        is_last = game.losses(model.side) == len(game.army(model.side)) - 1
        game.require(model.wears_ring and is_last, "only the last of an army is lost to the Ring that it wears")
    elif how in ("struck down", "banished"):
        combat = game.combat
        game.require(combat and (model in combat.fighters or model in combat.supporters), "it was in no combat")
    elif how == "drowned":
        in_water = [piece for piece in game.table.pieces if piece.kind in ("deep", "shallow") and piece.touches(model)]
        game.require(in_water, "it drowns on dry land")
    slayer = None if step["by"] is None else game.models[step["by"]]
    if slayer and slayer.side != model.side:
        game.require(slayer in suspects(game, model), "it is slain by a model that did not attack it")
    suffer(game, model, model.wounds, {slayer})
    model.wounds = 0
    model.lost = step
    model.lost_on = game.turn.number
    model.leave_table()


@on("takes banner")
def takes_banner(game, model, step):
    fallen = game.models[step["from"]]
    game.require(fallen.lost and fallen.banner and fallen.side == model.side, "no friend has dropped a banner")
    game.require(not fallen.hero and not model.hero and not model.banner, "it may not take that banner")
    game.require(dist(fallen.last_at, model.at) <= model.radius + fallen.radius + CONTACT, "the banner is too far")
    game.require(not model.foes and not model.prone, "an engaged or Prone model takes a banner")
    fallen.banner = False
    model.banner = True
