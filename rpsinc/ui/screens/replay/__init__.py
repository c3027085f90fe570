"""The screens that show a replay."""
