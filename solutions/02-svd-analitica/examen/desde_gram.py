import numpy as np

TITULO = "Solo queda la matriz de Gram"
MINUTOS = 15
ENUNCIADO = r"""
Se ha perdido una matriz $A = U\Sigma V^\top$, de $m \times n$ y de rango $n$, cuyos valores singulares eran todos distintos. Solo se conserva una matriz simétrica $n \times n$: {{dato}}.

Escribe {{firma}}, que devuelve {{resultado}}.
"""
OPCIONES = {
    "dato": {
        "dividida": r"$G = A^\top A/(m - 1)$, **junto con el entero `m`**",
        "desplazada": r"$G = A^\top A + cI$, **junto con el número `c`**; $I$ es la identidad",
        "inversa": r"$G = (A^\top A)^{-1}$, **la inversa** de su matriz de Gram",
    },
    "resultado": {
        "valores singulares": "un vector con **los $n$ valores singulares de $A$**, de mayor a menor",
        "energía": r"un número: **la fracción de la energía de $A$ que reúnen sus `k` mayores capas**, con $1 \le k \le n$. La energía de una capa es $\sigma_i^2$",
        "Gram truncada": r"**la matriz $A_k^\top A_k$**, donde $A_k$ es la suma de las `k` mayores capas de $A$, con $1 \le k \le n$",
        "raíz": r"**la matriz $V\Sigma V^\top$**, donde $\Sigma$ es la diagonal $n \times n$ con los valores singulares de $A$",
    },
}
LIMITES = {"enteros": "`G` es un array de enteros", "diagonal": "`G` es diagonal, con sus entradas en cualquier orden"}


def solucion(G, m, c, k, variante):
    if variante.dato == "dividida":
        gram = G * (m - 1)
    elif variante.dato == "desplazada":
        gram = G - c * np.eye(len(G))
    else:
        gram = np.linalg.inv(G)
    autovalores, V = np.linalg.eigh(gram)
    autovalores, V = autovalores[::-1], V[:, ::-1]
    if variante.resultado == "valores singulares":
        return np.sqrt(autovalores)
    elif variante.resultado == "energía":
        return autovalores[:k].sum() / autovalores.sum()
    elif variante.resultado == "Gram truncada":
        return V[:, :k] @ np.diag(autovalores[:k]) @ V[:, :k].T
    else:
        return V @ np.diag(np.sqrt(autovalores)) @ V.T


def entradas(azar, variante, caso):
    B = azar.matriz(caso)
    G = B.T @ B if caso == "enteros" else np.round(B.T @ B / 20, 2)
    if caso == "diagonal":
        G = np.diag(azar.choice(np.arange(1, 12), len(G), replace=False) / 4)
    menor = np.linalg.eigvalsh(G)[0]
    if menor < 0.1:
        return None
    c = azar.decimal(0.3 * menor, 0.8 * menor)
    return {"G": G, "m": azar.entero(len(G) + 1, 12), "c": c, "k": azar.entero(1, len(G) - 1)}
