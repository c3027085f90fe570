"""The screens that set up the camera and make profiles."""
