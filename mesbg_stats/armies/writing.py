"""A plan as a typed list, which can be posted and reads back the same."""

from collections import Counter

from ..support.words import counted
from .meaning.totals import Totals
from .plan import Entry, Plan


def row_text(entry: Entry, *, is_hero: bool = False, is_general: bool = False) -> str:
    stats = Counter(option.name for option in entry.options if option.most > 1 and option.changes)
    options = [option.name for option in entry.options if option.name not in stats]
    options += [f"+{times} {name}" for name, times in stats.items()]
    wargear = [*options, *entry.extras, *(f"no {name}" for name in entry.without)]
    count = "" if is_hero and entry.count == 1 else f"{entry.count}x "
    return f"{count}{entry.name}{' (General)' * is_general}{': ' * bool(wargear)}{'; '.join(wargear)}"


def written(plan: Plan, name: str, totals: Totals) -> str:
    armies = [plan.armoury.lists[home].name for home in dict.fromkeys(plan.homes) if plan.is_named]
    lines = [f"Name: {' '.join(name.split())}", *(f"Army list: {army}" for army in armies)]
    if plan.points_limit:
        lines.append(f"Limit: {plan.points_limit} points")
    for number, (band, place) in enumerate(zip(plan.bands, plan.places, strict=True)):
        lines += ["", f"Warband {number + 1}"]
        for position, entry in enumerate(band):
            cost = totals.cost_of(entry, plan.price(entry, place))
            is_hero = entry.unit is not None and plan.armoury.is_hero(entry.unit)
            row = row_text(entry, is_hero=is_hero, is_general=(number, position) == (plan.general, 0))
            lines.append(row if cost is None else f"{row} - {counted(cost, 'point').replace(',', '')}")
    lines.append("")
    if totals.extra_points or totals.extra_models:
        lines.append(f"Without a row: {totals.extra_points} points, {counted(totals.extra_models, 'model')}")
    lines.append(f"Total: {totals.cost} points, {counted(totals.models, 'model').replace(',', '')}")
    return "\n".join([*lines, ""])
