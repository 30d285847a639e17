"""Dice games in general: explore, solve and simulate them. Nothing here knows a rule."""
