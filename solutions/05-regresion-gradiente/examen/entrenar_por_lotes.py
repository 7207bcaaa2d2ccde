import numpy as np

TITULO = "Un entrenamiento por lotes"
MINUTOS = 20
ENUNCIADO = r"""
Escribe {{firma}}, que entrena un vector de $d$ pesos, empezando en `w0`. La tabla `X` es $n \times d$ y se usa tal cual, sin añadirle unos; `y` es un vector de $n$ entradas.

Las filas se reparten, sin barajar, en $B$ lotes del mismo tamaño ($B$ es el argumento `lotes`, y divide a $n$): {{reparto}}.

Se hacen `epocas` épocas, numeradas $e = 0, 1, 2\dots$ Cada una recorre los lotes en orden y, con las filas $X_b$ e $y_b$ de cada lote, da un paso de la regla delta:

$$w \leftarrow w + \eta_e\,X_b^\top(y_b - X_b\,w).$$

La tasa de la época $e$ es {{tasa}}, donde $\eta$ es `eta` y $\gamma$ es `gamma`.

Devuelve {{resultado}}.
"""
OPCIONES = {
    "reparto": {
        "consecutivos": "**el primer lote tiene las $n/B$ primeras filas**; el segundo, las $n/B$ siguientes; y así hasta el último",
        "alternos": r"**el lote $b$ tiene las filas $b,\ b + B,\ b + 2B\dots$**, contando lotes y filas desde 0",
    },
    "tasa": {"geométrica": r"$\eta_e = \eta\,\gamma^e$", "inversa": r"$\eta_e = \eta/(1 + \gamma e)$"},
    "resultado": {
        "pesos finales": "**el vector de pesos al acabar la última época**",
        "errores": "un vector de `epocas` entradas: **el error cuadrático medio al acabar cada época**, que es la media de los cuadrados de las $n$ entradas de $y - Xw$",
        "pesos medios": "un vector de $d$ entradas: **la media de los `epocas` vectores de pesos que hay al acabar cada época**, sin contar `w0`",
    },
}
LIMITES = {"enteros": "`X`, `y` y `w0` son arrays de enteros", "uno": "hay un solo lote y una sola época"}


def solucion(X, y, w0, eta, gamma, epocas, lotes, variante):
    if variante.reparto == "consecutivos":
        reparto = np.split(np.arange(len(y)), lotes)
    else:
        reparto = [np.arange(b, len(y), lotes) for b in range(lotes)]
    w, historia = w0, []
    for e in range(epocas):
        tasa = eta * gamma**e if variante.tasa == "geométrica" else eta / (1 + gamma * e)
        for filas in reparto:
            w = w + tasa * X[filas].T @ (y[filas] - X[filas] @ w)
        historia.append(w)
    if variante.resultado == "pesos finales":
        return w
    elif variante.resultado == "errores":
        return np.array([np.mean((y - X @ pesos) ** 2) for pesos in historia])
    else:
        return np.mean(historia, axis=0)


def entradas(azar, variante, caso):
    if caso == "ejemplo":
        lotes, n, d = 2, 4, 2
    else:
        lotes = azar.entero(2, 3)
        n, d = lotes * azar.entero(2, 4), 3
    X = azar.matriz(caso, n, d)
    limite = 1 / np.linalg.norm(X, 2) ** 2
    return {
        "X": X,
        "y": azar.vector(caso, n),
        "w0": azar.vector(caso, d),
        "eta": azar.decimal(0.6 * limite, 1.4 * limite),
        "gamma": azar.decimal(0.3, 0.9),
        "epocas": 1 if caso == "uno" else azar.entero(3, 4),
        "lotes": 1 if caso == "uno" else lotes,
    }
