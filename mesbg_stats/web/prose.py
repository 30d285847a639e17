"""Messages and labels as the page words them: with no model text, no backticks and no word of a terminal."""

import re

from markupsafe import Markup

NO_TERMINAL = {  # what a message says of the command, and what the page says instead
    "run `mesbg units import` for the rest": "the page of unit data imports the rest",
    "`mesbg units import`": "an import of unit data",
    "`mesbg battle`": "The battle's own page",
}
PARTS = re.compile(r"(?: \+ [^\W\d][^+:;,.'<]*?(?= \+ |[:;,.'<]|$))+")
COUNT = re.compile(r"\b(\d+)x (?=\w)")
SITUATION = re.compile(r"(?:\w+ing|trapped|prone|moved|transfixed|broken|\w+-handed|near|in|at|behind|no|General)\b")
SHOWS_TEXT = re.compile(r"like this|such as '[^']*\+|, line \d")  # which must be typed as it stands
WOULD_MATTER = "Would matter if you stated it: "
TO_STATE = re.compile(r"(?:(?<=if )|(?<=and )|(?<=or )|(?<=, ))'(.+?)'(?=[ ,;.])")


def parts_in_words(parts: re.Match[str]) -> str:
    words = ""
    joiner = " with "
    for part in parts[0].split(" + ")[1:]:
        if SITUATION.match(part):
            words += f", {part}"
            joiner = ", with "
        else:
            words += joiner + part
            joiner = " and "
    return words


def without_model_text(text: str) -> str:
    """So "2x Warrior + shield + trapped" becomes "2× Warrior with shield, trapped". HTML stays HTML."""
    if SHOWS_TEXT.search(text):
        return text
    words = COUNT.sub(r"\1× ", PARTS.sub(parts_in_words, str(text)))
    return Markup(words) if isinstance(text, Markup) else words


def situation_in_words(quoted: re.Match[str]) -> str:
    """So "'near (Elf + Hero)'" becomes "Elf Hero is near"."""
    text = quoted[1]
    if near := re.fullmatch(r"near \((.+)\)", text):
        return f"{near[1].replace(' + ', ' ')} is near"
    return re.sub(r"kills \((\d+)\)", r"\1 or more kills", text).replace(" + ", " and ")


def for_the_page(message: str) -> str:
    if message.startswith(WOULD_MATTER):
        rules = message.removeprefix(WOULD_MATTER).replace(", with '", ", if '")
        return f"Would matter in another situation: {TO_STATE.sub(situation_in_words, rules)}"
    for words, instead in NO_TERMINAL.items():
        message = message.replace(words, instead)
    return without_model_text(message.replace("`", ""))
