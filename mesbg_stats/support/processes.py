"""Start other processes, for work that Python's lock would otherwise keep to one core."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from threading import Lock, Thread

MOST_PROCESSES = 4  # each has caches of its own, so more would cost more memory than they save time

environment_lock = Lock()


@contextmanager
def with_our_imports() -> Iterator[None]:
    """A Python that starts meanwhile finds its modules where this one does.

    A fork server would otherwise look first in the current folder, which may hold another copy of the package.
    """
    ours = {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    with environment_lock:
        before = {name: os.environ[name] for name in ours if name in os.environ}
        os.environ.update(ours)
        try:
            yield
        finally:
            for name in ours:
                del os.environ[name]
            os.environ.update(before)


def spare_processes() -> ProcessPoolExecutor:
    """They start with the first task. They are not forked, since a progress bar's thread may hold a lock."""
    count = min(MOST_PROCESSES, os.cpu_count() or 1)
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), initializer=end_with_parent)


def end_with_parent() -> None:
    """End without a word on Ctrl-C, or when the process that started this one is gone."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        os._exit(1)

    Thread(target=watch, daemon=True).start()
