"""What a fight's result tells of its rules: the scenes that it can come to, and the points asked in each."""

from collections.abc import Iterator

from ...engine.large.large_game import LargeGame
from ...engine.large.pieces import Change, changed
from ...models.account import Line
from ...models.resolver import ask
from ...rulebook.verbs import FIGHT_ACTIONS
from ...support.words import listing
from ..choices import UNLIMITED
from ..figure import FALLING_STRENGTH
from .declarations import Declaring, replaces_strikes
from .fighters import Sides, Spot, at, choosing, declaring, purse_of, put
from .harming import Harming
from .line_up import LineUp
from .strikes.needs import Strike

WINNING = ("model", "profile", "might", "heroic action", "attacks", "strength", "before strikes", "after strikes")
ENGAGED = ("before duel", "fading", "slain")
STRIKING = ("instead of strikes", "after wounding", "slaying")
LOSING = ("model", "profile", "might", "heroic action", "missed", "after losing", "backlash")
BEST_COULD_DIFFER = (
    "Best play could differ: it saves Might for later rolls, and picks heroic actions, grips and Brutal Power Attacks. "
    "For that, set play to 'best'."
)


class Telling:
    """`winners` are the sides that can come to strike."""

    def __init__(self, line_up: LineUp, declaring: Declaring, harming: Harming, winners: tuple[int, ...]) -> None:
        self.line_up, self.declaring, self.harming, self.winners = line_up, declaring, harming, winners

    def told(self, game: LargeGame) -> Iterator[Line | str]:
        best = self.line_up.best and not game.sprawling
        for sides in self.moments(game.turns, best):
            for spot in self.line_up.spots:
                yield from self.of_model(sides, spot)
        yield from self.of_choices(best, game.sprawling)

    def moments(self, rounds: int, best: bool) -> Iterator[Sides]:
        """The first round, the same with each option in use, and a later one."""
        for first_round in (True, False)[: 1 + (rounds > 1)]:
            sides = self.line_up.present(self.line_up.start, first_round)
            for spot in self.line_up.spots:
                calls = self.declaring.calling.intended(sides, spot)
                calls = [call for call in calls if call.price <= purse_of(at(sides, spot))]
                sides = put(sides, spot, declaring(at(sides, spot), calls[0].action, 0)) if calls else sides
            yield sides
            for index, (_, choice) in enumerate(self.declaring.choices if first_round else ()):
                yield from (self.after(sides, self.declaring.changes(index, use)) for use in choice.options)
            if first_round and best:
                yield from (self.after(sides, (change,)) for change in self.open_to_best(sides))

    def after(self, sides: Sides, changes: tuple[Change, ...]) -> Sides:
        pieces = changed(sides[0] + sides[1], changes)
        return pieces[: len(sides[0])], pieces[len(sides[0]) :]

    def open_to_best(self, sides: Sides) -> Iterator[Change]:
        """Each declaration that only best play makes."""
        change = self.line_up.change
        for spot in self.line_up.engaged(sides, 0) + self.line_up.engaged(sides, 1):
            who = self.line_up.who(spot)
            if who.model.has("as written"):
                continue
            for call in [] if who.action else self.declaring.calling.offered(sides, spot):
                if call.price <= purse_of(at(sides, spot)):
                    yield change(spot, declaring, call.action, 0)
            if self.declaring.may_grip(sides, spot):
                yield change(spot, choosing, "two-handed")
            for name in self.declaring.brutal_attacks(sides, spot):
                yield change(spot, choosing, name)

    def best_could_differ(self) -> bool:
        """Whether anybody has Might, or anything to declare that only best play declares."""
        sides = self.line_up.opening
        might = any(purse_of(each) for side in sides for each in side)
        idle = any(replaces_strikes(each) and not each.forced for _, each in self.declaring.every_choice)
        return might or idle or any(self.open_to_best(sides))

    def of_play(self) -> Iterator[str]:
        """The note on eager play."""
        if self.best_could_differ():
            yield BEST_COULD_DIFFER

    def of_model(self, sides: Sides, spot: Spot) -> Iterator[Line | str]:
        who, scene = self.line_up.who(spot), self.line_up.scene(sides, spot)
        name, edition = who.model.name, self.line_up.terms.edition
        yield from who.unlisted(*FIGHT_ACTIONS)
        if scene.model.has("Heroic Strength") and edition.heroic_strength_die:
            yield f"Heroic Strength adds D3 to {name}'s Strength."
        if len(self.winners) > 1:
            yield Line(
                scene.stating("fewer dice") if self.may_have_fewer_dice(sides, spot) else scene,
                ("duel",),
                f"{name}'s duel dice",
            )
            yield Line(scene, ("fight", "end phase", "refund", *(ENGAGED if who.engaged else ("support",))))
            if scene.model.has("Heroic Strike"):
                yield f"Heroic Strike adds D{edition.heroic_strike_die} to {name}'s Fight, up to 10."
            if (
                scene.weapon
                and scene.weapon.counts_as("Elven")
                and not any(each.weapon and each.weapon.counts_as("Elven") for each in scene.enemies)
            ):
                yield "The only side with an Elven weapon wins a roll-off 4 times in 6."
            if ask("duel", scene).has("daunts"):
                yield from (Line(scene.of_enemy(enemy), ("courage",)) for enemy in scene.facing)
        if 1 - spot[0] in self.winners and who.engaged:
            yield Line(scene, LOSING)
        if spot[0] in self.winners:
            yield Line(scene, WINNING)
            for target in self.line_up.engaged(sides, 1 - spot[0]):
                yield from self.of_strikes(sides, spot, target)

    def may_have_fewer_dice(self, sides: Sides, spot: Spot) -> bool:
        ours, theirs = (
            sum(self.declaring.attacks(sides, each) for each in self.line_up.in_fight(sides, side))
            for side in (spot[0], 1 - spot[0])
        )
        return ours < theirs

    def of_strikes(self, sides: Sides, spot: Spot, target: Spot) -> Iterator[Line]:
        who, loser = self.line_up.who(spot), sides[target[0]][target[1]]
        special = self.line_up.special(sides, spot)
        knocks = self.harming.dealt("before strikes", sides, self.line_up.engaged(sides, spot[0]), [target])
        figure = self.line_up.figure(self.line_up.scene(sides, target))
        yield Line(self.line_up.scene(sides, spot).against(figure.model), STRIKING)
        standings = [sides]
        if any(each.harm.inflicts == "prone" for each in knocks) and not figure.never("prone"):
            yield Line(figure.scene, ("knocked down",))
            yield from figure.hit_lines(FALLING_STRENGTH) if loser.body.mount else ()
            floored = loser._replace(body=figure.afoot(loser.body, prone=True), floored=not loser.body.prone)
            sure = all(not each.harm.roll for each in knocks) and not ask("knocked down", figure.scene).effects
            standings = [put(sides, target, floored), *[sides] * (not sure)]
        for each in standings:
            scenes = self.line_up.scene(each, spot), self.line_up.scene(each, target)
            at_mount = who.model.has("at the mount") and bool(scenes[1].model.mount)
            strike = Strike.between(*scenes, at_mount, special == "Rend", 0, 0)
            if special not in ("Hurl", "Barge", "Bash", "Stun") and not scenes[0].model.has("shielding"):
                yield strike.line(self.line_up.terms)
                yield from [Line(strike.striker, (), "In The Way of the barrier (4+)")] * strike.barred
            yield Line(strike.target, ("struck", "defence"))
            yield from self.line_up.figure(strike.target).hurt_lines(at_mount)

    def of_choices(self, best: bool, by_eye: bool) -> Iterator[str]:
        idle = [
            choice.part.name
            for _, choice in self.declaring.every_choice
            if replaces_strikes(choice) and not choice.forced
        ]
        if idle and not best:
            parts = listing((f"'using ({name})'" for name in dict.fromkeys(idle)), "or")
            yield f"To give up strikes for another attack, add {parts}."
        for _, choice in self.declaring.choices:
            if replaces_strikes(choice) and not (best or choice.forced):
                continue
            how = "as soon as it can be" if choice.forced or by_eye else "where it helps most"
            limit = "" if choice.uses == UNLIMITED else ", once" if choice.uses == 1 else f", up to {choice.uses} times"
            yield f"{choice.part.name} is used {how}{limit}."
