"""A matrix as a transformation: its semi-axes, an SVD by sight, and its largest stretch."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd.ejercicio import SIN_SVD, Ejercicio, ErrorTipico, Sintoma, sin_argumentos
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, imita, por_orden, solo_falla_si

from .common import Array, one_matrix


def _check_semiaxes(result: Any, A: Array) -> None:
    E = como_array(result, "la matriz de semiejes", (len(A), min(A.shape)))
    gram, scale = E.T @ E, norm(A, 2) ** 2
    lengths = np.diag(gram)
    exigir(cerca(gram, np.diag(lengths), 1e-7, scale), "Las columnas no son perpendiculares.")
    exigir(np.all(np.diff(lengths) <= 1e-7 * scale), "Las columnas no van de mayor a menor.")
    exigir(
        cerca(lengths, svd(A, compute_uv=False) ** 2, 1e-7),
        "Las longitudes de las columnas no son los valores singulares de A.",
    )
    exigir(cerca(E @ E.T, A @ A.T, 1e-7), "Las columnas no apuntan según los ejes de la elipse.")


def _like(mistaken: Callable[[Array, Array, Array], Any]) -> Sintoma:
    """The answer does this with the factors, whichever SVD it asked for."""
    return alguno(
        imita(lambda A: mistaken(*svd(A, full_matrices=False))), imita(lambda A: mistaken(*svd(A)))
    )


def _stretches_v(E: Array, A: Array) -> bool:
    return cerca(E @ E.T, A.T @ A) and cerca(E.T @ E, np.diag(sum(E * E)))


def _is_tall(A: Array) -> bool:
    return len(A) > A.shape[1]


def _is_wide(A: Array) -> bool:
    return len(A) < A.shape[1]


def _is_oblong(A: Array) -> bool:
    return len(A) != A.shape[1]


SEMIEJES = Ejercicio(
    "semiejes",
    one_matrix,
    _check_semiaxes,
    devuelve=("semiejes",),
    pistas=(
        "La elipse vive en el espacio de llegada. ¿Qué factor de la SVD guarda direcciones de ese "
        "espacio, y cuál guarda longitudes?",
        "Pide la SVD reducida para tener tantas columnas como valores singulares. Después "
        "multiplica cada columna por su longitud.",
    ),
    errores=por_orden(
        ErrorTipico(
            "Direcciones sin estirar",
            "Tus columnas miden 1: marcan los ejes, pero cada semieje mide su σ.",
            "1.2",
            cumple(lambda E, A: len(E) == len(A) and columnas_ortonormales(E)),
        ),
        ErrorTipico(
            "Vectores de partida en lugar de los de llegada",
            "Has usado los vᵢ, que están sobre el círculo. Los ejes de la elipse son los uᵢ.",
            "1.2",
            alguno(
                cumple(_stretches_v),
                cumple(lambda E, A: _stretches_v(np.transpose(E), A)),
                _like(lambda U, s, Vt: Vt * s),
                _like(lambda U, s, Vt: Vt),
                _like(lambda U, s, Vt: Vt.T),
            ),
        ),
        ErrorTipico(
            "Escalar filas en lugar de columnas",
            "Multiplicas cada fila de U por un σ, como hace Σ a la izquierda. Para estirar las "
            "columnas, Σ va a la derecha.",
            "1.3",
            alguno(_like(lambda U, s, Vt: np.diag(s) @ U), _like(lambda U, s, Vt: s[:, None] * U)),
        ),
        ErrorTipico(
            "Filas de U en lugar de columnas",
            "U[i] es una fila, y los vectores uᵢ son las columnas, U[:, i].",
            "1.3",
            alguno(
                _like(lambda U, s, Vt: U[: len(s)].T * s),
                _like(lambda U, s, Vt: (U[: len(s)].T * s).T),
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "A @ Vt transforma las columnas de Vt, pero los vectores vᵢ son sus filas.",
            "1.3",
            imita(lambda A: A @ svd(A, full_matrices=False)[2]),
        ),
        ErrorTipico(
            "Más de p semiejes",
            "Solo fallas cuando A no es cuadrada. Hay p = min(m, n) semiejes, y la SVD completa "
            "trae vectores de más: pide la reducida.",
            "1.3",
            alguno(*(solo_falla_si(shape) for shape in (_is_tall, _is_wide, _is_oblong))),
        ),
        ErrorTipico(
            "Solo las longitudes",
            "Los valores singulares dicen cuánto mide cada semieje. Falta su dirección, que es uᵢ.",
            "1.2",
            cumple(lambda E, A: cerca(E, svd(A)[1]) or cerca(E, np.diag(svd(A)[1]))),
        ),
        ErrorTipico(
            "s no es Σ",
            "s es un vector, y U @ s suma todos los semiejes en uno solo. Multiplica cada columna "
            "de U por su σ.",
            "1.3",
            _like(lambda U, s, Vt: U @ s),
        ),
        ErrorTipico(
            "Una potencia de σ",
            "Las direcciones son correctas, pero cada semieje mide σᵢ, sin cuadrados ni raíces.",
            "1.2",
            alguno(_like(lambda U, s, Vt: U * s**2), _like(lambda U, s, Vt: U * s**0.5)),
        ),
        ErrorTipico(
            "Las columnas de A",
            "Las columnas de A son las imágenes de los ejes, y en general no son perpendiculares. "
            "Los semiejes son las imágenes de los vᵢ.",
            "1.1",
            cumple(lambda E, A: cerca(E, A) or cerca(E, A[:, : min(A.shape)])),
        ),
        ErrorTipico(
            "Faltan los semiejes nulos",
            "Si σᵢ es cero, su semieje es una columna de ceros, pero sigue contando: debe haber p "
            "columnas.",
            "1.6",
            cumple(lambda E, A: np.shape(E)[1] < min(A.shape) and cerca(E @ E.T, A @ A.T)),
        ),
        ErrorTipico(
            "* en lugar de @",
            "Entre dos matrices, * multiplica entrada a entrada. Para multiplicar por Σ usa @.",
            "0.4",
            _like(lambda U, s, Vt: U * np.diag(s)),
        ),
        ErrorTipico(
            "Transformar los uᵢ",
            "Los uᵢ ya están en el espacio de llegada. Los vectores que A convierte en semiejes "
            "son los vᵢ.",
            "1.2",
            imita(lambda A: A @ svd(A, full_matrices=False)[0]),
        ),
    ),
)

_BY_HAND = np.array([[0.0, -5.0], [2.0, 0.0]])


def _check_by_hand(result: Any) -> None:
    U, Vt = como_array(result[0], "U", (2, 2)), como_array(result[2], "Vt", (2, 2))
    s = como_array(result[1], "s", (2,))
    exigir(columnas_ortonormales(U), "Las columnas de U no son ortonormales.")
    exigir(columnas_ortonormales(Vt.T), "Las filas de Vt no son ortonormales.")
    exigir(s.min() >= 0, "Hay un valor singular negativo.")
    exigir(s[0] >= s[1], "Los valores singulares no van de mayor a menor.")
    exigir(cerca(U * s @ Vt, _BY_HAND), "U y V son ortogonales, pero UΣVᵀ no es M.")


def _on_paper(condition: Callable[[Array, Array, Array], Any]) -> Sintoma:
    def holds(factors: Any) -> bool:
        U, s, Vt = (np.asarray(factor) * 1.0 for factor in factors)
        return (U.shape, s.shape, Vt.shape) == ((2, 2), (2,), (2, 2)) and condition(U, s, Vt)

    return cumple(holds)


def _are_its_values(s: Array) -> bool:
    return cerca(np.sort(s)[::-1], svd(_BY_HAND)[1])


A_MANO = Ejercicio(
    "svd_a_mano",
    sin_argumentos,
    _check_by_hand,
    devuelve=("U", "s", "Vt"),
    prohibido=SIN_SVD,
    pistas=(
        "Calcula M·(1, 0) y M·(0, 1). ¿Son perpendiculares los resultados? ¿Cuál es más largo?",
        "v₁ es el vector que más se estira, σ₁ es la longitud de Mv₁, y u₁ es Mv₁ dividido por "
        "esa longitud, con su signo incluido.",
        "Al escribir el resultado, los uᵢ van en las columnas de U y los vᵢ en las filas de Vt.",
    ),
    errores=por_orden(
        ErrorTipico(
            "Los factores, en otro orden",
            "El vector de valores singulares va en el centro: U, s, Vt.",
            "1.3",
            cumple(lambda f: [np.ndim(factor) for factor in f] in ([1, 2, 2], [2, 2, 1])),
        ),
        ErrorTipico(
            "Σ en lugar de s",
            "Como en NumPy, el segundo resultado es un vector con la diagonal de Σ, no la matriz.",
            "1.3",
            cumple(lambda f: len(f) == 3 and np.shape(f[1]) == (2, 2)),
        ),
        ErrorTipico(
            "Un signo dentro de Σ",
            "Los valores singulares son longitudes. El signo debe ir en el vector uᵢ.",
            "1.2",
            _on_paper(lambda U, s, Vt: s.min() < 0),
        ),
        ErrorTipico(
            "σ² en lugar de σ",
            "Has escrito los cuadrados de las longitudes. σᵢ es lo que mide Mvᵢ.",
            "1.2",
            _on_paper(lambda U, s, Vt: _are_its_values(s**0.5)),
        ),
        ErrorTipico(
            "Otros valores singulares",
            "σ₁ y σ₂ son lo máximo y lo mínimo que M estira un vector unitario. Mira cuánto miden "
            "las imágenes de e₁ y e₂.",
            "1.1",
            _on_paper(lambda U, s, Vt: not _are_its_values(s)),
        ),
        ErrorTipico(
            "Valores singulares sin ordenar",
            "σ₁ debe ser el mayor. Reordena con él los uᵢ y los vᵢ.",
            "1.2",
            _on_paper(lambda U, s, Vt: s[0] < s[1]),
        ),
        ErrorTipico(
            "Vectores sin normalizar",
            "Los uᵢ y los vᵢ miden 1. La longitud de Mvᵢ ya está en σᵢ: divide entre ella para "
            "obtener uᵢ.",
            "1.1",
            _on_paper(
                lambda U, s, Vt: not cerca([*norm(U, axis=0), *norm(Vt, axis=1)], np.ones(4))
            ),
        ),
        ErrorTipico(
            "Signos sin emparejar",
            "Solo fallan los signos: uᵢ debe ser Mvᵢ/σᵢ, y no su opuesto.",
            "1.7",
            _on_paper(lambda U, s, Vt: cerca(abs(U * s @ Vt), abs(_BY_HAND))),
        ),
        ErrorTipico(
            "Cada vᵢ con su σᵢ",
            "La primera fila de Vt debe ser el vector de partida que más se estira, y la segunda, "
            "el que menos. Comprueba cuánto mide M por cada una.",
            "1.2",
            _on_paper(lambda U, s, Vt: not cerca(norm(_BY_HAND @ Vt.T, axis=0), s)),
        ),
        ErrorTipico(
            "uᵢ no es la imagen de vᵢ",
            "s y Vt son correctos. Cada columna de U es Mvᵢ dividido entre σᵢ.",
            "1.2",
            _on_paper(lambda U, s, Vt: not cerca(_BY_HAND @ Vt.T, U * s)),
        ),
        ErrorTipico(
            "Faltan corchetes",
            "np.array recibe una sola lista, con las filas dentro: np.array([[a, b], [c, d]]).",
            "0.2",
            siempre_lanza("Field elements|as a data type"),
        ),
    ),
)


def _stretch_ratio(A: Any) -> float:
    return float(norm(A, 2) / norm(A, axis=0).max())


def _check_counterexample(result: Any) -> None:
    A = como_array(result, "el resultado", (None, None))
    exigir(A.any(), "La matriz no puede ser nula.")
    exigir(max(A.shape) <= 20, "La matriz tiene más de 20 filas o columnas.")
    ratio = _stretch_ratio(A / abs(A).max())
    exigir(
        ratio >= 3 - 1e-9,
        f"En tu matriz, σ₁ es {ratio:.3f} veces la columna más larga, y debe ser al menos 3 veces.",
    )


def _admitted(condition: Callable[[Array], Any]) -> Sintoma:
    def holds(result: Any) -> bool:
        A = como_array(result, "", (None, None))
        return bool(A.any() and max(A.shape) <= 20 and condition(A / abs(A).max()))

    return cumple(holds)


def _with_unit_columns(A: Array) -> Array:
    A = A[:, A.any(axis=0)]
    return A / norm(A, axis=0)


CONTRAEJEMPLO = Ejercicio(
    "contraejemplo_columnas",
    sin_argumentos,
    _check_counterexample,
    devuelve=("A",),
    pistas=(
        "Las columnas son las imágenes de los ejes. La función falla cuando una dirección oblicua "
        "se estira mucho más que cualquiera de ellos.",
        "Ax es una combinación de las columnas. ¿Cómo deben ser entre sí para que, al combinarlas, "
        "se refuercen al máximo?",
        "Con n columnas de longitud 1, σ₁ nunca pasa de √n. Eso te dice cuántas necesitas.",
    ),
    errores=por_orden(
        ErrorTipico(
            "Un vector en lugar de una matriz",
            "Un array de un solo eje no tiene filas ni columnas. Una matriz de una sola fila "
            "lleva dos pares de corchetes.",
            "0.2",
            cumple(lambda A: np.ndim(A) == 1),
        ),
        ErrorTipico(
            "Columnas perpendiculares",
            "Si las columnas son perpendiculares, los ejes ya son los vᵢ y la función acierta.",
            "1.2",
            _admitted(lambda A: A.shape[1] > 1 and cerca(A.T @ A, np.diag(sum(A * A)))),
        ),
        ErrorTipico(
            "Pocas columnas",
            "Con tan pocas columnas no se llega a 3, aunque se refuercen todo lo posible. Añadir "
            "filas o agrandar las entradas no ayuda.",
            "1.4",
            _admitted(lambda A: A.shape[1] < 9),
        ),
        ErrorTipico(
            "Columnas desiguales",
            "Las direcciones de tus columnas sirven, pero las cortas aportan poco a σ₁, y el "
            "atajo solo mira la más larga.",
            "1.1",
            _admitted(lambda A: _stretch_ratio(_with_unit_columns(A)) >= 3 - 1e-9),
        ),
        ErrorTipico(
            "Columnas que no se refuerzan",
            "Tienes bastantes columnas, pero demasiadas son nulas o apuntan en direcciones "
            "distintas, y al combinarlas apenas se suman sus longitudes.",
            "1.4",
            _admitted(lambda A: _stretch_ratio(A) < 3),
        ),
    ),
)
