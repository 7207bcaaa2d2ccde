import numpy as np

TITULO = "Encoger el espectro"
MINUTOS = 10
ENUNCIADO = r"""
Para limpiar de ruido una matriz $Y = \sum_i \sigma_i u_i v_i^\top$, de $m \times n$, se fija un umbral $t$: {{umbral}}. Después se cambia cada valor singular $\sigma$ por $g(\sigma)$, que vale 0 si $\sigma \le t$ y, si $\sigma > t$,

$$g(\sigma) = {{regla}}.$$

La matriz limpia es $L = \sum_i g(\sigma_i)\,u_i v_i^\top$. Escribe {{firma}}, que devuelve {{resultado}}. El número `c` es positivo.
"""
OPCIONES = {
    "regla": {"resta": r"\sigma - t", "cociente": r"\sigma - t^2/\sigma", "raíz": r"\sqrt{\sigma^2 - t^2}"},
    "umbral": {
        "por el tamaño": r"**el producto de `c` por $\sqrt{m} + \sqrt{n}$**",
        "por la mediana": r"**el producto de `c` por la mediana** de los $\min(m, n)$ valores singulares",
        "por el mayor": "**el producto de `c` por el mayor valor singular**",
    },
    "resultado": {"limpia": "**la matriz limpia**, $L$", "ruido": "**la parte que se quita**, $Y - L$"},
}
LIMITES = {"ancha": "`Y` tiene más columnas que filas", "ninguno": "ningún valor singular supera el umbral"}


def solucion(Y, c, variante):
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    if variante.umbral == "por el tamaño":
        t = c * (np.sqrt(Y.shape[0]) + np.sqrt(Y.shape[1]))
    elif variante.umbral == "por la mediana":
        t = c * np.median(s)
    else:
        t = c * s[0]
    k = np.sum(s > t)
    if variante.regla == "resta":
        g = s[:k] - t
    elif variante.regla == "cociente":
        g = s[:k] - t**2 / s[:k]
    else:
        g = np.sqrt(s[:k] ** 2 - t**2)
    L = U[:, :k] @ np.diag(g) @ Vt[:k]
    return L if variante.resultado == "limpia" else Y - L


def entradas(azar, variante, caso):
    Y = azar.matriz(caso)
    s = np.linalg.svd(Y, compute_uv=False)
    unidad = {"por el tamaño": np.sqrt(Y.shape).sum(), "por la mediana": np.median(s), "por el mayor": s[0]}[variante.umbral]
    niveles = np.array([2 * s[0], s[0]]) if caso == "ninguno" else s
    return {"Y": Y, "c": azar.corte(niveles / unidad)}
