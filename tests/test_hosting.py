"""A public server as a club would run it: behind nginx, set up as the docs say, and with visitors who come and go."""

import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from serving import Site, serving

pytestmark = pytest.mark.slow

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
HOSTING = Path(__file__).parent.parent / "docs" / "hosting.md"
AROUND_THE_SERVER = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    %s
}
"""
OUR_PAGE = {"Host": "club.example:8080", "Origin": "http://club.example:8080"}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("public"), "public") as site:
        yield site


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def wait_until_listening(process, port):
    while process.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    pytest.fail("nginx did not start")


@pytest.fixture(scope="module")
def proxied(request, tmp_path_factory):
    if not NGINX:
        pytest.skip("nginx is not installed")
    folder = tmp_path_factory.mktemp("nginx")
    port = free_port()
    server = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)[1]
    for in_the_docs, here in {
        "listen 80;": f"listen 127.0.0.1:{port};",
        "http://127.0.0.1:8019": request.getfixturevalue("public").address,
        "odds.example.org": "club.example",
    }.items():
        assert in_the_docs in server
        server = server.replace(in_the_docs, here)
    (folder / "nginx.conf").write_text(AROUND_THE_SERVER % server)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until_listening(process, port)
            yield Site(f"http://127.0.0.1:{port}")
        finally:
            process.terminate()


def connection_to(site):
    return closing(HTTPConnection(urlsplit(site.address).netloc, timeout=120))


def test_pages_files_and_answers_pass_through_with_their_headers(proxied):
    for path in ("/", "/static/site.js", "/download/priority.csv"):
        status, _, headers = proxied.request(path, Host="club.example")
        assert status == 200
        assert headers["Server"].startswith("nginx")
        assert "default-src 'self'" in headers["Content-Security-Policy"]
    status, text, _ = proxied.request("/live/swim", body=b"", **OUR_PAGE)
    assert status == 200
    assert "drowns" in text
    assert text.endswith("{}\n")


def test_other_sites_can_call_only_the_api(proxied):
    elsewhere = {"Host": "club.example", "Origin": "https://other.example"}
    status, _, headers = proxied.request("/api/priority", **elsewhere)
    assert (status, headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert proxied.request("/live/swim", body=b"", **elsewhere)[0] == 403
    assert proxied.request("/", Host="other.example")[0] == 400


@pytest.mark.parametrize(("path", "body"), [("/data/fetch", b""), ("/data/upload", b"name\nSpy"), ("/write", None)])
def test_a_visitor_is_a_stranger_though_the_proxy_is_on_this_machine(proxied, path, body):
    status, text, _ = proxied.request(path, body=body, **OUR_PAGE)
    assert status == 403
    assert "since it is public" in text


def test_a_redirect_keeps_the_public_name(proxied):
    assert proxied.request("/articles/", **OUR_PAGE)[2]["Location"] == "http://club.example:8080/articles"


def test_the_limits_on_size_are_the_servers_own(proxied):
    longest = f"/articles?list={'x' * 199_995}"
    assert proxied.request(longest, Referer=f"http://club.example{longest}")[0] == 200
    assert "longer than 200,000 bytes" in proxied.request(f"{longest}x")[1]
    assert "limit of 0.2 MB" in proxied.request("/live/swim", body=b"x" * 2_000_000, **OUR_PAGE)[1]


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/live/swim", OUR_PAGE, 413),
        ("/data/upload", OUR_PAGE, 403),
        ("/live/nothing", OUR_PAGE, 404),
        ("/live/swim", {"Host": "other.example"}, 400),
    ],
)
def test_a_refusal_reaches_one_who_is_still_sending(public, path, headers, status):
    with connection_to(public) as connection:
        connection.request("POST", path, b"x" * 19_000_000, {**headers, "Connection": "close"})
        assert connection.getresponse().status == status


def test_progress_is_not_held_back_until_the_answer(proxied):
    long_job = urlencode({"method": "simulate", "trials": 10**11, "width": 12})
    with connection_to(proxied) as connection:
        connection.request("POST", "/live/swim", long_job, OUR_PAGE)
        pieces = map(json.loads, connection.getresponse())
        first_report = next(piece for piece in pieces if piece.get("done") is not None)
    assert first_report["done"] < 0.5


def test_a_browser_is_believed_that_a_page_is_ours_though_a_proxy_rewrites_the_host(public):
    headers = {"Origin": "https://club.example", "Sec_Fetch_Site": "same-origin"}
    assert public.request("/live/swim", body=b"", **headers)[0] == 200


def test_another_copy_of_the_package_in_the_current_folder_is_ignored_and_a_visitor_may_leave(tmp_path, monkeypatch):
    (tmp_path / "mesbg_stats").mkdir()
    (tmp_path / "mesbg_stats" / "__init__.py").write_text("raise SystemExit('The wrong copy was imported.')")
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "log").open("wb") as log, serving(tmp_path / "data", log=log) as site:
        for path in ("/live/swim", "/list-text", "/data/upload?name=half.csv"):
            with connection_to(site) as connection:
                connection.request("POST", path, b"name,F\nSpy,5\n", {"Content-Length": "1000"})
        assert site.request("/api/priority")[0] == 200
    assert (tmp_path / "log").read_text() == ""
    assert list(tmp_path.glob("data/**/*.csv")) == []
