"""Shuffle a table and its labels together."""

from tutor_svd.taller import *

SECCION = "0.9"
DEVUELVE = ("Xb", "yb")
PISTAS = (
    "Crea el generador dentro de la función, con la semilla que recibes. No barajes los datos: "
    "baraja sus índices, una sola vez, y guárdalos en una variable.",
    "Un array de índices entre corchetes elige esas filas, en ese orden, y da un array nuevo. "
    "Sirve igual para una tabla que para un vector.",
)


def casos(rng: Azar) -> Casos:
    def case(kind: str, X: Array, seed: int | None = None) -> Caso:
        years = int(rng.integers(1950, 1990)) + np.arange(len(X))
        return Caso(kind, X, years, int(rng.integers(1, 1000)) if seed is None else seed)

    def distinct(m: int, n: int) -> Array:
        return 150 + rng.permutation(150)[: m * n].reshape(m, n)

    yield case("una tabla alta", distinct(6, 2) / 10)
    yield case("una tabla ancha", distinct(6, 7) / 10)
    yield case("una tabla cuadrada de enteros", distinct(7, 7))
    yield case("una tabla de una sola columna", distinct(8, 1) / 10)
    yield case("una tabla de una sola fila", distinct(1, 3) / 10)
    yield case("la semilla 0", distinct(9, 2) / 10, seed=0)
    yield case("unos años de El Niño", matrices.de_el_nino(rng, 15))
    yield Caso("etiquetas con decimales y sin ordenar", distinct(8, 2), distinct(1, 8)[0] / 10, 7)


def _rows(*arrays: Any) -> list[tuple[float, ...]]:
    """The rows of the arrays side by side, in an order that forgets any shuffle."""
    return sorted(map(tuple, np.column_stack(arrays).real.tolist()))


def verificar(result: Resultado, X: Array, y: Array, semilla: int) -> None:
    Xb, yb = como_array(result[0], "Xb", X.shape), como_array(result[1], "yb", y.shape)
    exigir(_rows(Xb) == _rows(X), "Xb no tiene las mismas filas que X.")
    exigir(_rows(Xb, yb) == _rows(X, y), "Las filas de Xb no conservan su etiqueta en yb.")
    back = np.random.default_rng(semilla).permutation(len(X)).argsort()
    exigir(cerca(Xb[back], X), "Las filas no están en el orden que corresponde a esa semilla.")


def _mostly(condition: Formula) -> Sintoma:
    """Chance can hide a mistake in a short table, so a few cases may fail to show it."""

    def symptom(attempts: Sequence[Intento]) -> bool:
        shown = [encaja(condition, [a]) for a in attempts if a.fallo and not a.registro.incident]
        return sum(map(bool, shown)) >= 0.75 * len(shown) > 0

    return entre(lambda m: m > 1, symptom)


VALORES = {
    "paired": lambda Xb, yb, X, y: _rows(Xb, yb) == _rows(X, y),
    "same": lambda Xb, X: _rows(Xb) == _rows(X),
}

ERRORES = (
    DOS_SORTEOS.como("Cada array por su lado").si(
        _mostly(lambda yb, y, same, paired: same and sorted(yb) == sorted(y) and not paired),
        consejo="X e y acaban en órdenes distintos. Cada llamada al generador da una permutación "
        "distinta, y fila y etiqueta deben viajar juntas.",
    ),
    Error("Otro sorteo", id="otro-sorteo").si(
        _mostly(lambda Xb, X, paired: paired and not cerca(Xb, X)),
        consejo="Cada fila conserva su etiqueta, pero el orden no es el pedido. Con la misma "
        "semilla, cada generador sortea a su manera, y cada sorteo cambia el siguiente: mira cuál "
        "fija el enunciado.",
    ),
    RESULTADO_PERDIDO.como("Sin barajar").si(
        _mostly(lambda Xb, yb, X, y: cerca(Xb, X) and cerca(yb, y)),
        consejo="Devuelves los datos en su orden original. Ni permutation ni los corchetes cambian "
        "el array: dan otro, que hay que guardar o devolver.",
    ),
    SHUFFLE.si(_mostly(lambda r: r[0] is None)),
    FILAS_POR_COLUMNAS.como("Contar columnas en lugar de filas", seccion="0.2").si(
        solo_falla_si(lambda m, n: m != n),
        consejo="Solo aciertas con tablas cuadradas. La permutación debe tener tantos índices como "
        "filas.",
    ),
    FILAS_REPETIDAS.si(
        _mostly(lambda Xb, X: len(Xb) == len(X) and set(_rows(Xb)) < set(_rows(X))),
        consejo="Unas filas salen varias veces y otras ninguna. Eso pasa al sortear cada índice "
        "por separado, como hacen integers y choice, o al sobrescribir filas que aún no has leído.",
    ),
    Error("Índices que no son los de las filas", id="indices-que-no-son-los-de-las-filas").si(
        salvo(solo_falla_donde(lambda m, n: m != n), siempre_lanza("as indices|for axis 0")),
        consejo="Entre corchetes deben ir las posiciones de las filas, barajadas. Mira qué es lo "
        "que barajas tú.",
    ),
    Error("Barajar las columnas", id="barajar-las-columnas").si(
        entre(lambda m, n: m == n, lambda Xb, X, same: not same and _rows(Xb.T) == _rows(X.T)),
        consejo="X[:, orden] reordena las columnas. Las filas van en el primer índice.",
    ),
    POSICION_POR_VALOR.como("Los índices en lugar de las etiquetas").si(
        _mostly(lambda yb, m: sorted(yb) == list(range(m))),
        consejo="Devuelves la permutación, que son posiciones, y no las etiquetas que las ocupan.",
    ),
    DESFASE.como("Se pierde una fila").si(
        _mostly(lambda Xb, m: len(Xb) == m - 1),
        consejo="Tu resultado tiene una fila menos. permutation(m) ya da los índices de 0 a m − 1.",
    ),
    *AL_CALCULAR,
)
