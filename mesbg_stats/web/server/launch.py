"""Start the site."""

import socket
import webbrowser
from contextlib import suppress
from threading import Thread

import uvicorn

from ...support.errors import BadInput
from ..builder.routes import router as builder
from ..look_up.routes import router as look_up
from .phones import invite_phones
from .routes import site
from .settings import Settings


def listen(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise BadInput(f"Cannot serve on {host}, port {port}: {cause}. Try another --port or --host.") from None
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each piece of an answer waits for the last
    return listening


def host_to_visit(host: str) -> str:
    """How a browser on this machine names a server that listens at this address."""
    if host == "0.0.0.0":
        return "127.0.0.1"
    if host == "::":
        return "[::1]"
    return f"[{host}]" if ":" in host else host


def serve(host: str, port: int, settings: Settings, opens: bool) -> None:
    """Serve until Ctrl-C. Port 0 takes any that is free."""
    with listen(host, port) as listening:
        bound_host, bound_port = listening.getsockname()[:2]
        address = f"http://{host_to_visit(host)}:{bound_port}/"
        config = uvicorn.Config(
            site(settings, lambda: server.should_exit, look_up, builder),
            http="h11",
            h11_max_incomplete_event_size=3 * settings.request_bytes,  # the address, and the one before it
            ws="none",
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        server: uvicorn.Server = uvicorn.Server(config)
        print(f"Serving at {address} (Ctrl-C stops it)", flush=True)
        invite_phones(bound_host, bound_port)
        if opens:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listening])
