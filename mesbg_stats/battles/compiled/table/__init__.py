"""Questions about the table, which the rules and the player both ask. None rolls a die or makes a choice."""
