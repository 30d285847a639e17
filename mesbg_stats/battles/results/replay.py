"""One battle, step by step."""

import json
from functools import cached_property
from html import escape
from pathlib import Path

from ...support import limits
from ...support.words import counted, listing
from ..compiled.records.scenario import Ending
from ..playing import play
from ..setup.matchup import Matchup
from .board import LEADS, Data, Standing, kind_now
from .frames import Frame, frames_of
from .positions import position_data
from .scenery import SIDE_COLOURS, TABLE_COLOUR, key_of, marker_ranges, scenery_of
from .steps import battle_data
from .story import marker_names, names_of, tags_of

PAGE = Path(__file__).with_name("replay.html")
LETTERS = "B: banner. s: spear or pike. a: archer."
BOW_RANGE = 12  # inches; anything shorter is thrown


class Replay:
    """`data` holds the table, the models and every step, as JSON can; `frames` has a picture of each phase."""

    def __init__(self, matchup: Matchup, number: int, seed: int) -> None:
        self.matchup = matchup
        self.number = number
        self.seed = seed
        self.title = "{} against {}".format(*matchup.names)
        self.played = play(matchup, range(number, number + 1), seed, watch=True)

    @cached_property
    def data(self) -> Data:
        return battle_data(self.matchup, self.played)

    @cached_property
    def frames(self) -> list[Frame]:
        frames = frames_of(self.data)
        if ending := self.ending():
            frames[-1].words.append(ending)
        return frames

    def ending(self) -> str:
        """Why the game stops, where the verdict does not say."""
        outcome = self.played.outcomes[0]
        if outcome.out_of_time or outcome.wiped_out[0] or outcome.wiped_out[1]:
            return ""
        ending = self.matchup.scenarios[outcome.scenario].ending
        if ending == Ending.DICE:
            return "The game ends on the roll of a die, which is made in each turn once an army is Broken."
        armies = self.data["armies"]
        quartered = [army["name"] for army in armies if army["models"] - army["losses"] <= army["models"] // 4]
        if len(quartered) == len(armies):
            return "The game ends, since both armies are down to a quarter of their models."
        if ending == Ending.BOTH_QUARTERED:
            return "The game ends, since every object has been carried off."
        return f"The game ends, since {listing(quartered)} is down to a quarter of its models."

    @property
    def verdict(self) -> str:
        winner = self.data["winner"]
        armies = self.data["armies"]
        first = winner or 0
        who = "A draw" if winner is None else f"{armies[winner]['name']} wins"
        points = f"{counted(armies[first]['victory_points'], 'Victory Point')} to {armies[1 - first]['victory_points']}"
        battle = f"Battle {self.number:,} of seed {self.seed}: {self.data['scenario']['name']}"
        when = "when time runs out after turn" if self.played.outcomes[0].out_of_time else "after turn"
        is_wiped_out = winner is not None and self.played.outcomes[0].wiped_out[1 - winner]
        how = " by wiping out the enemy, with" if is_wiped_out else ", by"
        return f"{battle}. {who}{how} {points}, {when} {self.data['turns']}."

    def position(self, turn: int) -> Data:
        """The position at the start of a turn, before the roll for Priority, as JSON can hold it."""
        start = self.matchup.start
        first = 1 if start is None else int(start.state.turn) + 1
        turn = limits.whole("The turn", turn, first, int(self.played.outcomes[0].turns))
        played = play(self.matchup, range(self.number, self.number + 1), self.seed, last_turn=turn - 1)
        return position_data(self.matchup, played)

    def story(self) -> str:
        """The battle in words."""
        told = ["\n  ".join([frame.title, *frame.words]) for frame in self.frames if frame.words]
        return "\n".join([*told, self.verdict])

    def html(self) -> str:
        """A page that steps through the phases, and needs nothing else."""
        data = json.dumps(page_data(self.data, self.frames), separators=(",", ":"))
        fields = {"title": escape(self.title), "verdict": escape(self.verdict), "data": data.replace("<", "\\u003c")}
        pieces = PAGE.read_text(encoding="utf-8").split("@@")
        return "".join(fields[piece] if place % 2 else piece for place, piece in enumerate(pieces))

    def _repr_html_(self) -> str:
        return f'<iframe srcdoc="{escape(self.html())}" style="width:100%;height:760px;border:0"></iframe>'


def letter_of(model: Data, standing: Standing) -> str:
    """What is written on a warrior's base."""
    kind = kind_now(model, standing)
    if standing.banner:
        return "B"
    if kind["spear"]:
        return "s"
    return "a" if kind["range"] >= BOW_RANGE else ""


def page_data(data: Data, frames: list[Frame]) -> Data:
    tags = tags_of(data)
    shown = ("loadout", "side", "general", "wounds", "might", "will", "fate", "mounted")
    models = [
        {"name": name, "tag": tags.get(number), **{key: data["models"][number][key] for key in shown}}
        for number, name in enumerate(names_of(data))
    ]
    markers = [
        {"name": name, "kind": marker["kind"], "range": inches, "lead": LEADS[marker["measure"]]}
        for name, marker, inches in zip(
            marker_names(data), data["scenario"]["markers"], marker_ranges(data), strict=True
        )
    ]
    return {
        "table": {"width": data["table"]["width"], "depth": data["table"]["depth"], "colour": TABLE_COLOUR},
        "colours": SIDE_COLOURS,
        "scenery": scenery_of(data),
        "key": key_of(data),
        "letters": LETTERS,
        "armies": [{"name": army["name"], "models": army["models"]} for army in data["armies"]],
        "models": models,
        "markers": markers,
        "frames": [frame._asdict() | {"models": bases_of(data, frame)} for frame in frames],
    }


def bases_of(data: Data, frame: Frame) -> list[tuple[int, float, float, float, str, int, int]]:
    bases = []
    for standing in frame.models:
        model = data["models"][standing.number]
        radius = round(kind_now(model, standing)["radius"], 2)
        letter = letter_of(model, standing)
        bases.append((standing.number, standing.x, standing.y, radius, letter, standing.wounds, int(standing.prone)))
    return bases
