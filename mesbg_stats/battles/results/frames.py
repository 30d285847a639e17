"""A replay's steps, gathered into a picture and a few words for each phase."""

from typing import NamedTuple

from .board import ABSENT, ON_TABLE, Board, Data, Point, Standing, Token
from .story import Narrator, is_notable


class Frame(NamedTuple):
    """The table at the end of a phase."""

    turn: int
    phase: str
    title: str
    words: list[str]
    models: list[Standing]  # those on the table
    heroes: list[Standing]  # and monsters, wherever they are
    markers: list[Token]
    trails: list[tuple[int, list[Point]]]  # each with its side, as have the next two
    shots: list[tuple[int, Point, Point]]
    fallen: list[tuple[int, Point]]
    contacts: list[tuple[int, int]]
    left: list[int]
    broken: list[bool]
    score: list[int] | None  # as the last End phase left it


class Watcher:
    def __init__(self, data: Data) -> None:
        self.board = Board(data)
        self.narrator = Narrator(data, self.board)
        self.contacts: list[tuple[int, int]] = []
        self.begin("Start" if self.board.turn else "Deployment")
        self.eventful = True

    def begin(self, phase: str) -> None:
        self.phase = phase
        self.eventful = False
        self.trails: dict[int, list[Point]] = {}
        self.shots: list[tuple[int, Point, Point]] = []
        self.fallen: list[tuple[int, Point]] = []

    def see(self, step: Data) -> None:
        self.narrator.see(step)
        if "model" in step:
            self.sketch(step["model"], step)
        self.board.see(step)
        if step["step"] not in ("activates", "refused", "counts as"):
            self.eventful = True

    def sketch(self, number: int, step: Data) -> None:
        board = self.board
        match step["step"]:
            case "moves" if step["how"] != "rides":
                x, y = step["to"]
                self.trails.setdefault(number, [board.at(number)]).append((round(x, 2), round(y, 2)))
            case "shoots" | "fires" | "casts" if step["target"] >= 0:
                self.shots.append((board.side_of(number), board.at(number), board.at(step["target"])))
            case "charges":
                self.contacts.append((number, step["target"]))
            case "lost":
                self.fallen.append((board.side_of(number), board.at(number)))

    def title(self) -> str:
        if self.phase == "Deployment":
            return self.phase
        if self.phase == "Start":
            return f"The start of turn {self.board.turn}"
        return f"Turn {self.board.turn}: {self.phase} phase"

    def frame(self) -> Frame:
        board = self.board
        if self.phase == "Fight":
            self.contacts = []
        standings = [each._replace(x=round(each.x, 2), y=round(each.y, 2)) for each in board.standings]
        return Frame(
            turn=board.turn,
            phase=self.phase,
            title=self.title(),
            words=self.narrator.end_phase(),
            models=[each for each in standings if each.place == ON_TABLE],
            heroes=[each for each in standings if is_notable(board.models[each.number]) and each.place != ABSENT],
            markers=board.markers(),
            trails=[(board.side_of(number), points) for number, points in self.trails.items()],
            shots=self.shots,
            fallen=self.fallen,
            contacts=[pair for pair in self.contacts if all(map(board.is_on_table, pair))],
            left=[board.left(side) for side in range(2)],
            broken=list(board.broken),
            score=board.score,
        )


def frames_of(data: Data) -> list[Frame]:
    """The start, and then each phase in which anything happened."""
    watcher = Watcher(data)
    frames = []
    for step in data["steps"]:
        phase = "Move" if step["step"] == "turn" else step.get("phase")
        if step["step"] in ("turn", "phase") and phase != watcher.phase:
            if watcher.eventful:
                frames.append(watcher.frame())
            watcher.begin(str(phase))
        if step["step"] != "phase":
            watcher.see(step)
    if watcher.eventful:
        frames.append(watcher.frame())
    return frames
