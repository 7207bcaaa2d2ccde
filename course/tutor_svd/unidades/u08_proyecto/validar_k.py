"""Choose k on validation rows."""

from functools import partial

from tutor_svd.impresion import fijar_signos
from tutor_svd.taller import *

from ._common import BY_COLUMNS

SECCION = "8.5"
DEVUELVE = ("k", "tasas")
PROHIBIDO = ("sklearn",)
PISTAS = (
    "Resuélvelo primero para un solo k: recorta las dos tablas a sus k primeras columnas y añade "
    "los unos a las dos.",
    "Los pesos salen de T_ent y de las indicadoras de y_ent. La validación solo se multiplica por "
    "esos pesos y se compara con y_val.",
    "np.argmax da la posición del primer máximo, y eso resuelve los empates. Pero una posición "
    "todavía no es un candidato.",
)


def _fitted_outputs(T: Array, y: Array, rows: Array, bias: bool = True) -> Array:
    if bias:
        T, rows = (np.column_stack([table, np.ones(len(table))]) for table in (T, rows))
    return rows @ np.linalg.lstsq(T, np.equal.outer(y, range(10)) * 1.0, rcond=None)[0]


def _validation_problem(
    rng: Azar, counts: list[int], d: int, noise: float, checked: int, candidates: list[int]
) -> tuple[Any, ...]:
    """Scores of unequal classes, with no validation row on the border between two of them."""
    q = len(counts)
    centres = np.zeros((q, d))
    centres[:, : q - 1] = np.linalg.svd(np.ones((1, q)))[2][1:].T
    y = rng.permutation(np.repeat(np.arange(q), counts))
    y_val = rng.integers(0, q, 4 * checked + 20)
    X, X_val = (centres[v] + rng.normal(0, noise, (len(v), d)) for v in (y, y_val))
    # With fixed signs, as those of `svd` vary between machines.
    axes = fijar_signos(*svd(centrada(X), full_matrices=False))[2].T
    T, T_val = ((table - X.mean(axis=0)) @ axes for table in (X, X_val))
    outputs = np.sort([_fitted_outputs(T[:, :k], y, T_val[:, :k]) for k in candidates])
    clear = np.flatnonzero(np.all(outputs[..., -1] - outputs[..., -2] > 0.01, axis=0))[:checked]
    return T, y, T_val[clear], y_val[clear], candidates


def casos(rng: Azar) -> Casos:
    yield Caso("unas tablas pequeñas", *_validation_problem(rng, [2, 3, 5], 3, 0.5, 7, [1, 3]))
    few = _validation_problem(rng, [4, 7, 13], 20, 0.3, 60, [1, 3, 6, 20])
    yield Caso("pocas imágenes para tantos componentes", *few)
    tied = _validation_problem(rng, [14, 20, 26], 6, 0.03, 20, [1, 2, 3, 5])
    yield Caso("un empate entre candidatos", *tied)
    yield Caso("un solo candidato", *_validation_problem(rng, [4, 16], 5, 0.7, 50, [3]))
    ten = _validation_problem(rng, list(range(4, 14)), 14, 0.3, 70, [3, 6, 9, 12])
    yield Caso("diez clases", *ten)


def _rates(T: Array, y: Array, rows: Array, labels: Array, ks: Any, bias: bool = True) -> Array:
    outputs = [_fitted_outputs(T[:, :k], y, rows[:, :k], bias) for k in ks]
    return np.mean(np.argmax(outputs, axis=2) == labels, axis=1)


def verificar(
    result: Resultado, T_ent: Array, y_ent: Array, T_val: Array, y_val: Array, candidatos: list[int]
) -> None:
    k, rates = como_entero(result[0], "k"), como_array(result[1], "tasas", (len(candidatos),))
    for i in np.flatnonzero(abs(rates - _rates(T_ent, y_ent, T_val, y_val, candidatos)) >= 1e-6):
        raise Fallo(
            f"Con k = {candidatos[i]}, la tasa de aciertos en la validación no es {rates[i]:.4g}."
        )
    exigir(k in candidatos, f"Tus tasas están bien, pero k = {k} no es uno de los candidatos.")
    position = candidatos.index(k)
    exigir(
        rates[position] > rates.max() - 1e-6,
        f"Tus tasas están bien, pero la de k = {k} no es la mayor.",
    )
    exigir(
        np.all(rates[:position] < rates[position] - 1e-6),
        f"Tus tasas están bien, pero un candidato menor que k = {k} acierta lo mismo.",
    )


VALORES = {
    "T": lambda T_ent: T_ent,
    "y": lambda y_ent: y_ent,
    "V": lambda T_val: T_val,
    "z": lambda y_val: y_val,
    "ks": lambda candidatos: candidatos,
    "rates": lambda T, y, V, z: partial(_rates, T, y, V, z),
    "right": lambda tasas, ks, rates: cerca(tasas, rates(ks), 1e-6, 1),
    # Least squares is linear in the outputs, and y is the indicators times 0, 1, …, 9.
    "numbers": lambda T, y, V, ks: [
        _fitted_outputs(T[:, :i], y, V[:, :i]) @ np.arange(10) for i in ks
    ],
}

ERRORES = (
    Error("Validar con el entrenamiento", id="validar-con-el-entrenamiento").si(
        da("tasas", lambda T, y, ks: _rates(T, y, T, y, ks)),
        consejo="Cuentas los aciertos en las mismas filas con las que ajustas, y eso premia el "
        "sobreajuste. La tasa debe medirse con filas que el lector no ha visto.",
    ),
    AJUSTAR_CON_LOS_NUEVOS.como("Fuga: la validación entra en el ajuste", seccion="8.7").si(
        da("tasas", lambda V, z, ks: _rates(V, z, V, z, ks)),
        da("tasas", lambda T, y, V, z, ks: _rates(np.r_[T, V], np.r_[y, z], V, z, ks)),
        consejo="Has usado y_val para calcular los pesos. Solo debe servir para contar los "
        "aciertos.",
    ),
    SIN_SESGO.si(
        da("tasas", lambda ks, rates: rates(ks, bias=False)),
        consejo="Sin la columna de unos, el modelo no puede aprender que unas clases son más "
        "frecuentes que otras.",
    ),
    Error("Las tasas, en otra escala", id="tasas-en-otra-escala").si(
        da("tasas", lambda ks, rates: 100 * rates(ks), lambda z, ks, rates: len(z) * rates(ks)),
        consejo="Has dado porcentajes o recuentos, y se piden fracciones entre 0 y 1.",
    ),
    POSICION_POR_VALOR.como("La posición en lugar del candidato").si(
        lambda k, tasas, right: right and k == tasas.argmax(),
        consejo="argmax dice en qué lugar de la lista está el mejor, y se pide el k que lo ocupa.",
    ),
    MAYOR_O_IGUAL.como("El empate, para el mayor").si(
        lambda k, tasas, ks, right: right and k == ks[-1 - tasas[::-1].argmax()],
        consejo="A igualdad de aciertos gana el modelo más sencillo. Si comparas con >=, cada "
        "empate desbanca al anterior.",
    ),
    ETIQUETA_COMO_CANTIDAD.como("Las etiquetas en lugar de las indicadoras", seccion="8.2").si(
        da("tasas", lambda z, numbers: np.mean(np.round(numbers) == z, axis=1)),
        lanza("axis 1 is out of bounds"),
        consejo="Con y_ent como salida, el modelo predice un solo número por imagen. Las etiquetas "
        "son nombres, no cantidades: el lector necesita una salida por clase.",
    ),
    Error("Filas que no se corresponden", id="filas-que-no-se-corresponden").si(
        lanza("Incompatible dimensions"),
        consejo="lstsq necesita una fila de salidas por cada fila de entradas. Mira si recortas "
        "filas en lugar de columnas, y de qué montón son las etiquetas.",
    ),
    TUPLA_SIN_ABRIR.como("lstsq devuelve cuatro cosas", seccion="6.2", cita=("lstsq",)).si(
        lanza("inhomogeneous shape"),
        consejo="Los pesos son solo la primera.",
    ),
    Error("Los unos, en una sola tabla", id="unos-en-una-sola-tabla").si(
        choca_en_producto(lambda ks: (ks[0], ks[0] + 1)),
        consejo="La validación necesita las mismas columnas que el entrenamiento, también la de "
        "unos.",
    ),
    Error(
        "Comparar con las etiquetas de entrenamiento",
        id="comparar-con-las-etiquetas-de-entrenamiento",
    ).si(
        choca_por_entradas(lambda y, z: (y.shape, z.shape)),
        consejo="Comparas lecturas y etiquetas de montones distintos: no son las mismas filas.",
    ),
    BY_COLUMNS.si(
        choca_por_entradas(lambda z: ((10,), z.shape)),
        choca_por_entradas(lambda y, z: ((int(y.max()) + 1,), z.shape)),
    ),
    Error("Otras columnas", id="otras-columnas").si(
        da("tasas", lambda ks, rates, n: rates([n] * len(ks))),
        da("tasas", lambda ks, rates: rates(np.add(ks, 1))),
        da("tasas", lambda ks, rates: rates(np.add(ks, -1))),
        da(
            "tasas",
            lambda T, y, V, z, ks: [_rates(T[:, i - 1 :], y, V[:, i - 1 :], z, [1])[0] for i in ks],
        ),
        consejo="Con el candidato k se usan justo las k primeras puntuaciones.",
    ),
    Error("Fallos en lugar de aciertos", id="fallos-en-lugar-de-aciertos").si(
        da("tasas", lambda ks, rates: 1 - rates(ks)),
        consejo="Cuentas las imágenes mal leídas, y se pide la fracción de las bien leídas.",
    ),
    POSICION_POR_VALOR.como("La tasa en lugar del candidato").si(
        lambda k, tasas, right: right and k == tasas.max(),
        consejo="El primer resultado es el k que consigue la mejor tasa, y no esa tasa.",
    ),
    Error("El peor candidato", id="peor-candidato").si(
        lambda k, tasas, ks, right: right and k == ks[tasas.argmin()],
        consejo="Las tasas son aciertos, no errores: gana la mayor.",
    ),
    Error("Una sola tasa", id="sola-tasa").si(
        lambda k, tasas, ks: tasas.ndim == 0 and k in ks,
        consejo="El segundo resultado lleva la tasa de cada candidato, en el mismo orden.",
    ),
    ASTERISCO,
)
