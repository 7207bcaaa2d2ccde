"""Figuras de la unidad 09. Las demás se dibujan en la lección, que enseña a hacerlas."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, ROJO, figura, mostrar

_FACTORS = (1, 1.5, 2, 3, 5, 7, 10, 15, 20)


def _real(values: Any) -> np.ndarray:
    return np.real(np.asarray(values)).astype(float)


def recta_con_errata(pesos: np.ndarray, consumos: np.ndarray) -> None:
    """La regresión con el primer auto, que lleva la errata, y sin él."""
    figure, axes = figura(ancho=4.5, alto=3.4)
    tonnes = pesos / 1000
    ends = np.array([0, 1.05 * tonnes.max()])
    axes.scatter(tonnes[1:], consumos[1:], s=6, color=AZUL)
    axes.scatter(tonnes[0], consumos[0], s=70, color=ROJO, marker="X", zorder=3)
    for name, first, colour, line in (("Sin ese auto", 1, GRIS, "--"), ("Con él", 0, ROJO, "-")):
        slope, intercept = np.polyfit(tonnes[first:], consumos[first:], 1)
        label = f"{name}: {slope / 10:.2f} L por 100 kg"
        axes.plot(ends, slope * ends + intercept, color=colour, ls=line, label=label)
    axes.set(xlabel="Peso (toneladas)", ylabel="Consumo (L/100 km)", xlim=ends, ylim=(0, 30))
    figure.legend(loc="outside upper center")
    mostrar()


def explorar_errata(con_errata: Callable[[float], tuple[np.ndarray, np.ndarray]]) -> None:
    cases = {factor: con_errata(factor) for factor in _FACTORS}
    deslizador(recta_con_errata, "Peso multiplicado por", cases, 1)


def barras(nombres: Sequence[str], valores: Any, rotulo: str) -> None:
    """Un número por variable."""
    _, axes = figura(ancho=4.5, alto=2.8)
    axes.barh(nombres, _real(valores), color=AZUL)
    axes.axvline(0, color="black", lw=1)
    axes.invert_yaxis()
    axes.set(xlabel=rotulo)
    mostrar()


def destacar(x: Any, y: Any, cuales: Any, rotulos: tuple[str, str], nombre: str) -> None:
    """Una nube con unos puntos destacados. `cuales` son sus posiciones, o una máscara."""
    _, axes = figura(ancho=4.5, alto=2.8)
    x, y = _real(x), _real(y)
    axes.scatter(x, y, s=10, color=AZUL)
    axes.scatter(x[cuales], y[cuales], s=60, color=ROJO, marker="X", label=nombre)
    axes.set(xlabel=rotulos[0], ylabel=rotulos[1])
    axes.legend()
    mostrar()
