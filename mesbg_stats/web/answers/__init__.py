"""The answers, as parts of a page."""
