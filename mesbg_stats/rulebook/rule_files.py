"""Rule files: our own, of which an entry is read only when it is needed, and players', which are read whole."""

import re
import tomllib
from functools import cache, cached_property
from hashlib import sha1
from importlib.resources import files

from ..support.errors import BadInput
from ..support.words import fold
from .entries import Entry, naming, several
from .parts import Kind

# Army bonuses and magical powers have names of their own, which a unit's rule may share.
Key = tuple[Kind | None, str]
SHELVES = {kind.value: kind for kind in (Kind.ARMY_BONUS, Kind.POWER)}
HEAD = re.compile(r"\n(name|also|kind|armies) = (.+)")
QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')


class Written:
    """An entry as its file has it."""

    def __init__(
        self, file: str, names: list[str], kind: str, armies: list[str], source: str | Entry, common: bool = False
    ) -> None:
        self.file, self.names, self.armies, self.source = file, names, armies, source
        self.kind, self.shelf = kind, SHELVES.get(kind)
        self.common = common  # a rule of the main rulebook, which every edition has or borrows

    @cached_property
    def entry(self) -> Entry:
        return tomllib.loads(self.source)["rule"][0] if isinstance(self.source, str) else self.source

    @property
    def place(self) -> str:
        return f"{self.file}, rule '{self.names[0]}'"


def fingerprint(text: str) -> str:
    """A few letters that stand for a rule's text, whatever its spacing and punctuation."""
    return sha1(re.sub(r"[^\w+-]", "", text.casefold()).encode(), usedforsecurity=False).hexdigest()[:8]


@cache
def shipped_entries(folder: str) -> tuple[Written, ...]:
    """Parsing them all would take longer than most answers, so only their names are picked out of the text."""
    found = []
    for file in sorted(files(__package__).joinpath("data", folder).iterdir(), key=lambda file: file.name):
        for text in file.read_text(encoding="utf-8").split("[[rule]]")[1:]:
            head = dict(reversed(HEAD.findall(text)))
            names, armies = quoted(head["name"] + head.get("also", "")), quoted(head.get("armies", ""))
            kind = head.get("kind", "").strip('"')
            found.append(Written(file.name, names, kind, armies, f"[[rule]]{text}", folder == "common"))
    return tuple(found)


def quoted(line: str) -> list[str]:
    return [name.replace('\\"', '"') for name in QUOTED.findall(line)]


def is_rule_file(text: str) -> bool:
    return bool(re.search(r"^\s*\[+\s*rules?\s*\]", text, re.MULTILINE | re.IGNORECASE))


def is_scenario_file(text: str) -> bool:
    """Whether it is meant to be a scenario, even if it is not valid."""
    signs = r"^[ \t]*(\[+ *(awards?|usual.awards|deployment|markers?) *\]|ending *=)"
    return bool(re.search(signs, text, re.MULTILINE | re.IGNORECASE)) and not is_rule_file(text)


def read_rule_file(file: str, text: str) -> tuple[Written, ...]:
    """A player's entries. They are checked when a rulebook is made of them."""
    try:
        tables = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"It is not a rule file: {error}.") from None
    found = []
    for heading, entries in tables.items():
        if heading.lower() not in ("rule", "rules"):
            raise BadInput(f"'{heading}' stands outside any rule. Begin each rule with [[rule]].")
        for number, entry in enumerate(several(entries), start=1):
            fields = {key.lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
            with naming(f"{file}, rule {number}, field 'name'"):
                names = [checked_name(name) for name in (fields.get("name"), *several(fields.get("also", [])))]
            armies = [str(army) for army in several(fields.get("armies", []))]
            found.append(Written(file, names, str(fields.get("kind", "")).lower(), armies, fields))
    return tuple(found)


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not fold(name) or len(name) > 200:
        raise BadInput("Each rule needs a name, of up to 200 characters.")
    if re.search(r"[+;]", name):
        raise BadInput(f"'{name}' cannot stand in model text, where '+' and ';' separate names.")
    return name
