import numpy as np

TITULO = "El informe de un clasificador"
MINUTOS = 15
ENUNCIADO = r"""
Un clasificador ha dado $q$ salidas para cada uno de $n$ casos: son las filas de `salidas`, de $n \times q$. El vector de enteros `y` tiene la clase verdadera de cada caso, de 0 a $q - 1$, y hay casos de todas las clases.

Dentro de una fila no hay empates. La *predicción* de cada caso es {{decision}}.

Escribe {{firma}}, que devuelve un vector de $q$ entradas. La entrada $c$ es {{medida}}.
"""
OPCIONES = {
    "decision": {
        "la mayor": "**la clase de su mayor salida**",
        "con ajustes": "**la clase de su mayor salida después de restar a su fila el vector `ajustes`**, que tiene $q$ entradas",
        "con abstención": "**la clase de su mayor salida, salvo que esta aventaje a la segunda en menos de `delta`**. Entonces el clasificador se abstiene: el caso se queda sin predicción, pero sigue contando entre los de su clase verdadera",
    },
    "medida": {
        "sensibilidad": "**la fracción de los casos de la clase $c$ cuya predicción es $c$**",
        "precisión": "**la fracción de los casos con predicción $c$ que son de verdad de la clase $c$**, o 0 si no hay ninguno con esa predicción",
        "falsas alarmas": "**la fracción de los casos de las demás clases cuya predicción es $c$**",
        "confusión": "**la predicción errónea más frecuente entre los casos de la clase $c$**. Si hay varias igual de frecuentes, es la de menor número; y si en ninguno de esos casos se predice otra clase, es $-1$",
    },
}
LIMITES = {"olvidada": "hay una clase que no se predice nunca", "perfecto": "todas las predicciones aciertan"}


def solucion(y, salidas, ajustes, delta, variante):
    q = salidas.shape[1]
    if variante.decision == "con ajustes":
        salidas = salidas - ajustes
    predicha = salidas.argmax(axis=1)
    if variante.decision == "con abstención":
        ordenadas = np.sort(salidas, axis=1)
        predicha[ordenadas[:, -1] - ordenadas[:, -2] < delta] = -1
    tabla = np.array([[np.sum((y == c) & (predicha == otra)) for otra in range(q)] for c in range(q)])
    if variante.medida == "sensibilidad":
        return np.diag(tabla) / np.bincount(y)
    elif variante.medida == "precisión":
        return np.diag(tabla) / np.maximum(tabla.sum(axis=0), 1)
    elif variante.medida == "falsas alarmas":
        return (tabla.sum(axis=0) - np.diag(tabla)) / (len(y) - np.bincount(y))
    else:
        np.fill_diagonal(tabla, 0)
        return np.where(tabla.any(axis=1), tabla.argmax(axis=1), -1)


def entradas(azar, variante, caso):
    n, q = (8, 3) if caso == "ejemplo" else (azar.entero(14, 18), azar.entero(3, 4))
    y = azar.permutation(np.append(np.arange(q), azar.integers(0, q, n - q)))
    # En centésimas, y sin repetir dentro de una fila.
    salidas = np.array([azar.choice(100, q, replace=False) for _ in range(n)])
    ajustes = azar.integers(-25, 26, q)
    if caso == "perfecto":
        salidas[np.arange(n), y] += 200
    if caso == "olvidada":
        salidas[:, azar.entero(0, q - 1)] -= 200
    if any(len(set(fila)) < q for fila in salidas - ajustes):
        return None
    datos = {"y": y, "salidas": salidas / 100, "ajustes": ajustes / 100, "delta": azar.entero(8, 20) / 100 + 0.005}
    # Las clases sin predicciones o sin confusiones quedan para los casos límite.
    resultado = solucion(**datos, variante=variante)
    es_limite = resultado.min() < 0 if variante.medida == "confusión" else resultado.min() == 0
    return None if es_limite and caso in ("ejemplo", "normal") else datos
