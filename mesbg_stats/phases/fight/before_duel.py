"""What each side brings to the duel roll: its Fight, its dice, its re-rolls and its Might."""

from collections import Counter
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ...engine.dice import D3, D6, Dice, Die, Then
from ...engine.large.pieces import Go, Position, Roll
from ...engine.small.game import Game
from ...models.resolver import Ruling, ask, characteristic, reaching
from ...rulebook.verbs import ANY_DICE, ONE_A_SIDE, ONE_DIE, ONES
from ..courage import Nerve, hold_nerve, nerve
from ..rolls import held
from ..vitals import Vitals, replaced
from .duel_roll import BEST, BY_EYE, EAGER, Hand, Hands, Rerolls, Won, duel
from .duel_tricks import tricky_duel
from .fighters import ACTION, Sides, Spot, at, left_with, noting, paying, purse_of, setting, vitals_of
from .line_up import LineUp

DICE = {3: D3, 6: D6}
BANNER = "a banner"


class Best(NamedTuple):
    """A side's highest Fight, and whether a model with it wins ties."""

    fight: int = 0
    wins_ties: bool = False


class Roller(NamedTuple):
    """A model's duel dice, but for its Might."""

    spot: Spot
    hand: Hand
    takes: frozenset[object]  # the re-rolls of one die that it may take
    rerolls: bool  # whether any are its own
    aided: bool = True  # whether its Might can change them


Rollers = tuple[tuple[Roller, ...], ...]  # by side


class Holding(NamedTuple):
    hands: Hands
    holders: tuple[Spot, ...]  # of the first hands, which are one model's each
    rerolls: Rerolls


@cache
def scoring(faces: tuple[int, ...]) -> Die[int]:
    return Die(*faces)


def duel_die(ruling: Ruling, floor: bool) -> Die[int]:
    """What each face of a model's duel dice scores."""
    modifier, unless_six = ruling.total("add"), ruling.total("add_unless_six")
    return scoring(tuple(held(face + modifier + unless_six * (face < 6), floor) for face in D6.faces))


@lru_cache(maxsize=1024)
def standing_firm(test: Nerve, vitals: Vitals, price: float) -> Game[tuple[bool, Vitals]]:
    """A Courage test on which a duel turns."""

    def goals(end: tuple[bool, Vitals], turn: int) -> list[tuple[float, ...]]:
        return [(end[0] + price * end[1].might, end[1].might, end[1].will, end[1].free_will)]

    return Game(Then(hold_nerve, test, vitals), goals)


class Prowess(NamedTuple):
    """What a model's Fight value is made of."""

    side: int
    fight: int
    wins_ties: bool
    feints: bool
    strike_die: int
    fixed: int


def compare(dice: Dice, models: tuple[Prowess, ...], best: tuple[Best, Best]) -> Hashable:
    """1 if side a has the highest Fight, -1 if side b has, or 0. Each model that rolls for it is a step of its own."""
    for index, (side, fight, wins_ties, feints, strike_die, fixed) in enumerate(models):
        if feints:
            fight = max(1, fight - dice.roll(D3, "Feint (D3)"))
        if strike_die:
            fight = min(10, fight + dice.roll(DICE[strike_die], f"Heroic Strike (D{strike_die})"))
        best = replaced(best, side, max(best[side], Best(fixed or fight, wins_ties)))
        if feints or strike_die:
            return Then(compare, models[index + 1 :], best)
    return (best[0] > best[1]) - (best[0] < best[1])


@lru_cache(maxsize=1024)
def comparing(models: tuple[Prowess, ...]) -> Game[int]:
    return Game(Then(compare, models, (Best(), Best())))


@lru_cache(maxsize=4096)
def holding(rollers: tuple[Roller, ...], purses: tuple[int, ...]) -> Holding:
    """A side's duel dice. Those of a model with Might, or with a rule of its own about them, are kept apart."""
    apart: dict[Spot, tuple[Hand, frozenset[object]]] = {}
    alike = Counter[tuple[Hand, frozenset[object]]]()
    for (spot, hand, takes, rerolls, aided), purse in zip(rollers, purses, strict=True):
        if aided and (purse or rerolls or hand.minds_six or hand.risks):
            apart[spot] = hand._replace(purse=purse), takes
        else:
            alike[hand._replace(dice=0, once=False), takes] += hand.dice
    held = [*apart.values(), *((hand._replace(dice=n, once=n == 1), takes) for (hand, takes), n in alike.items())]
    sources = {source for _, takes in held for source in takes}
    taken = (tuple(index for index, (_, takes) in enumerate(held) if source in takes) for source in sources)
    return Holding(
        tuple(hand for hand, _ in held), tuple(apart), tuple(sorted(taken, key=lambda each: (len(each), each)))
    )


class Duelling:
    """`then` is a function, not a phase: it is given the winning side and the changes to make, and gives a `Go`."""

    def __init__(self, line_up: LineUp) -> None:
        self.line_up, self.terms = line_up, line_up.terms

    def ruling(self, sides: Sides, spot: Spot) -> Ruling:
        return ask("duel", self.line_up.scene(sides, spot))

    def rolling(self, sides: Sides, side: int) -> list[Spot]:
        return [spot for spot in self.line_up.in_fight(sides, side) if not self.ruling(sides, spot).has("sits_out")]

    def begin(self, position: Position, then: Then) -> Any:
        """A side with no dice loses. One that daunts the other may win without any."""
        sides = self.line_up.poses(position)
        rolling = self.rolling(sides, 0), self.rolling(sides, 1)
        for side in (1, 0):
            if not rolling[side]:
                return then[0](*then[1], 1 - side, ())
        for side in (0, 1):
            if any(self.ruling(sides, spot).has("daunts") for spot in rolling[side]):
                return self.daunt(position, then, side, sides)
        return self.face(position, then, sides, rolling)

    def daunt(self, position: Position, then: Then, side: int, sides: Sides) -> Roll:
        """The enemy that is likeliest to pass takes the test."""
        tests = {spot: nerve(self.line_up.scene(sides, spot)) for spot in self.line_up.engaged(sides, 1 - side)}
        vitals = {spot: self.line_up.look(position, spot, vitals_of) for spot in tests}
        points = {spot: each.will + each.free_will + each.purse for spot, each in vitals.items()}
        spot = min(tests, key=lambda spot: (tests[spot].needs - points[spot], tests[spot].needs))
        game = standing_firm(tests[spot], vitals[spot], self.terms.price)
        return Roll(game, Then(self.daunted, then, spot), first=spot[0])

    def daunted(self, then: Then, spot: Spot, end: tuple[bool, Vitals]) -> Any:
        changes = (self.line_up.change(spot, left_with, end[1]),)
        return Go(Then(self.undaunted, then), changes) if end[0] else then[0](*then[1], 1 - spot[0], changes)

    def undaunted(self, position: Position, then: Then) -> Any:
        sides = self.line_up.poses(position)
        return self.face(position, then, sides, (self.rolling(sides, 0), self.rolling(sides, 1)))

    def face(self, position: Position, then: Then, sides: Sides, rolling: tuple[list[Spot], list[Spot]]) -> Any:
        """Count each side's dice, and find which has the higher Fight."""
        counts = [
            {spot: at(sides, spot).attacks + self.ruling(sides, spot).total("dice") for spot in each}
            for each in rolling
        ]
        unaided = [{spot: self.ruling(sides, spot).total("unaided_dice") for spot in each} for each in rolling]
        totals = [sum(counts[side].values()) + sum(unaided[side].values()) for side in (0, 1)]
        rollers = tuple(
            tuple(
                self.roller(sides, spot, count, totals[side], totals[1 - side], aided)
                for dice, aided in ((counts[side], True), (unaided[side], False))
                for spot, count in dice.items()
                if count or aided
            )
            for side in (0, 1)
        )
        models = self.prowesses(sides, rolling)
        forced = tuple(any(self.ruling(sides, spot).has("forces_reroll") for spot in each) for each in rolling[::-1])
        strikers = tuple(spot for each in rolling for spot in each if at(sides, spot).action == "Heroic Strike")
        compared = Then(self.compared, then, rollers, forced, self.tie(sides, rolling), strikers)
        if strikers or any(model.feints for model in models):
            return Roll(comparing(models), compared)
        return compared[0](*compared[1], comparing(tuple(dict.fromkeys(models))).outcomes[0])

    def prowesses(self, sides: Sides, rolling: tuple[list[Spot], list[Spot]]) -> tuple[Prowess, ...]:
        """A rule may halve the best Fight of a side's engaged models, unless that is halved already."""
        found = {spot: self.prowess(sides, spot) for each in rolling for spot in each}
        for side in (0, 1):
            engaged = [spot for spot in rolling[side] if self.line_up.who(spot).engaged]
            if engaged and any(self.ruling(sides, spot).has("halves_foe") for spot in rolling[1 - side]):
                best = max(engaged, key=lambda spot: found[spot].fight)
                if not ask("fight", self.line_up.scene(sides, best)).has("halve"):
                    found[best] = found[best]._replace(fight=(found[best].fight + 1) // 2)
        return tuple(found.values())

    def prowess(self, sides: Sides, spot: Spot) -> Prowess:
        fighter, scene = at(sides, spot), self.line_up.scene(sides, spot)
        return Prowess(
            spot[0],
            1 if fighter.stunned else characteristic("fight", scene),
            ask("duel", scene).has("wins_ties"),
            self.line_up.who(spot).special == "Feint",
            self.terms.edition.heroic_strike_die * (fighter.action == "Heroic Strike"),
            ask("fight", scene).least("fixed"),
        )

    def tie(self, sides: Sides, rolling: tuple[list[Spot], list[Spot]]) -> int:
        """Side a's chance in a roll-off, in sixths."""
        scenes = [[self.line_up.scene(sides, spot) for spot in each] for each in rolling]
        a, b = (
            any(scene.weapon and scene.weapon.counts_as("Elven") for scene in ours)
            and not any(ask("duel", scene).has("no_elven") for scene in theirs)
            for ours, theirs in (scenes, scenes[::-1])
        )
        return 3 + a - b

    def roller(self, sides: Sides, spot: Spot, count: int, ours: int, theirs: int, aided: bool) -> Roller:
        """A re-roll of a die that is not the model's best costs nothing, so it is one more die."""
        scene = self.line_up.scene(sides, spot)
        ruling = ask("duel", scene.stating("fewer dice") if ours < theirs else scene)
        own = (count if ruling.has("reroll", ANY_DICE) else ruling.all("reroll").count(ONE_DIE)) * aided
        minds_six = aided and any(each.get("after_six") for each, _ in reaching("strike", scene))
        risks = aided and ruling.has("risks")
        shared = [each.group for each in ruling.effects if each.get("reroll") == ONE_A_SIDE]
        if ruling.has("banner"):
            shared.append(BANNER)
        die = duel_die(ruling, self.terms.floor)
        if ruling.has("keeps_ones"):  # then no re-roll is sure to be possible
            rerolls = [*shared, *((spot, number) for number in range(min(own, count)))]
            hand = Hand(count, die, 0, count == 1, keeps_ones=True, minds_six=minds_six, risks=risks)
            return Roller(spot, hand, frozenset(rerolls), bool(own), aided)
        takes = frozenset([*shared, spot] if own >= count else shared)
        spare = min(own, count - 1)
        ones = ruling.has("reroll", ONES) and not (ours == 1 and takes)  # a lone die is re-rolled only once
        hand = Hand(count + spare, die, 0, count - spare == 1, ones, minds_six=minds_six, risks=risks)
        return Roller(spot, hand, takes, bool(own), aided)

    def compared(
        self,
        then: Then,
        rollers: Rollers,
        forced: tuple[bool, bool],
        roll_off: int,
        strikers: tuple[Spot, ...],
        lead: int,
    ) -> Go:
        """A Heroic Strike has now done its work, and is forgotten unless a rule asks about it."""
        over = () if "Heroic Strike" in self.line_up.asked_about else strikers
        changes = tuple(self.line_up.change(spot, setting, ACTION, "") for spot in over)
        return Go(Then(self.roll, then, rollers, forced, 6 * (lead > 0) if lead else roll_off), changes)

    def roll(self, position: Position, then: Then, rollers: Rollers, forced: tuple[bool, bool], tie: int) -> Roll:
        a, b = (
            holding(side, tuple([self.line_up.look(position, each.spot, purse_of) for each in side]))
            for side in rollers
        )
        play = BEST if self.line_up.solves(position) else EAGER
        if position.by_eye and (a.rerolls or b.rerolls) and len(a.holders + b.holders) > 2:
            play = BY_EYE
        hands, rerolls = (a.hands, b.hands), (a.rerolls, b.rerolls)
        if any(forced) or any(hand.minds_six or hand.risks for hand in a.hands + b.hands):
            game = tricky_duel(hands, rerolls, forced, tie, self.terms.price, play)
        else:
            game = duel(hands, rerolls, tie, self.terms.price, play)
        return Roll(game, Then(self.won, then, (a.holders, b.holders)))

    def won(self, then: Then, holders: tuple[tuple[Spot, ...], ...], won: Won) -> Any:
        paid = ((holders[side][hand], cost) for side, spent in enumerate(won.spent) for hand, cost in spent)
        changes = [self.line_up.change(spot, paying, cost) for spot, cost in paid]
        changes += [self.line_up.change(holders[side][hand], noting, deed) for side, hand, deed in won.deeds]
        return then[0](*then[1], won.winner, tuple(changes))
