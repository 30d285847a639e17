"""The limits that the docs state, and the checks that refuse input past them."""

from numbers import Real
from typing import Any

from .errors import BadInput

INCHES = 100
LEGS = 50
TURNS = 100
TRIALS = 10**11
CELLS = 100_000
FILE_BYTES = 20_000_000
TEXT = 2_000
MODELS = 100
LIST_ROWS = 500
POINTS = 3_000  # of a list to improve
OPPONENTS = 20
FEWEST_TO_SEARCH = 1_000  # battles
FIGHTERS = 20
JOINT_ENDINGS = 2_000_000  # pairs of endings, as the table of several combats is added up
HOUSE_RULES = 2_000  # in one file
OBSTACLES = 10
BATTLES = 10_000_000
BATTLE_MODELS = 400  # on a side
BATTLE_LOADOUTS = 50
BATTLE_LEAGUE = 20  # armies, each against each
BATTLE_ROUTE = 200  # inches, as are the next two
DEPLOYMENT = 36  # the depth of an army
TABLE = 500
TERRAIN_PIECES = 63  # on one table
SHORTEST_SIDE = 24  # inches, of a player's own table
LONGEST_SIDE = 120
SCENARIO_AREAS = 40
SCENARIO_MARKERS = 12
SCENARIO_STEPS = 64  # of all of one army's awards
BATTLE_SCENARIOS = 48  # in one question
ARTICLE = 1_000_000  # characters, of a source and of what it becomes
ARTICLE_STEPS = 500_000
ARTICLE_MINUTES = 30  # of a whole build
ARTICLE_OWN_SECONDS = 5  # of a source, apart from its questions, tables and charts
ARTICLE_TOKENS = 100_000  # between the braces of a source
ARTICLE_BYTES = 250_000_000  # all that a build makes
KEPT_ANSWERS = 200_000_000  # bytes, on disk
ARTICLE_CHARTS = 50
CHART_WORDS = 4_000  # characters, in a chart of an article
COMPILED_WORK = 10_000_000  # models times rounds times trials, past which it has fewer than the default trials
REHEARSAL_WORK = 2_000_000  # models times rounds, to find a plan for best play of such a fight
COMPILED_TRIALS = 10**7  # the most for a fight that is too large to solve
SLOW_TRIALS = 20_000  # and for any other question, whose trials are then played one by one


def number(name: str, value: Any, least: float, most: float) -> float:
    """Check a number against its range."""
    if type(value) not in (int, float) and (isinstance(value, bool) or not isinstance(value, Real)):
        raise BadInput(f"{name} must be a number, not {value!r}.")
    if not least <= value <= most:  # NaN fails too
        raise BadInput(f"{name} must be from {least:,} to {most:,}, not {value}.")
    return float(value)


def whole(name: str, value: Any, least: int, most: int) -> int:
    """Check a whole number against its range."""
    if number(name, value, least, most) % 1:
        raise BadInput(f"{name} must be a whole number, not {value}.")
    return int(value)


def text(name: str, value: object) -> str:
    """Check that a value is text of a sensible length."""
    if not isinstance(value, str):
        raise BadInput(f"{name} must be text, not {value!r}.")
    if len(value) > TEXT:
        raise BadInput(f"{name} has {len(value):,} characters; the limit is {TEXT:,}.")
    return value
