"""The rulebook of an edition: from a part's name, as typed, to the part."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property

from ..support.errors import BadInput
from ..support.words import fold, one_of, singular, unknown
from .conditions import Trait
from .editions import EDITIONS, Edition
from .entries import BRACKET_KINDS, Entry, as_in, inherit, naming, read_part, several
from .keywords import KEYWORDS, TAGS
from .melee_weapons import COMMON_WEAPONS, melee_weapon
from .parts import Kind, Part
from .plain_effects import plain_effect
from .profile import Gear
from .rule_files import Key, Written, shipped_entries

Texts = Mapping[Key, frozenset[str]]  # the fingerprints of the texts in imported data


def indexed(entries: Iterable[Written], *, plurals: bool = False) -> dict[Key, list[Written]]:
    index: dict[Key, list[Written]] = {}
    for written in entries:
        for key in {key(name) for name in written.names for key in ((fold, singular) if plurals else (fold,))}:
            index.setdefault((written.shelf, key), []).append(written)
    return index


@cache
def shipped_index(folder: str) -> dict[Key, list[Written]]:
    return indexed(shipped_entries(folder), plurals=folder == "common")


@cache
def plain_keywords() -> dict[str, str]:
    return {singular(keyword): keyword for keyword in KEYWORDS}


class Rulebook:
    """House rules stand before the common rules, and those before units' own. `named=False` leaves the last out."""

    def __init__(
        self,
        edition: Edition,
        house: tuple[Written, ...] = (),
        texts: Texts | None = None,
        keywords: Iterable[str] = (),
        *,
        named: bool = True,
    ) -> None:
        self.edition, self.house, self.texts, self.named = edition, house, texts or {}, named
        self.house_index, self.more_keywords = indexed(reversed(house)), keywords
        self.found: dict[tuple[Kind | None, str], Part | None] = {}

    @cached_property
    def keywords(self) -> dict[str, str]:
        return {singular(keyword): keyword for keyword in self.more_keywords} | plain_keywords()

    def candidates(self, name: str, shelf: Kind | None = None) -> list[Written]:
        key, common = (shelf, fold(name)), shipped_index("common")
        found = self.house_index.get(key) or common.get(key) or common.get((shelf, singular(name)))
        if found or not self.named or singular(name) in plain_keywords() or melee_weapon(name):
            return found or []
        return shipped_index("named").get(key, [])

    def holds(self, written: Written) -> bool:
        """Whether an entry is for this edition. A unit's own rule is only for those whose text it was written from."""
        entry = written.entry
        editions = several(entry.get("editions", list(EDITIONS if written.common else entry.get("text", EDITIONS))))
        return bool({self.edition.name, self.edition.profiles} & set(map(str, editions)))

    def reworded(self, written: Written) -> bool:
        """Whether imported data gives the rule a text other than the one that its entry was written from."""
        ours = several(written.entry.get("text", {}).get(self.edition.profiles, []))
        theirs = {text for name in written.names for text in self.texts.get((written.shelf, fold(name)), ())}
        return bool(ours and theirs) and theirs.isdisjoint(ours)

    def written(self, name: str, shelf: Kind | None = None) -> Written | None:
        usable = (each for each in self.candidates(name, shelf) if self.holds(each))
        return next((each for each in usable if each.common or not self.reworded(each)), None)

    def why_not(self, name: str, shelf: Kind | None = None) -> str:
        """A unit's rule that we lack, as results name it."""
        reworded = any(self.holds(each) and self.reworded(each) for each in self.candidates(name, shelf))
        return f"{name} (its text has changed)" if reworded else name

    def find(self, text: str, shelf: Kind | None = None) -> Part | None:
        """The part of that name as the edition has it, or None if there is no such part."""
        if (shelf, text) not in self.found:
            self.found[shelf, text] = self.look_up(text, shelf, ())
        return self.found[shelf, text]

    def known(self, text: str, shelf: Kind | None = None) -> Part | None:
        """As `find`, for names in unit data: a rule whose brackets we cannot read is one that we do not know."""
        try:
            return self.find(text, shelf)
        except BadInput:
            return None

    def look_up(self, text: str, shelf: Kind | None, within: tuple[Written, ...]) -> Part | None:
        name, bracket, inside = text.partition("(")
        details = tuple(filter(None, map(str.strip, re.split(r"[(),]", inside))))
        if written := self.written(text, shelf):
            return self.read(written, (), within)
        if bracket:
            written = self.written(name, shelf)
            return self.read(written, details, within) if written and "brackets" in written.entry else None
        if shelf:
            return None
        if keyword := plain_keywords().get(singular(name)):
            return Part(keyword, Kind.KEYWORD)
        if bane := re.fullmatch(r"(.+?)[ -]?bane", name.strip(), re.IGNORECASE):
            return self.look_up(f"Bane Weapons ({bane[1]})", None, within)
        return self.weapon(name)

    def weapon(self, name: str) -> Part | None:
        """A weapon of the grammar. A spear, a pike, a lance or a flail has its entry's effects, whoever made it."""
        if not (made := melee_weapon(name)):
            return None
        part, noun = made
        if noun and (listed := self.find(noun)):
            return replace(listed, name=part.name, tags=listed.tags | part.tags)
        return part

    def read(self, written: Written, details: tuple[str, ...], within: tuple[Written, ...]) -> Part:
        if written in within or len(within) > 8:
            raise BadInput(f"'{written.names[0]}' ends up giving itself, or is given through too many other rules.")
        with naming(written.place):
            fields = as_in(self.edition, written.entry)
        details, filled = self.bracketed(fields, details)
        with naming(written.place):
            part = read_part({**fields, **filled}, details, References(self, (*within, written)))
        if source := fields.get("text_of"):
            return replace(part, doubt=f"{self.edition.name} has no {part.name}, so its {source} text is used.")
        if self.reworded(written):
            doubt = f"The imported text of {part.name} is not the one that we know, which is used."
            return replace(part, doubt=doubt)
        return part

    def bracketed(self, fields: Entry, details: tuple[str, ...]) -> tuple[tuple[str, ...], Entry]:
        """What stands in a rule's brackets, checked, and the fields that it fills."""
        name, example = fields["name"], fields.get("example")
        kind = one_of("kind of brackets", fields.get("brackets", "any"), BRACKET_KINDS)
        if not details:
            if example:
                raise BadInput(f"{name} needs more in brackets, as in {name} ({example}).")
            return (), {}
        whole, text = f"{name} ({', '.join(details)})", " ".join(details)
        if kind == "score" and not re.fullmatch(r"[1-6]\+?", details[0]):
            raise BadInput(f"{whole} needs a score, as in {name} (4+).")
        if kind == "weapon":
            weapon = self.known(details[0])
            if not weapon or not weapon.missile:
                return details, {"stands_for": "melee"}
            return details, {
                "stands_for": next((tag for tag in ("any bow", "thrown") if tag in weapon.tags), weapon.name)
            }
        if kind == "keyword":
            return tuple(self.keywords.get(singular(detail), detail) for detail in details), {}
        if kind == "keywords":  # all of which a model must have
            words = [text] if singular(text) in self.keywords else text.split()
            return details, {"stands_for": " + ".join(words)}
        if kind != "missile":
            return details, {}
        strength = re.search(r"\b(?:strength|s) ?(10|[1-9])\b", text, re.IGNORECASE)
        if not strength:
            raise BadInput(f"{whole} needs a Strength from 1 to 10, as in {name} ({example}).")
        reach = re.search(r"\brange ?(\d{1,2})", text, re.IGNORECASE)
        missile = {"missile": int(strength[1]), "range": int(reach[1]) if reach else 8 if strength[1] == "1" else 12}
        return (f"Strength {strength[1]}",), missile

    def gear_part(self, gear: Gear) -> Part:
        """Imported gear that has no entry: the wargear that its text says it is, under its own name."""
        part, bases = Part(gear.name, Kind.WARGEAR), [base for name in gear.counts_as if (base := self.known(name))]
        return replace(
            part,
            tags=frozenset(tag for base in bases for tag in (base.name, *base.tags)),
            effects=tuple(
                inherit(effect, part)
                for base in bases
                for effect in base.effects
                if not (effect.hook in gear.spared and effect.get("add"))
            ),
            defence=sum(base.defence for base in bases) if gear.defence is None else gear.defence,
        )

    def entries(self) -> list[Written]:
        """Every entry that holds in this edition."""
        every = (*self.house, *shipped_entries("common"), *(shipped_entries("named") if self.named else ()))
        return [written for written in every if self.written(written.names[0], written.shelf) is written]

    def bonuses_of(self, army: str) -> list[str]:
        """The names of the bonuses whose entries say that an army has them."""
        listed = (each for each in self.with_armies() if fold(army) in map(fold, each.armies))
        return [each.names[0] for each in listed if self.holds(each)]

    def with_armies(self) -> list[Written]:
        return [each for each in (*self.house, *shipped_entries("named")) if each.armies]

    def keyword_details(self, part: Part) -> tuple[str, ...]:
        """The keywords in a rule's brackets."""
        written = self.written(part.name) if part.details else None
        return part.details if written and written.entry.get("brackets") == "keyword" else ()

    def plain_effect(self, text: str) -> Part | None:
        return plain_effect(text, References(self, ()))

    def part_of(self, written: Written) -> Part:
        """An entry's part, with its example in any brackets that it needs."""
        example = written.entry.get("example")
        return self.read(written, (example,) if isinstance(example, str) else (), ())

    def names(self, *, named: bool = False) -> list[str]:
        """The names that model text can use, for suggestions. Units' own rules are too many, unless asked for."""
        every = (*self.house, *shipped_entries("common"), *(shipped_entries("named") if named else ()))
        return [*(each.names[0] for each in every if not each.shelf), *KEYWORDS, *COMMON_WEAPONS, "Orcbane"]


class References:
    """What one entry may name, on its way to becoming a part."""

    def __init__(self, book: Rulebook, within: tuple[Written, ...]) -> None:
        self.book, self.within = book, within

    def part(self, text: str) -> Part:
        if found := self.book.look_up(text, None, self.within):
            return found
        raise unknown("rule or wargear", text, self.book.names(named=True))

    def trait(self, text: str) -> Trait:
        if text in TAGS:
            return Trait("trait", text)
        if keyword := self.book.keywords.get(singular(text)):
            return Trait("trait", keyword)
        if entries := self.book.candidates(text) or self.book.candidates(text, Kind.ARMY_BONUS):
            return Trait("situation" if entries[0].kind == Kind.SITUATION.value else "trait", entries[0].names[0])
        if weapon := melee_weapon(text):
            return Trait("trait", weapon[0].name)
        raise unknown("keyword, rule or situation", text, [*self.book.names(named=True), *TAGS])


@cache
def common_rules(edition: Edition) -> Rulebook:
    """The rules and wargear of the main rulebook alone."""
    return Rulebook(edition, named=False)
