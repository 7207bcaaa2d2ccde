"""A model's error against that of always answering the training mean."""

from tutor_svd.taller import *

SECCION = "9.5"
DEVUELVE = ("mejora",)
PROHIBIDO = ("sklearn",)
PISTAS = (
    "Calcula por separado dos errores cuadráticos medios, los dos frente a y_val.",
    "La referencia es otro modelo: su predicción es un mismo número para todas las filas, y lo ha "
    "aprendido sin ver la validación.",
)


def casos(rng: Azar) -> Casos:
    def case(kind: str, n: int, noise: int, dtype: type = float) -> Caso:
        # The two heaps have different means, which shows whose mean was taken.
        known, held_out = rng.integers(1, 9, n + 3), rng.choice(np.arange(9, 30), n, replace=False)
        predicted = held_out + noise * rng.choice([-3, -1, 2, 4], n)
        return Caso(kind, *(values.astype(dtype) for values in (known, held_out, predicted)))

    yield case("un buen modelo", 3, 1)
    yield case("un modelo peor que la referencia", 4, 30)
    yield case("vectores de enteros", 5, 2, int)
    yield case("una sola fila de validación", 1, 1)
    yield case("un modelo que acierta del todo", 3, 0)
    yield case("muchas filas", 15, 2)


def verificar(result: Resultado, y_ent: Array, y_val: Array, predicciones: Array) -> None:
    left = 1 - como_numero(result, "la mejora")
    baseline = norm(y_val - y_ent.mean()) ** 2
    exigir(
        cerca(left * baseline, norm(y_val - predicciones) ** 2, escala=baseline),
        "Esa no es la parte del error de la referencia que el modelo se ahorra.",
    )


_several_rows = filtro(lambda y_val: len(y_val) > 1)

ERRORES = (
    AJUSTAR_CON_LOS_NUEVOS.como("La media de la validación", seccion="9.5").si(
        _several_rows(lambda vale, y_val: vale(y_ent=y_val)),
        consejo="Tu referencia responde la media de y_val, que no puede conocer: es un modelo "
        "más, y aprende del entrenamiento.",
    ),
    COMPLEMENTO.si(
        lambda vale, r: vale(1 - r),
        consejo="Das la parte del error que queda, y se pide la que se ahorra.",
    ),
    SIN_CUADRADO.como("Comparar errores típicos").si(
        lambda vale, r: vale(1 - (1 - r) ** 2),
        consejo="Comparas las raíces de los dos errores, y el ECM no lleva raíz.",
    ),
    SIGNO_PERDIDO.como("Una mejora que nunca es negativa").si(
        caso_limite(lambda vale, r: r == 0 or vale(-r)),
        consejo="Un modelo puede perder contra la media, y el resultado debe decirlo.",
    ),
    Error("La referencia, medida en el entrenamiento", id="referencia-en-el-entrenamiento").si(
        lambda r, y_ent, y_val, predicciones: cerca(
            (1 - r) * y_ent.var() * len(y_val), norm(y_val - predicciones) ** 2
        ),
        consejo="Mides a cada rival con unas filas distintas. Para compararlos, los dos deben "
        "examinarse de las mismas.",
    ),
    *AL_CALCULAR,
)
