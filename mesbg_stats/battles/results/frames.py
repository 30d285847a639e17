"""A replay's steps, gathered into a picture and a few words for each phase."""

from collections import Counter
from typing import Any, NamedTuple

from ...support.words import counted, listing

Point = list[float]
Step = dict[str, Any]

LOST_TO = {
    "struck down": "in combat",
    "shot": "to shooting",
    "slain by magic": "to magic",
    "hurled": "to a Hurl",
    "fled": "to a Courage test",
    "drowned": "to drowning",
    "fell": "to a fall",
    "burned": "to fire",
}


class Standing(NamedTuple):
    number: int
    x: float
    y: float
    mounted: bool
    wounds: int
    prone: bool = False
    banner: bool = False


class Frame(NamedTuple):
    """The table at the end of a phase."""

    turn: int
    phase: str
    title: str
    words: list[str]
    models: list[Standing]
    trails: list[tuple[int, list[Point]]]  # each with its side, as have the next two
    shots: list[tuple[int, Point, Point]]
    fallen: list[tuple[int, Point]]
    contacts: list[tuple[int, int]]
    left: list[int]
    broken: list[bool]


class Watcher:
    def __init__(self, data: dict[str, Any]) -> None:
        self.models, self.names = data["models"], [army["name"] for army in data["armies"]]
        self.standing = {
            number: Standing(number, *rounded(each["at"]), each["mounted"], each["wounds"], banner=each["banner"])
            for number, each in enumerate(self.models)
            if each["at"]
        }
        self.left, self.broken = [army["models"] for army in data["armies"]], [False, False]
        self.turn, self.priority, self.contacts = 0, 0, list[tuple[int, int]]()
        self.begin("Deployment")

    def begin(self, phase: str) -> None:
        self.phase, self.counts, self.fallen = phase, Counter[tuple[int, str]](), list[tuple[int, Point]]()
        self.trails, self.shots = dict[int, list[Point]](), list[tuple[int, Point, Point]]()
        self.losses = Counter[tuple[int, str]]()
        self.words = [f"{self.names[self.priority]} has Priority."] * (phase == "Move")

    def at(self, number: int) -> Point:
        return [self.standing[number].x, self.standing[number].y]

    def see(self, step: Step) -> None:
        what, number = step["step"], step.get("model", 0)
        model = self.models[number]
        side, name = model["side"], model["name"]
        if what == "broken":
            self.broken[step["side"]] = True
            self.words.append(f"{self.names[step['side']]} is Broken.")
        elif what == "heroic":
            self.words.append(f"{name} calls a {step['action']}.")
        elif what == "casts":
            self.shots.append((side, self.at(number), self.at(step["target"])))
            target = f" on {self.models[step['target']]['name']}" * (step["target"] != number)
            self.words.append(f"{name} casts {step['power']}{target}{'' if step['works'] else ', to no effect'}.")
        elif what == "arrives":
            x, y = rounded(step["to"])
            self.standing[number] = Standing(number, x, y, model["mounted"], model["wounds"], banner=model["banner"])
            self.counts[side, "arrival"] += 1
        elif what == "moves":
            x, y = rounded(step["to"])
            self.words += [f"{name} is hurled by {self.models[step['by']]['name']}."] if "by" in step else []
            self.trails.setdefault(number, [self.at(number)]).append([x, y])
            self.standing[number] = self.standing[number]._replace(x=x, y=y)
        elif what == "charges":
            self.contacts.append((number, step["target"]))
            self.counts[side, "charge"] += step["chosen"]
        elif what == "balks":
            self.counts[side, "failed Terror test"] += 1
        elif what == "shoots":
            self.shots.append((side, self.at(number), self.at(step["target"])))
            self.counts[side, "shot"] += 1
        elif what == "duel":
            self.counts[step["winner"], "duel win"] += 1
        elif what == "takes banner":
            self.standing[number] = self.standing[number]._replace(banner=True)
            self.words.append(f"{name} takes up the banner.")
        elif what == "state":
            was = self.standing[number]
            self.words += [f"{name} is unhorsed."] * (model["hero"] and was.mounted and not step["mounted"])
            self.words += [f"{name} is down to {counted(step['wounds'], 'Wound')}."] * (step["wounds"] < was.wounds)
            self.standing[number] = was._replace(wounds=step["wounds"], prone=step["prone"], mounted=step["mounted"])
        elif what == "lost":
            self.fallen.append((side, self.at(number)))
            del self.standing[number]
            self.left[side] -= 1
            self.losses[side, LOST_TO[step["how"]]] += 1
            if model["hero"]:
                self.words.append(f"{name}{', the General,' * model['general']} is lost {LOST_TO[step['how']]}.")

    def frame(self) -> Frame:
        sums = []
        for side, name in enumerate(self.names):
            done = [counted(count, what) for (whose, what), count in self.counts.items() if whose == side and count]
            lost = [f"{count} lost {how}" for (whose, how), count in self.losses.items() if whose == side]
            parts = [listing(each) for each in (done, lost) if each]
            sums += [f"{name}: {'; '.join(parts)}."] * bool(parts)
        self.contacts = [pair for pair in self.contacts if self.phase != "Fight" and set(pair) <= self.standing.keys()]
        trails = [(self.models[number]["side"], points) for number, points in self.trails.items()]
        title = f"Turn {self.turn}: {self.phase} phase" if self.turn else self.phase
        pictured = (list(self.standing.values()), trails, self.shots, self.fallen, list(self.contacts))
        return Frame(self.turn, self.phase, title, self.words + sums, *pictured, list(self.left), list(self.broken))


def rounded(point: Point) -> tuple[float, float]:
    return round(point[0], 2), round(point[1], 2)


def frames_of(data: dict[str, Any]) -> list[Frame]:
    """Deployment, and then each phase in which anything happened."""
    watcher, frames, eventful = Watcher(data), [], True
    the_end: Step = {"step": "turn", "turn": 0, "priority": 0}
    for step in [*data["steps"], the_end]:
        if step["step"] in ("turn", "phase"):
            frames += [watcher.frame()] if eventful else []
            watcher.turn, watcher.priority = step.get("turn", watcher.turn), step.get("priority", watcher.priority)
            watcher.begin(step.get("phase", ""))
            eventful = False
        else:
            watcher.see(step)
            eventful = True
    return frames
