"""One epoch of mini-batches."""

from functools import partial

from tutor_svd.taller import *

from ._common import problem, rate, undoes_steps, with_integer_weights, with_ones

SECCION = "5.8"
DEVUELVE = ("W_nueva",)
HITOS = HITOS_DEL_DESCENSO
PISTAS = (
    "range admite un tercer argumento, el salto. ¿En qué fila empieza cada lote?",
    "Una rebanada que se pasa del final no da error: se queda con las filas que haya. Corta X y Z "
    "por el mismo sitio, y usa en cada lote los pesos que dejó el anterior.",
)


def casos(rng: Azar) -> Casos:
    for kind, X, outputs, size in (
        ("dos lotes iguales", with_ones(rng, 4, 1), 1, 2),
        ("un último lote más pequeño", with_ones(rng, 5, 1), 1, 3),
        ("lotes de una observación", with_ones(rng, 3, 2), 2, 1),
        ("matrices de enteros", matrices.de_enteros(rng, 7, 2), 2, 3),
        ("un lote que abarca justo todos los datos", matrices.de_rango(rng, 3, 3), 3, 3),
        ("un lote mayor que los datos", matrices.de_rango(rng, 3, 4), 2, 5),
        ("muchos lotes", rng.normal(1, 2, (int(rng.integers(17, 20)), 3)), 2, 4),
    ):
        yield Caso(kind, *problem(rng, X, outputs), rate(rng, X, 0.2, 0.4), size)
    for kind, size in (("varios lotes", 2), ("un solo lote", 6), ("lotes de una observación", 1)):
        X, Z, W = with_integer_weights(rng, 4, 2)
        yield Caso(f"pesos enteros y {kind}", X, Z, W, rate(rng, X, 0.2, 0.4), size)


def verificar(result: Resultado, X: Array, Z: Array, W: Array, eta: float, tam: int) -> None:
    steps = ((slice(i, i + tam), eta) for i in range(0, len(X), tam))
    exigir(
        undoes_steps(como_array(result, "los pesos", W.shape), X, Z, W, steps),
        "Esos no son los pesos que quedan tras dar, por orden, un paso con cada lote.",
    )


VALORES = {
    "rows": lambda m: np.arange(m),
    "batches": lambda tam, rows, m: np.split(rows, range(tam, m, tam)),
    "undoes": lambda r, X, Z, W: partial(undoes_steps, r, X, Z, W),
    "takes": lambda undoes, eta: lambda groups: undoes((group, eta) for group in groups),
    "starts": lambda takes, rows, tam: lambda at, size=tam: takes(rows[i : i + size] for i in at),
    "count": lambda batches: len(batches),
}

ERRORES = (
    Error("El último lote se pierde", id="ultimo-lote-se-pierde").si(
        lambda tam, starts, m: starts(range(0, m - tam + 1, tam)),
        lambda tam, starts, m: starts(range(0, m - tam, tam)),
        lambda tam, starts, m: starts(range(0, m - 1, tam)),
        consejo="Tu bucle termina antes de agotar las filas. Las últimas también dan su paso, "
        "aunque formen un lote más pequeño.",
    ),
    RESIDUO_VIEJO.si(
        lambda vale, m: vale(tam=m),
        consejo="Todos tus lotes usan los pesos del principio, y eso equivale a un solo paso con "
        "todos los datos. Cada lote debe medir su residuo con los pesos que dejó el anterior.",
    ),
    Error("Solo cuenta un lote", id="solo-cuenta-un-lote").si(
        lambda batches, takes: takes(batches[:1]),
        lambda batches, takes: takes(batches[-1:]),
        consejo="Tu resultado es el de un único paso. Comprueba que el return queda fuera del "
        "bucle, que los dos extremos de la rebanada avanzan y que cada vuelta parte de los pesos "
        "de la anterior.",
    ),
    Error("Todos los datos en cada paso", id="todos-los-datos-en-cada-paso").si(
        lambda rows, takes, count: takes([rows] * count),
        consejo="Das un paso por lote, pero con X y Z enteras, y no con las filas de ese lote.",
    ),
    OTRO_PASO.como("Promediar dentro del lote").si(
        lambda eta, batches, undoes: undoes((b, eta / len(b)) for b in batches),
        lambda eta, batches, undoes: undoes((b, 2 * eta / len(b)) for b in batches),
        lambda Z, eta, batches, undoes: undoes((b, 2 * eta / Z[b].size) for b in batches),
        lambda vale, eta, tam: vale(eta=eta / tam),
        consejo="Muchas bibliotecas dividen por el tamaño del lote, pero la regla delta solo suma.",
    ),
    CUESTA_ARRIBA.si(lambda vale, eta: vale(eta=-eta)),
    Error("Lotes que se solapan", id="lotes-que-se-solapan").si(
        lambda starts, m: starts(range(m)),
        lambda tam, starts, m: starts(range(m // tam)),
        lambda starts, count: starts(range(count)),
        consejo="Cada lote tuyo empieza una fila después que el anterior, y debe empezar tam filas "
        "después.",
    ),
    DESFASE.como("Una fila de más o de menos", seccion="0.2").si(
        lambda tam, starts, m: starts(range(0, m, tam), tam + 1),
        entre(lambda tam: tam > 1, lambda tam, starts, m: starts(range(0, m, tam), tam - 1)),
        consejo="Una rebanada no incluye su extremo final: de i a i + tam hay justo tam filas.",
    ),
    Error("Repartir con array_split", cita=("array_split",), id="repartir-con-array-split").si(
        lambda tam, rows, takes: takes(np.array_split(rows, tam)),
        lambda rows, takes, count: takes(np.array_split(rows, count)),
        consejo="np.array_split recibe el número de lotes y los hace lo más iguales posible. Aquí "
        "todos tienen tam filas, salvo quizá el último.",
    ),
    Error("Un lote mal cortado", id="lote-mal-cortado").si(
        choca_por_entradas(lambda Z, tam: (Z.shape, Z[:tam].shape)),
        consejo="Tus entradas y tus salidas no tienen las mismas filas. En un lote, cada "
        "observación viaja con su salida.",
    ),
    SIN_EXTERIOR,
    AZAR,
    NO_LINEAL,
    SUMA_ARRASTRADA,
    DATOS_TRANSFORMADOS,
    *AL_CALCULAR,
)
