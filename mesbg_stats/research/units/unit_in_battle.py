"""One unit in straight fights, against kinds of troops and against champions."""

from typing import NamedTuple

from ...battles.setup.forces import Force, force_of, is_hero
from ...models.model import Model
from ...models.search import find_units
from ...questions.findings import Column, Findings, Row
from ...rulebook.profile import Profile
from ..lists.field_battles import Campaign, Record
from ..names import player_name, short_name
from ..study import Study
from ..yardsticks import LINES, champions_of, enemy_side, in_prose, lines_of, one, troops
from .builds import ROUTS, builds_of_warriors, builds_with_escort, compare, row_of, with_each_option

WARBAND = 200  # points: of warriors, and the least for a hero with its escort
ESCORT = 160
LEAST_MODELS = 6
DUELS = 4
SLAIN = Column("slain", "points slain", "number", 0)


class InBattle(NamedTuple):
    """Its last four parts are those of `Compared`, if options were tried."""

    points: int  # a side
    escort: str  # the warriors who go with a hero or a monster
    match_ups: Findings  # of the best build, the easiest first
    duels: Findings | None
    not_modelled: list[str]  # of its own rules
    builds: Findings | None = None
    best: str = ""
    without_it: float | None = None
    worth: Row | None = None


def stands_alone(model: Model) -> bool:
    return is_hero(model) or model.has("Monster", "War Beast", "Chariot") or model.points > 60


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
        called = one(enemy).replace(player_name(enemy.name), short_name(enemy.name))
        row: Row = {"opponent": in_prose(enemy.text), "one": called, "points": enemy.points}
        rows.append(row | {"slays": result.chance("b_quartered"), "dies": result.chance("a_quartered")})
    rows.sort(key=lambda row: row["points"])
    figures = (Column("slays", "You win", "chance", 0), Column("dies", "You die", "chance", 0))
    columns = (Column("opponent", "Opponent"), Column("points", "Points", "count"), *figures)
    return campaign.findings("Duels to the death", in_prose(model.text), rows, *columns)


def match_ups(campaign: Campaign, record: Record, enemies: list[Force], points: int, alone: Model | None) -> Findings:
    """The easiest first. A model with an escort is judged by its own kills, as a rout says more of the escort."""
    rows: list[Row] = []
    for enemy, result in zip(enemies, record.results, strict=True):
        slain = row_of(alone, result)["points_slain"] if alone else result.mean("b_points_lost")
        low, high = result.interval("b_quartered")
        row: Row = {"enemy": enemy.name, "chance": result.chance("b_quartered"), "slain": slain}
        rows.append(row | {"low": low, "high": high})
    title, figure = (
        ("The points that you slay, by enemy", SLAIN) if alone else ("Your chance to rout each enemy", ROUTS)
    )
    rows.sort(key=lambda row: -row[figure.key])
    about = f"By {in_prose(alone.text)} alone, in the average battle" if alone else f"About {points} points a side"
    return campaign.findings(title, about, rows, Column("enemy", "Enemy"), figure)


def unit_in_battle(study: Study, unit: str, battles: int, options: bool) -> InBattle:
    """A side is routed when it is down to a quarter. That leaves out the Victory Points of banners and Generals."""
    model = study.model(unit)
    campaign = Campaign(study, "b_quartered")
    escort = escort_of(study, model) if stands_alone(model) else []
    points = max(WARBAND, model.points + ESCORT if escort else LEAST_MODELS * model.points)
    enemies = [troops(name, ranks, points) for name, ranks in lines_of(study, enemy_side(model)).items()]
    builds = builds_with_escort(study, model, escort) if escort else builds_of_warriors(study, model)
    compared = compare(campaign, builds, points, enemies, battles) if options else None
    best = compared.best if compared else next(iter(builds))
    record = campaign.fight(builds[best].at(points), enemies, battles // 8, fresh=options)
    return InBattle(
        points,
        player_name(escort[0].name) if escort else "",
        match_ups(campaign, record, enemies, points, model if escort else None),
        duels(study, model, battles // 4) if escort else None,
        campaign.rules_left_out(force_of(model, study.edition)),
        *(compared or ()),
    )
