"""Fit a list to a number of points. It stays legal, and keeps its mix of troops."""

from collections import Counter

from ...armies import Army
from ...armies.armoury import plain_name
from ...armies.muster import muster
from ...battles.setup.forces import off_the_table
from .draft import Band, Draft, pieces
from .shop import Kit
from .starting import draft_of

NEAR = 0.95  # of the points, that a list must come to
FEW_POINTS = 10  # which any list may be short of


def fit_to_points(army: Army, points: int) -> Army | None:
    """The nearest legal list, if one comes near the points. Rows that cannot be played give way to more troops."""
    if is_near(army.cost, points) and not off_the_table(army) and not army.problems:
        return army
    draft = draft_of(army, points)
    fitted = mended(playable_part(draft, army))
    if fitted is None or not is_near(points - fitted.spare, points):
        return None
    return muster(fitted.plan(), army.name)


def is_near(cost: int, points: int) -> bool:
    return min(NEAR * points, points - FEW_POINTS) <= cost <= points


def playable_part(draft: Draft, army: Army) -> Draft:
    """Without the rows that no battle can play. An engine or a beast that stays may be sold, if the points are few."""
    unplayable = {row.unit for row in off_the_table(army)}
    part = draft.copy()
    part.kept = Counter({kit: count for kit, count in draft.kept.items() if draft.shop.is_analysed(kit)})
    part.bands = [band for band in part.bands if band.hero not in unplayable] or part.bands
    for band in part.bands:
        band.followers = Counter({kit: count for kit, count in band.followers.items() if kit.unit not in unplayable})
    return part


def mended(draft: Draft) -> Draft | None:
    """The nearest legal list at the draft's points."""
    new = Draft(draft.shop, [], draft.limit, draft.kept)
    keep_captains(new, draft)
    add_required_heroes(new, draft.bands[0].home)
    if not new.bands:
        return None
    shrink(new, draft)
    mix = mix_of(draft)
    share = min(1, scale_of(draft))
    for kit in sorted(mix, key=lambda kit: (not draft.kept[kit], mix[kit])):
        for _ in range(max(draft.kept[kit], round(mix[kit] * share))):
            new.add(kit)
    return new if new.balanced(mix) else None


def scale_of(draft: Draft) -> float:
    """The points that it is to have, for each that it has."""
    return draft.limit / max(1, draft.limit - draft.spare)


def keep_captains(new: Draft, old: Draft) -> None:
    for band in old.bands:
        is_again = old.armoury.is_unique(band.hero) and any(each.hero is band.hero for each in new.bands)
        if is_again or not old.armoury.tier(band.hero, band.home):
            continue
        kit = nearest(old, band.captain, band)
        if kit and old.shop.has_enough(new.models + Counter([kit])):
            new.bands.append(Band(kit, band.home, is_general=band.is_general))


def add_required_heroes(draft: Draft, home: str) -> None:
    """Those that the army list asks for or, if the list would have none at all, the cheapest."""
    heroes = draft.shop.heroes(home)
    for names in draft.armoury.lists[home].required:
        wanted = set(map(plain_name, names))
        able = [kit for kit in heroes if plain_name(kit.name) in wanted]
        if able and wanted.isdisjoint(plain_name(kit.name) for kit in draft.models):
            draft.bands.append(Band(able[0], home))
    if heroes and not draft.bands:
        draft.bands.append(Band(heroes[0], home))


def mix_of(draft: Draft) -> Counter[Kit]:
    mix = Counter[Kit]()
    for band in draft.bands:
        for old, count in band.followers.items():
            if kit := nearest(draft, old, band):
                mix[kit] += count
    return mix


def shrink(new: Draft, old: Draft) -> None:
    """Leave a list that is scaled down no more than its share of heroes."""
    most = max(1, round(len(old.bands) * scale_of(old)))
    required = {plain_name(name) for names in new.armoury.lists[new.bands[0].home].required for name in names}
    for band in reversed(list(new.bands)):
        is_free = new.can_spare(band.captain) and plain_name(band.hero) not in required
        if is_free and len(new.bands) > 1 and (len(new.bands) > most or new.spare < 0):
            new.bands.remove(band)


def nearest(draft: Draft, kit: Kit, band: Band) -> Kit | None:
    """A model as it is, if that is legal and owned, or else with the options that differ least."""
    shop = draft.shop
    place = draft.place(band)
    if not kit.unit or (shop.is_legal(kit, place) and shop.owned(kit)):
        return kit
    return min(shop.kits(kit.unit, place), key=lambda each: len(pieces(each) ^ pieces(kit)), default=None)
