"""Gradient descent with a rate and a number of steps that the student has to choose."""

from tutor_svd.graficos.estilo import AZUL, subindice
from tutor_svd.taller import *

SECCION = "8.4"
DEVUELVE = ("W",)
PROHIBIDO = (
    *("lstsq", "pinv", "solve", "inv", "sklearn"),
    *("svd con vectores", "eig", "eigh", "qr", "cholesky"),  # each solves it with no descent
)
PISTAS = (
    "Ninguna tasa fija sirve a la vez para entradas grandes y diminutas. ¿Qué número de X decide a "
    "partir de qué tasa diverge el descenso?",
    "Con la tasa segura de la sección 8.4 y un número de condición de 10, la dirección más lenta "
    "conserva en cada paso el 99 % de su fallo. ¿Cuántos pasos la dejan en casi nada?",
)
_ALLOWED_EXCESS = 1e-4


def _problem(
    rng: Azar, n: int, d: int, q: int, condition: float, size: float
) -> tuple[Array, Array]:
    """Inputs with that condition number, and classes that depend on its weakest direction too."""
    U = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, d - 1))]))[0]
    s = size * np.sqrt(n) * np.geomspace(condition, 1, d)
    ranks = (U[:, -1] + 0.5 * U[:, 1]).argsort().argsort()
    return U * s @ matrices.ortogonal(rng, d), np.eye(q)[ranks * q // n]


def casos(rng: Azar) -> Casos:
    yield Caso("una tabla pequeña", *_problem(rng, 6, 2, 2, 3, 1))
    X, Z = _problem(rng, 12, 3, 3, 5, 40)
    yield Caso("una tabla de enteros grandes", X.round().astype(int), Z.astype(int))
    yield Caso("unas entradas diminutas", *_problem(rng, 12, 3, 2, 4, 0.002))
    yield Caso("un número de condición cercano a 10", *_problem(rng, 40, 5, 2, 9.5, 1))
    yield Caso("diez salidas y un cuenco redondo", *_problem(rng, 60, 8, 10, 1, 1))


def _shortfall(W: Any, X: Array, Z: Array) -> Array:
    """The part of the residual that better weights would remove, one row for each direction."""
    return svd(X, full_matrices=False)[0].T @ (Z - X @ np.asarray(W))


def verificar(result: Resultado, X: Array, Z: Array) -> None:
    W = como_array(result, "W", (X.shape[1], Z.shape[1]))
    excess = np.sum(_shortfall(W, X, Z) ** 2) / Z.size
    exigir(
        excess <= _ALLOWED_EXCESS,
        f"El ECM de tus pesos supera al mínimo en {excess:.2g}, y se admite {_ALLOWED_EXCESS:g}.",
    )


def _draw_shortfall(axes: Any, W: Any, X: Array, Z: Array) -> None:
    left = norm(_shortfall(W, X, Z), axis=1) / norm(_shortfall(0 * np.asarray(W), X, Z), axis=1)
    axes.bar([f"v{subindice(i + 1)}" for i in range(len(left))], 100 * left, color=AZUL)
    axes.set(xlabel="Dirección, de mayor a menor σ", ylabel="Fallo inicial que queda (%)")


def _is_straight(W: Array, X: Array, Z: Array) -> bool:
    """Whether W is many times the first step."""
    times = np.sum(X.T @ Z * W) / norm(X.T @ Z) ** 2
    return times * norm(X, 2) ** 2 > 2 and cerca(W, times * X.T @ Z, 1e-9)


def _fails_by(*outcomes: str) -> Sintoma:
    return salvo(
        _STALE, lambda attempts: {a.valores["outcome"] for a in attempts if a.fallo} == {*outcomes}
    )


def _outcome(W: Array, X: Array, Z: Array) -> str:
    """What a descent from zero must have done to end at W."""
    if W.shape != (X.shape[1], Z.shape[1]):
        return "other"
    if not W.any():
        return "other"
    if not abs(W).max() < 1e100:
        return "diverges"
    start, end = _shortfall(0 * W, X, Z), _shortfall(W, X, Z)
    # A descent multiplies each direction's row by a number of its own.
    kept = np.sum(start * end, axis=1) / np.sum(start * start, axis=1)
    if not cerca(end, kept[:, None] * start, 1e-6, float(norm(start) + norm(end))):
        return "other"
    if cerca(abs(kept[0]), 1, 1e-9) and abs(kept[1:]).max() < 0.5:
        return "bounces"
    if abs(kept).max() <= 1:
        return "short" if kept.min() > -1e-6 else "other"
    return "diverges"


# In a round bowl the first step also points at the minimum, so every case must agree.
_STALE = siempre(_is_straight)
VALORES = {"outcome": _outcome, "q": lambda Z: Z.shape[1]}

ERRORES = (
    Error("El descenso diverge", id="descenso-diverge").si(
        _fails_by("diverges"),
        consejo="Tus pesos son peores que los ceros de partida. O los pasos van cuesta arriba, o "
        "la tasa supera la frontera que marca σ₁.",
    ),
    Error("El descenso se queda corto", id="descenso-se-queda-corto").si(
        _fails_by("short"),
        consejo="El error baja, pero la dirección de σ_min no ha llegado. O das pocos pasos (¿está "
        "el return fuera del bucle?), o tu tasa queda muy por debajo de la frontera que marca σ₁.",
        dibujo=_draw_shortfall,
    ),
    Error("Una tasa que no se adapta a los datos", id="tasa-que-no-se-adapta-a-los-datos").si(
        _fails_by("diverges", "short"),
        consejo="Con unas tablas diverges y con otras te quedas corto. La frontera de la tasa "
        "cambia con la escala de cada X: ¿cómo depende de σ₁?",
    ),
    Error("La tasa, justo en el límite", id="tasa-justo-en-el-limite").si(
        alguna_vez(lambda outcome: outcome == "bounces"),
        consejo="Con η = 2/σ₁², el fallo en la primera dirección se multiplica por −1 en cada "
        "paso: rebota para siempre.",
        dibujo=_draw_shortfall,
    ),
    RESIDUO_VIEJO.si(_STALE),
    UNOS_DE_MAS.si(lambda r, q, n: r.shape == (n + 1, q)),
    Error("Pesos iniciales con otra forma", seccion="5.3", id="pesos-iniciales-con-otra-forma").si(
        choca_por_entradas(lambda Z, m: (Z.shape, (m,))),
        choca_por_entradas(lambda Z, m: (Z.shape, (m, 10))),
        choca_en_producto(lambda q, n: (n, q)),
        consejo="W tiene una fila por cada columna de X y una columna por cada columna de Z, que "
        "no siempre son diez.",
    ),
    Error("Filas donde van columnas", seccion="5.3", id="filas-donde-van-columnas").si(
        choca_en_producto(lambda X: X.T.shape),
        consejo="Multiplicas X por una matriz de n filas. X solo puede multiplicar a una de d "
        "filas, como W; los residuos tienen una por imagen.",
    ),
    FORMA_SIN_PARENTESIS,
    NO_LINEAL,
    SUMA_ARRASTRADA,
    *AL_CALCULAR,
)
