"""Who may begin a move, and with how much Move."""

from .fighting import end_combat
from .game import on
from .moving import Move, earshot_of, end_move, see_to_load
from .special_rules import CHARGES_AFTER_A_MARCH, CHARGES_AS_IT_ARRIVES, FASTER
from .terrain import EPS


def check_turn_to_move(game, model, leader):
    phase = game.phase
    game.require(phase.name == "Move" and model not in phase.activated, "it activates twice")
    phase.activated.add(model)
    if "Heroic Move" not in (phase.called.get(model), phase.called.get(leader)):
        game.require(model.side != game.turn.priority or not phase.second_side_began, "Priority moves first")
        phase.second_side_began |= model.side != game.turn.priority
    arrived = [game.models[step["model"]] for step in game.turn.arrivals]
    game.require(model in arrived or all(each.side != model.side for each in arrived), "it moves after the arrivals")
    if model in phase.called:
        phase.earshot[model] = {
            friend for friend in game.on_table(model.side) if model.gap(friend) <= earshot_of(game, model) + EPS
        }


@on("activates")
def activates(game, model, step):
    end_move(game)
    has_barged = game.combat and game.combat.barger is model
    end_combat(game)
    leader = None if step["leader"] is None else game.models[step["leader"]]
    game.require(not model.foes or model.machine == "beast", "an engaged model activates")
    game.require(not model.aboard and model.machine != "engine", "a rider or an engine activates")
    model.last_move = step["move"]
    if has_barged:
        game.require(4 <= step["move"] <= 6, "a Barge gives D3+3 inches")
        game.move = Move(model, step["move"], True, None)
        return
    if game.phase.name == "Fight":
        game.require(model in game.phase.may_move_again - game.turn.moved_again, "a move without a Heroic Combat")
        game.turn.moved_again.add(model)
    else:
        check_turn_to_move(game, model, leader)
    shares_load = leader in game.turn.moves and game.turn.moves[leader].may_share_load
    riders = [each for each in game.on_table(model.side) if each.aboard and each.post == model.number]
    if leader and not shares_load and leader not in riders:
        game.require(model in game.phase.earshot.get(leader, ()), "it follows a hero that did not call it")
    marches = "Heroic March" in map(game.phase.called.get, (model, leader, *riders))
    most = model.move
    if marches or shares_load:
        most += 5 if model.flies or model.mounted else 3
    if model.has(*FASTER):
        most += 4
    game.require(step["move"] <= most + EPS, "it claims more than its Move")
    has_arrived = game.phase.name == "Move" and any(each["model"] == model.number for each in game.turn.arrivals)
    may_charge = not marches or model.has(*CHARGES_AFTER_A_MARCH)
    is_late = (has_arrived and not model.has(*CHARGES_AS_IT_ARRIVES)) or model in game.turn.surfaced
    move = Move(model, step["move"], may_charge and not (is_late and game.phase.name == "Move"), leader)
    if has_arrived:
        move.used = min(move.whole, 2 * model.radius)
    elif model.prone:
        move.used = move.whole / 2
    game.trampled = None
    move.stampedes = model.will_stampede
    model.will_stampede = False
    game.move = game.turn.moves[model] = move
    see_to_load(game, model)
