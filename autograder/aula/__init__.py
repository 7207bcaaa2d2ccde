"""One class's folder: an nbgrader course directory, and what its gradebook cannot hold."""
