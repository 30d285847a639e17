"""Put a solved policy into words."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..support.words import listing
from .dice import Decision
from .large.large_game import AnyGame, LargeGame
from .small.game import Game

K = TypeVar("K", bound=Hashable)


class Made(NamedTuple):
    """A choice that perfect play makes, and how often a game comes to it."""

    decision: Decision
    turn: int
    words: str
    chance: float


Known = dict[Game[Any], list[Made]]


def choices_within(rolled: Iterable[tuple[Any, float]], known: Known) -> Iterator[Made]:
    """The choices of the games that are rolled, each so often, and played for their own goals."""
    for inner, chance in rolled:
        if chance and isinstance(inner, Game):
            if inner not in known:
                known[inner] = list(choices_made(inner, known))
            yield from (Made(made.decision, 0, made.words, made.chance * chance) for made in known[inner])


def choices_made(game: Game[Any], known: Known) -> Iterator[Made]:
    graph = game.graph
    rolled: dict[Game[Any], float] = defaultdict(float)
    for turn, mass in enumerate(game.flow(), start=1):
        for index, (event, chance) in enumerate(zip(graph.events, mass[len(graph.gates) :], strict=False)):
            if chance and isinstance(event, Decision):
                yield Made(event, turn, event.options[game.pick(index, turn)][1], chance)
            elif chance and isinstance(event, Game):
                rolled[event] += chance
    yield from choices_within(rolled.items(), known)


def choices_of_large_game(game: LargeGame) -> Iterator[Made]:
    """A choice that serves the stakes has turn 1 if it comes in the first turn, and 2 if it comes in any other."""
    layout = game.layout
    if game.strategy:
        (_, first), *later = ((None, taken) for _, taken in game.strategy.flow())
        for turn, taken in ((1, first), (2, sum((taken for _, taken in later), first * 0))):
            for decision, option, chance in game.strategy.options_taken(taken):
                yield Made(decision, turn, decision.options[option][1], chance)
    rolls = sum(mass[len(layout.gates) : layout.first_ending] for mass in game.flow())
    yield from choices_within(
        zip(layout.events, np.bincount(layout.kinds, rolls, len(layout.events)).tolist(), strict=True), {}
    )


def grouped(choices: list[Made], key: Callable[[Made], K]) -> dict[K, list[Made]]:
    groups = defaultdict(list)
    for made in choices:
        groups[key(made)].append(made)
    return groups


def rule_for(choices: list[Made]) -> str:
    """What to do on one occasion: plainly if it is always the same, or else by what it turns on."""
    by_words = grouped(choices, lambda made: made.words)
    if len(by_words) == 1:
        return choices[0].words
    *rarer, usual = sorted(by_words, key=lambda words: sum(made.chance for made in by_words[words]))
    if all(len({made.words for made in same}) == 1 for same in grouped(choices, lambda made: made.turn).values()):
        turns = {words: sorted({made.turn for made in by_words[words]}) for words in rarer}
        exceptions = (f"{words} in turn {listing(when, 'or')}" for words, when in turns.items())
        return f"{usual} (but {listing(exceptions)})"
    by_context = grouped(choices, lambda made: made.decision.context)
    if all(len({made.words for made in same}) == 1 for same in by_context.values()):
        contexts = {words: sorted({made.decision.context for made in by_words[words]}) for words in rarer}
        if sum(map(len, contexts.values())) <= 4:
            exceptions = (f"{words} {listing(when, 'or')}" for words, when in contexts.items())
            return f"{usual} (but {listing(exceptions)})"
    total = sum(made.chance for made in choices)
    shares = {words: sum(made.chance for made in by_words[words]) / total for words in (usual, *rarer[::-1])}
    told = (f"{words} ({how_often(share)})" for words, share in shares.items())
    return f"{listing(told, 'or')}, as the position demands"


def how_often(share: float) -> str:
    return "rarely" if share < 0.005 else "nearly always" if share > 0.995 else f"{share:.0%} of the time"


def advice(game: AnyGame) -> list[str]:
    """One sentence for each kind of choice that perfect play meets."""
    sentences = []
    every = choices_of_large_game(game) if isinstance(game, LargeGame) else choices_made(game, {})
    for topic, choices in grouped(list(every), lambda made: made.decision.topic).items():
        occasions = defaultdict(list)
        for occasion, same in sorted(grouped(choices, lambda made: made.decision.occasion).items()):
            occasions[rule_for(same)].append(occasion)
        default = choices[0].decision.options[0][1]
        clauses = [f"{joined(when)}, {rule}" for rule, when in occasions.items() if rule != default]
        if default in occasions:
            clauses.append(f"otherwise {default}" if clauses else f"always {default}")
        sentences.append(f"{topic}: {'; '.join(clauses)}.")
    return sorted(sentences)


def joined(occasions: list[str]) -> str:
    """ "on a 1" and "on a 2" as "on a 1 or 2"."""
    stems = {occasion.rpartition(" ")[0] for occasion in occasions}
    if len(stems) > 1 or not occasions[0][-1].isdigit():
        return listing(occasions, "or")
    return f"{stems.pop()} {listing((occasion.rpartition(' ')[2] for occasion in occasions), 'or')}"
