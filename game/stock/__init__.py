"""The stock game: its rules, its engine, and games that people type."""
