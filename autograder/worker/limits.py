"""What one submission may use. Time is CPU time plus time asleep, so load does not change marks."""

MB = 2**20

TEST_SECONDS = 10  # the visible or the hidden check of one test cell
CHECK_SECONDS = 600  # by the clock, for a plain test's own code in the judge
STATEMENT_SECONDS = 5  # one top-level statement
# After either of these, only the notebook's definitions and imports are run.
NOTEBOOK_SECONDS = 60
STOPPED_STATEMENTS = 6
WASM_SLOWNESS = 5  # the portable sandbox gets this many seconds for each of the above
WALL_FACTOR = 30  # a worker this much slower than its limit is starved, not slow

MEMORY_BYTES = 1024 * MB  # beyond the libraries
DISK_BYTES = 32 * MB
DISK_FILES = 200
DATA_BYTES = 128 * MB  # of the unit's own files, of which each worker gets a copy
DATA_FILES = 2_000
OPEN_FILES = 32
THREADS = 32
PROCESSES = 8  # only without isolation; with it, none can be started
REPLY_BYTES = 32 * MB
