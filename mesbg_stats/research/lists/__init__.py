"""Studies of whole army lists."""
