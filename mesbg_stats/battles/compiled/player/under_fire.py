"""What a costly model stands to lose at a point, to the enemy's shooting."""

from ....combat.compiled.compiling import compiled
from ..records.game import Game
from ..records.mind import Mind
from ..records.state import Figure
from ..table.figures import army, figure_of, gap_from, is_on_table, traits_of
from ..table.sight import HIDDEN, cover_between
from .judging import is_yet_to_move, lives_of, plan_of, prospect_of, reach_of_shot
from .threats import is_screened

LIGHT_FIRE = 0.3  # the share of its lives that all the enemy's shots must be able to take, for it to mind them
IN_THE_WAY = 0.4  # how much a shot counts that has other bases in its way


@compiled
def fire_from_all(game: Game, mind: Mind, figure: Figure) -> float:
    """The Wounds that a model could expect, if every enemy had a clear shot at it."""
    wounds = 0.0
    for number in army(game, 1 - figure.side):
        enemy = figure_of(game, number)
        if is_on_table(enemy):
            wounds += prospect_of(game, mind, enemy, figure).shot
    return wounds


@compiled
def is_in_range(game: Game, shooter: Figure, inches: float) -> bool:
    """Whether it could shoot so far in this turn. One that has yet to move may first come nearer."""
    if is_yet_to_move(shooter):
        inches -= shooter.move / 2
    return is_on_table(shooter) and not shooter.foes and inches <= reach_of_shot(game, shooter)


@compiled
def fire_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """The Wounds that it can expect at a point, from the bows that have it in range and in sight."""
    wounds = 0.0
    for number in army(game, 1 - figure.side):
        enemy = figure_of(game, number)
        shot = prospect_of(game, mind, enemy, figure).shot
        if not shot or not is_in_range(game, enemy, gap_from(figure, x, y, enemy)):
            continue
        cover = cover_between(game, figure, x, y, enemy)
        if cover == HIDDEN:
            continue
        if not enemy.aboard and is_screened(game, figure, x, y, enemy, figure.radius / 2):
            shot *= IN_THE_WAY
        wounds += shot / (1 << cover)
    return wounds


@compiled
def chance_to_be_shot(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """Roughly, in this turn."""
    lives = lives_of(game, mind, figure)
    if plan_of(mind, figure).fire < LIGHT_FIRE * lives:
        return 0.0
    share = fire_at(game, mind, figure, x, y) / lives
    return share / (1 + share)


@compiled
def note_fire(game: Game, mind: Mind) -> None:
    """For this turn. Only a hero is picked out by the enemy's bows."""
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        mind.plans[number].fire = fire_from_all(game, mind, figure) if traits_of(game, figure).hero else 0.0
