"""Figuras de la unidad 04."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tutor_svd.datos import Tabla
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import (
    AZUL,
    GRIS,
    NARANJA,
    ROJO,
    VERDE,
    figura,
    flecha,
    leyenda,
    mostrar,
    subindice,
)

_PALE = "#cccccc"
_UNNAMED = ("Variable 1", "Variable 2")
_SERIES = ((AZUL, "o", "-"), (NARANJA, "s", "--"), (VERDE, "^", ":"), (ROJO, "D", "-."))


def _real(values: Any) -> np.ndarray:
    """A right answer may come as lists, complex numbers or SymPy's roots."""
    return np.asarray(values, dtype=complex).real


def _line(axes: Any, point: Any, direction: Any, **style: Any) -> None:
    axes.axline(point, np.add(point, direction), **style)


def _square(axes: Any, points: np.ndarray, margin: float = 1.2) -> None:
    """The same scale on both axes, so that right angles look right."""
    centre = (points.max(axis=0) + points.min(axis=0)) / 2
    reach = margin * np.ptp(points, axis=0).max() / 2
    axes.set(xlim=centre[0] + [-reach, reach], ylim=centre[1] + [-reach, reach], aspect="equal")


def _zero_lines(axes: Any) -> None:
    axes.axhline(0, color=_PALE, lw=0.8, zorder=0)
    axes.axvline(0, color=_PALE, lw=0.8, zorder=0)


def _name(axes: Any, text: Any, point: Any) -> None:
    axes.annotate(str(text), point, xytext=(0, 6), textcoords="offset points", ha="center")


def curvas(tabla: Tabla, valores: Any, etiqueta: str, destacados: Sequence[int] = ()) -> None:
    """Cada año como una curva de doce meses, con algunos destacados."""
    values = _real(valores)
    _, axes = figura()
    axes.plot(tabla.columnas, values.T, color=_PALE, lw=0.8)
    axes.plot(values.mean(axis=0), color="black", lw=2, label="Año medio")
    for year, (colour, marker, dashes) in zip(destacados, _SERIES, strict=False):
        axes.plot(values[tabla.filas == year][0], marker + dashes, color=colour, label=year)
    axes.set(xlabel="Mes", ylabel=etiqueta, title=f"{len(values)} años, {len(values)} curvas")
    leyenda(axes)
    mostrar()


def sombra(X: np.ndarray, grados: float, nombres: Sequence[str]) -> None:
    """Una nube del plano, su sombra sobre una recta y la varianza según la dirección."""
    mean, angles = X.mean(axis=0), np.radians([grados, *range(181)])
    directions = np.array([np.cos(angles), np.sin(angles)])
    along = (X - mean) @ directions
    kept, total = along.var(axis=0, ddof=1), X.var(axis=0, ddof=1).sum()
    feet = mean + np.outer(along[:, 0], directions[:, 0])
    _, (plane, curve) = figura(1, 2)
    plane.plot(*np.stack([X, feet]).transpose(2, 0, 1), color=NARANJA, lw=0.7)
    _line(plane, mean, directions[:, 0], color=GRIS, lw=1)
    plane.plot(*X.T, "o", color=AZUL, ms=3, label="Un año")
    plane.plot(*feet.T, "x", color="black", ms=3, label="Su sombra")
    _square(plane, X)
    plane.set(xlabel=nombres[0], ylabel=nombres[1], title=f"Una recta a {grados:g}°")
    curve.plot(kept[1:], color=AZUL, label=f"Conservada: {kept[0]:.3f}")
    curve.plot(total - kept[1:], "--", color=NARANJA, label=f"Perdida: {total - kept[0]:.3f}")
    curve.axvline(grados, color=GRIS, lw=1)
    curve.plot([grados, grados], [kept[0], total - kept[0]], "o", color="black")
    curve.set(xlabel="Dirección (°)", ylabel="Varianza (°C²)")
    curve.set(xticks=range(0, 181, 45), ylim=(0, total), title="Todas las direcciones")
    leyenda(curve)
    mostrar()


def explorar_sombra(X: np.ndarray, nombres: Sequence[str]) -> None:
    angles = [*range(0, 181, 5), 57, 147]
    deslizador(sombra, "Dirección (°)", {angle: (X, angle, nombres) for angle in angles}, 0)


def eje_sin_centrar(ejes: Any, X: np.ndarray, etiqueta: str = "Tu primer eje") -> None:
    """El primer eje de X sin centrar, frente al de la nube, en las dos primeras variables."""
    mean = X.mean(axis=0)
    uncentred, centred = (np.linalg.svd(table)[2][0, :2] for table in (X, X - mean))
    _zero_lines(ejes)
    _line(ejes, (0, 0), uncentred, color=ROJO, ls="--", label=etiqueta)
    _line(ejes, mean[:2], centred, color=VERDE, label="El eje de la nube")
    ejes.plot(*X[:, :2].T, "o", color=AZUL, ms=4)
    ejes.plot(*mean[:2], "+", color="black", ms=13, mew=1.5, label="La media")
    ejes.plot(0, 0, "s", color="black", ms=5, label="El origen")
    _square(ejes, np.vstack([X[:, :2], [0, 0]]))
    ejes.set(xlabel=_UNNAMED[0], ylabel=_UNNAMED[1])
    ejes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def sin_centrar(X: Any, etiqueta: str = "v₁ sin centrar") -> None:
    _, axes = figura()
    eje_sin_centrar(axes, _real(X), etiqueta)
    mostrar()


def ejes_de_la_nube(
    X: np.ndarray, ajuste: Sequence[Any], nombres: Sequence[str] = _UNNAMED
) -> None:
    """Una nube del plano con sus componentes; cada flecha mide dos desviaciones típicas."""
    mean, components, variances = (_real(part) for part in ajuste)
    tips = mean + 2 * np.sqrt(variances)[:, None] * components
    _, axes = figura(ancho=3.4, alto=3)
    axes.plot(*X.T, "o", color=GRIS, **({"ms": 6} if len(X) < 20 else {"ms": 3, "alpha": 0.3}))
    for i, (tip, colour) in enumerate(zip(tips, (AZUL, NARANJA), strict=True), 1):
        flecha(axes, tip, f"v{subindice(i)}", colour, origen=mean)
    _square(axes, np.vstack([X, tips]), 1.3)
    axes.set(xlabel=nombres[0], ylabel=nombres[1], title="Flechas de dos desviaciones típicas")
    mostrar()


def proporciones(series: dict[str, Any]) -> None:
    """El gráfico de sedimentación y la curva acumulada de una o varias listas de proporciones."""
    _, (single, running) = figura(1, 2, alto=2.5, sharey=True)
    for (label, values), (colour, marker, dashes) in zip(series.items(), _SERIES, strict=False):
        shares = 100 * _real(values)
        index = np.arange(1, len(shares) + 1)
        single.plot(index, shares, marker + dashes, color=colour, ms=4, label=label)
        running.plot(index, shares.cumsum(), marker + dashes, color=colour, ms=4)
    common = {"xticks": index if len(index) < 8 else index[::2], "ylim": (-3, 104)}
    single.set_ylabel("Varianza explicada (%)")
    single.set(xlabel="Componente", title="Cada componente", **common)
    running.set(xlabel="Componentes, k", title="Acumulada", **common)
    running.grid(axis="y", color="#eeeeee")
    if len(series) > 1:
        leyenda(single)
    mostrar()


def mapa_anual(tabla: Tabla, componentes: Any, puntuaciones: Any, nombrados: Sequence[int]) -> None:
    """Los dos primeros componentes de la tabla del mar, y cada año según sus puntuaciones."""
    scores = _real(puntuaciones)
    _, (shapes, plane) = figura(1, 2, width_ratios=(2, 3))
    shapes.axhline(0, color=_PALE, lw=0.8)
    for i, (colour, marker, dashes) in enumerate(_SERIES[:2]):
        label = f"v{subindice(i + 1)}"
        shapes.plot(
            tabla.columnas, componentes[i], marker + dashes, color=colour, ms=3, label=label
        )
    shapes.set_xticks(range(0, 12, 5))
    shapes.set(xlabel="Mes", ylabel="Entrada del componente", title="Dos patrones")
    shapes.legend(loc="lower right", handlelength=1, borderpad=0.2)
    _zero_lines(plane)
    plane.plot(*scores[:, :2].T, "o", color=AZUL, ms=4)
    for year in nombrados:
        _name(plane, year, scores[tabla.filas == year][0, :2])
    plane.margins(0.16)
    plane.set(xlabel="Puntuación 1 (°C)", ylabel="Puntuación 2 (°C)", title="Dos números por año")
    mostrar()


def frente_al_azar(s: np.ndarray, barajados: np.ndarray) -> None:
    """Los valores singulares de una tabla, sobre la franja de los de sus versiones barajadas."""
    index = np.arange(1, len(s) + 1)
    _, axes = figura()
    low, high = np.percentile(barajados, [5, 95], axis=0)
    axes.fill_between(index, low, high, color=_PALE, label="Barajadas (percentiles 5 a 95)")
    axes.plot(index, s, "o-", color=AZUL, label="La tabla real")
    axes.set(xticks=index, xlabel="Componente i", ylabel="Valor singular σᵢ (°C)", ylim=(0, None))
    axes.legend(frameon=False)
    mostrar()


def comparar_curvas(meses: Sequence[str], series: dict[str, Any], titulo: str) -> None:
    """Unas pocas curvas de temperatura; la primera, en negro, es la de referencia."""
    (reference, values), *others = series.items()
    _, axes = figura()
    axes.plot(meses, _real(values), color="black", lw=2.5, label=reference)
    for (label, values), (colour, marker, dashes) in zip(others, _SERIES, strict=False):
        axes.plot(_real(values), marker + dashes, color=colour, ms=4, label=label)
    axes.set(xlabel="Mes", ylabel="Temperatura del mar (°C)", title=titulo)
    leyenda(axes)
    mostrar()


def barras_anuales(fechas: np.ndarray, valores: Any, etiqueta: str, nombrados: int) -> None:
    """Una barra por año; las más altas llevan su fecha."""
    values = _real(valores).ravel()
    _, axes = figura(alto=2.6)
    axes.bar(fechas, values, color=AZUL)
    for i in np.argsort(values)[-nombrados:]:
        axes.text(fechas[i], values[i], f" {fechas[i]}", rotation=90, ha="center", va="bottom")
    axes.margins(y=0.3)
    axes.set(xlabel="Año", ylabel=etiqueta)
    mostrar()


def biplot(tabla: Tabla, puntuaciones: np.ndarray, componentes: np.ndarray) -> None:
    """Las observaciones como puntos y las variables como flechas, en el plano de v₁ y v₂."""
    _, axes = figura(alto=3.8)
    _zero_lines(axes)
    for group, (colour, marker, _) in zip(np.unique(tabla.filas), _SERIES, strict=False):
        points = puntuaciones[tabla.filas == group, :2]
        axes.plot(*points.T, marker, color=colour, ms=3, alpha=0.55, label=group.capitalize())
    box = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1}
    for column, tip in zip(tabla.columnas, 4 * componentes[:2].T, strict=True):
        flecha(axes, tip, "", "black")
        side = "left" if tip[0] > 0 else "right"
        axes.text(*(1.04 * tip), column.partition(" (")[0], ha=side, va="center", bbox=box)
    axes.set(xlabel="Puntuación 1 (sin unidades)", ylabel="Puntuación 2 (sin unidades)")
    axes.set(aspect="equal", xlim=(-4.6, 4.8), ylim=(-2.6, 3.7))
    leyenda(axes)
    mostrar()
