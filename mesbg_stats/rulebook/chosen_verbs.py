"""What a rule's option can do to the model that it chooses, in a battle."""

from .verbs import EACH, INFLICTS, ROLL, SCORE, STAT, UNLESS_BRAVE, YES, Verb, numbers

# These say which models it reaches, and whether it works on each.
TERMS = ROLL | EACH | UNLESS_BRAVE | {
    "at_most": Verb(SCORE, "on a {} or less"),
    "will_helps": Verb(YES, "with Will on the die"),
    "over_strength": Verb(YES, "on a 6, or a roll of at least its Strength"),
    "unless_wise": Verb(YES, "unless it passes an Intelligence test"),
    "in_sight": Verb(YES, "if it is in sight"),
    "around": Verb(numbers(1, 12), 'with its friends within {}" of a marker'),
}  # fmt: skip

DEEDS = INFLICTS | {
    "regain": Verb(("might", "will", "wounds", "any"), "regains a point of {}"),
    "removes": Verb(YES, "is removed as a casualty"),
    "halts": Verb(("moving", "activating"), "is kept from {}"),
    "marks": Verb(("for the turn", "for the game"), "is the chosen foe {}"),
    "becomes": Verb(str, "is {} for the turn"),
    "moves": Verb(("towards", "away", "anywhere", "to its enemies"), "is moved {}"),
    "dazes": Verb(YES, "cannot use active rules"),
    "shakes": Verb(YES, "loses D3 Fight for the turn"),
    "hit_at": Verb(STAT, "takes a hit at Strength {}"),
    "lashes_out": Verb(STAT, 'hits a friend within 1" at Strength {}, or else stands still'),
    "steals": Verb(YES, "loses a Might to the model that chose it"),
    "feeds": Verb(YES, "gives D3 Will to the model that chose it"),
    "casts": Verb(str, "is the target of {}, as if cast on a 6"),
}

OF_A_CHOICE = TERMS | DEEDS


class PlayedChosenVerbs:
    """Those that compiled code plays, as fields of its rulings."""

    around: int
    at_most: int
    dazes: int
    feeds: int
    halts: int
    hit_at: int
    in_sight: int
    lashes_out: int
    marks: int
    moves: int
    over_strength: int
    removes: int
    shakes: int
    steals: int
    unless_wise: int
    will_helps: int
