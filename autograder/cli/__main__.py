"""`python -m autograder.cli`, which a desktop shortcut runs, as `curso` may not be on its PATH."""

from autograder.cli import main

main()
