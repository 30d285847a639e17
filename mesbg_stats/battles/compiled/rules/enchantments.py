"""The powers that are in play: keeping them up, and ending them."""

from ....combat.compiled.codes import Damage, Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.harm import WAKES_ON
from ....combat.compiled.piles import piled
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.rolls import makes_up
from ....combat.compiled.saves import suffer
from ..records.game import Game
from ..records.log import Event
from ..records.magic import IN_PLAY, Duration, InPlay, KnownSpell
from ..records.sizes import TOUCH
from ..records.state import Figure, Loss
from ..records.terrain import Ground
from ..table.figures import BOTH, everyone, figure_of, found, is_on_table, is_so, model_of, near_point, within
from ..table.ground import ground_at
from .casualties import settle
from .noting import note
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
def shed_light(game: Game) -> None:
    magic = game.state.magic
    for place in range(magic.count):
        power = magic.in_play[place]
        if power.lights:
            source = figure_of(game, power.target)
            for lit in near_point(game, BOTH, source.x, source.y, source.radius + power.lights, NOBODY):
                model_of(game, found(game, lit)).facts |= Fact.ILLUMINATED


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
    for number in everyone(game):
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
