"""A game in time: the controller and its modes. Nothing here draws."""
