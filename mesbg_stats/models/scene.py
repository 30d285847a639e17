"""A model among its friends and enemies, which is all that a rule's conditions can look at."""

from typing import NamedTuple

from ..rulebook.conditions import IN_A_BATTLE, IN_A_SCENARIO, Trait
from ..rulebook.parts import Part
from .model import Model

SMALL_BASE = 25


class Scene(NamedTuple):
    model: Model
    friends: tuple[Model, ...] = ()  # in its combat or its volley, supporters too
    enemies: tuple[Model, ...] = ()
    target: Model | None = None  # the enemy that it strikes, shoots or charges, or that does so to it
    facts: frozenset[str] = frozenset()
    missile: Part | None = None  # what it shoots with
    supporters: tuple[Model, ...] = ()
    front: Model | None = None  # the friend that it supports

    def against(self, target: Model, *facts: str) -> "Scene":
        return self._replace(target=target, facts=self.facts.union(facts))

    def stating(self, *facts: str) -> "Scene":
        return self._replace(facts=self.facts.union(facts))

    def of_friend(self, friend: Model) -> "Scene":
        """The same moment, as a friend sees it."""
        return Scene(friend, (self.model, *without(self.friends, friend)), self.enemies)

    def of_enemy(self, enemy: Model) -> "Scene":
        return Scene(enemy, without(self.enemies, enemy), (self.model, *self.friends))

    @property
    def weapon(self) -> Part | None:
        return self.missile or self.model.weapon

    @property
    def facing(self) -> list[Model]:
        return engaged(self.enemies)

    @property
    def numbers(self) -> tuple[int, int]:
        """The engaged models of its side, and of the enemy's."""
        return len(engaged((self.model, *self.friends))), len(self.facing)


def engaged(models: tuple[Model, ...]) -> list[Model]:
    return [model for model in models if "supporting" not in model.traits]


def without(models: tuple[Model, ...], one: Model) -> tuple[Model, ...]:
    place = models.index(one) if one in models else len(models)
    return models[:place] + models[place + 1 :]


def is_so(model: Model, trait: Trait) -> bool:
    """Whether a model has a trait that depends on no other model."""
    if trait.kind == "named":
        return model.is_named(trait.name)
    if trait.kind in ("least", "most"):
        count = model.wounds - model.wounds_lost if trait.name == "wounds" else getattr(model, trait.name)
        return bool(count >= trait.number if trait.kind == "least" else count <= trait.number)
    if trait.kind != "state":
        return model.counts_as(trait.name)
    return {
        "mounted": bool(model.mount),
        "on foot": not model.mount,
        "two-handed": model.two_handed,
        "small": model.base <= SMALL_BASE,
        "wounded": model.wounds_lost > 0,
        "caster": bool(model.powers),
        "missile": any(part.missile for part in model.parts),
        "able to Strike": not model.profile or "Heroic Strike" in model.profile.heroic_actions,
        IN_A_BATTLE: False,
        IN_A_SCENARIO: False,
    }[trait.name]
