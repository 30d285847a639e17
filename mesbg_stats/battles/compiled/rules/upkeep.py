"""What follows from harm to a war beast or its howdah, and the disabling of engines."""

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.harm import knock_down
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import courage_needs, passes_2d6
from ....combat.compiled.state import purse
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.machines import AGAINST
from ..records.state import Figure, Loss, Place
from ..table.figures import figure_of, found, is_on_table, is_so, model_of, said_of, traits_of, within
from ..table.machines import commander_of, howdah_of, is_beast, is_engine, is_object, team
from ..table.unseen import is_disguised
from .casualties import lose, settle
from .crossing import take_fall
from .noting import note
from .situation import take_stock
from .teams import place_beside


@compiled
def keeps_its_head(game: Game, beast: Figure) -> bool:
    """The Courage test against a stampede, which the commander takes if it can."""
    commander = commander_of(game, beast)
    tester = beast
    if commander != NOBODY and not is_so(game, figure_of(game, commander), Fact.HELPLESS):
        tester = figure_of(game, commander)
    model = model_of(game, tester)
    take_stock(game, tester)
    model.facts &= ~Fact.BROKEN  # or it would pass as it does a Broken army's test
    said = said_of(game, tester, Hook.COURAGE)
    needs = courage_needs(game.rules, model, said, False)
    if needs:
        needs -= said_of(game, beast, Hook.BATTLE).stampede
    will = model.will + model.free_will
    return passes_2d6(game.rules, game.dice, model, needs, said.reroll, will, purse(game.rules, model))


@compiled
def test_for_stampede(game: Game, beast: Figure) -> None:
    if not beast.stampedes and not keeps_its_head(game, beast):
        beast.stampedes = True
        note(game, Event.PANICS, beast.number, NOBODY, 0)


@compiled
def fall_off(game: Game, rider: Figure, beast: Figure) -> None:
    """A rider lands beside a beast that lives, or where a slain one stood. With no room, it is lost."""
    space = 0.0 if is_on_table(beast) else -2 * rider.radius
    falls_with_it = not is_on_table(beast) and said_of(game, rider, Hook.BATTLE).replaced > 0
    rider.aboard = False
    if is_object(game, rider) or falls_with_it:
        lose(game, rider, Loss.FELL)
        return
    for ring in range(3):
        if place_beside(game, rider, beast, space + 2 * rider.radius * ring):
            note(game, Event.MOVES, rider.number, beast.number, Motion.FALLS_OFF)
            take_stock(game, rider)
            take_fall(game, rider, traits_of(game, beast).height)
            knock_down(game.rules, game.dice, model_of(game, rider))
            settle(game, rider, Loss.FELL)
            return
    lose(game, rider, Loss.FELL)


@compiled
def see_to_beast(game: Game, beast: Figure) -> None:
    """A beast is never helpless. It tests for each Wound, and its riders fall with it or with the howdah."""
    model_of(game, beast).facts &= ~Fact.HELPLESS
    while beast.untested_wounds and is_on_table(beast):
        beast.untested_wounds -= 1
        test_for_stampede(game, beast)
    howdah = howdah_of(game, beast)
    is_wrecked = howdah != NOBODY and not game.troops.models[howdah].wounds
    if beast.place != Place.LOST and not is_wrecked:
        return
    for number in team(game, beast):
        rider = figure_of(game, number)
        if rider.aboard and is_on_table(rider):
            fall_off(game, rider, beast)


@compiled
def see_to_beasts(game: Game) -> None:
    for place in range(game.setup.machine_count):
        machine = figure_of(game, game.setup.machines[place])
        if is_beast(game, machine):
            see_to_beast(game, machine)


@compiled
def rouse(game: Game, beast: Figure) -> None:
    """As a beast activates, its riders stand up. With none, it may stampede."""
    if commander_of(game, beast) == NOBODY:
        test_for_stampede(game, beast)
    for number in team(game, beast):
        rider = figure_of(game, number)
        if rider.aboard and is_on_table(rider):
            rider.strained = beast.stampedes
            if is_so(game, rider, Fact.PRONE) and not is_so(game, rider, Fact.HELPLESS):
                model_of(game, rider).facts &= ~Fact.PRONE
                model_of(game, rider).facts |= Fact.MOVED
                settle(game, rider, Loss.FELL)


@compiled
def first_to_stampede(game: Game, side: int) -> int:
    for place in range(game.setup.machine_count):
        beast = figure_of(game, game.setup.machines[place])
        if beast.stampedes and beast.side == side and is_on_table(beast) and not beast.acted:
            return beast.number
    return NOBODY


@compiled
def disable_engines(game: Game) -> None:
    """An enemy that touches one in the End Phase wrecks it, if it has done nothing but move."""
    for number in range(game.setup.machine_count):
        engine = figure_of(game, game.setup.machines[number])
        if not is_engine(game, engine) or not is_on_table(engine):
            continue
        for place in within(game, 1 - engine.side, engine, AGAINST):
            enemy = found(game, place)
            was_busy = enemy.shots_taken or enemy.has_cast or enemy.has_fought
            if not was_busy and not is_so(game, enemy, Fact.HELPLESS) and not is_disguised(game, enemy):
                model_of(game, engine).hurt_by = enemy.number
                lose(game, engine, Loss.DISABLED)
