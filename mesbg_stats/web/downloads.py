"""The files that come with an answer. The server holds the latest in memory, so a download repeats no long work."""

from collections import OrderedDict
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote

from .server.worker import meanwhile

MOST_BYTES = 100_000_000


class File(NamedTuple):
    key: str
    data: bytes


class Download(NamedTuple):
    label: str
    link: str


def offer(label: str, name: str, data: bytes) -> Download:
    """Hand a file from a task to the server."""
    key = sha256(data).hexdigest()[:32]
    meanwhile.get()(File(key, data))
    return Download(label, f"/files/{key}/{quote(name)}")


class Shelf:
    """When it is full, the oldest files go."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.room = most_bytes
        self.files: OrderedDict[str, bytes] = OrderedDict()

    def put(self, file: File) -> None:
        self.room += len(self.files.pop(file.key, b""))
        self.room -= len(file.data)
        while self.room < 0 and self.files:
            _, oldest = self.files.popitem(last=False)
            self.room += len(oldest)
        self.files[file.key] = file.data
