"""The field of opponents that a list is measured against, and the playing of its battles."""
