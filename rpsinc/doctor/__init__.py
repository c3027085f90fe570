"""Finds out what is wrong with a machine, and writes it up."""
