"""Trains the value networks, and the best responses that test them."""
