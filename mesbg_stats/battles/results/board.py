"""How the table stands, as a replay's steps are read one by one."""

from math import dist
from typing import Any, NamedTuple

from ..compiled.records.sizes import MARKER_RADIUS, MARKER_RANGE
from ..compiled.table.areas import GENERALS_WEIGHT

Data = dict[str, Any]
Point = tuple[float, float]

CONDITION = ("wounds", "might", "will", "fate", "prone", "mounted")
HELD_BY_NUMBERS = ("site", "fortified")
LEADS = {  # what the side that holds such a marker has there, by the scenario's measure
    "models": "more models",
    "heroes": "more heroes",
    "best_tier": "the hero of the highest tier",
    "banners": "more banners",
    "general": "the only General",
}
OBJECTS = ("engine", "howdah")  # which are no models
ON_TABLE = "on table"
ABSENT = "absent"
ENTRANCES = ("deploys", "arrives", "rises", "appears")


class Standing(NamedTuple):
    """How one model fares."""

    number: int
    x: float
    y: float
    place: str  # waiting, on table, escaped, lost or absent
    mounted: bool
    wounds: int
    might: int
    will: int
    fate: int
    prone: bool
    banner: bool
    changed: bool = False  # into its other shape


class Token(NamedTuple):
    """How one marker stands."""

    x: float
    y: float
    status: str  # lying, buried, carried, delivered or gone
    side: int | None  # that controls or carries it, or that delivered or removed it
    holder: int | None


def counts_in_army(model: Data) -> bool:
    return model.get("machine") not in OBJECTS and model.get("spare") in (None, "passenger")


def first_standing(number: int, model: Data) -> Standing:
    fresh = {name: model.get(name, False) for name in (*CONDITION, "banner")}
    return Standing(number, 0.0, 0.0, ABSENT if model.get("spare") else "waiting", **fresh)


class Board:
    def __init__(self, data: Data) -> None:
        self.models: list[Data] = data["models"]
        self.scenario: Data = data["scenario"]
        self.standings = [first_standing(number, model) for number, model in enumerate(self.models)]
        self.tokens = [Token(each["x"], each["y"], "lying", None, None) for each in self.scenario["markers"]]
        self.counts_as: dict[int, int] = {}  # for each model whose Dominant has changed
        self.turn = 0
        self.priority = 0
        self.broken = [False, False]
        self.score: list[int] | None = None  # as the last End phase left it
        if start := data.get("start"):
            self.standings = [Standing(number, **each) for number, each in enumerate(start["models"])]
            self.turn = start["turn"]
            self.broken = list(start["broken"])

    def side_of(self, number: int) -> int:
        return int(self.models[number]["side"])

    def at(self, number: int) -> Point:
        standing = self.standings[number]
        return round(standing.x, 2), round(standing.y, 2)

    def is_on_table(self, number: int) -> bool:
        return self.standings[number].place == ON_TABLE

    def left(self, side: int) -> int:
        """An army's models that are not lost."""
        models = (each for each in self.standings if counts_in_army(self.models[each.number]))
        return sum(each.place != "lost" and self.side_of(each.number) == side for each in models)

    def see(self, step: Data) -> None:
        match step["step"]:
            case "turn":
                self.turn = step["turn"]
                self.priority = step["priority"]
            case "broken":
                self.broken[step["side"]] = True
            case "score":
                self.score = step["points"]
            case "counts as":
                self.counts_as[step["model"]] = step["models"]
            case "marker":
                holder = step["model"] if step["status"] == "carried" else None
                x, y = step["to"]
                self.tokens[step["marker"]] = Token(x, y, step["status"], step["side"], holder)
            case _ if "model" in step:
                number = step["model"]
                self.standings[number] = self.standings[number]._replace(**changes_in(step))

    def markers(self) -> list[Token]:
        """Each where its bearer now is, and with the side that has it."""
        found = []
        for number, token in enumerate(self.tokens):
            if token.holder is not None:
                x, y = self.at(token.holder)
                found.append(token._replace(x=x, y=y, side=self.side_of(token.holder)))
            elif self.scenario["markers"][number]["kind"] in HELD_BY_NUMBERS:
                found.append(token._replace(side=self.stronger_at(number)))
            else:
                found.append(token)
        return found

    def weight_of(self, standing: Standing, measure: str) -> int:
        """What a model counts for at a marker."""
        model = self.models[standing.number]
        if measure == "heroes":
            return int(model["hero"])
        if measure == "best_tier":
            return int(model["tier"])
        if measure == "banners":
            return int(standing.banner)
        if measure == "general":
            return int(model["general"])
        least = GENERALS_WEIGHT if model["general"] else 0
        dominant: int = model["dominant"]
        return max(self.counts_as.get(standing.number, dominant), least)

    def stronger_at(self, marker: int) -> int | None:
        """The side that leads within range of a marker."""
        token = self.tokens[marker]
        measure = self.scenario["markers"][marker]["measure"]
        reach = range_of(self.scenario, marker) + MARKER_RADIUS
        counted: list[list[int]] = [[0], [0]]
        for standing in self.standings:
            model = self.models[standing.number]
            kind = kind_now(model, standing)
            distance = dist((standing.x, standing.y), (token.x, token.y)) - kind["radius"]
            if standing.place == ON_TABLE and distance <= reach:
                counted[model["side"]].append(self.weight_of(standing, measure))
        weights = [max(each) if measure == "best_tier" else sum(each) for each in counted]
        if weights[0] == weights[1]:
            return None
        return weights.index(max(weights))


def changes_in(step: Data) -> Data:
    """What a step says of its model. This holds for steps of any kind."""
    changes = {name: step[name] for name in CONDITION if name in step}
    if step["step"] in (*ENTRANCES, "moves", "changes shape"):
        changes["x"], changes["y"] = step["to"]
    match step["step"]:
        case kind if kind in ENTRANCES:
            changes["place"] = ON_TABLE
        case "changes shape":
            changes["changed"] = True
        case "escapes":
            changes["place"] = "escaped"
        case "lost":
            changes["place"] = "lost"
            changes["wounds"] = 0
        case "takes banner":
            changes["banner"] = True
    return changes


def kind_now(model: Data, standing: Standing) -> Data:
    """A model's traits, which change when it loses its mount or changes its shape."""
    if standing.changed:
        shape: Data = model["other_shape"]
        return shape
    unhorsed: bool = model["mounted"] and not standing.mounted
    return model["on_foot"] if unhorsed else model


def range_of(scenario: Data, marker: int) -> float:
    """The inches within which models count at a marker."""
    ranges = [area["radius"] for area in scenario["areas"] if area["marker"] == marker]
    return float(min(ranges, default=MARKER_RANGE))
