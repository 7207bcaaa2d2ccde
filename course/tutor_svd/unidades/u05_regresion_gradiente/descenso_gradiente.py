"""The loop, with its two ways of stopping."""

from dataclasses import dataclass
from itertools import accumulate

from tutor_svd.graficos.gradiente import dibujar_errores
from tutor_svd.taller import *

from ._common import FACTOR_ORDER, LOOP_ACCURACY, problem, rate, stray_factors, with_ones

SECCION = "5.4"
DEVUELVE = ("W", "errores")
HITOS = HITOS_DEL_DESCENSO
PISTAS = (
    "Antes del bucle, copia W0 en un array de decimales y empieza la lista errores con su error. "
    "Si ese error ya es como mucho tol, no hay que dar ningún paso.",
    "En cada vuelta, por este orden: decide si debes parar, calcula el residuo con los pesos "
    "actuales, da el paso y anota el error de los pesos nuevos.",
    "Prueba tu función con max_iter = 0 y con max_iter = 1. Debe devolver uno y dos errores.",
)


def _descent_case(
    rng: Azar, kind: str, X: Array, outputs: int, steps: int, limit: int, swings: bool = False
) -> Caso:
    """A run whose error meets `tol` after exactly `steps` steps, and not narrowly.

    Every tolerance can be met, so that an answer which forgets `max_iter` does not hang.
    """
    while True:
        _, Z, W0 = problem(rng, X, outputs)
        eta = rate(rng, X, 1.3, 1.6) if swings else rate(rng, X, 0.1, 0.25)
        errors = np.square(_residuals(X, Z - X @ W0, eta, steps)).mean(axis=(1, 2))
        tol = float(f"{errors[-2:].mean():.6g}")
        if errors[-2] - errors[-1] > 1e-4 * errors[0]:
            part = "recorrido" if limit < steps else "parada"
            return Caso(kind, X, Z, W0, eta, tol, limit, parte=part)


def _residuals(X: Array, first: Array, eta: float, steps: int) -> Array:
    """Each step of the delta rule multiplies the residual by I − ηXXᵀ."""
    shrink = np.eye(len(X)) - eta * X @ X.T
    return np.array(list(accumulate(range(steps), lambda R, _: shrink @ R, initial=first)))


def casos(rng: Azar) -> Casos:
    def shapes() -> Iterator[tuple[str, Array, int]]:
        yield "una entrada y una salida", with_ones(rng, 3, 1), 1
        yield "varias salidas", matrices.de_enteros(rng, 4, 3) * 1.0, 2
        yield "matrices de enteros", matrices.de_enteros(rng, 3, 3), 3
        yield "más pesos que observaciones", matrices.de_rango(rng, 3, 4, 2), 2

    for kind, X, outputs in shapes():
        limit = int(rng.integers(4, 8))
        yield _descent_case(rng, kind, X, outputs, limit + 4, limit)
    X = matrices.de_rango(rng, 6, 3)
    yield _descent_case(rng, "una tasa que hace oscilar los pesos", X, 2, 6, 3, swings=True)
    yield _descent_case(rng, "max_iter = 0", with_ones(rng, 3, 1), 1, 4, 0)
    for kind, X, outputs in shapes():
        yield _descent_case(rng, kind, X, outputs, int(rng.integers(4, 10)), 40)
    X, _, W0 = problem(rng, with_ones(rng, 4, 1), 1)
    size = int(rng.integers(1, 4))
    # Four equal squares: however their mean is computed, there is no rounding.
    Z = X @ W0 + size * np.ones((4, 1))
    for kind, tol in (
        ("ya cumplen la tolerancia", size**2 + 1),
        ("dan justo el error tol", size**2),
    ):
        yield Caso(
            f"unos pesos iniciales que {kind}", X, Z, W0, rate(rng, X), tol, 40, parte="parada"
        )


@dataclass
class _Run:
    """What an answer returned, beside what it was given."""

    W: Array
    errors: Array
    X: Array
    Z: Array
    W0: Array
    eta: float
    accuracy: float = 1e-8

    def residuals(self, steps: int, factor: float = 1) -> Array:
        return _residuals(self.X, self.Z - self.X @ self.W0, factor * self.eta, steps)

    def took(self, steps: int, factor: float = 1) -> bool:
        pushes = self.X.T @ self.residuals(steps, factor)[:steps].sum(axis=0)
        return steps >= 0 and cerca(self.W, self.W0 + factor * self.eta * pushes, self.accuracy)

    def lists(self, errors: Array, first: int = 0) -> bool:
        """Whether these are the errors from that step on."""
        squares = self.residuals(first + len(errors) - 1)[first:] ** 2
        return cerca(errors, squares.mean(axis=(1, 2)), self.accuracy)

    def stepped_with(self, *factors: float) -> bool:
        counts = {len(self.errors) - 1, len(self.errors)} - {-1, 0}
        return any(self.took(count, factor) for count in counts for factor in factors)


def verificar(
    result: Resultado, X: Array, Z: Array, W0: Array, eta: float, tol: float, max_iter: int
) -> None:
    W, errors = como_array(result[0], "W", W0.shape), como_array(result[1], "errores", (None,))
    run, steps = _Run(W, errors, X, Z, W0, eta, LOOP_ACCURACY), len(errors) - 1
    exigir(len(errors), "errores está vacío, y debería contener al menos el error de W0.")
    first, last = (norm(Z - X @ V) ** 2 / Z.size for V in (W0, W))
    exigir(last <= first * (1 + 1e-8), "El error sube: tus pesos finales son peores que W0.")
    exigir(
        cerca(errors[0], first, 1e-7),
        "errores[0] no es el error cuadrático medio de W0.",
        Defecto.VALOR_INICIAL,
    )
    exigir(
        cerca(errors[-1], last, 1e-7, first), "errores[-1] no es el error de la W que devuelves."
    )
    exigir(
        steps <= max_iter,
        f"Con max_iter = {max_iter}, la longitud de errores no puede pasar de {max_iter + 1}, y "
        f"es {len(errors)}.",
    )
    exigir(np.all(errors[:-1] > tol), "Sigues dando pasos cuando el error ya es como mucho tol.")
    exigir(
        errors[-1] <= tol or steps == max_iter,
        "errores acaba antes de tiempo: el último aún supera tol, y no recoge max_iter pasos.",
    )
    exigir(run.took(steps), "W no es el resultado de esos pasos de la regla delta.")
    exigir(run.lists(errors), "Los errores intermedios no son los de los pesos de cada paso.")


def _rescales_errors(run: _Run, errores: Array, Z: Array) -> bool:
    factors = {c * count for c in (0.5, 1) for count in (1, Z.shape[1], Z.size)} - {1}
    rooted = any(run.lists(errores**2 / c) for c in (1, Z.size))
    return run.took(len(errores) - 1) and (rooted or any(run.lists(errores / c) for c in factors))


def _restarts_from_w0(run: _Run, steps: int) -> bool:
    """Whether each step is taken from W0, with the first residual or with the latest."""
    V = run.W0
    for _ in range(steps):
        V = run.W0 + run.eta * run.X.T @ (run.Z - run.X @ V)
    return steps > 1 and (run.took(1) or cerca(run.W, V))


def _draw_curve(title: str) -> Formula:
    return lambda axes, result, *given: dibujar_errores(axes, result[1], title)


_NEEDLESS_STEP = caso_limite(lambda errores, tol, one_step: one_step and errores[0] <= tol)
VALORES = {
    "run": lambda W, errores, X, Z, W0, eta: _Run(W, errores, X, Z, W0, eta),
    "steps": lambda errores: len(errores) - 1,
    "moved": lambda run, steps: run.took(steps),
    # All is right, except perhaps when it stops.
    "sound": lambda errores, run, moved: moved and run.lists(errores),
    "pushes": lambda X, Z, W0, eta, steps: [
        W0 + i * eta * X.T @ (Z - X @ W0) for i in (steps, steps + 1) if i > 1
    ],
    "flat": lambda errores, tol: np.flatnonzero(abs(np.diff(errores)) <= tol).tolist(),
    "inverted": lambda errores, tol, steps: (steps == 0) == (errores[0] > tol),
    "one_step": lambda steps, sound: sound and steps == 1,
}

ERRORES = (
    CUESTA_ARRIBA.si(
        lambda Z, run: run.stepped_with(-1, *(-c for c in stray_factors(Z))),
        consejo="Una curva que sube desde el primer paso con una tasa pequeña delata un signo "
        "cambiado: tu corrección aleja las predicciones de Z.",
        dibujo=_draw_curve("Tu error sube en lugar de bajar"),
    ),
    RESIDUO_VIEJO.si(
        lambda W, pushes: any(cerca(W, push) for push in pushes),
        dibujo=_draw_curve("Tu curva, con el mismo paso una y otra vez"),
    ),
    BUCLE_QUE_NO_AVANZA.como("Volver siempre a W0").si(
        _restarts_from_w0,
        consejo="Des los pasos que des, acabas a un solo paso de W0. Cada vuelta debe partir de "
        "los pesos que dejó la anterior.",
    ),
    Error("Ceros al final de errores", id="ceros-al-final-de-errores").si(
        lambda vale, errores: errores[-1] == 0 and vale(errores=np.trim_zeros(errores, "b")),
        consejo="Has reservado sitio para todos los pasos y has parado antes. Los ceros que quedan "
        "no son errores de ningún paso.",
    ),
    FACTOR_DE_MAS.si(lambda Z, run: run.stepped_with(*stray_factors(Z))),
    SIN_ERROR_INICIAL.si(
        lambda errores, run, steps: run.took(steps + 1) and (steps < 0 or run.lists(errores, 1)),
        consejo="Tu lista empieza tras el primer paso. La primera entrada debe ser el error de W0.",
    ),
    Error("Falta el error del último paso", id="falta-el-error-del-ultimo-paso").si(
        lambda errores, run, steps: run.took(steps + 1) and (steps < 0 or run.lists(errores)),
        consejo="Mides el error antes de mover los pesos, y el de los pesos finales queda sin "
        "anotar.",
    ),
    Error("Errores con un paso de retraso", id="errores-con-un-paso-de-retraso").si(
        lambda errores, run, steps, moved: steps > 0 and moved and run.lists(errores[1:]),
        consejo="El error de W0 aparece dos veces: tras cada paso anotas el del residuo antiguo. "
        "Al cambiar los pesos, el residuo también cambia.",
    ),
    OTRO_ERROR.si(
        _rescales_errors,
        consejo="Los pasos son correctos, pero en errores va la media de los cuadrados de todos "
        "los residuos, sin ½ y sin raíz.",
    ),
    DESFASE.como("Un paso de más o de menos").si(
        lambda max_iter, steps, sound: sound and abs(steps - max_iter) == 1,
        consejo="max_iter cuenta pasos, no errores: tras max_iter pasos, la lista tiene max_iter + "
        "1 entradas. Revisa el límite de tu bucle.",
    ),
    Error("No parar en max_iter", id="no-parar-en-max-iter").si(
        lambda max_iter, steps, sound: sound and steps > max_iter + 1,
        consejo="Sigues hasta alcanzar la tolerancia, y con otros datos podrías no acabar nunca. "
        "Solo se continúa si el error supera tol y, además, quedan pasos.",
    ),
    Error("No parar en la tolerancia", id="no-parar-en-la-tolerancia").si(
        lambda max_iter, steps, sound: sound and steps == max_iter,
        consejo="Agotas siempre los max_iter pasos, aunque el error ya haya llegado a tol.",
    ),
    Error("Un paso que no hacía falta", id="paso-que-no-hacia-falta").si(
        _NEEDLESS_STEP,
        consejo="W0 ya cumplía la tolerancia. Mira cuándo la compruebas, y recuerda que un error "
        "igual a tol también vale.",
    ),
    OTRA_PARADA.como("Parar cuando el error cambia poco").si(
        salvo(_NEEDLESS_STEP, lambda steps, sound, flat: sound and flat == [steps - 1]),
        consejo="Comparas con tol la diferencia entre dos errores seguidos. Es otro criterio "
        "posible, pero aquí se compara el propio error.",
    ),
    RESULTADO_PERDIDO.como("Devolver los pesos iniciales").si(
        lambda errores, run, steps: steps > 0 and run.lists(errores) and run.took(0),
        consejo="Los errores son correctos, pero los pesos que devuelves son W0, y no los del "
        "último paso.",
    ),
    Error("Medir siempre el error de W0", id="medir-siempre-el-error-de-w0").si(
        lambda errores, steps, moved: steps > 1 and moved and np.ptp(errores) < 1e-8 * errores[0],
        consejo="Los pesos avanzan, pero tu lista repite el primer error. Cada entrada debe medir "
        "los pesos de ese momento.",
    ),
    Error("Solo el último error", id="solo-el-ultimo-error").si(
        lambda W, errores, W0: errores.ndim == 0 and W.shape == W0.shape,
        consejo="El segundo resultado es la lista entera, con el error inicial y el de cada paso.",
    ),
    Error("La condición de parada, al revés", id="condicion-de-parada-al-reves").si(
        entre(lambda max_iter: max_iter > 0, siempre(lambda sound, inverted: sound and inverted)),
        consejo="Paras sin dar ningún paso justo cuando el error supera tol, que es cuando hay que "
        "seguir.",
    ),
    SIN_TASA.si(lambda eta, run: run.stepped_with(1 / eta)),
    FACTOR_ORDER,
    SIN_EXTERIOR,
    AZAR,
    NO_LINEAL,
    SUMA_ARRASTRADA,
    DATOS_TRANSFORMADOS,
    *AL_CALCULAR,
)
