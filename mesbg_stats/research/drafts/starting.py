"""The draft that a list starts as, with what must stay in it and the models that are owned."""

from collections import Counter
from collections.abc import Collection, Iterable

from ...armies import Army
from ...armies.plan import Plan
from ...armies.reading import plan_of, planner_for
from ...rulebook.profile import Profile
from ...support import limits
from ...support.errors import BadInput
from ...support.words import full_stop, unknown
from .draft import Draft
from .shop import Kit, Shop, kit_of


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


def units_named(name: str, units: Collection[Profile], edition: str) -> set[Profile]:
    """Those that a name to keep fits best."""
    rows = planner_for(f"1x {limits.text('A unit to keep', name)}", edition).roster.rows
    meant = {each.unit: fit for row in rows for each, fit in row.fits.items() if each.unit in units}
    if not meant:
        raise BadInput(str(unknown("unit to keep", name, sorted(unit.name for unit in units))), "keep")
    return {unit for unit, fit in meant.items() if fit == min(meant.values())}


def kept_in(plan: Plan, shop: Shop, keep: Iterable[str]) -> Counter[Kit]:
    """The models that were asked for, and those whose worth a battle cannot show."""
    units = {entry.unit for entry, _ in plan.entries() if entry.unit}
    protected = set[Profile]()
    for name in keep:
        protected |= units_named(name, units, plan.armoury.edition.name)
    kept = Counter[Kit]()
    for entry, _ in plan.entries():
        is_own_profile = entry.unit is not None and not plan.armoury.listings[entry.unit]
        if entry.unit in protected or is_own_profile or not shop.is_analysed(kit_of(entry)):
            kept[kit_of(entry)] += entry.count
    return kept
