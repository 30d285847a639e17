"""Exact answers beside icepool's, both with empty caches."""

from collections.abc import Callable
from functools import partial
from itertools import product

import baselines
from probes import forget_solved_games
from timing import Inputs, Rows, same_game, seconds

import mesbg_stats as m


def exact_climb(height: int) -> float:
    return m.climb("D5 W2 Fate1", height, method="exact").chance("crossed")


def exact_wound(attacks: int, wounds: int, fate: int) -> float:
    return m.wound(f"S4 A{attacks}", f"D6 W{wounds} Fate{fate}", method="exact").chance("slain")


def exact_duel(ours: int, theirs: int) -> float:
    return m.fight(f"F4 A{ours}", f"F3 A{theirs}", method="exact").chance("a_wins")


def table(inputs: Inputs) -> Rows:
    yield ["Exact, from nothing", "Ours (ms a question)", "icepool (ms)", "Times as fast"]
    races: dict[str, tuple[Callable[..., float], Callable[..., float], list[tuple[int, ...]]]] = {
        'Climb 9"': (exact_climb, baselines.icepool_climb, [(9,)]),
        "Wound: 3 strikes at 2 Wounds and 1 Fate": (exact_wound, baselines.icepool_wound, [(3, 2, 1)]),
        "Wound: each of 1 to 8 strikes at 1 to 3 Wounds and Fate": (
            exact_wound,
            baselines.icepool_wound,
            list(product(range(1, 9), range(1, 4), range(1, 4))),
        ),
        "Duel: 3 dice against 2": (exact_duel, baselines.icepool_duel, [(3, 2)]),
        "Duel: each of 1 to 8 dice a side": (exact_duel, baselines.icepool_duel, list(product(range(1, 9), repeat=2))),
    }
    for name, (ask, rival, cases) in races.items():
        ours, theirs, repeats = 0.0, 0.0, 30 if len(cases) == 1 else 5
        for case in cases:
            same_game(ask(*case), rival(*case), 1e-9)
            ours += seconds(partial(ask, *case), repeats, forget_solved_games) / len(cases)
            theirs += seconds(partial(rival, *case), repeats, baselines.forget_icepool) / len(cases)
        yield [name, f"{ours * 1e3:.2f}", f"{theirs * 1e3:.2f}", f"{theirs / ours:.1f}"]
