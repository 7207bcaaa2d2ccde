"""Imported marks and a scheme of blocks, as they were first stored."""

import shutil
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.workflows.history import term_history
from autograder.workflows.term import final_marks

HERE = Path(__file__).parent


def test_stored_imported_marks_and_blocks_give_the_same_final_marks(tmp_path):
    aula = Aula(tmp_path)
    shutil.unpack_archive(HERE / "aula-2.zip", tmp_path)
    shutil.copy(HERE / "notas-importadas-1.json", tmp_path / "notas-importadas.json")
    shutil.copy(HERE / "ajustes-1-bloques.toml", tmp_path / "ajustes.toml")
    aula.require()
    term = final_marks(aula)
    assert sorted(final.result.name for final in term.finals) == ["ABSENT", "INCOMPLETE", "MARKED"]
    assert term.strangers == {"parcial": ["Otra Inventada"]}
    history = term_history(aula, "inventada-1")
    assert (history.term.final.grade, history.term.final.acta.label) == (6.1, "Apto")
    assert [change.after.value for change in history.changes] == [8, 5, 6]
