"""Who fights whom: supporters stand behind their friends, and several models on both sides pair off into combats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...models.model import Model
from ...models.model_text import COUNT
from ...support import limits
from ...support.errors import BadInput, Impossible


class Combat(NamedTuple):
    a: tuple[Model, ...]
    b: tuple[Model, ...]


def one_by_one(models: Sequence[Model]) -> list[Model]:
    count = sum(model.count for model in models)
    if not 0 < count <= limits.FIGHTERS:
        raise BadInput(f"A side needs from 1 to {limits.FIGHTERS} models, not {count}.")
    return [model for model in models for _ in range(model.count)]


def engaged_places(models: Sequence[Model]) -> list[int]:
    return [place for place, model in enumerate(models) if not model.has("supporting")]


def fronts(models: Sequence[Model], needed: bool) -> dict[int, int]:
    """For each supporter's place, that of the first engaged model with room behind it and a base no larger.

    Unless a front is `needed`, a supporter for whom there is no room goes without.
    """
    unsupported = engaged_places(models)
    with_one_pike: list[int] = []
    found = {}
    for place, model in enumerate(models):
        if not model.has("supporting"):
            continue
        with_room = unsupported + with_one_pike if model.has("pike") else unsupported
        front = next((each for each in with_room if models[each].base <= model.base), None)
        if front is None and unsupported:
            friend = models[unsupported[0]]
            bases = f"its {model.base}mm base is smaller than the {friend.base}mm of '{friend}'"
            raise Impossible(f"'{model}' cannot support: {bases}.")
        if front is None and needed:
            raise Impossible(
                f"'{model}' has nobody to support: an engaged model takes one spear, or two pikes. "
                "Put ';' between the models of a side."
            )
        if front is None:
            continue
        found[place] = front
        if front in with_one_pike:
            with_one_pike.remove(front)
        else:
            unsupported.remove(front)
            if model.has("pike"):
                with_one_pike.append(front)
    return found


def paired_off(a: Sequence[Model], b: Sequence[Model], *, whole: bool = True) -> list[Combat]:
    """The combats that two sides make. None has several engaged models on both sides.

    With `whole=False` side a has already won its duels, so its supporters need nobody in front of them.
    """
    ours = one_by_one(a)
    theirs = one_by_one(b)
    combats = min(len(engaged_places(ours)), len(engaged_places(theirs)))
    if combats <= 1:
        return [Combat(tuple(a), tuple(b))]
    return list(map(Combat, dealt_out(ours, combats, whole), dealt_out(theirs, combats, True)))


def dealt_out(models: list[Model], combats: int, whole: bool) -> list[tuple[Model, ...]]:
    """A side's models in each combat. They are dealt like cards, and a supporter goes with the model in front."""
    combat_of = {place: turn % combats for turn, place in enumerate(engaged_places(models))}
    for supporter, front in fronts(models, whole).items():
        combat_of[supporter] = combat_of[front]
    spare = [place for place in range(len(models)) if place not in combat_of]
    combat_of |= {place: turn % combats for turn, place in enumerate(spare)}

    singles = {model: single(model) for model in models}
    hands: list[list[Model]] = [[] for _ in range(combats)]
    for place, model in enumerate(models):
        hands[combat_of[place]].append(singles[model])
    return [tuple(hand) for hand in hands]


def single(model: Model) -> Model:
    """One of a number of like models."""
    if model.count == 1:
        return model
    counted = COUNT.fullmatch(model.text)
    return replace(model, count=1, text=counted[2] if counted else model.text)


def side_in_words(models: Sequence[Model]) -> str:
    counts = Counter(model.text for model in models)
    return "; ".join(text if count == 1 else f"{count}x {text}" for text, count in counts.items())
