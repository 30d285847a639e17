"""Measure the player, on the lists and scenarios that are kept out of its tuning. It needs the imported 2024 units."""

import argparse
import random
import tomllib
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from self_play import (
    KEPT_OUT_LISTS,
    KEPT_OUT_SCENARIOS,
    LISTS,
    SCENARIOS,
    USUAL,
    Player,
    Scores,
    mean_and_margin,
    paired,
    pairings,
    prepared,
    scores,
)

import mesbg_stats as m
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.forces import Duty, Force, Troop, force_of, is_hero
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.engine.threads import free_threads

UNTUNED = Path(__file__).with_name("untuned-weights.toml")
SEED = 77
OPPONENTS = 3
BATTLES = range(1, 97)  # against each opponent
ORDERS = ("hold", "advance", "skirmish until turn 4", "heroes together", "deploy left", "deploy right")
DUELS = 40
DUEL_SEED = 78  # other pairs than those to which the weights were fitted


def against_untuned(executor: Executor) -> Iterator[str]:
    untuned = Player(tomllib.loads(UNTUNED.read_text(encoding="utf-8")))
    for name, scenarios in (("all", SCENARIOS), ("the kept-out", KEPT_OUT_SCENARIOS)):
        mirrors = [prepared(each, each, Field(scenario=scenarios)) for each in KEPT_OUT_LISTS]
        found = list(executor.map(lambda matchup: paired(matchup, USUAL, untuned, range(1, 241), SEED)[0], mirrors))
        mean, margin = mean_and_margin(np.concatenate(found))
        yield f"Against the same list with untuned weights, in {name} scenarios: {mean:.1%} ± {margin:.1%}"
        yield ", ".join(f"{each.stem} {wins.mean():.0%}" for each, wins in zip(KEPT_OUT_LISTS, found, strict=True))


def opponents_of(place: int) -> list[Path]:
    return [KEPT_OUT_LISTS[(place + 1 + 3 * step) % len(KEPT_OUT_LISTS)] for step in range(OPPONENTS)]


def results(executor: Executor, matchups: Sequence[Matchup], orders: Callable[[Matchup], str], seed: int) -> Scores:
    found = executor.map(lambda each: scores(each, Player({}, orders(each)), USUAL, BATTLES, seed)[0], matchups)
    return np.concatenate(list(found))


def general_of(matchup: Matchup) -> str:
    return matchup.models[matchup.setup.entries[matchup.setup.rosters[1].general].kind].name


def best_orders(executor: Executor) -> Iterator[str]:
    """The best is picked on one seed, and its gain is measured on another."""
    choices: dict[str, Callable[[Matchup], str]] = {order: lambda _, order=order: order for order in ORDERS}  # type: ignore[misc]
    choices["hunt the General"] = lambda matchup: f"hunt {general_of(matchup)}"
    choices["avoid the General"] = lambda matchup: f"avoid {general_of(matchup)}"
    for place, army in enumerate(KEPT_OUT_LISTS):
        matchups = [prepared(army, enemy, Field()) for enemy in opponents_of(place)]
        best = max(choices, key=lambda name: results(executor, matchups, choices[name], SEED).mean())
        gain = results(executor, matchups, choices[best], SEED + 1) - results(
            executor, matchups, lambda _: "", SEED + 1
        )
        yield "{}: {}, {:+.1%} ± {:.1%}".format(army.stem, best, *mean_and_margin(gain))


def without(force: Force, fits: Callable[[Troop], bool], change: Callable[[Troop], Troop], every: bool) -> Force | None:
    """A force with the first troop that fits changed, or with every one; or None if none fits."""
    places = [place for place, troop in enumerate(force.troops) if fits(troop)]
    chosen = places if every else places[:1]
    troops = [change(troop) if place in chosen else troop for place, troop in enumerate(force.troops)]
    return replace(force, troops=tuple(troop for troop in troops if troop.number)) if places else None


def lessened(force: Force) -> dict[str, Force | None]:
    def dropping(part: str) -> Callable[[Troop], Troop]:
        return lambda troop: troop._replace(model=m.parse_model(f"{troop.model.text} + no {part}"))

    def on_foot(troop: Troop) -> Troop:
        return troop._replace(model=replace(troop.model.on_foot, text=f"{troop.model.text} on foot"))

    return {
        "a hero's mount": without(force, lambda each: is_hero(each.model) and bool(each.model.mount), on_foot, False),
        "spears": without(force, lambda each: each.model.has("spear"), dropping("spear"), True),
        "a banner": without(force, lambda each: each.model.has("banner"), dropping("banner"), False),
        "a model": without(
            force, lambda each: not is_hero(each.model), lambda each: each._replace(number=each.number - 1), False
        ),
    }


def throwing_away(executor: Executor) -> Iterator[str]:
    for place, army in enumerate(KEPT_OUT_LISTS):
        force = force_of(army, "2024")
        found = {}
        for name, each in {"": force, **lessened(force)}.items():
            if each:
                matchups = [prepared(each, enemy, Field()) for enemy in opponents_of(place)]
                found[name] = np.concatenate(
                    [results(executor, matchups, lambda _: "", SEED + more) for more in (0, 1)]
                )
        whole = found.pop("")
        gains = ("{} {:+.1%} ± {:.1%}".format(name, *mean_and_margin(each - whole)) for name, each in found.items())
        yield f"{army.stem}: {'; '.join(gains)}"


def duel_pairs() -> Iterator[tuple[str, str, float]]:
    """Heroes on foot from the field's lists, with no bow or spell, and the first's chance under best play."""
    heroes = {
        troop.model.name
        for army in LISTS
        for troop in force_of(army, "2024").troops
        if is_hero(troop.model) and troop.duty is Duty.NONE
    }
    plain = [m.parse_model(name) for name in sorted(heroes)]
    names = [each.name for each in plain if not (each.powers or each.mount or any(part.missile for part in each.parts))]
    pairs = list(combinations(names, 2))
    random.Random(DUEL_SEED).shuffle(pairs)
    for a, b in pairs:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            try:
                best = m.fight(f"{a} + Fearless", f"{b} + Fearless", rounds=100, play="best", method="exact")
            except (m.BadInput, Warning):
                continue
        if not best.not_modelled:
            yield f"{a} + Fearless", f"{b} + Fearless", best.chance("a_prevails")


def duels(executor: Executor) -> Iterator[str]:
    gaps = []
    for _, (a, b, best) in zip(range(DUELS), duel_pairs(), strict=False):
        fought = m.battle(a, b, "open 2", turns=100, stances=("advance", "advance"), trials=3000)
        gaps.append(abs(fought.chance("b_quartered") - best))
    median, high = np.percentile(gaps, [50, 95])
    yield f"Gap from best play in {DUELS} duels: median {median:.1%}, 95th percentile {high:.1%}"


def league(executor: Executor) -> Iterator[str]:
    matchups = pairings(LISTS, SCENARIOS, 5 * len(LISTS), SEED)
    played: list[Any] = list(executor.map(lambda each: play(each, range(1, 49), SEED).outcomes, matchups))
    rates: dict[str, list[float]] = {}
    for matchup, outcomes in zip(matchups, played, strict=True):
        for side, name in enumerate(matchup.names):
            rates.setdefault(name, []).append(
                float((outcomes.winner == side).mean() + (outcomes.winner < 0).mean() / 2)
            )
    means = {name: float(np.mean(each)) for name, each in rates.items()}
    points = np.concatenate([outcomes.victory_points[outcomes.winner >= 0] for outcomes in played])
    draws = np.mean([(outcomes.winner < 0).mean() for outcomes in played])
    yield f"Spread of win rates {np.std(list(means.values())):.1%}; draws {draws:.1%}"
    yield f"Victory Points of winner and loser: {points.max(axis=1).mean():.1f} and {points.min(axis=1).mean():.1f}"
    yield ", ".join(f"{name} {rate:.0%}" for name, rate in sorted(means.items(), key=lambda each: each[1]))


MEASURES = {each.__name__: each for each in (against_untuned, best_orders, throwing_away, duels, league)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"of {', '.join(MEASURES)}; or else all")
    with ThreadPoolExecutor(free_threads()) as executor:
        for name in parser.parse_args().measures or MEASURES:
            for line in MEASURES[name](executor):
                print(line, flush=True)


if __name__ == "__main__":
    main()
