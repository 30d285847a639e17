"""The models of one combat: who they are, what they see of each other, and the harm that their rules deal."""

from . import at
from .compiling import compiled, inlined
from .dice import d6
from .harm import inflict, throw_rider
from .records import (
    ALONE,
    BASH,
    ENEMY,
    ENGAGED_ENEMY,
    ENGAGED_FRIEND,
    FIGHTERS,
    FRIEND,
    FRONT,
    IN_A_FIGHT,
    NOBODY,
    ONE_ON_ONE,
    OUTNUMBERED,
    PRONE,
    SUPPORTER,
    SUPPORTING,
    TWO_HANDED,
    TWO_SUPPORTERS,
    WEAKER,
    Record,
    Records,
    Rules,
)
from .state import changed, ruling, strength_of

NUMBERS = OUTNUMBERED | ALONE | ONE_ON_ONE | TWO_SUPPORTERS


@compiled
def clear(combat: Record) -> None:
    combat.size[0] = combat.size[1] = combat.engaged[0] = combat.engaged[1] = 0


@compiled
def join(combat: Record, side: int, model: Record, supports: int) -> None:
    """Add a fighter (`supports` is NOBODY) or, after all of its side's fighters, a supporter."""
    if combat.size[side] < FIGHTERS:
        combat.fighters[side, combat.size[side]] = model.number
        combat.size[side] += 1
        combat.engaged[side] += supports == NOBODY
        model.supports, model.change = supports, 0
        model.facts = model.facts & ~SUPPORTING if supports == NOBODY else model.facts | SUPPORTING


@compiled
def count_heads(rules: Rules, models: Records, combat: Record) -> None:
    combat.points = combat.looks = 0
    for side in range(2):
        facts = OUTNUMBERED * (combat.engaged[side] < combat.engaged[1 - side])
        facts |= (ALONE | ONE_ON_ONE * (combat.size[1 - side] == 1)) * (combat.size[side] == 1)
        for place in range(combat.size[side]):
            model, behind = models[combat.fighters[side, place]], 0
            for other in range(combat.engaged[side], combat.size[side]):
                behind += models[combat.fighters[side, other]].supports == model.number
            model.facts = model.facts & ~NUMBERS | facts | TWO_SUPPORTERS * (behind > 1)
            model.company = model.shows = 0
            combat.points |= rules.kinds[model.kind].points
            combat.looks = max(combat.looks, rules.kinds[model.kind].looks)


@compiled
def look_round(rules: Rules, models: Records, combat: Record) -> None:
    """Settle what each model sees in the others. Whoever began the combat counts for all of it, even once slain."""
    sees = rules.terms.sees
    for _ in range(combat.looks):
        news = False
        for side in range(2):
            for place in range(combat.size[side]):
                model = models[combat.fighters[side, place]]
                shows = ruling(rules, at.SHOWS, model, model, 0).bits
                news, model.shows = news or shows != model.shows, shows
        if not news:
            return
        for side in range(2):
            enemies = 0
            for place in range(combat.size[1 - side]):
                engaged = sees[ENGAGED_ENEMY] if place < combat.engaged[1 - side] else 0
                enemies |= models[combat.fighters[1 - side, place]].shows & (sees[ENEMY] | engaged)
            for place in range(combat.size[side]):
                model = models[combat.fighters[side, place]]
                model.company = enemies
            for place in range(combat.size[side]):
                friend = models[combat.fighters[side, place]]
                always = sees[FRIEND] | (sees[ENGAGED_FRIEND] if friend.supports == NOBODY else 0)
                for other in range(combat.size[side] if friend.shows & (always | sees[SUPPORTER] | sees[FRONT]) else 0):
                    model = models[combat.fighters[side, other]]
                    seen = always * (other != place) | sees[SUPPORTER] * (friend.supports == model.number)
                    model.company |= friend.shows & (seen | sees[FRONT] * (model.supports == friend.number))


@inlined
def takes_part(models: Records, model: Record) -> bool:
    """A supporter leaves with the model in front of it."""
    return bool(model.wounds and (model.supports == NOBODY or models[model.supports].wounds))


@compiled
def enemys_best(rules: Rules, models: Records, combat: Record, side: int, point: int) -> int:
    """The highest Fight, Strength or Attacks among a side's engaged enemies."""
    best = 0
    for place in range(combat.engaged[1 - side]):
        enemy = models[combat.fighters[1 - side, place]]
        kind, said = rules.kinds[enemy.kind], ruling(rules, point, enemy, enemy, 0)
        own = kind.fight if point == at.FIGHT else kind.strength if point == at.STRENGTH else kind.attacks
        mounts = kind.mount_fight if point == at.FIGHT else kind.mount_strength
        value = changed(said, own, kind.mount_attacks if point == at.ATTACKS else mounts)
        best = max(best, value + 1 >> 1 if said.halve else value)
    return best


@compiled
def fight_of(rules: Rules, models: Records, combat: Record, side: int, model: Record) -> int:
    kind, said = rules.kinds[model.kind], ruling(rules, at.FIGHT, model, model, 0)
    fight = changed(said, kind.fight, kind.mount_fight)
    if said.matches_enemy:
        fight = max(fight, enemys_best(rules, models, combat, side, at.FIGHT))
    return 1 if model.stunned else max(1, min(10, fight + 1 >> 1 if said.halve else fight))


@compiled
def attacks_of(rules: Rules, models: Records, combat: Record, side: int, model: Record, rider_alone: bool) -> int:
    kind, said = rules.kinds[model.kind], ruling(rules, at.ATTACKS, model, model, 0)
    mounts = 0 if rider_alone else kind.mount_attacks
    attacks = max(model.wounds, mounts) + said.add if said.as_wounds else changed(said, kind.attacks, mounts)
    if said.per_enemy or said.per_wound:
        most = said.up_to or FIGHTERS
        attacks += said.per_enemy * min(most, combat.engaged[1 - side] - 1)
        attacks += said.per_wound * min(most, kind.wounds - model.wounds)
    if said.matches_enemy:
        attacks = max(attacks, enemys_best(rules, models, combat, side, at.ATTACKS))
    return max(1, attacks + 1 >> 1 if said.halve else attacks)


@compiled
def harms_of(rules: Rules, point: int, dealer: Record, victim: Record) -> int:
    """The first row of what one model deals another at a point, or 0."""
    if rules.pages[dealer.kind, victim.kind, point] < 0:
        weaker = strength_of(rules, victim, False) < strength_of(rules, dealer, False)
        victim.facts = victim.facts & ~WEAKER | WEAKER * weaker
    return ruling(rules, point, dealer, victim, 0).next  # type: ignore[no-any-return]


@compiled
def deal(rules: Rules, dice: Record, models: Records, combat: Record, point: int, dealer: Record, marks: int) -> int:
    """Deal a point's harms to the enemies at the places in `marks`, each to the first that it can unless it says each.

    Gives 0 if there were none, and 2 if one ends the combat. A knock-down is tried once, however many deal it.
    """
    side, dealt, outcome = 1 - rules.kinds[dealer.kind].side, 0, 0
    for place in range(1 if point == at.BACKLASH else combat.engaged[side]):
        victim = dealer if point == at.BACKLASH else models[combat.fighters[side, place]]
        row = harms_of(rules, point, dealer, victim) if marks >> place & 1 and victim.wounds else 0
        while row:
            harm = rules.rulings[row]
            row = harm.next
            if dealt & harm.bits and not harm.each:
                continue
            dealt, outcome = dealt | harm.bits, max(outcome, 1 + harm.ends)
            if harm.each and harm.inflicts == PRONE and not (harm.roll or harm.hits or harm.wounds or harm.contest):
                if victim.turn == point:
                    continue
                victim.turn = point
            if not victim.wounds or (harm.roll and d6(dice) < harm.roll):
                continue
            if harm.contest:
                grip = rules.kinds[dealer.kind].special == BASH and dealer.facts & TWO_HANDED > 0
                if strength_of(rules, dealer, False) + grip + d6(dice) < strength_of(rules, victim, False) + d6(dice):
                    continue
            inflict(rules, dice, harm, dealer, victim, IN_A_FIGHT)
    return outcome


@compiled
def all_deal(rules: Rules, dice: Record, models: Records, combat: Record, point: int, side: int, unable: int) -> None:
    """Each engaged model of a side deals its harms, unless it has one of the facts in `unable`."""
    dealt = 0
    for place in range(combat.engaged[side]):
        dealer = models[combat.fighters[side, place]]
        if rules.kinds[dealer.kind].points >> point & 1 and dealer.wounds and not dealer.facts & unable:
            dealt |= deal(rules, dice, models, combat, point, dealer, -1)
    if dealt:
        look_round(rules, models, combat)


@compiled
def unsaddle(rules: Rules, dice: Record, models: Records, combat: Record) -> None:
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = models[combat.fighters[side, place]]
            if not model.mount_wounds and rules.kinds[model.kind].mount_wounds:
                throw_rider(rules, dice, model, IN_A_FIGHT)
