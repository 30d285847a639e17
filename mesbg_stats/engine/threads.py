"""Share tasks among threads. The kernel lets go of Python's lock, so they really do run side by side."""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache

import numba

busy = threading.local()


@cache
def helpers(process: int) -> ThreadPoolExecutor:
    """This process's threads. A forked child has none of its parent's."""
    return ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS, thread_name_prefix="mesbg")


def free_threads() -> int:
    """How many threads a job may use: numba's setting, or one if it is itself a shared task."""
    return 1 if getattr(busy, "sharing", False) else int(numba.get_num_threads())


def share(tasks: int, do: Callable[[int], None], progress: Callable[[float], None]) -> None:
    """Do each task once. The calling thread takes its part, so it sees Ctrl-C between any two."""
    waiting, threads = iter(range(tasks)), min(tasks, free_threads())

    def work(report: Callable[[float], None] = lambda done: None) -> None:
        was_sharing, busy.sharing = getattr(busy, "sharing", False), True
        try:
            for task in waiting:
                do(task)
                report(task / tasks)
        finally:
            deque(waiting, maxlen=0)  # after an error, this leaves the other threads nothing to start
            busy.sharing = was_sharing

    others = [helpers(os.getpid()).submit(work) for _ in range(threads - 1)]
    work(progress)
    for other in wait(others).done:
        other.result()
