"""Ask many questions, here or on an executor, and keep only the figures."""

import warnings
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .errors import Impossible, TooLarge, TooLargeWarning
from .progress import progress
from .questions import ASK
from .result import Result

CHUNKS = 64  # for an executor: enough to share the work out, and few enough to cost nothing to send


class Job(NamedTuple):
    """A question with its arguments. Its models are already read, so a worker needs no unit data."""

    question: str
    arguments: dict[str, Any]
    show: str = ""  # the figure whose interval is kept
    confirm: bool = False  # whether to work out the exact answer as well
    problem: str = ""  # why it cannot be asked

    def ask(self) -> Result:
        if self.problem:
            raise Impossible(self.problem)
        return ASK[self.question](**self.arguments)


@dataclass
class Answer:
    figures: dict[str, float] = field(default_factory=dict)  # each event's chance and each measure's mean
    exact: dict[str, float] = field(default_factory=dict)
    interval: tuple[float, float] | None = None
    trials: int | None = None
    notes: Sequence[str] = ()
    not_modelled: Sequence[str] = ()
    problem: str = ""


def answer(job: Job) -> Answer:
    try:
        result = job.ask()
    except (Impossible, TooLarge) as problem:
        return Answer(problem=str(problem))
    return Answer(
        result.figures,
        result.exact().figures if job.confirm and result.has_exact else {},
        result.interval(job.show) if job.show else None,
        result.trials,
        result.notes,
        result.not_modelled,
    )


def answer_each(jobs: Sequence[Job]) -> list[Answer]:
    return [answer(job) for job in jobs]


def answer_all(jobs: Sequence[Job], executor: Executor | None = None) -> list[Answer]:
    """The answers, in order. What the rules forbid is marked as a problem; other bad input stops the whole batch."""
    size = -(-len(jobs) // CHUNKS) if executor else 1
    chunks = [jobs[start : start + size] for start in range(0, len(jobs), size or 1)]
    answers: list[Answer] = []
    with progress("Working") as report, warnings.catch_warnings(action="ignore", category=TooLargeWarning):
        done: Iterable[list[Answer]] = executor.map(answer_each, chunks) if executor else map(answer_each, chunks)
        for chunk in done:
            answers += chunk
            report(len(answers) / len(jobs))
    return answers
