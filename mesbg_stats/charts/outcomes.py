"""Charts of whole results: the shares of their outcomes, and the chance to be done by each turn."""

from collections.abc import Collection, Mapping

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..questions.cells import MOST_RESULTS
from ..questions.labels import UNNAMED, chance_of, with_names
from ..questions.question import QUESTIONS
from ..questions.result import RARE, Result
from ..support.errors import BadInput
from ..support.number_formats import percent
from ..support.words import listing, sentence_case
from . import lines
from .style import COLOURS, INK, caption, is_narrow, key_above, name, plain, prepare, scale

Results = Result | Mapping[str, Result]

SHARE_COLOURS = (
    (COLOURS[0], "white"),
    (COLOURS[1], "white"),
    (COLOURS[6], "white"),
    (COLOURS[4], INK),
    ("#C5CBD3", INK),
)
UNDECIDED = ("unfinished", "both_stand", "survived", "draw")


def named(results: Results) -> dict[str, Result]:
    found = {" against ".join(map(str, results.models)): results} if isinstance(results, Result) else results
    if not isinstance(found, Mapping) or not all(isinstance(result, Result) for result in found.values()):
        raise BadInput("This chart needs a Result, or a dict from labels to Results.")
    if len({result.question for result in found.values()}) != 1 or len(found) > MOST_RESULTS:
        raise BadInput(f"This chart needs from 1 to {MOST_RESULTS} results of the same question.")
    return dict(found)


def common_title(results: Collection[Result]) -> str:
    titles = {result.title for result in results}
    return titles.pop() if len(titles) == 1 else ""


def not_modelled_in(results: Collection[Result]) -> list[str]:
    return list(dict.fromkeys(rule for result in results for rule in result.not_modelled))


def warnings_in(results: Collection[Result]) -> list[str]:
    return list(dict.fromkeys(line for result in results for line in result.warnings))


def captioned(ax: Axes, results: dict[str, Result], title: str, subtitle: str | None, raised: float = 0) -> Axes:
    each = list(results.values())
    if subtitle is None:
        subtitle = common_title(each)
    basis = listing(dict.fromkeys(result.basis.removesuffix(".") for result in each)) + "."
    return caption(ax, title, subtitle, basis, not_modelled_in(each), warnings_in(each), raised)


def losses_chart(results: dict[str, Result], ax: Axes | None, title: str | None, subtitle: str | None) -> Axes:
    """The chance of each number of models slain: bars for one volley, and otherwise a line for each."""
    measures = next(result.loss_measures for result in results.values() if result.loss_measures)
    curves = {}
    for label, result in results.items():
        for measure in measures:
            words = [label] if len(results) > 1 else []
            if len(measures) > 1:
                words.append(sentence_case(with_names(measure, result.names)))
            curves[": ".join(words)] = result.distribution(measure)
    most = max(int(chances[chances >= RARE].index.max()) for chances in curves.values())
    numbers = range(max(most, 1) + 1)
    drawn = lines.merged(
        [lines.Line(label, numbers, list(each.reindex(numbers, fill_value=0))) for label, each in curves.items()]
    )
    ax = prepare(ax, lines.height_for(drawn, ax))
    raised = 0.0
    if len(curves) > 1:
        raised = lines.draw(ax, drawn, True)
    else:
        bars = ax.bar(numbers, drawn[0].y, 0.8, color=COLOURS[0])
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        if len(numbers) <= (8 if is_narrow(ax) else 16):
            ax.bar_label(bars, [percent(chance, 0) for chance in drawn[0].y], padding=3, color=INK, fontsize=9.5)
    scale(ax.yaxis, "Chance of exactly so many", True)
    name(ax.xaxis, "Models slain")
    if subtitle is None and len(results) == 1:
        subtitle = ". ".join([*results, common_title(results.values())])
    topic = QUESTIONS[next(iter(results.values())).question].title
    lines.label_ends(captioned(ax, results, title or f"{topic}: the models slain", subtitle, raised), drawn)
    return ax


def share_chart(
    results: Results, ax: Axes | None = None, *, title: str | None = None, subtitle: str | None = None
) -> Axes:
    """A bar for each result, divided among the ways that it can end. Against several models, it is the number slain."""
    found = named(results)
    if any(result.loss_measures for result in found.values()):
        return losses_chart(found, ax, title, subtitle)
    question = QUESTIONS[next(iter(found.values())).question]
    labels = [plain(label, 16 if is_narrow(ax) else 34) for label in found]
    ax = prepare(ax, 2.3 + len(found) * (0.3 + 0.15 * max(label.count("\n") + 1 for label in labels)))
    all_names = {result.names for result in found.values()}
    names = all_names.pop() if len(all_names) == 1 else UNNAMED
    starts, colours = [0.0] * len(found), iter(SHARE_COLOURS)
    for outcome in question.outcomes:
        colour, ink = SHARE_COLOURS[-1] if outcome in UNDECIDED else next(colours)
        shares = [result.chance(outcome) for result in found.values()]
        if any(shares):
            label = plain(sentence_case(with_names(outcome, names, question.name)), 34 if is_narrow(ax) else 44)
            bars = ax.barh(range(len(found)), shares, 0.68, starts, color=colour, edgecolor="white", label=label)
            texts = [percent(share, 0) if share > (0.125 if is_narrow(ax) else 0.065) else "" for share in shares]
            ax.bar_label(bars, texts, label_type="center", color=ink, fontsize=9.5)
            starts = [start + share for start, share in zip(starts, shares, strict=True)]
    ax.set_yticks(range(len(found)), labels)
    ax.set(xlim=(0, 1), ylim=(len(found) - 0.4, -0.6))
    scale(ax.xaxis, "Share of games", True)
    columns = 1 if question.name == "fight" else 3 if is_narrow(ax) else 5
    raised = key_above(ax, 1 if is_narrow(ax) and question.name == "battle" else columns)
    return captioned(ax, found, title or f"{question.title}: how it ends", subtitle, raised)


def turn_chart(
    results: Results,
    ax: Axes | None = None,
    *,
    event: str | None = None,
    title: str | None = None,
    subtitle: str | None = None,
) -> Axes:
    """The chance to be across by each turn, or to have ended with another event."""
    found = named(results)
    question = QUESTIONS[next(iter(found.values())).question]
    event = event or ("b_slain" if question.name == "fight" else question.headline)
    curves = {label: list(result.by_turn(event)) for label, result in found.items()}
    settled = (turn for curve in curves.values() for turn, chance in enumerate(curve, 1) if curve[-1] - chance > 0.002)
    last = min(max(settled, default=0) + 2, max(map(len, curves.values())))
    turns = range(1, last + 1)
    drawn = lines.merged(
        [lines.Line(label, turns, (curve + curve[-1:] * last)[:last]) for label, curve in curves.items()]
    )
    ax = prepare(ax, lines.height_for(drawn, ax))
    raised = lines.draw(ax, drawn, True)
    unit = question.clock.removesuffix("s")
    scale(ax.yaxis, sentence_case(chance_of(event, question.name)), True)
    name(ax.xaxis, f"By the end of {unit}")
    lines.label_ends(captioned(ax, found, title or f"{question.title}, {unit} by {unit}", subtitle, raised), drawn)
    return ax
