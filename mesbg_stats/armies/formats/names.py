"""Which units a run of words could name, as players shorten, reorder and misspell them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...rulebook.book import common_rules
from ...rulebook.parts import Kind as PartKind
from ...rulebook.profile import Option, Profile
from ...support.words import fold
from ..armoury import AS_GENERAL, NO_HERO, VERSION, Armoury
from ..tokens import Kind, Token, word_of, words_of

SMALL_WORDS = frozenset(("of", "the", "and"))
GEAR_WORDS = frozenset(words_of("shield spear bow pike banner horse lance armour crossbow blade hammer drum white"))
MOUNT_WORDS = frozenset(words_of("warg fell wild eagle chariot goat beast war great"))
ROLES = {
    **{"archer": "bow", "bowman": "bow", "spearman": "spear", "pikeman": "pike", "crossbowman": "crossbow"},
    **{"swordsman": "sword", "shieldman": "shield", "bannerman": "banner", "standard": "banner"},
}
OTHER_NAMES = {  # from the other edition, or from players
    "Ringwraith": ("Wraith",),
    "Rivendell Warrior": ("High Elf Warrior",),
    "Rivendell Captain": ("High Elf Captain",),
    "Lothlorien Warrior": ("Wood Elf Warrior",),
    "Lothlorien Captain": ("Wood Elf Captain",),
    "Black Numenorean Knight": ("Morgul Knight",),
    "Galadriel": ("Galadriel, Lady of Lothlorien",),
    "Aragorn (Strider)": ("Aragorn, Isildur's Heir",),
    "Saruman": ("Saruman the White", "Saruman of Many Colours"),
    "Spectre": ("Dead Marsh Spectre",),
    "Corsair Crossbowman": ("Corsair Arbalester",),
    "Knight of Dol Amroth": ("Swan Knight",),
    "Mirkwood Elf Knight": ("Mirkwood Cavalry",),
    "Eowyn, Shieldmaiden of Rohan": ("Dernhelm",),
    "Nazgul of Dol Guldur (Witch King)": ("The Witch-king of Angmar",),
    "Nazgul of Dol Guldur (Khamul)": ("Khamul the Easterling",),
    "Shagrat, Captain of Cirith Ungol": ("Shagrat, War Leader",),
    "Sharkey & Worm": ("Sharkey",),
    "Sharkey and Worm": ("Sharkey",),
    "War Mumak of Harad": ("War Mumak",),
    "War Mumak of Far Harad": ("War Mumak",),
    "Dwarven Ballista": ("Dwarf Ballista",),
}
NEAR = 74  # of 100, the likeness from which a name may be a misspelling of another
TITLE = re.compile(r",| ?- | \(| son of ", re.IGNORECASE)


class Fit(IntEnum):
    WHOLE = 0
    UNTITLED = 1  # all but a hero's title
    BUT_WARRIOR = 2  # "Uruk-hai"
    BUT_ORIGIN = 3  # "Orc Warrior", for Mordor's
    PART = 4
    KEYWORD = 5  # "Elves"


@dataclass(frozen=True, eq=False)
class Name:
    """One way to name a unit. An upgrade is a name too: Helmingas are Warriors of Rohan."""

    unit: Profile
    words: frozenset[str]
    stem: frozenset[str]  # without the title
    origin: frozenset[str]  # its keywords and armies, which may be added or left off
    personal: frozenset[str] | None  # for a character, the words that tell it from a common soldier
    option: Option | None = None

    @property
    def has_title(self) -> bool:
        return self.personal is not None or self.words != self.stem

    def fit(self, said: frozenset[str]) -> Fit | None:
        missing = self.stem - said
        if self.words <= said:
            return Fit.WHOLE if said == self.words else Fit.UNTITLED
        if not missing or said & (self.personal or set()):
            return Fit.UNTITLED
        if self.option or self.personal is not None:
            return Fit.PART if len(said & self.stem) > 1 and not self.option else None
        if not said & self.words - {"warrior"} and said - self.words:
            return Fit.KEYWORD if missing <= self.origin | {"warrior"} else None
        if missing <= {"warrior", "group"}:
            return Fit.BUT_WARRIOR
        return Fit.BUT_ORIGIN if missing <= self.origin | {"warrior"} else Fit.PART


class Match(NamedTuple):
    fits: dict[Name, Fit]
    end: int  # the place of the token after it
    said: frozenset[str]

    @property
    def best(self) -> Fit:
        return min(self.fits.values())

    @property
    def is_character(self) -> bool:
        return all(name.personal is not None for name in self.fits)


class Names:
    """Every name of one edition's units."""

    def __init__(self, armoury: Armoury) -> None:
        self.armoury = armoury
        soldiers = [unit for unit in armoury.units if not armoury.is_unique(unit) and not armoury.is_attached(unit)]
        self.places = common_words(keyword for unit in armoury.units for keyword in unit.keywords)
        self.places |= set(words_of("Minas Tirith"))
        common = common_words(unit.name for unit in soldiers) | self.places | SMALL_WORDS
        self.common = common | {"young", "old", "farmer", "master", "lord", "prince", "dark", "will", "good", "evil"}
        self.by_word: dict[str, set[Name]] = defaultdict(set)
        self.initials: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        units = (unit for unit in armoury.units if not unit.name.startswith(NO_HERO))
        for name in (name for unit in units for name in self.names_of(unit)):
            for word in name.words | name.origin:
                self.by_word[word].add(name)
        names = {name for each in self.by_word.values() for name in each}
        self.troops = [name for name in names if not (name.option or armoury.is_hero(name.unit))]
        carried = (text for unit in armoury.units for text in (*unit.wargear, *(o.name for o in unit.options)))
        self.gear = {word for text in carried for word in words_of(text)} | GEAR_WORDS | ROLES.keys()
        self.known = {*self.by_word, *self.gear, *(word for a in armoury.lists.values() for word in words_of(a.name))}

    def names_of(self, unit: Profile) -> list[Name]:
        full = re.sub(r" [A-C]$|(?<=[a-z]) [12](?=\)$)", "", AS_GENERAL.sub("", VERSION.sub("", unit.name)))
        origin = {word for keyword in unit.keywords for word in words_of(keyword)} - {"unique", "hero", "foot"}
        origin |= {word for army in unit.armies if len(words_of(army)) <= 2 for word in words_of(army)} & self.common
        origin |= set(words_of(full.partition(" of ")[2]))
        found = [self.name(unit, text, origin) for text in (full, *OTHER_NAMES.get(full, ()))]
        upgrades = (option for option in unit.options if unit.kind == "warrior" and self.is_upgrade(option))
        return found + [self.name(unit, option.name, origin | found[0].words, option) for option in upgrades]

    def name(self, unit: Profile, text: str, origin: set[str], option: Option | None = None) -> Name:
        words, untitled = words_of(text), words_of(TITLE.split(text)[0])
        is_character = self.armoury.is_unique(unit)
        if is_character and " (" in text and self.common.issuperset(untitled):  # "King of Men (Rohan)"
            untitled = words
        for small_words in ((), ("the",), SMALL_WORDS):
            self.initials["".join(word[0] for word in untitled if word not in small_words)].add(untitled)
        whole, stem, beside = (frozenset(each) - SMALL_WORDS for each in (words, untitled, origin))
        return Name(unit, whole, stem, beside, self.personal_words(text) if is_character else None, option)

    def personal_words(self, name: str) -> frozenset[str]:
        """Those that name a character by themselves: "Aragorn" or "Elessar", but not "Gothmog" for his Enforcer."""
        name = re.sub(r"^\w+'s ", "", name)
        first, *titles = (words_of(re.split(r"\bof\b", piece)[0]) for piece in re.split(r",| - |\(", name))
        return frozenset([*first, *(title[-1] for title in titles if title)]) - self.common

    def is_upgrade(self, option: Option) -> bool:
        parts = (common_rules(self.armoury.edition).known(name) for name in option.adds)
        is_gear = any(part and part.kind is PartKind.WARGEAR for part in parts)
        is_gear = is_gear or not (GEAR_WORDS | {"brand", "weapon"}).isdisjoint(words_of(option.name))
        return not is_gear and not option.removes and not any(map(self.armoury.catalogue.mount, option.adds))

    def spelt(self, tokens: list[Token]) -> list[Token]:
        """The tokens with words joined, parted, spelt out and mended as the unit data has them."""
        found: list[Token] = []
        for token in tokens:
            last = found[-1] if found else token._replace(kind=Kind.STOP)
            joined = word_of(last.raw + token.raw) if last.kind is token.kind is Kind.WORD and last.raw else ""
            if joined in self.known and (joined in self.by_word or joined in ("crossbow", "longbow")):
                found[-1] = Token(Kind.WORD, joined, f"{last.raw} {token.raw}")
            elif token.kind is Kind.WORD and token.word not in self.known:
                words = self.meant(token)
                found += [Token(Kind.WORD, word, "" if place else token.raw) for place, word in enumerate(words)]
            else:
                found.append(token)
        return found

    def meant(self, token: Token) -> tuple[str, ...]:
        word = token.word
        initials = re.sub(r"(?<=[A-Z])'?s$", "", token.raw)
        if sum(map(str.isupper, initials)) > 1 or len(initials) > 3:
            runs = self.initials.get(initials.casefold(), set()) if len(initials) > 2 else set()
            if len(runs) == 1 or initials.upper() in SHORT_INITIALS:
                return SHORT_INITIALS.get(initials.upper()) or next(iter(runs))
        for cut in range(3, len(word) - 2):
            if word_of(word[:cut]) in self.known and word[cut:] in self.known:
                return word_of(word[:cut]), word[cut:]
        return (only_slip(word, self.known) or word,)

    def match(self, tokens: list[Token], start: int) -> Match | None:
        """The longest name that starts there."""
        best, said = None, frozenset[str]()
        names: set[Name] | None = None
        for place in range(start, min(len(tokens), start + 16)):
            token = tokens[place]
            if token.word in SMALL_WORDS or token.word == "&":
                if token.word in ("and", "&") and not any(is_joint(name) for name in names or ()):
                    break
            elif token.kind is Kind.STOP and token.word in ",-(" and best and best.end == place:
                names = {name for name in best.fits if name.has_title and not self.armoury.is_attached(name.unit)}
            elif token.kind is Kind.WORD and (names is not None or token.word in self.by_word):
                names = self.by_word.get(token.word, set()) & names if names is not None else self.by_word[token.word]
                said |= {token.word}
                fits = {name: fit for name in names if (fit := name.fit(said)) is not None}
                if fits and ends_well(token.word, fits, best):
                    best = Match(fits, place + 1, said)
                if not names:
                    break
            else:
                break
        return self.with_role(tokens[start].word, start, best)

    def are_unique(self, names: Iterable[Name]) -> bool:
        return all(self.armoury.is_unique(name.unit) for name in names)

    def dearest(self, names: Iterable[Name]) -> int:
        """The most that one model of any of these names could cost."""
        units = (name.unit for name in names)
        return max(unit.points + sum(option.points * option.most for option in unit.options) for unit in units)

    @cached_property
    def spellings(self) -> dict[str, list[tuple[str, Profile]]]:
        """By first letter, each unit's folded name: whole, without its title, and a character's first word."""
        found = defaultdict(list)
        for unit in self.armoury.units:
            if unit.name.startswith(NO_HERO) or self.armoury.is_attached(unit):
                continue
            texts = {unit.name, TITLE.split(unit.name)[0]}
            first = unit.name.split()[0]
            if self.armoury.is_unique(unit) and not self.common.issuperset(words_of(first)):
                texts.add(first)
            for name in sorted(map(fold, texts)):
                found[name[:1]].append((name, unit))
        return found

    def nearest(self, text: str) -> list[Profile]:
        """The few units whose names a text could be a misspelling of, the likeliest first."""
        from rapidfuzz import fuzz

        typed = fold(text)
        sound = consonants(typed)
        alike = []
        for name, unit in self.spellings.get(typed[:1], ()):
            if len(name) < 5 and not typed.startswith(name):  # "Event" is no Ent
                continue
            sounds_the_same = len(sound) > 3 and sound == consonants(name)
            alike.append((max(fuzz.ratio(typed, name), NEAR if sounds_the_same else 0), unit))
        alike.sort(key=lambda each: -each[0])
        least = max(NEAR, alike[0][0] - 5) if alike else NEAR
        return list(dict.fromkeys(unit for likeness, unit in alike if likeness >= least))[:3]

    def with_role(self, word: str, start: int, match: Match | None) -> Match | None:
        """By themselves, "archers" or "spearmen" may be any warriors who are armed so."""
        if word not in ROLES or (match and match.end > start + 1):
            return match
        warriors = {name: Fit.BUT_ORIGIN for name in self.by_word["warrior"] if "warrior" in name.words}
        armed = {
            name: Fit.PART for name in self.troops if any(ROLES[word] in words_of(o.name) for o in name.unit.options)
        }
        return Match(armed | warriors | (match.fits if match else {}), start + 1, frozenset([word]))


SHORT_INITIALS = {"MT": words_of("Minas Tirith"), "WK": words_of("Witch King"), "IH": words_of("Iron Hills")}
SHORT_INITIALS |= {"DA": words_of("Dol Amroth"), "BN": words_of("Black Numenorean"), "RG": words_of("Royal Guard")}


@lru_cache(maxsize=8192)
def consonants(name: str) -> str:
    """What is left of a name however it is spelt by ear: "Borrowmeer" and "Boromir" have the same."""
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[aeiouwyh]", "", name))


def common_words(names: Iterable[str]) -> set[str]:
    """Their words, less those of an owner: "Helm" is a hero, though there are warriors of Helm's Deep."""
    return {word for name in names for word in words_of(re.sub(r"\w+['’]s ", "", name))}


def only_slip(word: str, known: set[str]) -> str | None:
    """The one word that this is a slip of the fingers away from. A short word could be anything."""
    if len(word) < 5:
        return None
    from rapidfuzz.distance import OSA

    slips = {each: OSA.distance(word, each) for each in known if each[0] == word[0] and len(each) > 4}
    nearest = min([*slips.values(), 1 if len(word) < 9 else 2])
    near = [each for each, distance in slips.items() if distance == nearest]
    return near[0] if len(near) == 1 and (len(word) > 5 or sorted(word) == sorted(near[0])) else None


def is_joint(name: Name) -> bool:
    return bool(re.search(r" (?:and|&) ", name.unit.name))


def ends_well(word: str, fits: dict[Name, Fit], shorter: Match | None) -> bool:
    """Whether a name may end on this word. Wargear that follows a name is no part of it: "Éowyn, shield"."""
    if word not in GEAR_WORDS and (word not in MOUNT_WORDS or shorter is None):
        return True
    return any(word in name.stem and fit <= Fit.BUT_WARRIOR for name, fit in fits.items())


names_for = lru_cache(maxsize=4)(Names)
