"""Being hurt by anything but a strike or a shot: hits, knock-downs, thrown riders and afflictions."""

from .codes import Fact, Hook, Never, Result, Tracked
from .compiling import compiled
from .dice import d6
from .notes import Topic
from .piles import how_many, piled
from .records import Dice, ModelState, Rules, Ruling
from .rolls import passes_with_might, terrain_test
from .saves import enough_for, suffer, wounds_left
from .state import own_ruling, purse, ruling
from .wounding import Needs, chart, damage_of, defence_of, only_natural, to_wound

FALLING_STRENGTH = 3
WAKES_ON = 6


@compiled
def hit_needs(rules: Rules, model: ModelState, enemy: ModelState, moment: int, strength: int) -> Needs:
    needs = chart(rules, strength, defence_of(rules, model, enemy, moment, 0))
    if moment & Fact.IN_A_FIGHT and ruling(rules, Hook.STRUCK, model, enemy, moment).natural_only:
        return only_natural(rules, needs)
    return needs


@compiled
def take_hits(rules: Rules, dice: Dice, model: ModelState, moment: int, hits: int, strength: int) -> None:
    """Take plain hits that come from no enemy."""
    needs = hit_needs(rules, model, model, moment, strength)
    wounds = to_wound(rules, dice, model, rules.rulings[0], hits, needs, 0, 0)
    suffer(rules, dice, model, model, moment, wounds)


@compiled
def hit(rules: Rules, dice: Dice, model: ModelState, hits: int, strength: int) -> None:
    """Take hits outside a combat, as from a fall."""
    take_hits(rules, dice, model, 0, hits, strength)


@compiled
def roll_harm(
    rules: Rules, dice: Dice, harm: Ruling, dealer: ModelState, victim: ModelState, moment: int, hits: int, needs: Needs
) -> bool:
    """Roll To Wound for a rule's hits, which the dealer's Might may help. Gives whether any wounded."""
    might = 0
    if not harm.unaided and dealer.number != victim.number:
        might = purse(rules, dealer)
    enough = enough_for(rules, victim, dealer, moment, damage_of(harm)) if might else 0
    wounds = how_many(to_wound(rules, dice, dealer, rules.rulings[0], hits, needs, might, enough))
    suffer(rules, dice, victim, dealer, moment, piled(wounds, damage_of(harm)))
    return wounds > 0


@compiled
def dismount(rules: Rules, model: ModelState) -> None:
    """A Hero mount's points are spent before the rider's, and what is left of them goes with it."""
    model.kind = rules.kinds[model.kind].on_foot
    model.mount_wounds = 0
    rider = rules.kinds[model.kind]
    model.forfeit += max(0, model.might - rider.might)
    model.might = min(model.might, rider.might)
    model.will = min(model.will, rider.will)
    model.fate = min(model.fate, rider.fate)


@compiled
def fall(rules: Rules, dice: Dice, model: ModelState, moment: int) -> None:
    """Be knocked Prone. A rider is Knocked Flying."""
    if model.facts & Fact.PRONE or not model.wounds:
        return
    if own_ruling(rules, Hook.MODEL, model).never & Never.PRONE:
        return
    save = own_ruling(rules, Hook.KNOCKED_DOWN, model).save
    was_mounted = rules.kinds[model.kind].mount_wounds > 0
    dismount(rules, model)
    if save and d6(dice) >= save:
        return
    if was_mounted:
        model.facts |= Fact.THROWN
        take_hits(rules, dice, model, moment, 1, FALLING_STRENGTH)
    model.facts |= Fact.PRONE
    if moment & Fact.IN_A_FIGHT:
        model.facts |= Fact.FLOORED


@compiled
def knock_down(rules: Rules, dice: Dice, model: ModelState) -> None:
    """Be knocked Prone outside a combat."""
    fall(rules, dice, model, 0)


@compiled
def throw_rider(rules: Rules, dice: Dice, model: ModelState, moment: int) -> None:
    """Roll on the Thrown Rider chart, if its mount has been slain."""
    if model.mount_wounds or not rules.kinds[model.kind].mount_wounds:
        return
    result = terrain_test(rules, dice, model, Hook.THROWN_RIDER) if model.wounds else Result.EXCELS
    if result == Result.FAILS:
        fall(rules, dice, model, moment)
    if result != Result.EXCELS:
        model.facts |= Fact.THROWN
    dismount(rules, model)


@compiled
def is_fireproof(rules: Rules, model: ModelState) -> bool:
    return bool(own_ruling(rules, Hook.MODEL, model).never & (Never.ABLAZE | Never.BURNT))


@compiled
def afflict(rules: Rules, dice: Dice, model: ModelState, facts: int, moment: int) -> None:
    if facts & Fact.ABLAZE and is_fireproof(rules, model):
        facts &= ~Fact.ABLAZE
    if facts & (Fact.PRONE | Fact.PARALYSED):
        fall(rules, dice, model, moment)
    if facts & Fact.PARALYSED:
        facts |= Fact.TRANSFIXED
    if facts & Fact.ENFEEBLED:
        model.tracked |= Tracked.ENFEEBLED
    model.facts |= facts & ~(Fact.PRONE | Fact.ENFEEBLED)


@compiled
def hurt(rules: Rules, dice: Dice, harm: Ruling, dealer: ModelState, victim: ModelState, moment: int) -> None:
    """A harm's plain Wounds and hits, to the rider or to the mount."""
    if harm.wounds:
        suffer(rules, dice, victim, dealer, moment, piled(harm.wounds, damage_of(harm)))
    if not harm.hits or harm.as_strikes:
        return
    while wounds_left(victim, moment):
        needs = hit_needs(rules, victim, dealer, moment, harm.strength)
        wounded = roll_harm(rules, dice, harm, dealer, victim, moment, harm.hits, needs)
        if not wounded or not harm.repeats:
            return


@compiled
def inflict(rules: Rules, dice: Dice, harm: Ruling, dealer: ModelState, victim: ModelState, moment: int) -> None:
    """What a rule or a power deals: plain Wounds, hits, and what a survivor is left as."""
    hurts_mount = harm.both > 0 and victim.mount_wounds > 0
    hurt(rules, dice, harm, dealer, victim, moment)
    if hurts_mount:
        hurt(rules, dice, harm, dealer, victim, moment | Fact.AT_MOUNT)
    victim.fate = max(0, victim.fate - harm.drains)
    facts = harm.inflicts
    if harm.floors or (harm.unhorses and rules.kinds[victim.kind].mount_wounds):
        facts |= Fact.PRONE
    if facts and victim.wounds:
        afflict(rules, dice, victim, facts, moment)


@compiled
def end_phase(rules: Rules, dice: Dice, model: ModelState) -> None:
    """Burn, and try to wake from being paralysed."""
    if model.facts & Fact.ABLAZE and is_fireproof(rules, model):
        model.facts &= ~Fact.ABLAZE
    row = own_ruling(rules, Hook.END_PHASE, model).next
    while row and model.wounds:
        harm = rules.rulings[row]
        row = harm.next
        take_hits(rules, dice, model, 0, harm.hits, harm.strength)
    is_paralysed = model.facts & Fact.PARALYSED and model.wounds
    if is_paralysed and passes_with_might(rules, model, Topic.WAKING, WAKES_ON - d6(dice)):
        model.facts &= ~Fact.PARALYSED
