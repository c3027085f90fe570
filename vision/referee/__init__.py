"""Judges readings against a beat. It gives verdicts."""
