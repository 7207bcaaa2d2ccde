"""The first layer, by products alone."""

from functools import partial

from tutor_svd.dispersa import Dispersa
from tutor_svd.taller import *

from ._common import LONG_U, SQUARED, counts, dense

SECCION = "7.2"
DEVUELVE = ("sigma", "u", "v")
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Dentro del bucle solo cambia v: va por A, vuelve por su traspuesta y se divide por su "
    "longitud. Pon los paréntesis de modo que nunca se forme A.T @ A.",
    "Deja sigma y u para después del bucle: los dos salen de un último producto A @ v.",
)


def casos(rng: Azar) -> Casos:
    def case(kind: str, A: Any, steps: int, dtype: type = float) -> Caso:
        _, s, Vt = svd(dense(A), full_matrices=False)
        first = Vt[s > 0.999 * s[0]]  # with a tie, only their span is the same on every machine
        while True:
            start = rng.integers(-4, 6, A.shape[1])
            if norm(start) > 1 and 0.2 < norm(first @ start) / norm(start) < 0.9:
                return Caso(kind, A, start.astype(dtype), steps)

    yield case("una matriz alta", matrices.de_enteros(rng, 3, 2) * 1.0, 1)
    yield case("una matriz ancha", matrices.de_enteros(rng, 2, 3) * 1.0, 2)
    yield case("una matriz cuadrada", matrices.de_rango(rng, 4, 4), 3)
    yield case("una matriz y un vector de enteros", matrices.de_enteros(rng, 3, 3), 2, int)
    yield case("una matriz de rango deficiente", matrices.de_rango(rng, 5, 4, 3), 4)
    a, b = matrices.valores_separados(rng, 2)
    yield case("una matriz con σ₁ = σ₂", matrices.con_valores_singulares(rng, 4, 3, [a, a, b]), 3)
    yield case("una matriz dispersa", Dispersa.de(counts(rng, 5, 4) * 1.0), 2)
    large = matrices.en_proporcion(rng, 3, 3, 1e6, 9e5, 5e5)
    yield case("una matriz de entradas grandes y muchos pasos", large, 30)


def _took_steps(v: Any, A: Any, start: Array, steps: int) -> bool:
    """Whether v's coordinate along each vᵢ is the start's times σᵢ^(2·steps), up to scale."""
    _, s, Vt = svd(dense(A))
    weighted = (np.pad(s, (0, len(Vt) - len(s))) / s[0]) ** (2 * steps) * (Vt @ start)
    found, wanted = Vt @ v / norm(v), weighted / norm(weighted)
    return cerca(found, wanted, 1e-7) or cerca(-found, wanted, 1e-7)


def verificar(result: Resultado, A: Any, v0: Array, pasos: int) -> None:
    sigma = como_numero(result[0], "sigma")
    u, v = como_array(result[1], "u", (A.shape[0],)), como_array(result[2], "v", (A.shape[1],))
    exigir(cerca(norm(v), 1), "El vector v no mide 1.", Defecto.LONGITUD)
    exigir(
        _took_steps(v, A, v0, pasos),
        f"El vector v no tiene la dirección que toma v0 tras {pasos} paso{'s' * (pasos > 1)}.",
    )
    exigir(cerca(sigma, norm(A @ v)), "El valor de sigma no es la longitud de A @ v.")
    exigir(cerca(sigma * u, A @ v), "El vector u no es A @ v dividido por sigma.")


def _is_squared(sigma: Array, v: Array, D: Array, previous: float) -> Any:
    # ‖AᵀAx‖ for the last x but one, ‖Av‖² and ‖AᵀAv‖ all estimate σ².
    exact = any(cerca(sigma, guess, 1e-6) for guess in (norm(D @ v) ** 2, norm(D.T @ D @ v)))
    return exact or norm(D @ v) * 1.01 < sigma <= previous * (1 + 1e-6)


def _parallel(x: Array, y: Array) -> bool:
    return cerca(x / norm(x), y / norm(y))


VALORES = {
    "D": lambda A: dense(A),
    "took": lambda v, A, v0: partial(_took_steps, v, A, v0),
    "right_v": lambda pasos, took: took(pasos),
    # The length before normalising.
    "previous": lambda v, D: 1 / norm(np.linalg.pinv(D.T @ D, 1e-12) @ v),
    # After a single step, that length depends on how v0 was scaled.
    "first": lambda v0, pasos, D: (
        norm(D.T @ D @ v0) / np.array([1, norm(v0)] if pasos == 1 else [])
    ),
    "is_root": lambda sigma, previous, first: any(
        cerca(sigma**2, length, 1e-6) for length in (previous, *first)
    ),
}

ERRORES = (
    SQUARED.si(entre(lambda pasos: pasos > 1, a_la_vez(lambda right_v: right_v, _is_squared))),
    Error("σ sale del paso anterior", id="sigma-sale-del-paso-anterior").si(
        lambda u, v, A, right_v, is_root: right_v and is_root and _parallel(u, A @ v),
        consejo="La raíz de la longitud de AᵀAv solo coincide con σ cuando v ya ha convergido. El "
        "enunciado define sigma con el v definitivo.",
    ),
    RESULTADOS_EN_OTRO_ORDEN.si(
        lambda r, sigma: sigma.ndim == 1 and 0 in map(np.ndim, r),
        lambda vale, u, v: vale(u=v, v=u),
        consejo="Primero va el número sigma, después u y por último v.",
    ),
    Error("La capa exacta", id="capa-exacta").si(
        lambda sigma, v, A, sigmas: cerca([sigma, norm(A @ v)], [sigmas[0]] * 2, 1e-6),
        consejo="Devuelves el límite del método, y se pide el punto al que llega desde v0 con los "
        "pasos indicados, aunque aún esté lejos.",
    ),
    ITERAR_SIN_NORMALIZAR.como("Normalizar solo al final").si(
        caso_limite(lambda r, pasos: pasos > 20 and not np.isfinite(np.hstack(r)).all()),
        consejo="Cada paso multiplica la longitud por σ₁², y los números acaban desbordándose. De "
        "un paso al siguiente solo importa la dirección.",
    ),
    SIN_VUELTA.si(
        lambda v, v0, pasos, D: _parallel(v, np.linalg.matrix_power(D / abs(D).max(), pasos) @ v0),
        consejo="Multiplicar solo por A busca un autovector, y ni siquiera se puede repetir si A "
        "no es cuadrada. Cada paso va por A y vuelve por Aᵀ.",
    ),
    BUCLE_QUE_NO_AVANZA.como("Un solo paso").si(
        lambda pasos, took: pasos > 1 and took(1),
        consejo="Pidas los pasos que pidas, el resultado es el del primero. O el bucle termina "
        "antes de tiempo, o sus vueltas no parten del v de la anterior.",
    ),
    DESFASE.como("Un paso de más o de menos").si(
        lambda pasos, took: took(pasos - 1),
        lambda pasos, took, right_v: took(pasos + 1) and not right_v,
        consejo="El método es el correcto, pero el bucle debe dar exactamente las vueltas pedidas.",
    ),
    LONG_U.si(lambda vale, sigma, u: vale(u=u / sigma)),
    Error("u se queda un paso atrás", id="u-se-queda-un-paso-atras").si(
        lambda u, v, A, right_v: right_v and _parallel(A.T @ u, v) and not _parallel(A @ v, u),
        consejo="Tu u es el de antes de actualizar v, y Av = σu debe valer con el v final.",
    ),
    SOLO_DENSAS,
    MAL_NORMALIZADO.como("v sin normalizar").si(
        entre(lambda pasos: pasos < 20, lambda v, right_v: right_v and not cerca(norm(v), 1, 1e-3)),
        consejo="La dirección de v es la correcta, pero debe medir 1. Cada paso cambia su "
        "longitud, así que la del vector anterior ya no sirve.",
    ),
    Error("σ es la longitud de v", id="sigma-es-la-longitud-de-v").si(
        lambda sigma, right_v: right_v and cerca(sigma, 1),
        consejo="Tu sigma vale siempre 1, porque mides un vector ya normalizado. El valor singular "
        "es lo que A estira a v.",
    ),
    U_Y_V.como("A y Aᵀ, intercambiadas").si(
        lambda v, A, v0, pasos: _took_steps(v, A.T, v0, pasos),
        lambda sigma, u, v, A, right_v: right_v and cerca(sigma * u, A.T @ v),
        consejo="A recibe vectores de n entradas, como v, y los da de m, como u. Aᵀ hace el camino "
        "contrario.",
    ),
    AZAR,
    *AL_CALCULAR,
)
