"""One model's strikes at another: what they need, and what they do. Rend is no Strike, so has none of their rules."""

from .codes import Action, AfterSix, Damage, Fact, Hook, Regain
from .compiling import compiled, inlined
from .dice import d6
from .fighters import enemys_best, mimicked
from .notes import Topic
from .piles import count_in, piled
from .plans import agrees, digest
from .records import Combat, Dice, Models, ModelState, Rules, Ruling
from .rolls import makes_up
from .saves import as_many_as, enough_for
from .state import as_stat, own_ruling, purse, ruling, strength_of, weights_of
from .tricks import rolled_a_six
from .wounding import Needs, chart, damage_of, defence_of, needing, only_natural, to_wound, with_rules

BARRIER_NEEDS = 4


@inlined
def aims_at_mount(rules: Rules, striker: ModelState) -> bool:
    return bool(rules.kinds[striker.kind].at_the_mount or striker.facts & Fact.AIMS_AT_MOUNT)


@inlined
def moment_of(rules: Rules, striker: ModelState, target: ModelState) -> int:
    """The facts of a strike: what it is, and whether the mount is meant."""
    moment: int = Fact.IN_A_FIGHT
    if not striker.rends:
        moment |= Fact.BY_STRIKE
    if target.mount_wounds and aims_at_mount(rules, striker):
        moment |= Fact.AT_MOUNT
    return moment


@inlined
def strike_ruling(rules: Rules, striker: ModelState, target: ModelState, moment: int) -> Ruling:
    if striker.rends:
        return rules.rulings[0]
    return ruling(rules, Hook.STRIKE, striker, target, moment)


@inlined
def striking_strength(rules: Rules, models: Models, combat: Combat, striker: ModelState, said: Ruling) -> int:
    strength = strength_of(rules, striker, said.one_enemy > 0)
    own = own_ruling(rules, Hook.STRENGTH, striker)
    if own.mimics:
        strength = max(strength, mimicked(rules, models, combat, combat.winner).strength + own.add)
    if own.matches_enemy:
        strength = max(strength, enemys_best(rules, models, combat, combat.winner, Hook.STRENGTH))
    if striker.rends:
        return strength
    if striker.action == Action.STRENGTH and not rules.terms.strength_die:
        strength *= 2
    return said.at_strength or as_stat(strength + striker.change + said.strength)


@inlined
def resistance(rules: Rules, striker: ModelState, target: ModelState, said: Ruling, struck: Ruling, moment: int) -> int:
    """What a strike's Strength is set against: Defence, as a rule."""
    kind = rules.kinds[target.kind]
    at_mount = bool(moment & Fact.AT_MOUNT)
    if striker.rends:
        return kind.mount_strength if at_mount else strength_of(rules, target, True)
    if said.against_courage:
        own = kind.courage + target.courage_lost + max(0, struck.shaken_below - target.wounds)
        courage = kind.mount_courage if at_mount else min(own, struck.courage or own)
        return as_stat(10 - courage)
    return defence_of(rules, target, striker, moment, target.change)


@inlined
def struck_needs(rules: Rules, struck: Ruling, needs: Needs) -> Needs:
    """What a strike needs, after its target's rules."""
    if struck.needs:
        needs = needing(struck.needs, 0, False)
    if struck.natural_only:
        return only_natural(rules, needs)
    return needs


@inlined
def is_behind_barrier(model: ModelState) -> bool:
    return bool(model.facts & Fact.BEHIND_BARRIER) and not model.facts & Fact.PRONE


@compiled
def past_barrier(rules: Rules, dice: Dice, striker: ModelState, rolls: int, might_helps: bool) -> int:
    """How many strikes get past. As a rule, Might buys only the nearest miss, and only if none does."""
    passed = 0
    misses = 0  # piled by how far they fall short
    for _ in range(rolls):
        short = BARRIER_NEEDS - d6(dice)
        if short <= 0:
            passed += 1
        else:
            misses += piled(1, short)
    for short in range(1, BARRIER_NEEDS):
        for _ in range(count_in(misses, short)):
            if not might_helps or short > purse(rules, striker):
                return passed
            if not agrees(rules, striker, Topic.BARRIER, digest(short, passed), passed == 0):
                return passed
            if not makes_up(rules, striker, short):
                return passed
            passed += 1
    return passed


@compiled
def with_mighty_blow(wounds: int) -> int:
    plain = count_in(wounds, Damage.PLAIN)
    baneful = count_in(wounds, Damage.BANE)
    wounds += piled(plain, Damage.MIGHTY) - piled(plain, Damage.PLAIN)
    return wounds + piled(baneful, Damage.MIGHTY_BANE) - piled(baneful, Damage.BANE)


@compiled
def blows(
    rules: Rules,
    dice: Dice,
    models: Models,
    combat: Combat,
    striker: ModelState,
    target: ModelState,
    count: int,
    so_far: int,
    manner: int,
) -> int:
    """Roll so many strikes, and give their piled Wounds. `so_far` are those that its friends have just caused.

    `manner` may hold the facts MORE_TO_COME, DIE_BY_DIE and PAST_BARRIER.
    """
    moment = moment_of(rules, striker, target)
    said = strike_ruling(rules, striker, target, moment)
    struck = ruling(rules, Hook.STRUCK, target, striker, moment)
    strength = striking_strength(rules, models, combat, striker, said)
    needs = chart(rules, strength, resistance(rules, striker, target, said, struck, moment))
    if not striker.rends:
        needs = struck_needs(rules, struck, with_rules(said, needs))
        if struck.trapped and not manner & Fact.DIE_BY_DIE:
            count *= 2
        if is_behind_barrier(target) and not said.passes_barrier and not manner & Fact.PAST_BARRIER:
            count = past_barrier(rules, dice, striker, count, True)
    elif struck.natural_only:
        needs = only_natural(rules, needs)

    might = purse(rules, striker)
    if might > 1 and manner & Fact.MORE_TO_COME:
        might = max(1, might - int(weights_of(rules, striker).might_kept_for_strikes))
    is_mighty = said.after_six == AfterSix.MIGHTY_BLOW and rolled_a_six(rules, striker)
    enough = 0
    if might:
        damage = max(damage_of(said), Damage.MIGHTY) if is_mighty else damage_of(said)
        enough = enough_for(rules, target, striker, moment, damage) - as_many_as(so_far, damage)
    wounds = to_wound(rules, dice, striker, said, count, needs, might, enough)
    return with_mighty_blow(wounds) if is_mighty else wounds


@compiled
def reward(rules: Rules, dice: Dice, striker: ModelState, slain: ModelState) -> None:
    """The points that a kill wins back."""
    kind = rules.kinds[striker.kind]
    row = ruling(rules, Hook.SLAYING, striker, slain, 0).next
    while row:
        said = rules.rulings[row]
        row = said.next
        if said.roll and d6(dice) < said.roll:
            continue
        if said.regain == Regain.MIGHT and striker.might < kind.might:
            striker.might += 1
        elif said.regain == Regain.WILL and striker.will < kind.will:
            striker.will += 1
        elif said.regain == Regain.WOUNDS and striker.wounds < kind.wounds:
            striker.wounds += 1
        elif said.or_fate and striker.fate < kind.fate:
            striker.fate += 1
