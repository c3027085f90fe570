"""Both games, their written records and the computer opponents. No camera, window or clock."""
