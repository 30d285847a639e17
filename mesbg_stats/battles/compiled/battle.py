"""The loop that joins the rules to the two players."""

PLAYERS_SEED = 0x5EED  # it sets the players' dice apart from the game's


@compiled
def play_on(game: Game, seen: Game, minds: Array[Mind], choice: Choice, last_turn: int) -> None:
    """`seen` is the game as the players have it, with dice of their own."""
    while (decision := next_decision(game, last_turn)) != Decision.NONE:
        choose(seen, minds[game.state.side], decision, choice)
        carry_out(game, decision, choice)


@compiled
def copy_state(game: Game, source: State) -> None:
    """Only the rows that the armies use."""
    state = game.state
    state.progress = source.progress
    for side in range(2):
        state.sides[side] = source.sides[side]
    for number in range(game.scenario.marker_count):
        state.markers[number] = source.markers[number]
    for number in range(game.setup.rosters[1].last_warband):
        state.warbands[number] = source.warbands[number]
    for number in everyone(game):
        state.figures[number] = source.figures[number]
        state.models[number] = source.models[number]
