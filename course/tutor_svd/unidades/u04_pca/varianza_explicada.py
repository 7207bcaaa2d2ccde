"""Shares of variance, of a centred table or of a standardised one."""

from tutor_svd.taller import *

from ._common import ACCURACY, cloud, integer_cloud, some_rows

SECCION = "4.7"
DEVUELVE = ("proporciones",)
HITOS = HITOS_DEL_PCA
PISTAS = (
    "Prepara primero la tabla: céntrala siempre y, si se pide, divide cada columna por su "
    "desviación típica. Después solo necesitas sus valores singulares.",
    "La varianza de cada componente es proporcional a σ², y el factor común se cancela al dividir "
    "por el total.",
    "Una columna constante, ya centrada, es de ceros. ¿Por qué número puedes dividirla, en lugar "
    "de su desviación, para que siga igual? Mira np.where.",
)


def casos(rng: Azar) -> Casos:
    small = cloud(rng, 4, 3).round(1)
    yield Caso("una tabla alta", small, False)
    yield Caso("una tabla con columnas de escalas distintas", small * [1, 10, 100], True)
    yield Caso("una tabla ancha", cloud(rng, 3, 5), False)
    yield Caso("una tabla ancha que hay que estandarizar", cloud(rng, 3, 4), True)
    yield Caso("una tabla cuadrada de enteros", integer_cloud(rng, 4, 4), True)
    yield Caso("una tabla con varianzas repetidas y nulas", cloud(rng, 6, 4, [5, 5, 2]), False)
    yield Caso("las medidas de unos pingüinos", some_rows(rng, datos.pinguinos(), 12), True)
    constant = np.insert(cloud(rng, 6, 3).round(1), 1, rng.integers(1, 9), axis=1)
    yield Caso("una tabla con una columna constante", constant, True)


def _prepared(X: Array, standardise: bool) -> Array:
    spread = X.std(axis=0) if standardise else 1
    return centrada(X) / np.where(spread, spread, 1)


def _splits(shares: Array, *tables: Array) -> bool:
    """Whether the shares are those of the squared singular values of one of the tables."""
    squares = (valores_singulares_de(table) ** 2 for table in tables)
    return any(cerca(shares * s.sum(), s, ACCURACY, s.sum()) for s in squares)


def verificar(result: Resultado, X: Array, estandarizar: bool) -> None:
    shares = como_array(result, "las proporciones", (min(X.shape),))
    exigir(cerca(shares.sum(), 1, len(shares) * ACCURACY), "Las proporciones no suman 1.")
    exigir(
        np.all(np.diff(shares) <= 2 * ACCURACY),
        "Las proporciones no van de mayor a menor.",
        Defecto.ORDEN,
    )
    exigir(
        _splits(shares, _prepared(X, estandarizar)),
        "No son las proporciones de varianza de los componentes de la tabla "
        + ("estandarizada." if estandarizar else "centrada."),
    )


def _has_another_mean(r: Array, X: Array, estandarizar: bool) -> bool:
    tables = [X - X.mean(), centrada(X.T).T]
    scaled = [T / by for T in tables for by in (X.std(axis=0), T.std(axis=0)) if estandarizar]
    return _splits(r, *tables, *scaled)


# Whoever makes another mistake may not have come to the constant column yet.
_shows = filtro(lambda scales_a_constant: not scales_a_constant)
# One number per row cannot be spread over a table that is not square.
_ON_ROWS = entre(
    lambda estandarizar, m, n: estandarizar and m != n, actua_como(lambda X: X - X.mean(axis=1))
)
_STOPS_ANYWAY = entre(lambda estandarizar: not estandarizar, alguna_vez_lanza("."))
VALORES = {
    "T": lambda X, estandarizar: _prepared(X, estandarizar),
    "scales_a_constant": lambda X, estandarizar: estandarizar and not np.ptp(X, axis=0).all(),
}

ERRORES = (
    SIGMA_SIN_CUADRADO.si(_shows(lambda vale, r: cerca(r.sum(), 1) and vale(r**2 / (r @ r)))),
    SIN_CENTRAR.si(
        _shows(lambda r, X: _splits(r, X, X / np.where(X.std(axis=0), X.std(axis=0), 1))),
        consejo="Eso es la energía de la tabla, y la primera capa se lleva casi toda solo por "
        "contener la media. Para que sea varianza hay que centrar, se estandarice o no.",
    ),
    Error("Falta dividir por el total", seccion="4.3", id="falta-dividir-por-el-total").si(
        _shows(lambda vale, r: vale(r / r.sum()) and not cerca(r.sum(), 1, 1e-5)),
        consejo="El reparto es el correcto, pero se piden fracciones que sumen 1, y no varianzas "
        "ni porcentajes.",
    ),
    COMPONENTES_SIN_ORDENAR.si(
        entre(lambda m, n: m >= n, _shows(lambda vale, r: vale(np.sort(r)[::-1])))
    ),
    VARIANZAS_DE_COLUMNAS.si(
        _shows(lambda r, T: cerca(np.sort(r), np.sort(sum(T * T)) / np.sum(T * T), ACCURACY))
    ),
    Error("No atender a estandarizar", id="no-atender-a-estandarizar").si(
        _shows(lambda vale, estandarizar: vale(estandarizar=not estandarizar)),
        consejo="Cada columna se divide por su propia desviación típica cuando estandarizar es "
        "True, y solo entonces. Dividir toda la tabla por un mismo número no cambia nada.",
    ),
    VARIANZA_POR_DESVIACION.si(
        _shows(lambda r, Xc, estandarizar: estandarizar and _splits(r, Xc / Xc.var(axis=0))),
        consejo="Para que una columna quede con varianza 1 se divide por su desviación típica, que "
        "es la raíz de la varianza.",
    ),
    CEROS_DE_RELLENO.como("Sobran valores en las tablas anchas", seccion="4.4").si(
        _shows(lambda vale, r, m: len(r) > m and vale(r[:m])),
        consejo="La matriz de covarianzas tiene d autovalores, pero se piden solo los min(n, d) "
        "primeros: los demás son cero.",
    ),
    DIVISOR_NULO.como("La columna constante").si(
        solo_falla_si(lambda scales_a_constant: scales_a_constant),
        consejo="Su desviación típica es cero, y 0/0 da NaN. Debe quedarse como una columna de "
        "ceros: no aporta varianza, pero sigue contando en la longitud del resultado.",
    ),
    OTRA_MEDIA.si(_shows(_has_another_mean), a_la_vez(_ON_ROWS, _STOPS_ANYWAY)),
    OTRO_EJE.como("Desviaciones de las filas").si(
        _shows(
            lambda r, X, Xc: _splits(r, Xc / X.std(axis=1)[:, None], Xc / Xc.std(axis=1)[:, None])
        ),
        salvo(_STOPS_ANYWAY, _ON_ROWS),
        consejo="Cada variable se divide por la desviación típica de su columna, igual que se le "
        "resta su media.",
    ),
    PARENTESIS.si(
        _shows(
            lambda r, X: _splits(r, *(X - X.mean(axis=0) / X.std(axis=0, ddof=i) for i in (0, 1)))
        )
    ),
    OTRA_POTENCIA.como("Un cuadrado de más", seccion="4.4").si(
        _shows(lambda vale, r: cerca(r.sum(), 1) and vale(abs(r) ** 0.5 / sum(abs(r) ** 0.5))),
        consejo="Los autovalores de la matriz de covarianzas ya son varianzas. Solo se elevan al "
        "cuadrado los valores singulares de la tabla.",
    ),
    OBSERVACIONES_POR_VARIABLES.si(
        _shows(lambda r, T, m, n: _splits(r[: min(m, n)], centrada(T.T))),
        consejo="np.cov toma cada fila como una variable, si no se le dice otra cosa.",
    ),
    VECTOR_EN_UN_IF,
    SIN_EXTERIOR,
    *EN_UN_PCA,
    *AL_CALCULAR,
)
