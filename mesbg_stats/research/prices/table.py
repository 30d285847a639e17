"""The columns of a table of prices, and its verdict. Nothing here plays a battle."""

from collections.abc import Sequence

from ...questions.findings import Column, Row
from ...questions.parameters import Parameter
from ...support import limits
from ...support.number_formats import signed
from ...support.words import listing

USUAL_BATTLES = 400
BATTLES = Parameter(
    "battles", "whole", "Battles", "About how many battles each list plays; 0 for none.", 0, limits.BATTLES
)
GAIN = Column("gain", "Gain", "change")
CHARTED_GAIN = Column("gain", "gain in score (percentage points)", "change", 0)
INTERVAL = Column("interval", "95% interval")
CHANGE = Column("change", "From the list without it")
UNPRICED: Row = {
    **dict.fromkeys(("gain", "low", "high", "score", "score_without")),
    **dict.fromkeys(("interval", "change", "instead", "why"), ""),
    **dict.fromkeys(("pays", "harms"), False),
}


def verdict_on(rows: Sequence[Row], noun: str) -> str:
    """Which clearly pay, and which clearly do not. The rows are in order, the best first."""

    def named(chosen: Sequence[Row]) -> str:
        return listing(f"{row['name']} ({signed(100 * row['gain'], 0)})" for row in chosen)

    paying = [row for row in rows if row["pays"]]
    harming = [row for row in reversed(rows) if row["harms"]]
    if not paying and not harming:
        return f"No {noun} is clearly better or worse than the same points spent on the rest of the army."
    sentences = [f"Clearly worth the points: {named(paying)}." if paying else f"No {noun} is clearly worth its points."]
    if harming:
        sentences.append(f"Clearly not: {named(harming)}.")
    return " ".join(sentences)
