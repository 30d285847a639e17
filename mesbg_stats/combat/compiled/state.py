"""A model's state, and the ruling that holds for it at the moment."""

from ...engine.records import Array
from .codes import Action, Fact, Hook, Play, Whom, Word
from .compiling import compiled, inlined
from .records import CHOICES, HIGHEST_STAT, NO_LIMIT, NOBODY, Fork, ModelState, Rules, Ruling
from .weights import FightWeights

HIGHEST_BIT = 62


@inlined
def has_bit(bits: int, place: int) -> bool:
    return (bits >> place) & 1 == 1


@inlined
def word_of(model: ModelState, word: int, moment: int) -> int:
    if word == Word.FACTS:
        return model.facts | moment
    if word == Word.SEEN:
        return model.company | model.near
    if word == Word.USING:
        return model.using
    if word == Word.TRACKED:
        return model.tracked
    if word == Word.ACTION:
        return 1 << model.action
    if word == Word.WOUNDS_LEFT:
        return 1 << min(HIGHEST_BIT, model.wounds)
    if word == Word.WILL_LEFT:
        return 1 << min(HIGHEST_BIT, model.will)
    return 1 << min(HIGHEST_BIT, model.kills)


@inlined
def follow(forks: Array[Fork], row: int, model: ModelState, enemy: ModelState, moment: int) -> int:
    """Answer forks until one leads to a ruling."""
    while row < 0:
        fork = forks[~row]
        subject = enemy if fork.of_enemy else model
        row = fork.yes if word_of(subject, fork.word, moment) & fork.mask else fork.no
    return row


@inlined
def row_of(rules: Rules, hook: int, model: ModelState, enemy: ModelState, moment: int) -> int:
    row = rules.pages[model.kind, enemy.kind, hook]
    if row >= 0:
        return row
    return follow(rules.forks, row, model, enemy, moment)


@inlined
def ruling(rules: Rules, hook: int, model: ModelState, enemy: ModelState, moment: int) -> Ruling:
    """What the rules say at a hook. With no enemy, give the model again. `moment` holds facts of this roll alone."""
    return rules.rulings[row_of(rules, hook, model, enemy, moment)]


@inlined
def own_ruling(rules: Rules, hook: int, model: ModelState) -> Ruling:
    """A ruling that is about no one enemy or roll."""
    return rules.rulings[row_of(rules, hook, model, model, 0)]


@inlined
def has_rules_at(rules: Rules, hook: int, model: ModelState) -> bool:
    """Whether any rule could ever reach a model at a hook."""
    return has_bit(rules.kinds[model.kind].hooks, hook)


@inlined
def weights_of(rules: Rules, model: ModelState) -> FightWeights:
    return rules.weights[rules.kinds[model.kind].side]


@inlined
def set_fact(model: ModelState, fact: int, holds: bool) -> None:
    if holds:
        model.facts |= fact
    else:
        model.facts &= ~fact


@compiled
def new_turn(rules: Rules, model: ModelState) -> None:
    kind = rules.kinds[model.kind]
    model.facts = (model.facts & Fact.LASTING) | kind.facts
    if model.facts & Fact.PARALYSED:
        model.facts |= Fact.TRANSFIXED
    model.using &= rules.terms.lasting
    model.free = kind.free
    model.free_will = kind.free_will
    model.action = Action.NONE
    model.fight_shaken = 0
    model.supports = NOBODY
    model.company = 0


@compiled
def enter(rules: Rules, model: ModelState, kind: int) -> None:
    """Make a model a fresh one of some kind."""
    fresh = rules.kinds[kind]
    model.kind = kind
    model.gives = fresh.gives
    model.kills = fresh.kills
    model.wounds = fresh.wounds
    model.fate = fresh.fate
    model.might = fresh.might
    model.will = fresh.will
    model.mount_wounds = fresh.mount_wounds
    model.mount_fate = fresh.mount_fate
    model.hurt_by = NOBODY
    model.facts = 0
    model.tracked = 0
    model.near = 0
    model.using = 0
    model.stunned = 0
    model.courage_lost = 0
    model.strength_lost = 0
    model.forfeit = 0
    model.might_limit = NO_LIMIT
    model.mount_wounds_taken = 0
    model.change = 0
    for slot in range(CHOICES):
        model.used[slot] = 0
    new_turn(rules, model)
    model.facts |= fresh.first_facts


@compiled
def auras_of(rules: Rules, model: ModelState) -> int:
    """The auras that a model casts on others at the moment. Those that it casts on itself are in its own rulings."""
    if not model.wounds:
        return 0
    auras = rules.terms.sees[Whom.NEAR_FRIEND] | rules.terms.sees[Whom.NEAR_ENEMY]
    return own_ruling(rules, Hook.SHOWS, model).bits & auras


@compiled
def take_banner(rules: Rules, model: ModelState) -> None:
    model.facts |= Fact.BANNER
    model.gives |= rules.terms.banners[rules.kinds[model.kind].side]


@inlined
def purse(rules: Rules, model: ModelState) -> int:
    """The Might that a model can spend."""
    points = min(model.might, model.might_limit) + model.free
    if points and rules.kinds[model.kind].play == Play.NO_MIGHT:
        return 0
    return points


@inlined
def pay(model: ModelState, points: int) -> None:
    free = min(points, model.free)
    model.free -= free
    model.might -= points - free


@compiled
def pay_will(model: ModelState, points: int) -> None:
    free = min(points, model.free_will)
    model.free_will -= free
    model.will -= points - free


@inlined
def as_stat(value: int) -> int:
    """No characteristic is below 1 or above 10."""
    return max(1, min(HIGHEST_STAT, value))


@inlined
def changed(said: Ruling, riders: int, mounts: int) -> int:
    """Fight, Strength or Attacks: the rider's, or the mount's if that is better, and then what rules add."""
    riders = (said.set or riders) + said.own_add
    return max(riders, mounts) + said.add


@compiled
def strength_of(rules: Rules, model: ModelState, rider_alone: bool) -> int:
    kind = rules.kinds[model.kind]
    mounts = 0 if rider_alone else kind.mount_strength
    return as_stat(changed(own_ruling(rules, Hook.STRENGTH, model), kind.strength - model.strength_lost, mounts))
