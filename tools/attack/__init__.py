"""Trains the strongest attacker of `hard` that we know, to measure how much it gives away."""
