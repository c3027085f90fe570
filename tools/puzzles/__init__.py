"""Makes the book of puzzles."""
