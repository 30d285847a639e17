"""Models that others pass through and pay no heed to, and the markers that special rules place."""

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.sizes import HAIR
from ..records.state import Figure
from ..records.table_rules import TOKEN_RADIUS, TOKENS, Phantom, Stands, Token
from .figures import BOTH, found, has_rule_at, is_on_table, model_of, near_point, said_between
from .geometry import length

OVERLAP = 0.003  # the most by which two bases may


@inlined
def stands_so(game: Game, figure: Figure, bits: int) -> bool:
    """Whether any of some bits of Stands is true of a model."""
    return model_of(game, figure).tracked & bits != 0


@inlined
def is_disguised(game: Game, figure: Figure) -> bool:
    return game.setup.has_phantoms and stands_so(game, figure, Stands.DISGUISED)


@inlined
def is_in_plain_sight(game: Game, figure: Figure) -> bool:
    """Whether a model is on the table, and known for what it is."""
    return is_on_table(figure) and not is_disguised(game, figure)


@compiled
def is_phantom_to(game: Game, figure: Figure, other: Figure) -> bool:
    if not has_rule_at(game, figure, Hook.DUTY):
        return False
    phantom = said_between(game, figure, other, Hook.DUTY).phantom
    return phantom == Phantom.TO_ALL or (phantom == Phantom.TO_ENEMIES and figure.side != other.side)


@compiled
def ignore_each_other(game: Game, figure: Figure, other: Figure) -> bool:
    """Whether two models can move through each other's bases and Control Zones."""
    return is_phantom_to(game, figure, other) or is_phantom_to(game, other, figure)


@compiled
def overlaps_a_base(game: Game, figure: Figure, x: float, y: float) -> bool:
    for place in near_point(game, BOTH, x, y, figure.radius - OVERLAP - HAIR, figure.number):
        if not found(game, place).aboard:
            return True
    return False


@compiled
def gap_to_token(figure: Figure, token: Token) -> float:
    return length(token.x - figure.x, token.y - figure.y) - figure.radius - TOKEN_RADIUS


@compiled
def token_reaching(game: Game, figure: Figure, side: int, sort: int, but: int) -> int:
    """The place of a side's token that reaches a model, and has all the bits of `sort` and none of `but`; or NOBODY."""
    for place in range(TOKENS):
        token = game.state.sides[side].tokens[place]
        is_wanted = token.reach > 0 and token.sort & sort == sort and not token.sort & but
        if is_wanted and gap_to_token(figure, token) <= token.reach + HAIR:
            return place
    return NOBODY
