"""How a server is set up, and its limits."""

import os
from dataclasses import dataclass

from ...support import limits

UNIT_DATA = ("https://nowforwrath.github.io/data2024.json", "https://nowforwrath.github.io/datav2.json")


@dataclass(frozen=True)
class Settings:
    public: bool = False  # strangers use it, so it takes no imports and no article sources
    names: tuple[str, ...] = ()  # those that it answers to, besides "localhost" and numeric addresses
    seconds: float = 600  # for one answer
    megabytes: int = 3000  # for one worker
    cells: int = limits.CELLS
    request_bytes: int = 1_000_000  # of an address or a form
    long_jobs: int = max(2, min(4, (os.cpu_count() or 1) // 2))  # at a time
    waiting: int = 200  # jobs, past which the server says that it is busy
    compiles: bool = True  # the battle simulator, as it starts
    unit_data: tuple[str, ...] = UNIT_DATA  # all that the server ever fetches


def settings_for(public: bool, names: tuple[str, ...]) -> Settings:
    if not public:
        return Settings(names=names)
    return Settings(public=True, names=names, seconds=90, megabytes=1500, cells=2_000, request_bytes=200_000)
