"""Trains an attacker of `hard`, to measure how much it gives away."""
