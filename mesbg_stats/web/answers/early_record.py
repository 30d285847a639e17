"""An event's first figures, from the few opponents that have been played so far."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ...armies.armoury import armoury_for
from ...battles.setup.field import Field
from ...battles.setup.forces import Force
from ...battles.setup.shipped import FIELD_NAMES, FIELD_PREFIX, field_list
from ...questions.battle_arguments import read_scenario, read_table
from ...questions.parameters import read_options
from ...research.field.asking import as_typed, checked_setting
from ...research.field.opponents import Opponent, can_be_played, opponent_of, opposition_of
from ...research.reports import REPORTS
from ...support.errors import BadInput
from ...support.number_formats import percent, rounded
from ...support.words import counted
from ..asked import Typed, army_in_text, checked, edition_in
from ..rendering import Region, render
from .pictures import Mark, Picture
from .verdicts import bold

if TYPE_CHECKING:
    from ...research.event.result import Meeting

PARAMETERS = REPORTS["event"].parameters
FIRST_OPPONENTS = 3
FIRST_BATTLES = 24  # against each of them
MOST_SHOWN = 5  # opponents, in the picture


def option(name: str, asked: Typed) -> Any:
    with PARAMETERS[name].blamed():
        return read_options(asked, {name: PARAMETERS[name]})[name]


def our_force(asked: Typed) -> tuple[Force, int]:
    """With the points that its opponents have."""
    from ...research.event.playing import entered

    edition = edition_in(asked)
    with PARAMETERS["army"].blamed():
        army = army_in_text(PARAMETERS["army"], asked.get("army", [""])[0], edition)
    force, points, _ = entered(army, option("points", asked), edition)
    return force, points


def all_opponents(asked: Typed, points: int) -> Sequence[Opponent]:
    edition = edition_in(asked)
    with PARAMETERS["opponents"].blamed():
        given = [army_in_text(PARAMETERS["opponents"], text, edition) for text in asked.get("opponents", ())]
    sides: Any = [as_typed(each, edition) for each in given]
    return opposition_of(sides, option("weights", asked) or (), points, edition).opponents


def of_the_field(points: int, edition: str) -> Iterator[Opponent]:
    """One at a time, since it takes seconds to fit them all to the points."""
    for name in FIELD_NAMES:
        army = field_list(name, armoury_for(edition))
        if army and can_be_played(army):
            with suppress(BadInput):
                yield opponent_of(FIELD_PREFIX + name, points, edition)


def first_meetings(asked: Typed) -> Iterator["Meeting"]:
    """These are also the first battles that the whole event has with each."""
    from ...research.event.result import Meeting
    from ...research.field.arena import Arena

    force, points = our_force(checked("event", asked))
    from_the_field = () if "opponents" in asked else islice(of_the_field(points, force.edition), FIRST_OPPONENTS)
    opponents = list(from_the_field) or all_opponents(asked, points)
    setting = checked_setting(option("scenario", asked), option("table", asked))
    field = Field(scenario=read_scenario(setting["scenario"]), table=read_table(setting["table"]))
    arena = Arena(force, opponents, field, option("seed", asked))
    for place, opponent in enumerate(opponents[:FIRST_OPPONENTS]):
        (fought,) = arena.play([arena.series(force, place, range(1, arena.whole_rounds(FIRST_BATTLES) + 1))])
        yield Meeting(opponent.name, opponent.weight, fought.outcomes)


class EarlyRecord:
    """A later meeting with an opponent takes the place of an earlier one."""

    def __init__(self, asked: Typed) -> None:
        self.games = option("games", asked)
        self.meetings: dict[str, Meeting] = {}

    def verdict_after(self, meeting: "Meeting") -> Region:
        from ...research.event.result import weighted

        self.meetings[meeting.opponent] = meeting
        meetings = list(self.meetings.values())
        figures = weighted(meetings)
        sentence = Markup("So far, against {}, you can expect {} wins in {}.").format(
            counted(len(meetings), "opponent"),
            bold(rounded(self.games * figures["a_wins"], 1)),
            counted(self.games, "game"),
        )
        wins = {each.opponent: each.figures()["a_wins"] for each in meetings[-MOST_SHOWN:]}
        marks = [Mark(name, share, percent(share, 0)) for name, share in wins.items()]
        picture = Picture("bars", "Battles won against the latest opponents", marks)
        return "verdict", render("early_record", sentence=sentence, picture=picture, battles=figures["battles"])
