"""Figuras y fórmulas de la unidad 02."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tutor_svd.graficos import estilo
from tutor_svd.graficos.deslizador import deslizador
from tutor_svd.graficos.estilo import AZUL, GRIS, NARANJA, ROJO, figura, flecha, mostrar, subindice

_ANGLES = np.linspace(0, 2 * np.pi, 200)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
_FAINT = "#cccccc"
# A letter with no symmetry, so that a reflection shows.
_LETTER = np.array([[-3, -3, 4, np.nan, -3, 2], [-6, 6, 6, np.nan, 1, 1]]) / 10
_EARTH_RADIUS = 6.371  # thousands of km


def exacto(formulas: dict[str, Any]) -> None:
    """Muestra expresiones de SymPy como fórmulas, cada una con su nombre escrito en LaTeX."""
    from IPython.display import display
    from sympy import latex

    typeset = (f"{name} = {latex(value, mat_delim='(')}" for name, value in formulas.items())
    bundle = {
        "text/latex": ", \u2003".join(rf"$\displaystyle {formula}$" for formula in typeset),
        "text/plain": "\n".join(f"{name} = {value}" for name, value in formulas.items()),
    }
    display(bundle, raw=True)


def reales(valor: Any) -> np.ndarray:
    """Un resultado como array de reales, aunque venga en listas, en complejos o de SymPy."""
    return np.array(valor, dtype=complex).real


def _plane(axes: Any, title: str, reach: float) -> None:
    axes.axhline(0, color=_FAINT, lw=0.8)
    axes.axvline(0, color=_FAINT, lw=0.8)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=title)
    axes.locator_params(integer=True)


def _projected(longitude: Any, latitude: Any) -> np.ndarray:
    east, north = np.broadcast_arrays(np.radians(longitude), np.radians(latitude))
    return _EARTH_RADIUS * np.array([east * np.cos(north), north])


def _small_circle(longitude: float, latitude: float) -> np.ndarray:
    shear = np.array([[1, -np.radians(longitude) * np.sin(np.radians(latitude))], [0, 1]])
    return _projected(longitude, latitude)[:, None] + 0.7 * shear @ _CIRCLE


def mapa() -> None:
    """La proyección sinusoidal, con lo que les ocurre a unos círculos iguales (ampliados)."""
    _, axes = figura(alto=2.7)
    for longitude in range(-180, 181, 20):
        axes.plot(*_projected(longitude, np.linspace(-90, 90, 90)), color=_FAINT, lw=0.7)
    for latitude in range(-80, 81, 20):
        axes.plot(*_projected([-180, 180], latitude), color=_FAINT, lw=0.7)
    places = {(0, 38): "España", (-70, 0): "Colombia", (-70, -38): "Argentina", (140, 38): "Japón"}
    for longitude in range(-140, 141, 70):
        for latitude in (-38, 0, 38):
            name = places.get((longitude, latitude), "")
            outline = _small_circle(longitude, latitude)
            if name == "Japón":
                axes.fill(*outline, color=ROJO, zorder=3)
            else:
                axes.plot(*outline, color=AZUL)
            x, y = _projected(longitude, latitude)
            axes.text(x, y + 1.2, name, ha="center")
    axes.set(aspect="equal", title="Quince círculos que en la Tierra son iguales")
    axes.set(xlabel="Hacia el este (miles de km)", ylabel="Hacia el norte (miles de km)")
    mostrar()


def direcciones(A: np.ndarray, grados: Sequence[float]) -> None:
    """Para cada dirección, el vector unitario x, el vector Sx con S = AᵀA y cuánto estira A."""
    S = A.T @ A
    height = 3.4 if len(grados) == 1 else 2.8
    _, axes = figura(1, len(grados), 2.6 * len(grados), height, squeeze=False, sharey=True)
    for ax, angle in zip(axes[0], grados, strict=True):
        x = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        turn = np.degrees(np.arccos(min(1, x @ S @ x / np.linalg.norm(S @ x))))
        title = f"x a {angle:.0f}°\nS lo desvía {turn:.0f}°\nJx mide {np.linalg.norm(A @ x):.2f}"
        _plane(ax, title, 1)
        ax.set(xlim=(-3, 2), ylim=(-2, 4.3))
        ax.plot(*_CIRCLE, color=_FAINT)
        ax.plot(*np.outer(x, [-6, 6]), color=GRIS, ls=":", lw=1)
        flecha(ax, S @ x, "", NARANJA)
        flecha(ax, x, "", AZUL)
        side = np.array([x[1], -x[0]])
        if side @ S @ x > 0.01:  # each name goes on its own arrow's outer side
            side = -side
        ax.text(*(x + 0.5 * side), "x", ha="center", va="center")
        ax.text(*(S @ x - 0.6 * side), "Sx", ha="center", va="center")
        # The arrow of x would hide a shorter Sx.
        ax.plot(*(S @ x), "o", color=NARANJA, ms=5, zorder=5)
    mostrar()


def explorar_direcciones(A: np.ndarray) -> None:
    eigenvectors = np.linalg.eigh(A.T @ A)[1]
    special = np.degrees(np.arctan2(eigenvectors[1], eigenvectors[0])) % 180
    angles = [*range(0, 181, 5), *special.round(2).tolist()]
    deslizador(direcciones, "Dirección de x (°)", {angle: (A, [angle]) for angle in angles}, 0)


def letras(matrices: dict[str, Any]) -> None:
    """Lo que hace cada matriz 2 × 2 con el círculo unidad y con una F dibujada dentro."""
    _, axes = figura(1, len(matrices), alto=0.7 + 4 / len(matrices), squeeze=False, sharey=True)
    reach = 1.1 * max(np.linalg.norm(matrix, 2) for matrix in matrices.values())
    for ax, (title, matrix) in zip(axes[0], matrices.items(), strict=True):
        _plane(ax, title, reach)
        ax.plot(*(reales(matrix) @ _CIRCLE), color=GRIS)
        ax.plot(*(reales(matrix) @ _LETTER), color=AZUL, lw=3)
    mostrar()


def perdida(epsilons: np.ndarray, por_gram: Any, por_svd: Any) -> None:
    """El σ₂ calculado por dos caminos, frente al verdadero. Los ceros van al pie del eje."""
    floor = epsilons.min() / 30
    _, axes = figura(alto=3)
    axes.loglog(epsilons, por_svd, "-", color=AZUL, label="np.linalg.svd")
    shown = np.maximum(por_gram, floor)
    axes.loglog(epsilons, shown, "x", color=ROJO, label="Raíz del autovalor de AᵀA")
    axes.axvline(1e-8, color=GRIS, ls=":")
    axes.text(epsilons.min(), 4 * floor, "Aquí sale 0")
    axes.set(xlabel="σ₂ verdadero (ε)", ylabel="σ₂ calculado")
    axes.set_title("Por debajo de 10⁻⁸, AᵀA ya no contiene σ₂")
    estilo.leyenda(axes)
    mostrar()


def parabola(b: Any, c: Any, s: np.ndarray) -> None:
    """El polinomio λ² + bλ + c, con los cuadrados de los valores singulares señalados."""
    x = np.linspace(-0.1, 1.15, 100) * s[0] ** 2
    _, axes = figura()
    axes.axhline(0, color=_FAINT)
    axes.plot(x, x**2 + float(reales(b)) * x + float(reales(c)), color=AZUL)
    axes.plot(s**2, [0, 0], "o", color=ROJO)
    for i, square in enumerate(s**2, 1):
        label = f"σ{subindice(i)}²"
        axes.annotate(label, (square, 0), (6 if i > 1 else -20, 6), textcoords="offset points")
    axes.set(xlabel="λ", ylabel="λ² + bλ + c", title="Tu polinomio para la matriz B")
    mostrar()


def ejes_propios(S: np.ndarray, valores: Any, V: Any) -> None:
    """La imagen del círculo por una matriz simétrica 2 × 2, con cada λᵢvᵢ."""
    _, axes = figura(ancho=3, alto=3)
    _plane(axes, "La elipse de S y tus autovectores", 1.3 * np.linalg.norm(S, 2))
    axes.plot(*(S @ _CIRCLE), color=GRIS)
    tips = (reales(V) * reales(valores)).T
    for i, (tip, colour) in enumerate(zip(tips, (AZUL, NARANJA), strict=True), 1):
        flecha(axes, tip, f"λ{subindice(i)}v{subindice(i)}", colour)
    mostrar()


def _space(title: str, reach: float) -> Any:
    _, axes = figura(ancho=3.8, alto=3.6, subplot_kw={"projection": "3d"})
    limits = (-reach, reach)
    axes.set(xlim=limits, ylim=limits, zlim=limits, xlabel="x", ylabel="y", zlabel="z", title=title)
    axes.set_box_aspect((1, 1, 1), zoom=0.88)
    axes.locator_params(integer=True, nbins=4)
    return axes


def _ray(axes: Any, tip: np.ndarray, label: str, colour: str, dashes: str = "-") -> None:
    axes.plot(*np.outer(tip, [0, 1]), color=colour, ls=dashes, lw=2, marker="o", markevery=[1])
    beyond = 0.25 * axes.get_xlim()[1] * tip / np.linalg.norm(tip)
    axes.text(*(tip + beyond), label, ha="center", va="center")


def elipse_en_el_espacio(U: Any, s: Any) -> None:
    """La elipse de una matriz 3 × 2, con sus semiejes y la tercera columna de U."""
    left, values = reales(U), reales(s)
    semiaxes = left[:, :2] * values
    axes = _space("Tu u₃ es perpendicular al plano de la elipse", 0.8 * values[0])
    axes.plot(*(semiaxes @ _CIRCLE), color=GRIS)
    _ray(axes, semiaxes[:, 0], "σ₁u₁", AZUL)
    _ray(axes, semiaxes[:, 1], "σ₂u₂", NARANJA)
    _ray(axes, left[:, 2], "u₃", ROJO, "--")
    axes.view_init(18, 105)
    mostrar()


def base_completada(base: Any) -> None:
    """Una base del espacio: el primer vector venía dado y los otros dos se han añadido."""
    given, *added = reales(base).T
    axes = _space("Tus vectores están en el plano perpendicular", 1)
    axes.plot(*(np.transpose(added) @ _CIRCLE), color=GRIS)
    _ray(axes, given, "dado", AZUL)
    for vector in added:
        _ray(axes, vector, "tuyo", ROJO, "--")
    axes.view_init(20, -12)
    mostrar()


def foto_y_espectro(foto: np.ndarray, s: Any) -> None:
    """Una fotografía y sus valores singulares, junto a los de NumPy."""
    _, (picture, values) = figura(1, 2, alto=2.3)
    estilo.imagen(picture, foto, f"{len(foto)} × {foto.shape[1]} píxeles", 255)
    index = np.arange(1, min(foto.shape) + 1)
    values.semilogy(index, np.linalg.svd(foto, compute_uv=False), color=AZUL, label="np.linalg.svd")
    values.semilogy(index[::15], reales(s)[::15], "x", color=ROJO, label="Los tuyos (1 de cada 15)")
    values.set(xlabel="Índice i", ylabel="Valor singular σᵢ")
    estilo.leyenda(values)
    mostrar()


def deformacion(descomponer: Callable[[np.ndarray], Any]) -> None:
    """El mapa sinusoidal, con la elipse y el mayor estiramiento en cada punto."""
    _, axes = figura(alto=2.7)
    for edge in (-180, 180):
        axes.plot(*_projected(edge, np.linspace(-90, 90, 90)), color=_FAINT)
    for longitude in range(-140, 141, 70):
        for latitude in (-38, 0, 38):
            slope = -np.radians(longitude) * np.sin(np.radians(latitude))
            U, s, _ = (reales(factor) for factor in descomponer(np.array([[1, slope], [0, 1]])))
            centre = _projected(longitude, latitude)
            axes.plot(*(centre[:, None] + 0.5 * (U * s) @ _CIRCLE), color=AZUL)
            axes.text(centre[0], centre[1] + 0.7, f"{s[0]:.1f}", ha="center")
    axes.set(aspect="equal", title="Cada elipse y su σ₁, calculados con tu SVD")
    axes.set(xlabel="Hacia el este (miles de km)", ylabel="Hacia el norte (miles de km)")
    mostrar()
