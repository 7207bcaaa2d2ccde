"""Both errors of a truncation, from the singular values alone."""

from tutor_svd.taller import *

from ._common import ACCURACY, spectra

SECCION = "3.2"
DEVUELVE = ("espectral", "frobenius")
PISTAS = (
    "Lo que falta en la aproximación son las capas descartadas. ¿Qué rebanada de s contiene sus "
    "valores singulares?",
    "Una de las normas se queda con el mayor de ellos y la otra los combina como en el teorema de "
    "Pitágoras. Trata aparte el caso en que no hay ninguno.",
)


def _rounding_below_zero(rng: Azar, total: Formula) -> Array:
    """Values for which total minus kept energy is negative, so that no seed hides the NaN."""
    draws = [np.pad(np.sort(s)[::-1], (0, 3)) for s in rng.uniform(1, 9, (200, 13))]
    below = (s for s in draws if total(s) < min(np.sum(s[:13] ** 2), np.cumsum(s**2)[-1]))
    return next(below, draws[0])


def casos(rng: Azar) -> Casos:
    for kind, s in spectra(rng):
        yield Caso(kind, s, int(rng.integers(1, np.count_nonzero(s) - 2)))
    yield Caso("k = 0", matrices.valores_separados(rng, 3), 0)
    yield Caso("una sola capa descartada", matrices.valores_separados(rng, 3), 2)
    yield Caso("todas las capas conservadas", matrices.valores_separados(rng, 3), 3)
    yield Caso("un solo valor singular, conservado", matrices.valores_separados(rng, 1), 1)
    for total in (lambda s: np.sqrt(np.sum(s**2)) ** 2, lambda s: np.sum(s**2)):
        yield Caso(
            "unas capas descartadas que son todas nulas", _rounding_below_zero(rng, total), 13
        )
    # Free of round-off, so that a NaN here has another cause.
    yield Caso("unos enteros que acaban en ceros", rng.integers(1, 9) * np.array([4, 3, 0, 0]), 2)


def verificar(result: Resultado, s: Array, k: int) -> None:
    norms = (("primer", "espectral", 2), ("segundo", "de Frobenius", None))
    for value, (place, name, order) in zip(result, norms, strict=True):
        error = como_numero(value, f"el error {name}")
        exigir(
            cerca(error, norm(np.diag([*s[k:], 0]), order), ACCURACY, s[0]),
            f"El {place} número no es el error {name} con k = {k}.",
        )


def _is_shifted(vale: Formula, s: Array, k: int) -> bool:
    near = (k - 1, k, k + 1)
    return any(vale(k=i, frobenius=norm(s[i:])) for i in near) and any(
        vale(k=i, espectral=s[i]) for i in near
    )


_inside = filtro(lambda s, k: 0 < k < np.count_nonzero(s) - 2)

ERRORES = (
    INDICE.si(
        _inside(_is_shifted),
        consejo="Las fórmulas cuentan desde 1 y Python desde 0. ¿En qué posición queda el primer "
        "valor descartado?",
    ),
    SIN_RAIZ.si(_inside(lambda frobenius, s, k: cerca(frobenius, s[k:] @ s[k:]))),
    SIGMA_SIN_CUADRADO.si(
        _inside(da("frobenius", lambda s, k: s[k:].sum(), lambda s, k: s[k:].sum() ** 0.5)),
        consejo="Las capas son perpendiculares entre sí, y sus tamaños no se suman sin más: se "
        "combinan como los catetos en el teorema de Pitágoras.",
    ),
    Error("La norma espectral de un vector", id="norma-espectral-de-un-vector").si(
        _inside(lambda r, s, k: cerca(r, [norm(s[k:])] * 2)),
        consejo="Con un vector, norm(v, 2) es su longitud, igual que norm(v). La norma espectral "
        "del error es lo máximo que estiran las capas descartadas.",
    ),
    Error(
        "Las capas conservadas en lugar de las descartadas",
        id="capas-conservadas-en-lugar-de-las-descartadas",
    ).si(
        _inside(da("frobenius", lambda s, k: norm(s[:k]))),
        _inside(lambda r, s, k: cerca(r, (s[0], norm(s[k:])))),
        consejo="Usas valores singulares de capas que se conservan, y el error solo depende de las "
        "que quedan fuera.",
    ),
    Error("Error relativo", id="error-relativo").si(
        _inside(lambda frobenius, s, k: cerca(frobenius * norm(s), norm(s[k:]))),
        consejo="Se pide el error en las unidades de la matriz, sin dividir por su norma.",
    ),
    Error("Ninguna capa descartada", id="ninguna-capa-descartada").si(
        solo_falla_si(lambda s, k: k == len(s)),
        consejo="Con k = len(s) no existe s[k]. La aproximación es exacta y los dos errores son 0.",
    ),
    K_CERO.si(solo_falla_si(lambda k: k == 0)),
    RAIZ_NEGATIVA.como("La raíz de un redondeo negativo").si(
        caso_limite(
            lambda frobenius, s, k: np.isnan(frobenius) and not s[k:].any() and s.dtype.kind == "f"
        ),
        consejo="Si restas dos sumas casi iguales, el redondeo puede dar un número negativo, cuya "
        "raíz es NaN. El error solo depende de las capas descartadas.",
    ),
    Error("El menor de los descartados", id="menor-de-los-descartados").si(
        _inside(lambda r, s, k: cerca(r, (s[-1], norm(s[k:])))),
        consejo="Tomas el último σ, y la norma espectral es el peor caso: lo máximo que estiran "
        "las capas descartadas.",
    ),
    Error("Restar las normas", id="restar-las-normas").si(
        _inside(lambda frobenius, s, k: cerca(frobenius, norm(s) - norm(s[:k]))),
        consejo="La norma de una resta no es la resta de las normas. Lo que sí se resta son sus "
        "cuadrados, las energías.",
    ),
    DESFASE.como("Falta el último valor singular").si(
        entre(lambda s, k: k < len(s) - 1, lambda frobenius, s, k: cerca(frobenius, norm(s[k:-1]))),
        solo_falla_si(lambda s, k: k == len(s) - 1),
        consejo="El último σ también es una capa descartada. Una rebanada que acaba en -1 lo deja "
        "fuera, y el error no es cero mientras quede alguna capa.",
    ),
    OTRA_POTENCIA,
    *AL_CALCULAR,
)
