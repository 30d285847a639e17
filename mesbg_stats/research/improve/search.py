"""The whole search: mend the list if need be, climb, and then measure the gains on fresh dice."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from ...battles.setup.field import STRAIGHT, STRAIGHT_ROUTE, Field
from ...battles.setup.forces import AnyForce
from ...engine.threads import helpers
from ...phases.terms import Terms
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, OPTIONS
from ...rulebook.editions import edition_named
from ...support import limits
from ...support.errors import BadInput
from ...support.progress import progress as progress_bar
from ...support.words import counted, some_of
from .arena import Arena, wins
from .brief import AnyList, as_army, draft_of, field_of, no_legal_list
from .changes import in_words, mended
from .climbing import Candidate, Climb
from .improvement import USUAL_BATTLES, Change, Improvement, Progress
from .racing import Gain, Scores

CONFIRMING = 1 / 4  # of the battles
SINGLES = 5
CAVEAT = (
    "A score is the share of battles won, with a draw as half a win. These are straight fights with a computer "
    "player and no objectives: they compare lists, and are not a forecast."
)


def improve(
    army: AnyList,
    opponents: AnyForce | Sequence[AnyForce] | None = None,
    *,
    points: int | None = None,
    keep: Iterable[str] = (),
    own: AnyList | None = None,
    battles: int = USUAL_BATTLES,
    route: str = STRAIGHT_ROUTE,
    seed: int = DEFAULT_SEED,
    edition: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Improvement:
    """Search legal lists for one that does better against the opponents, by default the shipped lists at its points.

    `keep` names units to leave as they are, and `own` is a collection, written as a list. `progress` is told of the
    best list so far. Ctrl-C, or a KeyboardInterrupt from `progress`, ends the search and gives that list.
    """
    rules = edition_named(edition or getattr(army, "edition", DEFAULT_EDITION))
    army = as_army(army, rules.name)
    points = limits.whole("The points", army.cost if points is None else points, 1, limits.POINTS)
    battles = limits.whole("The number of battles", battles, limits.FEWEST_TO_SEARCH, limits.BATTLES)
    seed = OPTIONS["seed"].checked(seed)
    draft = draft_of(
        army, points, [keep] if isinstance(keep, str) else keep, None if own is None else as_army(own, rules.name)
    )
    given = start = Candidate(draft, army)
    if army.problems or draft.spare < 0 or points > army.cost or not draft.shop.has_enough(draft.models):
        if not (fitted := mended(draft)):
            raise no_legal_list(army, points)
        start = given if fitted.models == draft.models and not army.problems else Candidate.of(fitted, army.name)
    if start.force.size > limits.BATTLE_MODELS:
        raise BadInput(
            f"At {points:,} points, '{army.name}' has {start.force.size:,} models, and a side can have "
            f"{limits.BATTLE_MODELS}. Give fewer points.",
            "points",
        )
    field = field_of(opponents, points, rules.name)
    arena = Arena(field, Field(route, scenario=STRAIGHT), Terms(rules, (), 0), executor or helpers(os.getpid()), seed)
    return Search(given, Climb(start, arena, seed), battles).run(progress)


class Search:
    def __init__(self, given: Candidate, climb: Climb, battles: int) -> None:
        self.given, self.climb, self.arena, self.battles = given, climb, climb.arena, battles
        self.names = [force.name for force in self.arena.opponents]
        self.stage = "Racing changes"

    def run(self, progress: Callable[[Progress], None] | None) -> Improvement:
        with progress_bar("Searching") as report:

            def tell() -> None:
                done = min(1.0, self.arena.battles / self.battles)
                report(done)
                if progress:
                    progress(Progress(done, self.stage, self.climb.best.army))

            self.arena.on_battles = tell
            try:
                self.climb.run(int(self.battles * (1 - CONFIRMING)))
                self.stage = "Confirming the gains"
                found = self.confirmed()
            except KeyboardInterrupt:
                found = Improvement(self.climb.best.army, self.given.army, stopped=True)
        return self.with_small_print(found)

    def confirmed(self) -> Improvement:
        """The winner of a race was lucky too, so all that is reported is played again.

        Gains are over the list that the climb started from, which is legal and has the same points.
        """
        given, climb = self.given, self.climb
        singles = climb.singles[:SINGLES]
        lists = list(dict.fromkeys([climb.start, climb.best, *singles]))
        left = self.battles - self.arena.battles if len(lists) > 1 else 0  # more, if it ran out of changes to try
        games = max(2, max(left, int(self.battles * CONFIRMING)) // len(lists) // len(self.names))
        played = wins(self.arena.margins([each.force for each in lists], range(climb.games, climb.games + games)))
        scores = dict(zip(lists, played, strict=True))
        changes = (self.change(each, climb.start, scores) for each in singles)
        lead, is_fitted = Gain.of(scores[climb.best], scores[climb.start]), climb.start is not given
        best = climb.best if lead.is_clear or (is_fitted and lead.mean > 0) else climb.start
        return Improvement(
            best.army,
            given.army,
            None if best is climb.start else self.change(best, climb.start, scores),
            tuple(sorted(changes, key=lambda change: -change.gain.mean)),
            dict(zip(self.names, scores[climb.start].mean(axis=1).tolist(), strict=True)),
            fitted=climb.start.army if is_fitted else None,
        )

    def change(self, new: Candidate, old: Candidate, scores: dict[Candidate, Scores]) -> Change:
        against = {name: Gain.of(scores[new][[n]], scores[old][[n]]) for n, name in enumerate(self.names)}
        out, added = in_words(old.draft.models, new.draft.models)
        ours, theirs = self.climb.units_rules(new), self.climb.units_rules(old)
        rules = some_of([*(ours - theirs), *(theirs - ours)], 10)
        warning = f"The gain leaves out rules of the models that come or go, which are not modelled: {rules}."
        gain, score = Gain.of(scores[new], scores[old]), float(scores[new].mean())
        return Change(new.army, out, added, gain, against, score, warning * (ours != theirs))

    def with_small_print(self, found: Improvement) -> Improvement:
        given, climb, army = self.given, self.climb, self.given.army
        notes = [CAVEAT]
        if climb.start is not given:
            out, added = in_words(given.draft.models, climb.start.draft.models)
            notes.append(
                f"Your list was first made to fit {given.draft.limit} points (out: {out or 'nothing'}; in: "
                f"{added or 'nothing'}). All gains are measured from there. {' '.join(army.problems)}".strip()
            )
        if not army.army_list:
            notes.append(
                f"The list names no army list. It is kept legal as {army.checked_as}, without that army's rules."
            )
        if len({each.banners for each in (climb.start, climb.best, *climb.singles[:SINGLES])}) > 1:
            notes.append("A banner scores Victory Points in itself, which is a part of what it gains or loses here.")
        if climb.spared:
            notes.append(
                f"Models were kept for the sake of rules that are not modelled: {some_of(sorted(climb.spared), 10)}."
            )
        notes += [f"{row.text} is kept, but is off the table in every battle." for row in army.left_out]
        notes += [f"{force.name} has rows that are off the table." for force in self.arena.opponents if force.left_out]
        notes += [f"Not checked for legality: {'; '.join(army.unchecked)}."] * bool(army.unchecked)
        field = "; ".join(f"{force.name} ({force.points} points)" for force in self.arena.opponents)
        return replace(
            found,
            battles=self.arena.battles,
            notes=(*notes, f"The field for your {climb.start.army.cost} points: {field}."),
            not_modelled=self.arena.not_modelled(each.force for each in dict.fromkeys([climb.start, climb.best])),
            basis=(
                f"{army.edition} rules; {self.arena.field.route}; {counted(climb.raced, 'list')} tried in "
                f"{self.arena.battles:,} battles; seed {self.arena.seed}."
            ),
        )
