"""The rules of the game, each written once as phases for the engine to explore."""
