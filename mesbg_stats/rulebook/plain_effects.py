"""Quick "what if" effects in model text: "To Wound +1", "re-roll To Wound", "3 shots"."""

import re
from typing import Any

from ..support.words import fold
from .entries import Names, naming, read_part
from .hooks import HOOKS
from .parts import Part
from .verbs import FAILURES, MAY, ONE_DIE, ONES

ROLLS = {
    "To Wound": ["strike", "shot"],
    "To Hit": ["to hit"],
    "In The Way": ["in the way"],
    "Thrown Rider": ["thrown rider"],
    "casting": ["cast"],
    **{
        name: [name.lower()]
        for name in (
            *("Duel", "Fight", "Strength", "Attacks", "Defence", "Move", "Courage", "Intelligence", "Fate"),
            *("Jump", "Leap", "Climb", "Swim", "Cast", "Resist"),
        )
    },
    "Attack": ["attacks"],
}
HOOKS_OF = {fold(name): name for name in ROLLS}
ROLL = r"(?:to (?!wound|hit)|the |a )?(.+?)(?: rolls?| tests?| die| dice)?"
AFTER = re.compile(rf"{ROLL} ?([-+−–]) ?(\d{{1,2}})", re.IGNORECASE)
BEFORE = re.compile(rf"([-+−–]?)(\d{{1,2}}) {ROLL}", re.IGNORECASE)
REROLL = re.compile(rf"re-?rolls? (failed |(?:natural )?(?:1s|ones) |(?:one|1) )?{ROLL}( 1s| ones)?", re.IGNORECASE)
SHOTS = re.compile(r"(\d{1,2}) shots", re.IGNORECASE)


def roll_named(text: str) -> str | None:
    found = re.fullmatch(ROLL, text, re.IGNORECASE)
    return HOOKS_OF.get(fold(found[1])) if found else None


def rejoined(parts: list[str]) -> list[str]:
    """Model text is split at "+", which cuts "To Wound +1" in two."""
    joined: list[str] = []
    for part in parts:
        if joined and part.isdecimal() and roll_named(joined[-1]):
            joined[-1] += f" +{part}"
        else:
            joined.append(part)
    return joined


def plain_effect(text: str, names: Names) -> Part | None:
    written = written_effect(text)
    if not written:
        return None
    name, effect = written
    with naming(f"'{text}'"):
        return read_part({"name": name, "effect": effect}, (), names)


def written_effect(text: str) -> tuple[str, dict[str, Any]] | None:
    if shots := SHOTS.fullmatch(text):
        return text, {"on": "to hit", "shots": int(shots[1])}
    if (match := REROLL.fullmatch(text)) and (roll := roll_named(match[2])):
        return text, {"on": ROLLS[roll][: 1 if is_one_die(match[1]) else None], "reroll": reroll_kind(roll, match)}
    if (match := AFTER.fullmatch(text)) and (roll := roll_named(match[1])):
        step = int(match[3]) if match[2] == "+" else -int(match[3])
    elif (match := BEFORE.fullmatch(text)) and (roll := roll_named(match[3])):
        step = int(match[2]) if match[1] in ("", "+") else -int(match[2])
    else:
        return None
    return f"{roll} {step:+}", {"on": ROLLS[roll], "add": step}


def is_one_die(words: str | None) -> bool:
    return (words or "").strip().lower() in ("one", "1")


def reroll_kind(roll: str, match: re.Match[str]) -> str:
    """A bare "re-roll" is the usual one for that roll."""
    words = (match[1] or "").strip().lower()
    if match[3] or words.endswith(("1s", "ones")):
        return ONES
    if is_one_die(words):
        return ONE_DIE
    verb = HOOKS[ROLLS[roll][0]].verbs.get("reroll")
    kinds = verb.values if verb and isinstance(verb.values, tuple) else ()
    return next((kind for kind in (MAY, FAILURES, ONE_DIE) if kind in kinds), FAILURES)
