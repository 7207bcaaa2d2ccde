"""The mean difference of two images: uint8."""

from tutor_svd.taller import *

from ._common import on_floats

SECCION = "0.2"
DEVUELVE = ("diferencia",)
PISTAS = (
    "Son tres pasos sobre el array entero: restar, tomar el valor absoluto con np.abs y promediar. "
    "El orden importa.",
    "En uint8, 10 − 20 da 246, y después ya no tiene arreglo. ¿En qué momento hay que cambiar de "
    "tipo?",
)


def casos(rng: Azar) -> Casos:
    def pair(m: int, n: int, kind: type) -> Array:
        images = rng.integers(0, 256, (2, m, n))
        # One pixel gets much brighter and another much darker, so signs always matter.
        images[:, 0, 0] = rng.integers(0, 40), rng.integers(200, 256)
        images[:, -1, -1] = rng.integers(200, 256), rng.integers(0, 40)
        return images.astype(kind)

    yield Caso("dos imágenes de tipo float", *pair(2, 3, float))
    yield Caso("dos imágenes de tipo uint8", *pair(2, 2, np.uint8))
    yield Caso("dos imágenes cuadradas de tipo float", *pair(3, 3, float))
    yield Caso("dos imágenes de tipo int", *pair(3, 2, int))
    yield Caso("dos imágenes de una sola fila, de tipo uint8", *pair(1, 4, np.uint8))
    dark = rng.integers(0, 100, (3, 4), dtype=np.uint8)
    yield Caso("una imagen uint8 y otra más clara", dark, dark + int(rng.integers(20, 150)))
    yield Caso("dos imágenes uint8 iguales", dark, dark.copy())
    yield Caso("dos imágenes grandes de tipo uint8", *pair(24, 32, np.uint8))


def verificar(result: Resultado, F: Array, G: Array) -> None:
    # The total is what the darker of each two pixels lacks to equal the brighter.
    total = como_numero(result, "la diferencia media") * F.size
    exigir(
        cerca(np.minimum(F, G).sum() + total, np.maximum(F, G).sum(), 1e-6),
        "El resultado no es la media de las diferencias en valor absoluto.",
    )


ERRORES = (
    SUMAR_CON_SIGNOS.como("Diferencias que se compensan", seccion="0.6").si(
        on_floats(lambda r, F, G: cerca(abs(r), abs(F.mean() - G.mean()), 1e-6, 255)),
        consejo="Los píxeles que se aclaran cancelan a los que se oscurecen. Lo que se promedia es "
        "el tamaño de cada diferencia, sin su signo.",
    ),
    SUMA_POR_MEDIA.si(on_floats(lambda vale, r, F: vale(r / F.size))),
    Error("Dividir entre un solo lado", id="dividir-entre-un-solo-lado").si(
        on_floats(lambda vale, r, m, n: any(vale(r * c) for c in (1 / m, 1 / n, m / n, n / m))),
        consejo="Divides entre el número de filas, o el de columnas, y la media es sobre todos los "
        "píxeles.",
    ),
    SIN_RESUMIR.como("Falta promediar").si(
        on_floats(imita(lambda F, G: abs(F - G))),
        consejo="Devuelves la diferencia de cada píxel. Falta resumirlas todas en un número.",
    ),
    SIN_RESUMIR.como("Promediar un solo eje").si(
        on_floats(lambda vale, r: r.ndim == 1 and (vale(r.mean()) or vale(r.sum()))),
        consejo="Te queda un vector: mean con axis, igual que el sum de Python, recorre un solo "
        "eje. Se pide un solo número para toda la imagen.",
    ),
    Error(
        "Cuadrados en lugar de valores absolutos",
        seccion="0.6",
        id="cuadrados-en-lugar-de-valores-absolutos",
    ).si(
        on_floats(imita(lambda F, G: np.mean((F - G) ** 2))),
        on_floats(imita(lambda F, G: np.mean((F - G) ** 2) ** 0.5)),
        on_floats(imita(lambda F, G: norm(F - G) / F.size), imita(lambda F, G: norm(F - G))),
        consejo="Elevar al cuadrado también quita el signo, pero da más peso a las diferencias "
        "grandes. Aquí se pide el valor absoluto.",
    ),
    Error("Contar mal los píxeles", id="contar-mal-los-pixeles").si(
        on_floats(lambda vale, r, m, n: vale(r * (m + n) / (m * n))),
        on_floats(lambda vale, r, n: vale(r / n**2)),
        consejo="Tu divisor no es el número de píxeles. Si lo escribes como un producto, mira en "
        "qué orden opera Python.",
    ),
    REDONDEAR.como("Un tipo demasiado estrecho", seccion="0.8").si(
        imita(lambda F, G: abs(F.astype(np.int8) - G.astype(np.int8)).mean()),
        consejo="int8 solo llega de −128 a 127, así que también se desborda. La diferencia de dos "
        "brillos puede ir de −255 a 255.",
    ),
    REDONDEAR.como("Perder los decimales", seccion="0.8").si(
        on_floats(imita(lambda F, G: abs(F - G).sum() // F.size)),
        consejo="La media de unos enteros puede tener decimales, y tanto // como int los "
        "descartan.",
    ),
    FLOAT_DE_UN_ARRAY,
    METODO_SIN_LLAMAR,
    Error("Otra escala de brillos", seccion="0.8", id="otra-escala-de-brillos").si(
        on_floats(lambda vale, r: vale(255 * r)),
        consejo="Tu resultado está dividido entre 255. Se pide en las mismas unidades que las "
        "imágenes.",
    ),
    MEDIANA,
    *AL_CALCULAR,
)
