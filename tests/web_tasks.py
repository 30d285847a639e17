"""Tasks for the tests of the workers. A worker imports this file, so it is light."""

import mmap
import os
import time

from mesbg_stats.support.errors import BadInput
from mesbg_stats.support.progress import progress
from mesbg_stats.web.server.worker import is_compiling

hoard = []


def quick():
    yield os.getpid()


def endless():
    yield os.getpid()
    with progress("Pondering") as report:
        while True:
            report(0.5)
            time.sleep(0.05)


def mistaken():
    raise BadInput("Too wide.", "width")


def fatal():
    os._exit(1)


def greedy():
    yield bytearray(4 * 2**30)


def hoarding():
    hoard.append(b"x" * 500 * 2**20)
    yield os.getpid()


def reserving(path):
    """It asks for 2 GB, but touches none of it."""
    mmap.mmap(-1, 2 * 2**30, mmap.MAP_PRIVATE).close()
    path.touch()
    yield None


def watchful():
    """Whether the server is compiling, until it is not."""
    while is_compiling.get()():
        yield True
        time.sleep(0.05)
    yield False


def doomed_once_there_is(path):
    while not path.exists():
        time.sleep(0.05)
    os._exit(1)


def middling():
    time.sleep(0.5)
    yield "done"
