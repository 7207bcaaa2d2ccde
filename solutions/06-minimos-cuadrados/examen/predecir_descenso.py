import numpy as np

TITULO = "Adónde llega un descenso"
MINUTOS = 15
ENUNCIADO = r"""
La tabla $X$ es $n \times d$, tiene rango $d$ y se usa tal cual, sin añadirle unos; $y$ es un vector de $n$ entradas. Partiendo de $w_0$, que es `w0`, la regla delta da

$$w_{i+1} = w_i + \eta\,X^\top(y - Xw_i).$$

La tasa es {{tasa}}.

Escribe {{firma}}, que devuelve {{resultado}}. El entero `t` está entre 0 y 100. Puedes usar los factores $1 - \eta\sigma_i^2$ o cualquier otro método.
"""
OPCIONES = {
    "tasa": {
        "por el mayor": r"$\eta = c/\sigma_1^2$, donde $\sigma_1$ es **el mayor valor singular** de $X$",
        "óptima": r"**la óptima**, $\eta = 2/(\sigma_1^2 + \sigma_d^2)$, donde $\sigma_1$ y $\sigma_d$ son el mayor y el menor valor singular de $X$",
        "por Frobenius": r"$\eta = c/\|X\|_F^2$, con **la norma de Frobenius** de $X$",
    },
    "resultado": {
        "pesos": "**el vector $w_t$**, que se alcanza tras `t` pasos",
        "error": "un número: **el error cuadrático medio tras `t` pasos**, que es la media de los cuadrados de las entradas de $y - Xw_t$",
        "distancia": r"un número: **la distancia $\|w_t - w^*\|$ que queda tras `t` pasos** hasta la solución de mínimos cuadrados, $w^*$",
        "paso": r"un número: **la longitud del paso que sigue a los `t` primeros**, $\|w_{t+1} - w_t\|$",
    },
}
LIMITES = {"cero": "`t` vale 0", "enteros": "`X`, `y` y `w0` son arrays de enteros"}


def solucion(X, y, w0, c, t, variante):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    if variante.tasa == "por el mayor":
        eta = c / s[0] ** 2
    elif variante.tasa == "óptima":
        eta = 2 / (s[0] ** 2 + s[-1] ** 2)
    else:
        eta = c / np.sum(s**2)
    optimo = Vt.T @ (U.T @ y / s)
    w = optimo + Vt.T @ ((1 - eta * s**2) ** t * (Vt @ (w0 - optimo)))
    if variante.resultado == "pesos":
        return w
    elif variante.resultado == "error":
        return np.mean((y - X @ w) ** 2)
    elif variante.resultado == "distancia":
        return np.linalg.norm(w - optimo)
    else:
        return np.linalg.norm(eta * X.T @ (y - X @ w))


def entradas(azar, variante, caso):
    X = azar.matriz(caso)
    if np.linalg.cond(X) < 3:  # con menos, el descenso acabaría en unos pocos pasos
        return None
    n, d = X.shape
    t = 0 if caso == "cero" else azar.entero(2, 9)
    return {"X": X, "y": azar.vector(caso, n), "w0": azar.vector(caso, d), "c": azar.decimal(0.5, 1.8), "t": t}
