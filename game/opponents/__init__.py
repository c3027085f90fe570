"""The computer players of the stock game."""
