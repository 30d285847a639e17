"""The compiled battle: its records, the table, the rules, the player, and the loop that joins them."""
