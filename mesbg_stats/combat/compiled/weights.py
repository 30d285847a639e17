"""The thresholds by which a side makes its choices in a fight, a test or against a power."""

from ...engine.records import Record


class FightWeights(Record):
    """`combat/weights.py` has the defaults, and says what each means."""

    might_price: float
    most_might_on_a_roll: float
    most_will_on_a_test: float
    reroll_least_gain: float
    reroll_might_cost: float
    most_might_on_a_wound: float
    might_kept_for_strikes: float
    fate_waits_if_short_by: float
    fate_waits_with_might: float
    action_price: float
    action_stakes: float
    free_point: float
    might_in_dice: float
    fate_in_wounds: float
    rend_least_gain: float
    will_kept_from_options: float
