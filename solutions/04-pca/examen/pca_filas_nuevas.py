import numpy as np

TITULO = "Un PCA ante filas nuevas"
MINUTOS = 20
ENUNCIADO = r"""
Escribe {{firma}}. La tabla `X`, de $n \times d$ con $n > d$, sirve para ajustar un PCA, y `X_nuevo`, de $q \times d$, trae observaciones nuevas.

1. Prepara `X`: resta a cada columna su media {{escala}}.
2. Calcula los componentes principales de la tabla preparada y conserva {{cuantos}}.
3. Prepara `X_nuevo` del mismo modo, **con los números obtenidos de `X`**, y proyecta ortogonalmente cada fila sobre el subespacio que generan los componentes conservados.

Devuelve {{resultado}}.
"""
OPCIONES = {
    "escala": {
        "sin escalar": "y **no la dividas** por nada",
        "desviación típica": "y divídela entre **su desviación típica, calculada con $n - 1$** en el denominador",
        "recorrido": "y divídela entre **su recorrido**, que es su máximo menos su mínimo",
    },
    "cuantos": {
        "k dado": "**los `k` de mayor varianza**",
        "por fracción": "**los primeros, tan pocos como sea posible, que reúnan al menos la fracción `fraccion`** de la varianza total",
        "sobre la media": "**los que tienen una varianza mayor que la media** de las varianzas de los $d$ componentes",
    },
    "resultado": {
        "reconstrucción": r"una matriz $q \times d$: **las proyecciones, en las unidades originales**, es decir, después de deshacer la preparación",
        "distancias": "un vector de $q$ entradas: **la distancia euclídea de cada fila preparada a su proyección**, sin deshacer la preparación",
    },
}
LIMITES = {"una_fila": "`X_nuevo` tiene una sola fila", "enteros": "las dos tablas son arrays de enteros"}


def solucion(X, X_nuevo, k, fraccion, variante):
    media = X.mean(axis=0)
    if variante.escala == "sin escalar":
        escala = 1
    elif variante.escala == "desviación típica":
        escala = X.std(axis=0, ddof=1)
    else:
        escala = X.max(axis=0) - X.min(axis=0)
    _, s, Vt = np.linalg.svd((X - media) / escala, full_matrices=False)
    if variante.cuantos == "k dado":
        V = Vt[:k].T
    elif variante.cuantos == "por fracción":
        acumulada = np.cumsum(s**2) / np.sum(s**2)
        V = Vt[: np.argmax(acumulada >= fraccion) + 1].T
    else:
        V = Vt[s**2 > np.mean(s**2)].T
    preparadas = (X_nuevo - media) / escala
    proyecciones = preparadas @ V @ V.T
    if variante.resultado == "reconstrucción":
        return proyecciones * escala + media
    else:
        return np.linalg.norm(preparadas - proyecciones, axis=1)


def entradas(azar, variante, caso):
    n, d = (5, 3) if caso == "ejemplo" else (azar.entero(7, 9), azar.entero(4, 5))
    X = azar.matriz(caso, n, d) + azar.vector(caso, d)
    q = {"una_fila": 1, "ejemplo": 2}.get(caso, 3)
    X_nuevo = np.array([azar.vector(caso, d) + 3 for _ in range(q)])
    escala = {"sin escalar": 1, "desviación típica": X.std(axis=0), "recorrido": np.ptp(X, axis=0)}[variante.escala]
    preparada = (X - X.mean(axis=0)) / escala
    if not azar.separados(preparada):
        return None
    varianzas = np.linalg.svd(preparada, compute_uv=False) ** 2
    resto = np.cumsum(varianzas[::-1])[::-1] / varianzas.sum()
    return {"X": X, "X_nuevo": X_nuevo, "k": azar.entero(1, d - 1), "fraccion": 1 - azar.corte(resto)}
