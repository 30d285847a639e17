"""Rank the options that a model has in a fight."""

import warnings
from itertools import product

from ...models.model import Model
from ...phases.fight.line_up import STRIKE_WEAPONS
from ...questions.asking import Side
from ...questions.batch import Answer
from ...questions.fighting import usual_play
from ...questions.findings import Column, Findings, Plot
from ...questions.parameters import PARAMETERS
from ...rulebook.parts import Kind
from ...rulebook.verbs import FIGHT_ACTIONS
from ...support.errors import Impossible, TooLargeWarning
from ...support.number_formats import percent
from ..study import EDGE, FIGHT_COLUMNS, Study, difference, fought, rounds_in_words

AS_USUAL = "as usual"
ANSWERED = "It keeps to each option in every round that it can, and the enemy answers as well as it can."
STANCES = ("two-handed", "one-handed", "shielding", "Rend", "at the mount", *STRIKE_WEAPONS)


def ways_to_fight(model: Model) -> list[list[str]]:
    """Each stance with each use of Might. Those that the rules forbid are weeded out when they are asked."""
    grip = "one-handed" if model.two_handed else "two-handed"
    stances = [[], *([stance] for stance in STANCES if stance == grip or not stance.endswith("handed"))]
    stances += [[grip, strike] for strike in STRIKE_WEAPONS]
    listed = model.profile.heroic_actions if model.profile else FIGHT_ACTIONS
    might = [[], *([action] for action in FIGHT_ACTIONS if action in listed), *[["Might0"]] * bool(model.might)]
    return [stance + use for use, stance in product(might, stances)]


def tactics(study: Study, a: Side, b: Side, rounds: int, play: str | None = None) -> Findings:
    """The options of side a's first model, best first: by its side's chance to slay, less its chance to die.

    Ties go to the safer option, then to the better of the Wounds, and then to the less Might.
    In best play it keeps to each option while all else is played as well as it can be.
    """
    (first, *friends), enemies = study.side(a), study.side(b)
    declared = [name for name in (*STANCES[2:], *first.of_kind(Kind.HEROIC_ACTION)) if first.has(name)]
    plain = study.model(first, *(f"no {name}" for name in declared))
    options = ways_to_fight(plain)
    play = PARAMETERS["play"].checked(play or usual_play(rounds))
    notes: list[str] = []

    def fights(*texts: list[str]) -> list[Answer]:
        sides: list[Side] = [[" + ".join([str(plain), *parts]), *friends] for parts in texts]
        return study.run([study.job("fight", side, enemies, rounds=rounds, play=play) for side in sides])

    if play == "best":
        with warnings.catch_warnings(action="ignore", category=TooLargeWarning):
            [free] = fights([])
        if free.play == "best" and not free.problem:
            slays, dies = (percent(free.figures[name]) for name in ("b_slain", "a_slain"))
            notes += [ANSWERED, f"Choosing afresh in each round, it slays {slays} and dies {dies} of the time."]
        elif not free.problem:
            play, study.answers = "eager", []
            notes.append("This is too large for best play, so the enemy declares nothing in answer.")
    answers = fights(*([*parts, *["as written"] * (play == "best")] for parts in options))
    if answers[0].problem:
        raise Impossible(answers[0].problem)
    baseline = fought(answers[0])
    rows = []
    lead_in_wounds = {}  # by option
    for parts, answer in zip(options, answers, strict=True):
        if not answer.problem:
            figures = fought(answer)
            changes = {f"{name}_change": difference(figures[name], baseline[name]) for name in figures}
            name = ", ".join("keep the Might" if part == "Might0" else part for part in parts) or AS_USUAL
            edge, gain = figures["slays"] - figures["dies"], changes["slays_change"] - changes["dies_change"]  # type: ignore[operator]
            lead_in_wounds[name] = round(answer.figures["b_wounds"] - answer.figures["a_wounds"], 9)
            spent = answer.figures["a_might_spent"]
            rows.append({"option": name, **figures, **changes, "edge": edge, "change": gain, "mean_might_spent": spent})
    rows.sort(
        key=lambda row: (
            -round(row["edge"], 9),
            round(row["dies"], 9),
            -lead_in_wounds[row["option"]],
            row["mean_might_spent"],
        )
    )
    columns = [Column("option", "Option"), *FIGHT_COLUMNS, Column("change", "Gain", "change")]
    columns += [Column("mean_might_spent", "Might spent", "number", 2)] * any(row["mean_might_spent"] for row in rows)
    findings = study.findings(
        "How to fight it, best first",
        f"{'; '.join(map(str, [plain, *friends]))} against {'; '.join(map(str, enemies))}; {rounds_in_words(rounds)}",
        rows,
        columns,
        Plot(EDGE, ("option",)),
    )
    findings.notes = [
        "Gain is the change in the chance to slay less the chance to die, in percentage points.",
        *notes,
        *answers[0].notes,
    ]
    return findings
