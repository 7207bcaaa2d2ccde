"""The whole reader, judged by what it gets right among images whose labels it never sees."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tutor_svd import datos
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import choca_en_producto, lanza
from tutor_svd.propiedades import como_array, exigir
from tutor_svd.sintomas import cumple, encaja

Array = np.ndarray
Rng = np.random.Generator

_MANY, _FEW, _NEW = 200, 55, 120
_MARGIN_PIXELS, _SMUDGES = 80, 90
_BLOTS = 3
_NO_LABEL = -1
_EASY_DIGITS = (0, 6)  # a batch of one digit must be safe for any sound reader

_ORDINARY = f"{_MANY} imágenes de entrenamiento y un lote corriente"
_INTEGERS = "unas imágenes de enteros, todas sobre un mismo fondo"
_SCARCE = f"solo {_FEW} imágenes de entrenamiento"
_ONE_DIGIT = "un lote en el que todas las imágenes son de la misma clase"
_SMUDGED = "unas imágenes con margen y un lote en el que se han colado borrones"
_BLOTTED = "un lote con borrones de valores enormes"
_DIRTY = {_SMUDGED, _BLOTTED}


def _blends(rng: Rng, images: Array, labels: Array, wanted: Array) -> Array:
    """New images of those digits: each blends two real ones, so none can be looked up."""
    by_digit, counts = np.argsort(labels, kind="stable"), np.bincount(labels)
    first = (np.cumsum(counts) - counts)[wanted]
    blend = images[by_digit[first + rng.integers(counts[wanted], size=(2, len(wanted)))]].mean(0)
    ink = rng.uniform(0.85, 1.15, (len(wanted), 1))
    return np.clip(ink * blend + (blend > 0) * rng.normal(0, 0.5, blend.shape), 0, 16).round()


def _with_smudges(rng: Rng, known: Array, new: Array, digits: Array) -> tuple[Array, Array, Array]:
    """Add a blank margin, and new rows with so much ink there that it would fill a joint PCA."""
    # Inside the margin a smudge is the mean image, so a joint PCA learns nothing of the digits.
    inside = np.tile(np.vstack([known, new]).mean(axis=0), (_SMUDGES, 1))
    smudges = np.hstack([inside, rng.integers(0, 256, (_SMUDGES, _MARGIN_PIXELS))])
    known, new = (np.pad(table, [(0, 0), (0, _MARGIN_PIXELS)]) for table in (known, new))
    return known, np.vstack([new, smudges]), np.append(digits, [_NO_LABEL] * _SMUDGES)


def _with_blots(rng: Rng, new: Array, digits: Array) -> tuple[Array, Array]:
    """Add rows so large that any mean or scale taken with them rounds the digits away."""
    blots = 1e30 * rng.random((_BLOTS, new.shape[1]))
    return np.vstack([new, blots]), np.append(digits, [_NO_LABEL] * _BLOTS)


def _draw(rng: Rng, taught: Array, asked: Array) -> tuple[Array, Array]:
    """Images of those digits, made from two separate halves of the data."""
    images, labels = datos.digitos()
    first, second = np.array_split(rng.permutation(len(images)), 2)
    known = _blends(rng, images[first], labels[first], taught)
    return known, _blends(rng, images[second], labels[second], asked)


def _is_in_the_pit(known: Array, taught: Array, new: Array, asked: Array) -> bool:
    """Whether least squares on the raw pixels does badly, with a bias and without."""
    for bias in (0, 1):
        X, rows = (np.pad(t, [(0, 0), (0, 1)], constant_values=bias) for t in (known, new))
        outputs = rows @ np.linalg.lstsq(X, np.eye(10)[taught], rcond=1e-10)[0]
        if _hit_rate(outputs.argmax(axis=1), asked) > 0.35:
            return False
    return True


def _case(rng: Rng, kind: str, part: str) -> Caso:
    taught = rng.permutation(np.arange(_FEW if kind == _SCARCE else _MANY) % 10)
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
        minimo=0.5 if kind == _SCARCE else 0.7,
    )


def _cases(rng: Rng) -> Iterator[Caso]:
    # Each part has an ordinary case, to tell its own trap from a reader that never works.
    for part, kinds in {
        "aciertos": (_ORDINARY, _INTEGERS),
        "pocas": (_ORDINARY, _SCARCE),
        "lotes": (_ORDINARY, _ONE_DIGIT, _SMUDGED, _BLOTTED),
    }.items():
        yield from (_case(rng, kind, part) for kind in kinds)


def _hit_rate(read: Any, labels: Array) -> float:
    return float(np.mean((np.asarray(read) == labels)[labels != _NO_LABEL]))


def _check(
    result: Any, X_ent: Array, y_ent: Array, X_nuevo: Array, etiquetas: Array, minimo: float
) -> None:
    read = como_array(result, "las etiquetas leídas", (len(X_nuevo),))
    exigir(np.isin(read, range(10)).all(), "Las etiquetas leídas deben ser enteros de 0 a 9.")
    rate = _hit_rate(read, etiquetas)
    exigir(
        rate >= minimo,
        f"Tu lector acierta el {100 * rate:.1f} % de las imágenes nuevas, y se pide al menos el "
        f"{100 * minimo:.0f} %.",
    )


def _reads(condition: Callable[[Array, Array], Any]) -> Sintoma:
    return cumple(lambda read, *_, etiquetas, minimo: condition(np.asarray(read), etiquetas))


def _gives_one_label(read: Array, labels: Array) -> bool:
    return read.shape == labels.shape and len(set(read)) == 1


def _gives_quantities(read: Array, labels: Array) -> bool:
    """Whether the answers follow the labels but seldom hit them, as a regression on y does."""
    if read.shape != labels.shape or _hit_rate(read.round(), labels) > 0.42:
        return False
    read = read.clip(0, 9)
    near = np.corrcoef(read, labels)[0, 1] > 0.5
    return bool(near and np.mean(abs(read - labels) < 2.5) > 0.7)


def _gives_top_outputs(read: Array, labels: Array) -> bool:
    typical = np.median(read[labels != _NO_LABEL])
    return read.shape == labels.shape and bool(0 < typical < 1.5 and typical != 1)


def _failed_kinds(attempts: Sequence[Intento]) -> set[str]:
    """The kinds of case that fall short; none, if some result is not even a list of labels."""
    failed = [attempt for attempt in attempts if attempt.fallo]
    are_labels = all(
        np.shape(a.registro.value) == a.caso.reservado["etiquetas"].shape
        and np.isin(a.registro.value, range(10)).all()
        for a in failed
    )
    return {attempt.caso.tipo for attempt in failed} if are_labels else set()


def _recalls_training(read: Any, X_ent: Array, y_ent: Array, X_nuevo: Array, **_: Any) -> bool:
    seen, asked = np.nonzero((X_ent[:, None] == X_nuevo).all(axis=2))
    return bool(np.mean(np.asarray(read)[asked] == y_ent[seen]) > 0.75)


def _falls_in_the_pit(attempts: Sequence[Intento]) -> bool:
    return _failed_kinds(attempts) == {_SCARCE} and cumple(_recalls_training)(attempts)


def _uses_the_batch_mean(attempts: Sequence[Intento]) -> bool:
    return _failed_kinds(attempts) - _DIRTY == {_ONE_DIGIT}


def _fits_on_the_batch(attempts: Sequence[Intento]) -> bool:
    kinds = _failed_kinds(attempts)
    return bool(kinds) and kinds <= _DIRTY


def _one_label_throughout(attempts: Sequence[Intento]) -> bool:
    # In a special batch alone, one label for everything may come from a leak instead.
    common = _failed_kinds(attempts) & {_ORDINARY, _SCARCE}
    return bool(common) and _reads(_gives_one_label)(attempts)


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
    return 0.42 < min(rates) <= max(rates) < 0.7 and not _centres_one_table(attempts)


def _reads_at_random(attempts: Sequence[Intento]) -> bool:
    explained = (_one_label_throughout, _reads(_gives_quantities), _centres_one_table)
    return max(_rates(attempts, _ORDINARY)) < 0.25 and not any(
        encaja(symptom, attempts) for symptom in explained
    )


LEER = Ejercicio(
    "leer_cifras",
    _cases,
    _check,
    devuelve=("leidas",),
    prohibido=("sklearn",),
    pistas=(
        "Escribe primero un lector con k fijo: media y componentes del entrenamiento, "
        "puntuaciones de las dos tablas, unos, indicadoras, pesos y mayor salida de cada fila.",
        "Para elegir k, aparta una parte de X_ent como validación; X_nuevo no tiene etiquetas y "
        "solo se usa al final. Con 55 imágenes, ¿qué candidatos es mejor no probar siquiera?",
        "Si blanqueas las puntuaciones, divide las de X_nuevo por las desviaciones del "
        "entrenamiento. A cambio, la tasa 1/n llega al fondo en un paso.",
    ),
    errores=(
        ErrorTipico(
            "Las salidas en lugar de las etiquetas",
            "Devuelves diez números por imagen. La etiqueta leída es la posición del mayor.",
            "8.2",
            _reads(lambda read, labels: read.shape == (len(labels), 10)),
        ),
        ErrorTipico(
            "El máximo, por columnas",
            "Devuelves un número por clase, y hace falta uno por imagen: busca la mayor salida de "
            "cada fila, con axis=1.",
            "8.2",
            _reads(lambda read, labels: read.shape == (10,)),
        ),
        ErrorTipico(
            "La etiqueta como cantidad",
            "Tus respuestas caen cerca de la etiqueta, pero no en ella, como las de una regresión "
            "sobre y. Las etiquetas son nombres: usa una salida por clase.",
            "8.2",
            _reads(_gives_quantities),
        ),
        ErrorTipico(
            "La misma respuesta para todo",
            "Mira tus salidas: si son NaN, argmax responde 0 sin avisar. Suele deberse a dividir "
            "por una desviación nula o a un descenso que diverge.",
            "8.3",
            _one_label_throughout,
        ),
        ErrorTipico(
            "El pozo de las pocas imágenes",
            "Tu lector funciona con muchas imágenes y se hunde con pocas. Es lo que ocurre al usar "
            "casi tantas direcciones como imágenes, porque σ_min es diminuto: conserva menos "
            "componentes.",
            "8.6",
            _falls_in_the_pit,
        ),
        ErrorTipico(
            "Las imágenes nuevas, con su propia media",
            "Lees bien un lote variado, pero no uno de una sola clase. Es lo que ocurre al centrar "
            "o escalar X_nuevo con sus propios números: usa los del entrenamiento.",
            "8.7",
            _uses_the_batch_mean,
        ),
        ErrorTipico(
            "Fuga: las imágenes nuevas entran en el ajuste",
            "Unos borrones te estropean la lectura de las imágenes limpias. La media, la escala y "
            "los componentes deben salir solo de X_ent.",
            "8.7",
            _fits_on_the_batch,
        ),
        ErrorTipico(
            "Centrar solo una tabla",
            "Un fondo común a todas las imágenes te estropea la lectura. Desaparece al restar la "
            "media del entrenamiento, pero hay que restársela también a X_nuevo.",
            "8.3",
            _centres_one_table,
        ),
        ErrorTipico(
            "Un lector que se queda corto",
            "Tu lector aprende, pero no lo bastante. Prueba con más componentes y, si usas el "
            "descenso, comprueba que su curva de error llega a aplanarse.",
            "8.5",
            _is_only_weak,
        ),
        ErrorTipico(
            "NaN dentro de la SVD",
            "La SVD no converge cuando la tabla tiene NaN o infinitos. Suelen venir de dividir un "
            "píxel constante por su desviación, que es cero.",
            "8.3",
            lanza("SVD did not converge"),
        ),
        ErrorTipico(
            "Leer el entrenamiento",
            "Devuelves una etiqueta por cada fila de X_ent, y las que hay que leer son las de "
            "X_nuevo.",
            "8.2",
            cumple(lambda read, X, y, new, **_: np.shape(read) == y.shape),
        ),
        ErrorTipico(
            "El valor en lugar de la posición",
            "Devuelves la mayor salida de cada fila, y la etiqueta es su posición: argmax, no max.",
            "8.2",
            _reads(_gives_top_outputs),
        ),
        ErrorTipico(
            "Como al azar, o peor",
            "Tus lecturas no guardan relación con las imágenes. Comprueba que X_nuevo pasa por la "
            "misma media y los mismos componentes que X_ent, que cada imagen conserva su etiqueta, "
            "que el descenso no diverge y que eliges la mayor salida.",
            "8.3",
            _reads_at_random,
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Proyectas sobre columnas de Vt, pero los componentes son sus filas.",
            "1.3",
            choca_en_producto(lambda X, y, new: (X.shape[1], min(X.shape))),
        ),
        ErrorTipico(
            "Dar por hecho que hay 64 píxeles",
            "Solo fallas con las imágenes de 144. Toma el número de píxeles de X_ent.shape.",
            "8.3",
            lambda attempts: all(
                bool(a.registro.incident) == bool(a.fallo) == (a.caso.tipo == _SMUDGED)
                for a in attempts
            ),
        ),
    ),
)
