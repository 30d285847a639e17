import os
from pathlib import Path

import pytest
from hypothesis import settings

from mesbg_stats.cli import main

os.environ["MPLBACKEND"] = "Agg"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """Keep every test away from the user's own imported units."""
    monkeypatch.setenv("MESBG_DATA_DIR", str(tmp_path / "mesbg-data"))
    return tmp_path / "mesbg-data"


@pytest.fixture(scope="session")
def real_data():
    """A folder of real unit data (`units/`) and army lists (`lists/`), which the project does not ship."""
    if "MESBG_TEST_DATA" not in os.environ:
        pytest.skip("MESBG_TEST_DATA is not set")
    return Path(os.environ["MESBG_TEST_DATA"])


@pytest.fixture
def mesbg(monkeypatch, capsys):
    """Run the command in this process, and give its exit code, its output and its errors."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["mesbg", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return (exit.value.code or 0, *capsys.readouterr())

    return run
