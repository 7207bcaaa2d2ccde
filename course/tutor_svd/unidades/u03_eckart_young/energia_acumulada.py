"""The share of energy in the first layers."""

from tutor_svd.graficos.estilo import AZUL, NARANJA
from tutor_svd.taller import *

from ._common import spectra

SECCION = "3.5"
DEVUELVE = ("energía",)
HITOS = HITOS_DE_LA_ENERGIA
PISTAS = (
    "La energía de una capa es su norma de Frobenius al cuadrado. ¿Cuánto vale, en función de su "
    "σ?",
    "np.cumsum convierte [a, b, c] en [a, a + b, a + b + c]. ¿Por cuánto hay que dividir para que "
    "la última entrada sea 1?",
)


def casos(rng: Azar) -> Casos:
    yield from (Caso(kind, s) for kind, s in spectra(rng))
    yield Caso("un solo valor singular", matrices.valores_separados(rng, 1))


def verificar(result: Resultado, s: Array) -> None:
    shares = como_array(result, "la energía acumulada", s.shape)
    exigir(cerca(shares[-1], 1), f"La última entrada debe ser 1, y es {shares[-1]:.10g}.")
    exigir(  # finely, as `elegir_rango` may call it and tells shares 1e-12 apart
        cerca(np.diff(shares, prepend=0) * (s @ s), s * s, 2e-13, s @ s),
        "Lo que aumenta tu resultado con cada capa no es la fracción de energía de esa capa.",
    )


def _draw_shares(axes: Any, result: Resultado, s: Array) -> None:
    ks = np.arange(1, len(s) + 1)
    axes.bar(ks - 0.2, np.diff(np.real(result), prepend=0), 0.4, hatch="//", color=NARANJA)
    axes.bar(ks + 0.2, (s / norm(s)) ** 2, 0.4, color=AZUL)
    axes.legend(["Según tu función", "Según su energía"])
    axes.set(xticks=ks, xlabel="Capa", ylabel="Fracción del total", title="Cuánto pesa cada capa")


ERRORES = (
    SIGMA_SIN_CUADRADO.si(
        lambda vale, s: vale(s=s**0.5), imita(lambda s: np.cumsum(s) / (s @ s)), dibujo=_draw_shares
    ),
    SIN_ACUMULAR.como("Sin acumular").si(
        lambda vale, r: vale(r.cumsum()),
        imita(lambda s: s / s.sum()),
        consejo="Das la fracción de cada capa por separado. Cada entrada debe sumar también las de "
        "las capas anteriores.",
    ),
    Error("Sin dividir por la energía total", id="sin-dividir-por-la-energia-total").si(
        a_la_vez(
            lambda attempts: attempts[0].fallo,  # and not only with extreme values
            salvo(lambda vale, r: vale(r / 100), siempre(lambda vale, r: vale(r / r[-1]))),
        ),
        consejo="Las sumas son correctas, pero se piden fracciones de la energía total.",
    ),
    SIGMA_SIN_CUADRADO.como("El cuadrado de la suma").si(
        lambda vale, r, s: vale((r / r[-1]) ** 0.5, s=s**0.5),
        consejo="Sumas y después elevas al cuadrado. Pero (a + b)² no es a² + b², y cada capa "
        "tiene su propia energía.",
    ),
    COCIENTE_DE_NORMAS.si(lambda vale, r: vale(r**2)),
    DESFASE.como("Empezar con cero capas").si(
        lambda vale, r, s: r[0] == 0 and vale([*r[1 : len(s)], 1]),
        consejo="Tu primera entrada es 0, la energía de ninguna capa. Debe ser la de la primera.",
    ),
    Error("Un solo número", id="solo-numero-en-energia-acumulada").si(
        siempre(lambda r: r.ndim == 0),
        consejo="np.sum lo reduce todo a un número. Se pide una entrada por cada k: las sumas "
        "parciales.",
    ),
    DESFASE.como("Falta la última capa").si(
        lambda vale, r: vale([*r, 1]),
        consejo="Tu resultado se detiene una entrada antes de llegar a 1. Recuerda que range(1, p) "
        "no incluye p.",
    ),
    Error("s ya son los valores singulares", id="s-ya-son-los-valores-singulares").si(
        siempre_lanza("at least two-dimensional"),
        consejo="Tu función no recibe una matriz, sino el vector de sus σ: no hay que calcular "
        "ninguna SVD.",
    ),
    OTRA_POTENCIA,
    *AL_CALCULAR,
)
