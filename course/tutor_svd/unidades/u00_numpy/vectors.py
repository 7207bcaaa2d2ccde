"""Lengths and angles: splitting a vector along a direction, and cosines between rows."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.graficos import arrays as graficos
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, entre, imita, por_orden

from .common import Array, Rng, on_floats, some_years

_ZERO_ROWS = "filas nulas"


def _oblique(rng: Rng, n: int) -> tuple[Array, Array]:
    """Two integer vectors at a clearly acute angle; the projection has decimals."""
    while True:
        x, a = rng.integers(-4, 7, (2, n))
        if 0.3 * norm(x) * norm(a) < x @ a < 0.9 * norm(x) * norm(a) and np.any(
            (x @ a) * a % (a @ a)
        ):
            return x, a


def _vector_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("dos vectores del plano", *np.array(_oblique(rng, 2), dtype=float))
    x, a = _oblique(rng, 2)
    yield Caso("dos vectores que forman un ángulo obtuso", -1.0 * x, 1.0 * a)
    yield Caso("dos vectores de enteros", *_oblique(rng, 3))
    x, a = _oblique(rng, 3)
    yield Caso("una dirección de longitud 1", 1.0 * x, a / norm(a))
    yield Caso("una dirección muy corta", 1.0 * x, 0.01 * a)
    yield Caso("dos vectores paralelos", -2.5 * a, 1.0 * a)
    yield Caso("dos vectores perpendiculares", 1.0 * np.cross(x, a), 1.0 * a)
    yield Caso("un vector x nulo", np.zeros(3), 1.0 * a)
    yield Caso("dos años de El Niño", *some_years(rng, 2))


def _failed_property(along: Array, across: Array, x: Array, a: Array) -> str:
    unit, scale = a / norm(a), float(norm(x)) or 1.0
    if not cerca(np.outer(along, unit), np.outer(unit, along), 1e-7, scale):
        return "La parte paralela no es un múltiplo de a."
    if not cerca(along + across, x, 1e-7, scale):
        return "Las dos partes no suman x."
    if not cerca(across @ unit, 0, 1e-7, scale):
        return "La parte perpendicular no lo es: su producto escalar con a no es cero."
    return ""


def _check_split(result: Any, x: Array, a: Array) -> None:
    along = como_array(result[0], "paralela", x.shape)
    failure = _failed_property(along, como_array(result[1], "perpendicular", x.shape), x, a)
    exigir(not failure, failure)


def _splits(along: Any, across: Any, x: Array, a: Array) -> bool:
    fits = np.shape(along) == np.shape(across) == x.shape
    return fits and not _failed_property(np.asarray(along), np.asarray(across), x, a)


def _parallel_part_is(*formulas: Callable[[Array, Array], Any]) -> Sintoma:
    def fits(formula: Callable[[Array, Array], Any]) -> Sintoma:
        return cumple(lambda r, x, a: cerca(r[0], formula(x, a), 1e-6, float(norm(x))))

    return on_floats(entre(lambda x, a: x.any(), alguno(*map(fits, formulas))))


def _draw_split(axes: Any, result: Any, x: Array, a: Array) -> None:
    if len(x) == 2 and np.shape(result[0]) == (2,):
        graficos.triangulo(axes, x, a, np.real(result[0]), "tu parte paralela")
        axes.set_title("El trazo discontinuo debería ser\nperpendicular a la recta de a", size=10)
    else:
        axes.set_axis_off()


SEPARAR = Ejercicio(
    "separar_vector",
    _vector_cases,
    _check_split,
    devuelve=("paralela", "perpendicular"),
    pistas=(
        "La parte paralela es un múltiplo de a, digamos t·a. La perpendicular es lo que le falta "
        "para llegar a x.",
        "Impón que x − t·a sea perpendicular a a, y despeja t. Comprueba que tu parte paralela "
        "no cambia si a se hace el doble de largo.",
    ),
    errores=por_orden(
        ErrorTipico(
            "Suponer que a mide 1",
            "La fórmula (a·x) a solo vale para un vector unitario. Con cualquier otro hay que "
            "dividir entre a·a.",
            "0.6",
            _parallel_part_is(lambda x, a: (a @ x) * a),
            _draw_split,
        ),
        ErrorTipico(
            "Dividir una sola vez entre la norma",
            "a aparece dos veces en (a·x) a, así que hay que dividir entre su norma al cuadrado.",
            "0.6",
            _parallel_part_is(lambda x, a: (a @ x) * a / norm(a)),
            _draw_split,
        ),
        ErrorTipico(
            "* en lugar de @",
            "Entre dos vectores, * da otro vector. El producto escalar, que es un número, se "
            "escribe @.",
            "0.4",
            alguno(
                _parallel_part_is(lambda x, a: a * x * a / (a @ a)),
                entre(lambda x, a: a.all(), _parallel_part_is(lambda x, a: x)),
            ),
        ),
        ErrorTipico(
            "Dividir entre la norma de x",
            "La longitud que hay que compensar es la de a, la dirección, y no la de x.",
            "0.6",
            _parallel_part_is(
                lambda x, a: (a @ x) * a / (x @ x), lambda x, a: (a @ x) * a / norm(x) / norm(a)
            ),
        ),
        ErrorTipico(
            "Proyectar a sobre x",
            "Tu parte paralela va en la dirección de x. Es x lo que se separa, y a lo que da la "
            "dirección.",
            "0.6",
            _parallel_part_is(
                lambda x, a: (a @ x) * x / (x @ x), lambda x, a: (a @ x) * x / (a @ a)
            ),
        ),
        ErrorTipico(
            "El coeficiente en lugar del vector",
            "Ese número dice cuánto avanzar en la dirección de a. Para tener la parte paralela, "
            "falta multiplicarlo por un vector.",
            "0.6",
            _parallel_part_is(lambda x, a: a @ x / (a @ a), lambda x, a: a @ x / norm(a)),
        ),
        ErrorTipico(
            "Perder el signo del producto escalar",
            "Si el ángulo es obtuso, a·x es negativo y la proyección apunta en sentido contrario "
            "a a. No tomes su valor absoluto.",
            "0.6",
            _parallel_part_is(lambda x, a: abs(a @ x) * a / (a @ a)),
        ),
        ErrorTipico(
            "Restar a la dirección",
            "La parte paralela es correcta, pero hay que restársela a x, no a a.",
            "0.6",
            cumple(lambda r, x, a: _splits(r[0], r[1] - a + x, x, a)),
        ),
        ErrorTipico(
            "Las partes, intercambiadas",
            "Los dos vectores son correctos, pero la parte paralela va primero.",
            "0.1",
            cumple(lambda r, x, a: _splits(r[1], r[0], x, a)),
        ),
        ErrorTipico(
            "La resta al revés",
            "La parte perpendicular es x menos la paralela; la tuya apunta en sentido contrario.",
            "0.6",
            cumple(lambda r, x, a: _splits(r[0], -np.asarray(r[1]), x, a)),
        ),
        ErrorTipico(
            "Faltan los paréntesis del denominador",
            "/, * y @ tienen la misma prioridad y se aplican de izquierda a derecha. Pon cada "
            "producto escalar entre paréntesis.",
            "0.4",
            entre(lambda x, a: a.all(), _parallel_part_is(lambda x, a: len(a) * (a @ x) * a)),
        ),
        ErrorTipico(
            "^ en lugar de **",
            "En Python, la potencia se escribe **.",
            "0.2",
            siempre_lanza(r"bitwise_xor|for \^"),
        ),
        ErrorTipico(
            "Otra parte perpendicular",
            "La parte paralela es correcta. La otra no es un vector perpendicular cualquiera, "
            "sino lo que le falta a la paralela para llegar a x.",
            "0.6",
            cumple(lambda r, x, a: _splits(r[0], x - r[0], x, a)),
        ),
    ),
)


def _row_cases(rng: Rng) -> Iterator[Caso]:
    def rows(m: int, n: int) -> Array:
        return rng.integers(1, 7, (m, n)) * rng.choice([-1, 1], (m, n))

    def case(kind: str, X: Array) -> Caso:
        return Caso(kind, X, parte="general" if X.any(axis=1).all() else _ZERO_ROWS)

    yield case("una matriz ancha", 1.0 * rows(2, 3))
    yield case("una matriz cuadrada", 1.0 * rows(3, 3))
    yield case("una matriz alta", 1.0 * rows(4, 2))
    yield case("una matriz de enteros", rows(3, 4))
    yield case("una matriz de una sola fila", 1.0 * rows(1, 3))
    yield case("filas paralelas y opuestas", np.outer([1.0, 3.0, -2.0], rows(1, 2)))
    short = matrices.ortogonal(rng, 3)[0] * rng.uniform(0.3, 0.6)
    yield case("filas de longitudes muy distintas", np.vstack([short, 50 * rows(2, 3)]))
    yield case("unos años de El Niño", some_years(rng, 5) - 23)
    yield case("una matriz con una fila nula", rows(3, 2) * np.array([[1.0], [0.0], [1.0]]) + 0)
    k = int(rng.integers(1, 6))
    yield case(
        "una matriz de enteros con dos filas nulas y otra que suma cero",
        np.vstack([[0, 0, 0], [k, 0, -k], rows(1, 3), [0, 0, 0]]),
    )
    yield case("una fila nula y otra muy corta", np.vstack([short, rows(1, 3), [0, 0, 0]]))
    yield case("una matriz de ceros", np.zeros((2, 3)))


def _failed_cosine(C: Array, X: Array) -> str:
    lengths = norm(X, axis=1)
    sizes = np.outer(lengths, lengths)
    if np.any(abs(C[sizes == 0]) > 1e-6):
        return "Los cosenos de una fila nula deben valer 0, también consigo misma."
    wrong = np.argwhere(abs(C * sizes - X @ X.T) > 1e-6 * sizes)
    if len(wrong):
        i, j = wrong[0]
        if i == j:
            return f"C[{i}, {i}] debería valer 1: una fila forma un ángulo de 0° consigo misma."
        return f"C[{i}, {j}] no es el coseno del ángulo entre X[{i}] y X[{j}]."
    return ""


def _check_cosines(result: Any, X: Array) -> None:
    failure = _failed_cosine(como_array(result, "C", (len(X), len(X))), X)
    exigir(not failure, failure)


def _are_cosines(C: Any, X: Array) -> bool:
    fits = np.shape(C) == (len(X), len(X)) and np.isfinite(C).all()
    return bool(fits) and not _failed_cosine(np.asarray(C), X)


def _gram(X: Array) -> Array:
    return X @ X.T


def _mirrored(C: Any) -> Array:
    C = np.asarray(C)
    return C + C.T - np.diag(np.diag(C))


def _without_zero_rows(*symptoms: Sintoma) -> Sintoma:
    return on_floats(entre(lambda X: X.any(axis=1).all(), alguno(*symptoms)))


def _divides_by_zero(attempts: Sequence[Intento]) -> bool:
    def shows_it(attempt: Intento) -> bool:
        record, (X,) = attempt.registro, attempt.caso.argumentos
        if X.any(axis=1).all():
            return False
        if record.incident:
            return record.incident.kind == "ZeroDivisionError"
        return bool(np.isnan(record.value).any())

    on_reals = [a for a in attempts if a.fallo and a.caso.argumentos[0].dtype.kind == "f"]
    return bool(on_reals) and all(map(shows_it, on_reals))


def _zeroes_other_rows(C: Any, X: Array) -> bool:
    return _are_cosines(C, X * np.any(C, axis=1, keepdims=True))


def _has_the_shape_of_x(attempts: Sequence[Intento]) -> bool:
    shapes = {(np.shape(a.registro.value), a.caso.argumentos[0].shape) for a in attempts if a.fallo}
    wide = [found == (m, n) for found, (m, n) in shapes if m < n]
    return bool(wide) and all(wide)


COSENOS = Ejercicio(
    "cosenos_entre_filas",
    _row_cases,
    _check_cosines,
    devuelve=("C",),
    pistas=(
        "Si todas las filas midieran 1, los cosenos serían sus productos escalares. ¿Qué "
        "producto de matrices los da todos a la vez?",
        "Para dividir cada fila entre su norma, las normas deben formar una columna, de forma "
        "(m, 1). np.linalg.norm admite axis y keepdims.",
        "Una fila nula sigue siendo nula si la divides entre cualquier número que no sea cero. "
        "Cambia las normas nulas antes de dividir.",
    ),
    errores=por_orden(
        ErrorTipico(
            "Productos escalares sin normalizar",
            "Falta dividir cada producto escalar entre las normas de sus dos filas.",
            "0.6",
            _without_zero_rows(imita(_gram)),
        ),
        ErrorTipico(
            "Columnas en lugar de filas",
            "Estás midiendo las columnas. Las normas de las filas salen con axis=1, y sus "
            "productos escalares, con la traspuesta a la derecha.",
            "0.4",
            _without_zero_rows(
                cumple(lambda C, X: _are_cosines(C, X.T)),
                imita(lambda X: _gram(X / norm(X, axis=0))),
                imita(lambda X: _gram((X / norm(X, axis=1, keepdims=True)).T)),
            ),
        ),
        ErrorTipico(
            "Una sola norma para toda la matriz",
            "Divides todas las entradas entre un mismo número, y cada una necesita las normas de "
            "sus dos filas. Sin axis, np.linalg.norm mide la matriz entera.",
            "0.6",
            _without_zero_rows(
                imita(lambda X: _gram(X / norm(X))), imita(lambda X: _gram(X) / norm(X))
            ),
        ),
        ErrorTipico(
            "Las normas, alineadas con las columnas",
            "Un vector de forma (m,) se alinea con las columnas. Para que cada norma vaya con "
            "su fila, dale forma (m, 1) con keepdims=True.",
            "0.3",
            _without_zero_rows(imita(lambda X: _gram(X / norm(X, axis=1)))),
        ),
        ErrorTipico(
            "La norma de una sola de las dos filas",
            "Cada coseno se divide entre dos normas, la de la fila i y la de la fila j. La "
            "tabla de todos esos productos sale de multiplicar una columna por un vector.",
            "0.3",
            _without_zero_rows(
                imita(lambda X: _gram(X) / norm(X, axis=1)),
                imita(lambda X: _gram(X) / norm(X, axis=1) ** 2),
                imita(lambda X: _gram(X) / norm(X, axis=1, keepdims=True)),
                imita(lambda X: _gram(X) / norm(X, axis=1, keepdims=True) ** 2),
            ),
        ),
        ErrorTipico(
            "Faltan los paréntesis del denominador",
            "En p / a * b, Python divide entre a y después multiplica por b. Para dividir entre "
            "las dos normas, escribe p / (a * b).",
            "0.1",
            _without_zero_rows(
                imita(lambda X: _gram(X) / norm(X, axis=1)[:, None] * norm(X, axis=1)),
                imita(lambda X: _gram(X) / norm(X, axis=1) * norm(X, axis=1)[:, None]),
            ),
        ),
        ErrorTipico(
            "El ángulo en lugar del coseno",
            "La fórmula ya da el coseno, que es lo que se pide: sobra el arccos.",
            "0.6",
            _without_zero_rows(cumple(lambda C, X: _are_cosines(np.cos(np.nan_to_num(C)), X))),
        ),
        ErrorTipico(
            "Solo media matriz",
            "Falta la otra mitad: C[j, i] vale lo mismo que C[i, j].",
            "0.2",
            _without_zero_rows(cumple(lambda C, X: _are_cosines(_mirrored(C), X))),
        ),
        ErrorTipico(
            "Correlaciones en lugar de cosenos",
            "np.corrcoef resta a cada fila su media, y eso cambia los ángulos.",
            "0.6",
            _without_zero_rows(
                cumple(lambda C, X: _are_cosines(np.atleast_2d(C), X - X.mean(axis=1)[:, None]))
            ),
        ),
        ErrorTipico(
            "Falta la raíz cuadrada",
            "La suma de los cuadrados es la norma al cuadrado, no la norma.",
            "0.6",
            _without_zero_rows(imita(lambda X: _gram(X / (X * X).sum(axis=1, keepdims=True)))),
        ),
        ErrorTipico(
            "Dividir entre cero",
            "Una fila nula tiene norma 0, y 0/0 da nan. Trata esas filas antes de dividir.",
            "0.8",
            _divides_by_zero,
        ),
        ErrorTipico(
            "* en lugar de @",
            "* multiplica entrada a entrada. Los productos escalares entre filas salen con @.",
            "0.4",
            _without_zero_rows(
                imita(lambda X: (Q := X / norm(X, axis=1)[:, None]) * Q.T),
                imita(lambda X: X * X.T / np.outer(norm(X, axis=1), norm(X, axis=1))),
            ),
        ),
        ErrorTipico(
            "Falta trasponer",
            "@ multiplica filas por columnas. Para multiplicar filas por filas, el segundo factor "
            "va traspuesto.",
            "0.4",
            _without_zero_rows(
                imita(lambda X: (Q := X / norm(X, axis=1)[:, None]) @ Q),
                imita(lambda X: X @ X / np.outer(norm(X, axis=1), norm(X, axis=1))),
            ),
        ),
        ErrorTipico(
            "Perder el signo",
            "Un ángulo obtuso tiene coseno negativo: no tomes el valor absoluto.",
            "0.6",
            _without_zero_rows(cumple(lambda C, X: _are_cosines(C * np.sign(_gram(X)), X))),
        ),
        ErrorTipico(
            "El coseno del coseno",
            "La fórmula ya da el coseno: sobra np.cos.",
            "0.6",
            _without_zero_rows(
                cumple(lambda C, X: cerca(C, np.cos(_gram(X / norm(X, axis=1)[:, None]))))
            ),
        ),
        ErrorTipico(
            "Un 1 en la diagonal de una fila nula",
            "Una fila nula no forma ángulo ni consigo misma: ahí la diagonal vale 0.",
            "0.6",
            cumple(lambda C, X: _are_cosines(C - np.diag(1.0 * ~X.any(axis=1)), X)),
        ),
        ErrorTipico(
            "Tomar por nula una fila que no lo es",
            "Una fila es nula si lo son todas sus entradas, es decir, si su norma es 0. No basta "
            "con que sume cero, tenga algún cero o sea corta.",
            "0.6",
            cumple(_zeroes_other_rows),
        ),
        ErrorTipico(
            "C con la forma de X",
            "C tiene una fila y una columna por cada fila de X: es m × m.",
            "0.2",
            _has_the_shape_of_x,
        ),
        ErrorTipico(
            "La diagonal sin calcular",
            "Te saltas el caso i = j. Una fila no nula forma consigo misma un ángulo de 0°, de "
            "coseno 1.",
            "0.6",
            _without_zero_rows(cumple(lambda C, X: _are_cosines(C + np.eye(len(X)), X))),
        ),
        ErrorTipico(
            "Sumar las normas",
            "En el denominador del coseno, las dos normas se multiplican.",
            "0.6",
            _without_zero_rows(imita(lambda X: _gram(X) / np.add.outer(*[norm(X, axis=1)] * 2))),
        ),
    ),
)
