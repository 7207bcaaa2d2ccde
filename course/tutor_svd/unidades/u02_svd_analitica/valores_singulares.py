"""Singular values from a Gram matrix."""

from tutor_svd.graficos.estilo import subindice
from tutor_svd.taller import *

from ._common import ACCURACY, NEGATIVE_ROOT, are_squares, are_unsorted, cleaned, descending

SECCION = "2.6"
DEVUELVE = ("s",)
PROHIBIDO = SIN_SVD
HITOS = HITOS_DEL_METODO
PISTAS = (
    "Son los pasos 1 y 2 del método. Con la matriz de Gram más pequeña salen justo p autovalores; "
    "con la otra, sobran ceros.",
    "La sección 2.6 tiene tres avisos que te afectan: el orden de eigh, la raíz de un autovalor "
    "que debería ser cero y el momento de convertir a float.",
)


def casos(rng: Azar) -> Casos:
    for kind, A in matrices.de_rango_completo(rng):
        if max(A.shape) < 7 or len(A) > A.shape[1]:
            yield Caso(kind, A)
    yield Caso("una matriz diagonal", np.diag(matrices.valores_separados(rng, 3)[[1, 0, 2]]))
    yield Caso("una matriz alta de rango deficiente", matrices.de_rango(rng, 5, 4, 2))
    # With so many zero eigenvalues, round-off makes some of them negative.
    yield Caso("una matriz ancha de rango uno", matrices.de_rango(rng, 12, 14, 1))
    yield Caso("una matriz de ceros", np.zeros((2, int(rng.integers(2, 5)))))
    graded = matrices.con_valores_singulares(rng, 4, 3, rng.uniform(2, 3, 3) * [1, 1e-3, 5e-6])
    yield Caso("una matriz con valores singulares muy desiguales", graded)
    yield Caso("una matriz de entradas muy pequeñas", 1e-8 * matrices.de_rango(rng, 2, 3))
    yield Caso("una imagen de tipo uint8", rng.integers(100, 256, (3, 4), dtype=np.uint8))
    tied = np.diag(matrices.valores_separados(rng, 2)[[1, 0, 1]])
    yield Caso("una matriz diagonal con dos entradas iguales", tied)


def verificar(result: Resultado, A: Array) -> None:
    s, true = como_array(result, "s", (min(A.shape),)), valores_singulares_de(A)
    exigir(s.min() >= -ACCURACY * true[0], "Hay un valor singular negativo.")
    exigir(cerca(s, descending(s), ACCURACY), "Los valores no van de mayor a menor.", Defecto.ORDEN)
    for i in range(len(s)):
        exigir(
            cerca(s[i], true[i], ACCURACY, true[0]),
            f"s[{i}] no es σ{subindice(i + 1)}: el error supera 1e-6 · σ₁.",
        )


def _lost_small_values(s: Array, sigmas: Array) -> bool:
    small, kept = sigmas < 0.01 * max(sigmas[0], 1), abs(s - sigmas) <= ACCURACY * sigmas[0]
    return s.shape == sigmas.shape and not kept.all() and all(kept | small & (s == 0))


def _come_from_entrywise_product(s: Array, A: Array) -> Any:
    squares, generic = eigvalsh(A * A.T), A.shape == (3, 3) and np.triu(A, 1).any()
    fits = (cerca(cleaned(s) ** 2, descending(x)) for x in (abs(squares), squares.clip(0)))
    return generic and any(fits)


def _come_from_eigenvalues(s: Array, A: Array, sigmas: Array) -> bool:
    sizes = descending(abs(eigvals(A)))
    return not cerca(sizes, sigmas) and any(cerca(descending(abs(s) ** p), sizes) for p in (1, 2))


VALORES = {"extra": lambda s, sigmas: len(s) - len(sigmas)}

ERRORES = (
    SIGMA_AL_CUADRADO.si(se_ve(lambda s, sigmas: are_squares(s, sigmas))),
    SIGMAS_SIN_ORDENAR.si(se_ve(are_unsorted)),
    CEROS_DE_RELLENO.si(
        se_ve(lambda s, extra, sigmas: extra > 0 and cerca(cleaned(s)[:-extra], sigmas, ACCURACY)),
        consejo="La matriz de Gram grande tiene más autovalores que valores singulares tiene A. "
        "Los que sobran son ceros.",
    ),
    NEGATIVE_ROOT,
    FALTAN_LOS_NULOS.como("Faltan los valores nulos", seccion="2.2").si(
        se_ve(lambda vale, s, extra: extra < 0 and vale(np.pad(s, (0, -extra)))),
        consejo="Siempre hay p = min(m, n) valores singulares. Los que valen cero no se descartan.",
    ),
    Error(
        "Valores pequeños convertidos en cero",
        seccion="2.7",
        id="valores-pequenos-convertidos-en-cero",
    ).si(
        se_ve(_lost_small_values),
        consejo="Al redondear o aplicar un umbral borras valores que no son cero: a σ = 1e-5 le "
        "corresponde λ = 1e-10. Aquí los únicos autovalores que dan problemas son los negativos.",
    ),
    AUTOVALORES_DE_A.si(
        se_ve(_come_from_eigenvalues), lanza_justo_si("LinAlgError", lambda m, n: m != n)
    ),
    Error("Ceros convertidos en valores pequeños", id="ceros-convertidos-en-valores-pequenos").si(
        caso_limite(
            lambda s, sigmas: 0 < s.min() < 1e-3 and cerca(s, sigmas.clip(s.min()), ACCURACY)
        ),
        consejo="Donde debería haber un cero dejas un número pequeño, que en una matriz diminuta "
        "puede superar a los valores de verdad.",
    ),
    Error("max en lugar de maximum", cita=("max", "amax"), id="max-en-lugar-de-maximum").si(
        se_ve(lambda s, sigmas: cerca(s, sigmas[0], ACCURACY)),
        siempre_lanza("invalid index to scalar"),
        consejo="np.max resume un array en un número. Aquí hay que comparar cada entrada con 0.",
    ),
    TUPLA_SIN_ABRIR.como("Los dos resultados de eigh", cita=("eigh", "eig")).si(
        siempre_lanza("inhomogeneous"),
        consejo="eigh devuelve los autovalores y los autovectores. Tú usas el par como si fuera "
        "solo lo primero.",
    ),
    ASTERISCO.si(alguna_vez(_come_from_entrywise_product)),
    Error("Las longitudes de las columnas", seccion="2.2", id="longitudes-de-las-columnas").si(
        se_ve(lambda s, A: cerca(descending(s), descending(norm(A, axis=0)))),
        consejo="Solo son los valores singulares si las columnas son perpendiculares. Hacen falta "
        "los autovalores de la matriz de Gram, y no su diagonal.",
    ),
    GRAM_REESCALADA,
    DATOS_TRANSFORMADOS,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
