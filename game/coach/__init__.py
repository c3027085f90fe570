"""What a player could do better: costly rounds, habits, and progress from game to game."""
