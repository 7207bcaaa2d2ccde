"""Filling in the missing entries of a matrix of nearly low rank."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import datos, matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento
from tutor_svd.excepciones import actua_como, siempre_lanza
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, entre
from tutor_svd.unidades.u07_svd_a_gran_escala.shared import Array, Rng

_ACCURACY = 1e-4
_SLOWEST_RATE = 0.7


@cache
def _sea() -> Array:
    return datos.el_nino().valores


def _with_means(A: Array) -> Array:
    return np.where(np.isnan(A), np.nanmean(A, axis=0), A)


def _is_well_posed(A: Array, whole: Array, k: int) -> bool:
    """Whether the column means start near the answer, but not on it, and each step gains enough."""
    rows, columns = np.nonzero(np.isnan(A))
    U, s, Vt = svd(whole)
    # Near the answer, a step multiplies the holes' errors by I minus this matrix.
    pull = (U[rows, k:] @ U[rows, k:].T) * (Vt[k:, columns].T @ Vt[k:, columns])
    if 1 - np.linalg.eigvalsh(pull)[0] > _SLOWEST_RATE:
        return False
    return bool(0.02 * abs(whole).max() < norm(_with_means(A) - whole, 2) < 0.6 * s[k - 1])


def _cases(rng: Rng) -> Iterator[Caso]:
    def case(kind: str, draw: Callable[[], Array], k: int, holes: int) -> Caso:
        while True:
            whole = draw()
            A = whole.astype(float)
            A.flat[rng.choice(A.size, holes, replace=False)] = np.nan
            if _is_well_posed(A, whole, k):
                return Caso(kind, A, k, entera=whole)

    def of_rank(m: int, n: int, k: int, noise: float) -> Array:
        signal = matrices.con_valores_singulares(rng, m, n, rng.uniform(20, 30, k))
        return signal + rng.normal(0, noise, (m, n))

    def table() -> Array:
        return np.outer(rng.integers(2, 7, 4), rng.integers(2, 7, 3))

    yield case("una matriz alta de rango uno", table, 1, 1)
    yield case("una matriz ancha con ruido", lambda: of_rank(5, 7, 1, 0.1), 1, 2)
    yield case("una matriz cuadrada de rango dos", lambda: of_rank(8, 8, 2, 0), 2, 3)
    yield case("una matriz con ruido y tres capas", lambda: of_rank(12, 10, 3, 0.1), 3, 4)
    yield case("unos años de El Niño", lambda: rng.permutation(_sea())[:10], 1, 12)
    # The slowest case is equally slow for every seed, so the visible check decides how many
    # steps are enough.
    slow = rng.uniform(1, 3) * np.outer(rng.permutation([1, 2, 2, 3]), rng.permutation([1, 2, 3]))
    A = np.where(slow == slow.max(), np.nan, slow)
    yield Caso("una matriz a la que le falta su mayor entrada", A, 1, entera=slow)
    integers = matrices.de_enteros(rng, 3, 3)
    yield Caso("una matriz de enteros sin huecos", integers, 1, entera=integers)


def _keeps_the_data(M: Any, A: Array) -> bool:
    known = ~np.isnan(A)
    return cerca(np.asarray(M)[known], A[known])


def _beyond(M: Any, k: int) -> Array:
    """The layers after the k-th."""
    U, s, Vt = svd(np.real(M), full_matrices=False)
    return U[:, k:] * s[k:] @ Vt[k:]


def _next_change(M: Any, A: Array, k: int) -> float:
    """How far one more step would move a hole, relative to the data."""
    return float(abs(_beyond(M, k)[np.isnan(A)]).max(initial=0) / np.nanmax(abs(A)))


def _check(result: Any, A: Array, k: int, entera: Array) -> None:
    M = como_array(result, "la matriz", A.shape)
    exigir(_keeps_the_data(M, A), "Han cambiado entradas que se conocían.")
    exigir(
        _next_change(M, A, k) <= _ACCURACY,
        f"El relleno no es estable: al aproximar tu resultado con rango {k}, los huecos cambian.",
    )
    exigir(cerca(M, entera, 0.3), "El relleno queda muy lejos de los valores que faltaban.")


def _meets_nan(attempts: Sequence[Intento]) -> bool:
    def shows_it(attempt: Intento) -> bool:
        if incident := attempt.registro.incident:
            return "SVD did not converge" in incident.message or "NaN" in incident.message
        return bool(np.isnan(attempt.registro.value).any())

    return all(shows_it(attempt) for attempt in attempts if attempt.fallo)


def _is_a_first_guess(M: Any, A: Array, k: int, entera: Array) -> bool:
    guesses = (0, np.nanmean(A), np.nanmean(A, axis=0), np.nanmean(A, axis=1, keepdims=True))
    return any(cerca(M, np.where(np.isnan(A), guess, A)) for guess in guesses)


def _is_on_its_way(M: Any, A: Array, k: int, entera: Array) -> bool:
    start = _with_means(A)
    return _keeps_the_data(M, A) and norm(_beyond(M, k)) < norm(_beyond(start, k)) * (1 - 1e-3)


def _is_one_step_from_zeros(M: Any, A: Array, k: int, entera: Array) -> bool:
    zeros = np.nan_to_num(A)
    return cerca(M, zeros - np.isnan(A) * _beyond(zeros, k))


def _has_another_rank(attempts: Sequence[Intento]) -> bool:
    # With few holes, any filling is stable for k + 1, including one that is merely unfinished.
    settles = alguno(cumple(_settles_at_rank(1)), cumple(_settles_at_rank(-1)))
    return settles(attempts) and not cumple(_is_on_its_way)(attempts)


def _settles_at_rank(offset: int) -> Callable[..., bool]:
    return lambda M, A, k, entera: (
        _keeps_the_data(M, A) and _next_change(M, A, k + offset) < 0.1 * _next_change(M, A, k)
    )


def _moves_only_the_data(M: Any, A: Array, k: int, entera: Array) -> bool:
    holes = np.isnan(A)
    return not _keeps_the_data(M, A) and cerca(np.asarray(M)[holes], _with_means(A)[holes])


COMPLETAR = Ejercicio(
    "completar_matriz",
    _cases,
    _check,
    devuelve=("M",),
    pistas=(
        "Guarda al principio la máscara np.isnan(A): una vez rellenada la matriz, ya no podrás "
        "saber dónde estaban los huecos.",
        "np.nanmean calcula medias saltándose los NaN, y np.where(mascara, a, b) toma de a donde "
        "la máscara vale True y de b en el resto.",
        "Cada vuelta hace dos cosas: aproximar con k capas la matriz rellena actual y copiar de "
        "esa aproximación solo los huecos.",
    ),
    errores=(
        ErrorTipico(
            "Quedan NaN",
            "Un solo NaN contagia las medias e impide calcular la SVD. Localízalos con np.isnan "
            "(== np.nan siempre da False), promedia con np.nanmean y sustitúyelos con np.where: "
            "NaN por cero sigue siendo NaN.",
            "7.5",
            _meets_nan,
        ),
        ErrorTipico(
            "No reponer los datos",
            "Has cambiado los datos conocidos por su aproximación. De ella solo se toman los "
            "huecos, y el resto se repone en cada vuelta, también en la última. Si usas np.where, "
            "revisa el orden de sus argumentos.",
            "7.5",
            alguno(
                cumple(
                    lambda M, A, k, entera: (
                        not _keeps_the_data(M, A) and np.linalg.matrix_rank(M, 1e-9 * norm(M)) == k
                    )
                ),
                cumple(_moves_only_the_data),
            ),
        ),
        ErrorTipico(
            "El relleno no se mueve",
            "Los huecos conservan su valor inicial. Comprueba que truncas la SVD, que guardas el "
            "nuevo relleno y que buscas los NaN antes de rellenarlos.",
            "7.5",
            cumple(_is_a_first_guess),
        ),
        ErrorTipico(
            "Pocas vueltas",
            "El relleno mejora, pero no ha terminado de moverse. Repite más veces, y parte en "
            "cada vuelta del relleno de la anterior, con los datos conocidos ya repuestos.",
            "7.5",
            alguno(cumple(_is_on_its_way), cumple(_is_one_step_from_zeros)),
        ),
        ErrorTipico(
            "Una capa de más o de menos",
            "Tu relleno es estable, pero para otro rango. La rebanada [:k] ya toma k capas.",
            "7.5",
            _has_another_rank,
        ),
        ErrorTipico(
            "Asignar a los huecos una matriz entera",
            "M[huecos] es un vector con una entrada por hueco, y a la derecha debe haber otro "
            "igual, como aproximacion[huecos]. Con np.where(huecos, nuevo, M) no hay que recortar "
            "nada.",
            "7.5",
            entre(
                lambda A, k, **_: np.isnan(A).sum() not in (0, A.shape[1]),
                siempre_lanza("boolean array indexing assignment"),
            ),
        ),
        ErrorTipico(
            "Medias de las filas",
            "El primer relleno es la media de cada columna: np.nanmean(A, axis=0).",
            "7.5",
            entre(
                lambda A, k, **_: len(A) != A.shape[1],
                actua_como(lambda A, k: np.where(np.isnan(A), np.nanmean(A, axis=1), A)),
            ),
        ),
    ),
)
