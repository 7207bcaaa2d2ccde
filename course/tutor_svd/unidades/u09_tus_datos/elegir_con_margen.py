"""The one-standard-error rule."""

from tutor_svd.taller import *

SECCION = "9.5"
DEVUELVE = ("k", "liston")
PISTAS = (
    "Empieza por el error medio de cada fila. Para el listón solo hace falta una de ellas: la del "
    "mejor candidato.",
    "np.std divide entre F si no le das ddof=1. Y la fila 0 es la de k = 1.",
)


def _table(rng: Azar, excesses: Sequence[float], folds: int) -> Array:
    """Errors whose means exceed the best one's by that many of its standard errors."""
    noise = centrada(rng.normal(size=(folds, len(excesses)))).T
    margins = rng.uniform(0.3, 0.5) * np.where(np.equal(excesses, 0), 1, rng.uniform(2, 3))
    noise *= (margins * np.sqrt(folds * (folds - 1)) / norm(noise, axis=1))[:, None]
    return (rng.uniform(8, 12) + margins.min() * np.array(excesses)[:, None] + noise).round(2)


def casos(rng: Azar) -> Casos:
    yield Caso("un candidato simple que empata con el mejor", _table(rng, [4, 0.5, 0], 2))
    yield Caso("una tabla cuadrada", _table(rng, [5, 1.3, 0.8, 0], 4))
    yield Caso("un mejor candidato sin rival", _table(rng, [3, 0, 0.4], 5))
    yield Caso("un primer candidato que ya empata", _table(rng, [0.7, 2, 0, 3], 3))
    yield Caso("errores enteros", (100 * _table(rng, [6, 0.4, 0.2, 0, 1.5], 3)).astype(int))
    yield Caso("un solo candidato", _table(rng, [0], 4))
    steady = np.array([[9.0, 7, 8], [3, 3, 3], [2, 5, 8]]) + rng.integers(1, 9)
    yield Caso("un mejor candidato con el mismo error en todos los pliegues", steady)


def verificar(result: Resultado, errores: Array) -> None:
    k, bar = como_entero(result[0], "k"), como_numero(result[1], "liston")
    best, folds = min(errores, key=sum), errores.shape[1]
    margin = bar - best.mean()
    exigir(
        cerca(margin * np.sqrt(folds * (folds - 1)), norm(best - best.mean()), escala=abs(bar)),
        "El listón no es el error medio del mejor candidato más su error estándar.",
    )
    exigir(1 <= k <= len(errores), f"k debe estar entre 1 y {len(errores)}.")
    *simpler, chosen = errores[:k].mean(axis=1) - bar
    exigir(chosen <= 1e-9, "El listón está bien, pero el error medio de ese k lo supera.")
    exigir(
        min(simpler, default=1) > 0, "El listón está bien, pero hay un k menor que no lo supera."
    )


VALORES = {
    "best": lambda errores: min(errores, key=sum),
    "margin": lambda liston, best: liston - best.mean(),
}

ERRORES = (
    DESFASE.como("La fila en lugar de k").si(
        lambda vale, k: vale(k=k + 1),
        consejo="Python cuenta las filas desde 0, y la primera es la de un componente.",
    ),
    Error("El mejor, sin margen", id="minimo-sin-margen").si(
        siempre(lambda k, errores: k == errores.sum(axis=1).argmin() + 1),
        consejo="Eliges siempre el de menor error, aunque haya otro más simple bajo el listón.",
    ),
    Error("La desviación típica en lugar del error estándar", id="desviacion-por-error").si(
        lambda margin, best: cerca(margin, best.std(ddof=1)),
        consejo="Tu margen mide cuánto varía un pliegue suelto. La media de varios varía menos.",
    ),
    N_POR_N_MENOS_1.como("F en lugar de F − 1", seccion="9.5", reglas=()).si(
        lambda margin, best, n: cerca(margin * np.sqrt(n), best.std()),
        consejo="Tu margen se queda algo corto: np.std divide entre el número de pliegues, y el "
        "enunciado pide uno menos.",
    ),
    OTRO_EJE.como("Promediar los candidatos", reglas=()).si(
        lambda liston, errores, m, n: (
            any(
                cerca(liston, fold.mean() + fold.std(ddof=1) / np.sqrt(count))
                for fold in errores.T
                for count in (m, n)
            )
            or m == 1
        ),
        consejo="Has resumido cada pliegue, y hay que resumir cada candidato, que es una fila.",
    ),
    REDONDEAR,
    EPSILON,
)
