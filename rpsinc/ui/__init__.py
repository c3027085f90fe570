"""The window and what is drawn in it. Screens are built from these parts."""
