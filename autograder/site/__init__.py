"""The course as a static site: a book, exercises that run in the browser, and slides."""
