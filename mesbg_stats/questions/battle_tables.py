"""A battle's result, and those of several, as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from ..support.number_formats import percent
from ..support.words import counted, listing
from .battle_result import BattleResult
from .battle_scenarios import SOURCE_LABELS, score_of
from .battle_setting import first_turn
from .findings import Column, Findings, Plot, Row

SETTLED = 0.995  # of the battles are over by the last turn that is shown
WORTH_A_COLUMN = 0.05  # models in a battle: fewer would show as 0.0
MOST_NAMED = 3  # of the scenarios that suit a side
WINS = Column("a_wins", "chance to win", "chance")


@dataclass(kw_only=True)
class BattleFindings(Findings):
    """A table whose chart is that of the whole battle."""

    result: BattleResult


def table(result: BattleResult, title: str, subtitle: str, rows: list[Row], *columns: Column) -> BattleFindings:
    return BattleFindings(title, subtitle, rows, list(columns), result.basis, plays={result.play}, result=result)


def verdict(result: BattleResult) -> BattleFindings:
    a, b = result.names
    rows: list[Row] = []
    for event, label in (("a_wins", f"{a} wins"), ("draw", "Draw"), ("b_wins", f"{b} wins")):
        low, high = result.interval(event)
        rows.append({"event": event, "outcome": label, "chance": result.chance(event), "low": low, "high": high})
        rows[-1]["without_banner_points"] = result.without_banner_points[event]
    columns = [Column("outcome", ""), Column("chance", "Chance", "chance")]
    columns += [Column("low", "95% from", "chance"), Column("high", "to", "chance")]
    if any(loadout.model.has("banner", "any banner") for loadout in result.matchup.loadouts):
        columns.append(Column("without_banner_points", "If banners scored no points", "chance"))
    found = table(result, result.title, result.subtitle, rows, *columns)
    found.warnings = result.warnings
    found.notes = result.notes
    found.not_modelled = result.not_modelled
    return found


def ranked_scenarios(result: BattleResult) -> list[Row]:
    """From the first side's best to its worst."""
    return sorted(result.scenario_rows, key=score_of, reverse=True)


def best_and_worst(result: BattleResult) -> str:
    """Only scenarios that luck would not set apart from the rest are named."""
    ranked = ranked_scenarios(result)
    sentences = []
    for side, names, rows in (("a", result.names, ranked), ("b", result.names[::-1], ranked[::-1])):
        suited = [row["scenario"] for row in rows if row["suits"] == side]
        if len(suited) > MOST_NAMED + 1:
            suited[MOST_NAMED:] = [f"{len(suited) - MOST_NAMED} more"]
        if suited:
            sentences.append(f"Best for {names[0]}, and worst for {names[1]}: {listing(suited)}.")
    return " ".join(sentences) or "No scenario stands out from the others by more than luck would explain."


def scenario_margin(result: BattleResult) -> str:
    rows = result.scenario_rows
    margin = max(max(row["high"] - row["a_wins"], row["a_wins"] - row["low"]) for row in rows)
    return (
        f"Each scenario had {counted(rows[0]['battles'], 'battle')}, so its chances are good to within "
        f"{percent(margin, 0)}, with 95% confidence. The order of near neighbours may be luck."
    )


def by_scenario(result: BattleResult) -> BattleFindings:
    a, b = result.names
    suited = {"a": a, "b": b, "": ""}
    rows = [row | {"better_for": suited[row["suits"]]} for row in ranked_scenarios(result)]
    for row in rows:
        row["score"] = f"{row['a_victory_points']:.1f} to {row['b_victory_points']:.1f}"
    columns = [
        Column("scenario", "Scenario"),
        Column("a_wins", f"{a} wins", "chance", 0),
        Column("draw", "Draw", "chance", 0),
        Column("b_wins", f"{b} wins", "chance", 0),
        Column("score", "Mean Victory Points", "count"),
    ]
    if any(row["suits"] for row in rows):
        columns.append(Column("better_for", "Better than the rest for"))
    found = table(result, "By scenario", best_and_worst(result), rows, *columns)
    found.notes = [scenario_margin(result)]
    return found


def victory_points(result: BattleResult) -> BattleFindings:
    scenarios = result.scenario_rows
    rows: list[Row] = []
    for source, label in (SOURCE_LABELS | {"victory_points": "In all"}).items():
        means = {side: fmean(row[f"{side}_{source}"] for row in scenarios) for side in "ab"}
        if any(means.values()) or source == "victory_points":
            rows.append({"source": label, **means, "lead": means["a"] - means["b"]})
    a, b = result.names
    columns = [Column("source", ""), Column("a", a, "number"), Column("b", b, "number")]
    columns.append(Column("lead", "Difference", "difference"))
    return table(result, "Where the Victory Points came from", "In the average battle", rows, *columns)


def armies(result: BattleResult) -> BattleFindings:
    rows: list[Row] = []
    for side, name, force in zip("ab", result.names, result.matchup.forces, strict=True):
        broken = result.broken_by_turn(side)
        usual = next((turn for turn, chance in enumerate(broken) if chance >= broken[-1] / 2 > 0), None)
        row: Row = {"side": side, "army": name, "points": force.points, "models": force.size}
        row |= {name: result.mean(f"{side}_{name}") for name in ("losses", "points_lost", "victory_points")}
        row |= {name: result.chance(f"{side}_{name}") for name in ("broken", "quartered")}
        rows.append(row | {"breaks_after_turn": usual, "turns": result.mean("turns")})
    return table(
        result,
        "How each army fares",
        f"On average, in a battle of {result.mean('turns'):.1f} turns",
        rows,
        *(Column("army", ""), Column("points", "Points", "count"), Column("models", "Models", "count")),
        *(Column("losses", "Models lost", "number"), Column("points_lost", "Points lost", "number", 0)),
        *(Column("broken", "Broken", "chance"), Column("breaks_after_turn", "usually after turn", "count")),
        *(Column("quartered", "Down to a quarter", "chance"), Column("victory_points", "Victory Points", "number")),
    )


def last_turn_to_show(result: BattleResult) -> int:
    over = 0.0
    for turn, battles in result._weights("turns").items():
        over += battles / result.battles
        if over >= SETTLED:
            return int(turn)
    raise AssertionError


def turn_by_turn(result: BattleResult) -> BattleFindings:
    turns = range(first_turn(result.matchup), last_turn_to_show(result) + 1)
    rows: list[Row] = [{"turn": turn} for turn in turns]
    columns = [Column("turn", "After turn", "count")]
    for side, name in zip("ab", result.names, strict=True):
        broken = result.broken_by_turn(side)
        for row, left in zip(rows, result.models_left(side), strict=False):
            row |= {f"{side}_{key}": left[key] for key in ("mean", "low", "median", "high")}
            row |= {f"{side}_band": f"{left['low']} to {left['high']}", f"{side}_broken": broken[row["turn"]]}
        columns += [Column(f"{side}_mean", name, "number"), Column(f"{side}_band", "usually", "count")]
        columns.append(Column(f"{side}_broken", "Broken", "chance", 0))
    subtitle = "The mean, and the range that holds four battles in five"
    return table(result, "Models left", subtitle, rows, *columns)


def loadouts(result: BattleResult) -> BattleFindings:
    rows = result.loadouts
    columns = [Column("army", ""), Column("loadout", "Loadout"), Column("models", "Models", "count")]
    if any(row["points"] for row in rows):
        columns += [Column("points", "Cost", "count"), Column("points_slain", "Points slain", "number", 0)]
        columns += [Column("points_lost", "Points lost", "number", 0)]
        columns += [Column("slain_per_100", "Slain for each 100 spent", "number", 0)]
    else:
        columns += [Column("models_slain", "Models slain", "number")]
    columns += [Column("share_lost", "Share lost", "chance", 0)]
    for name in ("drowned", "fell"):
        if any(row[name] >= WORTH_A_COLUMN for row in rows):
            columns.append(Column(name, name.capitalize(), "number"))
    subtitle = (
        "Over all such models, in the average battle. A kill is its striker's, so a banner's help shows in others"
    )
    return table(result, "What each loadout does", subtitle, rows, *columns)


def in_full(result: BattleResult) -> list[Findings]:
    tables: list[Findings] = [verdict(result)]
    if len(result.scenario_rows) > 1:
        tables.append(by_scenario(result))
    if result.matchup.scenario_files:
        tables.append(victory_points(result))
    return [*tables, armies(result), turn_by_turn(result), loadouts(result)]


def gathered(results: Sequence[BattleResult], findings: Findings) -> Findings:
    findings.plays = {results[0].play}
    findings.warnings = list(dict.fromkeys(line for each in results for line in each.warnings))
    findings.notes = list(dict.fromkeys([*findings.notes, *(line for each in results for line in each.notes)]))
    findings.not_modelled = list(dict.fromkeys(line for each in results for line in each.not_modelled))
    return findings


def outcome_row(result: BattleResult) -> Row:
    low, high = result.interval("a_wins")
    return {event: result.chance(event) for event in ("a_wins", "draw", "b_wins")} | {"low": low, "high": high}


def by_stances(results: Sequence[BattleResult]) -> Findings:
    """How far the verdict moves with the stances."""
    a, b = results[0].names
    rows: list[Row] = []
    for result in results:
        ours, theirs = result.matchup.field.stances or ("", "")
        rows.append({"stance": ours, "enemy_stance": theirs, **outcome_row(result)})
    columns = [Column("stance", a), Column("enemy_stance", b), Column("a_wins", f"{a} wins", "chance")]
    columns += [Column("draw", "Draw", "chance"), Column("b_wins", f"{b} wins", "chance")]
    wins = [row["a_wins"] for row in rows]
    subtitle = f"{a} wins from {percent(min(wins))} to {percent(max(wins))} of the battles"
    plot = Plot(WINS.with_at_most(0), ("stance", "enemy_stance"), interval=True)
    return gathered(results, Findings("The verdict, by stances", subtitle, rows, columns, results[0].basis, plot=plot))


def each_against_each(names: Sequence[str], results: Sequence[BattleResult]) -> Findings:
    """`results` has one for each pair, in the order of `combinations`."""
    rows: list[Row] = [{"army": name} for name in names]
    for (first, second), result in zip(combinations(range(len(names)), 2), results, strict=True):
        rows[first][f"against {names[second]}"] = result.chance("a_wins")
        rows[second][f"against {names[first]}"] = result.chance("b_wins")
    across = tuple(Column(f"against {name}", name, "chance", 0) for name in names)
    for row in rows:
        row["mean"] = sum(row.get(column.key, 0) for column in across) / (len(names) - 1)
    rows = [
        {"army": row["army"], **{each.key: row.get(each.key) for each in across}, "mean": row["mean"]} for row in rows
    ]
    margin = max(high - low for each in results for low, high in [each.interval("a_wins")]) / 2
    notes = [f"Each figure is good to within {percent(margin)}, with 95% confidence. Draws count for neither side."]
    settings = list(dict.fromkeys(each.subtitle for each in results))
    if len(settings) == 1:
        notes.insert(0, f"{settings[0]}.")
    elif len({each.matchup.scenario_files for each in results}) > 1:
        notes.insert(0, "Only pairs in which both armies have a hero play scenarios. The others have a straight fight.")
    columns = [Column("army", ""), *across, Column("mean", "Mean", "chance", 0)]
    plot = Plot(WINS._replace(key="mean", digits=0), ("army",), across=across)
    subtitle = "The chance that the army on the left wins"
    return gathered(results, Findings("Each against each", subtitle, rows, columns, results[0].basis, notes, plot=plot))
