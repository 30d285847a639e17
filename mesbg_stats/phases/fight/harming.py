"""Harm that rules deal in a fight: on a charge, on winning or losing, or in place of strikes."""

from collections.abc import Collection, Hashable
from functools import cache
from typing import Any, NamedTuple

from ...engine.dice import AT_LEAST, D6, Dice, Then
from ...engine.large.pieces import Go, Position, Roll, resume
from ...engine.small.game import Game
from ...models.model import Model
from ...models.resolver import ask, characteristic
from ...models.scene import Scene
from ...rulebook.verbs import USUAL
from ..courage import nerve
from ..figure import Figure
from ..harms import Harm, harm_of
from ..vitals import Body, Vitals
from .before_duel import standing_firm
from .fighters import Fighter, Sides, Spot, at, body_of, left_with, vitals_of
from .line_up import LineUp
from .strikes.batches import StrikeBatches
from .strikes.eager import Aim, aim
from .strikes.needs import Strike, blow
from .strikes.rolling import Blow

MOST_REPEATS = 12  # of a hit that goes on while it wounds: only saves could draw it out further


class Dealt(NamedTuple):
    harm: Harm
    dealer: Spot
    victim: Spot


class Harming:
    """Each phase goes on with `then` when it is done."""

    def __init__(self, line_up: LineUp) -> None:
        self.line_up, self.batches, self.points = line_up, StrikeBatches(line_up), line_up.points

    def dealt(
        self,
        hook: str,
        sides: Sides,
        dealers: list[Spot],
        victims: list[Spot] | None = None,
        occasions: Collection[str] = (USUAL,),
    ) -> tuple[Dealt, ...]:
        """What some models deal at a hook. One that only knocks down is dealt once, however many can."""
        found: dict[object, Dealt] = {}
        for dealer in dealers if hook in self.points else ():
            scene = self.line_up.scene(sides, dealer)
            for victim in self.line_up.in_fight(sides, 1 - dealer[0]) if victims is None else victims:
                is_exposed = victims is not None or self.line_up.who(victim).engaged
                seen = scene if victim == dealer else scene.against(self.line_up.scene(sides, victim).model)
                for effect in ask(hook, seen).effects:
                    mount = at(sides, dealer).body.mount
                    harm = harm_of(effect, mount.wounds if mount else 0)
                    if harm.upon not in occasions or not (is_exposed or effect.get("supporters")):
                        continue
                    only_floors = harm == Harm(harm.name, inflicts="prone")
                    key = (
                        victim
                        if only_floors and effect.get("each")
                        else (dealer, effect.group, effect.get("each") and victim)
                    )
                    if harm != Harm(harm.name):
                        found.setdefault((key, victim) if harm.bludgeons else key, Dealt(harm, dealer, victim))
        if clubs := [each for each in found.values() if each.harm.bludgeons]:
            return (max(clubs, key=lambda each: self.toughness(each.victim)),)
        return tuple(found.values())

    def toughness(self, spot: Spot) -> int:
        model = self.line_up.who(spot).model
        return model.wounds + model.fate

    def pick_up(self, then: Then, sides: Sides, dealt: Dealt) -> Go:
        """The toughest enemy is the club, and loses its mount. The frailest is beaten first."""
        club = dealt.victim
        others = sorted((spot for spot in self.line_up.engaged(sides, club[0]) if spot != club), key=self.toughness)
        swing = Then(self.swing, then, dealt._replace(harm=dealt.harm._replace(bludgeons=False)), tuple(others), None)
        return Go(swing, (self.line_up.change(club, unseated, self.line_up.who(club)),))

    def swing(self, position: Position, then: Then, dealt: Dealt, others: tuple[Spot, ...], last: Spot | None) -> Any:
        """It goes on for as long as it slays, even with a body. A club that lives is left Prone."""
        if not others or (last and at(self.line_up.poses(position), last).body.vitals.wounds):
            return self.afflict(position, then, dealt._replace(harm=Harm(dealt.harm.name, inflicts="prone")))
        rest = Then(self.swing, then, dealt, others[1:], others[0])
        return self.inflict(position, rest, (dealt._replace(victim=others[0]), dealt))

    def figure(self, sides: Sides, dealt: Dealt) -> Figure:
        return self.line_up.figure(self.line_up.scene(sides, dealt.victim))

    def inflict(self, position: Position, then: Then, harms: tuple[Dealt, ...]) -> Any:
        """Deal some harms in turn."""
        if not harms:
            return resume(position, then)
        sides, dealt = self.line_up.poses(position), harms[0]
        harm, body = dealt.harm, at(sides, dealt.victim).body
        rest = Then(self.inflict, then, harms[1:]) if harms[1:] else then
        if not body.vitals.wounds:
            return resume(position, rest)
        if harm.bludgeons:
            return self.pick_up(rest, sides, dealt)
        if harm.unless_brave:
            vitals = self.line_up.look(position, dealt.victim, vitals_of)._replace(might=0, free=0)
            test = standing_firm(nerve(self.line_up.scene(sides, dealt.victim)), vitals, 0)
            return Roll(test, Then(self.tested, rest, dealt), first=dealt.victim[0])
        lead = None
        if harm.contest or harm.margin:
            ours, theirs = (self.line_up.scene(sides, spot) for spot in (dealt.dealer, dealt.victim))
            grip = ours.model.two_handed and self.line_up.who(dealt.dealer).special == "Bash"
            lead = characteristic("strength", ours) + grip - characteristic("strength", theirs)
        landed = Then(self.landed, rest, dealt, bool(body.mount))
        if harm.roll or harm.rolls_hits or lead is not None:
            return Roll(coming_off(harm, lead), landed)
        return self.landed(rest, dealt, bool(body.mount), harm)

    def tested(self, then: Then, dealt: Dealt, end: tuple[bool, Vitals]) -> Go:
        """Will may be spent on the test. Might is worth more than one hit, and is kept."""
        failed = Then(self.inflict, then, (dealt._replace(harm=dealt.harm._replace(unless_brave=False)),))
        return Go(then if end[0] else failed, (self.line_up.change(dealt.victim, with_will, end[1]),))

    def landed(self, then: Then, dealt: Dealt, mounted: bool, harm: Harm | None) -> Go:
        if not harm:
            return Go(then)
        marks = ((False, True) if harm.both and mounted else (False,)) if harm.hits or harm.wounds else ()
        return Go(Then(self.hurt, then, dealt._replace(harm=harm), marks))

    def hurt(self, position: Position, then: Then, dealt: Dealt, marks: tuple[bool, ...]) -> Any:
        """`marks` says who is still to be hurt: the rider (False) and the mount (True)."""
        if not marks:
            return self.afflict(position, then, dealt)
        harm, hit = dealt.harm, Then(self.hit, Then(self.hurt, then, dealt, marks[1:]), dealt, marks[0])
        if not harm.wounds:
            return resume(position, hit)
        figure = self.figure(self.line_up.poses(position), dealt)
        return self.alone(position, hit, dealt.victim, figure, figure.wounded, (harm.damage,) * harm.wounds, marks[0])

    def hit(self, position: Position, then: Then, dealt: Dealt, on_mount: bool) -> Any:
        harm, dealer, victim = dealt
        if not harm.hits:
            return resume(position, then)
        position.say("{}: Strength {}", harm.name, harm.strength)
        sides, payer = self.line_up.poses(position), None if harm.unaided or dealer == victim else dealer
        if harm.as_strikes:
            return Go(self.batches.begin(then, harm.hits, (payer,), self.strikes(sides, dealt)))
        figure = self.figure(sides, dealt)
        hits = Blow(harm.hits, figure.hit_tests(harm.strength, figure.scene, on_mount), harm.damage)
        aims = {(victim, on_mount, figure): aim((hits,), figure.frailty(on_mount), harm.repeats)}
        return Go(self.batches.begin(then, MOST_REPEATS if harm.repeats else 1, (payer,), aims))

    def strikes(self, sides: Sides, dealt: Dealt) -> dict[tuple[Spot, bool, Figure], Aim]:
        """Strikes that have none of their dealer's rules. Once its victim falls, the rest go to the next."""
        harm, terms = dealt.harm, self.line_up.terms
        striker, aims = Scene(Model(harm.name, terms.edition, strength=harm.strength)), {}
        for victim in (spot for spot in self.line_up.engaged(sides, dealt.victim[0]) if spot >= dealt.victim):
            strike = Strike.between(striker, self.line_up.scene(sides, victim), False, False, 0, 0)
            one, figure = blow(terms, strike), self.line_up.figure(strike.target)
            one = one._replace(dice=1 if harm.as_strikes == "never doubled" else one.dice, damage=harm.damage)
            aims[victim, False, figure] = aim((one,), figure.frailty(False))
        return aims

    def afflict(self, position: Position, then: Then, dealt: Dealt) -> Any:
        name, victim, sides = dealt.harm.inflicts, dealt.victim, self.line_up.poses(position)
        if dealt.harm.floors:
            then = Then(self.afflict, then, dealt._replace(harm=Harm(dealt.harm.name, inflicts="prone")))
        if not name or not at(sides, victim).body.vitals.wounds:
            return resume(position, then)
        figure = self.figure(sides, dealt)
        if name != "prone":
            position.say("{} is {}", figure.model.name, name)
        falls = Then(self.fall, then, victim, figure) if name in ("prone", "paralysed") else then
        return Go(falls, (self.line_up.change(victim, afflicted, name),))

    def fall(self, position: Position, then: Then, spot: Spot, figure: Figure) -> Roll:
        return self.alone(position, then, spot, figure, figure.knock_down)

    def unsaddle(self, position: Position, then: Then, done: int = 0) -> Any:
        """Throw the riders whose mounts are slain, one at a time."""
        for index, spot in enumerate(self.line_up.spots[done:], done):
            if self.line_up.who(spot).start.mount and self.line_up.look(position, spot, has_lost_its_mount):
                figure = self.line_up.figure(self.line_up.scene(self.line_up.poses(position), spot))
                return self.alone(position, Then(self.unsaddle, then, index + 1), spot, figure, figure.check_saddle)
        return resume(position, then)

    def alone(
        self, position: Position, then: Then, spot: Spot, figure: Figure, phase: Any, *arguments: Hashable
    ) -> Roll:
        """Play one of a figure's own phases, in which it is player 1."""
        game = figure.alone(phase, *arguments, self.line_up.look(position, spot, body_of))
        return Roll(game, Then(self.left_as, then, spot), first=1 - spot[0])

    def left_as(self, then: Then, spot: Spot, body: Body) -> Go:
        return Go(then, (self.line_up.change(spot, Fighter.having, body),))


@cache
def coming_off(harm: Harm, lead: int | None) -> Game[Harm | None]:
    """What a harm comes to after its rolls, and any contest of Strength in which its dealer has that lead."""

    def roll(dice: Dice) -> Harm | None:
        if harm.roll and not dice.roll(AT_LEAST[harm.roll], harm.name):
            return None
        margin = 0 if lead is None else lead - dice.roll(D6, f"To stand the {harm.name}") + dice.roll(D6, harm.name)
        if margin < 0:
            return None
        hits = dice.roll(D6, f"{harm.name}: how many") if harm.rolls_hits else harm.hits
        return harm._replace(hits=hits, wounds=harm.wounds + margin * harm.margin)

    return Game(Then(roll))


def with_will(fighter: Fighter, left: Vitals) -> Fighter:
    return left_with(fighter, fighter.body.vitals._replace(will=left.will, free_will=left.free_will))


def unseated(fighter: Fighter, figure: Figure) -> Fighter:
    return fighter.having(figure.afoot(fighter.body, fighter.body.prone))


def afflicted(fighter: Fighter, name: str) -> Fighter:
    if name != "prone":
        fighter = fighter._replace(afflictions=tuple(sorted({*fighter.afflictions, name})))
    floors = name in ("prone", "paralysed") and not fighter.body.prone
    return fighter._replace(floored=True) if floors else fighter


def has_lost_its_mount(fighter: Fighter) -> bool:
    return bool(fighter.body.mount and not fighter.body.mount.wounds)
