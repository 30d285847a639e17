"""What a list says, in any format, before its names are settled."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..tokens import Token
from .names import Fit, Name


@dataclass
class Row:
    text: str  # its name, as written
    fits: dict[Name, Fit] = field(default_factory=dict)  # the units that it could be
    said: frozenset[str] = frozenset()  # the words that name it
    count: int | None = None
    rest: list[Token] = field(default_factory=list)  # wargear, costs and the like
    is_general: bool = False
    is_mention: bool = False  # in a heading, so the hero may have a row of its own too
    is_apart: bool = False  # from the row before, by an empty line
    line: int = 0  # of the text, from 1
    heroics: str = ""  # as "might:will:fate:wounds"


@dataclass
class Section:
    """The rows under one heading."""

    rows: list[Row] = field(default_factory=list)
    is_warband: bool = False  # by its own word
    points: int | None = None
    models: int | None = None


class Total(NamedTuple):
    """A total that does not say what it is of."""

    after: int  # so many rows
    points: int | None
    models: int | None


@dataclass
class Roster:
    name: str = ""
    army_lists: list[str] = field(default_factory=list)  # that it says it is from
    mentioned: list[str] = field(default_factory=list)  # army lists that its title or its chatter has in passing
    hints: set[str] = field(default_factory=set)  # the words of its title
    edition: str = ""
    sections: list[Section] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    points_limit: int | None = None
    extra_points: int = 0
    extra_models: int = 0
    is_flat: bool = False  # it has no warbands, whatever the order of its rows
    unread: list[str] = field(default_factory=list)  # lines that are neither rows nor a list's usual furniture
    doubts: list[str] = field(default_factory=list)  # about lines that could be units or not
    notes: list[str] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for section in self.sections for row in section.rows]
