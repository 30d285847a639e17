"""The rules of a battle. They run to the next decision, and check each choice before they carry it out."""
