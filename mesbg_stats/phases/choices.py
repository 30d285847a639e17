"""Rules that leave their player a choice: to use them now, and in which way."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from ..models.account import may_change
from ..models.model import Model
from ..models.resolver import Reach, reaching, unmet
from ..models.scene import Scene, without
from ..rulebook.parts import SELF, Kind, Part, Use

UNLIMITED = 999
MOST_WAYS = 64  # of combining one side's choices, outside a fight


class Choice(NamedTuple):
    part: Part
    options: tuple[Use, ...]
    owner: int  # the place in its side of the model that keeps count, and pays
    shared: bool  # whether the whole side uses it together
    uses: int
    will: int
    forced: bool  # the player has said to use it


def choices_of(side: Sequence[Model], enemies: Sequence[Model], hooks: Collection[str]) -> list[Choice]:
    """A side's choices that could change something at these hooks."""
    usable = set(uses_that_matter(side, enemies, hooks)) | set(uses_that_matter(enemies, side, hooks))
    told = {use for model in side for use in model.told_to_use}
    found: dict[object, Choice] = {}
    for place, model in enumerate(side):
        for holder in (model, *model.near):
            for part in holder.all_parts:
                shared = holder is not model or part.kind is Kind.ARMY_BONUS
                shared |= any(effect.to != SELF for effect in part.effects if effect.option)
                options = tuple(use for use in part.options if use in usable)
                forced = tuple(use for use in options if use in (told if shared else model.told_to_use))
                uses, will = part.cost.uses or UNLIMITED, part.cost.will
                if will and (holder is not model or part.kind is Kind.ARMY_BONUS):  # it is paid from outside the game
                    uses, will = min(uses, holder.will // will), 0
                if options and uses:
                    choice = Choice(part, forced or options, place, shared, uses, will, bool(forced))
                    found.setdefault(part if shared else (part, place), choice)
    return list(found.values())


def uses_that_matter(side: Sequence[Model], enemies: Sequence[Model], hooks: Collection[str]) -> Iterator[Use]:
    """The options, whoever has them, that could act on one of a side's models."""
    for model in dict.fromkeys(side):
        scene = Scene(model, without(tuple(side), model), tuple(enemies))
        for hook in hooks:
            for reach in reaching(hook, scene):
                if reach.effect.option and could_hold(reach, hook, scene):
                    yield reach.effect.option


def could_hold(reach: Reach, hook: str, scene: Scene) -> bool:
    unsettled = ("with", "supporter", "supported friend")
    return all(may_change(each) or each.fact or each.subject in unsettled for each, _ in unmet(reach, hook, scene))


def has_choices(models: Sequence[Model]) -> bool:
    return any(each.options for model in models for each in (model, *model.near))


def ways_to_choose(side: Sequence[Model], choices: Sequence[Choice]) -> Iterator[tuple[list[Model], list[Use]]]:
    """The side after each way to make its choices for one turn, starting with none, and the options that it uses."""
    offered = [(*[None] * (not choice.forced), *choice.options) for choice in choices]
    for taken in islice(product(*offered), MOST_WAYS):
        models = list(side)
        for choice, use in zip(choices, taken, strict=True):
            for place, model in enumerate(models):
                if use and (choice.shared or place == choice.owner):
                    will = model.will - choice.will * (place == choice.owner)
                    models[place] = replace(model, using=model.using | {use}, will=will)
        if all(
            model.will >= kept_will(model) or model.will == was.will for model, was in zip(models, side, strict=True)
        ):
            yield models, [use for use in taken if use]


def kept_will(model: Model) -> int:
    """The Will that it cannot spend on a rule, since it would be gone without it."""
    return int(any(effect.get("loses_will") for effect in model.effects.get("fading", ())))
