"""Which winners strike, at whom, in what order and with what dice."""

from collections.abc import Hashable
from typing import NamedTuple

from ....models.resolver import Ruling, ask, characteristic
from ....rulebook.verbs import A_LOST_WOUND, TWICE_THE_STRIKES
from ...figure import Figure
from ..duel_tricks import ROLLED_A_SIX
from ..fighters import Sides, Spot, at
from ..harming import Dealt, Harming
from ..line_up import LineUp
from .eager import Aim, aim
from .needs import Strike, blow
from .rolling import Blow

Mark = tuple[Spot, bool]  # a loser, and whether its mount is meant

HEROES_TOGETHER = 2  # the most strikers with Might whose dice are solved as one roll


class Task(NamedTuple):
    """Some winners striking together. `only` names the target of a single strike, if it is not the first alive."""

    strikers: tuple[Spot, ...]
    only: Spot | None = None


class Strikers:
    def __init__(self, line_up: LineUp, harming: Harming, winner: int) -> None:
        self.line_up, self.harming, self.terms = line_up, harming, line_up.terms
        self.winner, self.loser = winner, 1 - winner

    def targets(self, sides: Sides) -> list[Spot]:
        losers = self.line_up.engaged(sides, self.loser)
        return [spot for spot in losers if not ask("struck", self.line_up.scene(sides, spot)).has("forbid")]

    def ruling(self, hook: str, sides: Sides, striker: Spot, target: Spot) -> Ruling:
        return ask(hook, self.line_up.scene(sides, striker).against(self.line_up.scene(sides, target).model))

    def in_place_of_strikes(self, sides: Sides, spot: Spot) -> tuple[Dealt, ...]:
        if not self.line_up.who(spot).engaged or self.line_up.scene(sides, spot).model.has("helpless", "shielding"):
            return ()
        return self.harming.dealt("instead of strikes", sides, [spot])

    def tasks(self, sides: Sides, mighty: set[Spot]) -> tuple[Task | Dealt, ...]:
        """Who strikes, in what order, and with whom. `mighty` are the winners that have Might."""
        enemies = self.targets(sides)
        first, then, together = list[Task | Dealt](), list[Task](), dict[object, list[Spot]]()
        for spot in self.line_up.in_fight(sides, self.winner) if enemies else ():
            who, ruling = self.line_up.who(spot), self.ruling("strike", sides, spot, enemies[0])
            if at(sides, spot).body.prone or (who.model.has("shielding") and not ruling.has("while_shielding")):
                continue
            if instead := self.in_place_of_strikes(sides, spot):
                first += instead
                if any(each.harm.ends for each in instead):
                    return tuple(first)
            elif ruling.has("forbid"):
                continue
            elif self.line_up.special(sides, spot) in ("Stun", "Rend"):
                first.append(Task((spot,)))
            elif ruling.has("each_enemy") or who.model.has("shielding"):
                then += [Task((spot,), enemy) for enemy in (enemies if ruling.has("each_enemy") else enemies[:1])]
            elif self.strikes_alone(sides, spot, enemies) or ruling.has("one_enemy"):
                then.append(Task((spot,)))
            elif len(enemies) > 1:
                like = (
                    then
                    and mighty.isdisjoint((spot, *then[-1].strikers))
                    and self.alike(sides, then[-1], spot, enemies[0])
                )
                then.append(Task((*(then.pop().strikers if like else ()), spot)))
            else:
                mark = self.mark(sides, spot, enemies[0])
                together.setdefault((mark, self.figure(sides, spot, mark).frailty(mark[1])), []).append(spot)
        for spots in together.values():
            heroes = [spot for spot in spots if spot in mighty]
            then.append(Task((*(spot for spot in spots if spot not in heroes), *heroes[:HEROES_TOGETHER])))
            then += [Task((spot,)) for spot in heroes[HEROES_TOGETHER:]]
        return (*first, *then)

    def alike(self, sides: Sides, task: Task, other: Spot, enemy: Spot) -> bool:
        """Whether a winner's strikes are the same as those before, and no re-roll tells them apart."""
        one = task.strikers[0]
        same = self.line_up.scene(sides, one) == self.line_up.scene(sides, other) and at(sides, one) == at(sides, other)
        rerolls = blow(self.terms, self.strike(sides, other, (enemy, False))).rerolls
        return same and not task.only and not rerolls

    def strikes_alone(self, sides: Sides, spot: Spot, enemies: list[Spot]) -> bool:
        """Whether a rule turns on what this model's own strikes did."""
        points = self.harming.points & {"slaying", "after wounding"}
        follows = any(self.ruling(hook, sides, spot, enemy).effects for hook in points for enemy in enemies)
        is_heeded = self.is_answered(sides, spot, enemies) or bool(self.occasions(sides, spot, enemies))
        return follows or self.reaches_support(sides, spot) or is_heeded

    def occasions(self, sides: Sides, spot: Spot, enemies: list[Spot]) -> set[str]:
        """What a rule asks about this model's blows, if that is not whether they took a Wound from an enemy."""
        points, rulings = self.harming.points, list[Ruling]()
        for enemy in enemies:
            if "after wounding" in points:
                rulings.append(self.ruling("after wounding", sides, spot, enemy))
            if "after losing" in points:
                rulings.append(self.ruling("after losing", sides, enemy, spot))
        return {occasion for ruling in rulings for occasion in ruling.all("upon")}

    def asked_about(self, sides: Sides, spot: Spot, enemies: list[Spot]) -> frozenset[str]:
        """All that must be told of a model's blows."""
        occasions = self.occasions(sides, spot, enemies)
        if self.line_up.special(sides, spot) != "Rend" and self.strikes_alone(sides, spot, enemies):
            occasions.add(A_LOST_WOUND)
        return frozenset(occasions)

    def is_answered(self, sides: Sides, spot: Spot, enemies: list[Spot]) -> bool:
        """Whether an enemy hits back for each of this model's strikes that fails."""
        return bool(self.harming.dealt("missed", sides, enemies, [spot]))

    def reaches_support(self, sides: Sides, spot: Spot) -> bool:
        who = self.line_up.who(spot)
        monster = who.model.has("Monster") and who.engaged and self.line_up.special(sides, spot) != "Rend"
        supported = not all(each.engaged for each in self.line_up.sides[self.loser])
        return monster and supported and self.terms.edition.monsters_strike_support

    def mark(self, sides: Sides, striker: Spot, target: Spot) -> Mark:
        mount = at(sides, target).body.mount
        return target, bool(mount and mount.wounds) and self.line_up.who(striker).model.has("at the mount")

    def strike(self, sides: Sides, striker: Spot, mark: Mark) -> Strike:
        scenes = self.line_up.scene(sides, striker), self.line_up.scene(sides, mark[0])
        rends = self.line_up.special(sides, striker) == "Rend"
        strike = Strike.between(*scenes, mark[1], rends, at(sides, striker).change, at(sides, mark[0]).change)
        return strike._replace(after_six=True) if ROLLED_A_SIX in at(sides, striker).in_duel else strike

    def figure(self, sides: Sides, striker: Spot, mark: Mark) -> Figure:
        return self.line_up.figure(self.strike(sides, striker, mark).target)

    def strikes_of(self, sides: Sides, striker: Spot, target: Spot) -> int:
        who, fighter, ruling = (
            self.line_up.who(striker),
            at(sides, striker),
            self.ruling("strike", sides, striker, target),
        )
        if self.line_up.special(sides, striker) == "Rend":
            return fighter.attacks
        attacks = fighter.attacks
        if ruling.has("one_enemy") and who.engaged:
            attacks = min(attacks, characteristic("attacks", self.line_up.scene(sides, striker), rider_alone=True))
        is_doubled = ROLLED_A_SIX in fighter.in_duel and ruling.has("after_six", TWICE_THE_STRIKES)
        return (attacks + ruling.total("strikes")) * (2 if is_doubled else 1)

    def aim(self, sides: Sides, strikers: tuple[Spot, ...], counts: list[int], mark: Mark, mighty: set[Spot]) -> Aim:
        each = [blow(self.terms, self.strike(sides, striker, mark)) for striker in strikers]
        blows = [one._replace(dice=one.dice * count) for one, count in zip(each, counts, strict=True)]
        # Like dice that no Might can help are one handful, in the hand of the first striker that has them.
        first = dict[Hashable, int]()
        for index, striker in enumerate(strikers):
            unaided = striker not in mighty and not blows[index].rerolls
            if unaided and (like := first.setdefault(blows[index][1:], index)) != index:
                blows[like] = blows[like]._replace(dice=blows[like].dice + blows[index].dice)
                blows[index] = Blow(0, ())
        return aim(tuple(blows), self.figure(sides, strikers[0], mark).frailty(mark[1]))
