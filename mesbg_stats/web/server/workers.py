"""The warm processes that do the work.

Any job may run for a second. Past that it needs one of a few turns for long jobs, so some workers are always left for
quick ones. A job is stopped by killing its worker, since solved games are shared and one left half built could give a
wrong answer. Its replacement is forked from a warm process, where the system can do that.
"""

import asyncio
import multiprocessing
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from .settings import Settings
from .worker import WARM_UP, Done, Failure, Progress, Task, work

QUICK, GRACE, TICK = 1.0, 0.3, 0.1  # seconds: of a quick job, for an abandoned one to finish, and between checks
LEEWAY = 5.0  # seconds for one job at a time that has no turn, so that a hero's fight need not wait for a battle
QUICK_WORKERS = 2
DIED = Failure(500, "The work stopped unexpectedly, perhaps for lack of memory. Try again, or ask something smaller.")
STOPPING = Failure(503, "The server is stopping.")
BUSY = Failure(503, "The server is too busy just now. Try again in a minute.")


class Worker:
    def __init__(self, settings: Settings, compiling: Any) -> None:
        context: Any = multiprocessing.get_context("spawn")
        if "forkserver" in multiprocessing.get_all_start_methods():
            context = multiprocessing.get_context("forkserver")
            context.set_forkserver_preload([WARM_UP])
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs, settings, compiling))
        self.process.start()
        theirs.close()
        self.started = False  # one that cannot even start fails its job, and is not replaced without end

    def receive(self) -> Any:
        """Its next message, or None if there is none for a moment."""
        try:
            return self.pipe.recv() if self.pipe.poll(TICK) else None
        except (EOFError, OSError):
            return Done(DIED, worn_out=True)

    def send(self, task: Task, arguments: tuple[Any, ...]) -> bool:
        """Give it a task, and say whether it was alive to take it."""
        try:
            self.pipe.send((task, arguments))
        except OSError:
            return False
        return True

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


@dataclass
class Job:
    task: Task
    arguments: tuple[Any, ...]
    messages: asyncio.Queue[Any] = field(default_factory=asyncio.Queue)
    is_timed: bool = True
    running: bool = False
    abandoned_at: float | None = None


class Workers:
    def __init__(self, settings: Settings, is_stopping: Callable[[], bool] = lambda: False) -> None:
        self.is_stopping = is_stopping
        self.settings, self.size = settings, settings.long_jobs + QUICK_WORKERS
        self.threads = ThreadPoolExecutor(2 * self.size)
        self.idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()  # the last one used has the warmest caches
        self.turns = asyncio.Semaphore(settings.long_jobs)
        self.leeway = asyncio.Lock()
        self.everyone: set[Worker] = set()
        self.errands: set[asyncio.Task[None]] = set()
        self.compiling = multiprocessing.RawValue("b", False)  # it has no lock for a killed worker to leave held

    def start(self) -> None:
        for _ in range(self.size):
            self.meanwhile(self.hire())

    def stop(self) -> None:
        for errand in self.errands:
            errand.cancel()
        self.threads.shutdown(cancel_futures=True)
        for worker in self.everyone:
            worker.kill()

    def meanwhile(self, errand: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(errand)
        self.errands.add(task)
        task.add_done_callback(self.errands.discard)
        return task

    async def aside(self, call: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self.threads, call, *arguments)

    def new_worker(self) -> Worker:
        self.everyone.add(worker := Worker(self.settings, self.compiling))
        return worker

    async def hire(self, in_place_of: Worker | None = None) -> None:
        if in_place_of:
            await self.aside(in_place_of.kill)
            self.everyone.discard(in_place_of)
        while True:
            try:
                worker = await self.aside(self.new_worker)
            except (OSError, EOFError):  # the system has no room for a process just now
                await asyncio.sleep(1)
                continue
            while not (ready := await self.aside(worker.receive)):
                pass
            worker.started = not ready.failure
            self.idle.put_nowait(worker)
            return

    async def run(
        self, task: Task, *arguments: Any, long: bool, gone: Callable[[], Awaitable[bool]]
    ) -> AsyncGenerator[Any]:
        """Each piece that a task yields, with any `Progress` between them, and last any `Failure`.

        The work stops if the caller stops listening, or if `gone` says that nobody is waiting for it.
        """
        if len(self.errands) > self.settings.waiting:
            yield BUSY
            return
        job = Job(task, arguments)
        errand = self.meanwhile(self.see_through(job, long))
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
                errand.cancel()

    def compile(self, task: Task) -> None:
        """Run a task for as long as it takes. Until it ends, however it does, `is_compiling` holds in every worker."""
        self.compiling.value = True
        errand = self.meanwhile(self.see_through(Job(task, (), is_timed=False), long=True))
        errand.add_done_callback(lambda _: setattr(self.compiling, "value", False))

    async def see_through(self, job: Job, long: bool) -> None:
        if long or not await self.attempt(job, has_turn=False):
            if self.turns.locked():
                job.messages.put_nowait(Progress("Waiting for other long jobs", None))
            async with self.turns:
                await self.attempt(job, has_turn=True)

    async def attempt(self, job: Job, has_turn: bool) -> bool:
        """Run a job, and say whether that is the end of it. If not, it proved long, and there was no turn for it."""
        while not job.running:
            worker = await self.idle.get()
            job.running = True
            if not await self.aside(worker.send, job.task, job.arguments) and worker.started:
                self.meanwhile(self.hire(worker))
                job.running = False
        done = await self.watch(job, worker, has_turn)
        job.running = False
        if done and not done.worn_out:
            self.idle.put_nowait(worker)
        else:
            self.meanwhile(self.hire(worker))
        if done:
            job.messages.put_nowait(done)
        return bool(done or job.abandoned_at)

    async def watch(self, job: Job, worker: Worker, has_turn: bool) -> Done | None:
        started, has_leeway = monotonic(), False
        async with AsyncExitStack() as held:
            while not isinstance(message := await self.aside(worker.receive), Done):
                if message is not None:
                    job.messages.put_nowait(message)
                if job.abandoned_at and monotonic() > job.abandoned_at + GRACE:
                    return None
                if job.is_timed and monotonic() > started + self.settings.seconds:
                    too_long = f"That takes more than this server's limit of {self.settings.seconds:g} seconds."
                    return Done(Failure(400, too_long), worn_out=True)
                if has_turn or monotonic() < started + QUICK:
                    continue
                if not self.turns.locked():
                    await held.aclose()  # it no longer needs the leeway
                    await held.enter_async_context(self.turns)
                    has_turn = True
                elif not has_leeway and not self.leeway.locked():
                    await held.enter_async_context(self.leeway)
                    has_leeway = True
                elif not has_leeway or monotonic() > started + LEEWAY:
                    return None
        return message
