"""The life of a worker process: it takes a task, sends each piece of the answer, and takes the next."""

import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from importlib import import_module
from multiprocessing import parent_process
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple

import psutil

from ...support import limits
from ...support.errors import BadInput, TooLargeWarning
from ...support.progress import listener
from .settings import Settings

Task = Callable[..., Iterator[Any]]

WARM_UP = f"{__package__}.warm_up"
BETWEEN_REPORTS = 0.1  # seconds

# How a task sends a piece of its answer from a callback, where it cannot yield.
meanwhile = ContextVar[Callable[[Any], None]]("meanwhile", default=lambda piece: None)
# Whether the server is still compiling the battle simulator, which a task should then wait for and not do again.
is_compiling = ContextVar[Callable[[], bool]]("is_compiling", default=lambda: False)


class Order(NamedTuple):
    """What the server tells a worker to do."""

    task: Task
    arguments: tuple[Any, ...]
    is_limited: bool = True  # in time and memory


class Progress(NamedTuple):
    label: str
    done: float | None  # the share, if it is known


class Failure(NamedTuple):
    """Why a task stopped, with the status that says so over HTTP."""

    status: int
    message: str
    parameter: str = ""


class Done(NamedTuple):
    failure: Failure | None = None
    worn_out: bool = False  # the worker should be replaced


def limit_memory(megabytes: int | None) -> None:
    """Set the limit, or lift it. Only Linux enforces one."""
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        limit = ceiling
        if megabytes and (ceiling == resource.RLIM_INFINITY or megabytes * 2**20 < ceiling):
            limit = megabytes * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (limit, ceiling))


def megabytes_held() -> float:
    return float(psutil.Process().memory_info().rss / 2**20)


def end_with_the_server() -> None:
    server = parent_process()
    assert server
    server.join()
    os._exit(0)


def reporter(pipe: Any) -> Callable[[str, float], None]:
    due = 0.0

    def report(label: str, done: float) -> None:
        nonlocal due
        if monotonic() > due:
            due = monotonic() + BETWEEN_REPORTS
            pipe.send(Progress(label, done))

    return report


def perform(pipe: Any, settings: Settings, order: Order) -> Done:
    limit_memory(settings.megabytes if order.is_limited else None)
    failure = None
    try:
        for piece in order.task(*order.arguments):
            pipe.send(piece)
    except BadInput as problem:
        failure = Failure(400, str(problem), problem.parameter)
    except MemoryError:
        return Done(Failure(400, f"That needs more memory than the limit of {settings.megabytes:,} MB."), True)
    except Exception:
        traceback.print_exc()
        return Done(Failure(500, "Something went wrong, and it is not your mistake. Please report it."), True)
    # Solved games pile up, and must not leave the next question short of memory.
    return Done(failure, worn_out=megabytes_held() > settings.megabytes / 3)


def work(pipe: Any, settings: Settings, compiling: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers
    Thread(target=end_with_the_server, daemon=True).start()
    import_module(WARM_UP)  # which is already done, if this process was forked from a warm one

    warnings.simplefilter("ignore", TooLargeWarning)  # the result's notes say the same
    limits.CELLS = settings.cells
    listener.set(reporter(pipe))
    meanwhile.set(pipe.send)
    is_compiling.set(lambda: bool(compiling.value))
    try:
        pipe.send(Done())
        while True:
            pipe.send(perform(pipe, settings, pipe.recv()))
    except (EOFError, OSError):  # the server has gone
        return
