"""Showdown: settling conflicts in a role-playing game with rock, paper and scissors."""
