"""Follows each player's hand from frame to frame. It gives a reading for each zone."""
