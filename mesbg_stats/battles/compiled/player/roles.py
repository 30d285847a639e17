"""Which hero suits each of a scenario's roles, and the Victory Points that turn on it."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind, Part
from ..records.scenario import Measure, Role
from ..records.sizes import FAR
from ..records.state import Figure
from ..rules.deployment import may_have_role
from ..rules.scoring import points_for
from ..table.figures import army, figure_of, stats_of, traits_of
from .judging import talent_of


@compiled
def toughness(game: Game, mind: Mind, figure: Figure) -> float:
    """As it comes to the table."""
    stats = game.rules.kinds[game.setup.entries[figure.number].kind]
    return max(1.0, stats.wounds + mind.weights.fate_life * stats.fate) * stats.defence


@compiled
def suitability(game: Game, mind: Mind, figure: Figure, role: int) -> float:
    """The frailest enemy is the target; our least useful hero is protected; the best fighter has the other roles."""
    stats = stats_of(game, figure)
    if role == Role.TARGET:
        return -toughness(game, mind, figure) - 10 * int(talent_of(mind, figure).part == Part.SHY)
    if role == Role.PROTECTED:
        return -talent_of(mind, figure).worth + 100 * int(talent_of(mind, figure).part == Part.SHY)
    attacks = stats.attacks + int(traits_of(game, figure).mounted)
    if talent_of(mind, figure).part == Part.SHY:  # it keeps out of the fighting
        attacks = 0
    return attacks * (stats.fight + stats.strength) + toughness(game, mind, figure) / 4 + stats.might


@compiled
def best_for_role(game: Game, mind: Mind, side: int, role: int) -> int:
    """Of a side's heroes, or NOBODY."""
    chosen = NOBODY
    best = -FAR
    for number in army(game, side):
        if may_have_role(game, side, role, number):
            score = suitability(game, mind, figure_of(game, number), role)
            if score > best:
                best = score
                chosen = number
    return chosen


@compiled
def points_on_role(game: Game, side: int, role: int) -> tuple[float, float]:
    """The Victory Points that turn on the life of a side's model in some role; and those that its hurts have cost."""
    scenario = game.scenario
    end = game.state.sides[side].end
    for_harming = 0
    given = 0
    for_keeping = 0
    kept = 0
    for_kills = 0
    for place in range(scenario.test_count):
        theirs = scenario.tests[1 - end, place]
        ours = scenario.tests[end, place]
        if Measure.WOUNDED <= theirs.measure <= Measure.SLAIN_IN_COMBAT and theirs.role == role:
            for_harming = max(for_harming, theirs.points)
            given = max(given, points_for(game, theirs, 1 - side))
        if Measure.ALIVE <= ours.measure <= Measure.UNTOUCHED and ours.role == role:
            for_keeping = max(for_keeping, ours.points)
            kept = max(kept, points_for(game, ours, side))
        if ours.measure == Measure.CHAMPION_KILLS and role == Role.CHAMPION:
            for_kills = max(for_kills, ours.points // 2)
    return float(for_harming + max(for_keeping, for_kills)), float(given + for_keeping - kept)


@compiled
def is_known(mind: Mind, side: int, role: int) -> bool:
    """Whether the player may know which model has a role: the enemy's secret choices it may not."""
    if role == Role.TARGET:
        return side != mind.side
    return side == mind.side or (role != Role.PROTECTED and role != Role.ASSASSIN)
