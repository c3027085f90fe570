"""Theme, sounds and the drawn hand. All of it is made by code, from nothing."""
