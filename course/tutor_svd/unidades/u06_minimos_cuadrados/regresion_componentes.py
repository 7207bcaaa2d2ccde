"""Regression on the first principal components."""

from tutor_svd.taller import *

SECCION = "6.7"
DEVUELVE = ("w", "sesgo")
PROHIBIDO = ("sklearn",)
HITOS = HITOS_DEL_PCA
PISTAS = (
    "Centra X por columnas, centra y, y calcula la SVD de la X centrada. Usar k componentes es "
    "quedarse con los k primeros términos de la solución de mínimos cuadrados.",
    "El peso del componente i es cᵢ = (uᵢ · y)/σᵢ, con la y centrada. Son k números, y w necesita "
    "uno por variable: es la suma c₁v₁ + … + cₖvₖ, donde los vᵢ son las k primeras filas de Vt.",
    "El modelo centrado predice media_y + (x − media_X) · w. El sesgo es lo que no depende de x: "
    "la media de y menos el producto escalar de w por las medias de las columnas. Guarda las dos "
    "medias antes de centrar. El final de la sección 6.7 hace esta cuenta con seis componentes.",
)


def _separated(X: Array, k: int) -> bool:
    s = svd(centrada(X), compute_uv=False)
    return bool(s[k - 1] > 1.1 * s[k])


def _table(rng: Azar, n: int, d: int, rank: int) -> Array:
    """A table that is off centre and whose centred singular values are well apart."""
    s = 2 * matrices.valores_separados(rng, rank)
    return matrices.de_una_nube(rng, n, d, s) + rng.uniform(2, 6, d)


def casos(rng: Azar) -> Casos:
    def case(kind: str, X: Array, k: int) -> Caso:
        return Caso(kind, X, rng.uniform(5, 20, len(X)).round(2), k)

    yield case("dos variables y un componente", _table(rng, 4, 2, 2).round(2), 1)
    yield case("una tabla alta", _table(rng, 8, 4, 4), 2)
    yield case("todos los componentes", _table(rng, 6, 3, 3), 3)
    yield case("una tabla cuadrada", _table(rng, 4, 4, 3), 2)
    yield case("más variables que observaciones", _table(rng, 4, 6, 3), 2)
    yield case("columnas dependientes", _table(rng, 7, 4, 2), 2)
    while not _separated(X := rng.integers(0, 20, (6, 3)), 2):
        pass
    yield Caso("arrays de enteros", X, rng.choice(30, 6, replace=False), 2)
    while not _separated((sea := matrices.de_el_nino(rng, 15))[:, :11], 3):
        pass
    yield Caso("unos años de El Niño", sea[:, :11], sea[:, 11], 3)


def _combines(w: Array, rows: Array) -> bool:
    return cerca(rows @ w @ rows, w, 1e-7)


def _is_fit_on(k: int, w: Array, X: Array, y: Array) -> bool:
    """Whether w is the best fit among the combinations of X's first k right singular vectors."""
    U, _, Vt = svd(X, full_matrices=False)
    return _combines(w, Vt[:k]) and norm((y - X @ w) @ U[:, :k]) <= 1e-7 * norm(y)


def verificar(result: Resultado, X: Array, y: Array, k: int) -> None:
    w, bias = como_array(result[0], "w", (X.shape[1],)), como_numero(result[1], "sesgo")
    exigir(
        _combines(w, svd(centrada(X))[2][:k]),
        f"w no es una combinación de los primeros componentes principales de X (k = {k}).",
    )
    exigir(
        _is_fit_on(k, w, centrada(X), y),
        f"Con esos mismos componentes (k = {k}) se puede conseguir un error menor.",
    )
    exigir(
        cerca(np.mean(X @ w) + bias, y.mean(), 1e-7, float(norm(y) + norm(X @ w))),
        "w es correcto, pero el sesgo no: los residuos de X @ w + sesgo deberían tener media cero.",
    )


def _standardises(w: Array, Xc: Array, y: Array, k: int) -> bool:
    spreads = [Xc.std(axis=0, ddof=ddof) for ddof in (0, 1)]
    return any(_is_fit_on(k, w * c, Xc / by, y) for by in spreads for c in (1, by))


VALORES = {
    "factores": lambda Xc: svd(Xc),  # U, s and Vt are the centred table's
    "rank": lambda s: sum(s > 1e-9),
    "c": lambda y, k, U: y @ U[:, :k],
    "right_w": lambda w, y, k, Xc: _is_fit_on(k, w, Xc, y),
}

ERRORES = (
    SIN_CENTRAR.si(
        lambda w, X, y, k: _is_fit_on(k, w, X, y),
        lambda w, X, y, k: _is_fit_on(k, w, X, centrada(y)),
    ),
    OTRA_MEDIA.si(lambda w, X, y, k: _is_fit_on(k, w, X - X.mean(), centrada(y))),
    COEFICIENTE.como("Un peso por componente").si(
        lambda w, k, c, s: cerca(abs(w) * s[:k], abs(c), 1e-6),
        consejo="Esos pesos multiplican a las puntuaciones. Falta expresarlos en las variables de "
        "X.",
    ),
    Error("Un sesgo que olvida el centrado", id="sesgo-que-olvida-el-centrado").si(
        lambda sesgo, y, right_w: right_w and (cerca(sesgo, 0) or cerca(sesgo, y.mean())),
        consejo="w es correcto, pero se ajustó con datos centrados, y X llega sin centrar. El "
        "sesgo debe dar cuenta de las medias de X y de y.",
    ),
    MEDIA_SUMADA.si(lambda vale, sesgo, y: vale(sesgo=2 * y.mean() - sesgo)),
    V_POR_VT.si(entre(lambda k, n: k < n, lambda w, k, Vt: w.any() and _combines(w, Vt.T[:k]))),
    OTROS_COMPONENTES.si(
        lambda w, y, k, Xc: _is_fit_on(k - 1, w, Xc, y),
        entre(lambda k, rank: k < rank, lambda w, y, k, Xc: _is_fit_on(k + 1, w, Xc, y)),
    ),
    Error("El peso no cuadra con σ", id="peso-no-cuadra-con-sigma").si(
        lambda w, k, c, s, Vt: any(cerca(Vt[:k] @ w, c * s[:k] ** p, 1e-6) for p in (0, 1, -2)),
        consejo="Las puntuaciones del componente i miden σᵢ, y su peso debe compensar esa escala, "
        "una sola vez.",
    ),
    ESTANDARIZAR.si(_standardises),
    TODOS_LOS_COMPONENTES.si(
        entre(lambda rank, n: rank == n, lambda w, y, k, n, Xc: k < n and _is_fit_on(n, w, Xc, y))
    ),
    Error("Falta la media de y", id="falta-la-media-de-y").si(
        lambda vale, sesgo, y: vale(sesgo=sesgo + y.mean()),
        consejo="w es correcto. Pero el modelo centrado predice cuánto se aparta y de su media, y "
        "el sesgo debe devolvérsela.",
    ),
    FILAS_DE_U.si(choca_en_producto(lambda X: (min(X.shape), len(X)))),
    Error("k pesos para d variables", id="k-pesos-para-d-variables").si(
        choca_en_producto(lambda X, k: (X.shape[1], k)),
        consejo="Un producto espera un número por variable y recibe uno por componente. De unos a "
        "otros se pasa con una matriz d × k, que lleva los componentes en sus columnas.",
    ),
    ULTIMOS_COMPONENTES.si(
        entre(lambda rank, k, n: rank == n > k, lambda w, k, Vt: w.any() and _combines(w, Vt[-k:]))
    ),
    *EN_UN_PCA,
    *AL_CALCULAR,
)
