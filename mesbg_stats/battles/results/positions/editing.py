"""Changes that a player makes to a position, each as a line such as "a3 at 12 20.5" or "b1 might 0"."""

from collections.abc import Sequence
from copy import deepcopy
from math import isfinite
from typing import Any

from ....support.errors import BadInput
from ...setup.tables import read_table_data, table_data

Data = dict[str, Any]

POINTS = ("wounds", "might", "will", "fate")
TALLIED = ("wounds", "fate")
PAST_TURNS = ("broke_on", "last_shot_on", "lost_on")
OF_A_LOSS = ("lost_how", "lost_on", "slain_by")


def edited(position: Data, lines: Sequence[str], break_points: Sequence[int]) -> Data:
    """A copy with the changes made. It is checked only when it is read."""
    position = deepcopy(position)
    for line in lines:
        try:
            edit(position, line, break_points)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise BadInput(f"Cannot make the change '{line}' to the position.", "start") from None
    return position


def edit(position: Data, line: str, break_points: Sequence[int]) -> None:
    subject, field, *words = line.split()
    if field == "turn":
        set_turn(position, int(words[0]))
    elif subject.startswith("piece"):
        move_piece(pieces_in(position)[int(subject.removeprefix("piece")) - 1], point_in(position, words))
    elif subject.startswith("marker"):
        position["markers"][int(subject.removeprefix("marker")) - 1]["at"] = point_in(position, words)
    else:
        edit_model(position, subject, field, words)
    if field in ("turn", "place"):
        for army, break_point in zip(position["armies"], break_points, strict=True):
            losses = sum(model.get("place") == "lost" for model in army["models"])
            army["broke_on"] = (army.get("broke_on") or position["turn"] - 1) if losses >= break_point else 0


def set_turn(position: Data, turn: int) -> None:
    """Nothing can have happened in a turn that is yet to come."""
    position["turn"] = turn
    for army in position["armies"]:
        for record in (army, *army["models"]):
            for field in record.keys() & PAST_TURNS:
                record[field] = min(record[field], turn - 1)


def pieces_in(position: Data) -> list[Data]:
    """They are written out again, so that each of a hill's cliffs is a piece of its own."""
    table = read_table_data(position["table"], straight=True)
    position["table"] = {"name": table.name, **table_data(table.width or 0, table.depth or 0, table.pieces)}
    return list(position["table"]["piece"])


def point_in(position: Data, words: list[str]) -> list[float]:
    """The nearest that is on the table."""
    east, north = map(float, words)
    if not isfinite(east + north):
        raise ValueError
    table = position["table"]
    return [min(max(0.0, east), table["width"]), min(max(0.0, north), table["depth"])]


def move_piece(piece: Data, middle: list[float]) -> None:
    if "centre" in piece:
        piece["centre"] = middle
        return
    for axis in range(2):
        shift = middle[axis] - (piece["from"][axis] + piece["to"][axis]) / 2
        for end in ("from", "to"):
            piece[end][axis] = round(piece[end][axis] + shift, 6)


def edit_model(position: Data, name: str, field: str, words: list[str]) -> None:
    army = position["armies"]["ab".index(name[0])]
    model = {each["id"]: each for each in army["models"]}[name]
    if field == "at":
        model["at"] = point_in(position, words)
        model.pop("climbed", None)
    elif field == "place":
        set_place(position, army, model, " ".join(words))
    elif field in POINTS:
        set_points(army, model, field, int(words[0]))
    elif field in ("prone", "mounted"):
        model[field] = words == ["true"]
        if field == "mounted":
            model.pop("mount_wounds", None)
            model.pop("mount_fate", None)
    else:
        raise KeyError(field)


def set_points(army: Data, model: Data, field: str, left: int) -> None:
    if field in TALLIED:
        army["wound_tally"] = max(0, army.get("wound_tally", 0) + model.get(field, left) - left)
    model[field] = left


def set_place(position: Data, army: Data, model: Data, place: str) -> None:
    if model.get("place") == "lost" and place != "lost":
        set_points(army, model, "wounds", 1)
        for field in OF_A_LOSS:
            model.pop(field, None)
    if place == "lost":
        set_points(army, model, "wounds", 0)
    if place == "on table":
        depth = position["table"]["depth"]
        model.setdefault("at", [position["table"]["width"] / 2, depth - 1.5 if army["end"] == "north" else 1.5])
    else:
        drop_markers(position, model)
    model["place"] = place


def drop_markers(position: Data, model: Data) -> None:
    for marker in position.get("markers", ()):
        if marker.get("carried_by") == model["id"]:
            del marker["carried_by"]
            marker |= {"status": "lying", "at": list(model["at"]), "moved": True}
