"""Tune the player's weights by self-play. It needs the imported 2024 units.

Each step nudges every weight up or down at random, and plays that player against its opposite in paired battles. The
weights drift towards the winner (SPSA). At the end of a round the new weights meet the old on fresh dice, and replace
them only if a sequential test says that they are better.
"""

import argparse
import re
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np
from self_play import (
    POINTS_A_WIN,
    STRAIGHT_SHARE,
    TUNING_LISTS,
    TUNING_SCENARIOS,
    Player,
    Scores,
    Weights,
    gains,
    mean_and_margin,
    paired,
    pairings,
)

from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.battles.setup.weights import FILE, default_weights
from mesbg_stats.engine.threads import free_threads

# These decide a duel between heroes, so a change to one must also be checked against best play.
FROM_DUELS = (
    *("heroic_strike", "heroic_defence", "heroic_strength", "answer_cost", "fate_life"),
    *("might_dice", "might_share", "might_stakes", "duel_might", "strike_might", "lone_might", "dying_might"),
    *("wipe_out", "might_caution", "heroic_challenge", "keep_answer", "last_might", "might_glut", "free_might"),
    *("might", "declaring", "might_horizon", "spent_might", "hero_caution"),
)
# These are only on or off.
SWITCHES = (
    *("cut_off", "other_side", "own_supplies", "dry_feet", "spare_heroes", "clear_edge", "near_focus", "close_ranks"),
    *("beast_map", "swap_jobs", "lesser_heroes", "guards_it", "both_hands", "squeeze", "good_going", "evade_ground"),
    *("keep_pace", "errand_waits", "lone_riders", "lone_errand", "races", "dead_ends", "heavy_going", "holds_fire"),
    *("second_bearer", "stand_in", "star_hurries", "clears", "bogged", "heroes_stay", "guards_engine"),
    *("closes_in", "beast_lane", "new_runners", "passes_strays", "round_stars"),
)
# Self-play is all but indifferent to these, and a person who watches is not.
FROM_REPLAYS = (
    *("star", "star_idle", "outmatched", "beast_room", "banner_back", "porter", "outrun", "seeker"),
    *("straying", "banner_duty", "archers_back", "outclassed", "magnet", "march"),
    *("on_the_way", "too_late", "flees", "stars_last", "banner_free", "march_split", "last_pull", "banner_post"),
    *("suspect", "least_sweep", "shelter", "caster_back", "caster_shelter", "surplus"),
    *("riders_move", "pinned", "mainstay", "star_stays", "bearer_idle"),
    *("jostle", "jostle_idle", "seek_place", "seek_crowd", "seek_range"),
    *("on_the_spot", "petty", "busy", "garrison", "garrison_reach", "overwhelm", "outshoots", "telling"),
    *("forlorn", "caster_room", "carrier_back", "seek_back", "few_shots", "camp", "peril", "nerve"),
    *("lane_room", "first_pick", "shut_out", "lane_reach", "jostle_stuck", "star_aside", "star_walks", "foresight"),
    *("flight", "peril_stake", "banner_peril", "errand_nerve", "hoard", "stand_fast", "circling", "seek_enemies"),
    *("blocked_move", "blocked_leash", "escape_move", "scatter", "champion_fed", "fights_near"),
    *("keeps_behind", "last_kills", "sparing", "same_hand", "other_fight", "rallied_stake"),
    *("shy_support", "cornered", "beast_peril", "hero_pins"),
    *("hero_errand", "keeps_safe", "carrier_gap", "keeps_up", "strands", "last_stand"),
    *("mobbed", "open_road", "parting", "met", "survives", "unscathed", "picks_up", "spell_on_carrier"),
    *("way_on", "shy_peril", "frail_back", "big_room", "falls_in", "carrier_nerve", "band_peril"),
    *("stalked", "pile_in", "behind_nerve", "way_out", "creeps", "fighters_flight", "casters_post"),
    *("breaks_through", "beast_runs", "closes_up", "riders_wait", "lead_peril"),
    *("shot_peril", "near_a_hero", "engine_room", "lingering", "too_soon", "stake_back", "rejoins", "hunting"),
    *("least_quarry", "lone_back"),
)
# These say how long the search for a path may take, and self-play does not count the time.
EFFORT = ("charge_window", "more_tries", "swerves", "berths")
# Nor is it for self-play to say what an order means.
FIXED = ("hunted", "hunted_charge", *EFFORT, *FROM_DUELS, *FROM_REPLAYS, *SWITCHES)
NUDGE = 0.45  # in the logarithm of a weight, as are the next two
RATE = 0.012
FURTHEST = 1.2  # that one round may move it
PAIRS_A_STEP = 4
STEPS_AT_ONCE = 16
LEAST_GAIN = 0.015
MOST_PAIRS = 6000


def scaled(weights: Weights, names: Sequence[str], logarithms: Scores) -> dict[str, float]:
    changed = {name: float(weights[name] * np.exp(each)) for name, each in zip(names, logarithms, strict=True)}
    return {**weights, **changed}


def step(matchup: Matchup, up: Weights, down: Weights, first: int, seed: int) -> float:
    """How much better one player does than the other."""
    wins, lead = paired(matchup, Player(up), Player(down), range(first, first + PAIRS_A_STEP), seed)
    return float(np.mean(wins - 0.5 + lead / POINTS_A_WIN))


def climb(executor: Executor, matchups: Sequence[Matchup], weights: Weights, steps: int, seed: int) -> Weights:
    """Gives the mean of the last third of the way, which is steadier than its end."""
    random = np.random.default_rng(seed)
    names = [name for name in weights if name not in FIXED]
    moved = np.zeros(len(names))
    way = []
    for _ in range(steps // STEPS_AT_ONCE):
        signs = random.choice([-1.0, 1.0], (STEPS_AT_ONCE, len(names)))
        tasks = [
            executor.submit(
                step,
                matchups[int(random.integers(len(matchups)))],
                scaled(weights, names, moved + NUDGE * sign),
                scaled(weights, names, moved - NUDGE * sign),
                int(random.integers(1, 10**6)),
                seed,
            )
            for sign in signs
        ]
        results = np.array([task.result() for task in tasks])
        moved = np.clip(moved + RATE * results @ signs, -FURTHEST, FURTHEST)
        way.append(moved)
    tuned = scaled(weights, names, np.mean(way[2 * len(way) // 3 :], axis=0))
    return {name: float(f"{value:.3g}") for name, value in tuned.items()}


def write(weights: Weights) -> None:
    text = FILE.read_text(encoding="utf-8")
    for name, value in weights.items():
        text = re.sub(rf"^{name} = \S+", f"{name} = {value}", text, flags=re.MULTILINE)
    FILE.write_text(text, encoding="utf-8")


def tune(executor: Executor, matchups: Sequence[Matchup], rounds: int, steps: int, seed: int) -> Weights:
    """Each round that gains is written to the weights' file at once."""
    weights = default_weights()
    for number in range(rounds):
        tuned = climb(executor, matchups, weights, steps, seed + number)
        accepted, found = gains(
            executor, matchups, Player(tuned), Player(weights), LEAST_GAIN, MOST_PAIRS, 1000 * (seed + number)
        )
        mean, margin = mean_and_margin(found)
        print(
            f"{'Accepted' if accepted else 'Rejected'}: {mean:.1%} ± {margin:.1%} in {len(found):,} pairs", flush=True
        )
        if accepted:
            weights = tuned
            write(weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=8000, help=f"in a round; each is {2 * PAIRS_A_STEP} battles")
    parser.add_argument("--pairings", type=int, default=48)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--dask", metavar="ADDRESS", help="of a scheduler, in place of this computer's threads")
    given = parser.parse_args()
    matchups = pairings(TUNING_LISTS, TUNING_SCENARIOS, given.pairings, given.seed, STRAIGHT_SHARE)
    executor: Executor = ThreadPoolExecutor(free_threads())
    if given.dask:
        from distributed import Client

        executor = Client(given.dask).get_executor()  # type: ignore[no-untyped-call]
    with executor:
        tune(executor, matchups, given.rounds, given.steps, given.seed)


if __name__ == "__main__":
    main()
