"""The gradient of the mean squared error."""

from tutor_svd.taller import *

from ._common import FACTOR_ORDER, STAR, is_downhill, problems

SECCION = "5.3"
DEVUELVE = ("gradiente",)
HITOS = HITOS_DEL_DESCENSO
PISTAS = (
    "La regla delta es el gradiente de S, la mitad de la suma de cuadrados, cambiado de signo. "
    "¿Por qué número hay que multiplicar S para obtener el error cuadrático medio?",
    "Comprueba tu fórmula: suma y resta 0.001 a un solo peso, y divide por 0.002 la diferencia "
    "entre los dos errores. Hazlo con dos salidas, no solo con una.",
)


def casos(rng: Azar) -> Casos:
    return (Caso(kind, *arguments) for kind, arguments in problems(rng))


def verificar(result: Resultado, X: Array, Z: Array, W: Array) -> None:
    # Loose enough for finite differences, which the statement admits.
    exigir(
        is_downhill(como_array(result, "el gradiente", W.shape) * -Z.size / 2, X, Z, W, 1e-4),
        "Al mover un poco cada peso, el error cuadrático medio no cambia al ritmo que dice tu "
        "gradiente.",
    )


VALORES = {
    "q": lambda Z: Z.shape[1],
    "R": lambda X, Z, W: Z - X @ W,
    # The multiple of ΔW nearest to the result.
    "times": lambda r, X, R: np.sum(X @ r * R) / np.sum((X.T @ R) ** 2),
}

ERRORES = (
    OTRO_GRADIENTE.como("El signo del gradiente", seccion="5.2").si(
        lambda vale, r: vale(-r),
        lambda vale, r, q: vale(-r / q),
        lambda vale, r, Z: vale(-r / Z.size),
        lambda vale, r: vale(-2 * r),
        lambda vale, r, q: vale(-2 * r / q),
        consejo="El gradiente apunta hacia donde el error crece, y tu resultado, hacia donde baja.",
    ),
    OTRO_GRADIENTE.como("Derivar la suma en lugar de la media").si(
        lambda vale, r, Z: vale(r / Z.size),
        lambda vale, r, Z: vale(2 * r / Z.size),
        consejo="El error medio se divide por el número de residuos, y su gradiente también.",
    ),
    OTRO_GRADIENTE.como("La regla delta no es el gradiente").si(
        lambda vale, r, Z: vale(-2 * r / Z.size),
        consejo="Devuelves ΔW, que tiene el sentido contrario y otro tamaño.",
    ),
    OTRO_GRADIENTE.como("Falta el 2").si(
        lambda vale, r: vale(2 * r),
        consejo="Al derivar un cuadrado baja un 2, y aquí no hay ningún ½ que lo cancele.",
    ),
    SOLO_POR_FILAS.si(lambda vale, r, q: vale(r / q), lambda vale, r, q: vale(2 * r / q)),
    OTRO_GRADIENTE.como("El factor, invertido").si(
        lambda vale, r, Z: vale(4 * r / Z.size**2),
        lambda vale, r, Z: vale(-4 * r / Z.size**2),
        consejo="Ese factor lleva del gradiente a ΔW, y aquí se recorre el camino contrario.",
    ),
    OTRO_GRADIENTE.como("Contar las entradas de otra matriz").si(
        lambda vale, r, q, n: vale(r * n / q),
        lambda vale, r, m, n: vale(r * n / m),
        consejo="El error promedia un residuo por cada entrada de Z, y tú cuentas las de otra "
        "matriz.",
    ),
    DIVISOR.si(lambda vale, r, q: vale(r / q**2)),
    OTRO_GRADIENTE.como("Falta dividir por h").si(
        lambda vale, r, Z, times: -0.001 < times * Z.size < 0 and vale(-2 * r / times / Z.size),
        consejo="La dirección es la buena, pero el tamaño es diminuto. Revisa el divisor del "
        "cambio del error: / 2 * h multiplica por h.",
    ),
    Error("Un solo número", id="solo-numero-en-gradiente-ecm").si(
        lambda r, devuelto: np.isreal(devuelto) and r.ndim == 0,
        consejo="El gradiente tiene una derivada por cada peso. La media del ECM se convierte en "
        "un factor, no en un np.mean del resultado.",
    ),
    STAR,
    FACTOR_ORDER,
    NO_LINEAL,
    DATOS_TRANSFORMADOS,
    *AL_CALCULAR,
)
