"""Colores, figuras y deslizadores comunes a todas las unidades."""

import base64
from collections.abc import Callable, Sequence
from html import escape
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
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subindice(numero: int) -> str:
    return str(numero).translate(_SUBSCRIPTS)


def figura(
    filas: int = 1, columnas: int = 1, ancho: float = 6.4, alto: float = 3.6, **opciones: Any
) -> tuple[Any, Any]:
    """Una figura y sus ejes, como `plt.subplots`, con el aspecto del curso."""
    import matplotlib.pyplot as plt

    with plt.rc_context({"axes.spines.top": False, "axes.spines.right": False}):
        return plt.subplots(
            filas, columnas, figsize=(ancho, alto), dpi=90, layout="constrained", **opciones
        )


def mostrar() -> None:
    import matplotlib.pyplot as plt

    plt.show()


def flecha(ejes: Any, punta: Any, texto: str, color: str, origen: Any = (0, 0)) -> None:
    """Un vector del plano, con su nombre un poco más allá de la punta."""
    arrow = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ejes.annotate("", xy=punta, xytext=origen, arrowprops=arrow)
    direction = np.subtract(punta, origen)
    offset = 14 * direction / (np.linalg.norm(direction) or 1)
    ejes.annotate(texto, punta, xytext=offset, textcoords="offset points", ha="center", va="center")


def imagen(ejes: Any, matriz: Any, titulo: str = "", maximo: float = 1) -> None:
    """Una matriz en escala de grises, de 0 (negro) a `maximo` (blanco)."""
    ejes.imshow(matriz, cmap="gray", vmin=0, vmax=maximo)
    ejes.set(xticks=[], yticks=[], title=titulo)
    ejes.spines[:].set_visible(True)


def deslizador(
    dibujar: Callable[[Any], None], etiqueta: str, valores: Sequence[Any], inicial: Any
) -> None:
    """Un deslizador que recorre `valores` y llama a `dibujar` con el elegido."""
    import ipywidgets
    from IPython.display import display
    from IPython.utils.capture import capture_output

    slider = ipywidgets.SelectionSlider(
        options=[(f"{value:g}", value) for value in valores],
        value=inicial,
        description=etiqueta,
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": "32em"},
    )
    # Not an Output widget, which flickers and can stall a notebook that is run without a browser.
    view = ipywidgets.HTML()

    def redraw(_: object = None) -> None:
        with capture_output() as drawn:
            dibujar(slider.value)
        images = (output.data.get("image/png") for output in drawn.outputs)
        view.value = "".join(map(_image_tag, filter(None, images))) + (
            f"<pre>{escape(drawn.stdout)}</pre>" if drawn.stdout else ""
        )

    slider.observe(redraw, "value")
    redraw()
    display(ipywidgets.VBox([slider, view]))


def _image_tag(png: bytes | str) -> str:
    encoded = png if isinstance(png, str) else base64.b64encode(png).decode()
    return f'<img style="max-width:100%" src="data:image/png;base64,{encoded}">'
