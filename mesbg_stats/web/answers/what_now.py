"""A position on the page: the odds from it, and then the choices at hand, which sharpen round by round."""

from collections.abc import Iterator

from markupsafe import Markup

from ...questions.battle_result import NO_FORECAST
from ...questions.what_now import METHOD, WhatNow
from ...research.lists.what_now_report import watcher
from ...support import limits
from ...support.number_formats import percent
from ..asked import Typed, address, filled, tables_of
from ..rendering import Region, as_download, render
from ..server.worker import meanwhile
from .battles import wait_for_the_simulator, who_wins
from .verdicts import bold

SHARPER = 5  # times the battles, when the player asks for more
LEADERS = 2  # choices of each topic that are not folded away
LEAST_SCALE = 0.1  # of the picture of the gains, to each side
OF_THE_BATTLE = ("a", "b", "scenario", "table", "orders", "start", "seed", "edition", "readings")


def verdict(stage: WhatNow, is_final: bool) -> Region:
    odds = stage.odds
    ours, theirs = odds.names
    wins = bold(percent(odds.chance("a_wins"), 0))
    losses = bold(percent(odds.chance("b_wins"), 0), "theirs")
    sentence = Markup("From here, {} wins {} of the battles, and {} wins {}.").format(ours, wins, theirs, losses)
    return "verdict", render(
        "verdict",
        sentence=sentence,
        also=stage.summary if is_final else "Trying the choices…",
        pictures=[who_wins(odds)],
        about=odds,
        remark=f"{odds.subtitle}. {NO_FORECAST}",
    )


def choices(stage: WhatNow, asked: Typed, is_final: bool) -> Region:
    trials = SHARPER * stage.trials
    sharper = address("what_now", asked, trials=str(trials)) if is_final and trials <= limits.BATTLES else ""
    by_topic = {topic: [row for row in stage.choices if row["topic"] == topic] for topic in stage.advice}
    leaders = [row for rows in by_topic.values() for row in rows[:LEADERS]]
    scale = max(LEAST_SCALE, *(abs(row[end]) for row in leaders for end in ("low", "high")))
    shown = {"by_topic": by_topic, "leaders": LEADERS, "scale": scale, "sharper": sharper, "method": METHOD}
    return "compare", render("choices", stage=stage, is_final=is_final, **shown)


def answer(name: str, typed: Typed) -> Iterator[Region]:
    asked = filled(typed)
    stages: list[WhatNow] = []

    def show(stage: WhatNow) -> None:
        stages.append(stage)
        region, html = choices(stage, asked, is_final=False) if stage.choices else verdict(stage, is_final=False)
        meanwhile.get()({"region": region, "html": html})

    wait_for_the_simulator()
    token = watcher.set(show)
    try:
        ranking = tables_of(name, asked)[-1]
    finally:
        watcher.reset(token)
    yield verdict(stages[-1], is_final=True)
    yield choices(stages[-1], asked, is_final=True)
    battle = address("battle", {key: asked[key] for key in OF_THE_BATTLE if key in asked})
    shown = {"download": as_download(ranking, name), "api": address(f"api/{name}", asked), "battle": battle}
    yield "detail", render("position_links", notes=stages[-1].odds.notes[1:], **shown)
