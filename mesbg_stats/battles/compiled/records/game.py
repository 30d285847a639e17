"""The records of one battle, together."""

FOUND = 2**20


class Scratch(Record):
    """What is kept only to answer questions about the state quickly. It can be made again from the state."""

    words: int  # of the index, that these armies need
    index: Index  # of the bases on the table
    sides: Annotated[Grid[int], (3, WORDS)]  # a bit for each of a side's models; then for both sides'
    giver_count: int
    givers: Annotated[Array[Int16], 2 * FIGURES]  # the models that may cast an aura
    xs: Annotated[Array[Float32], FIGURES]  # where each model is, or FAR, in a row for the search for the nearest
    ys: Annotated[Array[Float32], FIGURES]
    found_count: int
    found: Annotated[Array[Int16], FOUND]  # what the searches since the last decision have found


class Game(NamedTuple):
    """A player is given the same records as the rules, but dice of its own, so that it cannot foresee a roll."""

    setup: Setup
    scenario: Scenario
    terrain: Terrain
    state: State
    scratch: Scratch
    rules: Rules
    dice: Dice
    log: Log
