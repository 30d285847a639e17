"""Who may lead a warband, who may follow, and how many."""

from collections.abc import Iterator

from ...rulebook.army_lists import INDEPENDENT, ArmyList, Place
from ...rulebook.profile import Profile
from ...support.words import counted, listing, some_of
from ..armoury import NO_HERO
from ..plan import Band, Plan


def warband_problems(plan: Plan, band: Band, place: Place) -> Iterator[str]:
    army = plan.armoury.lists.get(place.army_list)
    if not army:
        return
    members = []
    for entry in band:
        if entry.unit and army.key in plan.armoury.homes[entry.unit]:
            members.append(entry)
        elif plan.is_listed(entry):
            yield f"{entry.name} is not in the army list {army.name}."
    captain = plan.captain(band)
    if not captain:
        if plan.is_listed(band[0]):
            yield from unled_problems(plan, band, army)
        return
    if band[0] not in members or not plan.is_listed(band[0]):
        return
    if not plan.armoury.tier(captain, army.key):
        yield f"{captain.name} cannot lead a warband in {army.name}, and must join another hero's."
        return
    followers = band[1:]
    if captain.name.startswith(NO_HERO) and followers:
        yield from unled_problems(plan, followers, army)
    else:
        yield from size_problems(plan, captain, followers, army)
    for entry in followers:
        is_member = entry in members and plan.is_listed(entry)
        if entry.unit and is_member and not plan.armoury.may_follow(entry.unit, captain, place):
            yield f"{entry.name} cannot be in the warband of {captain.name}."


def size_of(entries: Band) -> int:
    """The places that they take in a warband. A passenger takes none."""
    return sum(entry.count * (entry.unit.models if entry.unit else 1) for entry in entries)


def size_problems(plan: Plan, captain: Profile, followers: Band, army: ArmyList) -> Iterator[str]:
    tier = plan.armoury.tier(captain, army.key)
    room = plan.armoury.room(captain, army.key)
    size = size_of(followers)
    if not tier or size <= room:
        return
    are_heroes = all(map(plan.is_hero, followers))
    if are_heroes and (room == 0 or plan.may_be_one_warband(army)):
        return
    article = "an" if tier is INDEPENDENT else "a"
    rank = tier.name.removesuffix(" - Sauron")
    led = counted(size, "follower")
    yield f"{captain.name} has {led} in one warband, but as {article} {rank} can lead {room or 'none'}."


def unled_problems(plan: Plan, band: Band, army: ArmyList) -> Iterator[str]:
    """A few army lists allow a warband of warriors alone. The unit data gives those a stand-in for its captain."""
    armoury = plan.armoury
    stand_ins = (unit for unit in armoury.units if unit.name.startswith(NO_HERO))
    room = max((armoury.room(unit, army.key) for unit in stand_ins), default=0)
    size = size_of(band)
    unled = f"The warband of {band[0].name} has no hero to lead it"
    if size > room:
        yield f"{unled}."
        return
    rules = armoury.restrictions(army.key).unled
    if not rules or plan.has_unknowns:
        return
    fitting = [rule for rule in rules if all(plan.is_one_of(entry, rule.who) for entry in band)]
    if not fitting:
        yield f"{unled}, which is allowed only for {listing((str(rule.who) for rule in rules), 'or')} models."
        return
    rule = min(fitting, key=lambda rule: rule.fewest)
    if size < rule.fewest:
        yield f"{unled}, so it needs at least {rule.fewest} models, but has {size}."
    absent = [str(hero) for hero in rule.after.each() if not plan.having(hero)]
    if absent:
        yield f"{unled}, which is allowed only once the army has {some_of(absent)}."
