"""A battle at the start of a turn, as JSON can hold it, and playing on from there."""

from .reading import resume
from .writing import position_data

__all__ = ["position_data", "resume"]
