"""Reads a recording or any video again."""
