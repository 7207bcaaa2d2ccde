"""A matrix back from its SVD, thin or full."""

from tutor_svd.taller import *

from ._common import factors, stretches

SECCION = "1.3"
DEVUELVE = ("A",)
PISTAS = (
    "Escribe las formas de U, s y Vt para una matriz 3 × 2 y para una 2 × 3, en la versión "
    "completa y en la reducida. ¿Qué sobra en cada caso?",
    "Hay tantas capas como entradas tiene s. Las columnas de U y las filas de Vt que pasan de ese "
    "número se multiplican por ceros.",
)


def casos(rng: Azar) -> Casos:
    return (Caso(kind, *arguments) for kind, arguments in factors(rng))


def verificar(result: Resultado, U: Array, s: Array, Vt: Array) -> None:
    exigir(
        stretches(result, "la matriz", U, Vt, s, 1e-7),
        "El resultado no es UΣVᵀ: no lleva cada vᵢ a σᵢuᵢ.",
    )


def _lacks_layers(vale: Formula, r: Array, U: Array, s: Array, Vt: Array) -> bool:
    M = r + np.zeros((len(U), Vt.shape[1]))
    return vale(M, s=s * (np.diag(U.T @ M @ Vt.T)[: len(s)] > s / 2))


VALORES = {
    "Up": lambda U, s: U[:, : len(s)],
    "Vp": lambda s, Vt: Vt[: len(s)],
    "Sigma": lambda U, s, Vt: np.eye(U.shape[1], len(s)) * s @ np.eye(len(s), len(Vt)),
}

ERRORES = (
    V_POR_VT.si(
        imita(lambda s, Vt, Up: Up * s @ Vt.T[: len(s)]),
        imita(lambda U, s, Vt: U @ np.diag(s) @ Vt.T),
        imita(lambda s, Up, Vp: Up * s @ Vp.T),
        imita(lambda U, Vt, Sigma: U @ Sigma @ Vt.T),
        imita(lambda U, s, Vt: U @ np.eye(len(U), len(s)) * s @ np.eye(len(s), Vt.shape[1]) @ Vt.T),
    ),
    CAPAS_DESIGUALES.como("Solo vale con factores reducidos").si(
        solo_falla_si(lambda U, s, Vt: max(U.shape[1], len(Vt)) > len(s)),
        solo_falla_si(lambda U, s: U.shape[1] > len(s)),
        solo_falla_si(lambda s, Vt: len(Vt) > len(s)),
        consejo="En la SVD completa sobran columnas de U, si A es alta, o filas de Vt, si es "
        "ancha.",
    ),
    SIN_SIGMAS.como("Falta Σ", seccion="1.2").si(
        imita(lambda Up, Vp: Up @ Vp),
        consejo="Has multiplicado los dos giros sin el estiramiento que va entre ellos.",
    ),
    S_NO_ES_SIGMA.si(imita(lambda U, s, Vt: U @ s @ Vt), imita(lambda s, Up, Vp: Up @ s @ Vp)),
    CAPAS_DESIGUALES.como("Solo vale con factores completos").si(
        solo_falla_si(lambda U, Vt: len(U) > U.shape[1] or Vt.shape[1] > len(Vt)),
        solo_falla_si(lambda U: len(U) > U.shape[1]),
        solo_falla_si(lambda Vt: Vt.shape[1] > len(Vt)),
        consejo="Con los factores reducidos, Σ no es m × n. Tiene tantas filas como columnas tiene "
        "U, y tantas columnas como filas tiene Vt.",
    ),
    M_N_Y_P.si(
        solo_falla_si(lambda U, s: len(U) > len(s)),
        solo_falla_si(lambda s, Vt: Vt.shape[1] > len(s)),
        solo_falla_si(lambda U, Vt: len(U) != Vt.shape[1]),
    ),
    ASTERISCO.si(
        imita(lambda U, s, Vt: U * s * Vt),
        imita(lambda U, s, Vt: U * np.diag(s) * Vt),
        imita(lambda s, Up, Vp: Up * s * Vp),
        imita(lambda s, Up, Vp: Up * np.diag(s) * Vp),
        imita(lambda U, Vt, Sigma: U * Sigma * Vt),
    ),
    FILAS_DE_U.si(imita(lambda U, s, Vp: U[: len(s)].T * s @ Vp)),
    Error("Σ fuera de su sitio", id="sigma-fuera-de-su-sitio").si(
        imita(lambda s, Up, Vp: Up @ (s * Vp)),
        imita(lambda s, Up, Vp: np.diag(s) @ Up @ Vp),
        consejo="Σ va entre los dos giros: estira las columnas de U o las filas de Vt. Ten en "
        "cuenta que s * Vt estira las columnas de Vt.",
    ),
    Error("Faltan capas", seccion="1.4", id="faltan-capas").si(
        _lacks_layers,
        consejo="Hay que sumar todas las capas. Revisa el range, si acumulas y dónde queda el "
        "return.",
    ),
    ENTEROS.como("Σ de enteros", seccion="0.8").si(
        imita(lambda s, Up, Vp: Up * np.trunc(s * 1.0) @ Vp),
        consejo="Los valores singulares pierden sus decimales al entrar en un array de enteros. "
        "Mira de dónde hereda su tipo Σ.",
    ),
    Error(
        "s repetido en todas las filas de Σ",
        seccion="0.3",
        id="s-repetido-en-todas-las-filas-de-sigma",
    ).si(
        imita(lambda s, Up, Vp: Up @ np.tile(s, (len(s), 1)) @ Vp),
        consejo="Al asignar s a un bloque, el broadcasting lo copia en cada fila. Solo debe ir en "
        "la diagonal.",
    ),
    SIN_EXTERIOR,
    *AL_CALCULAR,
)
