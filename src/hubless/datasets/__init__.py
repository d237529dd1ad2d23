"""Named data that a config can ask for: downloads and the generated demo."""
