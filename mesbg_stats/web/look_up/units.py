"""The pages of a unit and of an army list."""

from ...armies.armoury import Armoury
from ...models.model import Model
from ...rulebook.army_lists import ArmyList
from ...rulebook.parts import Kind
from ...rulebook.profile import STATS, Profile
from ...rulebook.standing import IN_PART, LEFT_OUT, MODELLED
from ...support.words import fold, listing
from ..forms.model_cards import read
from .index import Facts, Index, Subject, link_to, mention, units_of
from .questions import casting, question, unit_questions
from .rules import bonuses_of, rule_line

NOTABLE = (Kind.RULE, Kind.WARGEAR)


def stats_of(unit: Profile, model: Model | None) -> dict[str, float]:
    """As the unit data has them, but for the Defence that a model's wargear gives it."""
    stats = {stat.field: unit.stats[stat.field] for stat in STATS if stat.field in unit.stats}
    stats.pop("height", None)
    if model:
        stats["defence"] = model.defence
    return stats


def rule_names(unit: Profile, model: Model | None) -> list[str]:
    if not model:
        return list(unit.rules)
    parts = [str(part) for part in model.all_parts if part.kind in NOTABLE and part.summary]
    unknown = [name.removesuffix(" (in part)") for name in model.without_entries]
    return list(dict.fromkeys([*parts, *unknown]))


def rank_in(armoury: Armoury, unit: Profile, army: str) -> str:
    if tier := armoury.tier(unit, army):
        return tier.name.removesuffix(" - Sauron")
    return "Hero who joins a warband" if armoury.is_hero(unit) else "Warrior"


def powers_of(index: Index, unit: Profile, model: Model | None) -> list[Facts]:
    found = []
    for power in model.powers if model else unit.powers:
        entry = index.catalogue.rules.known(power.name, Kind.POWER)
        odds = casting(model, power, entry) if model else None
        figures = {"casting": power.casting, "range": power.range, "odds": odds}
        found.append(rule_line(index, "power", power.name) | figures)
    return found


def overall_standing(lines: list[Facts], problem: str = "") -> Facts:
    if problem:
        return {"standing": LEFT_OUT, "reason": problem}
    lacking = [line["name"] for line in lines if line["standing"] == LEFT_OUT]
    lacking += [f"part of {line['name']}" for line in lines if line["standing"] == IN_PART]
    if lacking:
        return {"standing": IN_PART, "reason": "; ".join(lacking)}
    return {"standing": MODELLED, "reason": ""}


def unit_page(index: Index, subject: Subject) -> Facts:
    armoury = index.armoury
    edition = index.edition
    unit = index.catalogue.exactly(subject.name) or index.catalogue.mount(subject.name)
    assert unit
    model = None
    if unit.kind != "mount":
        model, _ = read(unit.name, edition)
    rules = [rule_line(index, "rule", name) for name in rule_names(unit, model)]
    powers = powers_of(index, unit, model)
    questions = unit_questions(model) if model else []
    if unit.kind == "mount":
        rider = f"Captain of Minas Tirith + {unit.name} + charging"
        if read(rider, edition)[0]:
            questions = [question("fight", "How does a captain fight on it?", edition, a=rider)]
    mount = model.mount if model else None
    homes = sorted(armoury.homes.get(unit, ()))
    members = dict.fromkeys(armoury.brings(unit)) if unit in armoury.listings else {}
    return overall_standing([*rules, *powers], unit.problem) | {
        "points": unit.points,
        "side": unit.side,
        "stats": stats_of(unit, model),
        "mount": mention("unit", mount.name, edition, stats=mount.stat_line) if mount else None,
        "keywords": list(unit.keywords),
        "wargear": list(unit.wargear),
        "heroic_actions": [rule_line(index, "rule", name) for name in unit.heroic_actions],
        "options": [{"name": option.name, "points": option.points} for option in unit.options],
        "rules": rules,
        "powers": powers,
        "comes_with": [mention("unit", member.name, edition) for member in members],
        "army_lists": [
            mention("army-list", armoury.lists[home].name, edition, about=rank_in(armoury, unit, home))
            for home in homes
        ],
        "notes": list(model.notes if model else unit.notes),
        "questions": questions,
    }


def limits_of(armoury: Armoury, army: ArmyList) -> list[str]:
    lines = [f"It must include {listing(names, 'or')}." for names in army.required]
    if army.general:
        lines.append(f"{army.general} is its General.")
    for weapon in armoury.limited:
        percent = army.weapon_percents.get(weapon)
        share = f"{percent}%" if percent else "a third"
        lines.append(f"Up to {share} of its warriors can have {weapon}.")
    if army.kept_apart:
        lines.append(f"{listing(army.kept_apart)} warriors follow only heroes of their own kind.")
    lines.append(f"It is Broken once it has lost more than {army.break_percent}% of its models.")
    return lines


def army_list_page(index: Index, subject: Subject) -> Facts:
    armoury = index.armoury
    edition = index.edition
    army = armoury.lists[fold(subject.name)]
    units = []
    for unit in sorted(units_of(armoury, army.key), key=lambda unit: place_in_list(armoury, unit, army.key)):
        rank = rank_in(armoury, unit, army.key)
        units.append(mention("unit", unit.name, edition, points=unit.points, rank=rank))
    bonuses = [rule_line(index, "army-bonus", name) for name in bonuses_of(index, army.name)]
    questions = [{"label": "Build a list", "link": link_to("builder", edition, do=f"army {army.name}")}]
    ranked = [unit for unit in units_of(armoury, army.key) if fold(army.name) in map(fold, unit.armies)]
    if ranked:
        questions.append(question("rank", "Which units fight best?", edition, army=army.name))
    return overall_standing(bonuses) | {
        "side": army.side,
        "bonuses": bonuses,
        "limits": limits_of(armoury, army),
        "units": units,
        "questions": questions,
    }


def place_in_list(armoury: Armoury, unit: Profile, army: str) -> tuple[bool, int, int]:
    """Heroes by their tiers and then warriors, the dearest first."""
    tier = armoury.tier(unit, army)
    return not armoury.is_hero(unit), tier.rank if tier else 9, -unit.points
