"""Play battles in plain Python, with every index checked. Import this before numba, in a process of its own.

numpy's records are slow to read from Python, and their small integers overflow, so each is read into an ordinary
object as it is first used, and written back when the battles are over.
"""

import os

os.environ["NUMBA_DISABLE_JIT"] = "1"

import numpy as np

from mesbg_stats.battles.compiled import battle
from mesbg_stats.battles.compiled.player import study
from mesbg_stats.battles.compiled.table import index


def thawed(value):
    if isinstance(value, np.void):
        return Fields(value)
    if isinstance(value, np.ndarray):
        return Rows(value)
    return value if isinstance(value, np.uint64) else value.item()


def frozen(value):
    """Write a thawed record or array back, and give the numpy one."""
    if isinstance(value, Fields | Rows):
        value.write_back()
        return value.original
    return value


def put(owner, cache, key, value):
    """Records are copied when they are assigned, as in compiled code."""
    if type(value) is not Fields:
        cache[key] = value
    elif cache.get(key) is not value:
        owner.original[key] = frozen(value)
        if key in cache:
            cache[key].reread()


class Fields:
    __slots__ = ("__dict__", "original")

    def __init__(self, original):
        object.__setattr__(self, "original", original)

    def __getattr__(self, name):
        if name not in self.original.dtype.names:
            raise AttributeError(name)
        self.__dict__[name] = thawed(self.original[name])
        return self.__dict__[name]

    def __setattr__(self, name, value):
        if name not in self.__dict__:
            getattr(self, name)
        put(self, self.__dict__, name, value)

    def write_back(self):
        for name, value in self.__dict__.items():
            if isinstance(value, Fields | Rows):
                value.write_back()
            else:
                self.original[name] = value

    def reread(self):
        for name, value in list(self.__dict__.items()):
            if isinstance(value, Fields | Rows):
                value.reread()
            else:
                del self.__dict__[name]


class Rows:
    def __init__(self, original):
        self.original = original.view(np.ndarray)
        self.cache = {}

    def __len__(self):
        return len(self.original)

    def __getitem__(self, key):
        if key not in self.cache:
            if min(np.atleast_1d(key)) < 0:
                raise IndexError(f"negative index {key}")
            self.cache[key] = thawed(self.original[key])
        return self.cache[key]

    def __setitem__(self, key, value):
        self[key]
        put(self, self.cache, key, value)

    def write_back(self):
        for key, value in self.cache.items():
            if isinstance(value, Fields | Rows):
                value.write_back()
            else:
                self.original[key] = signed(value)

    def reread(self):
        for key, value in list(self.cache.items()):
            if isinstance(value, Fields | Rows):
                value.reread()
            else:
                del self.cache[key]


def signed(value):
    return (value + 2**63) % 2**64 - 2**63 if type(value) is int else value


compiled_play = battle.play_battles


def play_battles(game, seen, run, minds, scenarios, outcomes):
    run = thawed(run)
    rules = game.rules._make(map(thawed, game.rules))
    own = {name: thawed(getattr(game, name)) for name in ("setup", "terrain", "scratch", "dice", "log")}
    game = game._replace(scenario=run.scenario, state=run.live.state, troops=run.live.troops, rules=rules, **own)
    minds, outcomes = thawed(minds), thawed(outcomes)
    with np.errstate(over="ignore"):
        compiled_play(game, game._replace(dice=thawed(seen.dice)), run, minds, thawed(scenarios), outcomes)
    for each in (run, minds, outcomes, game.terrain, game.log):
        frozen(each)


battle.play_battles = play_battles
index.trailing_zeros = lambda bits: (bits & -bits).bit_length() - 1
study.SAMPLES = 4  # the player then judges badly, but starts in seconds
