"""The automatic player. It reads the game, and writes only to its own mind and to its choice."""
