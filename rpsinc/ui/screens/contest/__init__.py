"""Series and tournaments: the entries, the call to the camera, and the podium."""
