"""The many ways in which unit data spells the wargear, rules and keywords that we know."""

import re
from dataclasses import replace
from functools import lru_cache

from ..rulebook.book import common_rules
from ..rulebook.editions import EDITIONS
from ..rulebook.keywords import KEYWORDS
from ..rulebook.parts import Kind
from ..rulebook.profile import Option, items
from ..rulebook.verbs import ACTIONS
from ..support.words import fold, singular

COMMON = common_rules(EDITIONS["2024"])  # names are the same in every edition
EXPLAINED_WEAPON = re.compile(r"(two-handed |hand-and-a-half |).+\((?:counts as )?(?:an? )?([^()]+)\)?", re.IGNORECASE)
REWORDINGS = (
    (r"^(?:huge|massive|wooden|razor-sharp) ", ""),
    (r"^elve-made", "Elven-made"),
    (r" \((?:without bow|free)\)$", ""),
    (r" with poisoned darts$", ""),
    (r"^poisoned (sword|spear|war spear|fangs|blowpipe)$", r"Poisoned Attacks (\1)"),
    (r"^poisoned arrows$", "Poisoned Attacks (bow)"),
    (r"^resistance to", "Resistant to"),
    (r"^(master of battle) (\d\+)$", r"\1 (\2)"),
)
OUR_KEYWORDS = {singular(keyword): keyword for keyword in KEYWORDS} | {
    "woman": "Man",
    "women": "Man",
    "lorien": "Lothlórien",
    "theironhill": "Iron Hills",
    "dunlending": "Dunland",
    "mount": "Mount",
    "themistymountain": "Misty Mountains",
    "khandish": "Khand",
}
OUR_ACTIONS = {fold(action.removeprefix("Heroic")): action for action in ACTIONS}


def is_ours(name: str) -> bool:
    """Whether it is wargear or a special rule of the main rulebook."""
    if entries := COMMON.candidates(name):  # its heading says enough, and is far quicker to read than its effects
        return entries[0].kind in ("", Kind.WARGEAR.value)
    part = COMMON.known(name)
    return part is not None and part.kind in (Kind.WARGEAR, Kind.RULE)


@lru_cache(maxsize=4096)
def our_names(listed: str) -> tuple[str, ...]:
    """What a listed piece of wargear or rule is in our words. What is not certain stays as it is."""
    if is_ours(listed):
        return (listed,)
    if (explained := EXPLAINED_WEAPON.fullmatch(listed)) and is_melee(explained[1] + explained[2]):
        return (explained[1] + explained[2],)  # "Cleaver (counts as a sword)"
    for pattern, replacement in REWORDINGS:
        reworded = re.sub(pattern, replacement, listed, flags=re.IGNORECASE)
        if is_ours(reworded):
            return (reworded,)
    if poisoned := re.fullmatch(r"(.+) with poisoned arrows", listed, re.IGNORECASE):
        return poisoned[1], f"Poisoned Attacks ({poisoned[1]})"
    if weapon := any_of(listed):
        return (weapon,)
    pieces = tuple(name for piece in items(listed) for name in our_names(piece)) if len(items(listed)) > 1 else ()
    ours = [name for name in pieces if is_ours(name)]
    return pieces if ours and ours != ["Fang"] else (listed,)  # Fang is also one of Farmer Maggot's dogs


def is_melee(name: str) -> bool:
    part = COMMON.known(name)
    return part is not None and part.counts_as("melee")


def any_of(choice: str) -> str | None:
    """A weapon of no particular family, for a choice such as "Sword or axe"."""
    weapons = re.split(r",? or |, ", choice)
    if " or " not in choice or not all(map(is_melee, weapons)):
        return None
    grips = {weapon.lower().rpartition(" ")[0] for weapon in weapons}
    return f"{grips.pop() or 'hand'} weapon" if len(grips) == 1 else None


@lru_cache(maxsize=4096)
def our_option(name: str, points: int) -> Option:
    """An option that does what its name says, in our words."""
    option = Option.named(name, points)
    adds, removes = (tuple(n for name in names for n in our_names(name)) for names in (option.adds, option.removes))
    return replace(option, adds=adds, removes=removes)


@lru_cache(maxsize=4096)
def our_keywords(*listed: str) -> tuple[str, ...]:
    pieces = (piece for keyword in listed for piece in items(keyword) if fold(piece) not in ("", "none"))
    return tuple(dict.fromkeys(OUR_KEYWORDS.get(singular(piece), piece) for piece in pieces))


def our_action(listed: str) -> str | None:
    """The heroic action of that name, with or without its "Heroic"."""
    return OUR_ACTIONS.get(re.sub(r"^heroi[cd]", "", fold(listed)))
