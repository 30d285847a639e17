from importlib.resources import files

import pytest

from mesbg_stats import import_units, parse_army
from mesbg_stats.support.words import fold

FIELD = files("mesbg_stats").joinpath("battles", "lists", "field")


@pytest.mark.slow
def test_each_list_of_the_field_is_read_whole_and_is_legal_at_700_points(real_data):
    import_units(real_data / "units" / "nowforwrath-2024.json")
    paths = list(FIELD.iterdir())
    assert len(paths) >= 28
    for path in paths:
        text = path.read_text(encoding="utf-8")
        army = parse_army(text)
        assert fold(army.army_list) == fold(path.name.removesuffix(".txt"))
        assert army.problems == (), path.name
        assert army.unchecked == (), path.name
        assert 690 <= army.points <= 700, path.name

        rows = {number for number, line in enumerate(text.splitlines(), 1) if line and number > 1}
        loadouts = [loadout for warband in army.warbands for loadout in warband.loadouts]
        assert {row.line for row in (*loadouts, *army.left_out)} == rows, path.name
        assert all("siege" in row.reason or "war beast" in row.reason for row in army.left_out), path.name
