"""From the weights of standardised inputs to those of the original ones."""

from tutor_svd.taller import *

SECCION = "5.7"
DEVUELVE = ("pesos",)
PISTAS = (
    "Empieza en papel, con una sola entrada: desarrolla w · (x − media) / desviación + b y agrupa "
    "lo que multiplica a x y lo que no.",
    "Con varias entradas, cada una aporta su término al sesgo. W[:-1] son los pesos de las "
    "entradas, una fila por cada una, y W[-1], los sesgos.",
    "Para operar cada fila de una matriz con un número distinto, pon esos números en columna: "
    "desviacion[:, None].",
)


def casos(rng: Azar) -> Casos:
    def draw(inputs: int, outputs: int) -> tuple[Array, Array, Array]:
        W = rng.choice([-7, -5, -1, 1, 5, 7], (inputs + 1, outputs))
        return W, rng.integers(1, 20, inputs), rng.choice([2, 3, 4, 6, 8], inputs, replace=False)

    yield Caso("una entrada y una salida", *(1.0 * part for part in draw(1, 1)))
    yield Caso("tantas entradas como salidas", *(1.0 * part for part in draw(2, 2)))
    yield Caso("varias entradas y una salida", *(1.0 * part for part in draw(3, 1)))
    yield Caso("arrays de enteros", *draw(2, 3))
    mean, deviation = rng.uniform(-9, -1, 4), rng.uniform(0.1, 0.9, 4)
    yield Caso("medias negativas", rng.normal(size=(5, 2)), mean, deviation)
    sample = rng.permutation(datos.pinguinos().valores)[:40, :3]
    yield Caso("medidas de pingüinos", rng.normal(0, 500, (4, 1)), sample.mean(0), sample.std(0))


def _has_slopes(V: Any, W: Array, deviation: Array) -> bool:
    """Whether moving an input by one deviation changes the prediction as it does under W."""
    return np.shape(V) == W.shape and cerca(deviation[:, None] * np.asarray(V)[:-1], W[:-1])


def verificar(result: Resultado, W: Array, media: Array, desviacion: Array) -> None:
    V = como_array(result, "los pesos", W.shape)
    exigir(
        _has_slopes(V, W, desviacion),
        "Al aumentar una entrada en una desviación típica, tu predicción no cambia lo mismo que "
        "la del modelo estandarizado.",
    )
    exigir(
        cerca(np.append(media, 1) @ V, W[-1], escala=abs(V).max() * (1 + norm(media))),
        "Los pesos de las entradas son correctos, pero el sesgo no: los dos modelos predicen "
        "cosas distintas para la observación media.",
    )


VALORES = {"d": lambda desviacion: desviacion, "slopes": lambda r, W, d: _has_slopes(r, W, d)}

ERRORES = (
    Error("El sesgo, sin corregir", id="sesgo-sin-corregir").si(
        lambda vale, media: vale(media=0 * media),
        consejo="El sesgo de W es la predicción para la observación media. El tuyo debe ser la "
        "predicción cuando todas las entradas valen cero.",
    ),
    MEDIA_SUMADA.si(lambda vale, media: vale(media=-media)),
    Error(
        "Corregir el sesgo con los pesos antiguos", id="corregir-el-sesgo-con-los-pesos-antiguos"
    ).si(
        lambda vale, media, d: vale(media=media * d),
        consejo="En (x − media) / desviacion, la media también queda dividida por la desviación, y "
        "tu sesgo no lo tiene en cuenta.",
    ),
    Error(
        "La misma corrección para todas las salidas",
        seccion="0.2",
        id="misma-correccion-para-todas-las-salidas",
    ).si(
        lambda r, W, media, slopes: slopes and cerca(r[-1] + np.sum(media @ r[:-1]), W[-1]),
        consejo="Has sumado los términos de todas las salidas. Cada sesgo se corrige solo con su "
        "columna de pesos.",
    ),
    Error("Multiplicar por la desviación", id="multiplicar-por-la-desviacion").si(
        lambda r, W, d: _has_slopes(r, W, 1 / d),
        consejo="Así se recuperan los datos, pero con los pesos ocurre al revés: si los números de "
        "una entrada se hacen más grandes, su peso debe hacerse más pequeño.",
    ),
    Error(
        "Dividir columnas en lugar de filas", seccion="0.3", id="dividir-columnas-en-lugar-de-filas"
    ).si(
        lambda r, W, d: len(d) > 1 and cerca(r[:-1], W[:-1] / d),
        consejo="Cada entrada tiene una fila de W, pero NumPy alinea un vector con las columnas.",
    ),
    Error("Faltan los sesgos", id="faltan-los-sesgos").si(
        lambda r, W, d: cerca(d[:, None] * r, W[:-1]) and len(r) == len(d),
        consejo="Los pesos de las entradas están bien, pero W tiene además una fila de sesgos.",
    ),
    OTRO_NUMERO_DE_RESULTADOS.como("Pesos y sesgos, por separado").si(
        lambda devuelto, W, d: type(devuelto) is tuple and _has_slopes(np.vstack(devuelto), W, d),
        consejo="Se pide una sola matriz, con los sesgos en la última fila.",
    ),
    Error("El sesgo, en la primera fila", seccion="5.1", id="sesgo-en-la-primera-fila").si(
        lambda r, W, d: _has_slopes(np.roll(r, -1, axis=0), W, d),
        lambda r, W, d: _has_slopes(r, np.roll(W, -1, axis=0), d),
        lambda r, W, d: _has_slopes(r[::-1], W[::-1], d[::-1]),
        consejo="En este curso los sesgos son la última fila, tanto en W como en el resultado.",
    ),
    Error("Falta dividir por la desviación", id="falta-dividir-por-la-desviacion").si(
        lambda r, W, d: _has_slopes(r, W, np.ones(len(d))),
        consejo="Tus pesos siguen midiendo el efecto de una desviación típica, y no el de una "
        "unidad.",
    ),
    Error("Falta sumar sobre las entradas", id="falta-sumar-sobre-las-entradas").si(
        lambda r, d: len(r) == 2 * len(d) > 2,
        consejo="Te sale una fila de sesgos por cada entrada. Pero hay un solo sesgo por salida, "
        "que reúne lo que aportan todas.",
    ),
    Error("Dividir también los sesgos", id="dividir-tambien-los-sesgos").si(
        choca_por_entradas(lambda W, d: (W.shape, (len(d), 1))),
        consejo="W tiene una fila más que desviaciones hay: la de los sesgos, que no se divide.",
    ),
    *AL_CALCULAR,
)
