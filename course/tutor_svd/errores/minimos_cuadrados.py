"""Least squares, with a penalty and without."""

from tutor_svd.errores.vocabulario import *


@rule("inv", "solve", needs=(TABLE,))
def normal_equations(step: TraceStep, scene: MatrixScene) -> Finding | None:
    M, A = step.first, scene.table
    is_gram = M.ndim == 2 and any(same(M.array, G, 1e-6) for G in (A.T @ A, A @ A.T))
    if is_gram and np.linalg.cond(M.array) > 1e6:
        return Finding(f"{M.text} es singular o está muy mal condicionada.")
    return None


ECUACIONES_NORMALES = Error(
    "Ecuaciones normales",
    "Formar la matriz de Gram eleva al cuadrado el número de condición, y sin rango completo no "
    "tiene inversa.",
    "6.5",
    id="ecuaciones-normales",
    reglas=(normal_equations,),
)


@rule("Add", "Sub", needs=(TABLE, "alfa"))
def other_penalty(step: TraceStep, scene: MatrixScene) -> Finding | None:
    X, alfa = scene.table, scene.given["alfa"]
    sources = ancestors([step])
    if not alfa or scene.arguments["alfa"] not in sources or step not in scene.flowing:
        return None
    for gram in (X.T @ X, X @ X.T):
        if any(same(s.array, gram) for s in step.inputs):
            if same(step.array, gram + alfa * np.eye(len(gram))):
                return None
            edited = [s for s in scene.find("store") if s in sources]
            fact = f"{step.text} no añade justo alfa a cada entrada de la diagonal."
            return Finding(fact, step, *edited)
    sigmas = np.linalg.svd(X, compute_uv=False)
    is_denominator = any(same(s.array, sigmas**power) for s in step.inputs for power in (1, 2))
    is_right = same(step.array, sigmas**2 + alfa) or same(step.array, sigmas + alfa / sigmas)
    if is_denominator and not is_right:
        return Finding(f"{step.text} no es el denominador del filtro.")
    return None


OTRA_PENALIZACION = Error(
    "Otra penalización",
    "La penalización es alfa · ‖w‖², igual para todos los pesos y sin más factores. Mira a qué se "
    "suma alfa al anular el gradiente.",
    "6.6",
    id="otra-penalizacion",
    reglas=(other_penalty,),
)
