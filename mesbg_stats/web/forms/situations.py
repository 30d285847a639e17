"""What a model's card tells of the rulebook: the situations that it offers, and the model's own rules."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...models.catalogue import catalogue_for
from ...models.model import Model
from ...rulebook.book import Rulebook
from ...rulebook.conditions import MODEL
from ...rulebook.parts import Kind
from ...rulebook.standing import LEFT_OUT, MODELLED, NO_BEARING, missing, questions_of, standing_of
from ...rulebook.verbs import FIGHT_ACTIONS

CROSSINGS = ("swim", "jump", "leap", "climb", "cross", "charge")
ASKED_AS = {"advise": "fight", "wound": "fight", "worth": "fight", "rank": "fight", **dict.fromkeys(CROSSINGS, "cross")}
IN_A_FIGHT = (
    "charging|near banner|trapped|two-handed|shielding",
    "supporting|prone|behind barrier|in difficult terrain|in woods|in rocks|in water|at the mount|one-handed|"
    "transfixed|at night|General",
)
# For the model that a question is about and then for its enemy: the usual situations, and the rarer ones.
SITUATIONS = {
    "fight": (IN_A_FIGHT, IN_A_FIGHT),
    "shoot": (("moved", "at the mount|at night|Take Aim|General"), ("in combat", "illuminated")),
    "cross": (("", "prone|heavy object|two bearers"), ("", "")),
    "courage": (("near war horn|near Harbinger", "guarding|broken|General"), ("", "")),
}
HOW_IT_FIGHTS = {"two-handed", "one-handed", "shielding", "General"}
ANYONE = {
    name for roles in SITUATIONS.values() for role in roles for names in role for name in names.split("|")
} - HOW_IT_FIGHTS
ACTIONS = {
    "fight": (FIGHT_ACTIONS, FIGHT_ACTIONS),
    "shoot": (("Heroic Accuracy",), ()),
    "cross": (("Heroic March",), ()),
    "cast": (("Heroic Channelling",), ("Heroic Resolve",)),
}


class Offer(NamedTuple):
    part: str  # as model text has it
    label: str
    note: str = ""
    is_own: bool = True  # it depends on the unit, and so goes when that is changed


class Rule(NamedTuple):
    name: str
    summary: str
    standing: str = ""  # if that is worth a remark


def can_be(model: Model, situation: str) -> bool:
    """Whether it is worth offering. One that is written is shown in any case."""
    if situation in ("two-handed", "one-handed"):
        return model.has("two hands") and model.has("one hand")
    if situation == "shielding":
        return model.has("any shield", "parries") and not model.mount
    return not (situation == "prone" and model.mount) and situation not in model.edition.forbids


def awaited_by(model: Model, question: str) -> Iterator[str]:
    """The situations that its own rules wait for."""
    for part in model.all_parts:
        for effect in part.effects if part.kind in (Kind.RULE, Kind.ARMY_BONUS) else ():
            if question in questions_of(effect) and (effect.hook != "defence" or question in ("fight", "shoot")):
                conditions = (
                    each for each in (*effect.when, *effect.provided) if each.subject == MODEL and each.wanted
                )
                yield from (trait.name for each in conditions for trait in each.traits if trait.kind == "situation")


@lru_cache(maxsize=16)
def special_strikes(book: Rulebook) -> list[str]:
    return [each.names[0] for each in book.entries() if each.kind == Kind.SPECIAL_STRIKE.value]


def situations_for(model: Model, question: str, role: int) -> tuple[list[Offer], list[Offer]]:
    """Those that come up often, and the rest."""
    book, kind = catalogue_for(model.edition).rules, ASKED_AS.get(question, question)
    usual, rarer = (names.split("|") for names in SITUATIONS.get(kind, [("", "")] * 2)[role])
    rarer += special_strikes(book) if kind == "fight" else []
    usual += (name for name in awaited_by(model, question if kind == "cross" else kind) if name not in rarer)
    listed = model.profile.heroic_actions if model.profile and model.profile.heroic_actions else None
    actions = [name for name in ACTIONS.get(kind, ((), ()))[role] if model.might and (not listed or name in listed)]
    (rarer if kind == "fight" else usual).extend(actions)

    def offers(names: list[str]) -> list[Offer]:
        parts = {name: book.known(name) for name in names if name and can_be(model, name)}
        return [Offer(name, name, part.summary, name not in ANYONE) for name, part in parts.items() if part]

    uses = [Offer(f"using ({use})", f"Using {use}") for use in model.options if kind == "fight"]
    return offers(usual), [*offers(rarer), *uses]


def rules_of(model: Model) -> list[Rule]:
    rules = []
    for part in model.all_parts:
        if part.kind in (Kind.WARGEAR, Kind.RULE, Kind.ARMY_BONUS):
            standing, left_out = standing_of(part), "; ".join(missing(part))
            summary = f"{part.summary} Left out: {left_out}." if left_out else part.summary
            rules.append(Rule(str(part), summary, "" if standing in (MODELLED, NO_BEARING) else standing))
    rules += (Rule(name, "", LEFT_OUT) for name in model.without_entries)
    powers = ", ".join(f"{power.name} {power.casting}+" for power in model.powers)
    return [*rules, Rule("Magical powers", powers)] if powers else rules
