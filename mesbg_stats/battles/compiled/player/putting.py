"""Where to put what a special rule places: markers, a spy, an ambush, and models that shift or swap."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import FAR, WARBAND_SPREAD
from ..records.state import Figure
from ..records.table_rules import Put, Sort
from ..rules.ambushes import is_hiding_place
from ..rules.putting import TWIN_RANGE, is_put_allowed, may_swap, tokens_placed
from ..table.figures import (
    army,
    contact,
    entry_of,
    figure_of,
    gap,
    gap_from,
    is_on_table,
    nearest_enemy,
    nearest_to,
    stats_of,
    table_rules,
    traits_of,
)
from ..table.geometry import hand_of, heading, length, ring_point
from .bodies import centre_of_army
from .judging import joined_by, no_odds, threat_to, worth_of
from .steering import go_towards

POINTS_ROUND = 12  # that are tried on a ring
TOKEN_SHARE = 0.4  # of the way from our army to theirs, which is where the lines are likely to meet
SWAP_GAIN = 2.0  # the least that a swap must promise, in army points
MOST_HIDDEN = 0.4  # of an army's models
SAFE_GAP = 12.0  # from the enemy, for a scout that goes alone to an objective


@compiled
def find_place(game: Game, choice: Choice, x: float, y: float, nearest: float, furthest: float) -> bool:
    """Leave in the choice the first place that is allowed, in rings round a point."""
    inches = nearest
    while inches <= furthest:
        for point in range(POINTS_ROUND):
            choice.x, choice.y = ring_point(x, y, inches, point, POINTS_ROUND)
            if is_put_allowed(game, choice):
                return True
        inches += 0.75
    return False


@compiled
def place_token(game: Game, figure: Figure, choice: Choice) -> bool:
    """Side by side where the lines should meet; or at the objective that is nearest to there."""
    said = table_rules(game, figure)
    _, our_x, our_y = centre_of_army(game, figure.side)
    _, their_x, their_y = centre_of_army(game, 1 - figure.side)
    ux, uy, far = heading(their_x - our_x, their_y - our_y)
    aside = 0.8 * said.marker_range * hand_of(tokens_placed(game, figure.side)) * int(said.places > 1)
    x = our_x + TOKEN_SHARE * far * ux + aside * uy
    y = our_y + TOKEN_SHARE * far * uy - aside * ux
    if not said.marker & Sort.AT_AN_OBJECTIVE:
        return find_place(game, choice, x, y, 0.0, game.terrain.depth / 2)
    least = FAR
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        if length(marker.x - x, marker.y - y) < least:
            least = length(marker.x - x, marker.y - y)
            choice.x = marker.x
            choice.y = marker.y
    return least < FAR and is_put_allowed(game, choice)


@compiled
def mightiest_enemy(game: Game, side: int) -> int:
    """The enemy hero on the table that has most Might, or NOBODY."""
    best = NOBODY
    most = -1
    for number in army(game, 1 - side):
        hero = figure_of(game, number)
        if is_on_table(hero) and traits_of(game, hero).hero:
            might = 1000 * game.troops.models[number].might + entry_of(game, hero).points
            if might > most:
                best = number
                most = might
    return best


@compiled
def place_spy(game: Game, spy: Figure, choice: Choice) -> bool:
    choice.target = mightiest_enemy(game, spy.side)
    if choice.target == NOBODY:
        return False
    hero = figure_of(game, choice.target)
    return find_place(game, choice, hero.x, hero.y, WARBAND_SPREAD / 2, WARBAND_SPREAD + hero.radius)


@compiled
def closes_in(game: Game, figure: Figure, choice: Choice, x: float, y: float, inches: float) -> bool:
    """Find a place so far from a point, from which a model could charge, if it cannot from where it is."""
    nearest = nearest_enemy(game, figure)
    if nearest == NOBODY or gap(figure, figure_of(game, nearest)) < figure.move - 1:
        return False
    least = figure.move - 1
    best = NOBODY
    for point in range(POINTS_ROUND):
        choice.x, choice.y = ring_point(x, y, inches, point, POINTS_ROUND)
        enemy = figure_of(game, nearest_to(game, 1 - figure.side, choice.x, choice.y))
        if gap_from(figure, choice.x, choice.y, enemy) < least and is_put_allowed(game, choice):
            least = gap_from(figure, choice.x, choice.y, enemy)
            best = point
    choice.x, choice.y = ring_point(x, y, inches, best, POINTS_ROUND)
    return best != NOBODY


@compiled
def join_twin(game: Game, figure: Figure, choice: Choice) -> bool:
    for number in army(game, figure.side):
        twin = figure_of(game, number)
        choice.target = number
        if number != figure.number and traits_of(game, twin).profile == traits_of(game, figure).profile:
            if closes_in(game, figure, choice, twin.x, twin.y, figure.radius + twin.radius + TWIN_RANGE):
                return True
    return False


@compiled
def worth_in_place_of(game: Game, mind: Mind, figure: Figure, holder: Figure) -> float:
    """What a model could expect of the combat that another is in."""
    if not holder.foes:
        return 0.0
    worth = worth_of(joined_by(game, mind, no_odds(), figure, contact(game, holder, 0), False))
    for place in range(1, holder.foes):
        worth -= threat_to(game, mind, contact(game, holder, place), figure, False) / 2
    return worth


@compiled
def choose_swap(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    most = SWAP_GAIN
    for number in army(game, figure.side):
        friend = figure_of(game, number)
        if not may_swap(game, figure, friend):
            continue
        gain = worth_in_place_of(game, mind, figure, friend) - worth_in_place_of(game, mind, figure, figure)
        gain += worth_in_place_of(game, mind, friend, figure) - worth_in_place_of(game, mind, friend, friend)
        if gain > most:
            most = gain
            choice.target = number
    return choice.target != NOBODY


@compiled
def surface(game: Game, figure: Figure, choice: Choice) -> bool:
    """Between the armies, within reach of the enemy that is nearest to our own."""
    _, x, y = centre_of_army(game, figure.side)
    nearest = nearest_to(game, 1 - figure.side, x, y)
    if nearest != NOBODY:
        enemy = figure_of(game, nearest)
        ux, uy, _ = heading(x - enemy.x, y - enemy.y)
        x = enemy.x + (enemy.radius + figure.radius + figure.move / 2) * ux
        y = enemy.y + (enemy.radius + figure.radius + figure.move / 2) * uy
    return find_place(game, choice, x, y, 0.0, game.terrain.depth)


@compiled
def choose_hiding_place(game: Game, side: int, choice: Choice) -> bool:
    """The piece that is nearest to the middle of the enemy, from its end that is towards them."""
    _, x, y = centre_of_army(game, 1 - side)
    least = FAR
    for number in range(game.terrain.count):
        piece = game.terrain.pieces[number]
        ux, uy, far = heading(x - piece.x, y - piece.y)
        if is_hiding_place(piece) and far < least:
            least = far
            choice.target = number
            choice.x = piece.x + min(far, piece.half_width + piece.rounding) * ux
            choice.y = piece.y + min(far, piece.half_width + piece.rounding) * uy
    return least < FAR


@compiled
def would_hide(game: Game, captain: Figure, choice: Choice) -> bool:
    """If there is somewhere to hide, and the rest of the army can hold the line meanwhile."""
    roster = game.setup.rosters[captain.side]
    hidden = 0
    for number in range(roster.first_warband, roster.last_warband):
        if game.troops.warbands[number].hidden or number == entry_of(game, captain).warband:
            hidden += game.setup.warbands[number].last - game.setup.warbands[number].first
    return hidden <= MOST_HIDDEN * roster.size and choose_hiding_place(game, captain.side, choice)


@compiled
def send_scout(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """An archer goes forward for a shot. Another rides for an objective that the enemy is far from."""
    nearest = nearest_enemy(game, figure)
    if nearest == NOBODY:
        return False
    enemy = figure_of(game, nearest)
    reach = traits_of(game, figure).range
    short = gap(figure, enemy) - reach + 0.5
    if stats_of(game, figure).missile and reach > SAFE_GAP and short <= figure.move / 2:
        if short <= 0 or not go_towards(game, mind, figure, choice, enemy.x, enemy.y, short, 0.0):
            choice.legs = 0
        choice.target = nearest
        return is_put_allowed(game, choice)
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        guard = figure_of(game, nearest_to(game, enemy.side, marker.x, marker.y))
        friend = nearest_to(game, figure.side, marker.x, marker.y)
        if friend == figure.number and gap_from(figure, marker.x, marker.y, guard) > SAFE_GAP:
            is_going = go_towards(game, mind, figure, choice, marker.x, marker.y, figure.move, 0.0)
            return is_going and choice.deed == Deed.WALK and is_put_allowed(game, choice)
    return False


@compiled
def choose_put(game: Game, mind: Mind, choice: Choice) -> bool:
    what = game.state.placing.what
    figure = figure_of(game, game.state.placing.model)
    if what == Put.TOKEN:
        return place_token(game, figure, choice)
    if what == Put.SPY:
        return place_spy(game, figure, choice)
    if what == Put.SHIFT:
        return closes_in(game, figure, choice, figure.x, figure.y, float(table_rules(game, figure).shifts))
    if what == Put.TWIN:
        return join_twin(game, figure, choice)
    if what == Put.SWAP:
        return choose_swap(game, mind, figure, choice)
    if what == Put.LURKER:
        return surface(game, figure, choice)
    if what == Put.HIDING:
        return would_hide(game, figure, choice)
    if what == Put.AMBUSH:
        return choose_hiding_place(game, figure.side, choice)
    return send_scout(game, mind, figure, choice)
