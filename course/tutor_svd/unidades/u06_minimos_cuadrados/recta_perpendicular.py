"""The line with the least perpendicular residuals."""

from tutor_svd.graficos.minimos_cuadrados import dibujar_recta
from tutor_svd.taller import *

SECCION = "6.8"
DEVUELVE = ("pendiente", "ordenada")
HITOS = HITOS_DEL_PCA
PISTAS = (
    "La recta pasa por el punto medio de la nube. Si lo llevas al origen, ¿qué vector de la SVD da "
    "su dirección?",
    "Una recta con dirección (a, b) sube b por cada a que avanza. Con la pendiente y un punto de "
    "la recta ya puedes despejar la ordenada.",
)


def _cloud(rng: Azar, n: int, degrees: float, width: float = 0.4) -> Array:
    """Points away from the origin, whose main axis makes about that angle."""
    angle = np.radians(degrees + rng.uniform(-6, 6))
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    scores = np.linalg.qr(centrada(rng.normal(size=(n, 2))))[0] * [1, width] * 3 * np.sqrt(n)
    return scores @ axes + rng.uniform([4, 14], [9, 19])


def casos(rng: Azar) -> Casos:
    yield Caso("una nube que sube", _cloud(rng, 6, 30).round(1))
    yield Caso("una nube que baja", _cloud(rng, 6, -30).round(1))
    yield Caso("una nube que sube muy deprisa", _cloud(rng, 7, 70))
    yield Caso("una nube que baja muy deprisa", _cloud(rng, 7, -70))
    yield Caso("coordenadas enteras", (5 * _cloud(rng, 8, 55)).astype(int))
    yield Caso("puntos alineados", _cloud(rng, 4, -20, width=0))
    yield Caso("solo dos puntos", _cloud(rng, 2, 25, width=0))
    # A routine may return a symmetric Vt for many clouds, which would hide a missing transpose.
    for degrees in (20, 65, -25, -60):
        yield Caso("una nube de muchos puntos", _cloud(rng, 20, degrees))
    # Symmetric about both axes, so x and y have no covariance at all.
    corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * [rng.integers(3, 8), 1.0]
    yield Caso("una nube horizontal", corners + rng.integers(9, 30, 2))
    level = np.column_stack([rng.permutation(9)[:4], np.full(4, rng.integers(1, 20))]) * 1.0
    yield Caso("puntos sobre una recta horizontal", level)


def _is_main_axis(direction: Any, P: Array) -> bool:
    """Whether no direction spreads the rows of P more than this one."""
    unit = np.asarray(direction) / norm(direction)
    return cerca(P.T @ (P @ unit), norm(P, 2) ** 2 * unit, 1e-7)


def verificar(result: Resultado, P: Array) -> None:
    slope, intercept = como_numero(result[0], "pendiente"), como_numero(result[1], "ordenada")
    exigir(
        _is_main_axis([1, slope], centrada(P)),
        "Con otra pendiente, las distancias perpendiculares serían menores.",
    )
    x, y = P.mean(axis=0)
    exigir(
        cerca(slope * x + intercept, y, 1e-7, abs(y) + abs(slope * x)),
        "La pendiente es correcta, pero la recta no pasa por el punto medio de la nube.",
    )


# With a horizontal cloud, a slip that turns the line gives no slope at all.
_slanted = filtro(lambda Xc: abs(Xc[:, 0] @ Xc[:, 1]) > 1e-9)
VALORES = {
    "factores": lambda Xc: svd(Xc),  # U, s and Vt are the centred cloud's
    "a": lambda pendiente: pendiente,
    "b": lambda ordenada: ordenada,
    "size": lambda a: abs(a),
    "right_slope": lambda a, Xc: _is_main_axis([1, a], Xc),
    "x": lambda P: P[:, 0].mean(),
    "y": lambda P: P[:, 1].mean(),
    "slips": lambda a, x, y: (y + a * x, x - a * y, a * x - y, y - x / a),
}

ERRORES = (
    Error("Residuos verticales", id="residuos-verticales").si(
        lambda P, a, Xc: cerca(Xc[:, 0] @ Xc @ [a, -1], 0, 1e-7, P.var(0).sum()),
        consejo="Esa es la recta de regresión, que mide las distancias en vertical y sale más "
        "tendida.",
        dibujo=dibujar_recta,
    ),
    SIN_CENTRAR.si(lambda P, a: _is_main_axis([1, a], P), dibujo=dibujar_recta),
    Error("La dirección más corta", id="direccion-mas-corta").si(
        _slanted(lambda a, Xc: _is_main_axis([-a, 1], Xc)),
        consejo="Has seguido v₂, que es perpendicular a la recta: la nube se extiende según v₁. "
        "Con autovalores, recuerda que eigh los da de menor a mayor, y eig, sin ordenar.",
        dibujo=dibujar_recta,
    ),
    COCIENTE_INVERTIDO.como("La pendiente, invertida").si(
        _slanted(lambda a, Xc: _is_main_axis([a, 1], Xc)),
        consejo="La pendiente es lo que sube y dividido por lo que avanza x, y no al revés.",
        dibujo=dibujar_recta,
    ),
    Error(
        "La pendiente, con el signo cambiado", seccion="1.3", id="pendiente-con-el-signo-cambiado"
    ).si(
        lambda a, Xc: _is_main_axis([1, -a], Xc),
        consejo="Suele pasar al tomar una columna de Vt en lugar de una fila, o al quitar los "
        "signos con abs. El cociente de las entradas de v₁ no depende del signo que elija NumPy.",
        dibujo=dibujar_recta,
    ),
    Error("La ordenada de la nube centrada", id="ordenada-de-la-nube-centrada").si(
        lambda b, right_slope, y: right_slope and (cerca(b, 0) or cerca(b, y)),
        consejo="Centrar mueve el origen, y al terminar hay que deshacerlo: cuando x vale su "
        "media, la recta debe dar la media de y.",
        dibujo=dibujar_recta,
    ),
    Error("La ordenada, mal despejada", id="ordenada-mal-despejada").si(
        lambda b, right_slope, slips: right_slope and any(cerca(b, slip, 1e-6) for slip in slips),
        consejo="La pendiente es correcta. La recta debe pasar por el punto medio de la nube.",
    ),
    DATOS_TRANSFORMADOS.como("Estandarizar los puntos").si(
        lambda a: cerca(abs(a), 1),
        consejo="Con las dos coordenadas estandarizadas, la pendiente siempre es 1 o −1. Cambiar "
        "la escala de un eje cambia qué es perpendicular.",
    ),
    OTRA_MEDIA.si(lambda P, a: _is_main_axis([1, a], P - P.mean())),
    U_Y_V.como("U en lugar de V").si(
        da("size", lambda U: abs(U[1, 0] / U[0, 0])),
        consejo="u₁ tiene una entrada por punto. La dirección de la recta vive en el plano, y "
        "tiene una por coordenada.",
    ),
    Error("Una entrada de v₁ como pendiente", id="entrada-de-v1-como-pendiente").si(
        da("size", lambda Vt: abs(Vt[0, 0]), lambda Vt: abs(Vt[0, 1])),
        consejo="v₁ dice cuánto se avanza en x y cuánto en y. Una sola de las dos cosas no dice "
        "cuánto se inclina la recta.",
    ),
    *EN_UN_PCA,
    *AL_CALCULAR,
)
