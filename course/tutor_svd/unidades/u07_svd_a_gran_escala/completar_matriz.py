"""Fill in the missing entries of a matrix of nearly low rank."""

from functools import partial

from tutor_svd.taller import *

SECCION = "7.5"
DEVUELVE = ("M",)
PISTAS = (
    "Guarda al principio la máscara np.isnan(A): una vez rellenada la matriz, ya no podrás saber "
    "dónde estaban los huecos.",
    "np.nanmean calcula medias saltándose los NaN, y np.where(mascara, a, b) toma de a donde la "
    "máscara vale True y de b en el resto.",
    "Cada vuelta hace dos cosas: aproximar con k capas la matriz rellena actual y copiar de esa "
    "aproximación solo los huecos.",
)
_SLOWEST_RATE = 0.7
_ACCURACY = 1e-4


def _with_means(A: Array) -> Array:
    return np.where(np.isnan(A), np.nanmean(A, axis=0), A)


def _is_well_posed(A: Array, whole: Array, k: int) -> bool:
    """Whether the column means start near the answer, but not on it, and each step gains enough."""
    rows, columns = np.nonzero(np.isnan(A))
    U, s, Vt = svd(whole)
    # Near the answer, a step multiplies the holes' errors by I minus this matrix.
    pull = (U[rows, k:] @ U[rows, k:].T) * (Vt[k:, columns].T @ Vt[k:, columns])
    if 1 - np.linalg.eigvalsh(pull)[0] > _SLOWEST_RATE:
        return False
    return bool(0.02 * abs(whole).max() < norm(_with_means(A) - whole, 2) < 0.6 * s[k - 1])


def casos(rng: Azar) -> Casos:
    def case(kind: str, draw: Callable[[], Array], k: int, holes: int) -> Caso:
        while True:
            whole = draw()
            A = whole.astype(float)
            A.flat[rng.choice(A.size, holes, replace=False)] = np.nan
            if _is_well_posed(A, whole, k):
                return Caso(kind, A, k, entera=whole)

    def of_rank(m: int, n: int, k: int, noise: float) -> Array:
        signal = matrices.con_valores_singulares(rng, m, n, rng.uniform(20, 30, k))
        return signal + rng.normal(0, noise, (m, n))

    def table() -> Array:
        return np.outer(rng.integers(2, 7, 4), rng.integers(2, 7, 3))

    yield case("una matriz alta de rango uno", table, 1, 1)
    yield case("una matriz ancha con ruido", lambda: of_rank(5, 7, 1, 0.1), 1, 2)
    yield case("una matriz cuadrada de rango dos", lambda: of_rank(8, 8, 2, 0), 2, 3)
    yield case("una matriz con ruido y tres capas", lambda: of_rank(12, 10, 3, 0.1), 3, 4)
    yield case("unos años de El Niño", lambda: matrices.de_el_nino(rng, 10), 1, 12)
    # The slowest case is equally slow for every seed, so the visible check decides how many
    # steps are enough.
    slow = rng.uniform(1, 3) * np.outer(rng.permutation([1, 2, 2, 3]), rng.permutation([1, 2, 3]))
    A = np.where(slow == slow.max(), np.nan, slow)
    yield Caso("una matriz a la que le falta su mayor entrada", A, 1, entera=slow)
    integers = matrices.de_enteros(rng, 3, 3)
    yield Caso("una matriz de enteros sin huecos", integers, 1, entera=integers)


def _keeps_the_data(M: Any, A: Array) -> bool:
    known = ~np.isnan(A)
    return cerca(np.asarray(M)[known], A[known])


def _next_change(M: Any, A: Array, k: int) -> float:
    """How far one more step would move a hole, relative to the data."""
    return float(abs(_beyond(M, k)[np.isnan(A)]).max(initial=0) / np.nanmax(abs(A)))


def _beyond(M: Array, k: int) -> Array:
    """The layers after the k-th."""
    U, s, Vt = svd(M.real, full_matrices=False)
    return U[:, k:] * s[k:] @ Vt[k:]


def verificar(result: Resultado, A: Array, k: int, entera: Array) -> None:
    M = como_array(result, "la matriz", A.shape)
    exigir(_keeps_the_data(M, A), "Han cambiado entradas que se conocían.")
    exigir(
        _next_change(M, A, k) <= _ACCURACY,
        f"El relleno no es estable: al aproximar tu resultado con rango {k}, los huecos cambian.",
    )
    exigir(cerca(M, entera, 0.3), "El relleno queda muy lejos de los valores que faltaban.")


def _meets_nan(attempts: Sequence[Intento]) -> bool:
    stops, spreads = lanza("SVD did not converge|NaN"), cumple(lambda M: np.isnan(M).any())
    return all(encaja(alguno(stops, spreads), [a]) for a in attempts if a.fallo)


_ON_ITS_WAY = caso_limite(
    lambda M, k, keeps, start: keeps and norm(_beyond(M, k)) < norm(_beyond(start, k)) * (1 - 1e-3)
)
VALORES = {
    "holes": lambda A: np.isnan(A),
    "keeps": lambda M, A: _keeps_the_data(M, A),
    "start": lambda A: _with_means(A),
    "zeros": lambda A: np.nan_to_num(A),
    "guesses": lambda A, start: (0, np.nanmean(A), start, np.nanmean(A, axis=1, keepdims=True)),
    "change": lambda M, A: partial(_next_change, M, A),
}

ERRORES = (
    HUECOS_EN_LA_MEDIA.como("Quedan NaN").si(
        _meets_nan,
        consejo="Un solo NaN contagia las medias e impide calcular la SVD. Ojo: == np.nan siempre "
        "da False, y NaN por cero sigue siendo NaN.",
    ),
    Error("No reponer los datos", id="no-reponer-los-datos").si(
        lambda M, k, keeps: not keeps and matrix_rank(M, 1e-9 * norm(M)) == k,
        lambda M, holes, keeps, start: not keeps and cerca(M[holes], start[holes]),
        consejo="Has cambiado los datos conocidos por su aproximación. De ella solo se toman los "
        "huecos, y el resto se repone en cada vuelta, también en la última. Si usas np.where, "
        "revisa el orden de sus argumentos.",
    ),
    Error("El relleno no se mueve", id="relleno-no-se-mueve").si(
        lambda M, A, holes, guesses: any(cerca(M, np.where(holes, guess, A)) for guess in guesses),
        consejo="Los huecos conservan su valor inicial. Comprueba que truncas la SVD, que guardas "
        "el nuevo relleno y que buscas los NaN antes de rellenarlos.",
    ),
    POCAS_VUELTAS.si(
        a_la_vez(_ON_ITS_WAY, lambda attempts: INDICIO),  # it may be heading somewhere else
        lambda M, k, holes, zeros: cerca(M, zeros - holes * _beyond(zeros, k)),
        consejo="El relleno mejora, pero no ha terminado de moverse. Puede que des pocas vueltas, "
        "o que cada una no parta del relleno de la anterior, con los datos conocidos ya repuestos.",
    ),
    OTRAS_CAPAS.si(
        salvo(_ON_ITS_WAY, lambda k, keeps, change: keeps and change(k + 1) < 0.1 * change(k)),
        salvo(_ON_ITS_WAY, lambda k, keeps, change: keeps and change(k - 1) < 0.1 * change(k)),
    ),
    Error("Asignar a los huecos una matriz entera", id="asignar-a-los-huecos-una-matriz-entera").si(
        entre(
            lambda holes, n: holes.sum() not in (0, n),
            siempre_lanza("boolean array indexing assignment"),
        ),
        consejo="M[huecos] es un vector con una entrada por hueco, y a la derecha debe haber otro "
        "igual.",
    ),
    MEDIAS_DE_FILAS.si(
        entre(lambda m, n: m != n, actua_como(lambda A, holes: np.where(holes, A.mean(1), A)))
    ),
    CENTRAR_AL_COMPLETAR,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
