"""The one resolver: what the rules say at a hook, for a model in its scene."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ..rulebook import conditions as about
from ..rulebook.conditions import Condition, Trait
from ..rulebook.hooks import HOOKS
from ..rulebook.parts import ENEMIES, FRIENDS, OTHER_FRIENDS, SELF, Effect
from ..rulebook.verbs import ENEMY_RULES, FAILURES, IGNORE, MAY, NOT_MODELLED, ONES
from .model import Model
from .scene import Scene, engaged, is_so

GROUND_OF = {"in woods": "woods", "in rocks": "rocks", "in water": "shallow", "in difficult terrain": "difficult"}


class Ruling:
    """The effects that hold at one hook."""

    def __init__(self, hook: str, effects: tuple[Effect, ...] = ()) -> None:
        self.hook, self.effects = hook, effects
        self.verbs: dict[str, list[Any]] = {}
        for effect in effects:
            for verb, value in effect.does:
                self.verbs.setdefault(verb, []).append(value)

    def all(self, verb: str) -> list[Any]:
        assert verb in HOOKS[self.hook].verbs, f"'{self.hook}' has no verb '{verb}'"
        return self.verbs.get(verb, [])

    def has(self, verb: str, value: Any = None) -> bool:
        return bool(self.all(verb)) if value is None else value in self.all(verb)

    def total(self, verb: str) -> int:
        return sum(self.all(verb))

    def most(self, verb: str, otherwise: int = 0) -> int:
        return max(self.all(verb), default=otherwise)

    def least(self, verb: str, otherwise: int = 0) -> int:
        return min(self.all(verb), default=otherwise)

    def source(self, verb: str) -> str:
        return next(effect.source for effect in self.effects if effect.get(verb))

    @property
    def reroll(self) -> str:
        """The best re-roll that each die has."""
        return next((kind for kind in (MAY, FAILURES, ONES) if self.has("reroll", kind)), "")


class Reach(NamedTuple):
    """An effect that reaches a model, whether or not its conditions hold."""

    effect: Effect
    owner: Scene  # of the model whose rule it is


def reaching(hook: str, scene: Scene) -> Iterator[Reach]:
    model = scene.model
    for effect in model.effects.get(hook, ()):
        if effect.to in (SELF, FRIENDS):
            yield Reach(effect, scene)
    for friend in (*scene.friends, *model.near):
        for effect in friend.effects.get(hook, ()):
            if effect.to in (FRIENDS, OTHER_FRIENDS) and (effect.within or friend in scene.friends):
                yield Reach(effect, scene.of_friend(friend))
    beyond = (*model.near_enemies, *(friend for enemy in scene.enemies for friend in enemy.near))
    for enemy in (*scene.enemies, *beyond):
        for effect in enemy.effects.get(hook, ()):
            if effect.to == ENEMIES and (effect.within or (enemy in scene.facing and not model.has("supporting"))):
                yield Reach(effect, scene.of_enemy(enemy))


def in_use(reach: Reach, scene: Scene) -> bool:
    users = (reach.owner.model, *(scene.enemies if reach.effect.to == ENEMIES else (scene.model,)))
    return not reach.effect.option or any(reach.effect.option in each.using for each in users)


def unmet(reach: Reach, hook: str, scene: Scene) -> Iterator[tuple[Condition, Scene]]:
    """The conditions that keep an effect from holding, each with the scene that it is about."""
    for conditions, seen in ((reach.effect.when, scene), (reach.effect.provided, reach.owner)):
        for condition in conditions:
            if Judge(hook, seen, reach).holds(condition) != condition.wanted:
                yield condition, seen


@lru_cache(maxsize=65536)
def ask(hook: str, scene: Scene) -> Ruling:
    reached = [reach for reach in reaching(hook, scene) if not reach.effect.get(NOT_MODELLED)]
    if not reached:
        return Ruling(hook)
    if hook != "model":
        reached += (reach for reach in reaching("model", scene) if reach.effect.get(IGNORE))
    held = [reach for reach in reached if in_use(reach, scene) and not any(unmet(reach, hook, scene))]
    ignored = {name for effect, _ in held if (name := effect.get(IGNORE))}
    strongest: dict[str, Effect] = {}
    for reach in held:
        effect = measured(reach, scene)
        if ignored & effect.names or (ENEMY_RULES in ignored and effect.to == ENEMIES) or effect.get("add") == 0:
            continue
        if effect.get(IGNORE) and len(effect.does) == 1 and not sets_aside(effect, held):
            continue
        if effect.group not in strongest or force(effect) > force(strongest[effect.group]):
            strongest[effect.group] = effect
    return Ruling(hook, tuple(strongest.values()))


def sets_aside(effect: Effect, held: list[Reach]) -> bool:
    name = effect.get(IGNORE)
    return any(name in other.names or (name == ENEMY_RULES and other.to == ENEMIES) for other, _ in held)


def force(effect: Effect) -> int:
    return abs(effect.get("add", 0)) - effect.get("save", 0)  # type: ignore[no-any-return]


def measured(reach: Reach, scene: Scene) -> Effect:
    """The effect with a plain number for whatever it counts, or takes from its owner."""
    effect, does = reach.effect, dict(reach.effect.does)
    if does.get("value") == "source":
        does["value"] = reach.owner.model.courage
    elif per := does.pop("per", None):
        times = scene.model.wounds_lost if per == "wound lost" else max(0, scene.numbers[1] - 1)
        does["add"] *= min(times, does.pop("up_to", times))
    else:
        return effect
    return effect._replace(does=tuple(does.items()))


class Judge(NamedTuple):
    """Says whether conditions hold. A hook is never asked about again while it is being settled."""

    hook: str
    scene: Scene
    reach: Reach

    def holds(self, condition: Condition) -> bool:
        if condition.fact:
            return self.is_a_fact(condition.fact)
        if condition.subject == about.WEAPON:
            return any(all(map(self.wields, traits)) for traits in condition.selector)
        fits = (
            any(all(self.fits(model, trait, condition.subject) for trait in traits) for traits in condition.selector)
            for model in self.subjects(condition.subject)
        )
        return bool(self.scene.enemies) and all(fits) if condition.subject == about.EVERY_ENEMY else any(fits)

    def subjects(self, subject: str) -> list[Model]:
        scene = self.scene
        if subject == about.MODEL:
            return [scene.model]
        if subject == about.ENEMY and scene.target:
            return [scene.target]
        if subject in (about.ENEMY, about.EVERY_ENEMY):
            return scene.facing
        if subject == about.FRIEND:
            return engaged(scene.friends)
        if subject == about.SUPPORTER:
            return list(scene.supporters)
        if subject == about.FRONT:
            return [scene.front] if scene.front else []
        if subject == about.NEAR_ENEMY:
            return [*scene.enemies, *scene.model.near_enemies]
        return [*scene.friends, *scene.model.near, *[scene.model] * (subject == about.NEAR)]

    def fits(self, model: Model, trait: Trait, subject: str) -> bool:
        if trait == ("state", "outnumbered", 0):
            ours, theirs = self.scene.numbers
            return theirs < ours if subject in (about.ENEMY, about.EVERY_ENEMY) else ours < theirs
        if trait != ("state", "weaker", 0):
            return is_so(model, trait)
        if self.hook == "strength":
            return model.strength < self.scene.model.strength
        return characteristic("strength", self.scene.of_enemy(model)) < characteristic("strength", self.scene)

    def wields(self, trait: Trait) -> bool:
        """A quality that is listed on its own, such as a master-forged weapon, is that of any melee weapon."""
        weapon = self.scene.weapon
        if trait.name == "missile":
            return bool(self.scene.missile)
        if trait.name == "melee":
            return not self.scene.missile
        listed = (part for part in self.scene.model.parts if part.tags <= {"Elven", "master-forged"})
        qualities = [] if self.scene.missile else [part for part in listed if part.counts_as("master-forged")]
        return any(part.counts_as(trait.name) for part in (weapon, *qualities) if part)

    def is_a_fact(self, fact: str) -> bool:
        scene, model, effect = self.scene, self.scene.model, self.reach.effect
        if fact == "wielded":
            return bool(scene.weapon and scene.weapon.name in effect.names)
        if fact == "own legs":
            return not model.mount or effect in model.mount.effects.get(effect.hook, ())
        if fact == "has a re-roll":
            return any(each.get("reroll") or each.get("banner") for each, _ in reaching("duel", scene))
        if fact == "hampered":
            ground = next((ground for name, ground in GROUND_OF.items() if model.has(name)), None)
            return bool(ground) and (self.hook == "terrain" or not ask("terrain", Scene(model)).has("open", ground))
        counted = {
            "alone": not scene.friends,
            "one on one": not scene.friends and len(scene.enemies) == 1,
            "two supporters": len(scene.supporters) > 1,
        }
        return counted.get(fact, fact in scene.facts)


def characteristic(stat: str, scene: Scene, *, may_match: bool = True, rider_alone: bool = False) -> int:
    """Fight, Strength or Attacks: the rider's, or the mount's if that is better, and then what rules add."""
    model, ruling = scene.model, ask(stat, scene)
    value = ruling.most("set", getattr(model, stat)) + ruling.total("own_add")
    if stat == "attacks" and ruling.has("as_wounds"):
        value = model.wounds - model.wounds_lost
    if model.mount and not rider_alone:
        value = max(value, getattr(model.mount, stat))
    value += ruling.total("add")
    if may_match and ruling.has("matches_enemy"):
        value = max([value, *(characteristic(stat, scene.of_enemy(each), may_match=False) for each in scene.facing)])
    if stat != "strength" and ruling.has("halve"):
        value = (value + 1) // 2
    return max(1, value if stat == "attacks" else min(10, value))
