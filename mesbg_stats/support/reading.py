"""The bytes and the text of a file that a player names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

from . import limits
from .errors import BadInput

ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]  # the first that the bytes are valid in is taken
# What other code pages, and damaged UTF-8, look like in Windows-1252.
NOT_WESTERN = re.compile(r"[a-z][‚ƒ„†‡ˆ‰Š‹ŒŽ˜™›¡¢£¤][a-z]|[À-ÿ]{4}|[ÂÃ][^\x00-\x7fÀ-ÿ]|â€|[\x00-\x08]")  # noqa: RUF001
NOT_TEXT = {b"PK\x03\x04": "a workbook or an archive", b"\xd0\xcf\x11\xe0": "a workbook", b"%PDF": "a PDF"}


def is_url(source: str | Path) -> bool:
    return isinstance(source, str) and bool(re.match(r"https?://", source, re.IGNORECASE))


@contextmanager
def reading(source: object) -> Iterator[None]:
    """Name the source in any error."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"Cannot read {source}. {error}") from None


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadInput(f"It is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")


def read_file(path: str | Path) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise BadInput(f"{getattr(error, 'strerror', None) or error}.") from None
    check_size(len(data))
    return data


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    if kind := NOT_TEXT.get(data[:4]):
        raise BadInput(f"It is {kind}. Save it as CSV or plain text.")
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    text = min(readings, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if text is None:
        raise BadInput("It is not text. Save it as UTF-8.")
    if text.encoding == "cp1252" and (garbled := NOT_WESTERN.search(str(text))):
        raise BadInput(f"Its letters cannot be read for certain, as at '{garbled[0]}'. Save it as UTF-8.")
    return str(text)


def is_json(text: str) -> bool:
    """Whether it is meant to be JSON, even if it is not valid."""
    return bool(re.match(r'\s*(?:\{|\[\s*[{"\]])', text) or re.search(r'"(?:warbands|warriors)": ?\[', text))
