"""A scenario as its file has it, from one army's point of view."""

from dataclasses import dataclass
from math import hypot
from typing import Annotated, NamedTuple

from ...support import limits
from ...support.errors import BadInput
from ...support.toml_files import Check, Section, checked, known_format, number, parsed, some, two_numbers, whole, word
from ...support.words import counted, fold, listing, one_of
from .awards import ROLES, Award, Name, Step, UsualAwards, Where
from .places import ZONES, Place, Shape, read_place, shape_of

SOUTH = 0
NORTH = 1
ENDS = (SOUTH, NORTH)
EDGES = ("own edge", "left edge", "enemy edge", "right edge")
ARRIVALS = {
    "deployed": "",
    "maelstrom": "Maelstrom of Battle: each warband rolls for when, and from which edge, it arrives.",
    "own edge": "Each warband arrives at your own edge on a 4+ in turn 1, and on one less in each later turn.",
}
ENDINGS = {
    "quarter": "The game ends once either army is down to a quarter of its models.",
    "dice": "Once either army is Broken, the game ends on a 1 or 2 after each turn.",
    "both quartered": "The game ends once both armies are down to a quarter, or every object is carried to safety.",
}
MARKER_KINDS = {
    "site": "",
    "captured": "Each is claimed by the only army that touches it in an End Phase.",
    "fortified": 'Each turn, each gives 2 Fortification Points to an army alone within 3", or 1 to the larger.',
    "supply": "Each is claimed, and destroyed, by an enemy that touches it and does nothing else that turn.",
    "light object": "Each is a Light Object.",
    "heavy object": "Each is a Heavy Object.",
    "artefact": "Each is a Light Object, once an Intelligence test has uncovered it.",
    "hidden": "One is a Light Object. The others are decoys, claimed by whoever turns them.",
}
LIGHT_KINDS = ("light object", "artefact", "hidden")
KINDS_FOR_COUNT = {
    "claimed": ("captured", "supply", "hidden"),
    "carried": (*LIGHT_KINDS, "heavy object"),
    "delivered": (*LIGHT_KINDS, "heavy object"),
    "moved": (*LIGHT_KINDS, "heavy object"),
}
SPECIAL_RULES = {
    "dark of night": 'Dark of Night: shots and magic reach 12", and shots are +1 To Wound.',
    "a time of heroes": "A Time of Heroes: a hero regains a point of Might when an enemy hero dies in its fight.",
    "brave in own zone": "A model that starts a turn in its own zone passes Courage tests.",
    "fixed first priority": "The winner of the roll for zones has the first Priority.",
}
ODD_TABLE = (997.0, 991.0)  # no two places are alike on it by chance, so it needs the most areas

Inches = Annotated[float, number(-limits.LONGEST_SIDE, limits.LONGEST_SIDE)]
Distance = Annotated[float, number(1, limits.LONGEST_SIDE)]
Point = Annotated[tuple[Inches, Inches], Check(two_numbers)]


@dataclass(frozen=True)
class Deployment(Section):
    arrival: Annotated[str, word("arrival", ARRIVALS)] = "deployed"
    zone: Where | None = None
    second_zone: Where | None = None
    warbands: Annotated[str, word("way to share warbands", ("roll", "alternate"))] = ""
    mirrored: bool = False
    whole_army_first: bool = False
    champion_within: Distance = 0.0

    def __post_init__(self) -> None:
        if self.arrival != "deployed":
            for field in ("zone", "second_zone", "warbands", "mirrored", "whole_army_first", "champion_within"):
                if getattr(self, field):
                    raise BadInput(f"It does not go with arrival = '{self.arrival}'.", field)
        elif not self.zone:
            raise BadInput('Give a zone, as in zone = "within 12 of own edge", or another arrival.', "zone")
        if bool(self.second_zone) != bool(self.warbands):
            raise BadInput('A second_zone goes with warbands = "roll" or "alternate".', "warbands")
        for field in ("zone", "second_zone"):
            place = getattr(self, field)
            if place and place.mentions("marker", *ZONES):
                raise BadInput("A zone cannot be measured from a marker or a zone.", field)

    def zones(self, end: int, width: float, depth: float) -> list[Shape]:
        """An end's two zones, which may be the same. An army that arrives later has its own half."""
        first = self.zone or read_place("own half")
        shapes = [shape_of(place._replace(wholly=True), width, depth) for place in (first, self.second_zone or first)]
        if end == NORTH:
            return [shape.reflected(1 if self.mirrored else -1, -1) for shape in shapes]
        return shapes

    def in_words(self) -> list[str]:
        if self.warbands == "roll":
            lines = [f"Each warband deploys {self.zone} on a 1 to 3, and otherwise {self.second_zone}."]
        elif self.warbands == "alternate":
            lines = [f"Warbands deploy by turns {self.zone} and {self.second_zone}."]
        else:
            lines = [ARRIVALS[self.arrival] or f"Warbands deploy {self.zone}."]
        if self.mirrored:
            lines.append("The enemy's zones are the mirror image of yours.")
        if self.whole_army_first:
            lines.append("One army deploys whole before the other.")
        if self.champion_within:
            lines.append(f'Your Champion deploys within {self.champion_within:g}" of the centre.')
        return lines


class Marker(NamedTuple):
    group: "MarkerGroup"
    x: float
    y: float
    placed: bool
    owner: int | None


@dataclass(frozen=True)
class MarkerGroup(Section):
    name: Name
    kind: Annotated[str, word("kind of marker", MARKER_KINDS)] = "site"
    at: Annotated[tuple[Point, ...], some(limits.SCENARIO_MARKERS)] = ()
    measured_from: Annotated[str, word("landmark", ("centre", "own edge"))] = "centre"
    along_diagonal: Distance = 0.0
    placed: Annotated[int, whole(1, limits.SCENARIO_MARKERS)] = 0
    owned: bool = False
    heirloom: bool = False

    def __post_init__(self) -> None:
        if not (self.at or self.along_diagonal or self.placed):
            raise BadInput("Say where the markers are, as in at = [[0, 0]].", "at")
        if self.owned and self.placed:
            raise BadInput("Markers that the players place cannot be owned.", "placed")
        if not self.owned and (self.kind == "supply" or self.along_diagonal or self.measured_from != "centre"):
            raise BadInput("Supplies, and markers measured from an edge or a corner, need owned = true.", "owned")
        if self.heirloom and self.kind not in LIGHT_KINDS:
            raise BadInput(f"It goes only with the kinds {listing(LIGHT_KINDS)}.", "heirloom")

    def markers(self, width: float, depth: float) -> list[Marker]:
        shift = -depth / 2 if self.measured_from == "own edge" else 0.0
        points = [(x, y + shift) for x, y in self.at]
        if self.along_diagonal:
            share = self.along_diagonal / hypot(width, depth) - 0.5
            points.append((share * width, share * depth))
        if self.owned:
            south = [Marker(self, x, y, False, SOUTH) for x, y in points]
            return south + [Marker(self, 0.0 - x, 0.0 - y, False, NORTH) for x, y in points]
        fixed = [Marker(self, x, y, False, None) for x, y in points]
        return fixed + [Marker(self, 0.0, 0.0, True, None) for _ in range(self.placed)]

    def in_words(self) -> str:
        places = []
        if self.at:
            origin = "the centre" if self.measured_from == "centre" else "the middle of its own edge"
            places.append(f"at {listing(f'({x:g}, {y:g})' for x, y in self.at)}, in inches from {origin}")
        if self.along_diagonal:
            places.append(f'{self.along_diagonal:g}" along the diagonal from its own left corner')
        if self.placed:
            places.append(f"{counted(self.placed, 'marker')} placed by the players")
        owner = ", for each army" if self.owned else ""
        sentences = [f"Markers ({self.name}){owner}: {'; '.join(places)}.", MARKER_KINDS[self.kind]]
        if self.owned and self.kind == "light object":
            sentences.append("Its own army may lift it only to bring it back.")
        if self.owned and self.kind == "heavy object":
            sentences.append("Only its own army may carry it.")
        if self.heirloom:
            sentences.append("The object is an Heirloom of Power.")
        return " ".join(filter(None, sentences))


class Test(NamedTuple):
    """A step of an award, for one end of one table."""

    award: int
    step: Step
    shape: Shape | None
    markers: list[int]


@dataclass(frozen=True)
class ScenarioFile(Section):
    format: Annotated[int, Check(known_format)]
    name: Name
    ending: Annotated[str, word("ending", ENDINGS)]
    deployment: Deployment
    also: Annotated[tuple[Name, ...], some(20)] = ()
    pool: Name = ""
    summary: Annotated[str, Check(lambda value: limits.text("It", value))] = ""
    special_rules: Annotated[tuple[Annotated[str, word("special rule", SPECIAL_RULES)], ...], some(10)] = ()
    site_rules: Annotated[tuple[Name, ...], some(6)] = ()
    exits: Annotated[tuple[Annotated[str, word("edge", EDGES)], ...], some(4)] = ()
    exits_need_object: bool = False
    havens: Annotated[tuple[Where, ...], some(2)] = ()
    markers: Annotated[tuple[MarkerGroup, ...], some(limits.SCENARIO_MARKERS)] = ()
    award: Annotated[tuple[Award, ...], some(limits.SCENARIO_STEPS)] = ()
    usual_awards: UsualAwards | None = None

    def __post_init__(self) -> None:
        if fold(self.name) in ("matched", "straight"):
            raise BadInput(f"'{self.name}' already has a meaning. Choose another name.", "name")
        if self.site_rules and (len(self.site_rules) != 6 or not self.markers):
            raise BadInput("It needs markers, and six names: one for each face of the die.", "site_rules")
        if self.exits_need_object and not self.exits:
            raise BadInput("Name the edges that models may leave by.", "exits")
        if any(place.mentions("marker") for place in self.havens):
            raise BadInput("A haven cannot be measured from a marker.", "havens")
        if self.havens and not any(group.kind == "heavy object" for group in self.markers):
            raise BadInput("Havens are for Heavy Objects, and there are none.", "havens")
        if len({fold(group.name) for group in self.markers}) < len(self.markers):
            raise BadInput("Two groups have the same name.", "markers")
        if sum(group.kind == "hidden" for group in self.markers) > 1:
            raise BadInput("Only one group can be hidden.", "markers")
        if not self.awards():
            raise BadInput("Nothing scores. Add an [[award]], or [usual_awards].", "award")
        for position, award in enumerate(self.award, start=1):
            self.check_award(award, f"award {position}")
        self.check_room()

    def check_award(self, award: Award, name: str) -> None:
        markers = self.laid_out(*ODD_TABLE)
        try:
            kinds = {markers[index].group.kind for index in self.markers_of(award, SOUTH, markers)}
        except BadInput as error:
            raise BadInput(str(error), f"{name}, {'markers' if award.markers else 'each_marker'}") from None
        for step in award.whole_steps():
            allowed = KINDS_FOR_COUNT.get(step.count)
            if allowed and not kinds.issubset(allowed):
                raise BadInput(f"Only markers of the kind {listing(allowed, 'or')} can be {step.count}.", name)
            if step.count == "fortification" and not any(group.kind == "fortified" for group in self.markers):
                raise BadInput("Fortification Points need markers of the kind fortified.", name)
            if step.count in ("escaped", "heroes escaped") and not self.exits:
                raise BadInput("No model can escape without exits.", name)
            if step.count == "delivered" and not (self.exits or self.havens):
                raise BadInput("Nothing can be delivered without exits or havens.", name)

    def check_room(self) -> None:
        markers = len(self.laid_out(*ODD_TABLE))
        if markers > limits.SCENARIO_MARKERS:
            raise BadInput(f"There are {markers}; the limit is {limits.SCENARIO_MARKERS}.", "markers")
        steps = len(self.tests(SOUTH, *ODD_TABLE))
        if steps > limits.SCENARIO_STEPS:
            raise BadInput(f"The awards come to {steps} steps; the limit is {limits.SCENARIO_STEPS}.", "award")
        areas = len(self.shapes(*ODD_TABLE))
        if areas > limits.SCENARIO_AREAS:
            raise BadInput(f"The two armies have {areas} places; the limit is {limits.SCENARIO_AREAS}.", "award")

    @property
    def night(self) -> bool:
        return "dark of night" in self.special_rules

    def awards(self) -> list[Award]:
        usual = self.usual_awards.awards() if self.usual_awards else []
        return [*self.award, *usual]

    def steps(self) -> list[Step]:
        return [step for award in self.awards() for step in award.whole_steps()]

    def chosen_roles(self) -> list[str]:
        """The models that the players must pick, since the awards or the deployment speak of them."""
        named = {role for step in self.steps() for role in (step.who, step.by)}
        if self.deployment.champion_within or any(step.count == "champion kills" for step in self.steps()):
            named.add("champion")
        return [role for role in ("protected", "target", "assassin", "champion") if role in named]

    def chooses_piece(self) -> bool:
        return any(step.count == "on chosen piece" for step in self.steps())

    def laid_out(self, width: float, depth: float) -> list[Marker]:
        return [marker for group in self.markers for marker in group.markers(width, depth)]

    def markers_of(self, award: Award, end: int, markers: list[Marker]) -> list[int]:
        """The numbers of the markers that an award names, as in "enemy supplies"."""
        name = award.markers or award.each_marker
        if not name:
            return []
        if not markers:
            raise BadInput("The scenario has no [[markers]].")
        named: dict[str, list[int]] = {}
        for index, marker in enumerate(markers):
            named.setdefault(marker.group.name, []).append(index)
            if marker.owner is not None:
                whose = "own" if marker.owner == end else "enemy"
                named.setdefault(f"{whose} {marker.group.name}", []).append(index)
        return named[one_of("group of markers", name, named)]

    def shape(self, place: Place, end: int, width: float, depth: float) -> Shape:
        if place.mentions(*ZONES):
            return self.deployment.zones(end if place.mentions("own zone") else 1 - end, width, depth)[0]
        shape = shape_of(place, width, depth)
        return shape.reflected(-1, -1) if end == NORTH else shape

    def tests(self, end: int, width: float, depth: float) -> list[Test]:
        markers = self.laid_out(width, depth)
        awards: list[tuple[Award, list[int]]] = []
        for award in self.awards():
            named = self.markers_of(award, end, markers)
            if award.each_marker:
                awards += [(award, [index]) for index in turned(named, markers, end)]
            else:
                awards.append((award, turned(named, markers, end)))
        tests = []
        for position, (award, named) in enumerate(awards):
            for step in award.whole_steps():
                shape = None
                if step.where:
                    shape = self.shape(step.where, end, width, depth)
                    if step.where.mentions("marker"):
                        shape = shape._replace(marker=named[0])
                tests.append(Test(position, step, shape, named))
        return tests

    def shapes(self, width: float, depth: float) -> list[Shape]:
        """Every place that either end needs, once."""
        shapes = []
        for end in ENDS:
            shapes += self.deployment.zones(end, width, depth)
            shapes += [self.shape(place, end, width, depth) for place in self.havens]
            shapes += [test.shape for test in self.tests(end, width, depth) if test.shape]
        return list(dict.fromkeys(shapes))

    def scoring_lines(self) -> list[str]:
        return [award.in_words() for award in self.awards()]

    def rule_lines(self) -> list[str]:
        lines = self.deployment.in_words()
        lines += [group.in_words() for group in self.markers]
        choices = [
            "an enemy hero as its Target" if role == "target" else f"its {ROLES[role]}" for role in self.chosen_roles()
        ]
        if self.chooses_piece():
            choices.append("a terrain piece in the enemy's half")
        if choices:
            lines.append(f"Each army picks {listing(choices)}.")
        if self.exits:
            who = "A model that carries an object" if self.exits_need_object else "Any model"
            edges = [edge.replace("own", "your own").replace("enemy", "the enemy's") for edge in self.exits]
            lines.append(f"{who} may leave the table by {listing(edges, 'or')}.")
        if self.havens:
            lines.append(f"A Heavy Object is safe once it is carried {listing(self.havens, 'or')}.")
        lines += [SPECIAL_RULES[rule] for rule in self.special_rules]
        if self.site_rules:
            faces = "; ".join(f"{face}, {rule}" for face, rule in enumerate(self.site_rules, start=1))
            lines.append(f'Each turn, a die says what holds for models within 3" of a marker: {faces}.')
        return [*lines, ENDINGS[self.ending]]


def turned(named: list[int], markers: list[Marker], end: int) -> list[int]:
    """For the north end, the markers that lie opposite the named ones, if they all have one. Owned ones are paired."""
    if end == SOUTH or any(markers[index].placed or markers[index].owner is not None for index in named):
        return named
    fixed = {
        (marker.x, marker.y, marker.group.kind): index
        for index, marker in enumerate(markers)
        if not marker.placed and marker.owner is None
    }
    opposites = [(-markers[index].x, -markers[index].y, markers[index].group.kind) for index in named]
    if all(opposite in fixed for opposite in opposites):
        return [fixed[opposite] for opposite in opposites]
    return named


def read_scenario(text: str) -> ScenarioFile:
    return checked(ScenarioFile, parsed(text))
