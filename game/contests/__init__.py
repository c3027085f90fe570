"""Series and tournaments: who plays whom next, and how everybody stands."""
