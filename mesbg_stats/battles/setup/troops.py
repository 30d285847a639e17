"""The rows of a force."""

from enum import Enum
from typing import NamedTuple

from ...models.model import Model


class Duty(Enum):
    """What a model has to do with the engine or the beast that stands first in its warband."""

    NONE = 0
    MACHINE = 1  # it is that engine or beast
    CREWS = 2
    RIDES = 3


class Troop(NamedTuple):
    """Models of one warband that are alike."""

    model: Model  # one of them
    label: str
    number: int
    points: int  # of one
    warband: int  # from 1
    general: bool = False
    duty: Duty = Duty.NONE
    passengers: tuple[Model, ...] = ()  # of each
