"""Rank choices by playing each out on the same dice. The more promising ones get more battles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, fmean, variance
from typing import TYPE_CHECKING, Any

from .result import Z

if TYPE_CHECKING:
    from ..battles.setup.matchup import Matchup

ROUNDS = 3
FEWEST = 16  # battles for each choice in a round
BLOCK = 48  # battles that one thread plays at a time
FALSE_ALARMS = 0.05  # the chance that luck alone makes any one of the choices look clearly better or worse


@dataclass(eq=False)
class Choice:
    label: str
    matchup: "Matchup"
    scores: list[float] = field(default_factory=list)  # of battles 1, 2 and so on: 1 for a win, and a half for a draw
    endings: list[bytes] = field(default_factory=list)  # to see whether it changed anything at all


@dataclass(eq=False)
class Topic:
    """Each of its rivals is measured against one choice."""

    name: str
    reference: Choice
    rivals: list[Choice]

    def differences(self, rival: Choice) -> list[float]:
        return [ours - usual for ours, usual in zip(rival.scores, self.reference.scores, strict=False)]

    def gain(self, rival: Choice) -> float:
        return fmean(self.differences(rival))

    def error(self, rival: Choice) -> float:
        """Half a win and half a loss are added, so that a few battles which all went alike do not look certain."""
        differences = self.differences(rival)
        spread = (variance(differences) * (len(differences) - 1) + 1) / len(differences)
        return sqrt(spread / len(differences))

    def interval(self, rival: Choice) -> tuple[float, float]:
        margin = Z * self.error(rival)
        return max(-1.0, self.gain(rival) - margin), min(1.0, self.gain(rival) + margin)

    def changes_nothing(self, rival: Choice) -> bool:
        return rival.endings == self.reference.endings[: len(rival.endings)]

    def ranked(self) -> list[Choice]:
        """Those that lasted longest come first, and the best of those first of all."""
        return sorted(self.rivals, key=lambda each: (self.changes_nothing(each), -len(each.scores), -self.gain(each)))


def clear_margin(topics: Sequence[Topic]) -> float:
    """In standard errors. It allows for the number of choices, and for looking at them after each round."""
    looks = ROUNDS * sum(len(topic.rivals) for topic in topics)
    return -NormalDist().inv_cdf(FALSE_ALARMS / 2 / looks)


def play_on(choices: Sequence[Choice], numbers: range, side: int, seed: int) -> None:
    from ..battles.playing import Played, play
    from ..battles.results.tally import pieces_of
    from ..engine.threads import share
    from ..support.progress import progress

    jobs = [(choice, block) for choice in choices for block in pieces_of(numbers, BLOCK)]
    results: dict[int, tuple[list[float], list[bytes]]] = {}

    def read(played: Played) -> tuple[list[float], list[bytes]]:
        scores = {side: 1.0, 1 - side: 0.0}
        outcomes: Any = played.outcomes
        return [scores.get(int(each.winner), 0.5) for each in outcomes], [each.tobytes() for each in outcomes]

    def do(place: int) -> None:
        choice, block = jobs[place]
        results[place] = read(play(choice.matchup, block, seed))

    with progress("Trying each choice") as report:
        share(len(jobs), do, report)
    for place, (choice, _) in enumerate(jobs):
        scores, endings = results[place]
        choice.scores += scores
        choice.endings += endings


def still_running(topic: Topic, places: int) -> list[Choice]:
    return [rival for rival in topic.ranked()[:places] if not topic.changes_nothing(rival)]


def race(topics: Sequence[Topic], battles: int, side: int, seed: int) -> Iterator[int]:
    """Play about so many battles in all, and pause after each round with the number that are left to come.

    Every choice plays the first round. The best two of each topic play the second, and the best of each the last.
    """
    played = 0
    running = {topic: topic.rivals for topic in topics}
    for rounds_left in reversed(range(ROUNDS)):
        groups = [(topic.reference, *rivals) for topic, rivals in running.items() if rivals]
        choices = list(dict.fromkeys(choice for group in groups for choice in group))
        if choices:
            each = max(FEWEST, battles // ROUNDS // len(choices))
            play_on(choices, range(played + 1, played + each + 1), side, seed)
            played += each
        running = {topic: still_running(topic, rounds_left) for topic in topics}
        yield rounds_left
