"""Hold compiled combat to the exact answer, over random fights and volleys.

    python analysis/differential.py [FIGHTS]

It uses whatever unit data is imported, and prints the table of docs/compiled-combat.md.
The fights with the widest gaps go to standard error.
"""

import sys
import warnings
from collections.abc import Iterable, Iterator
from random import Random
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from mesbg_stats import BadInput, Impossible, TooLargeWarning, fight, parse_model, shoot
from mesbg_stats.combat.compiled.codes import Fact
from mesbg_stats.combat.compiled.dice import seed_dice
from mesbg_stats.combat.compiled.records import Dice, Models, Rules, new_models
from mesbg_stats.combat.compiled.shots import gets_past, hits, land_shot, shots
from mesbg_stats.combat.compiled.state import enter
from mesbg_stats.combat.fights import CompiledFight
from mesbg_stats.combat.tables import Tables
from mesbg_stats.engine.records import new_record
from mesbg_stats.models.catalogue import catalogue_for
from mesbg_stats.models.model import Model
from mesbg_stats.phases.fight.declarations import FIGHT_HOOKS
from mesbg_stats.phases.fight.pairing import paired_off
from mesbg_stats.phases.fight.rounds import Fight
from mesbg_stats.phases.terms import Terms
from mesbg_stats.rulebook.editions import edition_named

TRIALS = 40_000
BEST_SEED = 5309  # other fights than those on which the rehearsal was designed
TO_THE_DEATH = 100  # rounds
EVENTS = ("a_wins", "a_slain", "b_slain", "a_unhorsed", "b_unhorsed")
PREVAILING = ("a_prevails", "b_prevails")
MEASURES = ("a_wounds", "b_wounds", "a_losses", "b_losses")
SITUATIONS = ("charging", "charging", "near banner", "trapped", "prone", "two-handed", "shielding", "in shieldwall")
RARE = ("at the mount", "Rend", "Hurl", "behind barrier", "Heroic Strike", "Heroic Defence", "Heroic Strength")
SPECIAL_STRIKES = ("Feint", "Stab", "Piercing Strike", "Bash", "Stun", "Whirl")


class Compared(NamedTuple):
    text: str
    gap: float  # the largest between two chances
    errors: float  # the largest between two chances or means, in standard errors
    left_out: tuple[str, ...] = ()  # the rules that compiled play says that it does not play
    prevailing: "Compared | None" = None  # the same fight, compared only in who is alone left standing


class Draw:
    """Random models, from the units that an edition has."""

    def __init__(self, seed: int, edition: str) -> None:
        self.random, self.edition = Random(seed), edition
        profiles = catalogue_for(edition_named(edition)).units.values()
        self.units = [each for each in sorted({each.name for each in profiles}) if self.reads(each)]
        self.spears = [each for each in self.units if parse_model(each, edition).has("Warrior")]
        self.archers = [each for each in self.units if any(part.missile for part in parse_model(each, edition).parts)]

    def reads(self, text: str) -> bool:
        try:
            return bool(parse_model(text, self.edition))
        except (BadInput, Impossible):
            return False

    def model(self, units: list[str], parts: tuple[str, ...]) -> str:
        """A unit with some of its own options, and perhaps some of these parts."""
        text = self.random.choice(units)
        profile = parse_model(text, self.edition).profile
        options = [option.name for option in profile.options] if profile else []
        for pool in (options, options, parts, parts):
            if pool and self.random.random() < 0.4 and self.reads(more := f"{text} + {self.random.choice(pool)}"):
                text = more
        return text

    def side(self) -> list[str]:
        parts = (*SITUATIONS, *SITUATIONS, *RARE, *(SPECIAL_STRIKES if self.edition != "2024" else ()))
        side = [self.model(self.units, parts)]
        if self.random.random() < 0.3:
            side.append(self.model(self.spears, ("banner", "charging")))
        if self.random.random() < 0.3:
            side.append(f"{self.random.choice(self.spears)} + spear + supporting")
        return side

    def models(self, texts: list[str]) -> list[Model]:
        return [parse_model(text, self.edition) for text in texts]


def has_a_choice(model: Model) -> bool:
    """Whether it has an option, which the exact answer solves and compiled play takes by rule of thumb."""
    effects = (effect for hook in FIGHT_HOOKS for effect in model.effects.get(hook, ()))
    return any(effect.option and effect.hook != "instead of strikes" for effect in effects)


def compare(text: str, exact: Any, played: dict[str, Any], weights: Any) -> Compared:
    """`played` holds each event's or measure's value in each ending."""
    gap = errors = 0.0
    for name, values in played.items():
        event = name in (*EVENTS, *PREVAILING, "slain", "unhorsed")
        expected, found = exact.chance(name) if event else exact.mean(name), np.average(values, weights=weights)
        spread = max(np.average((values - found) ** 2, weights=weights), abs(found - expected), 4 / TRIALS)
        gap = max(gap, abs(found - expected) * event)
        errors = max(errors, abs(found - expected) / (spread / TRIALS) ** 0.5)
    return Compared(text, gap, errors)


def compare_fight(a: list[Model], b: list[Model], rounds: int, play: str, seed: int = 1) -> Compared:
    a, b = map(list, paired_off(a, b)[0])  # compiled code plays one combat
    with warnings.catch_warnings():
        warnings.simplefilter("error", TooLargeWarning)
        exact = fight(a, b, rounds, play, method="exact")
    text = f"{'; '.join(map(str, a))} | {'; '.join(map(str, b))} | {rounds}"
    if play == "no-might":
        a, b = ([each.without_might for each in side] for side in (a, b))
    compiled = CompiledFight(Fight(Terms(a[0].edition), a, b).line_up, rounds, play)
    tally = compiled.tally(TRIALS, seed)
    played = {name: np.array([getattr(ending, name) for ending, _ in tally], float) for name in (*EVENTS, *MEASURES)}
    outcomes = {name: np.array([ending.outcome == name for ending, _ in tally], float) for name in PREVAILING}
    counts = list(tally.values())
    prevailing = compare(text, exact, outcomes, counts)._replace(left_out=compiled.not_modelled)
    return compare(text, exact, played, counts)._replace(left_out=compiled.not_modelled, prevailing=prevailing)


def fights(count: int, play: str, edition: str = "2024", seed: int = 1, choices: bool = False) -> Iterator[Compared]:
    """So many legal fights that can be solved. Unless play is "no-might", somebody in each has Might."""
    draw = Draw(seed, edition)
    while count:
        try:
            a, b, rounds = draw.models(draw.side()), draw.models(draw.side()), draw.random.choice((1, 2, 3))
            if any(map(has_a_choice, a + b)) == choices and (play == "no-might" or any(each.might for each in a + b)):
                yield compare_fight(a, b, rounds, play, count)
                count -= 1
        except (BadInput, Impossible, TooLargeWarning):
            continue


def pairs_of_heroes(count: int, seed: int) -> Iterator[Compared]:
    """So many fights to the death that can be solved, between any two heroes with some of their options."""
    draw = Draw(seed, "2024")
    heroes = [each for each in draw.units if parse_model(each, draw.edition).has("Hero")]
    while count:
        try:
            a, b = draw.models([draw.model(heroes, ()), draw.model(heroes, ())])
            yield compare_fight([a], [b], TO_THE_DEATH, "best", count)
            count -= 1
        except (BadInput, Impossible, TooLargeWarning):
            continue


def in_who_prevails(every: Iterable[Compared]) -> Iterator[Compared]:
    return (each.prevailing for each in every if each.prevailing)


@njit  # type: ignore[untyped-decorator]
def shoot_often(rules: Rules, dice: Dice, models: Models, facts: int, obstacles: int, left: Any) -> None:
    archer, target = models[0], models[1]
    for trial in range(len(left)):
        seed_dice(dice, 1, trial)
        enter(rules, archer, 0)
        enter(rules, target, 1)
        archer.facts |= facts
        for _ in range(shots(rules, archer)):
            on_its_way = target.wounds > 0 and hits(rules, dice, archer, target)
            for _ in range(obstacles):
                on_its_way = on_its_way and gets_past(rules, dice, archer, target, 4)
            if on_its_way:
                land_shot(rules, dice, archer, target)
        left[trial, 0], left[trial, 1] = target.wounds, target.kind


def volleys(count: int, edition: str = "2024", seed: int = 1) -> Iterator[Compared]:
    """One model's shots, without Might, as a battle takes them."""
    draw = Draw(seed, edition)
    while count:
        texts = draw.model(draw.archers, ()), draw.model(draw.units, ("in shieldwall", "Elven cloak"))
        moved, obstacles = draw.random.random() < 0.3, draw.random.choice((0, 0, 1, 2))
        archer, target = (each.without_might for each in draw.models(list(texts)))
        tables = Tables(Terms(archer.edition), [archer], [target], ("eager", "eager"))
        if archer.options or target.options or any("cast" not in each for each in tables.not_modelled):
            continue
        if "siege" in archer.effects:  # its shots scatter, which only a battle's own rules play
            continue
        try:
            exact = shoot(archer.given(*["moved"] * moved), target, in_the_way=[4] * obstacles, method="exact")
        except Impossible:
            continue
        left = np.zeros((TRIALS, 2), np.int64)
        shoot_often(tables.rules, new_record(Dice), new_models(2), Fact.MOVED.value if moved else 0, obstacles, left)
        played = {
            "slain": 1.0 * (left[:, 0] == 0),
            "wounds": target.wounds - left[:, 0],
            "unhorsed": 1.0 * (left[:, 1] != 1),
        }
        yield compare(f"{' | '.join(texts)} | moved {moved} | {obstacles} In The Way", exact, played, None)
        count -= 1


def row(title: str, every: Iterable[Compared]) -> str:
    """A fight with a rule that is named as left out is counted, but its gap is not."""
    every = list(every)
    found = sorted((each for each in every if not each.left_out), key=lambda each: each.gap)
    gaps = [100 * each.gap for each in found]
    figures = (f"{gap:.1f}" for gap in (median(gaps), gaps[len(gaps) * 95 // 100], gaps[-1]))
    counts = len(found), len(every) - len(found), sum(each.errors > 5 for each in found)
    for each in found[:-4:-1]:
        print(f"{title}, {100 * each.gap:.1f} points: {each.text}", file=sys.stderr)
    return f"| {' | '.join([title, *map(str, counts), *figures])} |"


def rows_of_best_play(count: int) -> Iterator[str]:
    found = list(fights(count, "best", seed=BEST_SEED))
    yield row("Fights with Might, `best`", found)
    yield row("The same fights, only in who prevails", in_who_prevails(found))
    pairs = pairs_of_heroes(count, BEST_SEED)
    yield row("Two heroes to the death, `best`, only in who prevails", in_who_prevails(pairs))


def main(count: int = 300) -> None:
    print("| Play | Compared | A rule left out | Past 5 standard errors | Median gap | 95th percentile | Largest |")
    print("| --- | --: | --: | --: | --: | --: | --: |")
    for title, found in {
        "Fights without Might": fights(count, "no-might"),
        "Fights with Might, `eager`": fights(count, "eager"),
        "Shots without Might": volleys(count // 2),
        "Fights without Might, with a rule that leaves a choice": fights(count // 6, "no-might", choices=True),
    }.items():
        print(row(title, found), flush=True)
    for line in rows_of_best_play(count // 3):
        print(line, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
