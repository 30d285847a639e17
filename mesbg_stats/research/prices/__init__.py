"""What a unit or an option is worth: a whole army with it, beside the same army without it, against the field."""
