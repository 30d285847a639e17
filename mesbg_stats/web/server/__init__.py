"""The server, its routes and its workers."""
