"""Charts in one house style. Each function draws on an Axes, or on a new one, and returns it."""
