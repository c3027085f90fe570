"""Trains the networks that name a hand's shape."""
