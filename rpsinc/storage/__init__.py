"""What is kept on disk: settings, profiles, saved games, records and recordings."""
