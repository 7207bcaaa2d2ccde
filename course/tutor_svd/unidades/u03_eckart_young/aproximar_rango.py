"""The best approximation of rank k."""

from tutor_svd.taller import *

from ._common import ACCURACY, is_sum_of_layers, rank_of, require_best

SECCION = "3.1"
DEVUELVE = ("aproximación",)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "El teorema dice cuál es la mejor: la suma de las k primeras capas. ¿Qué parte de U, de s y de "
    "Vt interviene en ellas?",
    "Recorta los tres factores hasta que sus formas sean m × k, k y k × n. Si usas rebanadas, el "
    "caso k = 0 sale solo.",
)


def casos(rng: Azar) -> Casos:
    yield Caso("una matriz alta", matrices.de_enteros(rng, 3, 2).astype(float), 1)
    yield Caso("una matriz ancha", matrices.de_enteros(rng, 2, 3).astype(float), 1)
    yield Caso("una matriz cuadrada", matrices.de_enteros(rng, 3, 3).astype(float), 2)
    yield Caso("una matriz de enteros", matrices.de_enteros(rng, 4, 3), 2)
    yield Caso("k = 0", matrices.de_enteros(rng, 2, 3).astype(float), 0)
    yield Caso("tantas capas como tiene la matriz", matrices.de_rango(rng, 4, 3), 3)
    yield Caso("una matriz de una sola fila", matrices.de_rango(rng, 1, 3), 1)
    a, b, c = matrices.valores_separados(rng, 3)
    tied = matrices.con_valores_singulares(rng, 5, 4, [a, b, b, c])
    yield Caso("un empate entre la última capa que entra y la primera que no", tied, 2)
    exact = np.diag(rng.permutation([a, b, b]))  # diagonal, so that round-off cannot break the tie
    yield Caso("un empate exacto entre dos valores singulares", exact, 2)
    yield Caso("una matriz de rango deficiente", matrices.de_rango(rng, 4, 6, 3), 2)
    yield Caso("un k mayor que el rango", np.pad(matrices.de_rango(rng, 3, 2, 1), (0, 1)), 3)
    yield Caso("una matriz cuadrada de varias filas", matrices.de_rango(rng, 7, 7), 4)
    yield Caso("unos años de El Niño", matrices.de_el_nino(rng, 16), int(rng.integers(1, 4)))


def verificar(result: Resultado, A: Array, k: int) -> None:
    require_best(como_array(result, "la aproximación", A.shape), A, k, "Tu matriz")


def _like(*formulas: Formula) -> Sintoma:
    return con_cualquier_svd(actua_como(*formulas))


_ordinary = filtro(lambda A, k, cuts_a_tie: 0 < k < min(A.shape) and not cuts_a_tie)
_ONE_LAYER = _ordinary(
    entre(lambda k: k > 1, lambda r, A: is_sum_of_layers(r, A) and rank_of(r, A) <= 1 and r.any())
)
VALORES = {
    "cuts_a_tie": lambda A, k, s: 0 < k < rank_of(A, A) and cerca(s[k], s[k - 1]),
    "Uk": lambda k, U: U[:, :k],
    "Sk": lambda k, s: np.diag(s[:k]),
    "inner": lambda k, U, s, Vt: sum(s[i] * U[:, i] @ Vt[i] for i in range(k)),
    "entrywise": lambda k, U, s, Vt: sum(s[i] * U[:, i] * Vt[i] for i in range(k)),
}

ERRORES = (
    DESFASE.como("Una capa de más").si(
        _ordinary(siempre(lambda vale, k: vale(k=k + 1) or vale(k=k + 2))),
        consejo="Conservas más de k capas. Recuerda que Python cuenta desde 0.",
    ),
    DESFASE.como("Una capa de menos").si(
        _ordinary(siempre(lambda vale, k: vale(k=k - 1))),
        consejo="Conservas k − 1 capas. Las rebanadas y range ya dejan fuera su final.",
    ),
    SOLO_LA_ULTIMA_VUELTA.como("Una sola capa").si(
        _ONE_LAYER,
        consejo="Devuelves una capa suelta, y la aproximación es la suma de las k primeras.",
    ),
    SIN_ORDENAR.como("Otras capas").si(
        salvo(
            alguno(_ONE_LAYER, _ordinary(lambda vale, r, A: vale(k=rank_of(r, A)))),
            _ordinary(lambda r, A: is_sum_of_layers(r, A)),
        ),
        consejo="Sumas capas de A, pero no las mayores. svd las da ordenadas, desde el índice 0; "
        "eigh las da al revés, y eig, sin ningún orden.",
    ),
    V_POR_VT.si(
        actua_como(lambda k, Uk, Sk, Vt: Uk @ Sk @ Vt[:, :k]),
        _ordinary(con_svd_completa(imita(lambda k, Uk, Sk, Vt: Uk @ Sk @ Vt[:, :k].T))),
        _ordinary(entre(lambda m, n: m >= n, imita(lambda k, Uk, Sk, Vt: Uk @ Sk @ Vt[:, :k].T))),
    ),
    SIN_SIGMAS.si(
        _ordinary(lambda r, k, s: cerca(valores_singulares_de(r), np.arange(len(s)) < k))
    ),
    SIGMA_AL_CUADRADO.si(
        _ordinary(siempre(lambda r, k, s: cerca(valores_singulares_de(r)[:k], s[:k] ** 2))),
        consejo="Cada capa va multiplicada por σᵢ, no por el autovalor σᵢ².",
    ),
    S_NO_ES_SIGMA.si(
        actua_como(lambda k, Uk, s, Vt: Uk @ s[:k] @ Vt[:k]),
        actua_como(lambda k, U, s, Vt: U @ (s * (np.arange(len(s)) < k)) @ Vt),
    ),
    OTRO_NUMERO_DE_RESULTADOS.como("Factores sin multiplicar").si(
        _ordinary(siempre(lambda r, k, s: cerca(valores_singulares_de(r), s[:k]))),
        _ordinary(siempre(lambda devuelto, k, m: np.shape(devuelto[0]) == (m, k))),
        consejo="La aproximación es el producto de los tres factores recortados, y tiene la misma "
        "forma que A. Lo que baja es el rango.",
    ),
    Error("Cortar por valor en un empate", seccion="3.4", id="cortar-por-valor-en-un-empate").si(
        solo_falla_donde(lambda cuts_a_tie: cuts_a_tie),
        consejo="Solo fallas cuando σₖ = σₖ₊₁: al comparar valores, las dos capas entran o salen "
        "juntas. Se piden k capas, haya empate o no.",
    ),
    SIGNOS.si(_ordinary(lambda vale, r, A: vale(r @ r.T, A=A @ A.T) and vale(r.T @ r, A=A.T @ A))),
    K_CERO.si(solo_falla_si(lambda k: k == 0)),
    Error("Capas con σ = 0", id="capas-con-sigma-0").si(
        solo_falla_si(lambda A, k: k > rank_of(A, A)),
        consejo="Solo fallas cuando k supera el rango. Las capas que sobran tienen σ = 0 y no "
        "aportan nada: la mejor aproximación es entonces la propia A.",
    ),
    SVD_COMPLETA.si(entre(lambda k: k > 0, solo_falla_si(lambda m, n: m != n))),
    ASTERISCO.si(
        _like(lambda k, Uk, Sk, Vt: Uk * Sk * Vt[:k], lambda k, Uk, s, Vt: Uk * s[:k] * Vt[:k])
    ),
    SIN_EXTERIOR.si(
        _ordinary(_like(lambda inner: inner, lambda entrywise: entrywise)),
        _ordinary(_like(lambda A, inner: 0 * A + inner, lambda A, entrywise: 0 * A + entrywise)),
    ),
    TODOS_LOS_COMPONENTES.como("Sin truncar").si(
        _ordinary(siempre(lambda r, A: cerca(r, A, ACCURACY))),
        consejo="Con todas las capas vuelve a salir A, y se pide una matriz de rango k o menor.",
    ),
    VECTORES_AL_REVES.como("U mal recortada", seccion="1.3").si(
        _like(lambda k, Sk, U, Vt: U[:k] @ Sk @ Vt[:k], lambda k, Sk, U, Vt: U @ Sk @ Vt[:k]),
        _ordinary(_like(lambda k, Sk, U, Vt: U[:k].T @ Sk @ Vt[:k])),
        consejo="El primer factor debe ser m × k. Los uᵢ son las columnas de U. Con un solo índice "
        "tomas filas.",
    ),
    VECTORES_AL_REVES.como("Vt mal recortada", seccion="1.3").si(
        _like(lambda k, Uk, Sk, Vt: Uk @ Sk @ Vt[:k].T, lambda Uk, Sk, Vt: Uk @ Sk @ Vt),
        con_svd_completa(actua_como(lambda k, Uk, Sk, Vt: Uk @ Sk @ Vt[:, :k])),
        consejo="El tercer factor debe ser k × n, con un vᵢ por fila. svd ya devuelve Vᵀ, y no V.",
    ),
    MINIMO_Y_MAXIMO,
    DATOS_TRANSFORMADOS,
    OTRA_POTENCIA,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
