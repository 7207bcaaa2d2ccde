"""Figuras de la unidad 03."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, NARANJA, ROJO, VERDE, figura, flecha, mostrar

_STYLES = ((AZUL, "-"), (NARANJA, "--"), (VERDE, ":"))
_LAYERS = "Capas conservadas, k"


def imagenes(matrices: dict[str, Any], maximo: float = 255, ancho: float = 3.1) -> None:
    """Imágenes en gris, cada una de `ancho` pulgadas como mucho."""
    estilo.galeria(matrices, maximo, ancho)


def explorar_capas(foto: np.ndarray, aproximacion: Callable[[int], np.ndarray]) -> None:
    """Un deslizador que elige k y muestra `aproximacion(k)` junto a lo que le falta."""

    def draw(k: int, whole: np.ndarray, kept: np.ndarray) -> None:
        missing = 128 + whole - kept
        imagenes({f"k = {k}": kept, "Lo que falta (gris: nada)": missing})

    counts = [*range(1, 10), *range(10, 50, 5), 51, 75, 100, 150, 200, 256, min(foto.shape)]
    deslizador(draw, "Capas, k", {k: (k, foto, aproximacion(k)) for k in counts}, 10)


def _projection_error(points: np.ndarray, angle: float) -> float:
    return float(np.linalg.norm(points @ [-np.sin(angle), np.cos(angle)]))


def rectas(puntos: np.ndarray, grados: float) -> None:
    """Las filas de una matriz de dos columnas, proyectadas sobre una recta dada y sobre v₁."""
    _, s, Vt = np.linalg.svd(puntos)
    best = np.arctan2(Vt[0, 1], Vt[0, 0]) % np.pi
    lines = (
        ("Una recta", np.radians(grados), NARANJA, "s"),
        ("La de v₁", best, AZUL, "D"),
    )
    figure, (planes, below) = figura(2, 2, alto=3.6, height_ratios=(5, 3))
    for unused in below:
        unused.remove()
    curve = figure.add_subplot(planes[0].get_gridspec()[1, :])
    curve.spines[["top", "right"]].set_visible(False)
    angles, reach = np.linspace(0, np.pi, 181), 1.25 * abs(puntos).max()
    curve.plot(np.degrees(angles), [_projection_error(puntos, a) for a in angles], color=GRIS)
    for ax, (name, angle, colour, marker) in zip(planes, lines, strict=True):
        direction = np.array([np.cos(angle), np.sin(angle)])
        feet, error = np.outer(puntos @ direction, direction), _projection_error(puntos, angle)
        ax.axline((0, 0), direction, color=colour)
        ax.plot(*np.stack([puntos, feet]).transpose(2, 0, 1), color=GRIS, ls=":")
        ax.plot(*feet.T, marker, color=colour, ms=4)
        ax.plot(*puntos.T, "o", color="black", ms=5)
        ax.set(xlim=(-reach, reach), ylim=(-0.8 * reach, 0.8 * reach), aspect="equal")
        ax.set(xlabel="Columna 1", ylabel="Columna 2", title=f"{name}: error {error:.2f}")
        curve.plot(np.degrees(angle), error, marker, color=colour)
    curve.axhline(s[1], color=ROJO, ls="--", lw=1)
    curve.annotate(
        f"σ₂ = {s[1]:.2f}", (178, s[1]), (0, -11), textcoords="offset points", ha="right"
    )
    curve.set(xlabel="Ángulo de la recta (grados)", ylabel="Error", ylim=(0, None))
    curve.set(xticks=range(0, 181, 45), title="El error de Frobenius de todas las rectas")
    mostrar()


def curvas(
    ks: Sequence[int] | np.ndarray,
    series: dict[str, Any],
    eje: str,
    titulo: str = "",
    marca: int | None = None,
) -> None:
    """Hasta tres magnitudes en función de k; `marca` señala un valor de k."""
    _, axes = figura()
    for (name, values), (colour, dashes) in zip(series.items(), _STYLES, strict=False):
        marker = "o" if len(ks) < 20 else ""
        axes.plot(ks, np.real(values), color=colour, ls=dashes, marker=marker, label=name)
    if marca is not None:
        axes.axvline(marca, color=GRIS, ls=":", label=f"k = {marca}")
    axes.set(xlabel=_LAYERS, ylabel=eje, title=titulo, ylim=(0, 1.05 * axes.get_ylim()[1]))
    axes.locator_params("x", integer=True)
    estilo.leyenda(axes)
    mostrar()


def valores_y_energia(s: np.ndarray, energia: np.ndarray, umbrales: Sequence[float]) -> None:
    """Los valores singulares y la energía acumulada, con el punto en que cruza cada umbral."""
    ks = np.arange(1, len(s) + 1)
    _, (values, shares) = figura(1, 2, alto=2.6)
    values.semilogy(ks, s, ".", color=AZUL, ms=4)
    values.set(xlabel="Índice i", ylabel="σᵢ (niveles de gris)", title="Valores singulares")
    shares.plot(ks, 100 * energia, color=AZUL)
    for threshold, marker in zip(umbrales, cycle("os^")):
        i = np.searchsorted(energia, threshold)
        label = f"{100 * threshold:g} %: k = {ks[i]}"
        shares.plot(ks[i], 100 * energia[i], marker, color=ROJO, label=label)
    estilo.leyenda(shares)
    shares.set(xlabel=_LAYERS, ylabel="Energía (%)", title="Energía acumulada", ylim=(90, 100.5))
    mostrar()


def suelo_de_ruido(limpios: np.ndarray, con_ruido: np.ndarray, umbral: float) -> None:
    """Los valores singulares de una matriz antes y después de sumarle ruido."""
    indices = np.arange(1, len(limpios) + 1)
    _, axes = figura()
    axes.plot(indices, limpios, "s", color=NARANJA, mfc="none", label="Sin ruido")
    axes.plot(indices, con_ruido, "o", color=AZUL, ms=4, label="Con ruido")
    axes.axhline(umbral, color=ROJO, ls="--", lw=1, label=f"τ(√m + √n) = {umbral:.2f}")
    axes.set(xlabel="Índice i", ylabel="Valor singular σᵢ")
    axes.locator_params("x", integer=True)
    axes.legend()
    mostrar()


def filas_aproximadas(M: np.ndarray, aproximacion: Any) -> None:
    """Cada fila de M junto a la misma fila de su aproximación."""
    _, axes = figura(1, len(M), alto=2.4, sharey=True)
    columns = np.arange(1, M.shape[1] + 1)
    for i, (ax, row, fitted) in enumerate(zip(axes, M, np.real(aproximacion), strict=True), 1):
        ax.bar(columns - 0.2, row, 0.4, color=AZUL, label="M")
        ax.bar(columns + 0.2, fitted, 0.4, color=NARANJA, hatch="//", label="Tu M₁")
        ax.set(xticks=columns, xlabel="Columna", title=f"Fila {i}")
    axes[0].set_ylabel("Entrada")
    axes[0].legend(frameon=False)
    mostrar()


def testigo(A: np.ndarray, B: np.ndarray, x: Any) -> None:
    """Adónde llevan el círculo una matriz 2 × 2 y su rival de rango uno, y adónde llevan x."""
    angles = np.linspace(0, 2 * np.pi, 200)
    circle, s = np.array([np.cos(angles), np.sin(angles)]), np.linalg.svd(A, compute_uv=False)
    _, axes = figura(alto=3.4)
    axes.plot(*(A @ circle), color=GRIS, label="Imagen del círculo por A")
    axes.plot(*(B @ circle), color=NARANJA, lw=3, label="Imagen del círculo por B")
    axes.plot(*(s[1] * circle), color=ROJO, ls="--", label="Distancia σ₂ al origen")
    axes.plot(*(B @ np.real(x)), "o", color="black", label="Bx")
    flecha(axes, A @ np.real(x), "Ax", AZUL)
    axes.margins(y=0.2)
    axes.set(aspect="equal", title="En tu vector, B se equivoca al menos en σ₂")
    estilo.leyenda(axes)
    mostrar()
