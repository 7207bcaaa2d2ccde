"""A first look at the grader: part of a term, with a class that is made up on the spot."""
