"""The QR factorisation by Gram–Schmidt."""

from tutor_svd.taller import *

from ._common import on_floats

SECCION = "0.7"
DEVUELVE = ("Q", "R")
PROHIBIDO = ("qr", "QRdecomposition")
PISTAS = (
    "Prepara Q con np.zeros y rellénala columna a columna. La columna j parte de una copia en coma "
    "flotante de A[:, j].",
    "Necesitas dos bucles: el exterior recorre j, y el interior, con range(j), resta la proyección "
    "sobre cada columna de Q ya terminada. Normaliza al salir del interior.",
    "Cuando tengas Q, multiplica A = QR por Qᵀ a la izquierda. ¿Cuánto vale QᵀQ?",
)
_TOLERANCE = 1e-7


def casos(rng: Azar) -> Casos:
    yield Caso("una matriz de dos columnas", 1.0 * matrices.de_enteros(rng, 3, 2))
    yield Caso("una matriz cuadrada", 1.0 * matrices.de_enteros(rng, 3, 3))
    yield Caso("una matriz de enteros", matrices.de_enteros(rng, 4, 3))
    yield Caso("una matriz de una sola columna", matrices.de_rango(rng, 3, 1))
    yield Caso("una matriz alta de varias columnas", matrices.de_rango(rng, 7, 5))
    perpendicular = matrices.ortogonal(rng, 4)[:, :3] * rng.uniform(2, 5, 3)
    yield Caso("una matriz de columnas ya perpendiculares", perpendicular)
    yield Caso("una matriz de entradas pequeñas", matrices.de_rango(rng, 4, 3) / 50)
    yield Caso("unos años de El Niño, uno por columna", matrices.de_el_nino(rng, 3).T.copy())


def verificar(result: Resultado, A: Array) -> None:
    n = A.shape[1]
    Q, R = como_array(result[0], "Q", A.shape), como_array(result[1], "R", (n, n))
    exigir(
        cerca(norm(Q, axis=0), np.ones(n), _TOLERANCE),
        "Alguna columna de Q no mide 1.",
        Defecto.LONGITUD,
    )
    overlap = abs(np.triu(Q.T @ Q, 1))
    i, j = np.unravel_index(overlap.argmax(), overlap.shape)
    exigir(overlap[i, j] <= _TOLERANCE, f"Q[:, {i}] y Q[:, {j}] no son perpendiculares.")
    exigir(cerca(np.triu(R), R, _TOLERANCE), "R tiene entradas no nulas bajo la diagonal.")
    exigir(cerca(Q @ R, A, _TOLERANCE), "Q es ortonormal y R es triangular, pero Q @ R no es A.")


def _parallel(u: Array, v: Array) -> bool:
    return any(cerca(u / norm(u), sign * v / norm(v), _TOLERANCE) for sign in (1, -1))


def _is_basis(Q: Array, A: Array) -> bool:
    """Whether Q is the right Q, up to signs."""
    spans = Q.shape == A.shape and cerca(Q @ np.triu(Q.T @ A), A, _TOLERANCE)
    return spans and columnas_ortonormales(Q, _TOLERANCE)


def _stops_after_one(Q: Array, A: Array, n: int) -> bool:
    untouched = not Q[:, 1:].any() or cerca(Q[:, 1:], A[:, 1:])
    return n > 1 and untouched and _is_basis(Q[:, :1], A[:, :1])


def _is_badly_scaled(Q: Array, A: Array, n: int) -> bool:
    """Some column is not of unit length, though the first two lie in the right plane."""
    lengths = norm(Q, axis=0)
    in_plane = matrix_rank(np.hstack([Q[:, :2], A[:, :2]]), rtol=1e-9) == min(n, 2)
    aligned = Q.shape == A.shape and _parallel(Q[:, 0], A[:, 0]) and in_plane and lengths.all()
    return aligned and not _stops_after_one(Q, A, n) and not cerca(lengths, np.ones(n), _TOLERANCE)


def _less_shadows(x: Array, *directions: Array) -> Array:
    """x minus its projection on each direction, taken as if they were perpendicular."""
    D = np.array(directions)
    return x - (D @ x / (D * D).sum(axis=1)) @ D


VALORES = {
    "q": lambda Q: Q.T,
    "a": lambda A: A.T,
    "second_is": lambda q: lambda x: cerca(norm(q[1]), 1) and _parallel(q[1], x),
    "right_q": lambda Q, A: _is_basis(Q, A),
}

ERRORES = por_orden(
    MAL_NORMALIZADO.como("Columnas mal normalizadas").si(
        on_floats(_is_badly_scaled),
        consejo="Tus columnas no miden 1. Mira por qué número divides cada una, y si es justo la "
        "longitud que tiene en ese momento.",
    ),
    Error("Normalizar sin restar las proyecciones", id="normalizar-sin-restar-las-proyecciones").si(
        on_floats(lambda q, a, second_is: second_is(a[1]) and all(map(_parallel, q, a))),
        consejo="Cada columna de Q sigue apuntando como la de A. Todavía conserva su proyección "
        "sobre las anteriores, y por eso no es perpendicular a ellas.",
    ),
    Error("Restar una sola proyección", id="restar-una-sola-proyeccion").si(
        on_floats(lambda q, a: any(_parallel(q[2], _less_shadows(a[2], x)) for x in q[:2])),
        consejo="Cada columna queda perpendicular a una de las anteriores, pero no a todas. Las "
        "proyecciones se restan una tras otra, acumulando el resultado en el mismo vector.",
    ),
    Error("Proyectar sobre las columnas de A", id="proyectar-sobre-las-columnas-de-a").si(
        on_floats(lambda q, a: _parallel(q[2], _less_shadows(a[2], a[0], a[1]))),
        on_floats(lambda q, a: _parallel(q[2], _less_shadows(_less_shadows(a[2], a[0]), a[1]))),
        consejo="Las columnas de A no son perpendiculares, y sus proyecciones se solapan. "
        "Restarlas una a una solo sirve con direcciones perpendiculares entre sí.",
    ),
    Error(
        "Proyectar sobre un vector que no mide 1",
        seccion="0.6",
        id="proyectar-sobre-un-vector-que-no-mide-1",
    ).si(
        on_floats(lambda a, second_is: second_is(a[1] - a[0] @ a[1] * a[0])),
        consejo="(q·a) q solo es la proyección si q mide 1, y el tuyo aún no lo mide al usarlo.",
    ),
    DESFASE.como("El bucle se salta una columna").si(
        on_floats(lambda a, second_is: second_is(a[1])),
        consejo="A la columna 1 no le restas nada. A cada una hay que quitarle lo que tiene de "
        "todas las anteriores: revisa los límites del bucle.",
    ),
    RETURN_EN_EL_BUCLE.como("Solo la primera columna", seccion="0.1").si(
        on_floats(_stops_after_one),
        consejo="Las demás columnas de Q se quedan sin calcular. Comprueba la sangría: un return "
        "dentro del bucle termina la función en la primera vuelta.",
    ),
    Error("Sumar la proyección", id="sumar-la-proyeccion").si(
        on_floats(lambda q, a, second_is: second_is(a[1] + q[0] @ a[1] * q[0])),
        consejo="Al sumar la proyección duplicas la parte paralela, que debía desaparecer.",
    ),
    ASTERISCO.si(on_floats(lambda q, a, second_is: second_is(a[1] - q[0] * a[1] * q[0]))),
    COEFICIENTE.si(on_floats(lambda q, a, second_is: second_is(a[1] - q[0] @ a[1]))),
    TRASPUESTA.como("Filas en lugar de columnas", seccion="0.2").si(
        on_floats(lambda Q, A: _parallel(Q[0], A[0]) and cerca(norm(Q[0]), 1)),
        on_floats(lambda Q, A: _is_basis(Q.T, A)),
        consejo="Los vectores que se ortonormalizan son las columnas, y se guardan también como "
        "columnas de Q.",
    ),
    TRASPUESTA.como("R traspuesta").si(
        on_floats(lambda vale, R: vale(R=R.T)),
        consejo="Q es correcta. Los coeficientes de la columna j de A van en la columna j de R.",
    ),
    Error("R solo tiene la diagonal", id="r-solo-tiene-la-diagonal").si(
        on_floats(lambda Q, R, A, right_q: right_q and cerca(R, np.diag(np.diag(Q.T @ A)))),
        consejo="Q es correcta, pero sobre la diagonal de R faltan los coeficientes de las "
        "proyecciones que has restado.",
    ),
    Error("La diagonal de R", id="diagonal-de-r").si(
        on_floats(lambda vale, Q, R, A: vale(R=R + np.diag(np.diag(Q.T @ A - R)))),
        consejo="Todo es correcto salvo la diagonal de R, que guarda la norma de cada columna "
        "después de restarle las proyecciones y antes de normalizarla.",
    ),
    FILAS_POR_COLUMNAS.como("Solo vale con matrices cuadradas", seccion="0.2").si(
        solo_falla_si(lambda m, n: m > n),
        consejo="Confundes m con n. Hay n columnas que recorrer; Q es m × n, y R, n × n.",
    ),
    Error("Otros coeficientes en R", id="otros-coeficientes-en-r").si(
        on_floats(lambda Q, R, A, right_q: right_q and not cerca(R, Q.T @ A, 0.03)),
        consejo="Q es correcta. Cada columna de R dice cuánto tiene esa columna de A de cada una "
        "de las de Q.",
    ),
    UNA_SOLA_NORMA,
    RESTAR_EL_COEFICIENTE,
    *AL_CALCULAR,
)
