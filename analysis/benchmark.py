"""Measure the package beside its baselines in one run, and print the tables of docs/performance.md.

python analysis/benchmark.py [--units NOW-FOR-WRATH-2024.json --army A-700-POINT-LIST]
"""

import argparse
import compileall
import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import baselines
import numba
import probes

import mesbg_stats as m

TRIALS = 300_000_000
HERO = "F6 S4 D6 A3 W3 Might3 Fate3"
QUESTIONS: dict[str, tuple[Callable[..., m.Result], str]] = {
    "swim": (partial(m.swim, "heavy armour + shield", 9), "crossed"),
    "climb": (partial(m.climb, "D5 W2 Fate1", 9), "crossed"),
    "fall": (partial(m.fall, "D5 W2 Fate1", 8), "slain"),
    "wound": (partial(m.wound, "S4 A3", "D6 W2 Fate1"), "slain"),
    "fight": (partial(m.fight, "F4 A2 D5", "F3 A2 D5"), "b_slain"),
}
FIGHTS = {
    "One round, 8 dice a side from one model each, Might 3 on both": (0.25, "F5 A8 Might3", "F5 A8 Might3", 1),
    "One round, a hero and five warriors a side": (0.25, [HERO, "5x F4 D6"], [HERO, "5x F3 S4 D5"], 1),
    "The same, with banners and Heroic Strikes": (
        0.25,
        [f"{HERO} + near banner + Heroic Strike", "5x F4 D6"],
        [f"{HERO} + near banner + Heroic Strike", "5x F3 S4 D5"],
        1,
    ),
    "One round, two heroes and two warriors a side": (0.25, [f"2x {HERO}", "2x F4 D6"], [f"2x {HERO}", "2x F3 D5"], 1),
    "Two heroes to the death": (5, HERO, HERO, 100),
    "A hero against six warriors, 10 rounds": (5, HERO, "6x F3 D5", 10),
}
BARE_START = "import numba, pandas\n@numba.njit(cache=True)\ndef add(x):\n    return x + 1\nadd(1)\n"
PEAK = (  # not from getrusage, whose peak a process inherits from its parent
    "import mesbg_stats as m; m.climb('D5 W2 Fate1', 9, trials={});"
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
)

Rows = Iterator[list[str]]


def seconds(work: Callable[[], Any], repeats: int = 3, fresh: bool = False) -> float:
    """The best of some runs. `fresh` forgets every solved game before each."""
    times = []
    for _ in range(repeats):
        if fresh:
            probes.forget_solved_games()
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def same_game(ours: float, theirs: float, within: float = 0.005) -> None:
    assert abs(ours - theirs) < within, f"a baseline gives {theirs}, not {ours}"


def simulation() -> Rows:
    yield ["Simulated", "Million trials a second", "× numba loop", "× NumPy", "× plain Python", "Two threads ÷ one"]
    threads = numba.get_num_threads()
    for name, (ask, event) in QUESTIONS.items():
        rivals: dict[int, Callable[[int], float]] = {
            30_000_000: baselines.in_numba(name),
            1_000_000: partial(baselines.in_numpy, name),
            200_000: partial(baselines.in_python, name),
        }
        for rival in rivals.values():
            same_game(ask().chance(event), rival(200_000))
        rate = TRIALS / seconds(partial(ask, trials=TRIALS), 5, fresh=True)
        ratios = [rate * seconds(partial(rival, trials), 2) / trials for trials, rival in rivals.items()]
        by_threads = []
        for count in (1, min(2, threads)):
            numba.set_num_threads(count)
            by_threads.append(seconds(partial(ask, trials=4 * TRIALS), 5))
        numba.set_num_threads(threads)
        yield [
            name,
            f"{rate / 1e6:,.0f}",
            *(f"{ratio:,.0f}" for ratio in ratios),
            f"{by_threads[0] / by_threads[1]:.2f}",
        ]


def exact_climb(height: int) -> float:
    return m.climb("D5 W2 Fate1", height, method="exact").chance("crossed")


def exact_wound(attacks: int, wounds: int, fate: int) -> float:
    return m.wound(f"S4 A{attacks}", f"D6 W{wounds} Fate{fate}", method="exact").chance("slain")


def exact_duel(ours: int, theirs: int) -> float:
    return m.fight(f"F4 A{ours}", f"F3 A{theirs}", method="exact").chance("a_wins")


def exact() -> Rows:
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
        ours, theirs = 0.0, 0.0
        for case in cases:
            same_game(ask(*case), rival(*case), 1e-9)
            ours += seconds(partial(ask, *case), 30, fresh=True) / len(cases)
            theirs += seconds(partial(rival, *case), 30) / len(cases)
        yield [name, f"{ours * 1e3:.2f}", f"{theirs * 1e3:.2f}", f"{theirs / ours:.1f}"]


def swim_sweep(widths: str) -> None:
    models = ["Warrior of Minas Tirith", "Dwarf Warrior", "Rider of Rohan", "Mordor Orc Warrior", "Uruk-hai Scout"]
    m.sweep("swim", models, widths, parts=["shield", "banner", "heavy armour"], trials=10_000_000)


def run(*command: str) -> str:
    return subprocess.run([sys.executable, *command], check=True, capture_output=True, text=True).stdout


def overheads(scratch: Path) -> Rows:
    yield ["Work", "Measured", "Beside", "Ratio"]
    runs = []
    for _ in range(3):
        with probes.kernel_seconds() as spent:
            runs.append((seconds(partial(swim_sweep, "1..13:0.5"), 1, fresh=True), sum(spent)))
    whole, in_kernel = min(runs)[0], min(runs)[1] / numba.get_num_threads()
    yield [
        "Swim sweep, 1,000 cells of 10 million trials",
        f"{whole:.2f} s",
        f"{in_kernel:.2f} s in the kernel",
        f"{whole / in_kernel:.2f}",
    ]
    tenfold = seconds(partial(swim_sweep, "1..13.45:0.05"), 1, fresh=True)
    yield ["Ten times the cells", f"{tenfold:.1f} s", f"{whole:.2f} s", f"{tenfold / whole:.1f}"]
    compileall.compile_dir(Path(m.__file__).parent, quiet=1)  # as installing it does
    (scratch / "bare.py").write_text(BARE_START)
    bare = seconds(partial(run, str(scratch / "bare.py")), 6)
    ours = seconds(partial(run, "-m", "mesbg_stats", "swim", "Warrior of Minas Tirith", "--width", "6"), 6)
    yield [
        "A second run of `mesbg swim`",
        f"{ours:.2f} s",
        f"{bare:.2f} s for pandas and a cached numba call",
        f"{ours / bare:.2f}",
    ]
    if sys.platform == "linux":
        small, large = (int(run("-c", PEAK.format(10**power))) / 1024 for power in (6, 10))
        yield ["Peak memory at 10^10 trials", f"{large:.0f} MB", f"{small:.0f} MB at 10^6", f"{large / small:.2f}"]
    threads, dice = numba.get_num_threads(), int(1.75 * TRIALS)
    numba.set_num_threads(1)
    rolled = seconds(partial(QUESTIONS["swim"][0], trials=TRIALS), 5)
    numba.set_num_threads(threads)
    raw = seconds(partial(probes.generate, dice), 5)
    yield [
        "Dice a second on one thread (swim)",
        f"{dice / rolled / 1e9:.1f} billion",
        f"{dice / raw / 1e9:.1f} billion from the bare generator",
        f"{raw / rolled:.2f}",
    ]
    vector, every = probes.vector_instructions()
    yield ["Vector instructions in the hot loop", str(vector), f"{every} in all", f"{vector / every:.2f}"]


def budgets(units: Path | None, army: Path | None) -> Rows:
    yield ["Work, exact and from nothing", "Seconds", "Budget"]
    for name, (budget, a, b, rounds) in FIGHTS.items():
        yield [name, f"{seconds(partial(m.fight, a, b, rounds, method='exact'), 3, fresh=True):.2f}", f"{budget}"]
    if units:
        m.import_units(units)
    if army:
        read = m.read_army(army)
        yield [
            f"The audit of a {read.points}-point list",
            f"{seconds(partial(m.audit, army), 1, fresh=True):.2f}",
            "10",
        ]
    for opponent in ("Warrior of Minas Tirith + shield", "Boromir of Gondor"):
        spent = seconds(partial(m.rank, opponent), 1, fresh=True)
        yield [f"All {len(m.rank(opponent))} units against {opponent}", f"{spent:.2f}", "15"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=Path, help="unit data to rank; without it, the shipped profiles")
    parser.add_argument("--army", type=Path, help="an army list to audit")
    arguments = parser.parse_args()
    versions = f"Python {platform.python_version()}, numba {numba.__version__}"
    print(f"{platform.machine()}, {numba.get_num_threads()} threads, {versions}")
    with TemporaryDirectory() as scratch:
        os.environ["MESBG_DATA_DIR"] = scratch
        for table in (simulation(), exact(), overheads(Path(scratch)), budgets(arguments.units, arguments.army)):
            header = next(table)
            print(f"\n| {' | '.join(header)} |\n| --- |{' --: |' * (len(header) - 1)}")
            for row in table:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
