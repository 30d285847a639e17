"""The chance that a costly model falls at a point, in this turn or the next; and what that counts against it.

The formula of `chance_to_fall` and its constants were fitted to the fates of heroes in self-play: see docs/player.md.
"""

from math import sqrt

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind, Part
from ..records.state import Figure
from ..rules.deployment import is_champion
from ..table.figures import has_rule_at, model_of, said_of, traits_of
from .beast_peril import NEXT_TURN, loss_to_beasts
from .judging import fights_to_the_last, is_star, lives_of, plan_of
from .mobs import lost_to_mob
from .threats import Threat, help_at, threat_at
from .under_fire import chance_to_be_shot

EVENING = 60.0  # in army points: added to both sides' worth, so that a few models do not count as a mob
UNSEEN = 0.25  # the Wounds that come from where nobody looked: shots, spells and Hurls
SCALE = 2.5


@compiled
def chance_to_fall(game: Game, mind: Mind, figure: Figure, x: float, y: float, threat: Threat) -> float:
    friends, worth = help_at(game, mind, figure, x, y)
    lives = lives_of(game, mind, figure)
    outweighed = (threat.worth + EVENING) / (worth + EVENING) / friends
    odds = SCALE * (threat.now + UNSEEN) / lives
    odds *= sqrt(sqrt(threat.later / lives))
    odds *= sqrt(outweighed)
    odds *= 1 + mind.weights.mobbed * max(0.0, outweighed - 1)  # alone, it would be surrounded
    return odds / (1 + odds)


@compiled
def minds_peril(game: Game, mind: Mind, figure: Figure) -> bool:
    """A hero, a star, a banner or a carrier does. A Champion does not, since it earns its points by fighting."""
    if not mind.weights.peril or fights_to_the_last(game, mind, figure) or is_champion(game, figure):
        return False
    return traits_of(game, figure).hero or is_star(mind, figure) or figure.banner or figure.carries > 0


@compiled
def is_on_last_will(game: Game, figure: Figure) -> bool:
    """Whether any combat would be the end of a wraith, even one that it won."""
    if model_of(game, figure).will != 1 or not has_rule_at(game, figure, Hook.FADING):
        return False
    return said_of(game, figure, Hook.FADING).loses_will != 0


@compiled
def value_at_risk(game: Game, mind: Mind, figure: Figure) -> float:
    """A warrior's banner counts for less, since another may take it up."""
    plan = plan_of(mind, figure)
    value = plan.value + mind.weights.peril_stake * mind.weights.victory_point * plan.stake
    if figure.banner and not traits_of(game, figure).hero:
        return mind.weights.banner_peril * value
    return value


@compiled
def wariness(game: Game, mind: Mind, figure: Figure) -> float:
    """A caster has little to gain by a risk, and a band of heroes has no warriors to take it instead.

    An army that is ahead has more to lose.
    """
    times = mind.weights.peril * (1 + mind.weights.lead_peril * max(0, mind.lead))
    if plan_of(mind, figure).part == Part.SHY and traits_of(game, figure).hero:
        times *= mind.weights.shy_peril
    if not mind.has_warriors and not figure.carries:
        times *= mind.weights.band_peril
    return times


@compiled
def peril_at(game: Game, mind: Mind, figure: Figure, x: float, y: float, target: int) -> float:
    """In army points. It goes by the square of the chance, since a small risk is the price of any fighting."""
    if not minds_peril(game, mind, figure):
        return 0.0
    weights = mind.weights
    value = value_at_risk(game, mind, figure)
    from_afar = weights.beast_peril * loss_to_beasts(game, mind, figure, x, y)
    if target == NOBODY:
        from_afar += weights.shot_peril * value * chance_to_be_shot(game, mind, figure, x, y) ** 2
    threat = threat_at(game, mind, figure, x, y, target)
    if not threat.later:
        return from_afar
    chance = max(chance_to_fall(game, mind, figure, x, y, threat), weights.stalked * threat.deadliest)
    if is_on_last_will(game, figure):
        chance = 1.0 if target != NOBODY else max(chance, min(1.0, threat.unmoved + NEXT_TURN))
    share = wariness(game, mind, figure) * chance * chance
    if threat.unmoved > 1:
        share += weights.pile_in * lost_to_mob(game, mind, figure, x, y, target, threat.unmoved)
    return share * value + from_afar
