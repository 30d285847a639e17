"""Fetch the file at a web address that a player names: all of it, or else one message that says why not."""

import re
from concurrent.futures import Future, wait
from http.client import BadStatusLine, HTTPException, IncompleteRead, responses
from string import punctuation
from threading import Thread
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from ..support.errors import BadInput
from ..support.reading import check_size, is_url

SECONDS_TO_ANSWER = 20
SECONDS_IN_ALL = 120
CUT_SHORT = "The download was cut short."
WEB_PAGE = re.compile(rb"\s*<(!doctype html|html)", re.IGNORECASE)


class Redirects(HTTPRedirectHandler):
    def redirect_request(
        self, request: Request, response: Any, status: int, reason: str, headers: Any, address: str
    ) -> Request | None:
        response.close()  # or urllib would read all of it, whatever its size
        if not is_url(address):
            raise BadInput("The site redirects it to something that is not a web address.")
        return super().redirect_request(request, response, status, reason, headers, address)


def escaped(url: str) -> str:
    """A web address as a browser shows it, with spaces and accents, as it must be sent."""
    parts = urlsplit(url.strip())
    return parts._replace(path=quote(parts.path, punctuation), query=quote(parts.query, punctuation)).geturl()


def fetch(url: str) -> bytes:
    data = bytearray()
    with build_opener(Redirects).open(escaped(url), timeout=SECONDS_TO_ANSWER) as response:
        promised = response.length or 0
        check_size(promised)
        while chunk := response.read1(2**16):
            data += chunk
            check_size(len(data))
    if len(data) < promised:
        raise BadInput(CUT_SHORT)
    if WEB_PAGE.match(data):
        raise BadInput("It is a web page. Give the address of the file itself, or download the file and import that.")
    return bytes(data)


def explanation(error: object) -> str:
    if isinstance(error, HTTPError):
        if error.reason.startswith(Redirects.inf_msg):
            return "The site redirects it again and again."
        status = f"{error.code} {responses.get(error.code, '')}"
        return f"The site answered {status.strip()}."
    if isinstance(error, URLError):
        return explanation(error.reason)
    if isinstance(error, TimeoutError):
        return f"The site sent nothing for {SECONDS_TO_ANSWER} seconds."
    if isinstance(error, IncompleteRead | ConnectionResetError):
        return CUT_SHORT
    if isinstance(error, BadStatusLine):
        return "What answers at that address is not a web site."
    return f"The site cannot be reached: {getattr(error, 'strerror', None) or error}."


def download(url: str) -> bytes:
    """It is fetched by another thread, since a socket's timeout starts again with each byte that arrives."""
    outcome = Future[bytes]()

    def settle() -> None:
        try:
            outcome.set_result(fetch(url))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=settle, daemon=True).start()
    if not wait([outcome], SECONDS_IN_ALL).done:
        raise BadInput(f"The download took more than {SECONDS_IN_ALL} seconds.")
    try:
        return outcome.result()
    except BadInput:
        raise
    except (OSError, ValueError, HTTPException) as error:
        raise BadInput(explanation(error)) from None
