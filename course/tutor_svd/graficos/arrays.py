"""Figuras de la unidad 00."""

from typing import Any

import numpy as np

from tutor_svd.datos import Tabla
from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, NARANJA, ROJO, figura, flecha, mostrar

_LINES = ((ROJO, "-"), (AZUL, "--"), (NARANJA, "-."), (GRIS, ":"))
_SEA = "Temperatura del mar (°C)"


def serie(tabla: Tabla, valores: Any = None, unidad: str = "°C") -> None:
    """Las temperaturas de la tabla, o esos `valores`, mes tras mes."""
    monthly = np.real(tabla.valores if valores is None else valores).ravel()
    _, axes = figura(alto=2.2)
    axes.plot(tabla.filas[0] + np.arange(monthly.size) / 12, monthly, color=AZUL, lw=1)
    axes.set(xlabel="Año", ylabel=f"Temperatura del mar ({unidad})")
    mostrar()


def _grid(axes: Any, M: Any, left: float, top: float = 0, colour: str = AZUL, **real: int) -> None:
    """A matrix as boxes; those beyond `rows` or `columns` are drawn as mere repetitions."""
    from matplotlib.patches import Rectangle

    for (i, j), value in np.ndenumerate(np.atleast_2d(M)):
        solid = i < real.get("rows", i + 1) and j < real.get("columns", j + 1)
        fill, edge, line = ((colour, 0.25), "black", "-") if solid else ("none", GRIS, ":")
        axes.add_patch(Rectangle((left + j, top + i), 1, 1, fc=fill, ec=edge, ls=line))
        text = {"ha": "center", "va": "center", "color": "black" if solid else GRIS}
        axes.text(left + j + 0.5, top + i + 0.5, f"{value:g}".replace("-", "−"), **text)


def _board(axes: Any, width: float, height: float) -> None:
    axes.set(xlim=(-0.1, width + 0.1), ylim=(height + 0.1, -0.1), aspect="equal")
    axes.set_axis_off()


def ejes(M: np.ndarray) -> None:
    """Qué promedia `mean` con cada valor de `axis`."""
    m, n = M.shape
    _, (down, across) = figura(1, 2, alto=2.1)
    for axis, ax in enumerate((down, across)):
        _grid(ax, M, 0)
        _board(ax, n + 2, m + 2)
        ax.set_title(f"M.mean(axis={axis})\nforma {M.mean(axis=axis).shape}")
    _grid(down, M.mean(axis=0), 0, m + 1, NARANJA)
    _grid(across, M.mean(axis=1, keepdims=True), n + 1, 0, NARANJA)
    for j in range(n):
        flecha(down, (j + 0.5, m + 0.9), "", GRIS, (j + 0.5, m + 0.1))
    for i in range(m):
        flecha(across, (n + 0.9, i + 0.5), "", GRIS, (n + 0.1, i + 0.5))
    mostrar()


def broadcasting(M: np.ndarray, *restados: np.ndarray) -> None:
    """Cómo se repite cada array hasta tener la forma de M, y lo que sale al restarlo."""
    m, n = M.shape
    _, axes = figura(len(restados), 1, alto=1.2 * len(restados), squeeze=False)
    for ax, other in zip(axes[:, 0], restados, strict=True):
        rows, columns = np.atleast_2d(other).shape
        _grid(ax, M, 0)
        _grid(ax, np.broadcast_to(other, M.shape), n + 1, 0, NARANJA, rows=rows, columns=columns)
        _grid(ax, M - other, 2 * n + 2)
        for k, (sign, shape) in enumerate((("", M.shape), ("−", other.shape), ("=", M.shape))):
            ax.text(k * (n + 1) - 0.5, m / 2, sign, ha="center", va="center", size=13)
            ax.text(k * (n + 1) + n / 2, m + 0.4, f"forma {shape}", ha="center", va="center")
        _board(ax, 3 * n + 2, m + 0.7)
    mostrar()


def anomalias(tabla: Tabla, valores: np.ndarray) -> None:
    """Cuánto se aparta cada mes de lo normal, como barras hacia arriba y hacia abajo."""
    monthly = valores.ravel()
    time = tabla.filas[0] + np.arange(monthly.size) / 12
    _, axes = figura(alto=2.2)
    axes.fill_between(time, monthly.clip(min=0), color=ROJO, lw=0)
    axes.fill_between(time, monthly.clip(max=0), color=AZUL, lw=0)
    axes.axhline(0, color="black", lw=0.6)
    axes.set(xlabel="Año", ylabel="Anomalía (°C)")
    mostrar()


def por_fecha(
    fechas: Any, valores: Any, etiqueta: str = _SEA, curvas: dict[str, Any] | None = None
) -> None:
    """Un valor por año y, si se dan, unas curvas que lo aproximan."""
    _, axes = figura(alto=2.5)
    axes.plot(fechas, np.real(valores), "o-", color=GRIS, lw=0.6, ms=4)
    for (name, curve), (colour, dashes) in zip((curvas or {}).items(), _LINES, strict=False):
        axes.plot(fechas, np.real(curve), dashes, color=colour, lw=2, label=name)
    if curvas:
        estilo.leyenda(axes)
    axes.set(xlabel="Año", ylabel=etiqueta)
    mostrar()


def triangulo(ejes: Any, x: np.ndarray, a: np.ndarray, punto: np.ndarray, nombre: str) -> None:
    """En el plano: x, la recta de a, un punto y el trazo que lo une con x."""
    corners = np.array([x, a, punto, (0, 0)])
    margin = 0.2 * np.ptp(corners, axis=0).max()
    low, high = corners.min(axis=0) - margin, corners.max(axis=0) + margin
    ejes.axline((0, 0), tuple(a), color="#bbbbbb", lw=1)
    ejes.plot(*np.array([punto, x]).T, "--", color=ROJO)
    ejes.plot(*punto, "o", color=ROJO, label=nombre)
    flecha(ejes, x, "x", AZUL)
    flecha(ejes, a, "a", NARANJA)
    ejes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ejes.legend(loc="best")


def sombra(x: np.ndarray, a: np.ndarray, t: float) -> None:
    """El punto t·a y su distancia a x, junto a la de los demás puntos de la recta."""
    _, (plane, curve) = figura(1, 2, alto=2.2, width_ratios=(3, 2))
    triangulo(plane, x, a, t * a, "t·a")
    plane.legend(loc="lower right", handletextpad=0, borderpad=0.2)
    plane.set(xlim=(-1, 8), ylim=(-1, 5.5), title=f"a · (x − t·a) = {a @ (x - t * a) + 0:.1f}")
    steps = np.linspace(0, 3.5, 100)
    distance = np.linalg.norm(x - t * a)
    curve.plot(steps, np.linalg.norm(x - steps[:, None] * a, axis=1), color=GRIS)
    curve.plot(t, distance, "o", color=ROJO)
    curve.set(xlabel="t", ylabel="Distancia de t·a a x", ylim=(0, None))
    curve.set_title(f"Distancia: {distance:.2f}")
    mostrar()


def explorar_sombra(x: np.ndarray, a: np.ndarray) -> None:
    deslizador(sombra, "t", {k / 10: (x, a, k / 10) for k in range(36)}, 0.5)


def fotos(imagenes: dict[str, np.ndarray]) -> None:
    """Imágenes con brillos de 0 a 255."""
    estilo.galeria(imagenes, 255)


def azar(subidas: Any, observada: float) -> None:
    """Las subidas que salen al barajar los años, frente a la observada."""
    _, axes = figura(alto=2.5)
    axes.hist(subidas, bins=np.linspace(-1.5, 1.5, 41), color=AZUL, alpha=0.6)
    axes.axvline(observada, color=ROJO, lw=2, label="Observada")
    axes.axvline(-observada, color=ROJO, ls="--", label="Su opuesta")
    axes.set(xlabel="Subida en 60 años (°C)", ylabel="Número de sorteos")
    estilo.leyenda(axes)
    mostrar()


def por_meses(tabla: Tabla, curvas: dict[str, Any], etiqueta: str = _SEA) -> None:
    """Hasta cuatro curvas de doce meses."""
    _, axes = figura()
    for (name, curve), (colour, dashes) in zip(curvas.items(), _LINES, strict=False):
        axes.plot(tabla.columnas, np.real(curve), dashes, marker=".", color=colour, label=name)
    axes.set(xlabel="Mes", ylabel=etiqueta)
    estilo.leyenda(axes)
    mostrar()


def parecidos(nombres: Any, cosenos: Any) -> None:
    """Una matriz de cosenos, con su valor escrito en cada casilla."""
    values = np.real(cosenos)
    _, axes = figura(ancho=4, alto=3.7)
    axes.imshow(values, cmap="RdBu_r", vmin=-1, vmax=1)
    for (i, j), value in np.ndenumerate(values):
        colour = "white" if abs(value) > 0.6 else "black"
        axes.text(j, i, f"{value:.2f}".replace("-", "−"), ha="center", va="center", color=colour)
    axes.set_xticks(range(len(values)), nombres)
    axes.set_yticks(range(len(values)), nombres)
    axes.set(xlabel="Año", ylabel="Año", title="Coseno entre las anomalías de dos años")
    mostrar()
