"""A battle's chart: the verdict, above each scenario's or else the models left turn by turn."""

from textwrap import shorten

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..questions.battle_result import BattleResult
from ..questions.battle_setting import first_turn
from ..questions.battle_tables import last_turn_to_show, ranked_scenarios, scenario_margin
from ..questions.findings import Row
from ..support.errors import BadInput
from ..support.number_formats import percent
from .style import COLOURS, INK, MARKERS, caption, is_narrow, key_above, name, plain, prepare, scale

DRAW = "#C5CBD3"
OUTCOMES = (("a_wins", COLOURS[0], "white"), ("draw", DRAW, INK), ("b_wins", COLOURS[1], "white"))
ROW_INCHES = 0.25
OVERALL_AT = -1.6  # in rows, above the first scenario's
STANDS_OUT = "A scenario in bold differs from the rest by more than luck."


def shares_bar(ax: Axes, place: float, height: float, chances: Row, is_verdict: bool) -> None:
    """A bar divided among the outcomes, with its figures where they fit."""
    room = 2 if is_narrow(ax) else 1
    start = 0.0
    for event, colour, ink in OUTCOMES:
        share = chances[event]
        ax.barh(place, share, height, start, color=colour, edgecolor="white")
        words = percent(share, 0)
        if is_verdict and share > 0.15 * room:
            words = f"{'draw' if event == 'draw' else 'wins'} {words}"
        if share > (0.07 if is_verdict else 0.05) * room:
            font = {"size": 10, "weight": "bold"} if is_verdict else {"size": 8.5}
            ax.text(start + share / 2, place, words, font, color=ink, ha="center", va="center_baseline")
        start += share


def overall(result: BattleResult) -> Row:
    return {event: result.chance(event) for event, _, _ in OUTCOMES}


def draw_scenarios(ax: Axes, result: BattleResult) -> float:
    """Give the points that its key takes."""
    rows = ranked_scenarios(result)
    shares_bar(ax, OVERALL_AT, 1.3, overall(result), is_verdict=True)
    for place, row in enumerate(rows):
        shares_bar(ax, place, 0.82, row, is_verdict=False)
    longest = 24 if is_narrow(ax) else 36
    labels = [plain(shorten(row["scenario"], longest, placeholder="…")) for row in rows]
    ax.set_yticks([OVERALL_AT, *range(len(rows))], ["Overall", *labels], size=8.5 if is_narrow(ax) else 9.5)
    verdict_label, *scenario_labels = ax.get_yticklabels()
    verdict_label.set(weight="bold", size=11)
    for label, row in zip(scenario_labels, rows, strict=True):
        if row["suits"]:
            label.set(weight="bold", color=COLOURS["ab".index(row["suits"])])
    ax.set(xlim=(0, 1), ylim=(len(rows) - 0.4, OVERALL_AT - 0.9), xticks=[0, 0.25, 0.5, 0.75, 1])
    scale(ax.xaxis, "Share of the battles", True)
    a, b = result.names
    for words, (_, colour, _) in zip((f"{a} wins", "Draw", f"{b} wins"), OUTCOMES, strict=True):
        ax.fill([], [], color=colour, label=plain(f" {words}", 26 if is_narrow(ax) else 60))
    return key_above(ax, 1 if is_narrow(ax) or len(a + b) > 44 else 3)


def draw_models_left(ax: Axes, result: BattleResult) -> None:
    turns = range(first_turn(result.matchup), last_turn_to_show(result) + 1)
    for place, (side, force) in enumerate(zip("ab", result.matchup.forces, strict=True)):
        left = result.models_left(side)[: len(turns)]
        colour = COLOURS[place]
        low, mean, high = ([row[key] for row in left] for key in ("low", "mean", "high"))
        ax.fill_between(turns, low, high, color=colour, alpha=0.16, linewidth=0)
        ax.plot(turns, low, turns, high, color=colour, alpha=0.45, linewidth=0.6)
        label = plain(f"{force.name}: Broken in {percent(result.chance(f'{side}_broken'), 0)}", 80)
        ax.plot(turns, mean, color=colour, marker=MARKERS[place], markersize=4.5, linewidth=2, label=label)
        ax.axhline(force.size - force.break_point, color=colour, linewidth=1, linestyle=(4 * place, (3, 5)))
    ax.set(xlim=(turns[0], turns[-1]), ylim=(0, None))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    scale(ax.yaxis, "Models left", False)
    name(ax.xaxis, "After turn")
    ax.legend(loc="lower left", frameon=False, fontsize=10)
    bar = ax.inset_axes((0, 1.04, 1, 0.085))
    shares_bar(bar, 0, 1, overall(result), is_verdict=True)
    bar.set(xlim=(0, 1), ylim=(-0.5, 0.5))
    bar.set_axis_off()


def battle_chart(result: BattleResult, ax: Axes | None = None, *, title: str | None = None) -> Axes:
    """The verdict, above that of each scenario.

    For one scenario or a straight fight, it is above each army's mean models left, the range of four battles in five,
    and its break point.
    """
    if not isinstance(result, BattleResult):
        raise BadInput("This chart needs the result of a battle.")
    scenarios = result.scenario_rows
    if len(scenarios) > 1:
        ax = prepare(ax, 2.9 + ROW_INCHES * len(scenarios))
        raised = draw_scenarios(ax, result)
        key = scenario_margin(result)
        if any(row["suits"] for row in scenarios):
            key = f"{key} {STANDS_OUT}"
    else:
        ax = prepare(ax, 5.8)
        draw_models_left(ax, result)
        raised = 36
        key = "Bands hold four battles in five; an army is Broken at its dashed line."
    heading = title or "{} against {}".format(*result.names)
    basis = f"{key} A computer plays both sides, so this is no forecast. {result.basis}"
    return caption(ax, heading, result.subtitle, basis, result.not_modelled, result.warnings, raised)
