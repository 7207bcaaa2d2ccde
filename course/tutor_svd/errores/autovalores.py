"""eig and eigh: which matrix goes in, and in what order things come out."""

from tutor_svd.errores.vocabulario import *

_SORTS = ("sort", "argsort", "sorted")


def _indices(step: TraceStep) -> tuple[Any, ...]:
    index = step.inputs[1].value if step.op == "Subscript" and len(step.inputs) > 1 else ()
    return index if isinstance(index, tuple) else (index,)


def _is_from_the_end(index: Any) -> bool:
    if isinstance(index, slice):
        return bool(np.any(index.start)) or isinstance(index.step, int) and index.step < 0
    return isinstance(index, int | np.integer) and int(index) < 0


def _reads_backwards(step: TraceStep) -> bool:
    is_computed = step.op == "Subscript" and any(
        isinstance(node, ast.Sub) for node in ast.walk(step.node.slice)
    )
    is_largest = step.op in ("max", "argmax", "argpartition") and step.ndim == 0
    is_negated = step.op in (*_SORTS, *EIGEN) and any(
        s.op == "USub" for s in ancestors(step.inputs)
    )
    flips = (
        step.op in FLIPS or step.keyword("reverse") or any(map(_is_from_the_end, _indices(step)))
    )
    return bool(flips or is_computed or is_largest or is_negated)


@rule(*EIGEN, digits_only=True, shown_by=(Defecto.ORDEN,))
def unsorted(step: TraceStep, scene: MatrixScene) -> Finding | None:
    later, values = scene.after(step), (scene.parts(step) or [step])[0]
    if scene.trace.error or values.ndim != 1 or any(map(_reads_backwards, [step, *later])):
        return None
    w = values.array
    if not w.size or np.ptp(w) < 1e-9:
        return None
    if sort := next((s for s in later if s.op in _SORTS), None):
        return Finding(f"{sort.text} ordena de menor a mayor, y nada lo invierte después.", sort)
    if not (np.diff(w) > 1e-9 * abs(w).max()).any():
        return None
    listed = ", ".join(f"{value:.3g}" for value in w[:6].round(10) + 0)
    return Finding(f"Los autovalores salen como {listed}, y los usas en ese orden.")


SIN_ORDENAR = Error(
    "Autovalores sin ordenar",
    "Hacen falta de mayor a menor. eig no asegura ningún orden, y eigh, sort y argsort van de "
    "menor a mayor.",
    "2.6",
    id="autovalores-sin-ordenar",
    reglas=(unsorted,),
)
SIGMAS_SIN_ORDENAR = SIN_ORDENAR.como(
    "Valores singulares sin ordenar",
    "eigh da los autovalores de menor a mayor, y eig, sin ningún orden. Los valores singulares van "
    "de mayor a menor, cada uno con sus vectores, y los p que cuentan son los mayores.",
    "2.6",
)
SIGMA_1_NO_ES_EL_MAYOR = SIN_ORDENAR.como(
    SIGMAS_SIN_ORDENAR.nombre, "σ₁ debe ser el mayor, y cada σᵢ va con su uᵢ y su vᵢ."
)
COMPONENTES_SIN_ORDENAR = SIN_ORDENAR.como(
    "Componentes sin ordenar",
    "El primer componente es el de mayor varianza. eigh da los autovalores de menor a mayor, y "
    "eig, en cualquier orden. Cada autovector va con su autovalor.",
    "4.4",
)
ULTIMOS_COMPONENTES = SIN_ORDENAR.como(
    "Los componentes de menor varianza",
    "Has tomado los últimos componentes. eigh los ordena de menor a mayor, y la SVD, al revés.",
    "4.4",
)


@rule("eig", "eigh", digits_only=True)
def vectors_left_behind(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if len(parts := scene.parts(step)) != 2 or parts[1] not in scene.flowing:
        return None
    values, vectors = parts
    for later in scene.after(vectors):
        picks = any(not isinstance(index, slice | None) for index in _indices(later))
        if picks or _reads_backwards(later) or later.op in ("zip", "take", "list", *_SORTS):
            return None
    w = values.array
    for later in scene.after(values):
        if later.ndim == 1 and same(later.array, np.sort(w)[::-1]) and not same(later.array, w):
            fact = "Aquí cambia el orden de los autovalores, pero el de los vectores no cambia."
            return Finding(fact, later)
    return None


SIN_REORDENAR = Error(
    "Vectores sin reordenar",
    "Tienes los autovectores, pero no en el orden de sus autovalores: cada uno debe moverse con "
    "el suyo.",
    id="vectores-sin-reordenar",
    reglas=(vectors_left_behind,),
)


@rule("eig", "eigh")
def swapped_results(step: TraceStep, scene: MatrixScene) -> Finding | None:
    for vectors in scene.parts(step)[1:] if scene.trace.error else ():
        sorted_ = (s.first for s in scene.after(vectors) if s.op in _SORTS and s.first.size)
        if any(same(abs(matrix.array), abs(vectors.array)) for matrix in sorted_):
            return Finding("Ordenas la matriz de autovectores como si fueran los valores.")
    return None


VALORES_POR_VECTORES = Error(
    "Autovalores y autovectores, intercambiados",
    "eig y eigh devuelven dos cosas de formas distintas: mira cuál recibe cada nombre.",
    "2.6",
    id="autovalores-por-autovectores",
    reglas=(swapped_results,),
)


@rule("eig", shown_by=(Defecto.COMPLEJO,))
def skew_vectors(step: TraceStep, scene: MatrixScene) -> Finding | None:
    M, parts = step.first.array, scene.parts(step)
    if len(parts) != 2 or not is_symmetric(M):
        return None
    V = parts[1]
    if scene.fails_by(Defecto.COMPLEJO) and V in scene.flowing and np.iscomplexobj(V.value):
        return Finding("Aquí salen autovectores complejos.")
    if not scene.fails_by(Defecto.ORTONORMALIDAD):
        return None
    # Only if two of them that are not perpendicular are in the result, as they came out.
    for R in (part.array for part in scene.results if part.ndim == 2):
        for rows in (rows for rows in (R, R.T) if rows.shape[1] == len(M)):
            kept = V.array[:, (abs(abs(rows @ V.array) - 1) < 1e-9).any(axis=0)]
            if abs(np.triu(kept.T @ kept, 1)).max(initial=0) > 1e-6:
                return Finding("Estos autovectores no son ortonormales.")
    return None


OBLICUOS = Error(
    "Autovectores no perpendiculares",
    "Con un autovalor repetido, eig no garantiza vectores perpendiculares, ni siquiera reales. No "
    "sabe que la matriz es simétrica.",
    "2.6",
    id="autovectores-oblicuos",
    reglas=(skew_vectors,),
    cita=("eig",),
)


@rule("eig", "eigvals", shown_by=(Defecto.COMPLEJO,))
def complex_values(step: TraceStep, scene: MatrixScene) -> Finding | None:
    values = (scene.parts(step) or [step])[0]
    spoils = scene.fails_by(Defecto.COMPLEJO) and values in scene.flowing
    if spoils and is_symmetric(step.first.array) and np.iscomplex(values.value).any():
        return Finding("Aquí ya salen números complejos.")
    return None


AUTOVALORES_COMPLEJOS = Error(
    "Autovalores complejos",
    "eig no sabe que la matriz es simétrica, y el redondeo puede dejar en sus autovalores una "
    "parte imaginaria.",
    "2.6",
    id="autovalores-complejos",
    reglas=(complex_values,),
)


@rule("sqrt")
def root_of_round_off(step: TraceStep, scene: MatrixScene) -> Finding | None:
    values = step.first.array
    if not (scene.fails_by(Defecto.NO_FINITO) and step.first.size and step in scene.flowing):
        return None
    are_eigenvalues = any(s.op.startswith("eig") for s in ancestors([step]))
    if are_eigenvalues and -1e-12 * values.max() < values.min() < 0:
        return Finding(f"{step.text} recibe el valor {values.min():.2g}.")
    return None


RAIZ_NEGATIVA = Error(
    "Raíz de un autovalor negativo",
    "El redondeo deja algo como −1e-16 donde debería haber un cero. Un número negativo no tiene "
    "raíz real.",
    "2.6",
    id="raiz-de-un-redondeo-negativo",
    reglas=(root_of_round_off,),
)


@rule("eig", "eigh", needs=(TABLE,), omission=True, digits_only=True)
def separate_problems(step: TraceStep, scene: MatrixScene) -> Finding | None:
    calls = scene.find("eig", "eigh")
    vectors = [V for call in calls for V in scene.parts(call)[1:]]
    if len(vectors) != 2 or step is not calls[-1] or not scene.table.any():
        return None
    products = (s for s in scene.after(*vectors) if s.op == "MatMult")
    are_paired = any(scene.side(factor) is not None for s in products for factor in s.inputs)
    if are_paired or not scene.flowing.issuperset(vectors):
        return None
    return Finding("U y V salen de dos problemas de autovalores distintos.", step, calls[0])


SIGNOS = Error(
    "Signos sin emparejar",
    "Cada vector vale por separado, pero su signo depende del de su pareja: uᵢ debe apuntar hacia "
    "la imagen de vᵢ, y no en contra.",
    "1.7",
    id="signos-sin-emparejar",
    reglas=(separate_problems,),
)


@rule(*EIGEN)
def eigenvalues_of_the_data(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if scene.side(step.first) is not None and not is_symmetric(step.first.array):
        return Finding(f"Buscas los autovalores de {step.first.text}.")
    return None


AUTOVALORES_DE_A = Error(
    "Autovalores de A",
    "Los valores singulares no salen de los autovalores de A, que solo existen si es cuadrada, "
    "sino de los de su matriz de Gram.",
    "2.2",
    id="autovalores-de-la-propia-matriz",
    reglas=(eigenvalues_of_the_data,),
)
NO_ES_EL_AUTOVECTOR = Error(
    "No es el autovector",
    "Al multiplicar un autovector por la matriz debe salir él mismo, por su autovalor.",
    "2.1",
    id="no-es-el-autovector",
)


@rule(*DECOMPOSITIONS, needs=(TABLE,), omission=True, digits_only=True)
def averaged_gram(step: TraceStep, scene: MatrixScene) -> Finding | None:
    A, M = scene.table, step.first
    size = ratio(M.array, A.T @ A) or ratio(M.array, A @ A.T) or 1
    if size >= 1 or not any(same(size * n, c) for n in (len(A), len(A) - 1) for c in (1, 2)):
        return None
    products = (s for s in scene.after(step) if s.op == "Mult")
    if any(same(factor.array, 1 / size) for s in products for factor in s.inputs):
        return None  # it is undone
    return Finding(f"Es la matriz de Gram por {size:.3g}.", M.origin)


GRAM_REESCALADA = Error(
    "Una matriz de Gram reescalada",
    "Aquí no se promedia sobre las filas: multiplicar la matriz por un número cambia sus "
    "autovalores.",
    "2.2",
    id="gram-reescalada",
    reglas=(averaged_gram,),
)
