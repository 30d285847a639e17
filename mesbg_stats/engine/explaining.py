"""Put the choices of a solved game into words."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..support.words import listing
from .dice import Decision
from .large.large_game import AnyGame, LargeGame
from .small.game import Game

K = TypeVar("K", bound=Hashable)

MOST_CONTEXTS = 4  # that a sentence lists as exceptions


class Made(NamedTuple):
    """A choice that perfect play makes, and how often a game comes to it."""

    decision: Decision
    turn: int  # 0 if it is made within a game that is rolled, for that game's own goals
    words: str  # of the option that is taken
    chance: float


KnownChoices = dict[Game[Any], list[Made]]


def choices_within(rolled: Iterable[tuple[Any, float]], known: KnownChoices) -> Iterator[Made]:
    """The choices of the games that are rolled, each so often, and played for their own goals."""
    for inner, chance in rolled:
        if not chance or not isinstance(inner, Game):
            continue
        if inner not in known:
            known[inner] = list(choices_of_small_game(inner, known))
        for made in known[inner]:
            yield Made(made.decision, 0, made.words, made.chance * chance)


def choices_of_small_game(game: Game[Any], known: KnownChoices) -> Iterator[Made]:
    graph = game.graph
    rolled: dict[Game[Any], float] = defaultdict(float)
    for turn, reach in enumerate(game.reach_by_turn(), start=1):
        for index, chance in enumerate(reach[graph.first_event : graph.first_ending]):
            if not chance:
                continue
            event = graph.events[index]
            if isinstance(event, Decision):
                _value, words = event.options[game.pick(index, turn)]
                yield Made(event, turn, words, chance)
            elif isinstance(event, Game):
                rolled[event] += chance
    yield from choices_within(rolled.items(), known)


def choices_of_large_game(game: LargeGame) -> Iterator[Made]:
    """A choice that serves the stakes has turn 1 if it comes in the first turn, and 2 if it comes in any other."""
    graph = game.graph
    if game.strategy:
        branches_by_turn = (turn.branches for turn in game.strategy.chances_by_turn())
        first_turn = next(branches_by_turn)
        later_turns = sum(branches_by_turn, start=np.zeros_like(first_turn))
        for turn, branches in enumerate([first_turn, later_turns], start=1):
            for decision, option, chance in game.strategy.options_taken(branches):
                _value, words = decision.options[option]
                yield Made(decision, turn, words, chance)
    by_roll = sum(reach[graph.first_roll : graph.first_ending] for reach in game.reach_by_turn())
    by_event = np.bincount(graph.event_numbers, weights=by_roll, minlength=len(graph.events))
    yield from choices_within(zip(graph.events, by_event.tolist(), strict=True), {})


def grouped(choices: list[Made], key: Callable[[Made], K]) -> dict[K, list[Made]]:
    groups = defaultdict(list)
    for made in choices:
        groups[key(made)].append(made)
    return groups


def total_chance(choices: list[Made]) -> float:
    return sum(made.chance for made in choices)


def is_decided_by(choices: list[Made], key: Callable[[Made], Hashable]) -> bool:
    """Whether the same option is taken whenever the key is the same."""
    options_by_key = defaultdict(set)
    for made in choices:
        options_by_key[key(made)].add(made.words)
    return all(len(options) == 1 for options in options_by_key.values())


def rule_for(choices: list[Made]) -> str:
    """What to do on one occasion: plainly if it is always the same, or else by what it turns on."""
    by_option = grouped(choices, lambda made: made.words)
    *rarer, usual = sorted(by_option, key=lambda words: total_chance(by_option[words]))
    if not rarer:
        return usual

    if is_decided_by(choices, lambda made: made.turn):
        exceptions = []
        for words in rarer:
            turns = sorted({made.turn for made in by_option[words]})
            exceptions.append(f"{words} in turn {listing(turns, 'or')}")
        return f"{usual} (but {listing(exceptions)})"

    if is_decided_by(choices, lambda made: made.decision.context):
        exceptions = []
        context_count = 0
        for words in rarer:
            contexts = sorted({made.decision.context for made in by_option[words]})
            context_count += len(contexts)
            exceptions.append(f"{words} {listing(contexts, 'or')}")
        if context_count <= MOST_CONTEXTS:
            return f"{usual} (but {listing(exceptions)})"

    options = []
    for words in [usual, *reversed(rarer)]:
        share = total_chance(by_option[words]) / total_chance(choices)
        options.append(f"{words} ({how_often(share)})")
    return f"{listing(options, 'or')}, as the position demands"


def how_often(share: float) -> str:
    if share < 0.005:
        return "rarely"
    if share > 0.995:
        return "nearly always"
    return f"{share:.0%} of the time"


def any_of(occasions: list[str]) -> str:
    """Join occasions with "or", so that "on a 1" and "on a 2" become "on a 1 or 2"."""
    stems = set()
    last_words = []
    for occasion in occasions:
        stem, _, last_word = occasion.rpartition(" ")
        stems.add(stem)
        last_words.append(last_word)
    if len(stems) == 1 and occasions[0][-1].isdigit():
        return f"{stems.pop()} {listing(last_words, 'or')}"
    return listing(occasions, "or")


def sentence_on(topic: str, choices: list[Made]) -> str:
    """The occasions on which something is done come first, and the first option, to do nothing, last."""
    by_occasion = grouped(choices, lambda made: made.decision.occasion)
    occasions_by_rule = defaultdict(list)
    for occasion in sorted(by_occasion):
        rule = rule_for(by_occasion[occasion])
        occasions_by_rule[rule].append(occasion)
    _value, default = choices[0].decision.options[0]
    clauses = []
    for rule, occasions in occasions_by_rule.items():
        if rule != default:
            clauses.append(f"{any_of(occasions)}, {rule}")
    if default in occasions_by_rule:
        when = "otherwise" if clauses else "always"
        clauses.append(f"{when} {default}")
    return f"{topic}: {'; '.join(clauses)}."


def advice(game: AnyGame) -> list[str]:
    """One sentence for each kind of choice that perfect play meets."""
    choices = choices_of_large_game(game) if isinstance(game, LargeGame) else choices_of_small_game(game, {})
    by_topic = grouped(list(choices), lambda made: made.decision.topic)
    return sorted(sentence_on(topic, on_topic) for topic, on_topic in by_topic.items())
