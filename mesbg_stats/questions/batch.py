"""Ask many questions, here or on an executor, and keep only the figures."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain
from time import process_time
from typing import Any

from ..support.errors import Impossible, TooLarge
from ..support.progress import progress
from .question import ASK
from .result import Result

SHARED_CELLS, BRIEF = 16, (2e6, 1e9)  # past so many cells, of so many trials each, threads take a cell apiece
CHUNKS = 64  # for an executor: enough to share the work out, and few enough to cost nothing to send
PILOT, WORTH_PROCESSES = 0.5, 6.0  # CPU seconds: spent here to learn the pace, and of work left that pays for processes

may_start_processes = ContextVar("may_start_processes", default=False)  # the command may; a library call never does


@dataclass
class Job:
    """A question with its arguments. Its models are already read, so a worker needs no unit data."""

    question: str
    arguments: dict[str, Any]
    show: str = ""  # the figure whose interval is kept
    confirm: bool = False  # whether to work out the exact answer as well
    problem: str = ""  # why it cannot be asked
    keep: bool = False  # whether its whole result is wanted again
    result: Result | None = None

    def ask(self) -> Result:
        if self.problem:
            raise Impossible(self.problem)
        result: Result = self.result or ASK[self.question](**self.arguments)
        self.result = result if self.keep else None
        return result


@dataclass
class Answer:
    figures: dict[str, float] = field(default_factory=dict)  # each event's chance and each measure's mean
    exact: dict[str, float] = field(default_factory=dict)
    interval: tuple[float, float] | None = None
    trials: int | None = None
    notes: Sequence[str] = ()
    not_modelled: Sequence[str] = ()
    problem: str = ""
    warnings: Sequence[str] = ()
    play: str = ""
    losses: dict[str, float] = field(default_factory=dict)  # by number, if they are the figure shown


def answer(job: Job) -> Answer:
    try:
        result = job.ask()
    except (Impossible, TooLarge) as problem:
        return Answer(problem=str(problem))
    exact = result.exact() if job.confirm and result.has_exact else None
    return Answer(
        result.figures,
        exact.figures if exact else {},
        result.interval(job.show) if job.show else None,
        result.trials,
        result.notes,
        result.not_modelled,
        warnings=result.warnings,
        play=result.play,
        losses=(exact or result).losses_by_number() if job.show == "losses" else {},
    )


def answer_each(jobs: Sequence[Job]) -> list[Answer]:
    return [answer(job) for job in jobs]


def answer_all(jobs: Sequence[Job], executor: Executor | None = None) -> list[Answer]:
    """The answers, in order. What the rules forbid is marked as a problem; other bad input stops the whole batch."""
    with progress("Working") as report:
        if executor is None and len(jobs) > SHARED_CELLS and all(map(is_brief_simulation, jobs)):
            return on_threads(jobs, report)
        answers: list[Answer] = []
        for each in on_executor(jobs, executor) if executor else here_at_first(jobs):
            answers.append(each)
            report(len(answers) / len(jobs))
        return answers


def on_executor(jobs: Sequence[Job], executor: Executor) -> Iterator[Answer]:
    size = max(1, -(-len(jobs) // CHUNKS))
    chunks = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    return chain.from_iterable(executor.map(answer_each, chunks))


def here_at_first(jobs: Sequence[Job]) -> Iterator[Answer]:
    """Answer in this process. If the rest of some exact jobs turn out to be long, other processes may take them."""
    may_share = may_start_processes.get() and all(job.problem or job.arguments.get("method") == "exact" for job in jobs)
    began, longest = process_time(), 0.0
    for done, job in enumerate(jobs):
        now, left = process_time(), len(jobs) - done
        spent = now - began - longest  # the longest job may only have been loading numba
        if may_share and left > 1 and spent > PILOT and spent * left > WORTH_PROCESSES * done:
            from ..support.processes import spare_processes

            with spare_processes() as executor:
                yield from on_executor(jobs[done:], executor)
            return
        yield answer(job)
        longest = max(longest, process_time() - now)


def is_brief_simulation(job: Job) -> bool:
    trials = job.arguments.get("trials")
    simulated = job.arguments.get("method") == "simulate" and isinstance(trials, int | float)
    return bool(job.problem) or (simulated and BRIEF[0] <= trials <= BRIEF[1])  # type: ignore[operator]


def on_threads(jobs: Sequence[Job], report: Callable[[float], None]) -> list[Answer]:
    """A cell to a thread, so that one explores its game while another rolls dice."""
    from ..engine.threads import share

    answers: dict[int, Answer] = {}
    share(len(jobs), lambda index: answers.update({index: answer(jobs[index])}), report)
    return [answers[index] for index in range(len(jobs))]
