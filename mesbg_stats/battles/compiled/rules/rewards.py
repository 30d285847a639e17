"""The rules that give a model back its Might, Will, Fate or Wounds."""

from ....combat.compiled.codes import Hook, Regain, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import HAIR, MARKER_RADIUS, TOUCH
from ..records.state import Figure, MarkerStatus
from ..table.figures import (
    army,
    everyone,
    figure_of,
    gap,
    has_rule_at,
    is_on_table,
    model_of,
    said_between,
    said_of,
    stats_of,
    table_rules,
)
from ..table.geometry import length
from ..table.sight import can_see
from .noting import note
from .situation import freshen

ASKED_AT_A_DEATH = 1 << Hook.TABLE | 1 << Hook.MAGIC


@compiled
def point_to_regain(game: Game, figure: Figure, regain: int) -> int:
    """The Regain that a model has room for, of those that a rule gives; or 0. ANY then stands for Fate."""
    model = model_of(game, figure)
    stats = stats_of(game, figure)
    if regain == Regain.WOUNDS:
        return regain if model.wounds < stats.wounds else 0
    if regain != Regain.WILL and model.might < stats.might:
        return Regain.MIGHT
    if regain == Regain.ANY and model.fate < stats.fate:
        return Regain.ANY
    return Regain.WILL if regain != Regain.MIGHT and model.will < stats.will else 0


@compiled
def give_back(game: Game, figure: Figure, regain: int) -> None:
    model = model_of(game, figure)
    point = point_to_regain(game, figure, regain) if model.wounds else 0
    if point == Regain.MIGHT:
        model.might += 1
    elif point == Regain.WILL:
        model.will += 1
    elif point == Regain.WOUNDS:
        model.wounds += 1
    elif point == Regain.ANY:
        model.fate += 1
    if point:
        note(game, Event.STATE, figure.number, NOBODY, 0)


@compiled
def reward_feat(game: Game, slayer: Figure) -> None:
    """The point goes to the slayer; or, if it has spent none, to the first friend with the same rule that has."""
    heir = slayer
    for number in army(game, slayer.side):
        friend = figure_of(game, number)
        if not point_to_regain(game, heir, Regain.ANY) and is_on_table(friend) and table_rules(game, friend).rewarded:
            heir = friend
    give_back(game, heir, Regain.ANY)


@compiled
def reward_the_enemy(game: Game, lost: Figure, slayer: int) -> None:
    """For the loss of a Hero or a Monster."""
    is_slain = slayer != NOBODY and figure_of(game, slayer).side != lost.side
    is_general = lost.number == game.setup.rosters[lost.side].general
    for number in army(game, 1 - lost.side):
        figure = figure_of(game, number)
        if not stats_of(game, figure).hooks & ASKED_AT_A_DEATH or not is_on_table(figure):
            continue
        freshen(game, figure, ASKED_AT_A_DEATH)
        said = said_between(game, figure, lost, Hook.MAGIC)
        away = gap(figure, lost) - HAIR
        if said.will_for_deaths and away <= said.will_for_deaths:
            give_back(game, figure, Regain.WILL)
        if said.will_for_kills and is_slain and can_see(game, figure, lost):
            give_back(game, figure, Regain.WILL)
        claims = table_rules(game, figure).claims
        if is_general and claims and away <= claims:
            model_of(game, figure).tracked |= Tracked.TOPPLED_THE_GENERAL
    if is_slain and is_on_table(figure_of(game, slayer)) and table_rules(game, figure_of(game, slayer)).rewarded:
        reward_feat(game, figure_of(game, slayer))


@compiled
def reward_at_marker(game: Game, figure: Figure) -> None:
    freshen(game, figure, 1 << Hook.MAGIC)
    if not is_on_table(figure) or not said_of(game, figure, Hook.MAGIC).will_at_markers:
        return
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        away = length(marker.x - figure.x, marker.y - figure.y) - figure.radius - MARKER_RADIUS
        if away <= TOUCH and marker.status <= MarkerStatus.CARRIED:
            give_back(game, figure, Regain.WILL)
            return


@compiled
def feed_leeches(game: Game, caster: Figure) -> None:
    for number in everyone(game):
        figure = figure_of(game, number)
        if has_rule_at(game, figure, Hook.MAGIC) and is_on_table(figure) and number != caster.number:
            freshen(game, figure, 1 << Hook.MAGIC)
            inches = said_of(game, figure, Hook.MAGIC).leeches
            if inches and gap(figure, caster) <= inches + HAIR:
                give_back(game, figure, Regain.WILL)


@compiled
def inspire(game: Game, figure: Figure, hero: Figure) -> None:
    """As a model shares in another's heroic action."""
    needs = said_between(game, figure, hero, Hook.FOLLOWING).inspired
    if needs and figure.number != hero.number and d6(game.dice) >= needs:
        give_back(game, figure, Regain.MIGHT)
