"""The forms that values take in a position. Each writes a value for a person, and checks what it reads back."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....combat.compiled.codes import Tracked
from ....combat.compiled.records import AURAS, CHOICES, NOBODY
from ....engine.records import Code
from ....support import limits
from ....support.errors import BadInput
from ....support.toml_files import word_for
from ...compiled.records.scenario import Role, Scenario
from ...compiled.records.state import Position
from ...compiled.records.table_rules import Stands
from ...setup.matchup import Matchup
from ..steps import in_words

SIDES = ("a", "b")
MOST_USES = 127


class Subject(NamedTuple):
    """What a value belongs to: the game, or one of its armies, warbands, models or markers."""

    matchup: Matchup
    scenario: Scenario
    position: Position
    side: int = 0
    number: int = 0

    @property
    def listed_kind(self) -> int:
        return self.matchup.setup.entries[self.number].kind

    @property
    def model(self) -> Any:
        return self.position.troops.models[self.number]

    def stat(self, name: str) -> int:
        """What the model would start with, mounted or not as it now is."""
        return int(getattr(self.matchup.rules.kinds[self.model.kind], name))


@contextmanager
def within(field: str) -> Iterator[None]:
    """Add a field's name to the path of any mistake in it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(str(error), ", ".join(filter(None, [field, error.parameter]))) from None


def fields_in(given: object, known: Collection[str], kind: str = "field") -> dict[str, Any]:
    """A group's values, by the proper spelling of their names."""
    if not isinstance(given, dict):
        raise BadInput("It must be a group of fields, in braces.")
    found = {}
    for key, value in given.items():
        name = word_among(kind, key, known)
        if name in found:
            raise BadInput("It is written twice.", name)
        found[name] = value
    return found


def word_among(kind: str, typed: object, words: Collection[str]) -> str:
    text = limits.text(f"A {kind}", typed)
    if not words:
        raise BadInput(f"No {kind} is possible here, so not '{text}'.")
    return text if text in words else word_for(kind, text, words)


def items_in(given: object, count: int | None = None) -> list[Any]:
    if not isinstance(given, list | tuple):
        raise BadInput("It must be a list, in square brackets.")
    if count is not None and len(given) != count:
        raise BadInput(f"It must list {count}, not {len(given):,}.")
    return list(given)


def id_of(matchup: Matchup, number: int) -> str:
    """A model's army and its place in that, as in "b12"."""
    side = int(number >= matchup.setup.rosters[1].first)
    return f"{SIDES[side]}{number - matchup.setup.rosters[side].first + 1}"


def model_called(matchup: Matchup, given: object) -> int:
    text = limits.text("A model's id", given).strip().lower()
    for side, roster in zip(SIDES, matchup.setup.rosters, strict=True):
        place = text.removeprefix(side)
        if place != text and place.isdecimal() and 1 <= int(place) <= roster.last - roster.first:
            return int(roster.first) + int(place) - 1
    raise BadInput(f"No model has the id '{given}'.")


class Form:
    def write(self, value: Any, subject: Subject) -> Any:
        raise NotImplementedError

    def read(self, given: Any, subject: Subject) -> Any:
        raise NotImplementedError

    def usual(self, subject: Subject) -> Any:
        """What a position means by leaving the value out, as it would be written."""
        return self.write(0, subject)


@dataclass(frozen=True)
class Count(Form):
    most: int = 10_000

    def write(self, value: int, subject: Subject) -> int:
        return int(value)

    def read(self, given: Any, subject: Subject) -> int:
        return limits.whole("It", given, 0, self.most)


class PastTurn(Count):
    """One that has been played, or 0."""

    def read(self, given: Any, subject: Subject) -> int:
        return limits.whole("It", given, 0, int(subject.position.state.turn))


@dataclass(frozen=True)
class Left(Form):
    """What is left of one of a model's characteristics."""

    stat: str

    def write(self, value: int, subject: Subject) -> int:
        return min(int(value), subject.stat(self.stat))  # a lost mount's Fate stays in the record

    def read(self, given: Any, subject: Subject) -> int:
        return limits.whole("It", given, 0, subject.stat(self.stat))

    def usual(self, subject: Subject) -> int:
        return subject.stat(self.stat)


class Kills(Count):
    def usual(self, subject: Subject) -> int:
        return subject.stat("kills")


class Inches(Form):
    def write(self, value: float, subject: Subject) -> float:
        return round(float(value), 6)

    def read(self, given: Any, subject: Subject) -> float:
        return limits.number("It", given, 0, limits.INCHES)


@dataclass(frozen=True)
class Flag(Form):
    is_usual: Callable[[Subject], Any] = lambda subject: False

    def write(self, value: Any, subject: Subject) -> bool:
        return bool(value)

    def read(self, given: Any, subject: Subject) -> int:
        if not isinstance(given, bool):
            raise BadInput(f"It must be true or false, not {given!r}.")
        return given

    def usual(self, subject: Subject) -> bool:
        return bool(self.is_usual(subject))


@dataclass(frozen=True)
class Condition(Form):
    """One of a model's facts. It is read into the others."""

    bit: int

    def write(self, value: int, subject: Subject) -> bool:
        return bool(value & self.bit)

    def read(self, given: Any, subject: Subject) -> int:
        others = int(subject.model.facts) & ~self.bit
        return others | self.bit if Flag().read(given, subject) else others


class Mounted(Form):
    """It stands for the model's kind."""

    def write(self, value: int, subject: Subject) -> bool:
        return bool(subject.matchup.setup.traits[value].mounted)

    def read(self, given: Any, subject: Subject) -> int:
        if not Flag().read(given, subject):
            return subject.matchup.rules.kinds[subject.listed_kind].on_foot
        if not self.usual(subject):
            raise BadInput("This model has no mount.")
        return subject.listed_kind

    def usual(self, subject: Subject) -> bool:
        return self.write(subject.listed_kind, subject)


class Changed(Form):
    """Whether a model is in its other shape. It is read after `Mounted`, since both stand for its kind."""

    def write(self, value: int, subject: Subject) -> bool:
        return bool(value == subject.matchup.setup.traits[subject.listed_kind].other_shape > 0)

    def read(self, given: Any, subject: Subject) -> int:
        other_shape = subject.matchup.setup.traits[subject.listed_kind].other_shape
        if not Flag().read(given, subject):
            return int(subject.model.kind)
        if not other_shape:
            raise BadInput("This model has no other shape.")
        return other_shape


@dataclass(frozen=True)
class Word(Form):
    """One of some words, which stand for 0, 1 and so on."""

    words: tuple[str, ...]
    default: int = 0  # if it is NOBODY, then null is allowed for that

    def write(self, value: int, subject: Subject) -> str | None:
        return None if value == NOBODY else self.words[value]

    def read(self, given: Any, subject: Subject) -> int:
        if given is None and self.default == NOBODY:
            return NOBODY
        return self.words.index(word_among("word", given, self.words))

    def usual(self, subject: Subject) -> str | None:
        return self.write(self.default, subject)


def word_of(code: type[Code], default: int = 0) -> Word:
    return Word(tuple(in_words(code(value)) for value in range(len(code))), default)


class Someone(Form):
    """A model, or nobody."""

    def write(self, value: int, subject: Subject) -> str | None:
        return None if value == NOBODY else id_of(subject.matchup, value)

    def read(self, given: Any, subject: Subject) -> int:
        return NOBODY if given is None else model_called(subject.matchup, given)

    def usual(self, subject: Subject) -> None:
        return None


class ChosenPiece(Form):
    """A piece's place in the table's list, from 1."""

    def write(self, value: int, subject: Subject) -> int | None:
        return None if value == NOBODY else int(value) + 1

    def read(self, given: Any, subject: Subject) -> int:
        if given is None:
            return NOBODY
        if not subject.scenario.chooses_piece:
            raise BadInput("No piece is chosen in this scenario.")
        return limits.whole("It", given, 1, len(subject.matchup.pieces)) - 1

    def usual(self, subject: Subject) -> None:
        return None


class Zone(Form):
    """The first or the second of an army's deployment zones."""

    def zones(self, subject: Subject) -> list[int]:
        end = subject.position.state.sides[subject.side].end
        return [subject.scenario.zones[end, place] for place in range(2)]

    def write(self, value: int, subject: Subject) -> int:
        return self.zones(subject).index(value) + 1

    def read(self, given: Any, subject: Subject) -> int:
        return self.zones(subject)[limits.whole("It", given, 1, 2) - 1]

    def usual(self, subject: Subject) -> int:
        return 1


@dataclass(frozen=True)
class Names(Form):
    """Bits, as a list of the names of those that are set."""

    kind: str
    bits: Callable[[Subject], dict[str, int]]

    def write(self, value: int, subject: Subject) -> list[str]:
        return [name for name, bit in self.bits(subject).items() if value & bit]

    def read(self, given: Any, subject: Subject) -> int:
        bits = self.bits(subject)
        return sum({bits[word_among(self.kind, name, bits)] for name in items_in(given)})


def role_bits(subject: Subject) -> dict[str, int]:
    return {in_words(role): 1 << role for role in Role}


def story_bits(subject: Subject) -> dict[str, int]:
    """Those that outlast a turn."""
    bits = [*(bit for bit in Tracked if bit < Tracked.SLEW_LAST_TURN), *(bit for bit in Stands if bit & Stands.LASTING)]
    return {in_words(bit): int(bit) for bit in bits if bit.bit_count() == 1}


def option_bits(subject: Subject) -> dict[str, int]:
    return {str(use): 1 << place for place, use in subject.matchup.options.items()}


def lasting_powers(subject: Subject) -> dict[str, int]:
    """Those that leave a model changed for good."""
    spells = (spell for known in subject.matchup.powers for spell in known)
    return {spell.name: 1 << spell.code for spell in spells if spell.leaves and spell.duration == "instant"}


class Uses(Form):
    """How often a model has used each of its rules with options."""

    def rules(self, subject: Subject) -> list[str]:
        model = subject.matchup.models[subject.listed_kind]
        return [part.name for holder in (model, *model.near) for part in holder.all_parts if part.options][:CHOICES]

    def write(self, value: Any, subject: Subject) -> dict[str, int]:
        return {name: int(value[slot]) for slot, name in enumerate(self.rules(subject)) if value[slot]}

    def read(self, given: Any, subject: Subject) -> list[int]:
        rules = self.rules(subject)
        used = [0] * CHOICES
        for name, count in fields_in(given, rules, "rule").items():
            used[rules.index(name)] = limits.whole(name, count, 0, MOST_USES)
        return used

    def usual(self, subject: Subject) -> dict[str, int]:
        return {}


class ArmyUses(Form):
    """How often an army has used each of the rules that it uses as one."""

    def places(self, subject: Subject) -> dict[str, int]:
        return {use.rule: place for place, use in sorted(subject.matchup.options.items(), reverse=True)}

    def write(self, value: Any, subject: Subject) -> dict[str, int]:
        return {name: int(value[place]) for name, place in self.places(subject).items() if value[place]}

    def read(self, given: Any, subject: Subject) -> list[int]:
        places = self.places(subject)
        used = [0] * AURAS
        for name, count in fields_in(given, places, "rule").items():
            used[places[name]] = limits.whole(name, count, 0, MOST_USES)
        return used

    def usual(self, subject: Subject) -> dict[str, int]:
        return {}


class Secrets(Form):
    """The army's heroes that have the scenario's roles. The list settles the General and the dearest model."""

    def roles(self, subject: Subject) -> dict[str, Role]:
        return {in_words(role): role for role in Role if subject.scenario.chosen_roles >> role & 1}

    def write(self, value: Any, subject: Subject) -> dict[str, str]:
        roles = self.roles(subject).items()
        return {name: id_of(subject.matchup, value[role]) for name, role in roles if value[role] != NOBODY}

    def read(self, given: Any, subject: Subject) -> list[int]:
        setup = subject.matchup.setup
        roster = setup.rosters[subject.side]
        own = [each for each in range(roster.first, roster.last) if not setup.entries[each].spare]
        heroes = [each for each in own if setup.traits[setup.entries[each].kind].hero]
        holders = [NOBODY for _ in Role]
        holders[Role.GENERAL] = roster.general
        holders[Role.DEAREST] = roster.dearest
        chosen = fields_in(given, self.roles(subject), "role")
        for name, role in self.roles(subject).items():
            if name in chosen:
                with within(name):
                    holders[role] = model_called(subject.matchup, chosen[name])
            if (heroes or name in chosen) and holders[role] not in heroes:
                raise BadInput("It must be the id of one of this army's heroes.", name)
        return holders

    def usual(self, subject: Subject) -> dict[str, str]:
        return {}
