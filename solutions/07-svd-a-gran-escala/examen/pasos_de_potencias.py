import numpy as np

TITULO = "Unos pasos del método de las potencias"
MINUTOS = 15
ENUNCIADO = r"""
A partir de una matriz $A$, de $m \times n$, se define $M$: {{matriz}}. Puedes formar $M$ o usar solo sus productos por vectores.

Empieza con $v$ igual a `v0` dividido entre su norma, y da **exactamente `t` pasos**. Cada uno sustituye $v$ por $M^\top(Mv)$ y lo divide entre su norma. Todas las normas son euclídeas.

Escribe {{firma}}, que devuelve, para el $v$ final, {{resultado}}.
"""
OPCIONES = {
    "matriz": {
        "centrada": "es $A$ **con la media de cada columna restada** a esa columna",
        "sin una capa": r"es $A - c\,a\,b^\top$, o sea, $A$ **menos una matriz de rango 1**; `c` es un número, `a` tiene $m$ entradas y `b` tiene $n$",
        "producto": "es **el producto $AB$**, donde `B` es otra matriz de $n$ filas",
        "ponderada": "es $A$ **con cada fila $i$ multiplicada por $p_i$**, donde `p` es un vector de $m$ entradas",
    },
    "resultado": {
        "sigma": r"un número: **la estimación del mayor valor singular**, $\|Mv\|$",
        "proyección": "un vector: **la proyección ortogonal del vector `x` sobre la recta de $v$**",
        "residuo": r"un número: **el residuo** $\|M^\top u - \sigma v\|$, donde $\sigma = \|Mv\|$ y $u = Mv/\sigma$",
    },
}
LIMITES = {"cero": "`t` vale 0", "enteros": "todos los arrays son de enteros", "ancha": "`A` tiene más columnas que filas"}


def solucion(A, B, p, c, a, b, v0, t, x, variante):
    if variante.matriz == "centrada":
        M = A - A.mean(axis=0)
    elif variante.matriz == "sin una capa":
        M = A - c * np.outer(a, b)
    elif variante.matriz == "producto":
        M = A @ B
    else:
        M = p[:, None] * A
    v = v0 / np.linalg.norm(v0)
    for _ in range(t):
        v = M.T @ (M @ v)
        v = v / np.linalg.norm(v)
    if variante.resultado == "sigma":
        return np.linalg.norm(M @ v)
    elif variante.resultado == "proyección":
        return (x @ v) * v
    else:
        sigma = np.linalg.norm(M @ v)
        return np.linalg.norm(M.T @ (M @ v / sigma) - sigma * v)


def entradas(azar, variante, caso):
    A = azar.matriz(caso)
    m, n = A.shape
    d = 3 if variante.matriz == "producto" else n
    datos = {
        "A": A,
        "B": azar.matriz(caso, n, 3),
        "p": azar.integers(1, 5, m) if caso == "enteros" else azar.integers(1, 7, m) / 2,
        "c": azar.decimal(0.1, 0.4),
        "a": azar.vector(caso, m),
        "b": azar.vector(caso, n),
        "v0": azar.vector(caso, d),
        "t": 0 if caso == "cero" else azar.entero(1, 3),
        "x": azar.vector(caso, d),
    }
    # Si ya hubiera convergido, daría igual cuántos pasos se den.
    ahora, despues = (solucion(**datos | {"t": datos["t"] + mas}, variante=variante) for mas in (0, 1))
    return datos if np.max(np.abs(ahora - despues)) > 0.05 else None
