"""Running a game in time: seats, countdowns and rounds. Nothing here draws."""
