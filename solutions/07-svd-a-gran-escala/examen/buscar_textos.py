import numpy as np

TITULO = "Una búsqueda latente"
MINUTOS = 15
ENUNCIADO = r"""
La tabla `X`, de $n \times d$, cuenta cuántas veces sale cada palabra (columna) en cada texto (fila), y toda palabra sale en algún texto. El vector `consulta` cuenta las mismas $d$ palabras en una búsqueda. Escribe {{firma}}, que hace esto:

1. Cambia cada recuento $c$, tanto de `X` como de `consulta`, por {{peso}}.
2. Calcula la SVD de la tabla así transformada, sin centrarla y sin incluir la consulta. $V_k$ tiene por columnas los `k` primeros vectores singulares derechos, y $\Sigma_k$ es la diagonal con sus valores singulares.
3. Da a cada texto y a la consulta $k$ coordenadas: si $z$ es su fila transformada, son {{coordenadas}}.

Devuelve un vector de $n$ entradas, en el orden de los textos: {{medida}}. Ningún texto, ni tampoco la consulta, tiene todas sus coordenadas nulas.
"""
OPCIONES = {
    "peso": {
        "logaritmo": r"$\ln(1 + c)$, con **el logaritmo natural**",
        "presencia": "**1 si $c > 0$, y 0 si no**",
        "rareza": r"$c\,\ln(n/n_j)$, con el logaritmo natural, donde $n_j$ es **el número de textos de `X` en los que sale esa palabra**",
    },
    "coordenadas": {"sin dividir": "$z\\,V_k$", "divididas": r"$z\,V_k\,\Sigma_k^{-1}$"},
    "medida": {
        "coseno": "**el coseno del ángulo** entre las coordenadas de cada texto y las de la consulta",
        "distancia": "**la distancia euclídea** entre las coordenadas de cada texto y las de la consulta",
    },
}
LIMITES = {"enteros": "`X` y `consulta` son arrays de enteros", "alta": "hay más textos que palabras"}


def solucion(X, consulta, k, variante):
    recuentos = np.vstack([X, consulta])
    if variante.peso == "logaritmo":
        Z = np.log(1 + recuentos)
    elif variante.peso == "presencia":
        Z = np.where(recuentos > 0, 1, 0)
    else:
        Z = recuentos * np.log(len(X) / np.sum(X > 0, axis=0))
    _, s, Vt = np.linalg.svd(Z[:-1], full_matrices=False)
    coordenadas = Z @ Vt[:k].T
    if variante.coordenadas == "divididas":
        coordenadas = coordenadas / s[:k]
    textos, buscado = coordenadas[:-1], coordenadas[-1]
    if variante.medida == "coseno":
        return textos @ buscado / (np.linalg.norm(textos, axis=1) * np.linalg.norm(buscado))
    else:
        return np.linalg.norm(textos - buscado, axis=1)


def entradas(azar, variante, caso):
    n, d = {"ejemplo": (4, 5), "alta": (7, 5)}.get(caso, (azar.entero(5, 6), azar.entero(7, 8)))
    recuentos = azar.integers(1, 6, (n + 1, d)) * (azar.random((n + 1, d)) < 0.6)
    textos_con = np.sum(recuentos[:-1] > 0, axis=0)
    if not textos_con.all():
        return None
    Z = {"logaritmo": np.log1p(recuentos), "presencia": np.sign(recuentos), "rareza": recuentos * np.log(n / textos_con)}[variante.peso]
    k = azar.entero(2, 3)
    coordenadas = Z @ np.linalg.svd(Z[:-1])[2][:k].T
    if not azar.separados(Z[:-1], k + 1) or np.linalg.norm(coordenadas, axis=1).min() < 0.1:
        return None
    recuentos = recuentos.astype(int if caso == "enteros" else float)
    return {"X": recuentos[:-1], "consulta": recuentos[-1], "k": k}
