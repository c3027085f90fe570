"""The stock game's screens."""
