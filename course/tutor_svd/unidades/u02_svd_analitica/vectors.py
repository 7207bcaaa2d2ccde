"""The last steps of the method: pairing signs and completing a basis."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import SIN_SVD, Caso, Ejercicio, ErrorTipico
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.graficos.estilo import subindice
from tutor_svd.impresion import fijar_signos
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, imita, por_orden, solo_falla_donde, solo_falla_si
from tutor_svd.unidades.u02_svd_analitica.common import (
    ACCURACY,
    Array,
    Rng,
    both,
    in_shown_case,
    in_some_case,
    is_oblong,
    is_tall,
    is_wide,
    raises_just_where,
    unpaired_text,
)


def _spoilt(rng: Rng, kind: str, A: Array, flips: list[int]) -> Caso:
    U, s, Vt = fijar_signos(*svd(A, full_matrices=False))
    together = rng.choice([-1, 1], len(s))
    return Caso(kind, A, U * together * flips, s * (s > 1e-9), Vt * together[:, None])


def _pairing_cases(rng: Rng) -> Iterator[Caso]:
    yield _spoilt(rng, "una matriz alta", matrices.de_enteros(rng, 3, 2) * 1.0, [1, -1])
    yield _spoilt(rng, "una matriz ancha", matrices.de_enteros(rng, 2, 3) * 1.0, [-1, 1])
    yield _spoilt(
        rng, "una matriz cuadrada de enteros", matrices.de_enteros(rng, 3, 3), [-1, 1, -1]
    )
    yield _spoilt(rng, "unos signos ya emparejados", matrices.de_rango(rng, 4, 3), [1, 1, 1])
    yield _spoilt(rng, "todos los signos cambiados", matrices.de_rango(rng, 3, 4), [-1, -1, -1])
    yield _spoilt(rng, "una matriz de una sola fila", matrices.de_rango(rng, 1, 3), [-1])
    flips = rng.permutation([1, 1, -1, -1, -1]).tolist()
    yield _spoilt(rng, "una matriz de varias filas y columnas", matrices.de_rango(rng, 6, 5), flips)
    s = np.cumsum(rng.integers(1, 5, 3))[::-1]
    U, Vt = (np.eye(3, dtype=int)[rng.permutation(3)] for _ in range(2))
    yield Caso("unos vectores enteros con entradas nulas", U * s @ Vt, -U, s, Vt)
    A = np.pad(matrices.de_enteros(rng, 3, 2) * 1.0, (0, 1))
    yield _spoilt(rng, "una matriz con una fila y una columna de ceros", A, [1, -1, 1])
    yield _spoilt(
        rng, "una matriz de rango deficiente", matrices.de_rango(rng, 4, 3, 1), [-1, 1, 1]
    )


def _same_up_to_sign(columns: Any, U: Array) -> Array:
    gaps = [abs(np.asarray(columns) - sign * U).max(axis=0) for sign in (1, -1)]
    return np.minimum(*gaps) <= ACCURACY


def _unpaired(U: Any, A: Array, s: Array, Vt: Array) -> Array:
    return abs(A @ Vt.T - np.asarray(U) * s).max(axis=0) > ACCURACY * s[0]


def _check_pairing(result: Any, A: Array, U: Array, s: Array, Vt: Array) -> None:
    several = isinstance(result, tuple) and any(np.ndim(part) == 2 for part in result[:1])
    exigir(not several, "Tu función debe devolver solo la U corregida, sin s ni Vt.")
    fixed = como_array(result, "U", U.shape)
    for i, same in enumerate(_same_up_to_sign(fixed, U), 1):
        exigir(same, f"Tu u{subindice(i)} no es el que recibes ni su opuesto.")
    if (wrong := np.flatnonzero(_unpaired(fixed, A, s, Vt))).size:
        exigir(False, f"UΣVᵀ no es A: {unpaired_text(wrong)}.")


def _null_columns(result: Any, U: Array, s: Array) -> Array:
    """The columns with σ = 0, provided that there are some and the others are sound."""
    if s.all() or not _same_up_to_sign(result, U)[s > 0].all():
        raise ValueError
    return np.asarray(result)[:, s == 0]


def _follows_a_convention(result: Any, A: Array, U: Array, s: Array, Vt: Array) -> bool:
    fixed = np.real(result)
    largest = fixed[abs(fixed).argmax(axis=0), range(len(s))]
    return _only_signs_differ(fixed, U) and any(
        (marks >= 0).all() for marks in (largest, fixed[0], fixed.sum(axis=0), fixed[0] * Vt[:, 0])
    )


def _only_signs_differ(result: Any, U: Array) -> bool:
    return np.shape(result) == U.shape and bool(_same_up_to_sign(result, U).all())


PAIRING = Ejercicio(
    "emparejar_signos",
    _pairing_cases,
    _check_pairing,
    devuelve=("U",),
    prohibido=SIN_SVD,
    pistas=(
        "Avᵢ solo puede ser σᵢuᵢ o su opuesto. ¿Qué operación entre dos vectores te dice si "
        "apuntan en el mismo sentido o en sentidos contrarios?",
        "Decide columna a columna, sobre una copia de U. Recuerda que vᵢ es una fila de Vt.",
        "Si σᵢ = 0, Avᵢ es cero y no hay nada que corregir. Cuidado: np.sign(0) vale 0.",
    ),
    errores=(
        ErrorTipico(
            "División entre σ = 0",
            "Avᵢ/σᵢ no existe si σᵢ = 0. Esa columna ya es válida tal como llega.",
            "2.5",
            in_shown_case(lambda r, A, U, s, Vt: not np.isfinite(_null_columns(r, U, s)).all()),
        ),
        ErrorTipico(
            "Columnas de ceros en U",
            "Aunque σᵢ sea 0, su columna de U debe seguir midiendo 1: déjala como llega. Si usas "
            "np.sign, recuerda que np.sign(0) vale 0.",
            "2.5",
            in_shown_case(lambda r, A, U, s, Vt: not _null_columns(r, U, s).any()),
        ),
        ErrorTipico(
            "Cambiar filas en lugar de columnas",
            "U[i] es una fila. El vector uᵢ es la columna U[:, i].",
            "1.3",
            in_some_case(
                lambda r, A, U, s, Vt: (
                    len(s) > 2
                    and U.all()
                    and _only_signs_differ(np.transpose(r), U.T)
                    and not _only_signs_differ(r, U)
                )
            ),
        ),
        ErrorTipico(
            "Los vectores, en filas",
            "np.array apila una lista de vectores en filas, y los uᵢ van en columnas.",
            "1.3",
            in_shown_case(
                lambda r, A, U, s, Vt: len(U) > len(s) and _only_signs_differ(np.transpose(r), U)
            ),
        ),
        ErrorTipico(
            "Quedan parejas sin revisar",
            "Puede haber varias columnas con el signo cambiado, en cualquier posición. Recórrelas "
            "todas antes del return, decide con el signo de uᵢ · Avᵢ (no con ==) y guarda cada "
            "cambio en la matriz que devuelves.",
            "2.4",
            both(
                cumple(
                    lambda r, A, U, s, Vt: (
                        _only_signs_differ(r, U)
                        and not any(_unpaired(r, A, s, Vt) & ~_unpaired(U, A, s, Vt))
                    )
                ),
                in_some_case(lambda r, A, U, s, Vt: len(s) > 3),
            ),
        ),
        ErrorTipico(
            "Una regla que no mira A",
            "Fijas el signo mirando solo las entradas de los vectores. El que corresponde depende "
            "de A: compara uᵢ con Avᵢ.",
            "2.4",
            both(
                cumple(_follows_a_convention),
                in_some_case(lambda r, A, U, s, Vt: len(s) > 3),
            ),
        ),
        ErrorTipico(
            "El criterio al revés",
            "Dejas mal todas las parejas. Hay que cambiar uᵢ cuando uᵢ · Avᵢ es negativo.",
            "2.4",
            cumple(lambda r, A, U, s, Vt: cerca(np.asarray(r) * s @ Vt, -A)),
        ),
        ErrorTipico(
            "Cambiar columnas que estaban bien",
            "Decide cada columna por separado, comparando U[:, i] con A @ Vt[i]. Usa el signo de "
            "su producto escalar: con decimales, == casi nunca se cumple.",
            "2.4",
            cumple(
                lambda r, A, U, s, Vt: (
                    _only_signs_differ(r, U)
                    and not any(_unpaired(r, A, s, Vt) & _unpaired(U, A, s, Vt))
                )
            ),
        ),
        ErrorTipico(
            "Mirar una sola entrada",
            "Solo fallas cuando los vectores tienen ceros, que no dicen nada del signo. El "
            "producto escalar uᵢ · Avᵢ tiene en cuenta todas las entradas.",
            "2.4",
            both(
                solo_falla_donde(lambda A, U, s, Vt: not U[:, s > 0].all()),
                in_shown_case(lambda r, A, U, s, Vt: s.all() and U.dtype.kind == "i"),
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has tomado las columnas de Vt, pero los vectores vᵢ son sus filas.",
            "1.3",
            alguno(
                imita(lambda A, U, s, Vt: U * np.where(np.sum(U * (A @ Vt), axis=0) < 0, -1, 1)),
                imita(lambda A, U, s, Vt: U * np.sign(np.sum(U * (A @ Vt), axis=0))),
                in_shown_case(lambda r, A, U, s, Vt: cerca(r, A @ Vt / s) and not cerca(Vt, Vt.T)),
                raises_just_where("ValueError", is_wide),
            ),
        ),
        ErrorTipico(
            "Filas de U en lugar de columnas",
            "El vector que se compara con Avᵢ es la columna U[:, i]. U[i] es una fila.",
            "1.3",
            raises_just_where("ValueError", is_tall),
        ),
        ErrorTipico(
            "Vectores de espacios distintos",
            "uᵢ tiene m entradas y vᵢ tiene n. Lo que se puede comparar con uᵢ es Avᵢ.",
            "2.4",
            raises_just_where("ValueError", is_oblong),
        ),
        ErrorTipico(
            "Más de p parejas",
            "Hay p = len(s) parejas. Tu bucle llega hasta m o hasta n, y uno de los dos puede ser "
            "mayor.",
            "1.3",
            alguno(
                *(
                    both(raises_just_where("IndexError", shape), solo_falla_si(shape))
                    for shape in (is_tall, is_wide)
                )
            ),
        ),
        ErrorTipico(
            "Comparar vectores en un if",
            "Al comparar dos vectores sale un resultado por entrada, y el if necesita uno solo. "
            "Usa el signo de su producto escalar.",
            "2.4",
            siempre_lanza("truth value"),
        ),
        ErrorTipico(
            "Columnas multiplicadas por σ",
            "Los sentidos son correctos, pero tus columnas miden σᵢ. De uᵢ · Avᵢ solo interesa el "
            "signo.",
            "2.4",
            in_shown_case(lambda r, A, U, s, Vt: cerca(r, A @ Vt.T)),
        ),
        ErrorTipico(
            "Devolver más de lo pedido",
            "s y Vt no cambian, así que no se devuelven.",
            "2.4",
            in_shown_case(
                lambda r, A, U, s, Vt: isinstance(r, tuple) and np.shape(r[0]) == U.shape
            ),
        ),
    ),
)


def _completion_cases(rng: Rng) -> Iterator[Caso]:
    Q = matrices.ortogonal(rng, 3)
    # Householder's QR flips a first column that starts with a positive entry.
    yield Caso("dos vectores de tres coordenadas", Q[:, :2] * np.sign(Q[0, 0]))
    yield Caso("un vector de tres coordenadas", matrices.ortogonal(rng, 3)[:, :1])
    yield Caso("un vector de dos coordenadas", matrices.ortogonal(rng, 2)[:, :1])
    yield Caso("unos vectores de muchas coordenadas", matrices.ortogonal(rng, 7)[:, :3])
    yield Caso("una base que ya está completa", matrices.ortogonal(rng, 3))
    axes = np.diag(rng.choice([-1, 1], 4))
    yield Caso("los primeros ejes, como enteros", axes[:, :2])
    yield Caso("los últimos ejes, como enteros", axes[:, 2:])
    plane = matrices.ortogonal(rng, 2)
    yield Caso("un vector con una coordenada nula", np.pad(plane[:, :1], ((0, 1), (0, 0))))
    yield Caso("dos vectores de un plano de coordenadas", np.pad(plane, ((1, 1), (0, 0))))


def _keeps(result: Any, Q: Array) -> bool:
    return np.shape(result) == (len(Q),) * 2 and cerca(
        np.asarray(result)[:, : Q.shape[1]], Q, ACCURACY
    )


def _are_unit(columns: Array) -> bool:
    return cerca(norm(columns, axis=0), np.ones(columns.shape[1]), ACCURACY)


def _are_perpendicular(Q: Array, columns: Array) -> bool:
    return bool(abs(Q.T @ columns).max(initial=0) <= ACCURACY)


def _check_completion(result: Any, Q: Array) -> None:
    basis = como_array(result, "la base", (len(Q), len(Q)))
    added = basis[:, Q.shape[1] :]
    exigir(_keeps(basis, Q), "Las primeras columnas de tu base no son las de Q.")
    exigir(_are_unit(added), "Alguna columna nueva no mide 1.")
    exigir(_are_perpendicular(Q, added), "Alguna columna nueva no es perpendicular a las de Q.")
    exigir(
        columnas_ortonormales(basis, ACCURACY),
        "Las columnas nuevas no son perpendiculares entre sí.",
    )


def _added(result: Any, Q: Array) -> Array:
    """The new columns, provided that Q was kept and gave the answer no zeros to trip on."""
    if not (_keeps(result, Q) and Q.all()):
        raise ValueError
    return np.asarray(result)[:, Q.shape[1] :]


def _takes_another_part_of_qr(result: Any, Q: Array) -> bool:
    basis = np.linalg.qr(Q, mode="complete")[0]
    misread = np.hstack([Q, basis.T])
    return cerca(abs(misread.T @ _added(result, Q)).max(axis=0), np.ones(len(Q) - Q.shape[1]))


def _extends(result: Any, Q: Array) -> bool:
    return cerca(np.asarray(result)[:, : Q.shape[1]], Q, ACCURACY)


COMPLETION = Ejercicio(
    "completar_base",
    _completion_cases,
    _check_completion,
    devuelve=("base",),
    prohibido=SIN_SVD,
    pistas=(
        "La sección 2.5 ofrece dos caminos: Gram–Schmidt con los ejes como candidatos, o la "
        "factorización QR completa.",
        "Con Gram–Schmidt, resta las proyecciones sobre todos los vectores que ya tengas, también "
        "los recién añadidos, y descarta el candidato si queda casi cero.",
        "Con QR, compara sus primeras columnas con las de Q. ¿Cuáles de las suyas te interesan?",
    ),
    errores=por_orden(
        ErrorTipico(
            "Signos cambiados",
            "Tu base es ortonormal, pero algún vector de Q ha cambiado de signo, como suele hacer "
            "QR. Conserva las columnas de Q y añade solo las nuevas.",
            "2.5",
            in_shown_case(
                lambda r, Q: (
                    columnas_ortonormales(r, ACCURACY)
                    and len(r[0]) == len(Q)
                    and _only_signs_differ(np.asarray(r)[:, : Q.shape[1]], Q)
                )
            ),
        ),
        ErrorTipico(
            "La base, en filas",
            "Los vectores son correctos, pero se piden en columnas.",
            "2.5",
            in_shown_case(
                lambda r, Q: (
                    not _keeps(r, Q)
                    and _keeps(np.transpose(r), Q)
                    and columnas_ortonormales(r, ACCURACY)
                )
            ),
        ),
        ErrorTipico(
            "Solo las columnas nuevas",
            "Son las que faltaban, pero se pide la base entera: ponlas a la derecha de Q.",
            "2.5",
            in_shown_case(
                lambda r, Q: (
                    len(r[0]) + Q.shape[1] == len(Q)
                    and columnas_ortonormales(np.hstack([Q, r]), ACCURACY)
                )
            ),
        ),
        ErrorTipico(
            "No se añade ninguna columna",
            'Si usas np.linalg.qr, pídele mode="complete": sin eso da tantas columnas como recibe.',
            "2.5",
            cumple(lambda r, Q: _only_signs_differ(r, Q)),
        ),
        ErrorTipico(
            "Columnas de ceros",
            "El vector cero es perpendicular a todos, pero no mide 1 ni sirve para una base.",
            "2.5",
            in_shown_case(lambda r, Q: not _added(r, Q).any()),
        ),
        ErrorTipico(
            "Vectores sin normalizar",
            "Tras restar las proyecciones, el vector queda más corto. Divídelo por su longitud.",
            "2.5",
            in_shown_case(
                lambda r, Q: (
                    norm(_added(r, Q), axis=0).min() > ACCURACY
                    and _are_perpendicular(Q, _added(r, Q))
                    and not _are_unit(_added(r, Q))
                )
            ),
        ),
        ErrorTipico(
            "Otra parte de la base de QR",
            "En la base que da QR, las k primeras columnas repiten las de Q. Las nuevas son las "
            "demás columnas: de la k en adelante.",
            "2.5",
            in_shown_case(_takes_another_part_of_qr),
        ),
        ErrorTipico(
            "Faltan proyecciones por restar",
            "A cada candidato hay que restarle su proyección sobre todas las columnas anteriores: "
            "las de Q y las que ya hayas añadido.",
            "2.5",
            in_shown_case(lambda r, Q: _are_unit(_added(r, Q))),
        ),
        ErrorTipico(
            "Un candidato que no aporta nada",
            "Solo fallas cuando Q está alineada con los ejes. Si un candidato es combinación de "
            "las columnas anteriores, de él queda cero, o casi: descártalo y prueba con otro eje.",
            "2.5",
            both(
                solo_falla_donde(lambda Q: not Q.all()),
                in_shown_case(lambda r, Q: _keeps(r, Q)),
            ),
        ),
        ErrorTipico(
            "Solo vale en tres dimensiones",
            "El producto vectorial solo completa dos vectores de tres coordenadas. Para el caso "
            "general necesitas Gram–Schmidt o QR.",
            "2.5",
            alguno(
                solo_falla_si(lambda Q: Q.shape != (3, 2)),
                solo_falla_si(lambda Q: Q.shape != (3, 2) and len(Q) > Q.shape[1]),
            ),
        ),
        ErrorTipico(
            "Sobran columnas",
            "La base tiene m columnas. De QR se toman solo las que siguen a las k primeras; con "
            "Gram–Schmidt, se descarta el candidato del que queda casi cero, aunque no sea cero "
            "exacto, y se normalizan los demás antes de proyectar sobre ellos.",
            "2.5",
            in_shown_case(lambda r, Q: _extends(r, Q) and np.shape(r)[1] > len(Q)),
        ),
        ErrorTipico(
            "Faltan columnas",
            "Hay que añadir m − k columnas, que pueden ser varias. Revisa dónde termina tu bucle "
            "o dónde empieza tu rebanada.",
            "2.5",
            in_shown_case(lambda r, Q: _extends(r, Q) and np.shape(r)[1] < len(Q)),
        ),
        ErrorTipico(
            "Los dos resultados de QR",
            "np.linalg.qr devuelve dos matrices, y la base es solo la primera.",
            "0.7",
            in_shown_case(lambda r, Q: isinstance(r, tuple) and np.shape(r[1]) == Q.shape),
        ),
        ErrorTipico(
            "Q no va al principio",
            "Tu base es ortonormal, pero las columnas de Q deben ser las primeras.",
            "2.5",
            in_shown_case(
                lambda r, Q: (
                    columnas_ortonormales(r, ACCURACY) and cerca(np.asarray(r)[:, -Q.shape[1] :], Q)
                )
            ),
        ),
    ),
)
