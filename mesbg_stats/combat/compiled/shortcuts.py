"""Spare numba work that it would repeat thousands of times in a compile. None of this changes an instruction."""

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from numba import types
from numba.core.errors import TypingError

from ...engine.code_cache import short_hash

NUMBERS = (types.Number, types.Boolean)
BUILT_IN = ("_operator", "builtins")
LONGEST_NAME = 40
DEEPEST_STACK = 4_000  # numba takes about 30 frames for each procedure in a chain of calls

usual_call_type = types.Function.get_call_type


@cache
def arithmetic_type(function: Any, context: Any, arguments: tuple[Any, ...]) -> Any:
    try:
        return usual_call_type(function, context, arguments, {})
    except TypingError as error:
        return error


def call_type(function: Any, context: Any, arguments: Any, named: Any) -> Any:
    """numba tries each of its meanings of `+`, those for arrays and text too, whenever it meets one."""
    is_built_in = getattr(function.typing_key, "__module__", None) in BUILT_IN
    if is_built_in and not named and all(isinstance(argument, NUMBERS) for argument in arguments):
        found = arithmetic_type(function, context, tuple(arguments))
        if not isinstance(found, TypingError):
            return found
    return usual_call_type(function, context, arguments, named)


def name_in_symbols(kind: Any) -> tuple[str, tuple[()]]:
    """A tuple's name spells out each field of each record in it, and would be part of every call that passes it."""
    if len(kind.name) > LONGEST_NAME:
        return f"type{short_hash(kind.name)}", ()
    return kind.name, ()


@contextmanager
def replaced(owner: type, name: str, replacement: Any) -> Iterator[None]:
    usual = getattr(owner, name)
    setattr(owner, name, replacement)
    try:
        yield
    finally:
        setattr(owner, name, usual)


@contextmanager
def shortcuts() -> Iterator[None]:
    """They hold only while our own code compiles, under numba's lock."""
    with ExitStack() as changes:
        changes.enter_context(replaced(types.Record, "__repr__", cache(types.Record.__repr__)))
        changes.enter_context(replaced(types.Function, "get_call_type", call_type))
        changes.enter_context(replaced(types.Type, "mangling_args", property(name_in_symbols)))
        changes.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(max(DEEPEST_STACK, sys.getrecursionlimit()))
        if gc.isenabled():
            changes.callback(gc.enable)
            gc.disable()  # compiling makes millions of objects, which the collector would search again and again
        yield
