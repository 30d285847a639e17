"""Games with few positions: each phase is replayed for every fall of its dice."""
