"""Share tasks among threads. The kernel lets go of Python's lock, so they really do run side by side."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache

import numba

busy = threading.local()


@cache
def helpers(process: int) -> ThreadPoolExecutor:
    """This process's threads. A forked child has none of its parent's."""
    return ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS, thread_name_prefix="mesbg")


def is_sharing() -> bool:
    return getattr(busy, "sharing", False)


def free_threads() -> int:
    """How many threads a job may use: numba's setting, or one if it is itself a shared task.

    `get_num_threads` would start numba's own threads, and so settle how the whole program starts processes.
    """
    if is_sharing():
        return 1
    try:
        numba.threading_layer()
    except ValueError:  # they are not started, so nothing has called `set_num_threads`
        return int(numba.config.NUMBA_NUM_THREADS)
    return int(numba.get_num_threads())


def share(tasks: int, do: Callable[[int], None], progress: Callable[[float], None]) -> None:
    """Do each task once. The calling thread takes its part, so it sees Ctrl-C between any two."""
    waiting = iter(range(tasks))
    threads = min(tasks, free_threads())
    ended = threading.Event()  # after an error in one thread, the others start nothing more

    def work(report: Callable[[float], None] = lambda done: None) -> None:
        was_sharing = is_sharing()
        busy.sharing = True
        try:
            for task in waiting:
                do(task)
                report(task / tasks)
                if ended.is_set():
                    break
        finally:
            ended.set()
            busy.sharing = was_sharing

    others = [helpers(os.getpid()).submit(work) for _ in range(threads - 1)]
    work(progress)
    for other in wait(others).done:
        other.result()
