"""Ridge regression, one singular direction at a time."""

from functools import partial

from tutor_svd.taller import *

SECCION = "6.6"
DEVUELVE = ("w",)
PROHIBIDO = ("sklearn",)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Son tres etapas: pasar y a las coordenadas uᵢ · y, multiplicar cada una por un número que "
    "depende de σᵢ y de alfa, y combinar los vᵢ con esos coeficientes.",
    "Ese número es el filtro de ridge dividido por σᵢ. Simplifica la fracción en papel, para no "
    "dividir entre un σ que puede ser cero.",
)


def casos(rng: Azar) -> Casos:
    for kind, X in matrices.de_todo_tipo(rng):
        y = rng.integers(1, 10, len(X)) * rng.choice([-1, 1], len(X))
        if X.dtype.kind == "i":
            yield Caso(kind, X, y, int(rng.integers(2, 9)))
        else:
            yield Caso(
                kind, X, y + rng.uniform(0, 0.5, len(X)).round(1), round(rng.uniform(2, 9), 1)
            )
    blank = np.pad(matrices.de_rango(rng, 4, 2), [(0, 0), (0, 1)])
    yield Caso("una columna de ceros", blank, rng.normal(size=4), 3.0)
    yield Caso("una penalización pequeña", matrices.de_rango(rng, 4, 3), rng.normal(size=4), 0.01)
    yield Caso("alfa = 0", matrices.de_rango(rng, 5, 3), rng.normal(size=5), 0.0)


def verificar(result: Resultado, X: Array, y: Array, alfa: float) -> None:
    w = como_array(result, "w", (X.shape[1],))
    exigir(
        cerca(X.T @ (y - X @ w), alfa * w, 1e-8, float(norm(X) * norm(y))),
        "Tus pesos no minimizan ‖Xw − y‖² + alfa · ‖w‖²: el gradiente no se anula en ellos.",
    )


def _divides_by(divisor: Array, w: Array, y: Array, U: Array, s: Array, Vt: Array) -> bool:
    """Along each vᵢ that X does not annul, the weights are uᵢ·y over this divisor."""
    seen = s > 1e-9 * s[0]
    return cerca((Vt @ w * divisor)[seen], y @ U[:, seen], 1e-6, float(norm(y) + norm(w)))


_NEEDS_A_SQUARE = solo_falla_si(lambda m, n: m != n)
_SKIPS_X_TRANSPOSED = choca_en_producto(lambda X: X.T.shape)
_STOPS_IF_WIDE = entre(lambda m, n: m < n, alguna_vez_lanza("."))  # where U is square
VALORES = {"divides_by": lambda w, y, U, s, Vt: partial(_divides_by, w=w, y=y, U=U, s=s, Vt=Vt)}

ERRORES = (
    Error("El filtro, sin dividir por σ", id="filtro-sin-dividir-por-sigma").si(
        lambda alfa, divides_by, s: divides_by(1 + alfa / s**2),
        consejo="σ²/(σ² + α) dice qué parte se conserva de cada término, pero el término sigue "
        "llevando su 1/σ.",
    ),
    SIGMA_SIN_CUADRADO.si(
        lambda alfa, divides_by, s: divides_by((s + alfa) ** 2 / s),
        lambda alfa, divides_by, s: divides_by(s + alfa),
        lambda alfa, divides_by, s: divides_by(1 + alfa / s),
        consejo="Usas σ sin elevar, pero la penalización compite con el error cuadrático, en el "
        "que X estira dos veces.",
    ),
    Error("Falta σ en el numerador", id="falta-sigma-en-el-numerador").si(
        lambda alfa, divides_by, s: divides_by(s**2 + alfa),
        consejo="Con alfa = 0 tu coeficiente debería quedarse en 1/σ, y se queda en 1/σ².",
    ),
    OTRA_PENALIZACION.si(
        lambda vale, alfa, m: any(vale(alfa=alfa * c) for c in (alfa, 2, 0.5, m, 1 / m)),
        consejo="Resuelves ridge, pero con otro valor. En lo que se minimiza, α multiplica a ‖w‖² "
        "tal cual: ni al cuadrado, ni por 2, ni por el número de filas.",
    ),
    SVD_COMPLETA.si(
        _NEEDS_A_SQUARE,
        consejo="Suele deberse a la SVD completa, en la que sobran columnas de U o filas de Vt. Si "
        "usas una identidad, revisa su tamaño.",
    ),
    SIGMA_NULO.como("Dividir entre un σ nulo").si(
        lambda w, s: np.isnan(w).any() and s[-1] < 1e-12,
        consejo="Con σ = 0, el filtro dividido por σ es 0/0. Sin embargo, con alfa positivo esa "
        "fracción tiene un límite: ¿de dónde sale cada cero?",
    ),
    VT_POR_V.si(imita(lambda y, alfa, U, s, Vt: Vt @ (y @ U / (s + alfa / s)))),
    OTRA_PENALIZACION.como("alfa, sumado a todas las entradas", seccion="0.3").si(
        entre(
            lambda X, n: matrix_rank(X) == n,
            lambda w, X, y, alfa: cerca((X.T @ X + alfa) @ w, X.T @ y, 1e-6),
        ),
        consejo="XᵀX + alfa suma ese número a toda la matriz, y solo va en la diagonal.",
    ),
    DIVISOR.si(
        imita(lambda y, alfa, U, s, Vt: (s / s**2 + alfa) * (y @ U) @ Vt),
        consejo="s / s**2 + alfa suma alfa después de dividir: queda fuera del denominador.",
    ),
    OTRA_PENALIZACION.como("Restar la penalización").si(
        lambda vale, alfa: vale(alfa=-alfa),
        consejo="Al restar alfa el denominador baja, y una penalización debe encoger los pesos.",
    ),
    COEFICIENTE.como("Coordenadas en lugar de pesos", seccion="6.1").si(
        lambda vale, w, Vt: vale(w @ Vt),
        consejo="Esos son los coeficientes cᵢ. Falta combinar con ellos los vectores vᵢ.",
    ),
    U_POR_UT.si(
        salvo(
            alguno(_NEEDS_A_SQUARE, _SKIPS_X_TRANSPOSED, _STOPS_IF_WIDE),
            choca_en_producto(lambda m, s: (len(s), m)),
        )
    ),
    Error("@ entre dos vectores", seccion="0.4", id="arroba-entre-dos-vectores").si(
        lanza("does not have enough dimensions"),
        consejo="Entre vectores, @ da un solo número. Aquí cada coordenada va por su coeficiente, "
        "sin sumarlas.",
    ),
    Error("Falta una Xᵀ", seccion="6.1", id="falta-una-xT").si(
        salvo(_NEEDS_A_SQUARE, _SKIPS_X_TRANSPOSED),
        consejo="En las ecuaciones normales con penalización, el lado derecho tiene un número por "
        "peso, y no uno por observación.",
    ),
    DATOS_TRANSFORMADOS,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
