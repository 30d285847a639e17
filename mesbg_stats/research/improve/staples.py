"""A banner, and a mount for each named hero, are what players bring.

The automatic player gets less from them than a person does. So a list goes without only if that is clearly better in
itself, and not as a part of other changes.
"""

from collections.abc import Sequence
from functools import partial

from ..drafts.shop import with_options
from ..names import short_name
from .candidate import Candidate
from .changes import Idea, appoint, buys_a_mount, ideas_for, tried
from .contest import Contest
from .search import Search


def with_a_banner(search: Search, leader: Candidate) -> Candidate | None:
    """None if no warrior can carry one."""
    for idea in ideas_for(leader.draft):
        if idea.sort == "banner" and (draft := tried(leader.draft, idea)):
            candidate = Candidate(draft, leader.name, leader)
            if candidate.signature == search.start.signature and search.start.banners:
                return search.start
            if candidate.banners and candidate.fits_a_battle and search.allows(candidate):
                return candidate
    return None


def with_a_mount(search: Search, leader: Candidate, number: int) -> Candidate | None:
    """With the cheapest mount for the captain of one warband. None unless that is a named hero who can have one."""
    draft = leader.draft
    band = draft.bands[number]
    if not draft.armoury.is_unique(band.hero) or buys_a_mount(draft, band.captain):
        return None
    for option in sorted(band.hero.options, key=lambda option: option.points):
        kit = with_options(band.captain, [*band.captain.options, option])
        if not buys_a_mount(draft, kit) or not draft.shop.is_legal(kit, draft.place(band)):
            continue
        if changed := tried(draft, Idea("hero's options", (), partial(appoint, number=number, new=kit))):
            candidate = Candidate(changed, leader.name, leader)
            if candidate.fits_a_battle and search.allows(candidate):
                return candidate
    return None


def with_staples(search: Search, leader: Candidate) -> Candidate:
    """As many of them as can be bought."""
    number = 0
    while number < len(leader.draft.bands):  # a warband may be sold to pay for a mount
        leader = with_a_mount(search, leader, number) or leader
        number += 1
    if leader.banners:
        return leader
    return with_a_banner(search, leader) or leader


def staples_bought(lacking: Candidate, having: Candidate) -> list[str]:
    walkers = {band.hero for band in lacking.draft.bands if not buys_a_mount(lacking.draft, band.captain)}
    riders = [band.hero for band in having.draft.bands if buys_a_mount(having.draft, band.captain)]
    names = [hero.name for hero in riders if hero in walkers and having.draft.armoury.is_unique(hero)]
    staples = [f"a mount for {short_name(name)}" for name in names]
    if having.banners > lacking.banners:
        staples.append("a banner")
    return staples


def finalists(search: Search) -> list[Candidate]:
    """The search's leader. If that has sold a player's last banner, the nearest list with one comes before it."""
    if search.best.banners or not search.start.banners:
        return [search.best]
    having = with_a_banner(search, search.best) or next(each for each in search.ranked() if each.banners)
    return [having, search.best]


def winner_of(contest: Contest, leaders: Sequence[Candidate]) -> Candidate:
    """Of a list with staples and one without, once they have been measured; or of one list."""
    having = leaders[0]
    lacking = leaders[-1]
    return lacking if contest.scales.gain(lacking.force, having.force).is_clear else having
