"""Spend the rest of a list's points legally, keeping all that it has. No battle is played."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ...armies.legality import problems_of
from ...armies.legality.composition import with_keyword
from ...armies.plan import Entry, Plan
from ...research.drafts.draft import Band, Draft, is_standard
from ...research.drafts.fitting import add_required_heroes
from ...research.drafts.shop import Kit, Shop
from ...rulebook.army_lists import Place
from ...rulebook.restrictions import Includes
from ...support.errors import BadInput
from ...support.words import listing
from .sheet import Sheet, Warband, with_count

KINDS_OF_TROOPS = 3  # that a list with no warriors yet is given
FEW_POINTS = 10  # that are not worth another hero
HEROES_SHARE = 1 / 4  # of the points, that the hero of an empty list may cost


def fill(sheet: Sheet) -> None:
    plan = sheet.plan()
    if not sheet.limit or not sheet.open_lists:
        raise BadInput("Choose an army list and a points limit first.")
    if plan.points >= sheet.limit:
        raise BadInput("There are no points left to spend. Raise the limit, or take something out.")
    for band in plan.bands:
        for row in band:
            if not row.unit:
                raise BadInput(f"'{row.written}' is not a unit that we know, so mend or remove it first.")
        if not plan.captain(band):
            raise BadInput(f"The warband of {band[0].name} needs a hero first.")
    draft = Draft.of(plan, Shop(plan), sheet.limit, Counter())
    draft.kept = draft.models
    filled = best_filling(draft, sheet.open_lists[0])
    if not filled:
        raise BadInput(why_not(draft, sheet.open_lists[0]))
    if filled.models == draft.kept:
        raise BadInput(f"Nothing that this list can still take fits in its last {draft.spare} points.")
    add_purchases(sheet, filled.plan())


def why_not(draft: Draft, home: str) -> str:
    least = with_required(draft, home)
    if least.spare < 0:
        needed = listing(dict.fromkeys(kit.name for kit in least.models - draft.models))
        cost = least.limit - least.spare
        return (
            f"With the least that its army list requires ({needed}), this list comes to {cost} points. Raise the limit."
        )
    reason = next(problems_of(least.plan()), "Try other heroes, or more points.")
    return f"No legal list of {draft.limit} points was found that keeps all of this one. {reason}"


def best_filling(draft: Draft, home: str) -> Draft | None:
    """Warriors are bought first. Then heroes are added, for as long as one brings the list nearer to its limit."""
    heroes = draft.shop.heroes(home)
    draft = with_required(draft, home)
    starts = chain([draft], (with_captain(draft, hero, home) for hero in leaders_first(draft, heroes, home)))
    filled = next(filter(None, map(spent, starts)), None)
    while filled and filled.spare > FEW_POINTS:
        fuller = next((each for each in with_another_hero(filled, home) if each.spare < filled.spare), None)
        if not fuller:
            break
        filled = fuller
    return filled


def with_another_hero(draft: Draft, home: str) -> Iterator[Draft]:
    """Each legal list that has one more hero, starting with the hero whose cost is nearest to the points left."""
    shop = draft.shop
    armoury = draft.armoury
    captains = shop.heroes(home)
    joiners = [unit for unit in shop.units(home) if armoury.is_hero(unit) and not armoury.tier(unit, home)]
    companions = [kit for unit in joiners if unit.points for kit in shop.kits(unit, Place(home))[:1]]
    for hero in sorted([*captains, *companions], key=lambda kit: abs(draft.spare - shop.cost(kit, Place(home)))):
        if hero in captains:
            candidates = [with_captain(draft, hero, home)]
        else:
            candidates = [with_companion(draft, hero, number) for number in range(len(draft.bands))]
        yield from filter(None, map(spent, candidates))


def with_companion(draft: Draft, hero: Kit, number: int) -> Draft:
    larger = draft.copy()
    larger.bands[number].followers[hero] += 1
    return larger


def with_captain(draft: Draft, hero: Kit, home: str) -> Draft:
    larger = draft.copy()
    larger.bands.append(Band(hero, home))
    return larger


def with_required(draft: Draft, home: str) -> Draft:
    larger = draft.copy()
    if draft.armoury.lists[home].required:
        add_required_heroes(larger, home)
    for rule in draft.armoury.restrictions(home).includes:
        include(larger, rule, home)
    return larger


def include(draft: Draft, rule: Includes, home: str) -> None:
    """Add the cheapest hero of the sort that a rule asks for, or else warriors of that sort."""
    shop = draft.shop

    def fitting(kits: Iterable[Kit]) -> list[Kit]:
        return [kit for kit in kits if shop.plan.is_one_of(kit, rule.who)]

    if fitting(draft.models) and not rule.in_one_warband:
        return
    if heroes := fitting(shop.heroes(home)):
        draft.bands.append(Band(heroes[0], home))
        return
    new_bands = [Band(hero, home) for hero in shop.heroes(home) if hero not in draft.models]
    for band in [*draft.bands, *new_bands]:
        lacking = max(0, (rule.in_one_warband or 1) - len(fitting(band.followers.elements())))
        troops = fitting(shop.troops(band.hero, draft.place(band)))
        if troops and draft.room(band) >= lacking:
            added = Counter({troops[0]: lacking})
            band.followers += added
            draft.kept = draft.kept + added
            if band in new_bands:
                draft.bands.append(band)
            return


def leaders_first(draft: Draft, heroes: list[Kit], home: str) -> list[Kit]:
    """Of the heroes who leave points enough for an army, those who can lead the most."""

    def claim(hero: Kit) -> tuple[bool, int, int]:
        assert hero.unit
        if hero.unit.points > draft.limit * HEROES_SHARE:
            return True, 0, hero.unit.points
        return False, -draft.armoury.room(hero.unit, home), -hero.unit.points

    return sorted(heroes, key=claim)


def spent(draft: Draft) -> Draft | None:
    for mix in mixes_for(draft) if draft.bands else ():
        filled = draft.copy()
        if filled.balanced(mix):
            return filled
    return None


def mixes_for(draft: Draft) -> Iterator[Counter[Kit]]:
    """First the list's own warriors in their proportions. If its army list rations some, then only the others."""
    own = Counter({kit: count for kit, count in draft.troops.items() if not is_standard(kit)})
    has_warriors = any(kit.unit and not draft.armoury.is_hero(kit.unit) for kit in own)
    yield own if has_warriors else cheap_mix(draft)
    rationed = [keyword for keyword, _, _ in draft.armoury.lists[draft.bands[0].home].shares]
    if rationed:
        yield cheap_mix(draft, rationed)


def cheap_mix(draft: Draft, keywords_to_avoid: Sequence[str] = ()) -> Counter[Kit]:
    """A few of the cheapest kinds of warrior that have some wargear."""
    mix = Counter[Kit]()
    for band in draft.bands:
        place = draft.place(band)
        kits = [kit for kit in draft.shop.troops(band.hero, place) if not is_standard(kit)]
        kits = [kit for kit in kits if not with_keyword([kit], *keywords_to_avoid)]
        equipped = {kit.unit for kit in kits if kit.options}
        kits = [kit for kit in kits if kit.options or kit.unit not in equipped]
        mix.update(sorted(kits, key=lambda kit: draft.shop.cost(kit, place))[:KINDS_OF_TROOPS])
    return mix


def add_purchases(sheet: Sheet, filled: Plan) -> None:
    """The rows that it had keep their places, since taps that follow name them by number."""
    standing = [band for band in sheet.warbands if any(row.count for row in band.rows)]
    for band, rows in zip(standing, filled.bands, strict=False):
        top_up(band, rows)
    for rows, home in list(zip(filled.bands, filled.homes, strict=True))[len(standing) :]:
        sheet.warbands.append(Warband(home, [replace(row, is_general=False) for row in rows]))


def top_up(band: Warband, rows: tuple[Entry, ...]) -> None:
    band.rows[0] = replace(rows[0], is_general=band.rows[0].is_general and rows[0].is_general)
    wanted = {row.label: row for row in rows[1:]}
    left = Counter({label: row.count for label, row in wanted.items()})
    for number, row in enumerate(band.rows[1:], 1):
        has_a_twin = any(later.label == row.label for later in band.rows[number + 1 :])
        count = min(row.count, left[row.label]) if has_a_twin else left[row.label]
        band.rows[number] = with_count(row, count)
        left[row.label] -= count
    band.rows += [with_count(wanted[label], count) for label, count in left.items() if count]
