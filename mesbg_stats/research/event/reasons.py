"""Why a list loses a match-up, from what happened in its battles."""

from collections import Counter
from statistics import median_low
from typing import Any

import numpy as np

from ...battles.compiled.records.log import Event
from ...battles.compiled.records.scenario import Source
from ...battles.compiled.records.state import Loss
from ...battles.playing import play
from ...battles.results.steps import details_of
from ...battles.setup.forces import is_hero
from ...battles.setup.roster import Loadout
from ...support.number_formats import percent, rounded
from ...support.words import listing
from ..field.arena import Fought, Series
from ..names import one_called, player_name

OFTEN = 0.25  # of the battles, or of the losses
CLEAR_POINTS = 0.75  # Victory Points a battle
DEADLY = 1.15  # times its share of the points, that a unit must kill to be named
MUCH = 1 / 3  # of an army's points
WATCHED = 24  # battles, in which the casts are counted
USUAL_CASTS = 0.5  # a battle
NO_CAUSE = "No one cause stands out."
TRAMPLING = "The computer player does not spread out against trampling, so you may well do better."
FLYING = "The computer player does not plan a joint attack on a flier, so you may well do better."
SOURCES = {
    Source.OBJECTIVES: "objectives",
    Source.KILLS: "kills",
    Source.GENERAL: "the Generals",
    Source.HEROES: "heroes",
    Source.BREAKING: "Breaking",
    Source.BANNERS: "banners",
}
CAUSES = {
    Loss.SHOT: "are shot",
    Loss.SLAIN_BY_MAGIC: "are slain by magic",
    Loss.HURLED: "fall to Hurls",
    Loss.TRAMPLED: "are trampled",
    Loss.FLED: "flee",
}


def reasons_for(series: Series, fought: Fought) -> list[str]:
    found = (
        points_lost(fought),
        general_lost(series, fought),
        breaking(fought),
        deadliest(series, fought),
        causes(series, fought),
        magic(series),
    )
    return [reason for reason in found if reason] or [NO_CAUSE]


def caveat_for(series: Series) -> str:
    """For an enemy whose strength lies in what the automatic player deals with badly."""
    setup = series.matchup.setup
    entries = setup.entries[setup.rosters[1].first : setup.rosters[1].last]
    much = MUCH * sum(int(entry.points) for entry in entries)
    if sum(int(entry.points) for entry in entries if setup.traits[entry.kind].vehicle) > much:
        return TRAMPLING
    if sum(int(entry.points) for entry in entries if series.matchup.models[entry.kind].has("Fly")) > much:
        return FLYING
    return ""


def points_lost(fought: Fought) -> str:
    ours, theirs = fought.outcomes["points_from"].mean(axis=0)
    behind = sorted(SOURCES, key=lambda source: ours[source] - theirs[source])
    phrases = [
        f"{SOURCES[source]} ({rounded(ours[source], 1)} against {rounded(theirs[source], 1)})"
        for source in behind[:2]
        if theirs[source] - ours[source] >= CLEAR_POINTS
    ]
    return f"You lose Victory Points on {listing(phrases)}." if phrases else ""


def general_lost(series: Series, fought: Fought) -> str:
    turns = fought.outcomes["general_lost_on"][:, 0]
    is_lost = turns > 0
    if is_lost.mean() < OFTEN:
        return ""
    told = f"Your General is lost in {percent(is_lost.mean(), 0)} of battles, half of those by turn "
    told += str(median_low(turns[is_lost].tolist()))
    slayers = Counter(
        one_called(series.matchup.loadouts[place].model)
        for place in fought.outcomes["general_slain_by"][is_lost, 0].tolist()
        if place >= 0 and series.matchup.loadouts[place].side
    )
    for name, count in slayers.most_common(1):
        told += f", and most often to {name} ({percent(count / is_lost.sum(), 0)} of the time)"
    return f"{told}."


def breaking(fought: Fought) -> str:
    turns = fought.outcomes["broke_on"]
    ours, theirs = (turns > 0).mean(axis=0)
    if ours < theirs + OFTEN:
        return ""
    usual = median_low(turns[turns[:, 0] > 0, 0].tolist())
    told = f"You are Broken in {percent(ours, 0)} of battles, half of those by turn {usual}"
    return f"{told}, and they are in {percent(theirs, 0)}."


def enemies_by_kills(series: Series, fought: Fought) -> list[tuple[Loadout, int]]:
    """Each enemy loadout with the points that it slew, the deadliest first."""
    slain = zip(series.matchup.loadouts, fought.points_slain.tolist(), strict=True)
    return sorted(((loadout, points) for loadout, points in slain if loadout.side), key=lambda each: -each[1])


def deadliest_hero(series: Series, fought: Fought) -> Loadout | None:
    return next((loadout for loadout, _ in enemies_by_kills(series, fought) if is_hero(loadout.model)), None)


def deadliest(series: Series, fought: Fought) -> str:
    slain = Counter[str]()
    cost = Counter[str]()
    for loadout, points in enemies_by_kills(series, fought):
        name = player_name(loadout.model.name)
        slain[name] += points
        cost[name] += loadout.number * loadout.points
    name, points = slain.most_common(1)[0]
    if not points or not cost[name] or points / slain.total() < DEADLY * cost[name] / cost.total():
        return ""
    return (
        f"Their deadliest unit is {name}, with {percent(points / slain.total(), 0)} of their killing for "
        f"{percent(cost[name] / cost.total(), 0)} of their points."
    )


def causes(series: Series, fought: Fought) -> str:
    is_ours = np.array([not loadout.side for loadout in series.matchup.loadouts])
    lost = fought.lost[is_ours].sum(axis=0)
    shares = lost / max(1, lost.sum())
    phrases = [f"{percent(shares[cause], 0)} {words}" for cause, words in CAUSES.items() if shares[cause] >= OFTEN]
    return f"Of the models that you lose, {listing(phrases)}." if phrases else ""


def magic(series: Series) -> str:
    """The enemy's powers that take effect most often, in some of the same battles played again step by step."""
    matchup = series.matchup
    if not any(model.powers for model in matchup.sides[1]):
        return ""
    watched = series.numbers[:WATCHED]
    casts = Counter[str]()
    for number in watched:
        steps: Any = play(matchup, range(number, number + 1), series.seed, watch=True).steps
        is_theirs = steps["model"] >= matchup.setup.rosters[1].first
        for step in steps[is_theirs & (steps["event"] == Event.CASTS)]:
            cast = details_of(matchup, Event.CASTS, step)
            casts[cast["power"]] += cast["works"]
    phrases = [
        f"{power} {rounded(count / len(watched), 1)} times"
        for power, count in casts.most_common(2)
        if count >= USUAL_CASTS * len(watched)
    ]
    return f"In a battle, their magic gets through with {listing(phrases)}." if phrases else ""
