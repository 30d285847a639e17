"""What a search starts from: the list, its limits, and the field of opponents."""

from collections import Counter
from collections.abc import Iterable, Sequence
from os import PathLike
from os.path import isfile
from typing import Any

from ...armies import Army, parse_army
from ...armies.muster import muster
from ...armies.plan import Plan
from ...armies.reading import plan_of, planner_for
from ...battles.forces import AnyForce, Force, force_of, told_apart
from ...battles.shipped import shipped_lists
from ...support import limits
from ...support.errors import BadInput
from ...support.words import full_stop, some_of, unknown
from ..lists.finding import list_named
from .changes import mended
from .draft import Draft
from .shop import Kit, Shop, kit_of

AnyList = Army | PathLike[str] | str


def as_army(given: AnyList, edition: str) -> Army:
    """A string is a list's text if it has several lines, and otherwise the name of its file."""
    if isinstance(given, Army):
        if given.edition != edition:
            raise BadInput(f"'{given.name}' was read for {given.edition}, but the search is for {edition}.")
        return given
    return parse_army(given, edition) if isinstance(given, str) and "\n" in given else list_named(str(given), edition)


def draft_of(army: Army, points: int, keep: Iterable[str] = (), own: Army | None = None) -> Draft:
    plan = plan_of(army)
    for entry, _ in plan.entries():
        if not entry.unit:
            raise BadInput(
                f"'{army.name}' cannot be improved while a row is unread. {entry.written}: {full_stop(entry.reason)}"
            )
    if not all(plan.homes):
        raise BadInput(f"'{army.name}' fits no army list that we know, so there is no telling what is legal.")
    if not all(map(plan.captain, plan.bands)):
        raise BadInput(f"'{army.name}' has a warband without a hero. Give it one, so that it can be improved.")
    shop = Shop(plan, collection(own) if own else None)
    return Draft.of(plan, shop, points, kept_in(plan, shop, keep))


def collection(own: Army) -> Counter[Kit]:
    owned = Counter[Kit]()
    for entry, _ in plan_of(own).entries():
        if not entry.unit:
            raise BadInput(
                f"The collection has a row that is unread. {entry.written}: {full_stop(entry.reason)}", "own"
            )
        owned[kit_of(entry)] += entry.count
    return owned


def kept_in(plan: Plan, shop: Shop, keep: Iterable[str]) -> Counter[Kit]:
    """The models that were asked for, and those whose worth a battle cannot show."""
    units = {entry.unit for entry, _ in plan.entries()}
    protected = set()
    for name in keep:
        rows = planner_for(f"1x {limits.text('A unit to keep', name)}", plan.armoury.edition.name).roster.rows
        meant = {each.unit: fit for row in rows for each, fit in row.fits.items() if each.unit in units}
        if not meant:
            raise BadInput(str(unknown("unit to keep", name, (unit.name for unit in units if unit))), "keep")
        protected |= {unit for unit, fit in meant.items() if fit == min(meant.values())}
    kept = Counter[Kit]()
    for entry, _ in plan.entries():
        is_own_profile = entry.unit is not None and not plan.armoury.listings[entry.unit]
        if entry.unit in protected or is_own_profile or not shop.is_analysed(kit_of(entry)):
            kept[kit_of(entry)] += entry.count
    return kept


def scaled(army: Army, points: int) -> Army:
    """A list at other points, with the same mix of troops."""
    draft = mended(draft_of(army, points)) if army.cost != points else None
    return muster(draft.plan(), army.name) if draft else army


def field_of(opponents: AnyForce | Sequence[AnyForce] | None, points: int, edition: str) -> list[Force]:
    """The opponents, each under a name of its own."""
    given: list[Any] = [*opponents] if isinstance(opponents, list | tuple) else [opponents] * (opponents is not None)
    limits.whole("The number of opponents", len(given), 0, limits.OPPONENTS)
    sides = [as_army(each, edition) if is_a_list(each) else each for each in given]
    sides = sides or [scaled(army, points) for army in shipped_lists(edition)]
    return list(told_apart([force_of(each, edition) for each in sides]))


def is_a_list(given: object) -> bool:
    return isinstance(given, str) and ("\n" in given or isfile(given) or given.endswith((".txt", ".json")))  # noqa: PTH113  (Path fails on long text)


def no_legal_list(army: Army, points: int) -> BadInput:
    why = f" {some_of(army.problems, 3)}" * bool(army.problems)
    return BadInput(
        f"No legal list of {points} points could be made from '{army.name}', with what is kept and owned.{why}"
    )
