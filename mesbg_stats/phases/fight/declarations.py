"""What a model declares, heroic actions aside: the rules that it uses, its grip, and how many Attacks it has."""

from typing import Any

from ...engine.dice import Decision, Then
from ...engine.large.pieces import Change, Go, Position, Roll, choice, resume
from ...models.resolver import ask, characteristic
from ...rulebook.hooks import HOOKS
from ...rulebook.parts import Use
from ..choices import UNLIMITED, Choice, choices_of, has_choices, kept_will
from .fighters import ATTACKS, BRUTAL, Fighter, Sides, Spot, at, choosing, purse_of, put, setting
from .heroic_actions import Calling
from .line_up import STRIKE_WEAPONS, LineUp, brutal_problem

EARLY, BEFORE = -2, -1  # moments to choose: as the round begins, and between heroic actions and the duel
GRIPS = (("", "one hand"), ("two-handed", "both hands"))
FIGHT_HOOKS = tuple(name for name, hook in HOOKS.items() if "fight" in hook.questions.split() and hook.takes_options)
STRIKE_HOOKS = tuple(name for name in FIGHT_HOOKS if "wound" in HOOKS[name].questions.split())


def replaces_strikes(choice: Choice) -> bool:
    """Like Rend, such an option is taken in eager play only when the model's text says so."""
    return any(effect.option and effect.hook == "instead of strikes" for effect in choice.part.effects)


def is_late(choice: Choice) -> bool:
    return choice.part.cost.after_duel or replaces_strikes(choice)


def is_early(choice: Choice) -> bool:
    """Whether it bears on the harm before the duel or on the heroic actions, and so must come before them."""
    return any(effect.option and effect.hook in ("before duel", "heroic action") for effect in choice.part.effects)


def has_uses(fighter: Fighter, name: str, uses: int, will: int) -> bool:
    return fighter.used.count(name) < uses and fighter.body.vitals.will >= will


def charged_for(fighter: Fighter, counted: tuple[str, ...], will: int) -> Fighter:
    body = fighter.body.having(fighter.body.vitals._replace(will=fighter.body.vitals.will - will))
    return fighter._replace(body=body, used=tuple(sorted(fighter.used + counted)))


def using(fighter: Fighter, use: Use) -> Fighter:
    return fighter._replace(using=fighter.using | {use})


def wounds_and_fate(fighter: Fighter) -> int:
    return fighter.body.vitals.wounds + fighter.body.vitals.fate


class Declaring:
    """Each phase goes on with `then` when it is done."""

    def __init__(self, line_up: LineUp, hooks: tuple[str, ...]) -> None:
        self.line_up, self.calling = line_up, Calling(line_up)
        models = [[who.model for who in side] for side in line_up.sides]
        self.every_choice = [
            (side, choice)
            for side in (0, 1)
            if has_choices(models[side])
            for choice in choices_of(models[side], models[1 - side], hooks)
        ]
        self.choices = [(side, each) for side, each in self.every_choice if each.forced or self.is_open(side, each)]

    def is_open(self, side: int, choice: Choice) -> bool:
        """Whether a choice that the model's text does not make is solved."""
        written = self.line_up.who((side, choice.owner)).model.has("as written")
        return not replaces_strikes(choice) or (self.line_up.best and not written)

    def begin(self, position: Position, then: Then) -> Any:
        """All that is declared before the duel: heroic actions, and then rules and grips, side a's first."""
        then = Then(self.count_attacks, then)
        if self.line_up.solves(position):
            then = Then(self.grip, then, 0)
        if not self.choices:
            return self.calling.begin(position, then)
        return self.calling.begin(position, Then(self.choose, then, BEFORE, 0))

    def is_due(self, side: int, choice: Choice, moment: int) -> bool:
        if not is_late(choice):
            return moment == (EARLY if is_early(choice) else BEFORE)
        return moment == side or (moment == 1 - side and any(each.hook == "struck" for each in choice.part.effects))

    def choose(self, position: Position, then: Then, moment: int, done: int) -> Any:
        """Side a's choices and then side b's. The moment is `EARLY`, `BEFORE`, or the side that has won the duel."""
        for index, (side, option) in enumerate(self.choices[done:], done):
            if not self.is_due(side, option, moment) or not self.can_use(position, side, option):
                continue
            rest = Then(self.choose, then, moment, index + 1)
            if option.forced or (position.by_eye and not replaces_strikes(option)):
                return self.chosen(rest, index, option.options[0])
            if position.by_eye:
                continue
            options = ((None, "do not use it"), *((each, self.words_for(each)) for each in option.options))
            enemies = (spot for spot in self.line_up.spots if spot[0] != side)
            left = sum(self.line_up.look(position, spot, wounds_and_fate) for spot in enemies)
            when, context = (
                "after the duel" if moment >= 0 else "before the duel",
                f"while the enemy has {left} Wounds and Fate",
            )
            return Roll(
                choice(Decision(options, option.part.name, when, context, side)), Then(self.chosen, rest, index)
            )
        return resume(position, then)

    @staticmethod
    def words_for(use: Use) -> str:
        return "use it" if use.name == use.rule else f"use it for {use.name}"

    def can_use(self, position: Position, side: int, choice: Choice) -> bool:
        owner = (side, choice.owner)
        if choice.part.cost.brutal and self.is_spared(position, owner):
            return False
        will = choice.will and choice.will + kept_will(self.line_up.who(owner).model)
        if not self.line_up.look(position, owner, has_uses, choice.part.name, choice.uses, will):
            return False
        if choice.shared and not choice.will:
            return True
        pose = self.line_up.look(position, owner, self.line_up.who(owner).pose)
        return pose.present and pose.body.vitals.wounds > 0

    def is_spared(self, position: Position, spot: Spot) -> bool:
        """Whether an enemy of the model is immune to Brutal Power Attacks."""
        scene = self.line_up.scene(self.line_up.poses(position), spot)
        return any(ask("model", scene.of_enemy(enemy)).has("never", "brutalised") for enemy in scene.facing)

    def chosen(self, then: Then, index: int, use: Use | None) -> Go:
        return Go(then, self.changes(index, use) if use else ())

    def changes(self, index: int, use: Use) -> tuple[Change, ...]:
        (side, choice), change = self.choices[index], self.line_up.change
        users = range(len(self.line_up.sides[side])) if choice.shared else [choice.owner]
        counted = (choice.part.name,) * (choice.uses < UNLIMITED)
        paid = change((side, choice.owner), charged_for, counted, choice.will)
        return (paid, *(change((side, place), using, use) for place in users))

    def may_grip(self, sides: Sides, spot: Spot) -> bool:
        """Whether it has a choice of one hand or two, which its text leaves open."""
        who, model = self.line_up.who(spot), self.line_up.scene(sides, spot).model
        settled = (
            model.two_handed or model.has("one-handed", "shielding", "supporting") or who.special in STRIKE_WEAPONS
        )
        return model.has("two hands") and not settled

    def grip(self, position: Position, then: Then, done: int) -> Any:
        sides = self.line_up.poses(position)
        for index, spot in enumerate(self.line_up.spots[done:], done):
            if at(sides, spot).present and self.line_up.chooses(position, spot) and self.may_grip(sides, spot):
                purse = self.line_up.look(position, spot, purse_of)
                decision = Decision(
                    GRIPS, self.line_up.topic("grip", spot), "before the duel", f"with {purse} Might", spot[0]
                )
                return Roll(choice(decision), Then(self.take_up, Then(self.grip, then, index + 1), spot))
        return resume(position, then)

    def take_up(self, then: Then, spot: Spot, situation: str) -> Go:
        return Go(then, (self.line_up.change(spot, choosing, situation),) if situation else ())

    def count_attacks(self, position: Position, then: Then) -> Go:
        sides, change = self.line_up.poses(position), self.line_up.change
        spots = self.line_up.taking_part(sides)
        return Go(then, tuple(change(spot, setting, ATTACKS, self.attacks(sides, spot)) for spot in spots))

    def attacks(self, sides: Sides, spot: Spot) -> int:
        who = self.line_up.who(spot)
        one = at(sides, spot).stunned or not who.engaged
        attacks = 1 if one else characteristic("attacks", self.line_up.scene(sides, spot))
        return attacks * 2 if who.model.has("shielding") else attacks

    def brutal_attacks(self, sides: Sides, spot: Spot) -> list[str]:
        """Those that a monster which has won could use, if its text names none. A Barge only floors the Trapped."""
        who, scene = self.line_up.who(spot), self.line_up.scene(sides, spot)
        if not scene.model.has("Monster") or who.special or scene.model.has("helpless", "shielding"):
            return []
        scenes = {name: self.line_up.scene(put(sides, spot, choosing(at(sides, spot), name)), spot) for name in BRUTAL}
        useful = (
            BRUTAL if any(enemy.has("trapped") and not enemy.has("prone") for enemy in scene.facing) else BRUTAL[:2]
        )
        return [name for name in useful if not brutal_problem(name, scenes[name])]
