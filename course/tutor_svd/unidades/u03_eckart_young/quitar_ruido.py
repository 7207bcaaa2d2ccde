"""Keep the layers that stand above the noise."""

from tutor_svd.graficos.estilo import AZUL, NARANJA
from tutor_svd.taller import *

from ._common import is_best, require_best

SECCION = "3.7"
DEVUELVE = ("limpia", "k")
HITOS = HITOS_DEL_RUIDO
PISTAS = (
    "El umbral solo depende de tau y de la forma de Y. Con él, contar las capas es como calcular "
    "un rango numérico.",
    "Los valores singulares vienen ordenados, así que las capas que superan el umbral son las k "
    "primeras. Comprueba que tu código sirve si no lo supera ninguna, y si lo hacen todas.",
)


def _noise_edge(Y: Array, tau: float) -> float:
    return float(tau * np.sqrt(Y.shape).sum())


def casos(rng: Azar) -> Casos:
    def case(kind: str, m: int, n: int, heights: list[float], size: float = 1) -> Caso:
        """A matrix whose σ are these multiples of the noise's edge, give or take 1%."""
        tau = size * round(rng.uniform(0.2, 0.6), 2)
        s = np.array(heights) * rng.uniform(0.99, 1.01) * _noise_edge(np.empty((m, n)), tau)
        return Caso(kind, matrices.con_valores_singulares(rng, m, n, s), tau)

    yield case("una matriz alta", 4, 3, [6, 0.85, 0.1], 10)
    yield case("una matriz ancha", 3, 5, [8, 1.3, 0.5])
    yield case("una matriz cuadrada", 4, 4, [9, 3, 0.8, 0.4], 0.1)
    yield case("valores singulares a ambos lados del umbral", 9, 4, [5, 1.02, 0.98, 0.3])
    yield case("valores singulares a ambos lados del umbral", 4, 12, [3, 1.02, 0.98, 0.6], 20)
    yield case("una matriz que es solo ruido", 4, 3, [0.9, 0.6, 0.3])
    yield case("una matriz en la que todas las capas superan el umbral", 3, 4, [7, 4, 2])
    yield case("una matriz de rango deficiente con valores repetidos", 6, 5, [4, 4, 0.7], 10)
    Y = matrices.de_enteros(rng, 4, 3)
    yield Caso(
        "una matriz de enteros", Y, float(valores_singulares_de(Y)[1:].mean() / _noise_edge(Y, 1))
    )


def verificar(result: Resultado, Y: Array, tau: float) -> None:
    clean, k = como_array(result[0], "limpia", Y.shape), como_entero(result[1], "k")
    s, edge = valores_singulares_de(Y), _noise_edge(Y, tau)
    exigir(0 <= k <= len(s), f"k tiene que estar entre 0 y {len(s)}, y vale {k}.")
    listed = ", ".join(f"{value:.4g}" for value in s.round(9))
    exigir(
        np.all(s[:k] > edge) and np.all(s[k:] <= edge),
        f"Tu k es {k}, pero los valores singulares son {listed} y el umbral vale {edge:.4g}.",
    )
    require_best(clean, Y * 1.0, k, f"k = {k} es correcto, pero la matriz limpia")


def _draw_cut(axes: Any, result: Resultado, Y: Array, tau: float) -> None:
    s, k = valores_singulares_de(Y), int(np.real(result[1]))
    indices = np.arange(1, len(s) + 1)
    for part, label, colour, hatch in (
        (slice(k), "Capas que conservas", AZUL, ""),
        (slice(k, None), "Capas que descartas", NARANJA, "//"),
    ):
        if s[part].size:
            axes.bar(indices[part], s[part], color=colour, hatch=hatch, label=label)
    axes.axhline(_noise_edge(Y, tau), color="black", ls="--", label="Hasta aquí llega el ruido")
    axes.set(xticks=indices, xlabel="Índice i", ylabel="Valor singular σᵢ")
    axes.legend()


def _cuts_at(*thresholds: Formula) -> Sintoma:
    """k counts the σ above one of these thresholds, in every case."""

    def follows(threshold: Formula) -> Sintoma:
        return lambda attempts: all(
            a.valores["k"] == sum(a.valores["s"] > evaluar(threshold, a)) for a in attempts
        )

    return alguno(*map(follows, thresholds))


_mixed = filtro(lambda true, s: 0 < true < len(s))
VALORES = {
    "true": lambda Y, tau, s: sum(s > _noise_edge(Y, tau)),
    "right_k": lambda k, true: k == true,
    "mixed_up": lambda true, U, s, Vt: U[:, :true] * s[:true] @ Vt.T[:true],
}

ERRORES = (
    OTRO_UMBRAL_DE_RUIDO.como("Comparar con τ").si(
        _cuts_at(lambda tau: tau),
        consejo="τ es el tamaño del ruido en una entrada. Una capa reúne el ruido de muchas, y "
        "llega más alto cuanto mayor es la matriz.",
        dibujo=_draw_cut,
    ),
    OTRO_UMBRAL_DE_RUIDO.si(
        _cuts_at(lambda tau, m, n: tau * (m + n) ** 0.5, lambda tau, m, n: tau * (m * n) ** 0.5),
        _cuts_at(lambda tau, m, n: tau * (m + n), lambda tau, m, n: tau * max(m, n) ** 0.5),
        _cuts_at(lambda Y: _noise_edge(Y, 1), lambda Y, tau: _noise_edge(Y, tau**2)),
        _cuts_at(lambda tau, m: 2 * tau * m**0.5, lambda tau, n: 2 * tau * n**0.5),
        _cuts_at(lambda tau, m, n: tau * m**0.5 + n**0.5),
        consejo="Tu umbral no es el del enunciado: mira qué abarca cada raíz, y a qué multiplica "
        "τ.",
        dibujo=_draw_cut,
    ),
    OTRO_UMBRAL_DE_RUIDO.como("Umbral relativo a σ₁").si(
        _cuts_at(lambda tau, s: tau * s[0], lambda tau, m, n, s: tau * s[0] * (m**0.5 + n**0.5)),
        consejo="El umbral del ruido ya está en las unidades de Y: no depende de lo grande que sea "
        "la señal.",
    ),
    SIGMA_AL_CUADRADO.si(
        _cuts_at(lambda tau, m, n: (tau * (m**0.5 + n**0.5)) ** 0.5),
        consejo="Este umbral se compara con los valores singulares, no con sus cuadrados.",
    ),
    Error("Quedarse con el ruido", id="quedarse-con-el-ruido").si(
        _mixed(lambda limpia, Y, true: is_best(Y - limpia, Y * 1.0, true)),
        siempre(lambda k, true, s: k == len(s) - true),
        consejo="Cuentas o devuelves las capas que no superan el umbral. La señal está en las "
        "otras.",
    ),
    DESFASE.como("k desplazado").si(
        _mixed(siempre(lambda k, true: k == true + 1), siempre(lambda k, true: k == true - 1)),
        consejo="Tu k se desvía en uno. Es un recuento de capas, no la posición de una de ellas.",
    ),
    Error("Ninguna capa supera el umbral", id="ninguna-capa-supera-el-umbral").si(
        solo_falla_si(lambda true: true == 0),
        consejo="Si todo es ruido, k es 0 y la matriz limpia es de ceros, con la forma de Y.",
    ),
    Error("Todas las capas superan el umbral", id="todas-las-capas-superan-el-umbral").si(
        solo_falla_si(lambda true, s: true == len(s)),
        consejo="Si buscas la primera capa que no lo supera, puede que no haya ninguna. Entonces "
        "se conservan todas.",
    ),
    CONTAR_CON_LEN.si(
        siempre(lambda k, s: k == len(s)),
        siempre(lambda k: k == 1),
        consejo="Tu k no depende del umbral. len cuenta también los False y los ceros, y np.where "
        "devuelve una tupla de un solo elemento.",
    ),
    SUMAR_POR_CONTAR.como("Sumar los σ en lugar de contarlos").si(
        lambda k, true, s: true > 0 and cerca(k, s[:true].sum()),
        consejo="k es cuántos valores singulares superan el umbral. Tú devuelves lo que suman.",
    ),
    SIN_SIGMAS.si(
        _mixed(lambda vale, limpia, right_k, s, Vt: right_k and vale(limpia=limpia @ Vt.T * s @ Vt))
    ),
    V_POR_VT.si(_mixed(con_svd_completa(lambda limpia, mixed_up: cerca(limpia, mixed_up)))),
    Error("La matriz no tiene k capas", seccion="3.1", id="matriz-no-tiene-k-capas").si(
        _mixed(lambda limpia, Y, k, right_k: right_k and is_best(limpia, Y, k + 1)),
        _mixed(lambda limpia, Y, k, right_k: right_k and is_best(limpia, Y, k - 1)),
        _mixed(lambda limpia, Y, right_k: right_k and cerca(limpia, Y)),
        consejo="Tu k es correcto, pero sumas otro número de capas. Mira dónde recortas cada "
        "factor.",
    ),
    SVD_COMPLETA.si(
        entre(lambda true: true > 0, a_la_vez(SOLO_SI_ES_CUADRADA, siempre_lanza("shape|matmul")))
    ),
    SIN_EXTERIOR,
    MINIMO_Y_MAXIMO,
    DATOS_TRANSFORMADOS,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
