"""From a plan to an army: the models that it puts on the table, and the rows that it cannot."""

from collections.abc import Sequence
from dataclasses import replace

from ..models.model import Model
from ..rulebook.army_lists import Place
from ..rulebook.profile import Profile
from ..support.words import listing
from .armoury import keywords_of
from .army import Army, LeftOut, Loadout, Warband, merged
from .crews import crew_of, passengers_of
from .legality import SIEGE, allowances, points_problems, problems_of, unchecked_in
from .meaning.totals import Totals
from .plan import Entry, Plan, model_of
from .writing import written

WAR_BEAST = "It is a war beast with its crew, which only a battle can play."


def muster(plan: Plan, name: str, totals: Totals | None = None, notes: Sequence[str] = ()) -> Army:
    """Without `totals`, its points and models are those of the unit data."""
    totals = totals or Totals(plan.points, plan.points, sum(plan.size(entry) for entry, _ in plan.entries()))
    warbands = tuple(warband(plan, number, totals) for number in range(len(plan.bands)))
    loadouts = merged(sorted((each for band in warbands for each in band.loadouts), key=lambda each: each.line))
    armies = [plan.armoury.lists[home] for home in dict.fromkeys(filter(None, plan.homes))]
    names = listing(army.name for army in armies)
    passengers = [entry.label for entry, _ in plan.entries() if plan.passengers(entry)]
    remarks = [
        *notes,
        *(
            f"{label} has a passenger or crew, who counts for models and Might but is not analysed."
            for label in passengers
        ),
        *[f"The army rules of {names} are not applied."] * (plan.is_named and not bonus_of(plan)),
        *(note for each in loadouts for note in each.model.notes),
    ]
    return Army(
        name=name,
        edition=plan.armoury.edition.name,
        points=totals.points,
        model_count=totals.models,
        loadouts=loadouts,
        left_out=tuple(row for band in warbands for row in band.left_out),
        notes=tuple(dict.fromkeys([*totals.differences, *remarks])),
        warbands=warbands,
        general_warband=plan.general,
        army_list=names * plan.is_named,
        checked_as=names,
        break_percent=armies[0].break_percent if armies and plan.is_named else 50,
        problems=tuple(dict.fromkeys([*points_problems(plan, totals.cost), *problems_of(plan)])),
        unchecked=tuple(unchecked_in(plan)),
        differences=tuple(dict.fromkeys(totals.differences)),
        allowances=tuple(allowances(plan)),
        text=written(plan, name, totals),
        cost=totals.cost,
        points_limit=plan.points_limit,
    )


def warband(plan: Plan, number: int, totals: Totals) -> Warband:
    band, place = plan.bands[number], plan.places[number]
    is_generals = number == plan.general
    rows = [on_the_table(plan, entry, place, totals, leads=is_generals and not n) for n, entry in enumerate(band)]
    first = rows[0][0]
    if isinstance(first, LeftOut):
        rows[0][0] = replace(first, is_captain=True)
    return Warband(
        tuple(each for row in rows for each in row if isinstance(each, Loadout)),
        tuple(each for row in rows for each in row if isinstance(each, LeftOut)),
        first.model if isinstance(first, Loadout) and plan.captain(band) else None,
    )


def on_the_table(plan: Plan, entry: Entry, place: Place, totals: Totals, *, leads: bool) -> list[Loadout | LeftOut]:
    points = totals.cost_of(entry, plan.price(entry, place))
    if not (unit := entry.unit):
        return [LeftOut(entry.written, entry.count, points, entry.reason, entry.line)]
    members, each = members_of(plan, unit), round((points or 0) / entry.count)
    shares = [each, *[0] * len(members[1:])] if members[0] is unit else shared(each, len(members))
    bonus = [f"army bonus ({army})" for army in [bonus_of(plan)] if army]
    found: list[Loadout | LeftOut] = []
    for member, share in zip(members, shares, strict=True):
        parts = entry.parts if member is unit else own_parts(plan, member, entry)
        model = model_of(plan.armoury, member.name, (*parts, *bonus, *["General"] * (leads and not found)))
        if isinstance(model, str):
            is_beast = any("warbeast" in keywords_of(part) for part in plan.armoury.brings(unit))
            row = LeftOut(entry.label, plan.size(entry), points, WAR_BEAST if is_beast else model, entry.line)
            crew = tuple(crew_of(plan.armoury, unit, entry.options))
            return [
                replace(
                    row,
                    unit=unit,
                    options=entry.options,
                    taken=entry.count,
                    crew=crew,
                    parts=entry.parts,
                    bonus=tuple(bonus),
                )
            ]
        if member is not unit:  # the group has paid for its wargear
            unplayed = group_rules(plan, unit, model) if unit.problem else []
            model = replace(model, notes=member.notes, unknown=(*model.unknown, *unplayed))
        options = entry.options if member is unit else ()
        passengers = tuple(each for option in options for each in passengers_of(plan.armoury, unit, option))
        found.append(Loadout(model, entry.count, share, " + ".join([member.name, *parts]), entry.line, passengers))
    return found


def group_rules(plan: Plan, group: Profile, member: Model) -> list[str]:
    """The rules of a whole group, such as a demolition charge's. No member plays them, so each names them."""
    book = plan.armoury.catalogue.rules
    parts = {name: book.known(name) for name in group.rules}
    return [name for name, part in parts.items() if not part or not (part.no_bearing or part in member.parts)]


def shared(points: int, among: int) -> list[int]:
    return [points // among + (place < points % among) for place in range(among)]


def members_of(plan: Plan, unit: Profile) -> list[Profile]:
    """The models that one of a unit puts on the table. An engine or a war beast stays whole, with its crew."""
    brought = plan.armoury.brings(unit)
    if "siege" in unit.problem or any(keywords_of(each) & (SIEGE | {"warbeast"}) for each in (unit, *brought)):
        return [unit]
    members = brought[: unit.models] if unit.problem else [unit, *brought][: unit.models]
    return members if len(members) == unit.models and not any(member.problem for member in members) else [unit]


def own_parts(plan: Plan, member: Profile, entry: Entry) -> tuple[str, ...]:
    """What a group's options give one of its members."""
    is_group = entry.unit is not None and bool(entry.unit.problem)
    given = (
        name.removesuffix("s") if name.endswith(("bows", "loaks")) else name
        for option in entry.options
        for name in option.adds
    )
    return tuple(
        name for name in given if is_group and not isinstance(model_of(plan.armoury, member.name, (name,)), str)
    )


def bonus_of(plan: Plan) -> str | None:
    """The army whose rules the models have. Allies keep theirs only in some alliances, which we do not know."""
    if not plan.is_named or len(set(plan.homes)) > 1:
        return None
    return plan.armoury.catalogue.army(plan.armoury.lists[plan.homes[0]].name)
