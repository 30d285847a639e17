"""Simulated trials of a solved game."""
