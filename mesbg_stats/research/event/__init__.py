"""How a list fares at an event, and why."""
