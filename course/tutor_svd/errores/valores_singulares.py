"""Singular values: s or Σ, σ or σ², and what counts as zero."""

from tutor_svd.errores.vocabulario import *

S_NO_ES_SIGMA = Error(
    "s no es Σ",
    "s es un vector, y con @ suma las columnas en lugar de estirarlas. Σ es la matriz que lo lleva "
    "en su diagonal.",
    "1.3",
    id="s-no-es-sigma",
)
SIGMA_POR_S = S_NO_ES_SIGMA.como(
    "Σ en lugar de s",
    "Como en NumPy, el segundo resultado es un vector con la diagonal de Σ, sin sus ceros.",
    "1.3",
)
SIN_SIGMAS = Error(
    "Faltan los valores singulares",
    "Los vectores solo dan direcciones: cada capa debe ir multiplicada por su σ.",
    "1.4",
    id="faltan-los-valores-singulares",
)


@rule("sum", "cumsum", "Add", "Div", "Tuple", omission=True, digits_only=True)
def unsquared(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if len(scene.spectra) != 1 or scene.spectra[0].squared:
        return None
    spectrum, operands = scene.spectra[0], step.inputs
    # Of several results, the squares go in the last: the variances, or the Frobenius error.
    if step.op == "Tuple":
        operands = [s for s in scene.results[1:][-1:] if s is step.last and s.ndim == 1]
    elif len(scene.task.returns) > 1 and step not in ancestors(scene.results[-1:]):
        return None
    squaring = ("Pow", "norm", "Mult", "MatMult", "hypot", "var")
    if "sum" not in step.op and any(s.op in squaring for s in scene.after(spectrum.step)):
        return None
    for bare in filter(spectrum.holds, operands):
        if bare.array.any() and not same(bare.array, bare.array**2):
            return Finding(f"En {bare.text} hay valores singulares, sin elevar al cuadrado.")
    return None


SIGMA_SIN_CUADRADO = Error(
    "σ en lugar de σ²",
    "Los valores singulares son longitudes, y tanto la energía como la varianza van con sus "
    "cuadrados.",
    id="sigma-sin-cuadrado",
    reglas=(unsquared,),
)
X_ACTUA_DOS_VECES = SIGMA_SIN_CUADRADO.como(
    SIGMA_SIN_CUADRADO.nombre,
    "En un paso X actúa dos veces, al predecir y al corregir, y por eso σ va al cuadrado.",
    "6.3",
    reglas=(unsquared,),
)


@rule("Pow", "sqrt", digits_only=True)
def wrong_power(step: TraceStep, scene: MatrixScene) -> Finding | None:
    base = step.first
    if len(scene.spectra) != 1 or not scene.spectra[0].holds(base):
        return None
    if same(step.array, base.array) or not base.array.any():
        return None
    if scene.spectra[0].squared:
        if same(step.array, base.array**2):
            return Finding(f"{base.text} ya es proporcional a σ², y lo elevas al cuadrado.")
    elif step.op == "sqrt" and scene.lists(SIGMA_SIN_CUADRADO):
        return Finding(f"En {base.text} ya hay valores singulares, y les sacas la raíz.")
    return None


OTRA_POTENCIA = Error(
    "Confundir σ con σ²",
    "La SVD de los datos da los σ. Descomponer su matriz de Gram o de covarianzas da valores que "
    "ya son proporcionales a σ².",
    "2.2",
    id="otra-potencia-de-sigma",
    reglas=(wrong_power,),
)


@rule(*EIGEN, omission=True, digits_only=True)
def unrooted(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if len(scene.spectra) != 1 or not scene.spectra[0].squared:
        return None
    is_rooted = any(s.op in ("sqrt", "Pow", "norm", "diag") for s in scene.after(step))
    if is_rooted or not any(map(scene.spectra[0].holds, scene.results)):
        return None
    return Finding("Devuelves estos autovalores como si fueran σ.")


SIGMA_AL_CUADRADO = Error(
    "σ² en lugar de σ",
    "Esos son los autovalores de la matriz de Gram. Los valores singulares son sus raíces.",
    "2.2",
    id="sigma-al-cuadrado",
    reglas=(unrooted,),
)


@rule("Compare", "isclose")
def absolute_threshold(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if not scene.spectra or len(step.inputs) < 2:
        return None
    spectrum, (values, limit) = scene.spectra[0], step.inputs[:2]
    if values.origin.op in ("Constant", "argument"):
        values, limit = limit, values
    if limit.origin.op in ("max", "maximum"):  # a floor under a relative threshold
        limit = next((s for s in limit.origin.inputs if same(s.array, limit.array)), limit)
    is_fixed = limit.ndim == 0 and all(s.ndim < 1 for s in ancestors([limit]))
    are_values = values.size and not isinstance(values.value, int)
    if not (is_fixed and are_values and spectrum.step in ancestors([values])):
        return None
    roots = np.sqrt(abs(spectrum.values)) if spectrum.squared else spectrum.values
    found = abs(values.array).ravel()
    sigmas = np.sqrt(found) if spectrum.squared and spectrum.holds(values) else found
    are_known = np.isclose(sigmas[:, None], [*roots, 0], rtol=1e-9, atol=0).any(axis=1).all()
    bar = 1e-8 if step.op == "isclose" else float(limit.array)
    comparison = getattr(step.node, "ops", [None])[0]
    if not are_known or bar == 0 and isinstance(comparison, ast.Lt | ast.GtE):
        return None  # `w < 0` looks for negative round-off, not for small values
    null = scene.given.get("rtol", 1e-6 if spectrum.squared else 1e-10) * roots.max()
    for misjudged in found[(found > bar) != (sigmas > null)]:
        fact = f"Con σ₁ = {roots.max():.2g}, {step.text} clasifica mal el valor {misjudged:.2g}."
        return Finding(fact, limit, limit.origin)
    return None


UMBRAL_ABSOLUTO = Error(
    "Umbral absoluto",
    "Un cero calculado casi nunca es exacto, y lo que es pequeño depende de la escala de la "
    "matriz: el umbral debe ser relativo a σ₁.",
    "1.6",
    id="umbral-absoluto",
    reglas=(absolute_threshold,),
)


def noise_edge(scene: MatrixScene) -> float:
    return scene.given["tau"] * np.sqrt(scene.table.shape).sum()


@rule("Compare", needs=(TABLE, "tau"))
def other_edge(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if not scene.spectra or scene.spectra[0].squared:
        return None
    edge = noise_edge(scene)
    for values, limit in (step.pair, step.pair[::-1]):
        is_limit = limit.ndim == 0 and limit.array > 0 and not scene.spectra[0].holds(limit)
        if is_limit and scene.spectra[0].holds(values) and not same(limit.array, edge, 1e-6):
            fact = f"Comparas con {limit.array:.4g}, y el umbral vale {edge:.4g}."
            return Finding(fact, step, limit.origin)
    return None


OTRO_UMBRAL_DE_RUIDO = Error(
    "Otro umbral",
    "El umbral es el del enunciado, que depende de τ y de los dos lados de la matriz.",
    "3.7",
    id="otro-umbral-de-ruido",
    reglas=(other_edge,),
)


@rule("Div", "inv", "Pow", shown_by=(Defecto.ORTONORMALIDAD,))
def null_divisor(step: TraceStep, scene: MatrixScene) -> Finding | None:
    divisor = step.last if step.op == "Div" else step.first
    inverts = step.op != "Pow" or step.last.ndim == 0 and step.last.array < 0
    if not (scene.spectra and inverts and divisor.size) or step.op == "inv" and divisor.ndim != 2:
        return None
    spectrum = scene.spectra[0]
    later = scene.after(spectrum.step)
    if divisor not in later or any(s.op in ("Compare", "isclose") for s in later):
        return None
    least = abs(divisor.array.diagonal() if step.op == "inv" else divisor.array).min()
    top = abs(spectrum.values).max() ** (0.5 if spectrum.squared else 1)
    if least > scene.given.get("rtol", 1e-6) * top:
        return None
    return Finding(f"Aquí se invierte un valor que es {least:.2g}, sin haberlo descartado.")


SIGMA_NULO = Error(
    "División entre σ = 0",
    "Si el rango no es completo, algún valor singular es cero, o casi cero por el redondeo. Esos "
    "no se pueden invertir: hay que tratarlos aparte.",
    "2.5",
    id="division-entre-sigma-nulo",
    reglas=(null_divisor,),
)
FALTAN_LOS_NULOS = Error(
    "Faltan las capas nulas",
    "Siempre hay p = min(m, n) valores singulares, con sus vectores, aunque algunos valgan cero.",
    "2.5",
    id="faltan-las-capas-nulas",
)
CEROS_DE_RELLENO = Error(
    "Sobran los ceros de relleno",
    "La matriz de Gram grande tiene más autovalores que valores singulares tiene A. Los que "
    "sobran son ceros.",
    "2.3",
    id="ceros-de-relleno",
)
MATRIZ_NULA = Error(
    "La matriz nula",
    "Solo fallas con la matriz de ceros. Su umbral es 0 y ningún σ lo supera: el rango es 0, y "
    "hace falta una base del espacio entero.",
    id="matriz-nula",
)
K_CERO = Error(
    "El caso k = 0",
    "Sin ninguna capa se descarta todo: la aproximación es la matriz m × n de ceros, y el error, "
    "la norma de la propia matriz.",
    id="caso-k-0",
)


@rule("Compare", "searchsorted", needs=("s", "umbral"))
def other_than_energy(step: TraceStep, scene: MatrixScene) -> Finding | None:
    squares, threshold = scene.given["s"] ** 2, scene.given["umbral"]
    shares = np.cumsum([0, *squares]) / squares.sum()
    limits = [s for s in step.inputs if scene.arguments["umbral"] in ancestors([s], digits)]
    others = [s for s in step.inputs if s not in limits and s.origin.op != "Constant" and s.size]
    if len(limits) != 1 or len(others) != 1:
        return None
    (limit,), (other,) = limits, others
    is_share = (abs(other.array.reshape(-1, 1) - shares).min(axis=1) < 1e-9).all()
    if same(limit.array, threshold, 1e-6):
        fact = f"{other.text} no es la energía acumulada."
        return None if is_share else Finding(fact, step, other.origin)
    if same(limit.array, 1 - threshold, 1e-6) and is_share and 0 < other.array.max() < 1:
        return Finding(f"Comparas la energía conservada con {limit.text}.")
    return None


NO_ES_LA_ENERGIA = Error(
    "Otra cosa frente al umbral",
    "El umbral es para la fracción de la energía total que reúnen, juntas, las k primeras capas.",
    "3.5",
    id="no-es-la-energia",
    reglas=(other_than_energy,),
)
COCIENTE_DE_NORMAS = NO_ES_LA_ENERGIA.como(
    "Cociente de normas", "Te sobra una raíz: la energía compara las normas al cuadrado.", "3.5"
)
