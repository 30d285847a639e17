"""Shots, thrown weapons and magic."""

from .game import on
from .moving import ZONE, check_zones, move_of
from .special_rules import (
    DRAGS,
    KEPT_TO_THROW,
    LANTERNS,
    SHOOTS_AFTER_A_FULL_MOVE,
    SHOOTS_AGAIN,
    SHOOTS_FURTHER,
    SHOOTS_IN_COMBAT,
    STANDS_CLEAR,
    UNERRING,
)
from .terrain import CONTACT, EPS, nearest_on

NIGHT_SIGHT = 12


def check_sight(game, model, target):
    game.require(not game.table.hides(model, model.at, target), "terrain hides its target")
    is_lit = game.lit or any(each.has(*LANTERNS) for each in game.models)
    if game.scenario.night and not model.sees_in_dark and not is_lit:
        game.require(model.gap(target) <= NIGHT_SIGHT + EPS, "the night hides its target")


def on_the_line(game, model, target, margin):
    """The standing models whose bases a shot passes over, by more than a margin."""
    others = [other for other in game.others(model) if other is not target and not other.prone]
    others = [other for other in others if not other.is_phantom_to(model)]
    return [other for other in others if nearest_on(model.at, target.at, other.at) < other.radius - margin]


def check_care(game, model, target):
    """A Good model never risks a friend. It may shoot past one that it touches, from a hill, or at a giant."""
    game.require(not target.foes or target.has(*STANDS_CLEAR), "Good shoots into a combat")
    if (
        game.phase.name == "Move"
        or target.monster
        or target.vehicle
        or target.aboard
        or model.aboard
        or game.table.level(model.at)
    ):
        return
    for other in on_the_line(game, model, target, EPS):
        game.require(other.side != model.side or model.gap(other) <= CONTACT, "Good shoots past a friend")


@on("shoots")
def shoots(game, model, step):
    if not model.at:  # a passenger shoots from where its carrier is
        carrier = game.models[model.owner]
        game.require(carrier.has("Merry & Pippin"), "a passenger shoots")
        model.at = carrier.at
        model.aboard = True
        shoots(game, model, step)
        model.at = None
        model.aboard = False
        return
    target = game.models[step["target"]]
    game.require(target.at and target.side != model.side, "it shoots at no enemy")
    game.require(
        not model.prone and (not model.foes or model.has(*SHOOTS_IN_COMBAT)), "an engaged or Prone model shoots"
    )
    further = 6 if model.has(*SHOOTS_FURTHER) else 0
    game.require(model.gap(target) <= model.range + further + EPS, "the target is out of range")
    game.require(not game.table.is_in(model.at, "deep"), "it shoots from deep water")
    game.require(not game.turn.shots[model] or model.has(*SHOOTS_AGAIN), "it shoots too often")
    if model.good and not model.has(*UNERRING):
        check_care(game, model, target)
    game.require(not target.is_phantom_to(model), "it shoots at a model that it cannot target")
    if game.phase.name == "Move":
        game.require(model.throws or model.has(*KEPT_TO_THROW), "it has nothing to throw")
        check_zones(game, move_of(game, model), target)
        if model.gap(target) <= ZONE + EPS:
            game.move.committed_to = target
    else:
        game.require(game.phase.name == "Shoot" or model in game.turn.scouts, "a shot in the wrong phase")
        move = game.turn.moves.get(model)
        has_run = move and move.used > move.whole / 2 + EPS and not model.has(*SHOOTS_AFTER_A_FULL_MOVE)
        game.require(model.throws or model.vehicle or not has_run, "it shoots after more than half of its Move")
        check_sight(game, model, target)
    if step["victim"] is not None:
        exposed = [target, *target.foes, *on_the_line(game, model, target, -EPS)]
        exposed += [each for each in game.models if each.machine == "howdah" and target.aboard]
        game.require(game.models[step["victim"]] in exposed, "the shot hits a model that was not In The Way")
    game.turn.shots[model] += 1
    game.attacker = model


@on("is dragged")
def is_dragged(game, model, step):
    shooter = game.models[step["by"]]
    game.require(shooter is game.attacker and shooter.has(*DRAGS), "no shot drags it")
    model.leave_table()
    game.set_down(model, step["to"])
    game.require(model.gap(shooter) <= CONTACT, "it is dragged short of the shooter")
    model.foes.add(shooter)
    shooter.foes.add(model)
