"""Which army list each warband is from, and warbands for a list that has none."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from heapq import nlargest
from itertools import accumulate, chain, islice

from ...rulebook.army_lists import ArmyList, Place
from ...support.words import fold
from ..armoury import Armoury
from ..legality import problems_of
from ..plan import Band, Entry, Plan
from .choosing import likeliest

MOST_PROBLEMS = 30  # past so many, one army list is no likelier than another


def with_homes(bands: list[Band], named: list[ArmyList], armoury: Armoury) -> Plan:
    """The plan under the army lists that are named, or else under those that leave it the fewest problems."""
    units = [{entry.unit: True} for band in bands for entry in band if entry.unit]
    plans = []
    for army in named[:1] or [*likeliest(units, armoury), *alliance_leaders(bands, armoury)]:
        homes = tuple(ally_for(band, [army, *named[1:]], armoury) if army.takes_allies else army.key for band in bands)
        plans.append(Plan(armoury, tuple(bands), homes, bool(named)))
    if len(plans) < 2:
        return plans[0] if plans else Plan(armoury, tuple(bands), ("",) * len(bands))
    return min(plans, key=lambda plan: (problem_count(plan), len(plan.armies), -fame(plan)))


def problem_count(plan: Plan) -> int:
    return len(set(islice(problems_of(plan), MOST_PROBLEMS)))


def alliance_leaders(bands: list[Band], armoury: Armoury) -> list[ArmyList]:
    """The army lists that could head an alliance of these warbands, which may be legal where no single list is."""
    homes = {home for band in bands if band[0].unit for home in armoury.homes[band[0].unit]}
    return [army for army in armoury.lists.values() if army.takes_allies and army.key in homes]


def fame(plan: Plan) -> int:
    """Of army lists that fit equally, a player means the one named after the troops, or else the plainest."""
    army = plan.armoury.lists[plan.homes[0]]
    words = (word for entry, _ in plan.entries() for word in entry.name.split() if len(word) > 3)
    return 10 * any(fold(word) in army.key for word in words) - len(army.kept_apart) - bool(army.required)


def ally_for(band: Band, armies: list[ArmyList], armoury: Armoury) -> str:
    """The army list of a warband in an army that can have allies: its captain's."""
    units = [entry.unit for entry in band if entry.unit and armoury.homes[entry.unit]]
    allies = [army for army in (*armies, *armoury.lists.values()) if army.takes_allies]
    fitting = [army for army in allies if units and army.key in armoury.homes[units[0]]]
    return max(fitting, key=lambda army: sum(army.key in armoury.homes[unit] for unit in units), default=armies[0]).key


def shared_out(plan: Plan) -> Plan:
    """Deal the warriors of a list that has no warbands out among its heroes, those with the fewest choices first."""
    armoury = plan.armoury
    bands = [[band[0]] for band in plan.bands if plan.captain(band)]
    places = [place for band, place in zip(plan.bands, plan.places, strict=True) if plan.captain(band)]
    followers = [entry for band in plan.bands for entry in band[bool(plan.captain(band)) :]]
    room = [
        armoury.room(band[0].unit, place.army_list) if band[0].unit and place.army_list else 12
        for band, place in zip(bands, places, strict=True)
    ]

    alike = defaultdict(list)  # the warbands that have the same sort of captain
    for number, place in enumerate(places):
        alike[place].append(number)

    @cache
    def leaders(entry: Entry) -> Sequence[int]:
        able = (each for place, each in alike.items() if may_join(entry, bands[each[0]][0], place, armoury))
        return sorted(chain.from_iterable(able)) or range(len(bands))

    for entry in sorted(followers, key=lambda entry: len(leaders(entry))):
        able, size = leaders(entry), entry.unit.models if entry.unit else 1
        dealt = deal(entry.count, {n: room[n] // size for n in nlargest(entry.count, able, key=room.__getitem__)})
        for number, part in zip(dealt, parted(entry, list(dealt.values())), strict=True):
            bands[number].append(part)
            room[number] -= part.count * size
    return replace(plan, bands=tuple(map(tuple, bands)), homes=tuple(place.army_list for place in places))


def deal(count: int, room: dict[int, int]) -> Counter[int]:
    """Fill the warbands in turn. The first takes any for whom there is no room."""
    dealt = Counter[int]()
    for number, places in room.items():
        dealt[number] = max(0, min(places, count - dealt.total()))
    dealt[next(iter(room))] += count - dealt.total()
    return +dealt


def may_join(entry: Entry, captain: Entry, place: Place, armoury: Armoury) -> bool:
    if not (entry.unit and captain.unit and place.army_list):
        return False
    return armoury.may_follow(entry.unit, captain.unit, place) and all(
        armoury.offer(entry.unit, o, place) for o in entry.options
    )


def parted(entry: Entry, counts: list[int]) -> list[Entry]:
    """A row in parts, which share its stated points."""
    ends = [(entry.stated or 0) * so_far // entry.count for so_far in accumulate(counts, initial=0)]
    return [
        replace(entry, count=count, stated=None if entry.stated is None else ends[place + 1] - ends[place])
        for place, count in enumerate(counts)
    ]
