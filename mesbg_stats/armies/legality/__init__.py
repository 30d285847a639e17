"""Why a list is not legal, a sentence for each reason, and what could not be checked."""

from .options import option_problems
from .restrictions import is_exceeded
from .verdict import points_problems, problems_of, unchecked_in
from .warbands import warband_problems
from .weapons import CARRIED, SIEGE, Allowance, allowances, carries

__all__ = [
    "CARRIED",
    "SIEGE",
    "Allowance",
    "allowances",
    "carries",
    "is_exceeded",
    "option_problems",
    "points_problems",
    "problems_of",
    "unchecked_in",
    "warband_problems",
]
