"""Models and where they come from: editions, wargear, special rules, profiles and army lists."""
