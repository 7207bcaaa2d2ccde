"""Search texts by their latent coordinates."""

from functools import cache

from tutor_svd.datos import frases
from tutor_svd.taller import *

from ._common import ACCURACY, counts

SECCION = "7.6"
DEVUELVE = ("similitudes",)
PROHIBIDO = ("sklearn",)
HITOS = HITOS_DE_LA_BUSQUEDA
PISTAS = (
    "Los textos y la consulta pasan por la misma transformación: sus coordenadas son sus productos "
    "escalares con las k primeras filas de Vt.",
    "Un coseno es un producto escalar dividido por dos longitudes. Necesitas una longitud por cada "
    "fila: mira el argumento axis de np.linalg.norm.",
    "Trata aparte la consulta nula, antes de dividir.",
)


def _is_clear(X: Array, query: Array, k: int) -> bool:
    """No tie at the cut, and no vector whose latent direction is only round-off."""
    _, s, Vt = svd(X, full_matrices=False)
    gap = s[k - 1] - np.append(s, 0)[k]
    return bool(gap > 0.03 * s[0] and norm(np.vstack([X, query]) @ Vt[:k].T, axis=1).min() > 0.05)


@cache
def _sentences() -> Array:
    collection = frases.coleccion()
    X = frases.contar(collection.textos, collection.vocabulario)
    return X[:, X.sum(axis=0) >= 3]


def _with_a_negative_cosine(rng: Azar) -> Caso:
    """Each text shares a word with the next, so the two ends of the chain point apart."""
    query = np.eye(5)[0]
    while True:
        X = (np.eye(4, 5) + np.eye(4, 5, 1)) * rng.integers(3, 6, (4, 5))
        kept = svd(X)[2][:2]
        if _is_clear(X, query, 2) and (X @ kept.T @ kept @ query).min() < -0.1:
            return Caso("unos textos con algún coseno negativo", X, query, 2)


def casos(rng: Azar) -> Casos:
    def case(kind: str, draw: Callable[[], Array], k: int, dtype: type = float) -> Caso:
        while True:
            X = draw()
            query = np.bincount(rng.integers(X.shape[1], size=3), minlength=X.shape[1])
            if _is_clear(X, query, k):
                return Caso(kind, X.astype(dtype), query.astype(dtype), k)

    def with_repeated_rows() -> Array:
        return counts(rng, 3, 5)[[0, 1, 2, 0, 1]]

    yield case("más textos que palabras", lambda: counts(rng, 4, 3), 2)
    yield case("más palabras que textos", lambda: counts(rng, 3, 5), 2)
    yield case("una matriz cuadrada de enteros", lambda: counts(rng, 5, 5), 3, int)
    yield case("textos repetidos", with_repeated_rows, 2)
    yield case("todas las capas", lambda: counts(rng, 3, 4), 3)
    yield case("las frases de la lección y sus palabras más frecuentes", _sentences, 4)
    yield _with_a_negative_cosine(rng)
    X, query, k = case("", lambda: counts(rng, 4, 3), 2).argumentos
    yield Caso("una consulta sin palabras conocidas", X, 0 * query, k)


def verificar(result: Resultado, X: Array, consulta: Array, k: int) -> None:
    cosines = como_array(result, "el resultado", (len(X),))
    if not consulta.any():
        exigir(not cosines.any(), "Con una consulta nula, todas las similitudes deben ser 0.")
        return
    exigir(abs(cosines).max() <= 1 + ACCURACY, "Un coseno tiene que estar entre −1 y 1.")
    kept = svd(X, full_matrices=False)[2][:k]
    shadows = np.vstack([X, consulta]) @ kept.T @ kept
    lengths = norm(shadows, axis=1)
    exigir(
        cerca(cosines * lengths[:-1] * lengths[-1], X @ shadows[-1], ACCURACY, lengths.max() ** 2),
        f"No son los cosenos entre la consulta y cada texto en el espacio de {k} dimensiones.",
    )


def _gives(*formulas: Formula) -> Sintoma:
    """Only where there is a query and a reduction."""
    return entre(lambda c, k, s: c.any() and k < len(s), actua_como(*formulas))


def _cosines(rows: Array, vector: Array) -> Array:
    return rows @ vector / (norm(rows, axis=1) * norm(vector))


VALORES = {
    "c": lambda consulta: consulta,
    "T": lambda k, U, s: U[:, :k] * s[:k],
    "z": lambda k, c, Vt: Vt[:k] @ c,
    "dots": lambda T, z: T @ z,
    "lengths": lambda T: norm(T, axis=1),
    "on": lambda X, c: lambda basis: _cosines(X @ basis, c @ basis),
    "axes": lambda k, Xc: svd(Xc)[2][:k].T,
}

ERRORES = (
    TODOS_LOS_COMPONENTES.como("Búsqueda literal").si(
        _gives(lambda X, c: _cosines(X, c), lambda on, Vt: on(Vt.T)),
        consejo="Comparas con todas las dimensiones, y así solo cuentan las palabras compartidas. "
        "Los temas aparecen al reducir a k coordenadas.",
    ),
    SIN_NORMALIZAR.como("Productos escalares en lugar de cosenos").si(
        _gives(
            lambda dots: dots, lambda z, dots: dots / norm(z), lambda dots, lengths: dots / lengths
        ),
        consejo="Sin dividir por las dos longitudes, ganan los textos más largos.",
    ),
    UNA_SOLA_NORMA.como("Una sola norma para todos los textos").si(
        _gives(lambda T, z, dots: dots / norm(T) / norm(z)),
        _gives(lambda T, z, dots: dots / (norm(T, axis=0) * norm(z))),
        _gives(lambda z, dots, lengths: dots / lengths[:, None] / norm(z)),
        consejo="Cada texto tiene su longitud, y hace falta un vector con las n. Sin axis, norm "
        "mide la matriz entera, y con axis=0, las columnas.",
    ),
    Error("Longitudes de antes de reducir", id="longitudes-de-antes-de-reducir").si(
        _gives(lambda X, c, dots: dots / norm(X, axis=1) / norm(c)),
        _gives(lambda c, dots, lengths: dots / lengths / norm(c)),
        _gives(lambda X, z, dots: dots / norm(X, axis=1) / norm(z)),
        consejo="Los productos escalares son los correctos, pero las longitudes también se miden "
        "en el espacio de k dimensiones, tanto la de la consulta como las de los textos.",
    ),
    Error("Σ sobra o falta", id="sigma-sobra-o-falta").si(
        _gives(
            lambda k, z, U: _cosines(U[:, :k], z), lambda k, z, U, s: _cosines(U[:, :k], z / s[:k])
        ),
        _gives(
            lambda k, T, z, s: _cosines(T, z / s[:k]), lambda k, T, z, s: _cosines(T, z * s[:k])
        ),
        consejo="Los textos y la consulta se reducen igual: se proyectan sobre los k ejes, sin "
        "cambiar la escala de ninguno.",
    ),
    OTRAS_CAPAS.si(
        _gives(lambda k, on, Vt: on(Vt[: k + 1].T), lambda k, on, Vt: on(Vt[: k - 1].T))
    ),
    V_POR_VT.si(
        con_cualquier_svd(_gives(lambda X, k, c, Vt: _cosines(X @ Vt[:, :k], Vt[:, :k].T @ c)))
    ),
    SIGNO_PERDIDO.como("Cosenos sin signo").si(
        _gives(lambda T, z: abs(_cosines(T, z))),
        consejo="Tras reducir puede haber cosenos negativos, y su signo no depende de los que "
        "elija la SVD. Los tuyos lo han perdido.",
    ),
    DATOS_TRANSFORMADOS.como("Centrar los recuentos").si(
        _gives(lambda X, c, axes, Xc: _cosines(Xc @ axes, (c - X.mean(axis=0)) @ axes)),
        _gives(lambda c, axes, Xc: _cosines(Xc @ axes, c @ axes)),
        consejo="Eso sería PCA. El análisis semántico latente usa la SVD de X sin centrar.",
    ),
    DIVISOR_NULO.como("La consulta nula").si(
        solo_falla_si(lambda c: not c.any()),
        consejo="Solo fallas con la consulta nula, que no tiene dirección: su coseno sería 0/0. El "
        "enunciado dice qué se devuelve entonces.",
    ),
    DIVISOR,
    Error("Cosenos ordenados", id="cosenos-ordenados").si(
        _gives(lambda T, z: np.sort(_cosines(T, z)), lambda T, z: -np.sort(-_cosines(T, z))),
        consejo="Los números son los correctos, pero el de la posición i debe ser el del texto i.",
    ),
    Error("Cómo saber si la consulta es nula", id="como-saber-si-la-consulta-es-nula").si(
        siempre_lanza("truth value of an array"),
        lambda r, c: not np.any(r) and c.any() and not c.all(),
        consejo="Es nula si todas sus entradas son cero. Pero consulta == 0 da un array, y "
        "consulta.all() es False en cuanto hay un solo cero.",
    ),
    Error("Mezclar k entradas con d", id="mezclar-k-entradas-con-d").si(
        _gives(lambda c, T: T @ c, lambda X, k, Vt: X @ Vt[:k]),
        consejo="Un producto junta vectores de k entradas con otros de d. Anota la forma de cada "
        "factor: la consulta y los textos deben acabar con k coordenadas.",
    ),
    SIN_ORDENAR,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
