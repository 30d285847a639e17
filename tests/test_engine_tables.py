"""The array tables behind large games, beside plain dicts."""

import numpy as np

from mesbg_stats.engine.large.memos import PairMemo
from mesbg_stats.engine.large.row_numbering import RowNumbering


def test_a_row_keeps_a_number_of_its_own_as_the_table_grows():
    random = np.random.default_rng(1)
    numbering = RowNumbering(3)
    first_given = {}
    for size in (1, 50, 5000, 30_000, 5000):
        rows = random.integers(0, 35, (size, 3))
        for row, number in zip(rows.tolist(), numbering.numbers_of(rows).tolist(), strict=True):
            assert first_given.setdefault(tuple(row), number) == number
    by_number = sorted(first_given, key=first_given.get)
    assert [tuple(row) for row in numbering.rows(0, 10**6).tolist()] == by_number


def test_each_pair_is_worked_out_once_as_the_table_grows():
    random = np.random.default_rng(2)
    memo = PairMemo()
    asked = []

    def work(row, column, index):
        assert (rows[index], columns[index]) == (row, column)
        asked.append((row, column))
        return 1 + 1000 * row + column

    for size, height, width in ((20, 3, 3), (2000, 20, 20), (2000, 300, 20), (2000, 20, 300), (2000, 20, 20)):
        rows = random.integers(0, height, size)
        columns = random.integers(0, width, size)
        memo.make_room(height, width)
        assert memo.look_up(rows, columns, work).tolist() == (1 + 1000 * rows + columns).tolist()
    assert len(asked) == len(set(asked))
