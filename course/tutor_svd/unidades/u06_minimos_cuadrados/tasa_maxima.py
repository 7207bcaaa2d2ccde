"""The rate from which the descent diverges."""

from tutor_svd.taller import *

SECCION = "6.3"
DEVUELVE = ("tasa",)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "En cada paso, el fallo en la dirección vᵢ se multiplica por 1 − ησᵢ². ¿Entre qué dos números "
    "debe estar ese factor para que el fallo encoja?",
    "Al subir η, todos los factores bajan. ¿Cuál es el primero en salirse? Iguálalo al valor "
    "límite y despeja η.",
)


def casos(rng: Azar) -> Casos:
    yield from (Caso(kind, X) for kind, X in matrices.de_todo_tipo(rng))
    yield Caso("una matriz de entradas muy grandes", 1e5 * matrices.de_rango(rng, 4, 2))


def verificar(result: Resultado, X: Array) -> None:
    factor = 1 - como_numero(result, "la tasa") * norm(X, 2) ** 2
    exigir(
        cerca(factor, -1, 1e-6),
        f"Con tu tasa, el fallo en la dirección v₁ se multiplica en cada paso por {factor:.7g}, y "
        "en la frontera de la divergencia ese factor es −1.",
    )


def _comes_from(r: Array, values: Array, s: Array) -> bool:
    """Whether the rate is 2/σ² for one of these singular values, or for a zero one."""
    return abs(np.append(values, 0) - np.sqrt(2 / abs(r))).min() < 1e-6 * norm(s)


def _keeps_a_margin(attempts: Sequence[Intento]) -> bool:
    reach = [a.valores["r"] * a.valores["s"][0] ** 2 for a in attempts]
    return bool(1.4 < min(reach) < 2 and np.ptp(reach) < 1e-6)


_THE_SMALLEST = siempre(lambda r, s: _comes_from(r, s[-1:], s))

ERRORES = (
    X_ACTUA_DOS_VECES.si(da("r", lambda s: 2 / s[0], lambda s: 1 / s[0])),
    OTRA_POTENCIA.como("Elevar al cuadrado dos veces").si(
        lambda vale, r, s: vale(r * s[0] ** 2),
        consejo="Los autovalores y los valores singulares de XᵀX ya son los σ² de X.",
    ),
    Error("Parar en el factor 0", id="parar-en-el-factor-0").si(
        lambda vale, r: vale(2 * r),
        consejo="Con tu tasa el factor de v₁ es 0. Aún puede ser negativo: el fallo cambia de "
        "signo en cada paso, pero sigue encogiendo hasta que el factor llega a −1.",
    ),
    Error("El valor singular más pequeño", id="valor-singular-mas-pequeno").si(
        _THE_SMALLEST,
        consejo="El menor σ marca el ritmo, pero la primera dirección en divergir es la del mayor.",
    ),
    SIN_ORDENAR.como("No siempre el mayor σ").si(
        salvo(_THE_SMALLEST, lambda r, s: _comes_from(r, s, s)),
        consejo="Usas un valor singular, pero no siempre el mayor. svd los da de mayor a menor; "
        "eigh, al revés, y eig, en cualquier orden.",
    ),
    Error("La norma de Frobenius", id="norma-de-frobenius").si(
        da("r", lambda s: 2 / (s @ s)),
        consejo="norm(X) reúne todos los valores singulares. Aquí solo cuenta el mayor.",
    ),
    Error("La tasa óptima no es la máxima", seccion="6.4", id="tasa-optima-no-es-la-maxima").si(
        da("r", lambda s: 2 / (s[0] ** 2 + s[-1] ** 2)),
        consejo="Esa es la tasa que iguala las dos direcciones extremas. La frontera está un poco "
        "más arriba, y solo depende de σ₁.",
    ),
    SIN_RESUMIR.como("Una tasa por dirección").si(
        lambda r, m, n, s: r.ndim > 0 and r.size in (len(s), m**2, n, m * len(s)),
        consejo="Devuelves un array, y la frontera es un solo número: el que marca σ₁. Recuerda "
        "que svd devuelve (U, s, Vt), de modo que svd(X)[0] es U.",
    ),
    Error("Un margen de seguridad", id="margen-de-seguridad").si(
        _keeps_a_margin,
        consejo="Al entrenar conviene quedarse un poco por debajo, pero aquí se pide la frontera "
        "exacta.",
    ),
    AUTOVALORES_DE_A.como("Autovalores de X").si(
        lanza("must be square"),
        consejo="Llamas a una rutina que solo admite matrices cuadradas, como eig. Los autovalores "
        "que importan aquí son los de XᵀX: los σ² de X.",
    ),
    GRAM_REESCALADA,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
