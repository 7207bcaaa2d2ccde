"""Many steps: the loop with its two ways of stopping, and mini-batches."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import choca_por_entradas
from tutor_svd.graficos.gradiente import dibujar_errores
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, entre

from .problems import (
    FACTOR_ORDER,
    Array,
    Rng,
    problem,
    rate,
    stray_factors,
    undoes_batches,
    with_ones,
)


def _residuals(X: Array, first: Array, eta: float, steps: int) -> Array:
    """Each step of the delta rule multiplies the residual by I − ηXXᵀ."""
    shrink, history = np.eye(len(X)) - eta * X @ X.T, [first]
    for _ in range(steps):
        history.append(shrink @ history[-1])
    return np.array(history)


@dataclass
class _Run:
    """What an answer returned, beside what it was given."""

    W: Array
    errors: Array
    X: Array
    Z: Array
    W0: Array
    eta: float
    tol: float
    max_iter: int

    @property
    def steps(self) -> int:
        return len(self.errors) - 1

    def residuals(self, steps: int, factor: float = 1) -> Array:
        return _residuals(self.X, self.Z - self.X @ self.W0, factor * self.eta, steps)

    def weights_took(self, steps: int, factor: float = 1) -> bool:
        pushes = self.X.T @ self.residuals(steps, factor)[:steps].sum(axis=0)
        return cerca(self.W, self.W0 + factor * self.eta * pushes)

    def errors_start_at(self, step: int, factor: float = 1) -> bool:
        """Whether the errors are `factor` times the true ones, from that step on."""
        squares = self.residuals(self.steps + step)[step : len(self.errors) + step] ** 2
        return cerca(self.errors, factor * squares.mean(axis=(1, 2)))

    def is_sound(self) -> bool:
        """Whether all is right, except perhaps the moment of stopping."""
        return self.steps >= 0 and self.errors_start_at(0) and self.weights_took(self.steps)

    def stepped_with(self, factors: set[float]) -> bool:
        counts = {self.steps, self.steps + 1} - {-1, 0}
        return any(self.weights_took(count, factor) for count in counts for factor in factors)

    def repeats_first_step(self) -> bool:
        push = self.eta * self.X.T @ self.residuals(0)[0]
        counts = (count for count in (self.steps, self.steps + 1) if count > 1)
        return any(cerca(self.W, self.W0 + count * push) for count in counts)

    def errors_lag(self) -> bool:
        late = np.square(self.residuals(self.steps))[[0, *range(self.steps)]].mean(axis=(1, 2))
        return self.steps > 0 and self.weights_took(self.steps) and cerca(self.errors, late)

    def rescales_errors(self) -> bool:
        factors = {c * n for c in (0.5, 1) for n in (1, self.Z.shape[1], self.Z.size)} - {1}
        rooted = replace(self, errors=self.errors**2)
        return self.weights_took(self.steps) and (
            any(self.errors_start_at(0, c) for c in factors)
            or any(rooted.errors_start_at(0, c) for c in (1, self.Z.size))
        )

    def restarts_from_w0(self) -> bool:
        """Whether each step is taken from W0, with the first residual or with the latest."""
        V = self.W0
        for _ in range(self.steps):
            V = self.W0 + self.eta * self.X.T @ (self.Z - self.X @ V)
        return self.steps > 1 and (self.weights_took(1) or cerca(self.W, V))

    def repeats_first_error(self) -> bool:
        flat = cerca(self.errors, np.full(len(self.errors), self.errors[0]))
        return self.steps > 1 and flat and self.weights_took(self.steps)

    def stopped_when_flat(self) -> bool:
        flat = np.abs(np.diff(self.errors)) <= self.tol
        return self.is_sound() and flat[-1] and not flat[:-1].any()


def _run(condition: Callable[[_Run], Any]) -> Sintoma:
    return cumple(lambda r, *given: condition(_Run(np.array(r[0]), np.array(r[1]), *given)))


_NEEDLESS_STEP = _run(lambda run: run.is_sound() and run.steps == 1 and run.errors[0] <= run.tol)


def _descent_case(
    rng: Rng, kind: str, X: Array, outputs: int, steps: int, limit: int, swings: bool = False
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


def _descent_cases(rng: Rng) -> Iterator[Caso]:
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


def _check_descent(
    result: Any, X: Array, Z: Array, W0: Array, eta: float, tol: float, max_iter: int
) -> None:
    W, errors = como_array(result[0], "W", W0.shape), como_array(result[1], "errores", (None,))
    run = _Run(W, errors, X, Z, W0, eta, tol, max_iter)
    exigir(len(errors), "errores está vacío, y debería contener al menos el error de W0.")
    first, last = (np.linalg.norm(Z - X @ V) ** 2 / Z.size for V in (W0, W))
    exigir(last <= first * (1 + 1e-8), "El error sube: tus pesos finales son peores que W0.")
    exigir(cerca(errors[0], first), "errores[0] no es el error cuadrático medio de W0.")
    exigir(
        cerca(errors[-1], last, escala=first), "errores[-1] no es el error de la W que devuelves."
    )
    exigir(
        run.steps <= max_iter,
        f"Con max_iter = {max_iter}, la longitud de errores no puede pasar de {max_iter + 1}, y "
        f"es {len(errors)}.",
    )
    exigir(np.all(errors[:-1] > tol), "Sigues dando pasos cuando el error ya es como mucho tol.")
    exigir(
        errors[-1] <= tol or run.steps == max_iter,
        "Te detienes antes de tiempo: el error aún supera tol y no has dado max_iter pasos.",
    )
    exigir(run.weights_took(run.steps), "W no es el resultado de esos pasos de la regla delta.")
    exigir(run.errors_start_at(0), "Los errores intermedios no son los de los pesos de cada paso.")


def _draw_curve(title: str) -> Callable[..., None]:
    return lambda axes, result, *given: dibujar_errores(axes, result[1], title)


def _stops_at_once(attempts: Sequence[Intento]) -> bool:
    inverted = _run(lambda run: run.is_sound() and (run.steps == 0) == (run.errors[0] > run.tol))
    return all(attempt.fallo for attempt in attempts) and inverted(attempts)


def _returns_in_the_loop(attempts: Sequence[Intento]) -> bool:
    # Where the loop's body is never finished, such an answer returns nothing.
    returned = [attempt for attempt in attempts if attempt.registro.value is not None]
    one_step = _run(lambda run: run.is_sound() and run.steps == 1)
    return one_step(returned) and not _NEEDLESS_STEP(returned)


DESCENSO = Ejercicio(
    "descenso_gradiente",
    _descent_cases,
    _check_descent,
    devuelve=("W", "errores"),
    pistas=(
        "Antes del bucle, copia W0 en un array de decimales y empieza la lista errores con su "
        "error. Si ese error ya es como mucho tol, no hay que dar ningún paso.",
        "En cada vuelta, por este orden: decide si debes parar, calcula el residuo con los pesos "
        "actuales, da el paso y anota el error de los pesos nuevos.",
        "Prueba tu función con max_iter = 0 y con max_iter = 1. Debe devolver uno y dos errores.",
    ),
    errores=(
        ErrorTipico(
            "Pasos cuesta arriba",
            "Una curva que sube desde el primer paso con una tasa pequeña delata un signo "
            "cambiado: con el residuo Z − XW, la corrección se suma.",
            "5.4",
            _run(lambda run: run.stepped_with({-1, *(-c for c in stray_factors(run.Z))})),
            _draw_curve("Tu error sube en lugar de bajar"),
        ),
        ErrorTipico(
            "Un residuo que no se actualiza",
            "Repites siempre el primer paso. El residuo depende de los pesos, así que hay que "
            "calcularlo de nuevo dentro del bucle, con la W de ese momento.",
            "5.4",
            _run(_Run.repeats_first_step),
            _draw_curve("Tu curva, con el mismo paso una y otra vez"),
        ),
        ErrorTipico(
            "Volver siempre a W0",
            "Des los pasos que des, acabas a un solo paso de W0. Cada vuelta debe partir de los "
            "pesos que dejó la anterior.",
            "5.4",
            _run(_Run.restarts_from_w0),
        ),
        ErrorTipico(
            "Ceros al final de errores",
            "Has reservado sitio para todos los pasos y has parado antes. Devuelve solo la parte "
            "que has rellenado.",
            "5.4",
            _run(
                lambda run: (
                    run.errors[-1] == 0
                    and replace(run, errors=np.trim_zeros(run.errors, "b")).is_sound()
                )
            ),
        ),
        ErrorTipico(
            "Un factor de más",
            "Tus pasos van en la buena dirección, pero con otra longitud: la regla delta no lleva "
            "ningún 2 ni se divide por el número de datos.",
            "5.3",
            _run(lambda run: run.stepped_with(stray_factors(run.Z))),
        ),
        ErrorTipico(
            "Falta el error inicial",
            "Tu lista empieza tras el primer paso. Anota el error de W0 antes del bucle.",
            "5.4",
            _run(lambda run: run.errors_start_at(1) and run.weights_took(run.steps + 1)),
        ),
        ErrorTipico(
            "Falta el error del último paso",
            "Mides el error antes de mover los pesos, y el de los pesos finales queda sin anotar.",
            "5.4",
            _run(lambda run: run.errors_start_at(0) and run.weights_took(run.steps + 1)),
        ),
        ErrorTipico(
            "Errores con un paso de retraso",
            "El error de W0 aparece dos veces: tras cada paso anotas el del residuo antiguo. "
            "Calcúlalo con los pesos nuevos.",
            "5.4",
            _run(_Run.errors_lag),
        ),
        ErrorTipico(
            "Otro error en lugar del medio",
            "Los pasos son correctos, pero en errores va la media de los cuadrados de todos los "
            "residuos: su suma dividida por Z.size, sin ½ y sin raíz.",
            "5.3",
            _run(_Run.rescales_errors),
        ),
        ErrorTipico(
            "Un paso de más o de menos",
            "max_iter cuenta pasos, no errores: tras max_iter pasos, la lista tiene max_iter + 1 "
            "entradas. Revisa el límite de tu bucle.",
            "5.4",
            _run(lambda run: run.is_sound() and abs(run.steps - run.max_iter) == 1),
        ),
        ErrorTipico(
            "No parar en max_iter",
            "Sigues hasta alcanzar la tolerancia, y con otros datos podrías no acabar nunca. Solo "
            "se continúa si el error supera tol y, además, quedan pasos.",
            "5.4",
            _run(lambda run: run.is_sound() and run.steps > run.max_iter + 1),
        ),
        ErrorTipico(
            "No parar en la tolerancia",
            "Agotas siempre los max_iter pasos. Compara el último error con tol en cada vuelta.",
            "5.4",
            _run(lambda run: run.is_sound() and run.steps == run.max_iter),
        ),
        ErrorTipico(
            "Un paso que no hacía falta",
            "W0 ya cumplía la tolerancia. Compruébala antes de dar el paso, y con <=: un error "
            "igual a tol también vale.",
            "5.4",
            _NEEDLESS_STEP,
        ),
        ErrorTipico(
            "Parar cuando el error cambia poco",
            "Comparas con tol la diferencia entre dos errores seguidos. Es otro criterio posible, "
            "pero aquí se compara el propio error.",
            "5.4",
            lambda attempts: (
                _run(_Run.stopped_when_flat)(attempts) and not _NEEDLESS_STEP(attempts)
            ),
        ),
        ErrorTipico(
            "Devolver los pesos iniciales",
            "Los errores son correctos, pero los pesos que devuelves son W0, y no los del último "
            "paso.",
            "5.4",
            _run(lambda run: run.steps > 0 and run.errors_start_at(0) and run.weights_took(0)),
        ),
        ErrorTipico(
            "Medir siempre el error de W0",
            "Los pesos avanzan, pero tu lista repite el primer error. Calcúlalo con los pesos "
            "nuevos.",
            "5.4",
            _run(_Run.repeats_first_error),
        ),
        ErrorTipico(
            "Solo el último error",
            "El segundo resultado es la lista entera, con el error inicial y el de cada paso.",
            "5.4",
            _run(lambda run: run.errors.ndim == 0 and run.W.shape == run.W0.shape),
        ),
        ErrorTipico(
            "La condición de parada, al revés",
            "Paras sin dar ningún paso justo cuando el error supera tol, que es cuando hay que "
            "seguir.",
            "5.4",
            entre(lambda *arguments: arguments[-1] > 0, _stops_at_once),
        ),
        ErrorTipico(
            "Falta la tasa",
            "Sumas ΔW entera, y solo se avanza la fracción η.",
            "5.2",
            _run(lambda run: run.stepped_with({1 / run.eta})),
        ),
        FACTOR_ORDER,
        ErrorTipico(
            "El return, dentro del bucle",
            "Das un paso correcto y terminas. Comprueba la sangría: el último return va después "
            "del bucle.",
            "0.1",
            _returns_in_the_loop,
        ),
    ),
)


def _batch_cases(rng: Rng) -> Iterator[Caso]:
    for kind, X, outputs, size in (
        ("dos lotes iguales", with_ones(rng, 4, 1), 1, 2),
        ("un último lote más pequeño", with_ones(rng, 5, 1), 1, 3),
        ("lotes de una observación", with_ones(rng, 3, 2), 2, 1),
        ("matrices de enteros", matrices.de_enteros(rng, 7, 2), 2, 3),
        ("un lote que abarca justo todos los datos", matrices.de_rango(rng, 3, 3), 3, 3),
        ("un lote mayor que los datos", matrices.de_rango(rng, 3, 4), 2, 5),
        ("muchos lotes", rng.normal(1, 2, (int(rng.integers(17, 20)), 3)), 2, 4),
    ):
        yield Caso(kind, *problem(rng, X, outputs), rate(rng, X, 0.2, 0.4), size)


def _check_epoch(result: Any, X: Array, Z: Array, W: Array, eta: float, tam: int) -> None:
    exigir(
        undoes_batches(como_array(result, "los pesos", W.shape), X, Z, W, eta, tam),
        "Esos no son los pesos que quedan tras dar, por orden, un paso con cada lote.",
    )


def _visits(starts: Callable[[int, int], Any]) -> Sintoma:
    return cumple(
        lambda V, X, Z, W, eta, tam: undoes_batches(V, X, Z, W, eta, tam, starts(len(X), tam))
    )


def _scales_by(factor: Callable[[Array], float]) -> Sintoma:
    return cumple(lambda V, X, Z, W, eta, tam: undoes_batches(V, X, Z, W, eta, tam, None, factor))


def _takes(rows: Callable[[int, int], list[Array]]) -> Sintoma:
    """One step for each of these groups of rows, given their number and `tam`."""

    def condition(V: Any, X: Array, Z: Array, W: Array, eta: float, tam: int) -> bool:
        for batch in rows(len(X), tam):
            W = W + eta * X[batch].T @ (Z[batch] - X[batch] @ W)
        return cerca(V, W)

    return cumple(condition)


def _slices_longer_by(extra: int) -> Sintoma:
    return _takes(lambda n, size: [np.arange(n)[i : i + size + extra] for i in range(0, n, size)])


MINILOTES = Ejercicio(
    "epoca_minilotes",
    _batch_cases,
    _check_epoch,
    devuelve=("W_nueva",),
    pistas=(
        "range admite un tercer argumento, el salto. ¿En qué fila empieza cada lote?",
        "Una rebanada que se pasa del final no da error: se queda con las filas que haya. Corta "
        "X y Z por el mismo sitio, y usa en cada lote los pesos que dejó el anterior.",
    ),
    errores=(
        ErrorTipico(
            "El último lote se pierde",
            "Tu bucle termina antes de agotar las filas. Las últimas también dan su paso, aunque "
            "formen un lote más pequeño.",
            "5.8",
            alguno(
                _visits(lambda n, size: range(0, n - size + 1, size)),
                _visits(lambda n, size: range(0, n - size, size)),
                _visits(lambda n, size: range(0, n - 1, size)),
            ),
        ),
        ErrorTipico(
            "Un residuo que no se actualiza",
            "Todos tus lotes usan los pesos del principio, y eso equivale a un solo paso con todos "
            "los datos. Cada lote debe medir su residuo con los pesos que dejó el anterior.",
            "5.8",
            cumple(lambda V, X, Z, W, eta, tam: undoes_batches(V, X, Z, W, eta, len(X))),
        ),
        ErrorTipico(
            "Solo cuenta un lote",
            "Tu resultado es el de un único paso. Comprueba que el return queda fuera del bucle, "
            "que los dos extremos de la rebanada avanzan y que cada vuelta parte de los pesos de "
            "la anterior.",
            "5.8",
            alguno(_visits(lambda n, size: [0]), _visits(lambda n, size: range(0, n, size)[-1:])),
        ),
        ErrorTipico(
            "Todos los datos en cada paso",
            "Das un paso por lote, pero con X y Z enteras. Usa solo las filas de ese lote.",
            "5.8",
            cumple(
                lambda V, X, Z, W, eta, tam: undoes_batches(
                    V, X, Z, W, eta, len(X), [0 for _ in range(0, len(X), tam)]
                )
            ),
        ),
        ErrorTipico(
            "Promediar dentro del lote",
            "Muchas bibliotecas dividen por el tamaño del lote, pero la regla delta solo suma.",
            "5.8",
            alguno(
                _scales_by(lambda batch: 1 / len(batch)),
                _scales_by(lambda batch: 2 / len(batch)),
                _scales_by(lambda batch: 2 / batch.size),
                cumple(lambda V, X, Z, W, eta, tam: undoes_batches(V, X, Z, W, eta / tam, tam)),
            ),
        ),
        ErrorTipico(
            "Pasos cuesta arriba",
            "Con el residuo Z − XW, la corrección de cada lote se suma.",
            "5.2",
            _scales_by(lambda batch: -1),
        ),
        ErrorTipico(
            "Lotes que se solapan",
            "Cada lote tuyo empieza una fila después que el anterior, y debe empezar tam filas "
            "después.",
            "5.8",
            alguno(
                _visits(lambda n, size: range(n)),
                _visits(lambda n, size: range(n // size)),
                _visits(lambda n, size: range(math.ceil(n / size))),
            ),
        ),
        ErrorTipico(
            "Una fila de más o de menos",
            "Una rebanada no incluye su extremo final: de i a i + tam hay justo tam filas.",
            "0.2",
            alguno(_slices_longer_by(1), _slices_longer_by(-1)),
        ),
        ErrorTipico(
            "Repartir con array_split",
            "np.array_split recibe el número de lotes y los hace lo más iguales posible. Aquí "
            "todos tienen tam filas, salvo quizá el último.",
            "5.8",
            alguno(
                _takes(lambda n, size: np.array_split(np.arange(n), size)),
                _takes(lambda n, size: np.array_split(np.arange(n), math.ceil(n / size))),
            ),
        ),
        ErrorTipico(
            "Un lote mal cortado",
            "Cada observación viaja con su salida: corta las mismas filas de X y de Z.",
            "5.8",
            choca_por_entradas(lambda X, Z, W, eta, tam: (Z.shape, Z[:tam].shape)),
        ),
    ),
)
