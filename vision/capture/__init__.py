"""Cameras, clips, pictures and the recorder. They give frames."""
