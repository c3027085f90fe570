"""Reads a recording or any video again, and lays a game out to be watched or shared."""
