"""One step of the delta rule, with pencil and paper."""

from tutor_svd.taller import *

from ._common import is_downhill, stray_factors

SECCION = "5.3"
DEVUELVE = ("R", "delta", "W1")
ENUNCIADO = {"X": (None, 2), "Z": (None, 2), "W0": (2, 2), "eta": ()}
PISTAS = (
    "Empieza por las predicciones XW₀, que tienen la forma de Z. Cada residuo es lo observado "
    "menos lo predicho.",
    "La entrada (j, k) de ΔW es el producto escalar de la columna j de X por la columna k de R. "
    "Por eso la fila del sesgo contiene las sumas de los residuos.",
)


def verificar(result: Resultado, X: Array, Z: Array, W0: Array, eta: Array) -> None:
    R, delta = como_array(result[0], "R", Z.shape), como_array(result[1], "delta", W0.shape)
    W1 = como_array(result[2], "W1", W0.shape)
    exigir(cerca(X @ W0 + R, Z), "Al sumar tus residuos a las predicciones XW₀ no sale Z.")
    exigir(is_downhill(delta, X, Z, W0), "Los residuos son correctos, pero ΔW no lo es.")
    exigir(cerca(W1 - W0, eta * delta), "Los residuos y ΔW son correctos, pero W₁ no lo es.")


def admitir(X: Array, Z: Array, **_: Array) -> None:
    exigir(len(X) == len(Z) and all(X[:, 1] == 1), "X debe acabar en unos, uno por fila de Z.")


VALORES = {
    "descends": lambda X, Z, W0: lambda D, tolerance=1e-7: is_downhill(D, X, Z, W0, tolerance),
    "gaps": lambda R, delta, W1, X, Z, W0, eta: (
        X @ W0 + R - Z,
        delta - X.T @ R,
        W1 - W0 - eta * delta,
    ),
    "wrong_entries": lambda gaps: [np.sum(abs(gap) > 1e-8) for gap in gaps],
}

ERRORES = (
    SIGNO_CAMBIADO.como("El residuo, al revés", seccion="5.1").si(
        lambda R, X, Z, W0: cerca(X @ W0 - R, Z),
        consejo="El residuo es lo observado menos lo predicho: positivo si el modelo se queda "
        "corto.",
    ),
    TRASPUESTA.como("ΔW traspuesta").si(
        lambda delta, descends: descends(delta.T) and not descends(delta),
        consejo="ΔW se ordena como W: una fila por cada columna de X y una columna por cada "
        "salida.",
    ),
    Error("La tasa, dentro de ΔW", seccion="5.2", id="tasa-dentro-de-delta-w").si(
        lambda delta, eta, descends: descends(delta / eta) and eta != 1,
        consejo="ΔW es solo la dirección. La tasa se aplica después, al calcular W₁.",
    ),
    CUESTA_ARRIBA.si(lambda vale, W1, W0: vale(W1=2 * W0 - W1)),
    SIN_TASA.si(lambda vale: vale(eta=1)),
    SOLO_LA_CORRECCION.si(lambda vale, W1, W0: vale(W1=W0 + W1)),
    Error("El gradiente en lugar de ΔW", id="gradiente-en-lugar-de-delta-w").si(
        lambda R, delta, X, Z, W0, descends: cerca(X @ W0 + R, Z) and descends(-delta),
        consejo="Tu ΔW tiene el signo cambiado: el gradiente apunta cuesta arriba, y la "
        "corrección, cuesta abajo.",
    ),
    FACTOR_DE_MAS.si(
        lambda delta, Z, descends: any(descends(delta / c, 0.01) for c in stray_factors(Z))
    ),
    SALIDAS_POR_RESIDUOS.si(lambda delta, X, Z, W0: W0.any() and is_downhill(delta, X, Z, 0 * W0)),
    Error("Un desliz en una cuenta", id="desliz-en-una-cuenta").si(
        lambda wrong_entries: next(filter(None, wrong_entries)) == 1,
        consejo="En la primera matriz que falla solo hay una entrada equivocada. Repasa sus "
        "cuentas, con cuidado en los signos.",
    ),
)
