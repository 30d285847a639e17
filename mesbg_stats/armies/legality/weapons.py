"""The limits on bows and throwing weapons."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ...rulebook.army_lists import BOWS, THROWING_WEAPONS, ArmyList, Place
from ...rulebook.parts import Kind
from ...support.words import fold
from ..armoury import keywords_of
from ..plan import Entry, Plan, model_of

CARRIED = {BOWS: ("any bow", "crossbow"), THROWING_WEAPONS: ("thrown",)}
SIEGE = {"siegeengine", "siegeweapon", "smallsiegeengine"}


class Allowance(NamedTuple):
    """A limit on a kind of weapon, and how much of it is used."""

    weapon: str
    among: str  # the army list or keyword, if the army has several limits
    carried: int
    most: int
    warriors: int


def weapon_problems(plan: Plan) -> Iterator[str]:
    for limit in allowances(plan):
        if limit.carried > limit.most:
            warriors = f"{limit.among} warriors" if limit.among else "warriors"
            yield (
                f"{limit.carried} {warriors} have {limit.weapon}, but the limit is {limit.most} of "
                f"the {limit.warriors} that count."
            )


def allowances(plan: Plan) -> list[Allowance]:
    return [limit for weapon in plan.armoury.limited for limit in limits_on(plan, weapon)]


def limits_on(plan: Plan, weapon: str) -> Iterator[Allowance]:
    warriors = Counter[tuple[str, str]]()  # by army list and keyword
    carried = Counter[tuple[str, str]]()
    for entry, place in plan.entries():
        army = plan.armoury.lists.get(place.army_list)
        if not army or not is_counted(plan, entry, place, weapon):
            continue
        group = army.key, limiting_keyword(army, entry)
        warriors[group] += plan.size(entry)
        if plan.is_hero(entry):  # a siege engine, of whose crew one is a hero
            warriors[group] -= entry.count
        if carries(plan, entry, weapon):
            carried[group] += entry.count
    for (home, keyword), count in warriors.items():
        army = plan.armoury.lists[home]
        percent = army.weapon_percents.get(weapon)
        most = ceil(count * percent / 100) if percent else ceil(count / 3)
        among = keyword or (army.name if len(warriors) > 1 else "")
        yield Allowance(weapon, among, carried[home, keyword], most, count)


def is_counted(plan: Plan, entry: Entry, place: Place, weapon: str) -> bool:
    """A warrior who is exempt counts neither as an archer nor towards the total."""
    if not entry.unit:
        return True
    if plan.is_hero(entry) and not keywords_of(entry.unit) & SIEGE:
        return False
    exemptions = (exemption for each in plan.armoury.listings[entry.unit] for exemption in each.exempt)
    return not any(name == weapon and where.holds(place) for name, where in exemptions)


def limiting_keyword(army: ArmyList, entry: Entry) -> str:
    """The keyword whose limit a row counts towards, in an army that has a limit for each."""
    if not army.limits_by_keyword or not entry.unit:
        return ""
    return next((word for word in army.kept_apart if fold(word) in keywords_of(entry.unit)), "")


def carries(plan: Plan, entry: Entry, weapon: str) -> bool:
    """Only wargear counts, so a spider's webs do not."""
    if not entry.unit or entry.unit.problem:
        return False
    model = model_of(plan.armoury, entry.name, entry.parts)
    if isinstance(model, str):
        return False
    wargear = (part for part in model.parts if part.kind is Kind.WARGEAR)
    return any(part.counts_as(name) for part in wargear for name in CARRIED[weapon])
