"""Project two tables on the components of the first."""

from tutor_svd.taller import *

from ._common import TOLERANCE, pixels, varies

SECCION = "8.3"
DEVUELVE = ("T_ent", "T_nuevo")
PROHIBIDO = ("sklearn",)
HITOS = HITOS_DEL_PCA
PISTAS = (
    "Del entrenamiento salen dos cosas: un vector de medias y k componentes. Basta una SVD, y "
    "X_nuevo no interviene en ella.",
    "Las dos tablas pasan después por la misma operación: restar esa media y proyectar. Los "
    "componentes son filas de Vt; escribe las formas para ver qué hay que trasponer.",
)


def _cloud(rng: Azar, n: int, d: int, s: Array) -> Array:
    return matrices.de_una_nube(rng, n, d, s) + rng.uniform(3, 9, d)


def casos(rng: Azar) -> Casos:
    def spread(count: int) -> Array:
        return 3 * matrices.valores_separados(rng, count)

    def new(n: int, d: int) -> Array:
        return rng.uniform(0, 16, (n, d)).round(1)

    yield Caso("dos tablas pequeñas", _cloud(rng, 5, 3, spread(3)).round(1), new(3, 3), 2)
    yield Caso("una tabla ancha", _cloud(rng, 4, 6, spread(3)), new(5, 6), 1)
    yield Caso(
        "una tabla de enteros", _cloud(rng, 8, 4, 9 * spread(4)).astype(int), pixels(rng, 5, 4), 3
    )
    yield Caso("una sola fila nueva", _cloud(rng, 6, 3, spread(3)), new(1, 3), 1)
    yield Caso("todos los componentes", _cloud(rng, 7, 3, spread(3)), new(5, 3), 3)
    with_blank = np.insert(_cloud(rng, 12, 6, spread(6)), 2, 0, axis=1)
    yield Caso("una columna constante", with_blank, new(9, 7), 4)


def _are_scores(T: Array, table: Array, k: int, last: bool = False) -> bool:
    """Whether the columns of T are σᵢuᵢ for the table's first (or last) k directions."""
    squares = eigvalsh(table.T @ table)
    wanted, top = (squares if last else squares[::-1])[:k], squares[-1]
    lengths = cerca(T.T @ T, np.diag(wanted), TOLERANCE, top)
    return lengths and cerca(table @ (table.T @ T), T * wanted, TOLERANCE, top**1.5)


def verificar(result: Resultado, X_ent: Array, X_nuevo: Array, k: int) -> None:
    T, Xc = como_array(result[0], "T_ent", (len(X_ent), k)), centrada(X_ent)
    T_new = como_array(result[1], "T_nuevo", (len(X_nuevo), k))
    exigir(
        _are_scores(T, Xc, k),
        "T_ent no son las puntuaciones de X_ent en sus k primeros componentes, por orden.",
    )
    axes = Xc.T @ T / sum(T * T)
    exigir(
        cerca(T_new, (X_nuevo - X_ent.mean(axis=0)) @ axes, TOLERANCE, float(norm(Xc))),
        "T_ent está bien, pero T_nuevo no usa la misma media y los mismos componentes.",
    )


VALORES = {
    "T": lambda T_ent: T_ent,
    "mean": lambda X_ent: X_ent.mean(axis=0),
    "new": lambda X_nuevo, mean: X_nuevo - mean,
    "width": lambda T: T.shape[1],
    "live": lambda Xc: Xc[:, varies(Xc)],
    "axes": lambda k, Xc, completa: svd(Xc, full_matrices=completa)[2][:, :k],
}

ERRORES = (
    SIN_RESTAR_LA_MEDIA.si(
        lambda X_ent, k, T: _are_scores(T, X_ent, k),
        lambda vale, X_nuevo, mean: vale(X_nuevo=X_nuevo + mean),
        lambda k, T, Xc, Vt: cerca(abs(T), abs(Xc @ Vt[:k].T), TOLERANCE),
        lambda vale, X_ent, T, mean: vale((centrada(T), T), X_nuevo=X_ent + mean),
    ),
    MEDIA_DE_LOS_NUEVOS.si(lambda vale, mean, new: vale(X_nuevo=centrada(new) + mean)),
    AJUSTAR_CON_LOS_NUEVOS.como("Un PCA para cada tabla").si(
        lambda T_nuevo, k, new: any(_are_scores(T_nuevo, rows, k) for rows in (new, centrada(new))),
        consejo="Las filas nuevas han quedado en sus propios ejes, que no son aquellos en los que "
        "se aprenden los pesos. Una columna debe significar lo mismo en las dos tablas.",
    ),
    FUGA.si(lambda r, k, new, Xc: _are_scores(np.vstack(r), centrada(np.vstack([Xc, new])), k)),
    V_POR_VT.si(
        con_cualquier_svd(imita(lambda new, axes, Xc: (Xc @ axes, new @ axes))),
        choca_en_producto(lambda k, n: (n, k)),
    ),
    OTROS_COMPONENTES.si(lambda k, T, width, Xc: abs(width - k) == 1 and _are_scores(T, Xc, width)),
    UNA_SOLA_MEDIA.si(lambda X_ent, k, T: _are_scores(T, X_ent - X_ent.mean(), k)),
    SIN_SIGMAS.como("Puntuaciones sin su σ", seccion="4.3").si(
        lambda T: columnas_ortonormales(T, TOLERANCE),
        consejo="Tus columnas miden 1: son los uᵢ. Las puntuaciones conservan la escala de los "
        "datos: varían más en los primeros componentes.",
    ),
    ULTIMOS_COMPONENTES.si(lambda k, T, Xc: _are_scores(T, Xc, k, last=True)),
    ESTANDARIZAR.si(
        lambda k, T, live: any(_are_scores(T, live / live.std(0, ddof=i), k) for i in (0, 1))
    ),
    TODOS_LOS_COMPONENTES.si(
        lambda k, T, width, m, n, Xc: width >= min(m, n) > k and _are_scores(T, Xc, width)
    ),
    Error(
        "Imágenes en lugar de puntuaciones", seccion="4.6", id="imagenes-en-lugar-de-puntuaciones"
    ).si(
        lambda T, Xc: centrada(T).any() and cerca(centrada(T).T @ T, centrada(T).T @ Xc, TOLERANCE),
        consejo="Has vuelto de los componentes a los píxeles. Las puntuaciones son el paso "
        "intermedio: k números por fila.",
    ),
    U_Y_V.como("U en lugar de V").si(
        choca_en_producto(lambda X_ent: X_ent.T.shape),
        consejo="Tus ejes tienen una entrada por imagen, como las columnas de U o los autovectores "
        "de np.cov(X) sin trasponer. Los componentes tienen una por píxel, y están en Vt.",
    ),
    *EN_UN_PCA,
    *AL_CALCULAR,
)
