"""Random legal armies from every army list, written as players write, must read back whole."""

import random
from collections import Counter

import pytest

from mesbg_stats import import_units, parse_army
from mesbg_stats.armies.armoury import armoury_for
from mesbg_stats.armies.legality import problems_of
from mesbg_stats.armies.muster import muster
from mesbg_stats.armies.plan import Entry, Plan
from mesbg_stats.rulebook.army_lists import Place
from mesbg_stats.support.words import fold

CHATTER = ["What do you all think?", "I went 2 and 1 with this, and lost 14 models in the last game.", "Thanks!"]
ROWS = [
    "{count}x {name}{colon} ({cost} points)",
    "- {count} {name}{words}",
    "  • {count} x {name}{brackets} - {cost}pts",
    "{name} x{count}{brackets}",
    "{army}\t{count}\t{name}\t{commas}\t{each}",
    "[*]{count}x [b]{name}[/b]{words} @ {each} pts each",
    "{count}x {name} ({cost} points){lines}",
    '"{name}",{count},"{commas}",{cost}',
]
HEADINGS = ["Warband {number}", "**Warband {number} ({cost} points)**", "\n== WARBAND {number}: =="]
FOOTERS = ["", "{points} points, {models} units, 3 bows, 6 Might", "Total: {points}/1000\nModels: {models}\nMight: 6"]
TITLES = [
    "{warriors}\n",
    "The {warriors}:",
    "{warriors} - {limit}pts\n",
    "{limit} points of {warriors}\n",
    "Saturday {limit}pts\nArmy list:",
    "{stranger}\nSenior Member\nPosts: {number}\nJoined: March 2014\n",
    "{stranger} wrote:",
    "Posted by {stranger} {number} hours ago",
]
ENDINGS = [
    "{number} replies",
    "Cheers,\n{stranger}",
    "Thanks for reading!\n- {stranger}\nMordor 2000pts, 112 models",
    "Painted in 2024: {number} models",
    "Posts: {number}\nJoined: March 2014\nPosted 3 hours ago",
    "Leagues entered: {number}",
    "Last edited by {stranger} on Tue Mar 04, 2014\n{number} likes",
]
REMARKS = ["", " (standing in: Rangers with bows)", " [proxied by my old spearmen]", " (might swap for a banner)"]


def equipped(armoury, unit, place, dice, count=1):
    offers = {option: armoury.offer(unit, option, place) for option in unit.options}
    taken = armoury.compulsory(unit, place)
    for option in dice.sample(list(offers), len(offers)):
        offer, groups = offers[option], {offers[each].group for each in taken} - {""}
        is_free = offer and option not in taken and offer.group not in groups and option.most == 1
        is_new = set(option.adds).isdisjoint(name for each in taken for name in each.adds)
        if is_free and is_new and (offer.is_group_required or (len(taken) < 2 and dice.random() < 0.3)):
            taken.append(option)
    return Entry(unit, count, tuple(sorted(taken, key=unit.options.index)))


def legal_plan(armoury, army, dice):
    heroes = [unit for unit in armoury.units if armoury.tier(unit, army.key) and not armoury.is_attached(unit)]
    heroes = [unit for unit in heroes if not unit.name.startswith("No Hero")]
    heroes = [unit for unit in heroes if unit.name != "Corsair Captain"]  # who would be read as the General's profile
    for _ in range(40 * bool(heroes)):
        required = [armoury.catalogue.exactly(dice.choice(names)) for names in army.required]
        bands = []
        for hero in filter(None, [*required, *dice.choices(heroes, k=dice.randint(not required, 2))]):
            place = Place(army.key, fold(hero.name))
            troops = [u for u in armoury.units if army.key in armoury.homes[u] and not armoury.is_hero(u)]
            troops = [u for u in troops if armoury.may_follow(u, hero, place) and not armoury.is_attached(u)]
            rows = dice.choices(troops, k=armoury.room(hero, army.key) // 5) if troops else []
            followers = (equipped(armoury, unit, place, dice, dice.randint(1, 5)) for unit in rows)
            bands.append((equipped(armoury, hero, place, dice), *followers))
        plan = Plan(armoury, tuple(bands), (army.key,) * len(bands), is_named=True)
        if bands and not any(problems_of(plan)):
            return plan
    return None


def as_posted(plan, army, dice):
    row, heading, case = dice.choice(ROWS), dice.choice(HEADINGS), dice.choice([str, str, str.lower, str.upper])
    lines = [dice.choice(["", "```", "Hi all, here is what I am taking at the weekend."]), army.checked_as, ""]
    for number, (band, place) in enumerate(zip(plan.bands, plan.places, strict=True), 1):
        lines.append(heading.format(number=number, cost=sum(plan.price(entry, place) for entry in band)))
        for entry in band:
            names, cost = [option.name for option in entry.options], plan.price(entry, place)
            commas, some = ", ".join(names), bool(names)
            wargear = {
                "commas": commas,
                "colon": f": {commas}" * some,
                "brackets": f" ({commas})" * some,
                "words": f" with {' and '.join(names)}" * some,
                "lines": "".join(f"\n~ {name}" for name in names),
            }
            facts = {"count": entry.count, "name": entry.name, "cost": cost, "each": cost // entry.count}
            lines.append(case(row.format(army=army.checked_as, **facts, **wargear)))
    lines += ["", dice.choice(FOOTERS).format(points=army.points, models=army.model_count), dice.choice(CHATTER)]
    return dice.choice(["\n", "\r\n"]).join(lines)


def on_a_forum(plan, army, dice):
    """With no costs or headings to go by, a title that is like a row, remarks in its rows, and a footer."""
    armoury = plan.armoury
    plain = [unit for unit in armoury.units if armoury.homes[unit] and unit.models == 1 and "(" not in unit.name]
    warrior = dice.choice([unit.name for unit in plain if " of " in unit.name and not armoury.is_hero(unit)])
    words = {
        "warriors": warrior.replace("man of ", "men of ") if "man of " in warrior else warrior.replace(" of ", "s of "),
        "stranger": dice.choice([unit.name for unit in plain if armoury.is_unique(unit)]).partition(",")[0],
        "number": dice.randint(2, 400),
        "limit": 50 * (army.cost // 50 + 2),
    }
    lines = [dice.choice(TITLES).format(**words), army.checked_as]
    for band in plan.bands:
        lines += ["", "Warband"]
        for entry in band:
            wargear = "".join(f": {option.name}" for option in entry.options)
            lines.append(f"{entry.count} {entry.name}{wargear}{dice.choice(REMARKS)}")
    return "\n".join([*lines, "", dice.choice(ENDINGS).format(**words)])


def summary(army):
    rows = Counter((each.label, each.count) for warband in army.warbands for each in warband.loadouts)
    figures = army.points, army.cost, army.model_count, army.might, army.break_point
    return figures, rows, [row.text for row in army.left_out], army.problems, army.differences, army.doubts


def check_every_army_list(edition, seed):
    armoury, dice, checked = armoury_for(edition), random.Random(seed), 0
    for army_list in armoury.lists.values():
        if plan := legal_plan(armoury, army_list, dice):
            army = muster(plan, "Lurtz")
            assert parse_army(army.text, edition).text == army.text
            for text in (as_posted(plan, army, dice), on_a_forum(plan, army, dice)):
                assert summary(parse_army(text, edition)) == summary(army), text
            checked += 1
    return checked / len(armoury.lists)


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_armies_of_the_shipped_profiles_read_back(edition):
    assert all(check_every_army_list(edition, seed) > 0.5 for seed in range(3))


@pytest.mark.parametrize("edition", ["2024", "2018"])
def test_armies_from_all_the_army_lists_read_back(real_data, edition):
    import_units(real_data / "units" / f"nowforwrath-{edition}.json")
    assert check_every_army_list(edition, seed=1) > 0.97
