"""What is kept on disk: the database, and the files that people edit or carry about."""
