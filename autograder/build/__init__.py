"""What is made from the course's sources for students: notebooks, copies and zips."""
