"""The eigenpairs of a symmetric matrix, from the largest."""

from tutor_svd.taller import *

from ._common import ACCURACY, are_eigenvectors, are_misread_eigenvectors, cleaned, descending

SECCION = "2.6"
DEVUELVE = ("valores", "V")
PISTAS = (
    "De las dos rutinas de la sección 2.6, una garantiza un orden y vectores ortonormales. ¿Qué "
    "orden?",
    "La rebanada ::-1 recorre un eje al revés. Cada autovector debe viajar con su autovalor: ¿qué "
    "eje de la matriz tienes que invertir?",
)


def _symmetric(rng: Azar, eigenvalues: Any) -> Array:
    Q = matrices.ortogonal(rng, len(eigenvalues))
    S = Q * eigenvalues @ Q.T
    return (S + S.T) / 2


def casos(rng: Azar) -> Casos:
    A = matrices.de_enteros(rng, 3, 3)
    yield Caso("una matriz de Gram de enteros", A.T @ A)
    a, b, c = matrices.valores_separados(rng, 3)
    yield Caso("una matriz 2 × 2", _symmetric(rng, [a, b]))
    yield Caso("una matriz diagonal", np.diag([b, a, c]))
    yield Caso("una matriz con autovalores negativos", _symmetric(rng, [b, -c, -a]))
    yield Caso("una matriz con autovalores repetidos", _symmetric(rng, [a, a, a, b, b]))
    yield Caso("una matriz de rango deficiente", _symmetric(rng, [a, b, 0, 0]))
    yield Caso("una matriz de entradas muy pequeñas", 1e-10 * np.diag([c, a, b]) / 7)
    yield Caso("una matriz 1 × 1", np.array([[a]]))
    yield Caso("una matriz de varias filas", _symmetric(rng, matrices.valores_separados(rng, 7)))
    yield Caso("una matriz diagonal con dos entradas iguales", np.diag([b, a, b]))


def verificar(result: Resultado, S: Array) -> None:
    values, V = como_array(result[0], "valores", (len(S),)), como_array(result[1], "V", S.shape)
    exigir(
        cerca(np.sort(values), eigvalsh(S), ACCURACY), "Esos números no son los autovalores de S."
    )
    exigir(
        cerca(values, descending(values), ACCURACY),
        "Los autovalores no van de mayor a menor.",
        Defecto.ORDEN,
    )
    exigir(
        columnas_ortonormales(V, ACCURACY),
        "Las columnas de V no son ortonormales.",
        Defecto.ORTONORMALIDAD,
    )
    for i, (value, column) in enumerate(zip(values, V.T, strict=True)):
        exigir(
            cerca(S @ column, value * column, ACCURACY, abs(values).max()),
            f"S @ V[:, {i}] no es valores[{i}] * V[:, {i}].",
        )


def _treats_as_gram(valores: Array, true: Array) -> bool:
    altered = (descending(true**2), true.clip(0), true.clip(0) ** 0.5)
    fits = [cerca(cleaned(valores), values, ACCURACY) for values in (true, *altered)]
    return any(fits) and not fits[0]


VALORES = {
    "true": lambda S: eigvalsh(S)[::-1],
    "right": lambda valores, true: cerca(valores.real, true, ACCURACY),
    "shuffled": lambda valores, true: cerca(descending(valores), true, ACCURACY),
    "by_size": lambda valores, true, s: true[-1] < -0.1 and cerca(abs(valores), s, ACCURACY),
    "unit": lambda V: columnas_ortonormales(V, ACCURACY),
    "oblique": lambda V, S, right, unit: right and not unit and are_eigenvectors(V, S),
    "monotone": lambda V: any(np.ptp(np.sign(np.diff(V, axis=i))) < 2 for i in (0, 1)),
    "misread": lambda V, S: are_misread_eigenvectors(V, S),
}

ERRORES = (
    SIN_ORDENAR.si(
        se_ve(lambda right, shuffled, by_size: shuffled and not right and not by_size),
        consejo="eigh los da de menor a mayor, y eig, sin ningún orden. Se piden de mayor a menor, "
        "cada uno con su columna.",
    ),
    Error("Ordenar por el valor absoluto", id="ordenar-por-el-valor-absoluto").si(
        se_ve(lambda right, by_size: by_size and not right),
        consejo="Una matriz simétrica que no es de Gram puede tener autovalores negativos. "
        "Conservan su signo y van al final: −1 es mayor que −5. Por eso aquí no sirve la SVD.",
    ),
    SIN_REORDENAR.si(se_ve(lambda V, S, right, unit: right and unit and are_eigenvectors(V, S))),
    FILAS_DE_AUTOVECTORES.si(
        a_la_vez(se_ve(lambda right: right), alguna_vez(lambda unit, misread: unit and misread))
    ),
    OBLICUOS.si(se_ve(lambda true, oblique: oblique and -np.diff(true).max() < ACCURACY)),
    Error(
        "Tratar S como una matriz de Gram", seccion="2.1", id="tratar-s-como-una-matriz-de-gram"
    ).si(
        se_ve(_treats_as_gram),
        consejo="Se piden los autovalores de la propia S, tal como salen: sin formar SᵀS, sin "
        "sacar raíces y sin subir a cero los negativos.",
    ),
    VECTORES_AL_REVES.como("Ordenar las entradas de V", cita=("sort", "sorted")).si(
        se_ve(lambda right, unit, monotone: right and not unit and monotone),
        consejo="np.sort ordena los números dentro de cada fila o columna, y deshace los vectores. "
        "Hay que mover columnas enteras.",
    ),
    SHUFFLE.como("sort no devuelve nada", seccion="0.5", cita=("sort",)).si(
        se_ve(lambda r: r[0] is None),
        consejo="El método sort ordena el array sobre sí mismo y devuelve None.",
    ),
    Error("Faltan autovalores", id="faltan-autovalores").si(
        se_ve(lambda valores, true: cerca(valores.ravel(), true[:1])),
        se_ve(lambda valores, true: cerca(descending(valores), true[1:])),
        consejo="Se piden los n. [-1] elige el último y [:-1] lo quita: ninguno de los dos "
        "invierte el orden.",
    ),
    VALORES_POR_VECTORES,
    AUTOVALORES_COMPLEJOS,
    *AL_CALCULAR,
)
