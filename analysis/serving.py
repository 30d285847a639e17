"""A real server on this machine, and a real browser, for the tests, the benchmark and the screenshot."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any
from urllib.parse import urlencode, urlsplit

if TYPE_CHECKING:
    from playwright.sync_api import Browser

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

# Its import button is pointed at the addresses that it is given, and never at the real ones.
# Like the `mesbg` command, it imports nothing from the current folder.
START = """
import sys
sys.path = [folder for folder in sys.path if folder]
from dataclasses import replace
from mesbg_stats.web.server import launch as server, settings
chosen = settings.settings_for(sys.argv[1] == "public", ("club.example",))
server.serve("127.0.0.1", 0, replace(chosen, compiles=False, unit_data=tuple(sys.argv[2:])), opens=False)
"""


class Site:
    def __init__(self, address: str) -> None:
        self.address = address.rstrip("/")

    def request(
        self, path: str, query: Mapping[str, Any] | None = None, body: bytes | None = None, **headers: str
    ) -> tuple[int, str, HTTPMessage]:
        """The status, the text and the headers of the response. With a body, it is a POST."""
        target = f"{path}?{urlencode(query, doseq=True)}" if query else path
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(HTTPConnection(urlsplit(self.address).netloc, timeout=300)) as connection:
            connection.request("GET" if body is None else "POST", target, body, named)
            response = connection.getresponse()
            return response.status, response.read().decode("utf-8-sig", "replace"), response.headers


@contextmanager
def serving(
    data_dir: Path, kind: str = "local", unit_data: Sequence[str] = (), log: IO[bytes] | None = None
) -> Iterator[Site]:
    command = [sys.executable, "-c", START, kind, *unit_data]
    environment = os.environ | {"MESBG_DATA_DIR": str(data_dir)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True) as process:
        assert process.stdout
        try:
            yield Site(process.stdout.readline().split()[2])
        finally:
            process.terminate()


@contextmanager
def browsing() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser
