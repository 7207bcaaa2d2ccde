import numpy as np

TITULO = "Mínimos cuadrados con un filtro"
MINUTOS = 15
ENUNCIADO = r"""
Con la SVD de una tabla $X$, de $n \times d$, y un vector $y$ de $n$ entradas se forman los pesos

$$w = \sum_i f_i\,\frac{u_i \cdot y}{\sigma_i}\,v_i.$$

La suma omite los términos con $\sigma_i < 10^{-6}\,\sigma_1$, que cuentan como ceros. La tabla se usa tal cual, sin centrarla ni añadirle unos. El filtro es {{filtro}}.

Escribe {{firma}}, que devuelve {{resultado}}.
"""
OPCIONES = {
    "filtro": {
        "corte": r"$f_i = 1$ si $\sigma_i > \gamma$, y $f_i = 0$ si no, donde $\gamma$ es `gamma`",
        "ridge": r"$f_i = \sigma_i^2/(\sigma_i^2 + \alpha)$, donde $\alpha$ es `alfa`",
        "parada temprana": r"$f_i = 1 - (1 - \eta\,\sigma_i^2)^t$, donde $\eta$ es `eta` y `t` es un entero positivo",
        "cuártico": r"$f_i = \sigma_i^4/(\sigma_i^4 + \gamma^4)$, donde $\gamma$ es `gamma`",
    },
    "resultado": {
        "pesos": "**el vector $w$**",
        "predicciones": "un vector con **las predicciones de $w$ para las filas de `X_nuevo`**, que es otra tabla de $d$ columnas",
        "residuo": "un número: **la norma euclídea del residuo** $y - Xw$",
    },
}
LIMITES = {"ancha": "`X` tiene más columnas que filas", "nula": "`X` tiene una columna de ceros"}


def solucion(X, y, X_nuevo, gamma, alfa, eta, t, variante):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    r = np.sum(s >= 1e-6 * s[0])
    U, s, Vt = U[:, :r], s[:r], Vt[:r]
    if variante.filtro == "corte":
        f = np.where(s > gamma, 1, 0)
    elif variante.filtro == "ridge":
        f = s**2 / (s**2 + alfa)
    elif variante.filtro == "parada temprana":
        f = 1 - (1 - eta * s**2) ** t
    else:
        f = s**4 / (s**4 + gamma**4)
    w = Vt.T @ (f * (U.T @ y) / s)
    if variante.resultado == "pesos":
        return w
    elif variante.resultado == "predicciones":
        return X_nuevo @ w
    else:
        return np.linalg.norm(y - X @ w)


def entradas(azar, variante, caso):
    X = azar.matriz(caso)
    s = np.linalg.svd(X, compute_uv=False)
    if caso == "nula":
        X = np.insert(X, 1, 0, axis=1)
    n, d = X.shape
    return {
        "X": X,
        "y": np.round(X @ azar.vector(caso, d) + azar.vector(caso, n), 1),
        "X_nuevo": np.array([azar.vector(caso, d) for _ in range(2)]),
        "gamma": azar.corte(s),
        "alfa": azar.corte(s**2),
        "eta": azar.decimal(0.4 / s[0] ** 2, 0.9 / s[0] ** 2),
        "t": azar.entero(2, 6),
    }
