"""The default thresholds of the choices in compiled combat. They are data, so changing one compiles nothing."""

from collections.abc import Mapping, Sequence

from ..engine.records import Array, layout_of, new_array
from .compiled.weights import FightWeights

DEFAULT_WEIGHTS = {
    # Might and Will
    "might_price": 0.0,  # what a point is worth, where a duel, a test or a kill is worth 1
    "most_might_on_a_roll": 99.0,  # to pass a test, a save or a roll To Hit
    "most_will_on_a_test": 99.0,  # of Courage
    # A re-roll in the duel
    "reroll_least_gain": 1e-9,  # in sixths of a duel
    "reroll_might_cost": 0.001,  # in sixths of a duel, for each point that the new score would need
    # Wounds and Fate
    "most_might_on_a_wound": 1.0,  # in best play, unless that Wound slays
    "might_kept_for_strikes": 1.0,  # that are still to come; one point can always be spent
    "fate_waits_if_short_by": 2.0,  # with Fate to spare, a roll so far short is left to fail,
    "fate_waits_with_might": 3.0,  # if the model has so much Might for the next
    # Heroic actions and brutal attacks, in best play
    "action_price": 0.02,  # what a point costs, where each side is worth 1,
    "action_stakes": 0.12,  # and more, as a share of what turns on the duel
    "free_point": 0.3,  # one that is free for the turn, as a share of that
    "might_in_dice": 0.5,  # each of a model's first two points, in duel dice
    "fate_in_wounds": 0.5,  # a point of Fate, in Wounds
    "rend_least_gain": 1.0,  # Rend if it needs so many pips fewer To Wound
    # Options
    "will_kept_from_options": 0.0,  # beyond what the model needs to live
}
assert tuple(DEFAULT_WEIGHTS) == layout_of(FightWeights).names, "Each weight needs a field and a default."


def new_weights(changes: Sequence[Mapping[str, float]]) -> Array[FightWeights]:
    """Each side's weights: the defaults, with its own changes."""
    weights = new_array(FightWeights, len(changes))
    for side, changed in enumerate(changes):
        if unknown := changed.keys() - DEFAULT_WEIGHTS.keys():
            raise KeyError(f"There is no weight '{min(unknown)}'.")
        for name, value in {**DEFAULT_WEIGHTS, **changed}.items():
            setattr(weights[side], name, value)
    return weights
