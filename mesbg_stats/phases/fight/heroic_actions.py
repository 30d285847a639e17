"""Heroic actions. A model declares the one that its text gives it, or else a free one; in best play it chooses."""

from typing import Any, NamedTuple

from ...engine.dice import AT_LEAST, Decision, Then
from ...engine.large.pieces import Go, Position, Roll, choice, go_on, resume
from ...models.resolver import Ruling, ask
from ...rulebook.verbs import FIGHT_ACTIONS
from .duel_roll import SIDES
from .fighters import Sides, Spot, at, declaring, purse_of
from .line_up import LineUp
from .refunds import Refunds


class Call(NamedTuple):
    spot: Spot
    action: str
    price: int = 0


class Calling:
    """Each phase goes on with `then` when it is done."""

    def __init__(self, line_up: LineUp) -> None:
        self.line_up, self.refunds = line_up, Refunds(line_up)

    def ruling(self, sides: Sides, spot: Spot) -> Ruling:
        return ask("heroic action", self.line_up.scene(sides, spot))

    def is_allowed(self, sides: Sides, spot: Spot, action: str) -> bool:
        forbidden = {*self.ruling(sides, spot).all("forbid"), *self.line_up.terms.edition.forbids}
        return self.line_up.who(spot).engaged and forbidden.isdisjoint((action, "all"))

    def intended(self, sides: Sides, spot: Spot) -> list[Call]:
        """The action that its text gives it and then those that are free: it declares the first that it can pay for."""
        ruling = self.ruling(sides, spot)
        actions = (self.line_up.who(spot).action, *(each for each in FIGHT_ACTIONS if ruling.has("free", each)))
        allowed = (action for action in actions if action and self.is_allowed(sides, spot, action))
        return [Call(spot, action, int(not ruling.has("free", action))) for action in allowed]

    def offered(self, sides: Sides, spot: Spot) -> list[Call]:
        """The actions that its profile and its rules give it."""
        profile, ruling = self.line_up.who(spot).model.profile, self.ruling(sides, spot)
        has = {*(profile.heroic_actions if profile else ()), *ruling.all("allows"), *ruling.all("free")}
        allowed = (action for action in FIGHT_ACTIONS if action in has and self.is_allowed(sides, spot, action))
        return [Call(spot, action, int(not ruling.has("free", action))) for action in allowed]

    def affordable(self, position: Position, calls: list[Call]) -> list[Call]:
        return [call for call in calls if not call.price or self.line_up.look(position, call.spot, purse_of)]

    def copying(self, sides: Sides, spot: Spot, action: str) -> tuple[int, str]:
        """The score on which it may declare an enemy's action for nothing, and the rule that says so."""
        ruling = self.ruling(sides, spot)
        verbs = [verb for verb in ("copies", "copies_strike")[: 1 + (action == "Heroic Strike")] if ruling.has(verb)]
        if not verbs or not self.is_allowed(sides, spot, action):
            return 0, ""
        verb = min(verbs, key=ruling.least)
        return ruling.least(verb), ruling.source(verb)

    def chooses(self, position: Position, spot: Spot) -> bool:
        return self.line_up.chooses(position, spot) and not self.line_up.who(spot).action

    def begin(self, position: Position, then: Then) -> Any:
        """First the models that have no choice to make."""
        sides = self.line_up.poses(position)
        spots = [spot for spot in self.line_up.taking_part(sides) if not self.chooses(position, spot)]
        calls = [(self.affordable(position, self.intended(sides, spot)) or [Call(spot, "")])[0] for spot in spots]
        made = tuple(call for call in calls if call.action)
        if self.line_up.solves(position):
            then = Then(self.in_turn, then, 0, False, 0)
            for call in reversed(made):
                then = Then(self.answer, then, call, True, 0)
        return self.announce(position, then, tuple(calls), made) if made else resume(position, then)

    def announce(self, position: Position, then: Then, calls: tuple[Call, ...], made: tuple[Call, ...]) -> Any:
        """A model that can copy an enemy's action tries to, unless it means to declare a different one."""
        sides = self.line_up.poses(position)
        for index, call in enumerate(calls):
            rest = Then(self.announce, then, calls[index + 1 :], made) if calls[index + 1 :] else then
            theirs = [each.action for each in made if each.spot[0] != call.spot[0]]
            for action in (action for action in theirs if call.action in ("", action)):
                needs, rule = self.copying(sides, call.spot, action)
                if needs:
                    return Roll(AT_LEAST[needs], Then(self.copied, rest, Call(call.spot, action), call), rule)
            if call.action:
                position.say("{} declares {}", self.line_up.who(call.spot).model.name, call.action)
                return self.declared(rest, call)
        return resume(position, then)

    def declared(self, then: Then, call: Call | None) -> Go:
        if call and call.price and self.refunds.exist:
            then = Then(self.refunds.heroic_action, then, call.spot)
        return Go(then, (self.line_up.change(call.spot, declaring, call.action, call.price),) if call else ())

    def copied(self, then: Then, copy: Call, otherwise: Call, passed: bool) -> Go:
        return self.declared(then, copy if passed else otherwise)

    def in_turn(self, position: Position, then: Then, side: int, passed: bool, made: int) -> Any:
        """The sides declare in turn until both pass, so one that has passed may still answer. `made` counts calls."""
        sides = self.line_up.poses(position)
        spots = [spot for spot in self.line_up.engaged(sides, side) if self.chooses(position, spot)]
        calls = [call for spot in spots if not at(sides, spot).action for call in self.offered(sides, spot)]
        calls = self.affordable(position, calls)
        passing = then if passed else Then(self.in_turn, then, 1 - side, True, made)
        if not calls:
            return resume(position, passing)
        callers = dict.fromkeys(call.spot for call in calls)
        words = [
            f"{call.action}{f' with {self.line_up.who(call.spot).model.name}' * (len(callers) > 1)}" for call in calls
        ]
        theirs = sorted({each.action for each in sides[1 - side] if each.action})
        occasion = f"against {' and '.join(theirs)}" if theirs else "while the enemy has declared none"
        purse = sum(self.line_up.look(position, spot, purse_of) for spot in callers)
        options = ((None, "declare none"), *zip(calls, words, strict=True))
        decision = Decision(options, f"Side {SIDES[side]}'s heroic action", occasion, f"with {purse} Might", side)
        return Roll(choice(decision), Then(self.called, passing, Then(self.in_turn, then, 1 - side, False, made + 1)))

    def called(self, passing: Then, then: Then, call: Call | None) -> Go:
        return self.declared(Then(self.answer, then, call, False, 0), call) if call else Go(passing)

    def answer(self, position: Position, then: Then, call: Call, only_choosers: bool, done: int) -> Any:
        """Each enemy that can copy a call, and has not declared, rolls for it."""
        sides = self.line_up.poses(position)
        for spot in self.line_up.engaged(sides, 1 - call.spot[0]):
            needs, rule = self.copying(sides, spot, call.action)
            tries = needs and (self.chooses(position, spot) or not only_choosers)
            if tries and spot[1] >= done and not at(sides, spot).action:
                rest = Then(self.answer, then, call, only_choosers, spot[1] + 1)
                return Roll(
                    AT_LEAST[needs], Then(go_on, Then(self.may_copy, rest, Call(spot, call.action), rule)), rule
                )
        return resume(position, then)

    def may_copy(self, position: Position, then: Then, call: Call, rule: str, passed: bool) -> Any:
        if not passed or not self.chooses(position, call.spot):
            return self.declared(then, call if passed else None)
        options = ((None, "do not copy it"), (call, "copy it"))
        decision = Decision(options, rule, f"against {call.action}", player=call.spot[0])
        return Roll(choice(decision), Then(self.declared, then))
