"""Siege engines, war beasts and chariots."""

from ....engine.records import Code
from .sizes import KEEP_OFF, TOUCH

AGAINST = KEEP_OFF + TOUCH  # an enemy this close to an engine touches it
CREW_LEASH = 6.0
FROM_EDGE = 6.0  # an engine deploys wholly within this of an edge
FULL_TURN = 360  # degrees, in which a facing is kept: from the east, towards the north
CHARIOT_TURN = 45
CHARIOT_STRETCH = 4.0  # the Move after which it may turn again


class Machine(Code):
    """What a kind of model is. From ENGINE on, it is an object, which counts for nothing in its army."""

    NONE = 0
    CHARIOT = 1
    BEAST = 2
    ENGINE = 3
    HOWDAH = 4


class Ammunition(Code):
    """The `option` of an engine's shot."""

    USUAL = 0
    TERRIFYING = 1
