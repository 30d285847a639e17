"""The tactics of the second rank: a spear supports, and a banner or a caster takes post behind the fighting."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Tactic
from ..records.setup import Spear
from ..records.sizes import FAR, HAIR, TOUCH, ZONE
from ..records.state import Figure
from ..rules.backing_away import STEP, away_from_foes
from ..rules.pairing import spear_of
from ..table.areas import depth_in
from ..table.figures import contact, figure_of, found, gap, near_point, nearest_enemy, traits_of, within
from ..table.geometry import Direction, heading
from .berths import Ring, find_way_beside
from .candidates import propose
from .flood import might_touch
from .judging import odds_of, plan_of, prospect_of, share_taken, with_more, worth_of
from .lines import stands_behind
from .peril import peril_at

BANNER_REACH = 3.0
CASTERS_COMBATS = 4.0  # the most that count for a model with no banner


@compiled
def support_gain(game: Game, mind: Mind, figure: Figure, friend: Figure) -> float:
    odds = odds_of(game, mind, friend)
    enemy = contact(game, friend, 0)
    prospect = prospect_of(game, mind, figure, enemy)
    kill = share_taken(game, mind, figure, enemy, False) / max(1.0, prospect.dice)
    return worth_of(with_more(odds, 1.0, prospect.fight, kill)) - worth_of(odds)


@compiled
def support_score(game: Game, mind: Mind, figure: Figure, friend: Figure) -> float:
    """Behind a friend that is fighting, or a pike that supports one, or else a friend that may yet be charged."""
    weights = mind.weights
    if friend.foes:
        return weights.support + weights.support_gain * support_gain(game, mind, figure, friend)
    if friend.backs != NOBODY:
        front = figure_of(game, friend.backs)
        both_pikes = traits_of(game, figure).spear == Spear.PIKE and traits_of(game, friend).spear == Spear.PIKE
        if both_pikes and front.foes:
            return weights.support + weights.support_gain * support_gain(game, mind, figure, front)
        return -FAR
    is_ahead = plan_of(mind, friend).gap <= plan_of(mind, figure).gap
    is_exposed = friend.acted and is_ahead and not stands_behind(mind, friend) and game.state.joined
    return weights.stand_ready if is_exposed and game.state.priority == figure.side else -FAR


@compiled
def propose_supports(game: Game, mind: Mind, figure: Figure) -> None:
    plan = plan_of(mind, figure)
    if not game.state.joined or plan.gap > figure.move_left + 3 or figure.has_fought or not spear_of(game, figure):
        return
    for place in within(game, figure.side, figure, min(figure.move_left, plan.gap + mind.weights.charge_window)):
        friend = found(game, place)
        theirs = plan_of(mind, friend)
        if theirs.backed or friend.radius > figure.radius + HAIR or (not friend.acted and not friend.foes):
            continue
        if not might_touch(mind.flood, figure, friend):
            continue
        away = gap(figure, friend)
        score = support_score(game, mind, figure, friend) - mind.weights.support_inch * away
        if plan.job == Job.HOLD and depth_in(game, mind.goals[plan.goal].area, friend.x, friend.y) > 0:
            score += plan.job_value
        if score > 0 and plan.part == Part.SHY:
            score -= mind.weights.shy_support * peril_of_post(game, mind, figure, friend)
        if score > 0:
            propose(mind, Tactic.SUPPORT, friend.number, score)


@compiled
def back_of(game: Game, friend: Figure) -> Direction:
    """The way from a friend's enemy to the friend, and so to its back."""
    if friend.foes:
        return away_from_foes(game, friend)
    ahead = friend.backs if friend.backs != NOBODY else nearest_enemy(game, friend)
    if ahead == NOBODY:
        return 0.0, 1.0
    ux, uy, _ = heading(friend.x - figure_of(game, ahead).x, friend.y - figure_of(game, ahead).y)
    return ux, uy


@compiled
def stand_behind(game: Game, mind: Mind, figure: Figure, choice: Choice, friend: Figure, space: float) -> bool:
    """Take a place behind a friend, so much `space` from it."""
    ux, uy = back_of(game, friend)
    choice.deed = Deed.WALK
    choice.legs = 0
    is_behind = (figure.x - friend.x) * ux + (figure.y - friend.y) * uy > 0
    if is_behind and abs(gap(figure, friend) - space) <= TOUCH:
        return True
    reach = figure.radius + friend.radius + space
    return find_way_beside(game, mind, figure, choice, Ring(friend.x, friend.y, reach, NOBODY), (ux, uy))


@compiled
def try_support(game: Game, mind: Mind, figure: Figure, choice: Choice, friend: Figure) -> bool:
    if not stand_behind(game, mind, figure, choice, friend, 0.0):
        return False
    choice.target = friend.number
    plan_of(mind, friend).backed = True
    return True


@compiled
def room_behind(friend: Figure) -> float:
    """Behind a friend that is fighting, a model leaves room for a spear, and for the friend to back away."""
    return STEP + TOUCH if friend.foes else 0.0


@compiled
def post_behind(game: Game, figure: Figure, friend: Figure) -> tuple[float, float]:
    ux, uy = back_of(game, friend)
    behind = friend.radius + figure.radius + room_behind(friend)
    return friend.x + behind * ux, friend.y + behind * uy


@compiled
def peril_of_post(game: Game, mind: Mind, figure: Figure, friend: Figure) -> float:
    x, y = post_behind(game, figure, friend)
    share = mind.weights.post_peril if figure.banner else mind.weights.casters_post
    return share * peril_at(game, mind, figure, x, y, NOBODY)


@compiled
def post_score(game: Game, mind: Mind, figure: Figure, friend: Figure) -> float:
    """The combats that a model behind a friend would be near, less those that another banner already reaches."""
    weights = mind.weights
    x, y = post_behind(game, figure, friend)
    score = 0.0
    for place in near_point(game, figure.side, x, y, figure.radius + BANNER_REACH, figure.number):
        other = found(game, place)
        size = 1 + weights.post_hero * int(traits_of(game, other).hero)
        if other.banner and other.acted and figure.banner:
            score -= 3.0
        elif other.foes:
            score += size
        elif game.state.priority == figure.side and other.backs == NOBODY:
            score += weights.post_likely * size
    if not figure.banner:
        score = min(score, CASTERS_COMBATS)
    return weights.banner_post * score - weights.support_inch * gap(figure, friend) / 2


@compiled
def could_be_heir(game: Game, figure: Figure, friend: Figure) -> bool:
    """Whether a friend has taken its place for this turn, and could take up a warrior's banner from there."""
    theirs = traits_of(game, friend)
    is_free = friend.acted and friend.has_zone and not friend.banner and not theirs.hero
    is_alike = theirs.may_take_banner or theirs.profile == traits_of(game, figure).profile
    return figure.banner and not traits_of(game, figure).hero and is_free and is_alike


@compiled
def propose_posts(game: Game, mind: Mind, figure: Figure) -> None:
    if plan_of(mind, figure).part != Part.SHY or not game.state.joined:
        return
    for place in within(game, figure.side, figure, figure.move_left + ZONE):
        friend = found(game, place)
        if friend.foes:
            propose(mind, Tactic.WARY_POST, friend.number, post_score(game, mind, figure, friend))
        elif mind.weights.heir and friend.backs != NOBODY and could_be_heir(game, figure, friend):
            propose(mind, Tactic.WARY_POST, friend.number, post_score(game, mind, figure, friend) + mind.weights.heir)


@compiled
def try_post(game: Game, mind: Mind, figure: Figure, choice: Choice, friend: Figure) -> bool:
    return stand_behind(game, mind, figure, choice, friend, room_behind(friend))
