"""What changed between two lists, and why it helps, in a player's words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...battles.compiled.records.scenario import Source
from ...support.number_formats import percent, rounded
from ...support.words import listing
from ..drafts.draft import Draft
from ..drafts.shop import Kit
from ..event.reasons import SOURCES
from ..names import GRADE, gear_in_prose, player_name, short_name

SURE = 2.5  # standard errors: several figures are looked at, so it is more than the usual two
SHARES = {"general_lost_on": "loses its General", "broke_on": "is Broken"}


def out_and_in(old: Draft, new: Draft) -> tuple[str, str]:
    """The models that a change takes out, and those that it puts in, as model text."""

    def written(models: Counter[Kit]) -> str:
        return "; ".join(f"{count}x {kit.label}" for kit, count in models.items())

    return written(old.models - new.models), written(new.models - old.models)


def change_in_words(old: Draft, new: Draft) -> str:
    """Such as "give Éowyn throwing spears; drop 1 × Rider of Rohan". What only meets the points comes later."""
    out = old.models - new.models
    added = new.models - old.models
    phrases = []
    meant = {kit.unit for kit in old.wanted | new.wanted}
    for before in sorted(out, key=lambda kit: kit.unit not in meant):
        for after in [kit for kit in added if kit.unit is before.unit]:
            if count := min(out[before], added[after]):
                phrases.append(rearmed(before, after, who(old, before, count)))
                out[before] -= count
                added[after] -= count
    for verb, models in (("drop", +out), ("add", +added)):
        if models:
            phrases.append(f"{verb} {listing(equipped(new, kit, count) for kit, count in models.items())}")
    return "; ".join(phrases)


def who(draft: Draft, kit: Kit, count: int) -> str:
    if kit.unit and draft.armoury.is_unique(kit.unit):
        return short_name(kit.name)
    return f"{count} × {player_name(kit.name)}"


def gear(parts: Sequence[str]) -> str:
    return listing(map(gear_in_prose, parts))


def equipped(draft: Draft, kit: Kit, count: int) -> str:
    """A hero that comes in several grades is told by its price."""
    name = who(draft, kit, count)
    if kit.unit and GRADE.search(kit.name):
        name += f" at {kit.unit.points} points"
    return f"{name} ({gear(kit.parts)})" if kit.parts else name


def rearmed(before: Kit, after: Kit, models: str) -> str:
    lost = list((Counter(before.parts) - Counter(after.parts)).elements())
    gained = list((Counter(after.parts) - Counter(before.parts)).elements())
    if not lost:
        return f"give {models} {gear(gained)}"
    if not gained:
        return f"take the {gear(lost)} from {models}"
    return f"give {models} {gear(gained)} in place of {gear(lost)}"


def why_it_helps(new: Any, old: Any, weights: Sequence[float]) -> str:
    """From the outcomes of the same battles, by opponent and battle. Only what is clearly better is told."""

    def means(ours: Any, theirs: Any) -> tuple[float, float] | None:
        after = np.average(ours, axis=0, weights=weights)
        before = np.average(theirs, axis=0, weights=weights)
        error = (after - before).std() / np.sqrt(len(after))
        return (after.mean(), before.mean()) if after.mean() - before.mean() > SURE * error else None

    def lead(outcomes: Any, source: Source) -> Any:
        return outcomes["points_from"][..., 0, source] - outcomes["points_from"][..., 1, source]

    gains = {}
    for source, words in SOURCES.items():
        if found := means(lead(new, source), lead(old, source)):
            gains[words] = found[0] - found[1]
    phrases = []
    most = [f"{rounded(gains[words], 2)} on {words}" for words in sorted(gains, key=lambda words: -gains[words])[:2]]
    if most:
        phrases.append(f"gains Victory Points ({listing(most)}, in the average battle)")
    if found := means(new["points_lost"][..., 1], old["points_lost"][..., 1]):
        phrases.append(f"slays {found[0] - found[1]:.0f} points more")
    for figure, words in SHARES.items():
        if found := means(old[figure][..., 0] > 0, new[figure][..., 0] > 0):
            phrases.append(f"{words} in {percent(found[1], 0)} of battles, down from {percent(found[0], 0)}")
    return f"It {listing(phrases)}." if phrases else ""
