"""What goes wrong, in words for the player."""


class BadInput(ValueError):
    """Input that cannot be used. The message names the cause."""


class Impossible(BadInput):
    """Something that the rules forbid, such as cavalry at a cliff. Sweeps mark the row and carry on."""


class TooLarge(BadInput):
    """A game with more positions than can be solved."""


class TooLargeWarning(UserWarning):
    """An exact answer was asked for, but the game is too large, so it was simulated."""
