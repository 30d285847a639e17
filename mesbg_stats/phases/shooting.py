"""Shooting: each shot in turn rolls To Hit, gets past what is In The Way, finds its mark and rolls To Wound."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ..engine.dice import AT_LEAST, D6, Dice, Then
from ..engine.small.game import Game
from ..models.account import Line
from ..models.model import Model
from ..models.resolver import ask
from ..models.scene import Scene, without
from ..support import limits
from ..support.errors import BadInput, Impossible
from .archers import IN_THE_WAY, UNNAMED, Archer, obstacle_scores, rider_on
from .courage import hold_nerve, wits
from .fight.line_up import shieldwall_problem
from .figure import Figure, whatever_the_mark
from .rolls import NATURAL_SIX, Test, take
from .terms import Terms
from .vitals import Body, Vitals, replaced
from .wounds import PLAIN, damage_of

HOOKS = ("to hit", "siege", "shot at", "in the way", "shot", "defence", "wounded", "mount wounded", "fate")
TARGET, PASSENGER = 0, 1


class Shot(NamedTuple):
    outcome: str
    unhorsed: bool
    passenger_slain: bool
    wounds: int
    friends_hit: int
    might_spent: int
    target_might_spent: int
    losses: int


class Volley(NamedTuple):
    """How the shooting stands."""

    shooter: int
    shots: int  # that it still has
    archer: Vitals
    bodies: tuple[Body, ...]  # the model being shot at, and any passenger
    so_far: Shot  # by the shooters who have finished, and of the models slain
    used_wits: bool = False  # for the present shot
    at_weak_spot: bool = False


class Shooting:
    """Shots go at the first target listed until it is slain, and then at the next."""

    def __init__(
        self,
        terms: Terms,
        shooters: list[Model],
        targets: list[Model],
        in_the_way: Sequence[int | str],
        passenger: Model | None,
    ) -> None:
        for side, what in ((shooters, "shooters"), (targets, "targets")):
            if not 0 < (count := sum(model.count for model in side)) <= limits.MODELS:
                raise BadInput(f"A volley needs from 1 to {limits.MODELS} {what}, not {count}.")
        if passenger and (passenger.mount or not targets[0].mount or count > 1):
            raise Impossible("A passenger is a model on foot that rides behind one mounted target.")
        self.terms, self.obstacles = terms, obstacle_scores(terms, in_the_way)
        self.shooters, self.targets = (
            [each for each in side for _ in range(each.count)] for side in (shooters, targets)
        )
        self.passenger = passenger and Figure(terms, Scene(passenger, facts=frozenset({"by a shot"})), player=1)
        self.archers: dict[tuple[Model, Model], Archer] = {}
        for target in dict.fromkeys(targets):
            if problem := shieldwall_problem(Scene(target)):
                raise Impossible(f"'{target}' {problem}.")
            mark = Figure(terms, Scene(target, company(self.targets, target)))
            for model in dict.fromkeys(shooters):
                self.archers[model, target] = Archer(terms, model, company(self.shooters, model), mark, self.obstacles)

    def left_out(self) -> Iterator[str]:
        for archer in self.archers.values():
            yield from archer.left_out()
            if archer.siege.has("scatter") and len({target.text for target in self.targets}) > 1:
                yield "Scatter (the enemy's choice of another victim)"
            if archer.siege.has("both") and self.passenger:
                yield f"{archer.weapon.name} (the hit on a passenger)"

    def archer(self, volley: Volley) -> Archer:
        return self.archers[self.shooters[max(0, volley.shooter)], self.targets[volley.so_far.losses]]

    def game(self) -> Game[Shot]:
        start = Volley(-1, 0, Vitals(1), (), Shot("survived", False, False, 0, 0, 0, 0, 0))
        bodies = tuple(each.start for each in (self.archer(start).mark, self.passenger) if each)
        return Game(Then(self.next_shot, start._replace(bodies=bodies)), self.goals)

    def goals(self, end: Shot, turn: int) -> list[tuple[float, ...]]:
        price = self.terms.price
        slay = (end.losses - price * end.might_spent, end.wounds, -end.might_spent)
        survive = (-end.losses - price * end.target_might_spent, -end.wounds, -end.target_might_spent, -end.unhorsed)
        if self.shooters[0].has("at the mount"):
            return [(end.unhorsed - price * end.might_spent, *slay), survive]
        return [(*slay, end.unhorsed), survive]

    def counted(self, volley: Volley) -> Shot:
        """The toll so far, with that of the model being shot at."""
        mark, body, so_far = self.archer(volley).mark, volley.bodies[TARGET], volley.so_far
        return so_far._replace(
            unhorsed=so_far.unhorsed or mark.unhorsed(body),
            passenger_slain=not all(each.vitals.wounds for each in volley.bodies[PASSENGER:]),
            wounds=so_far.wounds + mark.wounds_lost(body),
            target_might_spent=so_far.target_might_spent + mark.might_spent(body),
            losses=so_far.losses + (not body.vitals.wounds),
        )

    def next_shot(self, dice: Dice, volley: Volley) -> Hashable:
        slain = not volley.bodies[TARGET].vitals.wounds
        volley = volley._replace(used_wits=False, at_weak_spot=False)
        if slain and volley.so_far.losses + 1 < len(self.targets):
            volley, slain = volley._replace(so_far=self.counted(volley)), False
            volley = volley._replace(bodies=(self.archer(volley).mark.start,))
        if volley.shots and not slain:
            return Then(self.fly, 0, volley._replace(shots=volley.shots - 1))
        if volley.shooter >= 0:
            spent = volley.so_far.might_spent + self.archer(volley).start.vitals.might - volley.archer.might
            volley = volley._replace(so_far=volley.so_far._replace(might_spent=spent))
        if slain or volley.shooter + 1 == len(self.shooters):
            return self.counted(volley)._replace(outcome="slain" if slain else "survived")
        volley = volley._replace(shooter=volley.shooter + 1)
        archer = self.archer(volley)
        dice.say("Shooter {}: {}", volley.shooter + 1, archer.model.name)
        shots = dice.roll(D6, "Shots") if archer.rolls_for_shots else archer.shots
        if archer.rolls_for_shots and archer.aim.has("two_dice"):
            shots = max(shots, dice.roll(D6, "Shots"))
        return Then(self.fly, 0, volley._replace(shots=shots - 1, archer=archer.vitals))

    def roll(self, dice: Dice, test: Test, volley: Volley) -> tuple[int, Volley]:
        """One of the shooter's rolls. Its wits may undo a failure In The Way."""
        archer = self.archer(volley)
        mark, vitals = take(dice, test, volley.archer)
        if mark or test.name != IN_THE_WAY or volley.used_wits or not archer.cover.has("wits"):
            return mark, volley._replace(archer=vitals)
        passed, vitals = hold_nerve(dice, wits(archer.scene), vitals)
        return int(passed), volley._replace(archer=vitals, used_wits=True)

    def fly(self, dice: Dice, passed: int, volley: Volley) -> Hashable:
        """To Hit, and then each thing In The Way."""
        archer = self.archer(volley)
        if passed == len(archer.path):
            return self.find_mark(dice, volley)
        mark, volley = self.roll(dice, archer.path[passed], volley)
        if mark == NATURAL_SIX:
            volley = volley._replace(at_weak_spot=archer.shot_at.has("weak_spot"))
        if mark == NATURAL_SIX and archer.aim.has("six_wounds"):
            return Then(self.land, TARGET, False, True, volley)
        if not mark and not passed and archer.stops_on_miss:
            volley = volley._replace(shots=0)
        return Then(self.fly, passed + 1, volley) if mark else Then(self.next_shot, volley)

    def find_mark(self, dice: Dice, volley: Volley) -> Hashable:
        """Friend or foe, rider or mount, rider or passenger."""
        archer = self.archer(volley)
        if archer.risks_a_friend:
            foe, volley = self.roll(dice, archer.in_the_way(4), volley)
            if not foe:
                dice.say("The shot hits a friend")
                so_far = volley.so_far._replace(friends_hit=volley.so_far.friends_hit + 1)
                return Then(self.next_shot, volley._replace(so_far=so_far))
        who, on_mount = TARGET, False
        if volley.bodies[TARGET].mount and not archer.siege.has("both"):  # an engine's victim loses its mount anyway
            if archer.cover.has("picks_mark"):
                on_mount = archer.model.has("at the mount")
            else:
                rider, volley = self.roll(dice, archer.in_the_way(rider_on(archer.mark.model)), volley)
                on_mount = not rider
            carried = any(body.vitals.wounds for body in volley.bodies[PASSENGER:])
            if carried and not on_mount and not dice.roll(AT_LEAST[4], "Rider or passenger"):
                who = PASSENGER
            dice.say("The shot hits the {}", "mount" if on_mount else "passenger" if who else "rider")
        return Then(self.wound, who, on_mount, volley)

    def figure(self, who: int, volley: Volley) -> Figure:
        return self.passenger if who and self.passenger else self.archer(volley).mark

    def wound(self, dice: Dice, who: int, on_mount: bool, volley: Volley) -> Hashable:
        archer, figure, body = self.archer(volley), self.figure(who, volley), volley.bodies[who]
        seen, vitals, carried, mark = figure.seen(body), volley.archer, 0, 0
        if body.prone:
            seen = seen._replace(model=seen.model.given(without=("in shieldwall",)))
        for each in archer.remembered(Archer.to_wound, figure, seen, on_mount):
            mark, left = take(dice, each, vitals, carried=carried)
            vitals, carried = left, vitals.purse - left.purse
            if not mark:
                break
        return self.land(dice, who, on_mount, bool(mark), volley._replace(archer=vitals))

    def land(self, dice: Dice, who: int, on_mount: bool, wounds: bool, volley: Volley) -> Hashable:
        figure = self.figure(who, volley)
        ruling = ask("shot", self.archer(volley).at(figure, on_mount))
        floors = ruling.has("inflicts", "prone") or ruling.has("inflicts", "paralysed")
        body = volley.bodies[who]
        if floors and ruling.has("unless_fate") and body.vitals.fate:
            dice.say("A point of Fate is given up, to escape")
            body, floors = body.having(body.vitals._replace(fate=body.vitals.fate - 1)), False
        if not wounds and not floors:
            return Then(self.next_shot, volley._replace(bodies=replaced(volley.bodies, who, body)))
        damage = (damage_of(ruling),) * wounds
        if wounds and volley.at_weak_spot and who == TARGET:
            damage = (PLAIN,) * ruling.most("at_strength", self.archer(volley).weapon.missile)
        then = Then(figure.check_saddle, Then(self.hurt, who, bool(volley.bodies[TARGET].mount), volley))
        then = Then(figure.knock_down, then) if floors else then
        return Then(figure.wounded, then, damage, on_mount, body)

    def hurt(self, dice: Dice, who: int, seated: bool, volley: Volley, body: Body) -> Hashable:
        """Take the target's new state. A passenger is thrown when the rider or the mount falls."""
        volley = volley._replace(bodies=replaced(volley.bodies, who, body))
        fell = seated and who == TARGET and not (body.mount and body.vitals.wounds)
        if fell and self.passenger and volley.bodies[PASSENGER].vitals.wounds:
            then = Then(whatever_the_mark, Then(self.hurt, PASSENGER, False, volley))
            return Then(self.passenger.thrown, then, volley.bodies[PASSENGER])
        return Then(self.next_shot, volley)

    def told(self) -> Iterator[Line | str]:
        edition = self.terms.edition
        for archer in self.archers.values():
            yield from archer.told()
            if archer.siege.has("arcs") and len(archer.obstacles) < len(self.obstacles):
                yield "Only a tree is In The Way of an Arcing Shot."
            elif len(archer.obstacles) < len(self.obstacles):
                yield "A model is not In The Way of a Large Target."
        for name, score in self.obstacles:
            if name == UNNAMED and score != 4 and not edition.obstacles_differ:
                yield f"In The Way is always 4+ in {edition.name}; your {score}+ is used all the same."
        if self.passenger:
            yield from self.passenger.hurt_lines()
        if len(self.targets) > 1:
            yield "Every shot can reach every target. They go at the first one listed until it is slain."


def company(side: list[Model], model: Model) -> tuple[Model, ...]:
    """The kinds of friend that a model has on its side."""
    return tuple(dict.fromkeys(without(tuple(side), model)))
