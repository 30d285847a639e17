"""Articles: Markdown sources that ask our questions in place of stating numbers."""
