"""The work, the time and the memory that one build may take."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from sys import getsizeof
from time import monotonic, thread_time
from typing import Any

from ..support import limits
from ..support.errors import BadInput
from ..support.progress import watchdog

ITEM = 32  # the bytes that a number, or a place in a list, is taken to need


class Budget:
    """All that a build makes is charged and nothing is given back, so it does not matter where values are kept."""

    def __init__(self) -> None:
        self.steps = 0
        self.bytes = 0
        self.deadline = monotonic() + limits.ARTICLE_MINUTES * 60
        self.own_deadline = inf  # by this thread's processor time, which a busy machine does not use up

    @contextmanager
    def running(self) -> Iterator[None]:
        """Time a source. A long question looks at the clock whenever it reports its progress."""
        self.own_deadline = thread_time() + limits.ARTICLE_OWN_SECONDS
        watching = watchdog.set(self.check_time)
        try:
            yield
        finally:
            watchdog.reset(watching)
            self.own_deadline = inf

    @contextmanager
    def answering(self) -> Iterator[None]:
        """The time of our functions counts towards the whole build's, but not towards the source's own."""
        left = self.own_deadline - thread_time()
        self.own_deadline = inf
        try:
            yield
        finally:
            self.own_deadline = thread_time() + left

    def check_time(self) -> None:
        if monotonic() > self.deadline:
            raise BadInput(
                f"The source is too much work: a build can take {limits.ARTICLE_MINUTES} minutes. "
                "The answers so far are kept, so the next build gets further."
            )
        if thread_time() > self.own_deadline:
            raise BadInput(
                f"The source is too much work: its own loops and sums can take {limits.ARTICLE_OWN_SECONDS} seconds."
            )

    def step(self, steps: int) -> bool:
        self.check_time()
        self.steps += steps
        if self.steps > limits.ARTICLE_STEPS:
            raise BadInput(f"The source is too much work: the limit is {limits.ARTICLE_STEPS:,} steps.")
        return True

    def spend(self, size: int) -> None:
        self.bytes += size
        if self.bytes > limits.ARTICLE_BYTES:
            raise BadInput(
                "The source is too much work: its text, lists, tables and pictures together pass the limit of "
                f"{limits.ARTICLE_BYTES // 10**6} MB of memory."
            )

    def text(self, characters: int) -> None:
        """Refuse too long a text, before it is made if its length can be foreseen."""
        if characters > limits.ARTICLE:
            raise BadInput(f"The source is too much work: it makes a text of over {limits.ARTICLE:,} characters.")

    def charged(self, value: Any) -> Any:
        """Charge for a value as if it were written out: a list that holds one text ten times costs ten texts."""
        self.check_time()
        self.charge(value)
        return value

    def charge(self, value: Any) -> None:
        self.spend(ITEM)
        if isinstance(value, str):
            self.text(len(value))
            self.spend(getsizeof(value))
        elif isinstance(value, range):
            self.spend(len(value))
        elif isinstance(value, list | tuple | dict):
            for each in value.items() if isinstance(value, dict) else value:
                self.charge(each)
