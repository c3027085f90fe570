"""Showdown's screens."""
