"""How many things are worth doing at once."""

import os
import sys


def usable_cores() -> int:
    """On Linux, a container or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
