"""Casting a magical power, resisting it, and what it then does."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..engine.dice import AT_LEAST, D6, Decision, Dice, Rollable, Then
from ..engine.pool import pool
from ..engine.small.game import Game
from ..models.account import Line
from ..models.model import Model
from ..models.resolver import Ruling, ask
from ..models.scene import Scene
from ..rulebook.parts import Effect, Part
from ..rulebook.verbs import FAILURES, NOT_MODELLED, ONE_DIE, ONES
from ..support.errors import Impossible
from ..support.words import listing
from .figure import Figure
from .harms import harm_of
from .rolls import KEEP_MIGHT, WITHOUT_ONES, held, spend, take
from .terms import Terms
from .vitals import Body, Vitals, free_will

HOOKS = ("cast", "resist", "power", "wounded", "fate", "defence")


class Cast(NamedTuple):
    outcome: str
    might_spent: int
    target_might_spent: int = 0
    target_will_spent: int = 0
    slain: bool = False
    unhorsed: bool = False
    wounds: int = 0
    target_fate_spent: int = 0


class Spell(NamedTuple):
    """A power that has taken effect, on its way through the target."""

    caster: Vitals
    will_spent: int  # by the target


def best_and_sixes(so_far: tuple[int, int], face: int) -> tuple[int, int]:
    return max(so_far[0], face), so_far[1] + (face == 6)


class Casting:
    def __init__(
        self, terms: Terms, caster: Model, target: Model | None, value: int, will: int, power: Part | None = None
    ) -> None:
        self.terms, self.value, self.will, self.power = terms, value, will, power
        resisted = target if not power or power.target not in ("self", "friend") else None
        caster = caster.with_part(power) if power else caster
        self.scene = Scene(caster, enemies=(resisted,) if resisted else (), target=resisted)
        self.caster, self.casting = Figure(terms, self.scene), ask("cast", self.scene)
        self.check_caster(caster)
        self.vitals = self.caster.after_declaring("Heroic Channelling")
        self.sure = caster.has("Heroic Channelling") and terms.edition.channelling_casts_on_six
        self.target = Figure(terms, self.scene.of_enemy(resisted).against(caster, "by magic"), 1) if resisted else None
        self.effects: tuple[Effect, ...] = ()
        self.on_a_table = ask("power in battle", self.scene)
        saps_to_death = self.on_a_table.has("saps", "strength") and self.on_a_table.has("fatal")
        self.withers_away = saps_to_death and resisted is not None and resisted.strength == 1
        if self.target:
            self.resisting = ask("resist", self.target.scene)
            if self.resisting.has("forbid"):
                why = self.resisting.source("forbid")
                raise Impossible(f"No magical power can be cast at '{target}', because of {why}.")
            if self.resisting.has("immune"):
                why = self.resisting.source("immune")
                raise Impossible(f"'{target}' is unaffected by {power or 'the power'}, because of {why}.")
            self.start = self.target.start.having(self.target.after_declaring("Heroic Resolve"))
            if not (power and power.counts_as("fiery") and self.target.never("burnt")):
                self.effects = ask("power", self.scene).effects

    def check_caster(self, caster: Model) -> None:
        if self.casting.has("forbid"):
            raise Impossible(f"'{caster}' cannot cast, because of {self.casting.source('forbid')}.")
        keeps = self.casting.has("keeps_last_will")
        if self.will > caster.will + free_will(caster) - keeps:  # a mount's Will is not for casting
            kept = f", and {self.casting.source('keeps_last_will')} keeps its last point back" if keeps else ""
            raise Impossible(f"'{caster}' cannot cast with {self.will} Will: it has {caster.will}{kept}.")

    def game(self) -> Game[Cast]:
        return Game(Then(self.cast), self.goals)

    def goals(self, end: Cast, turn: int) -> list[tuple[float, ...]]:
        """A power that wounds is cast to slay, and any other to take effect."""
        works, price = end.outcome == "succeeded", self.terms.price
        wounds = any(each.get("hits") or each.get("wounds") for each in self.effects)
        first, *rest = (end.slain, end.wounds, works) if wounds else (works, end.slain, end.wounds)
        return [
            (first - price * end.might_spent, *rest, -end.might_spent, 0),
            (
                -first - price * end.target_might_spent,
                *(-each for each in rest),
                -end.target_might_spent,
                -end.target_will_spent,
            ),
        ]

    def casting_dice(self) -> Rollable[int]:
        """The best of the dice. A die that is not the best loses nothing by a re-roll, so it counts as one more."""
        dice, ruling = self.will + self.casting.total("dice"), self.casting
        spare = dice - 1 if ruling.reroll == FAILURES else min(dice - 1, ruling.all("reroll").count(ONE_DIE))
        return pool(WITHOUT_ONES if ruling.reroll == ONES else D6, dice + spare, 0, max)

    def cast(self, dice: Dice) -> Hashable:
        face, ruling = 6 if self.sure else dice.roll(self.casting_dice(), "Casting"), self.casting
        count = self.will + ruling.total("dice")
        if not self.sure and (ruling.reroll == FAILURES or ruling.all("reroll").count(ONE_DIE) >= count):
            fails = self.score(face, ruling) < self.value
            options = ((False, "keep the die"), (True, "re-roll"))
            if (fails or ruling.has("reroll", ONE_DIE)) and dice.choose(
                Decision(options, "Casting re-roll", f"on a {face}")
            ):
                face = dice.roll(D6, "Re-roll")
        best = self.score(face, ruling)
        spent = self.boost(dice, "Casting", best, range(max(best + 1, self.value), 7), self.vitals, 0)
        spell = Spell(self.vitals.pay(spent), 0)
        if best + spent < self.value or not self.target:
            return self.ending(dice, "failed" if best + spent < self.value else "succeeded", spell)
        return Then(self.resist, best + spent, face == 6 and ruling.has("six_is_final") and not self.sure, spell)

    def score(self, face: int, ruling: Ruling) -> int:
        """A natural 6 counts as a 6, whatever the modifiers."""
        return face if face in (0, 6) else held(face + ruling.total("add"), floor=True)

    def resist(self, dice: Dice, score: int, final: bool, spell: Spell) -> Hashable:
        assert self.target
        model, ruling, vitals = self.target.model, self.resisting, self.start.vitals
        most = 0 if final else model.store("will") + free_will(model) - ruling.has("keeps_last_will")
        options = [(0, "keep your Will"), *((will, spend(will, "Will")) for will in range(1, most + 1))]
        will = dice.choose(Decision(options, "Dice to resist", f"against a {score}", player=1)) if most > 0 else 0
        face, regained = dice.roll(pool(D6, will, (0, 0), best_and_sixes), "Resist")
        best = self.score(max(face, dice.roll(pool(D6, ruling.total("dice"), 0, max), "Free die to resist")), ruling)
        spent = self.boost(dice, "Resisting", best, range(score, score + (0 < best < score)), vitals, 1)
        spell = spell._replace(will_spent=max(0, will - regained - free_will(model)))
        body = self.start.having(vitals.pay(spent)._replace(will=max(0, vitals.will - spell.will_spent)))
        saves = (each for each in ruling.effects if each.get("save"))
        if best + spent >= score or any(dice.roll(AT_LEAST[each.get("save")], each.source) for each in saves):
            return self.ending(dice, "resisted", spell, body)
        return Then(self.take_effect, 0, spell, body)

    def boost(self, dice: Dice, topic: str, best: int, scores: range, vitals: Vitals, player: int) -> int:
        """The Might spent to raise the best die to one of some scores."""
        boosts = [(score - best, spend(score - best)) for score in scores if score - best <= vitals.purse]
        if not boosts:
            return 0
        context = f"against a {scores[0]}" if player else ""
        return int(dice.choose(Decision((KEEP_MIGHT, *boosts), topic, f"with a best die of {best}", context, player)))

    def take_effect(self, dice: Dice, done: int, spell: Spell, body: Body) -> Hashable:
        assert self.target
        if self.withers_away:
            return self.ending(dice, "succeeded", spell, body.having(body.vitals._replace(wounds=0)))
        if done == len(self.effects):
            return Then(self.target.check_saddle, Then(self.ending, "succeeded", spell), body)
        harm = harm_of(self.effects[done])
        aimed = bool(body.mount) and self.scene.model.has("at the mount")
        marks = (False, True) if harm.both and body.mount else (aimed,)
        blows = tuple((on_mount, hit) for on_mount in marks for hit in (True,) * harm.hits + (False,) * harm.wounds)
        return Then(self.hurt, done, blows, spell, body)

    def hurt(self, dice: Dice, done: int, blows: tuple[tuple[bool, bool], ...], spell: Spell, body: Body) -> Hashable:
        """`blows` are those to come: whether each is on the mount, and whether it must roll To Wound."""
        assert self.target
        target, effect, harm = self.target, self.effects[done], harm_of(self.effects[done])
        if not blows:
            if effect.get("drains") and body.vitals.fate:
                body = body.having(body.vitals._replace(fate=body.vitals.fate - 1))
            then = Then(self.take_effect, done + 1, spell)
            falls = harm.inflicts in ("prone", "paralysed") or (effect.get("unhorses") and body.mount)
            return Then(target.knock_down, then, body) if falls else then.given(body)
        (on_mount, rolls), vitals, carried, wounds = blows[0], spell.caster, 0, True
        for each in target.hit_tests(harm.strength, target.seen(body), on_mount) if rolls else ():
            mark, left = take(dice, each, vitals, carried=carried)
            vitals, carried, wounds = left, vitals.purse - left.purse, bool(mark)
            if not mark:
                break
        then = Then(self.hurt, done, blows[1:], spell._replace(caster=vitals))
        return Then(target.wounded, then, (harm.damage,) * wounds, on_mount, body)

    def ending(self, dice: Dice, outcome: str, spell: Spell, body: Body | None = None) -> Cast:
        might, target = self.caster.start.vitals.might - spell.caster.might, self.target
        if not target:
            return Cast(outcome, might)
        body = body or self.start
        will = max(
            spell.will_spent, target.start.vitals.will - body.vitals.will if body.mount or not target.model.mount else 0
        )
        fate = min(target.start.vitals.fate - body.vitals.fate, target.model.store("fate"))
        hurt = not body.vitals.wounds, target.unhorsed(body), target.wounds_lost(body)
        return Cast(outcome, might, target.might_spent(body), will, *hurt, fate)

    def told(self) -> Iterator[Line | str]:
        how = "a 6, by Heroic Channelling" if self.sure else f"the best of {self.will}"
        yield Line(self.scene, ("cast",), f"Casting ({self.value}+ on {how})")
        yield Line(self.scene, ("might", "will", "profile"))
        yield from self.caster.unlisted("Heroic Channelling")
        if self.power:
            yield f"{self.power.name}: {self.power.summary}"
        if sources := dict.fromkeys(each.source for each in self.on_a_table.effects):
            yield f"Some of what {listing(sources)} does can be seen only in a battle."
        if not self.target:
            return
        yield Line(self.target.scene, ("resist",), "Resisting")
        yield Line(self.target.scene, ("might", "will", "profile"))
        yield from self.target.unlisted("Heroic Resolve")
        yield Line(self.scene, ("power",))
        for harm in map(harm_of, self.effects):
            yield from self.target.hit_lines(harm.strength) if harm.hits else self.target.hurt_lines()
            if harm.inflicts:
                yield f"If it works, it leaves the target {harm.inflicts}: add '{harm.inflicts}' to see what follows."
        if self.is_harmful() and not self.effects:
            yield f"Even if it is cast, {self.power} does nothing to {self.target.model.name} as you have stated it."

    def is_harmful(self) -> bool:
        return (
            any(each.hook == "power" and not each.get(NOT_MODELLED) for each in self.power.effects)
            if self.power
            else False
        )
