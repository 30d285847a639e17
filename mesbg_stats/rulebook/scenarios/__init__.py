"""Scenario files: their vocabulary, their checks, and what they say in a player's words."""
