"""The lecturer's home in a browser. Its pages only call workflows and show what they return."""
