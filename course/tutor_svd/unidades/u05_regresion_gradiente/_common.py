"""Small regression problems, and what the unit's exercises share."""

from tutor_svd.taller import *

# A step or a gradient that passes its own check must also pass inside a loop that calls it.
LOOP_ACCURACY = 3e-4


def is_downhill(D: Array, X: Array, Z: Array, W: Array, tolerance: float = 1e-7) -> bool:
    """Whether D is minus the gradient of half the summed squared error.

    That error is quadratic, so a central difference of any size gives its slope exactly.
    """
    bumps = np.eye(W.size).reshape(-1, *W.shape)
    before, after = (np.square(Z - X @ V).sum(axis=(1, 2)) for V in (W - bumps, W + bumps))
    return cerca(4 * D, (before - after).reshape(W.shape), tolerance)


def undoes_steps(
    V: Array, X: Array, Z: Array, W: Array, steps: Iterable[tuple[Any, float]]
) -> bool:
    """Whether taking back each step, given as its rows and its rate, leads from V to W."""
    scale = abs(V).max() + abs(W).max()
    for rows, eta in reversed(list(steps)):
        pull = eta * X[rows].T
        V = solve(np.eye(len(W)) - pull @ X[rows], V - pull @ Z[rows])
    return cerca(V, W, LOOP_ACCURACY, scale)


# Whoever passes the square case knows the product, and has another trouble with shapes.
STAR = ASTERISCO.si(
    a_la_vez(
        entre(lambda m, n: m == n, lambda r: r.size),
        alguno(
            choca_por_entradas(lambda X, W: (X.shape, W.shape)),
            choca_por_entradas(lambda X, Z: (X.T.shape, Z.shape)),
        ),
    )
)
FACTOR_ORDER = Error("Un producto mal montado", seccion="5.3", id="producto-mal-montado").si(
    choca_en_producto(lambda Z: Z.T.shape),
    choca_en_producto(lambda Z, n: (Z.shape[1], n)),
    choca_en_producto(lambda Z, n: (n, Z.shape[1])),
    choca_en_producto(lambda X: X.T.shape),
    consejo="Con una observación en cada fila de X, las predicciones deben salir con la forma de "
    "Z, y una corrección, con la de W. Anota la forma de cada factor.",
)


def problem(rng: Azar, X: Array, outputs: int) -> tuple[Array, Array, Array]:
    """X, Z and W of X's type, with no zero weight or residual and a slope in every output."""
    while True:
        W = rng.choice([-2, -1, 1, 2, 3], (X.shape[1], outputs))
        residual = rng.choice([-4, -3, -2, 2, 3, 5], (len(X), outputs))
        if np.all(np.abs(X.T @ residual).max(axis=0) > 0.5):
            return X, X @ W + residual, W.astype(X.dtype)


def with_ones(rng: Azar, n: int, inputs: int) -> Array:
    columns = [rng.choice(np.arange(-3, 6), n, replace=False) for _ in range(inputs)]
    return np.column_stack([*columns, np.ones(n)])


def problems(rng: Azar) -> Iterator[tuple[str, tuple[Array, Array, Array]]]:
    yield "una entrada y una salida", problem(rng, with_ones(rng, 3, 1), 1)
    yield "varias salidas", problem(rng, with_ones(rng, 4, 2), 2)
    yield "matrices cuadradas", problem(rng, matrices.de_enteros(rng, 3, 3) * 1.0, 3)
    yield "matrices de enteros", problem(rng, matrices.de_enteros(rng, 5, 2), 3)
    yield "más pesos que observaciones", problem(rng, matrices.de_rango(rng, 2, 4), 3)
    yield "columnas dependientes", problem(rng, matrices.de_rango(rng, 5, 3, 2), 2)
    yield "una sola observación", problem(rng, with_ones(rng, 1, 2), 2)
    yield "muchas observaciones", problem(rng, rng.normal(1, 2, (14, 4)), 2)
    yield "pesos enteros y entradas con decimales", with_integer_weights(rng, 4, 2)


def with_integer_weights(rng: Azar, n: int, outputs: int) -> tuple[Array, Array, Array]:
    X, Z, W = problem(rng, rng.normal(1, 2, (n, 2)).round(1), outputs)
    return X, Z, W.astype(int)


def rate(rng: Azar, X: Array, low: float = 0.3, high: float = 0.8) -> float:
    """A learning rate that reads well, with η·σ₁² between about `low` and `high`."""
    return float(f"{rng.uniform(low, high) / np.linalg.norm(X, 2) ** 2:.2g}")


def stray_factors(Z: Array) -> set[float]:
    """What the delta rule gets multiplied by when it is taken from another book's error."""
    return {top / bottom for top in (0.5, 1, 2) for bottom in (1, len(Z), Z.size)} - {1}
