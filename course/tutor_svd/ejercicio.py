"""Las piezas con las que se declara un ejercicio en `tutor_svd.unidades`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tutor_svd._engine.door import CallRecord

Array = np.ndarray
Azar = np.random.Generator
Casos = Iterable["Caso"]
Formula = Callable[..., Any]
Resultado = Any  # whatever an answer may return

SIN_SVD = (
    *("svd", "svdvals", "svds", "pinv", "lstsq", "sklearn"),
    *("singular_values", "singular_value_decomposition"),  # SymPy's names for them
)
SIN_AUTOVALORES = (
    *("eig", "eigh", "eigvals", "eigvalsh", "eigs", "eigsh"),
    *("eigenvals", "eigenvects", "diagonalize"),
)


class Caso:
    """Una entrada con la que se llama a la respuesta.

    `tipo` la describe sin dar sus números («una matriz ancha de rango deficiente»): es lo único
    que se cuenta de un caso oculto. `parte` reparte los casos entre varias celdas de prueba. Lo
    que va en `reservado` no llega a la respuesta, solo a `verificar` y a los síntomas.
    """

    def __init__(self, tipo: str, *argumentos: Any, parte: str = "", **reservado: Any) -> None:
        self.tipo = tipo
        self.argumentos = tuple(map(_with_64_bits, argumentos))
        self.parte = parte
        self.reservado = reservado


def _with_64_bits(value: Any) -> Any:
    """In WebAssembly the default integer has 32 bits, and cases must be the same everywhere."""
    is_default = isinstance(value, np.ndarray) and value.dtype == int
    return value.astype(np.int64, copy=False) if is_default else value


@dataclass(frozen=True, eq=False)
class Intento:
    """Lo que ocurrió con un caso. `fallo` es la propiedad incumplida; vacío si todo fue bien."""

    caso: Caso
    registro: CallRecord
    fallo: str
    valores: Any = field(default=None, repr=False)  # see valores.py


Sintoma = Callable[[Sequence[Intento]], float]  # False, INDICIO o True
#: Lo que da un síntoma que solo mira en qué casos se falla, o con qué excepción: otra causa podría
#: dar lo mismo. El error se nombra como probable, salvo que los pasos lo confirmen o muestren otro.
INDICIO = 0.5


@dataclass(frozen=True)
class ErrorTipico:
    """Un error conocido. Solo se nombra si su síntoma es el único que encaja.

    `dibujo(ejes, resultado, *argumentos, **reservado)` lo ilustra con el caso que se muestra.
    """

    nombre: str
    consejo: str
    seccion: str
    sintoma: Sintoma
    dibujo: Callable[..., None] | None = None

    @property
    def id(self) -> str:
        return mistake_id_from(self.nombre)


def mistake_id_from(name: str) -> str:
    """The id of a mistake that does not declare one: «Sin centrar» gives "sin-centrar"."""
    letters = unicodedata.normalize("NFKD", name.lower())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[^\W_]+", plain)) or plain


@dataclass(frozen=True)
class Ejercicio:
    """Un ejercicio: sus entradas, las propiedades del resultado, sus errores y sus pistas.

    `casos(rng)` da un caso de cada tipo, los pequeños primero; la comprobación visible y la
    oculta solo difieren en la semilla. `verificar(resultado, *argumentos, **reservado)` lanza
    `Fallo` si no se cumple una propiedad, y da nombre a los argumentos. `devuelve` nombra el
    resultado o, si son varios, las partes de la tupla. `prohibido` son nombres de funciones de
    NumPy, SciPy o SymPy escritas en Python, o "sklearn" para toda esa biblioteca.
    """

    nombre: str
    casos: Callable[[np.random.Generator], Iterable[Caso]]
    verificar: Callable[..., None]
    devuelve: tuple[str, ...]
    pistas: tuple[str, ...]
    errores: tuple[ErrorTipico, ...] = ()
    prohibido: tuple[str, ...] = ()


def sin_argumentos(rng: np.random.Generator) -> Iterable[Caso]:
    """Los casos de un resultado obtenido a mano: una sola llamada, sin argumentos."""
    return [Caso("los datos del enunciado")]
