import os
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from hypothesis import settings
from serving import serving

from mesbg_stats import import_units
from mesbg_stats.cli import main

os.environ["MPLBACKEND"] = "Agg"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

COMPILES_BATTLES = "test_a_second_rank_of_archers_shoots_past_the_first"
MAY_PLAY_BATTLES = re.compile(
    r"battle|article|charts|cli|docs|event|field|hosting|improve|machines|parameters|player|positions|prices|replays"
    r"|reports|research|scenario|sources|table_|web|what_now|(chosen|fight)_rules"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "real_data" in item.fixturenames:
            item.add_marker("slow")
    # One test compiles the battles, and the other workers meanwhile take the files that play none.
    first = [item for item in items if item.name == COMPILES_BATTLES]
    rest = [item for item in items if item.name != COMPILES_BATTLES]
    items[:] = first + sorted(rest, key=lambda item: bool(MAY_PLAY_BATTLES.search(item.path.stem)))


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
def units(real_data):
    import_units(real_data / "units" / "nowforwrath-2024.json")


@pytest.fixture
def mesbg(monkeypatch, capsys):
    """Run the command in this process, and give its exit code, its output and its errors."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["mesbg", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return (exit.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The web page's server. Its import button fetches our own small unit file, from a server beside it."""
    handler = partial(SimpleHTTPRequestHandler, directory=Path(__file__).with_name("fixtures"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        unit_data = [f"http://127.0.0.1:{files.server_port}/units-2024.json"]
        with serving(tmp_path_factory.mktemp("site"), unit_data=unit_data) as running:
            yield running
        files.shutdown()


@pytest.fixture
def short_rehearsals(monkeypatch):
    """A tenth of the usual work, to plan compiled best play."""
    monkeypatch.setattr("mesbg_stats.support.limits.REHEARSAL_WORK", 200_000)
