"""The randomised SVD, with its random matrix given as data."""

from tutor_svd.dispersa import Dispersa
from tutor_svd.taller import *

from ._common import ACCURACY, counts, dense, read_factors

SECCION = "7.4"
DEVUELVE = ("U", "s", "Vt")
PROHIBIDO = ("svds", "sklearn")
PISTAS = (
    "Empieza por q = 0 y apunta la forma de cada matriz: AΩ y Q son m × ℓ, y B = QᵀA es ℓ × n. "
    "np.linalg.qr devuelve dos matrices, y solo necesitas la primera.",
    "La SVD reducida de B ya da s y Vt, pero sus vectores izquierdos tienen ℓ entradas: son "
    "coordenadas en la base Q, y al multiplicarlos por Q pasan a tener m. Solo al final te quedas "
    "con k columnas de U, k valores de s y k filas de Vt.",
    "Los pasos de potencias van entre la primera QR y el cálculo de B, en un bucle de q vueltas. "
    "En cada una, multiplica Aᵀ por Q (sale n × ℓ), multiplica A por ese resultado (sale m × ℓ) y "
    "haz su QR: el primer factor es la nueva Q. B se calcula una sola vez, con la última Q. Usa "
    "solo @ y .T con A, para que sirva también si es dispersa.",
)
_MANY_STEPS = 6


def casos(rng: Azar) -> Casos:
    def case(kind: str, A: Any, k: int, columns: int, q: int) -> Caso:
        _, s, Vt = svd(dense(A))
        seen = Vt[: min(columns, np.sum(s > 1e-9 * s[0]))]
        while True:
            Omega = rng.normal(size=(A.shape[1], columns)).round(2)
            if valores_singulares_de(seen @ Omega)[-1] > 0.1:  # the sample spans as much as it can
                return Caso(kind, A, Omega, k, q, parte="potencias" if q else "muestra")

    def flat(m: int, n: int) -> Array:
        s = rng.uniform(5, 10) * np.cumprod(rng.uniform(0.75, 0.9, min(m, n)))
        return matrices.con_valores_singulares(rng, m, n, s)

    def well_conditioned(m: int, n: int) -> Array:
        while True:
            s = valores_singulares_de(A := counts(rng, m, n))
            if s[3] > 0.15 * s[0]:
                return A

    yield case("una matriz alta", flat(4, 3), 1, 2, 0)
    yield case("una matriz ancha", flat(4, 6), 2, 3, 0)
    yield case("una matriz cuadrada de enteros", well_conditioned(5, 5), 2, 2, 0)
    yield case("una matriz de rango deficiente", matrices.de_rango(rng, 6, 5, 2), 2, 3, 0)
    yield case("una matriz dispersa", Dispersa.de(well_conditioned(7, 6) * 1.0), 2, 4, 0)
    yield case("una matriz alta y un paso de potencias", flat(4, 3), 1, 2, 1)
    yield case("una matriz ancha y varios pasos de potencias", flat(5, 7), 2, 3, 3)
    tied = matrices.con_valores_singulares(rng, 5, 5, rng.uniform(1, 2) * np.array([5, 5, 4, 3, 3]))
    yield case("una matriz cuadrada con valores singulares repetidos", tied, 2, 3, 2)
    yield case("una matriz dispersa de enteros", Dispersa.de(well_conditioned(7, 6)), 2, 3, 1)
    A = matrices.en_proporcion(rng, 8, 6, 1, 0.05, 0.01, 0.004, 0.003, 0.002)
    yield case("valores singulares muy desiguales y muchos pasos", A, 3, 4, _MANY_STEPS)


def verificar(result: Resultado, A: Any, Omega: Array, k: int, q: int) -> None:
    A = dense(A)
    U, s, Vt = read_factors(result, A.shape, k)
    sample = qr(A @ Omega)[0]
    for _ in range(q):
        sample = qr(A @ qr(A.T @ sample)[0])[0]
    exigir(
        cerca(sample @ (sample.T @ U), U, ACCURACY, 1),
        "Las columnas de U no son combinaciones de las de la muestra AΩ"
        + (f" tras {q} paso{'s' * (q > 1)} de potencias." if q else "."),
    )
    exigir(
        cerca(s, valores_singulares_de(sample.T @ A)[:k], ACCURACY),
        "En s no están los mayores valores singulares de QᵀA.",
    )
    exigir(cerca(A.T @ U, Vt.T * s, ACCURACY, s[0]), "No se cumple Aᵀuᵢ = σᵢvᵢ.")


def _returns_the_basis(U: Array, s: Array, Vt: Array, D: Array, sample: Array) -> bool:
    starts_with_the_sample = cerca(abs(U[:, 0] @ sample[:, 0]), norm(sample[:, 0]))
    return starts_with_the_sample and not cerca(D.T @ U, Vt.T * s, ACCURACY)


def _skips_qr(s: Array, D: Array, Omega: Array, sample: Array, k: int, q: int) -> bool:
    samples = [sample, sample / norm(sample, axis=0)]
    if q:
        samples.append(D @ D.T @ qr(np.linalg.matrix_power(D @ D.T, q - 1) @ D @ Omega)[0])
    return any(cerca(s, valores_singulares_de(B.T @ D)[:k], 1e-4) for B in samples)


def _uses_another_sample(vale: Formula, r: Resultado, D: Array, Omega: Array, k: int) -> bool:
    """All that a projection of A must satisfy, but neither Ω's nor the exact one."""
    U, s, Vt = read_factors(r, D.shape, k)
    known = vale(Omega=Omega[:, :k]) or vale(q=1) or cerca(D @ Vt.T, U * s, 1e-10)
    return cerca(D.T @ U, Vt.T * s, ACCURACY) and not known


_rectangles = filtro(lambda A, m, n: isinstance(A, Array) and m != n)
VALORES = {
    "D": lambda A: dense(A),
    "width": lambda Omega: Omega.shape[1],
    "sample": lambda Omega, q, D: np.linalg.matrix_power(D @ D.T, q) @ D @ Omega,
    "Q": lambda Omega, D: qr(D @ Omega)[0],
    "orthonormal": lambda U, Vt: columnas_ortonormales(U) and columnas_ortonormales(Vt.T),
}

ERRORES = (
    Error("La SVD exacta", id="svd-exacta").si(
        lambda U, s, Vt, D, k, sigmas: cerca(s, sigmas[:k], 1e-10) and cerca(D @ Vt.T, U * s),
        consejo="Son las capas exactas de A, justo el cálculo que queremos evitar. La única SVD "
        "debe ser la de una matriz pequeña, con tantas filas como columnas tiene Ω.",
    ),
    Error("Falta volver con Q", id="falta-volver-con-q").si(
        lambda U, Vt, width, orthonormal, n: orthonormal and (len(U), len(Vt.T)) == (width, n),
        consejo="Los vectores izquierdos de B son coordenadas en la base Q. Hay que llevarlos de "
        "vuelta al espacio de m entradas.",
    ),
    Error("Q no es U", id="q-no-es-u").si(
        _returns_the_basis,
        consejo="Q es una base cualquiera de la muestra. Los vectores singulares salen de combinar "
        "sus columnas con los vectores izquierdos de B.",
    ),
    V_POR_VT.si(lambda Vt, k, width, n: Vt.shape in ((width, k), (n, k))),
    TODOS_LOS_COMPONENTES.como("Sobran capas").si(
        lambda vale, U, s, Vt, k: vale((U[:, :k], s[:k], Vt[:k])),
        consejo="Las columnas extra de Ω mejoran la muestra, pero al final solo se devuelven k "
        "capas.",
    ),
    Error("Recortar antes de tiempo", id="recortar-antes-de-tiempo").si(
        lambda vale, Omega, k: vale(Omega=Omega[:, :k]),
        consejo="Solo aprovechas k columnas de la muestra, y pierdes el sobremuestreo. Las "
        "columnas extra ayudan a encontrar las k capas, aunque no se devuelvan.",
    ),
    Error("Muestra sin ortonormalizar", id="muestra-sin-ortonormalizar").si(
        entre(lambda q: q < _MANY_STEPS, _skips_qr),
        consejo="QQᵀA solo es una proyección si las columnas de Q son ortonormales, y las de la "
        "muestra no lo son. Deben serlo también tras el último paso.",
    ),
    Error("Otro número de pasos", id="otro-numero-de-pasos").si(
        lambda vale: vale(q=0),
        lambda vale: vale(q=1),
        lambda vale, q: vale(q=q - 1),
        lambda vale, q: vale(q=q + 1),
        consejo="Tu resultado corresponde a otro valor de q. Se piden exactamente q pasos, y cada "
        "uno parte del resultado del anterior.",
    ),
    ITERAR_SIN_NORMALIZAR.como("Ortonormalizar solo al final").si(
        solo_falla_si(lambda q: q == _MANY_STEPS),
        consejo="Solo fallas con muchos pasos. Si nada las separa por el camino, las columnas "
        "acaban todas apuntando hacia u₁, y el redondeo borra las demás direcciones.",
    ),
    SOLO_DENSAS,
    TUPLA_SIN_ABRIR.como("qr devuelve dos matrices", seccion="0.7", cita=("qr",)).si(
        siempre_lanza("QRResult|'tuple' object|inhomogeneous"),
        consejo="np.linalg.qr da el par (Q, R), y la base ortonormal es solo la primera.",
    ),
    U_Y_V.como("A y Aᵀ, intercambiadas").si(
        _rectangles(entre(lambda q: q > 0, actua_como(lambda A, Q: A @ Q))),
        consejo="Las columnas de Q tienen m entradas, como los uᵢ: A no puede actuar sobre ellas, "
        "porque recibe vectores de n.",
    ),
    Error("Un producto con Q no encaja", id="producto-con-q-no-encaja").si(
        _rectangles(
            entre(lambda q: q == 0, actua_como(lambda A, Q: Q @ A, lambda Q: Q.T @ (Q.T @ Q)))
        ),
        consejo="Q es m × ℓ, la primera de las dos matrices que da np.linalg.qr. Anota las formas: "
        "al reducir se pasa de m filas a ℓ, y al volver, de ℓ a m.",
    ),
    Error("La SVD de la muestra", id="svd-de-la-muestra").si(
        lambda Vt, k, width: Vt.shape == (k, width),
        consejo="Tus vᵢ tienen ℓ entradas, y deben tener n. La muestra solo sirve para obtener Q: "
        "lo que se descompone es A, vista en esa base.",
    ),
    FILAS_DE_U.si(lambda U, k, width: U.shape == (k, width)),
    AZAR.como("Otra muestra").si(
        entre(lambda q: q == 0, _uses_another_sample),
        consejo="Tus capas son las de una proyección de A, pero no sobre la muestra pedida. Esa "
        "sale de la Omega que recibes, y no de otra. Ojo: (A @ A.T) ** q no es una potencia de "
        "matrices, sino que eleva entrada a entrada.",
    ),
    DATOS_TRANSFORMADOS,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
