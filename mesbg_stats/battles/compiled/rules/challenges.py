"""Heroic Challenges, and the free Heroic Combats that go to a friend's aid or after a quarry."""

from ....combat.compiled.codes import Action, Hook, Hunts, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import auras_of
from ..records.game import Game
from ..records.log import Event
from ..records.state import Figure, Phase, Place
from ..table.figures import (
    caller,
    callers,
    contact,
    figure_of,
    found,
    gap,
    has_rule_at,
    model_of,
    said_between,
    said_of,
    traits_of,
    within,
)
from ..table.sight import are_engaged, can_see
from .noting import note

RESCUE_RANGE = 12.0  # further than any rule looks for a friend in need


@compiled
def has_challenge(game: Game, hero: Figure) -> bool:
    """Whether a hero has made or accepted a challenge whose target still lives."""
    return hero.challenges != NOBODY and figure_of(game, hero.challenges).place != Place.LOST


@compiled
def is_duelling(game: Game, hero: Figure) -> bool:
    """Whether it is in a challenge that was accepted."""
    return has_challenge(game, hero) and figure_of(game, hero.challenges).challenges == hero.number


@compiled
def whom_to_challenge(game: Game, hero: Figure) -> int:
    """The first hero that it is fighting and may challenge, or NOBODY."""
    if has_challenge(game, hero):
        return NOBODY
    for place in range(hero.foes):
        enemy = contact(game, hero, place)
        is_worthy = traits_of(game, enemy).hero and traits_of(game, enemy).tier >= traits_of(game, hero).tier
        if is_worthy and enemy.number != hero.declined and not is_duelling(game, enemy):
            return enemy.number
    return NOBODY


@compiled
def answer_challenge(game: Game, accepts: bool) -> None:
    hero = figure_of(game, game.state.challenger)
    enemy = figure_of(game, hero.challenges)
    game.state.challenger = NOBODY
    accepts = accepts or said_between(game, enemy, hero, Hook.DUTY).must_accept > 0
    if accepts:
        enemy.challenges = hero.number
    else:
        enemy.declined = hero.number
    note(game, Event.CHALLENGES, hero.number, enemy.number, int(accepts))


@compiled
def face_challenge(game: Game, hero: Figure) -> None:
    """Tell the rulebook, as a combat begins, if a hero is fighting the target of its challenge."""
    if hero.challenges != NOBODY and are_engaged(hero, figure_of(game, hero.challenges)):
        model_of(game, hero).tracked |= Tracked.IN_A_CHALLENGE
        game.troops.models[hero.challenges].tracked |= Tracked.CHALLENGED


@compiled
def is_bound_to_charge(game: Game, figure: Figure, enemy: Figure) -> bool:
    """Whether a model is bound to charge an enemy, or another such, if it can."""
    if figure.rescues != NOBODY:
        return True
    if figure.challenges == enemy.number and enemy.challenges == figure.number:
        return game.state.phase == Phase.MOVE
    return said_between(game, figure, enemy, Hook.DUTY).must_charge > 0


@compiled
def is_hunting(game: Game, hero: Figure) -> bool:
    """Whether a hero has declared a free Heroic Combat in this turn, to reach an enemy."""
    return hero.rescues != NOBODY and figure_of(game, hero.rescues).side != hero.side


@compiled
def first_hunter(game: Game, side: int) -> int:
    """The hero whose hunt is the only one that its side may have, and comes before any other combat; or NOBODY."""
    for place in callers(game, side):
        hero = caller(game, place)
        if model_of(game, hero).action == Action.COMBAT and is_hunting(game, hero):
            if said_of(game, hero, Hook.HEROIC_ACTION).hunts == Hunts.FIRST:
                return hero.number
    return NOBODY


@compiled
def quarry_of(game: Game, hero: Figure) -> int:
    """The nearest enemy that a hunter could charge after a Heroic Combat, and so have it for nothing; or NOBODY."""
    if said_of(game, hero, Hook.HEROIC_ACTION).hunts == Hunts.FIRST and first_hunter(game, hero.side) != NOBODY:
        return NOBODY
    quarry = NOBODY
    for place in within(game, 1 - hero.side, hero, hero.move):
        enemy = found(game, place)
        if not said_between(game, hero, enemy, Hook.CHARGE).quarry or are_engaged(hero, enemy):
            continue
        if can_see(game, hero, enemy) and (quarry == NOBODY or gap(hero, enemy) < gap(hero, figure_of(game, quarry))):
            quarry = enemy.number
    return quarry


@compiled
def friend_in_need(game: Game, hero: Figure) -> int:
    """The friend in another combat, or else the quarry, that gives a hero a free Heroic Combat; or NOBODY."""
    model = model_of(game, hero)
    if hero.foes and said_of(game, hero, Hook.HEROIC_ACTION).hunts:
        return quarry_of(game, hero)
    if not hero.foes or not has_rule_at(game, hero, Hook.DUTY) or not said_of(game, hero, Hook.DUTY).rescues:
        return NOBODY
    near = model.near
    needy = NOBODY
    for place in within(game, hero.side, hero, RESCUE_RANGE):
        friend = found(game, place)
        if not friend.foes or are_engaged(contact(game, hero, 0), friend):
            continue
        model.near = near & auras_of(game.rules, model_of(game, friend))
        is_nearer = needy == NOBODY or gap(hero, friend) < gap(hero, figure_of(game, needy))
        if is_nearer and said_of(game, hero, Hook.DUTY).rescues:
            needy = friend.number
    model.near = near
    return needy
