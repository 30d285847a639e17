"""The page of a special rule, a piece of wargear, a magical power or an army bonus."""

from collections.abc import Iterator

from ...models.model import Model
from ...research.listings.rule_tables import rule_row, unknown_row
from ...rulebook.parts import Kind, Part
from ...rulebook.standing import IN_PART, LEFT_OUT, MODELLED
from ...support.words import fold
from ..forms.model_cards import read
from .index import SHELVES, Facts, Index, Subject, about_unit, mention, units_of
from .questions import casting, rule_questions

STAND_INS = ("Warrior of Minas Tirith", "Captain of Minas Tirith")  # for a rule that no unit has
MOST_CASTERS = 4


def part_named(index: Index, kind: str, name: str) -> Part | None:
    rules = index.catalogue.rules
    if written := rules.written(name, SHELVES[kind]):
        return rules.part_of(written)
    return rules.known(name, SHELVES[kind])


def standing(index: Index, kind: str, name: str) -> Facts:
    """Our own summary of a rule, and how far it is modelled."""
    part = part_named(index, kind, name)
    row = rule_row(part) if part else unknown_row(name)
    gear = index.catalogue.gear(name) if kind == "rule" and not part else None
    if gear and (gear.counts_as or gear.rules or gear.changes):
        changes = [f"{amount:+} {stat.capitalize()}" for stat, amount in gear.changes]
        row["summary"] = f"Counts as: {', '.join([*gear.counts_as, *gear.rules, *changes])}."
        row["standing"] = IN_PART if gear.does_more else MODELLED
        row["reason"] = "the rest of its text" if gear.does_more else ""
    return {"summary": row["summary"], "standing": row["standing"], "reason": row["reason"]}


def rule_line(index: Index, kind: str, name: str) -> Facts:
    """A rule as the page of a unit or an army list has it."""
    subject = index.rule(kind, name)
    link = mention(kind, subject.name, index.edition)["link"] if subject else None
    return {"name": name, "link": link, **standing(index, kind, name)}


def bonuses_of(index: Index, army: str) -> list[str]:
    catalogue = index.catalogue
    listed = (*catalogue.bonuses.get(catalogue.army(army) or army, ()), *catalogue.rules.bonuses_of(army))
    return list({fold(name): name for name in listed}.values())


def armies_with(index: Index, bonus: Subject) -> list[str]:
    names = [each.name for each in index.subjects.values() if each.kind == "army-list"]
    return [army for army in names if any(index.rule("army-bonus", name) is bonus for name in bonuses_of(index, army))]


def texts_with(index: Index, subject: Subject, part: Part) -> Iterator[str]:
    """Model text that may have a rule: those that come with it, those that can buy it, and then stand-ins."""
    if part.kind is Kind.ARMY_BONUS:
        return
    units = [unit for unit in subject.holders if unit.kind != "mount"]
    units.sort(key=lambda unit: (not unit.points, -len(unit.armies)))
    for unit in units:
        if part.kind is not Kind.HEROIC_ACTION:
            yield unit.name
        yield f"{unit.name} + {part}"
    for name in STAND_INS:
        yield f"{name} + {part}"


def example_with(index: Index, subject: Subject, part: Part) -> Model | None:
    models = (read(text, index.edition)[0] for text in texts_with(index, subject, part))
    return next((model for model in models if model and model.has(part.name)), None)


def bonus_questions(index: Index, armies: list[str], part: Part) -> list[Facts]:
    """They are asked of the first of the army's units that the bonus can be for."""
    for army in armies:
        for unit in sorted(units_of(index.armoury, fold(army)), key=lambda unit: unit.points):
            model, _ = read(f"{unit.name} + army bonus ({army})", index.edition)
            if model and any(model.may_be(effect) for effect in part.effects):
                return rule_questions(part, model)
    return []


def power_questions(index: Index, subject: Subject, entry: Part | None) -> list[Facts]:
    found = []
    for unit in subject.holders[:MOST_CASTERS]:
        caster, _ = read(unit.name, index.edition)
        power = next(each for each in unit.powers if index.rule("power", each.name) is subject)
        if caster:
            found.append({"label": f"{unit.name}, {power.casting}+", "link": casting(caster, power, entry)})
    return found


def rule_page(index: Index, subject: Subject) -> Facts:
    part = part_named(index, subject.kind, subject.name)
    facts = standing(index, subject.kind, subject.name)
    armies = armies_with(index, subject) if subject.kind == "army-bonus" else []
    example = None
    questions = []
    if subject.kind == "power":
        questions = power_questions(index, subject, part)
    elif part and facts["standing"] != LEFT_OUT and armies:
        questions = bonus_questions(index, armies, part)
    elif part and facts["standing"] != LEFT_OUT and (example := example_with(index, subject, part)):
        questions = rule_questions(part, example)
    holders = sorted(subject.holders, key=lambda unit: fold(unit.name))
    return facts | {
        "figures": figures_of(part) if part else {},
        "notes": [part.doubt] if part and part.doubt else [],
        "example": example.text if example and questions else None,
        "questions": questions,
        "units": [mention("unit", unit.name, index.edition, about=about_unit(unit)) for unit in holders],
        "army_lists": [mention("army-list", army, index.edition) for army in armies],
    }


def figures_of(part: Part) -> dict[str, str]:
    figures = {}
    if part.missile:
        figures["Range"] = f'{part.range:g}"'
        figures["Strength"] = str(part.missile)
    if part.defence:
        figures["Defence"] = f"{part.defence:+}"
    if part.target:
        figures["Target"] = part.target
    if part.cost.uses:
        figures["Uses in a game"] = str(part.cost.uses)
    if part.cost.will:
        figures["Will"] = str(part.cost.will)
    return figures
