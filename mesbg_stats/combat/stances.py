"""The other ways in which a model may fight a round under best play, each of which is a kind of its own."""

from collections.abc import Sequence

from ..engine.records import Array, new_array
from ..models.model import Model
from ..phases.fight.fighters import BRUTAL
from ..phases.fight.line_up import STRIKE_WEAPONS
from .compiled.notes import Stances
from .compiled.records import KindStats
from .kinds import with_best_grip

Chooser = tuple[int, ...]  # a kind, and its kinds when it uses both hands and when it Hurls

SETTLES_GRIP = ("as written", "supporting", "shielding", "one-handed", *STRIKE_WEAPONS)
SETTLES_STRIKES = ("as written", "supporting", "shielding", *BRUTAL, *STRIKE_WEAPONS)


def two_handed(model: Model) -> Model:
    """The model with both hands, if it has that choice and pays something for it; or else as it is."""
    if not model.has("two hands") or model.has(*SETTLES_GRIP) or with_best_grip(model).two_handed:
        return model
    return model.given("two-handed")


def hurling(model: Model) -> Model:
    """The model as it Hurls, if it has that choice; or else as it is."""
    if not model.has("Monster") or model.has(*SETTLES_STRIKES):
        return model
    return model.given("Hurl")


def with_stances(models: Sequence[Model]) -> tuple[list[Model], list[Chooser]]:
    """The models and then their other stances, and the places of each one's stances in that list."""
    every = list(models)
    choosers = []
    for usual, model in enumerate(models):
        places = []
        for stance in (two_handed(model), hurling(model)):
            if stance is model:
                places.append(usual)
            else:
                places.append(len(every))
                every.append(stance)
        choosers.append((usual, *places))
    return every, choosers


def stances_of(kinds: Array[KindStats], choosers: Sequence[Chooser]) -> Array[Stances]:
    """Each kind's stances."""
    stances = new_array(Stances, len(kinds))
    for number, stance in enumerate(stances):
        stance.usual = stance.two_handed = stance.hurling = number
    for mounted in choosers:
        on_foot = tuple(int(kinds[number].on_foot) for number in mounted)
        for usual, both_hands, hurls in (mounted, on_foot):
            for number in (usual, both_hands, hurls):
                stances[number].usual = usual
                stances[number].two_handed = both_hands
                stances[number].hurling = hurls if kinds[usual].monster and hurls != usual else number
    return stances
