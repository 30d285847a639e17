"""An improved list is still the player's kind of army. A search for another kind is `build-list`."""

from collections import Counter

from .candidate import Candidate

MOST_CHANGED = 1 / 3  # of the points that go on warriors
FEW_POINTS = 60  # which any list may move
KEPT_ALIKE = (
    "No more than a third of the warriors' points was moved to other kinds of warrior, so that the army is still "
    "yours. `mesbg build-list` has no such limit."
)


def spent_on_warriors(candidate: Candidate) -> Counter[str]:
    """By unit, without their wargear, which may change freely."""
    spent = Counter[str]()
    for kit, count in candidate.draft.models.items():
        if kit.unit and not candidate.draft.shop.plan.is_hero(kit):
            spent[kit.name] += count * kit.unit.points
    return spent


class Likeness:
    """Says whether a list keeps enough of the first list's mix of warriors."""

    def __init__(self, start: Candidate) -> None:
        self.mix = spent_on_warriors(start)
        self.has_refused = False

    def __call__(self, candidate: Candidate) -> bool:
        spent = spent_on_warriors(candidate)
        usual_share = {name: self.mix[name] / max(1, self.mix.total()) for name in spent}
        moved = sum(max(0.0, points - usual_share[name] * spent.total()) for name, points in spent.items())
        is_alike = not self.mix or moved <= max(FEW_POINTS, MOST_CHANGED * spent.total())
        self.has_refused |= not is_alike
        return is_alike

    @property
    def notes(self) -> list[str]:
        return [KEPT_ALIKE] if self.has_refused else []
