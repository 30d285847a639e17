"""Every parameter, described once. Checks, commands, sweeps, chart labels, web forms and the API all read it here."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import Parameter as Argument
from inspect import signature
from typing import Any, Literal

from ..phases.terms import READINGS
from ..rulebook.editions import EDITIONS, edition_named
from ..support import limits
from ..support.errors import BadInput
from ..support.words import counted, one_of

DEFAULT_EDITION, DEFAULT_TRIALS, DEFAULT_SEED = "2024", 1_000_000, 3019
REQUIRED: Any = Argument.empty

# A "side" is one or more models. An "army" is a whole list, and a "force" is either of those.
Kind = Literal["model", "side", "army", "force", "number", "whole", "choice", "route", "text"]


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    label: str  # as a form's field, a table's column or a chart's axis has it
    help: str
    least: float = 0
    most: float = 0
    unit: str = ""
    choices: tuple[str, ...] = ()
    phrase: Callable[[Any], str] = str  # a value in words, such as '6" wide'
    examples: tuple[str, ...] = ()  # of free text, for a form to offer
    many: bool = False  # whether one question takes a list of them
    flags: tuple[str, ...] = ()  # on the command line, if not just its name
    default: Any = REQUIRED  # it is taken from the function's signature

    def but(self, **changes: Any) -> "Parameter":
        return replace(self, **changes)

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @property
    def flag(self) -> str:
        return self.flags[0] if self.flags else f"--{self.name.replace('_', '-')}"

    @property
    def numeric(self) -> bool:
        return self.kind in ("number", "whole")

    @property
    def noun(self) -> str:
        """What a message calls it."""
        if self.kind == "whole" and self.unit:
            return f"number of {self.unit}"
        return self.label if self.label in ("Will", "In The Way") else self.label[0].lower() + self.label[1:]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Mark any bad input as this parameter's, so that a form can show the message beside its field."""
        try:
            yield
        except BadInput as problem:
            problem.parameter = problem.parameter or self.name
            raise

    def read(self, text: str) -> Any:
        """Its value, from what a player has typed. A number may be written 1000000, 1,000,000 or 1e6."""
        if self.name == "edition":  # it has other names than its year
            return edition_named(text).name
        if not self.numeric:
            return self.checked(text)
        try:
            digits = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.strip(' "'))
            number = int(digits) if digits.isdecimal() else float(digits)
        except ValueError:
            raise BadInput(f"The {self.noun} '{text}' is not a number.", self.name) from None
        return self.checked(number)

    def checked(self, value: Any) -> Any:
        """A number within its range, or a choice in its own spelling. Models and routes are checked when read."""
        if self.many or (value is None and self.default is None):
            return value
        try:
            if self.kind == "number":
                unit = f", in {self.unit}," if self.unit else ""
                return limits.number(f"The {self.noun}{unit}", value, self.least, self.most)
            if self.kind == "whole":
                return limits.whole(f"The {self.noun}", value, int(self.least), int(self.most))
            return one_of(self.noun, value, self.choices) if self.kind == "choice" else value
        except BadInput as problem:
            raise BadInput(str(problem), self.name) from None


def inches(name: str, help: str, phrase: str, least: float = 0.01) -> Parameter:
    return Parameter(name, "number", name.capitalize(), help, least, limits.INCHES, "inches", phrase=phrase.format)


def count(name: str, help: str, phrase: Callable[[Any], str]) -> Parameter:
    return Parameter(name, "whole", name.capitalize(), help, 1, limits.TURNS, name, phrase=phrase)


def by_name(*parameters: Parameter) -> dict[str, Parameter]:
    return {parameter.name: parameter for parameter in parameters}


# The keywords that every question takes.
OPTIONS = by_name(
    Parameter("edition", "choice", "Edition", "The rules to use.", choices=tuple(EDITIONS), default=DEFAULT_EDITION),
    Parameter(
        "readings",
        "choice",
        "Readings",
        "Another reading of an unclear rule.",
        choices=tuple(READINGS),
        many=True,
        flags=("--reading",),
        default=(),
    ),
    Parameter(
        "might_price",
        "number",
        "Price of Might",
        "Spend a point of Might only where it adds this much chance, such as 0.2.",
        most=1,
        phrase="Might priced at {}".format,
        default=0,
    ),
    Parameter("method", "choice", "Method", "How to find it.", choices=("simulate", "exact"), default="simulate"),
    Parameter(
        "trials",
        "whole",
        "Trials",
        "The trials behind each simulated figure.",
        1,
        limits.TRIALS,
        "trials",
        default=DEFAULT_TRIALS,
    ),
    Parameter("seed", "whole", "Seed", "The same seed rolls the same dice.", 0, 2**63 - 1, default=DEFAULT_SEED),
)

# A function's parameter is looked up here by its name.
PARAMETERS = OPTIONS | by_name(
    Parameter("model", "model", "Model", 'A model, such as "Dwarf Warrior + shield".'),
    Parameter("enemy", "model", "Enemy", "The model that is charged."),
    Parameter("a", "side", "Model", "Our side."),
    Parameter("b", "side", "Enemy", "The enemy side."),
    Parameter("attacker", "side", "Attacker", "The side that has won the duel."),
    Parameter("shooter", "side", "Shooter", "The models that shoot."),
    Parameter("caster", "model", "Caster", "The model that casts."),
    Parameter("target", "model", "Target", "The model that it is aimed at."),
    Parameter("unit", "model", "Unit", "The unit whose options to weigh."),
    Parameter("opponent", "side", "Opponent", "The opponent.", flags=("--vs",)),
    Parameter("passenger", "model", "Passenger", "A model that rides behind the target."),
    inches("width", "How far it is to the other side.", '{}" wide'),
    inches("height", "How high it is.", '{}" high'),
    inches("depth", "How far there is to fall.", '{}" deep', least=0),
    Parameter("route", "route", "Route", 'Legs of terrain, such as "open 4, river 3, wall 1, cliff 5, gap 2 depth 4".'),
    count("turns", "The most turns that it may take.", lambda turns: f"within {counted(turns, 'turn')}"),
    count(
        "rounds",
        "The most rounds; 100 is to the death.",
        lambda rounds: "one round" if rounds == 1 else f"up to {rounds} rounds",
    ),
    Parameter(
        "play",
        "choice",
        "Play",
        "How both sides choose: eager spends Might on the roll in hand; best plans the whole fight, heroic actions "
        "included; no-might spends none. Unless you say, one round is eager and more are best.",
        choices=("eager", "best", "no-might"),
        phrase="{} play".format,
    ),
    Parameter(
        "in_the_way",
        "text",
        "In The Way",
        "A score such as 4, or an obstacle such as wall.",
        examples=("bush", "wall", "tree", "model", "large rock", "fortification"),
        phrase="In The Way: {}".format,
        many=True,
    ),
    Parameter(
        "casting_value", "whole", "Casting value", "The score that it needs.", 1, 6, phrase="casting value {}+".format
    ),
    Parameter("power", "text", "Power", "A magical power of the caster's, by name.", phrase="casting {}".format),
    Parameter("will", "whole", "Will", "The Will spent on casting.", 1, 30, phrase="cast with {} Will".format),
    Parameter(
        "last",
        "choice",
        "Last roll",
        "How our last roll for Priority went.",
        choices=("none", "won", "lost"),
        phrase="last roll: {}".format,
    ),
)


def parameters_of(function: Callable[..., Any], *own: Parameter) -> dict[str, Parameter]:
    """The description of each parameter in a function's signature: one of its `own`, or else the usual one.

    A parameter that has no description fails here, when the function is defined, so that no door can lack it.
    """
    known = PARAMETERS | by_name(*own)
    arguments = [each for each in signature(function).parameters.values() if each.kind is not each.VAR_KEYWORD]
    names = {each.name for each in arguments}
    if strays := sorted(names - known.keys()) + sorted(by_name(*own).keys() - names):
        raise TypeError(f"{function.__name__}() and its descriptions differ in {', '.join(strays)}.")
    return {each.name: known[each.name].but(default=each.default) for each in arguments}


def read_options(typed: Mapping[str, Sequence[str]], described: Mapping[str, Parameter]) -> dict[str, Any]:
    """The values of some parameters, from what a player has typed for each. The rest have their defaults."""
    values = {}
    for name, parameter in described.items():
        read = [parameter.read(text) for text in typed.get(name, ())]
        if len(read) > 1 and not parameter.many:
            raise BadInput(f"Give one {parameter.noun}, not {len(read)}.", name)
        values[name] = parameter.default if not read else read if parameter.many else read[0]
    return values
