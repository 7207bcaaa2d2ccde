"""Running submissions: a sandboxed worker holds the student's code and a judge holds the tests.

Workers import this package, so it imports nothing itself.
"""
