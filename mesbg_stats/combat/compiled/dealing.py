"""The harm that rules deal in a combat: on a charge, on winning or losing, or in place of strikes."""

from ...engine.records import Code
from .blows import is_behind_barrier, past_barrier, struck_needs
from .codes import AsStrikes, Damage, Fact, Hits, Hook, Special, Upon
from .compiling import compiled, inlined
from .dice import d6
from .fighters import fighter, look_round
from .harm import inflict, roll_harm, throw_rider
from .piles import piled
from .records import Combat, Dice, Models, ModelState, Rules, Ruling
from .rolls import courage_test_with
from .saves import suffer
from .state import has_bit, has_rules_at, ruling, set_fact, strength_of
from .wounding import chart, defence_of

EVERY_PLACE = -1  # as a set of places, which has a bit for each
MAY_REACH_SUPPORTERS = 1 << Hook.INSTEAD_OF_STRIKES | 1 << Hook.MISSED | 1 << Hook.AFTER_LOSING


class Dealt(Code):
    NOTHING = 0
    SOMETHING = 1
    THE_END = 2  # of the combat


@compiled
def harms_of(rules: Rules, hook: int, dealer: ModelState, victim: ModelState) -> int:
    """The first row of what one model deals another at a hook, or 0."""
    has_conditions = rules.pages[dealer.kind, victim.kind, hook] < 0
    if has_conditions:
        set_fact(victim, Fact.WEAKER, strength_of(rules, victim, False) < strength_of(rules, dealer, False))
    return ruling(rules, hook, dealer, victim, 0).next


@inlined
def only_knocks_down(harm: Ruling) -> bool:
    does_more = harm.roll or harm.hits or harm.wounds or harm.contest
    return harm.inflicts == Fact.PRONE and not does_more


@compiled
def comes_off(rules: Rules, dice: Dice, harm: Ruling, dealer: ModelState, victim: ModelState) -> bool:
    """Make the rolls that come before a harm. Might is worth more than one hit, so none goes on the Courage test."""
    if harm.unless_brave and courage_test_with(rules, dice, victim, 0):
        return False
    if harm.roll and d6(dice) < harm.roll:
        return False
    if not harm.contest:
        return True
    dealers = strength_of(rules, dealer, False) + d6(dice)
    if rules.kinds[dealer.kind].special == Special.BASH and dealer.facts & Fact.TWO_HANDED:
        dealers += 1
    return dealers >= strength_of(rules, victim, False) + d6(dice)


@compiled
def hits_as_strikes(
    rules: Rules, dice: Dice, models: Models, combat: Combat, harm: Ruling, dealer: ModelState, first_place: int
) -> None:
    """Strikes that have none of their dealer's rules. Once their victim falls, the rest go to the next."""
    side = 1 - rules.kinds[dealer.kind].side
    moment = Fact.IN_A_FIGHT | Fact.BY_STRIKE
    left = harm.hits
    if harm.hits == Hits.D6:
        left = d6(dice)
    elif harm.hits == Hits.MOUNTS_WOUNDS:
        left = dealer.mount_wounds
    for place in range(first_place, combat.engaged[side]):
        victim = fighter(models, combat, side, place)
        while left and victim.wounds:
            left -= 1
            struck = ruling(rules, Hook.STRUCK, victim, dealer, moment)
            needs = chart(rules, harm.strength, defence_of(rules, victim, dealer, moment, 0))
            rolls = 2 if struck.trapped and harm.as_strikes == AsStrikes.DOUBLED_IF_TRAPPED else 1
            if is_behind_barrier(victim):
                rolls = past_barrier(rules, dice, dealer, rolls, not harm.unaided)
            roll_harm(rules, dice, harm, dealer, victim, moment, rolls, struck_needs(rules, struck, needs))


@compiled
def wound_by_margin(rules: Rules, dice: Dice, dealer: ModelState, victim: ModelState) -> None:
    margin = strength_of(rules, dealer, False) + d6(dice) - strength_of(rules, victim, False) - d6(dice)
    if margin > 0:
        suffer(rules, dice, victim, dealer, Fact.IN_A_FIGHT, piled(margin, Damage.PLAIN))


@compiled
def feed(rules: Rules, harm: Ruling, dealer: ModelState, victim: ModelState) -> None:
    if harm.feeds and not victim.wounds and dealer.wounds < rules.kinds[dealer.kind].wounds:
        dealer.wounds += 1


@inlined
def is_due(harm: Ruling, hook: int, occasion: int, is_engaged: bool) -> bool:
    """A supporter is harmed only in answer to its own strikes, or by a harm that says so."""
    if not (harm.upon or Upon.USUAL) & occasion:
        return False
    return is_engaged or harm.supporters > 0 or harm.upon > 0 or hook == Hook.MISSED


@inlined
def deal(rules: Rules, dice: Dice, models: Models, combat: Combat, hook: int, dealer: ModelState, places: int) -> int:
    return deal_upon(rules, dice, models, combat, hook, dealer, places, int(Upon.USUAL))


@compiled
def deal_upon(
    rules: Rules, dice: Dice, models: Models, combat: Combat, hook: int, dealer: ModelState, places: int, occasion: int
) -> int:
    """Deal a hook's harms to the enemies at some places, each to the first that it can unless it says `each`.

    A backlash falls on the dealer itself. A knock-down is tried once, however many deal it. Gives what was Dealt.
    """
    side = 1 - rules.kinds[dealer.kind].side
    victims = combat.size[side] if has_bit(MAY_REACH_SUPPORTERS, hook) else combat.engaged[side]
    if hook == Hook.BACKLASH:
        victims = 1
    groups_dealt = 0
    outcome: int = Dealt.NOTHING
    for place in range(victims):
        victim = dealer if hook == Hook.BACKLASH else fighter(models, combat, side, place)
        if not has_bit(places, place) or not victim.wounds:
            continue
        row = harms_of(rules, hook, dealer, victim)
        while row:
            harm = rules.rulings[row]
            row = harm.next
            if not is_due(harm, hook, occasion, place < combat.engaged[side]):
                continue
            if groups_dealt & harm.bits and not harm.each:
                continue
            groups_dealt |= harm.bits
            outcome = max(outcome, Dealt.THE_END if harm.ends else Dealt.SOMETHING)
            if harm.each and only_knocks_down(harm):
                if victim.felled_at == hook:
                    continue
                victim.felled_at = hook
            if victim.wounds and comes_off(rules, dice, harm, dealer, victim):
                if harm.as_strikes:
                    hits_as_strikes(rules, dice, models, combat, harm, dealer, place)
                if harm.margin:
                    wound_by_margin(rules, dice, dealer, victim)
                inflict(rules, dice, harm, dealer, victim, Fact.IN_A_FIGHT)
                feed(rules, harm, dealer, victim)
    return outcome


@compiled
def all_deal(rules: Rules, dice: Dice, models: Models, combat: Combat, hook: int, side: int, unable: int) -> None:
    """Each living, engaged model of a side deals its harms, unless it has one of the facts in `unable`."""
    any_dealt = False
    for place in range(combat.engaged[side]):
        dealer = fighter(models, combat, side, place)
        is_able = dealer.wounds > 0 and not dealer.facts & unable
        if is_able and has_rules_at(rules, hook, dealer):
            outcome = deal(rules, dice, models, combat, hook, dealer, EVERY_PLACE)
            any_dealt = any_dealt or outcome != Dealt.NOTHING
    if any_dealt:
        look_round(rules, models, combat)


@compiled
def unsaddle(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    """Throw the riders whose mounts are slain."""
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            if not model.mount_wounds and rules.kinds[model.kind].mount_wounds:
                throw_rider(rules, dice, model, Fact.IN_A_FIGHT)
