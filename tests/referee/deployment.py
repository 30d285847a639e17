"""The start of a game: secret choices, the markers' places and deployment; and warbands that come on later."""

from itertools import combinations, groupby, pairwise
from math import dist

from . import places
from .game import on
from .machines import check_engines
from .moving import end_move, zones_at
from .terrain import EPS, IMPASSABLE, MARKER_RADIUS


def check_secrets(game):
    game.step = "the secret choices"
    game.require(game.forward(0) != game.forward(1), "both armies have one end")
    for side in range(2):
        army = game.army(side)
        heroes = [model for model in army if model.hero and not model.spare and not model.has("A Traitor Within")]
        general = game.role(side, "general")
        game.require([model for model in army if model.general] in ([], [general]), "the General is not as listed")
        others = [model.points for model in army if model is not general and not model.spare]
        game.require(not others or game.role(side, "dearest").points == max(others), "it is not the dearest model")
        for role in game.scenario.roles:
            model = game.role(side, role)
            game.require(model in heroes or not heroes, f"the {role} is no hero of its army")
            may_be_general = role == "champion" or len(heroes) <= 1
            game.require(may_be_general or model is not general, f"the {role} is the General")
        chosen = game.data["armies"][side]["chosen_piece"]
        if chosen is not None:
            half = game.table.half_width
            piece = game.table.pieces[chosen]
            is_beyond = piece.y * game.forward(side) > 0 and not piece.comes_within((-half, 0), (half, 0), -EPS)
            game.require(is_beyond, "the chosen piece is not wholly in the enemy's half")


def check_markers(game):
    points = game.scenario.markers(game.table)
    game.require(len(game.markers) == len(points) + game.scenario.placed, "the number of markers")
    for point in points:
        game.require(any(dist(point, marker.at) < EPS for marker in game.markers), f"no marker is at {point}")
    for marker in game.markers:
        game.require(not game.table.is_in(marker.at, *IMPASSABLE), "a marker is out of reach")
    if game.scenario.placed:
        apart = min(dist(one.at, other.at) for one, other in combinations(game.markers, 2)) - 2 * MARKER_RADIUS
        from_edge = min(game.table.to_edges(marker.at) for marker in game.markers) - MARKER_RADIUS
        game.require(apart >= 12 - EPS and from_edge >= 6 - EPS, "a marker is too near another, or an edge")


def warband_of(game, model):
    return [other for other in game.army(model.side) if other.warband == model.warband]


def is_straight(game):
    return game.data["scenario"]["name"] == "Straight fight"


@on("deploys")
def deploys(game, model, step):
    if model.machine == "engine" or model.post is not None:
        game.require(not game.turn.number and not model.at, "it may not deploy")
    if not game.scenario.zone and (model.machine == "engine" or model.post is not None):
        game.set_down(model, step["to"])
        game.deployed.append(model)
        return
    game.require(game.scenario.zone and not game.turn.number and not model.at, "it may not deploy")
    game.set_down(model, step["to"])
    game.deployed.append(model)
    game.require(places.is_wholly_in(game, game.scenario.zone, model.side, model), "it is not wholly in its zone")
    game.require(not game.is_on_marker(model), "it stands on a marker")
    game.require(not zones_at(game, model), "it deploys within an inch of an enemy")
    champion = game.role(model.side, "champion")
    if champion and model.number == (champion.post if champion.rides else champion.number):
        game.require(dist(model.at, (0, 0)) - model.radius <= 3 + EPS, "the Champion is not at the centre")


def check_order(game):
    """Warbands go down whole, and in turn while both sides have one. One that found no room leaves no trace."""
    of_engines = {model.warband for model in game.models if model.machine == "engine"}
    deployed = [model for model in game.deployed if model.warband not in of_engines]
    warbands = [key for key, _ in groupby(deployed, lambda model: (model.side, model.warband))]
    game.require(len(warbands) == len(set(warbands)), "a warband deploys in two goes")
    sides = [side for side, _ in warbands]
    if game.scenario.zone is places.camp:
        game.require(len(list(groupby(sides))) <= 2, "one army does not deploy wholly before the other")
    elif len(warbands) == len({model.warband for model in game.models} - of_engines):
        in_turn = sides[: 2 * min(sides.count(0), sides.count(1))]
        game.require(all(one != other for one, other in pairwise(in_turn)), "warbands deploy out of turn")


def check_corners(game):
    """A side has the two corners of one diagonal, and shares its warbands between them."""
    diagonals = [{model.at[0] * model.at[1] > 0 for model in game.deployed if model.side == side} for side in range(2)]
    game.require(not diagonals[0] & diagonals[1], "an army is in the enemy's corner")
    for side in range(2):
        east = {model.warband for model in game.deployed if model.side == side and model.at[0] > 0}
        west = {model.warband for model in game.deployed if model.side == side and model.at[0] < 0}
        absent = {model.warband for model in game.army(side)} - east - west
        is_shared = not east & west and abs(len(east) - len(west)) <= 1 + len(absent)
        game.require(is_shared, "warbands do not go to the corners alternately")


def check_deployment(game):
    """Once, before anything has moved."""
    if game.is_deployed:
        return
    game.is_deployed = True
    check_markers(game)
    check_engines(game)
    if is_straight(game):
        return
    check_order(game)
    for model in game.deployed:
        warband = warband_of(game, model)
        captain = next((other for other in warband if other.captain), model)
        champion = game.role(model.side, "champion")
        leader = champion if champion in warband and champion.post is None else captain
        game.require(not leader.at or model.gap(leader) <= 6 + EPS, f"model {model.number} is too far from its captain")
    if game.scenario.zone is places.any_corner:
        check_corners(game)


@on("arrives")
def arrives(game, model, step):
    end_move(game)
    edge = step["edge"]
    game.require(not model.at and not model.last_at and game.phase.name == "Move", "it arrives twice")
    own_edge = game.data["armies"][model.side]["end"]
    game.require(
        game.scenario.maelstrom or edge == own_edge or model.warband in game.hidden, "it arrives away from its own edge"
    )
    game.set_down(model, step["to"])
    if model.post is not None:
        return
    game.require(game.table.to_edge(edge, model.at) <= model.radius + EPS, "it arrives away from the edge")
    game.require(not zones_at(game, model), "it arrives in a Control Zone")
    before = [each for each in game.turn.arrivals if game.models[each["model"]].warband == model.warband]
    game.require(not (model.captain and before), "a captain arrives after its followers")
    game.require(all(each["edge"] == edge for each in before), "a warband arrives by two edges")
    game.turn.arrivals.append(step)
    check_point(game, edge, [*before, step])


def check_point(game, edge, steps):
    """There must be a point, 6" or more from a corner, that all of a warband enters within 3" of."""
    axis = 0 if edge in ("north", "south") else 1
    furthest = (game.table.half_width, game.table.half_depth)[axis]
    if not game.scenario.zone:
        furthest -= 6
    along = [step["to"][axis] for step in steps]
    has_point = max(-furthest, max(along) - 3) <= min(furthest, min(along) + 3) + EPS
    game.require(has_point, "it arrives too far from its warband's point, or too near a corner")
