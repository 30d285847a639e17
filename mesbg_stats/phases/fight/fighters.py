"""A model in a fight: what it brings, and how it stands as the fight goes on."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from math import prod
from typing import NamedTuple

from ...models.model import Model
from ...models.resolver import ask, reaching
from ...models.scene import Scene
from ...rulebook.parts import Effect, Kind, Part, Use
from ...rulebook.verbs import ENFEEBLED, FIGHT_ACTIONS, MOUNTS_WOUNDS
from ...support.errors import Impossible
from ...support.words import listing
from ..figure import Figure
from ..terms import Terms
from ..vitals import Body, Vitals, free_will, replaced

BRUTAL = ("Rend", "Hurl", "Barge")
AFFLICTIONS = ("Set Ablaze", "paralysed", "transfixed")
PASSING = (*FIGHT_ACTIONS, *AFFLICTIONS, "charging", "prone", "trapped", "in shieldwall")  # these come and go
FEEBLENESS = Part(
    ENFEEBLED,
    Kind.RULE,
    effects=tuple(Effect(hook, (("own_add", -1),), ENFEEBLED, frozenset(), ENFEEBLED) for hook in ("fight", "attacks")),
)


class Fighter(NamedTuple):
    """A combatant as the fight goes on. All after `used` lasts one round."""

    body: Body
    stunned: int = 0  # the ends of rounds still to pass before it recovers
    afflictions: tuple[str, ...] = ()
    used: tuple[str, ...] = ()  # the rules with limited uses, once for each use
    present: bool = False  # it began the round in the fight
    charges: bool = False
    action: str = ""
    using: frozenset[Use] = frozenset()
    attacks: int = 0
    change: int = 0  # rolled for this round: to a winner's Strength, or to a loser's Defence
    floored: bool = False  # knocked down after this round's duel
    chosen: tuple[str, ...] = ()  # by best play, this round: both hands, or a Brutal Power Attack
    in_duel: tuple[str, ...] = ()  # what it did in this round's duel, if a rule asks

    def having(self, body: Body) -> "Fighter":
        return tuple.__new__(Fighter, (body, *self[1:]))

    def between_rounds(self, body: Body) -> "Fighter":
        lasting = tuple(name for name in self.afflictions if name != "transfixed")
        return Fighter(body, max(0, self.stunned - 1), lasting, self.used)


STUNNED, ACTION, ATTACKS, CHANGE, CHOSEN, IN_DUEL = map(
    Fighter._fields.index, ("stunned", "action", "attacks", "change", "chosen", "in_duel")
)

Side = tuple[Fighter, ...]
Sides = tuple[Side, Side]
Spot = tuple[int, int]  # a side, and a place in it


def put(sides: Sides, spot: Spot, fighter: Fighter) -> Sides:
    side, place = spot
    return (sides[0], replaced(sides[1], place, fighter)) if side else (replaced(sides[0], place, fighter), sides[1])


def at(sides: Sides, spot: Spot) -> Fighter:
    return sides[spot[0]][spot[1]]


# What phases see of a fighter.


def body_of(fighter: Fighter) -> Body:
    return fighter.body


def vitals_of(fighter: Fighter) -> Vitals:
    return fighter.body.vitals


def purse_of(fighter: Fighter) -> int:
    return fighter.body.vitals.purse


def has_might(fighter: Fighter) -> bool:
    return fighter.body.vitals.purse > 0


def ways_to_hold(purses: Iterable[int]) -> int:
    """In how many ways some models' Might can stand, as they spend it."""
    return prod(purse + 1 for purse in purses)


# How phases change one.


def paying(fighter: Fighter, points: int) -> Fighter:
    return fighter.having(fighter.body.having(fighter.body.vitals.pay(points)))


def left_with(fighter: Fighter, vitals: Vitals) -> Fighter:
    return fighter.having(fighter.body.having(vitals))


def declaring(fighter: Fighter, action: str, price: int) -> Fighter:
    return setting(paying(fighter, price), ACTION, action)


def choosing(fighter: Fighter, situation: str) -> Fighter:
    return setting(fighter, CHOSEN, (*fighter.chosen, situation))


def noting(fighter: Fighter, deed: str) -> Fighter:
    return setting(fighter, IN_DUEL, (*fighter.in_duel, deed))


def setting(fighter: Fighter, field: int, value: Hashable) -> Fighter:
    return tuple.__new__(Fighter, (*fighter[:field], value, *fighter[field + 1 :]))


def done_striking(fighter: Fighter) -> Fighter:
    """Without what it declared for the round, once that can no longer matter, so that equal positions meet."""
    return Fighter(*fighter[:6], floored=fighter.floored)


class Combatant(Figure):
    """A model in a fight, with what its text declares."""

    def __init__(self, terms: Terms, scene: Scene) -> None:
        super().__init__(terms, scene, player=1)
        model = self.model
        self.supports: int | None = None  # the place in its side of the model in front
        self.engaged = not model.has("supporting")
        actions = [
            action
            for action in FIGHT_ACTIONS
            if model.has(action) and (self.may_be_free(action) or self.declares(action))
        ]
        specials = [*model.of_kind(Kind.SPECIAL_STRIKE), *filter(model.has, BRUTAL)]
        for chosen in (actions, specials):
            if len(chosen) > 1:
                raise Impossible(f"'{model}' can use only one of {listing(chosen)} in a round.")
        self.action, self.special = "".join(actions), "".join(specials)
        self.counts_wounds = any(map(counts_wounds, every_effect(model)))
        self.stances: dict[tuple[object, ...], Model] = {}
        self.counts_mounts_wounds = any(each.get("hits") == MOUNTS_WOUNDS for each in every_effect(model))
        if any(
            each.get("daunts") or each.get("unless_brave") for enemy in scene.enemies for each in every_effect(enemy)
        ):
            self.start = self.start.having(
                self.start.vitals._replace(will=model.store("will"), free_will=free_will(model))
            )

    def may_be_free(self, action: str) -> bool:
        """Whether a rule that its player may use could make a heroic action free."""
        return any(
            effect.option and effect.get("free") == action for effect, _ in reaching("heroic action", self.scene)
        )

    @property
    def first(self) -> Fighter:
        return Fighter(self.start, afflictions=tuple(filter(self.model.has, AFFLICTIONS)))

    def pose(self, fighter: Fighter) -> Fighter:
        """All that the rules can see of it. Its points are left out, and its Wounds too unless a rule counts them."""
        vitals, mount, prone, _ = fighter.body
        wounds = vitals.wounds if self.counts_wounds or not vitals.wounds else self.model.wounds
        mount = mount and Vitals(mount.wounds if self.counts_mounts_wounds else min(1, mount.wounds))
        body = Body(Vitals(wounds), mount, prone)
        return Fighter(body, fighter.stunned, fighter.afflictions, (), *fighter[4:])

    def stance(self, fighter: Fighter) -> Model:
        """The model as the rules see it at this moment."""
        body = fighter.body
        lost = self.wounds_lost(body) if self.counts_wounds else 0
        key = (bool(body.mount), body.prone, lost, fighter.afflictions, *fighter[5:8], *fighter[10:12])
        if key not in self.stances:
            model = self.now(body)
            penned = model.has("trapped") and not model.has("behind barrier") and not self.never("trapped")
            now = {
                fighter.action: bool(fighter.action),
                "charging": fighter.charges,
                "prone": body.prone,
                "trapped": body.prone or penned or self.is_rooted(),
                "in shieldwall": model.has("in shieldwall") and (fighter.floored or not body.prone),
            }
            afflictions = (name for name in fighter.afflictions if name != ENFEEBLED)
            situations = (*(name for name, holds in now.items() if holds), *afflictions, *fighter.chosen)
            if ENFEEBLED in fighter.afflictions:
                model = model.with_part(FEEBLENESS)
            self.stances[key] = model.given(*situations, without=PASSING, using=fighter.using, wounds_lost=lost)
        return self.stances[key]

    def is_rooted(self) -> bool:
        return ask("model", self.scene).has("grant", "trapped")


def every_effect(model: Model) -> Iterator[Effect]:
    return chain.from_iterable(model.effects.values())


def counts_wounds(effect: Effect) -> bool:
    """Whether an effect turns on the Wounds that its model has lost."""
    traits = (trait for condition in effect.when + effect.provided for trait in condition.traits)
    return bool(effect.get("as_wounds") or effect.get("shaken_below") or effect.get("per") == "wound lost") or any(
        trait.name in ("wounds", "wounded") for trait in traits
    )
