"""The records: everybody who has played, a page for each, and each pair's games."""
