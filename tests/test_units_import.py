"""Importing: the data folder, web addresses, precedence and search."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mesbg_stats.importers.importing import import_units
from mesbg_stats.importers.store import forget_units, imported_files
from mesbg_stats.models.model_text import parse_model
from mesbg_stats.models.search import find_units
from mesbg_stats.support import limits
from mesbg_stats.support.errors import BadInput

FIXTURES = Path(__file__).parent / "fixtures"
UNITS, HOUSE = FIXTURES / "units-2024.json", FIXTURES / "house.csv"


def test_the_file_is_kept_byte_for_byte(data_dir):
    report = import_units(UNITS)
    assert report.stored == data_dir / "units" / "nowforwrath-2024.json"
    assert report.stored.read_bytes() == UNITS.read_bytes()


def test_house_profiles_come_before_now_for_wrath_and_that_before_shipped():
    assert parse_model("Warrior of Rohan").fight == 3
    import_units(HOUSE)
    import_units(UNITS)
    assert parse_model("Warrior of Rohan").fight == 4
    assert parse_model("Ford Guard").points == 9
    assert parse_model("Lurtz, Uruk-hai Scout Captain").points == 100
    forget_units("House")
    assert parse_model("Ford Guard").points == 7
    assert [path.name for path in imported_files()] == ["nowforwrath-2024.json"]


def test_another_data_folder_is_noticed(tmp_path, monkeypatch):
    import_units(UNITS)
    assert parse_model("Warrior of Rohan").fight == 4
    monkeypatch.setenv("MESBG_DATA_DIR", str(tmp_path / "other"))
    assert parse_model("Warrior of Rohan").fight == 3


def test_a_second_import_replaces_the_first(tmp_path):
    import_units(HOUSE)
    assert parse_model("Bridge Troll").points == 90
    (tmp_path / "House.CSV").write_bytes(HOUSE.read_bytes().replace(b",90,", b",95,"))
    import_units(tmp_path / "House.CSV")
    assert parse_model("Bridge Troll").points == 95
    assert len(imported_files()) == 1


def test_a_file_that_cannot_be_read_leaves_the_earlier_one_whole(tmp_path):
    stored = import_units(UNITS).stored
    (tmp_path / "cut.json").write_bytes(UNITS.read_bytes()[:900])
    with pytest.raises(BadInput, match="not Now For Wrath"):
        import_units(tmp_path / "cut.json")
    assert stored.read_bytes() == UNITS.read_bytes()


def test_a_write_that_fails_leaves_the_earlier_one_whole(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    stored = import_units(HOUSE).stored
    (tmp_path / "house.csv").write_bytes(HOUSE.read_bytes().replace(b",90,", b",95,"))
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadInput, match="No space left"):
        import_units(tmp_path / "house.csv")
    assert stored.read_bytes() == HOUSE.read_bytes()
    assert list(stored.parent.iterdir()) == [stored]


def test_a_damaged_stored_file_says_how_to_remove_it():
    import_units(UNITS).stored.write_text("{")
    with pytest.raises(BadInput, match=r"mesbg units forget nowforwrath-2024\.json"):
        parse_model("D5")
    forget_units("nowforwrath-2024.json")
    assert parse_model("D5").defence == 5


def test_forgetting_an_unknown_file_lists_the_known_ones():
    with pytest.raises(BadInput, match="nothing to forget"):
        forget_units("house")
    import_units(HOUSE)
    with pytest.raises(BadInput, match=r"Choose from house\.csv"):
        forget_units("../mouse")


def test_the_size_limit(tmp_path):
    path = tmp_path / "big.json"
    path.write_bytes(UNITS.read_bytes().ljust(limits.FILE_BYTES))
    assert import_units(path).editions == ("2024",)
    path.write_bytes(UNITS.read_bytes().ljust(limits.FILE_BYTES + 1))
    with pytest.raises(BadInput, match="20 MB"):
        import_units(path)


@pytest.mark.parametrize(
    ("content", "message"), [(None, "No such file"), (b"", "no header"), (b"PK\x03\x04...", "Save it as CSV")]
)
def test_files_that_hold_no_units(tmp_path, content, message):
    if content is not None:
        (tmp_path / "units").write_bytes(content)
    with pytest.raises(BadInput, match=message):
        import_units(tmp_path / "units")
    assert imported_files() == []


def test_shipped_profiles_need_no_heavy_library():
    script = (
        "import sys; from mesbg_stats.models.model_text import parse_model; parse_model('Warriors of Rohan + shield');"
        "print({'pydantic', 'rapidfuzz', 'charset_normalizer'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"search": "EADRIC"}, ["Éadric, the Exile", "Éadric, Warden of the Ford"]),
        ({"search": "guards ford"}, ["Ford Guard"]),
        ({"army": "old guard", "kind": "heroes"}, ["Éadric, the Exile"]),
        ({"army": "River Watch", "kind": "cavalry"}, ["Ford Rider"]),
        ({"search": "marsh", "side": "Evil", "kind": "monster"}, ["Marsh Beast"]),
        ({"search": "marsh", "kind": "mount"}, ["Marsh Elk"]),
        ({"search": "ford r", "kind": "infantry", "army": "Marsh Raiders"}, []),
    ],
)
def test_search(filters, names):
    import_units(UNITS)
    assert [unit.name for unit in find_units(**filters)] == names


@pytest.mark.parametrize(
    ("filters", "message"),
    [({"army": "Rohann"}, "Rohan"), ({"side": "bad"}, "good or evil"), ({"kind": "troop"}, "warrior")],
)
def test_an_unknown_filter_offers_the_known_words(filters, message):
    with pytest.raises(BadInput, match=message):
        find_units(**filters)
