"""What all questions share: their options, their models, and the choice of method."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, Literal, TypedDict

from ..engine.large.large_game import AnyGame
from ..engine.sampling.playthrough import play_one_by_one
from ..engine.small.game import Tally
from ..models.account import Account, Telling
from ..models.model import Model
from ..models.model_text import parse_models
from ..phases.terms import READINGS, Terms
from ..rulebook.editions import edition_named
from ..support import limits
from ..support.errors import BadInput, TooLarge, TooLargeWarning
from ..support.progress import progress
from ..support.words import listing, one_of, split, unknown
from .parameters import DEFAULT_EDITION, DEFAULT_SEED, DEFAULT_TRIALS, OPTIONS
from .question import Question
from .result import Result, basis

AnyModel = str | Model
Side = AnyModel | Sequence[AnyModel]
Otherwise = Callable[[int, int, Callable[[float], None]], Tally]  # plays so many trials from a seed, with progress
SEED_STRIDE = 2**40  # between the parts of a question, so that those of nearby seeds share no dice
BY_EYE = "By rule of thumb, Might and re-rolls go only on tests that have failed, and a model never waits a turn."


class Options(TypedDict, total=False):
    """The keywords that every question takes."""

    edition: str  # "2024", "2018" or "2012"
    method: Literal["simulate", "exact"]
    trials: int
    seed: int
    readings: Sequence[str]
    might_price: float  # spend a point only where it adds at least this much chance


def side_of(side: Side) -> list[AnyModel]:
    """The models of a side: one, a list, or text with ";" between them."""
    if isinstance(side, str):
        return list(split(limits.text("A model", side), ";") or [side])
    if isinstance(side, Model):
        return [side]
    if not isinstance(side, Sequence) or not 0 < len(side) <= limits.MODELS:
        raise BadInput(f"A side is model text, a Model, or a list of 1 to {limits.MODELS} of them.")
    return [model for each in side for model in (side_of(each) if isinstance(each, str) else [each])]


def option(name: str, options: Mapping[str, Any]) -> Any:
    return OPTIONS[name].checked(options.get(name, OPTIONS[name].default))


def readings_of(options: Mapping[str, Any]) -> tuple[str, ...]:
    readings = options.get("readings") or ()
    readings = readings if isinstance(readings, list | tuple | set | frozenset) else [readings]
    chosen = {one_of("reading", reading, READINGS) for reading in readings}
    return tuple(name for name in READINGS if name in chosen)


def basis_of(options: Mapping[str, Any], editions: Sequence[str], method: str, answers: Sequence[Any]) -> str:
    """The line that says what a whole table rests on, from its `Answer`s. It gives the fewest trials behind any."""
    trials = min((each.trials for each in answers if each.trials), default=0)
    plays = {each.play for each in answers if not each.problem}
    simulated = f"{trials:,} trials, seed {options.get('seed', DEFAULT_SEED)}"
    solved = [bool(each.exact) for each in answers if not each.problem]
    partly = f"{simulated}, and exact where that can be solved" if any(solved) else simulated
    how = {
        "simulate": simulated,
        "both": f"exact, and by {simulated}" if all(solved) else partly,
        "exact": f"exact, or else by {simulated}",
    }
    return basis(
        listing(editions),
        readings_of(options),
        plays,
        options.get("might_price", 0),
        how[method] if trials else "exact",
    )


class Asking:
    """One question on its way to an answer."""

    def __init__(self, question: Question, options: Options, *sides: Any) -> None:
        for name in options.keys() - Options.__optional_keys__:
            raise unknown("keyword", name, Options.__annotations__)
        given = [model for side in sides for model in (side if isinstance(side, list | tuple) else [side])]
        parsed = (model.edition.name for model in given if isinstance(model, Model))
        edition = edition_named(options.get("edition", next(parsed, DEFAULT_EDITION)))
        self.terms = Terms(
            edition,
            readings_of(options),
            option("might_price", options),
        )
        self.question = question
        self.method = option("method", options)
        self.trials = option("trials", options)
        self.seed = option("seed", options)
        self.play = "eager" if question.melee else ""  # one of `PLAYS`, in close combat
        self.sides: list[tuple[Model, ...]] = []
        self.models: list[Model] = []
        self.notes: list[str] = []
        self.left_out: list[str] = []
        self.telling: Telling = list  # what the phases have to say of the rules that they ask about

    def read(self, model: AnyModel) -> list[Model]:
        """A model, or the members of a group."""
        edition = self.terms.edition.name
        if isinstance(model, Model) and model.edition.name != edition:
            raise BadInput(f"'{model}' was read for {model.edition.name}, but the question is for {edition}.")
        found = [model] if isinstance(model, Model) else parse_models(model, edition)
        self.models += found
        return found

    def model(self, model: AnyModel) -> Model:
        """A subject that must be one model."""
        found = self.side(model)
        if len(found) > 1 or found[0].count > 1:
            raise BadInput(f"{self.question.name} takes one model there, not several: '{'; '.join(map(str, found))}'.")
        return found[0]

    def side(self, side: Side) -> list[Model]:
        self.sides.append(tuple(each for model in side_of(side) for each in self.read(model)))
        return list(self.sides[-1])

    def part(self, number: int, sides: Sequence[tuple[Model, ...]]) -> "Asking":
        """The same question about some of its models, with dice of its own."""
        part = copy(self)
        part.seed = (self.seed + number * SEED_STRIDE) % 2**63
        part.sides = list(sides)
        part.models = [model for side in sides for model in side]
        part.notes = []
        part.left_out = []
        return part

    def answer(
        self, game: AnyGame, about: str = "", otherwise: Otherwise | None = None, affordable: int = DEFAULT_TRIALS
    ) -> Result:
        """Solve the game if the work that it turns out to take allows. If not, play it by rules of thumb.

        Then `affordable` trials stand in for the default number, if they are fewer.
        """
        if not game.sprawling:
            try:
                if self.method == "exact":
                    return self.result(game, about, game.odds, None)
                return self.result(game, about, self.simulate(game), self.trials)
            except TooLarge:
                game.sprawling = True
        trials = min(self.trials, limits.COMPILED_TRIALS if otherwise else limits.SLOW_TRIALS)
        trials = min(trials, affordable) if self.trials == DEFAULT_TRIALS else trials
        too_large = f"This is too large for an exact answer, so it is simulated, with {trials:,} trials."
        if self.play == "best":
            too_large += " Best play cannot be solved for it, so the figures are not those of best play."
        self.notes.append(too_large)
        if not self.play:
            self.notes.append(BY_EYE)
        if self.method == "exact" or trials < self.trials or self.play == "best":
            warnings.warn(too_large, TooLargeWarning, stacklevel=6 if self.question.melee else 4)  # the caller
        if self.play != "no-might" and (otherwise or self.play != "eager"):
            self.play = "by eye" if otherwise or not self.play else "eager"
        with progress("Too large to solve, so simulating", patience=0) as report:
            report(0)
            tally = (otherwise or partial(play_one_by_one, game))(trials, self.seed, report)
        return self.result(game, about, tally, trials)

    def result(self, game: AnyGame, about: str, tally: Tally, trials: int | None) -> Result:
        models, sides, seed = tuple(self.models), tuple(self.sides), self.seed if trials else None
        account = Account(models, (self.telling, self.notes.copy), self.left_out)
        return Result(self.question, about, self.terms, account, models, game, tally, trials, seed, sides, self.play)

    def simulate(self, game: AnyGame) -> Tally:
        game.explore()  # first, so that one which is too large says so without waiting for numba
        from ..engine.sampling.simulation import simulate

        with progress("Rolling") as report:
            return simulate(game, self.trials, self.seed, report)
