"""All the checks of a list, in the order in which their problems are told."""

from collections.abc import Iterator

from ...support.words import listing, some_of
from ..plan import Plan
from .alliances import alliance_doubts, alliance_problems
from .characters import character_problems, company_problems, general_problems
from .composition import army_list_problems
from .options import option_problems
from .restrictions import restriction_problems
from .warbands import warband_problems
from .weapons import weapon_problems


def problems_of(plan: Plan) -> Iterator[str]:
    """Lazily, so that a search can stop at the first."""
    for band, place in plan.unlike.values():
        yield from warband_problems(plan, band, place)
    yield from weapon_problems(plan)
    yield from character_problems(plan)
    for entry, place in dict.fromkeys(plan.entries()):
        yield from option_problems(plan, entry, place)
        if entry.unit:
            yield from company_problems(plan, entry.unit, place)
    for army in plan.armies:
        yield from army_list_problems(plan, army)
        yield from restriction_problems(plan, army)
    yield from general_problems(plan)
    yield from alliance_problems(plan)


def points_problems(plan: Plan, total: int) -> Iterator[str]:
    """`total` takes in the rows and extras that only the list itself gives a cost."""
    points = max(total, plan.points)
    if plan.points_limit and points > plan.points_limit:
        yield f"It comes to {points} points, over the {plan.points_limit} that it is written for."


def unchecked_in(plan: Plan) -> list[str]:
    """The checks that could not be made, of those that bear on this list."""
    found = []
    if not plan.armies:
        found.append("anything that depends on the army list, since none that we know fits")
    strangers = list(dict.fromkeys(entry.name for entry, _ in plan.entries() if not plan.is_listed(entry)))
    if strangers:
        found.append(f"rows that are in no army list that we know ({some_of(strangers)}), and compulsory heroes")
    if not plan.armoury.is_complete:
        found.append("each army list's options, and who may lead elite troops (`mesbg units import` adds these)")
    changed = [army.name for army in plan.armies if army.wording != plan.armoury.restrictions(army.key).wording]
    if changed and plan.armoury.is_complete:
        found.append(
            f"the additional rules of {listing(changed)}, which this unit data words in a way that is new to us"
        )
    return [*found, *alliance_doubts(plan)]
