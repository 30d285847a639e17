"""Places on the table, from words such as "within 12 of own edge" to shapes, as the army at the south end sees them."""

import re
from math import hypot, inf
from typing import NamedTuple

from ...support import limits
from ...support.errors import BadInput
from ...support.toml_files import word_for

CORNERS = {"own left": (-1, -1), "own right": (1, -1), "far left": (-1, 1), "far right": (1, 1)}
ZONES = ("own zone", "enemy zone")
REGIONS = ("own half", "enemy half", *ZONES, *(f"{corner} quarter" for corner in CORNERS))
POINTS = ("centre", "marker", "middle of own edge", "middle of enemy edge", *(f"{each} corner" for each in CORNERS))
LANDMARKS = {"within": (*POINTS, "own edge", "enemy edge", "centre line"), "beyond": ("centre", "diagonal")}
MEASURED = re.compile(r"(within|beyond) (\d+(?:\.\d+)?) ?(?:\"|”|inches|inch)? (?:of|from) (.+)")


class Term(NamedTuple):
    """A region, or a distance from a landmark."""

    name: str
    relation: str = ""
    inches: float = 0.0

    def __str__(self) -> str:
        name = re.sub(r"\bown\b", "your own", self.name).replace("enemy", "the enemy's")
        if not name.startswith(("your", "the")):
            name = f"the {name}"
        if self.relation == "within":
            return f'within {self.inches:g}" of {name}'
        if self.name == "diagonal":
            return f"""on your own left corner's side of the diagonal, {self.inches:g}" or more from it"""
        if self.relation == "beyond":
            return f'not wholly within {self.inches:g}" of {name}'
        return f"in {name}"


class Place(NamedTuple):
    """Where all of its terms hold."""

    terms: tuple[Term, ...]
    wholly: bool

    def __str__(self) -> str:
        words = " and ".join(map(str, self.terms))
        return f"wholly {words}" if self.wholly else words

    def mentions(self, *names: str) -> bool:
        return any(term.name in names for term in self.terms)


class Side(NamedTuple):
    """The points where `x * normal_x + y * normal_y >= offset`."""

    normal_x: float
    normal_y: float
    offset: float


class Shape(NamedTuple):
    """The part of a circle that is within its sides, and outside a hole round the middle of the table."""

    x: float = 0.0
    y: float = 0.0
    radius: float = inf
    marker: int | None = None
    hole: float = 0.0
    sides: tuple[Side, ...] = ()
    wholly: bool = False

    def reflected(self, east: int, north: int) -> "Shape":
        """With each axis multiplied by 1 or -1. Adding zero leaves no negative zeros."""
        sides = sorted(Side(x * east + 0.0, y * north + 0.0, offset) for x, y, offset in self.sides)
        return self._replace(x=self.x * east + 0.0, y=self.y * north + 0.0, sides=tuple(sides))


def read_place(typed: object) -> Place:
    text = " ".join(limits.text("It", typed).casefold().split())
    text = re.sub(r"\b(the|your) |['’]s\b", "", text)
    terms = tuple(read_term(part) for part in text.removeprefix("wholly ").split(" and "))
    place = Place(terms, text.startswith("wholly "))
    if place.mentions(*ZONES):
        if len(terms) > 1:
            raise BadInput("A zone cannot be joined to another place.")
        return place._replace(wholly=True)
    if sum(term.relation == "within" and term.name in POINTS for term in terms) > 1:
        raise BadInput("A place can be measured from only one point.")
    if len(shape_of(place, 48, 48).sides) > 2:
        raise BadInput("A place can have only two straight sides, besides the table's edges.")
    return place


def read_term(text: str) -> Term:
    if measured := MEASURED.fullmatch(text):
        relation, inches, landmark = measured.groups()
        distance = limits.number("A distance", float(inches), 0, limits.LONGEST_SIDE)
        return Term(word_for("landmark", landmark, LANDMARKS[relation]), relation, distance)
    try:
        return Term(word_for("place", text.removeprefix("in "), REGIONS))
    except BadInput as error:
        raise BadInput(f"{error} Or give a distance, as in 'within 12 of own edge'.") from None


def shape_of(place: Place, width: float, depth: float) -> Shape:
    shape = Shape(wholly=place.wholly)
    offsets: dict[tuple[float, float], float] = {}
    for term in place.terms:
        if term.relation == "within" and term.name in POINTS:
            x, y = point_of(term.name, width, depth)
            shape = shape._replace(x=x, y=y, radius=term.inches)
        elif term.name == "centre":
            shape = shape._replace(hole=max(shape.hole, term.inches))
        else:
            for x, y, offset in sides_of(term, width, depth):
                offsets[x, y] = max(offset, offsets.get((x, y), -inf))
    return shape._replace(sides=tuple(sorted(Side(x, y, offset) for (x, y), offset in offsets.items())))


def point_of(name: str, width: float, depth: float) -> tuple[float, float]:
    directions = {"centre": (0, 0), "marker": (0, 0), "middle of own edge": (0, -1), "middle of enemy edge": (0, 1)}
    east, north = (directions | CORNERS)[name.removesuffix(" corner")]
    return east * width / 2, north * depth / 2


def sides_of(term: Term, width: float, depth: float) -> list[Side]:
    if term.name.endswith("quarter"):
        east, north = CORNERS[term.name.removesuffix(" quarter")]
        return [Side(east, 0, 0), Side(0, north, 0)]
    diagonal = hypot(width, depth)
    return {
        "own half": [Side(0, -1, 0)],
        "enemy half": [Side(0, 1, 0)],
        "own edge": [Side(0, -1, depth / 2 - term.inches)],
        "enemy edge": [Side(0, 1, depth / 2 - term.inches)],
        "centre line": [Side(0, 1, -term.inches), Side(0, -1, -term.inches)],
        "diagonal": [Side(-depth / diagonal, -width / diagonal, term.inches)],
    }[term.name]
