"""The models of a fight: who is engaged, who supports whom, what the rules forbid, and the scene that each is in."""

from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from ...engine.large.pieces import Change, Position
from ...models.model import Model
from ...models.resolver import ask, characteristic
from ...models.scene import Scene, without
from ...rulebook.parts import Kind
from ...rulebook.verbs import FIGHT_ACTIONS
from ...support.errors import Impossible
from ..figure import Figure
from ..terms import Terms
from .duel_roll import SIDES
from .fighters import BRUTAL, Combatant, Fighter, Sides, Spot, at
from .pairing import fronts, one_by_one

T = TypeVar("T")

DECLARED = (*FIGHT_ACTIONS, *BRUTAL, "two-handed")

# Each special strike, and the family of weapons that can make it.
STRIKE_WEAPONS = {
    "Feint": "sword",
    "Stab": "sword",
    "Piercing Strike": "axe",
    "Bash": "hammer",
    "Stun": "club",
    "Whirl": "flail",
}


class LineUp:
    """Both sides, a combatant for each model. With `whole=False`, side a has already won the duel."""

    def __init__(self, terms: Terms, a: list[Model], b: list[Model], *, whole: bool = True, best: bool = False) -> None:
        self.terms, self.whole, self.best, self.facts = terms, whole, best, frozenset(["in a fight"] * whole)
        ours = tuple(one_by_one(a))
        theirs = tuple(one_by_one(b))
        self.sides = (combatants(terms, ours, theirs, whole), combatants(terms, theirs, ours, True))
        self.spots = [(side, place) for side in (0, 1) for place in range(len(self.sides[side]))]
        self.places = {spot: place for place, spot in enumerate(self.spots)}  # in the row of pieces
        self.start: Sides = (tuple(who.first for who in self.sides[0]), tuple(who.first for who in self.sides[1]))
        self.scenes: dict[object, dict[Spot, Scene]] = {}
        self.last_scenes: tuple[Sides | None, dict[Spot, Scene]] = (None, {})
        self.figures: dict[tuple[Scene, bool], Figure] = {}
        models = [each for model in {*a, *b} for each in (model, *model.near, *model.near_enemies)]
        self.points = {hook for model in models for hook in model.effects}  # no other needs asking
        self.points |= {"instead of strikes"} if best else set()  # for a Hurl or a Barge that is chosen
        self.effects = effects = [effect for model in models for each in model.effects.values() for effect in each]
        conditions = [condition for effect in effects for condition in effect.when + effect.provided]
        self.asked_about = {trait.name for condition in conditions for trait in condition.traits}
        self.fades_by_choice = any(
            effect.option
            or any(trait.name in DECLARED for each in effect.when + effect.provided for trait in each.traits)
            for effect in effects
            if effect.hook == "fading"
        )
        self.opening = opening = self.present(self.start, first_round=True)
        for spot in self.spots:
            who, scene = self.who(spot), self.scene(opening, spot)
            if problem := own_problem(who, scene) or ((whole or not spot[0]) and opposed_problem(who, scene)):
                raise Impossible(problem if problem.endswith(".") else f"'{who.model}' {problem}.")

    def who(self, spot: Spot) -> Combatant:
        return self.sides[spot[0]][spot[1]]

    def look(self, position: Position, spot: Spot, view: Callable[..., T], *arguments: Hashable) -> T:
        return position.look(self.places[spot], view, *arguments)

    def change(self, spot: Spot, how: Callable[..., Fighter], *arguments: Hashable) -> Change:
        return (self.places[spot], how, *arguments)

    def poses(self, position: Position) -> Sides:
        """Both sides as the rules see them. A phase that needs a model's points or Wounds looks at those by itself."""
        a, b = self.sides
        return (
            tuple([position.look(place, who.pose) for place, who in enumerate(a)]),
            tuple([position.look(place, who.pose) for place, who in enumerate(b, len(a))]),
        )

    def solves(self, position: Position) -> bool:
        """Whether best play makes the choices."""
        return self.best and not position.by_eye

    def chooses(self, position: Position, spot: Spot) -> bool:
        """Whether best play also picks what a model declares."""
        return self.solves(position) and not self.who(spot).model.has("as written")

    def topic(self, words: str, spot: Spot) -> str:
        """The name of a model's choice. It names the model too, if the side has several."""
        topic = f"Side {SIDES[spot[0]]}'s {words}"
        return f"{topic} ({self.who(spot).model.name})" if len(self.sides[spot[0]]) > 1 else topic

    def special(self, sides: Sides, spot: Spot) -> str:
        """Its special strike or Brutal Power Attack in this round."""
        return self.who(spot).special or next((name for name in at(sides, spot).chosen if name in BRUTAL), "")

    def taking_part(self, sides: Sides) -> list[Spot]:
        return self.in_fight(sides, 0) + self.in_fight(sides, 1)

    def in_fight(self, sides: Sides, side: int) -> list[Spot]:
        """The models that still take part. A supporter leaves with the model in front of it."""
        fighters = sides[side]
        return [
            (side, place)
            for place, who in enumerate(self.sides[side])
            if fighters[place].body.vitals.wounds
            and (who.supports is None or fighters[who.supports].body.vitals.wounds)
        ]

    def engaged(self, sides: Sides, side: int) -> list[Spot]:
        return [spot for spot in self.in_fight(sides, side) if self.who(spot).engaged]

    def present(self, sides: Sides, first_round: bool) -> Sides:
        """The sides as a round begins."""

        def begun(spot: Spot, fighter: Fighter, taking_part: list[Spot]) -> Fighter:
            charges = first_round and self.who(spot).engaged and self.who(spot).model.has("charging")
            return fighter._replace(present=True, charges=charges) if spot in taking_part else fighter

        a, b = (
            tuple(begun((side, place), each, self.in_fight(sides, side)) for place, each in enumerate(sides[side]))
            for side in (0, 1)
        )
        return a, b

    def scene(self, sides: Sides, spot: Spot) -> Scene:
        """Whoever began the round counts for all of it, even once slain."""
        last, scenes = self.last_scenes
        if sides != last:
            stances = tuple(
                tuple(who.stance(each) if each.present else None for who, each in zip(side, fighters, strict=True))
                for side, fighters in zip(self.sides, sides, strict=True)
            )
            if stances not in self.scenes:
                self.scenes[stances] = dict(self.every_scene(stances))
            scenes = self.scenes[stances]
            self.last_scenes = sides, scenes
        return scenes.get(spot) or Scene(self.who(spot).stance(at(sides, spot)))

    def every_scene(self, stances: tuple[tuple[Model | None, ...], ...]) -> Iterator[tuple[Spot, Scene]]:
        for side, place in self.spots:
            if model := stances[side][place]:
                ours, front = stances[side], self.sides[side][place].supports
                behind = (each for who, each in zip(self.sides[side], ours, strict=True) if who.supports == place)
                yield (
                    (side, place),
                    Scene(
                        model,
                        without(tuple(filter(None, ours)), model),
                        tuple(filter(None, stances[1 - side])),
                        facts=self.facts,
                        supporters=tuple(filter(None, behind)),
                        front=None if front is None else ours[front],
                    ),
                )

    def figure(self, scene: Scene, *, fighting: bool = True) -> Figure:
        """The model of a scene, ready to be hurt."""
        if (scene, fighting) not in self.figures:
            self.figures[scene, fighting] = Figure(self.terms, scene, player=1, fighting=fighting)
        return self.figures[scene, fighting]


def combatants(terms: Terms, models: tuple[Model, ...], enemies: tuple[Model, ...], whole: bool) -> list[Combatant]:
    side = [Combatant(terms, Scene(model, without(models, model), enemies)) for model in models]
    if any(each.model.has("shielding") for each in side) and not all(each.model.has("shielding") for each in side):
        raise Impossible("Shielding takes the whole side: every model must shield, and none can be supported.")
    for place, front in fronts(models, whole).items():
        side[place].supports = front
    return side


def own_problem(who: Combatant, scene: Scene) -> str:
    """Why a model cannot fight as its text says, if it cannot."""
    model, allowed = who.model, ask("model", scene)
    if model.has("shielding"):
        if not model.has("any shield", "parries") and not allowed.has("can", "shield"):
            return "needs a shield for Shielding"
        if model.mount or not who.engaged:
            return "cannot use Shielding, which is for engaged models on foot"
    if not who.engaged:
        if not model.has("support") and not allowed.has("can", "support"):
            return "needs a spear or a pike to support"
        if model.has("Cavalry", "prone") or who.action:
            return "cannot support: only a standing model on foot that declares no heroic action can"
        if ask("support", scene).has("forbid"):
            return f"cannot support here, because of {ask('support', scene).source('forbid')}"
    if who.special and model.has("shielding", "supporting"):
        return f"cannot use {who.special} while {'shielding' if who.engaged else 'supporting'}"
    if who.special in BRUTAL and not model.has("Monster"):
        return f"cannot use {who.special}, which is for monsters"
    if model.of_kind(Kind.SPECIAL_STRIKE) and allowed.has("never", "special strikes"):
        return f"cannot make special strikes, because of {allowed.source('never')}"
    if (family := STRIKE_WEAPONS.get(who.special)) and not any(
        part.counts_as(family) and part.counts_as("two hands" if model.two_handed else "one hand")
        for part in model.parts
    ):
        return f"needs a weapon of the {family} family for {who.special}"
    if model.has("prone") and model.has("charging", "behind barrier"):
        return "is Prone, so it can neither charge nor defend a barrier"
    if ask("fading", Scene(model)).has("loses_will") and not model.will:
        return f"has {ask('fading', Scene(model)).source('loses_will')} and no Will, so it would be gone already"
    return shieldwall_problem(who.scene)


def shieldwall_problem(scene: Scene) -> str:
    if scene.model.has("in shieldwall") and not ask("model", scene).has("can", "form a shieldwall"):
        return "cannot be in a shieldwall: that takes the Shieldwall rule and a shield, on foot"
    return ""


def brutal_problem(attack: str, scene: Scene) -> str:
    """Why a Brutal Power Attack cannot be used against these enemies. The scene is that of a monster which uses it."""
    for enemy in scene.facing:
        spared = ask("model", scene.of_enemy(enemy))
        if spared.has("never", "brutalised") or (
            attack == "Rend" and enemy is scene.facing[0] and spared.has("never", "rent")
        ):
            return f"{attack} cannot be used against '{enemy}', because of its {spared.source('never')}."
    if attack == "Hurl" and not ask("instead of strikes", scene).has("hits"):
        return "can Hurl only a model of lower Strength than its own"
    return ""


def opposed_problem(who: Combatant, scene: Scene) -> str:
    """What a model cannot do against these enemies."""
    model, facing = who.model, scene.facing
    if model.has("behind barrier") and max(scene.numbers) > 1:
        return "Over a barrier one model fights one. With more, the barrier gives no protection."
    if model.has("at the mount") and not any(enemy.mount for enemy in facing):
        return "has no mount to strike at"
    if who.special in BRUTAL and (problem := brutal_problem(who.special, scene)):
        return problem
    if who.special in ("Feint", "Stab"):
        theirs = max((characteristic("fight", scene.of_enemy(enemy)) for enemy in scene.enemies), default=0)
        lower = characteristic("fight", scene) < theirs
        if who.special == "Stab" and not lower:
            return f"Stab needs a lower Fight than the enemy's, and '{model}' does not have that."
        if who.special == "Feint" and lower and who.terms.edition.feint_needs_fight:
            return f"Feint needs a Fight at least as high as the enemy's, and '{model}' has less."
    return ""
