"""Colores, tamaños y piezas comunes a las figuras de todas las unidades."""

import math
import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np

# Okabe and Ito's palette. Series also differ in marker or line style, never in colour alone.
AZUL, NARANJA, VERDE, ROJO, MORADO, GRIS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#777777",
)
# Screens scale a figure to fit, so what makes it legible is the size of its type beside its width:
# 10 pt in 4.5 inches is 10 px on a phone of 360 px. A slide has room for 3.8 inches of height.
ANCHO = 4.5
_POINTS = 10
_LETTERS_AN_INCH = 13
_DOTS_AN_INCH = 140
_LINE_INCHES = 0.18
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subindice(numero: int) -> str:
    return str(numero).translate(_SUBSCRIPTS)


def figura(
    filas: int = 1, columnas: int = 1, ancho: float = ANCHO, alto: float = 2.8, **opciones: Any
) -> tuple[Any, Any]:
    """Una figura y sus ejes, como `plt.subplots`. Se mide en pulgadas, y no pasa de `ANCHO`."""
    import matplotlib.pyplot as plt

    size = (min(ancho, ANCHO), alto)
    with plt.rc_context({"axes.spines.top": False, "axes.spines.right": False}):
        return plt.subplots(
            filas, columnas, figsize=size, dpi=_DOTS_AN_INCH, layout="constrained", **opciones
        )


def mostrar() -> None:
    """Muestra la figura, tras partir en líneas los rótulos que no caben en sus ejes."""
    import matplotlib.pyplot as plt

    figure = plt.gcf()
    for axes in figure.axes:
        axes.title.set_fontsize(_POINTS)
    if layout := figure.get_layout_engine():
        layout.execute(figure)
    for axes in figure.axes:
        width, height = axes.get_position(original=True).size * figure.get_size_inches()
        labels = ((axes.title, width), (axes.xaxis.label, width), (axes.yaxis.label, height))
        for label, inches in labels:
            label.set_text(_wrapped(label.get_text(), inches + 0.3))  # it may stick out a little
    plt.show()


def _wrapped(text: str, inches: float) -> str:
    """The text in lines that fit, broken after a colon if it has one, and never inside «k = 3»."""
    letters = int(inches * _LETTERS_AN_INCH)
    if any(len(line) > letters for line in text.splitlines()):
        text = text.replace(": ", ":\n").replace(" = ", "\u00a0=\u00a0")
    lines = (textwrap.fill(line, letters, break_long_words=False) for line in text.splitlines())
    return "\n".join(lines)


def leyenda(ejes: Any) -> None:
    """La leyenda de toda la figura, debajo de ella y en tantas columnas como quepan."""
    figure = ejes.figure
    handles: dict[str, Any] = {}  # by label, as several panels may draw the same series
    for axes in figure.axes:
        drawn, labels = axes.get_legend_handles_labels()
        handles.update(zip(labels, drawn, strict=True))
    letters_an_entry = max(map(len, handles)) + 5  # with its sample of line
    rows = math.ceil(len(handles) / max(1, ANCHO * _LETTERS_AN_INCH // letters_an_entry))
    figure.legend(
        handles.values(),
        handles.keys(),
        loc="outside lower center",
        ncols=math.ceil(len(handles) / rows),
        frameon=False,
        borderpad=0,
        columnspacing=1.2,
        handletextpad=0.5,
        labelspacing=0.2,
    )


def flecha(ejes: Any, punta: Any, texto: str, color: str, origen: Any = (0, 0)) -> None:
    """Un vector del plano, con su nombre un poco más allá de la punta."""
    arrow = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ejes.annotate("", xy=punta, xytext=origen, arrowprops=arrow)
    direction = np.subtract(punta, origen)
    clearance = np.array([6 + 3 * len(texto), 10])  # in points, from the tip to the name's centre
    offset = clearance * direction / (np.linalg.norm(direction) or 1)
    ejes.annotate(texto, punta, xytext=offset, textcoords="offset points", ha="center", va="center")


def imagen(ejes: Any, matriz: Any, titulo: str = "", maximo: float = 1) -> None:
    """Una matriz en escala de grises, de 0 (negro) a `maximo` (blanco)."""
    ejes.imshow(matriz, cmap="gray", vmin=0, vmax=maximo)
    ejes.set(xticks=[], yticks=[], title=titulo)
    ejes.spines[:].set_visible(True)


def galeria(imagenes: Mapping[str, Any], maximo: float = 1, ancho: float = ANCHO) -> None:
    """Imágenes en gris con su título, hasta tres por fila y de `ancho` pulgadas como mucho."""
    columns = 2 if len(imagenes) == 4 else min(len(imagenes), 3)
    rows = math.ceil(len(imagenes) / columns)
    width = min(ancho, ANCHO / columns)
    m, n = np.shape(next(iter(imagenes.values())))
    title_lines = max(len(_wrapped(title, width).splitlines()) for title in imagenes)
    height = width * m / n + _LINE_INCHES * title_lines + 0.08
    _, panels = figura(rows, columns, columns * width, rows * height, squeeze=False)
    for axes, (title, matrix) in zip(panels.flat, imagenes.items(), strict=False):
        imagen(axes, np.real(matrix), _wrapped(title, width), maximo)
    for axes in panels.flat[len(imagenes) :]:
        axes.set_axis_off()
    mostrar()
