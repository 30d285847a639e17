"""What battles came to: tallies of many, and the replay of one."""
