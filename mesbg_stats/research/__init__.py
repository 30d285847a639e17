"""Research for list building: many questions asked together, and summed up in a table."""
