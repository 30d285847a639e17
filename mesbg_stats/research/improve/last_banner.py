"""A list gives up its last banner only if that is clearly better in itself, and not as a part of other changes."""

from collections.abc import Sequence

from .candidate import Candidate
from .changes import ideas_for, tried
from .contest import Contest
from .search import Search


def with_a_banner(search: Search, leader: Candidate) -> Candidate:
    """The leader with a banner bought back or, if no warrior can carry one, the best list that has one."""
    for idea in ideas_for(leader.draft):
        if idea.sort == "banner" and (draft := tried(leader.draft, idea)):
            candidate = Candidate(draft, leader.name, leader)
            if candidate.signature == search.start.signature:
                return search.start
            if candidate.banners and candidate.fits_a_battle:
                return candidate
    return next(each for each in search.ranked() if each.banners)


def finalists(search: Search) -> list[Candidate]:
    """The search's leader. If that has sold the last banner, its like with a banner comes before it."""
    if search.best.banners or not search.start.banners:
        return [search.best]
    return [with_a_banner(search, search.best), search.best]


def winner_of(contest: Contest, leaders: Sequence[Candidate]) -> tuple[Candidate, list[str]]:
    """The finalist to advise, once they have been measured, and a note if that is the one without a banner."""
    if len(leaders) == 1:
        return leaders[0], []
    having, lacking = leaders
    gain = contest.scales.gain(lacking.force, having.force)
    if gain.is_clear:
        return lacking, [f"The search's last list has no banner. It gains {gain} over the nearest list that has one."]
    return having, []
