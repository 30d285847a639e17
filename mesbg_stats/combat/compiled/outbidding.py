"""Might in the duel, in a fight with a plan. The sides bid in turn, and a bid is paid for even if it is beaten."""

from ...engine.records import Code
from .bidding import CERTAIN, for_side, scores, sixths
from .compiling import compiled
from .fighters import fighter
from .notes import Topic
from .plans import digest, planned_way
from .records import NOBODY, Combat, Models, Rules
from .state import pay, purse

HIGHEST_SCORE = 6


class Bid(Code):
    PASS = 0
    LEVEL = 1  # for a roll-off
    WIN = 2


@compiled
def cheapest_bidder(rules: Rules, models: Models, combat: Combat, side: int, score: int) -> int:
    """The place of the model that can reach a score with the least Might, or NOBODY."""
    chosen = NOBODY
    least_cost = 99
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        cost = score - model.best
        if model.dice and score <= HIGHEST_SCORE and cost < least_cost and cost <= purse(rules, model):
            chosen = place
            least_cost = cost
    return chosen


@compiled
def raises(rules: Rules, models: Models, combat: Combat, side: int, tie: int) -> bool:
    """Whether a side bids, as it usually does if it would gain at the limit. `tie` is its chance on equal scores."""
    top, reach = scores(rules, models, combat, side, NOBODY)
    their_top, their_reach = scores(rules, models, combat, 1 - side, NOBODY)
    chance = sixths(top, their_top, tie)
    if sixths(reach, their_top, tie) == chance:
        return False

    winning_score = their_top if tie == CERTAIN else their_top + 1
    ways = 1 << Bid.PASS
    if chance < tie < CERTAIN:
        ways |= 1 << Bid.LEVEL
    if reach >= winning_score:
        ways |= 1 << Bid.WIN
    usual: int = Bid.PASS
    chance_at_limit = sixths(reach, their_reach, tie)
    if chance_at_limit > chance:
        usual = Bid.WIN if chance_at_limit == CERTAIN else Bid.LEVEL

    lowest_bid = their_top if chance < tie else winning_score
    bidder = fighter(models, combat, side, cheapest_bidder(rules, models, combat, side, lowest_bid))
    detail = digest(digest(tie, their_top - bidder.best), their_reach - their_top)
    bid = planned_way(rules, bidder, Topic.DUEL, detail, ways, usual)
    if bid == Bid.PASS:
        return False

    score = winning_score if bid == Bid.WIN else their_top
    payer = fighter(models, combat, side, cheapest_bidder(rules, models, combat, side, score))
    cost = score - payer.best
    pay(payer, cost)
    payer.best = score
    payer.raised += cost
    return True


@compiled
def bid_in_turn(rules: Rules, models: Models, combat: Combat, tie: int) -> int:
    """Side a's chance once neither side will bid. The dice are then put back as they fell, since rules ask for that."""
    has_raised = True
    while has_raised:
        has_raised = raises(rules, models, combat, 0, tie) or raises(rules, models, combat, 1, for_side(1, tie))
    a_top, _ = scores(rules, models, combat, 0, NOBODY)
    b_top, _ = scores(rules, models, combat, 1, NOBODY)
    for side in range(2):
        for place in range(combat.size[side]):
            model = fighter(models, combat, side, place)
            model.best -= model.raised
            model.raised = 0
    return sixths(a_top, b_top, tie)
