"""TOML files that players write, read into frozen dataclasses. pydantic checks them, and is loaded only to do so."""

import tomllib
from collections.abc import Callable, Collection
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from . import limits
from .errors import BadInput
from .words import fold, full_stop, one_of, singular

T = TypeVar("T")

FORMAT = 1


class Check:
    """In `Annotated`: a function that checks a field's value, and tidies it, before its type is checked."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_before_validator_function(self.function, handler(source))


class Section:
    """The base of a dataclass that a file fills. Its fields may be in any letter case, and unknown ones are refused."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return Check(lambda given: known_fields(source, given)).__get_pydantic_core_schema__(source, handler)


def known_fields(section: Any, given: object) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise BadInput(f"It must be a group of fields, not {given!r}.")
    names = {field.name.rstrip("_"): field.name for field in fields(section)}
    found = {}
    for key, value in given.items():
        name = names[word_for("field", key, names)]
        if name in found:
            raise BadInput("It is written twice.", name)
        found[name] = value
    return found


def word_for(kind: str, typed: object, words: Collection[str]) -> str:
    """The word that was meant, in the singular or the plural, and however "centre" is spelt."""
    wanted = singular(str(typed).casefold().replace("center", "centre"))
    for word in words:
        if singular(word) == wanted:
            return word
    return one_of(kind, typed, words)


def word(kind: str, words: Collection[str]) -> Check:
    return Check(lambda typed: word_for(kind, typed, words))


def number(least: float, most: float) -> Check:
    return Check(lambda value: limits.number("It", value, least, most))


def whole(least: int, most: int) -> Check:
    return Check(lambda value: limits.whole("It", value, least, most))


def some(most: int) -> Check:
    """A list of up to so many. One alone needs no brackets."""

    def as_list(value: object) -> object:
        items = value if isinstance(value, list | tuple) else [value]
        if len(items) > most:
            raise BadInput(f"There are {len(items):,}; the limit is {most}.")
        return items

    return Check(as_list)


def two_numbers(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise BadInput(f"It must be two numbers in brackets, as in [12, 6], not {value!r}.")
    return value


def known_format(value: object) -> object:
    if value != FORMAT:
        raise BadInput(f"This version of mesbg-stats reads format {FORMAT}, not {value!r}.")
    return value


def short_name(value: object) -> str:
    if not isinstance(value, str) or not fold(value) or len(value) > 80:
        raise BadInput("It must be a name in quotation marks, of up to 80 characters.")
    return " ".join(value.split())


def parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"It is not valid TOML: {error}.") from None


@cache
def adapter_for(section: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(section)


def checked(section: type[T], data: object) -> T:
    """The data as a section. The first mistake is refused, with its field."""
    from pydantic import ValidationError

    declaration: type = section
    try:
        result: T = adapter_for(declaration).validate_python(data)
    except ValidationError as error:
        mistake = error.errors()[0]
        cause = mistake.get("ctx", {}).get("error")
        path = list(mistake["loc"])
        if isinstance(cause, BadInput):
            message = str(cause)
            if cause.parameter:
                path.append(cause.parameter)
        elif mistake["type"] == "missing":
            message = "It is missing."
        else:
            message = full_stop(mistake["msg"].replace("Input", "It"))
        raise BadInput(f"In {field_name(path)}: {message}" if path else message) from None
    return result


def field_name(path: list[int | str]) -> str:
    """A field's place, as in "award 2, steps 1, points"."""
    parts: list[str] = []
    for part in path:
        if isinstance(part, int):
            parts[-1] += f" {part + 1}"
        else:
            parts.append(part.rstrip("_"))
    return ", ".join(parts)
