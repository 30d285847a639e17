"""The generator and the walk, at a thousand million trials."""

from math import sqrt

import numpy as np
import pytest

from mesbg_stats.engine.dice import D6, Then
from mesbg_stats.engine.sampling import dice_lanes
from mesbg_stats.engine.sampling.simulation import BLOCK, simulate
from mesbg_stats.engine.small.game import Game

BILLION = 10**9


def assert_even(counts):
    """Pearson's test, both ways: too even is as suspect as too uneven."""
    counts = np.asarray(counts, float).reshape(-1, np.shape(counts)[-1])
    expected = counts.mean(axis=1, keepdims=True)
    freedom = counts.size - len(counts)
    cube_root = (((counts - expected) ** 2 / expected).sum() / freedom) ** (1 / 3)
    assert abs(cube_root - (1 - 2 / (9 * freedom))) < 4 * sqrt(2 / (9 * freedom))  # Wilson and Hilferty's normal form


def rolled(dice_count, trials, seed):
    tally = simulate(Game(Then(lambda dice: tuple(dice.roll(D6) for _ in range(dice_count)))), trials, seed)
    assert len(tally) == 6**dice_count
    return [count for _, count in sorted(tally.items())]


def words(lanes, lane, count):
    return [word for _ in range(count // 3) for word in dice_lanes.three_words(lanes, lane)]


@pytest.mark.parametrize("lane", [0, 1, dice_lanes.LANES - 1])
def test_each_lane_is_numpys_sfc64(lane):
    lanes, reference = dice_lanes.seeded(11, 3), np.random.SFC64()
    reference.state = reference.state | {"state": {"state": lanes[lane :: dice_lanes.LANES].copy()}}
    assert words(lanes, lane, 30) == reference.random_raw(30).tolist()


def test_faces_are_read_from_the_generators_bits():
    lanes, expected, left = dice_lanes.seeded(4, 0), [0] * 6, 50
    while left:
        x, y, odd = words(lanes, 0, 3)
        for bit in range(left):
            pair = {(1, 1): 0, (1, 0): 2, (0, 1): 4}.get((x >> bit & 1, y >> bit & 1))
            if pair is not None:
                expected[pair + 1 - (odd >> bit & 1)] += 1
        left = 50 - sum(expected)
    assert list(dice_lanes.roll(dice_lanes.seeded(4, 0), 50)) == expected


@pytest.mark.parametrize("dice_count", [1, 2, 3])
def test_faces_pairs_and_triples_are_even(dice_count):
    assert_even(rolled(dice_count, BILLION, seed=dice_count))


def test_a_few_dice_at_a_time_are_even():
    lanes = dice_lanes.seeded(1, 0)
    assert_even(
        [np.sum([dice_lanes.roll(lanes, count) for _ in range(4000)], axis=0) for count in (1, 2, 7, 63, 64, 65)]
    )


@pytest.mark.parametrize("streams", [[(seed, 0) for seed in range(1000)], [(9, block) for block in range(1000)]])
def test_neighbouring_seeds_and_blocks_are_unrelated(streams):
    counts = np.array([dice_lanes.roll(dice_lanes.seeded(*stream), BILLION // 1000) for stream in streams], float)
    assert_even(counts)
    assert_even(counts.sum(axis=0))
    excess = counts - counts.mean()
    assert abs((excess[1:] * excess[:-1]).sum() / (excess**2).sum()) < 4 / sqrt(5 * 1000)


def test_no_two_blocks_or_seeds_share_a_lane():
    starts = np.concatenate([dice_lanes.seeded(seed, block) for seed in range(20) for block in range(20)])
    assert len(np.unique(starts)) == len(starts)


def test_blocks_do_not_repeat_each_other():
    assert_even([rolled(2, 8 * BLOCK, seed) for seed in range(8)])
