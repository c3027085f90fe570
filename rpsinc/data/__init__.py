"""What is done to the stored data as a whole: import, export, renaming and deleting."""
