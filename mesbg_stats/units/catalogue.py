"""The profiles, mounts and gear that model text can name."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from ..errors import BadInput
from ..words import fold, listing, plain_words, singular
from .editions import Edition
from .profile import Option, Profile
from .profile_csv import read_profiles
from .situations import KEYWORDS


class Catalogue:
    """One edition's units. Of two with the same name, the later one stands."""

    def __init__(self, profiles: Iterable[Profile], gear: Iterable[Option] = ()) -> None:
        profiles = list(profiles)
        self.units = {fold(profile.name): profile for profile in profiles if profile.kind != "mount"}
        self.mounts = {fold(profile.name): profile for profile in profiles if profile.kind == "mount"}
        self.extra_gear = {fold(option.name): option for option in gear}
        listed = (keyword for profile in profiles for keyword in profile.keywords)
        self.keywords = list(dict.fromkeys([*(keyword.name for keyword in KEYWORDS), *listed]))

    def names(self) -> list[str]:
        return [profile.name for profile in self.units.values()]

    def part_names(self) -> list[str]:
        return [*(mount.name for mount in self.mounts.values()), *(gear.name for gear in self.extra_gear.values())]

    def mount(self, name: str) -> Profile | None:
        return self.mounts.get(fold(name)) or self.mounts.get(singular(name))

    def gear(self, name: str) -> Option | None:
        return self.extra_gear.get(fold(name))

    def keyword(self, name: str) -> str | None:
        return next((keyword for keyword in self.keywords if singular(keyword) == singular(name)), None)

    def exactly(self, name: str) -> Profile | None:
        return self.units.get(fold(name))

    def loosely(self, name: str) -> Profile | None:
        """The unit meant by a plural, or by a name without its title. An ambiguous name is never guessed."""
        words = plain_words(name)
        found = [unit for unit in self.units.values() if singular(unit.name) == singular(name)]
        found = found or [unit for unit in self.units.values() if plain_words(unit.name)[: len(words)] == words]
        if words and len(found) > 1:
            raise BadInput(f"'{name}' could be {listing((repr(unit.name) for unit in found), 'or')}. Write which.")
        return found[0] if words and found else None


@cache
def catalogue_for(edition: Edition) -> Catalogue:
    shipped = files(__package__).joinpath("data", "profiles.csv").read_text(encoding="utf-8")
    return Catalogue(read_profiles(shipped)[edition.profiles])
