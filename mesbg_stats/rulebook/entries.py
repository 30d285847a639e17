"""One entry of a rule file, checked and turned into a part."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Protocol

from ..support.errors import BadInput
from ..support.words import fold, listing, one_of
from .chosen_verbs import DEEDS
from .conditions import BRACKETS, ENEMY, EVERY_ENEMY, IN_A_BATTLE, Condition, Trait, read_condition
from .editions import EDITIONS, Edition
from .hooks import HARMS, HOOKS, verbs_at
from .keywords import TAGS
from .magic_verbs import DURATIONS
from .melee_weapons import FAMILIES
from .parts import MOMENTS, RECIPIENTS, SELF, WHOLE_TABLE, Cost, Declaring, Effect, Kind, Part, Use
from .profile import Power
from .verbs import ENEMY_RULES, GRANT, IGNORE, NOT_MODELLED, Verb

Entry = Mapping[str, Any]

DECLARING_FLAGS = ("each_model", "alternates", "once_a_turn", "compulsory")
FIELDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("name", "kind", "summary", "no_bearing", "brackets", "example", "text_of"), str),
    **dict.fromkeys(("target", "duration"), str),
    **dict.fromkeys(("also", "counts_as", "editions", "armies", "powers", "declared", "by", "about"), (str, list)),
    **dict.fromkeys(("defence", "missile", "uses", "will", "default"), int),
    **dict.fromkeys(("active", "after_duel", "brutal", *DECLARING_FLAGS), bool),
    **dict.fromkeys(("text", *(f"in_{name}" for name in EDITIONS)), dict),
    "range": (int, float),
    "effect": (list, dict),
}
TYPE_WORDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}
EFFECT_FIELDS = ("on", "when", "to", "within", "while", "option", "group", "overlap")
BRACKET_KINDS = ("keyword", "keywords", "score", "range", "weapon", "missile", "any")
TARGETS = ("enemy", "enemies", "line", "friend", "self")
# A verb, and one that it needs.
PAIRS = {
    "hits": "strength",
    "up_to": "per",
    "per": "add",
    **dict.fromkeys(("repeats", "as_strikes", "unaided"), "hits"),
}
HARMFUL = {"hits", "wounds", "margin", "inflicts", "ends", "unhorses", "drains", NOT_MODELLED, IGNORE}


class Names(Protocol):
    """What an entry may refer to. Both refuse a name that they do not know."""

    def part(self, text: str) -> Part: ...

    def trait(self, text: str) -> Trait: ...


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where a mistake is."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


def several(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def checked_fields(entry: Entry) -> dict[str, Any]:
    fields = {one_of("field", key, FIELDS): value for key, value in entry.items()}
    for key, value in fields.items():
        wanted = FIELDS[key] if isinstance(FIELDS[key], tuple) else (FIELDS[key],)
        if type(value) not in wanted:  # type: ignore[operator]
            raise BadInput(f"field '{key}': It must be {TYPE_WORDS[wanted[0]]}, not {value!r}.")  # type: ignore[index]
        if type(value) in (int, float) and not 0 <= value <= 100:
            raise BadInput(f"field '{key}': It must be from 0 to 100, not {value}.")
    return fields


def as_in(edition: Edition, entry: Entry) -> dict[str, Any]:
    """An entry's fields, with those that an edition changes. 2012 takes what 2018 changes, too."""
    fields = checked_fields(entry)
    with naming("field 'editions'"):
        for name in several(fields.get("editions", [])):
            one_of("edition", name, EDITIONS)
    for name in dict.fromkeys((edition.profiles, edition.name)):
        fields |= checked_fields(fields.get(f"in_{name}", {}))
    return fields


def kind_of(fields: Entry) -> Kind:
    with naming("field 'kind'"):
        return Kind(one_of("kind", fields.get("kind", Kind.RULE.value), [kind.value for kind in Kind]))


def read_part(fields: Entry, details: tuple[str, ...], names: Names) -> Part:
    """`details` is what stood in brackets after the name, which fills the entry's "(X)"."""
    part = Part(fields["name"], kind_of(fields), details, fields.get("summary", ""))
    with naming("field 'counts_as'"):
        tags, bases = counted_as(several(fields.get("counts_as", [])), names)
    own: list[Effect] = []
    for number, written in enumerate(several(fields.get("effect", [])), start=1):
        with naming(f"effect {number}"):
            own += EffectReader(part, fields, names).read(written, f"{part.name} {number}")
    inherited = (inherit(effect, part) for base in bases for effect in base.effects)
    with naming("field 'target'"):
        target = one_of("target", fields["target"], TARGETS) if "target" in fields else ""
    with naming("field 'duration'"):
        duration = one_of("duration", fields.get("duration", "instant"), DURATIONS)
    with naming("field 'powers'"):
        powers = tuple(map(power_from, several(fields.get("powers", []))))
    with naming("field 'declared'"):
        moments = tuple(one_of("moment", each, MOMENTS) for each in several(fields.get("declared", [])))
    reader = EffectReader(part, fields, names)
    by = reader.conditions("table", "by", fields)
    part = replace(
        part,
        declaring=Declaring(moments, by, *(fields.get(flag, False) for flag in DECLARING_FLAGS)),
        about=reader.conditions("table", "about", fields),
        tags=tags,
        effects=(*inherited, *own),
        defence=fields.get("defence", sum(base.defence for base in bases)),
        missile=fields.get("missile", max((base.missile for base in bases), default=0)),
        range=fields.get("range", max((base.range for base in bases), default=0)),
        cost=Cost(*(fields.get(key, default) for key, default in Cost()._asdict().items())),
        no_bearing=fields.get("no_bearing", ""),
        target=target,
        duration=duration,
        powers=powers,
    )
    if (part.cost != Cost() or part.declaring != Declaring()) and not part.options:
        raise BadInput("It has uses or a cost, so at least one effect needs an 'option'.")
    if part.declaring.compulsory and any(effect.hook == "chosen" and effect.to != SELF for effect in own):
        raise BadInput("field 'compulsory': Nobody is asked, so it can choose only its own model.")
    if part.kind in (Kind.RULE, Kind.ARMY_BONUS) and not (own or tags or powers or part.missile or part.no_bearing):
        raise BadInput("It does nothing. Give it an 'effect', or say why it has none in 'no_bearing'.")
    return part


def power_from(text: Any) -> Power:
    if power := Power.read(str(text)):
        return power
    raise BadInput(f"'{text}' must be like 'Transfix 4+ (12)'.")


def counted_as(listed: list[Any], names: Names) -> tuple[frozenset[str], list[Part]]:
    """The tags that it has, and the parts whose effects it takes on."""
    bases = [names.part(str(name)) for name in listed if name not in TAGS]
    tags = {name for name in listed if name in TAGS} | {tag for base in bases for tag in (base.name, *base.tags)}
    if "melee" not in tags and (family := next((name for name in listed if name in FAMILIES), None)):
        raise BadInput(f"'{family}' is only a weapon's family. Add 'hand weapon' or 'two-handed weapon'.")
    return frozenset(tags), bases


def inherit(effect: Effect, part: Part) -> Effect:
    return effect._replace(source=part.name, names=effect.names | {part.name})


class EffectReader:
    def __init__(self, part: Part, fields: Entry, names: Names) -> None:
        self.part, self.fields, self.names = part, fields, names

    def read(self, written: Any, group: str) -> list[Effect]:
        if not isinstance(written, dict) or "on" not in written:
            raise BadInput('It must be like { on = "strike", add = 1 }.')
        with naming("field 'on'"):
            hooks = [one_of("point", hook, HOOKS) for hook in several(written["on"])]
        effects = [effect for hook in hooks for effect in self.at(hook, written, str(written.get("group", group)))]
        return [granted for effect in effects for granted in self.with_grants(effect)]

    def at(self, hook: str, written: Entry, group: str) -> Iterator[Effect]:
        """The effect at one hook. A verb with a list of values makes an effect of each."""
        verbs, does = verbs_at(hook), list[list[tuple[str, Any]]]([[]])
        for key in (key for key in written if key not in EFFECT_FIELDS):
            if key not in verbs:
                raise BadInput(f"field '{key}': '{hook}' does not take it. It takes {listing(verbs, 'or')}.")
            with naming(f"field '{key}'"):
                values = [self.value(key, verbs[key], value) for value in several(written[key])]
            does = [[*others, (key, value)] for others in does for value in values]
        if NOT_MODELLED in written and len(does[0] if does else ()) > 1:
            raise BadInput(f"field '{NOT_MODELLED}': It needs an effect of its own.")
        check_verbs(hook, [verb for verb, _ in does[0]] if does else [])
        with naming("field 'to'"):
            to = one_of("recipient", written.get("to", SELF), RECIPIENTS)
        option = written.get("option")
        if option and not HOOKS[hook].takes_options:
            raise BadInput(f"field 'option': '{hook}' takes no options.")
        if (
            hook == "instead of strikes"
            and self.part.kind in (Kind.RULE, Kind.WARGEAR)
            and not (option or NOT_MODELLED in written)
        ):
            raise BadInput("field 'option': Giving up strikes is a choice, so it needs 'option = true'.")
        if hook == "chosen" and not (option and (to == SELF or written.get("within"))):
            raise BadInput("field 'option': Choosing a model needs an 'option', with 'to' and 'within'.")
        if "brings" in written and (not isinstance(option, str) or self.names.trait(option).kind != "situation"):
            raise BadInput("field 'option': It must be the name of the situation that it brings.")
        if "becomes" in written and any(
            self.names.trait(name).kind != "situation" for name in several(written["becomes"])
        ):
            raise BadInput("field 'becomes': It must be the name of a situation.")
        if "overlap" in written and (written["overlap"] is not True or not written.get("within")):
            raise BadInput("field 'overlap': It must be true, with 'to' and 'within'.")
        if to == SELF and ("within" in written or "while" in written):
            raise BadInput("field 'to': 'within' and 'while' are for auras. Say whom it is for.")
        if hook == "profile" and to != SELF:
            raise BadInput("field 'to': A profile is changed only by the model's own rules.")
        effect = Effect(
            hook,
            (),
            str(self.part),
            frozenset({self.part.name}),
            group,
            self.conditions(hook, "when", written),
            to,
            self.reach(written.get("within", 0)),
            self.conditions("model", "while", written),
            Use(self.part.name, self.part.name if option is True else str(option)) if option else None,
            self.fields.get("active", False),
        )
        if "overlap" in written:
            effect = effect._replace(overlap=True, when=(*effect.when, read_condition(IN_A_BATTLE, self.names.trait)))
        for number, each in enumerate(does):
            yield effect._replace(does=tuple(each), group=f"{group} {number}" if number else group)

    def in_brackets(self) -> int:
        digits = re.search(r"\d{1,2}", " ".join(self.part.details))
        return int(digits[0] if digits else self.fields.get("default", 0))

    def reach(self, within: Any) -> float:
        if within in ("table", BRACKETS):
            return WHOLE_TABLE if within == "table" else self.in_brackets()
        if type(within) not in (int, float) or not 0 <= within <= 100:
            raise BadInput(f"field 'within': It must be inches, up to 100, or \"table\", not {within!r}.")
        return float(within)

    def value(self, key: str, verb: Verb, value: Any) -> Any:
        if isinstance(verb.values, tuple):
            value = self.in_brackets() if value == BRACKETS else value
            for each in verb.values:
                if (type(each), each) == (type(value), value) or (type(each) is str and fold(each) == fold(str(value))):
                    return each
            raise BadInput(f"It must be {in_words(verb.values)}, not {value!r}.")
        if not isinstance(value, str) or not value:
            raise BadInput(f"It must be text, not {value!r}.")
        return self.names.trait(value).name if key in (IGNORE, "becomes") and value != ENEMY_RULES else value

    def conditions(self, hook: str, key: str, written: Entry) -> tuple[Condition, ...]:
        found = []
        for text in several(written.get(key, [])):
            with naming(f"field '{key}'"):
                if not isinstance(text, str):
                    raise BadInput(f"A condition must be text, not {text!r}.")
                if BRACKETS in text and not self.part.details:
                    continue
                filling = self.fields.get("stands_for", " or ".join(self.part.details))
                condition = read_condition(text.replace(BRACKETS, filling), self.trait(text))
                if condition.fact and condition.fact not in HOOKS[hook].facts:
                    raise BadInput(f"'{hook}' does not know '{condition.fact}'.")
                if condition.subject in (ENEMY, EVERY_ENEMY) and not HOOKS[hook].has_enemy:
                    raise BadInput(f"There is no enemy at '{hook}'.")
                found.append(condition)
        return tuple(found)

    def trait(self, text: str) -> Callable[[str], Trait]:
        """A keyword in a unit's brackets may be one that only its own data knows."""

        def lenient(name: str) -> Trait:
            try:
                return self.names.trait(name)
            except BadInput:
                return Trait("trait", name)

        return lenient if BRACKETS in text else self.names.trait

    def with_grants(self, effect: Effect) -> Iterator[Effect]:
        """A granted rule's effects become the granter's, under the conditions of both."""
        yield effect
        if not effect.get(GRANT):
            return
        with naming(f"field '{GRANT}'"):
            granted = self.names.part(effect.get(GRANT))
            if granted.kind is Kind.KEYWORD and not granted.effects:
                raise BadInput(f"A keyword such as {granted} cannot be given. Add it to the model.")
            for each in granted.effects:
                if each.to != SELF and effect.to != SELF:
                    raise BadInput(f"{granted} is an aura, so another aura cannot give it.")
                if effect.option and (each.option or not HOOKS[each.hook].takes_options):
                    each = each._replace(does=((NOT_MODELLED, f"the {granted} that it gives for a turn"),))
                each = each._replace(
                    source=f"{each.source}, by {effect.source}",
                    names=each.names | effect.names,
                    option=effect.option or each.option,
                    active=each.active or effect.active,
                )
                if each.to == SELF:
                    yield each._replace(
                        when=effect.when + each.when, to=effect.to, within=effect.within, provided=effect.provided
                    )
                else:
                    yield each._replace(provided=effect.when + each.provided)


def check_verbs(hook: str, verbs: list[str]) -> None:
    if not verbs:
        raise BadInput(f"It does nothing. '{hook}' takes {listing(verbs_at(hook), 'or')}.")
    if hook == "chosen":
        if {*DEEDS, NOT_MODELLED}.isdisjoint(verbs):
            raise BadInput(f"It does nothing without {listing(sorted(DEEDS), 'or')}.")
        return
    harms = hook in HARMS
    pairs = PAIRS | ({"strength": "hits"} if harms else {})
    for verb in verbs:
        if verb in pairs and pairs[verb] not in verbs:
            raise BadInput(f"field '{verb}': It needs '{pairs[verb]}' beside it.")
    needed = HARMFUL if harms else {"regain"} if "roll" in verbs else {"save", "last_save"}
    if (harms or "roll" in verbs or "might_helps" in verbs) and needed.isdisjoint(verbs):
        raise BadInput(f"It does nothing without {listing(sorted(needed & HOOKS[hook].verbs.keys()), 'or')}.")


def in_words(values: tuple[Any, ...]) -> str:
    whole = [value for value in values if type(value) is int]
    words = [f"from {whole[0]} to {whole[-1]}{' but not 0' * (whole[0] < 0)}"] if len(whole) > 2 else [*map(str, whole)]
    others = ("true" if value is True else f'"{value}"' for value in values if type(value) is not int)
    return listing([*words, *others], "or")
