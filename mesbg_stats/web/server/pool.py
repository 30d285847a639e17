"""The worker processes: how they are started, lent to jobs and replaced.

On Linux they are forked from a warm process, which takes a moment. Elsewhere each starts afresh, since Windows cannot
fork, and macOS's own libraries may crash in a fork of a process that has used them.
"""

import asyncio
import multiprocessing
import sys
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

from ...support.processes import with_our_imports
from .settings import Settings
from .worker import WARM_UP, Done, Failure, Order, work

TICK = 0.1  # seconds between checks
REST = 10.0  # seconds after a worker fails to start, in which no job makes the pool try again
DIED = Failure(500, "The work stopped unexpectedly, perhaps for lack of memory. Try again, or ask something smaller.")


def process_context() -> Any:
    if sys.platform == "linux":
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([WARM_UP])
        return context
    return multiprocessing.get_context("spawn")


class Worker:
    """The server's end of a worker process. Each of its methods blocks."""

    def __init__(self, settings: Settings, compiling: Any) -> None:
        context = process_context()
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs, settings, compiling))
        with theirs, with_our_imports():
            self.process.start()

    def receive(self) -> Any:
        """Its next message, or None if there is none for a moment."""
        try:
            return self.pipe.recv() if self.pipe.poll(TICK) else None
        except (EOFError, OSError):
            return Done(DIED, worn_out=True)

    def send(self, order: Order) -> bool:
        """Give it a task, and say whether it was alive to take it."""
        try:
            self.pipe.send(order)
        except OSError:
            return False
        return True

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


@dataclass(eq=False)
class Claim:
    """A job's place in the line for a worker."""

    kind: Hashable
    has_turn: bool


class Pool:
    def __init__(self, settings: Settings, size: int) -> None:
        self.settings = settings
        self.size = size
        self.compiling = process_context().RawValue("b", False)  # it has no lock for a killed worker to leave held
        self.threads = ThreadPoolExecutor(2 * size)
        self.everyone: set[Worker] = set()
        self.idle: list[Worker] = []
        self.starting: set[asyncio.Task[None]] = set()
        self.vacancies = size  # places that have no worker, and none on its way
        self.failed_at = -inf
        self.line: list[Claim] = []
        self.changed = asyncio.Event()

    async def aside(self, call: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self.threads, call, *arguments)

    def wake_the_line(self) -> None:
        self.changed.set()
        self.changed.clear()

    def fill(self) -> None:
        """Start a worker for each place that has none."""
        if monotonic() > self.failed_at + REST:
            for _ in range(self.vacancies):
                self.replace(None)
            self.vacancies = 0

    def replace(self, worker: Worker | None) -> None:
        task = asyncio.create_task(self.start_in_place_of(worker))
        self.starting.add(task)
        task.add_done_callback(self.starting.discard)

    async def start_in_place_of(self, old: Worker | None) -> None:
        if old:
            await self.aside(old.kill)
            self.everyone.discard(old)
        try:
            fresh = await self.ready_worker()
            self.idle.insert(0, fresh)  # behind those that have worked, whose caches are warm
            self.wake_the_line()
        except Exception as error:  # whatever it is, no job may be left waiting for this worker
            if monotonic() > self.failed_at + REST:
                cause = "it ended before it was ready" if isinstance(error, EOFError | ConnectionError) else error
                print(f"mesbg: A process that does the server's work could not start: {cause}.", file=sys.stderr)
            self.failed_at = monotonic()
            self.vacancies += 1
            self.wake_the_line()

    def new_worker(self) -> Worker:
        worker = Worker(self.settings, self.compiling)
        self.everyone.add(worker)  # in this thread, so that it is killed even if the server stops meanwhile
        return worker

    async def ready_worker(self) -> Worker:
        worker: Worker = await self.aside(self.new_worker)
        greeting = None
        while greeting is None:
            greeting = await self.aside(worker.receive)
        if greeting.failure:
            await self.aside(worker.kill)
            self.everyone.discard(worker)
            raise EOFError
        return worker

    def first_in_line(self) -> Claim:
        """A long job whose turn has come; or else the newest job of the kind that has the fewest in the line.

        Nothing tells a quick job from a long one until it has run. So neither a crowd of battles, nor any crowd that
        came earlier, is let keep a swim waiting.
        """
        crowds = Counter(claim.kind for claim in self.line)
        return min(reversed(self.line), key=lambda claim: (not claim.has_turn, crowds[claim.kind]))

    async def borrow(self, claim: Claim) -> Worker | None:
        """Wait for a worker. There is none if not one of them could start."""
        self.fill()
        self.line.append(claim)
        self.wake_the_line()
        try:
            while self.vacancies < self.size:
                if self.idle and self.first_in_line() is claim:
                    return self.idle.pop()  # the last one used has the warmest caches
                await self.changed.wait()
            return None
        finally:
            self.line.remove(claim)
            self.wake_the_line()

    def give_back(self, worker: Worker) -> None:
        self.idle.append(worker)
        self.wake_the_line()

    def stop(self) -> None:
        for task in self.starting:
            task.cancel()
        self.threads.shutdown(cancel_futures=True)
        for worker in self.everyone:
            worker.kill()
