"""Figuras de la unidad 08."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, ROJO, VERDE, figura, mostrar

_LOOKS = ((AZUL, "-", "o"), (ROJO, "--", "s"), (VERDE, "-.", "^"))
_ACCURACY = "Aciertos (%)"
_SIZE = "Imágenes de entrenamiento, n"


def _real(values: Any) -> np.ndarray:
    return np.real(np.asarray(values)).astype(float)


def _digit(axes: Any, pixels: Any, title: str = "") -> None:
    estilo.imagen(axes, 16 - _real(pixels).reshape(8, 8), title, maximo=16)


def _series(axes: Any, x: Any, curves: dict[str, Any], factor: float = 1) -> None:
    for (name, values), (colour, line, marker) in zip(curves.items(), _LOOKS, strict=False):
        marker = marker if len(x) < 30 else ""
        axes.plot(x, factor * _real(values), color=colour, ls=line, marker=marker, ms=4, label=name)
    if len(curves) > 1:
        estilo.leyenda(axes)


def cifras(imagenes: Any, titulos: Sequence[Any] | np.ndarray, titulo: str = "") -> None:
    """Imágenes de 8 × 8 con su rótulo: doce por fila, o siete si los rótulos son largos."""
    columns = 7 if any(len(str(label)) > 2 for label in titulos) else 12
    rows = max(1, math.ceil(len(imagenes) / columns))
    height = rows * (estilo.ANCHO / columns + 0.22)
    figure, axes = figura(rows, columns, alto=height + 0.3 if titulo else height)
    for ax, pixels, label in zip(axes.flat, imagenes, titulos, strict=False):
        _digit(ax, pixels, str(label))
    for ax in axes.flat[len(imagenes) :]:
        ax.set_axis_off()
    if titulo:
        figure.suptitle(titulo, fontsize="medium")
    mostrar()


def fallos(imagenes: np.ndarray, etiquetas: np.ndarray, leidas: Any) -> None:
    """Las primeras imágenes mal leídas, como mucho 24."""
    read = _real(leidas).round().astype(int)
    wrong = np.flatnonzero(read != etiquetas)[:24]
    labels = [f"{etiquetas[i]} → {read[i]}" for i in wrong]
    cifras(imagenes[wrong], labels, "Cifra verdadera → cifra leída")


def reparto(montones: dict[str, Any]) -> None:
    """Cuántas imágenes de cada cifra hay en cada montón."""
    _, axes = figura(1, len(montones), alto=2, sharey=True)
    for ax, (name, labels) in zip(axes, montones.items(), strict=True):
        ax.bar(range(10), np.bincount(_real(labels).astype(int), minlength=10), color=AZUL)
        ax.set(title=name, xlabel="Cifra", xticks=range(10))
    axes[0].set_ylabel("Imágenes")
    mostrar()


def lectura(imagen: np.ndarray, salidas: np.ndarray) -> None:
    """Una imagen junto a sus diez salidas, con la mayor destacada."""
    _, (left, right) = figura(1, 2, alto=2, width_ratios=[1, 2.6])
    _digit(left, imagen, "Una imagen de validación")
    winner = right.bar(range(10), salidas, color=GRIS)[int(np.argmax(salidas))]
    winner.set(facecolor=AZUL, hatch="//", edgecolor="white")
    right.axhline(0, color="black", lw=0.8)
    right.set(xticks=range(10), xlabel="Cifra candidata", ylabel="Salida")
    mostrar()


def pixeles(mapas: dict[str, Any], unidad: str) -> None:
    """Un número no negativo por píxel, escrito en su casilla."""
    figure, axes = figura(1, len(mapas), 3.8 * len(mapas), squeeze=False)
    for ax, (title, values) in zip(axes[0], mapas.items(), strict=True):
        _table(ax, _real(values).reshape(8, 8), hide_zeros=False)
        ax.set(title=title, xticks=[], yticks=[], aspect="auto")
    figure.supxlabel(unidad, fontsize=10)
    mostrar()


def _table(axes: Any, table: np.ndarray, hide_zeros: bool) -> None:
    axes.imshow(table, cmap="Blues", vmin=0)
    axes.spines[:].set_visible(True)
    for (row, column), value in np.ndenumerate(table):
        if value or not hide_zeros:
            colour = "white" if value > 0.55 * table.max() else "black"
            axes.text(column, row, f"{value:.0f}", ha="center", va="center", color=colour)


def mapa(conocidas: Any, nuevas: Any, etiquetas: np.ndarray) -> None:
    """Las dos primeras puntuaciones: un punto por imagen conocida y su cifra por cada nueva."""
    _, axes = figura(alto=3.8)
    axes.plot(*_real(conocidas)[:, :2].T, ".", color="#cccccc", label="Entrenamiento")
    for point, label in zip(_real(nuevas)[:, :2], etiquetas, strict=True):
        axes.text(*point, str(label), color=AZUL, ha="center", va="center", weight="bold")
    axes.set(xlabel="Primera puntuación", ylabel="Segunda puntuación")
    axes.set_title("Imágenes nuevas (cifras) sobre las de entrenamiento (puntos)")
    mostrar()


def _templates(axes: Any, weights: Any, limit: float) -> Any:
    for digit, (ax, column) in enumerate(zip(axes.flat, _real(weights).T, strict=True)):
        picture = ax.imshow(column.reshape(8, 8), cmap="Greys", vmin=-limit, vmax=limit)
        ax.set(xticks=[], yticks=[], xlabel=str(digit))
        ax.xaxis.labelpad = 2
        ax.spines[:].set_visible(True)
    return picture


def plantillas(pesos: dict[str, Any], limite: float = 0.015) -> None:
    """Cada matriz de pesos 64 × 10 como diez imágenes, todas con la misma escala de grises."""
    rows_each = 2 if len(pesos) == 1 else 1  # a single set has room to be larger
    height = 2.7 if len(pesos) == 1 else 0.5 + 0.9 * len(pesos)
    figure, axes = figura(rows_each * len(pesos), 10 // rows_each, alto=height)
    for rows, (name, weights) in zip(np.split(axes, len(pesos)), pesos.items(), strict=True):
        picture = _templates(rows, weights, limite)
        rows[0, 0].set_title(name, loc="left", fontsize="medium")
    bar = figure.colorbar(picture, ax=axes, location="bottom", extend="both", shrink=0.7, pad=0.03)
    bar.set_ticks([-limite, 0, limite], labels=["En contra", "0", "A favor"])
    mostrar()


def curvas_de_error(curvas: dict[str, Any]) -> None:
    _, axes = figura()
    _series(axes, np.arange(len(next(iter(curvas.values())))), curvas)
    axes.set(xlabel="Paso", ylabel="Error cuadrático medio")
    mostrar()


def aciertos_por_k(ks: Any, curvas: dict[str, Any], elegido: Any) -> None:
    _, axes = figura()
    chosen = float(_real(elegido))
    _series(axes, ks, curvas, 100)
    axes.axvline(chosen, color=GRIS, ls=":")
    axes.set(xlabel="Componentes, k", ylabel=_ACCURACY, title=f"Gana k = {chosen:g}")
    mostrar()


def _by_size(axes: Any, curves: dict[str, dict[int, float]], factor: float = 1) -> None:
    sizes = list(next(iter(curves.values())))
    _series(axes, sizes, {name: list(curve.values()) for name, curve in curves.items()}, factor)
    axes.set(xscale="log", xlabel=_SIZE)
    axes.set_xticks([10, 20, 55, 200], labels=["10", "20", "55", "200"])
    axes.tick_params(axis="x", which="minor", bottom=False, labelbottom=False)
    axes.axvline(55, color=GRIS, ls=":", lw=1)


def aciertos_por_n(curvas: dict[str, dict[int, float]]) -> None:
    _, axes = figura()
    _by_size(axes, curvas, 100)
    axes.set(ylabel=_ACCURACY, ylim=(0, 104))
    mostrar()


def causas(medidas: dict[str, dict[int, float]]) -> None:
    """Un panel por cada medida que cambia con n."""
    _, axes = figura(1, len(medidas), alto=2.3)
    for ax, (name, values) in zip(axes, medidas.items(), strict=True):
        _by_size(ax, {name: values})
        ax.set(ylabel=name, ylim=(0, None))
    mostrar()


def explorar_tamano(entrenar: Callable[[int], tuple[np.ndarray, float, float]]) -> None:
    """Un deslizador para n; `entrenar(n)` da los pesos, σ mínimo y los aciertos."""

    def draw(n: int, weights: np.ndarray, smallest: float, accuracy: float) -> None:
        print(f"σ_min = {smallest:.2f}; aciertos en validación: {accuracy:.0%}")
        plantillas({f"n = {n}": weights}, limite=0.1)

    sizes = [*range(10, 80, 5), 100, 150, 200, 400, 1000]
    deslizador(draw, "Imágenes, n", {n: (n, *entrenar(n)) for n in sizes}, 20)


def confusion(matriz: Any) -> None:
    _, axes = figura(ancho=3.3, alto=3.2)
    _table(axes, _real(matriz), hide_zeros=True)
    axes.set(xticks=range(10), yticks=range(10), xlabel="Cifra leída", ylabel="Cifra verdadera")
    mostrar()
