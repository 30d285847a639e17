"""BattleScribe's prints, as text or copied from its web page, reworded as a typed list."""

import re

from ...support.words import split
from ..tokens import words_of

FIGURES = re.compile(r" ?\[[^\[\]]*\d ?(?:points|pts|warriors?|bows?)\b[^\[\]]*\]", re.IGNORECASE)
POINTS = re.compile(r"(\d[\d,]*) ?(?:points|pts)", re.IGNORECASE)
WARRIORS = re.compile(r"(\d+) ?warriors?", re.IGNORECASE)
BODIES = re.compile(r"(?:(\d+)x )?(?:warriors?|models?)", re.IGNORECASE)
HEADING = re.compile(r"\+ .*|warband|(?:hero of \w+|minor hero|independent hero|siege engine|warrior)(?:e?s)?", re.I)
REFERENCE = re.compile(r"(?:selection|force) rules|profile summary", re.IGNORECASE)


def is_battlescribe(lines: list[str]) -> bool:
    signs = ("selections:", "created with battlescribe", ". warband")
    return any(line.casefold().startswith(signs) or (line.startswith("++") and FIGURES.search(line)) for line in lines)


def as_typed(lines: list[str]) -> list[str]:
    """A hero's own figures may or may not count its warband, so only the whole army's total is kept."""
    typed: list[str] = []
    headings = (place for place, line in enumerate(lines) if HEADING.fullmatch(FIGURES.sub("", line)))
    first_heading = next(headings, 0)
    first_heading *= "hero" in lines[first_heading].casefold()
    for place, line in enumerate(lines):
        head, _, selections = FIGURES.sub("", line).lstrip(". ").partition(":")
        figures = FIGURES.search(line.partition("Selections:")[0])
        points = POINTS.search(figures[0]) if figures else None
        is_profile = not (figures or line.startswith(".") or line[:1].isdigit())  # "Warrior: Orc Warrior, Wargear: ..."
        if REFERENCE.fullmatch(head):
            break
        if line.startswith("++") or "strategy battle game" in line.casefold():
            title = re.sub(r" ?\(.*", "", head).strip("+ ")
            typed += [] if title.casefold() == "total" else [f"# {title}"]
            is_whole = line.startswith(("+++", "++ Total")) or not line.startswith("++")
            typed += [f"Total: {points[1].replace(',', '')} points"] if points and is_whole else []
        elif place < first_heading:  # a force, above its categories
            typed += [f"# {army}" for army in re.findall(r"\((.+)\)", head) or [head] if army]
        elif typed and (head.casefold() == "selections" or (BODIES.fullmatch(head) and not is_profile)):
            typed[-1] = with_selections(
                typed[-1], selections if head.casefold() == "selections" else f"{head},{selections}"
            )
        elif not HEADING.fullmatch(head) and (figures or line.startswith(".")) and not is_a_group(place, lines):
            warriors = WARRIORS.search(figures[0]) if figures and is_follower(place, lines) else None
            typed.append(
                with_selections(f"{warriors[1]}x {head}" if warriors and not head[0].isdigit() else head, selections)
            )
    return typed


def is_a_group(place: int, lines: list[str]) -> bool:
    """Whether an entry only heads its hero and his warband. It has no selections, and the hero's own entry is next."""
    head, _, selections = FIGURES.sub("", lines[place]).lstrip(". ").partition(":")
    below = [line for line in lines[place + 1 : place + 6] if line]
    entries = [line for line in below if not line.casefold().startswith(("categories:", "rules:"))]
    if selections or not entries or not FIGURES.search(entries[0]):
        return False
    if words_of(head)[:1] != words_of(entries[0])[:1] or not set(words_of(head)) - {"warband"} <= set(
        words_of(entries[0])
    ):
        return False
    is_deeper = entries[0].count(". ") > lines[place].count(". ")
    has_followers = bool(WARRIORS.search(lines[place])) and not WARRIORS.search(entries[0])
    has_its_categories = below[0] != entries[0] and not any(line.startswith("Categories:") for line in below[2:3])
    return is_deeper or has_followers or has_its_categories


def is_follower(place: int, lines: list[str]) -> bool:
    """Whether an entry counts its own models. That of a hero counts those of the warband that comes next."""
    later = (each for each in lines[place + 1 :] if FIGURES.search(each) or each.startswith("."))
    entries = (FIGURES.sub("", each).lstrip(". ").casefold() for each in later if not each.startswith("Selections"))
    return not next(entries, "").startswith("warband")


def with_selections(row: str, selections: str) -> str:
    for piece in split(selections, ","):
        if bodies := BODIES.fullmatch(piece):
            row = f"{bodies[1] or 1}x {re.sub(r'^[0-9]+x ', '', row)}"
        else:
            row += ", " + re.sub(r"^leader\b.*", "(General)", piece, flags=re.IGNORECASE)
    return row
