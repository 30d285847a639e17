"""Records and named numbers that both numba and mypy understand.

A record is declared as a class with annotated fields. Nothing is ever an instance of it: the values are rows of a numpy
array with that layout, which compiled code passes by reference. The class is there for the layout, and for mypy.
"""

from collections.abc import Iterator
from enum import EnumType, IntEnum
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_type_hints, overload

import numpy as np

T = TypeVar("T")

Int8 = Annotated[int, "i1"]
Int16 = Annotated[int, "i2"]
Int32 = Annotated[int, "i4"]
Float32 = Annotated[float, "f4"]
PLAIN_FORMATS = {int: "i8", float: "f8", bool: "?"}


class Record:
    """The base of a record's declaration.

    A field is an `int`, a `float`, a `bool`, one of the narrow numbers above, another record,
    `Annotated[Array[Item], length]` or `Annotated[Grid[Item], (rows, columns)]`.
    """


class Array(Protocol[T]):
    """A numpy array of one dimension, with the type of its items."""

    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Array[T]": ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


class Grid(Protocol[T]):
    """A numpy array of several dimensions, with the type of its items."""

    def __getitem__(self, index: tuple[int, ...], /) -> T: ...
    def __setitem__(self, index: tuple[int, ...], value: T, /) -> None: ...
    def __len__(self) -> int: ...


class CodeType(EnumType):
    """The type of a `Code` class, by which numba is taught to read one."""


class Code(IntEnum, metaclass=CodeType):
    """Named whole numbers. Compiled code sees a member as a plain integer, so it can be an index or a bit."""


def format_of(hint: Any) -> Any:
    """A field's format for numpy. An `Annotated` hint is a narrow number with its code, or an array with its shape."""
    if hint in PLAIN_FORMATS:
        return PLAIN_FORMATS[hint]
    if isinstance(hint, type):
        return layout_of(hint)
    inner, detail = get_args(hint)
    if isinstance(detail, str):
        return detail
    (item,) = get_args(inner)
    return format_of(item), detail


@cache
def layout_of(record: type) -> np.dtype[np.void]:
    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, format_of(hint)) for name, hint in hints.items()], align=True)


def new_array(record: type[T], length: int) -> Array[T]:
    """Records of zeros, whose fields Python reads and writes as attributes too."""
    declaration: type = record  # mypy does not know that a `type[T]` can be hashed
    rows: Any = np.zeros(length, layout_of(declaration)).view(np.recarray)
    return rows  # type: ignore[no-any-return]


def new_record(record: type[T]) -> T:
    return new_array(record, 1)[0]
