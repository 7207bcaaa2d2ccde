"""From a campus download or a folder to one submission for each student."""

from autograder.intake.receiving import Intake, Submission, receive

__all__ = ["Intake", "Submission", "receive"]
