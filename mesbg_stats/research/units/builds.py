"""The ways to arm a small band of one unit, set against each other in straight fights. That is no price in an army."""

from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from ...battles.setup.forces import Force
from ...models.model import Model
from ...questions.battle_result import BattleResult
from ...questions.findings import Column, Findings, Row
from ...support.errors import BadInput
from ...support.words import sentence_case
from ..lists.field_battles import CHANGE, MARGIN, Campaign, Record
from ..study import Study
from ..yardsticks import troops

MOST_OPTIONS = 6
MISSILES = ("any bow", "crossbow", "thrown")
ROUTS = Column("chance", "routs the enemy", "chance", 0)


class Build(NamedTuple):
    ranks: list[Model]  # as many of each as the points allow
    singles: tuple[Model, ...] = ()

    def at(self, points: float) -> Force:
        return troops("Ours", self.ranks, points, *self.singles)


class Compared(NamedTuple):
    builds: Findings  # the unit as it is written, then the best
    best: str  # the first of those, unless another is clearly better
    without_it: float | None  # the chance to rout the same enemies with more of the escort in its place
    worth: Row  # of the best build, beside that


def with_each_option(study: Study, model: Model) -> dict[str, Model]:
    found = {}
    for option in model.profile.options if model.profile else ():
        with suppress(BadInput):
            bought = study.model(model, option.name)
            if bought.points > model.points:
                found[option.name] = bought
    return found


def builds_with_escort(study: Study, model: Model, escort: list[Model]) -> dict[str, Build]:
    builds = {"As it is": Build(escort, (model,))}
    for option, bought in list(with_each_option(study, model).items())[:MOST_OPTIONS]:
        builds[sentence_case(option)] = Build(escort, (bought,))
    return builds


def builds_of_warriors(study: Study, model: Model) -> dict[str, Build]:
    """Each option as players field it: spears in the second rank, bows on a third, and one banner."""
    bare = study.model(model.name)
    options = with_each_option(study, bare)
    plain = (each for each in options.values() if not each.has("support", "any bow", "thrown", "banner", "war horn"))
    front = next((each for each in plain if each.has("any shield")), bare)
    rest = "" if front is bare else ", shields on the rest"
    builds = {"No options" if model.points == bare.points else "As written": Build([model])}
    for option, bought in list(options.items())[:MOST_OPTIONS]:
        name = sentence_case(option)
        if bought.has("banner", "war horn"):
            builds[f"{name} on one{rest}"] = Build([front], (bought,))
        elif bought.has(*MISSILES) and not bare.has(*MISSILES):
            builds[f"{name} on a third{rest}"] = Build([front, front, bought])
        elif bought.has("thrown") and not bare.has("thrown"):
            builds[f"{name} on a third"] = Build([bare, bare, bought])
        elif bought.has("support") and not bought.mount and not bare.has("support"):
            builds[f"{name} on half{rest}"] = Build([front, bought])
        else:
            builds[f"{name} on all"] = Build([bought])
    return builds


def fight_fairly(campaign: Campaign, build: Build, points: int, enemies: list[Force], battles: int) -> Record:
    """Points seldom buy a whole number of models, and half a model can outweigh an option.

    So the number is rounded down against some enemies and up against others, to be right on average.
    """
    cost = fmean(each.points for each in build.ranks)
    results = []
    for place, enemy in enumerate(enemies):
        nudge = (place + 0.5) / len(enemies) - 0.5
        results += campaign.fight(build.at(points + nudge * cost), [enemy], battles).results
    return Record(results, campaign.event)


def row_of(model: Model, result: BattleResult) -> Row:
    return next(row for row in result.loadouts if row["side"] == "a" and row["loadout"].startswith(model.text))


def compare(campaign: Campaign, builds: dict[str, Build], points: int, enemies: list[Force], battles: int) -> Compared:
    """The first build is the baseline. If it has a single model, the ranks are that model's escort."""
    share = battles // max(8, 3 * len(builds))
    records = {name: fight_fairly(campaign, build, points, enemies, share) for name, build in builds.items()}
    best = next(iter(builds))
    escort, singles = builds[best]
    first, *rest = (
        {"build": name, "models": builds[name].at(points).size, **record.beside(records[best])}
        for name, record in records.items()
    )
    rest.sort(key=lambda row: -row["chance"])
    if rest and rest[0]["clear"] and rest[0]["change"] > 0:
        best = rest[0]["build"]
    rows = [first, *rest]
    without = None
    last = Column("models", "Models", "count")
    if singles:
        for row in rows:
            row["dies"] = fmean(row_of(singles[0], each)["share_lost"] for each in records[row["build"]].results)
        without = fight_fairly(campaign, Build(escort), points, enemies, share)
        last = Column("dies", "You die", "chance", 0)
    columns = (Column("build", "Build"), ROUTS, CHANGE, MARGIN, last)
    table = campaign.findings("What each option does", f"Straight fights of {points} points a side", rows, *columns)
    return Compared(table, best, without.chance if without else None, records[best].beside(without or records[best]))
