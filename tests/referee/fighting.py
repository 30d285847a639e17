"""Combats: who fights and supports, and what becomes of the losers."""

from cmath import rect
from math import dist, radians

from .game import on
from .moving import end_move
from .special_rules import (
    HOLDS_ITS_GROUND,
    KEEPS_FRIENDS_FROM_TRAPS,
    MAKES_WAY_IN_PAIRS,
    NEVER_TRAPPED,
    SUPPORTS_WITHOUT_A_SPEAR,
)
from .terrain import CONTACT, EPS, nearest_on

PIKE = 2


class Combat:
    def __init__(self):
        self.fighters = []
        self.supporters = {}  # each with the friend that it stands behind
        self.winner = None
        self.defender = None  # of a barrier
        self.gave_ground = set()
        self.made_way = 0  # the friends that have done so for the next loser
        self.barger = None

    @property
    def losers(self):
        return [model for model in self.fighters if model.side != self.winner]


def opening(game):
    """The combat whose duel has yet to be rolled."""
    end_move(game)
    if game.combat and game.combat.winner is not None:
        end_combat(game)
    game.require(game.phase.name == "Fight", "a combat in the wrong phase")
    game.combat = game.combat or Combat()
    return game.combat


def decided(game):
    game.require(game.combat and game.combat.winner is not None, "no duel has been lost")
    return game.combat


@on("shields")
def shields(game, model, step):
    opening(game)
    game.require(model.foes and not model.mounted, "it cannot defend by shielding")


@on("fights")
def fights(game, model, step):
    opening(game).fighters.append(model)
    game.require(model.foes, "it fights without being engaged")
    game.turn.fought.add(model)


@on("supports")
def supports(game, model, step):
    friend = game.models[step["friend"]]
    combat = opening(game)
    is_armed = model.spear or model.has(*SUPPORTS_WITHOUT_A_SPEAR)
    game.require(is_armed and not (model.mounted or model.prone), "it cannot support")
    game.require(not model.foes or game.turn.hurled, "an engaged model supports")
    game.require(
        not game.turn.shots[model] and model not in game.turn.fought, "it has already shot, fought or supported"
    )
    game.require(friend.side == model.side and model.gap(friend) <= CONTACT, "a support without contact")
    game.require(not game.table.barriers_between(model, model.at, friend), "it supports over a barrier")
    game.require(model.radius >= friend.radius - EPS, "it supports a larger base")
    game.require(friend not in combat.supporters.values(), "two spears support one model")
    is_second_pike = model.spear == friend.spear == PIKE and combat.supporters.get(friend) in combat.fighters
    game.require(friend in combat.fighters or is_second_pike, "it supports no fighter")
    combat.supporters[model] = friend
    game.turn.fought.add(model)


@on("duel")
def duel(game, hub, step):
    combat = opening(game)
    enemies = [model for model in combat.fighters if model is not hub]
    game.require(enemies and len(enemies) < len(combat.fighters), "a combat lacks a side")
    game.require(
        all(enemy in hub.foes for enemy in enemies), "a combat has several on both sides, or enemies that never met"
    )
    combat.winner = step["winner"]
    if step["defender"] is not None:
        combat.defender = game.models[step["defender"]]
        attacker = enemies[0] if combat.defender is hub else hub
        is_parted = game.table.barriers_between(attacker, attacker.at, combat.defender)
        game.require(len(enemies) == 1 and is_parted, "it defends no barrier")


def may_hold_ground(game, loser):
    return loser.vehicle or any(friend.has(*HOLDS_ITS_GROUND) for friend in game.troops(loser.side))


def give_ground(game, model, end):
    game.check_way(model, end)
    game.put(model, end)
    game.require(not game.is_on_marker(model), "it gives ground onto a marker")


@on("backs away")
def backs_away(game, model, step):
    """Over a barrier, it is always the attacker that does."""
    combat = decided(game)
    must = model is not combat.defender and model in (combat.fighters if combat.defender else combat.losers)
    immovable = [loser for loser in combat.losers if may_hold_ground(game, loser) and model in loser.foes]
    must = must or bool(immovable)
    if combat.barger:
        must |= model in combat.supporters and model.side != combat.winner
    game.require(must and model not in combat.gave_ground, "it has no cause to back away")
    far = dist(model.at, step["to"])
    game.require(far < 3 + EPS if combat.barger else abs(far - 1) < EPS, "it does not back away 1 inch")
    give_ground(game, model, step["to"])
    combat.gave_ground.add(model)
    combat.made_way = 0


@on("makes way")
def makes_way(game, model, step):
    combat = decided(game)
    is_free = not model.foes or game.turn.hurled
    is_in_turn = combat.made_way < (2 if model.has(*MAKES_WAY_IN_PAIRS) else 1)
    is_near = dist(model.at, step["to"]) <= (3 if combat.barger else 1) + EPS
    game.require(is_free and is_in_turn and is_near, "it may not make way")
    give_ground(game, model, step["to"])
    combat.made_way += 1


def has_ample_room(game, model):
    """Whether a model could back away in any direction of some arc of 30 degrees."""
    near = [other for other in game.others(model) if model.gap(other) < 1.1]
    near += [marker for marker in game.markers if marker.is_on_ground and model.gap(marker) < 1.1]
    run = 0
    for degrees in range(0, 400, 5):
        step = rect(1, radians(degrees))
        end = (model.at[0] + step.real, model.at[1] + step.imag)
        clear = all(nearest_on(model.at, end, each.at) > model.radius + each.radius - EPS / 20 for each in near)
        apart = all(dist(end, each.at) > model.radius + each.radius + 0.1 for each in near)
        solid = [piece for piece in game.table.pieces if piece.bars(model, model.at)]
        is_open = clear and apart and game.table.to_edges(end) > model.radius
        if is_open and not any(piece.comes_within(model.at, end, model.radius) for piece in solid):
            run += 1
        else:
            run = 0
        if run == 7:
            return True
    return False


@on("trapped")
def trapped(game, model, step):
    combat = decided(game)
    game.require(model in combat.losers, "a winner is Trapped")
    game.require(not has_ample_room(game, model), "it is Trapped with ample room to back away")
    combat.gave_ground.add(model)


@on("falls")
def falls(game, model, step):
    combat = decided(game)
    cliff = game.table.pieces[step["piece"]]
    is_at_brink = cliff.kind == "cliff" and not cliff.is_below(model.at) and cliff.distance(model.at) < model.radius + 1
    game.require(model in combat.losers and is_at_brink and cliff.is_below(step["to"]), "it is pushed over no cliff")
    game.set_down(model, step["to"])
    combat.gave_ground.add(model)


@on("is hurled")
def is_hurled(game, model, step):
    combat = decided(game)
    monster = game.models[step["by"]]
    game.require(
        monster.monster and monster in combat.fighters and monster.side == combat.winner, "no monster hurls it"
    )
    game.require(model in combat.losers, "it was not beaten")
    if tuple(step["to"]) != model.at:
        game.set_down(model, step["to"])
    combat.gave_ground.add(model)
    game.turn.hurled = True


@on("barges")
def barges(game, model, step):
    combat = decided(game)
    game.require(model.monster and model in combat.fighters and model.side == combat.winner, "it may not Barge")
    game.require("Heroic Combat" not in map(game.phase.called.get, combat.fighters), "a Barge in a Heroic Combat")
    combat.barger = model


def is_near_cliff(game, model):
    return any(piece.kind == "cliff" and piece.distance(model.at) < model.radius + 1 for piece in game.table.pieces)


def end_combat(game):
    combat = game.combat
    game.combat = None
    if not combat:
        return
    game.require(combat.winner is not None, "a combat has no duel")
    for loser in combat.losers:
        is_excused = combat.defender or combat.barger or not loser.at or is_near_cliff(game, loser)
        is_excused = is_excused or may_hold_ground(game, loser) or loser.has(*NEVER_TRAPPED)
        is_excused = is_excused or any(each.has(*KEEPS_FRIENDS_FROM_TRAPS) for each in game.on_table(loser.side))
        game.require(is_excused or loser in combat.gave_ground, "a loser neither backs away nor is Trapped")
    winners = [model for model in combat.fighters if model.side == combat.winner]
    if not any(loser.at for loser in combat.losers) and "Heroic Combat" in map(game.phase.called.get, winners):
        game.phase.may_move_again = set(winners)
    for model in combat.fighters:
        for foe in model.foes:
            foe.foes.discard(model)
            game.require(foe.foes or foe in combat.fighters or game.turn.hurled, "pairing off leaves a model out")
        model.foes = set()
