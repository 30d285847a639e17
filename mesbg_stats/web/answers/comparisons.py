"""What a question's variants do to its answer: as tables, and as a chart over a distance or a number."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...models.model_text import parse_model
from ...questions.findings import Column, Findings, Row
from ...questions.labels import chance_of
from ...questions.paired_result import PairedResult
from ...questions.question import Question
from ...questions.result import Result
from ...support.errors import BadInput
from ...support.progress import progress
from ...support.words import sentence_case
from ..asked import Typed, address
from ..forms.model_cards import COUNT
from . import variants
from .pictures import Picture, column
from .variants import Side, Variant
from .verdicts import FEATS, HARMING, NEGLIGIBLE

SHORT_DISTANCES, UP_TO_TWELVE, MOST_WILL = (0.5, 1, 1.5, 2, 2.5, 3), range(1, 13), 6
OF_CASTING = [
    Column("succeeded", "Takes effect", "chance"),
    Column("might_spent", "Caster's Might spent", "number", 2),
    Column("target_will_spent", "Target's Will spent", "number", 2),
    Column("target_might_spent", "Target's Might spent", "number", 2),
]


def counted_dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def figures_of(result: Result) -> Row:
    """A crossing's mean turns count the models that drown, which would make a heavy one look quick."""
    row: Row = dict(result.figures)
    if result.question in FEATS:
        table = result.table
        across = table[table["outcome"] == ("charged" if result.question == "charge" else "crossed")]
        share = across["probability"].sum()
        row["turns"] = (across["turns"] * across["probability"]).sum() / share if share else None
    return row


def columns_for(question: Question, result: Result) -> list[Column]:
    figures = result.figures
    if result.is_at_several:
        return [Column("losses", "Mean models slain", "number", 2)]
    if question.name == "fight" and isinstance(result, PairedResult):
        return [
            Column("b_losses", "Mean models slain", "number", 2),
            Column("a_losses", "Mean models lost", "number", 2),
        ]
    if question.name == "fight":
        duel = "Wins first duel" if figures["rounds"] > 1 + NEGLIGIBLE else "Wins duel"
        headings = {"a_wins": duel, "b_slain": "Slays", "a_slain": "Dies"}
        return [Column(event, heading, "chance") for event, heading in headings.items()]
    heading = "Chance to slay" if question.name in HARMING else sentence_case(chance_of(question.headline))
    columns = [Column(question.headline, heading, "chance")]
    if question.name in FEATS and figures["turns"] > 1 + NEGLIGIBLE:
        return [*columns, Column("turns", "Mean turns, if it does", "number", 2)]
    if question.name in HARMING and figures["wounds"] > figures["slain"] + NEGLIGIBLE:
        return [*columns, Column("wounds", "Mean Wounds", "number", 2)]
    return columns


def points_of(text: str, edition: str) -> str:
    points = text and parse_model(text, edition).points
    return f"{points} pts" if points else ""


@dataclass
class Comparer:
    question: Question
    typed: Typed
    result: Result
    ask: Callable[[Typed], Result]

    @property
    def sides(self) -> list[Side]:
        return [
            Side.read(name, self.typed, self.result.edition)
            for name in self.question.subjects
            if any(self.typed.get(name, ()))
        ]

    def link(self, changes: Typed) -> str:
        return address(self.question.name, self.typed | changes)

    def answers(self, changed: Sequence[Variant]) -> Iterator[tuple[Variant, Result]]:
        """Those that the rules allow."""
        with progress("Comparing") as report:
            for done, variant in enumerate(changed):
                report(done / len(changed))
                with suppress(BadInput):
                    yield variant, self.ask(variant.changes)

    def table(self, title: str, heading: str, changed: Sequence[Variant], model: str = "") -> Findings:
        """A row for each variant that matters, whose `link` leads to it. A note names the others."""
        result, columns = self.result, columns_for(self.question, self.result)
        rows = [{"variant": "As it is", "aside": points_of(model, result.edition), **figures_of(result)}]
        idle, notes, left_out = [], list[str](), list[str]()
        for variant, other in self.answers(changed):
            left_out += [rule for rule in other.not_modelled if rule not in (*result.not_modelled, *left_out)]
            row = {"variant": variant.label, "aside": points_of(variant.model, result.edition), **figures_of(other)}
            if (other.play, other.method) != (result.play, result.method):
                notes.append(f"{variant.label}: {other.basis}")
            if any(abs((row[each.key] or 0) - (rows[0][each.key] or 0)) > NEGLIGIBLE for each in columns):
                rows.append(row | {"link": self.link(variant.changes)})
            elif not variant.label.endswith(" weapon"):
                idle.append(variant.label)
        if idle:
            notes.insert(0, f"These change nothing here: {'; '.join(idle)}.")
        if rows[1:] and len({round(row.get("turns") or 0, 2) for row in rows}) == 1:
            columns = [each for each in columns if each.key != "turns"]
        return Findings(title, "", rows, [Column("variant", heading), *columns], "", notes, left_out)

    def side_by_side(self, title: str, heading: str, changed: Sequence[Variant], columns: list[Column]) -> Findings:
        """A row for every variant that the rules allow, whether or not it matters."""
        rows = [
            {"variant": variant.label, "link": self.link(variant.changes), **figures_of(other)}
            for variant, other in self.answers(changed)
        ]
        telling = [each for each in columns if each.kind == "chance" or any(row[each.key] > NEGLIGIBLE for row in rows)]
        return Findings(title, "", rows, [Column("variant", heading), *telling], "")

    def choices(self) -> list[Findings]:
        """What a player chooses before the dice are rolled: Heroic Strike in one round, or the Will to cast with."""
        if self.question.name == "cast":
            dice = [Variant(counted_dice(will), {"will": [str(will)]}) for will in range(1, MOST_WILL + 1)]
            return [self.side_by_side("How much Will to spend", "Cast with", dice, OF_CASTING)]
        if self.question.name == "fight" and self.result.play == "eager" and self.typed.get("rounds", ["1"]) == ["1"]:
            ours, theirs = self.sides
            calls = variants.of_heroic_strike(ours, theirs, self.result.names)
            columns = columns_for(self.question, self.result)
            table = self.side_by_side("With Heroic Strike", "Called by", calls, columns)
            table.notes.append(f"The figures are those of {self.result.names[0]}.")
            return [table] if table.rows[1:] else []
        return []

    def wargear(self) -> list[Findings]:
        sides = self.sides[: 2 if self.question.name in HARMING else 1]
        return [
            self.table(f"Wargear for {side.model.name}", "Wargear", changed, side.model.text)
            for side in sides
            if (changed := list(variants.of_wargear(self.question, side)))
        ]

    def situations(self) -> list[Findings]:
        changed = [
            each
            for role, side in enumerate(self.sides)
            for each in variants.of_the_situation(self.question, side, role)
        ]
        changed += variants.of_cover(self.typed) if self.question.name == "shoot" else ()
        table = self.table("What if…", "Situation", changed)
        return [table] if table.rows[1:] else []

    def scale(self) -> tuple[str, list[Variant], str]:
        """The number that its answer most depends on: its name, some values, and the present one."""
        name, typed = self.question.name, self.typed
        if name == "shoot" and not (side := self.sides[0]).friends and (side.model.count > 1 or not side.model.might):
            one = counted[2] if (counted := COUNT.fullmatch(side.model.text)) else side.model.text
            step = 1 + (side.model.count - 1) // 12
            counts = [Variant(str(n * step), side.led_by(f"{n * step}x {one}")) for n in UP_TO_TWELVE]
            return "Shooters", counts, str(side.model.count)
        for each in (each for each in self.question.parameters.values() if each.unit == "inches"):
            values = SHORT_DISTANCES if name in ("jump", "leap") else UP_TO_TWELVE
            return (
                f"{each.label} in inches",
                [Variant(f"{n:g}", {each.name: [f"{n:g}"]}) for n in values],
                typed[each.name][0],
            )
        return "", [], ""

    def charts(self) -> list[Picture]:
        """The headline chance along that scale, unless it is flat."""
        axis, changed, present = self.scale()
        first, *_ = columns_for(self.question, self.result)
        marks = [
            column(variant.label, other.figures[first.key], self.link(variant.changes), variant.label == present)
            for variant, other in self.answers(changed if first.kind == "chance" else [])
        ]
        sizes = [mark.size for mark in marks]
        return (
            [Picture("columns", f"{first.heading} (%)", marks, axis)]
            if marks and max(sizes) - min(sizes) > 0.01
            else []
        )
