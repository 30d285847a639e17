"""Odd things to throw: a friend, or a weapon with few uses, which is kept for a charge that is worth one."""

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY, Ruling
from ..records.game import Game
from ..records.sizes import TOUCH
from ..records.state import Figure
from ..table.figures import entry_of, found, is_so, model_of, said_between, said_of, traits_of, within
from .tracking import is_about

HEROES_NEAR = 12.0  # inches, within which a hero is worth waiting for


@compiled
def friend_to_throw(game: Game, figure: Figure) -> int:
    """The cheapest free warrior that touches a model, of those that its rule is about; or NOBODY."""
    cheapest = NOBODY
    for place in within(game, figure.side, figure, TOUCH):
        friend = found(game, place)
        if friend.foes or friend.carries or traits_of(game, friend).hero or not is_about(game, figure, friend):
            continue
        if cheapest == NOBODY or entry_of(game, friend).points < game.setup.entries[cheapest].points:
            cheapest = friend.number
    return cheapest


@compiled
def first_kept(game: Game, figure: Figure) -> int:
    """The row of a model's first such weapon, or 0."""
    row = said_of(game, figure, Hook.PLOYS).next
    while row and not game.rules.rulings[row].thrown:
        row = game.rules.rulings[row].next
    return row


@compiled
def is_used_up(game: Game, figure: Figure, weapon: Ruling) -> bool:
    return model_of(game, figure).used[weapon.slot] >= weapon.uses


@compiled
def has_thrown_its_shield(game: Game, figure: Figure) -> bool:
    weapon = game.rules.rulings[first_kept(game, figure)]
    return weapon.is_shield > 0 and is_used_up(game, figure, weapon)


@compiled
def is_a_prize(game: Game, figure: Figure, weapon: Ruling, enemy: Figure) -> bool:
    """Whether an enemy is a hero or a monster that a hit would leave worse off."""
    model = model_of(game, figure)
    using = model.using
    model.using |= weapon.bits
    inflicts = said_between(game, figure, enemy, Hook.SHOT).inflicts
    model.using = using
    is_champion = traits_of(game, enemy).hero or traits_of(game, enemy).monster
    return is_champion and inflicts != 0 and not is_so(game, enemy, inflicts)


@compiled
def kept_weapon_for(game: Game, figure: Figure, target: Figure) -> int:
    """The row of the weapon that a charger throws, or 0.

    It waits for a prize, unless it has nothing else to throw and none is near.
    """
    row = first_kept(game, figure)
    weapon = game.rules.rulings[row]
    if not row or is_used_up(game, figure, weapon) or is_so(game, figure, Fact.HELPLESS):
        return 0
    if is_a_prize(game, figure, weapon, target):
        return row
    if traits_of(game, figure).throws and not said_of(game, figure, Hook.TO_HIT).forbid:
        return 0
    for place in within(game, target.side, figure, HEROES_NEAR):
        if is_a_prize(game, figure, weapon, found(game, place)):
            return 0
    return row
