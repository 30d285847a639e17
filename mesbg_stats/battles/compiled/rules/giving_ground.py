"""Who gives ground once a duel is lost, and who is Trapped."""

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY, Ruling
from ..records.game import Game
from ..records.log import Event
from ..records.state import Figure
from ..table.figures import is_on_table, model_of, traits_of
from .backing_away import STEP, back_away, can_be_trapped, drop_behind, push_over, would_be_trapped
from .noting import note
from .pairing import in_combat
from .trampling import stands_its_ground


@inlined
def duel_ruling(game: Game, figure: Figure) -> Ruling:
    return game.rules.rulings[model_of(game, figure).duel]


@compiled
def trap(game: Game, loser: Figure) -> None:
    model_of(game, loser).facts |= Fact.TRAPPED
    note(game, Event.TRAPPED, loser.number, NOBODY, 0)


@compiled
def steer_over_cliff(game: Game) -> None:
    """A lone winner that picks the way for one loser sends it over a cliff if it can, and then cannot strike it."""
    combat = game.state.combat
    for place in range(combat.engaged[1 - combat.winner]):
        loser = in_combat(game, 1 - combat.winner, place)
        stays = traits_of(game, loser).vehicle or duel_ruling(game, loser).holds_ground > 0
        if model_of(game, loser).wounds and not stays and drop_behind(game, loser) != NOBODY:
            model_of(game, loser).facts |= Fact.OUT_OF_REACH
            push_over(game, loser)
            return


@compiled
def give_ground(game: Game, but: int) -> None:
    """The losers back away. One that cannot is Trapped, unless there is a cliff to be pushed over.

    If any holds its ground, the winners back away from it. It is still Trapped if it could not have gone.
    """
    combat = game.state.combat
    losers = 1 - combat.winner
    if combat.engaged[combat.winner] == 1 and duel_ruling(game, in_combat(game, combat.winner, 0)).steers:
        steer_over_cliff(game)
    any_holds = False
    for place in range(combat.engaged[losers]):
        loser = in_combat(game, losers, place)
        model = model_of(game, loser)
        model.facts &= ~Fact.TRAPPED
        if traits_of(game, loser).vehicle and stands_its_ground(game, loser):
            continue
        if loser.number == but or not model.wounds or model.facts & Fact.OUT_OF_REACH:
            continue
        if duel_ruling(game, loser).holds_ground:
            any_holds = True
            if would_be_trapped(game, loser):
                trap(game, loser)
        elif not back_away(game, loser, STEP):
            loser.at_the_brink = drop_behind(game, loser) != NOBODY
            if not loser.at_the_brink and can_be_trapped(game, loser):
                trap(game, loser)
    if any_holds:
        for place in range(combat.engaged[combat.winner]):
            winner = in_combat(game, combat.winner, place)
            if is_on_table(winner) and not traits_of(game, winner).vehicle:
                back_away(game, winner, STEP)
