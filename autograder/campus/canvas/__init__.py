"""Canvas's files: those that it gives, and those that it takes."""
