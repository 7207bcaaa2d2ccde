"""Figuras de la unidad 06."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

import numpy as np

from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import (
    AZUL,
    GRIS,
    MORADO,
    NARANJA,
    ROJO,
    VERDE,
    figura,
    flecha,
    mostrar,
    subindice,
)


def _styles() -> Iterator[dict[str, Any]]:
    looks = [(AZUL, "-"), (ROJO, "--"), (VERDE, "-."), (MORADO, ":")]
    return cycle({"color": colour, "ls": line, "lw": 2} for colour, line in looks)


def proyeccion() -> None:
    """Un esquema: el vector y, su sombra sobre el espacio de columnas y el residuo."""
    _, axes = figura(alto=2.4)
    axes.fill([-1.2, 4.2, 5.8, 0.4], [-0.7, -0.7, 1.1, 1.1], color=GRIS, alpha=0.15)
    axes.text(-0.75, -0.58, "Espacio de columnas: todos los Xw", color="#444444")
    flecha(axes, (3, 2.5), "y", "black")
    flecha(axes, (3, 0.25), "Xw*", AZUL)
    axes.plot([3, 3], [0.25, 2.5], color=ROJO, ls="--", lw=2)
    axes.plot([3, 2.78, 2.78], [0.47, 0.45, 0.23], color=ROJO, lw=1)
    axes.text(2.92, 1.35, "Residuo", ha="right")
    axes.plot([4.4, 3], [0.6, 2.5], ":o", color=GRIS, markevery=[0])
    axes.text(3.85, 1.55, "Cualquier otro Xw\nqueda más lejos", color="#444444")
    axes.set(aspect="equal", ylim=(-0.8, 2.9))
    axes.axis("off")
    mostrar()


def soluciones(w: Any) -> None:
    """La recta de soluciones de un problema con dos pesos y rango uno, dada la de norma mínima."""
    best = np.real(w)
    length, along = np.linalg.norm(best), np.array([-best[1], best[0]])
    angles = np.linspace(0, 2 * np.pi, 200)
    _, axes = figura(alto=3)
    axes.axhline(0, color="#cccccc", lw=0.8)
    axes.axvline(0, color="#cccccc", lw=0.8)
    axes.axline(best, best + along, color=AZUL, lw=2, label="Pesos de error mínimo")
    axes.plot(
        length * np.cos(angles), length * np.sin(angles), ":", color=GRIS, label="Igual norma"
    )
    axes.plot(*best, "*", color=NARANJA, mec="black", ms=15, label="El de norma mínima")
    reach = (-1.1 * length, 2 * length)
    axes.set(xlim=reach, ylim=reach, aspect="equal", xlabel="Peso w₁", ylabel="Peso w₂")
    axes.locator_params(integer=True)
    estilo.leyenda(axes)
    mostrar()


def direcciones(medido: np.ndarray, predicho: np.ndarray, s: np.ndarray) -> None:
    """La fracción del fallo que queda en cada dirección singular (columnas) tras cada paso."""
    _, axes = figura()
    steps = np.arange(len(medido))
    marked = np.array([0, 15, 35, 60, 100, *range(200, len(steps), 100), steps[-1]])
    for i, marker in enumerate("osD^v"[: len(s)]):
        colour = ROJO if i == len(s) - 1 else AZUL
        axes.plot(steps, predicho[:, i], color=colour, lw=1)
        label = f"v{subindice(i + 1)}: σ = {s[i]:.1f}"
        axes.plot(marked, medido[marked, i], marker, color=colour, mfc="white", ms=5, label=label)
    axes.set(xlabel="Paso", ylabel="Fracción del fallo inicial")
    axes.set_title("Puntos: el descenso. Líneas: la fórmula")
    estilo.leyenda(axes)
    mostrar()


def factores(s: np.ndarray, eta: float) -> None:
    """El factor de las dos direcciones extremas según la tasa, y lo que pasa con esta tasa."""
    _, (choice, decay) = figura(1, 2, alto=2.6)
    rates, steps = np.linspace(0, 2.15 / s[0] ** 2, 400), np.arange(61)
    extremes = {"La de σ₁": s[0], "La de σ mínimo": s[-1]}
    for (name, sigma), style in zip(extremes.items(), _styles(), strict=False):
        choice.plot(rates, abs(1 - rates * sigma**2), label=name, **style)
        decay.plot(steps, (1 - eta * sigma**2) ** steps, **style | {"lw": 1.3})
    choice.axhline(1, color=GRIS, lw=0.8)
    choice.axvline(eta, color="black", ls=":", label=f"η = {eta:.3g}")
    choice.set(xlabel="Tasa η", ylabel="|1 − ησ²|", title="Cada factor", ylim=(0, 1.2))
    choice.locator_params(axis="x", nbins=2)
    estilo.leyenda(choice)
    decay.set(xlabel="Paso", ylabel="Fracción del fallo inicial", ylim=(-1.1, 1.1))
    decay.set_title("Con esta tasa")
    mostrar()


def curvas(series: dict[str, Any], ejes: tuple[str, str]) -> None:
    """Varias series en escala logarítmica."""
    _, axes = figura()
    for (name, values), style in zip(series.items(), _styles(), strict=False):
        axes.semilogy(np.real(values), label=name, **style)
    axes.set(xlabel=ejes[0], ylabel=ejes[1])
    estilo.leyenda(axes)
    mostrar()


def pasos_por_tasa(tasas: np.ndarray, pasos: Any) -> None:
    _, axes = figura()
    axes.semilogy(tasas, np.real(pasos), color=AZUL, lw=2)
    axes.set(xlabel="Tasa η", ylabel="Pasos necesarios")
    mostrar()


def cifras(por_metodo: dict[str, float], titulo: str) -> None:
    """Cuántas cifras correctas consigue cada método, de las 16 que guarda el ordenador."""
    _, axes = figura(alto=0.9 + 0.3 * len(por_metodo))
    digits = np.clip(list(por_metodo.values()), 0, 16)
    bars = axes.barh(list(por_metodo), digits, color=AZUL, height=0.6)
    axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set(xlim=(0, 18), xticks=range(0, 17, 4), title=titulo)
    axes.set_xlabel("Cifras correctas del peor peso")
    axes.invert_yaxis()
    mostrar()


def filtros(sigmas: np.ndarray, por_nombre: dict[str, np.ndarray]) -> None:
    _, axes = figura()
    for (name, values), style in zip(por_nombre.items(), _styles(), strict=False):
        axes.semilogx(sigmas, values, label=name, **style)
    axes.set(xlabel="Valor singular σ", ylabel="Fracción conservada, f")
    estilo.leyenda(axes)
    mostrar()


def fotos(por_titulo: dict[str, Any]) -> None:
    estilo.galeria(por_titulo)


def explorar_corte(restaurar: Callable[[float], dict[str, np.ndarray]]) -> None:
    cuts = [0.0001, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.9]
    deslizador(fotos, "Corte γ", {cut: (restaurar(cut),) for cut in cuts}, 0.05)


def errores_por_k(por_nombre: dict[str, Any], unidad: str) -> None:
    """Errores típicos de una regresión con 1, 2, 3… componentes."""
    _, axes = figura(alto=2.4)
    for (name, values), style in zip(por_nombre.items(), _styles(), strict=False):
        axes.plot(range(1, len(values) + 1), np.real(values), marker="o", label=name, **style)
    axes.set(xlabel="Componentes k", ylabel=f"Error típico ({unidad})", ylim=(0, None))
    axes.locator_params(axis="x", integer=True)
    estilo.leyenda(axes)
    mostrar()


def pesos_ridge(alfas: np.ndarray, pesos: Any, nombres: list[str]) -> None:
    """Cómo cambia cada peso (columnas de `pesos`) al aumentar la penalización."""
    _, axes = figura()
    for name, values, style in zip(nombres, np.real(pesos).T, _styles(), strict=False):
        axes.semilogx(alfas, values, label=name, **style)
    axes.axhline(0, color=GRIS, lw=0.8)
    axes.set(xlabel="Penalización α", ylabel="Peso (g por desviación típica)")
    estilo.leyenda(axes)
    mostrar()


def residuos(P: np.ndarray, vertical: float, perpendicular: float) -> None:
    """Los mismos puntos centrados con dos rectas, dadas por su pendiente, y sus residuos."""
    _, axes = figura(1, 2, alto=2.6, sharey=True)
    direction = np.array([1, perpendicular]) / np.hypot(1, perpendicular)
    panels = [
        ("Regresión", vertical, np.outer(P[:, 0], [1, vertical])),
        ("PCA", perpendicular, np.outer(P @ direction, direction)),
    ]
    for ax, (name, slope, feet) in zip(axes, panels, strict=True):
        ax.axline((0, 0), slope=slope, color=AZUL, lw=2)
        ax.plot(*np.stack([P, feet]).transpose(2, 0, 1), color=ROJO, lw=1)
        ax.plot(*P.T, "o", color="black", ms=3)
        ax.set(xlim=(-2.6, 2.6), ylim=(-2.6, 2.6), aspect="equal")
        ax.set(title=f"{name}: pendiente {slope:.2f}", xlabel="Largo del pico (estandarizado)")
    axes[0].set_ylabel("Masa (estandarizada)")
    mostrar()


def dibujar_recta(ejes: Any, recta: Any, P: np.ndarray) -> None:
    """Unos puntos, su media y una recta dada como (pendiente, ordenada)."""
    slope, intercept = np.real(recta)
    x = P[:, 0].mean()
    ejes.plot(*P.T, "o", color=GRIS, ms=4)
    ejes.plot(*P.mean(axis=0), "X", color=ROJO, ms=11, label="Punto medio")
    ejes.axline((x, slope * x + intercept), slope=slope, color=AZUL, lw=2, label="Tu recta")
    ejes.set(xlabel="x", ylabel="y")
    ejes.set_aspect("equal", adjustable="datalim")
    ejes.legend()


def recta(P: np.ndarray, recta: Any, ejes: tuple[str, str]) -> None:
    _, axes = figura(ancho=3.8, alto=3.2)
    dibujar_recta(axes, recta, P)
    axes.set(xlabel=ejes[0], ylabel=ejes[1])
    mostrar()
