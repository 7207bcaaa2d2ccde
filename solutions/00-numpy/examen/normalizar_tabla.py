import numpy as np

TITULO = "Desplazar y escalar una tabla"
MINUTOS = 10
ENUNCIADO = r"""
Escribe {{firma}}, que recibe una matriz $m \times n$ y devuelve otra de la misma forma. Trata cada **{{linea}}** por separado, en dos pasos:

1. Resta a todas sus entradas **{{centro}}** de esa {{linea}}.
2. Divide la {{linea}} que ha quedado entre **{{tamano}}**, que se mide después de restar. Si ese divisor es 0, la {{linea}} se queda en ceros.
"""
OPCIONES = {
    "linea": {"fila": "fila", "columna": "columna"},
    "centro": {"media": "la media", "mediana": "la mediana", "mínimo": "el mínimo"},
    "tamano": {
        "norma euclídea": "su norma euclídea",
        "suma absoluta": "la suma de los valores absolutos de sus entradas",
        "máximo absoluto": "el mayor de los valores absolutos de sus entradas",
    },
}
LIMITES = {
    "uint8": "`A` es de tipo `uint8`, como una imagen",
    "constante": "una {{linea}} tiene todas sus entradas iguales",
}


def solucion(A, variante):
    A = A.astype(float)
    eje = 1 if variante.linea == "fila" else 0
    if variante.centro == "media":
        D = A - A.mean(axis=eje, keepdims=True)
    elif variante.centro == "mediana":
        D = A - np.median(A, axis=eje, keepdims=True)
    else:
        D = A - A.min(axis=eje, keepdims=True)
    if variante.tamano == "norma euclídea":
        divisor = np.linalg.norm(D, axis=eje, keepdims=True)
    elif variante.tamano == "suma absoluta":
        divisor = np.abs(D).sum(axis=eje, keepdims=True)
    else:
        divisor = np.abs(D).max(axis=eje, keepdims=True)
    return D / np.where(divisor == 0, 1, divisor)


def entradas(azar, variante, caso):
    if caso == "uint8":
        return {"A": azar.integers(0, 256, (5, 4)).astype(np.uint8)}
    if caso == "constante":
        A = azar.matriz("enteros")
        A[1] = A[:, 2] = azar.entero(1, 9)
        return {"A": A}
    if caso == "ejemplo":
        return {"A": azar.matriz(caso)}
    return {"A": azar.matriz(caso, azar.entero(4, 5), azar.entero(4, 5))}
