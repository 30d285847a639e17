"""Fights and rankings, each from nothing and with the default play, beside their budgets."""

import json
import subprocess
import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from probes import forget_solved_games, until_it_gives_way
from timing import Inputs, Rows, seconds

import mesbg_stats as m

HERO = "F6 S4 D6 A3 W3 Might3 Fate3"
STRIKER = f"{HERO} + near banner + Heroic Strike"
ARAGORN = "Aragorn, King Elessar"
STRIDER = "Aragorn (Strider) + Anduril"
WITCH_KING = "The Witch-King of Angmar C + Fell Beast + charging"
COMPANY = [ARAGORN, "Boromir of Gondor", "4x Warrior of Minas Tirith + shield"]
Fights = dict[str, tuple[float, Any, Any, int]]  # each one's budget in seconds, its sides and its rounds
FIGHTS: Fights = {
    "One round, 8 dice and 3 Might a side": (0.25, "F5 A8 Might3", "F5 A8 Might3", 1),
    "One round, a hero and five warriors a side": (0.25, [HERO, "5x F4 D6"], [HERO, "5x F3 S4 D5"], 1),
    "The same, with banners and Heroic Strikes": (0.25, [STRIKER, "5x F4 D6"], [STRIKER, "5x F3 S4 D5"], 1),
    "One round, two heroes and two warriors a side": (
        0.54,
        [f"2x {HERO}", "2x F4 D6"],
        [f"2x {HERO}", "2x F3 D5"],
        1,
    ),
    "Two heroes to the death": (0.46, HERO, HERO, 100),
    "A hero against six warriors, 10 rounds": (5, HERO, "6x F3 D5", 10),
}
FAMOUS_FIGHTS: Fights = {  # these need the unit data
    "Treebeard against a Dragon, to the death": (2, "Treebeard", "Dragon", 100),
    "Aragorn against the Witch-king on a Fell Beast, to the death": (5, STRIDER, WITCH_KING, 100),
    "Aragorn, Boromir and four warriors against the Balrog, 3 rounds": (5, COMPANY, "Balrog", 3),
    "The same, 100 rounds": (5, COMPANY, "Balrog", 100),
}
LONG_ROUTE = ", ".join(["open 3.3, river 2.7, wall 1, cliff 4.1, gap 2 depth 4"] * 10)
TOO_LARGE: dict[str, Callable[[], Any]] = {
    "a hero's route of 50 legs": partial(m.cross, HERO, LONG_ROUTE, turns=100, method="exact"),
    "a volley of 100 at 100 heroes": partial(m.shoot, "100x Sv3 + bow", f"100x {HERO}", method="exact"),
    "a fight of five heroes against one": partial(m.fight, f"5x {HERO}", HERO, 100, method="exact"),
}
PEAK = (  # not from getrusage, whose peak a process inherits from its parent
    "import json, sys, mesbg_stats as m; m.fight(*json.loads(sys.argv[1]), method='exact');"
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
)


def fight_row(name: str, budget: float, *arguments: Any) -> list[str]:
    """The first run is not timed, since it may load compiled code."""
    ask = partial(m.fight, *arguments, method="exact")
    with warnings.catch_warnings(action="ignore", category=m.TooLargeWarning):
        trials, spent = ask().trials, seconds(ask, 2, forget_solved_games)
    peak = ""
    if sys.platform == "linux":
        done = subprocess.run([sys.executable, "-c", PEAK, json.dumps(arguments)], check=True, capture_output=True)
        peak = f"{int(done.stdout) / 1024:.0f}"
    return [name, f"{trials:,} trials" if trials else "exact", f"{spent:.2f}", f"{budget}", peak]


def table_row(name: str, budget: float, work: Callable[[], Any], method: str = "exact") -> list[str]:
    return [name, method, f"{seconds(work, 1, forget_solved_games):.2f}", f"{budget}", ""]


def table(inputs: Inputs) -> Rows:
    yield ["Work, from nothing", "Method", "Seconds", "Budget", "Peak MB"]
    for name, fight in (FIGHTS | FAMOUS_FIGHTS if inputs.units else FIGHTS).items():
        yield fight_row(name, *fight)
    for name, ask in TOO_LARGE.items():
        yield table_row(f"Until {name} turns to simulation", 2, partial(until_it_gives_way, ask), "")
    if inputs.army:
        points = m.read_army(inputs.army).points
        yield table_row(f"The audit of a {points}-point list", 10, partial(m.audit, inputs.army))
    rankings = [("Warrior of Minas Tirith + shield", 1), ("Boromir of Gondor", 1), (ARAGORN, 3)]
    units = len(m.rank(rankings[0][0]))
    for opponent, rounds in rankings if inputs.units else rankings[:1]:
        command = [sys.executable, "-m", "mesbg_stats", "rank", "--vs", opponent, "--rounds", str(rounds)]
        name = f"`mesbg rank` of {units} units against {opponent}{f', {rounds} rounds' * (rounds > 1)}"
        yield table_row(name, 15, partial(subprocess.run, command, check=True, capture_output=True))
