"""A fight, round by round: declarations, the duel, the strikes and the End phase."""

from collections import Counter
from collections.abc import Hashable
from functools import cache
from math import prod
from typing import NamedTuple

from .. import limits
from ..engine.dice import AT_LEAST, D3, D6, Dice, Die, NextTurn, Then
from ..engine.game import Game
from ..errors import Impossible
from ..units.model import Model
from ..units.parts import DUEL
from .duel import Hand, Hands, Won, duel
from .figure import BLAZE_STRENGTH
from .line_up import CHARGES, MONSTROUS, RIDES_DOWN, Combatant, Fighter, attacks_of, check_opposed, fight_of, line_up
from .rolls import held
from .strikes import replaced
from .striking import Melee, Side, Striking, engaged, in_fight
from .table import Table
from .vitals import Body, Vitals

Sides = tuple[Side, Side]
OUTCOMES: dict[tuple[int, int], str] = {
    (0, 1): "a_prevails",
    (0, 0): "both_stand",
    (1, 1): "both_slain",
    (1, 0): "b_prevails",
}
DICE = {3: D3, 6: D6}


class Fought(NamedTuple):
    outcome: str
    a_wins: bool
    b_wins: bool
    a_slain: bool
    b_slain: bool
    a_unhorsed: bool
    b_unhorsed: bool
    a_wounds: int
    b_wounds: int
    a_losses: int
    b_losses: int
    a_might_spent: int
    b_might_spent: int


class Wounded(NamedTuple):
    outcome: str
    unhorsed: bool
    wounds: int
    might_spent: int
    target_might_spent: int


@cache
def scoring(faces: tuple[int, ...]) -> Die[int]:
    return Die(*faces)


def duel_die(who: Combatant, model: Model) -> Die[int]:
    """What each face of a model's duel dice scores."""
    changes = list(model.effects(DUEL))
    if model.has("pike") and (model.has("any shield") or any(part.missile for part in model.parts)):
        changes.append(("pike with its hands full", -1))
    balanced = any(
        part.counts_as("master-forged") and (part is model.weapon or not part.counts_as("melee"))
        for part in model.parts
    )
    unwieldy = model.two_handed and not balanced and not model.has("Burly")
    six_stands = unwieldy and who.table.edition.two_handed_six_stands
    if unwieldy:
        changes.append(("two-handed, but not on a natural 6" if six_stands else "two-handed", -1))
    modifier, _ = who.table.apply(f"{model.name}'s duel dice", changes)
    return scoring(tuple(held(face + modifier + (six_stands and face == 6), who.table.floor) for face in D6.faces))


class Fight:
    def __init__(self, table: Table, a: list[Model], b: list[Model], *, whole: bool = True) -> None:
        self.table, self.sprawling = table, False
        self.sides = (line_up(table, a, whole_fight=whole), line_up(table, b))
        check_opposed(*self.sides)
        if whole:
            check_opposed(*self.sides[::-1])
        self.striking = (Striking(table, *self.sides), Striking(table, *self.sides[::-1]))
        self.start: Sides = tuple(tuple(Fighter(who.start) for who in side) for side in self.sides)  # type: ignore[assignment]

    def too_large(self, rounds: int) -> bool:
        """Whether there are too many ways for the models to stand, in the duel or between rounds, to solve them all."""
        duel = between = 1
        for side in self.sides:
            purses = [who.start.vitals.purse + 1 for who in side]
            lives = [(who.model.wounds + who.model.fate) * (1 + bool(who.model.mount)) * who.engaged for who in side]
            duel *= prod(min(purse, 4) for purse in purses)
            between *= sum(life * prod(purses[place:]) for place, life in enumerate(lives))
        banners = any(who.model.has("banner", "near banner") for side in self.sides for who in side)
        return duel * (4 if banners else 1) > limits.DUEL_POSITIONS or (rounds > 1 and between > limits.FIGHT_POSITIONS)

    def game(self, rounds: int) -> Game[Fought]:
        self.sprawling = self.too_large(rounds)
        start = Then(self.declare, Then(self.duel, None), self.start, True)
        return Game(start, turns=rounds, sprawling=self.sprawling)

    def declare(self, dice: Dice, then: Then, sides: Sides, first_round: bool) -> Hashable:
        """Pay for heroic actions, and count each model's Attacks."""
        calls = [
            [who.action for who, fighter in zip(side, fighters, strict=True) if who.action and can_pay(fighter)]
            for side, fighters in zip(self.sides, sides, strict=True)
        ]
        declared = []
        for side, fighters in enumerate(sides):
            for place in in_fight(self.sides[side], fighters):
                who, fighter = self.sides[side][place], fighters[place]
                action, body = self.heroic_action(dice, who, fighter, calls[1 - side])
                charges = self.charge(who, body, side, sides) if first_round else ""
                attacks = self.attacks(who, fighter, charges)
                fighters = replaced(fighters, place, Fighter(body, fighter.stunned, action, attacks, charges))
            declared.append(fighters)
        return then.given(tuple(declared))

    def heroic_action(self, dice: Dice, who: Combatant, fighter: Fighter, calls: list[str]) -> tuple[str, Body]:
        body = fighter.body
        master = who.model.part("Master of Battle") if calls and who.engaged else None
        if master and (not who.action or who.action in calls or not can_pay(fighter)):
            needs = int(master.details[0][0]) if master.details else 1
            if dice.roll(AT_LEAST[needs], "Master of Battle"):
                return who.action if who.action in calls else calls[0], body
        if who.action and can_pay(fighter):
            dice.say("{} declares {}", who.model.name, who.action)
            return who.action, body.having(body.vitals.pay(1))
        return "", body

    def charge(self, who: Combatant, body: Body, side: int, sides: Sides) -> str:
        model = who.now(body)
        if not model.has("charging") or not who.engaged:
            return ""
        if model.has("Monstrous Charge"):
            return MONSTROUS
        enemies = [self.sides[1 - side][place].model for place in engaged(self.sides[1 - side], sides[1 - side])]
        checked = any(enemy.has("Cavalry", "Chariot", "War Beast", "behind barrier") for enemy in enemies)
        return RIDES_DOWN if model.mount and not checked and not model.has("Timid", "in difficult terrain") else CHARGES

    def attacks(self, who: Combatant, fighter: Fighter, charges: str) -> int:
        model = who.now(fighter.body)
        if charges in (RIDES_DOWN, MONSTROUS):
            self.table.apply(f"{model.name}'s Attacks", [(charges, +1)])
        attacks = 1 if fighter.stunned or not who.engaged else attacks_of(model) + (charges in (RIDES_DOWN, MONSTROUS))
        return attacks * 2 if model.has("shielding") else attacks

    def duel(self, dice: Dice, first: int | None, sides: Sides) -> Hashable:
        return self.best_fight(dice, first, sides, 0, (0, 0))

    def best_fight(self, dice: Dice, first: int | None, sides: Sides, done: int, best: tuple[int, int]) -> Hashable:
        """Find each side's highest Fight. Each model that rolls for it is a step of its own."""
        models = [(side, place) for side in (0, 1) for place in in_fight(self.sides[side], sides[side])]
        for index, (side, place) in enumerate(models[done:], done):
            who, fighter = self.sides[side][place], sides[side][place]
            best = replaced(best, side, max(best[side], self.fight_value(dice, who, fighter, side, sides)))
            if fighter.action == "Heroic Strike" or who.special == "Feint":
                return Then(self.best_fight, first, sides, index + 1, best)
        return Then(self.roll_duel, first, sides, self.tie(sides) if best[0] == best[1] else 6 * (best[0] > best[1]))

    def fight_value(self, dice: Dice, who: Combatant, fighter: Fighter, side: int, sides: Sides) -> int:
        model = who.now(fighter.body)
        fight = 1 if fighter.stunned or who.special == "Whirl" else fight_of(model)
        enemies = engaged(self.sides[1 - side], sides[1 - side])
        if (
            len(enemies) == 1
            and self.sides[1 - side][enemies[0]].model.has("Invisible")
            and not model.has("Will of Evil")
        ):
            self.table.note(f"{model.name}'s Fight is halved, rounding up, against an Invisible enemy.")
            fight = (fight + 1) // 2
        if who.special == "Feint":
            fight = max(1, fight - dice.roll(D3, "Feint (D3)"))
        if fighter.action == "Heroic Strike":
            sides_of_die = self.table.edition.heroic_strike_die
            self.table.note(f"Heroic Strike adds D{sides_of_die} to {model.name}'s Fight, up to 10.")
            fight = min(10, fight + dice.roll(DICE[sides_of_die], f"Heroic Strike (D{sides_of_die})"))
        return fight

    def tie(self, sides: Sides) -> int:
        """Side a's chance in a roll-off, in sixths."""
        a, b = (
            any(
                (model := side[place].model).weapon and model.weapon.counts_as("Elven") and not model.has("shielding")
                for place in in_fight(side, fighters)
            )
            for side, fighters in zip(self.sides, sides, strict=True)
        )
        if a != b:
            self.table.note(f"Side {'ab'[b]}'s Elven weapon wins a roll-off 4 times in 6.")
        return 3 + a - b

    def hands(self, side: int, fighters: Side) -> tuple[Hands, tuple[int, ...], bool]:
        """A side's duel dice, the model that holds each of the first hands, and whether it has a banner."""
        heroes, others, banner = {}, Counter[Die[int]](), False
        for place in in_fight(self.sides[side], fighters):
            who, fighter = self.sides[side][place], fighters[place]
            model, purse = who.now(fighter.body), fighter.body.vitals.purse
            die = who.remembered(duel_die, model)
            if purse:
                heroes[place] = Hand(fighter.attacks, die, purse)
            else:
                others[die] += fighter.attacks
            banner |= model.has("near banner") or (model.has("banner") and not fighter.body.prone)
        if banner:
            self.table.note(f"A banner lets side {'ab'[side]} re-roll one duel die.")
        return (*heroes.values(), *(Hand(count, die, 0) for die, count in others.items())), tuple(heroes), banner

    def roll_duel(self, dice: Dice, first: int | None, sides: Sides, tie: int) -> Hashable:
        a, b = self.hands(0, sides[0]), self.hands(1, sides[1])
        hands, holders, banners = (a[0], b[0]), (a[1], b[1]), (a[2], b[2])
        by_eye = self.sprawling and any(banners) and sum(map(len, holders)) > 2
        if by_eye:
            self.table.note("With so many heroes, a banner re-rolls a spare die if it has one, or else when losing.")
        return Then(self.won, first, sides, holders).after(duel(hands, banners, tie, self.table.price, by_eye))

    def won(
        self, dice: Dice, first: int | None, sides: Sides, holders: tuple[tuple[int, ...], ...], won: Won
    ) -> Hashable:
        for side, (hand, cost) in enumerate(won.bids):
            if cost:
                place = holders[side][hand]
                fighter = sides[side][place]
                paid = fighter.having(fighter.body.having(fighter.body.vitals.pay(cost)))
                sides = replaced(sides, side, replaced(sides[side], place, paid))
        winner = won.winner
        then = Then(self.end_round, winner if first is None else first, winner)
        return Then(self.striking[winner].begin, then, Melee(sides[winner], sides[1 - winner]))

    def end_round(self, dice: Dice, first: int, winner: int, melee: Melee) -> Hashable:
        """Prone winners stand, and all that lasted one round is forgotten."""
        rested = []
        for side in (0, 1):
            fighters = melee.winners if side == winner else melee.losers
            unseen = any(enemy.model.has("Invisible") for enemy in self.sides[1 - side])
            rested.append(
                tuple(
                    self.rest(who, fighter, side == winner, unseen)
                    for who, fighter in zip(self.sides[side], fighters, strict=True)
                )
            )
        return Then(self.end_phase, first, 0, tuple(rested))

    def rest(self, who: Combatant, fighter: Fighter, won: bool, unseen: bool) -> Fighter:
        vitals, mount, prone = fighter.body
        if who.model.has("Will of Evil") and who.engaged and not unseen and vitals.wounds:
            vitals = vitals._replace(will=max(0, vitals.will - 1), wounds=vitals.wounds if vitals.will > 1 else 0)
        if not vitals.wounds:
            return Fighter(Body(Vitals(0, 0, vitals.might), mount and Vitals(1)))
        return Fighter(Body(vitals, mount, prone and not won), max(0, fighter.stunned - 1))

    def end_phase(self, dice: Dice, first: int, done: int, sides: Sides) -> Hashable:
        """Burn each model that is ablaze, then go on if both sides stand."""
        for index, (who, fighter) in enumerate(zip(self.sides[0] + self.sides[1], sides[0] + sides[1], strict=True)):
            if index >= done and who.model.has("Set Ablaze") and fighter.body.vitals.wounds:
                return Then(self.burnt, first, index, sides).after(
                    who.alone(who.hit, 1, BLAZE_STRENGTH, False, fighter.body)
                )
        ending = self.ending(first, sides)
        if ending.a_slain or ending.b_slain:
            return ending
        fresh = tuple(
            tuple(
                Fighter(who.new_turn(fighter.body), fighter.stunned)
                for who, fighter in zip(side, fighters, strict=True)
            )
            for side, fighters in zip(self.sides, sides, strict=True)
        )
        return NextTurn(Then(self.declare, Then(self.duel, first), fresh, False), ending)

    def burnt(self, dice: Dice, first: int, index: int, sides: Sides, body: Body) -> Hashable:
        both, split = sides[0] + sides[1], len(sides[0])
        both = replaced(both, index, both[index].having(body))
        return Then(self.end_phase, first, index + 1, (both[:split], both[split:]))

    def toll(self, side: int, fighters: Side) -> tuple[bool, bool, int, int, int]:
        """Whether a side is slain and whether any of it is unhorsed; its Wounds lost, models lost and Might spent."""
        standing = unhorsed = False
        wounds = losses = might = 0
        for who, fighter in zip(self.sides[side], fighters, strict=True):
            body = fighter.body
            standing = standing or (who.engaged and body.vitals.wounds > 0)
            unhorsed = unhorsed or who.unhorsed(body)
            wounds, losses, might = (
                wounds + who.wounds_lost(body),
                losses + (not body.vitals.wounds),
                might + who.might_spent(body),
            )
        return not standing, unhorsed, wounds, losses, might

    def ending(self, first: int, sides: Sides) -> Fought:
        pairs = list(zip(self.toll(0, sides[0]), self.toll(1, sides[1]), strict=True))
        return Fought(OUTCOMES[pairs[0]], first == 0, first == 1, *(figure for pair in pairs for figure in pair))  # type: ignore[arg-type]

    def strikes_only(self) -> Game[Wounded]:
        """The strikes of a duel that side a has won."""
        for who in self.sides[0]:
            if who.model.has("prone", "shielding"):
                raise Impossible(f"'{who.model}' makes no strikes: it is Prone or shielding.")

        def ending(dice: Dice, melee: Melee) -> Wounded:
            slain, unhorsed, wounds, _, might = self.toll(1, melee.losers)
            return Wounded("slain" if slain else "survived", unhorsed, wounds, self.toll(0, melee.winners)[-1], might)

        def strike(dice: Dice, sides: Sides) -> Hashable:
            return self.striking[0].begin(dice, Then(ending), Melee(*sides))

        return Game(Then(self.declare, Then(strike), self.start, True))


def can_pay(fighter: Fighter) -> bool:
    return bool(fighter.body.vitals.wounds and fighter.body.vitals.purse)
