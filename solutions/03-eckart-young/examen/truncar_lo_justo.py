import numpy as np

TITULO = "El menor rango que basta"
MINUTOS = 15
ENUNCIADO = r"""
Sea $A$ una matriz $m \times n$ de rango $p = \min(m, n)$, y $A_k$ la suma de sus $k$ mayores capas. Busca **el menor $k$**, entre 1 y $p$, con el que {{criterio}}.

Escribe {{firma}}, que devuelve, para ese $k$, {{resultado}}.
"""
OPCIONES = {
    "criterio": {
        "energía": r"**la fracción de energía conservada**, $(\sigma_1^2 + \dots + \sigma_k^2)/(\sigma_1^2 + \dots + \sigma_p^2)$, es mayor o igual que `umbral`",
        "Frobenius": r"**el error relativo en norma de Frobenius**, $\|A - A_k\|_F/\|A\|_F$, es menor o igual que `umbral`",
        "espectral": r"**el error relativo en norma espectral**, $\|A - A_k\|_2/\|A\|_2$, es menor o igual que `umbral`",
        "por entrada": r"**el error típico por entrada**, $\|A - A_k\|_F/\sqrt{mn}$, es menor o igual que `umbral`",
    },
    "resultado": {
        "matriz": "**la matriz $A_k$**",
        "error por filas": "un vector de $m$ entradas: **la norma euclídea de cada fila de $A - A_k$**",
        "error por columnas": "un vector de $n$ entradas: **la norma euclídea de cada columna de $A - A_k$**",
    },
}
LIMITES = {"ancha": "`A` tiene más columnas que filas", "todas": "hacen falta todas las capas, es decir, $k = p$"}


def solucion(A, umbral, variante):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    for k in range(1, len(s) + 1):
        Ak = U[:, :k] @ np.diag(s[:k]) @ Vt[:k]
        if variante.criterio == "energía":
            basta = np.sum(s[:k] ** 2) / np.sum(s**2) >= umbral
        elif variante.criterio == "Frobenius":
            basta = np.linalg.norm(A - Ak) / np.linalg.norm(A) <= umbral
        elif variante.criterio == "espectral":
            basta = np.linalg.norm(A - Ak, 2) / s[0] <= umbral
        else:
            basta = np.linalg.norm(A - Ak) / np.sqrt(A.size) <= umbral
        if basta:
            break
    if variante.resultado == "matriz":
        return Ak
    elif variante.resultado == "error por filas":
        return np.linalg.norm(A - Ak, axis=1)
    else:
        return np.linalg.norm(A - Ak, axis=0)


def entradas(azar, variante, caso):
    A = azar.matriz(caso)
    s = np.linalg.svd(A, compute_uv=False)
    perdida = np.cumsum(s[::-1] ** 2)[::-1]  # con 0, 1… p − 1 capas
    errores = {
        "energía": perdida / perdida[0],
        "Frobenius": np.sqrt(perdida / perdida[0]),
        "espectral": s / s[0],
        "por entrada": np.sqrt(perdida / A.size),
    }[variante.criterio]
    error = azar.corte([errores[-1], errores[-1] / 2] if caso == "todas" else errores)
    return {"A": A, "umbral": 1 - error if variante.criterio == "energía" else error}
