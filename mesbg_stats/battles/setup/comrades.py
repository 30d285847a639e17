"""The units, rules and keywords that a model's rules name, to be settled as its army is mustered."""

from ...models.model import Model
from ...models.model_text import parse_model
from ...models.resolver import ask
from ...models.scene import Scene
from ...support.errors import BadInput
from ...support.words import split


def named_for(model: Model, verb: str) -> list[str]:
    """What a model's own rules name with one of the verbs of mustering."""
    return list(ask("battle", Scene(model)).all(verb)) if "battle" in model.effects else []


def comrade(name: str, model: Model, *kept: str) -> Model | None:
    """A unit with a model's army bonus, and some of its other parts; or None if the unit is not known."""
    parts = [part for part in split(model.text, "+")[1:] if part.lower().startswith(("army bonus", *kept))]
    try:
        return parse_model(" + ".join([name, *parts]), model.edition.name)
    except BadInput:
        return None


def comrades(model: Model, verb: str) -> list[Model]:
    found = (comrade(name, model) for name in named_for(model, verb))
    return [each for each in found if each]
