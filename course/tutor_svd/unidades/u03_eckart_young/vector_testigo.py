"""The vector that shows why a rival cannot beat the truncated SVD."""

from tutor_svd.taller import *

from ._common import ACCURACY

SECCION = "3.4"
DEVUELVE = ("x",)
HITOS = HITOS_DE_LA_SVD
PRESCINDIBLES = ("k",)
PISTAS = (
    "Sigue la demostración: x es una combinación de v₁, …, vₖ₊₁. Si pones esos vectores en las "
    "columnas de una matriz W, entonces x = Wc para un vector c de k + 1 coeficientes.",
    "Bx = 0 se convierte en (BW)c = 0. La matriz BW tiene k + 1 columnas y rango k como mucho, así "
    "que su núcleo no es solo el cero.",
    "Una segunda SVD te da un vector unitario del núcleo de BW (sección 1.6), sin necesidad de "
    "ningún umbral: ¿cuál es el que menos se estira?",
)


def _rival(rng: Azar, m: int, n: int, rank: int) -> Array:
    while True:
        B = rng.integers(-2, 3, (m, rank)) @ rng.integers(-2, 3, (rank, n))
        s = valores_singulares_de(B)
        if s[rank - 1] > 0.05 * s[0]:
            return B


def casos(rng: Azar) -> Casos:
    for kind, m, n, k in (("ancha", 2, 3, 1), ("cuadrada", 3, 3, 1), ("alta", 4, 3, 2)):
        A, B = matrices.de_enteros(rng, m, n), _rival(rng, m, n, k)
        yield Caso(f"una matriz {kind}", A.astype(float), B.astype(float), k)
    yield Caso("matrices de enteros", matrices.de_enteros(rng, 4, 4), _rival(rng, 4, 4, 2), 2)
    for kind, m, n, k in (("alta de varias columnas", 8, 6, 2), ("ancha de varias filas", 5, 9, 3)):
        A, B = matrices.de_rango(rng, m, n), matrices.de_rango(rng, m, n, k)
        yield Caso(f"una matriz {kind}", A, B, k)
    A, B = matrices.de_rango(rng, 5, 5), matrices.de_rango(rng, 5, 5, 1)
    yield Caso("un rival de rango menor que k", A, B, 2)
    s = matrices.valores_separados(rng, 5)
    left, right = matrices.ortogonal(rng, 6)[:, :5], matrices.ortogonal(rng, 7)[:5]
    A = left * s @ right
    yield Caso("un rival que es la propia SVD truncada", A, left[:, :2] * s[:2] @ right[:2], 2)
    nearby = (left[:, :1] * s[0]) @ (right[:1] + 0.1 * rng.normal(size=7))
    yield Caso("un rival parecido a la SVD truncada", A, nearby, 1)
    tied = matrices.con_valores_singulares(rng, 5, 4, s[[0, 1, 1, 4]])
    yield Caso("valores singulares repetidos", tied, matrices.de_rango(rng, 5, 4, 2), 2)
    A, B = matrices.de_rango(rng, 4, 5, 2), matrices.de_rango(rng, 4, 5, 1)
    yield Caso("una matriz de rango deficiente", A, B, 1)


def _is_unit(x: Any) -> bool:
    return cerca(norm(x), 1, ACCURACY)


def _is_annulled(x: Any, B: Array) -> bool:
    return bool(np.ndim(x) == 1 and norm(B @ x) <= ACCURACY * norm(B) * norm(x))


def verificar(result: Resultado, A: Array, B: Array, k: int) -> None:
    x, least = como_array(result, "el vector x", (A.shape[1],)), valores_singulares_de(A)[k]
    exigir(_is_unit(x), f"Tu vector mide {norm(x):.7g}, y debe medir 1.")
    exigir(_is_annulled(x, B), f"B no anula tu vector: ‖Bx‖ = {norm(B @ x):.4g}.")
    exigir(
        norm(A @ x) >= least - ACCURACY * norm(A),
        f"A estira poco tu vector: ‖Ax‖ = {round(norm(A @ x), 9):.5g}, y debe llegar al valor "
        f"singular s[{k}] = {least:.5g}.",
    )


def _is_right_singular(x: Array, A: Array) -> bool:
    return _is_unit(x) and cerca(A.T @ (A @ x), norm(A @ x) ** 2 * x, ACCURACY, norm(A) ** 2)


_TOO_FEW = entre(lambda k: k > 1, lambda x, k, Vt: _is_unit(x) and _is_unit(Vt[:k] @ x))

ERRORES = (
    Error("Estar en el núcleo no basta", id="estar-en-el-nucleo-no-basta").si(
        lambda x, B: _is_unit(x) and _is_annulled(x, B),
        consejo="B anula muchas direcciones, y A puede estirar poco algunas. Las que tienen "
        "garantía son las combinaciones de los k + 1 primeros vᵢ de A.",
    ),
    Error("Un vector singular de A", id="vector-singular-de-a").si(
        _is_right_singular,
        consejo="B no tiene por qué anular ninguno de los vᵢ. Hay que combinar los k + 1 primeros "
        "con unos coeficientes que dependen de B.",
    ),
    Error("Solo k vectores", id="solo-k-vectores").si(
        salvo(_is_right_singular, _TOO_FEW),
        consejo="Tu vector combina solo los k primeros vᵢ, y B puede no anular ninguna de esas "
        "combinaciones. Hace falta uno más.",
    ),
    Error("Unos coeficientes que B no anula", seccion="1.6", id="coeficientes-que-b-no-anula").si(
        salvo(
            alguno(_is_right_singular, _TOO_FEW),
            siempre(lambda x, k, Vt: _is_unit(x) and _is_unit(Vt[: k + 1] @ x)),
        ),
        consejo="Buscas entre los vectores adecuados. Si W los tiene en sus columnas, ¿qué deben "
        "cumplir los coeficientes para que B anule la combinación?",
    ),
    COEFICIENTE.como("Los coeficientes en lugar del vector").si(
        lambda x, k: x.shape == (k + 1,),
        consejo="Devuelves k + 1 números. Falta usarlos para combinar los vᵢ y obtener un vector "
        "de n entradas.",
    ),
    SIN_NORMALIZAR.si(lambda vale, x: vale(x / norm(x))),
    Error("La dirección de mayor error", id="direccion-de-mayor-error").si(
        siempre(lambda x, A, B: _is_unit(x) and cerca(norm((A - B) @ x), norm(A - B, 2))),
        consejo="Ese es el vector que más estira A − B. Delata al rival, pero se pide uno que B "
        "anule, como en la demostración.",
    ),
    Error("La solución nula", seccion="1.6", id="solucion-nula").si(
        lambda x: not np.any(x),
        consejo="Los coeficientes nulos siempre cumplen (BW)c = 0, y son los que dan solve y "
        "lstsq. Hacen falta otros: un vector unitario del núcleo, que sale de una SVD.",
    ),
    Error("Una matriz en lugar de un vector", seccion="0.2", id="matriz-en-lugar-de-un-vector").si(
        lambda x, B: _is_annulled(x[:, 0], B),
        consejo="Devuelves vectores del núcleo colocados en columnas. Se pide uno solo.",
    ),
    VECTORES_CORTADOS.como("Los vᵢ están en filas", seccion="1.3").si(
        entre(lambda k, n: k + 1 < n, actua_como(lambda B, k, Vt: B @ Vt[: k + 1])),
        consejo="Vt[:k + 1] tiene los vectores en sus filas. Pero B, multiplicada por una matriz, "
        "actúa sobre sus columnas.",
    ),
    AUTOVALORES_DE_A,
    *AL_CALCULAR,
)
