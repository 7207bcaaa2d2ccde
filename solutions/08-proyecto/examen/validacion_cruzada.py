import numpy as np

TITULO = "Validación cruzada sin fugas"
MINUTOS = 20
ENUNCIADO = r"""
Escribe {{firma}}. Las $n$ filas de la tabla `X` y del vector `y` se reparten, sin barajar, en $F$ pliegues del mismo tamaño ($F$ es el argumento `pliegues`, y divide a $n$): {{reparto}}.

Para cada pliegue, las filas de entrenamiento son todas las demás. Usando **solo las de entrenamiento**:

1. Resta a cada columna de `X` su media {{escala}}. Queda una tabla $P$.
2. Resta a `y` su media, $\bar{y}$. Queda un vector $z$.
3. Con la SVD de $P$, calcula {{modelo}}.

Después prepara cada fila del pliegue con los mismos números del paso 1. Si queda $p$, su predicción es $p \cdot w + \bar{y}$.

Devuelve un vector de $F$ entradas: **el error cuadrático medio de las predicciones en cada pliegue**, en orden.
"""
OPCIONES = {
    "reparto": {
        "consecutivos": "**el primer pliegue tiene las $n/F$ primeras filas**; el segundo, las $n/F$ siguientes; y así hasta el último",
        "alternos": r"**el pliegue $f$ tiene las filas $f,\ f + F,\ f + 2F\dots$**, contando pliegues y filas desde 0",
    },
    "modelo": {
        "componentes": r"$w = \sum_i (u_i \cdot z)\,v_i/\sigma_i$, sumando **solo los `k` términos de mayor $\sigma_i$**",
        "ridge": r"**los pesos de ridge**, $w = \sum_i \sigma_i\,(u_i \cdot z)\,v_i/(\sigma_i^2 + \alpha)$, donde $\alpha$ es `alfa`",
        "corte": r"$w = \sum_i (u_i \cdot z)\,v_i/\sigma_i$, sumando **solo los términos cuyo $\sigma_i$ es mayor que `gamma`**",
    },
    "escala": {
        "sin escalar": "y **no la dividas** por nada",
        "desviación típica": "y divídela entre **su desviación típica**, calculada con el número de filas de entrenamiento en el denominador (`ddof=0`)",
    },
}
LIMITES = {"enteros": "`X` e `y` son arrays de enteros", "uno_a_uno": "cada pliegue tiene una sola fila"}


def solucion(X, y, pliegues, k, alfa, gamma, variante):
    n = len(y)
    pliegue = np.arange(n) // (n // pliegues) if variante.reparto == "consecutivos" else np.arange(n) % pliegues
    errores = []
    for f in range(pliegues):
        entrena = pliegue != f
        P = X - X[entrena].mean(axis=0)
        if variante.escala == "desviación típica":
            P = P / X[entrena].std(axis=0)
        z = y - y[entrena].mean()
        U, s, Vt = np.linalg.svd(P[entrena], full_matrices=False)
        if variante.modelo == "componentes":
            filtro = np.arange(len(s)) < k
        elif variante.modelo == "ridge":
            filtro = s**2 / (s**2 + alfa)
        else:
            filtro = s > gamma
        w = Vt.T @ (filtro * (U.T @ z[entrena]) / s)
        errores.append(np.mean((P[~entrena] @ w - z[~entrena]) ** 2))
    return np.array(errores)


def entradas(azar, variante, caso):
    if caso == "ejemplo":
        n, d, pliegues = 6, 2, 3
    elif caso == "uno_a_uno":
        n, d, pliegues = 8, 3, 8
    else:
        n, d, pliegues = 12, 3, azar.entero(2, 4)
    # Las filas van derivando, de modo que preparar con todas ellas cambia el resultado.
    X = azar.matriz(caso, n, d) + np.outer(np.arange(n), azar.integers(-1, 2, d))
    y = X @ azar.integers(-2, 3, d) + azar.vector(caso, n)
    escala = 1 if variante.escala == "sin escalar" else X.std(axis=0)
    s = np.linalg.svd((X - X.mean(axis=0)) / escala, compute_uv=False) * np.sqrt(1 - 1 / pliegues)
    return {"X": X, "y": y, "pliegues": pliegues, "k": azar.entero(1, d - 1), "alfa": azar.corte(s**2), "gamma": azar.corte(s)}
