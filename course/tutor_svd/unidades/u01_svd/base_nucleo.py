"""An orthonormal basis of the null space."""

from tutor_svd.taller import *

SECCION = "1.6"
DEVUELVE = ("N",)
PROHIBIDO = ("null_space",)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Si el rango es r, ¿qué vectores vᵢ cumplen Avᵢ = 0?",
    "Una matriz 2 × 4 solo tiene dos valores singulares, pero su núcleo tiene dimensión 2 o más. "
    "¿Qué versión de la SVD te da los cuatro vᵢ?",
    "Cuenta primero el rango, quédate con las filas de Vt que vienen después y mira qué forma pide "
    "el enunciado.",
)


def casos(rng: Azar) -> Casos:
    yield Caso("una matriz ancha de pocas filas", matrices.de_enteros(rng, 2, 4).astype(float))
    yield from (Caso(kind, A) for kind, A in matrices.de_todo_tipo(rng))
    yield Caso("una matriz de entradas muy pequeñas", 1e-12 * matrices.de_rango(rng, 3, 4, 2))
    yield Caso("una matriz de entradas muy grandes", 1e12 * matrices.de_rango(rng, 3, 4, 2))
    yield Caso("una matriz de ceros", np.zeros((2, 3)))
    A = matrices.en_proporcion(rng, 4, 3, 1, 1.5e-10, 0.6e-10)
    yield Caso("una matriz con valores singulares a ambos lados del umbral", A)


def verificar(result: Resultado, A: Array) -> None:
    N = como_array(result, "la base", (A.shape[1], A.shape[1] - int(matrix_rank(A, rtol=1e-10))))
    exigir(norm(A @ N) <= 1e-7 * norm(A), "A no anula las columnas de tu base: A @ N no es cero.")
    exigir(
        columnas_ortonormales(N, 1e-7),
        "Las columnas de tu base no son ortonormales.",
        Defecto.ORTONORMALIDAD,
    )


VALORES = {"completa": lambda: True, "rank": lambda A: matrix_rank(A, rtol=1e-10)}

ERRORES = por_orden(
    BASE_EN_FILAS.si(lambda vale, N: vale(N.T)),
    NUCLEO_INCOMPLETO.si(
        solo_falla_si(lambda m, n: n > m),
        consejo="Con más columnas que filas hay vectores vᵢ sin valor singular, y A también los "
        "anula. Solo aparecen en la SVD completa.",
    ),
    V_POR_VT.si(imita(lambda rank, Vt: Vt[:, rank:]), imita(lambda rank, Vt: Vt[:, rank:].T)),
    UMBRAL_ABSOLUTO,
    UMBRAL_ABSOLUTO.como("Comparar con cero").si(
        imita(lambda s, Vt: Vt[np.sum(s > 0) :].T),
        consejo="El redondeo deja valores diminutos donde debería haber ceros: hace falta el "
        "umbral.",
    ),
    Error("Otro umbral", id="otro-umbral").si(
        solo_falla_si(lambda s: any((s > 1e-11 * s[0]) & (s < 1e-9 * s[0]))),
        consejo="Solo fallas con valores singulares próximos al umbral, que debe ser 1e-10 · σ₁. "
        "Ojo: 10e-10 es diez veces más, y matrix_rank usa otro si no se lo indicas.",
    ),
    MATRIZ_NULA.si(solo_falla_si(lambda A: not A.any())),
    Error("El núcleo sin vectores", id="nucleo-sin-vectores").si(
        solo_falla_si(lambda rank, n: rank == n),
        consejo="Solo fallas cuando r = n, y la base debe tener forma (n, 0). Cuidado al contar "
        "desde el final: Vt[-0:] es la matriz entera.",
    ),
    U_Y_V.como("El núcleo izquierdo").si(
        imita(lambda rank, U: U[:, rank:]),
        consejo="Las últimas columnas de U cumplen Aᵀy = 0. Los x con Ax = 0 están en el espacio "
        "de partida: son los últimos vᵢ.",
    ),
    Error("El espacio de filas", id="espacio-de-filas").si(
        imita(lambda rank, Vt: Vt[:rank].T),
        consejo="Los r primeros vᵢ son justo los que A no anula. El núcleo está en los que vienen "
        "después.",
    ),
    DESFASE.como("Cortar Vt por otro sitio").si(
        imita(lambda rank, Vt: Vt[rank + 1 :].T),
        imita(lambda rank, Vt: Vt[rank - 1 :].T),
        imita(lambda rank, s, Vt: Vt[len(s) - rank :].T),
        imita(lambda rank, Vt: Vt[len(Vt) - rank :].T),
        consejo="Los r primeros vᵢ, uno por cada σ que supera el umbral, no están en el núcleo, y "
        "los demás sí. Recuerda que Python cuenta desde cero.",
    ),
    Error("Suponer que el rango es completo", id="suponer-que-el-rango-es-completo").si(
        imita(lambda s, Vt: Vt[len(s) :].T),
        imita(lambda U, Vt: Vt[len(U) :].T),
        consejo="El rango no siempre es min(m, n): los vᵢ cuyo σ no supera el umbral también están "
        "en el núcleo.",
    ),
    Error("Un solo vector", id="solo-vector").si(
        lambda N, Vt: any(cerca(N.ravel(), v) for v in Vt),
        consejo="Devuelves siempre un único vᵢ, pero la base tiene n − r vectores: pueden ser "
        "varios o ninguno.",
    ),
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
