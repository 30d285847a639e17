"""A question with one thing changed, as a player might change it: a piece of wargear, or the situation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...models.catalogue import catalogue_for
from ...models.model import Model
from ...models.model_text import parse_model
from ...questions.heroic_strikes import STRIKE
from ...questions.question import Question
from ...support.words import fold, sentence_case, split
from ..asked import Typed
from ..forms.card_texts import own_supporter
from ..forms.options import rivals_of
from ..forms.situations import situations_for

BURDENS = ("shield", "heavy armour")  # worth seeing at an obstacle, whether or not the unit may buy them
TACTICS = ("two-handed", "shielding")  # which the advice weighs


class Variant(NamedTuple):
    label: str
    changes: Typed
    model: str = ""  # its text, if its points are worth showing


class Side(NamedTuple):
    """A parameter's first model, and the text of the others."""

    name: str
    model: Model
    friends: list[str]

    @classmethod
    def read(cls, name: str, typed: Typed, edition: str) -> "Side":
        first, *friends = split(typed[name][0], ";")
        return cls(name, parse_model(first, edition), friends)

    @property
    def can_strike(self) -> bool:
        _, rarer = situations_for(self.model, "fight", 0)
        return any(offer.part == STRIKE for offer in rarer)

    def says(self, part: str) -> bool:
        return fold(part) in map(fold, split(self.model.text, "+")[1:])

    def text(self, adding: tuple[str, ...] = (), dropping: tuple[str, ...] = ()) -> str:
        unit, *parts = split(self.model.text, "+")
        return " + ".join([unit, *(part for part in parts if fold(part) not in map(fold, dropping)), *adding])

    def led_by(self, text: str) -> Typed:
        return {self.name: ["; ".join([text, *self.friends])]}


def of_wargear(question: Question, side: Side) -> Iterator[Variant]:
    """Each option taken or given up and, on terrain, each burden too. Some take the place of others."""
    model = side.model
    options = [option.name for option in model.profile.options] if model.profile else []
    burdens = [*model.wargear, *BURDENS] if question.topic == "Terrain" else []
    texts = {}
    for name in {fold(name): name for name in (*burdens, *options)}.values():
        replaced = tuple(filter(side.says, rivals_of(model, name)))
        without = f"No {name.removeprefix('The ')}"
        if side.says(name):
            texts[without] = side.text(dropping=(name,))
        elif fold(name) in map(fold, model.wargear) and not replaced:
            texts[without] = side.text((f"no {name}",))
        elif replaced:
            texts[f"{name} instead"] = side.text((name,), replaced)
        else:
            texts[name] = side.text((name,))
            if question.name == "fight" and catalogue_for(model.edition).mount(name) and not model.has("charging"):
                texts[f"{name}, charging"] = side.text((name, "charging"))
    for label, text in texts.items():
        yield Variant(sentence_case(label), side.led_by(text), text)


def of_the_situation(question: Question, side: Side, role: int) -> Iterator[Variant]:
    """Each usual situation brought in or taken away, and likewise a supporter. `role` is 1 for the enemy."""
    whose, edition = "Enemy " if role else "", side.model.edition.name
    usual, rarer = situations_for(side.model, question.name, role)
    written = [offer for offer in (*usual, *rarer) if side.says(offer.part)]
    for offer in dict.fromkeys([*written, *usual]):
        if offer in written:
            without = "no" if offer.label.startswith("Heroic") else "not"
            yield Variant(
                sentence_case(f"{whose}{without} {offer.label}"), side.led_by(side.text(dropping=(offer.part,)))
            )
        elif offer.part not in TACTICS:
            yield Variant(sentence_case(whose + offer.label), side.led_by(side.text((offer.part,))))
    if question.name != "fight":
        return
    engaged = [text for text in side.friends if not parse_model(text, edition).has("supporting")]
    if engaged != side.friends:
        yield Variant(sentence_case(f"{whose}not supported"), {side.name: ["; ".join([side.model.text, *engaged])]})
    elif supporter := own_supporter(side.model):
        texts = [side.model.text, *side.friends, supporter]
        yield Variant(sentence_case(f"{whose}supported"), {side.name: ["; ".join(texts)]})


def of_heroic_strike(ours: Side, theirs: Side, names: Sequence[str]) -> list[Variant]:
    """Heroic Strike called by nobody, by each side's first model if it can, and by both."""
    nobody: Typed = {}
    calls: dict[int, Typed] = {}
    for place, side in enumerate((ours, theirs)):
        if side.can_strike:
            nobody |= side.led_by(side.text(dropping=(STRIKE,)))
            calls[place] = side.led_by(side.text((STRIKE,), dropping=(STRIKE,)))
    if not calls:
        return []
    variants = [Variant("Nobody", nobody), *(Variant(names[place], nobody | call) for place, call in calls.items())]
    if len(calls) == 2:
        variants.append(Variant("Both", calls[0] | calls[1]))
    return variants


def of_cover(typed: Typed) -> Iterator[Variant]:
    if any(typed.get("in_the_way", ())):
        yield Variant("Nothing In The Way", {"in_the_way": []})
    else:
        yield Variant("A wall In The Way", {"in_the_way": ["wall"]})
