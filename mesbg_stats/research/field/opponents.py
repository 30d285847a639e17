"""The opponents that a list is measured against: a player's own, or else our field, fitted to the points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from ...armies import Army
from ...armies.armoury import Armoury, armoury_for
from ...battles.setup.forces import AnyForce, Force, force_of, of_army, off_the_table, told_apart
from ...battles.setup.shipped import FIELD_EDITION, FIELD_NAMES, field_list, is_field_name, shipped_lists
from ...support import limits
from ...support.errors import BadInput
from ...support.words import counted, listing
from ..drafts.fitting import fit_to_points
from ..lists.finding import as_army, is_a_list

AnyOpponents = AnyForce | Sequence[AnyForce] | Mapping[Any, float]

MOST_WEIGHT = 1_000
ROUND_POINTS = 50
NEARLY = 0.98
UNEQUAL = 0.1  # of the points: a greater difference between two sides is pointed out


class Opponent(NamedTuple):
    force: Force
    weight: float = 1.0  # how often it is met, beside the others
    fitted_text: str = ""  # its list, if that was fitted to the points

    @property
    def name(self) -> str:
        return self.force.name


@dataclass(frozen=True)
class Opposition:
    opponents: tuple[Opponent, ...]
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    is_given: bool = False  # by the player


def opposition_of(given: AnyOpponents | None, weights: Sequence[float], points: int, edition: str) -> Opposition:
    """`given` is one opponent, several, or a mapping of them to their weights."""
    if isinstance(given, Mapping):
        if weights:
            raise BadInput("The opponents have weights already, so give no others.", "weights")
        return given_opposition(list(given), list(given.values()), points, edition)
    if given is None:
        sides: list[Any] = []
    elif isinstance(given, list | tuple):
        sides = list(given)
    else:
        sides = [given]
    if weights and len(weights) != len(sides):
        raise BadInput(
            f"Give one weight for each opponent, in the same order: there are {counted(len(weights), 'weight')} "
            f"for {counted(len(sides), 'opponent')}.",
            "weights",
        )
    return given_opposition(sides, weights, points, edition)


def given_opposition(sides: Sequence[Any], weights: Sequence[float], points: int, edition: str) -> Opposition:
    if not sides:
        return usual_opposition(points, armoury_for(edition))
    limits.whole("The number of opponents", len(sides), 1, limits.OPPONENTS)
    weights = [limits.number("A weight", each, 0.001, MOST_WEIGHT) for each in weights or [1] * len(sides)]
    unweighted = [opponent_of(each, points, edition) for each in sides]
    forces = told_apart([each.force for each in unweighted])
    notes = list[str]()
    warnings = list[str]()
    for force in forces:
        if force.left_out:
            missing = f"{force.name} fights without {listing(row.text for row in force.left_out)}."
            (warnings if force.is_unsafe else notes).append(missing)
        if abs(force.points - points) > UNEQUAL * points:
            notes.append(f"{force.name} is played as it was given, with {force.points} points against {points}.")
    opponents = map(Opponent, forces, weights, [each.fitted_text for each in unweighted])
    return Opposition(tuple(opponents), tuple(notes), tuple(warnings), is_given=True)


def opponent_of(side: Any, points: int, edition: str) -> Opponent:
    """A list of our field is fitted to the points. Any other is played as it is."""
    if not is_a_list(side):
        return Opponent(force_of(side, edition))
    army = as_army(side, edition)
    if not isinstance(side, str) or not is_field_name(side) or of_army(army, edition).is_unsafe:
        return Opponent(force_of(army, edition))
    fitted = fit_to_points(army, points)
    if fitted is None:
        raise BadInput(f"{army.name} cannot make a legal list of about {points} points.", "opponents")
    return Opponent(force_of(fitted, edition), fitted_text=fitted.text)


@lru_cache(maxsize=8)
def usual_opposition(points: int, armoury: Armoury) -> Opposition:
    edition = armoury.edition.name
    field = [army for name in FIELD_NAMES if (army := field_list(name, armoury))]
    armies = field or shipped_lists(edition)
    opponents = []
    unplayable = []
    unfitted = []
    for army in armies:
        if not can_be_played(army):
            unplayable.append(army.name)
        elif (fitted := fit_to_points(army, points)) and fitted.model_count <= limits.BATTLE_MODELS:
            opponents.append(Opponent(of_army(fitted, edition), fitted_text=fitted.text))
        else:
            unfitted.append(army.name)
    if not opponents:
        raise BadInput(
            f"None of our lists can make a legal army of about {points} points. Give the opponents.", "opponents"
        )

    notes = []
    warnings = []
    if field:
        notes.append(f"The field is {counted(len(opponents), 'model-written list')}, fitted to {points} points.")
    elif edition == FIELD_EDITION:
        warnings.append(
            f"The field of {len(FIELD_NAMES)} lists needs the full unit data (`mesbg units import`), so "
            f"{counted(len(opponents), 'plain list')} of the shipped profiles stood in, fitted to {points} points."
        )
    else:
        warnings.append(
            f"The field is for the {FIELD_EDITION} edition, so {counted(len(opponents), 'plain list')} of the shipped "
            f"profiles stood in, fitted to {points} points."
        )
    if field and len(field) < len(FIELD_NAMES):
        notes.append(f"Left out of the field, as your unit data lacks their units: {len(FIELD_NAMES) - len(field)}.")
    if unfitted:
        notes.append(f"Left out of the field, as no legal list comes near {points} points: {listing(unfitted)}.")
    if unplayable:
        notes.append(f"Left out of the field, as too much cannot be put on the table: {listing(unplayable)}.")
    changed = [army.name for army in field if off_the_table(army) and army.name not in (*unplayable, *unfitted)]
    if changed:
        notes.append(f"With more troops in place of what cannot be put on the table: {listing(changed)}.")
    return Opposition(tuple(opponents), tuple(notes), tuple(warnings))


def can_be_played(army: Army) -> bool:
    is_read = army.checked_as and not any(row.needs_mending for row in army.left_out)
    return bool(is_read) and not of_army(army, army.edition).is_unsafe


def likely_limit(army: Army) -> int:
    """The limit that a list states, or else its cost. One of 696 points is taken to be for a game of 700."""
    round_number = ROUND_POINTS * ceil(army.cost / ROUND_POINTS)
    return army.points_limit or (round_number if army.cost >= NEARLY * round_number else army.cost)


def points_to_face(army: Army, points: int) -> int:
    """Opponents are cut by the points of any rows that cannot be put on the table."""
    return max(1, points - sum(row.points or 0 for row in off_the_table(army)))
