"""Lengths, directions and projections."""

from tutor_svd.errores.vocabulario import *

SIN_NORMALIZAR = Error(
    "Vectores sin normalizar",
    "Las direcciones son correctas, pero cada vector debe medir 1.",
    id="sin-normalizar",
)


@rule("Div")
def badly_normalised(step: TraceStep, scene: MatrixScene) -> Finding | None:
    vector, by = step.pair
    is_a_vector = vector.size > 1 and max(vector.shape) == vector.size
    if not is_a_vector or by.size != 1 or not ratio(step.array, vector.array):
        return None
    v, length = vector.array.ravel(), np.linalg.norm(step.array)
    not_lengths = (v @ v, abs(v).sum(), v.sum(), v.max(), abs(v).max(), v[abs(v).argmax()])
    if same(length, 1) or not any(same(by.array, size) for size in not_lengths):
        return None
    divisions = (s for s in scene.after(step) if s.op == "Div" and s.size)
    is_mended = any(same(np.linalg.norm(s.array), 1) for s in divisions)
    projects = scene.uses(step) & {"Mult", "MatMult"} and same(by.array, v @ v)
    if is_mended or projects:
        return None
    fact = f"Al dividir entre {by.text}, el vector queda midiendo {length:.3g}."
    return Finding(fact, step if by.origin.op == "argument" else by.origin)


MAL_NORMALIZADO = SIN_NORMALIZAR.como(
    "Vector mal normalizado",
    "Un vector queda unitario al dividirlo entre su longitud: la raíz de la suma de sus cuadrados.",
    "0.6",
    reglas=(badly_normalised,),
)


@rule("norm")
def one_norm(step: TraceStep, scene: MatrixScene) -> Finding | None:
    is_of_a_matrix = step.ndim == 0 and step.first.ndim == 2 and min(step.first.shape) > 1
    if is_of_a_matrix and step in scene.flowing:
        return Finding(f"{step.text} es un solo número.")
    return None


UNA_SOLA_NORMA = Error(
    "Una sola norma para toda la matriz",
    "Sin axis, norm junta todas las entradas en un número. Cada vector necesita su longitud.",
    "0.6",
    id="una-sola-norma",
    reglas=(one_norm,),
)
COEFICIENTE = Error(
    "El coeficiente en lugar del vector",
    "Ese número dice cuánto avanzar en una dirección. La proyección es un vector: ese avance, con "
    "su dirección.",
    "0.6",
    id="coeficiente-por-vector",
)


@rule("Sub", "store")
def bare_coefficient(step: TraceStep, scene: MatrixScene) -> Finding | None:
    vector, amount = step.first, step.last
    subtracts = isinstance(getattr(step.node, "op", None), ast.Sub)
    if step.op == "store" and not (subtracts and "[:" in step.text):
        return None
    if vector.ndim > 0 == amount.ndim and amount.origin.op in ("MatMult", "Div", "Subscript"):
        return Finding(f"Restas {amount.text}, que es un solo número.")
    return None


RESTAR_EL_COEFICIENTE = COEFICIENTE.como(
    COEFICIENTE.nombre, seccion="0.6", reglas=(bare_coefficient,)
)
