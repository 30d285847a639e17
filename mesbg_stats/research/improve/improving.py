"""Improve a player's list: mend it if need be, search from it, and measure what the search found."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path

from ...armies import Army
from ...battles.setup.field import AnyScenario, Field
from ...battles.setup.forces import off_the_table
from ...questions.battle_arguments import read_scenario, read_table
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, OPTIONS
from ...rulebook.editions import edition_named
from ...support import limits
from ...support.errors import BadInput
from ...support.words import full_stop, some_of
from ..drafts.fitting import is_near, mended
from ..drafts.starting import draft_of
from ..field.arena import Arena
from ..field.asking import BATTLES, IMPROVE_BATTLES, POINTS
from ..field.opponents import AnyOpponents, likely_limit, opposition_of, points_to_face
from ..lists.finding import AnyList, as_army
from ..names import player_name
from .candidate import Candidate
from .contest import Contest
from .improvement import Improvement, Progress
from .likeness import Likeness
from .staples import finalists, winner_of
from .unmodelled import Protection
from .wording import change_in_words

SEARCHING = 0.64  # of the battles
MOST_HEATS = 30
SINGLES = 3


def improve(
    army: AnyList,
    opponents: AnyOpponents | None = None,
    *,
    scenario: AnyScenario | None = None,
    table: str | Path | None = None,
    weights: Sequence[float] = (),
    points: int | None = None,
    keep: Iterable[str] = (),
    own: AnyList | None = None,
    battles: int = IMPROVE_BATTLES,
    route: str | None = None,
    seed: int = DEFAULT_SEED,
    edition: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Improvement:
    """Search legal lists for one that does better in matched play against our field, or against these opponents.

    `keep` names units to leave as they are, and `own` is a collection, written as a list. `progress` is told of the
    best list so far. Ctrl-C, or a KeyboardInterrupt from `progress`, ends the search and gives that list.
    """
    edition = edition_named(edition or getattr(army, "edition", DEFAULT_EDITION)).name
    army = as_army(army, edition)
    limit = POINTS.checked(army.points_limit or army.cost if points is None else points)
    battles = BATTLES.checked(battles)
    seed = OPTIONS["seed"].checked(seed)
    field = Field(route, scenario=read_scenario(scenario), table=read_table(table))
    collection = None if own is None else as_army(own, edition)
    draft = draft_of(army, limit, [keep] if isinstance(keep, str) else keep, collection)
    given = Candidate(draft, army.name, written=army)
    start = made_to_fit(given)
    opposition = opposition_of(opponents, weights, points_to_face(army, points or likely_limit(army)), edition)
    arena = Arena(start.force, opposition.opponents, field, seed, executor)
    protection = Protection(start, arena)
    likeness = Likeness(start)
    contest = Contest([start], lambda each: protection(each) and likeness(each), opposition, arena)
    search = contest.search

    def singles() -> list[Candidate]:
        return search.singles()[:SINGLES]

    leaders = list[Candidate]()

    def chosen() -> list[Candidate]:
        leaders.extend(finalists(search))
        return list(dict.fromkeys([start, *leaders, *singles()]))

    lists = contest.run(battles, SEARCHING, MOST_HEATS, chosen, progress)
    if lists:
        leader = winner_of(contest, leaders)
        notes = []
        if leader is not leaders[0]:
            gain = contest.scales.gain(leader.force, leaders[0].force)
            notes.append(f"The search's last list has no banner. It gains {gain} over the nearest list that has one.")
        found = confirmed(contest, given, leader, singles())
    else:
        notes = []
        lists = [start, finalists(search)[0]]
        found = Improvement(lists[1].army, army, stopped=True)
    return contest.with_small_print(found, lists, [*notes, *notes_on(given, lists, protection), *likeness.notes])


def made_to_fit(given: Candidate) -> Candidate:
    """The list itself if it is legal, near the points and in the collection, and otherwise the nearest that is."""
    army = given.army
    draft = given.draft
    start = given
    if army.problems or not is_near(draft.limit - draft.spare, draft.limit) or not draft.shop.has_enough(draft.models):
        fitted = mended(draft)
        if fitted is None:
            problem = (
                f"No legal list of {draft.limit} points could be made from '{army.name}', with what is kept and owned."
            )
            raise BadInput(f"{problem} {some_of(army.problems, 3)}".strip())
        if army.problems or fitted.models != draft.models:
            start = Candidate(fitted, army.name)
    if start.force.size > limits.BATTLE_MODELS:
        raise BadInput(
            f"At {draft.limit:,} points, '{army.name}' has {start.force.size:,} models, and a side can have "
            f"{limits.BATTLE_MODELS}. Give fewer points.",
            "points",
        )
    return start


def confirmed(contest: Contest, given: Candidate, leader: Candidate, singles: Sequence[Candidate]) -> Improvement:
    """Gains are over the list that the search started from, which is legal and has the same points."""
    start = contest.search.start
    changes = {each: contest.change(each, start) for each in (leader, *singles) if each is not start}
    best = changes.get(leader)
    if best and not (best.gain.is_clear or (start is not given and best.gain.mean > 0)):
        best = None
    return Improvement(
        best.army if best else start.army,
        given.army,
        best,
        tuple(sorted((changes[each] for each in singles), key=lambda change: -change.gain.mean)),
        contest.scores(start),
        contest.score(start),
        fitted=None if start is given else start.army,
    )


def notes_on(given: Candidate, lists: Sequence[Candidate], protection: Protection) -> list[str]:
    army: Army = given.army
    start = lists[0]
    notes = []
    if start is not given:
        changed = change_in_words(given.draft, start.draft) or "its warbands were rearranged"
        fitting = f"Your list was first made to fit {given.draft.limit} points: {full_stop(changed)}"
        notes.append(" ".join([fitting, "All gains are measured from there.", *army.problems]))
    if not army.army_list:
        notes.append(f"The list names no army list. It is kept legal as {army.checked_as}, without that army's rules.")
    if len({each.banners for each in lists}) > 1:
        notes.append("A banner scores Victory Points in itself, which is a part of what it gains or loses here.")
    if protection.spared:
        names = some_of(sorted(map(player_name, protection.spared)), 10)
        notes.append(f"These were kept, since they would look weak without their rules that are not modelled: {names}.")
    notes += [f"{row.text} is kept, but is off the table in every battle." for row in off_the_table(army)]
    if army.unchecked:
        notes.append(f"Not checked for legality: {'; '.join(army.unchecked)}.")
    return notes
