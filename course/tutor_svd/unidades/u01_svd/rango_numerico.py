"""The numerical rank."""

from tutor_svd.taller import *

SECCION = "1.6"
DEVUELVE = ("rango",)
PROHIBIDO = ("matrix_rank",)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Solo necesitas los valores singulares, y el mayor es el primero.",
    "Comparar un array con un número da un array de True y False, y al sumarlo cada True cuenta "
    "como 1.",
)


def casos(rng: Azar) -> Casos:
    for kind, A in matrices.de_todo_tipo(rng):
        yield Caso(kind, A, 1e-10)
    graded = rng.uniform(1, 2, 4) * [1, 0.05, 1e-4, 1e-7]
    for kind, size in (("moderadas", 1), ("muy grandes", 1e9), ("muy pequeñas", 1e-20)):
        A = matrices.con_valores_singulares(rng, 5, 4, size * graded)
        yield Caso(f"una matriz casi de rango menor, de entradas {kind}", A, 1e-2)
        yield Caso(f"una matriz casi de rango menor, de entradas {kind}", A.T, 1e-5)
    close = matrices.en_proporcion(rng, 4, 4, 1, 0.7, 0.55, 0.45)
    yield Caso("una matriz con valores singulares a ambos lados del umbral", close, 0.5)
    # Powers of two on a diagonal, so that the tie is exact by any method.
    tied = np.diag(2.0 ** (rng.integers(0, 6) - np.array([0, 1, 2, 4])))
    yield Caso("una matriz diagonal con un valor singular igual al umbral", tied, 0.25)
    large = matrices.de_rango(rng, 31, 30, int(rng.integers(1, 30)))
    yield Caso("una matriz grande de rango deficiente", large, 1e-10)
    yield Caso("una matriz de ceros", np.zeros((2, int(rng.integers(2, 5)))), 1e-10)


def verificar(result: Resultado, A: Array, rtol: float) -> None:
    rank, s = como_entero(result, "el rango"), valores_singulares_de(A)
    exigir(0 <= rank <= len(s), f"El rango de esta matriz tiene que estar entre 0 y {len(s)}.")
    exigir(np.all(s[:rank] > rtol * s[0]), "Cuentas un valor singular que no supera rtol · σ₁.")
    exigir(np.all(s[rank:] <= rtol * s[0]), "Dejas fuera un valor singular mayor que rtol · σ₁.")


VALORES = {"s": lambda sigmas: sigmas}

ERRORES = (
    UMBRAL_ABSOLUTO.como("Un umbral que no descarta nada").si(
        imita(lambda A: sum(svd(A)[1] > 0)),
        imita(lambda s: sum(s > 0)),
        imita(lambda rtol, s: sum(s > rtol * s[-1])),
        consejo="Cuentas todo lo que no es exactamente cero, y el redondeo deja valores diminutos "
        "donde debería haber ceros. Lo que es pequeño se mide frente al mayor valor singular.",
    ),
    UMBRAL_ABSOLUTO,
    MAYOR_O_IGUAL.como("Mayor o igual en lugar de mayor").si(
        imita(lambda rtol, s: sum(s >= rtol * s[0])),
        imita(lambda rtol, s: sum(s / s[0] >= rtol)),
        consejo="Un valor igual al umbral no lo supera, y no cuenta. Piensa en la matriz de ceros, "
        "cuyo umbral es 0.",
    ),
    DESFASE.como("σ₁ es s[0]", seccion="1.3").si(
        imita(lambda rtol, s: sum(s > rtol * s[1])),
        consejo="Python cuenta desde cero: s[1] es el segundo valor singular, no el mayor.",
    ),
    CONTAR_CON_LEN.como("Contar también los False", seccion="0.2").si(
        imita(lambda s: len(s)),
        consejo="Siempre te sale min(m, n). len de una máscara cuenta todas sus entradas, y no "
        "solo los True.",
    ),
    SUMAR_POR_CONTAR.si(
        imita(lambda rtol, s: s[s > rtol * s[0]].sum()),
        consejo="Sumas los valores singulares que superan el umbral, y se pide cuántos son.",
    ),
    SIN_RESUMIR.como("Falta contar", seccion="0.2").si(
        lambda r: r.ndim == 1,
        consejo="Devuelves un array, y se pide un número: cuántos valores superan el umbral.",
    ),
    Error("Contar los que no llegan", id="contar-los-que-no-llegan").si(
        imita(lambda rtol, s: sum(s < rtol * s[0])),
        imita(lambda rtol, s: sum(s <= rtol * s[0])),
        consejo="La comparación está al revés: el rango cuenta los valores mayores que el umbral.",
    ),
    Error("La cuenta no pasa de 1", seccion="0.2", id="cuenta-no-pasa-de-1").si(
        imita(lambda: 1),
        imita(lambda s: int(s[0] > 0)),
        consejo="Si usas un bucle, el return va después de él. Si usas np.where, su resultado es "
        "una tupla con un solo array dentro, y len da 1.",
    ),
    DESFASE.como("Dejar fuera un valor").si(
        imita(lambda rtol, s: sum(s[1:] > rtol * s[0])),
        consejo="Te quedas corto en uno. La cuenta incluye todos los valores singulares, también "
        "σ₁.",
    ),
    TUPLA_SIN_ABRIR.como("Los resultados de svd", seccion="1.3", cita=("svd",)).si(
        siempre_lanza("values to unpack|inhomogeneous"),
        con_svd_completa(imita(lambda rtol, U: np.sum(rtol * U[0] < U))),
        consejo="np.linalg.svd devuelve tres resultados, U, s y Vt; con compute_uv=False devuelve "
        "solo s.",
    ),
    AUTOVALORES_DE_A.como(
        "Autovalores en lugar de valores singulares",
        seccion="1.3",
        cita=("eig", "eigh", "eigvals", "eigvalsh"),
    ).si(
        alguna_vez_lanza("must be square"),
        consejo="eig y eigvals calculan otra cosa, y solo para matrices cuadradas.",
    ),
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
