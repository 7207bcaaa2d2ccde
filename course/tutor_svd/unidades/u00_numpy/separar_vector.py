"""Split a vector along a direction and across it."""

from tutor_svd.graficos import arrays as graficos
from tutor_svd.taller import *

from ._common import on_floats

SECCION = "0.6"
DEVUELVE = ("paralela", "perpendicular")
PISTAS = (
    "La parte paralela es un múltiplo de a, digamos t·a. La perpendicular es lo que le falta para "
    "llegar a x.",
    "Impón que x − t·a sea perpendicular a a, y despeja t. Comprueba que tu parte paralela no "
    "cambia si a se hace el doble de largo.",
)


def _oblique(rng: Azar, n: int) -> tuple[Array, Array]:
    """Two integer vectors at a clearly acute angle; the projection has decimals."""
    while True:
        x, a = rng.integers(-4, 7, (2, n))
        if 0.3 * norm(x) * norm(a) < x @ a < 0.9 * norm(x) * norm(a) and np.any(
            (x @ a) * a % (a @ a)
        ):
            return x, a


def casos(rng: Azar) -> Casos:
    yield Caso("dos vectores del plano", *np.array(_oblique(rng, 2), dtype=float))
    x, a = _oblique(rng, 2)
    yield Caso("dos vectores que forman un ángulo obtuso", -1.0 * x, 1.0 * a)
    yield Caso("dos vectores de enteros", *_oblique(rng, 3))
    x, a = _oblique(rng, 3)
    yield Caso("una dirección de longitud 1", 1.0 * x, a / norm(a))
    yield Caso("una dirección muy corta", 1.0 * x, 0.01 * a)
    yield Caso("un vector x muy corto", 1e-3 * x, 1.0 * a)
    yield Caso("dos vectores paralelos", -2.5 * a, 1.0 * a)
    yield Caso("dos vectores perpendiculares", 1.0 * np.cross(x, a), 1.0 * a)
    yield Caso("un vector x nulo", np.zeros(3), 1.0 * a)
    yield Caso("dos años de El Niño", *matrices.de_el_nino(rng, 2))


def verificar(result: Resultado, x: Array, a: Array) -> None:
    along = como_array(result[0], "paralela", x.shape)
    across = como_array(result[1], "perpendicular", x.shape)
    unit, scale = a / norm(a), float(norm(x))
    exigir(
        cerca(np.outer(along, unit), np.outer(unit, along), 1e-7, scale),
        "La parte paralela no es un múltiplo de a.",
    )
    exigir(cerca(along + across, x, 1e-7, scale), "Las dos partes no suman x.")
    exigir(
        cerca(across @ unit, 0, 1e-7, scale),
        "La parte perpendicular no lo es: su producto escalar con a no es cero.",
    )


def _draw_split(axes: Any, result: Resultado, x: Array, a: Array) -> None:
    if len(x) == 2 and np.shape(result[0]) == (2,):
        graficos.triangulo(axes, x, a, np.real(result[0]), "tu parte paralela")
        axes.set_title("El trazo discontinuo debería ser\nperpendicular a la recta de a", size=10)
    else:
        axes.set_axis_off()


def _along(*formulas: Formula) -> Sintoma:
    return on_floats(entre(lambda x: x.any(), da("paralela", *formulas)))


ERRORES = por_orden(
    Error("Suponer que a mide 1", id="suponer-que-a-mide-1").si(
        _along(lambda x, a: a @ x * a),
        consejo="La fórmula (a·x) a solo vale para un vector unitario. La proyección no debe "
        "cambiar si a se alarga.",
        dibujo=_draw_split,
    ),
    Error("Dividir una sola vez entre la norma", id="dividir-una-sola-vez-entre-la-norma").si(
        _along(lambda x, a: a @ x * a / norm(a)),
        consejo="a aparece dos veces en (a·x) a, y tú solo compensas su longitud una vez.",
        dibujo=_draw_split,
    ),
    ASTERISCO.si(
        _along(lambda x, a: a * x * a / (a @ a)), entre(lambda a: a.all(), _along(lambda x: x))
    ),
    Error("Dividir entre la norma de x", id="dividir-entre-la-norma-de-x").si(
        _along(lambda x, a: a @ x * a / (x @ x), lambda x, a: a @ x * a / norm(x) / norm(a)),
        consejo="La longitud que hay que compensar es la de a, la dirección, y no la de x.",
    ),
    Error("Proyectar a sobre x", id="proyectar-a-sobre-x").si(
        _along(lambda x, a: a @ x * x / (x @ x), lambda x, a: a @ x * x / (a @ a)),
        consejo="Tu parte paralela va en la dirección de x. Es x lo que se separa, y a lo que da "
        "la dirección.",
    ),
    COEFICIENTE.si(_along(lambda x, a: a @ x / (a @ a), lambda x, a: a @ x / norm(a))),
    SIGNO_PERDIDO.como("Perder el signo del producto escalar").si(
        _along(lambda x, a: abs(a @ x) * a / (a @ a)),
        consejo="Si el ángulo es obtuso, a·x es negativo y la proyección apunta en sentido "
        "contrario a a. La tuya apunta siempre como a.",
    ),
    Error("Restar a la dirección", id="restar-a-la-direccion").si(
        lambda vale, perpendicular, x, a: vale(perpendicular=perpendicular - a + x),
        consejo="La parte paralela es correcta, pero tus dos partes suman a, y deben sumar x.",
    ),
    SIGNO_CAMBIADO.como("La resta al revés").si(
        lambda vale, perpendicular: vale(perpendicular=-perpendicular),
        consejo="Tu parte perpendicular apunta en sentido contrario, y las dos ya no suman x.",
    ),
    DIVISOR.como("Faltan los paréntesis del denominador", seccion="0.4").si(
        entre(lambda a: a.all(), _along(lambda x, a: len(a) * (a @ x) * a)),
        consejo="/, * y @ tienen la misma prioridad y se aplican de izquierda a derecha. ¿Entre "
        "qué divides en realidad?",
    ),
    Error("Otra parte perpendicular", id="otra-parte-perpendicular").si(
        lambda vale, paralela, x: vale(perpendicular=x - paralela),
        consejo="La parte paralela es correcta. La otra no es un vector perpendicular cualquiera, "
        "sino lo que le falta a la paralela para llegar a x.",
    ),
    RESTAR_EL_COEFICIENTE,
    *AL_CALCULAR,
)
