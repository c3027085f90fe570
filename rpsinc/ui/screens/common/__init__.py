"""Screens and parts that several modes share."""
