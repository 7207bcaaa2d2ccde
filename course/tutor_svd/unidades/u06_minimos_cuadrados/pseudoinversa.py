"""The pseudoinverse, with a relative threshold."""

from tutor_svd.taller import *

SECCION = "6.2"
DEVUELVE = ("pseudoinversa",)
PROHIBIDO = ("pinv", "pinvh", "lstsq", "sklearn")
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "A lleva vᵢ a σᵢuᵢ, y tú buscas la matriz que hace el camino de vuelta. ¿Qué forma tiene, si A "
    "es m × n?",
    "Con la SVD reducida, cuenta cuántos σ superan el umbral y quédate solo con esas columnas de U "
    "y esas filas de Vt antes de dividir. Así nunca divides entre cero.",
)


def casos(rng: Azar) -> Casos:
    yield from (Caso(kind, A) for kind, A in matrices.de_todo_tipo(rng))
    yield Caso("una matriz de entradas muy pequeñas", 1e-14 * matrices.de_rango(rng, 3, 4, 2))
    yield Caso("una matriz de entradas muy grandes", 1e9 * matrices.de_rango(rng, 4, 3, 2))
    graded = matrices.en_proporcion(rng, 4, 3, 1, 0.12, 0.09)
    yield Caso("un rtol que deja fuera un valor singular", graded, 0.1)
    # Diagonal, so that its SVD is exact: rounding would blur singular values this small.
    close = np.diag(rng.uniform(2, 9) * rng.permutation([1, 1.5e-12, 0.6e-12]))
    yield Caso("valores singulares a ambos lados del umbral por defecto", close)
    tie = np.diag([4.0, 1.0]) * 2.0 ** rng.integers(-3, 4)
    yield Caso("un valor singular igual al umbral", tie, 0.25)
    yield Caso("una matriz de ceros", np.zeros((2, int(rng.integers(3, 6)))))


def verificar(result: Resultado, A: Array, rtol: float = 1e-12) -> None:
    P = como_array(result, "la pseudoinversa", A.T.shape)
    U, s, Vt = svd(A, full_matrices=False)
    kept = s > rtol * s[0]
    U, s, V = U[:, kept], s[kept], Vt[kept].T
    exigir(
        cerca(P @ U * s, V, 1e-6) and cerca(P @ U @ U.T, P, 1e-7),
        "El resultado debería llevar cada uᵢ a vᵢ/σᵢ si σᵢ supera el umbral, y anular todas las "
        "direcciones perpendiculares a esos uᵢ.",
    )


_AT_THE_THRESHOLD = solo_falla_si(lambda rtol, s: any(s == rtol * s[0]))
VALORES = {
    "k": lambda rtol, s: sum(s > rtol * s[0]),
    "t": lambda k, s: np.pad(1 / s[:k], (0, len(s) - k)),
    "Uk": lambda k, U: U[:, :k],
    "drops": lambda k, s: k < len(s),
}

ERRORES = (
    SIGMA_NULO.como("Invertir los σ nulos").si(
        a_la_vez(
            solo_falla_donde(lambda drops: drops),
            alguna_vez(lambda r, A: norm(r) * norm(A) > 1e14 and norm(A) < 1e3),
        ),
        consejo="Donde debería haber un cero, el redondeo deja un σ diminuto, y su inverso lo "
        "inunda todo. Para eso está rtol.",
    ),
    UMBRAL_ABSOLUTO,
    ARGUMENTO_SIN_USAR.como("Un umbral fijo").si(
        lambda vale: any(vale(rtol=fixed) for fixed in (1e-12, 1e-14, 1e-10)),
        consejo="Descartas siempre con el mismo umbral, aunque el argumento rtol pida otro.",
    ),
    MAYOR_O_IGUAL.como("Conservar el σ que iguala al umbral").si(
        _AT_THE_THRESHOLD,
        consejo="Un σ igual al umbral cuenta como cero. Piensa en la matriz nula, de umbral 0.",
    ),
    Error("Los σ descartados siguen ahí", id="sigma-descartados-siguen-ahi").si(
        lambda vale, r, k, U, s, Vt: vale(r - Vt[k:].T * s[k:] @ U[:, k:].T),
        consejo="No los inviertes, pero tampoco los quitas: en su lugar debe ir un cero.",
    ),
    Error("Los factores, en el orden de A", id="factores-en-el-orden-de-a").si(
        lambda vale, r: vale(r.T),
        consejo="Te sale la traspuesta. Al deshacer se empieza por el final: lo último que hace A "
        "es lo primero que deshace A⁺.",
    ),
    VT_POR_V.si(
        imita(lambda t, U, Vt: Vt * t @ U.T),
        imita(lambda k, t, Uk, Vt: Vt[:k] @ np.diag(t[:k]) @ Uk.T),
        con_cualquier_svd(imita(lambda k, t, Uk, Vt: Vt[:, :k] * t[:k] @ Uk.T)),
    ),
    SVD_COMPLETA.si(solo_falla_si(lambda m, n: m != n)),
    Error("Los σ, sin invertir", id="sigma-sin-invertir").si(
        lambda r, A, rtol, s: A.any() and cerca(r, A.T, rtol + 1e-8, s[0]),
        consejo="Te sale Aᵀ, que vuelve a estirar. La pseudoinversa deshace el estiramiento.",
    ),
    ECUACIONES_NORMALES.como("La fórmula del rango completo").si(
        imita(lambda A: inv(A.T @ A) @ A.T),
        imita(lambda A: solve(A.T @ A, A.T)),
        consejo="(AᵀA)⁻¹Aᵀ solo existe si las columnas de A son independientes. La definición con "
        "la SVD vale para cualquier matriz.",
    ),
    U_POR_UT.si(
        imita(lambda t, U, Vt: Vt.T * t @ U),
        con_cualquier_svd(imita(lambda k, t, U, Vt: Vt[:k].T * t[:k] @ U[:k])),
        imita(lambda k, t, Uk, Vt: Vt[:k].T * t[:k] @ Uk),
    ),
    S_NO_ES_SIGMA.si(
        imita(lambda t, U, Vt: Vt.T @ t @ U.T),
        imita(lambda k, t, Uk, Vt: Vt[:k].T @ t[:k] @ Uk.T),
        consejo="Con @, el vector de los 1/σ suma las columnas en lugar de estirarlas. En la "
        "fórmula hay una matriz.",
    ),
    CAPAS_DESIGUALES.como("Recortar solo los σ").si(
        imita(lambda k, t, U, Vt: Vt.T @ np.diag(t[:k]) @ U.T),
        consejo="Al descartar un σ hay que quitar también su columna de U y su fila de Vt, o dejar "
        "un cero en su lugar.",
    ),
    Error("Invertir los ceros de Σ", id="invertir-los-ceros-de-sigma").si(
        imita(lambda k, t, Uk, Vt: Vt[:k].T @ (1 / np.diag(1 / t[:k])) @ Uk.T),
        consejo="1 / np.diag(s) divide también entre los ceros de fuera de la diagonal.",
    ),
    SIGMA_NULO.como("Dividir antes de descartar").si(
        salvo(_AT_THE_THRESHOLD, lambda r, drops: np.isnan(r).any() and drops),
        consejo="Con σ = 0 aparece un NaN, que no se va al multiplicarlo por cero. Un σ descartado "
        "no debe llegar a ser divisor.",
    ),
    SIN_EXTERIOR,
    OTRA_POTENCIA,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
