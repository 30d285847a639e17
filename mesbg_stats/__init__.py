"""Odds for the Middle-earth Strategy Battle Game. Only the names in `__all__` are public."""

from .questions import (burn, cast, charge, climb, courage, cross, fall, fight, jump, jump_over, leap, mount_up, priority, sentry, shoot, swim, thrown_rider, wound)
from .units.model_text import parse_model
