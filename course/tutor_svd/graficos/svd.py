"""Figuras de la unidad 01."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor_svd.datos import Tabla
from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, NARANJA, ROJO, figura, flecha, mostrar, subindice

_ANGLES = np.linspace(0, 2 * np.pi, 200)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def _plane(axes: Any, curve: np.ndarray, title: str, reach: float) -> None:
    axes.axhline(0, color="#cccccc", lw=0.8)
    axes.axvline(0, color="#cccccc", lw=0.8)
    axes.plot(*curve, color=GRIS)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=title)
    axes.locator_params(integer=True)


def tablas(tabla: Tabla, matrices: dict[str, np.ndarray]) -> None:
    """Tablas de temperaturas como mapas de calor, con la misma escala."""
    fig, axes = figura(1, len(matrices), 1.6 + 2 * len(matrices), squeeze=False, sharey=True)
    extent = (-0.5, 11.5, tabla.filas[-1] + 0.5, tabla.filas[0] - 0.5)
    limits = {"vmin": tabla.valores.min(), "vmax": tabla.valores.max()}
    for ax, (title, matrix) in zip(axes[0], matrices.items(), strict=True):
        drawn = ax.imshow(matrix, cmap="magma", aspect="auto", extent=extent, **limits)
        ax.set_xticks(range(0, 12, 4), tabla.columnas[::4])
        ax.set(title=title, xlabel="Mes")
    axes[0, 0].set_ylabel("Año")
    fig.colorbar(drawn, ax=axes, label="Temperatura del mar (°C)")
    mostrar()


def estiramiento(A: np.ndarray, grados: float) -> None:
    """Un vector unitario, su imagen y cuánto se estira según su dirección."""
    x = np.array([np.cos(np.radians(grados)), np.sin(np.radians(grados))])
    length = np.linalg.norm(A @ x)
    _, (plane, curve) = figura(1, 2, alto=2.4)
    reach = 1.25 * max(1.0, float(np.linalg.norm(A, 2)))
    _plane(plane, A @ _CIRCLE, f"x a {grados:g}°: Cx mide {length:.2f}", reach)
    plane.plot(*_CIRCLE, color=AZUL, ls=":", lw=1)
    flecha(plane, A @ x, "Cx", ROJO)
    flecha(plane, x, "x", AZUL)
    curve.plot(np.degrees(_ANGLES), np.linalg.norm(A @ _CIRCLE, axis=0), color=GRIS)
    curve.plot(grados, length, "o", color=ROJO)
    curve.set(xlabel="Dirección de x (°)", ylabel="Longitud de Cx", ylim=(0, reach))
    curve.set(xticks=range(0, 361, 90), title="Todas las direcciones")
    mostrar()


def explorar_estiramiento(A: np.ndarray) -> None:
    angles = [*range(0, 181, 5), 53, 143]
    deslizador(estiramiento, "Dirección (°)", {angle: (A, angle) for angle in angles}, 0)


def tres_pasos(U: np.ndarray, s: np.ndarray, Vt: np.ndarray) -> None:
    """El círculo y los vectores v₁ y v₂ tras cada factor de una SVD 2 × 2."""
    steps = [
        ("Al principio", np.eye(2), ("v₁", "v₂")),
        ("1. Vᵀ gira", Vt, ("e₁", "e₂")),
        ("2. Σ estira", np.diag(s) @ Vt, ("σ₁e₁", "σ₂e₂")),
        ("3. U gira", U @ np.diag(s) @ Vt, ("σ₁u₁", "σ₂u₂")),
    ]
    _, axes = figura(2, 2, alto=3.4, sharex=True, sharey=True)
    height = max(s[0], *(1.6 * (matrix @ _CIRCLE)[1].max() for _, matrix, _ in steps))
    for ax, (title, matrix, names) in zip(axes.flat, steps, strict=True):
        _plane(ax, matrix @ _CIRCLE, title, 1.6 * max(1, s[0]))
        ax.set_ylim(-height, height)
        for v, name, colour in zip(Vt, names, (AZUL, NARANJA), strict=True):
            flecha(ax, matrix @ v, name, colour)
    mostrar()


def elipse(A: np.ndarray, semiejes: Any) -> None:
    """La imagen del círculo por una matriz 2 × 2, con los semiejes dados por columnas."""
    _, axes = figura(ancho=3, alto=3)
    _plane(axes, A @ _CIRCLE, "La elipse y tus semiejes", 1.3 * np.linalg.norm(A, 2))
    for i, (axis, colour) in enumerate(zip(np.real(semiejes).T, (AZUL, NARANJA), strict=True), 1):
        flecha(axes, axis, f"σ{subindice(i)}u{subindice(i)}", colour)
    mostrar()


def banderas() -> dict[str, np.ndarray]:
    """Cuatro banderas simplificadas, como matrices 60 × 90 de grises entre 0 y 1."""
    row, column = np.mgrid[:60, :90]
    stripes = np.where(row // 12 % 2, 1.0, 0.25)
    cross = (abs(row - 29.5) < 6) | (abs(column - 44.5) < 6)
    return {
        "Colombia": np.select([row < 30, row < 45], [0.8, 0.2], 0.4),
        "Chile, sin la estrella": np.select([row >= 30, column < 30], [0.4, 0.2], 1.0),
        "R. Dominicana, sin escudo": np.select([cross, (row < 30) == (column < 45)], [1, 0.2], 0.4),
        "Cuba, sin la estrella": np.where(column < 1.73 * (30 - abs(row - 29.5)), 0.45, stripes),
    }


def imagenes(matrices: dict[str, np.ndarray]) -> None:
    estilo.galeria(matrices, ancho=2)


def capas_acumuladas(capa: Callable[[int], Any], cuantas: tuple[int, ...]) -> None:
    """Las imágenes que resultan de sumar `capa(0)`, `capa(1)`…"""
    sums = np.cumsum([capa(i) for i in range(max(cuantas))], axis=0)
    imagenes({f"{k} capa" + "s" * (k > 1): sums[k - 1] for k in cuantas})


def factores(tabla: Tabla, por_fila: Any, por_columna: Any, nombres: tuple[str, str]) -> None:
    """Los dos factores de una capa de la tabla de temperaturas, con los años extremos."""
    by_year = np.real(por_fila)
    _, (years, months) = figura(2, 1, alto=3.4)
    years.plot(tabla.filas, by_year, ".-", color=AZUL)
    for rank, i in enumerate(np.sort(np.argsort(by_year)[-3:])):
        side = "left" if rank == 2 else "right"
        years.annotate(f" {tabla.filas[i]} ", (tabla.filas[i], by_year[i]), ha=side)
    years.margins(y=0.2)
    years.set(ylabel=nombres[0], title="Un número por fila, es decir, por año")
    months.plot(tabla.columnas, np.real(por_columna), "s-", color=ROJO)
    months.set(ylabel=nombres[1], title="Un número por columna, es decir, por mes")
    mostrar()


def espectro(s: np.ndarray, umbral: float, rango: int) -> None:
    """Los valores singulares en escala logarítmica, con el umbral que decide el rango."""
    _, axes = figura()
    axes.semilogy(range(1, len(s) + 1), s, "o", color=AZUL)
    axes.axhline(umbral, color=ROJO, ls="--", label="Umbral")
    axes.set(xlabel="Índice i", ylabel="Valor singular σᵢ", title=f"Rango numérico: {rango}")
    axes.legend()
    mostrar()


def nucleo(A: np.ndarray, base: Any) -> None:
    """Puntos de una recta paralela al núcleo de una matriz 2 × 2, y su imagen común."""
    direction = np.real(base)[:, 0]
    points = np.array([[0.5], [0.5]]) + np.outer(direction, np.linspace(-2, 2, 9))
    _, (before, after) = figura(1, 2, alto=2.5)
    _plane(before, np.outer(direction, [-5, 5]), "Nueve puntos, paralelos al núcleo", 3)
    flecha(before, direction, "tu vector", NARANJA)
    before.plot(*points, "o", color=AZUL)
    _plane(after, 5 * A @ _CIRCLE, "Sus nueve imágenes coinciden", 3)
    after.plot(*(A @ points), "o", color=AZUL)
    mostrar()
