"""The order of play, Breaking, the ending and the result."""

from .deployment import check_deployment, is_straight
from .fighting import end_combat
from .game import Phase, Turn, on
from .markers import begin_end_phase
from .moving import end_move
from .scores import Army
from .special_rules import BREAKS_ITS_ARMY, FOILS, NEVER_BROKEN

PHASES = ["", "Move", "Shoot", "Fight", "End"]
PHASE_OF_ACTION = {
    **dict.fromkeys(("Heroic Move", "Heroic March", "Heroic Resolve", "Heroic Channelling"), "Move"),
    **dict.fromkeys(("Heroic Shoot", "Heroic Accuracy"), "Shoot"),
}


@on("refused")
def refused(game, model, step):
    game.require(game.allows_refusals, "the player made a choice that the rules refused")


@on("turn")
def turn(game, model, step):
    game.require(step["turn"] == game.turn.number + 1, "turns run in order")
    if game.turn.number:
        game.require(game.score, "a turn was not scored")
        game.require(not must_end(game), "the battle goes on after its end")
    else:
        end_move(game)
        check_deployment(game)
    game.turn = Turn(step["turn"], step["priority"])
    game.phase = Phase()
    game.score = None


@on("phase")
def phase(game, model, step):
    end_move(game)
    end_combat(game)
    game.require(PHASES.index(step["phase"]) == PHASES.index(game.phase.name) + 1, "phases run in order")
    game.phase = Phase(step["phase"])
    game.attacker = None
    if step["phase"] == "End":
        game.require(game.turn.hurled or not any(each.foes for each in game.models), "an engaged model did not fight")
        for each in game.models:
            each.foes = set()
        begin_end_phase(game)


@on("heroic")
def heroic(game, hero, step):
    game.require(hero not in game.phase.called, "it declares two heroic actions in a phase")
    game.require(game.phase.name == PHASE_OF_ACTION.get(step["action"], "Fight"), "a heroic action in the wrong phase")
    game.require(bool(hero.foes) == (game.phase.name == "Fight"), "it must be engaged to call this, or free")
    game.require(not game.phase.activated and not game.combat, "it declares too late")
    game.phase.called[hero] = step["action"]


@on("challenges")
def challenges(game, hero, step):
    enemy = game.models[step["target"]]
    game.require(game.phase.called.get(hero) == "Heroic Challenge", "it has declared no challenge")
    is_worthy = enemy.hero and enemy.side != hero.side and enemy.tier >= hero.tier
    game.require(is_worthy and hero.gap(enemy) <= 6, "it may not challenge that model")


@on("uses")
def uses(game, model, step):
    game.require(any(step["rule"].startswith(rule.partition(" (")[0]) for rule in model.rules), "it has no such rule")
    game.require(step["will"] >= 0, "it has spent what it did not have")
    game.attacker = model
    game.ploy = step


@on("foiled")
def foiled(game, hero, step):
    spoilers = [each for each in game.on_table(1 - hero.side) if each.has(*FOILS) and hero.gap(each) <= 12]
    game.require(spoilers and hero not in game.phase.called, "nobody can cancel its heroic action")


@on("counts as")
def counts_as(game, model, step):
    """A replay does not say why, so this is taken on trust."""
    model.dominant = step["models"]


def is_past_break_point(game, side):
    break_point = game.data["armies"][side]["break_point"]
    return game.losses(side) >= break_point and 2 * game.losses(side) > len(game.army(side))


@on("broken")
def broken(game, model, step):
    is_headless = any(each.lost and each.monster and each.has(*BREAKS_ITS_ARMY) for each in game.army(step["side"]))
    game.require(is_headless or is_past_break_point(game, step["side"]), "Broken too early")
    game.broken_on[step["side"]] = game.turn.number


def points_of(game, army):
    return min(20, game.scenario.score(army) + (0 if is_straight(game) else army.spoils()))


@on("score")
def score(game, model, step):
    game.require(game.phase.name == "End" and not game.score, "the score is taken once, in the End Phase")
    for side in range(2):
        is_held = any(each.has(*NEVER_BROKEN) for each in game.on_table(side))
        game.require(game.broken_on[side] or is_held or not is_past_break_point(game, side), "it should be Broken")
        least, most = (points_of(game, Army(game, side, lucky)) for lucky in (False, True))
        game.require(least <= step["points"][side] <= most, f"side {side} has {least} to {most} Victory Points")
    game.score = step["points"]


def must_end(game):
    if game.turn.number >= game.cap or game.is_wiped_out(0) or game.is_wiped_out(1):
        return True
    if game.scenario.ending == "prizes":
        all_carried_off = all(marker.status == "delivered" for marker in game.markers)
        return all_carried_off or (game.is_quartered(0) and game.is_quartered(1))
    return game.scenario.ending == "quarter" and (game.is_quartered(0) or game.is_quartered(1))


def may_end(game):
    """An army is Broken from the start of the turn after its losses, and only then is the die rolled."""
    was_broken = any(0 < turn < game.turn.number for turn in game.broken_on)
    return must_end(game) or (game.scenario.ending == "dice" and was_broken)


def winner(game):
    """An army that is wiped out loses, whatever the points say."""
    standing = [(not game.is_wiped_out(side), game.score[side]) for side in range(2)]
    return None if standing[0] == standing[1] else standing.index(max(standing))


def check_result(game):
    game.step = "the result"
    game.require(game.score and may_end(game), "the battle stops before its end")
    game.require(game.turn.number == game.data["turns"], "the turns")
    if game.scenario.kind == "hidden":
        left = [marker.status for marker in game.markers if marker.status != "gone"]
        game.require(left in (["lying"], ["carried"]), "there is not one Heirloom")
    for side, army in enumerate(game.data["armies"]):
        game.require(army["models"] == len(game.army(side)), "the size of the army")
        game.require(army["losses"] == game.losses(side), "the losses")
        game.require(
            army["points_lost"] == sum(each.points for each in game.models if each.side == side and each.lost),
            "the points lost",
        )
        game.require(army["broke_on"] == game.broken_on[side], "when it was Broken")
        game.require(army["victory_points"] == game.score[side] <= 20, "the Victory Points")
        game.require(sum(army["points_from"].values()) == game.score[side], "where the Victory Points came from")
    game.require(game.data["winner"] == winner(game), "the winner")
