"""The start of a game: secret choices, and deployment by warbands."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.scenario import Area, Arrival, Role, ZoneRule
from ..records.sizes import HAIR, WARBAND_SPREAD
from ..records.state import ROLES, Figure, Place, Stage
from ..records.table_rules import Leave, When
from ..records.terrain import Ground
from ..table.areas import depth_in, nearest_in
from ..table.bases import has_room
from ..table.figures import (
    army,
    entry_of,
    everyone,
    figure_of,
    gap_from,
    has_leave,
    is_on_table,
    table_rules,
    traits_of,
)
from ..table.geometry import length, ring_point
from ..table.ground import ground_at
from ..table.unseen import is_disguised
from .noting import note
from .placing import open_placings, put
from .teams import emplace, engine_to_deploy, may_emplace, set_down
from .tracking import leads_its_own

RING = 0.55  # inches between the rings in which a place is sought


@compiled
def is_eligible(game: Game, figure: Figure) -> bool:
    is_own_model = not entry_of(game, figure).spare and not has_leave(game, figure, Leave.PASS_FOR_A_FRIEND)
    return traits_of(game, figure).hero and is_own_model


@compiled
def is_kept_back(game: Game, figure: Figure) -> bool:
    """Whether a model has a way of its own to come to the table."""
    if not game.setup.placings:
        return False
    is_hidden = game.troops.warbands[entry_of(game, figure).warband].hidden
    return is_hidden or is_disguised(game, figure) or table_rules(game, figure).surfaces_on > 0


@compiled
def picks_its_way(game: Game, warband: int) -> bool:
    """Whether a warband chooses the result of any roll to deploy or to arrive."""
    captain = figure_of(game, game.setup.warbands[warband].first)
    return has_leave(game, captain, Leave.PICK_ITS_WAY) and leads_its_own(game, captain)


@compiled
def may_have_role(game: Game, side: int, role: int, number: int) -> bool:
    """A hero of the side. Only a Champion can be the General, unless the General is the only hero."""
    roster = game.setup.rosters[side]
    if not roster.first <= number < roster.last or not is_eligible(game, figure_of(game, number)):
        return False
    if role == Role.CHAMPION or number != roster.general:
        return True
    for other in army(game, side):
        if other != number and is_eligible(game, figure_of(game, other)):
            return False
    return True


@compiled
def side_with_role(chooser: int, role: int) -> int:
    return 1 - chooser if role == Role.TARGET else chooser


@compiled
def may_choose_piece(game: Game, side: int, number: int) -> bool:
    """One that is wholly in the enemy's half."""
    if not 0 <= number < game.terrain.count:
        return False
    piece = game.terrain.pieces[number]
    northwards = -1.0 if game.state.sides[side].end else 1.0
    extent = abs(piece.along_y) * piece.half_length + abs(piece.along_x) * piece.half_width + piece.rounding
    return piece.y * northwards >= extent and piece.ground != Ground.CLIFF


@compiled
def run_secrets(game: Game) -> int:
    state = game.state
    if state.passes < 2 and (game.scenario.chosen_roles or game.scenario.chooses_piece):
        state.side = state.passes
        return Decision.SECRETS
    state.stage = Stage.DEPLOYMENT
    state.side = state.first_deployer
    assign_zones(game)
    open_placings(game, When.BEFORE_DEPLOYING, 0, len(everyone(game)))
    return Decision.NONE


@compiled
def keep_secrets(game: Game, choice: Choice) -> None:
    """Each choice that is not allowed falls on the first that is."""
    state = game.state
    for role in range(ROLES):
        side = side_with_role(state.side, role)
        if not has_bit(game.scenario.chosen_roles, role):
            continue
        for number in army(game, side):
            is_first = state.sides[side].roles[role] == NOBODY
            if (is_first or number == choice.roles[role]) and may_have_role(game, side, role, number):
                state.sides[side].roles[role] = number
    for number in range(game.terrain.count):
        is_first = state.sides[state.side].chosen_piece == NOBODY
        if game.scenario.chooses_piece and (is_first or number == choice.target):
            if may_choose_piece(game, state.side, number):
                state.sides[state.side].chosen_piece = number
    state.passes += 1


@compiled
def assign_zones(game: Game) -> None:
    scenario = game.scenario
    for side in range(2):
        roster = game.setup.rosters[side]
        champion = game.state.sides[side].roles[Role.CHAMPION]
        for number in range(roster.first_warband, roster.last_warband):
            which = 0
            if scenario.zone_rule == ZoneRule.ROLLED:
                which = int(d6(game.dice) > 3)
            elif scenario.zone_rule == ZoneRule.ALTERNATE:
                which = (number - roster.first_warband) % 2
            if champion != NOBODY and game.setup.entries[champion].warband == number:
                which = 1
            game.troops.warbands[number].zone = scenario.zones[game.state.sides[side].end, which]
            if scenario.zone_rule == ZoneRule.ROLLED and picks_its_way(game, number):
                game.troops.warbands[number].zone = game.troops.warbands[roster.first_warband].zone


@compiled
def zone_of(game: Game, figure: Figure) -> Area:
    return game.scenario.areas[game.troops.warbands[entry_of(game, figure).warband].zone]


@compiled
def is_champion(game: Game, figure: Figure) -> bool:
    return game.state.sides[figure.side].roles[Role.CHAMPION] == figure.number


@compiled
def captain_of(game: Game, figure: Figure) -> int:
    """The model that a follower deploys near, or NOBODY. A Champion's warband forms round the Champion."""
    warband = entry_of(game, figure).warband
    captain = game.setup.warbands[warband].captain
    champion = game.state.sides[figure.side].roles[Role.CHAMPION]
    if champion != NOBODY and game.setup.entries[champion].warband == warband:
        captain = captain if game.setup.entries[champion].post != NOBODY else champion
    return NOBODY if game.scenario.in_line or captain == figure.number else captain


@compiled
def is_to_deploy(game: Game, figure: Figure) -> bool:
    """Whether a model may be the next that its side deploys."""
    warband = entry_of(game, figure).warband
    if figure.place != Place.WAITING or figure.acted or figure.aboard or game.setup.warbands[warband].late_turn:
        return False
    if (game.state.warband != NOBODY and game.state.warband != warband) or is_kept_back(game, figure):
        return False
    captain = captain_of(game, figure)
    return captain == NOBODY or figure_of(game, captain).acted or is_kept_back(game, figure_of(game, captain))


@compiled
def first_to_deploy(game: Game) -> int:
    for number in army(game, game.state.side):
        if is_to_deploy(game, figure_of(game, number)):
            return number
    return NOBODY


@compiled
def may_deploy_at(game: Game, figure: Figure, x: float, y: float) -> bool:
    if not depth_in(game, zone_of(game, figure), x, y) >= figure.radius - HAIR:  # which a NaN is not
        return False
    champion = game.state.sides[figure.side].roles[Role.CHAMPION]
    carries_champion = champion != NOBODY and game.setup.entries[champion].post == figure.number
    if (is_champion(game, figure) or carries_champion) and length(x, y) - figure.radius > game.scenario.champion_within:
        return False
    captain = captain_of(game, figure)
    if captain != NOBODY:
        leader = figure_of(game, captain)
        if is_on_table(leader) and gap_from(figure, x, y, leader) > WARBAND_SPREAD:
            return False
    return has_room(game, figure, x, y, True) and ground_at(game.terrain, x, y) != Ground.DEEP


@compiled
def place_to_deploy(game: Game, figure: Figure, x: float, y: float, inches: float) -> tuple[bool, float, float]:
    """Whether a model may deploy within so many inches of a point, and the nearest such place."""
    if may_deploy_at(game, figure, x, y):
        return True, x, y
    for ring in range(1, int(inches / RING) + 1):
        for point in range(6 * ring):
            near_x, near_y = ring_point(x, y, ring * RING, point, 6 * ring)
            if may_deploy_at(game, figure, near_x, near_y):
                return True, near_x, near_y
    return False, x, y


@compiled
def run_deployment(game: Game) -> int:
    state = game.state
    if engine_to_deploy(game) != NOBODY:
        state.side = figure_of(game, engine_to_deploy(game)).side
        return Decision.DEPLOY
    if game.scenario.arrival == Arrival.DEPLOYED:
        if state.warband != NOBODY and first_to_deploy(game) == NOBODY:
            state.warband = NOBODY
            if not game.scenario.whole_army_first:
                state.side = 1 - state.side
        for _ in range(2):
            if first_to_deploy(game) != NOBODY:
                return Decision.DEPLOY
            state.side = 1 - state.side
    if state.placing.when == When.AFTER_DEPLOYING:
        state.stage = Stage.NEW_TURN
    else:
        open_placings(game, When.AFTER_DEPLOYING, 0, len(everyone(game)))
    return Decision.NONE


@compiled
def may_deploy(game: Game, choice: Choice) -> bool:
    figure = figure_of(game, choice.model)
    if engine_to_deploy(game) != NOBODY:
        return figure.number == engine_to_deploy(game) and may_emplace(game, figure, choice.x, choice.y)
    return is_to_deploy(game, figure) and may_deploy_at(game, figure, choice.x, choice.y)


@compiled
def deploy(game: Game, choice: Choice) -> None:
    """On a pass, the next model stands wherever there is room. With none, it walks on at the end of the first move."""
    if engine_to_deploy(game) != NOBODY:
        emplace(game, choice)
        return
    figure = figure_of(game, first_to_deploy(game) if choice.passes else choice.model)
    fits = True
    x = choice.x
    y = choice.y
    if choice.passes:
        x, y = nearest_in(game, zone_of(game, figure), 0.0, 0.0, figure.radius)
        inches = max(game.terrain.width, game.terrain.depth) / 2
        captain = captain_of(game, figure)
        if captain != NOBODY and is_on_table(figure_of(game, captain)):
            x = figure_of(game, captain).x
            y = figure_of(game, captain).y
            inches = WARBAND_SPREAD + figure.radius + figure_of(game, captain).radius
        fits, x, y = place_to_deploy(game, figure, x, y, inches)
    figure.acted = True
    if not game.scenario.in_line:
        game.state.warband = entry_of(game, figure).warband
    if fits:
        put(game, figure, x, y)
        note(game, Event.DEPLOYS, figure.number, NOBODY, 0)
        set_down(game, figure, Event.DEPLOYS, 0)
