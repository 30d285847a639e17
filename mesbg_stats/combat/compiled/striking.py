"""The winners' strikes, and what they do in their place. A set of places has a bit for each."""

from ...engine.records import Code
from .blows import aims_at_mount, blows, is_behind_barrier, moment_of, past_barrier, reward, strike_ruling
from .bludgeoning import bludgeon, choose_club
from .choices import chooses_to_rend
from .codes import AfterSix, Fact, Hook, Play, Special, Tracked, Upon
from .compiling import compiled, inlined
from .dealing import EVERY_PLACE, Dealt, deal, deal_upon, harms_of
from .dice import d6
from .fighters import attacks_of, fighter, takes_part
from .records import NOBODY, Combat, Dice, Models, ModelState, Rules, Ruling
from .saves import suffer, wounds_left
from .state import has_bit, has_rules_at, own_ruling, purse, ruling
from .tricks import rolled_a_six

FOLLOWS_OWN_STRIKES = 1 << Hook.AFTER_WOUNDING | 1 << Hook.SLAYING
STUN_LASTS = 2  # combats, with this one


class Order(Code):
    """When a winner strikes."""

    NEVER = 0
    FIRST = 1  # it does something in place of plain strikes
    APART = 2  # its Wounds are taken before the next model strikes
    TOGETHER = 3
    WITH_MIGHT = 4  # together too, but knowing what the others rolled


@compiled
def targets(rules: Rules, models: Models, combat: Combat) -> int:
    """The places of the losers that can be struck."""
    places = 0
    for place in range(combat.engaged[1 - combat.winner]):
        loser = fighter(models, combat, 1 - combat.winner, place)
        if loser.wounds and not loser.facts & Fact.OUT_OF_REACH and not own_ruling(rules, Hook.STRUCK, loser).forbid:
            places |= 1 << place
    return places


@inlined
def first_of(places: int) -> int:
    place = 0
    while not has_bit(places, place):
        place += 1
    return place


@inlined
def are_several(places: int) -> bool:
    return places & (places - 1) != 0


@inlined
def first_target(models: Models, combat: Combat, places: int) -> ModelState:
    return fighter(models, combat, 1 - combat.winner, first_of(places))


@inlined
def reaches_support(rules: Rules, combat: Combat, model: ModelState) -> bool:
    """Whether it would strike the supporters of a model that it slays."""
    if not rules.terms.strikes_support or not rules.kinds[model.kind].monster:
        return False
    losers_have_support = combat.size[1 - combat.winner] > combat.engaged[1 - combat.winner]
    return losers_have_support and model.supports == NOBODY and not model.rends


@inlined
def hits_back(rules: Rules, target: ModelState, striker: ModelState) -> bool:
    """Whether a target harms the striker for each strike that fails to wound it."""
    if not has_rules_at(rules, Hook.MISSED, target) or striker.rends:
        return False
    if target.mount_wounds and aims_at_mount(rules, striker):
        return False
    return harms_of(rules, Hook.MISSED, target, striker) > 0


@inlined
def answers(rules: Rules, target: ModelState, striker: ModelState) -> bool:
    """Whether a target harms the striker for having struck or wounded it."""
    if not has_rules_at(rules, Hook.AFTER_LOSING, target):
        return False
    row = harms_of(rules, Hook.AFTER_LOSING, target, striker)
    while row and not rules.rulings[row].upon:
        row = rules.rulings[row].next
    return row > 0


@compiled
def own_place(models: Models, combat: Combat, winner: ModelState) -> int:
    place = 0
    while fighter(models, combat, combat.winner, place).number != winner.number:
        place += 1
    return place


@inlined
def gives_up_strikes(rules: Rules, models: Models, combat: Combat, model: ModelState) -> bool:
    if not has_rules_at(rules, Hook.INSTEAD_OF_STRIKES, model):
        return False
    for place in range(combat.engaged[1 - combat.winner]):
        loser = fighter(models, combat, 1 - combat.winner, place)
        if loser.wounds and harms_of(rules, Hook.INSTEAD_OF_STRIKES, model, loser):
            return True
    return False


@compiled
def ready_to_strike(rules: Rules, models: Models, combat: Combat, model: ModelState, places: int) -> int:
    """Settle a winner's re-rolls and whether it Rends, and give its Order."""
    kind = rules.kinds[model.kind]
    target = first_target(models, combat, places)
    said = ruling(rules, Hook.STRIKE, model, target, 0)
    is_shielding = bool(model.facts & Fact.SHIELDING)
    if not takes_part(models, model) or model.facts & (Fact.PRONE | Fact.THROWN):
        return Order.NEVER
    if is_shielding and not said.while_shielding:
        return Order.NEVER
    model.rerolls = said.one_die
    model.rends = kind.special == Special.REND

    has_a_choice = model.supports == NOBODY and not is_shielding and not model.facts & Fact.HELPLESS
    if has_a_choice and gives_up_strikes(rules, models, combat, model):
        return Order.FIRST
    if said.forbid:
        return Order.NEVER
    may_rend = has_a_choice and kind.monster > 0 and kind.special == Special.NONE and not model.tracked & Tracked.BRUTAL
    has_none_to_spare = not are_several(places) or target.wounds + target.fate >= model.attacks
    if may_rend and kind.play == Play.BEST:
        model.rends = chooses_to_rend(rules, model, target, has_none_to_spare)
    if model.rends or kind.special == Special.STUN:
        return Order.FIRST

    if are_several(places) or said.each_enemy or said.one_enemy or is_shielding or aims_at_mount(rules, model):
        return Order.APART
    if kind.hooks & FOLLOWS_OWN_STRIKES or reaches_support(rules, combat, model) or hits_back(rules, target, model):
        return Order.APART
    if said.after_six == AfterSix.TWICE_THE_STRIKES or answers(rules, target, model):
        return Order.APART
    return Order.WITH_MIGHT if purse(rules, model) or kind.might else Order.TOGETHER  # the last to wound has the kill


@inlined
def number_of_strikes(rules: Rules, models: Models, combat: Combat, model: ModelState, said: Ruling) -> int:
    if said.each_enemy:
        return combat.engaged[1 - combat.winner]
    if model.facts & Fact.SHIELDING:
        return 1
    if said.one_enemy and model.supports == NOBODY:
        return min(model.attacks, attacks_of(rules, models, combat, combat.winner, model, True)) + said.strikes
    return model.attacks + said.strikes


@compiled
def land_blows(
    rules: Rules,
    dice: Dice,
    models: Models,
    combat: Combat,
    model: ModelState,
    target: ModelState,
    count: int,
    manner: int,
) -> bool:
    """Roll some strikes, and let the target take their Wounds. Gives whether any wounded."""
    moment = moment_of(rules, model, target) | (manner & Fact.MORE_TO_COME)
    wounds = blows(rules, dice, models, combat, model, target, count, 0, manner)
    if wounds:
        suffer(rules, dice, target, model, moment, wounds)
    return wounds > 0


@compiled
def strike_and_be_answered(
    rules: Rules, dice: Dice, models: Models, combat: Combat, model: ModelState, target: ModelState, manner: int
) -> bool:
    """One strike, a die at a time, at a target that hits back for each failure. Gives whether it wounded."""
    moment = moment_of(rules, model, target)
    is_doubled = ruling(rules, Hook.STRUCK, target, model, moment).trapped > 0 and not manner & Fact.DIE_BY_DIE
    rolls = 2 if is_doubled else 1
    if is_behind_barrier(target) and not strike_ruling(rules, model, target, moment).passes_barrier:
        rolls = past_barrier(rules, dice, model, rolls, True)
    any_wounded = False
    for _ in range(rolls):
        if not model.wounds or not wounds_left(target, moment):
            break
        if land_blows(rules, dice, models, combat, model, target, 1, manner | Fact.DIE_BY_DIE | Fact.PAST_BARRIER):
            any_wounded = True
        else:
            deal(rules, dice, models, combat, Hook.MISSED, target, 1 << own_place(models, combat, model))
    return any_wounded


@compiled
def follow_up(rules: Rules, dice: Dice, models: Models, combat: Combat, model: ModelState, slain: ModelState) -> None:
    """What follows a kill: points won back, and a monster's strikes at the supporters."""
    reward(rules, dice, model, slain)
    if not reaches_support(rules, combat, model):
        return
    losers = 1 - combat.winner
    for place in range(combat.engaged[losers], combat.size[losers]):
        supporter = fighter(models, combat, losers, place)
        if supporter.supports == slain.number and supporter.wounds:
            land_blows(rules, dice, models, combat, model, supporter, 1, 0)


@compiled
def settle_up(
    rules: Rules, dice: Dice, models: Models, combat: Combat, model: ModelState, struck: int, wounded: int, hurt: int
) -> None:
    """What follows one winner's blows, at the places of the riders that were struck, wounded, and lost a Wound."""
    losers = 1 - combat.winner
    for place in range(combat.engaged[losers]):
        target = fighter(models, combat, losers, place)
        if has_bit(hurt, place) and not target.wounds and not model.rends:
            follow_up(rules, dice, models, combat, model, target)
    if not combat.hooks & (1 << Hook.AFTER_WOUNDING | 1 << Hook.AFTER_LOSING):
        return
    for place in range(combat.engaged[losers]):
        occasion = 0
        if has_bit(struck, place) and not model.rends:
            occasion |= Upon.A_STRIKE
        if has_bit(wounded, place):
            occasion |= Upon.ANY_WOUND
        if has_bit(hurt, place):
            occasion |= Upon.A_LOST_WOUND
        if not occasion:
            continue
        target = fighter(models, combat, losers, place)
        as_usual = Upon.USUAL if has_bit(hurt, place) and not model.rends else 0
        deal_upon(rules, dice, models, combat, Hook.AFTER_WOUNDING, model, 1 << place, occasion | as_usual)
        deal_upon(
            rules, dice, models, combat, Hook.AFTER_LOSING, target, 1 << own_place(models, combat, model), occasion
        )


@compiled
def strike_apart(rules: Rules, dice: Dice, models: Models, combat: Combat, model: ModelState, places: int) -> None:
    """One winner's strikes: together at a lone enemy, and else one at a time at the first that lives."""
    losers = 1 - combat.winner
    said = strike_ruling(rules, model, first_target(models, combat, places), 0)
    left = number_of_strikes(rules, models, combat, model, said)
    has_one_target = model.rends > 0 or said.one_enemy > 0 or not are_several(places)
    all_at_once = has_one_target and not said.each_enemy
    single_dice = 0
    if said.after_six == AfterSix.TWICE_THE_STRIKES and rolled_a_six(rules, model):
        left *= 2
        single_dice = Fact.DIE_BY_DIE
    struck = 0
    wounded = 0
    hurt = 0
    while left and places and model.wounds:
        place = first_of(places)
        target = fighter(models, combat, losers, place)
        moment = moment_of(rules, model, target)
        wounds_before = target.wounds
        is_answered = hits_back(rules, target, model)
        count = left if all_at_once and not is_answered else 1
        left -= count
        manner = single_dice | Fact.MORE_TO_COME if left else single_dice
        if is_answered:
            has_wounded = strike_and_be_answered(rules, dice, models, combat, model, target, manner)
        else:
            has_wounded = land_blows(rules, dice, models, combat, model, target, count, manner)

        if not moment & Fact.AT_MOUNT:
            struck |= 1 << place
            wounded |= int(has_wounded) << place
            hurt |= int(target.wounds < wounds_before) << place
        if said.each_enemy or not wounds_left(target, moment):
            places &= ~(1 << place)
            if all_at_once:
                break

    if model.wounds:
        settle_up(rules, dice, models, combat, model, struck, wounded, hurt)


@inlined
def stun(rules: Rules, dice: Dice, target: ModelState) -> None:
    needs = rules.terms.stun_monster_on if rules.kinds[target.kind].monster else rules.terms.stun_on
    if d6(dice) >= needs:
        target.stunned = STUN_LASTS


@compiled
def deal_instead(rules: Rules, dice: Dice, models: Models, combat: Combat, model: ModelState) -> int:
    """Whatever a winner does in place of strikes. Gives what was Dealt."""
    club = choose_club(rules, models, combat, model)
    if club == NOBODY:
        return deal(rules, dice, models, combat, Hook.INSTEAD_OF_STRIKES, model, EVERY_PLACE)
    bludgeon(rules, dice, models, combat, model, models[club])
    return int(Dealt.SOMETHING)


@compiled
def strike_one_by_one(rules: Rules, dice: Dice, models: Models, combat: Combat, places: int) -> int:
    """Those that strike FIRST or APART do so. Gives the places that can still be struck."""
    for order in (Order.FIRST, Order.APART):
        for place in range(combat.size[combat.winner]):
            model = fighter(models, combat, combat.winner, place)
            if model.strike_order != order or not places:
                continue
            instead: int = Dealt.NOTHING
            if order == Order.FIRST:
                instead = deal_instead(rules, dice, models, combat, model)
            if instead == Dealt.THE_END:
                return 0
            if instead == Dealt.NOTHING:
                if rules.kinds[model.kind].special == Special.STUN:
                    stun(rules, dice, first_target(models, combat, places))
                elif order == Order.APART or model.rends:
                    strike_apart(rules, dice, models, combat, model, places)
            places = targets(rules, models, combat)
    return places


@inlined
def strike_together(rules: Rules, dice: Dice, models: Models, combat: Combat, target: ModelState) -> None:
    """All the plain strikes at a lone enemy are rolled before it takes any of their Wounds."""
    wounds = 0
    last_to_wound = NOBODY
    for order in (Order.TOGETHER, Order.WITH_MIGHT):
        for place in range(combat.size[combat.winner]):
            model = fighter(models, combat, combat.winner, place)
            if model.strike_order != order:
                continue
            count = model.attacks + ruling(rules, Hook.STRIKE, model, target, 0).strikes
            caused = blows(rules, dice, models, combat, model, target, count, wounds, 0)
            if caused:
                wounds += caused
                last_to_wound = model.number
    if wounds:
        suffer(rules, dice, target, models[last_to_wound], Fact.BY_STRIKE, wounds)


@compiled
def all_strike(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    places = targets(rules, models, combat)
    if not places:
        return
    any_alone = False
    for place in range(combat.size[combat.winner]):
        model = fighter(models, combat, combat.winner, place)
        model.strike_order = ready_to_strike(rules, models, combat, model, places)
        if model.strike_order == Order.FIRST or model.strike_order == Order.APART:
            any_alone = True
    if any_alone:
        places = strike_one_by_one(rules, dice, models, combat, places)
    if places:
        strike_together(rules, dice, models, combat, first_target(models, combat, places))
