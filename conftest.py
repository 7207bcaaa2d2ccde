"""Settings shared by the tests and by nbval's kernels."""

import os

import pytest

# Several test processes run at once; more threads would only compete for the same cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
collect_ignore_glob = ["solutions/*.py"]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # A kernel inherits this as it starts, and then a failed check raises instead of only showing.
    if item.path.suffix == ".ipynb":
        os.environ["NBGRADER_EXECUTION"] = "validate"
    else:
        os.environ.pop("NBGRADER_EXECUTION", None)
