"""The whole reader, judged by what it gets right among images whose labels it never sees."""

from statistics import fmean

from tutor_svd.taller import *

from ._common import BY_COLUMNS

SECCION = "8.2"
DEVUELVE = ("leidas",)
PROHIBIDO = ("sklearn",)
PISTAS = (
    "Escribe primero un lector con k fijo: media y componentes del entrenamiento, puntuaciones de "
    "las dos tablas, unos, indicadoras, pesos y mayor salida de cada fila.",
    "Para elegir k, aparta una parte de X_ent como validación; X_nuevo no tiene etiquetas y solo "
    "se usa al final. Con 55 imágenes, ¿qué candidatos es mejor no probar siquiera?",
    "Si blanqueas las puntuaciones, divide las de X_nuevo por las desviaciones del entrenamiento. "
    "A cambio, la tasa 1/n llega al fondo en un paso.",
)
_PLENTY, _MANY, _FEW, _NEW = 400, 200, 55, 120
_INTEGERS = "unas imágenes de enteros, todas sobre un mismo fondo"
_ONE_DIGIT = "un lote en el que todas las imágenes son de la misma clase"
_SMUDGED = "unas imágenes con margen y un lote en el que se han colado borrones"
_BLOTTED = "un lote con borrones de valores enormes"
_SHADED = "unas imágenes con unas pocas sombras"
_DARK = "unas imágenes con muchas sombras"
_SHADOWS = {_SHADED: 8, _DARK: 38}
_SHADOW_DEPTH = 30  # over twice the deviation of the digits' first component
_NO_LABEL = -1
_MARGIN_PIXELS, _SMUDGES = 80, 90
_BLOTS = 3
_DIRTY = {_SMUDGED, _BLOTTED}
_EASY_DIGITS = (0, 6)  # a batch of one digit must be safe for any sound reader


_ORDINARY = f"{_MANY} imágenes de entrenamiento y un lote corriente"
_SCARCE = f"solo {_FEW} imágenes de entrenamiento"


def _blends(rng: Azar, images: Array, labels: Array, wanted: Array) -> Array:
    """New images of those digits: each blends two real ones, so none can be looked up."""
    by_digit, counts = np.argsort(labels, kind="stable"), np.bincount(labels)
    first = (np.cumsum(counts) - counts)[wanted]
    blend = images[by_digit[first + rng.integers(counts[wanted], size=(2, len(wanted)))]].mean(0)
    ink = rng.uniform(0.85, 1.15, (len(wanted), 1))
    return np.clip(ink * blend + (blend > 0) * rng.normal(0, 0.5, blend.shape), 0, 16).round()


def _draw(rng: Azar, taught: Array, asked: Array) -> tuple[Array, Array]:
    """Images of those digits, made from two separate halves of the data."""
    images, labels = datos.digitos()
    first, second = np.array_split(rng.permutation(len(images)), 2)
    known = _blends(rng, images[first], labels[first], taught)
    return known, _blends(rng, images[second], labels[second], asked)


def _hit_rate(read: Any, labels: Array) -> float:
    return float(np.mean((np.asarray(read) == labels)[labels != _NO_LABEL]))


def _is_in_the_pit(known: Array, taught: Array, new: Array, asked: Array) -> bool:
    """Whether least squares on the raw pixels does badly, with a bias and without."""
    for bias in (0, 1):
        X, rows = (np.pad(t, [(0, 0), (0, 1)], constant_values=bias) for t in (known, new))
        outputs = rows @ np.linalg.lstsq(X, np.eye(10)[taught], rcond=1e-10)[0]
        if _hit_rate(outputs.argmax(axis=1), asked) > 0.35:
            return False
    return True


def _with_smudges(rng: Azar, known: Array, new: Array, digits: Array) -> tuple[Array, Array, Array]:
    """Add a blank margin, and new rows with so much ink there that it would fill a joint PCA."""
    # Inside the margin a smudge is the mean image, so a joint PCA learns nothing of the digits.
    inside = np.tile(np.vstack([known, new]).mean(axis=0), (_SMUDGES, 1))
    smudges = np.hstack([inside, rng.integers(0, 256, (_SMUDGES, _MARGIN_PIXELS))])
    known, new = (np.pad(table, [(0, 0), (0, _MARGIN_PIXELS)]) for table in (known, new))
    return known, np.vstack([new, smudges]), np.append(digits, [_NO_LABEL] * _SMUDGES)


def _with_blots(rng: Azar, new: Array, digits: Array) -> tuple[Array, Array]:
    """Add rows so large that any mean or scale taken with them rounds the digits away."""
    blots = 1e30 * rng.random((_BLOTS, new.shape[1]))
    return np.vstack([new, blots]), np.append(digits, [_NO_LABEL] * _BLOTS)


def _with_shadows(rng: Azar, known: Array, new: Array, count: int) -> tuple[Array, Array]:
    """Add the same few patterns to every image, each time with another strength.

    They swamp the distances between images and fill the first components. A regression learns
    to ignore them, if it keeps enough components to see past them.
    """
    patterns = _SHADOW_DEPTH * matrices.ortogonal(rng, known.shape[1])[:count]
    known, new = (t + rng.normal(size=(len(t), count)) @ patterns for t in (known, new))
    return known.round(), new.round()


def _case(rng: Azar, kind: str, part: str) -> Caso:
    taught = rng.permutation(np.arange({_SCARCE: _FEW, _DARK: _PLENTY}.get(kind, _MANY)) % 10)
    asked = np.full(40, rng.choice(_EASY_DIGITS)) if kind == _ONE_DIGIT else np.arange(_NEW) % 10
    known, new = _draw(rng, taught, asked)
    if kind == _SCARCE:
        while not _is_in_the_pit(known, taught, new, asked):
            known, new = _draw(rng, taught, asked)
        # The training images are asked too, for no marks: in the pit, those are read well.
        new, asked = np.vstack([new, known]), np.append(asked, [_NO_LABEL] * _FEW)
    elif kind == _SMUDGED:
        known, new, asked = _with_smudges(rng, known, new, asked)
    elif kind == _BLOTTED:
        new, asked = _with_blots(rng, new, asked)
    elif kind in _SHADOWS:
        known, new = _with_shadows(rng, known, new, _SHADOWS[kind])
    elif kind == _INTEGERS:
        background = rng.integers(0, 51, size=known.shape[1:])  # harmless if centring is even
        # Pixel 0 is always blank. Dividing by the deviations then gives a NaN, which LAPACK
        # refuses; with infinities alone its SVD may never return.
        background[0] = 0
        known, new = known.astype(int) + background, new.astype(int) + background
    rows, pixels, names = (rng.permutation(n) for n in (*new.shape, 10))
    return Caso(
        kind,
        known[:, pixels],
        names[taught],
        new[rows][:, pixels],
        parte=part,
        etiquetas=np.where(asked == _NO_LABEL, _NO_LABEL, names[asked])[rows],
        minimo=0.5 if kind in (_SCARCE, *_SHADOWS) else 0.7,
    )


def casos(rng: Azar) -> Casos:
    # Each part has an ordinary case, to tell its own trap from a reader that never works.
    for part, kinds in {
        "aciertos": (_ORDINARY, _INTEGERS, _SHADED),
        "pocas": (_ORDINARY, _SCARCE, _DARK),
        "lotes": (_ORDINARY, _ONE_DIGIT, _SMUDGED, _BLOTTED, _SHADED),
    }.items():
        yield from (_case(rng, kind, part) for kind in kinds)


def verificar(
    result: Resultado, X_ent: Array, y_ent: Array, X_nuevo: Array, etiquetas: Array, minimo: float
) -> None:
    read = como_array(result, "las etiquetas leídas", (len(X_nuevo),))
    exigir(np.isin(read, range(10)).all(), "Las etiquetas leídas deben ser enteros de 0 a 9.")
    rate = _hit_rate(read, etiquetas)
    exigir(
        rate >= minimo,
        f"Tu lector acierta el {100 * rate:.1f} % de las imágenes nuevas, y se pide al menos el "
        f"{100 * minimo:.0f} %.",
    )


def _gives_quantities(r: Array, etiquetas: Array) -> bool:
    """Whether the answers follow the labels but seldom hit them, as a regression on y does."""
    read = r.clip(0, 9)
    near = np.corrcoef(read, etiquetas)[0, 1] > 0.5 and np.mean(abs(read - etiquetas) < 2.5) > 0.7
    return r.shape == etiquetas.shape and near and _hit_rate(r.round(), etiquetas) <= 0.42


def _recalls_training(r: Array, X_ent: Array, y_ent: Array, X_nuevo: Array) -> bool:
    seen, asked = np.nonzero((X_ent[:, None] == X_nuevo).all(axis=2))
    return bool(np.mean(r[asked] == y_ent[seen]) > 0.75)


def _failed_kinds(attempts: Sequence[Intento]) -> set[str]:
    """The kinds of case that fall short; none, if some result is not even a list of labels."""
    failed = [attempt for attempt in attempts if attempt.fallo]
    return {a.caso.tipo for a in failed if all(b.valores["are_labels"] for b in failed)}


def _reads_at_random(attempts: Sequence[Intento]) -> bool:
    explained = alguno(_ONE_LABEL, _gives_quantities, _centres_one_table)
    return max(_rates(attempts, _ORDINARY)) < 0.25 and not explained(attempts)


def _rates(attempts: Sequence[Intento], kind: str) -> list[float]:
    """The hit rates in that kind of case; none, if some result is not even a list of labels."""
    chosen = [a for a in attempts if a.caso.tipo == kind] if _failed_kinds(attempts) else []
    return [_hit_rate(a.registro.value, a.caso.reservado["etiquetas"]) for a in chosen]


def _centres_one_table(attempts: Sequence[Intento]) -> bool:
    """Whether a common background, which centring both tables would remove, ruins the reading."""
    plain, shifted = (_rates(attempts, kind) for kind in (_ORDINARY, _INTEGERS))
    return bool(shifted and np.mean(shifted) < np.mean(plain) - 0.25)


def _is_only_weak(attempts: Sequence[Intento]) -> bool:
    """Whether it learns something, short of the mark, with a background as without."""
    rates = _rates(attempts, _ORDINARY) + _rates(attempts, _INTEGERS)
    return min(rates) > 0.42 and fmean(rates) < 0.7 and not _centres_one_table(attempts)


# In a special batch alone, one label for everything may come from a leak instead.
_ONE_LABEL = a_la_vez(
    lambda attempts: _failed_kinds(attempts) & {_ORDINARY, _SCARCE},
    caso_limite(lambda r: len(set(r)) == 1),
)
VALORES = {
    "are_labels": lambda r, etiquetas: r.shape == etiquetas.shape and np.isin(r, range(10)).all(),
    "typical": lambda r, etiquetas: np.median(r[etiquetas != _NO_LABEL]),
}

ERRORES = (
    Error("Las salidas en lugar de las etiquetas", id="salidas-en-lugar-de-las-etiquetas").si(
        lambda r, etiquetas: r.shape == (len(etiquetas), 10),
        consejo="Devuelves diez números por imagen. La etiqueta leída es la posición del mayor.",
    ),
    BY_COLUMNS.si(lambda r: r.shape == (10,)),
    ETIQUETA_COMO_CANTIDAD.si(
        _gives_quantities,
        consejo="Tus respuestas caen cerca de la etiqueta, pero no en ella, como las de una "
        "regresión sobre y. Las etiquetas son nombres, no cantidades: cada clase es una pregunta.",
    ),
    Error("La misma respuesta para todo", seccion="8.3", id="misma-respuesta-para-todo").si(
        _ONE_LABEL,
        consejo="Mira tus salidas: si son NaN, argmax responde 0 sin avisar. Suele deberse a "
        "dividir por una desviación nula o a un descenso que diverge.",
    ),
    Error("El pozo de las pocas imágenes", seccion="8.6", id="pozo-de-las-pocas-imagenes").si(
        a_la_vez(
            lambda attempts: _failed_kinds(attempts) == {_SCARCE}, caso_limite(_recalls_training)
        ),
        consejo="Tu lector funciona con muchas imágenes y se hunde con pocas. Es lo que ocurre al "
        "usar casi tantas direcciones como imágenes, porque un σ diminuto amplifica el ruido.",
    ),
    Error("Las sombras deciden la lectura", seccion="8.5", id="sombras-deciden-la-lectura").si(
        lambda attempts: _failed_kinds(attempts) == {_SHADED},
        consejo="Solo fallas con sombras. Pesan más que los trazos en la distancia entre dos "
        "imágenes y en los primeros componentes: el lector tiene que aprender a no mirarlas.",
    ),
    Error(
        "Un k que no se adapta a los datos", seccion="8.5", id="k-que-no-se-adapta-a-los-datos"
    ).si(
        lambda attempts: _failed_kinds(attempts) == {_DARK} and INDICIO,
        consejo="Con muchas sombras, los primeros componentes no dicen nada de la cifra, y hacen "
        "falta casi todos. Con pocas imágenes, sobran. Ningún k sirve para todas las tablas.",
    ),
    AJUSTAR_CON_LOS_NUEVOS.como("Las imágenes nuevas, con su propia media", seccion="8.7").si(
        lambda attempts: _failed_kinds(attempts) - _DIRTY == {_ONE_DIGIT},
        consejo="Lees bien un lote variado, pero no uno de una sola clase. Es lo que ocurre al "
        "centrar o escalar X_nuevo con sus propios números, que borran lo común al lote.",
    ),
    AJUSTAR_CON_LOS_NUEVOS.como("Fuga: las imágenes nuevas entran en el ajuste", seccion="8.7").si(
        lambda attempts: set() < _failed_kinds(attempts) <= _DIRTY,
        consejo="Unos borrones te estropean la lectura de las imágenes limpias. La media, la "
        "escala y los componentes deben salir solo de X_ent.",
    ),
    SIN_CENTRAR.como("Centrar solo una tabla", seccion="8.3", reglas=()).si(
        _centres_one_table,
        consejo="Un fondo común a todas las imágenes te estropea la lectura. Suele pasar si el "
        "centrado lo quita de una tabla y lo deja en la otra.",
    ),
    Error("Un lector que se queda corto", seccion="8.5", id="lector-que-se-queda-corto").si(
        _is_only_weak,
        consejo="Tu lector aprende, pero no lo bastante. Puede que conserve pocos componentes o "
        "que, si usas el descenso, su curva de error no llegue a aplanarse.",
    ),
    DIVISOR_NULO.como("NaN dentro de la SVD", seccion="8.3").si(
        lanza("SVD (did not|cannot) converge"),
        consejo="La SVD no converge cuando la tabla tiene NaN o infinitos. Suelen venir de dividir "
        "un píxel constante por su desviación, que es cero.",
    ),
    Error("Leer el entrenamiento", id="leer-el-entrenamiento").si(
        lambda r, y_ent: r.shape == y_ent.shape,
        consejo="Devuelves una etiqueta por cada fila de X_ent, y las que hay que leer son las de "
        "X_nuevo.",
    ),
    POSICION_POR_VALOR.como("El valor en lugar de la posición").si(
        lambda r, typical: r.ndim == 1 and 0 < typical < 1.5 and typical != 1,
        consejo="Devuelves la mayor salida de cada fila, y la etiqueta es su posición.",
    ),
    Error("Como al azar, o peor", seccion="8.3", id="como-al-azar-o-peor").si(
        _reads_at_random,
        consejo="Tus lecturas no guardan relación con las imágenes. Comprueba que X_nuevo pasa por "
        "la misma media y los mismos componentes que X_ent, que cada imagen conserva su etiqueta, "
        "que el descenso no diverge y que eliges la mayor salida.",
    ),
    V_POR_VT.si(choca_en_producto(lambda X_ent: (X_ent.shape[1], min(X_ent.shape)))),
    TAMANO_FIJO.como("Dar por hecho que hay 64 píxeles", seccion="8.3").si(
        a_la_vez(solo_falla_si(lambda n: n != 64), siempre_lanza(".")),
        consejo="Solo fallas con las imágenes de 144. El número de píxeles depende de la tabla que "
        "llega.",
    ),
    ASTERISCO,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
)
