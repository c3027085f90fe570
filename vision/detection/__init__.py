"""Finds the hands in a picture, and classifies each."""
