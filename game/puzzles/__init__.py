"""Endgames to solve. `python -m tools.puzzles` writes `book.json`."""
