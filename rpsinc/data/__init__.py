"""What is done to the stored data as a whole: imports, exports, renaming and deleting."""
