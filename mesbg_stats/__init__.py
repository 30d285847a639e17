"""Odds for the Middle-earth Strategy Battle Game."""
