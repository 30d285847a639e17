"""What a result tells of the rules: those applied, those left out, and those that wait for a situation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from ..rulebook import conditions as about
from ..rulebook.conditions import Condition, Trait
from ..rulebook.hooks import REROLL_WORDS, verbs_at
from ..rulebook.parts import ENEMIES, Effect, Kind
from ..rulebook.verbs import GRANT, IGNORE, NOT_MODELLED
from ..support.words import listing
from .model import Model
from .resolver import Judge, Reach, ask, reaching, unmet
from .scene import Scene, is_so

STANCES = ("prone", "supporting", "shielding", "moved", "one-handed", "in combat", "transfixed", "paralysed")
MAY_COME_ABOUT = ("prone", "trapped", "wounded", "on foot", "wounds", "will", "kills", "Set Ablaze")
SETTLED_FACTS = (
    "wielded",
    "own legs",
    "hampered",
    "shooting",
    "for Terror",
    "at a mount",
    "in a fight",
    "has a re-roll",
)


class Line(NamedTuple):
    """Some points that a question asks about in one scene. Without a title, each is told only if a rule acts there."""

    scene: Scene
    points: tuple[str, ...]
    title: str = ""
    more: tuple[str, ...] = ()  # modifiers of the procedure itself, in words


Telling = Callable[[], Iterable[Line | str]]  # a string is a note


class Account:
    """It is worked out when it is first read, from the same resolver that gave the phases their numbers."""

    def __init__(self, models: Sequence[Model], tellings: Sequence[Telling], left_out: Sequence[str] = ()) -> None:
        self.models, self.tellings, self.left_out = models, tellings, left_out

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("modifiers", "not_modelled", "notes")}

    @cached_property
    def told(self) -> list[Line | str]:
        return list(dict.fromkeys(item for telling in self.tellings for item in telling()))

    @cached_property
    def lines(self) -> list[Line]:
        return [item for item in self.told if isinstance(item, Line)]

    @cached_property
    def reached(self) -> list[tuple[Reach, str, Scene]]:
        asked = dict.fromkeys((hook, line.scene) for line in self.lines for hook in line.points)
        return [(reach, hook, scene) for hook, scene in asked for reach in reaching(hook, scene)]

    @cached_property
    def modifiers(self) -> list[str]:
        return list(dict.fromkeys(text for line in self.lines for text in in_words(line)))

    @cached_property
    def not_modelled(self) -> list[str]:
        unknown = (name for model in self.models for name in model.without_entries)
        partly = (
            left_out(reach.effect)
            for reach, hook, scene in self.reached
            if reach.effect.get(NOT_MODELLED) and all(may_change(each) for each, _ in unmet(reach, hook, scene))
        )
        return list(dict.fromkeys([*unknown, *partly, *self.left_out]))

    @cached_property
    def notes(self) -> list[str]:
        of_models = (note for model in self.models for note in (*model.notes, *of_hero_mount(model)))
        waiting = [f"{rule}, with {listing(ways, 'or')}" for rule, ways in self.waiting().items()]
        hint = [f"Would matter if you stated it: {'; '.join(waiting)}."] if waiting else []
        return list(dict.fromkeys([*of_models, *(item for item in self.told if isinstance(item, str)), *hint]))

    def waiting(self) -> dict[str, dict[str, None]]:
        """The rules that lack only a situation, and what to add to the model's text."""
        held, found = set[str](), dict[str, dict[str, None]]()
        for reach, hook, scene in self.reached:
            if not any(unmet(reach, hook, scene)):
                held.add(reach.effect.group)
        for reach, hook, scene in self.reached:
            effect = reach.effect
            if effect.group in held or any(map(effect.get, (GRANT, IGNORE, "can", "forbid"))) or is_basic(reach):
                continue
            ways = [to_state(each, Judge(hook, seen, reach)) for each, seen in unmet(reach, hook, scene)]
            if all(ways):
                found.setdefault(effect.source, {})[" and ".join(dict.fromkeys(ways))] = None
        return found


def of_hero_mount(model: Model) -> Iterator[str]:
    """The stat line has only the rider's points, so say what more it can spend."""
    if not (mount := model.mount):
        return
    stores = {"Might": mount.might, "Will": mount.will, "Fate": mount.fate}
    if points := [f"{count} {store}" for store, count in stores.items() if count]:
        yield f"{model.name} can also spend the {listing(points)} of {mount.name}."


def left_out(effect: Effect) -> str:
    return f"{effect.source} ({effect.get(NOT_MODELLED)})"


def is_basic(reach: Reach) -> bool:
    """Whether an effect comes with a keyword or a situation, which a player needs no reminder of."""
    basic = (part for part in reach.owner.model.parts if part.kind in (Kind.KEYWORD, Kind.SITUATION))
    return any(part.name in reach.effect.names for part in basic)


def may_change(condition: Condition) -> bool:
    """Whether play could still bring a condition about."""
    if condition.fact in ("alone", "one on one"):
        return condition.wanted  # models leave a fight, and none joins it
    if condition.fact:
        return condition.fact not in SETTLED_FACTS
    if not condition.wanted:
        return any(trait.name in ("charging", "mounted", "outnumbered") for trait in condition.traits)
    return any(all(trait.name in MAY_COME_ABOUT for trait in traits) for traits in condition.selector)


def to_state(condition: Condition, judge: Judge) -> str:
    """The part of model text that would make a condition hold, if there is one."""
    if not condition.wanted or condition.fact:
        return ""
    if condition.subject in (about.NEAR, about.NEAR_ANOTHER):
        traits = condition.selector[0]
        names = [trait.name for trait in traits if trait.kind == "named"] or [trait.name for trait in traits]
        simple = all(trait.kind in ("named", "trait", "situation") for trait in traits)
        return f"'near ({' + '.join(names)})'" if simple else ""
    if condition.subject not in (about.MODEL, about.ENEMY):
        return ""
    theirs = (condition.subject == about.ENEMY) != (
        judge.scene is judge.reach.owner and judge.reach.effect.to == ENEMIES
    )
    for model in judge.subjects(condition.subject)[:1]:
        for traits in condition.selector:
            parts = [part_for(trait) for trait in traits if trait.kind == "state" or not is_so(model, trait)]
            if parts and all(parts):
                return f"'{' + '.join(parts)}'{' on the enemy' * theirs}"
    return ""


def part_for(trait: Trait) -> str:
    if (trait.kind == "situation" and trait.name not in STANCES) or trait.name == "General":
        return trait.name
    return f"kills ({trait.number})" if trait[:2] == ("least", "kills") else ""


def in_words(line: Line) -> Iterator[str]:
    changes = {
        hook: [told(each) for each in ask(hook, line.scene).effects if not each.get(GRANT)] for hook in line.points
    }
    if line.title:
        yield f"{line.title}: {', '.join(chain(*changes.values(), line.more)) or 'no modifiers'}"
        return
    for hook, words in changes.items():
        if words and hook not in ("model", "terrain"):
            name = hook.capitalize() if hook in ("fight", "strength", "attacks", "defence", "move", "fate") else hook
            yield f"{line.scene.model.name}, {name}: {', '.join(words)}"


def told(effect: Effect) -> str:
    verbs = verbs_at(effect.hook)
    words = " ".join(
        REROLL_WORDS[value] if verb == "reroll" else verbs[verb].words.format(value) for verb, value in effect.does
    )
    words = f"−{words[1:]}" if words.startswith("-") else words.replace(" -", " −")
    return f"{words} {effect.source}" if [verb for verb, _ in effect.does] == ["add"] else f"{words} ({effect.source})"
