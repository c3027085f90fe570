"""What the throws are for. Each mode is an immutable value that the controller runs."""
