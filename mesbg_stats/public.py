"""The public names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .armies import Army, parse_army, read_army
from .importers.importing import import_units
from .models.model import Model
from .models.model_text import parse_model
from .questions.battle import battle
from .questions.fighting import fight, wound
from .questions.magic import cast
from .questions.movement import charge, climb, cross, fall, jump, leap, swim
from .questions.result import Result
from .questions.shooting import shoot
from .questions.small_charts import burn, courage, jump_over, mount_up, priority, sentry, thrown_rider
from .questions.sweeps import sweep
from .questions.what_now import what_now
from .research.public import Audit, advise, audit, match_ups, profiles, rank, worth
from .support.errors import BadInput, Impossible, TooLarge, TooLargeWarning

if TYPE_CHECKING:
    from .articles.build import article
    from .charts.battle import battle_chart
    from .charts.battle_strip import replay_strip
    from .charts.comparisons import bar_chart, heat_map, line_chart
    from .charts.outcomes import share_chart, turn_chart
    from .charts.style import save_chart
    from .research.event.playing import event
    from .research.event.result import EventResult
    from .research.improve.building import build_list
    from .research.improve.improvement import Improvement
    from .research.improve.improving import improve

__all__ = [
    "Army",
    "Audit",
    "BadInput",
    "EventResult",
    "Impossible",
    "Improvement",
    "Model",
    "Result",
    "TooLarge",
    "TooLargeWarning",
    "advise",
    "article",
    "audit",
    "bar_chart",
    "battle",
    "battle_chart",
    "build_list",
    "burn",
    "cast",
    "charge",
    "climb",
    "courage",
    "cross",
    "event",
    "fall",
    "fight",
    "heat_map",
    "import_units",
    "improve",
    "jump",
    "jump_over",
    "leap",
    "line_chart",
    "match_ups",
    "mount_up",
    "parse_army",
    "parse_model",
    "priority",
    "profiles",
    "rank",
    "read_army",
    "replay_strip",
    "save_chart",
    "sentry",
    "share_chart",
    "shoot",
    "sweep",
    "swim",
    "thrown_rider",
    "turn_chart",
    "what_now",
    "worth",
    "wound",
]

# These need matplotlib or numba, which are slow to import, so they are loaded on first use.
_LAZY = {
    "article": "articles.build",
    "battle_chart": "charts.battle",
    "replay_strip": "charts.battle_strip",
    "event": "research.event.playing",
    "EventResult": "research.event.result",
    "build_list": "research.improve.building",
    "improve": "research.improve.improving",
    "Improvement": "research.improve.improvement",
    "save_chart": "charts.style",
    **dict.fromkeys(("bar_chart", "heat_map", "line_chart"), "charts.comparisons"),
    **dict.fromkeys(("share_chart", "turn_chart"), "charts.outcomes"),
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __package__), name)
