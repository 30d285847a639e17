"""A list that a search has in hand."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ...armies import Army
from ...armies.muster import muster
from ...battles.setup.forces import Force, of_army
from ...support import limits
from ..drafts.draft import Draft
from .estimates import Features, features_of


@dataclass(eq=False)
class Candidate:
    draft: Draft
    name: str
    parent: "Candidate | None" = None
    idea: tuple[object, ...] = ()  # the key of the one that made it from its parent
    written: Army | None = None  # as a player gave it

    @cached_property
    def army(self) -> Army:
        return self.written or muster(self.draft.plan(), self.name)

    @cached_property
    def force(self) -> Force:
        return of_army(self.army, self.army.edition)

    @cached_property
    def features(self) -> Features:
        return features_of(self.draft)

    @cached_property
    def signature(self) -> object:
        return frozenset(self.draft.models.items())

    @cached_property
    def units(self) -> Counter[str]:
        return Counter(kit.name for kit in self.draft.models.elements())

    @property
    def fits_a_battle(self) -> bool:
        models = self.draft.models
        size = sum(count * self.draft.shop.plan.size(kit) for kit, count in models.items())
        return len(models) <= limits.BATTLE_LOADOUTS and size <= limits.BATTLE_MODELS

    @property
    def only_gives_up(self) -> bool:
        """Whether it has nothing that its parent lacks, as when what a sale frees is too little to spend."""
        if self.parent is None or self.draft.spare <= self.parent.draft.spare:
            return False
        return all(amount <= self.parent.features.get(name, 0) + 1e-12 for name, amount in self.features.items())

    @property
    def banners(self) -> int:
        return sum(each.count for each in self.army.loadouts if each.model.has("banner", "any banner"))
