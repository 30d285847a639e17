"""Build lists from nothing, or from a collection."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ...armies.armoury import Armoury, armoury_for
from ...armies.plan import Plan
from ...battles.setup.field import AnyScenario, Field
from ...questions.battle_arguments import read_scenario, read_table
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, OPTIONS
from ...rulebook.army_lists import ArmyList
from ...rulebook.editions import edition_named
from ...support import limits
from ...support.errors import BadInput
from ...support.words import listing, unknown
from ..drafts.fitting import is_near
from ..drafts.shop import Shop
from ..drafts.starting import collection, units_named
from ..field.arena import Arena
from ..field.asking import BATTLES, BUILD_BATTLES, POINTS
from ..field.opponents import AnyOpponents, opposition_of
from ..lists.finding import AnyList, as_army
from .candidate import Candidate
from .contest import Contest
from .first_lists import our_lists, random_list
from .improvement import BuiltLists, Progress
from .staples import staples_bought, winner_of, with_staples

SEARCHING = 0.75  # of the battles
MOST_HEATS = 50
FIRST_LISTS = 60
ATTEMPTS = 300
MOST_LISTS = 3
ALIKE = 0.7  # of the points: lists that spend more than this on the same units are one list
UNMODELLED = "A unit whose rules are not modelled looks weaker than it is, so it may have been passed over."
UNDERRATED = "The computer player gets less than a person would from casters and banners. Keep any that you believe in."


def build_list(
    army_list: str,
    points: int,
    opponents: AnyOpponents | None = None,
    *,
    keep: Iterable[str] = (),
    own: AnyList | None = None,
    battles: int = BUILD_BATTLES,
    scenario: AnyScenario | None = None,
    table: str | Path | None = None,
    weights: Sequence[float] = (),
    seed: int = DEFAULT_SEED,
    edition: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> BuiltLists:
    """Search an army list for up to three good lists that are unlike one another. They are in the result's `lists`.

    `keep` names units that each must have. All else is as for `improve`.
    """
    edition = edition_named(edition or getattr(own, "edition", DEFAULT_EDITION)).name
    points = POINTS.checked(points)
    battles = BATTLES.checked(battles)
    seed = OPTIONS["seed"].checked(seed)
    field = Field(scenario=read_scenario(scenario), table=read_table(table))
    armoury = armoury_for(edition)
    home = army_list_named(army_list, armoury, "army_list")
    owned = None if own is None else collection(as_army(own, edition))
    shop = Shop(Plan(armoury, (), (), is_named=True, points_limit=points), owned)
    units = set(shop.units(home.key))
    kept = [units_named(name, units, edition) for name in ([keep] if isinstance(keep, str) else keep)]

    def allows(candidate: Candidate) -> bool:
        return all(any(unit.name in candidate.units for unit in each) for each in kept)

    dice = random.Random(seed)
    drafts = (random_list(shop, home.key, points, kept, dice) for _ in range(ATTEMPTS))
    made = (Candidate(draft, home.name) for draft in chain(our_lists(shop, home.key, points), drafts) if draft)
    starts = first_lists(each for each in made if each.fits_a_battle and allows(each))
    if not starts:
        raise BadInput(f"No legal list of {points} points could be made for {home.name}, with what is kept and owned.")
    opposition = opposition_of(opponents, weights, points, edition)
    contest = Contest(starts, allows, opposition, Arena(starts[0].force, opposition.opponents, field, seed, executor))
    search = contest.search

    pairs = list[tuple[Candidate, Candidate]]()

    def chosen() -> list[Candidate]:
        pairs.extend((with_staples(search, each), each) for each in unlike(search.ranked()))
        return list(dict.fromkeys([*chain(*pairs), search.start]))

    notes = [UNMODELLED, UNDERRATED]
    if contest.run(battles, SEARCHING, MOST_HEATS, chosen, progress):
        winners = [winner_of(contest, pair) for pair in pairs]
        lists = sorted(distinct(winners), key=lambda each: -contest.score(each))
        notes += staples_left_out(contest, pairs, lists)
        found = measured(contest, lists)
    else:
        lists = [with_staples(search, search.best)]
        found = BuiltLists(lists[0].army, search.start.army, stopped=True)
    if not is_near(found.army.cost, points):
        notes.append(f"The best list has only {found.army.cost} of the {points} points, as nothing more can be added.")
    if found.army.unchecked:
        notes.append(f"Not checked for legality: {'; '.join(found.army.unchecked)}.")
    return contest.with_small_print(found, lists, notes)


def army_list_named(name: str, armoury: Armoury, parameter: str) -> ArmyList:
    found = armoury.army_list(limits.text("The army list", name), loosely=True)
    if found is None:
        problem = str(unknown("army list", name, (each.name for each in armoury.lists.values())))
        more = "" if armoury.is_complete else " `mesbg units import` adds the rest."
        raise BadInput(problem + more, parameter)
    return found


def first_lists(made: Iterable[Candidate]) -> list[Candidate]:
    """Each once. Those that are well short of the points are used only if all are."""
    full: dict[object, Candidate] = {}
    short: dict[object, Candidate] = {}
    for each in made:
        draft = each.draft
        group = full if is_near(draft.limit - draft.spare, draft.limit) else short
        group.setdefault(each.signature, each)
        if len(full) == FIRST_LISTS:
            break
    return list(full.values()) or sorted(short.values(), key=lambda each: each.draft.spare)[:FIRST_LISTS]


def unlike(ranked: Sequence[Candidate]) -> list[Candidate]:
    """The best list, and then each next best that has other units. With few units, other wargear must do."""
    chosen = [ranked[0]]
    for measure in (spending_by_unit, spending_by_kit):
        for candidate in ranked:
            if len(chosen) < MOST_LISTS and all(overlap(measure(candidate), measure(each)) <= ALIKE for each in chosen):
                chosen.append(candidate)
    return chosen


def distinct(lists: Iterable[Candidate]) -> list[Candidate]:
    return list({each.signature: each for each in lists}.values())


def staples_left_out(
    contest: Contest, pairs: Sequence[tuple[Candidate, Candidate]], lists: Sequence[Candidate]
) -> Iterator[str]:
    for having, lacking in pairs:
        if lacking is not having and lacking in lists:
            gain = contest.scales.gain(lacking.force, having.force)
            staples = listing(staples_bought(lacking, having))
            yield f"List {lists.index(lacking) + 1} gains {gain} percentage points by going without {staples}."


def spending_by_kit(candidate: Candidate) -> Counter[tuple[str, ...]]:
    draft = candidate.draft
    spent = Counter[tuple[str, ...]]()
    for entry, place in draft.plan().entries():
        spent[entry.name, *entry.parts] += draft.shop.plan.price(entry, place) or 0
    return spent


def spending_by_unit(candidate: Candidate) -> Counter[tuple[str, ...]]:
    spent = Counter[tuple[str, ...]]()
    for kit, points in spending_by_kit(candidate).items():
        spent[kit[:1]] += points
    return spent


def overlap(one: Counter[tuple[str, ...]], other: Counter[tuple[str, ...]]) -> float:
    return (one & other).total() / max(1, min(one.total(), other.total()))


def measured(contest: Contest, lists: Sequence[Candidate]) -> BuiltLists:
    start = contest.search.start
    changes = tuple(replace(contest.change(each, start), warning="") for each in lists)
    best = changes[0]
    return BuiltLists(best.army, start.army, best, (), contest.scores(start), contest.score(start), lists=changes)
