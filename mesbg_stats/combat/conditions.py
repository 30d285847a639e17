"""The rulebook's conditions as formulas. What a model is, is known; how it stands, and who is with it, is not."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..models.model import Model
from ..models.resolver import Judge, Reach, ask, characteristic
from ..models.scene import Scene, is_so
from ..phases.archers import missile_of
from ..rulebook import conditions as about
from ..rulebook.conditions import Condition, Selector, Trait
from ..rulebook.parts import Effect
from .compiled import records as r
from .formulas import Formula, all_of, any_of, either, negated, whether

ACTIONS = {
    **{"Heroic Strike": r.STRIKE, "Heroic Defence": r.DEFENCE, "Heroic Strength": r.STRENGTH},
    **{"Heroic Combat": r.COMBAT, "Heroic Move": r.MOVE, "Heroic Shoot": r.SHOOT, "Heroic March": r.MARCH},
    **{"Heroic Channelling": r.CHANNELLING, "Heroic Resolve": r.RESOLVE, "Heroic Accuracy": r.ACCURACY},
}
AFFLICTIONS = {"prone": r.PRONE, "Set Ablaze": r.ABLAZE, "paralysed": r.PARALYSED, "transfixed": r.TRANSFIXED}
PASSING = {**AFFLICTIONS, "charging": r.CHARGING, "trapped": r.TRAPPED, "in shieldwall": r.IN_SHIELDWALL}
ON_A_TABLE = {  # these are fixed in a single fight
    **{"supporting": r.SUPPORTING, "behind barrier": r.BEHIND_BARRIER, "in difficult terrain": r.IN_DIFFICULT_TERRAIN},
    **{"moved": r.MOVED, "broken": r.BROKEN, "guarding": r.GUARDING, "banner": r.BANNER},
}
FACTS = {
    **{"alone": r.ALONE, "one on one": r.ONE_ON_ONE, "two supporters": r.TWO_SUPPORTERS, "fewer dice": r.FEWER_DICE},
    **{"lost the duel": r.LOST_DUEL, "at a mount": r.AT_MOUNT, "for Terror": r.FOR_TERROR},
    **{"by a strike": r.BY_STRIKE, "by a shot": r.BY_SHOT, "by magic": r.BY_MAGIC},
}
WHOM = {about.FRIEND: r.ENGAGED_FRIEND, about.SUPPORTER: r.SUPPORTER, about.FRONT: r.FRONT}
COUNTS = {"wounds": r.WOUNDS_LEFT, "will": r.WILL_LEFT, "kills": r.KILLS}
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


class View(NamedTuple):
    """A model whose conditions are being read. `kind` is None for one that is only near, and never changes."""

    model: Model
    side: int
    kind: int | None
    hook: str = "model"
    target: int | None = None
    is_enemy: bool = False  # of the model that compiled code asks about


class Conditions:
    def __init__(self, kinds: Sequence[Kind], on_a_table: bool, possible: int) -> None:
        self.kinds, self.on_a_table, self.possible = kinds, on_a_table, possible
        self.sights: dict[Sight, int] = {}  # each has a bit
        self.too_many = False  # there was no bit for one
        self.asked_of_target = False

    def view(self, kind: int, hook: str = "model", target: int | None = None) -> View:
        return View(*self.kinds[kind], kind, hook, target)

    def target_of(self, view: View) -> View | None:
        self.asked_of_target = True
        return (
            None
            if view.target is None
            else self.view(view.target, view.hook, view.kind)._replace(is_enemy=not view.is_enemy)
        )

    def fact(self, view: View, mask: int) -> Formula:
        return view.kind is not None and whether(r.FACTS, mask & self.possible, view.is_enemy)

    def sees(self, view: View, whom: int, shows: Callable[[View], Formula], inches: float = 0) -> Formula:
        """Whether any other model shows something. In a single fight, everyone is near."""
        if view.kind is None:
            return False
        if not self.on_a_table:
            whom, inches = {r.NEAR_FRIEND: r.FRIEND, r.NEAR_ENEMY: r.ENEMY}.get(whom, whom), 0
        side = view.side ^ (whom in (r.ENEMY, r.ENGAGED_ENEMY, r.NEAR_ENEMY))
        others = ((number, shows(self.view(number))) for number, kind in enumerate(self.kinds) if kind.side == side)
        sight = Sight(whom, inches, tuple((number, formula) for number, formula in others if formula))
        if not sight.shown:
            return False
        if sight not in self.sights and len(self.sights) == r.AURAS:
            self.too_many = True
            return False
        return whether(r.SEEN, 1 << self.sights.setdefault(sight, len(self.sights)), view.is_enemy)

    def all_hold(self, conditions: Iterable[Condition], view: View, effect: Effect) -> Formula:
        return all_of(either(self.holds(each, view, effect), each.wanted, not each.wanted) for each in conditions)

    def holds(self, condition: Condition, view: View, effect: Effect) -> Formula:
        subject, selector = condition.subject, condition.selector

        def fits(other: View) -> Formula:
            return self.fits(other, selector, view)

        if condition.fact in FACTS:
            return self.fact(view, FACTS[condition.fact])
        if condition.fact or subject == about.WEAPON:
            judged = self.by_stance(view, lambda model: self.judged(condition, model, view.hook, effect))
            slowed = self.on_a_table and condition.fact == "hampered" and self.fact(view, r.IN_DIFFICULT_TERRAIN)
            return any_of([judged, slowed])
        if subject == about.MODEL:
            return fits(view)
        if subject == about.ENEMY:
            if not (target := self.target_of(view)):
                return self.sees(view, r.ENGAGED_ENEMY, fits)
            mount = target._replace(model=target.model.as_mount) if target.model.mount else target
            aimed = view.hook in ("strike", "shot") and self.fact(view, r.AT_MOUNT)
            return either(aimed, fits(mount), fits(target))
        if subject == about.EVERY_ENEMY:
            return negated(self.sees(view, r.ENGAGED_ENEMY, lambda other: negated(fits(other))))
        if subject in WHOM:
            return self.sees(view, WHOM[subject], fits)
        near = [fits(View(model, view.side, None)) for model in view.model.near]
        if (known := any_of([subject == about.NEAR and fits(view), *near])) is True:
            return True
        return any_of([known, self.sees(view, r.NEAR_FRIEND, fits, condition.inches)])

    @staticmethod
    def judged(condition: Condition, model: Model, hook: str, effect: Effect) -> bool:
        """What the resolver says of a condition that turns on the model and its weapon alone."""
        shoots = hook in SHOOTING and is_so(model, Trait("state", "missile"))
        scene = Scene(model, missile=missile_of(model) if shoots else None)
        return Judge(hook, scene, Reach(effect, scene)).holds(condition)

    def by_stance(self, view: View, says: Callable[[Model], bool]) -> Formula:
        """A supporter may fight with another weapon."""
        model = view.model
        if not (self.on_a_table and model.has("support")):
            return says(model)
        return either(self.fact(view, r.SUPPORTING), says(model.given("supporting")), says(model))

    def fits(self, view: View, selector: Selector, asker: View) -> Formula:
        return any_of(all_of(self.is_so(view, trait, asker) for trait in traits) for traits in selector)

    def is_so(self, view: View, trait: Trait, asker: View) -> Formula:
        model, name = view.model, trait.name
        if trait == ("state", "outnumbered", 0):
            return self.fact(view, r.OUTNUMBERED)
        if trait == ("state", "weaker", 0):
            if view.is_enemy and asker.hook.endswith(("strikes", "duel", "wounding", "losing")):
                return self.fact(view, r.WEAKER)
            return characteristic("strength", Scene(model)) < characteristic("strength", Scene(asker.model))
        if view.kind is None or trait.kind == "named":
            return is_so(model, trait)
        if trait.kind in ("least", "most") and name in COUNTS and (self.on_a_table or name == "wounds"):
            up_to = (
                (2 << min(62, trait.number - (trait.kind == "least"))) - 1
                if trait.number or trait.kind == "most"
                else 0
            )
            return whether(COUNTS[name], EVERY_BIT & ~up_to if trait.kind == "least" else up_to, view.is_enemy)
        if trait == ("state", "wounded", 0):
            return whether(r.WOUNDS_LEFT, (1 << min(62, model.wounds)) - 1, view.is_enemy)
        if trait == ("state", "two-handed", 0):
            return self.by_stance(view, lambda model: model.two_handed)
        return self.has(view, name) if trait.kind in ("trait", "situation") else is_so(model, trait)

    def has(self, view: View, name: str) -> Formula:
        model = view.model
        if view.kind is None:
            return model.has(name)
        if name == "trapped":
            own = ask("model", Scene(model))
            free = own.has("never", "trapped") or self.has(view, "behind barrier")
            penned = all_of([self.fact(view, r.TRAPPED), negated(free)])
            return any_of([own.has("grant", "trapped"), self.fact(view, r.PRONE), penned])
        if name == "in shieldwall":  # it is settled before a knock-down
            standing = either(self.fact(view, r.PRONE), self.fact(view, r.FLOORED), True)
            return all_of([self.fact(view, r.IN_SHIELDWALL), standing])
        if name in PASSING or name == "helpless":
            return self.fact(view, PASSING.get(name, r.HELPLESS))
        if name in ACTIONS:
            return whether(r.ACTION, 1 << ACTIONS[name], view.is_enemy)
        return model.has(name) or (self.on_a_table and self.fact(view, ON_A_TABLE.get(name, 0)))
