"""The characteristic polynomial of the small Gram matrix."""

from tutor_svd.taller import *

from ._common import descending

SECCION = "2.1"
DEVUELVE = ("b", "c")
HITOS = HITOS_DEL_POLINOMIO
PISTAS = (
    "Si A es m × n, ¿qué forma tiene A.T @ A? ¿Y A @ A.T? Elige según A.shape.",
    "El polinomio característico de una matriz 2 × 2 se escribe con su traza y su determinante "
    "(sección 2.1). Cuidado con los signos.",
)


def casos(rng: Azar) -> Casos:
    yield Caso(
        "una matriz cuadrada de enteros", rng.permutation(np.arange(1, 10))[:4].reshape(2, 2)
    )
    yield Caso("una matriz ancha", matrices.de_enteros(rng, 2, 3).astype(float))
    yield Caso("una matriz alta", matrices.de_enteros(rng, 3, 2).astype(float))
    yield Caso("una matriz de muchas columnas", matrices.de_rango(rng, 2, 7))
    yield Caso("una matriz de muchas filas", matrices.de_rango(rng, 6, 2))
    yield Caso("una matriz cuadrada de rango uno", matrices.de_rango(rng, 2, 2, 1))
    tied = matrices.con_valores_singulares(rng, 2, 2, [rng.uniform(2, 5)] * 2)
    yield Caso("una matriz con valores singulares repetidos", tied)


def verificar(result: Resultado, A: Array) -> None:
    b, c = como_numero(result[0], "b"), como_numero(result[1], "c")
    roots = valores_singulares_de(A) ** 2
    exigir(cerca(-b, roots.sum()), "Las raíces de tu polinomio suman −b, y eso no es σ₁² + σ₂².")
    exigir(
        cerca(c, roots.prod(), escala=roots[0] ** 2),
        "El producto de las raíces de tu polinomio, c, no es σ₁² · σ₂².",
    )


VALORES = {"grams": lambda A: [G for G in (A.T @ A, A @ A.T) if G.shape == (2, 2)]}

ERRORES = por_orden(
    Error("El signo de la traza", id="signo-de-la-traza").si(
        se_ve(lambda r, s: cerca(r[0], s @ s)),
        consejo="Tu b tiene el signo cambiado. Desarrolla (λ − λ₁)(λ − λ₂) y mira cómo aparece la "
        "traza, que es la suma de las raíces.",
    ),
    Error("La matriz de Gram grande", seccion="2.2", id="matriz-de-gram-grande").si(
        SOLO_SI_ES_CUADRADA,
        consejo="AᵀA es n × n y AAᵀ es m × m: la fórmula de la traza y el determinante solo vale "
        "para la que es 2 × 2.",
    ),
    AUTOVALORES_DE_A.como("El polinomio de A", seccion="2.2").si(
        se_ve(lambda b, c, A: cerca([abs(b), c], [abs(np.trace(A)), det(A)])),
        consejo="Has usado la traza y el determinante de la propia A. Se piden los de su matriz de "
        "Gram, que tiene otros autovalores.",
    ),
    Error("Las raíces en lugar de los coeficientes", id="raices-en-lugar-de-los-coeficientes").si(
        se_ve(lambda r, s: cerca(descending(r), s**2)),
        consejo="Devuelves los autovalores. Se piden los coeficientes del polinomio que los tiene "
        "por raíces, y salen sin resolver ninguna ecuación.",
    ),
    Error("El signo en el determinante", id="signo-en-el-determinante").si(
        se_ve(lambda c, grams: any(cerca(c, G[0, 0] * G[1, 1] + G[0, 1] ** 2) for G in grams)),
        consejo="En un determinante 2 × 2, el producto de la diagonal secundaria se resta.",
    ),
    ASTERISCO.si(se_ve(lambda r, A: cerca(r, [-np.trace(A * A.T), det(A * A.T)]))),
    SIN_TRASPONER.si(
        se_ve(lambda r, A: cerca(r, [-np.trace(A @ A), det(A @ A)])),
        consejo="A @ A multiplica filas por columnas. La matriz de Gram reúne los productos "
        "escalares de las columnas entre sí, o de las filas.",
    ),
    Error("La traza es solo la diagonal", id="traza-es-solo-la-diagonal").si(
        se_ve(lambda b, grams: any(cerca(-b, G.sum()) for G in grams)),
        consejo="Has sumado las cuatro entradas de la matriz de Gram, y la traza solo suma las de "
        "la diagonal.",
    ),
    Error("Un determinante a medias", id="determinante-a-medias").si(
        se_ve(lambda c, grams: any(cerca(c, G[0, 0] * G[1, 1]) for G in grams)),
        consejo="Tu c es el producto de la diagonal, y el determinante usa las cuatro entradas.",
    ),
    REDONDEAR.como("Convertir a enteros", seccion="0.8").si(
        lambda b, c, s: c == c.round() and max(abs(b + s @ s), abs(c - s.prod() ** 2)) < 1.001,
        consejo="Los coeficientes no siempre son enteros, e int convierte 21.999… en 21.",
    ),
    PARENTESIS.como("El signo de media traza").si(
        se_ve(lambda b, grams: any(cerca(b, G[1, 1] - G[0, 0]) for G in grams)),
        consejo="En −p + q, el menos solo afecta a p. En el polinomio afecta a toda la traza.",
    ),
    *AL_CALCULAR,
)
