"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(escala, resultado):
    def answer(X, number):
        scales = {"desviación típica": X.std(axis=0, ddof=1), "recorrido": np.ptp(X, axis=0)}
        P = (X - X.mean(axis=0)) / scales.get(escala, 1)
        V = np.linalg.eigh(np.cov(P.T))[1][:, ::-1]
        if resultado == "cargas":
            return V[:, number] ** 2
        if resultado == "aporte de cada fila":
            squares = (P @ V[:, number]) ** 2
            return squares / squares.sum()
        projected = P @ V[:, :number] @ V[:, :number].T
        axis = 0 if resultado == "varianza por columna" else 1
        return (projected**2).sum(axis=axis) / (P**2).sum(axis=axis)

    return answer
