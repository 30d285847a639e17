"""The steps of a replay that tell of magic."""

from typing import Any

from ..compiled.records.log import Event, Step
from ..compiled.records.magic import CastResult
from ..setup.matchup import Matchup

OF_MAGIC = (Event.CASTS, Event.RESISTS, Event.POWER_ENDS)


def power_named_by(matchup: Matchup, code: int) -> str:
    return next(spell.name for spells in matchup.powers for spell in spells if spell.code == code)


def magic_details(matchup: Matchup, event: Event, step: Step) -> dict[str, Any]:
    """A casting's `detail` packs its dice, its place among its caster's powers, and its result."""
    detail = int(step.detail)
    if event == Event.RESISTS:
        return {"caster": int(step.target), "dice": detail}
    if event == Event.POWER_ENDS:
        return {"power": power_named_by(matchup, detail), "target": int(step.target)}
    dice, rest = divmod(detail, 64)
    option, result = divmod(rest, 4)
    power = matchup.powers[step.kind][option]
    return {
        "power": power.name,
        "range": power.inches,
        "aim": power.target,
        "dice": dice,
        "works": result == CastResult.WORKS,
        "resisted": result == CastResult.IS_RESISTED,
    }
