"""The first steps of the method: the characteristic polynomial and sorted eigenpairs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.linalg import det, eigvalsh

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple, por_orden, solo_falla_si
from tutor_svd.unidades.u02_svd_analitica.common import (
    ACCURACY,
    Array,
    Rng,
    are_eigenvectors,
    are_misread_eigenvectors,
    both,
    descending,
    in_shown_case,
    in_some_case,
    sigmas,
)


def _two_sided_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso(
        "una matriz cuadrada de enteros", rng.permutation(np.arange(1, 10))[:4].reshape(2, 2)
    )
    yield Caso("una matriz ancha", matrices.de_enteros(rng, 2, 3).astype(float))
    yield Caso("una matriz alta", matrices.de_enteros(rng, 3, 2).astype(float))
    yield Caso("una matriz de muchas columnas", matrices.de_rango(rng, 2, 7))
    yield Caso("una matriz de muchas filas", matrices.de_rango(rng, 6, 2))
    yield Caso("una matriz cuadrada de rango uno", matrices.de_rango(rng, 2, 2, 1))
    tied = matrices.con_valores_singulares(rng, 2, 2, [rng.uniform(2, 5)] * 2)
    yield Caso("una matriz con valores singulares repetidos", tied)


def _roots_add_up(b: Any, A: Array) -> bool:
    return cerca(-b, np.sum(sigmas(A) ** 2))


def _roots_multiply(c: Any, A: Array) -> bool:
    return cerca(c, np.prod(sigmas(A) ** 2), escala=sigmas(A)[0] ** 4)


def _check_polynomial(result: Any, A: Array) -> None:
    b, c = como_numero(result[0], "b"), como_numero(result[1], "c")
    exigir(_roots_add_up(b, A), "Las raíces de tu polinomio suman −b, y eso no es σ₁² + σ₂².")
    exigir(_roots_multiply(c, A), "El producto de las raíces de tu polinomio, c, no es σ₁² · σ₂².")


def _small_grams(A: Array) -> list[Array]:
    return [G for G in (A.T @ A, A @ A.T) if G.shape == (2, 2)]


def _adds_the_cross_term(result: Any, A: Array) -> bool:
    return any(cerca(result[1], G[0, 0] * G[1, 1] + G[0, 1] ** 2) for G in _small_grams(A))


def _are_cut_to_integers(result: Any, A: Array) -> bool:
    b, c = result
    gaps = abs(b + np.sum(sigmas(A) ** 2)), abs(c - np.prod(sigmas(A) ** 2))
    return c == round(c) and max(gaps) < 1.001


POLYNOMIAL = Ejercicio(
    "polinomio_de_gram",
    _two_sided_cases,
    _check_polynomial,
    devuelve=("b", "c"),
    pistas=(
        "Si A es m × n, ¿qué forma tiene A.T @ A? ¿Y A @ A.T? Elige según A.shape.",
        "El polinomio característico de una matriz 2 × 2 se escribe con su traza y su "
        "determinante (sección 2.1). Cuidado con los signos.",
    ),
    errores=por_orden(
        ErrorTipico(
            "El signo de la traza",
            "La traza es la suma de las raíces, y en el polinomio aparece restando.",
            "2.1",
            in_shown_case(lambda r, A: _roots_add_up(-r[0], A)),
        ),
        ErrorTipico(
            "La matriz de Gram grande",
            "AᵀA es n × n y AAᵀ es m × m: la fórmula de "
            "la traza y el determinante solo vale para la que es 2 × 2.",
            "2.2",
            alguno(
                solo_falla_si(lambda A: A.shape[1] > 2),
                solo_falla_si(lambda A: len(A) > 2),
                solo_falla_si(lambda A: A.size > 4),
            ),
        ),
        ErrorTipico(
            "El polinomio de A",
            "Has usado la traza y el determinante de la propia A. Sus autovalores no dan los "
            "valores singulares: forma antes la matriz de Gram.",
            "2.2",
            in_shown_case(lambda r, A: cerca([abs(r[0]), r[1]], [abs(np.trace(A)), det(A)])),
        ),
        ErrorTipico(
            "Las raíces en lugar de los coeficientes",
            "Devuelves los autovalores. Se piden los coeficientes del polinomio que los tiene por "
            "raíces, y salen sin resolver ninguna ecuación.",
            "2.1",
            in_shown_case(lambda r, A: cerca(descending(r), sigmas(A) ** 2)),
        ),
        ErrorTipico(
            "El signo en el determinante",
            "En un determinante 2 × 2, el producto de la diagonal secundaria se resta.",
            "2.1",
            in_shown_case(lambda r, A: _roots_add_up(r[0], A) and _adds_the_cross_term(r, A)),
        ),
        ErrorTipico(
            "* en lugar de @",
            "Has multiplicado A y su traspuesta entrada a entrada. El producto de matrices es @.",
            "0.4",
            in_shown_case(lambda r, A: cerca(r, [-np.trace(A * A.T), det(A * A.T)])),
        ),
        ErrorTipico(
            "Falta trasponer",
            "A @ A no es la matriz de Gram: uno de los dos factores va traspuesto.",
            "2.1",
            in_shown_case(lambda r, A: cerca(r, [-np.trace(A @ A), det(A @ A)])),
        ),
        ErrorTipico(
            "Sobra el coeficiente de λ²",
            "Ese coeficiente siempre es 1. Devuelve solo los otros dos.",
            "2.1",
            in_shown_case(lambda r, A: len(r) == 3 and cerca(r[0], 1)),
        ),
        ErrorTipico(
            "La traza es solo la diagonal",
            "Has sumado las cuatro entradas de la matriz de Gram, y la traza solo suma las de la "
            "diagonal.",
            "2.1",
            in_shown_case(lambda r, A: any(cerca(-r[0], G.sum()) for G in _small_grams(A))),
        ),
        ErrorTipico(
            "Un determinante a medias",
            "Al producto de la diagonal hay que restarle el de las otras dos entradas.",
            "2.1",
            in_shown_case(
                lambda r, A: any(cerca(r[1], G[0, 0] * G[1, 1]) for G in _small_grams(A))
            ),
        ),
        ErrorTipico(
            "Convertir a enteros",
            "Los coeficientes no siempre son enteros, e int convierte 21.999… en 21. Devuélvelos "
            "tal como salen.",
            "0.8",
            cumple(_are_cut_to_integers),
        ),
        ErrorTipico(
            "El signo de media traza",
            "El menos afecta a toda la traza: pon la suma entre paréntesis.",
            "2.1",
            in_shown_case(
                lambda r, A: any(cerca(r[0], G[1, 1] - G[0, 0]) for G in _small_grams(A))
            ),
        ),
    ),
)


def _symmetric(rng: Rng, eigenvalues: Any) -> Array:
    Q = matrices.ortogonal(rng, len(eigenvalues))
    S = Q * eigenvalues @ Q.T
    return (S + S.T) / 2


def _symmetric_cases(rng: Rng) -> Iterator[Caso]:
    A = matrices.de_enteros(rng, 3, 3)
    yield Caso("una matriz de Gram de enteros", A.T @ A)
    a, b, c = matrices.valores_separados(rng, 3)
    yield Caso("una matriz 2 × 2", _symmetric(rng, [a, b]))
    yield Caso("una matriz diagonal", np.diag([b, a, c]))
    yield Caso("una matriz con autovalores negativos", _symmetric(rng, [b, -c, -a]))
    yield Caso("una matriz con autovalores repetidos", _symmetric(rng, [a, a, a, b, b]))
    yield Caso("una matriz de rango deficiente", _symmetric(rng, [a, b, 0, 0]))
    yield Caso("una matriz 1 × 1", np.array([[a]]))
    yield Caso("una matriz de varias filas", _symmetric(rng, matrices.valores_separados(rng, 7)))


def _has_eigenvalues(values: Any, S: Array) -> bool:
    return cerca(descending(values)[::-1], eigvalsh(S), ACCURACY)


def _is_sorted(values: Any) -> bool:
    return cerca(np.real(values), descending(values), ACCURACY)


def _check_eigenpairs(result: Any, S: Array) -> None:
    values = como_array(result[0], "valores", (len(S),))
    V = como_array(result[1], "V", S.shape)
    exigir(_has_eigenvalues(values, S), "Esos números no son los autovalores de S.")
    exigir(_is_sorted(values), "Los autovalores no van de mayor a menor.")
    exigir(columnas_ortonormales(V, ACCURACY), "Las columnas de V no son ortonormales.")
    for i, (value, column) in enumerate(zip(values, V.T, strict=True)):
        exigir(
            cerca(S @ column, value * column, ACCURACY, abs(values).max()),
            f"S @ V[:, {i}] no es valores[{i}] * V[:, {i}].",
        )


def _values_are_right(result: Any, S: Array) -> bool:
    return _has_eigenvalues(result[0], S) and _is_sorted(result[0])


def _is_sorted_by_size(values: Any, S: Array) -> bool:
    return eigvalsh(S)[0] < -0.1 and cerca(np.abs(values), sigmas(S), ACCURACY)


def _has_only_eigenvectors(result: Any, S: Array) -> bool:
    return _values_are_right(result, S) and are_eigenvectors(np.asarray(result[1]), S)


def _treats_as_gram(result: Any, S: Array) -> bool:
    values, true = descending(np.nan_to_num(result[0])), descending(eigvalsh(S))
    altered = (descending(true**2), true.clip(0), true.clip(0) ** 0.5)
    return not cerca(values, true, ACCURACY) and any(cerca(values, a, ACCURACY) for a in altered)


def _has_sorted_entries(V: Any) -> bool:
    steps = (np.diff(V, axis=axis) for axis in (0, 1))
    return not columnas_ortonormales(V) and any((d >= 0).all() or (d <= 0).all() for d in steps)


EIGENPAIRS = Ejercicio(
    "autovectores_ordenados",
    _symmetric_cases,
    _check_eigenpairs,
    devuelve=("valores", "V"),
    pistas=(
        "De las dos rutinas de la sección 2.6, una garantiza un orden y vectores ortonormales. "
        "¿Qué orden?",
        "La rebanada ::-1 recorre un eje al revés. Cada autovector debe viajar con su autovalor: "
        "¿qué eje de la matriz tienes que invertir?",
    ),
    errores=(
        ErrorTipico(
            "Autovalores sin ordenar",
            "eigh los da de menor a mayor, y eig, sin ningún orden. Ponlos de mayor a menor, y "
            "mueve con ellos las columnas.",
            "2.6",
            in_shown_case(
                lambda r, S: (
                    _has_eigenvalues(r[0], S)
                    and not _is_sorted(r[0])
                    and not _is_sorted_by_size(r[0], S)
                )
            ),
        ),
        ErrorTipico(
            "Ordenar por el valor absoluto",
            "Una matriz simétrica que no es de Gram puede tener autovalores negativos. Conservan "
            "su signo y van al final: −1 es mayor que −5. Por eso aquí no sirve la SVD.",
            "2.6",
            in_shown_case(lambda r, S: _is_sorted_by_size(r[0], S) and not _values_are_right(r, S)),
        ),
        ErrorTipico(
            "Vectores sin reordenar",
            "Tus columnas son autovectores, pero no están en el orden de sus autovalores. "
            "Aplícales la misma reordenación.",
            "2.6",
            in_shown_case(
                lambda r, S: _has_only_eigenvectors(r, S) and columnas_ortonormales(r[1], ACCURACY)
            ),
        ),
        ErrorTipico(
            "Filas en lugar de columnas",
            "Los autovectores que da eigh ya son las columnas de su matriz. No la traspongas ni "
            "reordenes sus filas: V[::-1] y V[orden] mezclan las coordenadas de cada vector.",
            "2.6",
            both(
                in_shown_case(_values_are_right),
                in_some_case(
                    lambda r, S: (
                        columnas_ortonormales(r[1], ACCURACY)
                        and are_misread_eigenvectors(np.asarray(r[1]), S)
                    )
                ),
            ),
        ),
        ErrorTipico(
            "Autovectores no perpendiculares",
            "Con un autovalor repetido, eig no garantiza vectores perpendiculares, ni siquiera "
            "reales. Para una matriz simétrica, usa eigh.",
            "2.6",
            in_shown_case(
                lambda r, S: (
                    _has_only_eigenvectors(r, S)
                    and np.diff(eigvalsh(S)).min() < ACCURACY
                    and not columnas_ortonormales(r[1], ACCURACY)
                )
            ),
        ),
        ErrorTipico(
            "Tratar S como una matriz de Gram",
            "Se piden los autovalores de la propia S, tal como salen: sin formar SᵀS, sin sacar "
            "raíces y sin subir a cero los negativos.",
            "2.1",
            in_shown_case(_treats_as_gram),
        ),
        ErrorTipico(
            "Ordenar las entradas de V",
            "np.sort ordena los números dentro de cada fila o columna, y deshace los vectores. "
            "Hay que mover columnas enteras.",
            "2.6",
            in_shown_case(lambda r, S: _values_are_right(r, S) and _has_sorted_entries(r[1])),
        ),
        ErrorTipico(
            "sort no devuelve nada",
            "El método sort ordena el array sobre sí mismo y devuelve None.",
            "0.5",
            in_shown_case(lambda r, S: r[0] is None),
        ),
        ErrorTipico(
            "Faltan autovalores",
            "Se piden los n. [-1] elige el último y [:-1] lo quita; para invertir el orden se "
            "escribe [::-1].",
            "2.6",
            in_shown_case(
                lambda r, S: any(
                    cerca(np.sort(np.ravel(r[0])), part)
                    for part in (eigvalsh(S)[-1:], eigvalsh(S)[:-1])
                )
            ),
        ),
    ),
)
