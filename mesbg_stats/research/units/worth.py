"""Is it worth the points? A unit's options, and all units: in a whole army, and alone against one opponent."""

from dataclasses import replace

from ...armies import Army
from ...models.model import Model
from ...models.search import find_units, without_a_side
from ...phases.wounds import wound_chart
from ...questions.asking import AnyModel, Side
from ...questions.axes import AS_IT_IS
from ...questions.batch import Job
from ...questions.battle_result import NO_FORECAST
from ...questions.findings import Column, Findings, Plot, Row
from ...questions.parameters import DEFAULT_SEED
from ...support.errors import BadInput, Impossible
from ...support.words import pick, sentence_case, some_of
from ..prices.table import CHANGE, GAIN, INTERVAL, UNPRICED, verdict_on
from ..study import (
    CHARGING,
    FIGHT_COLUMNS,
    GRIP,
    MIGHT,
    USUAL_OPPONENT,
    WITHOUT_MIGHT,
    Study,
    difference,
    fought,
    rounds_in_words,
    small_print,
)
from .in_a_line import in_a_line, line_note

USUAL_RIVER = "river 6"
EFFECTS = ("slays", "survives", "crosses", "shoots")
GAIN_IN_AN_ARMY = GAIN._replace(heading="Gain in an army")
RANKINGS = {"slaying": "slays", "surviving": "survives", "worth": "gain"}


def wasted_against(before: int, after: int) -> str:
    """The Strengths that wound both Defences alike."""
    same = [strength for strength in range(1, 11) if wound_chart(strength, before) == wound_chart(strength, after)]
    return ", ".join(map(str, same))


def can_shoot(model: Model) -> bool:
    return any(part.missile for part in model.parts)


def option_worth(
    study: Study, unit: AnyModel, opponent: Side, route: str, rounds: int, battles: int, army: Army | None = None
) -> Findings:
    """What each of a unit's options is worth in a whole army, and then what it changes for one model."""
    findings = options_alone(study, unit, opponent, route, rounds, battles)
    for row in findings.rows:
        row |= UNPRICED
    if not battles or len(findings.rows) == 1:
        return findings
    from ..prices.studies import Unpriced, prices_of_unit

    model = study.model(unit)
    try:
        return with_prices(findings, prices_of_unit(study, model, army, battles), model.name)
    except Unpriced as reason:
        findings.notes.insert(0, str(reason))
        return findings


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def with_prices(alone: Findings, prices: Findings, name: str) -> Findings:
    """An option that the model is written with has no row, so its price is only in the notes."""
    assert alone.plot
    by_name = {row["name"]: {key: row[key] for key in UNPRICED} for row in prices.rows}
    option, points, *figures = alone.columns
    about_gains = f"{prices.subtitle}. A gain is for all the models that take the option, with the points kept level"
    changes = [f"{sentence_case(row['name'])} is priced by this change: {row[CHANGE.key]}." for row in prices.rows]
    return replace(
        alone,
        subtitle=f"Gain: {lower_first(prices.subtitle)}. The rest: {lower_first(alone.subtitle)}",
        rows=[row | by_name.get(row["option"], {}) for row in alone.rows],
        columns=[option, points, GAIN_IN_AN_ARMY, INTERVAL, *figures],
        basis=f"{alone.basis} In an army: {prices.basis.partition('. ')[2]}",
        notes=[verdict_on(prices.rows, "option"), *prices.notes, *changes, NO_FORECAST, *alone.notes],
        not_modelled=list(dict.fromkeys([*alone.not_modelled, *prices.not_modelled])),
        plot=alone.plot._replace(about=alone.subtitle),
        warnings=[*alone.warnings, *prices.warnings],
        plays=alone.plays | prices.plays,
        runs=alone.runs | prices.runs,
        lead=replace(prices, title=f"{name}: what each option is worth", subtitle=about_gains),
    )


def options_alone(study: Study, unit: AnyModel, opponent: Side, route: str, rounds: int, battles: int) -> Findings:
    """What each option changes in a fight, on a route, in shooting and in a line, and its cost."""
    base, enemies = study.model(unit), study.side(opponent)
    if not base.profile:
        raise BadInput(f"'{base}' has no profile, so it has no options to weigh. Name a unit.")
    models = {AS_IT_IS: base}
    for option in base.profile.options:
        model = study.model(base, option.name)
        if (model.parts, model.stat_line, model.wargear, model.unknown) != (
            base.parts,
            base.stat_line,
            base.wargear,
            base.unknown,
        ):
            models[option.name] = model
    no_shot = Job("shoot", {}, problem="no shot")
    jobs = [
        job
        for model in models.values()
        for job in (
            study.job("fight", study.ready(model, charge=True), enemies, rounds=rounds),
            study.job("cross", model, route=route),
            study.job("shoot", model, enemies[0]) if can_shoot(model) and enemies[0].count == 1 else no_shot,
        )
    ]
    answers, rows = study.run(jobs), list[Row]()
    if answers[0].problem:
        raise Impossible(answers[0].problem)
    for index, (name, model) in enumerate(models.items()):
        fight, crossing, shot = answers[3 * index : 3 * index + 3]
        dies, cost = fight.figures.get("a_slain"), model.points - base.points
        row = {
            "option": name,
            "points": cost,
            "slays": fight.figures.get("b_slain"),
            "survives": None if dies is None else 1 - dies,
        }
        row |= {"crosses": crossing.figures.get("crossed"), "shoots": shot.figures.get("slain", 0.0)}
        for effect in EFFECTS:
            row[f"{effect}_change"] = change = difference(row[effect], (rows or [row])[0][effect])  # type: ignore[arg-type]
            row[f"{effect}_per_point"] = change / cost if cost and change is not None else None
        row |= in_a_line(study, base, model, battles)
        useless = wasted_against(base.defence, model.defence) if model.defence > base.defence else ""
        rows.append(row | {"no_gain_against_strength": useless} | small_print(fight, crossing))
    shown = [effect for effect in EFFECTS if effect != "shoots" or any(row["shoots_change"] for row in rows)]
    columns = [Column("option", "Option"), Column("points", "Points", "count")]
    for effect in shown:
        columns += [Column(effect, effect.capitalize(), "chance"), Column(f"{effect}_per_point", "per point", "change")]
    changes = tuple(
        Column(f"{effect}_change", f"{effect.capitalize()} (change in % chance)", "change") for effect in shown
    )
    findings = study.findings(
        f"What each option changes for {base}",
        f"One model alone against {'; '.join(map(str, enemies))}, for {rounds_in_words(rounds)}; crossing {route}",
        rows,
        columns,
        Plot(Column("survives", "chance to survive", "chance"), ("option",), "survives_change", AS_IT_IS, changes),
    )
    notes = notes_on(rows, list(models.values()))
    if any(row["line"] for row in rows):
        notes.append(line_note(battles))
        findings.runs = {(battles, study.options.get("seed", DEFAULT_SEED))}
    findings.notes[:0] = notes
    return findings


def notes_on(rows: list[Row], models: list[Model]) -> list[str]:
    notes = ["'Per point' is the change from the first row, in percentage points, for each point that it costs."]
    notes += [
        f"The Defence from '{row['option']}' buys nothing against Strength {row['no_gain_against_strength']}."
        for row in rows
        if row["no_gain_against_strength"]
    ]
    if any(model.has("support", "banner", "war horn") for model in models[1:]):
        notes.append(
            "In its fight the model is alone, so what a spear or a banner does for friends shows only in an army."
        )
    return notes


def unit_ranking(
    study: Study,
    opponent: Side,
    by: str,
    rounds: int,
    top: int | None,
    army: str | None,
    side: str | None,
    kind: str | None,
    battles: int,
) -> Findings:
    by = pick("ranking", by, RANKINGS)
    if by != "gain":
        return ranking_alone(study, opponent, by, rounds, top, army, side, kind)
    if not army:
        raise BadInput("A unit's worth is its worth to an army, so name an army list, such as Minas Tirith.", "army")
    if (opponent, rounds) != (USUAL_OPPONENT, 1):
        raise BadInput("Worth is measured against the field, so leave out the opponent and the rounds.")
    if not battles:
        raise BadInput("Ranking by worth needs some battles.", "battles")
    from ..prices.studies import prices_in_army_list

    findings = prices_in_army_list(study, army, find_units(edition=study.edition, side=side, kind=kind), battles)
    return replace(findings, rows=findings.rows[:top], notes=[*findings.notes, NO_FORECAST])


def ranking_alone(
    study: Study,
    opponent: Side,
    by: str,
    rounds: int,
    top: int | None,
    army: str | None,
    side: str | None,
    kind: str | None,
) -> Findings:
    """Every unit as it comes, without options, in a fight with one opponent."""
    enemies = study.side(opponent)
    units = find_units(edition=study.edition, army=army, side=side, kind=kind)
    if not units or kind == "mount":
        raise BadInput("No units that can fight match those filters.")
    usable = [unit for unit in units if not unit.problem and unit.points > 0]
    models = [study.ready(unit.name, charge=True) for unit in usable]
    answers, rows = study.run([study.job("fight", model, enemies, rounds=rounds) for model in models]), list[Row]()
    for unit, answer in zip(usable, answers, strict=True):
        row = {"unit": unit.name, "points": unit.points, **fought(answer), "survives": None}
        row |= dict.fromkeys(column.key for column in WITHOUT_MIGHT)
        if not answer.problem:
            row["survives"] = 1 - row["dies"]
            row["slays_per_100"] = 100 * answer.figures["b_losses"] / unit.points
            row["survives_per_100"] = 100 * row["survives"] / unit.points
        rows.append(row | small_print(answer))
    if all(row["problem"] for row in rows):
        raise Impossible(rows[0]["problem"] if rows else "None of those units can be analysed.")
    rows.sort(key=lambda row: -round(row.get(f"{by}_per_100", -1), 9))
    heroes = {unit.name: model for unit, model in zip(usable, models, strict=True) if model.might}
    spent = [row for row in rows[:top] if row["unit"] in heroes]
    jobs = [study.job("fight", study.model(heroes[row["unit"]], "Might0"), enemies, rounds=rounds) for row in spent]
    for row, plain in zip(spent, map(fought, study.run(jobs)), strict=True):
        row |= {"slays_without_might": plain["slays"], "dies_without_might": plain["dies"]}
    ranked = Column(f"{by}_per_100", f"{'enemies slain' if by == 'slays' else 'survivors'} per 100 points", "number", 2)
    filters = ", ".join(filter(None, (army, side, kind))) or "all units"
    findings = study.findings(
        f"Units by {ranked.heading}",
        f"{filters.capitalize()}, each alone against {'; '.join(map(str, enemies))}, for {rounds_in_words(rounds)}",
        rows[:top],
        [
            Column("unit", "Unit"),
            Column("points", "Points", "count"),
            *FIGHT_COLUMNS,
            ranked._replace(heading="Per 100 points"),
            *WITHOUT_MIGHT * bool(spent),
            Column("not_modelled", "Not modelled"),
        ],
        Plot(ranked, ("unit",)),
    )
    skipped = [unit.name for unit in units if unit not in usable]
    findings.notes = [
        "These figures are one against one, and no guide to what an army should buy. For that, rank by worth.",
        "Units have no options, and spend their Might freely.",
        *[MIGHT] * bool(spent),
        *(note for note in findings.notes if note in (CHARGING, GRIP)),
        *["'Slays' is the chance to slay them all."] * (sum(enemy.count for enemy in enemies) > 1),
        *[f"Left out, since they cannot fight alone or have no points: {some_of(skipped)}."] * bool(skipped),
        *without_a_side(side, edition=study.edition, army=army, kind=kind),
    ]
    findings.not_modelled = list(
        dict.fromkeys(rule for row in findings.rows for rule in row["not_modelled"].split("; ") if rule)
    )
    return findings
