"""Plain values: seats, settings, and how hands are read."""
