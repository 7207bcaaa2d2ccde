"""Tables of data: along which axis, with whose statistics, centred or not."""

from tutor_svd.errores.vocabulario import *

_STATISTICS = ("mean", "nanmean", "std", "var")
_SCALES = ("norm", "max", "min", "ptp")


def _along_another_axis(step: TraceStep, scene: MatrixScene, per_row: bool) -> Finding | None:
    """A summary of the table that does not give one number per row, or per column, as it should."""
    side = scene.side(step.first)
    if side is None or min(scene.table.shape) < 2 or step not in scene.flowing or not step.size:
        return None
    if step.size == 1:
        return Finding(f"{step.text} da un solo número para toda la tabla.")
    axis = step.keyword("axis", 2 if step.op == "norm" else 1)
    if not isinstance(axis, int) or ((axis + side) % 2 == 1) == per_row:
        return None
    return Finding(f"{step.text} da un número por cada {'columna' if per_row else 'fila'}.")


@rule(*_STATISTICS, needs=(TABLE,))
def wrong_axis(step: TraceStep, scene: MatrixScene) -> Finding | None:
    if step.op == "std" and scene.lists(DATOS_TRANSFORMADOS) and not scene.has("estandarizar"):
        return None  # no axis would mend it, as the exercise does not standardise
    return _along_another_axis(step, scene, per_row=False)


@rule(*_STATISTICS, *_SCALES, needs=(TABLE,))
def not_by_rows(step: TraceStep, scene: MatrixScene) -> Finding | None:
    return _along_another_axis(step, scene, per_row=True)


@rule("norm", needs=(TABLE,))
def lengths_of_rows(step: TraceStep, scene: MatrixScene) -> Finding | None:
    return _along_another_axis(step, scene, per_row=False)


#: Where a mean or a deviation is asked for each column.
OTRO_EJE = Error(
    "El eje equivocado",
    "Las filas son observaciones y las columnas, variables. El eje que indicas en axis es el que "
    "desaparece; sin axis desaparecen los dos.",
    "0.2",
    id="eje-equivocado",
    reglas=(wrong_axis,),
)
OTRO_EJE_POR_FILAS = OTRO_EJE.como(OTRO_EJE.nombre, seccion="0.2", reglas=(not_by_rows,))
OTRO_EJE_DE_LA_NORMA = OTRO_EJE.como(OTRO_EJE.nombre, seccion="0.2", reglas=(lengths_of_rows,))
OTRA_MEDIA = OTRO_EJE.como(
    "Centrar con otra media",
    "Has usado la media de cada fila, o la de toda la tabla. Cada variable se centra con la media "
    "de su columna.",
    "4.2",
)
MEDIAS_DE_FILAS = OTRO_EJE.como(
    "Medias de las filas",
    "Has promediado cada observación, mezclando variables distintas. Hace falta una media por "
    "columna: el eje que debe desaparecer es el de las filas.",
    "4.2",
)
UNA_SOLA_MEDIA = OTRO_EJE.como(
    "Una sola media para toda la tabla",
    "Sin axis, mean promedia todas las entradas a la vez. Cada columna necesita la suya.",
    "4.2",
)


@rule("median", "nanmedian", digits_only=True)
def median(step: TraceStep, scene: MatrixScene) -> Finding | None:
    return Finding(f"El resultado depende de {step.text}.") if step in scene.flowing else None


MEDIANA = Error(
    "La mediana en lugar de la media",
    "La mediana es el valor central. La media, que es lo que se pide, depende de todos.",
    "0.2",
    id="mediana-por-media",
    reglas=(median,),
)


@rule("mean", "nanmean")
def mean_of_gaps(step: TraceStep, scene: MatrixScene) -> Finding | None:
    values = step.first
    if not values.size or np.ma.isMaskedArray(values.value) or step not in scene.flowing:
        return None
    has_markers = (values.array == -99).any() and step.keyword("where") is None
    if has_markers or step.op == "mean" and np.isnan(values.array).any():
        return Finding(f"{values.text} todavía tiene huecos.")
    return None


HUECOS_EN_LA_MEDIA = Error(
    "Los huecos entran en la media",
    "Un hueco no es una lectura: hay que dejarlo fuera antes de promediar.",
    "0.2",
    id="huecos-en-la-media",
    reglas=(mean_of_gaps,),
)


@rule(*DECOMPOSITIONS, needs=(TABLE,), digits_only=True)
def uncentred(step: TraceStep, scene: MatrixScene) -> Finding | None:
    X, M = scene.table, step.first
    if M.ndim != 2 or same(scene.centred, X, 1e-6):
        return None
    forms = [X, X.T, X.T @ X, X @ X.T] if M.shape[0] == len(X) else [X, X.T, X.T @ X]
    if not any(ratio(M.array, form) for form in forms):
        return None
    is_gram = M.shape[0] == M.shape[1] and not same(M.array, X)
    fact = f"{M.text} sale de los datos sin restarles su media."
    return Finding(fact, step, M.origin if is_gram else step)


SIN_CENTRAR = Error(
    "Sin centrar",
    "Tus direcciones son las de la tabla tal cual: la primera apunta del origen hacia la nube, en "
    "vez de seguir su forma. Los ejes que se buscan pasan por el centro de la nube.",
    "4.2",
    id="sin-centrar",
    reglas=(uncentred,),
)


@rule("MatMult", needs=(TABLE,), digits_only=True)
def projected_uncentred(step: TraceStep, scene: MatrixScene) -> Finding | None:
    tables = [T for name, T in scene.given.items() if name.startswith("X")]
    mean = scene.given.get("media", scene.table.mean(axis=0))
    is_mean_projected = any(same(o.array, mean) for s in scene.find("MatMult") for o in s.inputs)
    if is_mean_projected or not mean.any() or step not in scene.flowing:
        return None
    for data, axes in (step.pair, step.pair[::-1]):
        is_raw = any(same(data.array, T) or same(data.array, T.T) for T in tables)
        if is_raw and scene.layout(axes):
            return Finding(f"Proyectas {data.text} sin centrar.")
    return None


PROYECTAR_SIN_CENTRAR = SIN_CENTRAR.como(
    "Sin restar la media",
    "Las puntuaciones se miden desde la media del ajuste, también las de los datos nuevos.",
    "4.6",
    reglas=(projected_uncentred,),
)
SIN_RESTAR_LA_MEDIA = PROYECTAR_SIN_CENTRAR.como(
    "Falta restar la media",
    "Alguna de tus tablas sigue sin centrar. Las dos se miden desde el mismo origen, la media del "
    "entrenamiento.",
)
MEDIA_TRAS_CENTRAR = Error(
    "La media de los datos ya centrados",
    "Esa media siempre es cero. La que se pide es la de X, que permite deshacer el centrado y hará "
    "falta con los datos nuevos.",
    id="media-tras-centrar",
)
MEDIA_SUMADA = Error(
    "Sumar la media en lugar de restarla",
    "A las entradas se les resta la media, y ese signo menos llega hasta el sesgo.",
    id="media-sumada",
)


@rule(*_STATISTICS, "svd", "cov", needs=(TABLE,))
def fitted_on_new_data(step: TraceStep, scene: MatrixScene) -> Finding | None:
    # An exercise that is given a fitted mean has only new rows.
    name = scene.table_name if scene.has("media") else "X_nuevo"
    if not (name and scene.has(name) and step in scene.flowing):
        return None
    new, argument = scene.given[name], scene.arguments[name]
    if argument not in ancestors([step]):
        return None
    forms = [new, new.T, new - new.mean(axis=0), *(new.T if step.first.ndim == 1 else ())]
    forms += [np.vstack([scene.table, new]), np.vstack([new, scene.table])]
    if any(same(step.first.array, form) for form in forms):
        return Finding(f"{step.text} se calcula con las filas de {argument.text}.")
    return None


AJUSTAR_CON_LOS_NUEVOS = Error(
    "Estadísticas de los datos nuevos",
    "Todo lo que se ajusta sale solo de los datos de entrenamiento, y se aplica tal cual a los "
    "nuevos.",
    "4.6",
    id="ajustar-con-los-datos-nuevos",
    reglas=(fitted_on_new_data,),
)
MEDIA_DE_LOS_NUEVOS = AJUSTAR_CON_LOS_NUEVOS.como(
    "La media de los datos nuevos",
    "Los centras con su propia media, y así borras lo que tienen de distinto: una fila sola daría "
    "siempre cero. El origen de los ejes quedó fijado en el ajuste.",
    "4.6",
)
FUGA = AJUSTAR_CON_LOS_NUEVOS.como(
    "Fuga: las filas nuevas entran en el ajuste",
    "Has ajustado con las dos tablas juntas. Las filas que sirven para evaluar no deben influir en "
    "nada de lo que se aprende.",
    "8.7",
)


@rule(
    *("Sub", "Div", "store", "corrcoef", "Subscript"),
    *("hstack", "column_stack", "concatenate", "append", "insert"),
    needs=(TABLE,),
)
def unasked_preparation(step: TraceStep, scene: MatrixScene) -> Finding | None:
    X, M, ones = scene.table, step.array, np.ones((len(scene.table), 1))
    if step.ndim != 2 or step not in scene.flowing or scene.given.get("estandarizar") or same(M, X):
        return None
    is_centred = ratio(M, scene.centred)
    if step.op == "corrcoef" or ratio(M, scene.centred / X.std(axis=0)) and not is_centred:
        return Finding("Aquí cada variable queda dividida por su desviación típica.")
    is_by_deviation = step.op == "Div" and step.last.origin.op == "std"
    if is_by_deviation and is_centred and not scene.has("estandarizar"):
        return Finding("Aquí la tabla queda dividida por su desviación típica.")
    if same(M, np.hstack([X, ones])) or same(M, np.hstack([ones, X])):
        return Finding("Aquí la tabla gana una columna de unos.")
    if same(M, scene.centred) and not scene.lists(SIN_CENTRAR):
        return Finding("Aquí a cada columna se le resta su media.")
    return None


#: Centring counts as this mistake unless the exercise also lists SIN_CENTRAR.
DATOS_TRANSFORMADOS = Error(
    "Datos transformados sin que se pida",
    "Centrar, estandarizar o añadir unos cambia el problema, y el enunciado no lo pide.",
    id="datos-transformados",
    reglas=(unasked_preparation,),
)
ESTANDARIZAR = DATOS_TRANSFORMADOS.como(
    "Estandarizar sin que se pida",
    "Al dividir cada columna por su desviación típica cambias la forma de la nube, y con ella sus "
    "ejes. Aquí solo hay que centrar.",
    "4.7",
)
UNOS_DE_MAS = DATOS_TRANSFORMADOS.como(
    "Una columna de unos de más", "Aquí X se usa tal como llega, con una columna por fila de W."
)


@rule("Div", digits_only=True)
def min_max(step: TraceStep, scene: MatrixScene) -> Finding | None:
    by = step.last.origin
    is_range = by.op == "ptp" or [s.origin.op for s in by.inputs] == ["max", "min"]
    if is_range and step in scene.flowing:
        return Finding(f"Divides entre el recorrido, {by.text}.")
    return None


MINIMO_Y_MAXIMO = DATOS_TRANSFORMADOS.como(
    "Reescalar con el mínimo y el máximo",
    "Llevar los valores a un intervalo no es estandarizar, y cambia el resultado. El enunciado no "
    "lo pide.",
    reglas=(min_max,),
)
VARIANZA_POR_DESVIACION = Error(
    "Dividir por la varianza",
    "Para que una columna quede con varianza 1 se divide por su desviación típica, que es la raíz "
    "de la varianza.",
    "4.7",
    id="varianza-por-desviacion",
)


@rule("cov", "corrcoef")
def covariance_of_rows(step: TraceStep, scene: MatrixScene) -> Finding | None:
    by_rows = step.keyword("rowvar") in (None, True)
    if scene.side(step.first) == (0 if by_rows else 1):
        return Finding(f"{step.text} compara unas observaciones con otras.")
    return None


OBSERVACIONES_POR_VARIABLES = Error(
    "Observaciones en lugar de variables",
    "Si no se le dice otra cosa, np.cov toma cada fila por una variable; en nuestras tablas, las "
    "variables son las columnas.",
    "4.4",
    id="observaciones-por-variables",
    reglas=(covariance_of_rows,),
)


@rule("Div", "Mult", "cov", needs=(TABLE,), omission=True, digits_only=True)
def biased_variance(step: TraceStep, scene: MatrixScene) -> Finding | None:
    gram, n = scene.centred.T @ scene.centred, len(scene.table)
    squares = np.linalg.eigvalsh(gram)[::-1]

    def is_over(divisor: int, s: TraceStep) -> bool:
        return s.ndim > 0 and same(s.array, (gram if s.ndim == 2 else squares[: s.size]) / divisor)

    if n != len(gram) and is_over(n, step) and not any(is_over(n - 1, s) for s in scene.steps):
        return Finding(f"Aquí se divide entre {n}, el número de filas.")
    return None


N_POR_N_MENOS_1 = Error(
    "n en lugar de n − 1",
    "La varianza de una muestra divide la suma de cuadrados por n − 1.",
    "4.1",
    id="n-por-n-menos-1",
    reglas=(biased_variance,),
)
VARIANZAS_DE_COLUMNAS = Error(
    "Varianzas de las columnas",
    "Usas las varianzas de las variables originales. Se piden las que se miden a lo largo de cada "
    "componente, que son los ejes de la nube.",
    "4.3",
    id="varianzas-de-las-columnas",
)
TODOS_LOS_COMPONENTES = Error(
    "Todos los componentes",
    "Los usas todos, y k no interviene. Solo cuentan los k de mayor varianza.",
    id="sin-truncar",
)
