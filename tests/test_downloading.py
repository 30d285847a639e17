"""Importing from a web address, against a local server that redirects, stalls, fails and cuts short."""

import socket
import struct
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest

from mesbg_stats.importers import downloading
from mesbg_stats.importers.importing import import_units
from mesbg_stats.importers.store import imported_files
from mesbg_stats.support import limits
from mesbg_stats.support.errors import BadInput

HOUSE = (Path(__file__).parent / "fixtures" / "house.csv").read_bytes()
FIRST_ROWS = b"".join(HOUSE.splitlines(keepends=True)[:2])  # a good file in itself
OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"


def sized(body, length=None, head=OK):
    return head + b"Content-Length: %d\r\n\r\n" % (length or len(body)) + body


def chunk(body):
    return b"%x\r\n%s\r\n" % (len(body), body)


def redirect(status, place):
    return f"HTTP/1.1 {status} Moved\r\nLocation: {place}\r\n\r\n".encode()


# What the server sends for each path, and what it then does.
REPLIES = {
    "sized": (sized(HOUSE), "close"),
    "unsized": (OK + b"\r\n" + HOUSE, "close"),
    "chunked": (CHUNKED + chunk(HOUSE[:9]) + chunk(HOUSE[9:]) + chunk(b""), "close"),
    "mislabelled": (sized(HOUSE, head=OK + b"Content-Type: text/html\r\n"), "close"),
    **{str(status): (redirect(status, "/sized/other.csv"), "close") for status in (301, 302, 303, 307, 308)},
    "twice": (redirect(302, "../301/a b.csv"), "close"),
    "wordy-redirect": (redirect(302, "/sized/other.csv"), "drip"),
    "loop": (redirect(302, "/loop/house.csv"), "close"),
    "to-ftp": (redirect(302, "ftp://127.0.0.1:PORT/house.csv"), "close"),
    "to-missing": (redirect(302, "/missing/house.csv"), "close"),
    "missing": (b"HTTP/1.1 404 Not Found\r\n\r\n", "close"),
    "broken": (b"HTTP/1.1 503 \r\n\r\n", "close"),
    "hangs-up": (b"", "close"),
    "gibberish": (b"hello\r\n", "close"),
    "sign-in": (sized(b"\n<!DOCTYPE html>\n<title>Sign in</title>"), "close"),
    "huge": (sized(b"", limits.FILE_BYTES + 1), "stall"),
    "short": (sized(FIRST_ROWS, len(HOUSE)), "close"),
    "short-chunks": (CHUNKED + chunk(FIRST_ROWS), "close"),
    "reset": (OK + b"\r\n" + FIRST_ROWS, "reset"),
    "silent": (b"", "stall"),
    "stalls": (sized(FIRST_ROWS, len(HOUSE)), "stall"),
    "slow-body": (OK + b"\r\n" + FIRST_ROWS, "drip"),
    "slow-head": (OK + b"X-Slow: ", "drip"),
}


class Unreliable(BaseHTTPRequestHandler):
    def do_GET(self):
        reply, then = REPLIES[self.path.split("/")[1]]
        self.wfile.write(reply.replace(b":PORT", b":%d" % self.server.server_port))
        if then == "stall":
            self.server.ended.wait()
        elif then == "drip":
            with suppress(OSError):
                while not self.server.ended.wait(0.02):
                    self.wfile.write(b" ")
        elif then == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
            self.rfile.close()


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Unreliable) as running:
        running.ended = Event()
        Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.ended.set()
        running.shutdown()


def refusal_of(address):
    """Its message. What was imported under that name before must be left as it was."""
    with pytest.raises(BadInput) as refusal:
        import_units(address)
    assert [path.read_bytes() for path in imported_files()] == [HOUSE]
    return str(refusal.value).removeprefix(f"Cannot read {address}. ")


@pytest.fixture
def imported(server):
    import_units(f"{server}/sized/house.csv")


@pytest.mark.parametrize(
    "path", ["sized", "unsized", "chunked", "mislabelled", "301", "302", "303", "307", "308", "twice", "wordy-redirect"]
)
def test_a_file_arrives_whole_and_keeps_the_name_that_was_asked_for(server, path):
    stored = import_units(f"{server}/{path}/my units.csv?download=1").stored
    assert stored.name == "my-units.csv"
    assert stored.read_bytes() == HOUSE


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("loop", "The site redirects it again and again."),
        ("to-ftp", "The site redirects it to something that is not a web address."),
        ("to-missing", "The site answered 404 Not Found."),
        ("missing", "The site answered 404 Not Found."),
        ("broken", "The site answered 503 Service Unavailable."),
        ("hangs-up", "The download was cut short."),
        ("gibberish", "What answers at that address is not a web site."),
        ("sign-in", "It is a web page. Give the address of the file itself, or download the file and import that."),
        ("huge", "It is larger than the limit of 20 MB."),
        ("short", "The download was cut short."),
        ("short-chunks", "The download was cut short."),
        ("reset", "The download was cut short."),
    ],
)
def test_a_download_that_fails_says_why_and_changes_nothing(server, imported, path, message):
    assert refusal_of(f"{server}/{path}/house.csv") == message


@pytest.mark.parametrize("path", ["silent", "stalls"])
def test_a_site_that_stalls_is_given_up(server, imported, monkeypatch, path):
    monkeypatch.setattr(downloading, "SECONDS_TO_ANSWER", 0.2)
    assert refusal_of(f"{server}/{path}/house.csv") == "The site sent nothing for 0.2 seconds."


@pytest.mark.parametrize("path", ["slow-body", "slow-head"])
def test_a_site_that_never_finishes_is_given_up(server, imported, monkeypatch, path):
    monkeypatch.setattr(downloading, "SECONDS_IN_ALL", 0.3)
    assert refusal_of(f"{server}/{path}/house.csv") == "The download took more than 0.3 seconds."


def test_a_download_of_unstated_size_stops_at_the_limit(server, imported, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", len(HOUSE) - 1)
    assert "larger than the limit" in refusal_of(f"{server}/unsized/house.csv")


def test_a_site_that_is_down(imported):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        message = refusal_of(f"http://127.0.0.1:{deaf.getsockname()[1]}/house.csv")
    assert message.startswith("The site cannot be reached: ")
    assert "Errno" not in message
