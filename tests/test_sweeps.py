import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import mesbg_stats as m


def test_the_main_job_has_44_cells_with_their_changes():
    table = m.sweep(m.swim, "Warrior of Minas Tirith", "2..12", parts=["shield", "banner"], method="both")
    assert len(table) == 44
    for row in table.itertuples():
        tests, faces = -(-row.width // 3), 4 - row.variant.count("+")
        assert row.exact == pytest.approx((faces / 6) ** tests)
        assert row.change == pytest.approx((faces / 6) ** tests - (4 / 6) ** tests)
        assert row.low < row.value < row.high
        assert row.value == pytest.approx(row.exact, abs=0.0025)


def test_a_cell_is_the_question_asked_alone():
    table = m.sweep("climb", ["D4", "D6"], np.array([4, 7]), seed=5, trials=1000)
    assert table["value"].iloc[-1] == m.climb("D6", 7, seed=5, trials=1000).chance("crossed")


def test_either_side_can_vary():
    table = m.sweep("wound", "S3..4", "D5", enemy_parts=["trapped"], parts=["two-handed weapon"], method="exact")
    cells = table.set_index(["strength", "variant", "enemy_variant"])["value"]
    assert cells[3, "no extras", "+ trapped"] == pytest.approx(5 / 9)
    assert cells[4, "+ two-handed weapon", "no extras"] == pytest.approx(1 / 2)


def test_ranges_labels_editions_and_sides():
    table = m.sweep("fight", {"pair": ["F3", "spear + supporting"], "crowd": "1..2x F3"}, "F3..4", method="exact")
    assert list(table["a"]) == ["pair"] * 2 + ["crowd"] * 4
    assert list(table["enemy_fight"]) == [3, 4] * 3
    assert table["value"].iloc[1] == table["value"].iloc[5] == pytest.approx(125 / 216)
    editions = m.sweep("swim", "Dwarf armour", 3, edition=["2018", 2024], method="exact")
    assert list(editions["change"]) == pytest.approx([0, 1 / 6])
    falls = m.sweep("fall", "Height1..2", "1.5..2.5:0.5", method="exact")
    assert falls[["model_height", "height"]].values.tolist() == [[a, b] for a in (1, 2) for b in (1.5, 2, 2.5)]


def test_parts_one_at_a_time():
    table = m.sweep("swim", "shield", 3, parts=["no shield", "Might1..2"], each=True, show="drowned", method="exact")
    assert list(table["variant"]) == ["no extras", "no shield", "+ Might1", "+ Might2"]
    assert list(table["value"]) == pytest.approx([1 / 3, 1 / 6, 0, 0])


def test_what_the_rules_forbid_is_a_marked_row():
    table = m.sweep("climb", "Mv6", 3, parts=["horse"], method="exact")
    assert table["value"].isna().tolist() == [False, True]
    assert "cavalry cannot climb" in table["problem"].iloc[1]
    with pytest.raises(m.Impossible):
        m.sweep("climb", "horse", "3..5")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"width": "1..100000000"}, "100,000"),
        ({"width": range(10**30)}, "100,000"),
        ({"width": "1..100:0.01", "turns": "1..11"}, "108,911 cells"),
        ({"width": 3, "parts": [f"Might{n}" for n in range(40)]}, "100,000"),
        ({"width": "12..2"}, "upwards"),
        ({"width": "1..101"}, "101"),
        ({"width": "wide"}, "not a number"),
        ({"width": []}, "empty"),
        ({}, "width"),
        ({"widht": 3}, "width"),
        ({"width": 3, "parts": ["sheild"]}, "shield"),
        ({"width": 3, "enemy_parts": ["shield"]}, "no enemy"),
        ({"width": 3, "show": "sunk"}, "drowned"),
    ],
)
def test_bad_sweeps_are_refused(arguments, words):
    with pytest.raises(m.BadInput, match=words):
        m.sweep("swim", "Mv6", **arguments)


def shared_out(executor):
    return m.sweep("climb", ["Captain of Rohan", "Rider of Rohan"], "2..9", trials=3_000_000, executor=executor)


@pytest.mark.parametrize("start", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_a_process_pool_gives_the_same_results(start):
    expected = shared_out(None)
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as pool:
        pd.testing.assert_frame_equal(shared_out(pool), expected)


def test_a_thread_pool_gives_the_same_results():
    with ThreadPoolExecutor(4) as pool:
        pd.testing.assert_frame_equal(shared_out(pool), shared_out(None))


@pytest.mark.slow
def test_a_local_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("dask.distributed")
    with distributed.Client(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as client:
        pd.testing.assert_frame_equal(shared_out(client.get_executor()), shared_out(None))
        pd.testing.assert_frame_equal(m.rank(executor=client.get_executor()), m.rank())
