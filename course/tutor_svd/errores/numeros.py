"""NumPy: types, rounding, zeros and NaN; and slips in a formula's arithmetic."""

import operator

from tutor_svd.errores.vocabulario import *

_EXACTLY: dict[str, Any] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "MatMult": np.dot,
    "Pow": operator.pow,
}
_FLOATS_PASS = "Con los mismos números en coma flotante tu función acierta."


@rule("store", shown_by=(Defecto.LONGITUD,))
def stored_in_integers(step: TraceStep, scene: MatrixScene) -> Finding | None:
    target, others = step.first, step.inputs[1:]
    stored = [s.array for s in others if s.node is step.node.value and s.size]
    masks = [s.value for s in others if s.dtype.kind == "b"]
    has_decimals = any(abs(value - value.round()).max() > 1e-6 for value in stored)
    if not (target.dtype.kind in "iu" and has_decimals and all(mask.any() for mask in masks)):
        return None
    made = target.origin
    while made.op == "store":
        made = made.first.origin
    fact = f"{target.text} es de enteros, y pierde los decimales que guardas en él."
    return Finding(fact, step, made)


ENTEROS = Error(
    "Decimales en un array de enteros",
    "Un array de enteros no puede guardar decimales, y copy() o zeros_like() heredan su tipo.",
    "0.8",
    id="decimales-en-enteros",
    reglas=(stored_in_integers,),
)
ENTEROS_COMPROBADO = ENTEROS.como(ENTEROS.nombre, f"{_FLOATS_PASS} {ENTEROS.consejo}", "0.8")


@rule(*_EXACTLY)
def overflow(step: TraceStep, scene: MatrixScene) -> Finding | None:
    left, right = step.pair
    if step.dtype != np.uint8 or min(left.ndim, right.ndim) < 0 or "where" in scene.uses(step):
        return None
    if np.array_equal(_EXACTLY[step.op](left.array, right.array), step.array):
        return None
    return Finding(f"{step.text} se calcula en uint8, y se desborda.")


DESBORDAMIENTO = Error(
    "Desbordamiento de uint8",
    "Un uint8 solo llega de 0 a 255, y fuera de ahí da la vuelta sin avisar. Piensa en qué tipo se "
    "hace cada cuenta.",
    "0.8",
    id="desbordamiento",
    reglas=(overflow,),
)
DESBORDAMIENTO_COMPROBADO = DESBORDAMIENTO.como(
    DESBORDAMIENTO.nombre, f"{_FLOATS_PASS} {DESBORDAMIENTO.consejo}", "0.8"
)


@rule(
    *("astype", "array", "asarray", "round", "clip", "floor", "ceil", "trunc", "int"),
    *("uint8", "int32", "int64", "float16", "FloorDiv"),
    digits_only=True,
)
def lossy(step: TraceStep, scene: MatrixScene) -> Finding | None:
    is_a_count = step.ndim == 0 and step.op not in ("round", "clip") or type(step.value) is int
    if is_a_count or not step.size or step not in scene.flowing or step.first.ndim < 0:
        return None
    before = step.first.array
    if step.op == "FloorDiv" and step.last.ndim >= 0:
        before = before / step.last.array
    if np.shape(before) != step.shape:
        return None
    change, size = abs(step.array - before).max(), abs(before).max()
    if size > 0 and change > 1e-6 * size:
        return Finding(f"Aquí los valores cambian hasta en {change:.2g}.")
    return None


REDONDEAR = Error(
    "Redondear o recortar los valores",
    "Se pide el resultado tal como sale de la cuenta. Redondear, recortar o pasar a enteros es "
    "para cuando se imprime o se dibuja.",
    "0.8",
    id="redondear",
    reglas=(lossy,),
)
REDONDEO = REDONDEAR.como(
    "Demasiado redondeo",
    "Tu resultado se acerca al correcto, pero le faltan decimales. Las raíces escritas con np.sqrt "
    "no pierden ninguno.",
    reglas=(),
)
DIVISION_ENTERA = REDONDEAR.como(
    "División entera", "El operador // descarta los decimales, y aquí hacen falta.", "0.8"
)


@rule("BitXor")
def caret_as_power(step: TraceStep, scene: MatrixScene) -> Finding | None:
    """It stops on decimals. On integers it may be meant, so only an edit that mends can tell."""
    return Finding(f"{step.text} no eleva a nada.") if step.crashed else None


CIRCUNFLEJO = Error(
    "^ en lugar de **",
    "En Python, ^ no es la potencia: compara los bits de dos enteros.",
    "0.2",
    id="circunflejo-en-lugar-de",
    reglas=(caret_as_power,),
)
FLOAT_DE_UN_ARRAY = Error(
    "float() con un array",
    "float e int convierten un solo número. Para convertir todo un array, hay otro método.",
    "0.8",
    siempre_lanza("converted to Python scalars"),
    id="float-de-un-array",
    cita=("float", "int"),
)


@rule("Add", digits_only=True)
def epsilon(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if not any(user.op == "Div" and user.last.origin is step for user in scene.users[step]):
        return None
    for small, other in (step.pair, step.pair[::-1]):
        origin = small.origin
        is_fixed = origin.op in ("Constant", "eps") or origin is scene.arguments.get("rtol")
        if is_fixed and small.ndim == 0 and 0 < small.array <= 0.01 and other.size:
            least = abs(other.array[other.array != 0]).min(initial=np.inf)
            if small.array > 1e-7 * least:
                return Finding(f"{step.text} no es lo mismo que {other.text}.")
    return None


EPSILON = Error(
    "Un épsilon en el divisor",
    "Sumar un número pequeño evita dividir entre cero, pero altera también los demás cocientes. "
    "El caso nulo hay que tratarlo aparte.",
    "0.8",
    id="epsilon-en-el-divisor",
    reglas=(epsilon,),
)
DIVISOR_NULO = Error(
    "Dividir entre cero",
    "0/0 da NaN, que contagia todas las cuentas siguientes. El caso nulo hay que tratarlo aparte.",
    "0.8",
    id="dividir-entre-cero",
)


@rule("Compare")
def compared_with_nan(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if any(operand.op == "nan" for operand in step.inputs):
        return Finding(f"{step.text} da siempre lo mismo.")
    return None


COMPARAR_CON_NAN = Error(
    "Comparar con NaN",
    "NaN no es igual a nada, ni siquiera a sí mismo: == y != no sirven para encontrarlo.",
    "0.8",
    id="comparar-con-nan",
    reglas=(compared_with_nan,),
)
SIGNO_CAMBIADO = Error("Signo cambiado", "Es el opuesto de lo que se pide.", id="signo-cambiado")
SIGNO_PERDIDO = Error(
    "Perder el signo",
    "Tus valores nunca son negativos, y los que se piden pueden serlo.",
    "0.6",
    id="perder-el-signo",
)
SIN_RAIZ = Error(
    "Falta la raíz",
    "Te quedas en la suma de los cuadrados, o en su media. Lo que se pide es la raíz de la suma.",
    id="falta-la-raiz",
)
SUMA_POR_MEDIA = Error(
    "La suma en lugar de la media",
    "Tu resultado es un total, que crece con la cantidad de números, y se pide su media.",
    id="suma-por-media",
)
