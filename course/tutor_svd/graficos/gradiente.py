"""Figuras de la unidad 05."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

import numpy as np

from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, MORADO, NARANJA, ROJO, VERDE, figura, mostrar

_ERROR = "Error cuadrático medio"
_PENGUIN_AXES = ("Aleta (mm)", "Masa (g)")


def _styles() -> Iterator[dict[str, Any]]:
    looks = [(AZUL, "-"), (ROJO, "--"), (VERDE, "-."), (MORADO, ":")]
    return cycle({"color": colour, "ls": line, "lw": 2} for colour, line in looks)


def _errors(residuals: np.ndarray) -> np.ndarray:
    """One error for each matrix in a stack of residuals."""
    return np.square(np.real(residuals)).mean(axis=(-2, -1))


def nube(x: np.ndarray, z: np.ndarray, rectas: dict[str, Any] | None = None) -> None:
    """La masa de los pingüinos frente a su aleta, con rectas dadas como (peso, sesgo)."""
    _, axes = figura()
    axes.plot(x, z, ".", color=GRIS, alpha=0.6)
    ends = np.array([x.min(), x.max()])
    for (name, line), style in zip((rectas or {}).items(), _styles(), strict=False):
        weight, bias = np.real(line).ravel()
        axes.plot(ends, weight * ends + bias, label=name, **style)
    axes.set(xlabel=_PENGUIN_AXES[0], ylabel=_PENGUIN_AXES[1], title=f"{len(x)} pingüinos")
    if rectas:
        estilo.leyenda(axes)
    mostrar()


def _line(axes: Any, X: np.ndarray, Z: np.ndarray, W: Any, title: str) -> None:
    weight, bias = np.real(W).ravel()
    x, z = X[:, 0], Z.ravel()
    ends = np.array([x.min() - 0.3, x.max() + 0.3])
    axes.plot(ends, weight * ends + bias, color=AZUL, lw=2, label="Predicción")
    axes.vlines(x, z, weight * x + bias, color=ROJO, ls="--", label="Residuos")
    axes.plot(x, z, "o", color="black", label="Datos")
    axes.set(xlabel="Entrada x", title=title)
    axes.locator_params(integer=True)


def rectas(X: np.ndarray, Z: np.ndarray, pesos: dict[str, Any]) -> None:
    """Un panel por cada matriz de pesos, con su recta y sus residuos."""
    _, axes = figura(1, len(pesos), 1 + 2 * len(pesos), 2.3, squeeze=False, sharey=True)
    for ax, (title, W) in zip(axes[0], pesos.items(), strict=True):
        _line(ax, X, Z, W, title)
    axes[0, 0].set_ylabel("Salida z")
    estilo.leyenda(axes[0, 0])
    mostrar()


def _bowl(axes: Any, X: np.ndarray, Z: np.ndarray, title: str, numbered: bool = False) -> None:
    weight, bias = np.meshgrid(np.linspace(-0.6, 3.4, 90), np.linspace(-1, 2.6, 90))
    heights = _errors(Z - X @ np.stack([weight, bias], axis=-1)[..., None])
    levels = [0.1, 0.25, 0.5, 1, 2, 4, 7, 12]
    lines = axes.contour(weight, bias, heights, levels, colors="#aaaaaa", linewidths=0.8)
    if numbered:
        axes.clabel(lines, [0.5, 2, 7], fmt="%g", fontsize=10, colors="#444444")
    axes.plot(
        *np.linalg.lstsq(X, Z, rcond=None)[0], "*", color=NARANJA, mec="black", ms=9, zorder=3
    )
    axes.set(xlim=(-0.6, 3.4), ylim=(-1, 2.6), aspect="equal", title=title)
    axes.set(xlabel="Peso w", ylabel="Sesgo b")
    axes.locator_params(integer=True)


def _walk(axes: Any, path: Any) -> None:
    points = np.real(path)[:, :, 0]
    axes.plot(*points.T, ".-", color=AZUL, lw=0.8, ms=4)
    axes.plot(*points[0], "s", color=AZUL, ms=5)


def cuenco(
    X: np.ndarray, Z: np.ndarray, gradiente: Callable[[np.ndarray], Any] | None = None
) -> None:
    """Las curvas de nivel del error de una recta y, si se da, el gradiente en varios puntos."""
    _, axes = figura(ancho=3.4, alto=3)
    _bowl(axes, X, Z, "El error de cada recta", numbered=True)
    if gradiente:
        points = np.array([[w, b] for w in (0.3, 1.1, 1.9, 2.7) for b in (-0.3, 0.8, 1.9)])
        arrows = np.array([np.real(gradiente(point[:, None])).ravel() for point in points])
        axes.quiver(*points.T, *arrows.T, color=AZUL, angles="xy", scale_units="xy", scale=12)
        axes.set_title("Tu gradiente apunta cuesta arriba")
    mostrar()


def descenso(X: np.ndarray, Z: np.ndarray, camino: Any) -> None:
    """El camino de los pesos de una recta sobre las curvas de nivel, y su curva de error."""
    _, (bowl, curve) = figura(1, 2, alto=2.4)
    _bowl(bowl, X, Z, "El camino")
    _walk(bowl, camino)
    curve.semilogy(_errors(Z - X @ camino), ".-", color=AZUL)
    curve.set(xlabel="Paso", ylabel=_ERROR, title="La curva de error")
    mostrar()


def caminos(X: np.ndarray, Z: np.ndarray, por_titulo: dict[str, Any]) -> None:
    """Varios caminos sobre las mismas curvas de nivel, uno por panel."""
    _, axes = figura(1, len(por_titulo), alto=0.7 + 3.6 / len(por_titulo), squeeze=False)
    for ax, (title, path) in zip(axes[0], por_titulo.items(), strict=True):
        _bowl(ax, X, Z, title)
        _walk(ax, path)
        ax.label_outer()
    mostrar()


def explorar_tasa(X: np.ndarray, Z: np.ndarray, camino: Callable[[float], Any]) -> None:
    rates = [hundredths / 100 for hundredths in range(1, 33)]
    deslizador(descenso, "Tasa η", {eta: (X, Z, camino(eta)) for eta in rates}, 0.1)


def curvas(errores: dict[str, Any], tol: float | None = None, eje: str = "Paso") -> None:
    """Curvas de error en escala logarítmica y, si se da, la tolerancia."""
    _, axes = figura()
    for (name, curve), style in zip(errores.items(), _styles(), strict=False):
        axes.semilogy(np.real(curve), label=name, **style)
    if tol is not None:
        axes.axhline(tol, color=GRIS, lw=1, label="Tolerancia")
    axes.set(xlabel=eje, ylabel=_ERROR)
    axes.locator_params(axis="x", integer=True)
    estilo.leyenda(axes)
    mostrar()


def pesos_rezagados(camino: np.ndarray, W_verdadera: np.ndarray) -> None:
    """Lo que le falta a cada peso para llegar a su valor verdadero, con los sesgos destacados."""
    _, axes = figura()
    gaps = camino - W_verdadera
    others = axes.plot(gaps[:, :-1].reshape(len(gaps), -1), color=GRIS, lw=1)
    biases = axes.plot(gaps[:, -1], color=ROJO, ls="--", lw=2)
    axes.legend([others[0], biases[0]], ["Pesos de las entradas", "Sesgos"])
    axes.set(xlabel="Paso", ylabel="Peso actual − peso verdadero", title="¿Quién llega tarde?")
    mostrar()


def dibujar_errores(ejes: Any, errores: Any, titulo: str) -> None:
    """La curva de error de una respuesta, para acompañar a un diagnóstico."""
    ejes.plot(np.real(errores), "o-", color=ROJO, ms=4)
    ejes.set(xlabel="Paso", ylabel=_ERROR, title=titulo)
    ejes.locator_params(axis="x", integer=True)


def dibujar_paso(ejes: Any, nuevos: Any, X: np.ndarray, Z: np.ndarray, W: np.ndarray) -> None:
    """El error a lo largo de la recta que une los pesos de partida con los de una respuesta."""
    along = np.linspace(-1.5, 1.5, 61)
    heights = _errors(Z - X @ (W + along[:, None, None] * (np.real(nuevos) - W)))
    ejes.plot(along, heights, color=GRIS)
    ejes.plot(0, _errors(Z - X @ W), "s", color=AZUL, ms=9, label="Antes del paso")
    ejes.plot(1, _errors(Z - X @ nuevos), "o", color=ROJO, ms=9, label="Después de tu paso")
    ejes.set(xlabel="Avance en la dirección de tu paso", ylabel=_ERROR, title="Vas cuesta arriba")
    ejes.legend()
