"""Keep compiled functions on disk, in place of numba's own cache.

That one misses an edit to any file but the function's own, fails for ever on a file that was cut short, and reads
no folder that it cannot write to. Here each function has one file for each signature. The file starts with a checksum
of its sources and its contents, so one that is stale or damaged is passed over, and compiled and written again.
"""

import pickle
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getfile
from pathlib import Path
from typing import Any, TypeVar
from warnings import warn

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from ..support.errors import BadInput
from ..support.writing import write_whole

F = TypeVar("F", bound=Callable[..., Any])

CHECKSUM_BYTES = sha256().digest_size
RELATIVE_IMPORT = re.compile(r"^from (\.+)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def imported_files(source: Path) -> Iterator[Path]:
    """The files of its own package that a source imports at its top."""
    for dots, module, names in RELATIVE_IMPORT.findall(source.read_text(encoding="utf-8")):
        place = source.parents[len(dots) - 1].joinpath(*module.split("."))
        if place.is_dir():
            candidates = [place / f"{name}.py" for name in ["__init__", *re.findall(r"\w+", names)]]
        else:
            candidates = [place.with_suffix(".py")]
        yield from filter(Path.is_file, candidates)


def with_imports(sources: Iterable[Path]) -> set[Path]:
    """The sources and all that they import, since numba builds their functions and constants into machine code."""
    found = set[Path]()
    waiting = list(sources)
    while waiting:
        source = waiting.pop()
        if source not in found and source != Path(__file__):  # nothing in this file is compiled
            found.add(source)
            waiting.extend(imported_files(source))
    return found


@cache
def fingerprint(sources: frozenset[Path]) -> bytes:
    """It changes with any edit to these files or to those that they import, but not with where they are kept."""
    digests = sorted(sha256(source.read_bytes()).digest() for source in with_imports(sources))
    return sha256(b"".join(digests)).digest()


def short_hash(value: object) -> str:
    return sha256(str(value).encode()).hexdigest()[:16]


def cache_folders(source: Path) -> list[Path]:
    """Where the code of a source may be kept, the best place first."""
    subfolder = short_hash(source.parent)
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, subfolder)]
    return [source.parent / "__pycache__", user_cache_path("mesbg-stats", appauthor=False) / subfolder]


class CodeCache(NullCache):  # type: ignore[misc]
    """The machine code of one function. numba calls `load_overload` before it compiles, and `save_overload` after."""

    def __init__(self, function: Callable[..., Any], other_sources: frozenset[Path] = frozenset()) -> None:
        self.source = Path(getfile(function))
        self.name = f"{self.source.stem}.{function.__name__}"
        self.fingerprint = fingerprint(other_sources | {self.source})

    def paths(self, signature: Any, codegen: Any) -> list[Path]:
        tools = (sys.implementation.cache_tag, numba.__version__, bool(numba.config.BOUNDSCHECK))
        variant = short_hash((signature, codegen.magic_tuple(), tools))
        return [folder / f"{self.name}-{variant}.nbc" for folder in cache_folders(self.source)]

    def checksum(self, code: bytes) -> bytes:
        return sha256(self.fingerprint + code).digest()

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        for path in self.paths(signature, context.codegen()):
            try:
                contents = path.read_bytes()
            except OSError:
                continue
            code = contents[CHECKSUM_BYTES:]
            if contents[:CHECKSUM_BYTES] == self.checksum(code):
                return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        """If no folder can be written to, each process compiles the function again."""
        if result.library.has_dynamic_globals:
            warn(f"{self.name} is not cached: it holds an address, such as a large global array's.", stacklevel=1)
            return
        code = dumps(result._reduce())
        for path in self.paths(signature, result.codegen):
            with suppress(BadInput):
                write_whole({path: self.checksum(code) + code})
                return


def compiled(function: F) -> F:
    """Compile a function of one of the engine's kernels, which lets go of Python's lock, and keep its code."""
    kernel = numba.njit(nogil=True)(function)
    kernel._cache = CodeCache(function)
    return kernel  # type: ignore[no-any-return]
