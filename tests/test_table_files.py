import json
import pickle
from pathlib import Path

import pytest

from mesbg_stats.battles.compiled.records.scenario import Scenario
from mesbg_stats.battles.compiled.records.terrain import Ground, Piece
from mesbg_stats.battles.setup.scenarios import fill_scenario, scenarios_named
from mesbg_stats.battles.setup.tables import TerrainPiece, check_reachable, read_table_data, table_data, table_named
from mesbg_stats.engine.records import layout_of, new_record
from mesbg_stats.support.errors import BadInput

EXAMPLE = Path(__file__).parent.parent / "docs/examples/my-table.toml"
ACROSS = {"from": [0, 30], "to": [48, 30]}


def table_of(*pieces):
    return read_table_data({"format": 1, "width": 48, "depth": 48, "piece": list(pieces)})


def check(*pieces, radius=0.5):
    record = new_record(Scenario)
    fill_scenario(record, *scenarios_named("Hold Ground"), 48, 48)
    check_reachable(table_of(*pieces), record, radius)


def test_kinds_of_layout():
    assert [table_named(name).share for name in ("open", "Light", " standard", "DENSE")] == [0, 1 / 6, 1 / 3, 0.45]
    with pytest.raises(BadInput, match="open, light, standard, dense"):
        table_named("thick")


def test_pieces_are_measured_from_the_middle():
    table = table_named(EXAMPLE)
    assert TerrainPiece._fields == layout_of(Piece).names
    assert (table.name, table.width, table.depth, table.share) == ("The old farm", 48, 48, 0)
    assert table.pieces == (
        (Ground.WOODS, -16, 10, 1, 0, 0, 0, 5, 4),
        pytest.approx((Ground.BUILDING, 6, 6, 3**0.5 / 2, 0.5, 3, 2, 0, 4)),
        (Ground.HILL, 16, -8, 1, 0, 5, 3, 0, 2),
        (Ground.CLIFF, 16, -5, -1, 0, 5, 0, 0, 2),  # going west, the hill is on the left
        (Ground.WALL, -6, -8, 1, 0, 4, 0, 0, 1),
        (Ground.GAP, -6, 6.5, 0, 1, 2.5, 0.75, 0, 3),
    )
    assert pickle.loads(pickle.dumps(table)) == table


@pytest.mark.parametrize(("top", "along_x"), [("north", 1), ("south", -1)])
def test_the_top_of_a_cliff_is_on_its_left(top, along_x):
    assert table_of({"kind": "cliff", **ACROSS, "height": 3, "top": top}).pieces[0].along_x == along_x


def test_a_table_reads_back_the_same():
    turned = table_of(
        {"kind": "hill", "centre": [9, 9], "size": [7, 3], "angle": 200, "height": 2, "cliffs": ["east", "south"]},
        {"kind": "deep water", "centre": [30, 9], "size": [9, 4], "rounding": 2},
        {"kind": "ladder", "from": [3, 4], "to": [4, 5], "height": 3, "top": "east"},
    )
    for table in (table_named(EXAMPLE), turned):
        again = read_table_data(json.loads(json.dumps(table_data(48, 48, table.pieces))))
        assert list(again.pieces) == [pytest.approx(piece, abs=1e-5) for piece in table.pieces]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("width = 48", "width = 121", "In width: It must be from 24 to 120"),
        ("format = 1", "format = 2", "In format: .* reads format 1"),
        ('"woods"', '"wodos"', "In piece 1, kind: .*Did you mean woods"),
        ("diameter", "radius", "In piece 1: Unknown field 'radius'"),
        ("[8, 34]", "[-8, 34]", "In piece 1, centre: It is off the table"),
        ("height = 2", "", "In piece 3, height: It is missing"),
        ("[22, 16]", "[22, 16]\nangle = 3", "In piece 4, angle: It does not go with 'hedge'"),
        ("[6, 4]", "[6, nan]", "In piece 2, size 2: It must be from"),
    ],
)
def test_a_mistake_names_its_file_and_field(tmp_path, old, new, message):
    path = tmp_path / "farm.toml"
    path.write_text(EXAMPLE.read_text().replace(old, new))
    with pytest.raises(BadInput, match=f"farm.toml. {message}"):
        table_named(path)


def test_cliffs_count_towards_the_limit():
    hill = {"kind": "hill", "centre": [9, 9], "size": [4, 4], "height": 2, "cliffs": "north"}
    with pytest.raises(BadInput, match="there are 64; the limit is 63"):
        table_of(*[hill] * 32)


def test_a_covered_marker_is_refused():
    with pytest.raises(BadInput, match=r'24" east and 24" north .* lies in a crag'):
        check({"kind": "crag", "centre": [25, 24], "diameter": 3})


def test_a_marker_must_be_reached_from_both_ends():
    street = [{"kind": "building", "centre": [x, 30], "size": [23, 3]} for x in (11.5, 36.5)]
    check(*street)
    check({"kind": "wall", **ACROSS, "height": 4}, {"kind": "gap", **ACROSS, "width": 1, "depth": 5})
    with pytest.raises(BadInput, match="from the north edge"):
        check(*street, radius=2)
    with pytest.raises(BadInput, match="from the north edge"):
        check({"kind": "gap", **ACROSS, "width": 5, "depth": 5})
