"""One model's strikes at another: what they need, and what they do."""

from . import at
from .compiling import compiled
from .dice import d6
from .fighters import enemys_best
from .harm import as_many_as, enough_for
from .records import (
    AT_MOUNT,
    BEHIND_BARRIER,
    BY_STRIKE,
    IN_A_FIGHT,
    MIGHT,
    NEVER_RENT,
    PLAIN,
    PRONE,
    STRENGTH,
    WILL,
    Record,
    Records,
    Rules,
)
from .rolls import makes_up
from .state import purse, ruling, strength_of
from .wounding import CANNOT, chart, defence_of, only_natural, to_wound, with_rules


@compiled
def mark_of(rules: Rules, striker: Record, target: Record) -> int:
    """The facts of a strike: what it is, and whether the mount is meant."""
    at_mount = rules.kinds[striker.kind].at_the_mount and target.mount_wounds
    return IN_A_FIGHT | (0 if striker.rends else BY_STRIKE) | (AT_MOUNT if at_mount else 0)


@compiled
def needs_of(
    rules: Rules,
    models: Records,
    combat: Record,
    striker: Record,
    target: Record,
    said: Record,
    struck: Record,
    moment: int,
) -> tuple[int, int]:
    """The To Wound chart's scores. Rend is no Strike, so no rule about strikes touches it."""
    kind, on_mount = rules.kinds[target.kind], moment & AT_MOUNT > 0
    strength = strength_of(rules, striker, said.one_enemy > 0)
    if ruling(rules, at.STRENGTH, striker, striker, 0).matches_enemy:
        strength = max(strength, enemys_best(rules, models, combat, combat.winner, at.STRENGTH))
    if striker.rends:
        return chart(strength, kind.mount_strength if on_mount else strength_of(rules, target, True))
    strength += striker.change + strength * (striker.action == STRENGTH and not rules.terms.strength_die)
    strength = said.at_strength or max(1, min(10, strength + said.strength))
    if said.against_courage:
        courage = kind.mount_courage if on_mount else min(kind.courage, struck.courage or kind.courage)
        defence = min(10, max(1, 10 - courage))
    else:
        defence = defence_of(rules, target, striker, moment, target.change)
    first, second = chart(strength, defence)
    return (struck.needs + 0, 0) if struck.needs else with_rules(said, first, second)


@compiled
def blows(
    rules: Rules,
    dice: Record,
    models: Records,
    combat: Record,
    striker: Record,
    target: Record,
    count: int,
    so_far: int,
    more: bool,
) -> int:
    """Roll so many strikes, and give their Wounds. `so_far` are those that its friends have just caused.

    With `more` strikes to come, it pays more than one point of Might only if that leaves one for them.
    """
    moment = mark_of(rules, striker, target)
    said = rules.rulings[0] if striker.rends else ruling(rules, at.STRIKE, striker, target, moment)
    struck = ruling(rules, at.STRUCK, target, striker, moment)
    first, second = needs_of(rules, models, combat, striker, target, said, struck, moment)
    if struck.natural_only:
        first, second = only_natural(rules, first, second)
    if struck.trapped and not striker.rends:
        count *= 2
    if target.facts & (BEHIND_BARRIER | PRONE) == BEHIND_BARRIER and not (striker.rends or said.passes_barrier):
        passed, nearest = 0, CANNOT
        for _ in range(count):
            short = 4 - d6(dice)
            passed, nearest = passed + (short <= 0), min(nearest, short)
        count = passed if passed else int(makes_up(rules, striker, nearest))
    might = purse(rules, striker)
    might -= more and might > 1
    damage = max(PLAIN, said.damage)
    enough = enough_for(rules, target, striker, moment, damage) - as_many_as(so_far, damage) if might else 0
    return to_wound(rules, dice, striker, said, count, first, second, struck.natural_only > 0, might, enough)


@compiled
def rends_better(rules: Rules, striker: Record, target: Record) -> bool:
    """Whether a monster does better to Rend: against Defence that is well above Strength, and not Trapped."""
    said = ruling(rules, at.STRIKE, striker, target, BY_STRIKE)
    if ruling(rules, at.MODEL, target, target, 0).never & NEVER_RENT or said.damage or said.reroll:
        return False
    strength = strength_of(rules, striker, False)
    first, second = chart(strength + said.strength, defence_of(rules, target, striker, BY_STRIKE, 0))
    rend, rend_second = chart(strength, strength_of(rules, target, True))
    trapped = ruling(rules, at.STRUCK, target, striker, BY_STRIKE).trapped
    return rend + rend_second < with_rules(said, first, second)[0] + second - said.add and not trapped


@compiled
def reward(rules: Rules, dice: Record, striker: Record, slain: Record) -> None:
    """The points that a kill wins back."""
    row, kind = ruling(rules, at.SLAYING, striker, slain, 0).next, rules.kinds[striker.kind]
    while row:
        said = rules.rulings[row]
        row = said.next
        if said.roll and d6(dice) < said.roll:
            continue
        if said.regain == MIGHT:
            striker.might += striker.might < kind.might
        elif said.regain == WILL:
            striker.will += striker.will < kind.will
        else:
            striker.wounds += striker.wounds < kind.wounds
