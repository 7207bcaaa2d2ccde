"""The marking page: served for the lecturer, and as a file for each assistant."""
