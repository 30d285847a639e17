"""Tables that roll no dice."""
