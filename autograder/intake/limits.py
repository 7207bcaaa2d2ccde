"""How much is read, set well above real use: a notebook with pasted photos reaches 30 MB."""

MB = 2**20

# Past these, the whole download is refused.
MAX_DOWNLOAD_BYTES = 30 * 1024 * MB  # once unzipped
MAX_DOWNLOAD_ENTRIES = 200_000
MAX_SUBMISSIONS = 10_000
MAX_REZIPPED_BYTES = 2 * 1024 * MB  # a download inside another zip, copied to a temporary file

# Past these, only the student concerned is affected.
MAX_FILE_BYTES = 100 * MB
MAX_SUBMISSION_BYTES = 250 * MB  # with all that is taken out of their zips
MAX_SUBMISSION_FILES = 2_000
MAX_INNER_ZIP_ENTRIES = 50_000  # a zipped course folder may hold a whole Python environment
MAX_ZIP_DEPTH = 3  # a zip in a zip in the zip that the student handed in
MAX_FOLDER_DEPTH = 30
