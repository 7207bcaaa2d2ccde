import numpy as np

TITULO = "Un vector ante un subespacio"
MINUTOS = 15
ENUNCIADO = r"""
La matriz $A$, de $m \times n$, tiene un rango $r$ menor que $m$ y que $n$. Para hallar $r$, cuenta como cero todo valor singular menor que $10^{-6}\,\sigma_1$. Llamamos $S$ {{subespacio}}. La proyección ortogonal de $x$ sobre $S$ es $p$.

Escribe {{firma}}, que devuelve {{resultado}}. El vector $x$ no está en $S$ ni es perpendicular a $S$.
"""
OPCIONES = {
    "subespacio": {
        "columnas": "al **espacio de columnas** de $A$, formado por los vectores $Az$. Por tanto, el vector `x` tiene $m$ entradas",
        "filas": r"al **espacio de filas** de $A$, formado por los vectores $A^\top z$. Por tanto, el vector `x` tiene $n$ entradas",
        "núcleo": "al **núcleo** de $A$, formado por los $z$ con $Az = 0$. Por tanto, el vector `x` tiene $n$ entradas",
        "núcleo izquierdo": r"al **núcleo de $A^\top$**, formado por los $z$ con $A^\top z = 0$. Por tanto, el vector `x` tiene $m$ entradas",
    },
    "resultado": {
        "proyección": "**el vector $p$**",
        "reflejo": "**el reflejo de $x$ en $S$**: el vector $x'$ tal que $p$ es el punto medio entre $x$ y $x'$",
        "distancia": "un número: **la distancia euclídea de $x$ a $S$**",
        "ángulo": "un número: **el ángulo entre $x$ y $p$, en grados**",
    },
}
LIMITES = {"ancha": "`A` tiene más columnas que filas", "enteros": "`A` y `x` son arrays de enteros"}


def solucion(A, x, variante):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s >= 1e-6 * s[0])
    if variante.subespacio == "columnas":
        base = U[:, :r]
    elif variante.subespacio == "filas":
        base = Vt[:r].T
    elif variante.subespacio == "núcleo":
        base = Vt[r:].T
    else:
        base = U[:, r:]
    p = base @ (base.T @ x)
    if variante.resultado == "proyección":
        return p
    elif variante.resultado == "reflejo":
        return 2 * p - x
    elif variante.resultado == "distancia":
        return np.linalg.norm(x - p)
    else:
        return np.degrees(np.arccos(np.linalg.norm(p) / np.linalg.norm(x)))


def entradas(azar, variante, caso):
    m, n = {"ejemplo": (4, 3), "ancha": (5, 6)}.get(caso, (azar.entero(5, 7), 5))
    r = 2 if caso == "ejemplo" else azar.entero(2, 3)
    A = azar.integers(-3, 4, (m, r)) @ azar.integers(-3, 4, (r, n))
    U, s, Vt = np.linalg.svd(A)
    base = U[:, :r] if variante.subespacio in ("columnas", "núcleo izquierdo") else Vt[:r].T
    x = azar.vector(caso, len(base))
    if s[r - 1] <= s[0] / 20 or not 0.2 < np.linalg.norm(x @ base) / np.linalg.norm(x) < 0.95:
        return None
    return {"A": A if caso == "enteros" else A / 2, "x": x}
