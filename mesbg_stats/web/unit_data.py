"""The tasks that import and forget unit data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from ..importers import store
from ..importers.importing import import_units
from ..support.errors import BadInput
from ..support.words import counted, listing, plain_words
from ..support.writing import write_whole

ENDINGS = (".json", ".toml", ".csv")


@dataclass
class Outcome:
    done: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    can_restore: str = ""  # a file that has just been forgotten

    def take(self, source: str | Path, called: str) -> None:
        try:
            report = import_units(source)
        except BadInput as problem:
            self.errors.append(str(problem).replace(str(source), called))
            return
        what = f"{counted(report.loaded, 'profile')} for {listing(report.editions)}" if report.loaded else called
        self.done.append(f"Imported {what}.")
        self.notes += [*(f"Cannot be analysed: {name}: {reason}." for name, reason in report.not_loaded), *report.notes]


def fetch(addresses: Sequence[str]) -> Iterator[Outcome]:
    """The addresses are the server's own settings, and never a request's."""
    outcome = Outcome()
    for address in addresses:
        outcome.take(address, address)
    yield outcome


def upload(name: str, data: bytes) -> Iterator[Outcome]:
    """Only the letters and digits of its name are used, to tell it from the player's other files."""
    ending = next((ending for ending in ENDINGS if name.lower().endswith(ending)), ".csv")
    stem = "-".join(plain_words(name.rpartition(".")[0] or name))[:50] or "units"
    outcome = Outcome()
    with TemporaryDirectory() as folder:
        path = Path(folder, stem + ending)
        path.write_bytes(data)
        outcome.take(path, name)
    yield outcome


def forgotten_folder() -> Path:
    return store.folder().with_name("forgotten")


def forgotten_files() -> list[Path]:
    """Those that can be brought back."""
    return sorted(forgotten_folder().glob("[!.]*"))


def named(name: str, files: list[Path]) -> Path | None:
    return next((file for file in files if file.name.casefold() == name.casefold()), None)


def forget(name: str) -> Iterator[Outcome]:
    """A copy is put aside first, so that a slip of the thumb can be undone."""
    file = named(name, store.imported_files())
    if not file:
        yield Outcome(errors=[f"{name} is not among the imported files."])
        return
    write_whole({forgotten_folder() / file.name: file.read_bytes()})
    yield Outcome([f"Removed {store.forget_units(file.name).name}."], can_restore=file.name)


def restore(name: str) -> Iterator[Outcome]:
    file = named(name, forgotten_files())
    if not file:
        yield Outcome(errors=[f"{name} is not among the forgotten files."])
    elif named(name, store.imported_files()):
        yield Outcome(errors=[f"Another {name} has been imported since, and is not replaced."])
    else:
        store.keep(file.name, file.read_bytes())
        file.unlink()
        yield Outcome([f"Brought back {file.name}."])
