"""Crossing a route, turn by turn."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ...engine.dice import AT_LEAST, Decision, Dice, NextTurn, Then
from ...engine.small.game import Game
from ...models.account import Line
from ...models.model import Model
from ...models.scene import Scene
from ...support.errors import Impossible
from ..figure import CLIMB, EXCELS, FAILS, FALLING_STRENGTH, JUMP, LEAP, SWIM, Figure
from ..terms import Terms
from ..vitals import Body
from .leg_plans import WATER, By, Way, falling_hits, flies, footing, march_of, move_of, ways
from .route import INCH, Leg

WAIT = ((False, "go on"), (True, "wait for next turn"))
TESTS = {By.SWIMMING: SWIM, By.JUMPING: JUMP, By.LEAPING: LEAP, By.CLIMBING: CLIMB}
MARCH = ((False, "keep your Might"), (True, "march"))


class Crossed(NamedTuple):
    outcome: str
    unhorsed: bool
    wounds: int
    might_spent: int


class Place(NamedTuple):
    """Where a model is in its turn."""

    leg: int
    along: int
    move: int = 0  # what is left
    whole: int = 0  # what it began the turn with
    away: int = 0  # the whole inches that it then had to go, where that matters

    def onward(self, move: int) -> "Place":
        """At the start of the next leg."""
        return Place(self.leg + 1, 0, move, self.whole, self.away)


class Crossing:
    success = "crossed"

    def __init__(self, terms: Terms, model: Model, route: tuple[Leg, ...]) -> None:
        self.terms, self.route, self.figure = terms, route, Figure(terms, Scene(model))
        self.figure.after_declaring("Heroic March")
        self.marches, self.march_price = model.has("Heroic March"), self.figure.price_of("Heroic March")
        if model.has("helpless"):
            raise Impossible(f"'{model}' cannot move.")
        if not move_of(model):
            raise Impossible(f"'{model}' has no Move, so it cannot cross anything.")
        if model.mount and model.has("heavy object"):
            raise Impossible(f"'{model}': cavalry cannot carry a heavy object.")
        self.ways = {
            each: ways(each, route, move_of(each) + self.marches * march_of(each)) for each in {model, model.on_foot}
        }
        for leg, way in zip(route, self.ways[model], strict=True):
            if way.problem:
                raise Impossible(f"'{model}' cannot cross the {leg}: {way.problem}.")
        wet = [index for index, leg in enumerate(route) if leg.kind in WATER and not flies(model)]
        self.burns_until = ((wet or [len(route)])[0], 0) if self.figure.lasting_harm() else (-1, 0)

    def game(self, turns: int) -> Game[Crossed]:
        body = self.figure.start
        knocked_down = (
            body.prone and self.route[0].kind == "river" and not footing(self.figure.model).has("open", "river")
        )
        return Game(Then(self.knocked_under if knocked_down else self.begin_turn, Place(0, 0), body), self.goals, turns)

    def goals(self, end: Crossed, turn: int) -> list[tuple[float, ...]]:
        made_it = (end.outcome == self.success) - self.terms.price * end.might_spent
        return [(made_it, end.outcome not in ("drowned", "slain"), -turn, -end.might_spent)]

    def ending(self, dice: Dice, outcome: str, body: Body) -> Crossed:
        figure = self.figure
        outcome = outcome if body.vitals.wounds else "slain"
        return Crossed(outcome, figure.unhorsed(body), figure.wounds_lost(body), figure.might_spent(body))

    def way(self, place: Place, body: Body) -> Way:
        return self.ways[self.figure.now(body)][place.leg]

    def knocked_under(self, dice: Dice, place: Place, body: Body) -> Hashable:
        """Being knocked Prone in deep water forces a test of its own, before the model's turn."""
        mark, body = self.figure.take(dice, SWIM, body, penalty=1)
        return self.ending(dice, "drowned", body) if mark == FAILS else Then(self.begin_turn, place, body)

    def begin_turn(self, dice: Dice, place: Place, body: Body) -> Hashable:
        model = self.figure.now(body)
        whole = move_of(model)
        if self.marches and body.vitals.purse >= self.march_price and place.leg < len(self.route):
            where = f"before the {self.route[place.leg]}" if not place.along else f"in the {self.route[place.leg]}"
            if dice.choose(Decision(MARCH, "Heroic March", where, f"with {body.vitals.purse} Might left", by_eye=1)):
                whole, body = whole + march_of(model), body.having(body.vitals.pay(self.march_price))
        place = Place(place.leg, place.along, whole, whole, self.inches_away(place))
        if not body.prone:
            return self.advance(dice, place, body)
        dice.say("Stands up, for half its Move")
        in_water = place.leg == 0 and self.route[0].kind in WATER and not footing(model).has("open", "river")
        return Then(
            self.swim if in_water else self.advance, place._replace(move=whole // 2), body._replace(prone=False)
        )

    def lunges(self, leg: int) -> bool:
        """Whether it may go on from the start of a leg, though its test would have ended its turn."""
        return False

    def inches_away(self, place: Place) -> int:
        return 0

    def end_turn(self, dice: Dice, place: Place, body: Body) -> Hashable:
        stop = Place(place.leg, place.along)
        if stop[:2] <= self.burns_until:
            return Then(self.figure.end_phase, Then(self.next_turn, stop), body)
        return self.next_turn(dice, stop, body)

    def next_turn(self, dice: Dice, place: Place, body: Body) -> Hashable:
        ending = self.ending(dice, "unfinished", body)
        return (
            NextTurn(Then(self.begin_turn, place, self.figure.new_turn(body)), ending) if body.vitals.wounds else ending
        )

    def arrive(self, dice: Dice, place: Place, body: Body) -> Hashable:
        return self.ending(dice, self.success, body)

    def advance(self, dice: Dice, place: Place, body: Body) -> Hashable:
        """Take on the leg that the model has come to."""
        if place.leg == len(self.route) or not body.vitals.wounds:
            return self.arrive(dice, place, body)
        way = self.way(place, body)
        if way.by is By.NO_WAY:
            return self.ending(dice, "stranded", body)
        if way.by in (By.WALKING, By.DROPPING):
            return self.travel(dice, place, body, way.pace)
        at_once = way.by is By.FLYING or (way.by is By.SCURRYING and way.length <= place.whole and not place.along)
        if not place.move or ((at_once or way.by is By.LEAPING) and place.move < way.length):
            return self.end_turn(dice, place, body)
        if at_once:
            return self.travel(dice, place, body, 1)
        if not place.along and place.move < place.whole:
            left = f'with {place.move / INCH:g}" of Move left'
            if dice.choose(Decision(WAIT, f"At the {self.route[place.leg]}", left, f"with {body.vitals.purse} Might")):
                return self.end_turn(dice, place, body)
        tests = {By.SWIMMING: self.swim, By.JUMPING: self.jump, By.LEAPING: self.leap}
        return Then(tests.get(way.by, self.climb), place, body)

    def travel(self, dice: Dice, place: Place, body: Body, pace: int, goes_on: bool = True) -> Hashable:
        """Go as far along the leg as the Move allows."""
        way = self.way(place, body)
        left = place.move - (way.length - place.along) * pace
        if left < 0:
            along = place.along + place.move // pace
            dice.say('Gets {:g}" along the {}', along / INCH, self.route[place.leg])
            return self.end_turn(dice, Place(place.leg, along), body)
        dice.say("Passes the {}", self.route[place.leg])
        onward = place.onward(left if goes_on or self.lunges(place.leg + 1) else 0)
        if way.by is By.DROPPING:
            hits = falling_hits(self.figure.model, way.length)
            return Then(self.figure.hit, Then(self.land, onward), hits, FALLING_STRENGTH, True, body)
        return Then(self.advance, onward, body)

    def land(self, dice: Dice, place: Place, body: Body) -> Hashable:
        """Cavalry at the foot of a long descent."""
        if body.mount and body.mount.wounds:
            return Then(self.advance, place, body)
        return Then(self.figure.thrown, Then(self.dismounted, place), body)

    def dismounted(self, dice: Dice, place: Place, mark: int, body: Body) -> Hashable:
        on_foot = move_of(self.figure.now(body)) - (place.whole - place.move)
        return Then(self.advance, place._replace(move=max(0, on_foot) if mark == EXCELS else 0), body)

    def swim(self, dice: Dice, place: Place, body: Body) -> Hashable:
        mark, body = self.figure.take(dice, SWIM, body)
        if mark == FAILS:
            return self.ending(dice, "drowned", body)
        return Then(self.travel, place, body, 1 if mark == EXCELS else 2)

    def jump(self, dice: Dice, place: Place, body: Body) -> Hashable:
        mark, body = self.figure.take(dice, JUMP, body)
        if mark == FAILS:
            dice.say("Stumbles at the {}", self.route[place.leg])
            return Then(self.stumble, Then(self.end_turn, Place(place.leg, 0)), body)
        return self.travel(dice, place, body, 1, goes_on=mark == EXCELS)

    def stumble(self, dice: Dice, then: Then, body: Body) -> Hashable:
        """After a Jump or Leap of 1, a rider is Knocked Flying."""
        if not body.mount or not body.vitals.wounds:
            return then.given(body)
        if self.terms.edition.rider_rolls_to_stay_on and dice.roll(AT_LEAST[2], "To stay in the saddle"):
            return then.given(body)
        return Then(self.figure.knock_down, then, body)

    def leap(self, dice: Dice, place: Place, body: Body) -> Hashable:
        mark, body = self.figure.take(dice, LEAP, body)
        if mark == FAILS:
            return self.fall(dice, Then(self.stumble, Then(self.ending, "stranded")), self.route[place.leg].depth, body)
        return self.travel(dice, place, body, 1, goes_on=mark == EXCELS)

    def climb(self, dice: Dice, place: Place, body: Body) -> Hashable:
        way = self.way(place, body)
        mark, body = self.figure.take(dice, CLIMB, body)
        if mark != FAILS:
            return self.travel(dice, place, body, way.pace, goes_on=mark == EXCELS)
        if self.route[place.leg].kind == "descent":
            height, foot = way.length - place.along, Then(self.advance, place.onward(0))
        else:
            height, foot = place.along, Then(self.end_turn, Place(place.leg, 0))
        return self.fall(dice, Then(self.figure.knock_down, foot), height, body)

    def fall(self, dice: Dice, then: Then, height: int, body: Body) -> Hashable:
        dice.say('Falls {:g}"', height / INCH)
        return Then(self.figure.hit, then, falling_hits(self.figure.now(body), height), FALLING_STRENGTH, False, body)

    def told(self) -> Iterator[Line | str]:
        figure, start = self.figure, self.figure.start
        yield Line(figure.scene, ("move", "terrain", "might", "profile", *["heroic action"] * self.marches))
        yield from figure.unlisted("Heroic March")
        if start.prone and self.route[0].kind in WATER:
            yield figure.test_line(SWIM, start, *["−1 knocked Prone in deep water"] * (self.route[0].kind == "river"))
        body = start
        for index, leg in enumerate(self.route):
            for each in dict.fromkeys((start, body)):
                way = self.way(Place(index, 0), each)
                by = By.CLIMBING if way.by is By.SCURRYING and way.length > move_of(figure.now(each)) else way.by
                yield from [figure.test_line(TESTS[by], each)] if by in TESTS else ()
                if by in (By.LEAPING, By.CLIMBING, By.DROPPING) or (by is By.JUMPING and each.mount):
                    yield from figure.hit_lines(FALLING_STRENGTH, by is By.DROPPING)
                    yield Line(figure.scene, ("knocked down",))
                    body = figure.afoot(start) if leg.kind != "gap" else body
        for effect in figure.lasting_harm():
            yield from figure.hit_lines(effect.get("strength"))
