"""What the rules ask of a player, and its answer."""

from typing import Annotated

from ....engine.records import Array, Code, Record
from .sizes import LEGS
from .state import ROLES


class Decision(Code):
    """Each is answered by a `Choice`, with the fields that are named here. To pass is always allowed."""

    NONE = 0  # the game is over
    SECRETS = 1  # `roles`, and a `target` piece of terrain
    DEPLOY = 2  # `model`, at `x`, `y`
    PRIORITY = 3  # the side that is to have it, as `target`
    DECLARE = 4  # `model` declares the heroic action `option`
    ACTIVATE = 5  # `model`, which `shouts` With Me or At the Double
    MOVE = 6  # the active model does a `deed`; a charge has at most `strike_might` on each roll of a throw
    ENTRY_POINT = 7  # the edge `option`, at `x`, `y`
    SHOOT = 8  # `model` at `target`, with at most `strike_might` on a roll
    PAIR_OFF = 9  # `model` is not to fight `target`
    NEXT_COMBAT = 10  # that of `model`
    COMBAT_STANCE = 11  # `shields`, `at_mount`, the `target` to strike first, `duel_might` and `strike_might`
    BRUTAL_ATTACK = 12  # `model` uses `option` on `target`
    PLOY = 13  # the one on offer is used, on a `target` if it chooses a model; which it may move to `x`, `y`
    ACCEPT = 14  # the Heroic Challenge that has just been made
    RESIST = 20  # `model`, one of the targets of a power, with so much `will` and at most so much `might`
    PUT = 30  # what a special rule offers to place, as `Put` says


class Deed(Code):
    """What a model can do in its move."""

    WALK = 0  # along the path, and then stand ready to support `target`, if there is one
    CHARGE = 1  # along the path, into `target`
    CROSS = 2  # the barrier `target`, which it touches
    CAST = (
        3  # its spell `option` at `target`, with so much `will` and at most so much `might`; to `x`, `y` if it compels
    )
    DISMOUNT = 4
    TAKE = 5  # lift, uncover or turn the marker `target`, which it touches
    LEAVE = 6  # the table, by the edge `option`, which it touches
    FOLD_WINGS = 7  # a flier walks for this turn, so that it can enter woods
    PUT_OUT = 8  # lie down and crawl, so as to be Set Ablaze no longer
    TRAMPLE = 20  # on the bearing `option`; a chariot, with `x` of its Move. It `leaves` by an edge that it meets
    TURN_THE_RING = 30  # put it on, or try to take it off
    CHANGE_SHAPE = 31  # with its new base at `x`, `y`
    SUMMON = 32  # one of its brood for each of so much `will`, near `x`, `y`
    SHOVE = 33  # a charge into `target`, in one leg that passes through friends


class Brutality(Code):
    HURL = 0
    BARGE = 1


class Choice(Record):
    passes: bool
    deed: int
    model: int
    target: int
    option: int
    will: int
    might: int
    mark: int  # the enemy that a Hurl is aimed at
    bearer: int  # a friend that shares a Heavy Object on this move, or NOBODY
    last: bool  # the model does no more after this deed
    leaves: bool
    shouts: bool
    shields: bool
    at_mount: bool
    duel_might: int  # the most that a model will spend on the duel,
    strike_might: int  # and on a roll To Wound
    x: float
    y: float
    legs: int
    path_x: Annotated[Array[float], LEGS]
    path_y: Annotated[Array[float], LEGS]
    roles: Annotated[Array[int], ROLES]
