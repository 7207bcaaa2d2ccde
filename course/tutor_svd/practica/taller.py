"""El vocabulario con el que se declara un tipo de problema propio, en `kinds/uNN_nombre.py`.

- `Tipo(nombre, unidad, titulo, sortear)`: `sortear(dados)` devuelve una `Variante`.
- `Variante(enunciado, formula_con_los_datos, datos, incognitas, pasos)`.
- `Incognita(nombre, rotulo, valor, seccion, descuidos)`: un número, un vector o una matriz.
- `Descuido(valor, explicacion)`: lo que sale con un error típico.
- `Paso(titulo, metodo, *formulas)`: sin sus fórmulas, sirve de pista.
- `exacto(valor)` y `decimal(valor)` escriben un número o un array dentro de una fórmula.
"""

import numpy as np

from .declaration import Ask as Incognita
from .declaration import Kind as Tipo
from .declaration import Step as Paso
from .declaration import Variant as Variante
from .declaration import Wrong as Descuido
from .dice import Dice as Dados
from .exact import decimal
from .exact import exact as exacto

__all__ = [
    "Dados",
    "Descuido",
    "Incognita",
    "Paso",
    "Tipo",
    "Variante",
    "decimal",
    "enteros",
    "exacto",
]


def enteros(dados: Dados, menor: int, mayor: int, *forma: int) -> np.ndarray:
    """Un array de esa forma con enteros al azar entre `menor` y `mayor`, ambos incluidos."""
    return dados.integers(menor, mayor, *forma)
