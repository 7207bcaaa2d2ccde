"""Give each uᵢ the sign that goes with its vᵢ."""

from tutor_svd.graficos.estilo import subindice
from tutor_svd.impresion import fijar_signos
from tutor_svd.taller import *

from ._common import ACCURACY, only_signs_differ, unpaired_text

SECCION = "2.4"
DEVUELVE = ("U",)
PROHIBIDO = SIN_SVD
PRESCINDIBLES = ("s",)
PISTAS = (
    "Avᵢ solo puede ser σᵢuᵢ o su opuesto. ¿Qué operación entre dos vectores te dice si apuntan en "
    "el mismo sentido o en sentidos contrarios?",
    "Decide columna a columna, sobre una copia de U. Recuerda que vᵢ es una fila de Vt.",
    "Si σᵢ = 0, Avᵢ es cero y no hay nada que corregir. Cuidado: np.sign(0) vale 0.",
)


def _spoilt(rng: Azar, kind: str, A: Array, flips: list[int]) -> Caso:
    U, s, Vt = fijar_signos(*svd(A, full_matrices=False))
    together = rng.choice([-1, 1], len(s))
    return Caso(kind, A, U * together * flips, s * (s > 1e-9), Vt * together[:, None])


def casos(rng: Azar) -> Casos:
    yield _spoilt(rng, "una matriz alta", matrices.de_enteros(rng, 3, 2) * 1.0, [1, -1])
    yield _spoilt(rng, "una matriz ancha", matrices.de_enteros(rng, 2, 3) * 1.0, [-1, 1])
    yield _spoilt(
        rng, "una matriz cuadrada de enteros", matrices.de_enteros(rng, 3, 3), [-1, 1, -1]
    )
    yield _spoilt(rng, "unos signos ya emparejados", matrices.de_rango(rng, 4, 3) / 9, [1, 1, 1])
    yield _spoilt(rng, "todos los signos cambiados", matrices.de_rango(rng, 3, 4), [-1, -1, -1])
    yield _spoilt(rng, "una matriz de una sola fila", matrices.de_rango(rng, 1, 3), [-1])
    flips = rng.permutation([1, 1, -1, -1, -1]).tolist()
    yield _spoilt(rng, "una matriz de varias filas y columnas", matrices.de_rango(rng, 6, 5), flips)
    s = np.cumsum(rng.integers(1, 5, 3))[::-1]
    U, Vt = (np.eye(3, dtype=int)[rng.permutation(3)] for _ in range(2))
    yield Caso("unos vectores enteros con entradas nulas", U * s @ Vt, -U, s, Vt)
    A = np.pad(matrices.de_enteros(rng, 3, 2) * 1.0, (0, 1))
    yield _spoilt(rng, "una matriz con una fila y una columna de ceros", A, [1, -1, 1])
    # Not through `svd`, whose vectors for several zero σ vary between machines.
    Q, Pt, top = matrices.ortogonal(rng, 4)[:, :3], matrices.ortogonal(rng, 3), s * [1.0, 0, 0]
    yield Caso("una matriz de rango deficiente", Q * top @ Pt, Q * [-1, 1, 1], top, Pt)


def _unpaired(U: Any, A: Array, s: Array, Vt: Array) -> Array:
    return abs(A @ Vt.T - np.asarray(U) * s).max(axis=0) > ACCURACY * s[0]


def verificar(result: Resultado, A: Array, U: Array, s: Array, Vt: Array) -> None:
    several = isinstance(result, tuple) and any(np.ndim(part) == 2 for part in result[:1])
    exigir(not several, "Tu función debe devolver solo la U corregida, sin s ni Vt.")
    fixed = como_array(result, "U", U.shape)
    for i, same in enumerate(only_signs_differ(fixed, U), 1):
        exigir(same, f"Tu u{subindice(i)} no es el que recibes ni su opuesto.")
    if (wrong := np.flatnonzero(_unpaired(fixed, A, s, Vt))).size:
        raise Fallo(f"UΣVᵀ no es A: {unpaired_text(wrong)}.")


def _follows_a_convention(r: Array, Vt: Array, signs_only: bool) -> bool:
    largest = r[abs(r).argmax(axis=0), range(len(Vt))]
    marks = (largest, r[0], r.sum(axis=0), r[0] * Vt[:, 0])
    return signs_only and any((mark >= 0).all() for mark in marks)


_IN_A_LARGE_CASE = alguna_vez(lambda s: len(s) > 3)
VALORES = {
    "signs_only": lambda r, U: r.shape == U.shape and only_signs_differ(r, U).all(),
    "null": lambda r, s, same: r[:, s == 0] if not s.all() and same[s > 0].all() else None,
    "before": lambda U, A, s, Vt: _unpaired(U, A, s, Vt),
    "after": lambda r, A, s, Vt: _unpaired(r, A, s, Vt),
    "by_rows": lambda r, U: r.shape == U.shape and only_signs_differ(r.T, U.T).all(),
    "same": lambda r, U: only_signs_differ(r, U),
    "spoils": lambda before, after: any(after & ~before),
}

ERRORES = (
    SIGMA_NULO.si(
        se_ve(lambda null: not np.isfinite(null).all()),
        consejo="Avᵢ/σᵢ no existe si σᵢ = 0. Esa columna ya es válida tal como llega.",
    ),
    SIGMA_NULO.como("Columnas de ceros en U", seccion="2.5").si(
        se_ve(lambda null: not null.any()),
        consejo="Aunque σᵢ sea 0, su columna de U debe seguir midiendo 1. Si usas np.sign, "
        "recuerda que np.sign(0) vale 0.",
    ),
    FILAS_DE_U.si(
        alguna_vez(
            lambda U, s, same, by_rows: len(s) > 2 and U.all() and by_rows and not all(same)
        ),
        lanza_justo_si("ValueError", lambda m, n: m > n),
    ),
    VECTORES_AL_REVES.como("Los vectores, en filas", seccion="1.3").si(
        se_ve(lambda vale, r, s, m: m > len(s) and vale(r.T)),
        consejo="np.array apila una lista de vectores en filas, y los uᵢ van en columnas.",
    ),
    Error("Quedan parejas sin revisar", id="quedan-parejas-sin-revisar").si(
        a_la_vez(lambda signs_only, spoils: signs_only and not spoils, _IN_A_LARGE_CASE),
        consejo="Puede haber varias columnas con el signo cambiado, en cualquier posición. Mira si "
        "las recorres todas, si comparas decimales con == y si cada cambio llega a la matriz que "
        "devuelves.",
    ),
    Error("Una regla que no mira A", id="regla-que-no-mira-a").si(
        a_la_vez(_follows_a_convention, _IN_A_LARGE_CASE),
        consejo="Fijas el signo mirando solo las entradas de los vectores. El que corresponde "
        "depende de adónde lleva A a cada vᵢ.",
    ),
    Error("El criterio al revés", id="criterio-al-reves").si(
        lambda vale, r: vale(-r),
        consejo="Dejas mal todas las parejas: uᵢ debe apuntar a favor de la imagen de vᵢ.",
    ),
    Error("Cambiar columnas que estaban bien", id="cambiar-columnas-que-estaban-bien").si(
        lambda signs_only, before, after: signs_only and not any(after & before),
        consejo="Cada columna se decide por separado, según apunte a favor o en contra de la "
        "imagen de su vᵢ. Con decimales, == casi nunca se cumple.",
    ),
    Error("Mirar una sola entrada", id="mirar-una-sola-entrada").si(
        a_la_vez(
            solo_falla_donde(lambda U, s: not U[:, s > 0].all()),
            se_ve(lambda U, s: s.all() and U.dtype.kind == "i"),
        ),
        consejo="Solo fallas cuando los vectores tienen ceros, que no dicen nada del signo. El "
        "sentido de un vector depende de todas sus entradas.",
    ),
    V_POR_VT.si(
        imita(lambda U, A, Vt: U * np.where(sum(U * (A @ Vt)) < 0, -1, 1)),
        imita(lambda U, A, Vt: U * np.sign(sum(U * (A @ Vt)))),
        se_ve(lambda r, A, s, Vt: cerca(r, A @ Vt / s) and not cerca(Vt, Vt.T)),
        lanza_justo_si("ValueError", lambda m, n: m < n),
    ),
    Error("Vectores de espacios distintos", id="vectores-de-espacios-distintos").si(
        lanza_justo_si("ValueError", lambda m, n: m != n),
        consejo="uᵢ tiene m entradas y vᵢ tiene n. Lo que se puede comparar con uᵢ es Avᵢ.",
    ),
    CAPAS_DESIGUALES.como("Más de p parejas", seccion="1.3").si(
        a_la_vez(SOLO_SI_ES_CUADRADA, siempre_lanza("out of (bounds|range)")),
        consejo="Hay una pareja por valor singular. Tu bucle llega hasta m o hasta n, y uno de los "
        "dos puede ser mayor.",
    ),
    VECTOR_EN_UN_IF.como("Comparar vectores en un if").si(
        siempre_lanza("truth value"),
        consejo="Al comparar dos vectores sale un resultado por entrada, y el if necesita uno "
        "solo. ¿Qué número dice si dos vectores apuntan a favor o en contra?",
    ),
    Error("Columnas multiplicadas por σ", id="columnas-multiplicadas-por-sigma").si(
        se_ve(lambda r, A, Vt: cerca(r, A @ Vt.T)),
        consejo="Los sentidos son correctos, pero tus columnas miden σᵢ. De uᵢ · Avᵢ solo interesa "
        "el signo.",
    ),
    OTRO_NUMERO_DE_RESULTADOS.como("Devolver más de lo pedido").si(
        se_ve(lambda devuelto, U: isinstance(devuelto, tuple) and np.shape(devuelto[0]) == U.shape),
        consejo="s y Vt no cambian, así que no se devuelven.",
    ),
    *AL_CALCULAR,
)
