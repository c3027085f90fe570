"""Renders hands at the angles, and in the light, that the training photos lack."""
