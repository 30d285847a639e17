"""Bringing engines and beasts to the table with their crews, and what a howdah does for its riders."""

from ....combat.compiled.codes import Action, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ....combat.compiled.shots import gets_past
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event
from ..records.machines import FROM_EDGE, FULL_TURN
from ..records.scenario import Arrival, Edge
from ..records.sizes import FIGURES, HAIR
from ..records.state import Figure, Place
from ..records.terrain import Ground
from ..table.areas import depth_in
from ..table.bases import has_room
from ..table.figures import caller, callers, entry_of, figure_of, gap, is_on_table, model_of, said_of, traits_of
from ..table.geometry import hand_of, to_edge
from ..table.ground import ground_at
from ..table.machines import bearing_to, direction_of, howdah_of, is_engine, post_of, team
from .noting import note
from .placing import put

PRESENCE = 12.0  # the reach of a commander that cancels Heroic Moves
IN_THE_HOWDAH = 4  # the score that gets past it


@compiled
def carry_riders(game: Game, beast: Figure, event: int, detail: int) -> None:
    for number in team(game, beast):
        rider = figure_of(game, number)
        if rider.aboard and rider.place <= Place.ON_TABLE:
            put(game, rider, beast.x, beast.y)
            note(game, event, number, beast.number, detail)


@compiled
def place_beside(game: Game, figure: Figure, machine: Figure, space: float) -> bool:
    """Put a model so far from a base, as nearly behind it as there is room."""
    reach = machine.radius + figure.radius + space
    for attempt in range(FULL_TURN // 10):
        ux, uy = direction_of(machine.facing + FULL_TURN // 2 + int(hand_of(attempt)) * 10 * ((attempt + 1) // 2))
        x = machine.x + reach * ux
        y = machine.y + reach * uy
        is_in_zone = game.state.turn > 0 or is_in_own_zone(game, machine, figure.radius, x, y)
        if is_in_zone and has_room(game, figure, x, y, False) and ground_at(game.terrain, x, y) != Ground.DEEP:
            put(game, figure, x, y)
            return True
    return False


@compiled
def set_down(game: Game, figure: Figure, event: int, detail: int) -> None:
    """A model that has just come to the table faces its middle. It brings its riders, or its crew."""
    if traits_of(game, figure).machine:
        figure.facing = bearing_to(figure, 0.0, 0.0)
    carry_riders(game, figure, event, detail)
    for number in team(game, figure):
        crewman = figure_of(game, number)
        if crewman.place == Place.WAITING and place_beside(game, crewman, figure, 0.0):
            crewman.acted = True
            note(game, event, number, figure.number, detail)


@compiled
def engine_to_deploy(game: Game) -> int:
    """The next, or NOBODY. The sides take turns, from the one that deploys first."""
    best = NOBODY
    soonest = FIGURES
    for side in range(2):
        turn = int(side != game.state.first_deployer)
        for place in range(game.setup.machine_count):
            engine = figure_of(game, game.setup.machines[place])
            if engine.side != side or not is_engine(game, engine):
                continue
            if (
                not engine.acted
                and turn < soonest
                and not game.setup.warbands[entry_of(game, engine).warband].late_turn
            ):
                best = engine.number
                soonest = turn
            turn += 2
    return best


@compiled
def is_in_own_zone(game: Game, engine: Figure, radius: float, x: float, y: float) -> bool:
    """With no deployment zones, an engine has the edge at its own end of the table."""
    if game.scenario.arrival != Arrival.DEPLOYED:
        edge = Edge.NORTH if game.state.sides[engine.side].end else Edge.SOUTH
        return to_edge(game.terrain, edge, x, y) + radius <= FROM_EDGE + HAIR
    zone = game.scenario.areas[game.troops.warbands[entry_of(game, engine).warband].zone]
    return depth_in(game, zone, x, y) >= radius - HAIR


@compiled
def may_emplace(game: Game, engine: Figure, x: float, y: float) -> bool:
    inside = min(game.terrain.width / 2 - abs(x), game.terrain.depth / 2 - abs(y))
    if not inside + engine.radius <= FROM_EDGE + HAIR or not is_in_own_zone(game, engine, engine.radius, x, y):
        return False
    return has_room(game, engine, x, y, True) and ground_at(game.terrain, x, y) != Ground.DEEP


@compiled
def emplace(game: Game, choice: Choice) -> None:
    """On a pass, the engine is brought on at the end of the first move."""
    engine = figure_of(game, engine_to_deploy(game))
    engine.acted = True
    game.state.side = game.state.first_deployer
    if not choice.passes:
        put(game, engine, choice.x, choice.y)
        note(game, Event.DEPLOYS, engine.number, NOBODY, 0)
        set_down(game, engine, Event.DEPLOYS, 0)
        engine.facing = choice.option % FULL_TURN


@compiled
def past_howdah(game: Game, shooter: Figure, target: Figure, beast: Figure) -> int:
    """Whom a shot comes to that has a beast's howdah In The Way, if that stands."""
    howdah = howdah_of(game, beast)
    if howdah == NOBODY or not is_on_table(figure_of(game, howdah)):
        return target.number
    if gets_past(game.rules, game.dice, model_of(game, shooter), model_of(game, target), IN_THE_HOWDAH):
        return target.number
    return howdah


@compiled
def replace_commander(game: Game, rider: Figure) -> None:
    """If a rule says so, the howdah takes a rider's last Wound for it."""
    howdah = howdah_of(game, post_of(game, rider))
    if howdah != NOBODY and game.troops.models[howdah].wounds and said_of(game, rider, Hook.BATTLE).replaced:
        game.troops.models[howdah].wounds -= 1
        model_of(game, rider).wounds = 1
        note(game, Event.STATE, rider.number, NOBODY, 0)


@compiled
def is_overawed(game: Game, hero: Figure) -> bool:
    """Roll for each enemy commander that can cancel a hero's Heroic Move."""
    for place in callers(game, 1 - hero.side):
        rider = caller(game, place)
        if not rider.aboard or not is_on_table(rider) or rider.cancelled_on == game.state.turn:
            continue
        needs = said_of(game, rider, Hook.BATTLE).cancels
        if needs and gap(hero, post_of(game, rider)) <= PRESENCE + HAIR:
            rider.cancelled_on = game.state.turn
            if d6(game.dice) >= needs:
                note(game, Event.CANCELS, rider.number, hero.number, 0)
                return True
    return False


@compiled
def see_to_declaration(game: Game, hero: Figure, action: int) -> None:
    """A commander's Heroic Move or March is its beast's."""
    if action == Action.MOVE and is_overawed(game, hero):
        hero.yet_to_lead = False
    elif hero.aboard and action == Action.MOVE:
        post_of(game, hero).leader = hero.number
    elif hero.aboard and action == Action.MARCH:
        post_of(game, hero).marches = True
