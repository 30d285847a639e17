"""A fight, round by round: declarations, the duel, the strikes and the End phase."""

from functools import cache, partial
from typing import Any

from ...engine.dice import D6, Decision, Dice, NextTurn, Then
from ...engine.large.large_game import LargeGame
from ...engine.large.pieces import Change, Go, Position, Roll, Tag
from ...engine.small.game import Game
from ...models.model import Model
from ...models.resolver import ask
from ...support.errors import Impossible
from ..rolls import spend
from ..terms import Terms
from ..vitals import Body, Vitals
from .after_duel import Striking
from .before_duel import Duelling
from .declarations import EARLY, FIGHT_HOOKS, STRIKE_HOOKS, Declaring
from .endings import Fought, Wounded, fought, with_first_duel, wounded
from .fading import faded, rounds_of_will
from .fighters import Combatant, Fighter, Spot, at, left_with, paying, purse_of, ways_to_hold
from .harming import Harming
from .line_up import LineUp
from .telling import Telling

MOST_WAYS_TO_HOLD_MIGHT = 1_000  # in best play of several rounds, which has a duel to explore for each


def rested(fighter: Fighter, won: bool, fades: bool) -> Fighter:
    """A Prone winner stands, and all that lasted one round is forgotten."""
    vitals, mount, prone, forfeit = fighter.body
    if fades and vitals.wounds:
        vitals = vitals._replace(will=max(0, vitals.will - 1), wounds=vitals.wounds if vitals.will > 1 else 0)
    if not vitals.wounds:
        return Fighter(Body(Vitals(0, 0, vitals.might), mount and Vitals(1), False, forfeit), used=fighter.used)
    stays_down = prone and (not won or "paralysed" in fighter.afflictions)
    return fighter.between_rounds(Body(vitals, mount, stays_down, forfeit))


def renewed(fighter: Fighter, who: Combatant) -> Fighter:
    """As it begins another round."""
    return Fighter(who.new_turn(fighter.body), *fighter[1:4], present=True)


def awake(fighter: Fighter, spent: int) -> Fighter:
    return paying(fighter, spent)._replace(
        afflictions=tuple(name for name in fighter.afflictions if name != "paralysed")
    )


@cache
def recovery(purse: int) -> Game[int | None]:
    """A paralysed model wakes on a 6. It gives the Might that this took, or None."""

    def roll(dice: Dice) -> int | None:
        short = 6 - dice.roll(D6, "To recover")
        options = ((None, "keep your Might"), (short, spend(short)))
        if 0 < short <= purse:
            return dice.choose(Decision(options, "To recover", f"on a {6 - short}", by_eye=1))  # type: ignore[no-any-return]
        return None if short else 0

    return Game(Then(roll), lambda spent, turn: [(spent is not None,)])


class Fight:
    """With `best`, every choice serves the whole fight. With `whole=False`, side a has already won the duel."""

    def __init__(self, terms: Terms, a: list[Model], b: list[Model], *, whole: bool = True, best: bool = False) -> None:
        self.terms, self.line_up = terms, LineUp(terms, a, b, whole=whole, best=best)
        self.declaring = Declaring(self.line_up, FIGHT_HOOKS if whole else STRIKE_HOOKS)
        self.harming, self.duelling = Harming(self.line_up), Duelling(self.line_up)
        self.striking = [Striking(self.line_up, self.declaring, self.harming, winner) for winner in (0, 1)]
        self.telling = Telling(self.line_up, self.declaring, self.harming, (0, 1) if whole else (0,))
        self.lasts = {side: will for side in (0, 1) if best and (will := rounds_of_will(self.line_up, side))}
        self.pieces = tuple(
            left_with(each, each.body.vitals._replace(will=0)) if side in self.lasts else each
            for side, fighters in enumerate(self.line_up.opening)
            for each in fighters
        )
        self.has_choices = best or any(not choice.forced for _, choice in self.declaring.choices)

    def game(self, rounds: int) -> LargeGame:
        start, stakes = Then(self.begin_round, True), self.stakes if self.has_choices else None
        points = sum(purse_of(each) + each.body.vitals.fate for each in self.pieces)
        few = points + len(self.pieces) < (9 if rounds == 1 else 5)
        rounds = min([rounds, *self.lasts.values()])
        gone = tuple(side for side, will in self.lasts.items() if will == rounds)
        at_last = partial(faded, self.line_up, gone) if gone else None
        game = LargeGame(start, self.pieces, rounds, stakes, with_first_duel, at_last, whole=self.line_up.best, few=few)
        if self.line_up.best and rounds > 1:
            game.sprawling = ways_to_hold(map(purse_of, self.pieces)) > MOST_WAYS_TO_HOLD_MIGHT
        return game

    def stakes(self, end: Fought) -> tuple[float, ...]:
        """The chance to prevail less the enemy's, then the better of the Wounds, then the better of the Might."""
        edge, price = end.b_slain - end.a_slain, self.terms.price
        a, b = end.a_might_spent, end.b_might_spent
        return edge - price * a, -edge - price * b, end.b_wounds - end.a_wounds, b - a

    def begin_round(self, position: Position, first: bool) -> Any:
        if (refunds := self.declaring.calling.refunds).exist:
            return refunds.first_points(position, Then(self.declaring.choose, Then(self.clash, first), EARLY, 0))
        return self.declaring.choose(position, Then(self.clash, first), EARLY, 0)

    def clash(self, position: Position, first: bool) -> Any:
        if "before duel" in self.line_up.points:
            sides = self.line_up.poses(position)
            engaged = self.line_up.engaged(sides, 0) + self.line_up.engaged(sides, 1)
            if harms := self.harming.dealt("before duel", sides, engaged):
                return self.harming.inflict(position, Then(self.harming.unsaddle, Then(self.join, first)), harms)
        return self.join(position, first)

    def join(self, position: Position, first: bool) -> Any:
        """A side whose enemies fell before the duel counts as its winner."""
        sides = self.line_up.poses(position)
        for side in (0, 1):
            if not self.line_up.engaged(sides, 1 - side):
                return Go(Tag(Then(self.end_round, side), side) if first else Then(self.end_round, side))
        return self.declaring.begin(position, Then(self.duelling.begin, Then(self.won, first)))

    def won(self, first: bool, winner: int, changes: tuple[Change, ...]) -> Go:
        step = Then(self.striking[winner].begin, Then(self.end_round, winner))
        return Go(Tag(step, winner) if first else step, changes)

    def end_round(self, position: Position, winner: int) -> Go:
        changes = (
            self.line_up.change(spot, rested, spot[0] == winner, self.fades(position, spot, spot[0] == winner))
            for spot in self.line_up.spots
        )
        return Go(Then(self.end_phase, 0), tuple(changes))

    def fades(self, position: Position, spot: Spot, won: bool) -> bool:
        if "fading" not in self.line_up.points or not self.line_up.who(spot).engaged or spot[0] in self.lasts:
            return False
        scene = self.line_up.scene(self.line_up.poses(position), spot)
        return ask("fading", scene if won else scene.stating("lost the duel")).has("loses_will")

    def end_phase(self, position: Position, done: int) -> Any:
        """Burn each model that is ablaze, then go on if both sides stand."""
        line_up, sides = self.line_up, self.line_up.poses(position)
        for index, spot in enumerate(line_up.spots[done:], done):
            fighter, who = at(sides, spot), line_up.who(spot)
            if fighter.body.vitals.wounds and (fighter.afflictions or "end phase" in line_up.points):
                figure = line_up.figure(who.scene._replace(model=who.stance(fighter)), fighting=False)
                recover = Then(self.recover, index)
                if figure.lasting_harm():
                    return self.harming.alone(position, recover, spot, figure, figure.end_phase)
                return self.recover(position, index)
        if not line_up.engaged(sides, 0) or not line_up.engaged(sides, 1):
            return fought(position, line_up)
        changes = (line_up.change(spot, renewed, line_up.who(spot)) for spot in line_up.taking_part(sides))
        return Go(NextTurn(Then(self.begin_round, False), Then(fought, line_up)), tuple(changes))

    def recover(self, position: Position, index: int) -> Any:
        spot = self.line_up.spots[index]
        fighter = at(self.line_up.poses(position), spot)
        if "paralysed" not in fighter.afflictions or not fighter.body.vitals.wounds:
            return self.end_phase(position, index + 1)
        return Roll(recovery(self.line_up.look(position, spot, purse_of)), Then(self.recovered, index), first=spot[0])

    def recovered(self, index: int, spent: int | None) -> Go:
        changes = () if spent is None else (self.line_up.change(self.line_up.spots[index], awake, spent),)
        return Go(Then(self.end_phase, index + 1), changes)

    def strikes_only(self) -> LargeGame:
        """The strikes of a duel that side a has won."""
        for place, who in enumerate(self.line_up.sides[0]):
            scene = self.line_up.scene(self.line_up.opening, (0, place))
            if who.start.prone or (who.model.has("shielding") and not ask("strike", scene).has("while_shielding")):
                raise Impossible(f"'{who.model}' makes no strikes: it is Prone or shielding.")

        def stakes(end: Wounded) -> tuple[float, ...]:
            slain = end.outcome == "slain"
            return slain, -slain, end.wounds, end.target_might_spent - end.might_spent

        start = Then(self.declaring.begin, Then(self.striking[0].begin, Then(wounded, self.line_up)))
        return LargeGame(
            Then(self.declaring.choose, start, EARLY, 0), self.pieces, 1, stakes if self.has_choices else None
        )
