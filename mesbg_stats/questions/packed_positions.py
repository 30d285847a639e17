"""A position as one word, short enough for a link."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from ..support import limits
from ..support.errors import BadInput

MARK = "p1_"  # with the number of this way of packing


def packed(position: dict[str, Any]) -> str:
    data = zlib.compress(json.dumps(position, separators=(",", ":")).encode(), 9)
    return MARK + urlsafe_b64encode(data).decode().rstrip("=")


def is_packed(given: Any) -> bool:
    return isinstance(given, str) and given.startswith(MARK)


def unpacked(text: str) -> dict[str, Any]:
    try:
        data = urlsafe_b64decode(text.removeprefix(MARK) + "==")
        return dict(json.loads(zlib.decompressobj().decompress(data, limits.FILE_BYTES)))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise BadInput("The position cannot be read. Its link may have been cut short.", "start") from None
