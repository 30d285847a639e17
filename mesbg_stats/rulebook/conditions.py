"""The conditions of an effect, such as "charging", "enemy is Orc or Goblin" and "within 3 of named Thranduil"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..support.errors import BadInput
from ..support.words import fold

# Whom a condition is about.
MODEL, ENEMY, EVERY_ENEMY, FRIEND, SUPPORTER, FRONT = (
    "",
    "enemy",
    "every enemy",
    "friend",
    "supporter",
    "supported friend",
)
NEAR, NEAR_ANOTHER, NEAR_ENEMY = NEARBY = ("within", "within another", "within enemy")
WEAPON = "with"

# What can be said of a model, beyond its keywords and parts.
IN_A_BATTLE = "in a battle"
IN_A_SCENARIO = "in a scenario"  # only a note can turn on this
STATES = (
    *("mounted", "on foot", "two-handed", "small", "weaker", "wounded", "outnumbered", "caster", "missile"),
    *("able to Strike", IN_A_BATTLE, IN_A_SCENARIO),
)
# What can be said of the moment. Each hook lists those that it knows.
FACTS = (
    *("alone", "one on one", "two supporters", "fewer dice", "lost the duel", "wielded", "at a mount", "own legs"),
    *("for Terror", "by a strike", "by a shot", "by magic", "shooting", "hampered", "in a fight", "has a re-roll"),
)
COUNTS = ("strength", "wounds", "will", "kills")
BRACKETS = "(X)"

OTHER_MODEL = ("follower", "leader")  # each stands in the enemy's place, where a hook is about two friends
SUBJECTS = "|".join([EVERY_ENEMY, ENEMY, FRONT, FRIEND, SUPPORTER, *(f"{each}(?= is | has )" for each in OTHER_MODEL)])
SUBJECT = re.compile(rf"(?:({SUBJECTS}) )?(?:(?:is|has) )?(.+)", re.IGNORECASE)
DISTANCE = re.compile(r'(?:within (\d{1,2}(?:\.\d)?)"? of|fielded with) (another |enemy )?(.+)', re.IGNORECASE)
COUNT = re.compile(rf"({'|'.join(COUNTS)}) at (least|most) (\d{{1,2}})", re.IGNORECASE)
ANYWHERE = 1000.0


class Trait(NamedTuple):
    """One thing that a model may be. `kind` is "trait", "situation", "state", "named", "least" or "most"."""

    kind: str
    name: str
    number: int = 0


Selector = tuple[tuple[Trait, ...], ...]  # any of these, each of which needs all of its traits


class Condition(NamedTuple):
    text: str
    wanted: bool  # False after "not"
    fact: str = ""  # of the moment; or else:
    subject: str = MODEL
    selector: Selector = ()
    inches: float = 0

    @property
    def traits(self) -> list[Trait]:
        return [trait for traits in self.selector for trait in traits]

    @property
    def needs_a_battle(self) -> bool:
        return self.wanted and [trait.name for trait in self.traits] in ([IN_A_BATTLE], [IN_A_SCENARIO])


def read_condition(text: str, trait_named: Callable[[str], Trait]) -> Condition:
    """`trait_named` gives our spelling of a keyword, a part or a tag, and refuses a name that is none of them."""
    rest = re.sub(r"^not ", "", text := " ".join(text.split()), flags=re.IGNORECASE)
    condition = Condition(text, wanted=rest == text)
    if fact := next((fact for fact in FACTS if fold(fact) == fold(rest)), None):
        return condition._replace(fact=fact)
    if near := DISTANCE.fullmatch(rest):
        subject = f"{NEAR} {near[2] or ''}".strip().lower()
        rest = near[3]
        condition = condition._replace(inches=float(near[1] or ANYWHERE))
    elif rest.lower().startswith("with "):
        subject, rest = WEAPON, rest[len("with ") :]
    elif about := SUBJECT.fullmatch(rest):
        subject = (about[1] or MODEL).lower()
        if subject in OTHER_MODEL:
            subject = ENEMY
        rest = about[2]
    else:
        raise BadInput("A condition is empty.")
    selector = tuple(
        tuple(read_trait(name.strip(), trait_named) for name in either.split("+")) for either in rest.split(" or ")
    )
    return condition._replace(subject=subject, selector=selector)


def read_trait(text: str, trait_named: Callable[[str], Trait]) -> Trait:
    if text.lower().startswith("named "):
        return Trait("named", text[len("named ") :])
    if count := COUNT.fullmatch(text):
        return Trait(count[2].lower(), count[1].lower(), int(count[3]))
    if state := next((state for state in STATES if fold(state) == fold(text)), None):
        return Trait("state", state)
    return trait_named(text)
