"""Figuras de la unidad 07."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from tutor_svd.datos import Tabla
from tutor_svd.datos.frases import Coleccion
from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, NARANJA, ROJO, VERDE, figura, flecha, mostrar

_SERIES = ((AZUL, "o", "-"), (NARANJA, "s", "--"), (VERDE, "^", "-."), (ROJO, "D", ":"))


def _topics(collection: Coleccion) -> dict[str, np.ndarray]:
    return {str(t): np.flatnonzero(collection.temas == t) for t in dict.fromkeys(collection.temas)}


def entradas_no_nulas(X: np.ndarray, coleccion: Coleccion) -> None:
    """Un punto por cada palabra presente en cada frase."""
    _, axes = figura()
    rows, columns = np.nonzero(X)
    axes.plot(columns, rows, "s", ms=1.8, color=AZUL)
    topics = _topics(coleccion)
    axes.set_yticks([rows.mean() for rows in topics.values()], topics)
    for rows in topics.values():
        axes.axhline(rows[-1] + 0.5, color="#cccccc", lw=0.8)
    axes.set(xlim=(-1, X.shape[1]), ylim=(len(X) - 0.5, -1), title="Entradas distintas de cero")
    axes.set(xlabel="Palabra, por orden alfabético", ylabel="Frases, por temas")
    mostrar()


def atraccion(A: np.ndarray) -> None:
    """Muchos vectores de arranque y adónde los lleva cada paso, para una matriz 2 × 2."""
    angles = np.radians(np.arange(0, 360, 10))
    circle = vectors = np.array([np.cos(angles), np.sin(angles)])
    first = np.linalg.svd(A)[2][0]
    _, panels = figura(1, 3, alto=1.8)
    for axes, title in zip(panels, ("Al principio", "Tras un paso", "Tras dos pasos"), strict=True):
        axes.plot(*np.hstack([circle, circle[:, :1]]), color="#dddddd", lw=0.8)
        for x, y in vectors.T:
            axes.plot([0, x], [0, y], ".-", color=AZUL, lw=0.5, ms=3, markevery=[1])
        flecha(axes, 1.25 * first * np.sign(first[0]), "v₁", ROJO)
        axes.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), aspect="equal", title=title)
        axes.axis("off")
        vectors = A.T @ (A @ vectors)
        vectors = vectors / np.linalg.norm(vectors, axis=0)
    mostrar()


def curvas(
    x: Any, series: Mapping[str, Any], eje_x: str, eje_y: str, logaritmica: bool = False
) -> None:
    """Hasta cuatro series sobre las mismas abscisas."""
    _, axes = figura()
    for (label, y), (colour, marker, line) in zip(series.items(), cycle(_SERIES)):
        axes.plot(x, np.real(y), color=colour, marker=marker, ls=line, ms=4, label=label)
    axes.set(xlabel=eje_x, ylabel=eje_y)
    axes.locator_params(axis="x", integer=np.asarray(x).dtype.kind == "i")
    if logaritmica:
        axes.set_yscale("log")
    if len(series) > 1:
        estilo.leyenda(axes)
    mostrar()


def fotos(original: np.ndarray, aproximaciones: Mapping[str, Any]) -> None:
    """Aproximaciones de una foto, con su error relativo en la norma de Frobenius."""
    titled = {}
    for title, image in aproximaciones.items():
        error = np.linalg.norm(original - image) / np.linalg.norm(original)
        titled[f"{title}\nError: {100 * error:.1f} %"] = image
    estilo.galeria(titled)


def temperaturas(tabla: Tabla, matrices: Mapping[str, Any]) -> None:
    """Tablas de temperaturas con la misma escala; los huecos quedan en blanco."""
    fig, panels = figura(1, len(matrices), alto=2.6, sharey=True)
    extent = (-0.5, 11.5, tabla.filas[-1] + 0.5, tabla.filas[0] - 0.5)
    limits = {"vmin": tabla.valores.min(), "vmax": tabla.valores.max() + 1}
    for axes, (title, matrix) in zip(panels, matrices.items(), strict=True):
        drawn = axes.imshow(np.real(matrix), cmap="magma", aspect="auto", extent=extent, **limits)
        axes.set_xticks(range(0, 12, 6), tabla.columnas[::6])
        axes.set(title=title, xlabel="Mes")
    panels[0].set_ylabel("Año")
    fig.colorbar(drawn, ax=panels, label="Temperatura del mar (°C)")
    mostrar()


def similitudes(coleccion: Coleccion, cosenos: Mapping[str, Any]) -> None:
    """El parecido de cada frase con una consulta, en un panel por cada forma de medirlo."""
    count, topics = len(cosenos), _topics(coleccion)
    lowest = min(-0.25, *(np.real(values).min() - 0.08 for values in cosenos.values()))
    _, panels = figura(count, 1, alto=1.4 + 0.85 * count, squeeze=False, sharex=True)
    for axes, (title, values) in zip(panels.flat, cosenos.items(), strict=True):
        axes.axhline(0, color=GRIS, lw=0.8)
        for rows, (colour, marker, _) in zip(topics.values(), cycle(_SERIES)):
            axes.plot(rows, np.real(values)[rows], marker, color=colour, ms=4)
        axes.set_xticks([rows.mean() for rows in topics.values()], topics)
        axes.set(title=title, ylabel="Coseno", ylim=(lowest, 1.12))
    panels[-1, 0].set_xlabel("Frases, por temas")
    mostrar()


def explorar_similitudes(coleccion: Coleccion, por_rango: Mapping[int, Any], inicial: int) -> None:
    ranks = [k for k in por_rango if k <= 12 or k % 4 == 0 or k == inicial]
    cases = {k: (coleccion, {f"Con k = {k}": por_rango[k]}) for k in ranks}
    deslizador(similitudes, "Capas (k)", cases, inicial)


def mapa_de_frases(coleccion: Coleccion, x: Any, y: Any, ejes: Sequence[str]) -> None:
    """Cada frase como un punto del plano, con un símbolo por tema."""
    _, axes = figura(alto=3.2)
    for (topic, rows), (colour, marker, _) in zip(_topics(coleccion).items(), cycle(_SERIES)):
        axes.plot(np.real(x)[rows], np.real(y)[rows], marker, color=colour, label=topic)
    axes.set(xlabel=ejes[0], ylabel=ejes[1])
    axes.locator_params(nbins=5)
    estilo.leyenda(axes)
    mostrar()


def palabras(vocabulario: Sequence[str], s: Any, Vt: Any) -> None:
    """Las seis palabras de más peso en cada vector singular derecho."""
    rows = math.ceil(len(s) / 2)
    figure, panels = figura(rows, 2, alto=0.4 + 1.35 * rows, sharex=True)
    for i, (axes, v) in enumerate(zip(panels.flat, np.abs(Vt), strict=False)):
        heaviest = np.argsort(v.round(6), kind="stable")[-6:]
        axes.barh([vocabulario[j] for j in heaviest], v[heaviest], color=AZUL)
        index = estilo.subindice(i + 1)
        axes.set_title(f"v{index}: σ = {np.real(s[i]):.2f}")
    for axes in panels.flat[len(s) :]:
        axes.set_axis_off()
    figure.supxlabel("Peso de la palabra, sin signo", fontsize="medium")
    mostrar()
