"""The puzzles: the book, one being solved, and its answer."""
