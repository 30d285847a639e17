"""What one model's strikes need against another: Strength, Defence, modifiers and re-rolls."""

from functools import lru_cache
from typing import NamedTuple

from ....models.account import Line
from ....models.resolver import ask, characteristic
from ....models.scene import Scene
from ....rulebook.verbs import MIGHTY_BLOW, ONE_DIE, TWICE_THE_STRIKES
from ...rolls import test
from ...terms import Terms
from ...wounds import (
    MIGHTY,
    damage_of,
    defence_of,
    needs_in_words,
    needs_with,
    only_natural,
    ruled_to_wound,
    strength_with,
    to_wound,
    worst_of,
    wound_chart,
)
from .rolling import BARRIER, Blow


class Strike(NamedTuple):
    """All that bears on one strike."""

    striker: Scene
    target: Scene
    rends: bool = False
    boost: int = 0  # rolled this round, for the striker's Strength
    drop: int = 0  # and for the target's Defence
    after_six: bool = False  # the striker rolled a natural 6 in the duel

    @classmethod
    def between(cls, striker: Scene, target: Scene, at_mount: bool, rends: bool, boost: int, drop: int) -> "Strike":
        mount = ["at a mount"] * at_mount
        aimed = striker.against(target.model.as_mount if at_mount else target.model, *mount)
        return cls(aimed, target.against(striker.model, *mount, *["by a strike"] * (not rends)), rends, boost, drop)

    @property
    def at_mount(self) -> bool:
        return "at a mount" in self.target.facts

    def has_earned(self, prize: str) -> bool:
        return self.after_six and not self.rends and ask("strike", self.striker).has("after_six", prize)

    def strength(self, terms: Terms) -> int:
        ruling = ask("strike", self.striker)
        strength = characteristic("strength", self.striker, rider_alone=ruling.has("one_enemy") and not self.rends)
        if self.rends:
            return strength
        doubled = self.striker.model.has("Heroic Strength") and not terms.edition.heroic_strength_die
        return strength_with(ruling, strength * (1 + doubled) + self.boost)

    def defence(self, terms: Terms) -> int:
        victim = self.striker.target
        assert victim
        if self.rends:
            return characteristic("strength", Scene(victim) if self.at_mount else self.target, rider_alone=True)
        if ask("strike", self.striker).has("against_courage"):
            needs = terms.edition.courage_needs(victim.courage)
            if not self.at_mount:
                struck = ask("struck", self.target)
                needs += max(0, struck.most("shaken_below") - (victim.wounds - victim.wounds_lost))
                needs = min([needs, *map(terms.edition.courage_needs, struck.all("courage"))])
            return min(10, max(1, 10 - needs))
        return defence_of(self.target, 0 if self.at_mount else self.drop)

    def needs(self, terms: Terms) -> tuple[int, ...]:
        struck, needs = ask("struck", self.target), wound_chart(self.strength(terms), self.defence(terms))
        if not self.rends:
            needs = (struck.most("needs"),) if struck.has("needs") else needs_with(ask("strike", self.striker), needs)
        return only_natural(terms, needs) if struck.has("natural_only") else needs

    @property
    def rolls(self) -> int:
        is_doubled = self.target.model.has("trapped") and not self.has_earned(TWICE_THE_STRIKES)
        return 2 if is_doubled and not self.rends else 1

    @property
    def barred(self) -> bool:
        defended = self.target.model.has("behind barrier") and not self.target.model.has("prone")
        return defended and not self.rends and not ask("strike", self.striker).has("passes_barrier")

    def line(self, terms: Terms) -> Line:
        assert self.striker.target
        natural = "natural " * ask("struck", self.target).has("natural_only")
        how = f"{natural}{needs_in_words(self.needs(terms))}{', two rolls a strike' * (self.rolls == 2)}"
        names = f"{self.striker.model.name} {'rends' if self.rends else 'strikes'} {self.striker.target.name}"
        names += " with Heroic Strength" * (self.striker.model.has("Heroic Strength") and not self.rends)
        title = f"{names}, Strength {self.strength(terms)} against {self.defence(terms)} ({how})"
        return Line(self.striker, () if self.rends else ("strike",), title)


@lru_cache(maxsize=8192)
def blow(terms: Terms, strike: Strike) -> Blow:
    """The dice of one strike. Rend is no Strike, so no rule about strikes touches it."""
    needs, natural = strike.needs(terms), ask("struck", strike.target).has("natural_only")
    if strike.rends:
        return Blow(1, to_wound(terms, needs, natural=natural))
    ruling = ask("strike", strike.striker)
    tests = to_wound(terms, needs, 0, ruling.reroll, natural=True) if natural else ruled_to_wound(terms, ruling, needs)
    damage = damage_of(ruling)
    if strike.has_earned(MIGHTY_BLOW):
        damage = worst_of(damage, MIGHTY)
    return Blow(
        strike.rolls,
        (test(BARRIER, (4,)), *tests) if strike.barred else tests,
        damage,
        worst_of(damage, MIGHTY) if ruling.has("damage_on_six") else 0,
        ruling.has("again_on_six"),
        ruling.all("reroll").count(ONE_DIE),
    )
