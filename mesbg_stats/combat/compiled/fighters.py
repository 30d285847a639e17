"""The models of one combat: who they are, what they see of each other, and their Fight and Attacks."""

from .codes import Action, Fact, Hook, Tracked, Whom
from .compiling import compiled, inlined
from .records import FIGHTERS, NOBODY, Combat, KindStats, Models, ModelState, Rules, Ruling
from .state import as_stat, changed, own_ruling, set_fact

HEAD_COUNTS = Fact.OUTNUMBERED | Fact.ALONE | Fact.ONE_ON_ONE | Fact.TWO_SUPPORTERS


@inlined
def fighter(models: Models, combat: Combat, side: int, place: int) -> ModelState:
    return models[combat.fighters[side, place]]


@inlined
def clear(combat: Combat) -> None:
    for side in range(2):
        combat.size[side] = 0
        combat.engaged[side] = 0


@inlined
def join(combat: Combat, side: int, model: ModelState, supports: int) -> None:
    """Add a fighter (`supports` is NOBODY) or, after all of its side's fighters, a supporter."""
    if combat.size[side] == FIGHTERS:
        return
    combat.fighters[side, combat.size[side]] = model.number
    combat.size[side] += 1
    if supports == NOBODY:
        combat.engaged[side] += 1
    model.supports = supports
    model.change = 0
    set_fact(model, Fact.SUPPORTING, supports != NOBODY)


@inlined
def takes_part(models: Models, model: ModelState) -> bool:
    """A supporter leaves with the model in front of it."""
    if not model.wounds:
        return False
    return model.supports == NOBODY or models[model.supports].wounds > 0


@inlined
def head_counts(models: Models, combat: Combat, side: int, model: ModelState) -> int:
    """The facts that turn on how many models are in a combat."""
    facts = 0
    if combat.engaged[side] < combat.engaged[1 - side]:
        facts |= Fact.OUTNUMBERED
    if combat.size[side] == 1:
        facts |= Fact.ALONE
        if combat.size[1 - side] == 1:
            facts |= Fact.ONE_ON_ONE
    supporters = 0
    for place in range(combat.engaged[side], combat.size[side]):
        if fighter(models, combat, side, place).supports == model.number:
            supporters += 1
    if supporters > 1:
        facts |= Fact.TWO_SUPPORTERS
    return facts


@compiled
def size_up(rules: Rules, models: Models, combat: Combat) -> None:
    """Once all have joined, settle how the combat stands, so that rulings on it are right. It rolls no dice."""
    combat.hooks = 0
    combat.looks = 0
    for side in range(2):
        for place in range(combat.size[side]):
            model = fighter(models, combat, side, place)
            model.facts = (model.facts & ~HEAD_COUNTS) | head_counts(models, combat, side, model)
            model.company = 0
            model.shows = 0
            model.intended = Action.NONE
            model.felled_at = NOBODY
            combat.hooks |= rules.kinds[model.kind].hooks
            combat.looks = max(combat.looks, rules.kinds[model.kind].looks)
    look_round(rules, models, combat)


@compiled
def update_shows(rules: Rules, models: Models, combat: Combat) -> bool:
    """Settle what each model shows. Gives whether anything changed."""
    any_changed = False
    for side in range(2):
        for place in range(combat.size[side]):
            model = fighter(models, combat, side, place)
            shows = own_ruling(rules, Hook.SHOWS, model).bits
            if shows != model.shows:
                model.shows = shows
                any_changed = True
    return any_changed


@compiled
def update_company(rules: Rules, models: Models, combat: Combat, side: int) -> None:
    """Settle what each model of a side sees in its enemies and in its friends."""
    sees = rules.terms.sees
    in_enemies = 0
    for place in range(combat.size[1 - side]):
        shows = fighter(models, combat, 1 - side, place).shows
        in_enemies |= shows & sees[Whom.ENEMY]
        if place < combat.engaged[1 - side]:
            in_enemies |= shows & sees[Whom.ENGAGED_ENEMY]
    for place in range(combat.size[side]):
        fighter(models, combat, side, place).company = in_enemies

    for friends_place in range(combat.size[side]):
        friend = fighter(models, combat, side, friends_place)
        to_all = sees[Whom.FRIEND]
        if friend.supports == NOBODY:
            to_all |= sees[Whom.ENGAGED_FRIEND]
        if not friend.shows & (to_all | sees[Whom.SUPPORTER] | sees[Whom.FRONT]):
            continue
        for place in range(combat.size[side]):
            model = fighter(models, combat, side, place)
            if place != friends_place:
                model.company |= friend.shows & to_all
            if friend.supports == model.number:
                model.company |= friend.shows & sees[Whom.SUPPORTER]
            if model.supports == friend.number:
                model.company |= friend.shows & sees[Whom.FRONT]


@compiled
def look_round(rules: Rules, models: Models, combat: Combat) -> None:
    """Settle what each model sees in the others. Whoever began the combat counts for all of it, even once slain."""
    for _ in range(combat.looks):
        if not update_shows(rules, models, combat):
            return
        for side in range(2):
            update_company(rules, models, combat, side)


@inlined
def after_halving(said: Ruling, value: int) -> int:
    return (value + 1) // 2 if said.halve else value


@inlined
def enfeeblement(model: ModelState) -> int:
    """What a model has lost of its Fight, and of its Attacks."""
    return int(model.tracked & Tracked.ENFEEBLED != 0)


@compiled
def enemys_best(rules: Rules, models: Models, combat: Combat, side: int, hook: int) -> int:
    """The highest Fight, Strength or Attacks among a side's engaged enemies."""
    best = 0
    for place in range(combat.engaged[1 - side]):
        enemy = fighter(models, combat, 1 - side, place)
        kind = rules.kinds[enemy.kind]
        said = own_ruling(rules, hook, enemy)
        if hook == Hook.FIGHT:
            value = changed(said, kind.fight, kind.mount_fight)
        elif hook == Hook.STRENGTH:
            value = changed(said, kind.strength - enemy.strength_lost, kind.mount_strength)
        else:
            value = changed(said, kind.attacks, kind.mount_attacks)
        best = max(best, after_halving(said, value))
    return best


@compiled
def mimicked(rules: Rules, models: Models, combat: Combat, side: int) -> KindStats:
    """The profile of the engaged enemy that has most Fight, Strength and Attacks."""
    best = rules.kinds[fighter(models, combat, 1 - side, 0).kind]
    for place in range(1, combat.engaged[1 - side]):
        kind = rules.kinds[fighter(models, combat, 1 - side, place).kind]
        if kind.fight + kind.strength + kind.attacks > best.fight + best.strength + best.attacks:
            best = kind
    return best


@compiled
def fight_of(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState) -> int:
    if model.stunned:
        return 1
    kind = rules.kinds[model.kind]
    said = own_ruling(rules, Hook.FIGHT, model)
    fight = changed(said, kind.fight - enfeeblement(model) - model.fight_shaken, kind.mount_fight)
    if said.mimics:
        fight = max(fight, mimicked(rules, models, combat, side).fight + said.add)
    if said.matches_enemy:
        fight = max(fight, enemys_best(rules, models, combat, side, Hook.FIGHT))
    if said.halve or model.facts & Fact.HALVED:
        fight = (fight + 1) // 2
    return as_stat(fight)


@compiled
def attacks_of(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState, rider_alone: bool) -> int:
    kind = rules.kinds[model.kind]
    said = own_ruling(rules, Hook.ATTACKS, model)
    mounts = 0 if rider_alone else kind.mount_attacks
    attacks = changed(said, kind.attacks - enfeeblement(model), mounts)
    if said.as_wounds:
        attacks = max(model.wounds - enfeeblement(model), mounts) + said.add
    if said.mimics:
        attacks = max(attacks, mimicked(rules, models, combat, side).attacks + said.add)
    if said.per_enemy or said.per_wound:
        most = said.up_to or FIGHTERS
        attacks += said.per_enemy * min(most, combat.engaged[1 - side] - 1)
        attacks += said.per_wound * min(most, kind.wounds - model.wounds)
    if said.matches_enemy:
        attacks = max(attacks, enemys_best(rules, models, combat, side, Hook.ATTACKS))
    return max(1, after_halving(said, attacks))
