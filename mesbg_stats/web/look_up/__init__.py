"""A page for each unit, rule, power, army list and scenario, and the search that finds them."""
