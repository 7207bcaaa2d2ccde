"""What each line of an answer computes, and how a rule or an edit looks at it."""
