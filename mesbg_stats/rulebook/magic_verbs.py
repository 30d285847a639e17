"""The verbs of magic that only a battle can see: each has the values that it takes, and the words that tell of it."""

from typing import Any

YES = (True,)
STORES = ("wounds", "might", "will", "fate")
DURATIONS = ("instant", "temporary", "exhaustion")
Verbs = dict[str, tuple[tuple[Any, ...], str]]

# What a power does on a table, beyond the harm that it deals. In a condition, "enemy" is the power's target.
OF_A_POWER: Verbs = {
    "forbid": (YES, "cannot be cast at it"),
    "picks_mount": (YES, "can be aimed at a mount"),
    "blows": (tuple(range(1, 13)), 'blows it D3+{}" away'),
    "compels": (YES, "moves it half of its Move, and no further"),
    "floors_combat": (tuple(range(1, 11)), "floors the others in its combat, up to Strength {}"),
    "saps": (("courage", "strength"), "takes a point of {} for good"),
    "fatal": (YES, "slays it at Strength 0"),
    "restores": ((*STORES, "all"), "gives back a point of {}"),
    "dispels": (YES, "ends a power that it keeps up"),
    "lights": (tuple(range(1, 25)), 'lights the night for {}"'),
    "exhausts": (YES, "costs it a Wound as it ends"),
    "tangles": (tuple(range(1, 7)), 'makes the ground difficult for enemies, within {}" of a marker as near'),
}

# A model's own rules about casting, about regaining Will, and about coming back once slain.
OF_A_MODEL: Verbs = {
    "casts_twice": (YES, "casts two different powers in a turn"),
    "six_regains": (("one", "all"), "a natural 6 to cast wins back {} of the Will"),
    "rises_on": (tuple(range(1, 7)), "once slain, comes back on a {}+"),
    "raises": (tuple(range(1, 25)), 'helps friends within {}" to come back, by 1 and with its Will'),
    "lights": OF_A_POWER["lights"],
    "leeches": (tuple(range(1, 25)), 'regains a Will for each power that another casts within {}"'),
    "will_for_deaths": (tuple(range(1, 25)), 'regains a Will when an enemy Hero or Monster is lost within {}"'),
    "will_for_kills": (YES, "regains a Will when it sees a friend slay a Hero or Monster"),
    "will_at_markers": (YES, "regains a Will if it ends a turn touching a marker"),
}


class PlayedMagicVerbs:
    """Those that compiled code plays, as fields of its rulings."""

    blows: int
    casts_twice: int
    compels: int
    dispels: int
    exhausts: int
    fatal: int
    floors_combat: int
    immune: int
    leeches: int
    lights: int
    picks_mount: int
    raises: int
    restores: int
    rises_on: int
    saps: int
    six_regains: int
    tangles: int
    will_at_markers: int
    will_for_deaths: int
    will_for_kills: int
