"""The powers that are in play: keeping them up, and ending them."""

from ....combat.compiled.codes import Damage, Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.harm import WAKES_ON
from ....combat.compiled.piles import piled
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.rolls import makes_up
from ....combat.compiled.saves import suffer
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.log import Event
from ..records.magic import IN_PLAY, Duration, InPlay, KnownSpell
from ..records.sizes import MARKER_RADIUS, TOUCH
from ..records.state import Figure, Loss
from ..records.terrain import PIECES, Ground
from ..table.figures import (
    BOTH,
    everyone,
    figure_of,
    found,
    has_rule_at,
    is_on_table,
    is_so,
    model_of,
    near_point,
    said_of,
    within,
)
from ..table.geometry import heading
from ..table.ground import ground_at
from .casualties import settle
from .noting import note
from .rewards import reward_at_marker
from .walking import swim


@compiled
def keep_up(game: Game, caster: Figure, spell: KnownSpell, target: Figure, said: Ruling, facts: int) -> None:
    magic = game.state.magic
    if magic.count == IN_PLAY:
        return
    power = magic.in_play[magic.count]
    magic.count += 1
    power.caster = caster.number
    power.target = target.number
    power.code = spell.code
    power.duration = spell.duration
    power.facts = facts & Fact.HELPLESS
    power.lights = said.lights
    power.exhausts = said.exhausts > 0


@compiled
def end_power(game: Game, place: int) -> None:
    """Its target stays as it is if another power in play does the same to it."""
    magic = game.state.magic
    power = magic.in_play[place]
    model = game.troops.models[power.target]
    bit = 1 << power.code
    facts = power.facts | (Fact.TRANSFIXED if power.facts else 0)
    note(game, Event.POWER_ENDS, power.caster, power.target, power.code)
    magic.count -= 1
    for later in range(place, magic.count):
        magic.in_play[later] = magic.in_play[later + 1]
    for other in range(magic.count):
        kept = magic.in_play[other]
        if kept.target == model.number:
            bit &= ~(1 << kept.code)
            facts &= ~(kept.facts | (Fact.TRANSFIXED if kept.facts else 0))
    model.using &= ~bit
    model.facts &= ~facts
    if model.facts & Fact.PARALYSED:
        model.facts |= Fact.TRANSFIXED


@compiled
def has_lapsed(game: Game, power: InPlay) -> bool:
    caster = figure_of(game, power.caster)
    target = figure_of(game, power.target)
    if not is_on_table(target) or (power.facts & Fact.PARALYSED and not is_so(game, target, Fact.PARALYSED)):
        return True
    if power.duration == Duration.EXHAUSTION and not model_of(game, caster).will:
        return True
    return not is_on_table(caster)


@compiled
def review_powers(game: Game) -> None:
    """End the powers that have lapsed."""
    for place in range(game.state.magic.count - 1, -1, -1):
        if has_lapsed(game, game.state.magic.in_play[place]):
            end_power(game, place)


@compiled
def last_kept_up(game: Game, caster: Figure) -> int:
    """The place of the newest power in play that lasts while a caster has Will, or NOBODY."""
    magic = game.state.magic
    for place in range(magic.count - 1, -1, -1):
        if magic.in_play[place].caster == caster.number and magic.in_play[place].duration == Duration.EXHAUSTION:
            return place
    return NOBODY


@compiled
def tangle_point(caster: Figure, x: float, y: float, inches: float) -> tuple[float, float]:
    """The nearest to some point at which a marker is wholly within so many inches of a caster."""
    ux, uy, far = heading(x - caster.x, y - caster.y)
    far = min(far, caster.radius + inches - MARKER_RADIUS)
    return caster.x + far * ux, caster.y + far * uy


@compiled
def lay_tangle(game: Game, caster: Figure, x: float, y: float, inches: float) -> None:
    """Ground that is difficult for the enemy until the End phase, as a piece beyond those of the table."""
    terrain = game.terrain
    number = terrain.count
    while has_bit(terrain.tangles[0] | terrain.tangles[1], number):
        number += 1
    if number == PIECES:
        return
    piece = terrain.pieces[number]
    piece.ground = Ground.ROUGH
    piece.x, piece.y = tangle_point(caster, x, y, inches)
    piece.along_x = 1.0
    piece.along_y = 0.0
    piece.half_length = 0.0
    piece.half_width = 0.0
    piece.rounding = MARKER_RADIUS + inches
    terrain.tangles[1 - caster.side] |= 1 << number


@compiled
def light_up(game: Game, source: Figure, inches: float) -> None:
    for place in near_point(game, BOTH, source.x, source.y, source.radius + inches, NOBODY):
        model_of(game, found(game, place)).facts |= Fact.ILLUMINATED


@compiled
def shed_light(game: Game) -> None:
    magic = game.state.magic
    for place in range(magic.count):
        power = magic.in_play[place]
        if power.lights:
            light_up(game, figure_of(game, power.target), power.lights)
    for number in everyone(game):
        figure = figure_of(game, number)
        if has_rule_at(game, figure, Hook.MAGIC) and is_on_table(figure) and said_of(game, figure, Hook.MAGIC).lights:
            light_up(game, figure, said_of(game, figure, Hook.MAGIC).lights)


@compiled
def end_move_phase_magic(game: Game) -> None:
    """Once all have moved, a light shows who is near it, and the paralysed may sink."""
    shed_light(game)
    for number in everyone(game):
        figure = figure_of(game, number)
        is_paralysed = is_so(game, figure, Fact.PARALYSED) and is_on_table(figure)
        if is_paralysed and ground_at(game.terrain, figure.x, figure.y) >= Ground.SHALLOW:
            swim(game, figure)


@compiled
def rouse(game: Game, sleeper: Figure) -> None:
    """Each friend that touches a paralysed model rolls to wake it."""
    for place in within(game, sleeper.side, sleeper, TOUCH):
        friend = model_of(game, found(game, place))
        if not friend.facts & Fact.PARALYSED and makes_up(game.rules, friend, WAKES_ON - d6(game.dice)):
            model_of(game, sleeper).facts &= ~Fact.PARALYSED
            return


@compiled
def end_turn_magic(game: Game) -> None:
    magic = game.state.magic
    game.terrain.tangles[0] = 0
    game.terrain.tangles[1] = 0
    for number in everyone(game):
        if has_rule_at(game, figure_of(game, number), Hook.MAGIC):
            reward_at_marker(game, figure_of(game, number))
        if is_so(game, figure_of(game, number), Fact.PARALYSED) and is_on_table(figure_of(game, number)):
            rouse(game, figure_of(game, number))
    review_powers(game)
    for place in range(magic.count - 1, -1, -1):
        power = magic.in_play[place]
        if power.duration == Duration.EXHAUSTION:
            continue
        target = figure_of(game, power.target)
        if power.exhausts:
            model = model_of(game, target)
            suffer(game.rules, game.dice, model, model, Fact.BY_MAGIC, piled(1, Damage.PLAIN))
            settle(game, target, Loss.SLAIN_BY_MAGIC)
        end_power(game, place)
    review_powers(game)
