"""What the pages ask when they are first opened. Only shipped profiles and lists are used."""

from collections.abc import Mapping
from typing import NamedTuple

from ..battles.setup.shipped import FIELD_NAMES, FIELD_PREFIX, FOLDER, NAMES
from ..questions.parameters import Parameter
from .asked import Typed, address

GONDORIAN, URUK = "Warrior of Minas Tirith + shield", "Uruk-hai Warrior + shield"
BY_NAME = {name: (FOLDER / f"{name}.txt").read_text(encoding="utf-8").strip() for name in NAMES}
SHIPPED = {text.splitlines()[0].removeprefix("Name: "): text for text in BY_NAME.values()}
FIELD_BY_NAME = {  # these need the imported unit data, and so are only offered
    FIELD_PREFIX + name: (FOLDER / "field" / f"{name}.txt").read_text(encoding="utf-8").strip() for name in FIELD_NAMES
}
FIELD_TITLES = {name: text.splitlines()[0] for name, text in FIELD_BY_NAME.items()}
USUAL = {
    "army": BY_NAME["minas-tirith"],
    **dict.fromkeys(("model", "a", "attacker"), GONDORIAN),
    **dict.fromkeys(("b", "target"), URUK),
    "unit": "Warrior of Minas Tirith",
    "enemy": "Warrior of the Dead",
    "shooter": "8x Ranger of Gondor",
    "caster": "Gandalf the Grey",
    "width": "6",
    "height": "5",
    "depth": "4",
    "route": "open 4, river 3, wall 1",
}
STARTS: dict[str, Typed] = {
    "jump": {"height": ["1"]},
    "leap": {"width": ["2"]},
    "charge": {"model": [URUK], "route": ["open 5"]},
    "cast": {"target": ["Uruk-hai Captain"], "power": ["Transfix"], "will": ["2"]},
    "battle": {"a": [BY_NAME["minas-tirith"]], "b": [BY_NAME["mordor"]]},
    "what_now": {"a": [BY_NAME["minas-tirith"]], "b": [BY_NAME["mordor"]], "scenario": ["Domination"]},
    "build_list": {"army_list": ["Minas Tirith"], "points": ["500"]},
    "thrown_rider": {"model": ["Rider of Rohan"]},
    "sentry": {"model": ["Mordor Orc Warrior"]},
    "advise": {"a": ["Captain of Minas Tirith"], "b": ["Uruk-hai Captain"]},
}


def start_for(parameters: Mapping[str, Parameter]) -> Typed:
    return {name: [USUAL.get(name, "")] for name, parameter in parameters.items() if parameter.required}


class Example(NamedTuple):
    topic: str
    question: str
    link: str


EXAMPLES = [
    Example(
        "Fight",
        "Who wins to the death: Boromir or Lurtz?",
        address("fight", a="Boromir of Gondor", b="Lurtz", rounds="100"),
    ),
    Example("Battle", "Can Rohan ride down Mordor, at 500 points each?", address("battle", a="rohan", b="mordor")),
    Example("Swim", 'Will a shield drown a man in a 6" river?', address("swim", model=GONDORIAN, width="6")),
    Example(
        "Fight",
        "Does a spear behind turn a fight with an Uruk?",
        address("fight", a=f"{GONDORIAN}; Warrior of Minas Tirith + spear + supporting", b=URUK),
    ),
    Example(
        "Shoot",
        "Can twelve Rangers bring down a Cave Troll?",
        address("shoot", shooter="12x Ranger of Gondor", target="Cave Troll"),
    ),
    Example(
        "Fight", "Should a Rider of Rohan charge an Uruk?", address("fight", a="Rider of Rohan + charging", b=URUK)
    ),
]
