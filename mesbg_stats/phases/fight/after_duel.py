"""What follows a won duel: knock-downs, strikes and their stand-ins, and the harm that comes after them.

Might is spent inside smaller games, so these phases only say which games are played, and in what order.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from ...engine.dice import AT_LEAST, D3, Decision, Dice, Then
from ...engine.large.pieces import Go, Position, Roll, choice, resume
from ...engine.small.game import Game
from ...models.resolver import ask
from ...rulebook.verbs import A_LOST_WOUND, A_STRIKE, USUAL
from ..harms import Harm
from ..vitals import Vitals
from .declarations import Declaring
from .duel_tricks import TOOK_A_RISK
from .fighters import (
    ACTION,
    CHANGE,
    STUNNED,
    Fighter,
    Sides,
    Spot,
    at,
    done_striking,
    has_might,
    left_with,
    setting,
)
from .harming import Dealt, Harming
from .line_up import LineUp
from .strikes.batches import Told
from .strikes.strikers import Strikers, Task

AFTERMATH = {"after strikes", "missed", "after losing", "slain", "backlash"}


class Regain(NamedTuple):
    """A point that a kill earns."""

    spot: Spot
    store: str
    roll: int
    rule: str
    or_fate: bool = False  # in place of a point that it does not lack


Work = tuple[Task | Dealt | Regain, ...]


def lacks(fighter: Fighter, store: str, full: Vitals) -> bool:
    held = getattr(fighter.body.vitals, store) + fighter.body.forfeit * (store == "might")
    return bool(held < getattr(full, store))


def has_just_fallen(fighter: Fighter) -> bool:
    return fighter.present and not fighter.body.vitals.wounds


def regaining(fighter: Fighter, store: str) -> Fighter:
    return left_with(fighter, fighter.body.vitals._replace(**{store: getattr(fighter.body.vitals, store) + 1}))


@cache
def steeling(strong: bool, pierces: int, rolled: bool, staked: bool) -> Game[int]:
    """What Heroic Strength adds, and what a Piercing Strike adds (`pierces` is 1) or takes away (-1)."""

    def roll(dice: Dice) -> int:
        change = dice.roll(D3, "Heroic Strength (D3)") if strong else 0
        if staked:
            change -= dice.roll(D3, "Defence that was staked (D3)")
        return change + (pierces * dice.roll(D3, "Piercing Strike (D3)") if pierces and rolled else pierces)

    return Game(Then(roll))


class Striking:
    """One side striking the other. Each phase goes on with `then` when it is done."""

    def __init__(self, line_up: LineUp, declaring: Declaring, harming: Harming, winner: int) -> None:
        self.line_up, self.declaring, self.harming, self.terms = line_up, declaring, harming, line_up.terms
        self.winner, self.loser, self.strikers = winner, 1 - winner, Strikers(line_up, harming, winner)

    def standing(self, sides: Sides) -> list[Spot]:
        """The engaged winners that are on their feet."""
        return [spot for spot in self.line_up.engaged(sides, self.winner) if not at(sides, spot).body.prone]

    def mighty(self, position: Position, spots: list[Spot] | tuple[Spot, ...]) -> set[Spot]:
        """Which of some winners have Might, if there are several to tell apart."""
        return {spot for spot in spots if len(spots) > 1 and self.line_up.look(position, spot, has_might)}

    def begin(self, position: Position, then: Then) -> Any:
        if self.line_up.solves(position) and (idle := self.idle_actions(self.line_up.poses(position))):
            return Go(Then(self.floor, then), tuple(self.line_up.change(spot, setting, ACTION, "") for spot in idle))
        return self.floor(position, then)

    def idle_actions(self, sides: Sides) -> list[Spot]:
        """The models whose heroic action can no longer matter. It is forgotten, so that equal positions meet."""
        idle = {self.loser: "Heroic Strength", self.winner: "" if self.line_up.points & AFTERMATH else "Heroic Defence"}
        return [
            spot
            for spot in self.line_up.spots
            if (action := at(sides, spot).action) and action == idle[spot[0]] and action not in self.line_up.asked_about
        ]

    def floor(self, position: Position, then: Then) -> Any:
        sides, rest = self.line_up.poses(position), Then(self.steel, then, 0)
        for spot in self.line_up.engaged(sides, self.winner):
            if at(sides, spot).body.prone:
                position.say("{} is Prone, and makes no strikes", self.line_up.who(spot).model.name)
        if self.line_up.solves(position):
            rest = Then(self.brutalise, rest, 0)
        if self.declaring.choices:
            rest = Then(self.declaring.choose, rest, self.winner, 0)
        harms = (*self.forfeits(sides), *self.harming.dealt("before strikes", sides, self.standing(sides)))
        return self.harming.inflict(position, rest, harms)

    def forfeits(self, sides: Sides) -> Iterator[Dealt]:
        """The hit on a loser that took a risk in the duel."""
        for spot in self.line_up.spots:
            if spot[0] == self.loser and TOOK_A_RISK in at(sides, spot).in_duel:
                ruling = ask("duel", self.line_up.scene(sides, spot))
                yield Dealt(Harm(ruling.source("risks"), hits=1, strength=ruling.least("risks")), spot, spot)

    def brutalise(self, position: Position, then: Then, done: int) -> Any:
        """Each monster that has not already given up its strikes may do so for a Brutal Power Attack."""
        sides = self.line_up.poses(position)
        for spot in self.standing(sides) if self.strikers.targets(sides) else ():
            if spot[1] < done or not self.line_up.chooses(position, spot):
                continue
            attacks = self.declaring.brutal_attacks(sides, spot)
            if attacks and not self.strikers.in_place_of_strikes(sides, spot):
                options = (("", "strike as usual"), *((name, name) for name in attacks))
                enemy = self.line_up.scene(sides, self.strikers.targets(sides)[0]).model
                occasion = "against a Trapped or Prone enemy" if enemy.has("trapped") else "against a standing enemy"
                decision = Decision(options, self.line_up.topic("Brutal Power Attack", spot), occasion, player=spot[0])
                rest = Then(self.brutalise, then, spot[1] + 1)
                return Roll(choice(decision), Then(self.declaring.take_up, rest, spot))
        return resume(position, then)

    def steel(self, position: Position, then: Then, done: int) -> Any:
        """Roll, a model at a time, what Heroic Strength and Piercing Strike add and take away."""
        sides, edition = self.line_up.poses(position), self.terms.edition
        for index, spot in enumerate(self.line_up.spots[done:], done):
            fighter, won = at(sides, spot), spot[0] == self.winner
            pierces = (self.line_up.who(spot).special == "Piercing Strike") * (1 if won else -1)
            strong = bool(won and fighter.action == "Heroic Strength" and edition.heroic_strength_die)
            staked = not won and self.has_stake(sides, spot)
            if (pierces or strong or staked) and fighter.attacks:
                game = steeling(strong, pierces, bool(edition.piercing_die) or not won, staked)
                return Roll(game, Then(self.steeled, Then(self.steel, then, index + 1), spot))
        mighty = self.mighty(position, self.line_up.in_fight(sides, self.winner))
        return self.work(position, then, self.strikers.tasks(sides, mighty))

    def has_stake(self, sides: Sides, spot: Spot) -> bool:
        if "duel" not in self.line_up.points or not self.line_up.whole:
            return False
        return ask("duel", self.line_up.scene(sides, spot)).has("stakes_defence")

    def steeled(self, then: Then, spot: Spot, change: int) -> Go:
        return Go(then, (self.line_up.change(spot, setting, CHANGE, change),))

    def work(self, position: Position, then: Then, tasks: Work) -> Any:
        if not tasks:
            return self.aftermath(position, then)
        task, rest = tasks[0], Then(self.work, then, tasks[1:])
        if isinstance(task, Dealt):
            return self.harming.inflict(position, Then(self.fed, rest, task) if task.harm.feeds else rest, (task,))
        if isinstance(task, Regain):
            return self.regain(position, rest, task)
        sides = self.line_up.poses(position)
        enemies = [task.only] if task.only else self.strikers.targets(sides)
        if not enemies or not all(at(sides, spot).body.vitals.wounds for spot in (enemies[0], task.strikers[0])):
            return resume(position, rest)
        if self.line_up.who(task.strikers[0]).special == "Stun":
            edition, monster = self.terms.edition, self.line_up.who(enemies[0]).model.has("Monster")
            die = AT_LEAST[edition.stun_monster_on if monster else edition.stun_on]
            return Roll(die, Then(self.stunned, rest, enemies[0]), "Stun")
        return self.strike(position, then, tasks[1:], task, sides, enemies)

    def fed(self, position: Position, then: Then, meal: Dealt) -> Any:
        if at(self.line_up.poses(position), meal.victim).body.vitals.wounds:
            return resume(position, then)
        return self.regain(position, then, Regain(meal.dealer, "wounds", 0, meal.harm.name))

    def strike(self, position: Position, then: Then, later: Work, task: Task, sides: Sides, enemies: list[Spot]) -> Go:
        strikers, first = task.strikers, task.strikers[0]
        rends = self.line_up.special(sides, first) == "Rend"
        counts = [1 if task.only else self.strikers.strikes_of(sides, striker, enemies[0]) for striker in strikers]
        if len(enemies) == 1 or rends or self.strikers.ruling("strike", sides, first, enemies[0]).has("one_enemy"):
            batches = 1
        else:
            batches, counts, strikers = sum(counts), [1], strikers[:1]
        marks = [self.strikers.mark(sides, first, enemy) for enemy in enemies[:batches]]
        mighty = self.mighty(position, strikers)
        aims = {
            (*mark, self.strikers.figure(sides, first, mark)): self.strikers.aim(sides, strikers, counts, mark, mighty)
            for mark in marks
        }
        tells = self.strikers.asked_about(sides, first, enemies)
        rest = Then(self.struck, then, later, first) if tells else Then(self.work, then, later)
        missed = None
        if not rends and self.strikers.is_answered(sides, first, enemies):
            batches *= next(iter(aims.values())).blows[0].dice
            aims, missed = {mark: each.die_by_die() for mark, each in aims.items()}, Then(self.answer, first)
        step = self.harming.batches.begin(rest, batches, strikers, aims, tells=tells, missed=missed)
        if later or tells or not self.can_forget(sides, marks):
            return Go(step)
        return Go(step, tuple(self.line_up.change(spot, done_striking) for spot in self.line_up.spots))

    def answer(self, position: Position, striker: Spot, target: Spot, go_on: Then, stop: Then) -> Any:
        """A target hits back for a strike that failed to wound it."""
        harms = self.harming.dealt("missed", self.line_up.poses(position), [target], [striker])
        return self.harming.inflict(position, Then(self.answered, striker, go_on, stop), harms)

    def answered(self, position: Position, striker: Spot, go_on: Then, stop: Then) -> Any:
        return resume(position, go_on if at(self.line_up.poses(position), striker).body.vitals.wounds else stop)

    def can_forget(self, sides: Sides, marks: list[tuple[Spot, bool]]) -> bool:
        """Whether nothing that was declared can matter after the last strikes: no rule follows, and no rider falls."""
        mounts = (each.body.mount for side in sides for each in side)
        falls = any(on_mount for _, on_mount in marks) or any(mount and not mount.wounds for mount in mounts)
        return not falls and not self.line_up.points & AFTERMATH and not self.line_up.fades_by_choice

    def struck(self, position: Position, then: Then, later: Work, striker: Spot, told: Told) -> Any:
        """What follows from the Wounds that one model's strikes caused, and what its kills earn."""
        sides = self.line_up.poses(position)
        if not at(sides, striker).body.vitals.wounds:
            return self.work(position, then, later)
        rends = self.line_up.special(sides, striker) == "Rend"
        hurt = [] if rends else [spot for spot, what in told if what == A_LOST_WOUND]
        for loser in dict.fromkeys(spot for spot, _ in told):
            occasions = {what for spot, what in told if spot == loser and not (rends and what == A_STRIKE)}
            later = (*self.harming.dealt("after losing", sides, [loser], [striker], occasions), *later)
            if at(sides, loser).body.vitals.wounds:
                occasions |= {USUAL} if loser in hurt else set()
                later += self.harming.dealt("after wounding", sides, [striker], [loser], occasions)
        earned: Work = ()
        for slain in (spot for spot in hurt if not at(sides, spot).body.vitals.wounds):
            effects = self.strikers.ruling("slaying", sides, striker, slain).effects
            earned += tuple(
                Regain(striker, each.get("regain"), each.get("roll", 0), each.source, each.get("or_fate", False))
                for each in effects
                if each.get("regain")
            )
            if self.strikers.reaches_support(sides, striker):
                behind = [
                    place for place, each in enumerate(self.line_up.sides[self.loser]) if each.supports == slain[1]
                ]
                later = (*(Task((striker,), (self.loser, place)) for place in behind), *later)
        return self.work(position, then, earned + later)

    def regain(self, position: Position, then: Then, due: Regain) -> Any:
        if not self.line_up.look(position, due.spot, lacks, due.store, self.line_up.who(due.spot).start.vitals):
            if due.or_fate:
                return self.regain(position, then, due._replace(store="fate", or_fate=False))
            return resume(position, then)
        return (
            Roll(AT_LEAST[due.roll], Then(self.regained, then, due), due.rule)
            if due.roll
            else self.regained(then, due, True)
        )

    def regained(self, then: Then, due: Regain, passed: bool) -> Go:
        return Go(then, (self.line_up.change(due.spot, regaining, due.store),) * passed)

    def stunned(self, then: Then, spot: Spot, passed: bool) -> Go:
        return Go(then, (self.line_up.change(spot, setting, STUNNED, 2),) * passed)

    def aftermath(self, position: Position, then: Then) -> Any:
        """What the winners and the losers deal once the strikes are over. Then riders are thrown."""
        harms: tuple[Dealt, ...] = ()
        if self.line_up.points & AFTERMATH:
            sides = self.line_up.poses(position)
            losers = self.line_up.engaged(sides, self.loser)
            harms = self.harming.dealt("after strikes", sides, self.standing(sides))
            harms += self.harming.dealt("after losing", sides, losers)
            fallen = [spot for spot in self.line_up.spots if spot[0] == self.loser and has_just_fallen(at(sides, spot))]
            harms += self.harming.dealt("slain", sides, fallen)
            harms += tuple(each for spot in losers for each in self.harming.dealt("backlash", sides, [spot], [spot]))
        return self.harming.inflict(position, Then(self.harming.unsaddle, then), harms)
