"""The changes that a player would try."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..drafts.draft import Band, Draft, is_standard
from ..drafts.shop import Kit, with_options

SHARES = (1, 1 / 2, 1 / 4)  # of a row, that one change may take


class Idea(NamedTuple):
    """A change, before the points are balanced. Its key is the same for the same idea on another list."""

    sort: str
    key: tuple[object, ...]
    make: Callable[[Draft], bool]  # which says whether it could be made


def ideas_for(draft: Draft) -> Iterator[Idea]:
    yield Idea("bodies", (), lambda draft: True)  # which only spends what is spare
    yield from troop_ideas(draft)
    yield from hero_ideas(draft)
    yield from companion_ideas(draft)


def troop_ideas(draft: Draft) -> Iterator[Idea]:
    troops = draft.troops
    offered = dict.fromkeys(kit for band in draft.bands for kit in draft.shop.troops(band.hero, draft.place(band)))
    commonest = [kit for kit, _ in troops.most_common(1)]
    for new in offered:
        if is_standard(new) or not troops:
            yield Idea("banner", (new,), partial(swap, old=next(iter(commonest), None), new=new, count=1))
        for old in (old for old in troops if old != new and draft.can_spare(old) and not is_standard(new)):
            sort = "banner" if is_standard(old) else "wargear" if old.unit is new.unit else "troops"
            counts = {max(1, round(troops[old] * share)): share for share in reversed(SHARES)}
            for count, share in counts.items() if sort != "banner" or new in commonest else ():
                yield Idea(sort, (old, new, share), partial(swap, old=old, new=new, count=count))


def companion_ideas(draft: Draft) -> Iterator[Idea]:
    """A hero who follows another: one more, or in place of one who is there."""
    present = [kit for kit in draft.troops if draft.shop.plan.is_hero(kit) and draft.can_spare(kit)]
    for new in draft.companions():
        for old in (None, *present):
            yield Idea("hero", (old, new), partial(swap, old=old, new=new, count=1))


def swap(draft: Draft, old: Kit | None, new: Kit, count: int) -> bool:
    """Exchange some warriors for others: model for model if that is a change of wargear, or else point for point."""
    spare = draft.spare
    sold = sum(draft.remove(old) for _ in range(count)) if old else 1
    draft.wanted.add(new)
    is_rearmed = old is not None and old.unit is new.unit
    bought = 0
    while bought < sold and (is_rearmed or not bought or draft.spare > min(0, spare)) and draft.add(new):
        bought += 1
    return bool(bought)


def hero_ideas(draft: Draft) -> Iterator[Idea]:
    shop = draft.shop
    for number, band in enumerate(draft.bands):
        old, place = band.captain, draft.place(band)
        if not draft.can_spare(old):
            continue
        others = [kit for kit in shop.heroes(band.home) if kit.unit is not band.hero]
        for new in (*others, *(dressed for kit in others for dressed in mounted(draft, kit, band))):
            yield Idea("hero", (old, new), partial(appoint, number=number, new=new))
        if len(draft.bands) > 1:
            yield Idea("bodies", (old,), partial(appoint, number=number, new=None))
        for option in band.hero.options:
            without = [each for each in old.options if each != option]
            for options in (without, [*old.options, option], [*without[1:], option]):
                new = with_options(old, options)
                if new != old and options.count(option) <= option.most and shop.is_legal(new, place):
                    yield Idea("hero's options", (old, new), partial(appoint, number=number, new=new))
    for home in dict.fromkeys(band.home for band in draft.bands):
        for kit in shop.heroes(home):
            yield Idea("hero", (kit,), partial(enlist, new=kit, home=home))


def buys_a_mount(draft: Draft, kit: Kit) -> bool:
    return any(draft.armoury.catalogue.mount(name) for option in kit.options for name in option.adds)


def mounted(draft: Draft, kit: Kit, band: Band) -> list[Kit]:
    """A hero on its cheapest mount, if it can have one, since that is how most are taken."""
    place = draft.place(Band(kit, band.home))
    kits = draft.shop.kits(kit.unit, place) if kit.unit else []
    riding = (each for each in kits if buys_a_mount(draft, each))
    return [each for each in [next(riding, kit)] if each != kit]


def appoint(draft: Draft, number: int, new: Kit | None) -> bool:
    band = draft.bands[number]
    if new:
        band.captain = new
        draft.wanted.add(new)
    else:
        draft.bands.remove(band)
    draft.reseat(band)
    return True


def enlist(draft: Draft, new: Kit, home: str) -> bool:
    draft.bands.append(Band(new, home))
    draft.wanted.add(new)
    return True


def tried(draft: Draft, idea: Idea) -> Draft | None:
    """The list with a change made and its points spent, if that is legal."""
    changed = draft.copy()
    return changed if idea.make(changed) and changed.balanced(changed.troops or draft.troops) else None
