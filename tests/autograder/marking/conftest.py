"""An invented class, graded once and copied for each test."""

import shutil

import pytest

from autograder.aula.folder import Aula
from autograder.aula.unit_marks import open_marks
from tests.helpers.classroom import save
from tests.helpers.damage import NAME, QUESTION, WRONG_CENTRAR, solved
from tests.helpers.running import curso

SCRIPT = "<script>window.intruso = 1</script><img src=x onerror='window.intruso = 1'>"
PHOTO = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw=="
IMPORTS = "import ausente\ndef centrar(X):\n    return ausente.centrar(X)"
PEOPLE = {
    "abril": (f"Abril Inventada {SCRIPT}", "A", f"Manda $\\sigma_1$. {SCRIPT} ![]({PHOTO})"),
    "blas": ("Blas Ficticio Ñúñez", "A", "Hay que estandarizar. Firmado: Blas Ñuñez"),
    "cloe": ("Cloe Supuesta", "B", "Lo hablé con blas ficticio: hay que estandarizar, dice Gema."),
    "dani": ("Dani Imaginario", "B", "Abril no influye. Dani y Elsa"),
    "elsa": ("Elsa Imaginaria", "B", "Abril no influye. Dani y Elsa"),
    "fito": ("Fito Figurado", "C", "Depende de las unidades."),
    "gema": ("Gema Fingida", "C", ""),
}
CENTRAR = {"abril": f"# {SCRIPT}\n{WRONG_CENTRAR}", "fito": IMPORTS}


@pytest.fixture(scope="session")
def graded_class(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clase")
    listed = ["id,nombre,correo,grupo", "hugo,Hugo Irreal,hugo@example.edu,C"]
    for who, (name, group, answer) in PEOPLE.items():
        code = {"centrar": CENTRAR[who]} if who in CENTRAR else {}
        save(folder / "entregas" / who / NAME, solved(**code, **{QUESTION: answer}))
        listed.append(f"{who},{name},{who}@example.edu,{group}")
    save(folder / "entregas" / "hugo" / NAME, b"%PDF-1.4")
    (folder / "lista.csv").write_text("\n".join(listed), encoding="utf-8")
    curso("calificar", "04", "entregas", "--lista", "lista.csv", cwd=folder)
    return folder


@pytest.fixture
def folder(graded_class, tmp_path):
    return shutil.copytree(graded_class, tmp_path / "Álgebra [2027]")


@pytest.fixture
def stored(folder):
    """A student's answer, as the aula has it now."""

    def answer(student, item=QUESTION):
        with open_marks(Aula(folder / "aula"), "04-pca") as marks:
            return marks.works(student)[0].answers[item]

    return answer


@pytest.fixture
def hand_in_again(folder):
    def hand_in(student, **answers):
        save(folder / "tarde" / student / NAME, solved(**answers))
        curso("calificar", "04", "tarde", cwd=folder)

    return hand_in
