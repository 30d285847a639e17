"""Games played with random dice: many trials at once in the kernel, or one at a time."""
