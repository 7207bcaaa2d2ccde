"""Python that runs in the student's browser, under Pyodide, beside the course's own library.

Of the grader, it may import only the modules that site/archives.py packs with it.
"""
