"""An attribute that is worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """`functools.cached_property` without the locks that it has in Python 3.11.

    Games ask for each other's attributes in every order, so two threads would deadlock on those. Without them, the
    worst that two threads can do is to work out the same value twice.
    """

    def __init__(self, work: Callable[[Any], T]) -> None:
        self.work = work

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = self.work(instance)
        # Python looks in the instance first, so this is not called again. Of two threads' values, the first is kept.
        return instance.__dict__.setdefault(self.work.__name__, value)  # type: ignore[no-any-return]
