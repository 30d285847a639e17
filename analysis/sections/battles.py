"""Whole battles: their rate on one thread and on two, and how their cost grows with the armies, and how they start."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial

import numba
from timing import Inputs, Rows, seconds

import mesbg_stats as m

GONDOR = (
    *((5, "Captain of Minas Tirith"), (1, "Warrior of Minas Tirith + banner"), (8, "Knight of Minas Tirith")),
    *((9, "Warrior of Minas Tirith + shield"), (12, "Warrior of Minas Tirith + shield and spear")),
    (5, "Warrior of Minas Tirith + bow"),
)
ISENGARD = (
    *((5, "Uruk-hai Captain"), (1, "Uruk-hai Warrior + banner"), (6, "Uruk-hai Warrior + crossbow")),
    *((14, "Uruk-hai Warrior + shield"), (14, "Uruk-hai Warrior + pike")),
)
MATCHES = (  # the armies times so many, the battles that are timed, and what is played
    ("10,000 straight fights of 40 models a side, of about 700 points", 1, 10_000, {"scenario": "straight"}),
    ("10,000 of ten times the models, from 200 timed", 10, 200, {"scenario": "straight"}),
    ("The same on ten times the width", 10, 200, {"width": 480}),
    ("10,000 matched battles of 40 models a side", 1, 10_008, {"scenario": "matched"}),
)


def army(rows: tuple[tuple[int, str], ...], times: int) -> str:
    return "; ".join(f"{times * count}x {model}" for count, model in rows)


def start(inputs: Inputs) -> None:
    """One battle from the command line, with a cache of its own."""
    command = [sys.executable, "-m", "mesbg_stats", "battle", "minas-tirith", "mordor", "--trials", "1"]
    command += ["--scenario", "Domination"]
    own = {"NUMBA_CACHE_DIR": str(inputs.scratch / "battles"), "MESBG_DATA_DIR": str(inputs.scratch / "no-data")}
    subprocess.run(command, check=True, capture_output=True, env=os.environ | own)


def table(inputs: Inputs) -> Rows:
    yield ["Battles", "Seconds", "× the first", "Speed on two threads ÷ one"]
    threads = numba.get_num_threads()
    first = 0.0
    m.battle("F3", "F3", trials=1)
    for name, times, trials, setting in MATCHES:
        by_threads = []
        for count in (1, min(2, threads)):
            numba.set_num_threads(count)
            fight = partial(m.battle, army(GONDOR, times), army(ISENGARD, times), trials=trials, **setting)
            by_threads.append(seconds(fight, 1) * 10_000 / trials)
        numba.set_num_threads(threads)
        first = first or by_threads[1]
        yield [name, f"{by_threads[1]:.1f}", f"{by_threads[1] / first:.0f}", f"{by_threads[0] / by_threads[1]:.2f}"]
    yield ["The first `mesbg battle`, which compiles", f"{seconds(partial(start, inputs), 1):.0f}", "", ""]
    yield ["A later one, of one battle", f"{seconds(partial(start, inputs)):.1f}", "", ""]
    usual = partial(m.battle, army(GONDOR, 1), army(ISENGARD, 1))
    yield ["The default answer, of 2,400 matched battles", f"{seconds(usual, 1):.1f}", "", ""]
    ours = "field:minas-tirith" if inputs.units else "minas-tirith"
    field = "the field" if inputs.units else "the shipped lists"
    studies: dict[str, Callable[[], object]] = {
        f"`event` against {field} (target: 30)": partial(m.event, ours),
        f"`improve` against {field} (target: 180)": partial(m.improve, ours),
        f"`build-list` at 700 points against {field} (target: 300)": partial(m.build_list, "Kingdom of Rohan", 700),
    }
    for name, study in studies.items():
        yield [name, f"{seconds(study, 1):.0f}", "", ""]
