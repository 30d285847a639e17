"""Studies of one unit: its options, its tactics and its enemies."""
