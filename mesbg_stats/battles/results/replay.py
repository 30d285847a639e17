"""One battle, step by step."""

import json
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from ...combat.compiled import records as combat
from ..compiled import records as r
from ..setup.matchup import Matchup
from ..playing import play
from .frames import Frame, frames_of

ACTIONS = {
    getattr(combat, name.upper()): f"Heroic {name}"
    for name in ("Move", "March", "Shoot", "Combat", "Strike", "Defence", "Strength")
}
PAGE = Path(__file__).with_name("replay.html")


class Replay:
    """`data` holds the table, the models and every step, as JSON can; `frames` has a picture of each phase."""

    def __init__(self, matchup: Matchup, number: int, seed: int) -> None:
        self.matchup, self.number, self.seed = matchup, number, seed
        self.played = play(matchup, range(number, number + 1), seed, watch=True)
        self.title = "{} against {}".format(*matchup.names)

    @cached_property
    def data(self) -> dict[str, Any]:
        setup, outcome = self.matchup.setup[0], self.played.outcomes[0]
        south = self.matchup.south
        bands = [
            {"kind": band.leg.kind, "south": south + band.south, "north": south + band.north, "height": band.height}
            for band in self.matchup.bands
        ]
        armies = [
            {"name": force.name, "models": force.size, "break_point": force.break_point, "stance": stance}
            | {name: int(outcome[name][side]) for name in ("losses", "points_lost", "victory_points", "broke_on")}
            for side, (force, stance) in enumerate(zip(self.matchup.forces, self.matchup.stances, strict=True))
        ]
        return {
            "table": {"width": float(setup["width"]), "depth": float(setup["depth"]), "bands": bands},
            "armies": armies,
            "turns": int(outcome["turns"]),
            "models": [self.model(number) for number in range(setup["sides"][1]["last"])],
            "steps": [self.step(*step) for step in self.played.steps.tolist()],
        }

    def model(self, number: int) -> dict[str, Any]:
        setup = self.matchup.setup[0]
        start, kinds = setup["starts"][number], self.matchup.rules.kinds
        loadout, traits = self.matchup.loadouts[start["kind"]], setup["traits"][start["kind"]]
        shown = ("radius", "move", "march", "range", "height", "flies", "mounted", "spear", "hero", "good", "throws")
        on_foot = setup["traits"][kinds["on_foot"][start["kind"]]]
        return {
            "name": loadout.model.name,
            "loadout": loadout.label,
            "side": loadout.side,
            "points": loadout.points,
            "wounds": int(kinds["wounds"][start["kind"]]),
            "general": bool(setup["sides"][loadout.side]["general"] == number),
            "banner": bool(start["banner"]),
            "keeps_unbroken": bool(traits["steadies_with"]),
            "at": None if start["turn"] else [float(start["x"]), float(start["y"])],
            **{name: traits[name].item() for name in shown},
            "on_foot": {name: on_foot[name].item() for name in shown},
        }

    def step(self, x: float, y: float, what: int, how: int, who: int, whom: int) -> dict[str, Any]:
        step = step_of(x, y, what, how, who, whom)
        if what == r.CASTS:
            power = self.matchup.powers[self.matchup.setup[0]["starts"][who]["kind"]][abs(how) - 1]
            step |= {"power": power.name, "range": power.inches}
        return step

    @cached_property
    def frames(self) -> list[Frame]:
        return frames_of(self.data)

    @property
    def verdict(self) -> str:
        a, b = sorted(self.data["armies"], key=lambda army: -army["victory_points"])
        points = f"{a['victory_points']} Victory Points to {b['victory_points']}"
        who = "A draw" if a["victory_points"] == b["victory_points"] else f"{a['name']} wins"
        return f"Battle {self.number:,} of seed {self.seed}. {who}, by {points}, after turn {self.data['turns']}."

    def story(self) -> str:
        """The battle in words."""
        told = ("\n  ".join([frame.title, *frame.words]) for frame in self.frames if frame.words)
        return "\n".join([*told, self.verdict])

    def html(self) -> str:
        """A page that steps through the phases, and needs nothing else."""
        shown = {name: self.data[name] for name in ("table", "armies", "models")}
        data = json.dumps(shown | {"frames": [frame._asdict() for frame in self.frames]}, separators=(",", ":"))
        fields = {"title": escape(self.title), "verdict": escape(self.verdict), "data": data.replace("<", "\\u003c")}
        pieces = PAGE.read_text(encoding="utf-8").split("@@")
        return "".join(fields[piece] if place % 2 else piece for place, piece in enumerate(pieces))

    def _repr_html_(self) -> str:
        return f'<iframe srcdoc="{escape(self.html())}" style="width:100%;height:760px;border:0"></iframe>'


def step_of(x: float, y: float, what: int, how: int, who: int, whom: int) -> dict[str, Any]:
    other = None if whom < 0 else whom
    details: dict[int, Any] = {
        r.TURN: lambda: {"turn": whom, "priority": how},
        r.PHASE: lambda: {"phase": r.PHASE_NAMES[how]},
        r.BREAKS: lambda: {"side": how},
        r.HEROIC: lambda: {"action": ACTIONS[how]},
        r.ACTIVATES: lambda: {"leader": other, "marches": bool(how)},
        r.MOVES: lambda: {"how": r.MOVE_NAMES[how], "to": [x, y]} | ({"by": whom} if how == r.HURLED else {}),
        r.CHARGES: lambda: {"target": whom, "chosen": bool(how)},
        r.ARRIVES: lambda: {"to": [x, y]},
        r.STATE: lambda: {"wounds": whom, "prone": bool(how & 1), "mounted": bool(how & 2)},
        r.LOST: lambda: {"how": r.LOSS_NAMES[how], "by": other},
        r.BALKS: lambda: {"target": whom},
        r.SHOOTS: lambda: {"target": whom, "hits": bool(how)},
        r.CASTS: lambda: {"target": whom, "works": how > 0},
        r.FIGHTS: lambda: {},
        r.SUPPORTS: lambda: {"friend": whom},
        r.DUELS: lambda: {"winner": how, "defender": other},
        r.IS_TRAPPED: lambda: {},
        r.TAKES_BANNER: lambda: {"from": whom},
    }
    return {"step": r.STEP_NAMES[what]} | ({"model": who} if who >= 0 else {}) | details[what]()  # type: ignore[no-any-return]
