"""Run jobs on the workers, so that long ones stall nobody.

Any job may run for a second. Past that it needs one of a few turns for long jobs, so some workers are always left for
quick ones. A job is stopped by killing its worker, since solved games are shared and one left half built could give a
wrong answer.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from .pool import TICK, Claim, Pool, Worker
from .settings import Settings
from .worker import Done, Failure, Order, Progress, Task

QUICK = 1.0  # seconds for which any job may run
GRACE = 0.3  # seconds for an abandoned job to finish, which saves its worker
LEEWAY = 5.0  # seconds for one job at a time that has no turn, so that a hero's fight need not wait for a battle
QUICK_WORKERS = 2
STOPPING = Failure(503, "The server is stopping.")
BUSY = Failure(503, "The server is too busy just now. Try again in a minute.")
NO_WORKERS = Failure(503, "The server cannot start its work. The terminal in which it runs, or its log, says why.")


@dataclass
class Job:
    order: Order
    messages: asyncio.Queue[Any] = field(default_factory=asyncio.Queue)
    running: bool = False
    abandoned_at: float | None = None

    @property
    def kind(self) -> Hashable:
        """Its task, with the name of its page or question."""
        names = [argument for argument in self.order.arguments if isinstance(argument, str)]
        return self.order.task, *names


class Workers:
    def __init__(self, settings: Settings, is_stopping: Callable[[], bool] = lambda: False) -> None:
        self.settings = settings
        self.is_stopping = is_stopping
        self.pool = Pool(settings, settings.long_jobs + QUICK_WORKERS)
        self.turns = asyncio.Semaphore(settings.long_jobs)
        self.leeway = asyncio.Lock()
        self.under_way: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self.pool.fill()

    def stop(self) -> None:
        for task in self.under_way:
            task.cancel()
        self.pool.stop()

    def begin(self, job: Job, long: bool) -> asyncio.Task[None]:
        task = asyncio.create_task(self.see_through(job, long))
        self.under_way.add(task)
        task.add_done_callback(self.under_way.discard)
        return task

    async def run(
        self, task: Task, *arguments: Any, long: bool, gone: Callable[[], Awaitable[bool]]
    ) -> AsyncGenerator[Any]:
        """Each piece that a task yields, with any `Progress` between them, and last any `Failure`.

        The work stops if the caller stops listening, or if `gone` says that nobody is waiting for it.
        """
        if len(self.under_way) > self.settings.waiting:
            yield BUSY
            return
        job = Job(Order(task, arguments))
        begun = self.begin(job, long)
        try:
            while not await gone():
                if self.is_stopping():
                    yield STOPPING
                    return
                try:
                    async with asyncio.timeout(TICK):
                        message = await job.messages.get()
                except TimeoutError:
                    continue
                if isinstance(message, Done):
                    if message.failure:
                        yield message.failure
                    return
                yield message
        finally:
            job.abandoned_at = monotonic()
            if not job.running:
                begun.cancel()

    def compile(self, task: Task) -> None:
        """Run a task with no limits. Until it ends, however it does, `is_compiling` holds in every worker."""

        def end(_: object) -> None:
            self.pool.compiling.value = False

        self.pool.compiling.value = True
        job = Job(Order(task, (), is_limited=False))
        self.begin(job, long=True).add_done_callback(end)

    async def see_through(self, job: Job, long: bool) -> None:
        if not long:
            is_over = await self.attempt(job, has_turn=False)
            if is_over:
                return
        if self.turns.locked():
            job.messages.put_nowait(Progress("Waiting for other long jobs", None))
        async with self.turns:
            await self.attempt(job, has_turn=True)

    async def hand_over(self, job: Job, has_turn: bool) -> Worker | None:
        """Give a job to a worker, passing over any that died while it was idle."""
        while worker := await self.pool.borrow(Claim(job.kind, has_turn)):
            job.running = True
            if await self.pool.aside(worker.send, job.order):
                return worker
            job.running = False
            self.pool.replace(worker)
        return None

    async def attempt(self, job: Job, has_turn: bool) -> bool:
        """Run a job, and say whether that is the end of it. If not, it proved long, and there was no turn for it."""
        worker = await self.hand_over(job, has_turn)
        if not worker:
            job.messages.put_nowait(Done(NO_WORKERS))
            return True
        done = await self.watch(job, worker, has_turn)
        job.running = False
        if done and not done.worn_out:
            self.pool.give_back(worker)
        else:
            self.pool.replace(worker)
        if done:
            job.messages.put_nowait(done)
        return bool(done or job.abandoned_at)

    async def watch(self, job: Job, worker: Worker, has_turn: bool) -> Done | None:
        """Pass a worker's messages on until its job is done, or must be stopped."""
        started = monotonic()
        has_leeway = False
        async with AsyncExitStack() as held:
            while True:
                message = await self.pool.aside(worker.receive)
                if isinstance(message, Done):
                    return message
                if message is not None:
                    job.messages.put_nowait(message)
                if job.abandoned_at and monotonic() > job.abandoned_at + GRACE:
                    return None
                spent = monotonic() - started
                if job.order.is_limited and spent > self.settings.seconds:
                    too_long = f"That takes more than this server's limit of {self.settings.seconds:g} seconds."
                    return Done(Failure(400, too_long), worn_out=True)
                if has_turn or spent < QUICK:
                    continue
                if not self.turns.locked():
                    await held.aclose()  # it no longer needs the leeway
                    await held.enter_async_context(self.turns)
                    has_turn = True
                elif not has_leeway and not self.leeway.locked():
                    await held.enter_async_context(self.leeway)
                    has_leeway = True
                elif not has_leeway or spent > LEEWAY:
                    return None
