"""The semi-axes of the ellipse into which a matrix turns the unit circle."""

from tutor_svd.taller import *

SECCION = "1.2"
DEVUELVE = ("semiejes",)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "La elipse vive en el espacio de llegada. ¿Qué factor de la SVD guarda direcciones de ese "
    "espacio, y cuál guarda longitudes?",
    "Pide la SVD reducida para tener tantas columnas como valores singulares. Después multiplica "
    "cada columna por su longitud.",
)


def casos(rng: Azar) -> Casos:
    return (Caso(kind, A) for kind, A in matrices.de_todo_tipo(rng))


def verificar(result: Resultado, A: Array) -> None:
    E = como_array(result, "la matriz de semiejes", (len(A), min(A.shape)))
    gram, scale = E.T @ E, norm(A, 2) ** 2
    lengths = np.diag(gram)
    exigir(cerca(gram, np.diag(lengths), 1e-7, scale), "Las columnas no son perpendiculares.")
    exigir(
        np.all(np.diff(lengths) <= 1e-7 * scale),
        "Las columnas no van de mayor a menor.",
        Defecto.ORDEN,
    )
    exigir(
        cerca(lengths, valores_singulares_de(A) ** 2, 1e-7),
        "Las longitudes de las columnas no son los valores singulares de A.",
    )
    exigir(cerca(E @ E.T, A @ A.T, 1e-7), "Las columnas no apuntan según los ejes de la elipse.")


def _like(*formulas: Formula) -> Sintoma:
    return con_cualquier_svd(alguno(*map(imita, formulas)))


ERRORES = por_orden(
    SIN_SIGMAS.como("Direcciones sin estirar").si(
        lambda r, A: len(r) == len(A) and columnas_ortonormales(r),
        consejo="Tus columnas miden 1: marcan los ejes, pero cada semieje mide su σ.",
    ),
    U_Y_V.como("Vectores de partida en lugar de los de llegada").si(
        lambda vale, A: vale(A=A.T),
        lambda vale, r, A: vale(r.T, A=A.T),
        _like(lambda s, Vt: Vt * s, lambda Vt: Vt, lambda Vt: Vt.T),
        consejo="Has usado los vᵢ, que están sobre el círculo. Los ejes de la elipse son los uᵢ.",
    ),
    Error(
        "Escalar filas en lugar de columnas", seccion="1.3", id="escalar-filas-en-lugar-de-columnas"
    ).si(
        _like(lambda U, s: np.diag(s) @ U, lambda U, s: s[:, None] * U),
        consejo="Multiplicas cada fila de U por un σ, como hace Σ a la izquierda. Pero los "
        "semiejes son las columnas.",
    ),
    FILAS_DE_U.si(_like(lambda U, s: U[: len(s)].T * s, lambda U, s: (U[: len(s)].T * s).T)),
    V_POR_VT.si(imita(lambda A, Vt: A @ Vt)),
    CAPAS_DESIGUALES.como("Más de p semiejes", seccion="1.3").si(
        SOLO_SI_ES_CUADRADA,
        consejo="Solo fallas cuando A no es cuadrada. Hay p = min(m, n) semiejes, y la SVD "
        "completa, a diferencia de la reducida, trae vectores de más.",
    ),
    Error("Solo las longitudes", id="solo-las-longitudes").si(
        lambda r, s: cerca(r, s) or cerca(r, np.diag(s)),
        consejo="Los σ dicen cuánto mide cada semieje, pero un semieje también tiene dirección.",
    ),
    S_NO_ES_SIGMA.si(_like(lambda U, s: U @ s)),
    OTRA_POTENCIA.como("Una potencia de σ").si(
        _like(lambda U, s: U * s**2, lambda U, s: U * s**0.5),
        consejo="Las direcciones son correctas, pero cada semieje mide σᵢ, sin cuadrados ni "
        "raíces.",
    ),
    Error("Las columnas de A", seccion="1.1", id="columnas-de-a").si(
        lambda r, A, m: cerca(r, A) or cerca(r, A[:, :m]),
        consejo="Las columnas de A son las imágenes de los ejes, y en general no son "
        "perpendiculares. Los semiejes son las imágenes de los vᵢ.",
    ),
    FALTAN_LOS_NULOS.como("Faltan los semiejes nulos", seccion="1.6").si(
        lambda r, A: r.shape[1] < min(A.shape) and cerca(r @ r.T, A @ A.T),
        consejo="Si σᵢ es cero, su semieje es una columna de ceros, pero sigue contando: debe "
        "haber p columnas.",
    ),
    ASTERISCO.si(_like(lambda U, s: U * np.diag(s))),
    Error("Transformar los uᵢ", id="transformar-los-ui").si(
        imita(lambda A, U: A @ U),
        consejo="Los uᵢ ya están en el espacio de llegada. Los vectores que A convierte en "
        "semiejes son los vᵢ.",
    ),
    SIN_ORDENAR,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
