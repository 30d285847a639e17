"""One unit in battles of equal points: which of its options pay, and what it beats."""

from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from ...battles.forces import Force, force_of, is_hero
from ...models.model import Model
from ...models.search import find_units
from ...questions.battle_result import BattleResult
from ...questions.findings import Column, Findings, Row
from ...rulebook.profile import Profile
from ...support.errors import BadInput
from ...support.words import sentence_case, split
from ..lists.field_battles import CHANGE, MARGIN, Campaign, Record
from ..study import Study
from ..yardsticks import LINES, champions_of, enemy_side, in_prose, lines_of, one, troops

WARBAND = 200  # points: of warriors, and the least for a hero with its escort
ESCORT = 160
LEAST_MODELS, MOST_OPTIONS, DUELS = 6, 6, 4
ROUTS = Column("chance", "routs the enemy", "chance", 0)
SLAIN = Column("slain", "points slain", "number", 0)
NO_OPTIONS = "No options"


class InBattle(NamedTuple):
    points: int  # a side
    escort: str  # the warriors who go with a hero or a monster
    builds: Findings  # the baseline first, then the best
    best: str
    match_ups: Findings  # of the best build, the easiest first
    without_it: float | None  # the chance to rout the same enemies with more of the escort in its place
    worth: Row
    duels: Findings | None
    not_modelled: list[str]  # of its own rules


class Build(NamedTuple):
    ranks: list[Model]  # as many of each as the points allow
    singles: tuple[Model, ...] = ()

    def at(self, points: float) -> Force:
        return troops("Ours", self.ranks, points, *self.singles)


def fight_fairly(campaign: Campaign, build: Build, points: int, enemies: list[Force], battles: int) -> Record:
    """Points seldom buy a whole number of models, and half a model can outweigh an option.

    So the number is rounded down against some enemies and up against others, to be right on average.
    """
    cost = sum(each.points for each in build.ranks) / len(build.ranks)
    results = []
    for place, enemy in enumerate(enemies):
        nudge = (place + 0.5) / len(enemies) - 0.5
        results += campaign.fight(build.at(points + nudge * cost), [enemy], battles).results
    return Record(results, campaign.event)


def stands_alone(model: Model) -> bool:
    return is_hero(model) or model.has("Monster", "War Beast", "Chariot") or model.points > 60


def with_each_option(study: Study, model: Model) -> dict[str, Model]:
    found = {}
    for option in model.profile.options if model.profile else ():
        with suppress(BadInput):
            bought = study.model(model, option.name)
            if bought.points > model.points:
                found[option.name] = bought
    return found


def without_options(study: Study, model: Model) -> Model:
    """The model without what it paid for. It keeps its army bonus, its changed stats and all else that is free."""
    name, *parts = split(model.text, "+")

    def is_free(place: int) -> bool:
        try:
            return study.model(name, *parts[:place], *parts[place + 1 :]).points >= model.points
        except BadInput:  # another part needs it, as a lance does a horse
            return False

    return study.model(name, *(part for place, part in enumerate(parts) if is_free(place)))


def builds_of_warriors(study: Study, model: Model) -> dict[str, Build]:
    """Each option as players field it: spears in the second rank, bows on a third, and one banner."""
    bare = without_options(study, model)
    options = with_each_option(study, bare)
    plain = (each for each in options.values() if not each.has("support", "any bow", "thrown", "banner", "war horn"))
    front = next((each for each in plain if each.has("any shield")), bare)
    builds = {NO_OPTIONS if model.points == bare.points else "As written": Build([model])}
    for option, bought in list(options.items())[:MOST_OPTIONS]:
        name, rest = sentence_case(option), ", shields on the rest" * (front is not bare)
        if bought.has("banner", "war horn"):
            builds[f"{name} on one{rest}"] = Build([front], (bought,))
        elif bought.has("any bow", "crossbow", "thrown") and not bare.has("any bow", "crossbow", "thrown"):
            builds[f"{name} on a third{rest}"] = Build([front, front, bought])
        elif bought.has("thrown") and not bare.has("thrown"):
            builds[f"{name} on a third"] = Build([bare, bare, bought])
        elif bought.has("support") and not bought.mount and not bare.has("support"):
            builds[f"{name} on half{rest}"] = Build([front, bought])
        else:
            builds[f"{name} on all"] = Build([bought])
    return builds


def escort_of(study: Study, model: Model) -> list[Model]:
    """The ordinary infantry most like it in its own armies, with shields and spears if they can have them."""
    armies, keywords = (set(model.profile.armies), set(model.profile.keywords)) if model.profile else (set(), set())
    units = [unit for unit in find_units(edition=study.edition, kind="infantry") if armies & set(unit.armies)]
    units = [unit for unit in units if unit.kind == "warrior" and 4 <= unit.points <= 15 and not unit.problem]
    if not units:
        side = next(side for side in LINES if side != enemy_side(model))
        return next(iter(lines_of(study, side).values()))

    def fit(unit: Profile) -> tuple[bool, int, int, int]:
        has_spears = any("spear" in option.name.lower() for option in unit.options)
        is_archer = any("bow" in each.lower() for each in unit.wargear)
        kinship, shared_armies = len(keywords & set(unit.keywords)), len(armies & set(unit.armies))
        return has_spears and not is_archer, kinship, -abs(unit.points - 8), shared_armies

    unit = max(units, key=fit)
    bare = study.model(unit.name)
    options = [each for each in with_each_option(study, bare).values() if each.points <= bare.points + 2]
    front = next((each for each in options if each.has("any shield") and not each.has("support")), bare)
    return [front, next((each for each in options if each.has("support") and not each.has("thrown")), front)]


def duels(study: Study, model: Model, battles: int) -> Findings:
    """To the death, against the champions nearest in points. Both move and charge for themselves."""
    campaign, rows = Campaign(study, "b_quartered"), list[Row]()
    enemies = sorted(champions_of(study, enemy_side(model)), key=lambda each: abs(each.points - model.points))
    for enemy in enemies[:DUELS]:
        ours, theirs = (force_of(each, study.edition) for each in (model, enemy))
        (result,) = campaign.fight(ours, [theirs], battles, route="open 8", stances=("advance", "advance")).results
        row: Row = {"opponent": in_prose(enemy.text), "one": one(enemy), "points": enemy.points}
        rows.append(row | {"slays": result.chance("b_quartered"), "dies": result.chance("a_quartered")})
    rows.sort(key=lambda row: row["points"])
    figures = (Column("slays", "You win", "chance", 0), Column("dies", "You die", "chance", 0))
    columns = (Column("opponent", "Opponent"), Column("points", "Points", "count"), *figures)
    return campaign.findings("Duels to the death", in_prose(model.text), rows, *columns)


def row_of(model: Model, result: BattleResult) -> Row:
    return next(row for row in result.loadouts if row["side"] == "a" and row["loadout"].startswith(model.text))


def match_ups(campaign: Campaign, record: Record, enemies: list[Force], points: int, alone: Model | None) -> Findings:
    """The easiest first. A model with an escort is judged by its own kills, as a rout says more of the escort."""
    rows: list[Row] = []
    for enemy, result in zip(enemies, record.results, strict=True):
        slain = row_of(alone, result)["points_slain"] if alone else result.mean("b_points_lost")
        rows.append({"enemy": enemy.name, "chance": result.chance("b_quartered"), "slain": slain})
    title, figure = (
        ("The points that you slay, by enemy", SLAIN) if alone else ("Your chance to rout each enemy", ROUTS)
    )
    rows.sort(key=lambda row: -row[figure.key])
    about = f"By {in_prose(alone.text)} alone, in the average battle" if alone else f"About {points} points a side"
    return campaign.findings(title, about, rows, Column("enemy", "Enemy"), figure)


def unit_in_battle(study: Study, unit: str, battles: int) -> InBattle:
    """A side is routed when it is down to a quarter. That leaves out the Victory Points of banners and Generals."""
    model, campaign = study.model(unit), Campaign(study, "b_quartered")
    escort = escort_of(study, model) if stands_alone(model) else []
    points = max(WARBAND, model.points + ESCORT if escort else LEAST_MODELS * model.points)
    enemies = [troops(name, ranks, points) for name, ranks in lines_of(study, enemy_side(model)).items()]
    if escort:
        options = list(with_each_option(study, model).items())[:MOST_OPTIONS]
        models = {"As it is": model} | {sentence_case(name): bought for name, bought in options}
        builds = {name: Build(escort, (each,)) for name, each in models.items()}
    else:
        builds = builds_of_warriors(study, model)
    share = battles // max(8, 3 * len(builds))
    records = {name: fight_fairly(campaign, build, points, enemies, share) for name, build in builds.items()}
    baseline = next(iter(records.values()))
    first, *rest = (
        {"build": name, "models": builds[name].at(points).size, **record.beside(baseline)}
        for name, record in records.items()
    )
    rest.sort(key=lambda row: -row["chance"])
    best = rest[0]["build"] if rest and rest[0]["clear"] and rest[0]["change"] > 0 else first["build"]
    for row in (first, *rest) if escort else ():
        row["dies"] = fmean(row_of(model, each)["share_lost"] for each in records[row["build"]].results)
    last = Column("dies", "You die", "chance", 0) if escort else Column("models", "Models", "count")
    columns = (Column("build", "Build"), ROUTS, CHANGE, MARGIN, last)
    without = fight_fairly(campaign, Build(escort), points, enemies, share) if escort else None
    compared = campaign.findings("What each option does", f"{points} points a side", [first, *rest], *columns)
    record = campaign.fight(builds[best].at(points), enemies, battles // 8, fresh=True)
    return InBattle(
        points,
        escort[0].name if escort else "",
        compared,
        best,
        match_ups(campaign, record, enemies, points, model if escort else None),
        without.chance if without else None,
        records[best].beside(without or records[best]),
        duels(study, model, battles // 4) if escort else None,
        campaign.rules_left_out(force_of(model, study.edition)),
    )
