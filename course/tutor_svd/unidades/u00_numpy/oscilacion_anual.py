"""The range of each row: an axis."""

from tutor_svd.taller import *

from ._common import temperatures

SECCION = "0.2"
DEVUELVE = ("oscilacion",)
PISTAS = (
    "Los métodos max y min admiten axis, igual que mean.",
    "axis nombra el eje que desaparece. Quieres un número por fila: ¿qué eje debe desaparecer, el "
    "de las filas (0) o el de las columnas (1)?",
)


def casos(rng: Azar) -> Casos:
    yield Caso("una tabla ancha", temperatures(rng, 2, 4))
    yield Caso("una tabla alta", temperatures(rng, 4, 3))
    yield Caso("una tabla cuadrada", temperatures(rng, 3, 3))
    yield Caso("una tabla de enteros", rng.integers(-9, 30, (3, 5)))
    yield Caso("una tabla de temperaturas bajo cero", -temperatures(rng, 2, 3))
    yield Caso("una tabla de una sola fila", temperatures(rng, 1, 4))
    yield Caso("una tabla de una sola columna", temperatures(rng, 3, 1))
    yield Caso("unos años de El Niño", matrices.de_el_nino(rng, 15))


def verificar(result: Resultado, T: Array) -> None:
    reached = T.min(axis=1) + como_array(result, "la oscilación", (len(T),))
    exigir(
        cerca(reached, T.max(axis=1), escala=30),
        "En alguna fila, el mínimo más tu oscilación no da el máximo.",
    )


ERRORES = (
    OTRO_EJE_POR_FILAS.como("El otro eje").si(
        imita(lambda T: np.ptp(T, axis=0)),
        imita(lambda T: T.max(axis=1) - T.min(axis=0)),
        imita(lambda T: T.max(axis=0) - T.min(axis=1)),
        consejo="Con axis=0 sale un número por columna: axis nombra el eje que desaparece.",
    ),
    OTRO_EJE_POR_FILAS.como("Falta axis").si(
        imita(lambda T: T.max() - T.min()),
        imita(lambda T: T.max(axis=1) - T.min()),
        imita(lambda T: T.max() - T.min(axis=1)),
        consejo="Sin axis, max y min recorren la tabla entera en lugar de ir fila por fila.",
    ),
    Error("Los extremos por su posición", id="extremos-por-su-posicion").si(
        lambda r, T: cerca(abs(r), abs(T[:, -1] - T[:, 0])),
        consejo="Comparas la primera columna con la última, pero el máximo y el mínimo de una fila "
        "pueden estar en cualquier mes.",
    ),
    Error(
        "El max de Python en lugar del de NumPy",
        cita=("max", "min"),
        id="max-de-python-en-lugar-del-de-numpy",
    ).si(
        imita(lambda T: max(T) - min(T)),
        consejo="max(T) intenta comparar filas enteras entre sí. Los de NumPy saben recorrer un "
        "eje.",
    ),
    POSICION_POR_VALOR.como("Posiciones en lugar de valores", cita=("argmax", "argmin")).si(
        imita(lambda T: T.argmax(axis=1) - T.argmin(axis=1)),
        consejo="argmax y argmin dicen en qué columna están los extremos; max y min, cuánto valen.",
    ),
    FILAS_POR_COLUMNAS.si(solo_falla_si(lambda m, n: m != n)),
    Error("Un eje que no existe", id="eje-que-no-existe").si(
        siempre_lanza("axis \\d is out of bounds"),
        consejo="Los ejes cuentan desde cero: una tabla tiene el 0 y el 1, y una fila suelta, solo "
        "el 0.",
    ),
    Error("Falta restar el mínimo", id="falta-restar-el-minimo").si(
        imita(lambda T: T.max(axis=1)),
        imita(lambda T: T.max(axis=1) - T.mean(axis=1)),
        consejo="La oscilación es el máximo de cada fila menos el mínimo de esa misma fila.",
    ),
    TAMANO_FIJO.como("Suponer que hay doce meses").si(
        solo_falla_si(lambda n: n != 12),
        consejo="Solo aciertas con doce columnas. Su número depende de la tabla que llega.",
    ),
    SOLO_LA_ULTIMA_VUELTA.como("Solo queda la última fila").si(
        lambda vale, r, T: vale(r.ravel(), T=T[-1:]),
        consejo="Cada vuelta del bucle borra el resultado anterior, y se pide uno por fila.",
    ),
    Error("Empezar a buscar desde cero", id="empezar-a-buscar-desde-cero").si(
        imita(lambda T: T.max(axis=1, initial=0) - T.min(axis=1)),
        imita(lambda T: T.max(axis=1, initial=0) - T.min(axis=1, initial=0)),
        consejo="Si el máximo o el mínimo parten de 0, ese cero cuenta como una temperatura más.",
    ),
    METODO_SIN_LLAMAR,
    DESFASE.como("El bucle se salta una fila").si(
        lambda vale, T: vale(T=T[1:]) or vale(T=T[:-1]),
        consejo="Mira dónde empieza y dónde acaba tu range: Python cuenta desde 0, y no incluye el "
        "final.",
    ),
    OTRO_NUMERO_DE_RESULTADOS.como("Falta restar").si(
        lambda vale, r: len(r) == 2 and vale(abs(r[0] - r[1])),
        consejo="Devuelves los máximos y los mínimos, y se pide su diferencia.",
    ),
    Error("Valores absolutos que sobran", id="valores-absolutos-que-sobran").si(
        imita(lambda T: abs(T.max(axis=1)) - abs(T.min(axis=1))),
        consejo="El máximo menos el mínimo nunca es negativo. Sin sus signos, las temperaturas "
        "bajo cero parecen más altas de lo que son.",
    ),
    *AL_CALCULAR,
)
