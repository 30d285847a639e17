"""What Heroic Strike would do in one round of eager play, in which nobody calls it unless it is written."""

from ..models.model import Model
from ..phases.fight.pairing import Combat
from ..phases.fight.rounds import Fight
from ..support.errors import TooLarge
from ..support.number_formats import percent
from .result import Result

STRIKE = "Heroic Strike"
GAIN = 1e-9  # the least that counts as a better chance in the duel


def striker_of(fight: Fight, side: int) -> Model | None:
    """A side's first model that could pay for a Heroic Strike, and declares nothing as it is."""
    line_up = fight.line_up
    calling = fight.declaring.calling
    for spot in line_up.engaged(line_up.opening, side):
        model = line_up.who(spot).model
        if calling.intended(line_up.opening, spot) or model.has("as written") or not model.store("might"):
            continue
        if any(call.action == STRIKE for call in calling.offered(line_up.opening, spot)):
            return model
    return None


def striking(fight: Fight, strikers: dict[int, Model]) -> Combat:
    sides = [[who.model.given(count=1) for who in side] for side in fight.line_up.sides]
    for side, striker in strikers.items():
        place = [who.model for who in fight.line_up.sides[side]].index(striker)
        sides[side][place] = striker.given(STRIKE, count=1)
    return Combat(tuple(sides[0]), tuple(sides[1]))


def with_heroic_strikes(fight: Fight, result: Result) -> list[str]:
    """A line for each side that could call it, and one for both; but none for a lone hero whom it would not help."""
    if not result.has_exact:
        return []
    names = result.names
    able = {side: striker for side in (0, 1) if (striker := striker_of(fight, side))}
    cases = {f"If {names[side]} calls {STRIKE}": {side: striker} for side, striker in able.items()}
    if len(able) == 2:
        cases[f"If both call {STRIKE}"] = able

    lines = []
    helps = False
    a_wins = result.exact().chance("a_wins")
    for case, strikers in cases.items():
        a, b = striking(fight, strikers)
        try:
            odds = Fight(fight.terms, list(a), list(b)).game(1).odds
        except TooLarge:
            return []
        wins, slays, dies = (
            sum(chance for (ending, _), chance in odds.items() if getattr(ending, event))
            for event in ("a_wins", "b_slain", "a_slain")
        )
        helps |= (0 in strikers and wins > a_wins + GAIN) or (1 in strikers and wins < a_wins - GAIN)
        lines.append(
            f"{case}, {names[0]} wins the duel {percent(wins)} of the time, "
            f"slays {percent(slays)} and dies {percent(dies)}."
        )
    return lines if helps or len(able) == 2 else []
