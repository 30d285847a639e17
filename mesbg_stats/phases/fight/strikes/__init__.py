"""The strikes of a won duel."""
