"""The list in which a unit is priced, if a player gives none."""

import random
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from ...armies import Army
from ...armies.armoury import Armoury
from ...armies.plan import Plan
from ...battles.setup.forces import off_the_table
from ...battles.setup.shipped import FIELD_NAMES, field_list, shipped_lists
from ...rulebook.profile import Option, Profile
from ...support.words import fold
from ..drafts.draft import Draft
from ..drafts.fitting import is_near
from ..drafts.shop import Shop
from ..drafts.starting import draft_of
from ..field.opponents import likely_limit, points_to_face
from ..improve.candidate import Candidate
from ..improve.first_lists import random_list
from ..improve.improving import made_to_fit
from .pairs import kits_of, number_of, option_pair, unit_pair, with_unit

USUAL_POINTS = 700  # of a list that is drawn at random
DRAWS = 12
MOST_HOSTS = 8
ENOUGH = 0.1  # of the points
POOR = 0.01  # the fitness of a list that can field a hero, and no more


class Host(NamedTuple):
    draft: Draft
    name: str
    called: str  # in a sentence
    points: int  # of its opponents


def given_host(army: Army) -> Host:
    """A player's list is mended first, as `improve` mends it."""
    given = Candidate(draft_of(army, army.points_limit or army.cost), army.name, written=army)
    start = made_to_fit(given)
    called = army.name if start is given else f"{army.name}, made legal and to fit its points"
    return Host(start.draft, army.name, called, points_to_face(army, likely_limit(army)))


def our_hosts(armoury: Armoury) -> Iterator[Host]:
    """The field's lists or, for an army list that it lacks, a shipped one."""
    field = [army for name in FIELD_NAMES if (army := field_list(name, armoury))]
    homes = {army.checked_as for army in field}
    shipped = [army for army in shipped_lists(armoury.edition.name) if army.checked_as not in homes]
    for army in (*field, *shipped):
        if army.checked_as and not army.problems and not off_the_table(army):
            points = likely_limit(army)
            yield Host(draft_of(army, army.cost), army.name, f"our list of {army.name}", points)


def drawn_host(armoury: Armoury, home: str, unit: Profile | None = None) -> Host | None:
    """The one with the most kinds of model, of some legal lists drawn at random. They are the same at every seed."""
    shop = Shop(Plan(armoury, (), (), is_named=True, points_limit=USUAL_POINTS))
    dice = random.Random(0)
    drawn = (random_list(shop, home, USUAL_POINTS, [{unit}] if unit else [], dice) for _ in range(DRAWS))
    name = armoury.lists[home].name
    drafts = [each for each in drawn if each and is_near(each.limit - each.spare, each.limit)]
    drafts = [each for each in drafts if Candidate(each, name).fits_a_battle and (not unit or kits_of(each, unit))]
    if not drafts:
        return None
    draft = max(drafts, key=lambda each: len(each.models))
    draft.wanted = set()
    return Host(draft, name, f"a list of {name} that was drawn at random", USUAL_POINTS)


def host_of_army(armoury: Armoury, home: str) -> Host | None:
    ours = (host for host in our_hosts(armoury) if host.draft.bands[0].home == home)
    return next(ours, None) or drawn_host(armoury, home)


def hosts_for(armoury: Armoury, unit: Profile) -> Iterator[Host]:
    """Ours, with those that have most of it first; and then lists that are made for it."""
    homes = armoury.homes.get(unit, frozenset())
    ours = [host for host in our_hosts(armoury) if host.draft.bands[0].home in homes]
    yield from sorted(ours, key=lambda host: -number_of(host.draft, unit))
    for home in dict.fromkeys([*(fold(name) for name in unit.armies if fold(name) in homes), *sorted(homes)]):
        if host := drawn_host(armoury, home, unit):
            yield host


def fitness(host: Host, unit: Profile, written: Collection[Option]) -> float:
    """From 0, if the list cannot field the unit, to 1 or more if it will do.

    Warriors must be enough to tell in a battle. A hero, or its wargear, is fixed in some army lists, so half of those
    choices must be free, and among them the options that a player wrote.
    """
    draft = with_unit(host.draft, unit)
    if draft is None:
        return 0
    if not draft.armoury.is_hero(unit):
        return number_of(draft, unit) * unit.points / (ENOUGH * host.points)
    free = [option for option in unit.options if option_pair(draft, unit, option)]
    choices = len(free) + bool(unit_pair(host.draft, unit))
    if not choices or any(option not in free for option in written):
        return POOR
    return 2 * choices / (len(unit.options) + 1)


def host_of_unit(armoury: Armoury, unit: Profile, written: Collection[Option] = ()) -> Host | None:
    """The first that will do, or else the fittest."""
    best = None
    most = 0.0
    for host in islice(hosts_for(armoury, unit), MOST_HOSTS):
        fit = fitness(host, unit, written)
        if fit >= 1:
            return host
        if fit > most:
            best = host
            most = fit
    return best
