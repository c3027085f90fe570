"""The screens, with a folder for each mode."""
