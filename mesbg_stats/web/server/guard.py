"""Keep other sites from driving the server, and keep our pages from loading or running anything but our own files."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...support.limits import FILE_BYTES
from .settings import Settings

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # an address can hold a whole army list
}
MOST_DISCARDED = 2 * FILE_BYTES  # more than the proxy of docs/hosting.md lets through


def is_ours(host: str, names: tuple[str, ...]) -> bool:
    """Another site can point a name of its own at this machine, but it cannot own "localhost" or a numeric address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in ("localhost", *map(str.lower, names)) or bool(ip_address(name))
    except ValueError:
        return False


def from_elsewhere(headers: Headers) -> bool:
    """Whether a browser says that another site's page made this request.

    Over HTTPS it says so outright, which holds even behind a proxy that rewrites the `Host` header.
    """
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    if "origin" in headers:
        return headers["origin"].partition("://")[2] != headers.get("host")
    return False


class Incoming:
    """A request's messages, and whether more of its body is to come."""

    def __init__(self, receive: Receive) -> None:
        self.receive = receive
        self.has_more = True
        self.size = 0

    async def __call__(self) -> Message:
        message = await self.receive()
        self.has_more = message.get("more_body", False)
        self.size += len(message.get("body", b""))
        return message

    async def discard_the_rest(self) -> None:
        """Closing on a body that is still being sent resets the connection, and the sender never reads why."""
        while self.has_more and self.size <= MOST_DISCARDED:
            await self()


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings

    def is_open(self, scope: Scope) -> bool:
        """A public server's API is there for other sites to call."""
        return self.settings.public and scope["method"] == "GET" and scope["path"].startswith(("/api/", "/openapi"))

    def refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        if not is_ours(headers.get("host", ""), self.settings.names):
            return PlainTextResponse("This server does not answer to that name. Start it with --name to add one.", 400)
        follows_a_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        if from_elsewhere(headers) and not follows_a_link and not self.is_open(scope):
            return PlainTextResponse("This server takes no requests from other sites.", 403)
        if len(scope["query_string"]) > self.settings.request_bytes:
            return PlainTextResponse(f"The address is longer than {self.settings.request_bytes:,} bytes.", 414)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        incoming = Incoming(receive)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                if message["status"] >= 400:
                    await incoming.discard_the_rest()
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if self.is_open(scope):
                    headers["Access-Control-Allow-Origin"] = "*"
            await send(message)

        respond = self.refusal(scope) or self.app
        with suppress(ClientDisconnect):  # a visitor who leaves in the middle of a request needs no answer
            await respond(scope, incoming, send_with_headers)
