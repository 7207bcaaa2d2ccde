"""From a student's files to their answers, whatever has happened to the notebook."""

from autograder.rebuild.attempt import Attempt
from autograder.rebuild.choosing import NotThisUnit, find_attempt
from autograder.rebuild.given import CourseFiles
from autograder.rebuild.notebook_file import PNG, Unreadable

__all__ = ["PNG", "Attempt", "CourseFiles", "NotThisUnit", "Unreadable", "find_attempt"]
