import numpy as np

TITULO = "Interpretar los componentes"
MINUTOS = 15
ENUNCIADO = r"""
La tabla $X$, de $n \times d$, se prepara restando a cada columna su media {{escala}}. Llamamos $P$ a la tabla preparada. Sus componentes principales son vectores unitarios, ordenados de mayor a menor varianza.

Escribe {{firma}}, que devuelve {{resultado}}.
"""
OPCIONES = {
    "escala": {
        "sin escalar": "y **sin dividirla** por nada",
        "desviación típica": "y dividiéndola entre **su desviación típica, calculada con $n - 1$** en el denominador",
        "recorrido": "y dividiéndola entre **su recorrido**, que es su máximo menos su mínimo",
    },
    "resultado": {
        "cargas": "un vector de $d$ entradas: **los cuadrados de las entradas del componente `j`**. Se cuenta desde 0, así que `j = 0` es el de mayor varianza",
        "varianza por columna": "un vector de $d$ entradas: **la fracción de la varianza de cada columna que conservan los `k` primeros componentes**. Si $P_k$ es la proyección de las filas de $P$ sobre ellos, es la varianza de esa columna en $P_k$ dividida entre su varianza en $P$",
        "aporte de cada fila": "un vector de $n$ entradas: **la fracción de la varianza del componente `j` que aporta cada fila**. Es el cuadrado de su puntuación en ese componente dividido entre la suma de los cuadrados de las $n$ puntuaciones. Se cuenta desde 0, así que `j = 0` es el de mayor varianza",
        "calidad de cada fila": "un vector de $n$ entradas: **la fracción de cada fila de $P$ que conservan los `k` primeros componentes**. Es el cuadrado de la norma de su proyección sobre ellos dividido entre el cuadrado de la norma de la fila",
    },
}
LIMITES = {"ancha": "`X` tiene más columnas que filas", "enteros": "`X` es un array de enteros"}


def solucion(X, j, k, variante):
    P = X - X.mean(axis=0)
    if variante.escala == "desviación típica":
        P = P / X.std(axis=0, ddof=1)
    elif variante.escala == "recorrido":
        P = P / (X.max(axis=0) - X.min(axis=0))
    _, _, Vt = np.linalg.svd(P, full_matrices=False)
    if variante.resultado == "cargas":
        return Vt[j] ** 2
    elif variante.resultado == "varianza por columna":
        Pk = P @ Vt[:k].T @ Vt[:k]
        return Pk.var(axis=0) / P.var(axis=0)
    elif variante.resultado == "aporte de cada fila":
        puntuaciones = P @ Vt[j]
        return puntuaciones**2 / np.sum(puntuaciones**2)
    else:
        puntuaciones = P @ Vt[:k].T
        return np.sum(puntuaciones**2, axis=1) / np.sum(P**2, axis=1)


def entradas(azar, variante, caso):
    n, d = {"ejemplo": (5, 3), "ancha": (5, 6)}.get(caso, (azar.entero(6, 8), 4))
    X = azar.matriz(caso, n, d) + azar.vector(caso, d)
    escala = {"sin escalar": 1, "desviación típica": X.std(axis=0), "recorrido": np.ptp(X, axis=0)}[variante.escala]
    P = (X - X.mean(axis=0)) / escala
    # Al centrar, las n filas suman cero: una tabla ancha solo tiene n − 1 componentes.
    if not azar.separados(P, min(n - 1, d)) or not np.abs(P).sum(axis=1).all():
        return None
    return {"X": X, "j": azar.entero(0, 2), "k": azar.entero(1, min(n - 1, d) - 1)}
