"""Tests that count: exams in the lab and on paper, and quizzes for a campus."""
