"""Build an army list by taps. The list is its text: each request reads that, makes the taps, and writes it again."""
