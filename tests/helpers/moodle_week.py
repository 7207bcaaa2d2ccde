"""What a lecturer downloads from a Moodle assignment, for a class of three."""

import json

from autograder.base.files import zipped
from tests.helpers.classroom import save
from tests.helpers.damage import NAME, QUESTION, WRONG_CENTRAR, solved

SCRIPT = "<script>window.intruso = 1</script>"
PEOPLE = {"ana": "Ana Inventada", "blas": "Blas Ficticio", "cloe": f"Cloe Supuesta {SCRIPT}"}
_HEADER = (
    "Identificador,Nombre completo,Dirección de correo,Calificación,Calificación máxima,"
    "Última modificación (entrega),Última modificación (calificación)"
)


def download(folder, assignment=7):
    """The zip and the sheet. Ana has all right, Blas has a mistake, and Cloe sent nothing."""
    name, first = f"ALG-Práctica-{assignment}", 10 * assignment
    notebooks = {
        f"Ana Inventada_{first}": solved(**{QUESTION: "Hay que estandarizar."}),
        f"Blas Ficticio_{first + 1}": solved(centrar=WRONG_CENTRAR, **{QUESTION: ""}),
    }
    files = {
        f"{k}_assignsubmission_file/{NAME}": json.dumps(v).encode() for k, v in notebooks.items()
    }
    lines = [_HEADER]
    for number, (who, full_name) in enumerate(PEOPLE.items(), first):
        sent = "-" if who == "cloe" else '"domingo, 20 de diciembre de 2026, 22:59"'
        lines.append(f'Participante{number},{full_name},{who}@example.edu,,"10,00",{sent},-')
    return [
        save(folder / f"{name}.zip", zipped(files)),
        save(folder / f"Calificaciones-{name}.csv", "\n".join(lines).encode()),
    ]
