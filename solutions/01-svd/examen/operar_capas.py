import numpy as np

TITULO = "Operar con algunas capas"
MINUTOS = 10
ENUNCIADO = r"""
Una matriz $A$, de $m \times n$ y de rango $p = \min(m, n)$, es la suma de sus $p$ capas $\sigma_i u_i v_i^\top$, con $\sigma_1 > \dots > \sigma_p > 0$. Llamamos *elegidas* a {{eleccion}}.

Escribe {{firma}}, que devuelve la matriz $m \times n$ que resulta de {{accion}}.
"""
OPCIONES = {
    "eleccion": {
        "sobre un umbral": r"**las capas con $\sigma_i > t\,\sigma_1$**, donde `t` es un número entre 0 y 1",
        "sobre la media": r"**las capas cuyo $\sigma_i$ es mayor que la media** de los $p$ valores singulares",
        "las menores": r"**las `j` capas de menor $\sigma_i$**, donde `j` es un entero entre 1 y $p - 1$",
    },
    "accion": {
        "conservarlas": "**sumar solo las capas elegidas**",
        "borrarlas": "**quitarle a $A$ las capas elegidas**",
        "multiplicarlas": "**multiplicar cada capa elegida por el número `c`** y dejar las demás como están",
        "igualarlas": r"**cambiar cada capa elegida por $c\,u_i v_i^\top$**, donde `c` es un número, y dejar las demás como están",
    },
}
LIMITES = {"ancha": "`A` tiene más columnas que filas", "enteros": "`A` es un array de enteros"}


def solucion(A, t, j, c, variante):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    if variante.eleccion == "sobre un umbral":
        elegidas = s > t * s[0]
    elif variante.eleccion == "sobre la media":
        elegidas = s > s.mean()
    else:
        elegidas = np.arange(len(s)) >= len(s) - j
    if variante.accion == "conservarlas":
        nuevos = np.where(elegidas, s, 0)
    elif variante.accion == "borrarlas":
        nuevos = np.where(elegidas, 0, s)
    elif variante.accion == "multiplicarlas":
        nuevos = np.where(elegidas, c * s, s)
    else:
        nuevos = np.where(elegidas, c, s)
    return U @ np.diag(nuevos) @ Vt


def entradas(azar, variante, caso):
    A = azar.matriz(caso)
    s = np.linalg.svd(A, compute_uv=False)
    return {"A": A, "t": azar.corte(s / s[0]), "j": azar.entero(1, len(s) - 1), "c": azar.decimal(1.5, 4)}
