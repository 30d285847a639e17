"""The forms that ask a question."""
