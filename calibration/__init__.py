"""The set-up check, and the profiles that fit the reading to one person."""
