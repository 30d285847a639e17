"""Who shares a hero's heroic actions and its Stand Fast."""

from ....combat.compiled.codes import Action, Bars, Fact, Hook, May, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import EARSHOT, FAR, HAIR
from ..records.state import Figure, Loss
from ..records.table_rules import Act, Leave
from ..table.figures import (
    caller,
    callers,
    entry_of,
    figure_of,
    found,
    gap,
    has_leave,
    is_on_table,
    is_so,
    model_of,
    near_point,
    said_between,
    said_of,
    stats_of,
    traits_of,
    within,
)
from ..table.machines import is_beast
from ..table.sight import can_see
from .casualties import lose
from .noting import note
from .rewards import inspire
from .scoring import models_left
from .situation import freshen, is_able_to_act

STAND_FAST = 6.0
HORN = 3.0  # the inches that one adds to a Stand Fast
HEAD_REACH = 2.0
HEAD_STAND_FAST = 12.0
WORTH_A_HEAD = 3  # the friends that the longer Stand Fast must spare a test


@compiled
def follows(game: Game, figure: Figure, hero: Figure, bars: int) -> bool:
    """Whether no rule of either has any of some Bars."""
    leading = said_between(game, hero, figure, Hook.LEADING)
    following = said_between(game, figure, hero, Hook.FOLLOWING)
    return figure.number == hero.number or not (leading.bars | following.bars) & bars


@compiled
def reach_of_march(game: Game, hero: Figure) -> float:
    """Of its At the Double."""
    return float(said_between(game, hero, hero, Hook.LEADING).drums) or EARSHOT


@compiled
def call_stand_fast(game: Game, hero: Figure) -> None:
    said = said_of(game, hero, Hook.STAND_FAST)
    if traits_of(game, hero).hero and not said.forbid:
        hero.stand_fast = said.range or STAND_FAST


@compiled
def may_rally(game: Game, hero: Figure, figure: Figure) -> bool:
    """Whether a hero's Stand Fast would cover a model that was near enough."""
    if not hero.stand_fast or not is_on_table(hero) or not follows(game, figure, hero, Bars.STAND_FAST):
        return False
    covers_heroes = said_of(game, hero, Hook.STAND_FAST).heroes + said_between(game, hero, figure, Hook.LEADING).heroes
    covers_heroes += said_between(game, figure, hero, Hook.FOLLOWING).heroes
    covers_heroes += int(hero.took_a_head)
    return (covers_heroes > 0 or not traits_of(game, figure).hero) and can_see(game, figure, hero)


@compiled
def blows_a_horn(game: Game, hero: Figure) -> bool:
    """Lengthen a Stand Fast, if a horn that has not yet done so is within it."""
    for place in near_point(game, hero.side, hero.x, hero.y, hero.radius + hero.stand_fast, NOBODY):
        model = model_of(game, found(game, place))
        if has_leave(game, found(game, place), May.LENGTHEN_A_STAND_FAST) and not model.tracked & Tracked.HORN_BLOWN:
            model.tracked |= Tracked.HORN_BLOWN
            hero.stand_fast += HORN
            return True
    return False


@compiled
def hears_stand_fast(game: Game, figure: Figure) -> bool:
    """A horn is blown for the first model that needs it."""
    nearly = NOBODY
    for place in callers(game, figure.side):
        hero = caller(game, place)
        if not may_rally(game, hero, figure):
            continue
        inches = max(hero.stand_fast, said_between(game, hero, figure, Hook.LEADING).range)
        short = gap(figure, hero) - max(inches, said_between(game, figure, hero, Hook.FOLLOWING).range)
        if short <= HAIR:
            return True
        if short <= HORN:
            nearly = hero.number
    if nearly == NOBODY or said_of(game, figure, Hook.COURAGE).passes:
        return False
    return blows_a_horn(game, figure_of(game, nearly))


@compiled
def call_followers(game: Game, hero: Figure, marching: bool) -> None:
    """With Me, or At the Double: those in earshot must end their moves near the hero."""
    inches = reach_of_march(game, hero) if marching else EARSHOT
    if not marching and said_between(game, hero, hero, Hook.LEADING).calls_all:
        inches = FAR
    bars = Bars.ACTIONS | Bars.MARCH if marching else int(Bars.ACTIONS)
    for place in within(game, hero.side, hero, inches):
        friend = found(game, place)
        freshen(game, friend, 1 << Hook.FOLLOWING)
        is_free = is_able_to_act(game, friend) and not friend.marches and not is_beast(game, friend)
        if is_free and follows(game, friend, hero, bars):
            friend.leader = hero.number
            friend.leash = inches
            friend.marches = marching
            inspire(game, friend, hero)


@compiled
def rally_from_combat(game: Game, side: int) -> None:
    """A hero that declared Heroic Resolve calls Stand Fast even though it has been charged."""
    for place in callers(game, side):
        hero = caller(game, place)
        is_resolved = model_of(game, hero).action == Action.RESOLVE and not is_so(game, hero, Fact.HELPLESS)
        if is_resolved and hero.foes and not hero.stand_fast:
            call_stand_fast(game, hero)


@compiled
def takes_a_head(game: Game, hero: Figure) -> bool:
    """In place of its Courage test, it slays the cheapest warrior in reach, if its Stand Fast then covers enough more.

    It never brings its army down to a quarter.
    """
    if not has_leave(game, hero, Leave.TAKE_A_HEAD):
        return False
    victim = NOBODY
    spared = 0
    for place in within(game, hero.side, hero, HEAD_STAND_FAST):
        friend = found(game, place)
        is_hero = traits_of(game, friend).hero
        spared += int(is_able_to_act(game, friend) and (is_hero or gap(hero, friend) > STAND_FAST))
        is_cheaper = victim == NOBODY or entry_of(game, friend).points < game.setup.entries[victim].points
        if not is_hero and not friend.banner and gap(hero, friend) <= HEAD_REACH + HAIR and is_cheaper:
            victim = friend.number
    is_last_straw = models_left(game, hero.side) - 1 <= game.setup.rosters[hero.side].size // 4
    if victim == NOBODY or spared < WORTH_A_HEAD or is_last_straw:
        return False
    note(game, Event.DOES, hero.number, victim, Act.TAKES_A_HEAD)
    lose(game, figure_of(game, victim), Loss.SACRIFICED)
    hero.took_a_head = True
    hero.stand_fast = HEAD_STAND_FAST
    return True


@compiled
def give_might(game: Game, hero: Figure) -> None:
    """Once in a turn, a hero that can do so gives a point to a friend that has run out."""
    side = game.state.sides[hero.side]
    for place in callers(game, hero.side):
        friend = caller(game, place)
        if side.gave_might_on == game.state.turn or not model_of(game, hero).might or not is_on_table(friend):
            continue
        is_wanting = stats_of(game, friend).might > 0 and not model_of(game, friend).might
        if is_wanting and said_between(game, hero, friend, Hook.LEADING).gives_might:
            side.gave_might_on = game.state.turn
            model_of(game, hero).might -= 1
            model_of(game, friend).might += 1
            note(game, Event.DOES, hero.number, friend.number, Act.LENDS_POINTS_TO)
            note(game, Event.STATE, friend.number, NOBODY, 0)
