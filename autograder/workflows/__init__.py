"""What a lecturer asks for, as plain functions that report progress and print nothing."""
