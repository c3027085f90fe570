"""A posable hand, drawn well enough for MediaPipe to find it."""
