"""The first layers, one after another."""

from tutor_svd.taller import *

from ._common import ACCURACY, LONG_U, SQUARED, read_factors

SECCION = "7.3"
DEVUELVE = ("U", "s", "Vt")
PROHIBIDO = (*SIN_SVD, *SIN_AUTOVALORES)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Lleva una matriz «resto», que al principio es una copia de A con decimales. Necesitas un "
    "bucle que recorra las capas y, dentro, otro con los pasos de potencias sobre el resto.",
    "Al terminar una capa, guarda σ, u y v, y quítale al resto la capa entera: un número por un "
    "producto exterior.",
    "Si guardas los vectores en listas, np.array los coloca en filas. Eso conviene a uno de los "
    "dos factores; el otro hay que trasponerlo.",
)


def casos(rng: Azar) -> Casos:
    def case(kind: str, A: Array, k: int) -> Caso:
        wanted = svd(A)[2][:k]
        while True:
            starts = rng.normal(size=(A.shape[1], k)).round(2)
            if abs(wanted @ starts).min() > 0.02:
                return Caso(kind, A, starts)

    def graded(m: int, n: int, rank: int) -> Array:
        s = rng.uniform(10, 20) * np.cumprod([1, *rng.uniform(0.4, 0.6, rank - 1)])
        return matrices.con_valores_singulares(rng, m, n, s)

    yield case("una matriz alta", graded(4, 3, 3), 2)
    yield case("una matriz ancha", graded(3, 4, 3), 3)
    while True:
        integers = rng.integers(-3, 10, (3, 3))
        s = valores_singulares_de(integers)
        if s[0] > 10 and 0.1 * s[0] < s[1] < 0.6 * s[0] and s[2] < 0.6 * s[1]:
            break
    yield case("una matriz cuadrada de enteros", integers, 2)
    yield case("una sola capa", graded(2, 3, 2), 1)
    yield case("una matriz de rango deficiente", graded(6, 5, 3), 3)
    tied = matrices.con_valores_singulares(rng, 4, 3, rng.uniform(10, 20) * np.array([1, 1, 0.2]))
    yield case("una matriz con σ₁ = σ₂", tied, 2)
    # The slowest case is equally slow for every seed, so the visible check decides how many
    # steps are enough.
    U, V = matrices.ortogonal(rng, 3), matrices.ortogonal(rng, 3)
    starts = V @ [[0.2, 1], [1, 1], [1, 1]]
    yield Caso("una matriz con σ₂ próximo a σ₁", U * [10, 7, 2] @ V.T, starts)


def verificar(result: Resultado, A: Array, Omega: Array) -> None:
    k, values = Omega.shape[1], valores_singulares_de(A)
    U, s, Vt = read_factors(result, A.shape, k)
    exigir(cerca(s, values[:k], ACCURACY), "En s no están los mayores valores singulares de A.")
    exigir(cerca(A @ Vt.T, U * s, ACCURACY, values[0]), "No se cumple Avᵢ = σᵢuᵢ.")
    exigir(cerca(A.T @ U, Vt.T * s, ACCURACY, values[0]), "No se cumple Aᵀuᵢ = σᵢvᵢ.")


def _is_unfinished(U: Array, s: Array, Vt: Array, A: Array, sigmas: Array, k: int) -> bool:
    consistent = cerca(A @ Vt[0], s[0] * U[:, 0]) or cerca(A.T @ U[:, 0], s[0] * Vt[0])
    unit = cerca([norm(Vt, axis=1), norm(U, axis=0)], np.ones((2, k)))
    near = cerca([s / sigmas[:k], np.diag(U.T @ A @ Vt.T) / s], np.ones((2, k)), 0.1)
    return consistent and unit and near


def _second_value_is(wrong: Formula) -> Sintoma:
    """The first value is right and the second is `wrong(σ₁)`. A tie says nothing either way."""
    return cumple(lambda s, top, tied: tied or cerca(s[:2], [top, wrong(top)], 1e-3))


# A slip after the first layer: it stops the answer, except on a square matrix.
_NO_OUTER = entre(
    lambda k, m, n: m != n and k > 1,
    alguno(
        actua_como(lambda A: A[:, 0] @ A[0], lambda A: A[:, 0] * A[0]), lanza("aligned|broadcast")
    ),
)
VALORES = {
    "k": lambda Omega: Omega.shape[1],
    "top": lambda sigmas: sigmas[0],
    "tied": lambda top, sigmas: cerca(sigmas[1], top),
}

ERRORES = (
    Error("Siempre la misma capa", id="siempre-la-misma-capa").si(
        _second_value_is(lambda first: first),
        consejo="Vuelves a encontrar σ₁. Cambiar de arranque no basta: mientras la primera capa "
        "siga en la matriz, se impone a las demás.",
    ),
    OTRA_CAPA_RESTADA.como("Restar la capa sin su σ").si(
        _second_value_is(lambda first: first - 1),
        consejo="Restar uvᵀ solo rebaja σ₁ en una unidad. La capa entera es σuvᵀ.",
    ),
    OTRA_CAPA_RESTADA.como("Sumar la capa").si(
        _second_value_is(lambda first: 2 * first),
        consejo="La primera capa se duplica en lugar de desaparecer. Revisa el signo de la resta, "
        "y que u apunte hacia donde A lleva a v.",
    ),
    OTRA_CAPA_RESTADA.como("Restar de más").si(
        _second_value_is(lambda first: first**2 - first),
        consejo="Restas σ²uvᵀ, que es σ veces la capa. Comprueba que u mide 1 y que lo multiplicas "
        "por σ una sola vez.",
    ),
    Error("Restar solo la última capa", id="restar-solo-la-ultima-capa").si(
        lambda s, sigmas: cerca(s[:3], sigmas[[0, 1, 0]], 1e-3),
        consejo="En la tercera vuelta reaparece σ₁. La matriz con la que iteras ha perdido la "
        "segunda capa, pero vuelve a tener la primera.",
    ),
    SQUARED.si(lambda s, top: cerca(s[0], top**2, 1e-3)),
    VECTORES_AL_REVES.como("Un factor traspuesto", seccion="1.3").si(
        lambda vale, U, Vt: vale(U=U.T) or vale(Vt=Vt.T) or vale(U=U.T, Vt=Vt.T),
        consejo="Los vectores son los correctos, pero los uᵢ van en las columnas de U y los vᵢ, en "
        "las filas de Vt.",
    ),
    POCAS_VUELTAS.como("Pocos pasos").si(
        _is_unfinished,
        consejo="Estás cerca, pero los vectores aún no han convergido, y el error de una capa pasa "
        "a las siguientes. El enunciado dice cuántos pasos bastan.",
    ),
    SIN_EXTERIOR.si(a_la_vez(_NO_OUTER, lambda s, top: cerca(s[0], top, 1e-3))),
    EXTERIOR_AL_REVES,
    Error("Filas de Omega en lugar de columnas", id="filas-de-omega-en-lugar-de-columnas").si(
        entre(
            lambda k, n: k < n,
            actua_como(lambda A, Omega: A @ Omega[0], lambda Omega, k: Omega[:, k]),
        ),
        consejo="Hay una capa por cada columna de Omega, y esa columna es su arranque.",
    ),
    Error("Iterar con A en lugar del resto", id="iterar-con-a-en-lugar-del-resto").si(
        lambda s, top, tied: tied or (cerca(s[0], top, 1e-3) and s[1] < 1e-6 * top),
        consejo="Restas la capa, pero los pasos de potencias siguen usando A y vuelven a dar v₁, "
        "que el resto anula.",
    ),
    LONG_U.si(lambda vale, U, s: vale(U=U / s)),
    MAL_NORMALIZADO,
    SIN_VUELTA,
    ITERAR_SIN_NORMALIZAR,
    *AL_CALCULAR,
)
