"""The rulebook's conditions as formulas. What a model is, is known; how it stands, and who is with it, is not."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..models.model import Model
from ..models.resolver import Judge, Reach, ask, characteristic
from ..models.scene import Scene, is_so
from ..phases.archers import missile_of
from ..rulebook import conditions as about
from ..rulebook.conditions import Condition, Selector, Trait
from ..rulebook.parts import ENEMIES, Effect
from ..rulebook.table_hooks import STANDS_BITS
from ..rulebook.verbs import ACTION_BITS, AFFLICTION_BITS
from .compiled.codes import Fact, Tracked, Whom, Word
from .compiled.records import AURAS
from .compiled.state import HIGHEST_BIT
from .formulas import Formula, all_of, any_of, either, negated, whether

PASSING = {  # the situations that come and go in any fight
    **AFFLICTION_BITS,
    "charging": Fact.CHARGING,
    "trapped": Fact.TRAPPED,
    "in shieldwall": Fact.IN_SHIELDWALL,
}
ON_A_TABLE = {  # and those that do so only in a battle
    "supporting": Fact.SUPPORTING,
    "shielding": Fact.SHIELDING,
    "at the mount": Fact.AIMS_AT_MOUNT,
    "behind barrier": Fact.BEHIND_BARRIER,
    "in difficult terrain": Fact.IN_DIFFICULT_TERRAIN,
    "moved": Fact.MOVED,
    "broken": Fact.BROKEN,
    "guarding": Fact.GUARDING,
    "banner": Fact.BANNER,
    "at night": Fact.AT_NIGHT,
    "illuminated": Fact.ILLUMINATED,
    "near objective": Fact.NEAR_OBJECTIVE,
    "carrying objective": Fact.CARRYING_OBJECTIVE,
    "in deployment zone": Fact.IN_DEPLOYMENT_ZONE,
    "in own camp": Fact.IN_OWN_CAMP,
    "in woods": Fact.IN_WOODS,
    "in rocks": Fact.IN_ROCKS,
    "in water": Fact.IN_WATER,
    "in combat": Fact.IN_COMBAT,
    "in the howdah": Fact.IN_HOWDAH,
}
TRACKED = {  # and those that a battle keeps track of
    "avenging": Tracked.AVENGING,
    "avenged foe": Tracked.AVENGED_FOE,
    "chosen foe": Tracked.CHOSEN_FOE | Tracked.CHOSEN_FOR_NOW,
    "slew a champion": Tracked.SLEW_A_CHAMPION,
    "slew three champions": Tracked.SLEW_THREE_CHAMPIONS,
    "toppled the General": Tracked.TOPPLED_THE_GENERAL,
    "spent": Tracked.SPENT,
    "slew last turn": Tracked.SLEW_LAST_TURN,
    "cleared its combat": Tracked.CLEARED_LAST_TURN,
    "cleared a crowd": Tracked.CLEARED_A_CROWD_LAST_TURN,
    "in a challenge": Tracked.IN_A_CHALLENGE,
    "challenged": Tracked.CHALLENGED,
    "fewer kills": Tracked.FEWER_KILLS,
    "between friends": Tracked.BETWEEN_FRIENDS,
    "bloodied": Tracked.BLOODIED,
    "first turn": Tracked.FIRST_TURN,
    "foes broken": Tracked.FOES_BROKEN,
    "newly broken": Tracked.NEWLY_BROKEN,
    "gave up Priority": Tracked.GAVE_UP_PRIORITY,
    "denied Priority": Tracked.DENIED_PRIORITY,
    "heroes only": Tracked.HEROES_ONLY,
    "unseen": Tracked.UNSEEN,
}
NEAR_MARKER = "near marker"
FACTS = {
    "alone": Fact.ALONE,
    "one on one": Fact.ONE_ON_ONE,
    "two supporters": Fact.TWO_SUPPORTERS,
    "fewer dice": Fact.FEWER_DICE,
    "lost the duel": Fact.LOST_DUEL,
    "at a mount": Fact.AT_MOUNT,
    "for Terror": Fact.FOR_TERROR,
    "by a strike": Fact.BY_STRIKE,
    "by a shot": Fact.BY_SHOT,
    "by magic": Fact.BY_MAGIC,
    "shooting": Fact.SHOOTING,
    "in a fight": Fact.IN_A_FIGHT,
}
WHOM = {about.FRIEND: Whom.ENGAGED_FRIEND, about.SUPPORTER: Whom.SUPPORTER, about.FRONT: Whom.FRONT}
IN_THE_COMBAT = {Whom.NEAR_FRIEND: Whom.FRIEND, Whom.NEAR_ENEMY: Whom.ENEMY}
HOSTILE = (Whom.ENEMY, Whom.ENGAGED_ENEMY, Whom.NEAR_ENEMY)
COUNTS = {"wounds": Word.WOUNDS_LEFT, "will": Word.WILL_LEFT, "kills": Word.KILLS}
SHOOTING = ("to hit", "in the way", "shot")
EVERY_BIT = 2**63 - 1


class Kind(NamedTuple):
    model: Model
    side: int


class Sight(NamedTuple):
    """One thing that models look for in others: in whom, how far off, and when each kind shows it."""

    whom: int
    inches: float
    shown: tuple[tuple[int, Formula], ...]
    overlap: bool  # two must show it


class View(NamedTuple):
    """A model whose conditions are being read. `kind` is None for one that is only near, and never changes."""

    model: Model
    side: int
    kind: int | None
    hook: str = "model"
    target: int | None = None
    is_enemy: bool = False  # of the model that compiled code asks about


def counts_below(limit: int) -> int:
    """A bit for each count from 0 up to, but without, a limit."""
    return (1 << min(HIGHEST_BIT + 1, limit)) - 1


def judged(condition: Condition, model: Model, hook: str, effect: Effect) -> bool:
    """What the resolver says of a condition that turns on the model and its weapon alone."""
    shoots = hook in SHOOTING and is_so(model, Trait("state", "missile"))
    scene = Scene(model, missile=missile_of(model) if shoots else None)
    return Judge(hook, scene, Reach(effect, scene)).holds(condition)


class Conditions:
    """`possible` holds the facts that can come about at all."""

    def __init__(self, kinds: Sequence[Kind], on_a_table: bool, possible: int) -> None:
        self.kinds = kinds
        self.on_a_table = on_a_table
        self.possible = possible
        self.sights: dict[Sight, int] = {}  # each has a bit
        self.brought: dict[str, int] = {}  # for each situation, the bits of the options that bring it about
        self.may_daze = False  # whether any ploy can take away a model's active rules
        self.too_many = False  # there was no bit for one
        self.asked_of_target = False
        self.rules_side = 0  # whose rule is being read, since each side has markers of its own

    def view(self, kind: int, hook: str = "model", target: int | None = None) -> View:
        return View(*self.kinds[kind], kind, hook, target)

    def target_of(self, view: View) -> View | None:
        self.asked_of_target = True
        if view.target is None:
            return None
        return self.view(view.target, view.hook, view.kind)._replace(is_enemy=not view.is_enemy)

    def fact(self, view: View, mask: int) -> Formula:
        if view.kind is None:
            return False
        return whether(Word.FACTS, mask & self.possible, view.is_enemy)

    def sees(
        self, view: View, whom: Whom, shows: Callable[[View], Formula], inches: float = 0, overlap: bool = False
    ) -> Formula:
        """Whether any other model shows something. In a single fight, everyone is near."""
        if view.kind is None:
            return False
        if not self.on_a_table:
            whom = IN_THE_COMBAT.get(whom, whom)
            inches = 0
        side = 1 - view.side if whom in HOSTILE else view.side
        others = ((number, shows(self.view(number))) for number, kind in enumerate(self.kinds) if kind.side == side)
        sight = Sight(whom, inches, tuple((number, formula) for number, formula in others if formula), overlap)
        if not sight.shown:
            return False
        if sight not in self.sights and len(self.sights) == AURAS:
            self.too_many = True
            return False
        bit = self.sights.setdefault(sight, len(self.sights))
        return whether(Word.SEEN, 1 << bit, view.is_enemy)

    def all_hold(self, conditions: Iterable[Condition], view: View, effect: Effect) -> Formula:
        return all_of(either(self.holds(each, view, effect), each.wanted, not each.wanted) for each in conditions)

    def holds(self, condition: Condition, view: View, effect: Effect) -> Formula:
        subject = condition.subject
        is_for_enemy = effect.to == ENEMIES and condition not in effect.provided
        self.rules_side = 1 - view.side if is_for_enemy else view.side

        def fits(other: View) -> Formula:
            return self.fits(other, condition.selector, view)

        if condition.fact in FACTS:
            return self.fact(view, FACTS[condition.fact])
        if condition.fact or subject == about.WEAPON:
            known = self.by_stance(view, lambda model: judged(condition, model, view.hook, effect))
            if self.on_a_table and condition.fact == "hampered":
                return any_of([known, self.fact(view, Fact.IN_DIFFICULT_TERRAIN)])
            return known
        if subject == about.MODEL:
            return fits(view)
        if subject == about.ENEMY:
            return self.enemy_fits(view, fits)
        if subject == about.EVERY_ENEMY:
            return negated(self.sees(view, Whom.ENGAGED_ENEMY, lambda other: negated(fits(other))))
        if subject in WHOM:
            return self.sees(view, WHOM[subject], fits)
        if subject == about.NEAR_ENEMY:
            is_stated = any_of([fits(View(model, 1 - view.side, None)) for model in view.model.near_enemies])
            return any_of([is_stated, self.sees(view, Whom.NEAR_ENEMY, fits, condition.inches)])

        stated_near = any_of([fits(View(model, view.side, None)) for model in view.model.near])
        known = any_of([fits(view), stated_near]) if subject == about.NEAR else stated_near
        if known is True:
            return True
        return any_of([known, self.sees(view, Whom.NEAR_FRIEND, fits, condition.inches)])

    def enemy_fits(self, view: View, fits: Callable[[View], Formula]) -> Formula:
        """The target, or its mount if that is aimed at; with no target, any engaged enemy."""
        target = self.target_of(view)
        if not target:
            return self.sees(view, Whom.ENGAGED_ENEMY, fits)
        if not target.model.mount or view.hook not in ("strike", "shot"):
            return fits(target)
        mount = target._replace(model=target.model.as_mount)
        return either(self.fact(view, Fact.AT_MOUNT), fits(mount), fits(target))

    def by_stance(self, view: View, says: Callable[[Model], bool]) -> Formula:
        """A supporter may fight with another weapon."""
        model = view.model
        if not (self.on_a_table and model.has("support")):
            return says(model)
        return either(self.fact(view, Fact.SUPPORTING), says(model.given("supporting")), says(model))

    def fits(self, view: View, selector: Selector, asker: View) -> Formula:
        return any_of(all_of(self.is_so(view, trait, asker) for trait in traits) for traits in selector)

    def is_so(self, view: View, trait: Trait, asker: View) -> Formula:
        model = view.model
        if trait.name in (about.IN_A_BATTLE, about.IN_A_SCENARIO):
            return self.on_a_table
        if trait == ("state", "outnumbered", 0):
            return self.fact(view, Fact.OUTNUMBERED)
        if trait == ("state", "weaker", 0):
            if view.is_enemy and asker.hook.endswith(("strikes", "duel", "wounding", "losing")):
                return self.fact(view, Fact.WEAKER)
            return characteristic("strength", Scene(model)) < characteristic("strength", Scene(asker.model))
        if view.kind is None or trait.kind == "named":
            return is_so(model, trait)

        is_counted = trait.name == "wounds" or (self.on_a_table and trait.name in COUNTS)
        if trait.kind == "least" and is_counted:
            return whether(COUNTS[trait.name], EVERY_BIT & ~counts_below(trait.number), view.is_enemy)
        if trait.kind == "most" and is_counted:
            return whether(COUNTS[trait.name], counts_below(trait.number + 1), view.is_enemy)
        if trait == ("state", "wounded", 0):
            return whether(Word.WOUNDS_LEFT, counts_below(min(HIGHEST_BIT, model.wounds)), view.is_enemy)
        if trait == ("state", "two-handed", 0):
            return self.by_stance(view, lambda model: model.two_handed)
        if trait.kind in ("trait", "situation"):
            return self.has(view, trait.name)
        return is_so(model, trait)

    def has(self, view: View, name: str) -> Formula:
        model = view.model
        if view.kind is None:
            return model.counts_as(name)
        if name == "trapped":
            return self.is_trapped(view)
        if name == "in shieldwall":  # it is settled before a knock-down
            was_standing = either(self.fact(view, Fact.PRONE), self.fact(view, Fact.FLOORED), True)
            return all_of([self.fact(view, Fact.IN_SHIELDWALL), was_standing])
        if name == "helpless":
            return self.fact(view, Fact.HELPLESS)
        if name in PASSING:
            return self.fact(view, PASSING[name])
        if name in ACTION_BITS:
            return whether(Word.ACTION, ACTION_BITS[name], view.is_enemy)
        if self.on_a_table and name in ON_A_TABLE and not model.has(name):
            return self.fact(view, ON_A_TABLE[name])
        if self.on_a_table and name in TRACKED and not model.has(name):
            return whether(Word.TRACKED, TRACKED[name], view.is_enemy)
        if self.on_a_table and name in STANDS_BITS and not model.has(name):
            shift = self.rules_side if name == NEAR_MARKER else 0
            return whether(Word.TRACKED, STANDS_BITS[name] << shift, view.is_enemy)
        if name in self.brought and not model.has(name):
            return whether(Word.USING, self.brought[name], view.is_enemy)
        if self.on_a_table and name == "stood still" and not model.has(name):
            return negated(self.fact(view, Fact.MOVED))
        return model.counts_as(name)

    def has_lost_active_rules(self, view: View) -> Formula:
        is_dazed = self.may_daze and view.kind is not None and whether(Word.TRACKED, Tracked.DAZED, view.is_enemy)
        return any_of([self.has(view, "helpless"), is_dazed])

    def is_trapped(self, view: View) -> Formula:
        own = ask("model", Scene(view.model))
        is_spared = own.has("never", "trapped") or self.has(view, "behind barrier")
        cannot_back_away = all_of([self.fact(view, Fact.TRAPPED), negated(is_spared)])
        return any_of([own.has("grant", "trapped"), self.fact(view, Fact.PRONE), cannot_back_away])
