"""The reports, packed as Moodle's «subir varios archivos de retroalimentación» expects."""

import io
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from autograder.students import Student


def feedback_zip(unit: str, reports: dict[Path, Student]) -> bytes | None:
    """The zip, or None if nobody handed this unit in through Moodle."""
    entries = {}
    for path, student in reports.items():
        if (handin := student.handins.get(unit)) and handin.moodle_id:
            # Moodle splits on "_", and skips a name that starts with "." or "~".
            name = " ".join(re.findall(r"[^\W_]+", student.name))[:80] or "Participante"
            entries[f"{name}_{handin.moodle_id}_assignsubmission_file_/informe-{unit}.html"] = path
    if not entries:
        return None
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for entry, path in entries.items():
            info = ZipInfo(entry)  # its fixed date keeps an unchanged zip unchanged
            info.external_attr = 0o644 << 16
            archive.writestr(info, path.read_bytes(), ZIP_DEFLATED)
    return buffer.getvalue()
