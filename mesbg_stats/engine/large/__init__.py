"""Games with very many positions, which are kept as integers."""
